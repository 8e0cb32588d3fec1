//! The window under valgrind, on a page whose frames come and go. `make test-soak` runs it.

use std::time::{Duration, Instant};

use serde_json::json;

use super::mock_site_and_model::{Model, Site};

const PAGE: &str = "<h1>Frames</h1><button onclick=churn()>More</button><div id=frames></div><script>\
    function churn() { for (let n = 0; n < 3; n++) { const frame = document.createElement('iframe');\
    frame.src = '/frame'; document.getElementById('frames').prepend(frame) }\
    document.querySelectorAll('iframe:nth-child(n+5)').forEach((frame) => frame.remove()) }</script>";
/// Longer than the ten seconds after which WebKit replaces the JavaScript context of this process.
const REST: Duration = Duration::from_secs(12);

#[test]
#[ignore = "run by `make test-soak`"]
fn frames_that_come_and_go_between_rests_cause_no_invalid_access() {
    let minutes = std::env::var("SOAK_MINUTES").map_or(3, |minutes| minutes.parse().unwrap());
    let (site, model) = (Site::of(&[("/", PAGE), ("/frame", "<p>Rates and charges</p>")]), Model::start());
    let no_models = tempfile::tempdir().unwrap();
    let suppressions = concat!("--suppressions=", env!("CARGO_MANIFEST_DIR"), "/tests/e2e/window/valgrind.supp");
    let on_error = ["--error-exitcode=9", "--exit-on-first-error=yes"];
    // The collector scans the stack, and so reads undefined values by design.
    let valgrind = [&["valgrind", "--quiet", "--undef-value-errors=no", suppressions][..], &on_error].concat();
    // With these, valgrind sees each of WebKit's and GLib's allocations.
    let desktop = model.desktop().env("Malloc", "1").env("G_SLICE", "always-malloc").env("JSC_useJIT", "0");
    let desktop = desktop.env("PRIVIS_MODELS", no_models.path().to_str().unwrap()).under(&valgrind);
    let desktop = desktop.with_file("home/settings.toml", "mode = 'trusted'").start(&[&site.origin]);

    let (began, mut round) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_mins(minutes) {
        round += 1;
        desktop.give_goal("Show more");
        for action in [json!({"type": "click"}), json!({"type": "click"})] {
            model.asked(&desktop).act_on("More", action);
        }
        let request = model.asked(&desktop);
        std::thread::sleep(REST);
        request.answer(json!({"action": {"type": "find", "text": "Rates"}}));
        let request = model.asked(&desktop);
        assert!(request.text().contains("Rates and charges"), "{}", request.text());
        request.finish(&format!("Round {round} is over"));
        desktop.see(&format!("Round {round} is over"));
        desktop.press(if round % 2 == 0 { "ctrl+r" } else { "ctrl+0" });
    }
    desktop.quit();
}
