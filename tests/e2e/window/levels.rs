//! The privacy level in the window, the rule behind each decision, and the false alarms of a site.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::mcp::Client;
use super::mock_site_and_model::{Model, Site};
use super::{ENABLED, save_receipt};

const ARTICLE: &str = "<title>Herons</title><h1>Herons</h1><p>The grey heron waits in shallow water.";
const ACCOUNT: &str = "<title>Gas booking</title><body style='font: 18px sans-serif'><h1>Your bookings</h1>\
    <a href=/out>Sign out</a><p>Phone: 98765 01234</p><p><label>PIN <input type=password value=739184></label></p>\
    <p style='position: absolute; top: 900px'>Email: meera.joshi@example.org</p>";

/// The level that a new task's request has, by its receipt.
fn level_sent(desktop: &Desktop, model: &Model, file: &str) -> Value {
    desktop.give_goal("Read this");
    model.asked(desktop).finish("It is read");
    desktop.see("It is read");
    let receipt: Value = serde_json::from_str(&save_receipt(desktop, file)).unwrap();
    receipt["privacy"].clone()
}

#[test]
#[ignore = "run by `make test-slow`"]
fn the_level_is_in_view_and_on_record_and_a_choice_outlasts_a_restart() {
    let (site, model) = (Site::of(&[("/", ACCOUNT), ("/herons", ARTICLE)]), Model::start());
    let desktop = model.desktop().start(&[]);
    let start = desktop.see("Privacy level: Automatic · decided when");
    assert!(start.says("a model can infer") && !start.says("never"));

    desktop.go_to(&format!("{}/herons", site.origin));
    desktop.see_page("grey heron");
    desktop.press("ctrl+e");
    desktop.see("Privacy level: Public · nothing personal");
    desktop.click("Back to the page");
    desktop.go_to(&site.origin);
    desktop.see("Privacy level: Automatic");
    assert_eq!(level_sent(&desktop, &model, "automatic.json")["level"], "personal");
    desktop.click("Sent with");
    assert!(desktop.see("Allowed at the personal level").says("Privacy level: Personal · the page"));

    desktop.click("Privacy level");
    desktop.click("Strict on this site");
    assert!(desktop.see("Privacy level: Strict · chosen for this site").says("Every cell"));

    let desktop = desktop.quit().start(&[&site.origin]);
    desktop.see("Privacy level: Strict · chosen for this site");
    assert_eq!(level_sent(&desktop, &model, "strict.json"), json!({"level": "strict", "reason": "chosen-for-site"}));
    desktop.click("Receipt 1");
    assert!(desktop.see("Exact bytes").says("\nStrict · chosen for this site"));
    desktop.press("ctrl+shift+h");
    assert!(desktop.see("\nPersonal · the page").says("\nStrict · chosen for this site"));
    desktop.click("New task");

    desktop.choose("Privacy", "Public on this site");
    desktop.see("Privacy level: Public · chosen for this site");
    desktop.give_goal("Read this");
    let unanswered = model.asked(&desktop);
    assert!(!unanswered.text().contains("98765"), "the detectors run at every level");
    desktop.choose("Privacy", "At least personal everywhere");
    assert!(desktop.see("The page is yours").says("Privacy level: Personal · chosen for every site"));
    desktop.choose("Privacy", "Levels and false alarms");
    desktop.see("Personal holds instead");
    desktop.click("Remove 127.0.0.1");
    desktop.see("No site has one");
    desktop.choose("Privacy", "Automatic everywhere");
    desktop.see("Privacy level: Automatic");
}

#[test]
fn a_window_for_a_client_cannot_go_below_the_level_that_it_was_started_with() {
    let site = Site::of(&[("/", ARTICLE)]);
    let mut desktop = Desktop::new().reading_menus().start(&["mcp", &site.origin, "--privacy", "strict"]);
    let mut client = Client::greet(desktop.pipes());
    client.call(&desktop, "snapshot", json!({}));
    desktop.see("Sent; nothing personal");
    desktop.click("Privacy level: Strict · chosen for every site");
    let screen = desktop.see("cannot go below it");
    for name in ["Public on this site", "Personal on this site", "Automatic everywhere"] {
        assert!(screen.everything.find(|node| node.name == name && node.is(ENABLED)).is_none(), "{name}");
    }
}

#[test]
fn each_decision_names_its_rule_and_the_text_below_the_screen_is_listed() {
    let site = Site::of(&[("/", ACCOUNT)]);
    let desktop = Desktop::new().start(&[&site.origin]);
    desktop.see_page("Your bookings");
    desktop.press("ctrl+e");
    assert!(!desktop.see("what is off the screen (1)").says("EMAIL_1"));
    desktop.point_at("Your bookings");
    desktop.see("Sent · ");

    desktop.click("All the text");
    let screen = desktop.see("Below the screen");
    let below = screen.question("Below the screen").unwrap().words();
    assert!(
        ["Email: EMAIL_1", "Email address · found by", "Sent · "].iter().all(|words| below.contains(words)),
        "{below}"
    );
    assert!(screen.says("Title\nGas booking") && screen.says(&format!("Address\n{}", site.origin)));
    assert!(!screen.says("joshi") && !screen.says("739184"));
    desktop.click("Email address · ");
    desktop.click("A false alarm");
    desktop.see("Email: meera.joshi@example.org");
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_false_alarm_is_remembered_for_its_site_alone_until_it_is_forgotten() {
    let (site, other, model) = (Site::of(&[("/", ACCOUNT)]), Site::of(&[("/", ACCOUNT)]), Model::start());
    let desktop = model.desktop().with_keyring().start(&[&site.origin]);
    desktop.see_page("Your bookings");
    desktop.press("ctrl+e");
    desktop.click("Secret · ");
    assert!(!desktop.see("This cannot be un-hidden").says("Always show"));
    desktop.press("Escape");
    desktop.click("Phone number · ");
    desktop.click("Always show it on this site");
    desktop.see("98765 01234");
    desktop.wait("the profile", || desktop.path("home/profile.json").exists().then_some(()));

    let desktop = desktop.quit().start(&[&site.origin]);
    assert_eq!(desktop.files_holding("98765"), [""; 0].map(std::path::PathBuf::from));
    desktop.give_goal("Read this");
    let request = model.asked(&desktop);
    assert!(request.text().contains("98765 01234"));
    request.finish("The helpline is 98765 01234");
    desktop.see("The helpline is");
    desktop.go_to(&other.origin);
    desktop.give_goal("And this");
    assert!(model.asked(&desktop).text().contains("Phone: PHONE_1"));

    desktop.click("New task");
    desktop.go_to(&site.origin);
    desktop.choose("Privacy", "Levels and false alarms");
    desktop.click("Hide 98765 01234 again");
    desktop.see("None is remembered");
    desktop.give_goal("Read this");
    assert!(!model.asked(&desktop).text().contains("98765"));
}
