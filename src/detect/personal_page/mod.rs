//! What is hidden on a person's own page besides what the detectors find: there, a text is sent only for a reason.

mod contradicted_findings;
mod harmless_dates;
mod harmless_numbers;
mod health_clauses;
mod health_vocabulary;
pub mod labelled_values;
mod numbers;
#[cfg(test)]
mod tests;
pub mod unknown_words;
pub mod word_lists;

use std::ops::Range;

pub use contradicted_findings::is_sure_term;
pub use health_vocabulary::load as load_vocabulary;

use super::Span;
use super::text::tokens::Tokens;
use super::text::{Normalised, span_merge};
use super::text_position::{LineRole, TextPosition};
use crate::protocol::{Category, KeepRule, Level, Rule};

/// Below that of any detector, which thus names the kind wherever it has found one.
const CONFIDENCE: f32 = 0.6;
/// A number in a goal with so many digits is someone's, whatever the language of the words around it.
const LONG_NUMBER: usize = 6;

/// One text, in its place.
struct PlacedText<'a> {
    text: &'a Tokens<'a>,
    /// Where each token stands in the text as it was given.
    sources: Vec<Range<usize>>,
    place: &'a TextPosition<'a>,
    label: &'a Tokens<'a>,
    /// What its label says that it is.
    kind: Option<Category>,
    /// The detectors found something in it.
    holds_a_value: bool,
}

/// Adds to what the detectors have `found` in a text, unless its page is public.
pub fn add(source: &str, place: &TextPosition, mut found: Vec<Span>) -> Vec<Span> {
    if place.level == Level::Public {
        return found;
    }
    PlacedText::with(source, place, !found.is_empty(), |reader| {
        let (numbers, strict) = (reader.numbers(), place.level == Level::Strict);
        let terms = if matches!(place.part, LineRole::Menu | LineRole::Head) { Vec::new() } else { reader.terms() };
        found.retain(|span| !reader.is_explained(span, &numbers, &terms));
        let named_by_site =
            matches!(place.part, LineRole::Menu | LineRole::Head | LineRole::Help) || source.ends_with(':');
        let doubts_words = if strict { place.part.is_wording() && !named_by_site } else { reader.is_narration() };
        let unknown = if doubts_words { reader.unknown_words() } else { Vec::new() };

        let names = reader.names(&found);
        found.iter_mut().for_each(contradicted_findings::name_no_kind_in_doubt);

        let mut spans = span_merge::merge(source, [found, numbers, terms, unknown, names].concat());
        let is_new = |name: &Span| !spans.iter().any(|span| holds(span, name));
        let strange: Vec<_> = reader.strange_names().into_iter().filter(is_new).collect();
        spans = span_merge::merge(source, [spans, strange].concat());
        let mut wholes = [reader.private_firms(&spans), reader.short_clauses(&spans)].concat();
        // A secret must not get a placeholder as part of something else.
        let outranks = |span: &Span, whole: &Span| {
            span.range == whole.range || (span.category == Category::Secret && holds(whole, span))
        };
        let labelled = reader.labelled_value();
        wholes.retain(|whole| !spans.iter().chain(&labelled).any(|span| outranks(span, whole)));
        spans.retain(|span| !wholes.iter().any(|whole| holds(whole, span)));
        spans = span_merge::merge(source, [spans, wholes].concat());
        if let Some(value) = labelled {
            spans = cover(source, spans, &value);
        }
        match reader.data().filter(|_| strict && (!place.part.is_wording() || reader.is_misplaced(&spans))) {
            Some(data) => cover(source, spans, &data),
            None => {
                spans.extend([reader.rest_of_clauses(&spans), reader.titles(&spans), reader.kinships(&spans)].concat());
                span_merge::merge(source, spans)
            }
        }
    })
}

/// Adds to the `spans` of a text in someone's medical record, where plain words tell of health as terms do.
pub fn add_in_record(source: &str, place: &TextPosition, spans: Vec<Span>) -> Vec<Span> {
    let rest = PlacedText::with(source, place, !spans.is_empty(), |reader| reader.rest_of_sentences(&spans));
    span_merge::merge(source, [spans, rest].concat())
}

/// Adds long numbers to what the detectors have `found` in a goal, and terms if the goal or its page is about someone.
pub fn add_to_goal(source: &str, level: Level, mut found: Vec<Span>) -> Vec<Span> {
    PlacedText::with(source, &TextPosition::data(level), true, |reader| {
        let is_long =
            |span: &Span| source[span.range.clone()].chars().filter(|c| c.is_numeric()).count() >= LONG_NUMBER;
        let is_figure =
            |span: &Span| span.category == Category::Amount || source[span.range.clone()].contains([',', '.', '/']);
        found.extend(reader.numbers().into_iter().filter(|span| is_long(span) && !is_figure(span)));
        let is_personal = level > Level::Public || reader.speaks_of_someone(0..reader.text.len());
        found.extend(if is_personal { reader.terms() } else { Vec::new() });
        span_merge::merge(source, found)
    })
}

/// Why what `spans` leave of a text is sent.
pub fn keep_rule(source: &str, place: &TextPosition, spans: &[Span]) -> KeepRule {
    let is_shown = |byte: usize| spans.iter().all(|span| !span.range.contains(&byte));
    let of_a_number = || {
        source.char_indices().find(|&(byte, c)| c.is_numeric() && is_shown(byte))?;
        PlacedText::with(source, place, !spans.is_empty(), |reader| {
            let mut shown = (0..reader.text.len()).filter(|&at| is_shown(reader.bytes(at..at + 1).start));
            shown.find_map(|at| Some(reader.harmless(at)?.1))
        })
    };
    if place.level == Level::Public {
        return KeepRule::PublicPage;
    }
    of_a_number().unwrap_or(match place.part {
        LineRole::Menu | LineRole::Control => KeepRule::Control,
        LineRole::Heading => KeepRule::Heading,
        LineRole::Head | LineRole::Label => KeepRule::Label,
        LineRole::Help | LineRole::Bare => KeepRule::Help,
        LineRole::Data if place.level == Level::Strict => KeepRule::Label,
        LineRole::Data => KeepRule::CheckedData,
    })
}

impl PlacedText<'_> {
    fn with<T>(source: &str, place: &TextPosition, holds_a_value: bool, work: impl FnOnce(&PlacedText) -> T) -> T {
        let (normalised, label) = (Normalised::new(source), Normalised::new(place.label));
        let (text, label) = (Tokens::new(&normalised.text), Tokens::new(&label.text));
        let kind = labelled_values::kind_of(&label);
        let sources = (0..text.len()).map(|at| normalised.source_range(text.bytes(at..at + 1))).collect();
        work(&PlacedText { text: &text, sources, place, label: &label, kind, holds_a_value })
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.sources[tokens.start].start..self.sources[tokens.end - 1].end
    }

    fn tokens(&self, span: &Span) -> Range<usize> {
        let start = self.sources.partition_point(|token| token.end <= span.range.start);
        start..self.sources.partition_point(|token| token.start < span.range.end).max(start)
    }

    fn span(&self, tokens: Range<usize>, category: Category, rule: Rule) -> Span {
        Span::new(self.bytes(tokens), category, CONFIDENCE, rule)
    }

    /// All but the label that opens it.
    fn data(&self) -> Option<Span> {
        let text = self.text;
        let colon =
            labelled_values::colon(text).filter(|&colon| labelled_values::is_label(&Tokens::new(text.slice(0..colon))));
        let start = (colon.unwrap_or(0)..text.len()).find(|&at| text[at].is_alphanumeric())?;
        Some(self.span(start..text.len(), Category::Text, Rule::Strict))
    }
}

fn holds(outer: &Span, inner: &Span) -> bool {
    outer.range.start <= inner.range.start && inner.range.end <= outer.range.end
}

/// Hides all of `whole`. What is hidden already keeps its placeholder, unless the pieces would make no sense apart.
pub fn cover(source: &str, mut spans: Vec<Span>, whole: &Span) -> Vec<Span> {
    spans.retain(|span| {
        span.confidence > CONFIDENCE || !holds(whole, span) || span.range == whole.range || span.rule == Rule::Number
    });
    spans.push(Span { confidence: CONFIDENCE - 0.1, ..whole.clone() });
    let mut spans = span_merge::merge(source, spans);
    spans.retain(|span| span.rule != whole.rule || source[span.range.clone()].contains(char::is_alphanumeric));
    spans
}
