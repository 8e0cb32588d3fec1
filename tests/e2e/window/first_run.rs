//! The first start, on a machine that has no models yet.

use axum::Router;
use axum::body::Body;
use futures_util::{StreamExt, stream};

use super::approve_until_the_end;
use super::desktop::Desktop;
use super::mock_site_and_model::Site;
use crate::harness::Server;

#[test]
fn it_explains_itself_and_can_be_used_while_the_models_come() {
    let begun = async || {
        let first = stream::iter([Ok::<_, std::io::Error>(vec![0; 1_500_000])]);
        Body::from_stream(first.chain(stream::pending()))
    };
    let (mirror, desktop) = (Server::bind("127.0.0.1").serve(Router::new().fallback(begun)), Desktop::new());
    let cache = desktop.path("cache").display().to_string();
    let desktop = desktop.env("XDG_CACHE_HOME", &cache).env("PRIVIS_MODELS_MIRROR", &mirror.origin).start(&[]);
    let screen = desktop.see(" MB of ");
    for words in ["read on this device", "a placeholder or a mask", "only to its own site", "Downloading the on-device"]
    {
        assert!(screen.says(words), "{words}");
    }

    desktop.click("Connect a model");
    desktop.see("Save and test OpenAI");
    desktop.press("Escape");
    desktop.click("Try it on a demo");
    assert!(desktop.see_page("Scholarship Portal").says("Downloading the on-device models"));
}

#[test]
fn with_no_key_the_demo_adds_up_blind_and_then_gives_way_to_a_real_site() {
    let (site, desktop) = (Site::of(&[("/", "<h1>My own</h1>")]), Desktop::new().start(&[]));
    desktop.click("Try it on a demo");
    desktop.click("Bank: a blind");
    desktop.see_page("Lumina Marak");
    desktop.click("Run");
    let ended = ["46,247.55", "Nothing left this computer", "Connect a model"];
    let screen = desktop.until("the sum", |screen| ended.iter().all(|words| screen.says(words)));
    assert!(!screen.says("Detect\n"));
    desktop.click("Receipt 1");
    let receipt = desktop.see("The picture that was sent").question("Receipt").unwrap().words();
    assert!(receipt.contains("Withdrawals") && !receipt.contains("17,500") && !receipt.contains("Marak"), "{receipt}");
    desktop.go_to(&site.origin);
    desktop.until("the demo to go", |screen| screen.page.contains("My own") && !screen.says("Also in the demo"));
}

#[test]
#[ignore = "run by `make test-slow`"]
fn the_demos_hospital_shows_the_levels_and_a_routine() {
    let desktop = Desktop::new().with_keyring().with_downloads().start(&["demo"]);
    desktop.click("Hospital: levels");
    desktop.click("this file");
    desktop.see("patients.csv is in your Downloads folder");
    desktop.click("Run");
    approve_until_the_end(&desktop);
    desktop.see_page("The patient is registered");
    desktop.click("Save as a routine");
    desktop.enter("The routine’s name", "Book\n");
    desktop.click("For each row of a file");
    desktop.choose_file(&desktop.path("saved/patients.csv"));
    desktop.click("Start");
    desktop.see("3 of 3 rows are done");
    desktop.click("New task");
    for (page, words, level) in [("Visiting hours", "The wards", "Public"), ("Reports", "HbA1c", "Personal")] {
        desktop.click(page);
        desktop.see_page(words);
        desktop.press("ctrl+e");
        desktop.see(&format!("Privacy level: {level}"));
        desktop.press("ctrl+e");
    }
}
