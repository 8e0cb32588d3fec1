//! A page's phrases as its lines of text, in reading order.

use super::grid::{GridRow, WRAP_GAP};
use super::phrases::{Phrase, Row};
use super::{UNREAD_WORD, turned};
use crate::documents::TextLine;
use crate::page::{Markup, Rect};

/// In heights of the text: a phrase this near on the same row is a label or a value.
const LABEL_GAP: f32 = 12.0;
const FEWEST_WORDS_OF_PROSE: usize = 6;

/// Lines that are read one after the other.
pub type Block = Vec<TextLine<String>>;

fn line_of(phrase: &Phrase) -> TextLine<String> {
    let words = phrase.words.iter().map(|word| word.rect).collect();
    TextLine { text: phrase.text.clone(), rect: phrase.rect, words, look: phrase.look(), ..TextLine::default() }
}

/// The lines of one record or heading, cell by cell.
pub fn cell_lines(rows: &[&GridRow], number: u32, markup: Markup, headings: &[Vec<String>]) -> Block {
    let mut cells: Vec<_> = rows.iter().flat_map(|row| row.cells()).collect();
    cells.sort_by_key(|(column, _)| *column);
    let line = |(at, &(column, phrase)): (usize, &(usize, &Phrase))| TextLine {
        labels: headings.get(column).into_iter().flatten().rev().cloned().collect(),
        markup,
        continues: at > 0 && cells[at - 1].0 == column,
        cell: Some((number, column as u32 + 1)),
        ..line_of(phrase)
    };
    cells.iter().enumerate().map(line).collect()
}

/// Lines that stand under each other make a block, as those of an address do, unless each has its own label or value.
pub fn of_prose(rows: &[Row]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for row in rows {
        let of_earlier_rows = blocks.len();
        for (at, phrase) in row.phrases.iter().enumerate() {
            let (rect, height) = (phrase.rect, row.text_height());
            let is_near = |pair: &[Phrase]| pair[1].rect.x - pair[0].rect.right() < LABEL_GAP * height;
            let is_alone = !row.phrases[at.saturating_sub(1)..row.phrases.len().min(at + 2)].windows(2).any(is_near);
            let is_above = |block: &&mut Block| {
                let last = &block[block.len() - 1];
                let is_prose = last.words.len().min(phrase.words.len()) >= FEWEST_WORDS_OF_PROSE;
                let is_close = (-0.5..1.5 * WRAP_GAP).contains(&((rect.y - last.rect.bottom()) / height));
                is_close
                    && (last.rect.x - rect.x).abs() < height
                    && last.look == phrase.look()
                    && (is_alone || is_prose)
            };
            match blocks[..of_earlier_rows].iter_mut().rev().take(16).find(is_above) {
                Some(block) => block.push(TextLine { continues: true, ..line_of(phrase) }),
                None => blocks.push(vec![line_of(phrase)]),
            }
        }
    }
    blocks
}

/// `slope` turns the lines back to where they are on a scan that lay askew.
pub fn in_reading_order(mut blocks: Vec<Block>, slope: f32) -> Block {
    for block in &mut blocks {
        block.retain(|line| line.text.split(' ').any(|word| word != UNREAD_WORD));
    }
    let mut placed: Vec<_> = blocks
        .into_iter()
        .filter_map(|block| Some((block.iter().map(|line| line.rect).min_by(|a, b| a.y.total_cmp(&b.y))?, block)))
        .collect();
    placed.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for level in placed.chunk_by_mut(|a, b| b.0.y - a.0.y < 0.3 * a.0.height) {
        level.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    }
    let put_back = |line: TextLine<String>| {
        let words: Vec<_> = line.words.iter().map(|&word| turned(word, slope)).collect();
        TextLine { rect: words.iter().copied().reduce(Rect::union).unwrap_or_default(), words, ..line }
    };
    placed.into_iter().flat_map(|(_, block)| block).map(put_back).collect()
}
