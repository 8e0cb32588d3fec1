//! Joins the pages of one table.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::page::{Raw, RawTable};

const MOST_ROWS: usize = 50_000;

pub struct Collection {
    table: RawTable,
    pub(super) pages: HashSet<u64>,
    /// The number of rows that the last page had.
    last_page: usize,
    /// Its pages are a window that moves over the rows, and so overlap.
    scrolls: bool,
}

fn body(page: &RawTable) -> &[Vec<Raw>] {
    &page.rows[..page.rows.len().saturating_sub(page.footer_rows)]
}

pub(super) fn hash_of(page: &RawTable) -> u64 {
    let mut hasher = DefaultHasher::new();
    body(page).hash(&mut hasher);
    hasher.finish()
}

impl Collection {
    pub fn new(first: &RawTable, scrolls: bool) -> Self {
        let table = RawTable { rows: Vec::new(), footer_rows: 0, spanning_rows: 0, is_partial: false, ..first.clone() };
        let mut collection = Self { table, pages: HashSet::new(), last_page: 0, scrolls };
        collection.add(first);
        collection
    }

    /// Says whether the page had any new rows. Equal rows on two pages are both kept, as two equal payments must be.
    pub fn add(&mut self, page: &RawTable) -> bool {
        if !self.pages.insert(hash_of(page)) {
            return false;
        }
        let (rows, before) = (body(page), self.table.rows.len());
        let start = self.start_of(rows);
        // Between windows that do not meet, rows may have been passed over.
        self.table.is_partial |= self.scrolls && start.is_none() && before > 0;
        if start.is_none() {
            self.table.spanning_rows += page.spanning_rows + page.footer_rows;
        }
        self.table.rows.truncate(start.unwrap_or(before));
        self.table.rows.extend_from_slice(rows);
        self.table.claimed_rows = self.table.claimed_rows.max(page.claimed_rows);
        self.last_page = rows.len();
        self.table.rows.len() > before
    }

    /// Where a page begins among the rows so far, if it repeats some. Their last may have been a total or "Loading".
    fn start_of(&self, rows: &[Vec<Raw>]) -> Option<usize> {
        let all = &self.table.rows;
        let earliest = all.len() - self.last_page.min(all.len());
        let fits = |start: usize, end: usize| start < end && rows.starts_with(&all[start..end]);
        let without_last = all.len().saturating_sub(1);
        if self.scrolls {
            return [all.len(), without_last]
                .into_iter()
                .find_map(|end| (earliest..end).find(|&start| fits(start, end)));
        }
        // "Show more" keeps the rows that were there.
        let has_grown = rows.len() > self.last_page
            && (fits(earliest, all.len()) || self.last_page > 2 && fits(earliest, without_last));
        has_grown.then_some(earliest)
    }

    pub fn is_full(&self) -> bool {
        self.table.rows.len() >= MOST_ROWS
    }

    pub fn finish(&self, reached_the_end: bool) -> RawTable {
        let mut table = self.table.clone();
        table.is_partial |=
            !reached_the_end || self.is_full() || table.rows.len() + table.spanning_rows < table.claimed_rows;
        table.rows.truncate(MOST_ROWS);
        table
    }
}
