//! What is sent of fields and choices.

use crate::page::{Field, FieldKind, Rect};
use crate::sanitize::testing::{SITE, TestPage, TestTask, holding};

fn form(fields: Vec<(&str, Field)>) -> TestPage {
    fields
        .into_iter()
        .enumerate()
        .fold(TestPage::at(SITE), |test_page, (row, (label, field))| test_page.field(row * 2, label, field))
}

fn select(chosen: &str, options: &[&str]) -> Field {
    Field { kind: FieldKind::Select, options: options.iter().map(|&option| option.into()).collect(), ..holding(chosen) }
}

fn boxes(label: &str, values: &[&str]) -> TestPage {
    values.iter().enumerate().fold(TestPage::at(SITE), |test_page, (n, value)| {
        let field = Field { max_length: Some(value.len()), ..holding(value) };
        test_page.field_at(Rect::new(n as f32 * 60.0, 0.0, 50.0, 20.0), if n == 0 { label } else { "" }, field)
    })
}

fn toggles(role: &'static str, question: &str, answers: &[(&str, bool)]) -> TestPage {
    answers.iter().enumerate().fold(TestPage::at(SITE), |test_page, (row, &(answer, checked))| {
        let test_page = test_page.field(row, answer, Field { kind: FieldKind::Toggle, ..Field::default() });
        test_page.with(|node| (node.role, node.checked, node.context) = (role, Some(checked), question.into()))
    })
}

#[test]
fn text_in_a_field_is_private_except_in_a_search_box_and_where_the_agent_wrote_it() {
    let test_page = form(vec![
        ("Remarks", holding("ring after six")),
        ("Email", holding("qa@example.org")),
        ("Find", Field { search: true, ..holding("pension for qa@example.org") }),
        ("Topic", Field { authored: Some("Write to EMAIL_1".into()), ..holding("Write to qa@example.org") }),
        ("Empty", holding("")),
    ]);
    assert_eq!(
        TestTask::new("").values(test_page),
        ["PRIVATE_1", "EMAIL_1", "pension for EMAIL_1", "Write to EMAIL_1", ""]
    );
}

#[test]
fn a_field_that_was_secret_stays_so_and_its_value_is_known() {
    let mut task = TestTask::new("");
    task.send(form(vec![("Word", Field { concealed: true, ..holding("") })]));
    let request = task.send(form(vec![("Word", holding("plum-Tree7"))]).text(0, 9, "You typed plum-Tree7"));
    let [field, echo] = &request.sanitized_context.elements[..] else { panic!() };
    assert_eq!((field.secret, field.filled, &field.value), (true, Some(true), &None));
    assert_eq!(echo.name, "You typed [SECRET]");
    assert!(task.targets.0["e1"].user_only && request.placeholders.is_empty());
}

#[test]
fn boxes_in_a_row_hold_one_value() {
    let mut task = TestTask::new("");
    let card = task.values(boxes("Card number", &["5555", "3412", "4444", "1115"]));
    assert_eq!(card, ["CARD_1.part1", "CARD_1.part2", "CARD_1.part3", "CARD_1.part4"]);
    assert!(task.targets.0.values().all(|target| target.user_only));

    let code = TestTask::new("")
        .send(boxes("", &["4", "0", "7", "1", "9", "2"]).text(0, 9, "Step 4: 407192"))
        .sanitized_context;
    assert!(code.elements[..6].iter().all(|element| element.secret));
    assert_eq!(code.elements[6].name, "Step 4: [SECRET]");
}

#[test]
fn a_harmless_choice_is_sent_and_a_personal_one_cannot_be_told_from_its_options() {
    let test_page = form(vec![
        ("Sort by", select("Newest", &["Oldest", "Newest"])),
        ("Month of birth", select("July", &["Month", "June", "July"])),
        ("Religion", select("Select", &["Select", "Jain", "Sikh"])),
    ]);
    let elements = TestTask::new("").send(test_page).sanitized_context.elements;
    let values: Vec<_> = elements.iter().map(|element| element.value.as_deref().unwrap()).collect();
    assert_eq!(values, ["Newest", "DOB_1", "Select"]);
    assert_eq!(elements[1].options.as_deref().unwrap(), ["Month", "June", "July"]);

    let mut task = TestTask::new("");
    let request = task.send(form(vec![("Religion", select("Sikh", &["Select", "Jain", "Sikh", "Other"]))]));
    let sent = serde_json::to_string(&request).unwrap();
    assert!(!sent.contains("Sikh") && !sent.contains("Jain") && sent.contains("Other"), "{sent}");
    assert_eq!(task.restored(&task.targets.0["e1"].sent_options.join(",")), "Select,Jain,Sikh,Other");
}

#[test]
fn ticks_are_hidden_only_where_the_question_is_personal() {
    let ticks = |test_page| {
        TestTask::new("").send(test_page).sanitized_context.elements.iter().map(|e| e.checked).collect::<Vec<_>>()
    };
    assert_eq!(ticks(toggles("checkbox", "", &[("Email me offers", true)])), [Some(true)]);
    assert_eq!(ticks(toggles("radio", "Disability", &[("Yes", true), ("No", false)])), [None, None]);
    assert_eq!(ticks(toggles("radio", "Disability", &[("Yes", false), ("No", false)])), [Some(false); 2]);
    assert_eq!(ticks(toggles("checkbox", "Medical conditions", &[("Asthma", false)])), [None]);
    let religions = toggles("radio", "Religion", &[("Jain", false), ("Sikh", true)]);
    assert_eq!(TestTask::new("").names(religions), ["SENSITIVE_1", "SENSITIVE_2"]);
}

#[test]
fn a_chosen_file_shows_only_its_type() {
    let file = Field { kind: FieldKind::File, ..holding("biopsy report.pdf") };
    assert_eq!(TestTask::new("").values(form(vec![("Proof", file)])), ["PRIVATE_1 (PDF)"]);
}
