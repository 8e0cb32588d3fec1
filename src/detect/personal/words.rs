//! Names that the tagger cut short, and other words that no dictionary holds.

use std::ops::Range;

use super::Reader;
use super::lists::List;
use crate::detect::Span;
use crate::detect::place::Part;
use crate::detect::tagger::lexicon::{is_in_public_name, is_ordinary_word};
use crate::detect::text::tokens::{Class, Tokens};
use crate::detect::text::words::{Term, Terms};
use crate::protocol::{Category, Rule};

/// A shorter word is an abbreviation.
const FEWEST_LETTERS: usize = 4;
const MOST_NAME_WORDS: usize = 3;
const MOST_FIRM_WORDS: usize = 5;

/// Only words in Latin letters can be judged.
pub fn is_unknown(text: &Tokens, at: usize) -> bool {
    text[at].text.len() >= FEWEST_LETTERS && text[at].text.is_ascii() && is_unlisted(text, at)
}

fn is_unlisted(text: &Tokens, at: usize) -> bool {
    text[at].class == Class::Word
        && !text.is(at, Terms::ANY)
        && !is_ordinary_word(text[at].text)
        && !is_in_public_name(text, at)
}

impl Reader<'_> {
    pub fn unknown_words(&self) -> Vec<Span> {
        let places: Vec<_> = (0..self.text.len()).filter(|&at| is_unknown(self.text, at)).collect();
        let runs = places.chunk_by(|a, b| a + 1 == *b);
        runs.map(|run| self.span(run[0]..run[run.len() - 1] + 1, Category::Text, Rule::UnknownWord)).collect()
    }

    /// The names that were `found`, and surnames such as D'Cruz, each with the unknown words that go on from it.
    pub fn names(&self, found: &[Span]) -> Vec<Span> {
        let text = self.text;
        let is_elided = |&at: &usize| {
            matches!(text[at].text, "D" | "O") && text[at + 1].is_glued_mark("'") && is_unknown(text, at + 2)
        };
        let elided = (0..text.len()).filter(is_elided).map(|at| at..at + 3);
        let found = found.iter().filter(|span| span.category == Category::Name).map(|span| self.tokens(span));
        let grown = found.filter_map(|name| Some(self.whole_name(name.clone())).filter(|whole| *whole != name));
        let names = elided.map(|name| self.whole_name(name)).chain(grown);
        names.map(|name| self.span(name, Category::Name, Rule::RestOfName)).collect()
    }

    fn whole_name(&self, name: Range<usize>) -> Range<usize> {
        let text = self.text;
        let goes_on = |at: usize| {
            let is_house = text.is(at, Term::Street | Term::AddressPart) && !is_ordinary_word(text[at].text);
            text[at].is_capitalised() && text[at].text.len() > 2 && (is_unlisted(text, at) || is_house)
        };
        let start = (0..name.start).rev().take_while(|&at| goes_on(at)).last().unwrap_or(name.start);
        start..(name.end..text.len()).find(|&at| !goes_on(at)).unwrap_or(text.len())
    }

    /// Schemes, shops, funds and trains bear people's names: "Meera Stores".
    pub fn is_in_a_title(&self, name: &Range<usize>) -> bool {
        let Range { start, end } = self.whole_name(name.clone());
        let next = &self.text[end];
        let opens_a_value = self.text[end + 1].is_mark(":") || self.text[end + 1].has_digit();
        let is_a_thing = next.is_capitalised() && next.class == Class::Word && !opens_a_value;
        is_a_thing || (start..end).filter(|&at| self.text[at].text.len() > 1).count() > MOST_NAME_WORDS
    }

    /// A private company on a person's page is mostly where they work, and is small enough to give them away.
    pub fn private_firms(&self) -> Vec<Span> {
        let text = self.text;
        let firm = |suffix: usize| {
            let end = List::PrivateFirm.at(text, suffix)?;
            let is_part =
                |&at: &usize| (text[at].is_capitalised() && !text.is(at, Term::Stop)) || text[at].is_mark("&");
            let start = (0..suffix).rev().take(MOST_FIRM_WORDS).take_while(is_part).last()?;
            let is_well_known = (start..suffix).any(|at| is_in_public_name(text, at))
                && !(start..suffix).any(|at| is_unknown(text, at));
            (!is_well_known).then(|| self.span(start..end, Category::Text, Rule::PrivateFirm))
        };
        (0..text.len()).filter(|_| self.place.part != Part::Help).filter_map(firm).collect()
    }

    /// Whether the lists hold each word of a span, so that it names nobody.
    pub fn is_plain(&self, span: &Span) -> bool {
        self.tokens(span).all(|at| !self.text[at].has_digit() && !is_unlisted(self.text, at))
    }

    /// "UPI/…/…", "NEFT-…-…". Banks cut the other party's name short and run its words together.
    pub fn is_narration(&self) -> bool {
        let text = self.text;
        (0..text.len())
            .any(|at| text.is(at, Term::Remittance) && (text[at + 1].is_glued_mark("/-*:") || text[at].glued))
    }
}
