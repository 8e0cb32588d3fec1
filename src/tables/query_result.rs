//! What a query gave, written as its tables write their figures, with the rows that it came from.

use std::sync::Arc;

use chrono::NaiveDate;
use rusqlite::types::Value as Sql;
use rust_decimal::{Decimal, RoundingStrategy};

use super::exact_sums::to_decimal;
use super::note::Note;
use super::numbers::NumberStyle;
use super::typed_table::{Cell, Column, Table, Value};
use crate::language::tr;
use crate::page::Raw;
use crate::protocol::ColumnKind;

/// Arithmetic on binary fractions is wrong only far behind these.
const EXACT_DIGITS: u32 = 15;
const EXACT_DECIMALS: u32 = 6;
const SHOWN_DECIMALS: u32 = 4;
/// In an answer's text. The panel and an export have more.
const MOST_LINES: usize = 50;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum QueryFault {
    #[error("{}", tr!("query-too-slow"))]
    TooSlow,
    #[error("{}", tr!("query-too-large"))]
    TooLarge,
    #[error("{}", tr!("query-failed", cause = _0.expose()))]
    Failed(Raw),
}

/// The part of a table that a query has used.
#[derive(Debug)]
pub struct Source {
    pub table: Arc<Table>,
    pub columns: Vec<usize>,
    pub rows: Vec<usize>,
}

#[derive(Debug)]
pub struct Answer {
    pub table: Arc<Table>,
    pub sources: Vec<Source>,
}

impl Answer {
    /// A query that `divides` may give a share, which is no sum of money.
    pub(super) fn new(names: Vec<String>, rows: Vec<Vec<Sql>>, sources: Vec<Source>, divides: bool) -> Self {
        let read =
            || sources.iter().flat_map(|source| source.columns.iter().map(|&at| (at, &source.table.columns[at])));
        let numeric: Vec<_> =
            read().map(|(_, column)| column).filter(|column| column.kind == ColumnKind::Number).collect();
        let mut shared = numeric
            .iter()
            .map(|column| column.style.clone())
            .max_by_key(|style| (style.separator.is_some(), style.decimals))
            .unwrap_or_default();
        if divides
            || numeric
                .iter()
                .any(|column| (&column.style.currency, &column.style.unit) != (&shared.currency, &shared.unit))
        {
            (shared.currency, shared.unit) = (String::new(), String::new());
        }
        let column = |name: String| match read().find(|(at, _)| sources.len() == 1 && name == format!("c{}", at + 1)) {
            Some((_, own)) => Column { notes: Vec::new(), ..own.clone() },
            None => Column { name: name.into(), kind: ColumnKind::Text, style: shared.clone(), notes: Vec::new() },
        };
        let columns: Vec<_> = names.into_iter().map(column).collect();
        let cells =
            |row: Vec<Sql>| row.into_iter().zip(&columns).map(|(value, column)| cell(value, &column.style)).collect();
        let rows = rows.into_iter().map(cells).collect();
        let of_tables = sources.iter().flat_map(|source| &source.table.notes);
        let notes = of_tables.chain(read().flat_map(|(_, column)| &column.notes)).cloned().collect();
        Self { table: Arc::new(Table { title: tr!("query-result").into(), columns, rows, notes }), sources }
    }

    /// A lone figure, or a line for each row.
    pub fn text(&self) -> Raw {
        let line = |row: &Vec<Cell>| row.iter().map(|cell| cell.text.expose()).collect::<Vec<_>>().join(" | ");
        let mut lines: Vec<_> = self.table.rows.iter().take(MOST_LINES).map(line).collect();
        lines.extend(
            self.table.rows.len().checked_sub(MOST_LINES + 1).map(|more| tr!("query-more-rows", count = more + 1)),
        );
        Some(lines.join("\n")).filter(|text| !text.is_empty()).unwrap_or_else(|| tr!("query-nothing")).into()
    }

    pub fn doubts(&self) -> impl Iterator<Item = &Note> {
        self.table.notes.iter().filter(|note| note.is_doubt())
    }
}

fn cell(value: Sql, style: &NumberStyle) -> Cell {
    let (text, value) = match value {
        Sql::Null | Sql::Blob(_) => (String::new(), Value::Empty),
        // The tables hold no integers, so this is a count.
        Sql::Integer(count) => (count.to_string(), Value::Number(count.into())),
        Sql::Real(real) => match to_decimal(real).map(without_noise) {
            Some(number) => {
                let decimals = if style.currency.is_empty() { SHOWN_DECIMALS } else { 2 }.max(style.decimals);
                (
                    style.format(number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero)),
                    Value::Number(number),
                )
            }
            None => (real.to_string(), Value::Text),
        },
        Sql::Text(text) => {
            let date = text.parse::<NaiveDate>().ok().filter(|date| date.to_string() == text);
            (text, date.map_or(Value::Text, |date| Value::Date(date, Raw::default())))
        }
    };
    Cell { text: text.into(), value }
}

fn without_noise(number: Decimal) -> Decimal {
    let whole_digits = number.abs().trunc().to_string().len() as u32;
    number.round_dp(EXACT_DIGITS.saturating_sub(whole_digits).min(EXACT_DECIMALS)).normalize()
}
