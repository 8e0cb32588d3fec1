//! Every number and code that nothing shows to be harmless, in figures or in words.

use std::ops::Range;

use super::word_lists::WordList;
use super::{PlacedText, harmless_dates};
use crate::detect::Span;
use crate::detect::text::patterns::money;
use crate::detect::text::tokens::{Token, TokenClass, Tokens};
use crate::detect::text::word_lists::WordClass;
use crate::protocol::{Category, Rule};

/// A longer word beside a number is no part of its code.
const LONGEST_PREFIX: usize = 5;

impl PlacedText<'_> {
    pub fn numbers(&self) -> Vec<Span> {
        let text = self.text;
        let (mut spans, mut at, mut earliest) = (Vec::new(), 0, 0);
        while at < text.len() {
            let end = if let Some((end, _)) = self.harmless(at) {
                end
            } else if let Some((range, category)) = self.in_figures(at, earliest).or_else(|| in_words(text, at)) {
                spans.push(self.span(range.clone(), category, Rule::Number));
                range.end
            } else {
                at += 1;
                continue;
            };
            (at, earliest) = (end, end);
        }
        spans
    }

    fn in_figures(&self, at: usize, earliest: usize) -> Option<(Range<usize>, Category)> {
        let text = self.text;
        if let Some(date) =
            harmless_dates::date(text, at).filter(|date| date.may_be_a_birthday() || self.dates_someone(at))
        {
            return Some((
                at..date.end,
                if self.kind == Some(Category::Dob) { Category::Dob } else { Category::Number },
            ));
        }
        if let Some(sum) = money::read(text, at).filter(|sum| sum.has_currency && sum.figure.start >= earliest) {
            let end = WordList::Scale.at(text, sum.figure.end).unwrap_or(sum.figure.end);
            return Some((sum.figure.start..end.max(chunk_end(text, sum.figure.end - 1)), Category::Amount));
        }
        let is_masked_code = text[at].is_upper_case() && (1..=3).all(|next| text[at + next].is_glued_mark("*•●"));
        if !text[at].has_digit() && !is_masked_code {
            return None;
        }
        if let Some(password) = as_a_password(text, at, earliest) {
            return Some((password, Category::Text));
        }
        let range = chunk_start(text, at, earliest)..chunk_end(text, at);
        if let Some(end) = WordList::ClinicalUnit.at(text, range.end + usize::from(text[range.end].is_mark("/"))) {
            return Some((range.start..end, Category::Sensitive));
        }
        if let Some(end) = WordList::Scale.at(text, range.end) {
            return Some((range.start..end, Category::Amount));
        }
        let in_paise = range.len() >= 5 && text[range.end - 2].is_mark(".") && text[range.end - 4].is_mark(",");
        let after_currency = money::currency(text, range.start.saturating_sub(1)) == Some(range.start);
        let category = match self.kind {
            _ if in_paise || after_currency => Category::Amount,
            Some(kind @ (Category::Amount | Category::Sensitive)) => kind,
            _ => Category::Number,
        };
        Some((range, category))
    }
}

/// Letters and digits that symbols join, as in a password or a part-masked code: "coorg!Trip26", "BKXPG****R".
fn as_a_password(text: &Tokens, at: usize, earliest: usize) -> Option<Range<usize>> {
    let is_symbol = |at: usize| text[at].is_mark("!@#$%^&*•●~+=_");
    let is_part = |at: usize| text[at].is_alphanumeric() || is_symbol(at);
    let start = (earliest..at).rev().take_while(|&left| text[left + 1].glued && is_part(left)).last().unwrap_or(at);
    let end = (at + 1..).find(|&right| !text[right].glued || !is_part(right))?;
    let is_joined = (start + 1..end - 1).any(|at| is_symbol(at) && !text[at].is_mark("_"));
    let is_worded = (start..end).any(|at| text[at].class == TokenClass::Word && !is_mask(&text[at]));
    let is_narration = (0..at.min(8)).any(|word| text.is(word, WordClass::Remittance));
    (is_joined && is_worded && !is_narration).then_some(start..end)
}

/// "XXXX", "*" or "•", in place of digits.
fn is_mask(token: &Token) -> bool {
    token.is_mark("*•●")
        || (token.class == TokenClass::Word && token.text.len() > 1 && token.text.bytes().all(|b| b | 32 == b'x'))
}

/// The letters of a code such as "POL-88213" or "MH/BAN/0412".
fn is_code_part(text: &Tokens, at: usize) -> bool {
    let token = &text[at];
    token.has_digit()
        || is_mask(token)
        || (token.is_upper_case() && token.text.len() <= LONGEST_PREFIX && !text.is(at, WordClass::Remittance))
}

fn chunk_start(text: &Tokens, mut at: usize, earliest: usize) -> usize {
    let is_narration = (0..at.min(8)).any(|word| text.is(word, WordClass::Remittance));
    loop {
        let is_prefix = !is_narration && text.continues(at, "-/_") && is_code_part(text, at - 2);
        let is_run_of_masks = is_mask(text.before(at, 1))
            && (text[at].glued || is_mask(text.before(at, 2)) || text[at - 1].text.len() > 3);
        match (is_prefix, is_run_of_masks) {
            (true, _) if at >= earliest + 2 => at -= 2,
            (_, true) if at > earliest => at -= 1,
            _ => break,
        }
    }
    let is_signed = at > earliest && text[at].glued && text[at - 1].is_mark("-") && !text[at - 1].glued;
    at - usize::from(is_signed)
}

fn chunk_end(text: &Tokens, mut at: usize) -> usize {
    loop {
        let (next, beyond) = (&text[at + 1], &text[at + 2]);
        let joined = next.is_glued_mark(",./-:_'") && beyond.glued && (beyond.has_digit() || is_mask(beyond));
        let lettered = text.continues(at + 2, "-/")
            && is_code_part(text, at + 2)
            && text.continues(at + 4, "-/")
            && text[at + 4].has_digit();
        // Long numbers are printed in groups.
        let is_group = |token: &Token| token.is_number(3..=5) || (is_mask(token) && token.class == TokenClass::Word);
        let grouped =
            is_group(&text[at]) && is_group(next) && !text.continues(at, ".,") && !beyond.is_glued_mark(".,:/-");
        at += match (
            joined || lettered,
            grouped || next.glued && (is_mask(next) || is_mask(&text[at]) && next.has_digit()),
        ) {
            (true, _) => 2,
            (_, true) => 1,
            _ => return at + 1,
        };
    }
}

/// "Eighty six thousand", "paanch hazaar", "sixty-two".
fn in_words(text: &Tokens, start: usize) -> Option<(Range<usize>, Category)> {
    let (mut at, mut end, mut large, mut scaled) = (start, start, false, false);
    loop {
        let (numeral, scale) =
            (WordList::LargeNumeral.at(text, at), WordList::Scale.at(text, at).filter(|_| at > start));
        let Some(after) = numeral.or(scale).or(WordList::Numeral.at(text, at)) else { break };
        (end, large, scaled) = (after, large || numeral.is_some(), scaled || scale.is_some());
        at = end + usize::from(text[end].is_mark("-,") || text[end].reads("and"));
    }
    let (opening, closing) = (text.phrase_before(start, WordClass::Currency), text.skip(end, WordClass::Currency));
    let is_money = scaled || opening.or(closing).is_some();
    let last = closing.unwrap_or(end);
    // A sum in words is one phrase: "Rupees Nine Hundred Only".
    let sum = opening.unwrap_or(start)..last + usize::from(text[last].reads("only"));
    (end > start && (large || is_money)).then_some(if is_money {
        (sum, Category::Amount)
    } else {
        (start..end, Category::Number)
    })
}
