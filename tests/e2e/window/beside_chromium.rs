//! The window as a panel beside an installed Chromium.

use super::desktop::Desktop;
use super::mock_site_and_model::Site;
use super::{FORM, approve_until_the_end};

#[test]
fn the_panel_works_a_page_in_the_browsers_own_window_which_keeps_no_address() {
    let site = Site::of(&[("/", FORM), ("/unusual-path", FORM)]);
    let desktop = Desktop::new().with_file("home/settings.toml", "engine = \"chromium\"").start(&[&site.origin]);
    desktop.go_to(&format!("{}/unusual-path", site.origin));
    desktop.give_goal("Click Subscribe");
    desktop.see("Allow this action?");
    desktop.screenshot("beside-chromium");
    approve_until_the_end(&desktop);
    assert_eq!(site.received().len(), 1);

    desktop.click("New task");
    let desktop = desktop.quit();
    assert!(desktop.path("home/sites/chromium/Local State").exists());
    assert_eq!(desktop.files_holding("unusual-path").iter().filter(|path| !path.ends_with("audit.sqlite")).count(), 0);
}

#[test]
fn without_the_browser_the_pages_stay_in_the_window() {
    let site = Site::of(&[("/", "<h1>Herons</h1>")]);
    let desktop =
        Desktop::new().env("PRIVIS_ENGINE", "chromium").env("PRIVIS_BROWSER", "/no/browser").start(&[&site.origin]);
    assert!(desktop.see_page("Herons").says("Pages are shown in this window, since the browser /no/browser"));
}
