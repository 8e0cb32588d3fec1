//! From words with their boxes to lines in reading order, and to tables.
//!
//! Words join into `phrases`, which stand in rows. `regions` finds the runs of rows that keep to columns, `grid` sets
//! each run's phrases into `columns`, `continuation` joins the grids of one table from page to page, and `records`
//! joins the rows of a record that wraps.

mod cell_kinds;
mod columns;
mod continuation;
mod grid;
mod phrases;
mod records;
mod regions;
mod rules;
mod sheets;
#[cfg(test)]
mod tests;
mod text_lines;

pub use self::sheets::{Sheet, of_sheets};

use self::grid::{Grid, GridRow};
use self::rules::Rules;
use self::text_lines::Block;
use super::content::{Content, FoundTable};
use super::{DocumentKind, DocumentPage, MOST_ROWS, TextLine};
use crate::page::Rect;

/// Stands for a word that OCR has found and could not read, so that a cell which holds it is reported.
pub const UNREAD_WORD: &str = "\u{fffd}";

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub rect: Rect,
    pub is_bold: bool,
}

/// Lengths are in points, from the top left corner.
#[derive(Default)]
pub struct PageWords {
    pub size: (f32, f32),
    pub words: Vec<Word>,
    /// Ruled lines, each without width or without height.
    pub rules: Vec<Rect>,
    pub pictures: Vec<Rect>,
    /// How far a row falls for each point to the right, on a scan that lay askew.
    pub slope: f32,
    /// It is a scan, and OCR has not read it.
    pub is_unread: bool,
    /// Its words come from OCR.
    pub is_scanned: bool,
}

pub fn of_pages(kind: DocumentKind, pages: &[PageWords]) -> Content<String, FoundTable> {
    let (mut grids, mut blocks) = (Vec::new(), Vec::<Vec<Block>>::new());
    for (number, page) in pages.iter().enumerate() {
        let level = |word: &Word| Word { rect: turned(word.rect, -page.slope), ..word.clone() };
        let (fillers, words): (Vec<_>, Vec<_>) = page.words.iter().map(level).partition(phrases::is_filler);
        let rules = Rules::of(page.rules.iter().copied().chain(fillers.iter().filter_map(phrases::as_rule)));
        let mut loose = phrases::rows_of(fillers, &Rules::default());
        for words in rules.zones(words, page.size.0) {
            let (found, rest) = regions::grids_in(phrases::rows_of(words, &rules), number);
            grids.extend(found);
            loose.extend(rest);
        }
        blocks.push(text_lines::of_prose(&loose));
    }
    grids.sort_by(|a, b| a.page.cmp(&b.page).then(a.top().total_cmp(&b.top())));

    let (runs, strays) = continuation::join(grids);
    let stray_entries: Vec<_> =
        strays.iter().filter(|grid| grid.rows.iter().any(GridRow::has_date_and_amount)).map(|grid| grid.page).collect();
    for grid in strays {
        blocks[grid.page].extend(text_lines::of_prose(&grid.into_rows()));
    }
    let mut tables = Vec::new();
    for run in runs {
        let table = Some(tables.len() as u32 + 1);
        let add_lines = |page: usize, block: Block| {
            blocks[page].push(block.into_iter().map(|line| TextLine { table, ..line }).collect())
        };
        let mut table = records::table_of(&run, add_lines);
        table.is_scanned = run.iter().any(|grid| pages[grid.page].is_scanned);
        table.is_partial = may_lack_rows(&run, pages, &stray_entries);
        tables.push(table);
    }
    let page = |(page, blocks): (&PageWords, Vec<Block>)| DocumentPage {
        size: page.size,
        lines: text_lines::in_reading_order(blocks, page.slope),
        pictures: page.pictures.clone(),
        is_unread: page.is_unread,
    };
    Content {
        kind,
        pages: pages.iter().zip(blocks).map(page).collect(),
        tables: within_limits(tables),
        is_abridged: false,
    }
}

/// Whether a page of the table's, or the next, is unread or has an entry that fits into no table.
fn may_lack_rows(run: &[Grid], pages: &[PageWords], stray_entries: &[usize]) -> bool {
    let has_entries = run.iter().flat_map(Grid::body).any(GridRow::has_date_and_amount);
    let mut near = run[0].page..pages.len().min(run[run.len() - 1].page + 2);
    near.any(|page| pages[page].is_unread || (has_entries && stray_entries.contains(&page)))
}

/// Moves a box as a small turn of the page about its corner would.
fn turned(rect: Rect, slope: f32) -> Rect {
    let (x, y) = rect.centre();
    rect.moved(-slope * y, slope * x)
}

/// Gives each table its key too.
fn within_limits(mut tables: Vec<FoundTable>) -> Vec<FoundTable> {
    for (key, table) in (1..).zip(&mut tables) {
        table.key = key;
        table.is_partial |= table.rows.len() > MOST_ROWS;
        table.rows.truncate(MOST_ROWS);
    }
    tables
}
