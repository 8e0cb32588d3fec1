//! Words that no dictionary holds. Most are names.

use super::Reader;
use crate::detect::Span;
use crate::detect::tagger::is_ordinary_word;
use crate::detect::text::tokens::{Class, Tokens};
use crate::detect::text::words::{Term, Terms};
use crate::protocol::{Category, Rule};

/// A shorter word is an abbreviation.
const FEWEST_LETTERS: usize = 4;

/// Only words in Latin letters can be judged.
pub fn is_unknown(text: &Tokens, at: usize) -> bool {
    let token = &text[at];
    token.class == Class::Word
        && token.text.len() >= FEWEST_LETTERS
        && token.text.is_ascii()
        && !text.is(at, Terms::ANY)
        && !is_ordinary_word(&token.text.to_ascii_lowercase())
}

impl Reader<'_> {
    pub fn unknown_words(&self) -> Vec<Span> {
        let places: Vec<_> = (0..self.text.len()).filter(|&at| is_unknown(self.text, at)).collect();
        let runs = places.chunk_by(|a, b| a + 1 == *b);
        runs.map(|run| self.span(run[0]..run[run.len() - 1] + 1, Category::Text, Rule::UnknownWord)).collect()
    }

    /// "UPI/…/…", "NEFT-…-…". Banks cut the other party's name short and run its words together.
    pub fn is_narration(&self) -> bool {
        let text = self.text;
        (0..text.len())
            .any(|at| text.is(at, Term::Remittance) && (text[at + 1].is_glued_mark("/-*:") || text[at].glued))
    }
}
