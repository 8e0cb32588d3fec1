//! With little context the model takes any rare word for a name, and misses some names. Lists of words know better.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::TextRole;
use crate::detect::Span;
use crate::detect::phrase_set::PhraseSet;
use crate::detect::text::tokens::Tokens;
use crate::protocol::Category;

/// A longer text on a public page gives the model enough to go by.
const MOST_WORDS: usize = 6;
const GIVEN_NAME: f32 = 0.7;

static ORDINARY_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../models/tagger/ordinary-words.txt").lines().collect());
static SURNAME_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../models/tagger/surname-words.txt").lines().collect());
static PERSONAL_NAMES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../models/tagger/personal-names.txt").lines().collect());
static PUBLIC_NAMES: LazyLock<PhraseSet> =
    LazyLock::new(|| include_str!("../../../models/tagger/public-names.txt").lines().collect());

/// Builds the tables, which the first page would otherwise wait for.
pub fn load() {
    LazyLock::force(&ORDINARY_WORDS);
    LazyLock::force(&PERSONAL_NAMES);
    LazyLock::force(&PUBLIC_NAMES);
}

pub fn is_ordinary_word(word: &str) -> bool {
    ORDINARY_WORDS.contains(word.to_lowercase().as_str())
}

/// Whether an English word is a surname too: "Cash", "Ferry".
pub fn is_surname_word(word: &str) -> bool {
    SURNAME_WORDS.contains(word.to_lowercase().as_str())
}

/// Whether a word is someone's name and nothing else.
pub fn is_personal_name(word: &str) -> bool {
    PERSONAL_NAMES.contains(word.to_lowercase().as_str())
}

/// By what factor the lists change the model's odds that a word is a name. Chosen on the development sets.
pub(super) fn odds_of_a_name(word: &str) -> f32 {
    match word {
        _ if is_personal_name(word) => 8.0,
        _ if is_ordinary_word(word) => 0.4,
        _ if word.starts_with(char::is_lowercase) => 1.0,
        _ => 1.5,
    }
}

/// Whether a token is part of the name of a well-known firm, brand or place.
pub fn is_in_public_name(text: &Tokens, at: usize) -> bool {
    (at.saturating_sub(3)..=at).any(|start| PUBLIC_NAMES.at(text, start).is_some_and(|end| end > at))
}

/// Whether the lists show that what the model took for a name is nobody's.
pub(super) fn explains(source: &str, role: TextRole, span: &Span) -> bool {
    let is_harmless = || {
        let text = Tokens::new(source);
        let is_known = |at: usize| is_ordinary_word(text[at].text) || is_in_public_name(&text, at);
        let words = text.covering(&span.range);
        let stands_out =
            |at: usize| text.before(at, 1).is_lower_case() && text[at].is_capitalised() && !text[at].is_upper_case();
        // In a sentence of someone's own, a capital makes a name of "Hope" or "Grace".
        let is_given_name = matches!(role, TextRole::Data { .. })
            && span.confidence >= GIVEN_NAME
            && words.len() == 1
            && stands_out(words.start)
            && !text[words.end].is_capitalised()
            && !is_in_public_name(&text, words.start);
        !is_given_name && words.into_iter().all(|at| is_known(at) || text[at].text.len() == 1)
    };
    matches!(span.category, Category::Name | Category::Username)
        && (role != TextRole::Plain || source.split_whitespace().nth(MOST_WORDS).is_none())
        && !source[..span.range.start].ends_with('@')
        && is_harmless()
}
