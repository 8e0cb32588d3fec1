//! What people reach for in any browser, and the panel's place in it.

use axum::Router;
use axum::routing::get;

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};
use crate::harness::Server;

#[test]
fn the_context_menu_opens_a_link_asks_about_a_thing_and_hides_one() {
    let page = "<title>Account</title><a href=/out>Sign out</a><p><a href=/rules>Rules</a><p><button>Project Kingfisher</button>\
        <p>Balance <button>₹48,213.50</button>";
    let (site, model) = (Site::of(&[("/", page), ("/rules", "<title>The rules</title>")]), Model::start());
    let desktop = model.desktop().with_keyring().start(&[&site.origin]);
    let choose = |name, entry| {
        desktop.click_with(3, name);
        desktop.click(entry);
    };
    choose("Rules", "Open link in new tab");
    desktop
        .until("a tab behind", |screen| screen.tabs() == ["Account", "The rules"] && screen.page.contains("Balance"));
    choose("Project Kingfisher", "Hide this from the model");
    desktop.see("It is now hidden from the model");
    choose("₹48,213.50", "Ask about this");
    desktop.see("About “₹48,213.50”:");
    desktop.keys("is it due?\r");
    let text = model.asked(&desktop).text();
    assert!(
        text.contains("About “₹AMOUNT_1”: is it due?") && !text.contains("Kingfisher") && !text.contains("48,213"),
        "{text}"
    );
}

#[test]
fn the_panel_is_resized_and_hidden_and_the_goal_box_stays() {
    let (site, model) = (Site::of(&[("/", "<button style=width:100%>Wide</button>")]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    let width = |desktop: &Desktop| desktop.bounds("Wide")[2];
    let ([x, y, first, _], _) = (desktop.bounds("Wide"), desktop.bounds("Goal"));
    desktop.drag([x + first + 10, y + 200], [x + first - 190, y + 200]);
    desktop.wait("a wider panel", || (width(&desktop) < first - 150).then_some(()));
    desktop.press("F9");
    desktop.wait("the whole width", || (width(&desktop) > first + 300).then_some(()));

    let desktop = desktop.quit().start(&[&site.origin]);
    assert!(!desktop.see("Show the panel").says("New task"));
    desktop.give_goal("Look around");
    model.asked(&desktop).finish("Seen");
    assert!(desktop.see("Seen").says("Sent; nothing personal was found"));
    desktop.wait("the chosen width", || (width(&desktop) < first - 150).then_some(()));
    let narrow = width(&desktop);
    desktop.press("F11");
    desktop.wait("the whole screen", || (width(&desktop) > narrow + 100).then_some(()));
}

#[test]
#[ignore = "run by `make test-slow`"]
fn downloads_are_listed_and_opened_and_pages_and_pdfs_are_saved_under_their_names() {
    let pdf =
        [("content-type", "application/pdf"), ("content-disposition", "inline; filename=\"March statement.pdf\"")];
    let page = "<title>Files: all</title><a href=/notes.txt download>Notes</a> <a href=/get?id=7>Statement</a>";
    let routes = Router::new()
        .route("/", get(axum::response::Html(page)))
        .route("/notes.txt", get("Bring the form"))
        .route("/get", get((pdf, &include_bytes!("../../../demo-portal/sites/services/statement.pdf")[..])));
    let site = Server::bind("127.0.0.1").serve(routes);
    let desktop = Desktop::new().with_downloads().with_program_for("text/plain").start(&[&site.origin]);
    desktop.click("Notes");
    desktop.see("notes.txt is in your Downloads folder");
    desktop.press("ctrl+s");
    desktop.choose_file(&desktop.path("page.mhtml"));
    desktop.see("It is saved as");
    assert!(std::fs::read_to_string(desktop.path("page.mhtml")).unwrap().contains("Files: all"));
    desktop.click("Statement");
    desktop.until("its name", |screen| screen.tabs() == ["March statement.pdf"] && screen.page.contains("Salary"));
    desktop.press("ctrl+s");
    desktop.press("ctrl+j");
    desktop.click("Open notes.txt");
    assert!(desktop.opened().ends_with("saved/notes.txt"));
    desktop.click("Open March statement.pdf");
    desktop.until("the file", |screen| screen.tabs().len() == 2 && screen.page.contains("Salary"));
}

#[test]
#[ignore = "run by `make test-slow`"]
fn it_becomes_the_default_browser_and_still_offers_another_for_what_it_lacks() {
    let site = Site::of(&[
        ("/", "<button onclick=\"PublicKeyCredential.isConditionalMediationAvailable()\">Quick entry</button>"),
        ("/call", "<button>Start the video KYC</button>"),
        ("/film", "<video controls><source src=/a type='video/x-unknown'></video>"),
    ]);
    let desktop = Desktop::new().with_program_for("x-scheme-handler/https").start(&[&site.origin]);
    desktop.press("ctrl+comma");
    desktop.click("Make PRIVIS the default browser");
    desktop.see("PRIVIS is your default browser");
    assert!(
        std::fs::read_to_string(desktop.path("mimeapps.list"))
            .unwrap()
            .contains("x-scheme-handler/http=userapp-PRIVIS")
    );
    desktop.press("F1");
    assert!(desktop.see("Give the agent a goal").says("Ctrl+Shift+B"));
    desktop.choose("Help", "About PRIVIS");
    desktop.see(concat!("Version ", env!("CARGO_PKG_VERSION"), ", on WebKitGTK 2."));
    desktop.press("Escape");

    desktop.click("Quick entry");
    desktop.see("This site asks for a passkey");
    desktop.click("Open in another browser");
    assert_eq!(desktop.opened(), format!("{}/", site.origin));
    desktop.go_to(&format!("{}/call", site.origin));
    desktop.click("Start the video KYC");
    desktop.see("voice or video calls");
    desktop.go_to(&format!("{}/film", site.origin));
    desktop.see("A codec may be missing");
}
