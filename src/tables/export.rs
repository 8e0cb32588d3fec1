//! A table as a spreadsheet: a heading row, plain numbers, and text that stays text.

use std::path::PathBuf;

use chrono::Datelike;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::exact_sums::to_real;
use super::typed_table::{Cell, Table, Value};
use crate::downloads;
use crate::page::Raw;
use crate::protocol::ExportFormat;

/// In letters, which is all that a cell of Excel's holds.
const LONGEST_CELL: usize = 32_767;

/// In letters, of the part of a file's name that comes from the table's title.
const LONGEST_STEM: usize = 50;

/// Into the Downloads folder. With the file comes what the user should know of its table.
pub fn save(table: &Table, format: ExportFormat) -> anyhow::Result<(PathBuf, Vec<Raw>)> {
    let bytes = to_bytes(table, format)?;
    let is_unfit = |letter: char| letter.is_whitespace() || letter.is_control() || letter.is_ascii_punctuation();
    let words: Vec<_> = table.title.expose().split(is_unfit).filter(|word| !word.is_empty()).collect();
    let stem: String =
        if words.is_empty() { "Table".into() } else { words.join(" ").chars().take(LONGEST_STEM).collect() };
    let path = downloads::save(&format!("{}.{format}", stem.trim_end()), &bytes)?;
    Ok((path, table.all_notes().map(|note| note.to_string().into()).collect()))
}

pub fn to_bytes(table: &Table, format: ExportFormat) -> anyhow::Result<Vec<u8>> {
    match format {
        ExportFormat::Csv => csv(table),
        ExportFormat::Xlsx => xlsx(table),
    }
}

/// A spreadsheet runs a cell that begins like a formula, and turns one that begins like a number into a number.
pub fn inert(cell: String) -> String {
    let begins = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = !cell.is_empty() && !cell.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    if begins || is_number || cell.starts_with(['\t', '\r', '\n']) { format!("'{cell}") } else { cell }
}

fn csv(table: &Table) -> anyhow::Result<Vec<u8>> {
    // Without the byte-order mark, Excel takes the file for the system's old encoding.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(table.columns.iter().map(|column| inert(column.name.expose().into())))?;
    for row in &table.rows {
        writer.write_record(row.iter().zip(&table.columns).map(|(cell, column)| match &cell.value {
            Value::Empty => String::new(),
            Value::Number(number) => format!("{number:.*}", number.scale().max(column.style.decimals) as usize),
            Value::Date(date, time) => format!("{date} {}", time.expose()).trim_end().into(),
            Value::Text => inert(cell.text.expose().into()),
        }))?;
    }
    Ok(writer.into_inner()?)
}

fn xlsx(table: &Table) -> anyhow::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let (bold, as_date) = (Format::new().set_bold(), Format::new().set_num_format("yyyy-mm-dd"));
    for (at, column) in table.columns.iter().enumerate() {
        let (place, decimals) = (at as u16, "0".repeat(column.style.decimals as usize));
        let as_number =
            if decimals.is_empty() { Format::new() } else { Format::new().set_num_format(format!("0.{decimals}")) };
        sheet.write_string_with_format(0, place, column.name.expose(), &bold)?;
        for (row, Cell { text, value }) in (1..).zip(table.rows.iter().map(|row| &row[at])) {
            match value {
                Value::Empty => continue,
                Value::Number(number) => sheet.write_number_with_format(row, place, to_real(*number), &as_number)?,
                Value::Date(date, time) if time.is_empty() && (1900..=9999).contains(&date.year()) => {
                    let date = ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8)?;
                    sheet.write_datetime_with_format(row, place, date, &as_date)?
                }
                Value::Date(..) | Value::Text => {
                    sheet.write_string(row, place, text.expose().chars().take(LONGEST_CELL).collect::<String>())?
                }
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    Ok(workbook.save_to_buffer()?)
}
