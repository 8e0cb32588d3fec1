//! Routines in the window: shown by hand with no model, edited, and run for rows.

use super::desktop::Desktop;
use super::mock_site_and_model::Site;

const FORM: &str = "<title>Club</title><h1>New member</h1><form method=post action=/enrol onsubmit=\"return confirm('Enrol now?')\">\
    <p><label>Full name <input name=name></label><p><label>Desk password <input type=password name=key></label>\
    <fieldset><legend>Size</legend><label><input type=radio name=size value=s> Small</label>\
    <label><input type=radio name=size value=l> Large</label></fieldset>\
    <p><label><input type=checkbox name=news> Newsletter</label><p><button>Enrol</button></form>";

#[test]
fn a_task_shown_by_hand_runs_for_rows_with_its_secret_left_to_the_user() {
    let site = Site::of(&[("/", FORM)]);
    let desktop = Desktop::new().with_keyring().start(&[&site.origin]);
    desktop.see_page("New member");
    desktop.choose("Agent", "Record a routine by hand");
    desktop.see("Finish recording");
    desktop.enter("Full name", "Ishwari Gaikwad\thunter2hunter2");
    ["Large", "Newsletter", "Enrol"].into_iter().for_each(|name| desktop.click(name));
    desktop.screenshot("recording");
    desktop.press("Return");
    desktop.see_page("Received");
    desktop.click("Finish recording");
    desktop.see("You see to “Desk password” yourself");
    desktop.screenshot("editor");
    desktop.enter("The routine’s name", "Enrol\n");
    desktop.see("say yes to “Enrol now?”");
    desktop.screenshot("list");

    let rows = desktop.path("rows.csv");
    std::fs::write(&rows, "Full name,Size,Newsletter\nFarhan Qureshi,small,no\nTara Rao,Large,Y\n").unwrap();
    desktop.click("For each row of a file");
    desktop.choose_file(&rows);
    desktop.see("Tara Rao · Large · Y");
    desktop.screenshot("batch");
    desktop.click("Start");
    for (row, key) in [("Row 1 of 2", "first"), ("Row 2 of 2", "second")] {
        desktop.until(row, |screen| screen.says(row) && screen.says("Your turn"));
        desktop.enter("Desk password", key);
        desktop.screenshot("turn");
        desktop.click("I have done it");
    }
    desktop.see("2 of 2 rows are done");
    desktop.screenshot("results");
    std::fs::remove_file(rows).unwrap();
    assert_eq!(
        site.received()[1..],
        ["/enrol name=Farhan+Qureshi&key=first&size=s", "/enrol name=Tara+Rao&key=second&size=l&news=on"]
    );

    let desktop = desktop.quit();
    for value in ["Gaikwad", "Qureshi", "hunter2", "Desk password"] {
        assert!(desktop.files_holding(value).is_empty(), "{value} is in {:?}", desktop.files_holding(value));
    }
}
