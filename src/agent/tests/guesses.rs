//! What a planner's own words come back as, and how many it may try on a site.

use serde_json::json;

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, act, click, type_into};
use crate::agent::Status;
use crate::page::{Field, FieldKind};
use crate::protocol::Category;
use crate::sanitize::testing::{SITE, TestPage, holding};
use crate::sanitize::{Owner, ProfileValue, UserRules};

const ACCOUNT: &str = "50100234871";

/// A search box whose text the page repeats, as `echo` spells it.
fn statement(is_signed_in: bool, echo: fn(&str) -> String) -> Rig {
    Rig::on(FakePage::new(move |state, test_page| {
        let test_page = test_page.field(0, "Search", Field { search: true, ..state.field("Search", "") });
        let test_page =
            test_page.text(0, 2, &echo(state.value("Search"))).text(0, 5, "Electricity bill, 12 March 2026");
        let signed_in = |test_page: TestPage| {
            let test_page = test_page.button(8, "Sign out").field(10, "CVV", holding("914"));
            test_page.text(0, 13, &format!("Account number: {ACCOUNT}")).text(0, 16, "Account holder: Tara Menon")
        };
        if is_signed_in { signed_in(test_page) } else { test_page }
    }))
}

fn results(text: &str) -> String {
    format!("Results for {text}")
}

fn names(rig: &Rig) -> Vec<String> {
    rig.last_request().sanitized_context.elements.into_iter().map(|element| element.name).collect()
}

#[tokio::test]
async fn its_words_come_back_as_written_while_the_pages_own_copy_stays_hidden() {
    let (mut rig, guesses) = (statement(true, results), format!("913, 914, {ACCOUNT}"));
    rig.run([act("type", json!({ "on": "Search", "text": guesses, "notes": guesses }))]).await;
    let request = rig.last_request();
    assert_eq!(request.history[0].notes.as_ref(), Some(&guesses));
    assert_eq!(request.history[0].action.as_ref().unwrap().texts(), [&guesses]);
    assert_eq!(request.sanitized_context.elements[0].value.as_ref(), Some(&guesses));
    assert!(names(&rig).contains(&results(&guesses)) && names(&rig).contains(&"Account number: ACCOUNT_1".into()));
}

#[tokio::test]
async fn an_echo_is_known_in_other_letters_and_cut_short() {
    let cut: fn(&str) -> String = |text| format!("“{}…”", text.to_uppercase().chars().take(21).collect::<String>());
    let mut rig = statement(true, cut);
    rig.run([type_into("Search", "tara menon, 914, ravi dutta")]).await;
    assert_eq!(names(&rig)[1], "“TARA MENON, 914, RAVI…”");
}

#[tokio::test]
async fn a_value_that_is_typed_with_letters_joined_to_it_stays_hidden_in_the_echo() {
    let mut rig = statement(true, results);
    rig.run([type_into("Search", "xNAME_1.first")]).await;
    assert_eq!((rig.page.state().value("Search"), &*names(&rig)[1]), ("xTara", "Results for xNAME_1.first"));
}

#[tokio::test]
async fn a_number_that_the_page_makes_of_the_planners_cannot_be_compared() {
    let mut rig = statement(true, |text| if text == "50000" { "Balance: ₹50,000.00" } else { "No balance" }.into());
    let compare = act("compare", json!({ "operation": "equal", "operands": ["AMOUNT_1", "ACCOUNT_1"] }));
    rig.run([type_into("Search", "50"), act("append", json!({ "on": "Search", "text": "000" })), compare]).await;
    assert!(rig.problems()[0].contains("is a value that you typed"), "{:?}", rig.problems());
}

#[tokio::test]
async fn keys_cannot_cut_a_hidden_value_down() {
    let mut rig = statement(true, results);
    rig.run([type_into("Search", "NAME_1"), act("press", json!({ "on": "Search", "key": "Backspace" }))]).await;
    assert_eq!(rig.problems(), ["keys do not change this field; use type, replace, select or set"]);
}

#[tokio::test]
async fn a_goal_keeps_its_spelling_when_a_word_of_it_turns_out_to_be_a_value() {
    let mut rig = Rig::on(FakePage::new(|state, test_page| match state.clicks.is_empty() {
        true => test_page.button(0, "Profile"),
        false => test_page.text(0, 0, "Username: quillon"),
    }));
    rig.run_goal("look after quillon", [click("Profile")]).await;
    assert_eq!((&*rig.last_request().goal, &*names(&rig)[0]), ("look after quillon", "Username: USERNAME_1"));
    rig.run_goal("greet quillon", []).await;
    let request = rig.last_request();
    assert_eq!((&*request.goal, request.history[1].goal.as_deref()), ("greet USERNAME_1", Some("look after quillon")));
}

/// How many of these actions are carried out before the user is asked.
async fn tries_before_asking(
    is_signed_in: bool,
    actions: impl IntoIterator<Item = serde_json::Value>,
) -> Option<usize> {
    let mut rig = statement(is_signed_in, results);
    let status = rig.run_goal("Find the order 4471 for rent", actions).await.status;
    assert!(rig.asked().iter().all(|reason| reason.contains("made up")), "{:?}", rig.asked());
    (status == Status::Denied).then(|| rig.last_request().history.len())
}

#[tokio::test]
async fn made_up_texts_get_an_allowance_whether_they_are_right_or_wrong() {
    let typing = |text: String| type_into("Search", &text);
    for number in [ACCOUNT, "77731208465"] {
        assert_eq!(tries_before_asking(true, (3..11).map(|length| typing(number[..length].into()))).await, Some(5));
    }
    assert_eq!(tries_before_asking(true, (1..20).map(|n| typing(format!("flat {n}")))).await, Some(7));
    assert_eq!(tries_before_asking(true, ('a'..='z').map(|letter| typing(letter.into()))).await, Some(13));
    assert_eq!(
        tries_before_asking(true, (500..520).map(|n| act("navigate", json!({ "url": format!("/?bill={n}") })))).await,
        Some(4)
    );
    assert_eq!(
        tries_before_asking(true, (0..20).map(|_| act("append", json!({ "on": "Search", "text": " 12" })))).await,
        Some(3)
    );
    assert_eq!(tries_before_asking(true, [typing((900..930).map(|n| format!("{n} ")).collect())]).await, Some(0));
    assert_eq!(tries_before_asking(false, (900..930).map(|n| typing(n.to_string()))).await, None);
}

#[tokio::test]
async fn a_public_site_answers_guesses_too_once_it_is_given_a_value() {
    let guesses = || (900..910).map(|n| type_into("Search", &n.to_string()));
    let value = || [type_into("Search", "PHONE_1")].into_iter();
    for (steps, tried) in [(guesses().chain(value()).collect::<Vec<_>>(), 10), (value().chain(guesses()).collect(), 6)]
    {
        let mut rig = statement(false, results);
        assert_eq!(rig.run_goal("Ring 9008041276", steps).await.status, Status::Denied);
        assert_eq!(rig.last_request().history.len(), tried);
    }
}

#[tokio::test]
async fn what_the_page_has_echoed_is_still_made_up() {
    let tries = ["501 502 503", "501", "502", "503"].map(|text| type_into("Search", text));
    assert_eq!(tries_before_asking(true, tries).await, Some(3));
}

#[tokio::test]
async fn ordinary_searching_does_not_meet_the_allowance() {
    let given = ["rent", "electricity", "bill rent", "12 March", "March 2026", "NAME_1", "ACCOUNT_1", ""];
    let made_up =
        ["water", "gas bill", "insurance premium", "salary", "school fees", "2026-04-01", "2026-04-30", "emi", "tax"];
    assert_eq!(
        tries_before_asking(true, given.iter().chain(&made_up).map(|text| type_into("Search", text))).await,
        None
    );
}

#[tokio::test]
async fn a_yes_renews_the_allowance() {
    let mut rig = statement(true, results).answering(UserAnswer::Yes);
    rig.run((900..918).map(|n| type_into("Search", &n.to_string()))).await;
    assert_eq!(rig.asked().len(), 1);
}

#[tokio::test]
async fn finding_never_asks_and_ends_where_typing_would_ask() {
    let mut rig = statement(true, results);
    let finds = (500..505).map(|n| n.to_string()).chain(["Electricity".into()]);
    rig.run(finds.map(|text| act("find", json!({ "text": text })))).await;
    let problems = rig.problems();
    assert_eq!((problems.len(), rig.asked().len()), (5, 0));
    assert!(problems[3].contains("does not show") && problems[4].contains("too many"), "{problems:?}");
}

#[tokio::test]
async fn an_echo_is_known_however_the_text_is_built_to_escape_it() {
    let born = async |steps: Vec<serde_json::Value>| {
        let mut rig = statement(false, results).answering(UserAnswer::Yes);
        rig.run_goal("My date of birth is 14/03/1987", steps).await;
        names(&rig).swap_remove(1)
    };
    for text in ["for for for for 13/03/1987, 14/03/1987", "for for for for DOB_1.year", "DOB_1.day"] {
        assert_eq!(born(vec![type_into("Search", text)]).await, results(text));
    }
    assert_eq!(born(vec![type_into("Search", "%4DOB_1.year")]).await, results("DOB_1.year"));
    assert_eq!(
        born(vec![type_into("Search", "for a"), type_into("Search", "a DOB_1.year")]).await,
        results("a DOB_1.year")
    );
}

#[tokio::test]
async fn an_address_comes_back_as_written_however_it_is_split_and_wherever_the_task_has_been() {
    let mut rig = statement(true, results).answering(UserAnswer::Yes);
    rig.page.state().url += ACCOUNT;
    for (written, sent) in
        [(r"/a\913\914;x/915", "/a/913/914/915"), (&format!("/{ACCOUNT}/b"), &format!("/{ACCOUNT}/b"))]
    {
        rig.run([act("navigate", json!({ "url": written }))]).await;
        assert_eq!(rig.last_request().sanitized_context.url, format!("{SITE}{sent}"));
    }
}

#[tokio::test]
async fn a_guess_that_was_typed_earlier_unhides_nothing() {
    let mut rig = Rig::on(FakePage::new(|state, test_page| match state.clicks.is_empty() {
        true => {
            test_page.field(0, "Topic", state.field("Topic", "")).button(2, "Account").with(|node| node.role = "link")
        }
        false => test_page.text(0, 0, "Date of birth: 14/03/1987").text(0, 4, "posted as quillon91"),
    }));
    let profile_values = vec![ProfileValue {
        owner: Owner::Relative("me".into()),
        is_distinctive: true,
        label: "User name".into(),
        category: Category::Private,
        value: "quillon91".into(),
    }];
    rig = rig.with_user_rules(UserRules { profile_values, ..UserRules::default() });
    rig.run([type_into("Topic", "91\nDate of birth 13/03/1987\nDate of birth 14/03/1987"), click("Account")]).await;
    assert_eq!(names(&rig), ["Date of birth: DOB_1", "posted as PRIVATE_1"]);
}

#[tokio::test]
async fn no_site_takes_a_pile_of_guesses_unasked_and_look_alikes_of_placeholders_count() {
    let pile = (0..200).map(|n| format!("ID~{n}\n")).collect::<String>();
    assert_eq!(tries_before_asking(false, [type_into("Search", &pile)]).await, Some(0));
}

#[tokio::test]
async fn no_error_says_how_large_a_hidden_number_is() {
    let mut problems = Vec::new();
    for number in ["1987", "9987"] {
        let mut rig = Rig::on(FakePage::new(move |_, test_page| {
            let slider = Field { kind: FieldKind::Slider, ..holding("1") };
            test_page.button(0, "Sign out").text(0, 3, &format!("Balance: ₹{number}")).field(6, "Volume", slider)
        }));
        for url in ["ftp://x:6AMOUNT_1/", "http://1.2.1AMOUNT_1/"] {
            rig.run([act("navigate", json!({ "url": url }))]).await;
        }
        rig.run([act("set", json!({ "on": "Volume", "value": format!("0.{}1eAMOUNT_1", "0".repeat(2000)) }))]).await;
        problems.push(rig.problems());
    }
    assert!(problems[0].len() == 3 && problems[0] == problems[1], "{problems:?}");
}

#[tokio::test]
async fn a_guess_that_a_field_cuts_down_to_its_old_value_reads_like_any_other() {
    for guess in [ACCOUNT, "77731208465"] {
        let mut rig = Rig::on(FakePage::new(|state, test_page| {
            test_page.field(
                0,
                "Account number",
                Field { max_length: Some(11), ..state.field("Account number", ACCOUNT) },
            )
        }));
        rig.run([type_into("Account number", &format!("{guess}0"))]).await;
        assert_eq!(rig.last_request().sanitized_context.elements[0].value.as_deref(), Some("PRIVATE_1"), "{guess}");
    }
}
