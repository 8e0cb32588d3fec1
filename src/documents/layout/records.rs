//! Joins the rows of a table into its records, whose cells may wrap over several.

use std::ops::Range;

use super::cell_kinds::CellKind;
use super::grid::{Grid, GridRow, WRAP_GAP, figure_columns};
use super::text_lines::{Block, cell_lines};
use crate::documents::content::FoundTable;
use crate::page::Markup;

/// In heights of the text: one gap must be so much wider than another to part two records.
const WIDER: f32 = 0.12;

struct BodyRow<'a> {
    row: &'a GridRow,
    page: usize,
    /// From the row above, which the first of a page does not have.
    gap: Option<f32>,
}

struct Body<'a> {
    rows: Vec<BodyRow<'a>>,
    figures: Vec<bool>,
    /// The column whose figure nearly every record has, such as the balance.
    key: Option<usize>,
    has_amounts: bool,
    /// Its cells are set in the middle or at the foot of their rows, so a page's first line may begin a record.
    has_lines_above_figures: bool,
}

/// `add_lines` gets each page's number with a block of its lines.
pub fn table_of(run: &[Grid], mut add_lines: impl FnMut(usize, Block)) -> FoundTable {
    let (body, headings) = (Body::of(run), run[0].headings());
    let is_headed = run[0].heading_rows > 0 && body.figures.contains(&true);
    for grid in run {
        let heading: Vec<_> = grid.rows[..grid.heading_rows].iter().collect();
        add_lines(grid.page, cell_lines(&heading, 1, if is_headed { Markup::Head } else { Markup::Plain }, &[]));
    }
    let title = run[0].title.as_ref().map(|title| title.text.clone()).unwrap_or_default();
    let mut table = FoundTable { title, ..FoundTable::default() };
    for (number, record) in (1 + u32::from(run[0].heading_rows > 0)..).zip(body.records()) {
        let rows = &body.rows[record];
        for part in rows.chunk_by(|a, b| a.page == b.page) {
            let (rows, markup) = (
                part.iter().map(|row| row.row).collect::<Vec<_>>(),
                if is_headed { Markup::Cell } else { Markup::Plain },
            );
            add_lines(part[0].page, cell_lines(&rows, number, markup, &headings));
        }
        let cells = body.cells_of(rows);
        // A line of words among the dates or figures heads a group of rows.
        let filled: Vec<_> = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).collect();
        match filled[..] {
            [(at, cell)] if body.figures[at] && CellKind::of(cell) == CellKind::Text => table.spanning_rows += 1,
            _ => table.rows.push(cells),
        }
    }
    FoundTable { headings, headings_marked_up: is_headed, ..table }
}

impl<'a> Body<'a> {
    fn of(run: &'a [Grid]) -> Self {
        let mut rows = Vec::new();
        for grid in run {
            let gaps = grid.body().windows(2).map(|pair| Some(pair[0].row.gap_to(&pair[1].row)));
            rows.extend(grid.body().iter().zip([None].into_iter().chain(gaps)).map(|(row, gap)| BodyRow {
                row,
                page: grid.page,
                gap,
            }));
        }
        let figures = figure_columns(rows.iter().map(|row| row.row), run[0].width());
        let count = |column: usize, counts: fn(CellKind) -> bool| {
            rows.iter()
                .filter_map(|row| row.row.cell(column))
                .filter(|cell| figures[column] && counts(cell.kind))
                .count()
        };
        let filled: Vec<_> = (0..figures.len()).map(|column| count(column, CellKind::is_figure)).collect();
        let most = filled.iter().copied().max().unwrap_or_default();
        let key = filled.iter().rposition(|&own| own > 0 && 2 * own >= most);
        let has_amounts =
            (0..figures.len()).any(|column| 2 * count(column, |kind| kind == CellKind::Amount) > filled[column]);
        let body = Self { rows, figures, key, has_amounts, has_lines_above_figures: false };
        let follows_own_line = |at: usize| {
            let gaps = body.rows[at].gap.zip(body.rows[at - 1].gap);
            body.has_figures(at) && !body.has_figures(at - 1) && gaps.is_some_and(|(own, above)| own + WIDER < above)
        };
        Self { has_lines_above_figures: (1..body.rows.len()).any(follows_own_line), ..body }
    }

    /// Each record has one such row. A date or a reference number may wrap, and an amount does not.
    fn has_figures(&self, at: usize) -> bool {
        let Some(key) = self.key else {
            return self.rows[at].row.cell(0).is_some_and(|cell| !cell.text.starts_with(char::is_lowercase));
        };
        self.rows[at].row.cells().any(|(column, cell)| {
            let counts = column == key
                || cell.kind == CellKind::Amount
                || (!self.has_amounts && column > 0 && cell.kind != CellKind::Year);
            let is_dash = cell.kind == CellKind::Blank && column == key;
            self.figures[column] && ((cell.kind.is_figure() && counts) || is_dash) && !self.is_tail(at, column)
        })
    }

    /// Whether the cell holds the last digits of a figure that was too long for its column.
    fn is_tail(&self, at: usize, column: usize) -> bool {
        let above = at
            .checked_sub(1)
            .filter(|_| self.rows[at].gap.is_some())
            .and_then(|above| self.rows[above].row.cell(column));
        above.zip(self.rows[at].row.cell(column)).is_some_and(|(above, own)| {
            let decimals = above.text.rsplit_once('.').map_or(0, |(_, decimals)| decimals.len());
            let is_cut = above.text.ends_with(['.', ','])
                || own.text.starts_with(['.', ','])
                || (above.text.len() > 8 && decimals + own.text.len() == 2);
            above.kind.is_figure()
                && is_cut
                && self.rows[at].row.cell(0).is_none_or(|first| !matches!(first.kind, CellKind::Date))
        })
    }

    fn has_date(&self, at: usize) -> bool {
        let first_date = self.rows[at].row.cells().find(|(_, cell)| cell.kind == CellKind::Date);
        first_date.is_some_and(|(column, _)| column < 2 && self.figures[column])
    }

    fn records(&self) -> Vec<Range<usize>> {
        let mut bands = vec![0];
        bands.extend((1..self.rows.len()).filter(|&at| self.rows[at].gap.is_some() && self.rows[at].row.is_ruled_off));
        bands.push(self.rows.len());
        let anchors = |band: &[usize]| (band[0]..band[1]).filter(|&at| self.has_figures(at)).count();
        // Where rules part nearly all records, each band between them is one.
        let single = bands.windows(2).filter(|band| anchors(band) <= 1 || self.key.is_none()).count();
        let is_ruled = bands.len() > 2
            && 3 * single > 2 * (bands.len() - 1)
            && 4 * (bands.len() - 1) > anchors(&[0, self.rows.len()]);
        let mut starts: Vec<_> = bands.windows(2).flat_map(|band| self.starts_in(band[0]..band[1], is_ruled)).collect();
        starts.push(self.rows.len());
        starts.windows(2).map(|pair| pair[0]..pair[1]).filter(|record| !record.is_empty()).collect()
    }

    fn starts_in(&self, band: Range<usize>, is_ruled: bool) -> Vec<usize> {
        let (mut starts, mut anchor, mut date) = (vec![band.start], None, None);
        for at in band.clone() {
            let (has_figures, has_date) = (self.has_figures(at), self.has_date(at));
            // A figure in brackets under another belongs to it.
            let is_remark = |key: usize| {
                self.rows[at].row.cell(key).is_some_and(|cell| cell.text.starts_with('('))
                    && self.rows[at].row.cell(0).is_none()
            };
            let is_own_row = !is_ruled || self.rows[at].gap.is_none() || self.key.is_some_and(|key| !is_remark(key));
            if is_own_row
                && ((has_figures && anchor.is_some())
                    || (has_date
                        && (date.is_some()
                            || (anchor.is_some() && self.rows[anchor.unwrap_or(at)].row.cell(0).is_some()))))
            {
                let after = anchor.max(date).map_or(at, |last| last + 1);
                starts.extend(self.parts_of(after..at, is_ruled));
                (anchor, date) = (None, None);
            } else if has_figures && anchor.or(date).is_none() && !is_ruled {
                // The lines above the band's first figures may head a group.
                starts.extend((band.start..at).rfind(|&line| self.stands_alone(line)).map(|line| line + 1));
            }
            (anchor, date) = (anchor.or(has_figures.then_some(at)), date.or(has_date.then_some(at)));
        }
        starts
    }

    /// Where records begin among the lines between two rows that are in different records. The last may begin at the
    /// lower of those rows.
    fn parts_of(&self, between: Range<usize>, is_ruled: bool) -> Vec<usize> {
        let end = between.end;
        let alone: Vec<_> = between.clone().filter(|&line| !is_ruled && self.stands_alone(line)).collect();
        if !alone.is_empty() {
            return alone.into_iter().flat_map(|line| [line, line + 1]).collect();
        }
        let gap = |at: usize| self.rows[at].gap;
        if let Some(page_top) = (between.start..=end).rfind(|&at| gap(at).is_none()) {
            return vec![if self.has_lines_above_figures { page_top } else { end }];
        }
        let widest = between.clone().max_by(|&a, &b| gap(a).unwrap_or_default().total_cmp(&gap(b).unwrap_or_default()));
        let by_gap = widest.filter(|&at| gap(at) > gap(end).map(|gap| gap + WIDER));
        let by_words = || between.clone().find(|&at| !self.goes_on(at)).filter(|_| self.goes_on(end));
        vec![by_gap.or_else(by_words).unwrap_or(end)]
    }

    /// Whether the row's first cell reads as more of the one above it.
    fn goes_on(&self, at: usize) -> bool {
        let label = |at: usize| self.rows.get(at).and_then(|row| row.row.cell(0)).map(|cell| cell.text.as_str());
        let is_open = |text: &str| {
            [",", "-", "/", "&", " and", " of", " or", " for", " to", " in"].iter().any(|end| text.ends_with(end))
        };
        !self.figures[0]
            && match (at.checked_sub(1).and_then(label), label(at)) {
                (Some(above), Some(own)) => {
                    is_open(above) || own.starts_with(|first: char| first.is_lowercase() || first == '(')
                }
                (above, own) => above.is_some() && own.is_none() && self.has_figures(at) && !self.has_figures(at - 1),
            }
    }

    /// A line in the first column that is part of neither neighbour, as the heading of a group is.
    fn stands_alone(&self, at: usize) -> bool {
        let row = self.rows[at].row;
        if row.places.len() > 1 || row.places[0].start > 0 || row.row.phrases[0].kind != CellKind::Text {
            return false;
        }
        let usual = |other: usize| {
            (other.saturating_sub(8)..self.rows.len().min(other + 8))
                .filter(|&near| self.has_figures(near))
                .filter_map(|near| self.rows[near].gap)
                .fold(f32::MIN, f32::max)
        };
        let is_close = |line: usize| {
            self.rows.get(line).and_then(|row| row.gap).is_some_and(|gap| gap < WRAP_GAP && gap + WIDER < usual(line))
        };
        let is_unlike = |other: usize| {
            self.rows.get(other).is_none_or(|other| other.row.row.phrases[0].look() != row.row.phrases[0].look())
        };
        let is_joined = |line: usize, other: usize| !is_unlike(other) && (self.goes_on(line) || is_close(line));
        self.figures[0] || !(is_joined(at, at.wrapping_sub(1)) || is_joined(at + 1, at + 1))
    }

    fn cells_of(&self, rows: &[BodyRow]) -> Vec<String> {
        let mut cells = vec![String::new(); self.figures.len()];
        let mut last_lines = vec![None; cells.len()];
        for (line, (column, phrase)) in
            rows.iter().enumerate().flat_map(|(line, row)| row.row.cells().map(move |cell| (line, cell)))
        {
            let wraps = last_lines[column].replace(line) != Some(line);
            let (cell, text) = (&mut cells[column], &phrase.text);
            let is_broken_figure = self.figures[column]
                && !cell.contains(char::is_alphabetic)
                && text.chars().all(|letter| letter.is_numeric() || ".,/-".contains(letter));
            let is_broken_word = cell.ends_with(['-', '/']) && !cell.ends_with(" -") && cell.len() > 1;
            if !cell.is_empty() && !(wraps && (is_broken_figure || is_broken_word)) {
                cell.push(' ');
            }
            cell.push_str(text);
        }
        cells
    }
}
