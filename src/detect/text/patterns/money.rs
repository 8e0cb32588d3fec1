//! Sums of money. A sum is a catalogue price until something says that it is a person's.

use std::ops::Range;

use super::{PatternMatch, dates};
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::detect::text::word_lists::WordClass;
use crate::protocol::Category;

const SYMBOLS: &str = "₹$€£¥₩₽৳";

pub struct Sum {
    /// The figure, without its currency.
    pub figure: Range<usize>,
    pub end: usize,
    pub has_currency: bool,
    /// It has a decimal point or a thousands separator.
    pub formatted: bool,
}

pub fn read(text: &Tokens, at: usize) -> Option<Sum> {
    let signed = |at: usize| usize::from(text[at].is_mark("-+"));
    let after_currency = currency(text, at + signed(at));
    let mut start = after_currency.unwrap_or(at);
    let first = start + signed(start);
    if text[first].class != TokenClass::Number || text.continues(first, ",.") && text[first - 2].has_digit() {
        return None;
    }
    let mut end = first + 1;
    while end < first + 16 {
        if text[end].is_glued_mark(",.'") && text[end + 1].glued && text[end + 1].class == TokenClass::Number {
            end += 2;
        } else if text[end].is_number(3..=3) && text[end - 1].is_number(1..=3) && !text.continues(end - 1, ",.") {
            end += 1;
        } else {
            break;
        }
    }
    let formatted = end > first + 1;
    let is_other = text[end].is_mark("%") || (text[end].is_glued_mark(":/-") && text[end + 1].has_digit());
    if after_currency.is_none() && (is_other || dates::read(text, first).is_some()) {
        return None;
    }
    end = text.skip(end, WordClass::Scale).unwrap_or(end);
    if !(text[start].is_mark("-") && text[first].glued) {
        start = first;
    }
    let trailing =
        currency(text, end).filter(|&after| after_currency.is_none() && text[after].class != TokenClass::Number);
    let has_currency = after_currency.or(trailing).is_some();
    Some(Sum { figure: start..end, end: trailing.unwrap_or(end), has_currency, formatted })
}

/// The token after the currency at `at`.
pub fn currency(text: &Tokens, at: usize) -> Option<usize> {
    let end = if text[at].is_mark(SYMBOLS) { at + 1 } else { text.skip(at, WordClass::Currency)? };
    Some(end + usize::from(text[end].is_glued_mark(".") && text[end + 1].class == TokenClass::Number))
}

/// A sum that is written as a statement writes it: "+₹500", "1,200.00 Dr", "₹500 has been debited".
pub fn read_transaction(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let sum = read(text, at)?;
    let next = &text[sum.end];
    let in_paise = sum.formatted && text[sum.end - 2].is_mark(".") && text[sum.end - 1].is_number(2..=2);
    // "₹5 Cr" is five crore.
    let posted = in_paise && (next.reads("dr") || next.reads("cr"));
    let ranged = text.before(at, 1).is_alphanumeric() && (text[at].glued || text.before(at, 1).has_digit());
    let signed = text[at].is_mark("+-") && text[at + 1].glued && !ranged && !next.reads("off");
    let verb = (sum.end..sum.end + 3).find(|&word| !(text.is(word, WordClass::Stop) && text[word].is_lower_case()));
    let moved = verb.is_some_and(|verb| {
        text.is(verb, WordClass::Amount | WordClass::Payment) && !text.is(sum.end, WordClass::Divider)
    });
    PatternMatch::new(sum.figure, Category::Amount, trust::CUE)
        .filter(|_| posted || (sum.has_currency && (signed || moved)))
}
