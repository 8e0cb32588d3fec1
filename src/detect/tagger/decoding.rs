//! Turns the model's answer for each token into spans of whole words.

use std::ops::Range;

use super::lexicon::{is_ordinary_word, odds_of_a_name};
use super::{ModelToken, TextRole};
use crate::detect::Span;
use crate::protocol::{Category, Rule};

/// The model's first tags are plain text, places, and firms or products.
const HARMLESS: usize = 3;
/// Its other tags in order, each with the chance that a span's surest word must reach. Names are the tagger's alone
/// to find, so doubt hides them; rules find most of the rest.
const PERSONAL: [(Category, f32); 10] = [
    (Category::Name, 0.45),
    (Category::Address, 0.6),
    (Category::Username, 0.6),
    (Category::Dob, 0.6),
    (Category::Phone, 0.7),
    (Category::Email, 0.7),
    (Category::Id, 0.6),
    (Category::Amount, 0.85),
    (Category::Sensitive, 0.8),
    (Category::Secret, 0.8),
];
const NAME: usize = 0;
const IN_DATA: f32 = 0.5;
const UNLISTED_IN_DATA: f32 = 0.2;
const CAPITALISED_IN_DATA: f32 = 0.08;
/// Without capitals to go by, most names below this are false alarms.
const CASELESS_NAME: f32 = 0.6;
/// A word this likely to be personal joins the span beside it: half a name is still a leak.
const JOINS: f32 = 0.2;
const JOINS_IN_DATA: f32 = 0.1;

/// The chance of each tag.
pub type Probabilities = [f32; HARMLESS + PERSONAL.len()];

struct TaggedWord {
    range: Range<usize>,
    /// For each of `PERSONAL`, the mean over the word's tokens.
    chances: [f32; PERSONAL.len()],
}

impl TaggedWord {
    fn personal(&self) -> f32 {
        self.chances.iter().sum()
    }

    fn is_written(&self, text: &str) -> bool {
        text[self.range.clone()].contains(char::is_alphanumeric)
    }
}

pub fn decode(text: &str, role: TextRole, tokens: &[ModelToken], chances: &[Probabilities]) -> Vec<Span> {
    words(text, tokens, chances)
        .chunk_by(|left, right| belong_together(text, role, left, right))
        .flat_map(|words| spans(text, role, words))
        .collect()
}

fn words(text: &str, tokens: &[ModelToken], mut chances: &[Probabilities]) -> Vec<TaggedWord> {
    // One character can unfold into several words, as ½ does.
    let words = tokens.chunk_by(|left, right| left.word == right.word || right.start < left.end).map(|tokens| {
        let own;
        (own, chances) = chances.split_at(tokens.len());
        let mean = |tag| own.iter().map(|chances| chances[HARMLESS + tag]).sum::<f32>() / own.len() as f32;
        let (range, mut chances) = (tokens[0].start..tokens[tokens.len() - 1].end, std::array::from_fn(mean));
        let (name, factor) = (chances[NAME], odds_of_a_name(&text[range.clone()]));
        chances[NAME] = factor * name;
        TaggedWord { range, chances: chances.map(|chance| chance / (1.0 + (factor - 1.0) * name)) }
    });
    words.collect()
}

fn likeliest(words: &[TaggedWord]) -> (Category, f32) {
    let total = |tag: usize| words.iter().map(|word| word.chances[tag]).sum::<f32>();
    PERSONAL[(0..PERSONAL.len()).max_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or_default()]
}

fn belong_together(text: &str, role: TextRole, left: &TaggedWord, right: &TaggedWord) -> bool {
    let least = if matches!(role, TextRole::Data { .. }) { JOINS_IN_DATA } else { JOINS };
    if left.personal().min(right.personal()) < least {
        return false;
    }
    let gap = &text[left.range.end..right.range.start];
    let [before, after] = [left, right].map(|word| likeliest(std::slice::from_ref(word)).0);
    gap.is_empty() || before == after && (before == Category::Address || !gap.contains('\n'))
}

/// In a person's data less doubt is enough: less for a word in no dictionary, and least if it has a capital too.
fn threshold_in_data(text: &str, words: &[TaggedWord]) -> f32 {
    let threshold = |word: &TaggedWord| match &text[word.range.clone()] {
        word if word.chars().count() < 3 || !word.starts_with(char::is_alphabetic) || is_ordinary_word(word) => IN_DATA,
        word if word.starts_with(char::is_uppercase) => CAPITALISED_IN_DATA,
        _ => UNLISTED_IN_DATA,
    };
    words.iter().map(threshold).fold(IN_DATA, f32::min)
}

fn spans(text: &str, role: TextRole, words: &[TaggedWord]) -> Vec<Span> {
    let (category, usual) = likeliest(words);
    let has_case =
        |word: &TaggedWord| text[word.range.clone()].contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let threshold = match (role, category) {
        (TextRole::Data { .. }, Category::Name | Category::Sensitive) => threshold_in_data(text, words),
        (_, Category::Name) if !words.iter().any(has_case) => CASELESS_NAME,
        _ => usual,
    };
    let confidence =
        words.iter().filter(|word| word.is_written(text)).map(TaggedWord::personal).fold(0.0, f32::max).min(1.0);
    let parts = match category {
        _ if confidence < threshold => Vec::new(),
        // Punctuation at the ends of a password or of "B+" is part of the value.
        Category::Secret | Category::Sensitive => vec![words],
        Category::Name | Category::Address => between_stray_brackets(text, trimmed(text, words)),
        _ => vec![trimmed(text, words)],
    };
    let ranges = parts.into_iter().filter_map(|part| Some(part.first()?.range.start..part.last()?.range.end));
    ranges.map(|range| Span::new(range, category, confidence, Rule::Tagger)).collect()
}

fn trimmed<'a>(text: &str, words: &'a [TaggedWord]) -> &'a [TaggedWord] {
    let start = words.iter().position(|word| word.is_written(text)).unwrap_or_default();
    let end = words.iter().rposition(|word| word.is_written(text)).map_or(0, |last| last + 1);
    &words[start..end]
}

/// A bracket whose partner lies outside the span is no part of the value: "Anita Rao (Anu" is two names.
fn between_stray_brackets<'a>(text: &str, words: &'a [TaggedWord]) -> Vec<&'a [TaggedWord]> {
    let (mut open, mut stray) = (Vec::new(), Vec::new());
    for word in words {
        match &text[word.range.clone()] {
            "(" | "[" | "{" => open.push(word.range.start),
            ")" | "]" | "}" if open.pop().is_none() => stray.push(word.range.start),
            _ => {}
        }
    }
    stray.append(&mut open);
    words.split(|word| stray.contains(&word.range.start)).map(|part| trimmed(text, part)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The spans of a text in which each character is a word, and surely of one address.
    fn addresses(text: &str) -> Vec<&str> {
        let mut chances = [0.0; PERSONAL.len()];
        chances[1] = 1.0;
        let words =
            text.match_indices(|c| c != ' ').map(|(at, word)| TaggedWord { range: at..at + word.len(), chances });
        spans(text, TextRole::Plain, &words.collect::<Vec<_>>()).into_iter().map(|span| &text[span.range]).collect()
    }

    #[test]
    fn no_span_holds_half_a_pair_of_brackets() {
        assert_eq!(addresses("4 Elm Row (rear), Oban."), ["4 Elm Row (rear), Oban"]);
        assert_eq!(addresses("4 Elm Row, (rear)"), ["4 Elm Row", "rear"]);
        assert_eq!(addresses("[rear] 4 Elm Row"), ["rear", "4 Elm Row"]);
        assert_eq!(addresses("()"), [""; 0]);
    }
}
