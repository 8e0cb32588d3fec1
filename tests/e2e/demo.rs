//! The demonstration portal with the offline planner: the sites get the real values, and no request holds one.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{Method, Uri, header};
use serde_json::Value;

use crate::harness::{Child, Display, Run, Server, privis};

const APPLICANT: [&str; 9] = [
    "Ananya",
    "Kulkarni",
    "90000 73164",
    "ZZXPK4821M",
    "9999 4821 6739",
    "2,84,500",
    "14/08/2003",
    "2003-08-14",
    "k03@",
];

/// One site of the portal, behind a proxy that notes the forms it receives.
struct Site {
    url: String,
    goal: String,
    forms: Arc<Mutex<Vec<String>>>,
    _running: (Child, Server),
}

impl Site {
    fn open(number: usize) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut portal = Child(privis(home.path()).args(["demo", "--serve"]).stdout(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(portal.0.stdout.as_mut().unwrap()).lines().nth(number);
        let site: Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
        let upstream = site["url"].as_str().unwrap().trim_end_matches('/').to_owned();
        let (forms, client) = (Arc::<Mutex<Vec<_>>>::default(), reqwest::Client::builder().no_proxy().build().unwrap());
        let noted = forms.clone();
        let relay = async move |method: Method, uri: Uri, body: Bytes| {
            if method == Method::POST {
                let fields = url::form_urlencoded::parse(&body).map(|(name, value)| format!("{name}={value}"));
                noted.lock().unwrap().push(format!("{uri}: {}", fields.collect::<Vec<_>>().join(", ")));
            }
            let request = client.request(method, format!("{upstream}{uri}")).body(body);
            let reply = request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded").send().await.unwrap();
            (reply.status(), reply.headers().clone(), reply.bytes().await.unwrap())
        };
        let proxy = Server::bind("127.0.0.1").serve(Router::new().fallback(relay));
        Self {
            url: proxy.origin.clone(),
            goal: site["goal"].as_str().unwrap().into(),
            forms,
            _running: (portal, proxy),
        }
    }

    fn run(&self) -> Run {
        run_without_server(&["--url", &self.url, "--goal", &self.goal], &[])
    }

    fn post(&self, path: &str, form: &'static str) -> String {
        let request = reqwest::Client::builder().no_proxy().build().unwrap().post(format!("{}{path}", self.url));
        tokio::runtime::Runtime::new()
            .unwrap()
            .block_on(async { request.body(form).send().await?.text().await })
            .unwrap()
    }
}

/// `privis run` with a planner of its own choosing, and a user who approves everything. Requests are its receipts.
pub fn run_without_server(arguments: &[&str], environment: &[(&str, &str)]) -> Run {
    let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
    let receipts = home.path().join("receipts");
    let mut command = privis(home.path());
    command.args(["run", "--json", "--mode", "trusted"]).args(arguments).arg("--receipts").arg(&receipts);
    command.env("DISPLAY", &display.name).envs(environment.iter().copied());
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may have ended already, over a wrong setting.
    child.stdin.as_ref().unwrap().write_all("y\n".repeat(20).as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let sent = (1..).map(|step| receipts.join(format!("{step}.json"))).take_while(|file| file.exists());
    Run {
        requests: sent.map(|file| read_json(&file)).collect(),
        events: output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        exit_code: output.status.code().unwrap(),
        reports: Vec::new(),
        site_log: Vec::new(),
        home,
    }
}

fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

fn fixture(name: &str) -> Value {
    read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/demo-form").join(name))
}

#[test]
fn the_form_gets_real_values_that_no_request_held() {
    let site = Site::open(0);
    let run = site.run();
    assert_eq!((run.status(), run.approvals().len()), ("done", 1), "{}", run.text());
    let received = "/apply: first=Ananya, last=Kulkarni, email=ananya.k03@example.org, mobile=9000073164, \
        pan=ZZXPK4821M, aadhaar=999948216739, born=2003-08-14, income=284500";
    assert_eq!(*site.forms.lock().unwrap(), [received]);
    run.assert_hidden(&APPLICANT);
    let first_step = run.events.iter().find(|event| event["event"] == "step").unwrap();
    assert_eq!(first_step["action"], fixture("action.json"));
}

#[test]
fn the_service_is_worked_up_to_its_code_and_the_user_ends_it() {
    let site = Site::open(1);
    let run = site.run();
    assert_eq!((run.status(), run.exit_code), ("needs_human", 3), "{}", run.text());
    assert!(run.text().contains("Status: On hold") && run.text().contains("one-time code"), "{}", run.text());
    let received = ["/track: reference=RC-2026-048213", "/correct: detail=Mobile number, value=90000 48125"];
    assert_eq!(*site.forms.lock().unwrap(), received);
    run.assert_hidden(&["Farhan", "Qureshi", "02/11/1987", "Gulmohar", "90000 26597", "90000 48125", "482913"]);
    assert!(site.post("/verify", "code=000000").contains("not valid"));
    assert!(site.post("/verify", "code=482+913").contains("Correction received"));
}

#[test]
fn a_submitted_value_stays_text() {
    let page = Site::open(1).post("/correct", "value=%22%3E%3Cb%3E{{detail}}&detail=x");
    assert!(page.contains(r#"value="&quot;>&lt;b>{{detail}}""#), "{page}");
}

/// Fonts move text a little and change its width.
fn is_near(found: &Value, expected: &Value) -> bool {
    [0, 1].into_iter().all(|axis| {
        let span = |item: &Value| [axis, axis + 2].map(|at| item["bbox"][at].as_i64().unwrap());
        let ([start, length], [other_start, other_length]) = (span(found), span(expected));
        start < other_start + other_length + 24 && other_start < start + length + 24
    })
}

fn matches(found: &Value, expected: &Value) -> bool {
    let substance = |item: &Value| {
        let mut item = item.clone();
        (item["bbox"], item["confidence"], item["source"], item["rule"]) = Default::default();
        item
    };
    is_near(found, expected) && substance(found) == substance(expected)
}

#[track_caller]
fn assert_alike(found: &[Value], expected: &[Value]) {
    let lacking = |these: &[Value], those: &[Value]| -> Vec<String> {
        these.iter().filter(|this| !those.iter().any(|that| matches(this, that))).map(Value::to_string).collect()
    };
    assert_eq!((lacking(found, expected), lacking(expected, found)), (vec![], vec![]), "unexpected, and missing");
    assert_eq!(found.len(), expected.len());
}

#[test]
fn the_form_is_seen_as_its_fixtures_say() {
    let (site, out, display) = (Site::open(0), tempfile::tempdir().unwrap(), Display::start());
    let mut inspect = privis(out.path());
    inspect.args(["inspect", &site.url, "--goal", &site.goal, "--out"]).arg(out.path());
    let inspected = inspect.env("DISPLAY", &display.name).output().unwrap();
    assert!(inspected.status.success(), "{inspected:?}");

    let (context, expected) =
        (read_json(&out.path().join("sanitized-context.json")), fixture("sanitized-context.json"));
    assert_eq!([&context["title"], &context["viewport"]], [&expected["title"], &expected["viewport"]]);
    assert_alike(context["elements"].as_array().unwrap(), expected["elements"].as_array().unwrap());

    let list = |value| serde_json::from_value::<Vec<Value>>(value).unwrap();
    let detections = list(read_json(&out.path().join("detections.json")));
    let (masks, found): (Vec<_>, Vec<_>) = detections.into_iter().partition(|found| found["source"] == "unverified");
    let mut expected = list(fixture("detections.json"));
    if String::from_utf8_lossy(&inspected.stderr).contains("Photographs are masked whole") {
        expected.retain(|face| face["category"] != "FACE" || !masks.iter().any(|mask| is_near(mask, face)));
    }
    assert_alike(&found, &expected);
}
