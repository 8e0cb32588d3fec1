//! Personal data in text: shapes, labels, context and the tagger.
//!
//! A text is normalised and cut into tokens. `shapes`, `inline`, `lists`, `people` and `neighbours` each add spans, as does the
//! tagger, and `merge` settles where they overlap. Words are data, in `assets/words/`.

mod delimited_table;
mod document;
mod field_purpose;
mod inline_labels;
pub(super) mod label_kind;
mod name_cues;
mod normalisation;
mod outer_labels;
mod parallel_lists;
pub(super) mod patterns;
pub(super) mod span_merge;
#[cfg(test)]
mod tests;
pub(super) mod tokens;
mod value_bounds;
pub(super) mod word_lists;

use std::hash::{BuildHasher, RandomState};

pub use self::document::TextStream;
pub use self::field_purpose::{FieldPurpose, field_purpose};
use self::label_kind::Label;
pub use self::normalisation::Normalised;
use self::tokens::Tokens;
use self::word_lists::WordClass;
use super::Span;
use super::cache::ContentCache;
use super::tagger::{Tagger, TextRole};
use super::text_position::{LineRole, TextPosition};
use crate::protocol::{Category, Level};

/// The confidence of each kind of evidence. Where two categories claim the same text, the higher one has it.
mod trust {
    pub const KEY: f32 = 0.99;
    /// Nothing else looks like it: an email address, an IBAN, a PAN.
    pub const PROVEN_SHAPE: f32 = 0.96;
    pub const LABEL: f32 = 0.93;
    pub const SHAPE: f32 = 0.9;
    pub const ADDRESS: f32 = 0.87;
    /// An order number could look the same, so a label that says it is one prevails.
    pub const LIKELY_SHAPE: f32 = 0.84;
    /// A label or greeting nearby.
    pub const CUE: f32 = 0.8;
    /// The rank of the tagger's spans, which keep their own confidence.
    pub const TAGGER: f32 = 0.75;
    pub const ECHO: f32 = 0.7;
}

/// Passages whose spans are remembered: those of some dozens of pages.
pub(super) const CACHED_PASSAGES: usize = 16_384;

/// A text, and the labels that it stands by.
#[derive(Clone, Default, Hash)]
pub struct LabelledText<'a> {
    pub text: &'a str,
    pub labels: Vec<(LabelRelation, &'a str)>,
    pub place: TextPosition<'a>,
}

impl<'a> LabelledText<'a> {
    pub fn at(place: TextPosition<'a>, text: &'a str) -> Self {
        Self { text, labels: Vec::new(), place }
    }

    /// As it would stand on a public page.
    pub fn plain(text: &'a str) -> Self {
        Self::at(TextPosition::default(), text)
    }

    fn role(&self) -> TextRole<'a> {
        match self.place.part {
            _ if self.place.level == Level::Public => TextRole::Plain,
            LineRole::Menu | LineRole::Head => TextRole::Wording,
            LineRole::Label if self.text.ends_with(':') => TextRole::Wording,
            _ => TextRole::Data { label: self.place.label },
        }
    }
}

/// How firmly a label belongs to a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LabelRelation {
    /// By markup: row or column header, `dt`, `label`.
    Bound,
    /// The nearest text to its left.
    Beside,
    /// The nearest text above it, which may be no label at all.
    Above,
}

pub struct TextDetector {
    tagger: Option<Tagger>,
    /// The tagger's spans, which depend only on a text and its role, in the normalised text.
    tagged: ContentCache<u64, Vec<Span>>,
    /// The cache holds no text. The key is random, so that a page cannot give a value the hash of a harmless line.
    hasher: RandomState,
}

impl TextDetector {
    pub fn new(tagger: Option<Tagger>) -> Self {
        Self { tagger, tagged: ContentCache::new(CACHED_PASSAGES), hasher: RandomState::new() }
    }

    /// For each passage, its spans in order and without overlap.
    /// Fails only where the tagger does, and then the text is unverified.
    pub fn find(&self, passages: &[LabelledText]) -> anyhow::Result<Vec<Vec<Span>>> {
        let spans = |(passage, tagged): (&LabelledText, Vec<Span>)| {
            let normalised = Normalised::new(passage.text);
            let text = Tokens::new(&normalised.text);
            settle([by_rules(&text, &passage.labels), tagged].concat(), &text, &normalised)
        };
        Ok(passages.iter().zip(self.tag(passages)?).map(spans).collect())
    }

    /// Does the slow part of `find` ahead of it, which then meets any failure for itself.
    pub fn prepare(&self, passages: &[LabelledText]) {
        self.tag(passages).ok();
    }

    fn tag(&self, passages: &[LabelledText]) -> anyhow::Result<Vec<Vec<Span>>> {
        let Some(tagger) = &self.tagger else { return Ok(vec![Vec::new(); passages.len()]) };
        let keys: Vec<u64> =
            passages.iter().map(|passage| self.hasher.hash_one((passage.text, passage.role()))).collect();
        self.tagged.all(&keys, |new| {
            let normalised: Vec<Normalised> = new.iter().map(|&at| Normalised::new(passages[at].text)).collect();
            let texts: Vec<Tokens> = normalised.iter().map(|normalised| Tokens::new(&normalised.text)).collect();
            let wanted: Vec<usize> =
                (0..texts.len()).filter(|&at| span_merge::needs_tagger(&texts[at], passages[new[at]].role())).collect();
            let tagged = tagger
                .tag(&wanted.iter().map(|&at| (texts[at].source, passages[new[at]].role())).collect::<Vec<_>>())?;
            let mut spans = vec![Vec::new(); texts.len()];
            for (at, tagged) in wanted.into_iter().zip(tagged) {
                spans[at].extend(tagged.into_iter().filter_map(|span| span_merge::tidy(&texts[at], span)));
            }
            Ok(spans)
        })
    }
}

/// Spans found by shape, check digit and inline label alone, without a model.
pub fn find_by_rules(text: &str) -> Vec<Span> {
    find_beside(text, &[])
}

pub fn find_beside(text: &str, labels: &[(LabelRelation, &str)]) -> Vec<Span> {
    let normalised = Normalised::new(text);
    let text = Tokens::new(&normalised.text);
    settle(by_rules(&text, labels), &text, &normalised)
}

/// The kind of a card number or national identifier that a text spells out. A label can only excuse one, as that of
/// an order does.
pub fn identifier_in(text: &str, labels: &[(LabelRelation, &str)]) -> Option<Category> {
    use Category::{Aadhaar, Card, Pan, Passport, Ssn};
    let first = |spans: Vec<Span>| {
        spans.into_iter().map(|span| span.category).find(|kind| matches!(kind, Card | Aadhaar | Pan | Ssn | Passport))
    };
    let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    first(find_by_rules(&text)).filter(|_| labels.is_empty() || first(find_beside(&text, labels)).is_some())
}

fn by_rules(text: &Tokens, labels: &[(LabelRelation, &str)]) -> Vec<Span> {
    let labels: Vec<(LabelRelation, Label)> =
        labels.iter().filter_map(|&(tie, label)| outer_labels::judge(tie, label)).collect();
    let is_public = |(tie, label): &(LabelRelation, Label)| {
        *tie != LabelRelation::Above && label.exact && label.kind == WordClass::Public
    };
    // A label speaks for a lone value, not for a number inside a sentence.
    let public = labels.iter().any(is_public) && (0..text.len()).all(|at| text[at].class != tokens::TokenClass::Word);
    let mut spans = Vec::new();
    patterns::find(text, public, &mut spans);
    inline_labels::find(text, &mut spans);
    parallel_lists::find(text, &mut spans);
    name_cues::find(text, &mut spans);
    outer_labels::find(text, &labels, &mut spans);
    spans
}

/// The final spans, in bytes of the text as it was given.
fn settle(mut spans: Vec<Span>, text: &Tokens, normalised: &Normalised) -> Vec<Span> {
    span_merge::echo_names(text, &mut spans);
    let mut spans = span_merge::merge(text.source, spans);
    let mut reached = 0;
    spans.retain_mut(|span| {
        // One letter of the source, such as "℡", may have become parts of two spans.
        let range = normalised.source_range(span.range.clone());
        span.range = range.start.max(reached)..range.end;
        reached = range.end;
        !span.range.is_empty()
    });
    spans
}

pub(super) fn with_tokens<T>(text: &str, work: impl FnOnce(&Tokens) -> T) -> T {
    work(&Tokens::new(&Normalised::new(text).text))
}

/// The category that a label names, in any known language.
pub fn label_category(label: &str) -> Option<Category> {
    Label::read(label)
        .filter(|label| label.kind != WordClass::Payment && (label.exact || label.kind != WordClass::Role))?
        .kind
        .category()
}

/// Whether a word such as "van" belongs to the surname after it.
pub fn is_particle(word: &str) -> bool {
    word_lists::look_up(&word.to_lowercase()).0.has(WordClass::Particle)
}

/// Whether a choice such as "Muslim", "OBC" or "Type 2 diabetes" is sensitive by its own text.
pub fn is_trait(choice: &str) -> bool {
    let normalised = Normalised::new(choice);
    let text = Tokens::new(&normalised.text);
    text.len() <= 12 && (0..text.len()).any(|at| text.is(at, WordClass::Trait))
}
