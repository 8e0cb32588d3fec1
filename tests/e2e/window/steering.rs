//! Steering an agent at work, earlier goals, and a profile's document.

use serde_json::json;

use super::mock_site_and_model::{Model, Site, id_in};
use super::{ACTION, Desktop};

const FORM: &str = "<title>Help</title><form method=post action=/ask><p><label>Topic <input name=topic maxlength=9></label>\
    <p><label>Town <input name=town></label><p><button>Send</button></form>";

#[test]
fn the_agent_works_on_behind_another_tab_and_takes_a_correction_without_taking_the_keyboard() {
    let other = "<title>Notes</title><form action=/noted><label>Note <input name=note></label></form>";
    let (site, model) = (Site::of(&[("/", FORM), ("/notes", other)]), Model::start());
    let desktop = model.desktop().with_file("home/settings.toml", "mode = 'trusted'").start(&[&site.origin]);
    desktop.give_goal("Ask about rent");
    let request = model.asked(&desktop);
    desktop.press("ctrl+t");
    desktop.go_to(&format!("{}/notes", site.origin));
    desktop.enter("Note", "mine ");
    let (topic, town) = (id_in(&request.text(), "Topic"), id_in(&request.text(), "Town"));
    let then = [json!({"type": "click", "targetId": town}), json!({"type": "press", "key": "Escape"})];
    request.answer(json!({"action": {"type": "type", "targetId": topic, "text": "rent"}, "then": then}));
    let request = model.asked(&desktop);
    assert!(
        request.text().contains("\"rent\"") && !request.text().contains("Note") && request.body.contains(";base64,"),
        "{}",
        request.text()
    );
    desktop.keys("alone");
    desktop.see_page("mine alone");
    desktop.screenshot("behind");

    desktop.give_goal("Use the town of tara.rao@example.org");
    let text = model.asked(&desktop).text();
    assert!(
        text.contains("Use the town of EMAIL_1") && text.contains("Ask about rent") && !text.contains("Note"),
        "{text}"
    );
    assert!(site.received().is_empty());
}

#[test]
fn a_card_takes_a_corrected_value_and_a_reason_and_the_goal_is_kept() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().with_keyring().start(&[&site.origin]);
    desktop.choose("Agent", "Earlier goals");
    desktop.click("Keep goals and their answers");
    desktop.click("Back to the page");
    desktop.give_goal("Ask about quillon");
    model.asked(&desktop).act_on("Topic", json!({"type": "type", "text": "tax"}));
    desktop.click("No, because");
    desktop.screenshot("because");
    desktop.keys("It is about rent\r");
    let request = model.asked(&desktop);
    assert!(request.text().contains("It is about rent"));
    request.act_on("Topic", json!({"type": "type", "text": "rant"}));
    desktop.click("Correct Topic");
    desktop.keys("rent");
    desktop.screenshot("correct");
    desktop.click("Use my correction");
    desktop.until("the card again", |screen| {
        screen.question(ACTION).is_some_and(|card| card.words().contains("Type “rent”"))
    });
    desktop.click("Approve, and allow the harmless rest");
    model.asked(&desktop).act_on("Town", json!({"type": "type", "text": "Kochi"}));
    model.asked(&desktop).act_on("Send", json!({"type": "click"}));
    desktop.click("Approve");
    model.asked(&desktop).finish("It is sent, with zebrawood");
    desktop.see("Save as a routine");
    assert_eq!(site.received(), ["/ask topic=rent&town=Kochi"]);

    let desktop = desktop.quit().start(&[]);
    assert!(desktop.files_holding("zebrawood").is_empty());
    desktop.choose("Agent", "Earlier goals");
    desktop.see("It is sent, with zebrawood");
    desktop.screenshot("goals");
    desktop.click("Goal");
    desktop.press("Up");
    desktop.until("the goal", |screen| screen.field("Goal").is_some_and(|field| field.text == "Ask about quillon"));
}

#[test]
fn a_clients_photo_is_fitted_to_the_form_and_a_typed_value_is_kept() {
    let page = "<p><label>Photo (JPG, 20-50 KB, 200 x 230 pixels) <input type=file onchange=\"const [file] = files; \
        createImageBitmap(file).then(p => fetch(`/got?${file.type}&${p.width}x${p.height}&${file.size >= 20480 && file.size <= 50000}`))\"></label>\
        <p><label>Ward <input></label>";
    let (site, model) = (Site::of(&[("/", page)]), Model::start());
    let desktop: Desktop = model.desktop().with_keyring().start(&[&site.origin]);
    let photo = desktop.path("large.png");
    image::RgbImage::from_fn(1500, 1800, |x, y| image::Rgb([(x / 6) as u8, (y / 8) as u8, 90])).save(&photo).unwrap();
    desktop.press("ctrl+shift+f");
    desktop.click("Add a person");
    ["End", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.enter("What you call them", "Qureshi Traders\n");
    desktop.enter("Another field or account", "Loan account\n");
    desktop.keys("00771234\r");
    desktop.click("Add a file");
    desktop.choose_file(&photo);
    desktop.bounds("Remove Photo");
    desktop.screenshot("profile");
    std::fs::remove_file(photo).unwrap();

    desktop.give_goal("Apply for Qureshi Traders");
    model.asked(&desktop).act_on("Photo", json!({"type": "upload"}));
    desktop.click("Photo · Qureshi Traders");
    desktop.see("fitted to the form: JPG, 200 × 230 pixels");
    desktop.screenshot("upload");
    desktop.click("Approve");
    model.asked(&desktop).act_on("Ward", json!({"type": "request_user_input", "prompt": "Which ward?"}));
    desktop.type_in("Private value", "Kalvathy");
    desktop.click("Keep it in the profile");
    ["End", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.screenshot("keep");
    desktop.click("Fill in");
    model.asked(&desktop).finish("Done");
    assert_eq!(site.received(), ["/got?image/jpeg&200x230&true"]);
    desktop.press("ctrl+shift+f");
    desktop.until("the kept value", |screen| {
        screen.interface.find(|node| node.name == "Ward" && node.text == "Kalvathy").is_some()
    });
}
