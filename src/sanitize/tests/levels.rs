//! What each level sends of a page.

use crate::page::{Field, Markup, Origin, RawTab};
use crate::protocol::{Level, Privacy, Reason};
use crate::sanitize::testing::{DETECTOR, SITE, TestPage, TestTask, holding};

fn signed_in(test_page: TestPage) -> TestPage {
    test_page.text(70, 18, "Log out").with(|node| node.role = "link")
}

fn at_level(level: Level, mut test_page: TestPage) -> TestPage {
    test_page.0.privacy = Some(Privacy { level, reason: Reason::ChosenForSite });
    test_page
}

fn sent(test_page: TestPage) -> String {
    TestTask::new("Read this").names(test_page).join(" | ")
}

#[test]
fn the_device_says_why_a_page_is_personal() {
    let draft = Field { input_type: "textarea".into(), ..holding("See you soon") };
    for (test_page, reason) in [
        (TestPage::of(&["Trains to Pune", "12127 leaves at 06:40"]), Reason::NothingPersonal),
        (signed_in(TestPage::of(&["Trains to Pune"])), Reason::AccountControl),
        (TestPage::of(&["Linked to XXXXXX4471"]), Reason::PersonalValue),
        (TestPage::grid(&[&["Date", "Narration"], &["14/04", "Tea stall"]]), Reason::Records),
        (TestPage::of(&[]).field(1, "Message", draft), Reason::Document),
    ] {
        assert_eq!(DETECTOR.read(&test_page.0).unwrap().privacy.reason, reason);
    }
}

#[test]
fn a_site_stays_personal_for_the_task_and_another_does_not_become_so() {
    let mut task = TestTask::new("Read this");
    task.send(signed_in(TestPage::of(&[])));
    assert_eq!(task.names(TestPage::at("https://www.portal.example/next").text(0, 0, "Units 318")), ["Units NUMBER_1"]);
    assert_eq!(task.names(TestPage::at("https://other.example").text(0, 0, "Units 318")), ["Units 318"]);
}

#[test]
fn a_site_that_is_lowered_to_public_still_has_its_detectors() {
    let test_page = signed_in(TestPage::of(&["Units 318", "Mail asha@example.org"]));
    assert_eq!(sent(at_level(Level::Public, test_page)), "Units 318 | Mail EMAIL_1 | Log out");
}

#[test]
fn a_colon_in_a_cell_of_its_own_ties_a_label_to_its_value() {
    let test_page =
        signed_in(TestPage::grid(&[&["A/c No.", ":", "30418273645"], &["Employer", ":", "Blue Heron Mills"]]));
    assert_eq!(sent(test_page), "A/c No. | : | ACCOUNT_1 | Employer | : | SENSITIVE_1 | Log out");
}

#[test]
fn a_grid_without_markup_is_read_by_its_heads() {
    let rows: [&[&str]; 4] = [
        &["Sl No", "Date", "Result"],
        &["1", "14/03/2026", "Hazy"],
        &["2", "15/03/2026", "8.7"],
        &["3", "16/03/2026", "Pale"],
    ];
    assert_eq!(
        sent(signed_in(TestPage::grid(&rows))),
        "Sl No | Date | Result | 1 | 14/03/2026 | SENSITIVE_1 | 2 | 15/03/2026 | SENSITIVE_2 | 3 | 16/03/2026 | SENSITIVE_3 | Log out"
    );
    let strict = sent(at_level(Level::Strict, TestPage::grid(&[&["Date", "Narration"], &["14/03/2026", "Tea stall"]])));
    assert_eq!(strict, "Date | Narration | TEXT_1 | TEXT_2");
}

#[test]
fn a_card_may_put_its_label_under_its_value() {
    let test_page = signed_in(TestPage::of(&[]).text(0, 0, "48210").text(0, 1, "Available balance"));
    assert_eq!(sent(test_page), "AMOUNT_1 | Available balance | Log out");
}

#[test]
fn a_draft_is_listed_with_only_its_personal_spans_hidden() {
    let draft =
        Field { input_type: "textarea".into(), ..holding("Renew my pass 88213.\nReach me at asha@example.org.") };
    let values = TestTask::new("Read this").values(TestPage::of(&[]).field(1, "Message", draft));
    assert_eq!(values, ["Renew my pass NUMBER_1.\nReach me at EMAIL_1."]);
}

#[test]
fn the_title_the_path_and_other_tabs_are_data_too() {
    let mut test_page = signed_in(TestPage::at("https://portal.example/refills/metformin/4471"));
    test_page.0.title = "Refill 4471".into();
    let tab = |id, title: &str, site| RawTab { id, title: title.into(), origin: Origin::of(site), active: id == 1 };
    test_page.0.tabs =
        vec![tab(1, "Refill 4471", "https://portal.example"), tab(2, "Asthma plan", "https://other.example")];
    let context = TestTask::new("Read this").send(test_page).sanitized_context;
    assert_eq!(context.url, "https://portal.example/refills/SENSITIVE_2/NUMBER_1");
    assert_eq!([&context.title, &context.tabs[1].title], ["Refill NUMBER_1", "SENSITIVE_1"]);
}

#[test]
fn a_value_over_two_lines_takes_no_hidden_words_for_its_label() {
    let test_page = TestPage::at("https://portal.example").text(0, 4, "Blue Heron Pvt Ltd 4111 1111");
    let request = TestTask::new("Read this").send(signed_in(test_page.continued(0, 5, "1111 1111")));
    assert!(request.legend.contains_key("CARD_1"), "{:?}", request.legend);
    assert!(!serde_json::to_string(&request).unwrap().contains("Heron"));
}

#[test]
fn the_strict_level_knows_a_bare_menu_and_a_notice_from_messages() {
    let test_page = TestPage::at("https://portal.example").text(0, 4, "Payments | Offers | Support");
    let messages = ["Come home soon", "The lawyer called", "Bring the papers"].into_iter().zip([7, 9, 11]);
    let test_page = messages.fold(test_page, |test_page, (message, row)| test_page.text(30, row, message));
    let strict = sent(at_level(Level::Strict, test_page.text(25, 15, "Never share your code with anyone.")));
    assert_eq!(strict, "Payments | Offers | Support | TEXT_1 | TEXT_2 | TEXT_3 | Never share your code with anyone.");
}

#[test]
fn a_short_note_on_someones_health_is_personal_though_it_is_prose() {
    let note = "We met Mrs Tanvi Oberoi on a wet day in town, soon after she was diagnosed with lupus, in room 2,200";
    assert!(sent(TestPage::of(&[note])).ends_with("_1"), "{}", sent(TestPage::of(&[note])));
    assert!(sent(TestPage::of(&[&note.replace("diagnosed with lupus", "back from her travels")])).ends_with("2,200"));
}

#[test]
fn in_a_medical_record_a_sentence_on_someone_is_hidden_and_a_notice_is_sent() {
    let prose = ["He was shaky and pale all night.", "Please arrive early for parking."];
    let page = |terms: &[&str]| sent(signed_in(TestPage::of(terms).text(30, 18, prose[0]).text(30, 22, prose[1])));
    let record = page(&["Metformin", "Asthma", "Insulin", "Pancreatitis"]);
    assert!(record.contains("He was TEXT_1. | Please arrive early for parking."), "{record}");
    assert!(page(&["Metformin"]).contains(prose[0]));
}

#[test]
fn the_strict_level_sends_a_period_under_a_heading_and_the_names_of_charges() {
    let mut test_page = TestPage::at("https://portal.example").text(30, 6, "Pay").text(30, 7, "Slip for March 2026");
    test_page.0.lines[0].markup = Markup::Heading;
    let test_page = test_page.text(30, 12, "Night shift allowance").text(60, 12, "4,100");
    let strict = sent(at_level(Level::Strict, test_page.text(30, 14, "Lawyer for Amma").text(60, 14, "9,300")));
    assert!(strict.starts_with("Pay | Slip for March 2026 | Night shift allowance | "), "{strict}");
    assert!(!strict.contains("Lawyer") && !strict.contains("4,100"), "{strict}");
}

#[test]
fn a_heading_is_not_the_value_of_the_heading_beside_it() {
    let mut test_page = TestPage::grid(&[&["Current prescription", "Upcoming appointments"]]);
    test_page.0.lines.iter_mut().for_each(|line| line.markup = Markup::Heading);
    assert_eq!(sent(signed_in(test_page)), "Current prescription | Upcoming appointments | Log out");
}

#[test]
fn a_sign_out_link_in_a_closed_menu_counts_and_the_owner_in_the_path_is_hidden() {
    let mut test_page =
        TestPage::at(&format!("{SITE}/qvrenthal/pumps/txnhist")).button(0, "qvrenthal").button(2, "pumps");
    test_page.0.signs_out = true;
    let page = TestTask::new("").send(test_page).sanitized_context;
    assert_eq!((page.privacy, page.url), (Level::Personal, format!("{SITE}/PRIVATE_1/pumps/txnhist")));
    assert_eq!(page.elements[0].name, "PRIVATE_1");
}
