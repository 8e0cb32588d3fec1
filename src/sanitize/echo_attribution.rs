//! Whether a finding that meets an echo is the page's own value or the planner's words.

use std::ops::Range;

use super::echo::Echo;
use super::folding::fold;
use super::matcher::SHORTEST;
use super::scanned_text::ScannedText;
use super::vault::Vault;
use crate::detect::Span;
use crate::protocol::{Category, Source};

/// Whose a stretch of a page's text is.
#[derive(PartialEq)]
pub(super) enum Author {
    Page,
    Planner,
    /// It is what the planner typed, but the page may be showing it as a value of its own.
    Either,
}

impl Vault {
    pub(super) fn echoes_in(&mut self, found: ScannedText) -> Vec<Echo> {
        found.spot.map_or_else(Vec::new, |spot| self.echoes.find(spot, found.text, found.origin))
    }

    pub(super) fn respells_typed(&self, found: ScannedText, echoes: &[Echo], range: &Range<usize>) -> bool {
        let is_typed_value =
            echoes.iter().flat_map(|echo| &echo.values).any(|(value, _)| holds(range, value) || holds(value, range));
        !is_typed_value
            && found
                .spot
                .is_some_and(|spot| self.echoes.respells(spot, found.text, &found.text[range.clone()], found.origin))
    }

    /// This rests on the text and on what was typed, and never on what the vault knows.
    pub(super) fn author(&self, found: ScannedText, echoes: &[Echo], span: &Span) -> Author {
        let letters = |range: Range<usize>| found.text.get(range).map_or(0, |text| fold(text).len());
        for echo in echoes.iter().filter(|echo| !echo.is_lone_value) {
            let shared = letters(echo.range.start.max(span.range.start)..echo.range.end.min(span.range.end));
            if shared == 0 {
                continue;
            }
            let (of_span, of_echo) = (letters(span.range.clone()), letters(echo.range.clone()));
            let is_placed = matches!(span.source, Source::Label | Source::Marked | Source::Field);
            let is_plain = shared < of_echo || (!is_placed && shared >= SHORTEST);
            if shared == of_span && echo.is_answer && is_plain {
                return Author::Planner;
            }
            let is_clause =
                span.source == Source::Rule && matches!(span.category, Category::Sensitive | Category::Text);
            if 2 * shared >= of_span || is_clause {
                return Author::Either;
            }
        }
        if self.respells_typed(found, echoes, &span.range) { Author::Either } else { Author::Page }
    }
}

pub(super) fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
