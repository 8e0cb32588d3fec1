//! Tables from words that are set as a typewriter would set them.

use proptest::prelude::*;

use super::*;

const LETTER: f32 = 5.0;
const HEADINGS: &str = "Date        Details                 Debit      Credit";

/// A `|` is part of an upright rule, and a line of `~` is a level one.
fn page(lines: &[impl AsRef<str>]) -> PageWords {
    let mut page = PageWords { size: (595.0, 842.0), ..PageWords::default() };
    let (mut top, words) = (40.0, regex::Regex::new(r"[^ |]+").unwrap());
    for line in lines.iter().map(AsRef::as_ref) {
        if line.starts_with('~') {
            page.rules.push(Rect::new(0.0, top - 1.0, LETTER * line.len() as f32, 0.0));
            continue;
        }
        page.rules
            .extend(line.match_indices('|').map(|(at, _)| Rect::new(LETTER * (at as f32 + 0.5), top - 1.0, 0.0, 12.0)));
        for word in words.find_iter(line) {
            let rect = Rect::new(LETTER * word.start() as f32, top, LETTER * word.len() as f32, 10.0);
            page.words.push(Word { text: word.as_str().into(), rect, is_bold: false });
        }
        top += 12.0;
    }
    page
}

/// Each table as its lines, with the headings first.
fn tables(pages: &[PageWords]) -> Vec<Vec<String>> {
    lines_of(of_pages(DocumentKind::Pdf, pages).tables)
}

fn lines_of(tables: Vec<FoundTable>) -> Vec<Vec<String>> {
    let lines = |table: FoundTable| {
        let headings = table.headings.iter().map(|above| above.join("/")).collect();
        [headings].into_iter().chain(table.rows).map(|row: Vec<_>| row.join("|")).collect()
    };
    tables.into_iter().map(lines).collect()
}

#[test]
fn a_statement_runs_on_over_pages_with_or_without_its_headings() {
    let first = page(&[
        "Account no.  50100234871      Period   2026",
        HEADINGS,
        "01/04/2026  Rent for the flat      500.00",
        "            in April",
        "02/04/2026  Salary                           9,000.00",
        "03/04/2026  Tea at the              12.50",
        "",
        "",
        "Printed 02/01/2027                             Page 1",
    ]);
    let second = page(&[HEADINGS, "            station", "04/04/2026  Fuel                    80.00"]);
    let third = page(&["05/04/2026  Bus                      7.25", "", "", "", "This statement needs no signature."]);
    let rows = [
        "Date|Details|Debit|Credit",
        "01/04/2026|Rent for the flat in April|500.00|",
        "02/04/2026|Salary||9,000.00",
        "03/04/2026|Tea at the station|12.50|",
        "04/04/2026|Fuel|80.00|",
        "05/04/2026|Bus|7.25|",
    ];
    assert_eq!(tables(&[first, second, third]), [rows]);
}

#[test]
fn a_ruled_cell_holds_a_date_or_an_amount_that_wraps_and_never_two_amounts() {
    let rule = "~".repeat(32);
    let lines = [
        "|Date  |Details    |Amount     |",
        &rule,
        "|1 Apr |Flat       |12,34,567.0|",
        "|2026  |           |0          |",
        &rule,
        "|2 Apr |Tea        |      20.00|",
        "|2026  |Bun        |      10.00|",
        &rule,
        "|3 Apr |Fuel       |      80.00|",
        "|2026  |           |           |",
        &rule,
        "|4 Apr |Bus        |       7.00|",
    ];
    let found = tables(&[page(&lines)]).concat();
    assert_eq!(found[1], "1 Apr 2026|Flat|12,34,567.00");
    let amounts: Vec<_> = found[2..].iter().map(|row| row.rsplit('|').next().unwrap()).collect();
    assert_eq!(amounts, ["20.00", "10.00", "80.00", "7.00"]);
}

#[test]
fn prose_and_labelled_details_are_no_tables() {
    let columns = ["the rate is set by the bank each year    and is told to the holder by a letter"; 6];
    let details = ["Name:     Tara Joshi", "Branch:   Aundh", "Opened:   14/04/2019", "Nominee:  None"];
    assert_eq!(tables(&[page(&columns), page(&details)]), [[""; 0]; 0]);
}

#[test]
fn a_table_that_meets_an_unread_scan_is_partial() {
    let text =
        page(&[HEADINGS, "01/04/2026  Rent                   500.00", "02/04/2026  Tea                     12.50"]);
    let content = of_pages(DocumentKind::Pdf, &[text, PageWords { is_unread: true, ..page(&[""]) }]);
    assert!(content.tables[0].is_partial);
}

#[test]
fn a_sheet_is_parted_from_the_details_above_it_and_the_summary_below() {
    let lines = [
        "Account,50100234871",
        "Date,Details,Debit",
        "****,****,****",
        "01/04/26,Rent,500",
        "Date,Details,Debit",
        "02/04/26,Tea,12",
        "Summary",
        "Opening,Count,Closing",
        "900,2,388",
    ];
    let rows = lines.iter().map(|line| line.split(',').map(String::from).collect()).collect();
    let found = lines_of(of_sheets(vec![Sheet { name: String::new(), rows, is_cut: false }]).tables);
    assert_eq!(
        found,
        [
            &["Date|Details|Debit", "01/04/26|Rent|500", "Date|Details|Debit", "02/04/26|Tea|12"][..],
            &["Opening|Count|Closing", "900|2|388"]
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_amount_is_lost_wherever_the_pages_break(
        records in prop::collection::vec((1..99_999_u32, 0..3_usize, any::<bool>()), 3..40),
        per_page in 6..30_usize,
        repeats_headings: bool,
    ) {
        let amount = |paise: u32| format!("{}.{:02}", paise / 100, paise % 100);
        let lines: Vec<_> = records.iter().flat_map(|&(paise, wraps, is_credit)| {
            let first = format!("14/04/2026  Payment to a shop{:>1$}", amount(paise), if is_credit { 24 } else { 12 });
            [first].into_iter().chain(vec!["            and more words".to_owned(); wraps])
        }).collect();
        let headed = |(number, lines): (usize, &[String])| page(&[&[HEADINGS.to_owned()][..usize::from(number == 0 || repeats_headings)], lines].concat());
        let content = of_pages(DocumentKind::Pdf, &lines.chunks(per_page).enumerate().map(headed).collect::<Vec<_>>());
        prop_assert_eq!(content.tables.len(), 1);
        let found: Vec<_> = content.tables[0].rows.iter().map(|row| row[2..].join("|")).collect();
        let wanted: Vec<_> = records.iter().map(|&(paise, _, is_credit)| if is_credit { format!("|{}", amount(paise)) } else { amount(paise) + "|" }).collect();
        prop_assert_eq!(found, wanted);
    }

    #[test]
    fn every_word_of_any_page_is_in_just_one_line(lines in prop::collection::vec("~{30}|[ab1.|]{1,6}( {1,4}[abA19,.|(]{1,6}){0,6}", 0..24)) {
        let pages = [page(&lines), page(&lines[lines.len() / 2..])];
        for (given, found) in pages.iter().zip(of_pages(DocumentKind::Pdf, &pages).pages) {
            prop_assert_eq!(found.lines.iter().map(|line| line.words.len()).sum::<usize>(), given.words.len());
        }
    }
}
