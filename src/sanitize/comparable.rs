//! A value as a number, a date or a text, which can be compared with its like.

use rust_decimal::Decimal;

use super::folding::Folded;
use super::{amount, date};
use crate::protocol::Category;

const MONEY_WORDS: [&str; 7] = ["rs", "inr", "usd", "eur", "gbp", "cr", "dr"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Comparable {
    Number(Decimal),
    Date(chrono::NaiveDate),
    Text(String),
}

impl Comparable {
    /// Of a text that is a number or a date.
    pub(super) fn of_figure(text: &str) -> Option<Self> {
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        match text.contains(char::is_numeric).then(|| Self::of(text, None))? {
            Self::Text(_) => None,
            // A name or a password may end in a number.
            Self::Number(_) if words.any(|word| !MONEY_WORDS.contains(&&*word.to_lowercase())) => None,
            comparable => Some(comparable),
        }
    }

    pub(super) fn of(text: &str, category: Option<Category>) -> Self {
        let wordy = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count() > 1;
        let date = || date::parse(text, "").filter(|_| !text.bytes().all(|byte| byte.is_ascii_digit())).map(Self::Date);
        let comparable = match category {
            Some(Category::Amount) => amount::parse(text).map(Self::Number),
            Some(Category::Number | Category::Text) if amount::is_code(text) => date(),
            Some(Category::Number) => date().or_else(|| amount::parse_figure(text).map(Self::Number)),
            Some(Category::Text) => date().or_else(|| amount::parse_figure(text).filter(|_| !wordy).map(Self::Number)),
            None | Some(Category::Private) => {
                date().or_else(|| amount::parse(text).filter(|_| !wordy).map(Self::Number))
            }
            Some(_) => None,
        };
        comparable.unwrap_or_else(|| Self::Text(Folded::new(text).words()))
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Whether a text spells this out, in at most three words if it is a number or a date.
    pub(super) fn stands_in(&self, text: &str) -> bool {
        if let Self::Text(words) = self {
            return format!(" {} ", Folded::new(text).words()).contains(&format!(" {words} "));
        }
        let words: Vec<_> = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', '?'])).collect();
        let mut phrases = (1..=3).flat_map(|length| words.windows(length)).map(|words| words.join(" "));
        phrases.any(|phrase| [None, Some(Category::Text)].into_iter().any(|kind| Self::of(&phrase, kind) == *self))
    }
}
