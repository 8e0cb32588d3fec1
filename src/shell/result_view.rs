//! A query's result as the panel shows it, with the rows behind it.

use serde::Serialize;

use crate::agent::Computed;
use crate::tables::{Cell, Table, Value};

/// An export has them all.
const MOST_ROWS_SHOWN: usize = 500;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultView<'a> {
    /// Absent where the query failed, which the one note then says.
    answer: Option<TableView<'a>>,
    sources: Vec<TableView<'a>>,
    notes: Vec<NoteView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NoteView {
    text: String,
    doubt: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView<'a> {
    title: &'a str,
    headings: Vec<&'a str>,
    numeric: Vec<bool>,
    rows: Vec<Vec<&'a str>>,
    /// How many rows were picked, shown or not.
    picked: usize,
    total: usize,
}

impl<'a> TableView<'a> {
    pub fn whole(table: &'a Table) -> Self {
        Self::of(table, &Vec::from_iter(0..table.rows.len()))
    }

    fn of(table: &'a Table, picked: &[usize]) -> Self {
        let shown: Vec<&Vec<Cell>> = picked.iter().take(MOST_ROWS_SHOWN).map(|&at| &table.rows[at]).collect();
        Self {
            title: table.title.expose(),
            headings: table.columns.iter().map(|column| column.name.expose()).collect(),
            numeric: (0..table.columns.len())
                .map(|at| shown.iter().any(|row| matches!(row[at].value, Value::Number(_))))
                .collect(),
            rows: shown.iter().map(|row| row.iter().map(|cell| cell.text.expose()).collect()).collect(),
            picked: picked.len(),
            total: table.rows.len(),
        }
    }
}

impl<'a> ResultView<'a> {
    pub fn of(computed: &'a Computed) -> Self {
        match &computed.answer {
            Ok(answer) => Self {
                answer: Some(TableView::whole(&answer.table)),
                sources: answer.sources.iter().map(|source| TableView::of(&source.table, &source.rows)).collect(),
                notes: answer
                    .table
                    .notes
                    .iter()
                    .map(|note| NoteView { text: note.to_string(), doubt: note.is_doubt() })
                    .collect(),
            },
            Err(fault) => Self {
                answer: None,
                sources: Vec::new(),
                notes: vec![NoteView { text: fault.to_string(), doubt: true }],
            },
        }
    }
}
