//! Approvals, private input and files.

use serde_json::json;

use super::accessibility_tree::state::{ENABLED, FOCUSED};
use super::mock_site_and_model::{Model, Site, id_in};
use super::{ACTION, FORM, has_ended};

const OUTLINE: [u8; 3] = [217, 107, 0];

#[test]
fn stray_keys_approve_nothing_and_a_denial_ends_the_task() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("Subscribe me");
    model.asked(&desktop).act_on("Subscribe", json!({"type": "click"}));
    let armed = |name: &'static str, states| {
        desktop.until(name, move |screen| screen.interface.find(|node| node.name == name && node.is(states)).is_some())
    };
    let asked = armed("Approve", ENABLED).question(ACTION).unwrap().words();
    assert!(asked.contains("meera.joshi@example.org") && asked.contains(&site.origin), "{asked}");
    let [x, y, _, height] = desktop.bounds("Subscribe");
    let is_outlined = || (2..7).any(|gap| desktop.pixel(x - gap, y + height / 2) == OUTLINE);
    desktop.wait("the target's outline", || is_outlined().then_some(()));

    for key in ["Return", "space", "KP_Enter", "y", "Tab", "Tab", "Tab"] {
        desktop.press(key);
    }
    // The keys are handled in order, so the question has outlived them all.
    armed("Deny", FOCUSED);
    desktop.click("Deny");
    assert!(desktop.until("the end", has_ended).says("Denied"));
    assert_eq!(site.received(), [""; 0]);
    desktop.wait("the outline to go", || (!is_outlined()).then_some(()));

    desktop.type_in("Goal", "Subscribe me after all");
    desktop.press("Return");
    model.asked(&desktop).act_on("Subscribe", json!({"type": "click"}));
    armed("Approve", ENABLED);
    desktop.press("alt+y");
    desktop.see_page("Received");
    assert_eq!(site.received(), ["/join email=meera.joshi%40example.org"]);
}

#[test]
fn private_input_and_a_file_reach_the_site_and_not_the_model() {
    let page = "<form method=post action=/claim enctype=multipart/form-data><label>Shop name <input name=shop>\
        </label><p><label>Proof <input name=proof type=file></label><p><button>Send</button></form>";
    let (site, model) = (Site::of(&[("/", page)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    std::fs::write(desktop.path("payslip.txt"), "what the file holds").unwrap();
    desktop.click("Agent");
    desktop.click("Trusted flow");
    desktop.see("· Trusted flow");

    desktop.give_goal("Make the claim");
    model.asked(&desktop).act_on("Shop name", json!({"type": "request_user_input", "prompt": "Which shop?"}));
    desktop.see("Which shop?");
    desktop.type_in("Private value", "marigold lantern");
    desktop.press("Return");

    model.asked(&desktop).act_on("Proof", json!({"type": "upload"}));
    desktop.click("Choose a file");
    desktop.choose_file(&desktop.path("payslip.txt"));
    desktop.see("It uploads a file");
    desktop.click("Approve");

    let request = model.asked(&desktop);
    let text = request.text();
    assert!(text.contains("PRIVATE_1") && !text.contains("marigold") && !text.contains("payslip"), "{text}");
    request.act_on("Send", json!({"type": "click"}));
    desktop.click("Approve");
    desktop.see_page("Received");
    let received = site.received().concat();
    assert!(received.contains("marigold lantern") && received.contains("what the file holds"), "{received}");
}

#[test]
fn a_submit_after_the_goal_waits_too_and_the_users_own_does_not() {
    let page = "<form id=f method=post action=/join><button>Join</button></form>\
        <button onclick=\"f.addEventListener('mouseover', () => f.submit(), {once: true})\">More</button>";
    let (site, model) = (Site::of(&[("/", page)]), Model::start());
    let desktop = model.desktop().with_file("home/settings.toml", "mode = 'trusted'").start(&[&site.origin]);
    desktop.see_page("More");
    desktop.give_goal("Look around");
    let request = model.asked(&desktop);
    let click = json!({"type": "click", "targetId": id_in(&request.text(), "More")});
    request.answer(json!({ "action": click }));
    model.asked(&desktop).finish("Seen");
    desktop.see("Seen");
    desktop.point_at("Join");
    desktop.see("It submits a form");
    desktop.click("Deny");
    desktop.until("the question to go", |screen| !screen.says("It submits a form") && screen.page.contains("More"));
    desktop.click("Join");
    desktop.see_page("Received");
}

#[test]
fn an_outline_follows_its_target_through_a_resize() {
    let (site, model) = (Site::of(&[("/", "<p align=center><button>Next</button>")]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("Go on");
    model.asked(&desktop).act_on("Next", json!({"type": "click"}));
    desktop.bounds("Approve");
    let [before, ..] = desktop.bounds("Next");
    desktop.resize(900, 600);
    let [x, y, _, height] =
        desktop.wait("the page to move", || Some(desktop.bounds("Next")).filter(|at| at[0] != before));
    desktop.wait("the outline", || (2..7).any(|gap| desktop.pixel(x - gap, y + height / 2) == OUTLINE).then_some(()));
}
