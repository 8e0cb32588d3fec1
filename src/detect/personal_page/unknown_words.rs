//! Names that the tagger cut short, and other words that no dictionary holds.

use std::ops::Range;

use super::word_lists::WordList;
use super::{PlacedText, holds};
use crate::detect::Span;
use crate::detect::tagger::lexicon::{is_in_public_name, is_ordinary_word, is_personal_name, is_surname_word};
use crate::detect::text::label_kind::is_interface_text;
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::word_lists::{WordClass, WordClasses};
use crate::detect::text_position::LineRole;
use crate::protocol::{Category, Level, Rule};

/// A shorter word is an abbreviation.
const FEWEST_LETTERS: usize = 4;
const MOST_NAME_WORDS: usize = 3;
const MOST_FIRM_WORDS: usize = 5;

/// Only words in Latin letters can be judged.
pub fn is_unknown(text: &Tokens, at: usize) -> bool {
    text[at].text.len() >= FEWEST_LETTERS && text[at].text.is_ascii() && is_unlisted(text, at)
}

fn is_unlisted(text: &Tokens, at: usize) -> bool {
    text[at].class == TokenClass::Word
        && !text.is(at, WordClasses::ANY)
        && !is_ordinary_word(text[at].text)
        && !is_in_public_name(text, at)
}

impl PlacedText<'_> {
    pub fn unknown_words(&self) -> Vec<Span> {
        let is_the_sites =
            |at: usize| self.place.part.is_wording() && (is_surname_word(self.text[at].text) || self.names_the_site());
        let is_doubted = |&at: &usize| is_unknown(self.text, at) && !is_the_sites(at);
        let places: Vec<_> = (0..self.text.len()).filter(is_doubted).collect();
        let runs = places.chunk_by(|a, b| a + 1 == *b);
        runs.map(|run| self.span(run[0]..run[run.len() - 1] + 1, Category::Text, Rule::UnknownWord)).collect()
    }

    /// Whether the text is a heading that is all the name of a bank, a hospital or the like.
    fn names_the_site(&self) -> bool {
        let text = self.text;
        self.place.part == LineRole::Heading
            && WordList::PublicBody.before(text, text.len()).is_some()
            && (0..text.len()).all(|at| text[at].class == TokenClass::Word)
    }

    /// The names that were `found`, surnames such as D'Cruz and any word after "Mrs", each with the unknown words that go on from it.
    pub fn names(&self, found: &[Span]) -> Vec<Span> {
        let text = self.text;
        let is_elided = |&at: &usize| {
            matches!(text[at].text, "D" | "O") && text[at + 1].is_glued_mark("'") && is_unknown(text, at + 2)
        };
        let elided = (0..text.len()).filter(is_elided).map(|at| at..at + 3);
        let is_titled = |&at: &usize| {
            WordList::NameTitle.before(text, at - usize::from(text.before(at, 1).is_glued_mark("."))).is_some_and(
                |title| {
                    text[title].is_capitalised()
                        && text[at].is_capitalised()
                        && text[title].is_upper_case() == text[at].is_upper_case()
                },
            ) && !is_interface_text(text, at..at + 1)
        };
        let is_new = |&at: &usize| !found.iter().any(|span| self.tokens(span).contains(&at));
        let titled = (1..text.len()).filter(|_| !self.place.part.is_wording()).filter(is_titled).filter(is_new);
        let elided = elided.chain(titled.map(|at| at..at + 1));
        let found = found.iter().filter(|span| span.category == Category::Name).map(|span| self.tokens(span));
        let grown = found.filter_map(|name| Some(self.whole_name(name.clone())).filter(|whole| *whole != name));
        let names = elided.map(|name| self.whole_name(name)).chain(grown);
        names.map(|name| self.span(name, Category::Name, Rule::RestOfName)).collect()
    }

    /// Runs of capitalised words in data, where two or more are in no list or one stands alone and is nothing but a name.
    pub fn strange_names(&self) -> Vec<Span> {
        let text = self.text;
        let is_word = |&at: &usize| text[at].class == TokenClass::Word && text[at].is_capitalised();
        let places: Vec<_> = (0..text.len()).filter(|_| self.place.part == LineRole::Data).filter(is_word).collect();
        let name = |run: &[usize]| {
            let is_strange = |&&at: &&usize| is_unknown(text, at) && !is_surname_word(text[at].text);
            let strange: Vec<_> = run.iter().filter(is_strange).copied().collect();
            let is_name =
                strange.len() > 1 || (run.len() == 1 && strange.iter().any(|&at| is_personal_name(text[at].text)));
            let is_public = WordList::PublicBody.before(text, run.last()? + 1).is_some();
            let name = self.whole_name(*strange.first()?..strange.last()? + 1);
            (is_name && !is_public).then(|| self.span(name, Category::Text, Rule::UnknownWord))
        };
        places.chunk_by(|a, b| a + 1 == *b).filter_map(name).collect()
    }

    /// "Smt", "Late", "Haji". It is no part of the value, since a form asks for the name alone.
    pub fn titles(&self, spans: &[Span]) -> Vec<Span> {
        let text = self.text;
        let title = |name: &Span| {
            let start = self.tokens(name).start;
            let end = start - usize::from(text.before(start, 1).is_glued_mark("."));
            let start = WordList::TellingTitle.before(text, end)?;
            Some(self.span(start..end, Category::Text, Rule::RestOfName))
        };
        spans.iter().filter(|span| span.category == Category::Name).filter_map(title).collect()
    }

    /// "Mausi", "bhai".
    pub fn kinships(&self, spans: &[Span]) -> Vec<Span> {
        let kinship = |name: &Span| {
            let start = self.tokens(name).end;
            Some(self.span(start..WordList::Kinship.at(self.text, start)?, Category::Text, Rule::RestOfName))
        };
        spans.iter().filter(|span| span.category == Category::Name).filter_map(kinship).collect()
    }

    fn whole_name(&self, name: Range<usize>) -> Range<usize> {
        let text = self.text;
        let goes_on = |at: usize| {
            let is_house = text.is(at, WordClass::Street | WordClass::AddressPart) && !is_ordinary_word(text[at].text);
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
        let is_a_thing = next.is_capitalised() && next.class == TokenClass::Word && !opens_a_value;
        is_a_thing || (start..end).filter(|&at| self.text[at].text.len() > 1).count() > MOST_NAME_WORDS
    }

    /// A private company on a person's page is mostly where they work, and is small enough to give them away.
    pub fn private_firms(&self, spans: &[Span]) -> Vec<Span> {
        let text = self.text;
        let firm = |suffix: usize| {
            let stated = WordList::PrivateFirm.at(text, suffix);
            let end = stated.or(WordList::Trade.at(text, suffix).filter(|_| text[suffix].is_capitalised()))?;
            let is_part =
                |&at: &usize| (text[at].is_capitalised() && !text.is(at, WordClass::Stop)) || text[at].is_mark("&");
            let start = (0..suffix).rev().take(MOST_FIRM_WORDS).take_while(is_part).last()?;
            let is_well_known = (start..suffix).any(|at| is_in_public_name(text, at))
                && !(start..suffix).any(|at| is_unknown(text, at));
            let whole = self.span(start..end, Category::Text, Rule::PrivateFirm);
            let is_named =
                || (start..suffix).any(|at| is_unknown(text, at)) || spans.iter().any(|span| holds(&whole, span));
            (!is_well_known && (stated.is_some() || is_named())).then_some(whole)
        };
        let is_the_sites = self.place.part == LineRole::Help && self.place.level < Level::Strict;
        (0..text.len()).filter(|_| !is_the_sites).filter_map(firm).collect()
    }

    /// Whether the lists hold each word of a span, so that it names nobody.
    pub fn is_plain(&self, span: &Span) -> bool {
        self.tokens(span).all(|at| !self.text[at].has_digit() && !is_unlisted(self.text, at))
    }

    /// "UPI/…/…", "NEFT-…-…". Banks cut the other party's name short and run its words together.
    pub fn is_narration(&self) -> bool {
        let text = self.text;
        (0..text.len())
            .any(|at| text.is(at, WordClass::Remittance) && (text[at + 1].is_glued_mark("/-*:") || text[at].glued))
    }
}
