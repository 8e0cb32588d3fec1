//! Turns the model's answer for each token into spans of whole words.

use std::ops::Range;

use super::Token;
use crate::detect::Span;
use crate::protocol::{Category, Source};

/// The model's first tags are plain text, places, and firms or products.
const HARMLESS: usize = 3;
/// Its other tags in order, each with the chance that a span's surest word must reach. Names are the tagger's alone
/// to find, so doubt hides them; rules find most of the rest.
const PERSONAL: [(Category, f32); 10] = [
    (Category::Name, 0.35),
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
/// A word this likely to be personal joins the span beside it: half a name is still a leak.
const JOINS: f32 = 0.2;

/// The chance of each tag.
pub type Chances = [f32; HARMLESS + PERSONAL.len()];

struct Word {
    range: Range<usize>,
    /// For each of `PERSONAL`, the mean over the word's tokens.
    chances: [f32; PERSONAL.len()],
}

impl Word {
    fn personal(&self) -> f32 {
        self.chances.iter().sum()
    }
}

pub fn decode(text: &str, tokens: &[Token], chances: &[Chances]) -> Vec<Span> {
    words(tokens, chances)
        .chunk_by(|left, right| belong_together(text, left, right))
        .filter_map(|words| span(text, words))
        .collect()
}

fn words(tokens: &[Token], mut chances: &[Chances]) -> Vec<Word> {
    // One character can unfold into several words, as ½ does.
    let words = tokens.chunk_by(|left, right| left.word == right.word || right.start < left.end).map(|tokens| {
        let own;
        (own, chances) = chances.split_at(tokens.len());
        let mean = |tag| own.iter().map(|chances| chances[HARMLESS + tag]).sum::<f32>() / own.len() as f32;
        Word { range: tokens[0].start..tokens[tokens.len() - 1].end, chances: std::array::from_fn(mean) }
    });
    words.collect()
}

fn likeliest(words: &[Word]) -> (Category, f32) {
    let total = |tag: usize| words.iter().map(|word| word.chances[tag]).sum::<f32>();
    PERSONAL[(0..PERSONAL.len()).max_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or_default()]
}

fn belong_together(text: &str, left: &Word, right: &Word) -> bool {
    if left.personal().min(right.personal()) < JOINS {
        return false;
    }
    let gap = &text[left.range.end..right.range.start];
    let [before, after] = [left, right].map(|word| likeliest(std::slice::from_ref(word)).0);
    gap.is_empty() || before == after && (before == Category::Address || !gap.contains('\n'))
}

fn span(text: &str, words: &[Word]) -> Option<Span> {
    let (category, threshold) = likeliest(words);
    let is_written = |word: &&Word| text[word.range.clone()].contains(char::is_alphanumeric);
    let confidence = words.iter().filter(is_written).map(Word::personal).reduce(f32::max)?.min(1.0);
    // Punctuation at the ends of a password or of "B+" is part of the value.
    let keeps_marks = matches!(category, Category::Secret | Category::Sensitive);
    let mut kept = words.iter().filter(|word| keeps_marks || is_written(word));
    let first = kept.next()?;
    let range = first.range.start..kept.next_back().unwrap_or(first).range.end;
    (confidence >= threshold).then_some(Span { range, category, confidence, source: Source::Tagger })
}
