//! The address bar, the buttons beside it, and tabs.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::accessibility_tree::role;
use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};
use crate::harness::{Child, Server};

#[test]
fn an_unreachable_page_is_explained_and_the_window_stays_usable() {
    let gone = Server::bind("127.0.0.1").origin.replace("127.0.0.1", "127.0.0.3");
    let site = Site::of(&[("/", "<h1>First</h1><a href=/second>Onward</a>"), ("/second", "<h1>Second</h1>")]);
    let desktop = Desktop::new().start(&[&gone]);
    let screen = desktop.see("This page did not load");
    assert!(screen.says("The connection was refused. Check the address") && screen.is_at(&format!("{gone}/")));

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
        .until("the first page", |screen| screen.page.contains("First") && screen.is_at(&format!("{}/", site.origin)));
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
        .until("the new tab", |screen| screen.says("Close Opened") && screen.is_at(&format!("{}/other", site.origin)));
    desktop.click("Opener");
    desktop.until("the first tab", |screen| screen.is_at(&format!("{}/", site.origin)));
    desktop.click("Close Opened");
    desktop.until("one tab", |screen| !screen.says("Opened"));
}

#[test]
fn words_are_searched_for_and_tabs_open_close_and_return_by_their_keys() {
    let site =
        Site::of(&[("/", "<title>Pensions</title><a href=/rules>Rules</a>"), ("/rules", "<title>The rules</title>")]);
    let settings = format!("search = '{}/search?q=%s'", site.origin);
    let desktop = Desktop::new().with_file("home/settings.toml", &settings).start(&[&site.origin]);
    let home = format!("{}/", site.origin);
    desktop.click_with(2, "Rules");
    assert!(desktop.see("Close The rules").is_at(&home), "the new tab stays behind");

    desktop.press("ctrl+t");
    desktop.type_in("Address", "rate & rules");
    desktop.press("Return");
    desktop.see_page("Received");
    assert_eq!(site.received(), ["/search?q=rate%20%26%20rules"]);

    desktop.press("ctrl+Tab");
    desktop.until("the first tab", |screen| screen.is_at(&home));
    desktop.press("ctrl+w");
    desktop.until("it to close", |screen| !screen.says("Pensions"));
    desktop.press("ctrl+shift+t");
    desktop.until("it to return", |screen| screen.is_at(&home) && screen.says("comes from your computer"));
    desktop.until("the title", |screen| screen.everything.find(|node| node.name == "Pensions – PRIVIS").is_some());
}

#[test]
fn a_sign_in_window_talks_to_its_opener_and_closes_itself() {
    let opener = "<button onclick=open('/sign-in','','width=400')>Sign in</button>\
        <script>onmessage = (event) => document.body.append(`Welcome, ${event.data}`)</script>";
    let site = Site::of(&[
        ("/", opener),
        ("/sign-in", "<button onclick=\"opener.postMessage('guest');window.close()\">Agree</button>"),
    ]);
    let desktop = Desktop::new().start(&[&site.origin]);
    desktop.click("Sign in");
    desktop.click("Agree");
    desktop.until("the opener", |screen| {
        screen.page.contains("Welcome, guest") && screen.is_at(&format!("{}/", site.origin))
    });
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_page_is_searched_zoomed_and_printed_and_asks_before_it_locates() {
    let page = "<p>One pension, and another Pension.</p><a href=/form.txt download>Form</a>\
        <input type=file aria-label=Proof onchange=\"fetch('/chosen?' + files[0].name)\">\
        <button onclick=\"navigator.geolocation.getCurrentPosition(() => {}, (error) => fetch('/refused?' + error.code))\">Near me</button>";
    let (site, desktop) = (Site::of(&[("/", page), ("/form.txt", "Blank form")]), Desktop::new());
    let saved = desktop.path("saved/form.txt");
    // With printers of its own choosing, GTK would ask the machine's print server.
    let desktop = desktop.with_downloads().env("GTK_PRINT_BACKENDS", "file").start(&[&site.origin]);

    desktop.click("Near me");
    desktop.see(&format!("{} wants to know where you are", site.origin));
    desktop.click("Block");
    desktop.wait("the refusal", || site.received().contains(&"/refused?1".into()).then_some(()));

    desktop.click("Form");
    desktop.see("form.txt is in your Downloads folder");
    assert!(std::fs::read_to_string(&saved).unwrap().ends_with("Blank form"));
    desktop.click("Proof");
    desktop.choose_file(&saved);
    desktop.wait("the upload", || site.received().contains(&"/chosen?form.txt".into()).then_some(()));

    desktop.press("ctrl+f");
    desktop.type_in("Find in the page", "pension");
    desktop.see("2 found");
    desktop.press("Escape");
    let width = desktop.bounds("Near me")[2];
    (0..3).for_each(|_| desktop.press("ctrl+equal"));
    desktop.see("150%");
    desktop.wait("a larger page", || (desktop.bounds("Near me")[2] > width * 4 / 3).then_some(()));

    desktop.press("ctrl+p");
    desktop.until("the print dialog", |screen| {
        screen.everything.find(|node| node.role == role::DIALOG && node.name == "Print").is_some()
    });
}

#[test]
fn a_certificate_that_is_not_trusted_is_explained() {
    let desktop = Desktop::new();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(desktop.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        Child(command.spawn().expect("openssl is installed by `make test`"))
    };
    let certificate =
        "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    assert!(openssl(certificate).0.wait().unwrap().success());
    let mut server = openssl("s_server -www -accept 127.0.0.1:0 -key key -cert cert");
    let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
    let address = lines.find_map(|line| Some(format!("https://{}", line.ok()?.strip_prefix("ACCEPT ")?))).unwrap();

    let screen = desktop.start(&[&address]).see("This site cannot prove who it is");
    assert!(screen.says("no known authority has signed it") && !screen.says("is encrypted"));
}

#[test]
fn the_agent_stands_back_for_the_user_and_knows_nothing_of_other_tabs() {
    let site = Site::of(&[
        ("/", "<title>Timetable</title><h1>Trains</h1>"),
        ("/other", "<title>Knitting</title><h1>Patterns</h1>"),
    ]);
    let model = Model::start();
    let desktop = model.desktop().start(&[&format!("{}/other", site.origin)]);
    desktop.see_page("Patterns");
    desktop.press("ctrl+t");
    desktop.go_to(&site.origin);
    desktop.see_page("Trains");
    desktop.give_goal("Read this");
    let request = model.asked(&desktop);
    assert!(request.text().contains("Trains") && !request.body.contains("Knitting"));

    desktop.click("Pause");
    desktop.see("Paused");
    desktop.click("Resume");
    let _unanswered = model.asked(&desktop);
    desktop.click("Take over");
    desktop.see("The page is yours");
    desktop.click("Resume");
    let request = model.asked(&desktop);
    desktop.press("ctrl+l");
    desktop.see("The page is yours");
    desktop.click("Knitting");
    desktop.until("the agent to stand back", |screen| screen.says("Resume\n") && screen.page.contains("Patterns"));
    request.answer(serde_json::json!({"action": {"type": "wait"}}));
    desktop.click("New task");
    desktop.see("What should be done here?");
    assert!(!model.was_asked());
}
