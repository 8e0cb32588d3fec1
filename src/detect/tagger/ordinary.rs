//! A short line gives the model no context, and it then takes any rare word for a name. A list of words knows better.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::detect::Span;
use crate::protocol::Category;

const MOST_WORDS: usize = 6;

static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../models/tagger/ordinary-words.txt").lines().collect());

/// `word` is in lower case.
pub fn is_ordinary_word(word: &str) -> bool {
    WORDS.contains(word)
}

pub fn explains(text: &str, span: &Span) -> bool {
    matches!(span.category, Category::Name | Category::Username)
        && text.split_whitespace().nth(MOST_WORDS).is_none()
        && !text[..span.range.start].ends_with('@')
        && text[span.range.clone()].to_lowercase().split_whitespace().all(is_ordinary_word)
}
