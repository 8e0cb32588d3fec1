//! What a card offers besides yes and no.

use serde_json::json;

use super::{FakePage, Rig, UserAnswer, act, click, type_into};
use crate::agent::{Status, lock};
use crate::consent::Reply;
use crate::guard::Mode;
use crate::page::{Field, FieldKind};
use crate::planner::Planner;
use crate::protocol::Category;
use crate::sanitize::{Owner, ProfileValue, UserRules};

fn form() -> FakePage {
    FakePage::new(|state, page| {
        let page = page
            .field(0, "Email", state.field("Email", ""))
            .field(2, "Topic", state.field("Topic", ""))
            .button(4, "Send");
        if state.value("Topic") == "tax" { page.text(0, 6, "Error: that topic is closed") } else { page }
    })
}

fn of(owner: Owner, values: &[(&str, Category, &str)]) -> Vec<ProfileValue> {
    let value = |&(label, category, value): &(&str, Category, &str)| ProfileValue {
        owner: owner.clone(),
        label: label.into(),
        category,
        value: value.into(),
        is_distinctive: category != Category::Private,
    };
    values.iter().map(value).collect()
}

#[tokio::test]
async fn a_corrected_value_is_typed_as_spelled_and_asked_about_again_and_never_sent() {
    let mut rig = Rig::on(form()).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    lock(&rig.user.replies).push_back(Reply::Corrections(vec![("Email".into(), "Tara.Rao@example.org".into())]));
    let reply = json!([type_into("Email", "EMAIL_1"), click("Send")]);
    assert_eq!(rig.run_goal("Write as tara.rao@example.org", [reply]).await.status, Status::Done);
    assert_eq!(rig.page.state().sent[0].1["Email"], "Tara.Rao@example.org");
    let cards = lock(&rig.user.cards);
    assert_eq!((cards.len(), cards[1].values[0].1.expose()), (2, "Tara.Rao@example.org"));
    assert!(!serde_json::to_string(&rig.last_request()).unwrap().to_lowercase().contains("tara"));
}

#[tokio::test]
async fn the_harmless_rest_leaves_what_sends_to_be_asked_with_the_pages_error() {
    let mut rig = Rig::on(form()).in_mode(Mode::Confirm);
    lock(&rig.user.replies).push_back(Reply::YesAndTheRest);
    let steps = [type_into("Email", "a"), type_into("Topic", "tax"), click("Send")];
    assert_eq!(rig.run(steps).await.status, Status::Denied);
    let cards = lock(&rig.user.cards);
    assert!(matches!(&cards[..], [first, last] if first.warning.is_none() && last.rest.is_none()));
    assert_eq!(cards[1].warning.as_ref().unwrap().expose(), "Error: that topic is closed");
}

#[tokio::test]
async fn a_client_is_offered_only_when_the_goal_names_them_and_only_as_placeholders() {
    let client = |title: &str, email| of(Owner::Named(title.into()), &[("Email", Category::Email, email)]);
    let profile_values =
        [client("Qureshi Traders", "farhan@example.org"), client("Ralte Stores", "ralte@example.org")].concat();
    let mut rig = Rig::on(form()).with_user_rules(UserRules { profile_values, ..UserRules::default() });
    rig.run_goal("Fill this in for Qureshi Traders", []).await;
    let request = rig.last_request();
    assert_eq!(
        (&*request.goal, &request.legend["EMAIL_1"].owners[..]),
        ("Fill this in for PRIVATE_1", &["PRIVATE_1".to_owned()][..])
    );
    assert_eq!(request.placeholders.len(), 2);
    assert!(!serde_json::to_string(&request).unwrap().contains("Qureshi"));
}

/// Its second page comes with the first click.
fn pension_form() -> FakePage {
    FakePage::new(|state, page| {
        let list = |label: &str, options: &[&str]| Field {
            kind: FieldKind::Select,
            options: ["Select"].iter().chain(options).map(|option| (*option).into()).collect(),
            ..state.field(label, "Select")
        };
        let as_list = |node: &mut crate::page::Node| node.role = "combobox";
        let radio = |page: crate::sanitize::testing::TestPage, row, name: &str| {
            page.field(row, name, Field { kind: FieldKind::Toggle, ..Field::default() }).with(|node| {
                (node.role, node.context, node.checked) =
                    ("radio", "Gender *".into(), Some(state.value(name) == "true"))
            })
        };
        let districts: &[&str] = if state.value("State") == "Kerala" { &["Kollam", "Thrissur"] } else { &[] };
        match state.clicks.len() {
            0 => {
                let page = page.field(0, "Title", list("Title", &["Shri", "Smt.", "Kumari"])).with(as_list);
                let page = page.field(2, "Full name *", state.field("Full name *", ""));
                radio(radio(page, 4, "Male"), 5, "Female").button(7, "Continue")
            }
            1 => (page.field(10, "Postal address", state.field("Postal address", "")))
                .field(11, "Village", Field { autocomplete: "address-level3".into(), ..state.field("Village", "") })
                .field(12, "State", list("State", &["Goa", "Kerala"]))
                .with(as_list)
                .field(13, "District", list("District", districts))
                .with(as_list)
                .field(14, "PAN", state.field("PAN", ""))
                .button(16, "Submit"),
            _ => page.text(0, 0, "Thank you. It has been submitted."),
        }
    })
}

fn for_mother(page: FakePage) -> Rig {
    let details = [
        ("Name", Category::Name, "Meera Nair"),
        ("Address", Category::Address, "4 Lake Road, Ollur, Kerala 680306"),
        ("PAN", Category::Pan, "ABCPN1234F"),
        ("District", Category::Private, "Thrissur"),
        ("Gender", Category::Private, "Female"),
        ("Title", Category::Private, "Mrs"),
    ];
    let profile_values = of(Owner::Relative("mother".into()), &details);
    let rig = Rig::on(page).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    rig.live_settings.send_modify(|live_settings| live_settings.planner = Planner::offline().into());
    rig.with_user_rules(UserRules { profile_values, ..UserRules::default() })
}

#[tokio::test]
async fn a_form_of_two_pages_takes_three_approvals_with_no_model() {
    let mut rig = for_mother(pension_form());
    lock(&rig.user.replies).push_back(Reply::YesAndTheRest);
    let outcome = rig.run_goal("Fill this in for my mother and submit it", []).await;
    assert_eq!(outcome.status, Status::Done, "{}", outcome.text.expose());
    let mut values: Vec<_> = rig.page.state().values.iter().map(|(label, value)| format!("{label}={value}")).collect();
    values.sort();
    let expected = "District=Thrissur|Female=true|Full name *=Meera Nair|PAN=ABCPN1234F|\
        Postal address=4 Lake Road, Ollur, Kerala 680306|State=Kerala|Title=Smt.";
    assert_eq!(values.join("|"), expected);
    assert_eq!(rig.asked().len(), 3, "{:?}", rig.asked());
    let rest = lock(&rig.user.cards)[0].rest.clone().unwrap();
    assert!(rest.iter().any(|(label, value)| (label.expose(), value.expose()) == ("PAN", "ABCPN1234F")));
}

#[tokio::test]
async fn filling_ends_by_naming_what_is_left_empty() {
    let page = FakePage::new(|state, page| {
        ["Full name", "District *", "Pension order *"]
            .iter()
            .enumerate()
            .fold(page, |page, (row, label)| page.field(2 * row, label, state.field(label, "")))
    });
    let mut rig = for_mother(page);
    let outcome = rig.run_goal("Fill this in for my mother", []).await;
    assert!(
        outcome.text.expose().ends_with("I left these empty, for you to fill in: “Pension order” (required)."),
        "{}",
        outcome.text.expose()
    );
    assert_eq!(rig.page.state().value("District *"), "Thrissur");
}

#[tokio::test]
async fn a_radio_button_that_the_device_has_chosen_is_not_told() {
    let mut requests = Vec::new();
    for gender in ["Female", "Male"] {
        let profile_values = of(Owner::Relative("me".into()), &[("Gender", Category::Private, gender)]);
        let mut rig = Rig::on(pension_form())
            .answering(UserAnswer::Yes)
            .with_user_rules(UserRules { profile_values, ..UserRules::default() });
        rig.run([act("set", json!({ "on": "Male", "value": "PRIVATE_1" }))]).await;
        assert_eq!(rig.page.state().value(gender), "true");
        requests.push(serde_json::to_string(&rig.last_request()).unwrap());
    }
    assert_eq!(requests[0], requests[1]);
}
