//! "What the model sees", and what the user hides, shows or closes there.

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Request, Site};

const TEAL: [u8; 3] = [0, 128, 128];
/// No detector has anything against the plan or its colour.
const PLAN: &str = "<title>Club</title><body style='font: 18px sans-serif'><h1>Membership</h1>\
    <p style='background: teal; color: white; width: 420px; padding: 30px'>Evening pottery for beginners</p>\
    <p>Weekend rambling</p><p>Mobile: 98765 01234</p><p><label>PIN <input type=password value=739184></label></p>";

fn ask(desktop: &Desktop, model: &Model) -> Request {
    desktop.give_goal("Read this");
    model.asked(desktop)
}

fn begin_anew(desktop: &Desktop) {
    desktop.click("New task");
    desktop.see("What should be done here?");
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_dragged_area_is_absent_from_the_request_and_stays_so_after_a_restart() {
    let (site, model) = (Site::of(&[("/", PLAN), ("/other", PLAN)]), Model::start());
    let desktop = model.desktop().with_keyring().start(&[&site.origin]);
    let request = ask(&desktop, &model);
    assert!(request.text().contains("Evening pottery") && request.share_of(TEAL) > 0.02);
    begin_anew(&desktop);

    desktop.press("ctrl+e");
    let [x, y, width, height] = desktop.bounds("Evening pottery");
    desktop.drag([x - 34, y - 34], [x + width.max(420) + 40, y + height + 34]);
    desktop.click("On this page");
    desktop.see("Private · marked by you");
    assert!(!model.was_asked(), "looking sends nothing");
    let assert_absent = |request: Request| {
        assert!(!request.body.contains("pottery") && request.text().contains("Weekend rambling"), "{}", request.text());
        assert_eq!(request.share_of(TEAL), 0.0);
    };
    assert_absent(ask(&desktop, &model));

    let desktop = desktop.quit().start(&[&site.origin]);
    assert_absent(ask(&desktop, &model));
    begin_anew(&desktop);
    desktop.go_to(&format!("{}/other", site.origin));
    assert!(ask(&desktop, &model).text().contains("Evening pottery"), "the mark was for one page");
    assert_eq!(desktop.quit().files_holding("pottery"), [""; 0].map(std::path::PathBuf::from));
}

#[test]
fn a_mask_explains_itself_and_a_false_alarm_is_shown_for_one_task_but_never_a_secret() {
    let (site, model) = (Site::of(&[("/", PLAN)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.see_page("Membership");
    desktop.press("ctrl+e");
    let told = |screen: &super::Screen| {
        screen.interface.all().iter().filter(|node| node.text.starts_with("Phone number · found by")).count()
    };
    desktop.bounds("Phone number · found by");
    let before = told(&desktop.see("Nothing is sent"));
    desktop.point_at("Phone number · found by");
    desktop.until("the mask's note", |screen| told(screen) > before);

    desktop.click("Secret · ");
    assert!(!desktop.see("This cannot be un-hidden").says("A false alarm"));
    desktop.press("Escape");
    desktop.click("Phone number · ");
    desktop.click("A false alarm");
    desktop.see("98765 01234");
    let request = ask(&desktop, &model);
    assert!(request.text().contains("98765 01234") && !request.text().contains("739184"));

    begin_anew(&desktop);
    assert!(!ask(&desktop, &model).text().contains("98765"));
}

#[test]
fn an_element_is_marked_by_keyboard_and_a_word_by_typing_it() {
    let (site, model) = (Site::of(&[("/", PLAN)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.see_page("Membership");
    desktop.press("ctrl+e");
    desktop.see("Nothing is sent");
    ["Tab", "Down", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.see("Mark this private");
    desktop.press("Return");
    desktop.see("Choose a passphrase to keep");

    desktop.click("Hide a word");
    desktop.enter("A word or phrase", " RAMBLING \n");
    desktop.see("Remove RAMBLING");
    let text = ask(&desktop, &model).text();
    assert!(text.contains("Weekend PRIVATE_") && text.contains("Membership") && !text.contains("pottery"), "{text}");

    begin_anew(&desktop);
    desktop.press("ctrl+shift+m");
    desktop.click("Remove RAMBLING");
    desktop.until("the word to go", |screen| !screen.says("RAMBLING"));
    assert!(ask(&desktop, &model).text().contains("Weekend rambling"));
}

#[test]
fn nothing_of_a_closed_site_is_sent() {
    let (site, model) = (Site::of(&[("/", PLAN)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.see_page("Membership");
    desktop.choose("Privacy", "Close this site");
    desktop.see("Closed to the agent");
    desktop.give_goal("Read this");
    desktop.see("127.0.0.1 is closed to the agent");
    assert!(!model.was_asked());

    desktop.click("Closed to the agent");
    desktop.click("Remove 127.0.0.1");
    desktop.see("No site is closed");
    assert!(ask(&desktop, &model).text().contains("Membership"));
}
