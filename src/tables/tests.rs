//! From a page's rows to a query's answer and a file.

use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use rust_decimal::Decimal;

use super::export::to_bytes;
use super::*;
use crate::protocol::{ColumnKind, ExportFormat};
use crate::sanitize::BoundSql;

/// The first line holds the headings. Bars part the cells.
pub fn raw_table(lines: &[impl AsRef<str>]) -> RawTable {
    let mut rows = lines.iter().map(|line| line.as_ref().split('|').map(Raw::from).collect::<Vec<_>>());
    let headings = rows.next().unwrap().into_iter().map(|heading| vec![heading]).collect();
    RawTable { headings, headings_marked_up: true, rows: rows.collect(), ..RawTable::default() }
}

const STATEMENT: [&str; 8] = [
    "Date|Details|Debit",
    "14/11/2026|City Pharmacy|₹1,20,000.10",
    "15/11/2026|Total Gas|₹0.20",
    "Total for week one||₹1,20,000.30",
    "Date|Details|Debit",
    "21/11/2026|=1+1|—",
    "22/11/2026|Town pharmacy|₹0.70",
    "Grand total||₹9.00",
];

fn compile(lines: &[impl AsRef<str>], sql: &str) -> Result<Query, String> {
    let tables = vec![("t1".into(), Arc::new(Table::of(&raw_table(lines))))];
    Query::compile(BoundSql { sql: sql.into(), parameters: Vec::new() }, tables).map_err(|error| error.0)
}

fn run(lines: &[impl AsRef<str>], sql: &str) -> Result<Answer, QueryFault> {
    compile(lines, sql).unwrap().run(Instant::now() + 100 * time_for(0))
}

fn answer(sql: &str) -> String {
    run(&STATEMENT, sql).unwrap().text().expose().into()
}

#[test]
fn headings_and_totals_are_left_out_and_the_user_is_told() {
    let table = Table::of(&raw_table(&STATEMENT));
    let kinds: Vec<_> = table.columns.iter().map(|column| column.kind).collect();
    assert_eq!((kinds, table.rows.len()), (vec![ColumnKind::Date, ColumnKind::Text, ColumnKind::Number], 4));
    let notes = Vec::from_iter(table.all_notes().map(ToString::to_string));
    assert!(
        notes[0].starts_with("“Total for week one” was taken for a total")
            && notes[1].starts_with("“Total Gas” was counted")
    );
    assert_eq!(notes[2..], ["3 rows of headings or totals are left out."]);
    let footed = RawTable {
        footer_rows: 1,
        ..raw_table(&["No|Item|Due", "1|Gas|5", "2|Tea|6", "3|Total|11", "4|Oil|7", "No|Item|Due"])
    };
    assert_eq!(Table::of(&footed).rows.len(), 3);
    let report = Table::of(&raw_table(&["Test|Result", "HDL|45", "LDL|130", "Total cholesterol|210"]));
    assert_eq!(report.rows.len(), 3);
}

#[test]
fn a_cell_that_is_no_number_is_named_with_any_answer_that_rests_on_its_column() {
    let lines = ["Bill|Due", "Gas|10", "Water|20", "Power|30", "Rent|see note"];
    let doubts = |sql| Vec::from_iter(run(&lines, sql).unwrap().doubts().map(ToString::to_string));
    assert!(doubts("select sum(c2) from t1")[0].contains("see note"));
    assert_eq!(doubts("select count(c1) from t1"), [""; 0]);
}

#[test]
fn an_answer_is_written_as_the_page_writes_its_figures() {
    assert_eq!(answer("select sum(c3) from t1 where c2 like '%pharmacy%'"), "₹1,20,000.80");
    assert_eq!(answer("select count(*), min(c1) from t1"), "4 | 2026-11-14");
    assert_eq!(answer("select max(c3) - 120000 from t1"), "₹0.10");
    assert_eq!(answer("select 100 * min(c3) / 0.6 from t1"), "33.3333");
    assert_eq!(
        answer("select sum(c3) over (order by c1 rows 1 preceding) from t1 limit 3"),
        "₹1,20,000.10\n₹1,20,000.30\n₹0.20"
    );
    assert_eq!(answer("select sum(c3) from t1 where c1 > '2030'"), "nothing");
}

#[test]
fn the_rows_behind_an_answer_are_those_that_its_condition_picks() {
    let rows = |sql| run(&STATEMENT, sql).unwrap().sources[0].rows.clone();
    assert_eq!(rows("select sum(c3) from t1 where c2 like '%pharmacy%' group by c2 order by 1;"), [0, 3]);
    assert_eq!(rows("select c2 from t1 where c3 = (select max(c3) from t1)"), [0, 1, 2, 3]);
}

#[test]
fn only_one_select_on_the_tables_compiles() {
    for sql in [
        "delete from t1",
        "select 1; select 2",
        "attach ':memory:' as other",
        "pragma table_info(t1)",
        "select * from pragma_database_list",
        "select * from sqlite_master",
        "select load_extension('x')",
        "select randomblob(9)",
        "explain select 1",
        "vacuum",
        "select c9 from t1",
        &format!("select {}1", "ltrim(c2, c2) + ".repeat(16)).replace("+ 1", "from t1"),
        "",
    ] {
        assert!(compile(&STATEMENT, sql).is_err(), "{sql}");
    }
}

#[test]
fn an_endless_or_huge_query_ends() {
    let endless = "with recursive n(x) as (select 1 union all select x + 1 from n) select";
    let counting = compile(&STATEMENT, &format!("{endless} count(*) from n")).unwrap();
    assert_eq!(counting.run(Instant::now()).unwrap_err(), QueryFault::TooSlow);
    assert_eq!(run(&STATEMENT, &format!("{endless} x from n")).unwrap_err(), QueryFault::TooLarge);
    assert_eq!(
        run(&STATEMENT, &format!("{endless} group_concat(x) from (select x from n limit 99999)")).unwrap_err(),
        QueryFault::TooLarge
    );
    assert!(matches!(run(&STATEMENT, "select sum(c2) from t1"), Err(QueryFault::Failed(_))));
}

#[test]
fn an_export_has_plain_numbers_and_no_formula() {
    let table = Table::of(&raw_table(&STATEMENT));
    let csv = String::from_utf8(to_bytes(&table, ExportFormat::Csv).unwrap()).unwrap();
    let rows = "2026-11-14,City Pharmacy,120000.10\n2026-11-15,Total Gas,0.20\n2026-11-21,'=1+1,\n2026-11-22,Town pharmacy,0.70\n";
    assert_eq!(csv, format!("\u{feff}Date,Details,Debit\n{rows}"));

    let mut workbook =
        zip::ZipArchive::new(std::io::Cursor::new(to_bytes(&table, ExportFormat::Xlsx).unwrap())).unwrap();
    let mut part = |name| std::io::read_to_string(workbook.by_name(name).unwrap()).unwrap();
    let sheet = part("xl/worksheets/sheet1.xml");
    assert!(sheet.contains("<v>120000.1</v>") && sheet.contains("<v>46340</v>") && !sheet.contains("<f>"), "{sheet}");
    assert!(part("xl/sharedStrings.xml").contains("<t>=1+1</t>"));
}

fn collected(scrolls: bool, pages: &[&str]) -> String {
    let page = |rows: &&str| raw_table(&Vec::from_iter(["Name"].into_iter().chain(rows.split(' '))));
    let mut collection = Collection::new(&page(&pages[0]), scrolls);
    for next in &pages[1..] {
        collection.add(&page(next));
    }
    collection.finish(true).rows.iter().map(|row| row[0].expose()).collect()
}

#[test]
fn pages_are_joined_with_every_row_once() {
    assert_eq!(collected(false, &["a b c", "c d e", "f", "a b c"]), "abccdef");
    assert_eq!(collected(false, &["a b c", "a b c d e", "a b c d e f"]), "abcdef");
    assert_eq!(collected(false, &["a b c T", "a b c d e U"]), "abcdeU");
    assert_eq!(collected(true, &["a b L", "a b c d L", "c d e"]), "abcde");
    assert_eq!(collected(true, &["a b c", "b c d", "c d", "d e e f"]), "abcdeef");
}

#[test]
fn a_table_keeps_its_id_while_it_changes_and_few_are_kept() {
    let mut tables = Tables::default();
    let mut show = |frame, amount: &str| {
        let (origin, raw) = (Origin::of("https://bank.example"), raw_table(&["Due", amount]));
        tables.update(vec![TablesOfFrame { frame, version: 0, origin, tables: vec![raw] }], &Raw::default());
        Vec::from_iter(tables.shapes(&UserRules::default()).into_iter().map(|shape| shape.id))
    };
    assert_eq!([show(1, "5"), show(1, "6"), show(2, "6")], [["t1"]; 3]);
    assert_eq!(show(3, "7"), ["t1", "t2"]);
    assert_eq!((10..40).map(|frame| show(frame, &frame.to_string())).last().unwrap().len(), MOST_TABLES);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]
    #[test]
    fn a_sum_is_exact_to_the_paisa(paise in prop::collection::vec(-10_i64.pow(11)..10_i64.pow(11), 1..200)) {
        let rows = paise.iter().map(|paise| Decimal::new(*paise, 2).to_string());
        let answer = run(&Vec::from_iter(["Due".into()].into_iter().chain(rows)), "select sum(c1) from t1").unwrap();
        prop_assert_eq!(&answer.table.rows[0][0].value, &Value::Number(Decimal::new(paise.iter().sum(), 2)));
    }
}
