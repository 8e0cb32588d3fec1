//! Conditions, medicines and traits, by the lists in `models/vocabulary/`.

use std::ops::Range;
use std::sync::LazyLock;

use super::Reader;
use super::lists::List;
use super::words::is_unknown;
use crate::detect::Span;
use crate::detect::phrases::Phrases;
use crate::detect::place::Part;
use crate::detect::text::label::is_interface_text;
use crate::detect::text::words::Term;
use crate::protocol::{Category, Rule};

/// A longer clause says more than its term.
const MOST_CLAUSE_WORDS: usize = 5;

static TERMS: LazyLock<Phrases> = LazyLock::new(|| {
    let lists = [
        include_str!("../../../models/vocabulary/conditions.txt"),
        include_str!("../../../models/vocabulary/medicines.txt"),
        include_str!("../../../models/vocabulary/traits.txt"),
    ];
    lists.into_iter().flat_map(str::lines).collect()
});

/// Builds the table, which the first personal page would otherwise wait for.
pub fn load() {
    LazyLock::force(&TERMS);
}

impl Reader<'_> {
    /// Each term, with the words around it that say more of it: "acute kidney injury", "Tab. Telma AM".
    pub fn terms(&self) -> Vec<Span> {
        let text = self.text;
        let (mut spans, mut at, mut earliest) = (Vec::new(), 0, 0);
        while at < text.len() {
            let Some(mut end) = self.term_at(at) else {
                at += 1;
                continue;
            };
            let mut start = at;
            loop {
                let joint = start - usize::from(text.before(start, 1).is_glued_mark("-"));
                let word = List::Qualifier.before(text, joint).filter(|&word| text[word].text.len() > 1);
                match word.or_else(|| is_unknown(text, joint.wrapping_sub(1)).then(|| joint - 1)) {
                    Some(word) if word >= earliest && !self.is_chat_word(word) => start = word,
                    _ => break,
                }
            }
            loop {
                let next = end + usize::from(text[end].is_glued_mark("-") && text[end + 1].glued);
                let is_article = text[next].text.len() == 1 && text[next].is_lower_case();
                let word = List::Qualifier.at(text, next).filter(|_| !is_article).or_else(|| self.term_at(next));
                match word.or_else(|| (is_unknown(text, next) && !self.is_chat_word(next)).then_some(next + 1)) {
                    Some(after) => end = after,
                    None => break,
                }
            }
            if !(List::Institution.at(text, end).is_some() && text[end].is_capitalised()) {
                spans.push(self.span(start..end, Category::Sensitive, Rule::Vocabulary));
            }
            (at, earliest) = (end, end);
        }
        spans
    }

    /// In a cell or a short clause, the words around a condition tell of it too: "since 2019", "in remission".
    pub fn clauses_around_terms(&self, spans: &[Span]) -> Vec<Span> {
        let text = self.text;
        let is_boundary = |at: usize| (text[at].is_mark(",;:|·•—–") && !text[at + 1].glued) || text.ends_sentence(at);
        let clause = |term: Range<usize>| {
            let from = (0..term.start).rfind(|&at| is_boundary(at)).map_or(0, |at| at + 1);
            let to = (term.end..text.len()).find(|&at| is_boundary(at)).unwrap_or(text.len());
            let start = (from..to).find(|&at| text[at].is_alphanumeric())?;
            let end = (from..to).rfind(|&at| text[at].is_alphanumeric() || text[at].is_mark("+)"))? + 1;
            let words = (start..end).filter(|&at| text[at].is_alphanumeric() && (at == start || !text[at].glued));
            let whole = self.span(start..end, Category::Sensitive, Rule::Vocabulary);
            let is_other = |span: &Span| {
                !matches!(span.category, Category::Sensitive | Category::Number)
                    && span.range.start < whole.range.end
                    && whole.range.start < span.range.end
            };
            let has_date = (start..end).any(|at| super::calendar::date(text, at).is_some());
            let says_more = start < term.start || term.end < end;
            (says_more && words.count() <= MOST_CLAUSE_WORDS && !has_date && !spans.iter().any(is_other))
                .then_some(whole)
        };
        let terms = spans.iter().filter(|span| span.category == Category::Sensitive && span.rule != Rule::InlineLabel);
        terms.filter(|_| self.place.part == Part::Data).filter_map(|term| clause(self.tokens(term))).collect()
    }

    fn term_at(&self, at: usize) -> Option<usize> {
        let text = self.text;
        let end = TERMS.at(text, at).max(text.skip(at, Term::Trait))?;
        let is_label = is_interface_text(text, at..end) || List::SensitiveLabel.at(text, at) == Some(end);
        // "INR" is a test of the blood too.
        (!is_label && text.skip(at, Term::Currency) != Some(end)).then_some(end)
    }

    /// Hinglish is in no dictionary, and its words are short.
    fn is_chat_word(&self, at: usize) -> bool {
        self.text[at].is_lower_case() && is_unknown(self.text, at) && self.text[at].text.len() < 7
    }
}
