//! Findings that the rest of a personal page shows to be wrong, or of unsure kind.

use std::ops::Range;

use super::word_lists::WordList;
use super::{CONFIDENCE, PlacedText, harmless_dates, holds};
use crate::detect::Span;
use crate::detect::tagger::lexicon::is_in_public_name;
use crate::detect::text::word_lists::{WordClass, WordClasses};
use crate::detect::text_position::LineRole;
use crate::protocol::{Category, Rule};

/// Below this, the tagger only suspects a word.
const LIKELY: f32 = 0.45;
/// What it takes for a term to tell of its clause.
const PROBABLE: f32 = 0.65;
/// What it takes to hide a term of health in the site's own wording.
const SURE: f32 = 0.8;
/// What it takes to hide part of a public name.
const CERTAIN: f32 = 0.9;
const MOST_ENTRY_TOKENS: usize = 4;

/// A word that is hidden on suspicion alone is not said to be a name or a condition.
pub fn name_no_kind_in_doubt(span: &mut Span) {
    if span.rule == Rule::Tagger && span.confidence < LIKELY {
        (span.category, span.confidence) = (Category::Text, CONFIDENCE);
    }
}

/// Whether a finding is sure enough to tell of the words around it. A dose or a result says little on its own.
pub fn is_sure_term(span: &Span) -> bool {
    span.category == Category::Sensitive
        && span.rule != Rule::Number
        && (span.rule != Rule::Tagger || span.confidence >= PROBABLE)
}

impl PlacedText<'_> {
    /// Whether a finding is better left to the `numbers` or `terms` that cover it, or is the site's wording.
    pub fn is_explained(&self, span: &Span, numbers: &[Span], terms: &[Span]) -> bool {
        let is_among = |others: &[Span]| others.iter().any(|other| holds(other, span));
        // The tagger's findings are looked for everywhere, while a term stays in a menu.
        let is_term = span.rule == Rule::Tagger && is_among(terms) && !self.is_a_full_name(span);
        is_term || (self.guesses_a_kind(span) && is_among(numbers)) || self.is_harmless(span)
    }

    /// Whether an entry or a sentence that stands where wording does is data after all, since it tells of someone.
    pub fn is_misplaced(&self, spans: &[Span]) -> bool {
        let text = self.text;
        let is_telling =
            |span: &Span| !matches!(span.rule, Rule::Number | Rule::UnknownWord) && span.category != Category::Amount;
        let is_a_bar = text.len() > MOST_ENTRY_TOKENS && !text.before(text.len(), 1).is_mark(".।");
        self.place.part == LineRole::Bare && !is_a_bar && spans.iter().any(is_telling)
    }

    /// Many a caste is a surname too.
    fn is_a_full_name(&self, span: &Span) -> bool {
        span.category == Category::Name && span.confidence >= SURE && self.tokens(span).len() > 1
    }

    /// No label backs it. "100 mcg" is no address, and a reference no Aadhaar number.
    fn guesses_a_kind(&self, span: &Span) -> bool {
        let text = self.text;
        match (span.rule, span.category) {
            (Rule::Tagger, Category::Name | Category::Phone | Category::Id | Category::Address) => true,
            (Rule::Tagger, Category::Secret) => {
                let speaks_of_one = |at: usize| text.is(at, WordClasses::SECRETS) || text[at].reads("code");
                self.kind != Some(Category::Secret) && !(0..text.len()).any(speaks_of_one)
            }
            (Rule::Shape, Category::Aadhaar | Category::Card) if span.confidence < 0.9 => {
                self.is_narration() || WordList::Reference.is_in(text) || WordList::Reference.is_in(self.label)
            }
            _ => false,
        }
    }

    /// Whether the tokens are nothing but a weekday, a date or a year.
    fn is_calendar(&self, tokens: Range<usize>) -> bool {
        let text = self.text;
        let is_dated = |end: usize| self.of_the_calendar(end + usize::from(text[end].is_mark(","))).is_some();
        let start = WordList::Weekday.at(text, tokens.start).filter(|&end| is_dated(end)).unwrap_or(tokens.start);
        self.kind.is_none() && self.of_the_calendar(start).unwrap_or(start) >= tokens.end
    }

    /// Whether a doubtful finding is a well-known name, or opens that of a bank, a scheme or the like.
    fn is_public(&self, span: &Span) -> bool {
        let (text, tokens) = (self.text, self.tokens(span));
        let run_end = (tokens.start..text.len()).find(|&at| !text[at].is_capitalised()).unwrap_or(text.len());
        let names_a_body = WordList::PublicBody.before(text, run_end).is_some_and(|last| last > tokens.start)
            && run_end >= tokens.end
            && !text[run_end].is_mark(":");
        let is_well_known = || span.confidence < PROBABLE && tokens.clone().all(|at| is_in_public_name(text, at));
        self.kind.is_none() && span.confidence < CERTAIN && (names_a_body || is_well_known())
    }

    fn is_harmless(&self, span: &Span) -> bool {
        let (text, part, tokens) = (self.text, self.place.part, self.tokens(span));
        match (span.rule, span.category) {
            (Rule::Tagger, Category::Name | Category::Sensitive | Category::Id) if self.is_calendar(tokens.clone()) => {
                true
            }
            (Rule::Tagger, Category::Name | Category::Sensitive) if self.is_public(span) => true,
            // A column's head is not the value of the head beside it.
            (Rule::NearbyLabel, Category::Name | Category::Sensitive) => {
                matches!(part, LineRole::Head | LineRole::Label) && self.is_plain(span)
            }
            (Rule::Tagger, Category::Name | Category::Sensitive) if span.confidence < LIKELY => {
                part.is_wording() || (span.category == Category::Name && self.is_in_a_title(&tokens))
            }
            (Rule::Tagger, Category::Sensitive) => {
                let is_weak = span.confidence < SURE || (tokens.len() == 1 && self.is_plain(span));
                (part.is_wording() && is_weak)
                    || WordList::ClinicalUnit.is_all(text)
                    || text.skip(tokens.start, WordClass::Currency) == Some(tokens.end)
            }
            (Rule::Tagger, Category::Dob) => {
                let is_recent = |at| harmless_dates::date(text, at).is_some_and(|date| date.is_recent());
                self.kind.is_none() && (tokens.start.saturating_sub(1)..=tokens.start).any(is_recent)
            }
            _ => false,
        }
    }
}
