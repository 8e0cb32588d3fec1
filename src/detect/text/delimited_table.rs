//! Comma-, semicolon-, tab- or bar-separated rows under a header, within a text that arrives line by line.

use std::ops::Range;

use super::find_by_rules;
use super::label_kind::Label;
use super::word_lists::WordClass;
use crate::detect::Span;
use crate::protocol::{Category, Rule};

pub const SEPARATORS: [u8; 4] = *b",;|\t";
const MOST_HEADER_BYTES: usize = 4096;
/// Past this, a quote that was never closed is taken for a mistake.
const MOST_LINES_IN_A_CELL: usize = 200;
const COLUMN_CONFIDENCE: f32 = 0.9;

pub struct DelimitedTable {
    separator: u8,
    headers: Vec<String>,
    /// The column whose quoted cell goes on in the next line, and how many lines it has had.
    open_cell: Option<(usize, usize)>,
}

impl DelimitedTable {
    /// The table that `line` heads, if it has several short cells, names a personal column and holds no value.
    pub fn under(line: &str) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= MOST_HEADER_BYTES)?;
        let separator = *SEPARATORS.iter().max_by_key(|&&mark| line.bytes().filter(|&byte| byte == mark).count())?;
        let headers: Vec<String> =
            split(line, separator, false).0.into_iter().map(|cell| line[cell].to_owned()).collect();
        let is_header = headers.len() > 1
            && headers.iter().all(|header| header.split_whitespace().count() <= 6 && !header.ends_with('.'))
            && headers.iter().any(|header| category_of(header).is_some())
            && headers.iter().all(|header| find_by_rules(header).is_empty() && !header.contains(':'));
        is_header.then_some(Self { separator, headers, open_cell: None })
    }

    /// The cells of a line with their headers, if it is a row or a part of one.
    pub fn row(&mut self, line: &str) -> Option<Vec<(Range<usize>, String)>> {
        let open_cell = self.open_cell.take().filter(|(_, lines)| *lines < MOST_LINES_IN_A_CELL);
        let (first, lines) = open_cell.unwrap_or_default();
        let (cells, goes_on) = split(line, self.separator, open_cell.is_some());
        let end = first + cells.len();
        if end > self.headers.len() || (end < self.headers.len() && !goes_on && open_cell.is_none()) {
            return None;
        }
        self.open_cell = goes_on.then_some((end - 1, if cells.len() == 1 { lines + 1 } else { 1 }));
        Some(cells.into_iter().zip(self.headers[first..].iter().cloned()).collect())
    }
}

fn category_of(header: &str) -> Option<Category> {
    Label::read(header).filter(|label| label.exact && label.kind != WordClass::Role)?.kind.category()
}

/// A spreadsheet respells an account as `5.01E+10` and a date as `33833`, so in a personal column any figure is personal.
pub fn figure_under(header: &str, cell: &str) -> Option<Span> {
    let figure = cell.trim_matches(['"', '\'', '=', ' ']);
    let is_figure =
        figure.contains(char::is_numeric) && figure.chars().all(|c| c.is_numeric() || ",.+- eE".contains(c));
    let start = cell.find(figure).filter(|_| is_figure)?;
    Some(Span::new(start..start + figure.len(), category_of(header)?, COLUMN_CONFIDENCE, Rule::Column))
}

/// The cells of a line, and whether it ends inside quotes. A quote counts only in a cell that begins with one.
fn split(line: &str, separator: u8, begins_quoted: bool) -> (Vec<Range<usize>>, bool) {
    let (mut cells, mut start, mut has_quotes, mut quoted) = (Vec::new(), 0, begins_quoted, begins_quoted);
    for (at, byte) in line.bytes().enumerate() {
        if byte == b'"' {
            has_quotes = has_quotes || line[start..at].trim_start_matches([' ', '=']).is_empty();
            quoted ^= has_quotes;
        } else if byte == separator && !quoted {
            cells.push(start..at);
            (start, has_quotes) = (at + 1, false);
        }
    }
    cells.push(start..line.len());
    (cells, quoted)
}
