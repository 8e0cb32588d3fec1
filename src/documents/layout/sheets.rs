//! A sheet's tables, among the details that a bank puts above and below them, and its cells laid out as pages.

use super::cell_kinds::CellKind;
use super::within_limits;
use crate::documents::content::{Content, FoundTable};
use crate::documents::{DocumentKind, DocumentPage, TextLine};
use crate::page::{Markup, Rect};

/// In points.
const ROW_HEIGHT: f32 = 17.0;
const TEXT_HEIGHT: f32 = 12.0;
const LETTER_WIDTH: f32 = 6.3;
const MARGIN: f32 = 12.0;
/// A longer text is cut short on the page, and is whole in its table.
const MOST_LETTERS: usize = 80;
const MOST_ROWS_OF_DETAILS: usize = 30;
const ROWS_PER_PAGE: usize = 100;
/// Of a whole workbook. The tables have all the rest too.
const MOST_CELLS_SHOWN: usize = 30_000;

pub struct Sheet {
    pub name: String,
    pub rows: Vec<Vec<String>>,
    /// It has more rows than these.
    pub is_cut: bool,
}

/// What a row is, with the number of its table.
#[derive(Clone, Copy, PartialEq)]
enum RowRole {
    Loose,
    Heading(usize),
    Record(usize),
}

pub fn of_sheets(mut sheets: Vec<Sheet>) -> Content<String, FoundTable> {
    let (mut pages, mut tables, room) = (Vec::new(), Vec::new(), MOST_CELLS_SHOWN / sheets.len().max(1));
    for sheet in &mut sheets {
        sheet.rows.retain(|row| row.iter().any(|cell| cell.contains(char::is_alphanumeric)));
        let roles = find_tables(sheet, &mut tables);
        pages.extend(pages_of(sheet, &roles, &tables, room));
    }
    let is_abridged = sheets.iter().any(|sheet| sheet.rows.iter().flat_map(|row| filled(row)).count() > room);
    Content { kind: DocumentKind::Sheet, pages, tables: within_limits(tables), is_abridged }
}

fn filled(row: &[String]) -> impl Iterator<Item = (usize, &String)> {
    row.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
}

fn has_value(row: &[String]) -> bool {
    row.iter().any(|cell| CellKind::of(cell).is_value())
}

/// The first table begins at the first row that is most of the sheet's width, unless a wider row of words follows.
/// A later one begins at words over figures.
fn find_tables(sheet: &Sheet, tables: &mut Vec<FoundTable>) -> Vec<RowRole> {
    let width = sheet.rows.iter().map(|row| filled(row).count()).max().unwrap_or_default();
    let (mut roles, first_table, mut last_record) = (Vec::new(), tables.len(), None::<&Vec<String>>);
    let has_heading_below = |at: usize| {
        let is_heading = |row: &Vec<String>| !has_value(row) && filled(row).count() > filled(&sheet.rows[at]).count();
        let is_entry = |row: &Vec<String>| {
            [CellKind::Date, CellKind::Amount].iter().all(|kind| row.iter().any(|cell| CellKind::of(cell) == *kind))
        };
        // Details may have a date and an amount too, but not row after row.
        let details =
            sheet.rows[at..].windows(2).take(MOST_ROWS_OF_DETAILS).take_while(|pair| !pair.iter().all(is_entry));
        details.map(|pair| &pair[0]).any(is_heading)
    };
    for (at, row) in sheet.rows.iter().enumerate() {
        let (count, is_open) = (filled(row).count(), tables.len() > first_table);
        let replaces_figures = |last: &Vec<String>| {
            let over =
                filled(row).filter(|(column, _)| last.get(*column).is_some_and(|cell| CellKind::of(cell).is_value()));
            over.filter(|(_, cell)| CellKind::of(cell) == CellKind::Text).count() > 1
        };
        let is_wordy = || !has_value(row) && sheet.rows.get(at + 1).is_some_and(|next| has_value(next));
        let is_repeated = || {
            tables.last().is_some_and(|table| {
                filled(row).all(|(column, cell)| table.headings.get(column).is_some_and(|above| above.contains(cell)))
            })
        };
        let begins = match last_record {
            _ if !is_open => 3 * count >= 2 * width && !has_heading_below(at),
            Some(last) => is_wordy() && replaces_figures(last) && !is_repeated(),
            None => false,
        };
        if begins {
            let is_headed = !has_value(row);
            let above = sheet.rows[..at].last().filter(|above| filled(above).count() == 1).map(|above| above.concat());
            let headings =
                row.iter().map(|cell| Vec::from_iter((is_headed && !cell.is_empty()).then(|| cell.clone()))).collect();
            tables.push(FoundTable { title: above.unwrap_or(sheet.name.clone()), headings, ..FoundTable::default() });
            last_record = None;
            if is_headed {
                roles.push(RowRole::Heading(tables.len() - 1));
                continue;
            }
        }
        match tables[first_table..].last_mut() {
            Some(table) if count == 1 && table.headings.len() > 2 && !has_value(row) => table.spanning_rows += 1,
            Some(table) => {
                let end = filled(row).last().map_or(0, |(column, _)| column + 1);
                table.headings.resize(table.headings.len().max(end), Vec::new());
                table.rows.push(row.clone());
                last_record = Some(row);
                roles.push(RowRole::Record(tables.len() - 1));
                continue;
            }
            None => {}
        }
        roles.push(RowRole::Loose);
    }
    for table in &mut tables[first_table..] {
        table.headings_marked_up = table.rows.iter().take(10).any(|row| has_value(row))
            && table.headings.iter().any(|above| !above.is_empty());
        table.rows.iter_mut().for_each(|row| row.resize(table.headings.len(), String::new()));
    }
    tables[first_table..].last_mut().into_iter().for_each(|last| last.is_partial = sheet.is_cut);
    roles
}

fn pages_of(sheet: &Sheet, roles: &[RowRole], tables: &[FoundTable], mut room: usize) -> Vec<DocumentPage<String>> {
    let fits = |row: &&Vec<String>| room.checked_sub(filled(row).count()).inspect(|left| room = *left).is_some();
    let rows: Vec<_> = sheet.rows.iter().take_while(fits).collect();
    let letters = |text: &str| text.chars().count().min(MOST_LETTERS) as f32;
    let mut edges = vec![MARGIN];
    for column in 0..rows.iter().map(|row| row.len()).max().unwrap_or_default() {
        // A title may run on over the empty cells beside it.
        let cells = rows.iter().filter(|row| filled(row).count() > 1).filter_map(|row| row.get(column));
        edges.push(edges[column] + LETTER_WIDTH * cells.map(|cell| letters(cell)).fold(0.0, f32::max) + MARGIN);
    }
    let mut counts = vec![0; tables.len()];
    let place = |role: &RowRole| {
        let (RowRole::Heading(table) | RowRole::Record(table)) = *role else { return None };
        counts[table] += 1;
        Some((table as u32 + 1, counts[table]))
    };
    let places: Vec<_> = roles.iter().map(place).collect();
    let line = |number: usize, column: usize, text: &str| {
        let top = MARGIN + (number % ROWS_PER_PAGE) as f32 * ROW_HEIGHT;
        let (markup, labels) = match roles[number] {
            RowRole::Heading(table) if tables[table].headings_marked_up => (Markup::Head, Vec::new()),
            RowRole::Record(table) => (Markup::Cell, tables[table].headings[column].clone()),
            _ => (Markup::Plain, Vec::new()),
        };
        // A value that was cut in two might not be known for what it is.
        let end = text.char_indices().nth(MOST_LETTERS).map(|(end, _)| text[..end].rfind(' ').unwrap_or(text.len()));
        let text = end.filter(|&end| end < text.len()).map_or(text.into(), |end| format!("{} …", &text[..end]));
        let rect = Rect::new(edges[column], top, LETTER_WIDTH * letters(&text), TEXT_HEIGHT);
        let (table, row) = places[number].unzip();
        let cell = row.map(|row| (row, column as u32 + 1));
        TextLine {
            text,
            rect,
            labels,
            markup,
            look: 1 + u32::from(markup == Markup::Head),
            table,
            cell,
            ..TextLine::default()
        }
    };
    let page = |first: usize| {
        let numbers = first..rows.len().min(first + ROWS_PER_PAGE);
        let lines: Vec<_> = numbers
            .clone()
            .flat_map(|number| filled(rows[number]).map(move |(column, text)| line(number, column, text)))
            .collect();
        let width = lines.iter().map(|line| line.rect.right() + MARGIN).fold(edges[edges.len() - 1], f32::max);
        DocumentPage {
            size: (width, 2.0 * MARGIN + numbers.len() as f32 * ROW_HEIGHT),
            lines,
            ..DocumentPage::default()
        }
    };
    (0..rows.len()).step_by(ROWS_PER_PAGE).map(page).collect()
}
