//! Changing the language in the middle of a task.

use serde_json::json;

use super::mock_site_and_model::{Model, Site};
use super::{ACTION, FORM};

#[test]
fn the_window_changes_language_at_once_and_keeps_its_task_while_the_model_is_still_told_in_english() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("Whose address is this?");
    model.asked(&desktop).finish("It is EMAIL_1");
    desktop.see("It is meera.joshi@example.org");
    desktop.give_goal("Join the list");
    model.asked(&desktop).act_on("Subscribe", json!({"type": "click"}));
    desktop.until("the approval", |screen| screen.question(ACTION).is_some());

    desktop.choose("View", "हिन्दी");
    let screen = desktop.until("the approval in Hindi", |screen| screen.question("यह कदम उठाएँ?").is_some());
    assert!(screen.says("It is meera.joshi@example.org") && screen.says("हो गया"), "{}", screen.interface.words());
    desktop.click("मंज़ूर");
    model.asked(&desktop).answer(json!({"action": {"type": "navigate", "url": "file:///"}}));
    let request = model.asked(&desktop);
    let is_devanagari = |letter: char| ('\u{900}'..='\u{97f}').contains(&letter);
    assert!(request.text().contains("Refused") && !request.text().contains(is_devanagari), "{}", request.text());
    request.finish("Joined");
    desktop.see("Joined");
    assert_eq!(site.received(), ["/join email=meera.joshi%40example.org"]);

    desktop.click("लक्ष्य");
    desktop.type_in("लक्ष्य", "Half a goal");
    desktop.choose("दृश्य", "English");
    desktop.until("the draft", |screen| screen.field("Goal").is_some_and(|field| field.text == "Half a goal"));
    // The translated menu has kept its shortcuts.
    desktop.quit();
}
