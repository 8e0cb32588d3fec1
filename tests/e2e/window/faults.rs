//! The way back from a fault, in the window.

use serde_json::json;

use super::mock_site_and_model::{Model, Site};

#[test]
#[ignore = "run by `make test-slow`"]
fn reloading_frees_a_page_whose_script_never_yields_and_the_model_is_told_of_the_cut_action() {
    let page = "<h1 id=state>Fresh</h1><button id=more>Details</button><script>\
        more.onclick = () => { state.textContent = 'Stuck'; navigator.sendBeacon('/clicked', 'once'); for (;;); }</script>";
    let (site, model) = (Site::of(&[("/", page)]), Model::start());
    let desktop = model.desktop().with_file("home/settings.toml", "mode = 'trusted'").start(&[&site.origin]);
    desktop.give_goal("Show the details");
    let (request, [x, y, width, height]) = (model.asked(&desktop), desktop.bounds("Stop"));
    request.act_on("Details", json!({"type": "click"}));
    // A stalled page answers no screen reader, so nothing is looked at until it is free.
    desktop.wait("the click", || site.received().pop());
    let stop = [x + width / 2, y + height / 2];
    desktop.drag(stop, stop);
    desktop.press("ctrl+r");
    desktop.see_page("Fresh");
    desktop.click("Resume");
    assert!(model.asked(&desktop).text().contains("may have taken effect"));
    assert_eq!(site.received().len(), 1);
}
