//! The words around a condition or a trait tell of it too: "in remission", "blisters on his palms".

use std::ops::Range;

use super::word_lists::WordList;
use super::{PlacedText, harmless_dates, is_sure_term};
use crate::detect::Span;
use crate::detect::text::label_kind::is_interface_text;
use crate::detect::text::tokens::TokenClass;
use crate::detect::text::word_lists::WordClass;
use crate::detect::text_position::LineRole;
use crate::protocol::{Category, Rule};

/// A longer clause says more than its term, which therefore keeps a placeholder of its own.
const MOST_SHORT_WORDS: usize = 5;
/// A text with so many terms is a clinical note, and each of its clauses tells of health.
const TERMS_OF_A_NOTE: usize = 4;
/// With fewer words in lower case, a text is a row of values and no sentence.
const FEWEST_PROSE_WORDS: usize = 3;

impl PlacedText<'_> {
    /// Short clauses that hold a term and nothing else that is personal. Each is one value.
    pub fn short_clauses(&self, spans: &[Span]) -> Vec<Span> {
        let text = self.text;
        let whole = |(clause, terms): (Range<usize>, Vec<Range<usize>>)| {
            let words =
                clause.clone().filter(|&at| text[at].is_alphanumeric() && (at == clause.start || !text[at].glued));
            let whole = self.span(clause.clone(), Category::Sensitive, Rule::Vocabulary);
            let is_other = |span: &Span| !matches!(span.category, Category::Sensitive | Category::Number);
            let is_whole = terms.iter().any(|term| *term != clause)
                && terms.iter().all(|term| clause.start <= term.start && term.end <= clause.end)
                && words.count() <= MOST_SHORT_WORDS
                && !clause.clone().any(|at| harmless_dates::date(text, at).is_some())
                && !touching(spans, &whole.range).iter().any(is_other);
            is_whole.then_some(whole)
        };
        self.clauses(spans, |span| span.rule == Rule::Number || (span.rule != Rule::InlineLabel && is_sure_term(span)))
            .into_iter()
            .filter_map(whole)
            .collect()
    }

    /// What `spans` leave of each clause that tells of health or a trait, but for dates, grammar and a site's own words.
    pub fn rest_of_clauses(&self, spans: &[Span]) -> Vec<Span> {
        let clauses = self.clauses(spans, is_sure_term);
        let is_note = clauses.iter().map(|(_, terms)| terms.len()).sum::<usize>() >= TERMS_OF_A_NOTE;
        let telling = clauses.into_iter().filter(|(_, terms)| is_note || !terms.is_empty());
        let stretches = telling.flat_map(|(clause, _)| self.stretches(clause, spans));
        stretches.filter_map(|stretch| self.telling_part(stretch)).collect()
    }

    /// What `spans` leave of each sentence that speaks of someone.
    pub fn rest_of_sentences(&self, spans: &[Span]) -> Vec<Span> {
        let text = self.text;
        let is_of_someone = |sentence: &Range<usize>| {
            let is_telling = |span: &Span| span.category == Category::Name || is_sure_term(span);
            self.speaks_of_someone(sentence.clone())
                || touching(spans, &self.bytes(sentence.clone())).iter().any(is_telling)
        };
        let is_prose = |sentence: &Range<usize>| {
            let is_word = |&at: &usize| text[at].class == TokenClass::Word && !text[at].is_capitalised();
            sentence.clone().filter(is_word).count() >= FEWEST_PROSE_WORDS
        };
        let places: Vec<_> = (0..text.len()).collect();
        let sentences = places.split(|&at| text.ends_sentence(at) || text[at].is_mark("|·•"));
        let sentences = sentences.filter_map(|places| Some(*places.first()?..places.last()? + 1));
        let stretches = sentences.filter(is_prose).filter(is_of_someone).flat_map(|all| self.stretches(all, spans));
        stretches.filter_map(|stretch| self.telling_part(stretch)).collect()
    }

    pub fn speaks_of_someone(&self, mut tokens: Range<usize>) -> bool {
        tokens.any(|at| WordList::FirstPerson.at(self.text, at).or(WordList::ThirdPerson.at(self.text, at)).is_some())
    }

    /// Each clause of a person's data, with the tokens of the terms in it.
    fn clauses(&self, spans: &[Span], counts: impl Fn(&Span) -> bool) -> Vec<(Range<usize>, Vec<Range<usize>>)> {
        let text = self.text;
        let is_term = |span: &&Span| span.category == Category::Sensitive && counts(span);
        if self.place.part != LineRole::Data || !spans.iter().any(|span| is_term(&span)) {
            return Vec::new();
        }
        let is_boundary = |at: usize| (text[at].is_mark(",;:|·•—–") && !text[at + 1].glued) || text.ends_sentence(at);
        let places: Vec<_> = (0..text.len()).collect();
        let clause = |places: &[usize]| {
            let start = *places.iter().find(|&&at| text[at].is_alphanumeric())?;
            let end = *places.iter().rfind(|&&at| text[at].is_alphanumeric() || text[at].is_mark("+)"))? + 1;
            let terms = touching(spans, &self.bytes(start..end)).iter().filter(is_term);
            Some((start..end, terms.map(|term| self.tokens(term)).collect()))
        };
        places.split(|&at| is_boundary(at)).filter_map(clause).collect()
    }

    /// The parts of a clause between its spans and dates.
    fn stretches(&self, clause: Range<usize>, spans: &[Span]) -> Vec<Range<usize>> {
        let (mut stretches, mut start, mut at) = (Vec::new(), clause.start, clause.start);
        while at < clause.end {
            let is_hidden = !touching(spans, &self.bytes(at..at + 1)).is_empty();
            let passed = if is_hidden { Some(at + 1) } else { self.harmless(at).map(|(end, _)| end) };
            if let Some(end) = passed {
                stretches.push(start..at);
                start = end;
            }
            at = passed.unwrap_or(at + 1);
        }
        stretches.push(start..clause.end);
        stretches
    }

    fn telling_part(&self, mut stretch: Range<usize>) -> Option<Span> {
        let text = self.text;
        let tells = |&at: &usize| {
            text[at].is_alphanumeric()
                && (!is_interface_text(text, at..at + 1)
                    || text.continues(at + 2, "-")
                    || WordList::Complaint.at(text, at).is_some())
                && !text.is(at, WordClass::Honorific)
                && [WordList::CareStep, WordList::Weekday].iter().all(|list| list.at(text, at).is_none())
        };
        let start = stretch.find(tells)?;
        Some(self.span(start..stretch.rfind(tells).unwrap_or(start) + 1, Category::Text, Rule::RestOfClause))
    }
}

/// `spans` are in order and do not overlap.
fn touching<'a>(spans: &'a [Span], bytes: &Range<usize>) -> &'a [Span] {
    let from = spans.partition_point(|span| span.range.end <= bytes.start);
    &spans[from..spans.partition_point(|span| span.range.start < bytes.end).max(from)]
}
