//! Labels by geometry, and values that span lines.

use crate::sanitize::testing::{SITE, TestPage, TestTask, holding};

fn names(test_page: TestPage) -> Vec<String> {
    TestTask::new("").names(test_page)
}

#[test]
fn a_label_may_stand_beside_above_or_under_its_value() {
    assert_eq!(names(TestPage::grid(&[&["Customer ID", "48213907"]])), ["Customer ID", "ID_1"]);
    assert_eq!(names(TestPage::grid(&[&["Customer ID"], &["48213907"]])), ["Customer ID", "ID_1"]);
    assert_eq!(
        names(TestPage::at(SITE).text(0, 0, "₹8,412").text(0, 1, "Available balance")),
        ["₹AMOUNT_1", "Available balance"]
    );
    assert_eq!(names(TestPage::of(&["Customer ID", "48213907"])), ["Customer ID", "48213907"]);
}

#[test]
fn a_header_labels_its_whole_column_without_table_markup() {
    let rows: [&[&str]; 4] = [
        &["Branch", "Customer ID", "Status"],
        &["North", "48213907", "Open"],
        &["South", "77120458", "Open"],
        &["East", "90364112", "Closed"],
    ];
    assert_eq!(
        names(TestPage::grid(&rows))[3..],
        ["North", "ID_1", "Open", "South", "ID_2", "Open", "East", "ID_3", "Closed"]
    );
}

#[test]
fn menu_entries_and_the_labels_of_fields_are_not_values() {
    let link = |test_page: TestPage| test_page.with(|node| node.role = "link");
    let menu = link(link(TestPage::at(SITE).text(0, 0, "Username")).text(12, 0, "Orders"));
    assert_eq!(names(menu), ["Username", "Orders"]);
    let form = TestPage::at(SITE).text(0, 0, "Username").field(0, "Username", holding("")).text(64, 0, "Team");
    assert_eq!(names(form), ["Username", "Username", "Team"]);
}

#[test]
fn an_address_over_several_lines_is_one_value() {
    let lines = ["Flat 4, Sapphire Court", "Lavelle Road", "Bengaluru 560001"];
    let start = || TestPage::at(SITE).text(0, 0, "Address").text(20, 0, lines[0]);
    for test_page in [
        start().continued(20, 1, lines[1]).continued(20, 2, lines[2]),
        start().text(20, 1, lines[1]).text(20, 2, lines[2]),
    ] {
        let mut task = TestTask::new("");
        assert_eq!(task.names(test_page), ["Address", "ADDRESS_1", "ADDRESS_1", "ADDRESS_1"]);
        assert_eq!(task.restored("ADDRESS_1.city ADDRESS_1.postcode"), "Bengaluru 560001");
    }
}

#[test]
fn a_number_set_in_boxes_is_one_value_and_a_row_of_figures_is_none() {
    let row = |groups: [&str; 4]| {
        groups.iter().enumerate().fold(TestPage::at(SITE), |test_page, (n, text)| test_page.text(n * 6, 0, text))
    };
    assert_eq!(names(row(["4111", "1111", "1111", "1111"])), ["CARD_1"; 4]);
    assert_eq!(names(row(["2019", "2020", "2021", "2022"])), ["2019", "2020", "2021", "2022"]);
    assert_eq!(names(TestPage::at(SITE).text(0, 0, "tmenon84").text(8, 0, "@example.org")), ["EMAIL_1"; 2]);
}

#[test]
fn a_short_value_is_hidden_in_the_context_that_quotes_its_line() {
    let test_page = TestPage::grid(&[&["Blood group", "B+", "Edit"]])
        .with(|node| (node.role, node.context) = ("button", "Blood group B+".into()));
    let request = TestTask::new("").send(test_page);
    assert_eq!(request.sanitized_context.elements[2].context.as_deref(), Some("Blood group SENSITIVE_1"));
}

#[test]
fn the_codes_under_a_secrets_heading_and_the_body_of_a_key_are_secret() {
    let codes = ["Your recovery code", "Print them.", "k3f9a-77b1c", "qwhtr-p0d2e", "9zx4m-ab81k", "Done"];
    assert_eq!(names(TestPage::of(&codes))[1..], ["Print them.", "[SECRET]", "[SECRET]", "[SECRET]", "Done"]);
    assert_eq!(names(TestPage::of(&["Spare parts", codes[2], codes[3], codes[4]]))[1..], codes[2..5]);
    let key = names(TestPage::of(&[
        "-----BEGIN PRIVATE KEY-----",
        "MIIEvQIBADANBgkq",
        "qa==",
        "-----END PRIVATE KEY-----",
        "Done",
    ]));
    assert_eq!([&key[1], &key[2], &key[4]], ["[SECRET]", "[SECRET]", "Done"]);
}

#[test]
fn a_picture_is_sent_no_larger_than_its_model_looks_at() {
    let mut task = TestTask::new("");
    task.history.largest_picture = Some(crate::protocol::PictureLimit { side: 2000, pixels: 10_000 });
    let request = task.send(TestPage::of(&["Welcome"]).drawn());
    let png = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, request.picture().unwrap().data).unwrap();
    let picture = image::load_from_memory(&png).unwrap();
    assert!((9_700..10_200).contains(&(picture.width() * picture.height())));
}
