//! The real window, worked with real clicks and keys, and read as a screen reader reads it.

mod accessibility_tree;
mod approvals;
mod beside_chromium;
mod browsing;
mod desktop;
mod display_servers;
mod django_routine;
mod faults;
mod first_run;
mod language;
mod levels;
mod marks;
mod mcp;
mod mock_site_and_model;
mod passwords;
mod persistence;
mod profile;
mod providers;
mod query_result;
mod remembering;
mod routines;
mod settings;
mod soak;
mod steering;
mod tour;
mod trackers;
mod usual_things;

use axum::http::StatusCode;
use serde_json::{Value, json};

use self::accessibility_tree::state::ENABLED;
use self::accessibility_tree::{Node, role};
use self::desktop::{Desktop, Screen};
use self::mock_site_and_model::{Model, Site};

const ACTION: &str = "Allow this action?";
const FORM: &str = "<title>Newsletter</title><form method=post action=/join>\
    <label>Email <input name=email type=email value=meera.joshi@example.org></label> <button>Subscribe</button></form>";

/// The gate asks once in a task on a machine that lacks a model.
fn let_the_gate_pass(desktop: &Desktop, screen: &Screen) {
    if let Some(question) = screen.question("Send this to the model?") {
        approve(desktop, question);
    }
}

fn approve(desktop: &Desktop, question: &Node) {
    desktop.click("Approve");
    desktop.until("the question to go", |screen| screen.interface.find(|node| node.is_same(question)).is_none());
}

/// Approves everything until the goal has ended, and returns the words of each action's approval.
#[track_caller]
fn approve_until_the_end(desktop: &Desktop) -> Vec<String> {
    let mut approvals = Vec::new();
    loop {
        let asks = |screen: &Screen| screen.interface.find(|node| node.name == "Approve" && node.is(ENABLED)).is_some();
        let screen = desktop.until("a question or the end", |screen| asks(screen) || has_ended(screen));
        if let Some(question) = screen.question(ACTION) {
            approvals.push(question.words());
            approve(desktop, question);
        } else if asks(&screen) {
            let_the_gate_pass(desktop, &screen);
        } else {
            return approvals;
        }
    }
}

/// The conversation holds an outcome, and nothing runs.
fn has_ended(screen: &Screen) -> bool {
    let Some(log) = screen.interface.find(|node| node.name == "Conversation") else { return false };
    let stopped = screen.interface.find(|node| node.name == "Stop").is_none();
    stopped && log.find(|node| node.role == role::HEADING).is_some()
}

/// Saves the last receipt through the menu, and returns the file's text.
fn save_receipt(desktop: &Desktop, name: &str) -> String {
    desktop.click("File");
    desktop.click("Save the last receipt");
    desktop.choose_file(&desktop.path(name));
    desktop.see(&format!("It is saved as {}", desktop.path(name).display()));
    std::fs::read_to_string(desktop.path(name)).unwrap()
}

#[track_caller]
fn assert_holds_none(receipt: &str, values: &[&str]) {
    let mut receipt: Value = serde_json::from_str(receipt).unwrap();
    assert!(receipt["request"]["screenshot"].take().as_str().unwrap().starts_with("data:image/"));
    let fold = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    for value in values {
        assert!(!fold(&receipt.to_string()).contains(&fold(value)), "{value} is in {receipt}");
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn both_demo_sites_run_to_their_end() {
    let values =
        ["Ananya", "Kulkarni", "ananya.k03@example.org", "9000073164", "ZZXPK4821M", "999948216739", "2003-08-14"];
    let desktop = Desktop::new().start(&["demo"]);
    desktop.see("Offline planner (rule-based)");
    desktop.see_page("Merit scholarship application");
    desktop.click("Run");
    let submission = approve_until_the_end(&desktop).pop().unwrap();
    let screen = desktop.see_page("Application received");
    for value in values {
        assert!(submission.contains(value), "{value} was not shown in {submission}");
        assert!(screen.page.contains(value), "{value} did not reach the site: {}", screen.page);
    }
    assert!(submission.contains("Goes to http://127.0.0.1:"), "{submission}");
    desktop.click("Nothing left this computer");
    let screen = desktop.see("Enlarge the redacted picture");
    let timed = r"(?s)\nRead [\d.]+ m?s.*\nDetect \d.*\nHide \d.*\nCheck \d.*\nThink \d.*\nAct \d.*\nDone\n";
    assert!(regex::Regex::new(timed).unwrap().is_match(&screen.interface.words()), "{}", screen.interface.words());

    let receipt = save_receipt(&desktop, "form.json");
    assert!(receipt.contains("Application received") && receipt.contains("PAN_1"));
    assert_holds_none(&receipt, &values);

    desktop.click("Enlarge the redacted picture");
    desktop.until("the picture", |screen| screen.interface.find(|node| node.role == role::IMAGE).is_some());
    desktop.click("Back to the page");

    desktop.click("Citizen services");
    desktop.until("the second goal", |screen| screen.field("Goal").is_some_and(|goal| goal.text.starts_with("Find")));
    desktop.click("Run");
    approve_until_the_end(&desktop);
    desktop.see("Over to you");
    desktop.click("One-time code");
    desktop.type_in("One-time code", "482913");
    desktop.click("Resume");
    desktop.see("Resumed");
    approve_until_the_end(&desktop);
    desktop.see("\nDone\n");
    assert!(desktop.see_page("Correction received").page.replace(' ', "").contains("9000048125"));
    assert_holds_none(&save_receipt(&desktop, "services.json"), &["9000048125", "482913"]);
}

#[test]
fn stop_ends_a_request_and_a_question_and_the_task_goes_on_after_resume() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("Subscribe me");
    let unanswered = model.asked(&desktop);
    desktop.click("Stop");
    desktop.see("Stopped");
    unanswered.act_on("Subscribe", json!({"type": "click"}));

    desktop.click("Resume");
    model.asked(&desktop).act_on("Subscribe", json!({"type": "click"}));
    desktop.see(ACTION);
    desktop.press("ctrl+period");
    desktop.until("the question to go", |screen| has_ended(screen) && !screen.says(ACTION));

    desktop.click("Resume");
    let request = model.asked(&desktop);
    assert_eq!(site.received(), [""; 0]);
    request.act_on("Subscribe", json!({"type": "click"}));
    desktop.click("Approve");
    model.asked(&desktop).finish("You are subscribed");
    desktop.see("You are subscribed");
    assert_eq!(site.received(), ["/join email=meera.joshi%40example.org"]);
}

#[test]
fn a_follow_up_continues_the_conversation_and_a_new_task_forgets_it() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("Which address is this");
    model.asked(&desktop).refuse(StatusCode::UNAUTHORIZED);
    assert!(desktop.see("Failed").says("OPENAI_API_KEY"));
    desktop.click("Resume");
    model.asked(&desktop).finish("It is EMAIL_1");
    desktop.see("It is meera.joshi@example.org");

    desktop.give_goal("Is that all");
    let follow_up = model.asked(&desktop);
    assert!(follow_up.text().contains("Which address is this"), "{}", follow_up.text());
    let sent = follow_up.body.clone();
    assert!(save_receipt(&desktop, "receipt.json").contains(&sent), "the receipt holds the very bytes");

    desktop.click("New task");
    assert!(!desktop.see("What should be done here?").says("meera.joshi"));
    follow_up.finish("A late answer");
    desktop.give_goal("Start afresh");
    let fresh = model.asked(&desktop);
    assert!(!fresh.text().contains("Which address is this"), "{}", fresh.text());
    fresh.finish("A fresh answer");
    assert!(!desktop.see("A fresh answer").says("A late answer"));
}

#[test]
fn markup_from_a_page_or_a_model_stays_text() {
    let markup = r#"<img src=x onerror=document.body.remove()><a href=/out>Go</a><button>Fake</button>"');"#;
    let escaped = markup.replace('<', "&lt;");
    let page = format!(
        "<title>{escaped}</title><form method=post action=/join onsubmit='return confirm(document.title)'><label>{escaped} <input name=note value=kept></label>\
         <button>Send \u{202e}{escaped}</button></form>"
    );
    let (site, model) = (Site::of(&[("/", &page)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    let assert_inert = |screen: &Screen| {
        let made = |node: &Node| node.role == role::LINK || node.name == "Fake";
        let is_ours = |node: &Node| ["picture", "computer", "is working"].iter().any(|own| node.name.contains(own));
        let foreign = |node: &Node| node.role == role::IMAGE && !is_ours(node);
        assert!(screen.interface.find(foreign).is_none(), "{}", screen.interface.words());
        assert!(screen.interface.find(made).is_none(), "{}", screen.interface.words());
        assert!(screen.says("New task") && !screen.says("\u{202e}"));
    };
    let titled = |node: &Node| node.name.starts_with(&markup[..60]) && node.name.ends_with("PRIVIS");
    assert_inert(&desktop.until("the window's title", |screen| screen.everything.find(titled).is_some()));

    desktop.give_goal(markup);
    let request = model.asked(&desktop);
    let click = json!({"type": "click", "targetId": mock_site_and_model::id_in(&request.text(), "Send")});
    request.answer(json!({"action": click, "rationale": markup}));
    let asks = |screen: &Screen| screen.question(ACTION).is_some_and(|asked| asked.words().contains(&markup[..40]));
    assert_inert(&desktop.until("the approval", asks));
    desktop.click("Approve");
    assert_inert(&desktop.see("Say yes to “<img src=x"));
    desktop.press("ctrl+d");
    desktop.click("Approve");

    let answer = format!("</script>${{1}} {markup} ![x]({0}/out) {0}/out", site.origin);
    model.asked(&desktop).finish(&answer);
    assert_inert(&desktop.see(&answer));
    desktop.click("Receipt 1");
    assert_inert(&desktop.see("Exact bytes"));
    for (keys, heading) in [("ctrl+shift+h", "Export JSON"), ("ctrl+shift+o", "Remove <img src=x")] {
        desktop.press(keys);
        assert_inert(&desktop.see(heading));
    }
    assert_eq!(site.received(), ["/join note=kept"]);
}
