//! What is hidden on a person's own page besides what the detectors find: there, a text is sent only for a reason.

mod calendar;
mod doubts;
mod harmless;
pub mod labels;
pub mod lists;
mod numbers;
#[cfg(test)]
mod tests;
mod vocabulary;
pub mod words;

use std::ops::Range;

pub use vocabulary::load as load_vocabulary;

use super::Span;
use super::place::{Part, Place};
use super::text::tokens::Tokens;
use super::text::{Normalised, merge};
use crate::protocol::{Category, KeepRule, Level, Rule};

/// Below that of any detector, which thus names the kind wherever it has found one.
const CONFIDENCE: f32 = 0.6;
/// A number in a goal with so many digits is someone's, whatever the language of the words around it.
const LONG_NUMBER: usize = 6;

/// One text, in its place.
struct Reader<'a> {
    text: &'a Tokens<'a>,
    normalised: &'a Normalised,
    place: &'a Place<'a>,
    label: &'a Tokens<'a>,
    /// What its label says that it is.
    kind: Option<Category>,
    /// The detectors found something in it.
    holds_a_value: bool,
}

/// Adds to what the detectors have `found` in a text, unless its page is public.
pub fn add(source: &str, place: &Place, mut found: Vec<Span>) -> Vec<Span> {
    if place.level == Level::Public {
        return found;
    }
    Reader::with(source, place, !found.is_empty(), |reader| {
        let (numbers, strict) = (reader.numbers(), place.level == Level::Strict);
        let terms = if matches!(place.part, Part::Menu | Part::Head) { Vec::new() } else { reader.terms() };
        found.retain(|span| !reader.is_explained(span, &numbers, &terms));
        let named_by_site = matches!(place.part, Part::Menu | Part::Head) || source.ends_with(':');
        let doubts_words = if strict { place.part.is_wording() && !named_by_site } else { reader.is_narration() };
        let unknown = if doubts_words { reader.unknown_words() } else { Vec::new() };

        let names = reader.names(&found);
        found.iter_mut().for_each(doubts::name_no_kind_in_doubt);

        let mut spans = merge::merge(source, [found, numbers, terms, unknown, names].concat());
        for whole in reader.private_firms().into_iter().chain(reader.clauses_around_terms(&spans)) {
            spans.retain(|span| !holds(&whole, span));
            spans = merge::merge(source, [spans, vec![whole]].concat());
        }
        if let Some(value) = reader.labelled_value() {
            spans = cover(source, spans, &value);
        }
        match reader.data().filter(|_| strict && !place.part.is_wording()) {
            Some(data) => cover(source, spans, &data),
            None => spans,
        }
    })
}

/// Adds long numbers to what the detectors have `found` in a goal, and the terms that a page of this level hides.
pub fn add_to_goal(source: &str, level: Level, mut found: Vec<Span>) -> Vec<Span> {
    Reader::with(source, &Place::data(level), true, |reader| {
        let is_long =
            |span: &Span| source[span.range.clone()].chars().filter(|c| c.is_numeric()).count() >= LONG_NUMBER;
        let is_figure =
            |span: &Span| span.category == Category::Amount || source[span.range.clone()].contains([',', '.', '/']);
        found.extend(reader.numbers().into_iter().filter(|span| is_long(span) && !is_figure(span)));
        found.extend(if level > Level::Public { reader.terms() } else { Vec::new() });
        merge::merge(source, found)
    })
}

/// Why what `spans` leave of a text is sent.
pub fn keep_rule(source: &str, place: &Place, spans: &[Span]) -> KeepRule {
    let is_shown = |byte: usize| spans.iter().all(|span| !span.range.contains(&byte));
    let of_a_number = || {
        source.char_indices().find(|&(byte, c)| c.is_numeric() && is_shown(byte))?;
        Reader::with(source, place, !spans.is_empty(), |reader| {
            let mut shown = (0..reader.text.len()).filter(|&at| is_shown(reader.bytes(at..at + 1).start));
            shown.find_map(|at| Some(reader.harmless(at)?.1))
        })
    };
    if place.level == Level::Public {
        return KeepRule::PublicPage;
    }
    of_a_number().unwrap_or(match place.part {
        Part::Menu | Part::Control => KeepRule::Control,
        Part::Heading => KeepRule::Heading,
        Part::Head | Part::Label => KeepRule::Label,
        Part::Help => KeepRule::Help,
        Part::Data if place.level == Level::Strict => KeepRule::Label,
        Part::Data => KeepRule::CheckedData,
    })
}

impl Reader<'_> {
    fn with<T>(source: &str, place: &Place, holds_a_value: bool, work: impl FnOnce(&Reader) -> T) -> T {
        let (normalised, label) = (Normalised::new(source), Normalised::new(place.label));
        let (text, label) = (Tokens::new(&normalised.text), Tokens::new(&label.text));
        let kind = labels::kind_of(&label);
        work(&Reader { text: &text, normalised: &normalised, place, label: &label, kind, holds_a_value })
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.normalised.source_range(self.text.bytes(tokens))
    }

    fn tokens(&self, span: &Span) -> Range<usize> {
        let is_before = |&at: &usize| self.bytes(at..at + 1).end <= span.range.start;
        let start = (0..self.text.len()).take_while(is_before).count();
        start..start + (start..self.text.len()).take_while(|&at| self.bytes(at..at + 1).start < span.range.end).count()
    }

    fn span(&self, tokens: Range<usize>, category: Category, rule: Rule) -> Span {
        Span::new(self.bytes(tokens), category, CONFIDENCE, rule)
    }

    /// All but the label that opens it.
    fn data(&self) -> Option<Span> {
        let text = self.text;
        let colon = labels::colon(text).filter(|&colon| labels::is_label(&Tokens::new(text.slice(0..colon))));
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
    let mut spans = merge::merge(source, spans);
    spans.retain(|span| span.rule != whole.rule || source[span.range.clone()].contains(char::is_alphanumeric));
    spans
}
