//! One page's part of a table: its rows with their phrases set into columns, and which of them are headings.

use std::ops::Range;

use super::cell_kinds::CellKind;
use super::columns::Columns;
use super::phrases::{Phrase, Row};

/// In heights of the text: the widest gap between the lines of one cell, and between those of a heading.
pub const WRAP_GAP: f32 = 0.45;
const HEADING_GAP: f32 = 1.0;
const TITLE_GAP: f32 = 4.0;
const MOST_HEADING_LINES: usize = 8;
/// Where the phrases are longer on average, and no rule or figure stands between them, they are columns of prose.
const MOST_WORDS: usize = 4;

#[derive(Clone, Debug)]
pub struct GridRow {
    pub row: Row,
    /// The columns of each phrase.
    pub places: Vec<Range<usize>>,
    /// A rule runs above it, across most of the grid.
    pub is_ruled_off: bool,
}

#[derive(Debug)]
pub struct Grid {
    pub page: usize,
    pub columns: Columns,
    pub rows: Vec<GridRow>,
    /// So many of the first rows are headings.
    pub heading_rows: usize,
    pub title: Option<Phrase>,
}

impl GridRow {
    pub fn of(row: &Row, columns: &Columns, may_split: bool) -> Self {
        let split = |phrase: &Phrase| if may_split { columns.split(phrase.clone()) } else { vec![phrase.clone()] };
        let row = Row {
            phrases: row.phrases.iter().flat_map(split).collect(),
            walls: row.walls.clone(),
            ceilings: row.ceilings.clone(),
            ..*row
        };
        let (left, right) = (columns.0[0].0, columns.0[columns.0.len() - 1].1);
        let ruled: f32 = row.ceilings.iter().map(|(from, to)| (to.min(right) - from.max(left)).max(0.0)).sum();
        let places = row.phrases.iter().map(|phrase| columns.place_of(phrase, &row.walls)).collect();
        Self { row, places, is_ruled_off: ruled > 0.45 * (right - left) }
    }

    /// Each phrase with its first column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &Phrase)> {
        self.places.iter().map(|place| place.start).zip(&self.row.phrases)
    }

    pub fn cell(&self, column: usize) -> Option<&Phrase> {
        self.cells().find(|(at, _)| *at == column).map(|(_, phrase)| phrase)
    }

    /// It reads as an entry of a statement.
    pub fn has_date_and_amount(&self) -> bool {
        [CellKind::Date, CellKind::Amount].iter().all(|kind| self.row.phrases.iter().any(|phrase| phrase.kind == *kind))
    }

    fn has_value(&self) -> bool {
        self.row.phrases.iter().any(|phrase| phrase.kind.is_value())
    }
}

/// For each column, whether it mostly holds figures.
pub fn figure_columns<'a>(rows: impl Iterator<Item = &'a GridRow>, width: usize) -> Vec<bool> {
    let mut counts = vec![(0, 0); width];
    for (column, phrase) in rows.flat_map(GridRow::cells) {
        counts[column].0 += usize::from(phrase.kind.is_figure());
        counts[column].1 += usize::from(phrase.kind == CellKind::Text);
    }
    counts.into_iter().map(|(figures, texts)| figures > 0 && figures >= texts).collect()
}

impl Grid {
    /// The grid that holds the seed, and which rows it has taken. It may add the lines that wrap at the run's ends, as
    /// far as there is `room`.
    pub fn around(
        rows: &[Row],
        run: Range<usize>,
        room: Range<usize>,
        seed: usize,
        page: usize,
    ) -> Option<(Self, Range<usize>)> {
        let mut grid = Self::of(&rows[run.clone()], page)?;
        // Another table's headings, or those under a block of details, part the run.
        if let Some(cut) = grid.later_heading().map(|cut| run.start + cut) {
            return match seed < cut {
                true => Self::around(rows, run.start..cut, room.start..cut, seed, page),
                false => Self::around(rows, cut..run.end, cut..room.end, seed, page),
            };
        }
        let kept = grid.without_loose_ends();
        if kept.len() < run.len() && kept.contains(&(seed - run.start)) {
            return Self::around(rows, run.start + kept.start..run.start + kept.end, room, seed, page);
        }
        let mut taken = run;
        grid.heading_rows = grid.count_heading_rows();
        while taken.start > room.start && grid.is_topped_by(&rows[taken.start - 1]) {
            taken.start -= 1;
            grid.rows.insert(0, GridRow::of(&rows[taken.start], &grid.columns, false));
            grid.heading_rows += 1;
        }
        while taken.end < room.end && grid.wraps_into(&rows[taken.end]) {
            grid.rows.push(GridRow::of(&rows[taken.end], &grid.columns, false));
            taken.end += 1;
        }
        let above = rows[..taken.start]
            .last()
            .filter(|above| above.phrases.len() == 1 && above.gap_to(&rows[taken.start]) < TITLE_GAP);
        grid.title = above.map(|above| above.phrases[0].clone());
        (grid.is_table() || grid.rows.iter().any(GridRow::has_value)).then_some((grid, taken))
    }

    fn of(rows: &[Row], page: usize) -> Option<Self> {
        let columns = Some(Columns::of(rows)).filter(|columns| columns.0.len() > 1)?;
        let rows = rows.iter().map(|row| GridRow::of(row, &columns, row.phrases.len() > 1)).collect();
        Some(Self { page, columns, rows, heading_rows: 0, title: None })
    }

    pub fn width(&self) -> usize {
        self.columns.0.len()
    }

    pub fn top(&self) -> f32 {
        self.rows[0].row.rect.y
    }

    pub fn body(&self) -> &[GridRow] {
        &self.rows[self.heading_rows..]
    }

    pub fn into_rows(self) -> Vec<Row> {
        self.rows.into_iter().map(|row| row.row).collect()
    }

    /// For each column, whether the rows that have a value mostly hold a figure there.
    pub fn figures(&self) -> Vec<bool> {
        figure_columns(self.rows.iter().filter(|row| row.has_value()), self.width())
    }

    /// A grid that is no table by itself may still be the end of one from the page before.
    pub fn is_table(&self) -> bool {
        let full: Vec<_> = self.body().iter().filter(|row| row.places.len() > 1).collect();
        let phrases = || full.iter().flat_map(|row| &row.row.phrases);
        let is_walled = 2 * full
            .iter()
            .filter(|row| row.row.walls.iter().any(|&wall| row.row.rect.x < wall && wall < row.row.rect.right()))
            .count()
            > full.len();
        let figures = self.figures();
        let with_figures = full
            .iter()
            .filter(|row| row.cells().any(|(at, cell)| at > 0 && figures[at] && cell.kind.is_figure()))
            .count();
        let is_terse = phrases().map(|phrase| phrase.words.len()).sum::<usize>() <= MOST_WORDS * phrases().count();
        let has_colons =
            4 * phrases().filter(|phrase| phrase.text.starts_with(':') || phrase.text.ends_with(':')).count()
                >= phrases().count();
        let rows = full.len() + usize::from(self.heading_rows > 0);
        match () {
            _ if full.is_empty() || rows < 2 || has_colons => false,
            _ if is_walled => true,
            _ if 2 * with_figures >= full.len() || with_figures > 2 => self.heading_rows > 0 || rows > 2,
            _ => is_terse && self.width() > 2 && rows > 2,
        }
    }

    /// How many columns of figures the row has words or years over. None where it has a value of its own there.
    fn headed_figures(row: &GridRow, figures: &[bool]) -> usize {
        let over =
            || row.places.iter().zip(&row.row.phrases).filter(|(place, _)| figures[(*place).clone()].contains(&true));
        let is_title = |place: &Range<usize>| row.places.len() == 1 && place.start == 0;
        let heads = over().filter(|(place, phrase)| phrase.kind != CellKind::Blank && !is_title(place));
        if over().any(|(_, phrase)| phrase.kind.is_value()) { 0 } else { heads.count() }
    }

    /// Where a row of headings begins that has values both above and below it.
    fn later_heading(&self) -> Option<usize> {
        let (figures, first) = (self.figures(), self.rows.iter().position(GridRow::has_value)?);
        let wanted = figures.iter().filter(|&&is_figure| is_figure).count();
        let is_heading = |&at: &usize| {
            let (row, below) = (&self.rows[at], &self.rows[at + 1..]);
            let is_full = 3 * Self::headed_figures(row, &figures) >= 2 * wanted && 2 * row.places.len() > self.width();
            let has_words = row.row.phrases.iter().filter(|phrase| phrase.kind == CellKind::Text).count() > 1;
            is_full && has_words && !row.has_value() && below.iter().take(MOST_HEADING_LINES).any(GridRow::has_value)
        };
        let mut cut = (first + 1..self.rows.len()).filter(|_| wanted > 0).find(is_heading)?;
        while !self.rows[cut - 1].has_value()
            && Self::headed_figures(&self.rows[cut - 1], &figures) > 0
            && self.rows[cut - 1].row.gap_to(&self.rows[cut].row) < HEADING_GAP
        {
            cut -= 1;
        }
        // Small numbers may stand in a table's own headings, and then no rule or gap follows them.
        let mut above = self.rows[..cut].iter().flat_map(|row| &row.row.phrases);
        let is_own_heading = above
            .all(|phrase| !phrase.kind.is_value() || (phrase.kind == CellKind::Number && phrase.text.len() <= 4))
            && cut < 3
            && self.rows[cut - 1].row.gap_to(&self.rows[cut].row) < WRAP_GAP
            && !self.rows[cut].is_ruled_off;
        (!is_own_heading).then_some(cut)
    }

    /// The rows that are left without a page's own header and footer.
    fn without_loose_ends(&self) -> Range<usize> {
        let (figures, mut kept) = (self.figures(), 0..self.rows.len());
        let is_loose = |row: &GridRow, gap: f32| {
            let has_figure = row.cells().any(|(at, cell)| figures[at] && cell.kind.is_figure());
            let is_sparse = figures.contains(&true) || 2 * row.places.len() <= self.width();
            !has_figure && is_sparse && gap > WRAP_GAP && row.row.walls.len() < 3
        };
        while kept.len() > 1
            && is_loose(&self.rows[kept.end - 1], self.rows[kept.end - 2].row.gap_to(&self.rows[kept.end - 1].row))
        {
            kept.end -= 1;
        }
        while let [first, next, ..] = &self.rows[kept.clone()]
            && first.row.walls.len() < 3
            && ((first.places.len() == 1 && first.places[0].start == 0)
                || (2 * first.places.len() <= self.width()
                    && !first.has_value()
                    && first.row.gap_to(&next.row) > HEADING_GAP))
        {
            kept.start += 1;
        }
        kept
    }

    fn count_heading_rows(&self) -> usize {
        let (figures, top) = (self.figures(), &self.rows[..self.rows.len().min(MOST_HEADING_LINES + 1)]);
        let heads = |row: &GridRow| Self::headed_figures(row, &figures) > 0;
        let has_figure = |row: &GridRow| row.cells().any(|(at, cell)| figures[at] && cell.kind.is_value());
        let by_words = top.iter().take_while(|row| !has_figure(row)).collect::<Vec<_>>().into_iter().rposition(heads);
        // Labels beside their values, of which the first happen to be words, stand as far apart as any rows.
        let are_lines_apart = |last: usize| {
            top[..=last]
                .windows(2)
                .any(|pair| pair[0].row.gap_to(&pair[1].row) > WRAP_GAP && pair.iter().all(|row| row.cell(0).is_some()))
        };
        let by_words = by_words.filter(|&last| self.width() > 2 || !are_lines_apart(last));
        let first_band = top.iter().skip(1).position(|row| row.is_ruled_off).map(|at| at + 1);
        let bold = top.iter().position(|row| !row.row.is_bold()).filter(|&count| count > 0);
        let Some(last) = by_words else {
            // Without words over figures, only its weight or its rule shows a heading.
            let is_plain = |count: &usize| {
                !top[..*count]
                    .iter()
                    .flat_map(|row| &row.row.phrases)
                    .any(|cell| matches!(cell.kind, CellKind::Amount | CellKind::Date))
            };
            let is_all_text = !figures.contains(&true) || top[0].cell(0).is_none();
            return bold.or(first_band.filter(|_| is_all_text)).filter(is_plain).unwrap_or_default();
        };
        // The last line of a heading may stand over words alone.
        let is_heading_line = |&at: &usize| {
            let is_set_apart = first_band.is_some_and(|band| at < band) || bold.is_some_and(|bold| at < bold);
            is_set_apart
                && !has_figure(&top[at])
                && !top[at].is_ruled_off
                && top[at - 1].row.gap_to(&top[at].row) < WRAP_GAP
        };
        last + 1 + (last + 1..top.len()).take_while(is_heading_line).count()
    }

    /// Whether the row above holds a heading's first line, or a heading over several.
    fn is_topped_by(&self, row: &Row) -> bool {
        let is_near =
            row.gap_to(&self.rows[0].row) < HEADING_GAP && row.text_height() < 1.1 * self.rows[0].row.text_height();
        let is_inside = row.rect.x > self.columns.0[0].1
            && row.rect.right() < self.columns.0[self.width() - 1].1 + row.text_height();
        let is_outside_walls = row.walls.is_empty() && !self.rows[0].row.walls.is_empty();
        (1..MOST_HEADING_LINES).contains(&self.heading_rows)
            && is_near
            && is_inside
            && !is_outside_walls
            && !row.phrases.iter().any(|phrase| phrase.kind.is_value())
    }

    fn wraps_into(&self, row: &Row) -> bool {
        let last = &self.rows[self.rows.len() - 1].row;
        let is_inside = row.phrases.iter().all(|phrase| self.columns.spanned_by(phrase).len() == 1);
        let is_alike = (row.text_height() / last.text_height() - 1.0).abs() < 0.3;
        is_inside && is_alike && last.gap_to(row) < WRAP_GAP && row.ceilings.is_empty()
    }

    /// For each column, its headings from the top. A heading's lines are joined, unless a rule parts them or they span
    /// different columns.
    pub fn headings(&self) -> Vec<Vec<String>> {
        let mut headings = vec![Vec::<(Range<usize>, String)>::new(); self.width()];
        for row in &self.rows[..self.heading_rows] {
            for (place, phrase) in row.places.iter().zip(&row.row.phrases) {
                let (place, is_ruled_off) = (
                    self.walled_place(place, phrase, &row.row),
                    row.row.ceilings.iter().any(|&rule| phrase.overlaps(rule)),
                );
                for above in &mut headings[place.clone()] {
                    match above.last_mut().filter(|(own, _)| *own == place && !is_ruled_off) {
                        Some((_, text)) => *text = format!("{text} {}", phrase.text),
                        None => above.push((place.clone(), phrase.text.clone())),
                    }
                }
            }
        }
        headings.into_iter().map(|above| above.into_iter().map(|(_, text)| text).collect()).collect()
    }

    /// A heading that has a ruled cell to itself spans all the columns in that cell.
    fn walled_place(&self, place: &Range<usize>, phrase: &Phrase, row: &Row) -> Range<usize> {
        let after = row.walls.partition_point(|&wall| wall < phrase.rect.centre().0);
        let (Some(&left), Some(&right)) = (row.walls.get(after.wrapping_sub(1)), row.walls.get(after)) else {
            return place.clone();
        };
        let count_before = |x: f32| self.columns.0.partition_point(|column| column.0.midpoint(column.1) < x);
        let is_alone = row.phrases.iter().filter(|other| other.overlaps((left + 2.0, right - 2.0))).count() == 1;
        let is_gridded = self.body().first().is_some_and(|first| first.row.walls.len() + 1 >= self.width());
        Some(count_before(left)..count_before(right))
            .filter(|cell| is_alone && is_gridded && !cell.is_empty())
            .unwrap_or(place.clone())
    }
}
