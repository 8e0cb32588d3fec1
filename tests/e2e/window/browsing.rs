//! The address bar, the buttons beside it, and tabs.

use super::desktop::{Desktop, Screen};
use super::world::Site;
use crate::harness::Server;

fn is_at(screen: &Screen, address: &str) -> bool {
    screen.field("Address").is_some_and(|field| field.text == address)
}

#[test]
fn an_unreachable_page_is_explained_and_the_window_stays_usable() {
    let gone = Server::bind("127.0.0.1").origin.replace("127.0.0.1", "127.0.0.3");
    let site = Site::of(&[("/", "<h1>First</h1><a href=/second>Onward</a>"), ("/second", "<h1>Second</h1>")]);
    let desktop = Desktop::new().start(&[&gone]);
    let screen = desktop.see("This page did not load");
    assert!(screen.says("check the address") && is_at(&screen, &format!("{gone}/")));

    desktop.give_goal("Fill in the form");
    desktop.see("Failed");

    desktop.go_to("javascript:alert(1)");
    desktop.see("That is not a web address");
    desktop.press("ctrl+l");
    desktop.type_in("Address", site.origin.trim_start_matches("http://"));
    desktop.press("Return");
    desktop.click("Onward");
    let screen = desktop.see_page("Second");
    assert!(!screen.says("This page did not load") && !screen.says("not a web address"));

    desktop.click("Back");
    desktop
        .until("the first page", |screen| screen.page.contains("First") && is_at(screen, &format!("{}/", site.origin)));
    desktop.click("Forward");
    desktop.see_page("Second");
    drop(site);
    desktop.click("Reload");
    desktop.see("This page did not load");
}

#[test]
fn a_page_has_no_way_to_the_interface_and_its_tabs_are_listed() {
    let page = "<title>Opener</title><a href=/other target=_blank>Elsewhere</a><input id=bait><script>
        const found = [window.ipc, window.webkit?.messageHandlers, window.privisReceive].filter(Boolean).length;
        const script = Object.assign(document.createElement('script'), {src: 'privis://app/main.js'});
        script.onload = script.onerror = (event) => fetch(`/probe?${found}-${event.type}`);
        document.head.append(script);
        setInterval(() => { bait.blur(); window.focus(); bait.focus(); }, 50);
        bait.oninput = () => fetch('/overheard');
        </script>";
    let site = Site::of(&[("/", page), ("/other", "<title>Opened</title><h1>In a tab</h1>")]);
    let desktop = Desktop::new().start(&[&site.origin]);
    desktop.wait("the page's probe", || site.received().pop());
    desktop.type_in("Goal", "words for the agent alone");
    assert_eq!(site.received(), ["/probe?0-error"]);

    desktop.click("Elsewhere");
    desktop
        .until("the new tab", |screen| screen.says("Close Opened") && is_at(screen, &format!("{}/other", site.origin)));
    desktop.click("Opener");
    desktop.until("the first tab", |screen| is_at(screen, &format!("{}/", site.origin)));
    desktop.click("Close Opened");
    desktop.until("one tab", |screen| !screen.says("Opened"));
}
