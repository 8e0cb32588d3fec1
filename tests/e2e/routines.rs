//! Routines on the command line, through a real engine.

use std::io::Write;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::response::Html;
use axum::routing::{get, post};
use serde_json::Value;

use crate::harness::{Display, Server, privis};

const FORM: &str = "<h1>Enrol</h1><form method=post action=/sent><p><label>Full name <input name=name id=a></label>\
    <p><label>Email <input name=email id=b></label><p><label>Plan <select name=plan><option>Choose<option>Gold<option>Silver</select></label>\
    <p><button>Submit</button></form>";
const REDESIGNED: &str = "<div style='height:1500px'>Our offices are closed on Friday. <button>Read more</button></div><h1>Enrol</h1>\
    <form method=post action=/sent><p><label for=c>Plan</label> <select id=c name=plan><option>Choose<option>Silver<option>Gold</select>\
    <p><label for=a>EMAIL *</label> <input name=email id=a><p><label for=b>Full name:</label> <input name=name id=b>\
    <p><input type=submit value=Submit></form>";

struct Desk {
    page: Arc<Mutex<&'static str>>,
    received: Arc<Mutex<Vec<String>>>,
    site: Server,
    home: tempfile::TempDir,
    display: Display,
}

impl Desk {
    fn new() -> Self {
        let (page, received) = (Arc::new(Mutex::new(FORM)), Arc::<Mutex<Vec<String>>>::default());
        let (shown, log) = (page.clone(), received.clone());
        let receive = async move |body: String| {
            log.lock().unwrap().push(body);
            Html(format!("<h1>Thank you</h1><dl><dt>Reference number<dd>EN/00{}</dl>", log.lock().unwrap().len()))
        };
        let routes =
            Router::new().route("/", get(async move || Html(*shown.lock().unwrap()))).route("/sent", post(receive));
        let site = Server::bind("127.0.0.1").serve(routes);
        Self { page, received, site, home: tempfile::tempdir().unwrap(), display: Display::start() }
    }

    /// Its events, with a yes to every question.
    fn privis(&self, arguments: &[&str]) -> Vec<Value> {
        let mut command = privis(&self.home.path().join("home"));
        command.args(arguments).arg("--json").current_dir(&self.home);
        command.env("DISPLAY", &self.display.name).env("PRIVIS_PASSPHRASE", "a passphrase for the test");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all("y\n".repeat(20).as_bytes()).ok();
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

#[test]
fn a_saved_task_is_exported_imported_and_run_for_untidy_rows_on_a_redesigned_page() {
    let desk = Desk::new();
    let goal = "Set full name: Ishwari Gaikwad, email: ishwari.g@example.org, plan: Gold. Then submit.";
    let events = desk.privis(&[
        "run",
        "--url",
        &desk.site.origin,
        "--goal",
        goal,
        "--model",
        "offline",
        "--save-routine",
        "enrol",
    ]);
    assert_eq!(events[events.len() - 2]["variables"], serde_json::json!(["Full name", "Email", "Plan"]), "{events:?}");
    desk.privis(&["routine", "export", "enrol", "shared.json"]);
    assert!(
        ["ishwari", "gold", "001"].iter().all(|value| !desk
            .file("shared.json")
            .replace(&desk.site.origin, "")
            .to_lowercase()
            .contains(value))
    );
    desk.privis(&["routine", "delete", "enrol"]);
    assert_eq!(desk.privis(&["routine", "import", "shared.json"])[0]["name"], "enrol");

    *desk.page.lock().unwrap() = REDESIGNED;
    let rows = "\u{feff}New members;;\r\n\r\nPLAN;e-mail;Full Name\r\nsilver;farhan@example.org;Farhan Qureshi\r\n;;\r\n\
        Gold;clive@example.org;\"D'Souza; Clive\"\r\nBronze;tara@example.org;Tara Rao\r\n";
    std::fs::write(desk.home.path().join("rows.csv"), rows).unwrap();
    let events =
        desk.privis(&["routine", "run", "enrol", "--rows", "rows.csv", "--out", "results.csv", "--model", "offline"]);
    let expected = [
        "plan=Silver&email=farhan%40example.org&name=Farhan+Qureshi",
        "plan=Gold&email=clive%40example.org&name=D%27Souza%3B+Clive",
    ];
    assert_eq!(desk.received.lock().unwrap()[1..], expected, "{events:?}");
    assert_eq!(events.iter().filter(|event| event["event"] == "approval").count(), 1);
    assert_eq!(events.last().unwrap()["status"], "needs_human");
    let results = desk.file("results.csv");
    assert!(
        results.contains("Farhan Qureshi,farhan@example.org,silver,EN/002,Done")
            && results.contains("Bronze,,Not sent"),
        "{results}"
    );

    std::fs::write(desk.home.path().join("rows.csv"), rows.replace("Bronze", "Gold")).unwrap();
    let events = desk.privis(&["routine", "run", "enrol", "--rows", "rows.csv", "--model", "offline"]);
    assert_eq!(
        (desk.received.lock().unwrap().len(), &events.last().unwrap()["status"]),
        (4, &"done".into()),
        "{events:?}"
    );
}
