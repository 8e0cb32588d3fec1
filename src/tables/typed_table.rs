//! A table with a kind for each column and a value for each cell, and without its heading and total rows.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;
use rust_decimal::Decimal;

use super::dates;
use super::note::Note;
use super::numbers::{self, NumberStyle};
use crate::page::{Raw, RawTable};
use crate::protocol::ColumnKind;

const BLANKS: [&str; 10] = ["", "-", "--", "–", "—", "na", "n/a", "n.a.", "nil", "none"];
/// Of the filled cells, in percent, for a column to be of numbers or dates.
const LEAST_SHARE: usize = 70;

const TOTAL_WORDS: &str = r"(?:(?:sub|grand|page|net)[ -]?)?totals?|कुल|योग|एकूण|மொத்தம்|మొత్తం|মোট|કુલ|summe|gesamt";

/// A cell that says "Total" and no more.
static PLAIN_TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?i)^(?:{TOTAL_WORDS})(?:[ (]+(?:amount|योग|राशि|rs|inr))*\P{{L}}*$"))
        .expect("a valid pattern")
});
/// One that may label a total, as "November total" does and "Total cholesterol" does not.
static POSSIBLE_TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    let balance = r"(?:opening|closing) bal\w*|[bc]/f|(?:brought|carried) forward";
    Regex::new(&format!(r"(?i)(?:^|\s)(?:{TOTAL_WORDS}|{balance})(?:$|[\s:.(])")).expect("a valid pattern")
});

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Empty,
    Number(Decimal),
    /// With its time as it is written, if it has one.
    Date(NaiveDate, Raw),
    Text,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: Raw,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: Raw,
    pub kind: ColumnKind,
    pub style: NumberStyle,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: Raw,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    pub notes: Vec<Note>,
}

fn is_blank(text: &str) -> bool {
    text.len() <= 4 && BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

impl Table {
    pub fn of(raw: &RawTable) -> Self {
        let is_filled = |row: &&Vec<Raw>| row.iter().any(|cell| !cell.is_empty());
        let repeats_headings =
            |row: &Vec<Raw>| row.iter().zip(&raw.headings).all(|(cell, above)| cell.is_empty() || above.contains(cell));
        let body = &raw.rows[..raw.rows.len().saturating_sub(raw.footer_rows)];
        let (rows, notes) =
            without_totals(body.iter().filter(is_filled).filter(|row| !repeats_headings(row)).collect());

        let mut table = Self { title: raw.title.clone(), rows: vec![Vec::new(); rows.len()], notes, ..Self::default() };
        for (at, headings) in raw.headings.iter().enumerate() {
            let name = headings.iter().map(Raw::expose).collect::<Vec<_>>().join(" / ");
            let texts = column_of(&rows, at);
            let (column, values) = typed(if name.is_empty() { format!("c{}", at + 1) } else { name }.into(), &texts);
            table.columns.push(column);
            for ((row, text), value) in table.rows.iter_mut().zip(texts).zip(values) {
                row.push(Cell { text: text.into(), value });
            }
        }
        let left_out = raw.spanning_rows + raw.rows.iter().filter(is_filled).count() - rows.len();
        table.notes.extend((left_out > 0).then_some(Note::RowsLeftOut(left_out)));
        // Above a column of figures, a row of words is plainly a heading.
        let is_all_text = table.columns.iter().all(|column| column.kind == ColumnKind::Text);
        let is_guessed = !raw.headings_marked_up && raw.headings.iter().any(|above| !above.is_empty());
        table.notes.extend((is_guessed && is_all_text).then_some(Note::FirstRowAsHeadings));
        table.notes.extend(raw.is_partial.then_some(Note::Partial));
        table.notes.extend(raw.is_scanned.then_some(Note::Scanned));
        table
    }

    /// Every row, and every cell as the text that it is.
    pub fn of_text(raw: &RawTable) -> Self {
        let cell =
            |text: &Raw| Cell { text: text.clone(), value: if text.is_empty() { Value::Empty } else { Value::Text } };
        let column = |above: &Vec<Raw>| typed(above.last().cloned().unwrap_or_default(), &[]).0;
        let rows = raw.rows.iter().map(|row| row.iter().map(cell).collect()).collect();
        Self { title: raw.title.clone(), columns: raw.headings.iter().map(column).collect(), rows, notes: Vec::new() }
    }

    pub fn all_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().chain(self.columns.iter().flat_map(|column| &column.notes))
    }
}

fn column_of<'a>(rows: &[&'a Vec<Raw>], at: usize) -> Vec<&'a str> {
    rows.iter().map(|row| row.get(at).map_or("", Raw::expose)).collect()
}

/// A row whose label says more than "Total" is one only if it adds up. Either way the user is told of the first such.
fn without_totals(rows: Vec<&Vec<Raw>>) -> (Vec<&Vec<Raw>>, Vec<Note>) {
    let labels: Vec<_> =
        rows.iter().map(|row| row.iter().find(|cell| POSSIBLE_TOTAL.is_match(cell.expose()))).collect();
    let width = if labels.iter().any(Option::is_some) { rows[0].len() } else { 0 };
    let columns: Vec<_> =
        (0..width).filter_map(|at| numbers::read(&column_of(&rows, at))).map(|column| column.values).collect();
    // For each column, the sum since the last total and the sum of all.
    let mut sums = vec![[Decimal::ZERO; 2]; columns.len()];
    let (mut kept, mut first_kept, mut first_dropped) = (Vec::new(), None, None);
    for (at, (row, label)) in rows.into_iter().zip(labels).enumerate() {
        let adds_up = || {
            columns
                .iter()
                .zip(&sums)
                .any(|(values, sums)| values[at].is_some_and(|value| !value.is_zero() && sums.contains(&value)))
        };
        let is_plain = label.is_some_and(|label| PLAIN_TOTAL.is_match(label.expose()));
        let is_total = is_plain || (label.is_some() && adds_up());
        if let Some(label) = label.filter(|_| !is_plain) {
            let first = if is_total { &mut first_dropped } else { &mut first_kept };
            first.get_or_insert_with(|| Note::PossibleTotal { label: label.clone(), is_left_out: is_total });
        }
        for (values, [recent, all]) in columns.iter().zip(&mut sums) {
            let value = values[at].filter(|_| !is_total).unwrap_or_default();
            *all = all.saturating_add(value);
            *recent = if is_total { Decimal::ZERO } else { recent.saturating_add(value) };
        }
        kept.extend((!is_total).then_some(row));
    }
    (kept, first_dropped.into_iter().chain(first_kept).collect())
}

fn typed(name: Raw, texts: &[&str]) -> (Column, Vec<Value>) {
    let filled = texts.iter().filter(|text| !is_blank(text)).count();
    let is_enough = |count: usize| count > 0 && 100 * count >= LEAST_SHARE * filled;
    let mut column =
        Column { name: name.clone(), kind: ColumnKind::Text, style: NumberStyle::default(), notes: Vec::new() };
    let mut values: Vec<Option<Value>> = vec![None; texts.len()];
    if is_enough(texts.iter().filter(|text| text.contains(char::is_numeric)).count()) {
        let dates = dates::read(texts, name.expose());
        if is_enough(dates.values.iter().flatten().count()) {
            column.kind = ColumnKind::Date;
            column.notes.extend(dates.order_is_guessed.then(|| Note::DayFirst { column: name.clone() }));
            values = dates
                .values
                .into_iter()
                .map(|value| value.map(|(date, time)| Value::Date(date, time.into())))
                .collect();
        } else if let Some(numbers) =
            numbers::read(texts).filter(|numbers| is_enough(numbers.values.iter().flatten().count()))
        {
            (column.kind, column.style) = (ColumnKind::Number, numbers.style);
            column.notes.extend(numbers.doubts.into_iter().map(|doubt| Note::Number { column: name.clone(), doubt }));
            values = numbers.values.into_iter().map(|value| value.map(Value::Number)).collect();
        }
    }
    let is_typed = column.kind != ColumnKind::Text;
    let plain = |text: &str| if text.is_empty() || (is_typed && is_blank(text)) { Value::Empty } else { Value::Text };
    let values: Vec<_> =
        values.into_iter().zip(texts).map(|(value, text)| value.unwrap_or_else(|| plain(text))).collect();
    let unread: Vec<_> = values.iter().zip(texts).filter(|(value, _)| is_typed && **value == Value::Text).collect();
    column.notes.extend(unread.first().map(|(_, text)| Note::Unread {
        column: name,
        count: unread.len(),
        example: (**text).into(),
    }));
    (column, values)
}
