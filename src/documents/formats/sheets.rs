//! The cells of a CSV file or a workbook, as text.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetVisible};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::documents::layout::Sheet;
use crate::documents::{DocumentError, MOST_ROWS};

const MOST_COLUMNS: usize = 200;
/// Room for the lines above and between a sheet's tables.
const MOST_SHEET_ROWS: usize = MOST_ROWS + 1000;
/// What a spreadsheet keeps of a number.
const SIGNIFICANT_DIGITS: usize = 15;

pub fn read_csv(file: &[u8]) -> Result<Sheet, DocumentError> {
    let mut text = String::new();
    let read =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file).read_to_string(&mut text);
    if file.contains(&0) && (read.is_err() || text.contains('\0')) || text.trim_start().starts_with('<') {
        return Err(DocumentError::UnknownFormat);
    }
    read.map_err(|_| DocumentError::NotUtf8)?;
    let records = |separator| {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        reader.into_records().flatten()
    };
    // Commas also stand inside figures, but only the true separator gives row after row the same number of cells.
    let evenness = |&separator: &u8| {
        let widths: Vec<_> = records(separator).take(100).map(|record| record.len()).collect();
        widths
            .iter()
            .filter(|&&width| width > 1)
            .map(|width| widths.iter().filter(|other| *other == width).count())
            .max()
    };
    let separator = [b',', b'|', b';', b'\t']
        .into_iter()
        .max_by_key(|one| (evenness(one), evenness(one).is_some() || *one == b','))
        .unwrap_or(b',');
    Ok(sheet("", records(separator).map(|record| record.iter().take(MOST_COLUMNS).map(one_line).collect())))
}

/// Hidden sheets are left out.
pub fn read_workbook(file: &[u8]) -> Result<Vec<Sheet>, DocumentError> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(file)).map_err(|_| why_unopened(file))?;
    let shown = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let read = |name: String| {
        let cells = book.worksheet_range(&name).map_err(|_| DocumentError::Damaged)?;
        Ok(sheet(&name, cells.rows().map(|row| row.iter().take(MOST_COLUMNS).map(cell_text).collect())))
    };
    names.into_iter().map(read).collect()
}

fn why_unopened(file: &[u8]) -> DocumentError {
    let is_locked = matches!(calamine::Xlsx::new(Cursor::new(file)), Err(calamine::XlsxError::Password))
        || matches!(calamine::Xls::new(Cursor::new(file)), Err(calamine::XlsError::Password));
    if is_locked { DocumentError::LockedWorkbook } else { DocumentError::UnknownFormat }
}

fn sheet(name: &str, mut rows: impl Iterator<Item = Vec<String>>) -> Sheet {
    Sheet { name: name.into(), rows: rows.by_ref().take(MOST_SHEET_ROWS).collect(), is_cut: rows.next().is_some() }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn cell_text(cell: &Data) -> String {
    match cell {
        // A sum such as 0.1 + 0.2 is stored with noise past the digits that count.
        Data::Float(number) => {
            format!("{number:.*e}", SIGNIFICANT_DIGITS - 1).parse::<f64>().unwrap_or(*number).to_string()
        }
        Data::DateTime(moment) => match moment.as_datetime() {
            Some(time) if moment.as_f64() < 1.0 => time.time().to_string(),
            Some(time) if moment.is_datetime() => time.to_string().trim_end_matches(" 00:00:00").into(),
            _ => cell.to_string(),
        },
        _ => one_line(&cell.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_csv_file_gives_the_same_cells_however_it_was_saved() {
        let clean = "Date,Details,Amount\n01/04/2026,\"Rent, April\",\"12,500.00\"\n02/04/2026,Tea,40.00\n";
        let utf16: Vec<u8> =
            "\u{feff}Date\tDetails\tAmount\r\n01/04/2026\tRent, April\t12,500.00\r\n02/04/2026\tTea\t40.00"
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
        let semicolons =
            "\u{feff}Date;Details;Amount\r\n01/04/2026;\"Rent,\nApril\"; 12,500.00\r\n02/04/2026;Tea;40.00\r\n";
        let rows = read_csv(clean.as_bytes()).unwrap().rows;
        assert_eq!(rows[1], ["01/04/2026", "Rent, April", "12,500.00"]);
        assert_eq!(read_csv(&utf16).unwrap().rows, rows);
        assert_eq!(read_csv(semicolons.as_bytes()).unwrap().rows, rows);
    }

    #[test]
    fn what_is_no_csv_file_is_named() {
        assert_eq!(read_csv(b"Caf\xe9,4").err(), Some(DocumentError::NotUtf8));
        assert_eq!(read_csv(b"\x7fELF\0\0\xff").err(), Some(DocumentError::UnknownFormat));
        assert_eq!(read_csv(b" <html><table>").err(), Some(DocumentError::UnknownFormat));
        assert_eq!(read_workbook(b"PK\x03\x04 and no more").err(), Some(DocumentError::UnknownFormat));
    }

    #[test]
    fn a_workbook_gives_its_dates_and_sums_as_they_are_shown() {
        let mut book = rust_xlsxwriter::Workbook::new();
        let (day, format) =
            (rust_xlsxwriter::ExcelDateTime::from_ymd(2026, 4, 3).unwrap(), rust_xlsxwriter::Format::new());
        let sheet =
            book.add_worksheet().write_datetime_with_format(0, 0, day, &format.set_num_format("dd/mm/yy")).unwrap();
        sheet.write(0, 1, 0.1 + 0.2).unwrap().write(0, 2, 50_100_234_871.0).unwrap();
        book.add_worksheet().set_hidden(true).write(0, 0, "Workings").unwrap();
        let sheets = read_workbook(&book.save_to_buffer().unwrap()).unwrap();
        assert_eq!(
            sheets.iter().map(|sheet| &sheet.rows).collect::<Vec<_>>(),
            [&[["2026-04-03", "0.3", "50100234871"]]]
        );
    }
}
