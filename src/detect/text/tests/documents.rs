use super::{marked, unmarked};
use crate::detect::text::{TextDetector, TextStream};

/// Reads the lines one at a time, in pairs, and all at once.
fn check(expected: &[&str]) {
    let detector = TextDetector::new(None);
    let texts: Vec<String> = expected.iter().map(|line| unmarked(line)).collect();
    let lines: Vec<&str> = texts.iter().map(String::as_str).collect();
    for size in [1, 2, lines.len()] {
        let mut document = TextStream::default();
        let spans =
            lines.chunks(size).flat_map(|batch| document.read(batch, |passages| detector.find(passages)).unwrap());
        let found: Vec<String> = spans.zip(&lines).map(|(spans, line)| marked(line, &spans)).collect();
        assert_eq!(found, expected, "in batches of {size}");
    }
}

#[test]
fn a_header_labels_its_column() {
    check(&[
        "Customer export",
        "name,Date of birth,city,balance,order id",
        r#""⟦NAME Rao, Asha⟧",⟦DOB 14/03/1987⟧,Pune,"⟦AMOUNT 1,200.50⟧",9845012345"#,
        "⟦NAME zubin wadekar⟧,⟦DOB 1990-01-02⟧,Kochi,⟦AMOUNT 300⟧,48213",
        "",
        "Surname\tDate",
        "⟦NAME pillai⟧\t1990-01-02",
        "Mobile\t⟦PHONE 23456789⟧",
        "| Item | Account no. |",
        "|---|---|",
        "| Kettle | ⟦ACCOUNT 50100123⟧ |",
    ]);
}

#[test]
fn a_row_keeps_its_columns_across_a_line_break_and_however_a_spreadsheet_spells_its_figures() {
    check(&[
        "item,dob,account number,balance",
        r#""Kettle, ""large"""#,
        r#"and lid",⟦DOB 33833⟧,⟦ACCOUNT 50100234871.0⟧,⟦AMOUNT 4.825050E+04⟧"#,
        r#"Pan 9",,"⟦ACCOUNT 50,100,234,871⟧",⟦AMOUNT 12⟧"#,
    ]);
}

#[test]
fn a_value_may_follow_its_label_or_go_on_over_lines() {
    check(&[
        "Name:",
        "⟦NAME mohan pillai⟧",
        "Address: ⟦ADDRESS 12 Kaveri Lane⟧,",
        "⟦ADDRESS Indira Nagar⟧",
        "⟦ADDRESS Mysuru 570001⟧",
        "Kind Wishes",
    ]);
}

#[test]
fn a_private_key_is_hidden_to_its_last_line() {
    let begin = format!("-----⟦SECRET BEGIN {} KEY⟧-----", "PRIVATE");
    check(&[&begin, "⟦SECRET AAAAB3Nza⟧", "⟦SECRET ab==⟧", "-----END PRIVATE KEY-----", "done"]);
}
