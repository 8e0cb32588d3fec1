//! The window on X11 and Wayland, at each scale and zoom: masks cover their values, and clicks and keys land.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::accessibility_tree::state::ENABLED;
use super::desktop::Desktop;
use super::mcp::Client;
use super::mock_site_and_model::{Site, id_in};
use crate::harness::FaultyWebKit;
use crate::leaks::is_ink;

/// Values in magenta at opposite corners, and a target so small that a click which is off misses it.
const PAGE: &str = "<style>body{font:11px 'Liberation Sans';height:200vh}b{color:#c0c}p,button{position:fixed;margin:0}</style>\
    <p style=top:2px;left:2px>PAN: <b>AKLPV4821R</b><p style=bottom:2px;right:20px><b>vq62@example.org</b></p>\
    <button aria-label='Show more' style='top:60%;left:70%;width:6px;height:6px;padding:0;border:0' \
    onclick=\"fetch('/clicked?' + innerWidth)\"></button>\
    <input aria-label=Topic style=margin-top:30px onkeyup=\"value == 'Tax' && fetch('/typed')\">";
const MISALIGNED: &str = "pixels off at this zoom";

/// A client's call, with a user who lets the gate pass. Returns the text, the picture and whether the gate had doubted
/// the alignment.
fn call(
    desktop: &Desktop,
    client: &mut Client,
    tool: &str,
    arguments: Value,
) -> (String, Option<image::RgbImage>, bool) {
    client.begin(tool, arguments);
    let mut doubted = false;
    let line = desktop.wait("a tool's result", || {
        client.lines.try_recv().ok().or_else(|| {
            let screen = desktop.look()?;
            let question = screen.question("Send this to the model?")?;
            question.find(|node| node.name == "Approve" && node.is(ENABLED))?;
            doubted |= question.words().contains(MISALIGNED);
            desktop.activate("Approve");
            desktop.until("the question to go", |now| now.interface.find(|node| node.is_same(question)).is_none());
            None
        })
    });
    let content = &serde_json::from_str::<Value>(&line).unwrap()["result"]["content"];
    let decode = |data| image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8();
    (content[0]["text"].as_str().expect(&line).into(), content[1]["data"].as_str().map(decode), doubted)
}

fn open(desktop: Desktop, site: &Site) -> (Desktop, Client) {
    let mut desktop = desktop.launch(&["mcp", &site.origin, "--mode", "trusted"]);
    let client = Client::greet(desktop.pipes());
    (desktop, client)
}

fn zoom(desktop: &Desktop, item: &str, times: usize, shown: &str) {
    (0..times).for_each(|_| desktop.activate(item));
    desktop.see(shown);
}

fn works_at_every_zoom(desktop: Desktop, scale: u32) {
    let report = String::from_utf8(desktop.command(&["doctor"]).output().unwrap().stdout).unwrap();
    assert!(report.contains(&format!("pixels at scale {scale}.00")), "{report}");
    assert!(report.lines().all(|line| !line.starts_with("fault") || line.contains("faces")), "{report}");

    let site = Site::of(&[("/", PAGE)]);
    let (desktop, mut client) = open(desktop, &site);
    let mut check = |zoom: &str| {
        let (text, picture, doubted) = call(&desktop, &mut client, "take_screenshot", json!({}));
        assert!(text.contains("PAN_1") && text.contains("EMAIL_1") && !doubted, "at {zoom}: {text}");
        let picture = picture.unwrap_or_else(|| panic!("no picture at {zoom}"));
        assert_eq!(picture.pixels().filter(|pixel| is_ink(pixel)).count(), 0, "values show at {zoom}");
        let before = site.received().len();
        let (text, ..) = call(&desktop, &mut client, "click", json!({"targetId": id_in(&text, "Show more")}));
        desktop.wait(&format!("a click at {zoom}: {text}"), || (site.received().len() > before).then_some(()));
    };
    check("100%");
    for (item, times, shown) in
        [("Zoom out", 4, "50%"), ("Zoom in", 1, "67%"), ("Zoom in", 1, "80%"), ("Zoom in", 1, "90%")]
            .into_iter()
            .chain([("Zoom in", 2, "110%")])
            .chain(["125%", "150%", "175%", "200%", "300%"].map(|shown| ("Zoom in", 1, shown)))
    {
        zoom(&desktop, item, times, shown);
        check(shown);
    }
    let widths: std::collections::HashSet<_> = site.received().into_iter().collect();
    assert_eq!(widths.len(), 11, "each zoom gives the page another width: {widths:?}");

    let (text, ..) = call(&desktop, &mut client, "snapshot", json!({}));
    let (text, ..) = call(&desktop, &mut client, "type", json!({"targetId": id_in(&text, "Topic"), "text": "Tax"}));
    desktop.wait(&format!("keys: {text}"), || site.received().contains(&"/typed".into()).then_some(()));
}

#[test]
fn the_masks_are_checked_again_when_the_zoom_changes() {
    let (webkit, site) = (FaultyWebKit::shifting(5, 1.05), Site::of(&[("/", PAGE)]));
    let (desktop, mut client) = open(Desktop::new().env("LD_PRELOAD", &webkit.library), &site);
    let mut picture_and_doubt = || {
        let (_, picture, doubted) = call(&desktop, &mut client, "take_screenshot", json!({}));
        (picture.is_some(), doubted)
    };
    assert_eq!(picture_and_doubt(), (true, false));
    zoom(&desktop, "Zoom in", 1, "110%");
    assert_eq!(picture_and_doubt(), (false, true));
    zoom(&desktop, "Zoom out", 2, "90%");
    assert_eq!(picture_and_doubt(), (true, false));
}

#[test]
#[ignore = "run by `make test-desktops`"]
fn x11_at_scale_1() {
    works_at_every_zoom(Desktop::new(), 1);
}

#[test]
#[ignore = "run by `make test-desktops`"]
fn x11_at_scale_2() {
    works_at_every_zoom(Desktop::new().env("GDK_SCALE", "2"), 2);
}

#[test]
#[ignore = "run by `make test-desktops`"]
fn wayland_at_scale_1() {
    works_at_every_zoom(Desktop::new().on_wayland(1), 1);
}

#[test]
#[ignore = "run by `make test-desktops`"]
fn wayland_at_scale_2() {
    works_at_every_zoom(Desktop::new().on_wayland(2), 2);
}
