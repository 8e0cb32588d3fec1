//! Blocking trackers, a frame's cookies, and parts of a page that have no encryption.

use std::process::{Command, Stdio};

use super::desktop::Desktop;
use super::mock_site_and_model::Site;
use crate::harness::{Child, Server};

/// The shipped list names this script wherever it lies.
const PAGE: &str = "<h1>Rates</h1><script src=/matomo.js></script><script src=/own.js></script>";

fn load_until_blocked(desktop: &Desktop) {
    // The list is compiled at the first start.
    desktop.wait("a blocked tracker", || {
        desktop.press("F5");
        std::thread::sleep(std::time::Duration::from_secs(1));
        desktop.look().filter(|screen| screen.says("1 tracker is blocked"))
    });
}

#[test]
fn a_tracker_is_blocked_and_counted_until_its_site_is_switched() {
    let site = Site::of(&[("/", PAGE)]);
    let desktop = Desktop::new().with_keyring().start(&[&site.origin]);
    load_until_blocked(&desktop);
    let desktop = desktop.quit();
    let before = site.received().len();
    let desktop = desktop.launch(&[]);
    desktop.click("1 tracker is blocked");
    assert_eq!(site.received()[before..], ["/own.js"]);
    desktop.click("Block trackers on this site");
    desktop.wait("the tracker", || site.received()[before..].contains(&"/matomo.js".into()).then_some(()));
    desktop.quit().launch(&[]).see("Trackers are allowed on this site");
}

#[test]
#[ignore = "run by `make test-slow`"]
fn the_list_is_fetched_only_when_the_user_asks() {
    let (site, asked) = (
        Site::of(&[("/", "<script src=/own.js></script>")]),
        std::sync::Arc::new(std::sync::Mutex::new(vec!["[Adblock Plus 1.1]\n/own.js", "<h1>Sign in to the Wi-Fi"])),
    );
    let answers = asked.clone();
    let source = Server::bind("127.0.0.1")
        .serve(axum::Router::new().fallback(async move || answers.lock().unwrap().pop().unwrap()));
    let desktop = Desktop::new().env("PRIVIS_TRACKER_LIST", &source.origin);
    let cache = desktop.path("cache").display().to_string();
    let desktop = desktop.env("XDG_CACHE_HOME", &cache).start(&[&site.origin]);
    desktop.press("ctrl+comma");
    desktop.bounds("Update the list of trackers");
    assert_eq!(asked.lock().unwrap().len(), 2);
    desktop.click("Update the list of trackers");
    desktop.see("the answer was not a list of trackers");
    desktop.click("Update the list of trackers");
    desktop.see("The list of trackers is up to date");
    desktop.press("Escape");
    load_until_blocked(&desktop);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn an_encrypted_page_warns_of_plain_parts_and_its_frame_can_ask_for_cookies() {
    let (desktop, plain) = (Desktop::new(), Site::of(&[]));
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(desktop.path("")).stdout(Stdio::null()).stderr(Stdio::null());
        Child(command.spawn().unwrap())
    };
    let made = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost";
    assert!(openssl(made).0.wait().unwrap().success());
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let _server = openssl(&format!("s_server -WWW -accept 127.0.0.1:{port} -key key -cert cert"));
    let (own, foreign) = (format!("https://127.0.0.1:{port}"), format!("https://localhost:{port}"));
    let pay = "<button onclick=\"document.cookie = 'card=kept; SameSite=None; Secure; max-age=999'; append('!')\">Remember me</button>\
        <button onclick=\"document.requestStorageAccess().then(() => append(` ${document.cookie}`), () => append(' refused'))\">Pay</button>"
        .replace("append(", "this.append(");
    let certificate = desktop.path("cert").display().to_string();
    let desktop = desktop
        .with_file("form.html", &format!("<h1>Form</h1><form action={}><input></form>", plain.origin))
        .with_file(
            "picture.html",
            &format!("<h1>Picture</h1><img src={}/logo onerror=\"document.body.append('unloaded')\">", plain.origin),
        )
        .with_file("pay.html", &pay)
        .with_file("shop.html", &format!("<h1>Shop</h1><iframe src={foreign}/pay.html></iframe>"))
        .under(&[
            "bwrap",
            "--dev-bind",
            "/",
            "/",
            "--die-with-parent",
            "--ro-bind",
            &certificate,
            "/etc/ssl/certs/ca-certificates.crt",
        ])
        .start(&[&format!("{own}/form.html")]);
    desktop.see("Parts of this page come or go without encryption");
    desktop.go_to(&format!("{own}/picture.html"));
    desktop.until("the warning", |screen| screen.page.contains("unloaded") && screen.says("without encryption"));

    desktop.go_to(&format!("{foreign}/pay.html"));
    desktop.see("The connection is encrypted");
    desktop.click("Remember me");
    desktop.see_page("Remember me!");
    desktop.go_to(&format!("{own}/shop.html"));
    desktop.see_page("Shop");
    desktop.click("Pay");
    desktop.see("localhost, which is a part of this page, wants to use its own cookies");
    desktop.click("Allow");
    desktop.see_page("Pay card=kept");
}
