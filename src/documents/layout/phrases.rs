//! Words in rows, and in each row the phrases that gaps and rules set apart.

use super::Word;
use super::cell_kinds::{CellKind, is_currency};
use super::rules::Rules;
use crate::page::Rect;

/// In heights of the text. A space is a quarter of one, and half of one in a typewriter's font.
const WIDEST_SPACE: f32 = 0.68;
const NARROWEST_GUTTER: f32 = 0.38;

#[derive(Clone, Debug)]
pub struct Phrase {
    pub words: Vec<Word>,
    pub text: String,
    pub rect: Rect,
    pub kind: CellKind,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From the left. There is at least one.
    pub phrases: Vec<Phrase>,
    pub rect: Rect,
    /// Where upright rules pass through it.
    pub walls: Vec<f32>,
    /// From where to where rules run between it and the row above.
    pub ceilings: Vec<(f32, f32)>,
}

impl Phrase {
    pub fn of(words: Vec<Word>) -> Self {
        let text =
            words.iter().map(|word| word.text.trim_end_matches(is_leader(&word.text))).collect::<Vec<_>>().join(" ");
        let rect = words.iter().map(|word| word.rect).reduce(Rect::union).unwrap_or_default();
        Self { kind: CellKind::of(&text), words, text, rect }
    }

    /// Equal for text of one size and weight, and never 0.
    pub fn look(&self) -> u32 {
        2 * self.words[0].rect.height.round() as u32 + u32::from(self.words[0].is_bold) + 1
    }

    pub fn overlaps(&self, (left, right): (f32, f32)) -> bool {
        self.rect.x < right && left < self.rect.right()
    }
}

impl Row {
    /// The distance to a row below, in heights of the text.
    pub fn gap_to(&self, below: &Self) -> f32 {
        (below.rect.y - self.rect.bottom()) / self.text_height().min(below.text_height())
    }

    pub fn text_height(&self) -> f32 {
        self.phrases[0].words[0].rect.height
    }

    pub fn is_bold(&self) -> bool {
        self.phrases.iter().all(|phrase| phrase.words[0].is_bold)
    }
}

/// The dots that lead from a label to its figure are no part of the label.
fn is_leader(word: &str) -> impl Fn(char) -> bool {
    let has_leader = word.ends_with("....") && word.contains(char::is_alphanumeric);
    move |letter| has_leader && letter == '.'
}

/// A leader, or a line typed in dashes.
pub fn is_filler(word: &Word) -> bool {
    word.text.len() >= 4 && word.text.chars().all(|letter| ".…-_=─".contains(letter))
}

pub fn as_rule(filler: &Word) -> Option<Rect> {
    let rect = filler.rect;
    (!filler.text.starts_with(['.', '…'])).then(|| Rect::new(rect.x, rect.centre().1, rect.width, 0.0))
}

/// From the top.
pub fn rows_of(mut words: Vec<Word>, rules: &Rules) -> Vec<Row> {
    words.sort_by(|a, b| a.rect.centre().1.total_cmp(&b.rect.centre().1));
    let mut levels: Vec<Vec<Word>> = Vec::new();
    for word in words {
        let is_level = |level: &&mut Vec<Word>| {
            let middle = level[level.len() / 2].rect;
            word.rect.centre().1 - middle.centre().1
                < 0.36 * middle.height.max(word.rect.height).min(1.5 * middle.height.min(word.rect.height))
        };
        match levels.last_mut().filter(is_level) {
            Some(level) => level.push(word),
            None => levels.push(vec![word]),
        }
    }
    let mut above = f32::MIN;
    let row = |mut words: Vec<Word>| {
        let middle = words[words.len() / 2].rect;
        let (walls, ceilings) = (rules.walls_at(middle), rules.floors_between(above, middle.centre().1));
        above = middle.centre().1;
        words.sort_by(|a, b| a.rect.x.total_cmp(&b.rect.x));
        let phrases = phrases_of(words, &walls);
        let rect = phrases.iter().map(|phrase| phrase.rect).reduce(Rect::union).unwrap_or_default();
        Row { phrases, rect, walls, ceilings }
    };
    levels.into_iter().map(row).collect()
}

fn phrases_of(words: Vec<Word>, walls: &[f32]) -> Vec<Phrase> {
    let mut phrases: Vec<Vec<Word>> = Vec::new();
    for word in words {
        match phrases.last_mut().filter(|phrase| goes_on(phrase, &word, walls)) {
            Some(phrase) => phrase.push(word),
            None => phrases.push(vec![word]),
        }
    }
    phrases.into_iter().map(Phrase::of).collect()
}

fn goes_on(phrase: &[Word], next: &Word, walls: &[f32]) -> bool {
    let last = &phrase[phrase.len() - 1];
    let gap = (next.rect.x - last.rect.right()) / last.rect.height.max(next.rect.height);
    let (from, to) = (last.rect.right() - last.rect.height / 4.0, next.rect.x + next.rect.height / 4.0);
    if walls.iter().any(|&wall| from < wall && wall < to) || last.text.ends_with("....") {
        return false;
    }
    // Accounts set the sign at the column's left edge, and lists their bullets.
    let opens_cell = phrase.len() == 1
        && ((is_currency(&last.text) && CellKind::of(&next.text).is_figure())
            || ["•", "·", "▪"].contains(&&*last.text));
    let ends_cell = || match CellKind::of(&last.text) {
        CellKind::Amount => {
            CellKind::of(&next.text) == CellKind::Amount && (phrase.len() == 1 || gap > NARROWEST_GUTTER)
        }
        CellKind::Date => phrase.len() == 1 && gap > NARROWEST_GUTTER && !next.text.contains(':'),
        _ => false,
    };
    opens_cell || (gap < WIDEST_SPACE && !ends_cell())
}
