//! Tabs, history and bookmarks: they come back, they are encrypted, and no model gets them.

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};

const PAGES: [(&str, &str); 3] = [
    ("/quillon", "<title>Zebrawood loans</title><h1>Loans</h1>"),
    ("/marigold", "<title>Kingfisher clinic</title><h1>Clinic</h1>"),
    ("/trains", "<title>Timetable</title><h1>Trains</h1>"),
];

fn assert_no_file_tells(desktop: &Desktop) {
    for word in ["quillon", "zebrawood", "marigold", "kingfisher"] {
        assert!(desktop.files_holding(word).is_empty(), "{word} is in {:?}", desktop.files_holding(word));
    }
}

#[test]
fn a_suggestion_is_drawn_over_the_page_and_takes_a_click() {
    let site = Site::of(&PAGES);
    let desktop = Desktop::new().with_keyring().with_file("home/settings.toml", "theme = 'dark'");
    let desktop = desktop.start(&[&format!("{}/marigold", site.origin)]);
    desktop.see_page("Clinic");
    desktop.go_to(&format!("{}/trains", site.origin));
    desktop.see_page("Trains");
    let [x, y, width, height] = desktop.bounds("Address");
    let row = [x + width - 20, y + height + 35];
    assert_eq!(desktop.pixel(row[0], row[1]), [255; 3]);
    desktop.enter("Address", "kingf");
    desktop.wait("the dark list", || (desktop.pixel(row[0], row[1])[0] < 100).then_some(()));
    desktop.drag(row, row);
    desktop.see_page("Clinic");
    desktop.wait("the whole page", || (desktop.pixel(row[0] - 40, row[1]) == [255; 3]).then_some(()));
}

#[test]
fn tabs_come_back_after_a_crash_and_visits_are_suggested_and_cleared() {
    let (site, model) = (Site::of(&PAGES), Model::start());
    let at = |path: &str| format!("{}{path}", site.origin);
    let desktop = model.desktop().with_keyring().start(&[&at("/quillon")]);
    desktop.see_page("Loans");
    desktop.press("ctrl+d");
    desktop.start_again(&[&at("/marigold")]);
    desktop.see_page("Clinic");
    desktop.start_again(&[&at("/trains")]);
    desktop.see_page("Trains");
    let ([x, y, ..], [far, ..]) = (desktop.bounds("Timetable"), desktop.bounds("Zebrawood loans"));
    desktop.drag([x + 20, y + 10], [far + 20, y + 10]);
    let order = ["Timetable", "Zebrawood loans", "Kingfisher clinic"];
    desktop.until("the tab to move", |screen| screen.tabs() == order);
    std::thread::sleep(std::time::Duration::from_millis(500));

    let desktop = desktop.kill().launch(&[]);
    desktop.until("the tabs", |screen| screen.tabs() == order && screen.page.contains("Trains"));
    assert_no_file_tells(&desktop);
    desktop.give_goal("Read this");
    let request = model.asked(&desktop);
    assert!(
        request.body.contains("Trains") && !request.body.contains("Zebrawood") && !request.body.contains("marigold")
    );
    request.finish("Read");
    desktop.click("Close Kingfisher clinic");
    desktop.click("Zebrawood loans");
    desktop.see_page("Loans");

    desktop.enter("Address", "KINGF");
    desktop.see(&at("/marigold").replace("http://", ""));
    ["Down", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.see_page("Clinic");
    desktop.enter("Address", "127.0");
    desktop.until("the site's name", |screen| screen.is_at(&site.origin.replace("http://", "")));
    desktop.press("ctrl+h");
    desktop.click("Remove Kingfisher clinic");
    desktop.until("one visit less", |screen| screen.says("Remove Timetable") && !screen.says("Remove Kingfisher"));
    assert_eq!(site.received(), [""; 0]);

    desktop.press("ctrl+shift+Delete");
    desktop.click("Clear it now");
    desktop.see("The browsing data is cleared");
    let desktop = desktop.quit().start(&[]);
    desktop.see("Zebrawood loans");
    desktop.press("ctrl+h");
    assert_eq!(desktop.see("No page is listed").tabs(), ["New tab"]);
    assert_no_file_tells(&desktop);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn without_a_keyring_they_wait_for_the_passphrase_and_can_be_turned_off() {
    let site = Site::of(&PAGES);
    let at = |path: &str| format!("{}{path}", site.origin);
    let released = include_str!("../../../fixtures/bookmarks/v1.json");
    let desktop = Desktop::new().with_file("home/bookmarks.json", released).start(&[&at("/quillon")]);
    desktop.see_page("Loans");
    desktop.press("ctrl+t");
    desktop.click("Enter a passphrase");
    desktop.enter("Passphrase", "plum tree by the gate\tplum tree by the gate\n");
    desktop.wait("the bookmarks to be encrypted", || desktop.files_holding("tax.example").is_empty().then_some(()));

    let desktop = desktop.quit().start(&[]).quit().start(&[]);
    desktop.click("Enter a passphrase");
    desktop.enter("Passphrase", "plum tree by the gate\n");
    desktop.until("the tab", |screen| screen.tabs().contains(&"Zebrawood loans") && screen.says("Remove Zebrawood"));
    desktop.press("ctrl+shift+o");
    desktop.see("पेंशन");
    desktop.press("ctrl+comma");
    desktop.click("Bring my tabs back");
    desktop.click("Remember the pages");
    desktop.go_to(&at("/marigold"));
    desktop.see_page("Clinic");

    let desktop = desktop.quit().env("PRIVIS_PASSPHRASE", "plum tree by the gate").start(&[]);
    desktop.press("ctrl+h");
    let screen = desktop.see("Remove Zebrawood");
    assert!(screen.tabs() == ["New tab"] && !screen.says("Kingfisher"));
    assert_no_file_tells(&desktop);
}
