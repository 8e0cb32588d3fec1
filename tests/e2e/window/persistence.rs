//! What lasts across a restart, what a private window forgets, and what clearing removes.

use super::accessibility_tree::state::FOCUSED;
use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};

const BANK: &str = "<title>Bank</title><p>Customer: Devika Raman</p><h1 id=state></h1>\
    <button onclick=\"document.cookie = 'session=token4417; max-age=9999'; localStorage.seen = 'stored5528'; show()\">Sign in</button>\
    <script>const show = () => state.textContent = `Known by ${document.cookie || 'nothing'} and ${localStorage.seen ?? 'nothing'}`; show()</script>";
const SIGNED_IN: &str = "Known by session=token4417 and stored5528";
const SIGNED_OUT: &str = "Known by nothing and nothing";

fn sign_in_and_work(desktop: &Desktop, model: &Model) {
    desktop.click("Sign in");
    desktop.see_page(SIGNED_IN);
    desktop.give_goal("Write to Devika Raman for me");
    model.asked(desktop).finish("Hello NAME_1");
    desktop.see("Hello Devika Raman");
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_restart_keeps_everything_but_what_the_page_showed() {
    let (site, model) = (Site::of(&[("/", BANK)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    sign_in_and_work(&desktop, &model);
    desktop.press("ctrl+d");
    desktop.choose("View", "Dark");
    desktop.click("New task");
    desktop.choose("View", "हिन्दी");
    desktop.see("यहाँ क्या करना है?");

    let desktop = desktop.quit().start(&[]);
    assert!(desktop.files_holding("Devika").is_empty(), "{:?}", desktop.files_holding("Devika"));
    let [x, y, ..] = desktop.bounds("डेमो आज़माएँ");
    desktop.wait("the dark theme", || (desktop.pixel(x - 10, y) < [60; 3]).then_some(()));
    desktop.choose("दृश्य", "English");
    desktop.see("What should be done here?");
    desktop.click("Bank");
    desktop.see_page(SIGNED_IN);

    desktop.press("ctrl+shift+h");
    assert!(desktop.see("Write to NAME_1 for me").says(&site.origin));
    desktop.click("Export CSV");
    desktop.choose_file(&desktop.path("audit.csv"));
    desktop.see("It is saved as");
    assert!(std::fs::read_to_string(desktop.path("audit.csv")).unwrap().contains(",Write to NAME_1 for me,"));
    desktop.enter("Search the timeline", "pension");
    desktop.see("No entry holds those words");
    desktop.click("Clear");
    desktop.click("Yes, do it");
    desktop.see("The timeline is empty");
    assert_eq!(desktop.files_holding("Write to NAME"), [desktop.path("audit.csv")]);
}

#[test]
fn clearing_signs_out_and_leaves_nothing_of_a_site() {
    let site = Site::of(&[("/", BANK)]);
    let desktop = Desktop::new().start(&[&site.origin]);
    desktop.click("Sign in");
    let stored = |desktop: &Desktop| ["token4417", "stored5528"].map(|value| !desktop.files_holding(value).is_empty());
    desktop.wait("the site's data on the disk", || (stored(&desktop) == [true; 2]).then_some(()));

    desktop.press("ctrl+shift+Delete");
    desktop.click("Clear it now");
    desktop.see("The browsing data is cleared");
    assert_eq!(stored(&desktop), [false; 2]);
    desktop.go_to(&site.origin);
    desktop.see_page(SIGNED_OUT);
}

#[test]
fn a_private_window_keeps_nothing() {
    let (site, model) = (Site::of(&[("/", BANK)]), Model::start());
    let desktop = model.desktop().start(&["--private", &site.origin]);
    desktop.see("Private window");
    sign_in_and_work(&desktop, &model);
    desktop.choose("Agent", "Suggest");
    desktop.press("ctrl+shift+m");
    desktop.enter("A word or phrase", "Customer\n");
    desktop.see("until this window closes");

    let desktop = desktop.quit();
    let kept = desktop.path("home").read_dir().into_iter().flatten().map(|entry| entry.unwrap().file_name());
    assert_eq!(kept.collect::<Vec<_>>(), [""; 0]);
    assert!(desktop.files_holding("token4417").is_empty() && desktop.files_holding("stored5528").is_empty());
}

#[test]
fn a_second_start_and_a_new_window_are_signed_in() {
    let site = Site::of(&[("/", BANK), ("/rates", &BANK.replace("<title>Bank", "<title>Rates"))]);
    let desktop = Desktop::new().start(&[&site.origin]);
    desktop.click("Sign in");
    desktop.see_page(SIGNED_IN);
    desktop.start_again(&[&format!("{}/rates", site.origin)]);
    desktop.until("a second tab", |screen| screen.tabs() == ["Bank", "Rates"] && screen.page.contains(SIGNED_IN));

    desktop.press("ctrl+n");
    desktop.until("a second window", |screen| screen.tabs() == ["New tab"] && screen.field("Address").is_some());
    desktop.wait("its keyboard", || {
        desktop.look()?.interface.find(|node| node.name == "Address" && node.is(FOCUSED)).map(drop)
    });
    desktop.keys(&format!("{}\r", site.origin));
    desktop.until("its page", |screen| screen.tabs() == ["Bank"] && screen.page.matches(SIGNED_IN).count() > 1);
    desktop.press("ctrl+shift+w");
    desktop.until("the first window", |screen| screen.tabs() == ["Bank", "Rates"]);
    desktop.quit();
}
