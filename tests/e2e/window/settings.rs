//! The first run, the menu's choices and the settings file.

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use tokio::sync::watch;

use super::accessibility_tree::state::CHECKED;
use super::desktop::{Desktop, Screen};
use super::mock_site_and_model::{Model, Site};
use super::{FORM, approve_until_the_end};
use crate::harness::{Server, privis};

fn ticked(screen: &Screen) -> Vec<&str> {
    let ticked = screen.everything.all().into_iter().filter(|node| node.is(CHECKED) && !node.name.starts_with("The "));
    ticked.map(|node| node.name.split([' ', ':']).next().unwrap()).collect()
}

#[test]
fn the_menu_switches_model_and_mode_and_a_restart_keeps_them() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let desktop = model.desktop().reading_menus().start(&[&site.origin]);
    assert_eq!(ticked(&desktop.see("· Confirm")), ["Automatic", "Automatic", "Confirm", "OpenAI"]);

    desktop.click("Model");
    desktop.click("Offline");
    desktop.see("Offline planner (rule-based) · Confirm");
    desktop.click("Agent");
    desktop.click("Suggest");
    desktop.see("Offline planner (rule-based) · Suggest");

    desktop.give_goal("Click Subscribe");
    approve_until_the_end(&desktop);
    desktop.see("Suggested, not done");
    desktop.see("Nothing left this computer");
    assert_eq!(site.received(), [""; 0]);

    let desktop = desktop.quit().start(&[]);
    assert_eq!(
        ticked(&desktop.see("Offline planner (rule-based) · Suggest")),
        ["Automatic", "Automatic", "Suggest", "Offline"]
    );
}

#[test]
fn a_mistake_in_the_settings_is_shown_and_kept() {
    let model = Model::start();
    let desktop = model.desktop();
    let (settings, mistaken) = (desktop.path("home/settings.toml"), "version = 1\nmodel = offline\n");
    std::fs::create_dir(desktop.path("home")).unwrap();
    std::fs::write(&settings, mistaken).unwrap();
    let desktop = desktop.start(&[]);
    desktop.see("settings.toml, line 2");
    desktop.see("Offline planner (rule-based) · Confirm");
    desktop.click("Agent");
    desktop.click("Trusted flow");
    desktop.see("· Trusted flow");
    assert_eq!(std::fs::read_to_string(&settings).unwrap(), mistaken);
}

#[test]
fn the_first_download_runs_behind_a_usable_window_and_its_failure_is_told() {
    let given_up = Arc::new(watch::Sender::new(false));
    let stall = given_up.clone();
    let mirror = Server::bind("127.0.0.1").serve(Router::new().fallback(async move || {
        stall.subscribe().wait_for(|given_up| *given_up).await.ok();
        StatusCode::NOT_FOUND
    }));
    let (site, models) = (Site::of(&[("/", FORM)]), tempfile::tempdir().unwrap());
    let desktop = Desktop::new().env("PRIVIS_MODELS_MIRROR", &mirror.origin);
    let desktop = desktop.env("PRIVIS_MODELS", models.path().to_str().unwrap()).start(&[]);
    desktop.see("Downloading the on-device models");

    desktop.type_in("Address", &site.origin);
    desktop.press("Return");
    desktop.see_page("Subscribe");
    desktop.give_goal("Click Subscribe");
    desktop.click("Stop");
    desktop.see("Stopped");

    given_up.send_replace(true);
    desktop.see("A detector is missing");
    desktop.click("Resume");
    let asked = desktop.until("the gate's question", |screen| screen.question("Send this to the model?").is_some());
    assert!(asked.says("privis models fetch") && !asked.says("to this device"), "{}", asked.interface.words());
    desktop.press("Escape");
    desktop.see("nothing was sent");
}

#[test]
fn without_a_display_it_says_how_to_get_one() {
    let home = tempfile::tempdir().unwrap();
    let ended = privis(home.path()).env("GDK_BACKEND", "x11").arg("demo").output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("there is no display; start PRIVIS from a desktop"));
}
