//! A table as a page has it, whole, whatever part of it is on screen.

use serde::Deserialize;

use super::{FrameId, Origin, Raw};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RawTable {
    /// Names it for as long as its element lives.
    pub key: u32,
    /// Its caption, or the heading before it.
    pub title: Raw,
    /// For each column, the headings above it from the top.
    pub headings: Vec<Vec<Raw>>,
    /// The markup calls them headings. Otherwise they may be data.
    pub headings_marked_up: bool,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Raw>>,
    /// So many of the last rows are in the table's footer.
    pub footer_rows: usize,
    /// Rows that are one cell across the whole table, and are not among `rows`.
    pub spanning_rows: usize,
    /// How many rows the page says that it has, drawn or not.
    pub claimed_rows: usize,
    /// It has more rows than the page has drawn, or than may be read.
    pub is_partial: bool,
    /// Its cells come from OCR.
    #[serde(default)]
    #[cfg_attr(test, ts(skip))]
    pub is_scanned: bool,
}

/// The tables of one frame.
#[derive(Clone, Debug)]
pub struct TablesOfFrame {
    pub frame: FrameId,
    /// Stays the same until the frame's document changes.
    pub version: u64,
    pub origin: Origin,
    pub tables: Vec<RawTable>,
}
