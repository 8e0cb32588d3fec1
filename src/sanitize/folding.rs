//! Text cut down to its letters and digits, so that no respelling hides a value.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::detect::text::Normalised;

/// Small letters without accents and ASCII digits, with percent escapes decoded.
pub struct Folded {
    pub text: String,
    /// One for each byte of `text`.
    cells: Vec<FoldedChar>,
}

#[derive(Clone, Copy)]
struct FoldedChar {
    start: u32,
    end: u32,
    edge: Edge,
}

/// What parts a character from the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    None,
    /// A change between letters and digits, or from a small letter to a capital.
    Change,
    /// Spaces, punctuation, or the text's end.
    Gap,
}

impl Folded {
    pub fn new(source: &str) -> Self {
        let mut folded = Self { text: String::with_capacity(source.len()), cells: Vec::with_capacity(source.len()) };
        let mut previous = None;
        let mut start = 0;
        while let Some((character, length)) = next_character(&source[start..]) {
            let place = start..start + length;
            if character.is_ascii() {
                folded.push(character, &place, &mut previous);
            } else if character.is_numeric() {
                let digits = Normalised::new(character.encode_utf8(&mut [0; 4])).text;
                digits.chars().for_each(|digit| folded.push(digit, &place, &mut previous));
            } else {
                decompose_compatible(character, |part| folded.push(part, &place, &mut previous));
            }
            start += length;
        }
        folded
    }

    pub fn edge(&self, at: usize) -> Edge {
        self.cells.get(at).map_or(Edge::Gap, |cell| cell.edge)
    }

    /// How many gaps lie inside a range.
    pub fn gaps(&self, range: Range<usize>) -> usize {
        self.cells[range].iter().skip(1).filter(|cell| cell.edge == Edge::Gap).count()
    }

    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        self.cells[range.start].start as usize..self.cells[range.end - 1].end as usize
    }

    /// What a range of the source has become.
    pub fn range_of(&self, source: Range<usize>) -> Range<usize> {
        let start = self.cells.partition_point(|cell| cell.end as usize <= source.start);
        start..self.cells.partition_point(|cell| (cell.start as usize) < source.end).max(start)
    }

    pub fn word_start(&self, from: usize) -> usize {
        (0..=from).rev().find(|&at| self.edge(at) == Edge::Gap).unwrap_or(0)
    }

    pub fn word_end(&self, from: usize) -> usize {
        (from..).find(|&at| self.edge(at) == Edge::Gap).unwrap_or(from)
    }

    /// The text with one space for each gap.
    pub fn words(&self) -> String {
        let mut words = String::with_capacity(self.text.len() + 8);
        for (at, character) in self.text.char_indices() {
            words.extend((at > 0 && self.edge(at) == Edge::Gap).then_some(' '));
            words.push(character);
        }
        words
    }

    fn push(&mut self, character: char, place: &Range<usize>, previous: &mut Option<char>) {
        if is_accent(character) {
            self.cells
                .last_mut()
                .into_iter()
                .filter(|_| previous.is_some())
                .for_each(|cell| cell.end = place.end as u32);
            return;
        }
        if is_invisible(character) {
            return;
        }
        if !character.is_alphanumeric() && (character.is_ascii() || !is_combining_mark(character)) {
            *previous = None;
            return;
        }
        let mut edge = match previous.replace(character) {
            None => Edge::Gap,
            Some(before) if is_unspaced(before) || is_unspaced(character) => Edge::Change,
            Some(before) if before.is_ascii_digit() != character.is_ascii_digit() => Edge::Change,
            Some(before) if before.is_lowercase() && character.is_uppercase() => Edge::Change,
            Some(_) => Edge::None,
        };
        self.text.extend(character.to_lowercase());
        while self.cells.len() < self.text.len() {
            self.cells.push(FoldedChar { start: place.start as u32, end: place.end as u32, edge });
            edge = Edge::None;
        }
    }
}

pub fn fold(source: &str) -> String {
    Folded::new(source).text
}

/// The next character and how many bytes spell it.
fn next_character(text: &str) -> Option<(char, usize)> {
    let first = text.chars().next()?;
    let escapes = text.as_bytes().chunks_exact(3).take(4).take_while(|escape| escape[0] == b'%');
    let escaped = (1..=escapes.count()).find_map(|count| {
        let decoded = percent_encoding::percent_decode(&text.as_bytes()[..3 * count]).decode_utf8().ok()?;
        Some((decoded.parse().ok()?, 3 * count))
    });
    escaped.or(Some((first, first.len_utf8())))
}

fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}')
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Thai, Chinese and Japanese put no spaces between words.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}')
}
