//! What a planner gets after the user's yes, and what it never gets.

use super::knowing;
use crate::consent::testing::agreed;
use crate::gate::{Gate, Verdict};
use crate::page::Origin;
use crate::protocol::Category::*;
use crate::protocol::{Action, Comparison, ModelText};
use crate::sanitize::testing::{SITE, TestPage, TestTask};
use crate::sanitize::{HistoryStep, Outgoing, Vault};

const PAN: &str = "BNZPM2501F";
const EMAIL: &str = "vqmorrow62@example.org";
const CARD: &str = "5555 3412 4444 1115";

fn names(placeholders: &[&str]) -> Vec<String> {
    placeholders.iter().map(|&name| name.into()).collect()
}

fn reveal(vault: &mut Vault, placeholders: &[&str]) {
    vault.reveal(agreed(vault.to_reveal(&names(placeholders), "", "").unwrap()));
}

fn shown_its_pan() -> TestTask {
    let mut task = TestTask::new("");
    assert!(task.send(TestPage::of(&[PAN, EMAIL])).revealed.is_empty());
    reveal(&mut task.sanitizer.vault, &["PAN_1"]);
    task
}

#[test]
fn just_what_was_approved_is_sent_and_on_any_page() {
    let mut task = shown_its_pan();
    reveal(&mut task.sanitizer.vault, &["EMAIL_1.domain", " PAN_1.lower"]);
    for page in [TestPage::of(&[PAN, EMAIL]), TestPage::at("https://other.example")] {
        let request = task.send(page);
        let expected = serde_json::json!({"EMAIL_1.domain": "example.org", "PAN_1": PAN});
        assert_eq!(serde_json::json!(request.revealed), expected);
        let sent = serde_json::to_string(&request).unwrap();
        assert!(sent.matches(PAN).count() == 1 && !sent.contains("vqmorrow"), "{sent}");
    }
    assert!(task.sanitizer.vault.to_reveal(&names(&["PAN_1"]), "", "").unwrap().is_empty(), "the user is asked once");
}

#[test]
fn the_gate_fills_that_field_itself_and_passes_the_value_in_no_other() {
    let mut task = shown_its_pan();
    let mut page = task.sanitize(TestPage::at(SITE), |_| ()).unwrap();
    page.tamper(|request, _| _ = request.revealed.insert("EMAIL_1".into(), EMAIL.into()));
    let Verdict::Allow { sealed, .. } = Gate::default().review(page, &task.sanitizer.vault, "") else {
        panic!("not allowed")
    };
    assert_eq!(serde_json::json!(sealed.request().revealed), serde_json::json!({ "PAN_1": PAN }));

    let mut page = task.sanitize(TestPage::at(SITE), |_| ()).unwrap();
    page.tamper(|request, _| request.goal = Outgoing::unchecked(PAN));
    assert!(matches!(Gate::default().review(page, &task.sanitizer.vault, ""), Verdict::Block { .. }));
}

#[test]
fn a_bad_list_a_secret_and_all_that_is_made_from_a_card_are_refused() {
    let mut vault = knowing(&[(CARD, Card), ("1,500", Amount)]);
    vault.compare(Comparison::Sum, &names(&["CARD_1.part2", "AMOUNT_1"]), "").unwrap();
    for (placeholders, why) in [
        (&[][..], "1 to 20"),
        (&["AMOUNT_1"; 21], "1 to 20"),
        (&["AMOUNT_9"], "not among"),
        (&["AMOUNT_1.first"], "no part"),
        (&["AMOUNT_1", "AMOUNT_1 and more"], "item 2"),
        (&["[SECRET]"], "secret"),
        (&["AMOUNT_1", "CARD_1"], "card"),
        (&["CARD_1.last4"], "card"),
        (&["AMOUNT_2"], "card"),
    ] {
        let refusal = vault.to_reveal(&names(placeholders), "", "").unwrap_err().to_string();
        assert!(refusal.contains(why), "{placeholders:?}: {refusal}");
    }
}

#[test]
fn a_piece_of_a_card_or_a_text_around_a_secret_is_held_back() {
    let mut vault = knowing(&[
        (CARD, Card),
        ("482", Secret),
        ("3412 4444", Private),
        ("Use 482 at the gate", Text),
        ("Paid by 4111 1111 1111 1111", Text),
        ("1115", Number),
        ("8.73", Number),
    ]);
    vault.compare(Comparison::Sum, &names(&["NUMBER_1", "NUMBER_2"]), "").unwrap();
    let is_held_back = |name: &&str| vault.is_barred(&vault.to_reveal(&names(&[name]), "", "").unwrap());
    assert!(["PRIVATE_1", "TEXT_1", "TEXT_2", "NUMBER_1", "NUMBER_3"].iter().all(is_held_back));
    assert!(!is_held_back(&"NUMBER_2"));
}

#[test]
fn a_value_that_turns_out_to_be_a_secret_is_not_sent_again() {
    let mut vault = knowing(&[("plum-Tree7", Private)]);
    reveal(&mut vault, &["PRIVATE_1"]);
    vault.learn(&"plum-Tree7".into(), Secret, "", &Origin::of(SITE));
    assert!(vault.revealed().is_empty());
}

#[test]
fn another_planner_gets_neither_the_values_nor_the_words_of_the_first() {
    let mut task = shown_its_pan();
    task.history.turns.extend(
        [
            Action::Reveal { placeholders: names(&["zebra"]), reason: "zebra".into() },
            Action::Append { target_id: "e1".into(), text: "zebra".into() },
            Action::SwitchTab { tab_id: "zebra".into() },
            Action::Done { answer: "zebra".into() },
        ]
        .map(|action| {
            let zebra = || ModelText("zebra".into());
            let (target, message) = (Some(zebra().into()), Some(Outgoing::from("Refused: ").then(zebra())));
            HistoryStep { action: Some(action), notes: Some(zebra()), target, message, ..HistoryStep::default() }
        }),
    );
    assert!(task.sanitizer.vault.conceal() && !task.sanitizer.vault.conceal());
    task.history.drop_own_words();
    let request = task.send(TestPage::of(&[PAN]));
    assert!(request.history.iter().all(|entry| entry.action.is_some()));
    let sent = serde_json::to_string(&request).unwrap();
    assert!(!sent.contains(PAN) && !sent.contains("zebra"), "{sent}");
}
