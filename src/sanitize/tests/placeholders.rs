//! One placeholder for each value, in every outgoing string.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use super::knowing;
use crate::page::{Origin, RawTab};
use crate::protocol::Action;
use crate::protocol::Category::*;
use crate::sanitize::testing::{SITE, TestPage, TestTask};
use crate::sanitize::{Destination, HistoryStep, Outgoing};

#[test]
fn a_card_whose_first_twelve_digits_pass_the_aadhaar_check_is_one_card() {
    let start = verhoeff::VerhoeffMut::push_verhoeff_check_digit;
    let mut digits = "45327811904".to_owned();
    start(&mut digits);
    let card = (0..10).map(|check| format!("{digits}118{check}")).find(|card| luhn::valid(card)).unwrap();
    let spaced = [&card[..4], &card[4..8], &card[8..12], &card[12..]].join(" ");
    assert_eq!(TestTask::new("").names(TestPage::of(&[&spaced, &card])), ["CARD_1", "CARD_1"]);
}

#[test]
fn ibans_of_any_country_are_ibans() {
    let ibans = ["NO93 8601 1117 947", "MT84 MALT 0110 0001 2345 MTLC AST0 01S", "SA0380000000608010167519"];
    assert_eq!(TestTask::new("").names(TestPage::of(&ibans)), ["IBAN_1", "IBAN_2", "IBAN_3"]);
}

#[test]
fn the_first_and_the_eleventh_email_are_each_restored_to_their_own_value() {
    let emails: Vec<_> = (1..=11).map(|n| format!("clerk{n}x@example.org")).collect();
    let mut task = TestTask::new("");
    task.send(TestPage::of(&[&emails.join(", ")]));
    assert_eq!(task.restored("EMAIL_1 EMAIL_11,EMAIL_1."), format!("{0} {1},{0}.", emails[0], emails[10]));
}

#[test]
fn a_pages_own_look_alike_is_never_restored_to_a_value() {
    // The goal holds the value, since a personal page would hide the look-alikes as codes.
    let mut task = TestTask::new("Apply with BNZPM2501F");
    let names = task.names(TestPage::of(&["Apply", "Type PAN_1 here", "ＰＡＮ＿１", "PA\u{200b}N_1.last4"]));
    assert_eq!(task.restored("PAN_1"), "BNZPM2501F");
    assert_eq!(names[1], "Type PAN~1 here");
    assert_eq!(task.restored(&names[1]), "Type PAN_1 here");
    assert!(names[2..].iter().all(|name| name.contains('~')), "{names:?}");
}

#[test]
fn restoring_is_one_pass() {
    let vault = knowing(&[("BNZPM2501F", Pan), ("see PAN_1", Private)]);
    assert_eq!(vault.restore("PRIVATE_1", Destination::User).unwrap().text.expose(), "see PAN_1");
}

#[test]
fn invented_placeholders_missing_parts_and_secrets_are_refused() {
    let mut vault = knowing(&[("BNZPM2501F", Pan), ("tara.m1", Username)]);
    assert_eq!(vault.learn(&"tara.m1".into(), Secret, "", &Origin::of(SITE)), None);
    for text in ["PAN_2", "PAN_1.first", "[SECRET]", "USERNAME_1"] {
        assert!(vault.restore(text, Destination::Url).is_err(), "{text}");
        assert_eq!(vault.restore(text, Destination::User).unwrap().text.expose(), text);
    }
    assert_eq!(vault.restore("JAPAN_1 PAN_1.pdf", Destination::Url).unwrap().text.expose(), "JAPAN_1 BNZPM2501F.pdf");
}

#[test]
fn known_values_are_found_respelled_encoded_and_in_part() {
    let email = "tmenon84@example.org";
    let mut vault = knowing(&[
        (email, Email),
        ("Tara Menon", Name),
        ("+91 98450 12763", Phone),
        ("23/07/1991", Dob),
        ("8,41,250.50", Amount),
        ("50100278341965", Account),
        ("914", Secret),
    ]);
    let cases = [
        ("TMENON84%40example%2Eorg", "EMAIL_1"),
        ("tmenon84 [at] elsewhere", "EMAIL_1.user [at] elsewhere"),
        ("Hello, tara!", "Hello, NAME_1.first!"),
        ("TaraMenon_cv.pdf", "NAME_1_cv.pdf"),
        ("T A R A", "NAME_1.first"),
        ("Ménon", "NAME_1.last"),
        ("tel:09845012763", "tel:PHONE_1"),
        ("९८४५०-१२७६३", "PHONE_1"),
        ("Born July 23rd, 1991", "Born DOB_1"),
        ("1991-07-23T00:00", "DOB_1T00:00"),
        ("841250.5 left", "AMOUNT_1 left"),
        ("code 914.", "code [SECRET]."),
        ("XXXXX278341965", "PRIVATE_1"),
        (&format!("id={}", STANDARD.encode(email)), "id=PRIVATE_2"),
        (&URL_SAFE_NO_PAD.encode(format!("{{\"u\":\"{email}\"}}")), "PRIVATE_3"),
        (&email.bytes().map(|byte| format!("{byte:02x}")).collect::<String>(), "PRIVATE_4"),
        ("gro.elpmaxe@48nonemt", "PRIVATE_5"),
        ("row 10 9845012763", "row 10 PHONE_1"),
    ];
    for (text, written) in cases {
        assert_eq!(vault.replace_known_in(text.into()), written);
    }
}

#[test]
fn short_and_everyday_values_do_not_damage_other_text() {
    let mut vault =
        knowing(&[("Bill Ram", Name), ("914", Secret), ("2", Private), ("500", Amount), ("info@shop.example", Email)]);
    for text in [
        "Part 49145, shelf 9141, A914",
        "Pay your bill",
        "Bill payments are due",
        "Program r am",
        "2 of 500 items",
        "More info",
    ] {
        assert_eq!(vault.replace_known_in(text.into()), text);
    }
    assert_eq!(vault.replace_known_in("Hello, Bill. You owe ₹500.".into()), "Hello, NAME_1.first. You owe ₹AMOUNT_1.");
}

#[test]
fn a_value_that_is_learnt_late_is_hidden_in_goal_history_titles_and_legend() {
    let mut task = TestTask::new("look after quillon");
    let mut test_page = TestPage::grid(&[&["Username", "quillon"], &["quillon's email", "qa@example.org"]]);
    test_page.0.title = "quillon - home".into();
    test_page.0.url = format!("{SITE}/x/quillon/edit?tab=1#top").into();
    test_page.0.tabs =
        [1, 2].map(|id| RawTab { id, title: "Hi quillon".into(), origin: Origin::of(SITE), active: id == 1 }).into();
    task.history.turns.push(HistoryStep {
        action: Some(Action::Wait),
        notes: None,
        target: Some(Outgoing::unchecked("quillon")),
        ok: false,
        message: Some("The page said".into()),
        quoted: vec![("Call 9845012763 or PAN_1".into(), Origin::of(SITE))],
        goal: Some("greet quillon".into()),
    });
    let request = task.send(test_page);
    assert!(!serde_json::to_string(&request).unwrap().contains("quillon"));
    assert_eq!(request.goal, "look after USERNAME_1");
    assert_eq!(request.sanitized_context.url, format!("{SITE}/x/USERNAME_1/edit"));
    assert_eq!(request.last_step_result.unwrap().message.unwrap(), "The page said \"Call PHONE_1 or NUMBER_1\"");
}

#[test]
fn the_address_loses_credentials_tokens_and_the_names_of_people() {
    let cases = [
        ("https://me:pw@portal.example:8443/a;jsessionid=A1/b?q=1#c", "https://portal.example:8443/a/b"),
        ("https://portal.example/reset/k8Qz31xPw0aL", "https://portal.example/reset/[SECRET]"),
        ("https://portal.example/users/tmenon/settings", "https://portal.example/users/USERNAME_1/settings"),
        ("https://portal.example/m/qa%40example.org", "https://portal.example/m/EMAIL_1"),
        ("https://portal.example/c/6f1c2a9e-77b4-4e0d-9c11-0b5d8e2f4a63", "https://portal.example/c/ID_1"),
        ("https://portal.example/users/sign_in", "https://portal.example/users/sign_in"),
        (
            "https://portal.example/orders/40417/ViewOrderDetails.aspx",
            "https://portal.example/orders/40417/ViewOrderDetails.aspx",
        ),
        ("data:text/html,qa@example.org", "data:"),
    ];
    for (url, sent) in cases {
        assert_eq!(TestTask::new("").send(TestPage::at(url)).sanitized_context.url, sent);
    }
}

#[test]
fn the_legend_gives_label_origin_and_parts_in_order_of_first_appearance() {
    let request =
        TestTask::new("Change the email to qa@example.org").send(TestPage::grid(&[&["Full name", "Tara Menon"]]));
    assert_eq!(request.placeholders, ["EMAIL_1", "NAME_1"]);
    let (email, name) = (&request.legend["EMAIL_1"], &request.legend["NAME_1"]);
    assert_eq!((email.label.as_str(), email.from_goal), ("Change the email to", true));
    assert_eq!((name.label.as_str(), name.origin.as_str(), name.from_goal), ("Full name", SITE, false));
    assert_eq!(name.parts, ["first", "last"]);
    assert_eq!(request.redactions, [(Name, 1), (Email, 1)].into());
}

#[test]
fn an_origin_that_shows_one_part_has_no_claim_to_the_whole() {
    let mut task = TestTask::new("");
    task.send(TestPage::grid(&[&["Full name", "Tara Menon"]]));
    assert_eq!(task.names(TestPage::at("https://other.example").text(0, 0, "tara")), ["NAME_1.first"]);
    let origins = |text| {
        let restored = task.sanitizer.vault.restore(text, Destination::Url).unwrap();
        restored.uses[0].origins.iter().map(|origin| origin.as_str().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(origins("NAME_1"), [SITE]);
    assert_eq!(origins("NAME_1.last"), [SITE]);
    assert_eq!(origins("NAME_1.first"), [SITE, "https://other.example"]);
}

#[test]
fn ids_follow_their_elements_and_the_budget_keeps_what_is_in_view() {
    let long = || (0..900).fold(TestPage::at(SITE), |test_page, row| test_page.text(0, row * 2, "Bolt"));
    let mut task = TestTask::new("");
    let first = task.send(long()).sanitized_context.elements;
    assert_eq!((first.len(), first[0].id.as_str()), (500, "e1"));
    let mut shorter = long();
    shorter.0.nodes.remove(0);
    assert_eq!(task.send(shorter).sanitized_context.elements[0].id, "e2");
}

#[test]
fn a_very_long_value_is_found_again_in_part() {
    let letter: String = (0..900).map(|n| format!("word{} ", n * 7)).collect();
    let mut vault = knowing(&[(&letter, Private), (&"aB3".repeat(26_000), Secret)]);
    assert_eq!(
        vault.replace_known_in(format!("Draft: {letter}{}", "aB3".repeat(26_000))).split(' ').nth(1),
        Some("PRIVATE_2")
    );
    assert!(vault.replace_known_in("aB3".repeat(26_000)) == "[SECRET]");
}
