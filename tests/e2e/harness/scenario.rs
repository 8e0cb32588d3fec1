//! One run of `privis run --json`, and everything that could be seen of it from outside.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::Duration;

use axum::Router;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::watch;

use super::{Child, Display, Process, Server, privis, under};

const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const HEAD: &str = "<!doctype html><meta charset=utf-8><style>body{font:18px 'Liberation Sans',sans-serif;margin:24px}\
    input,select,textarea,button{font:inherit}</style><script>\
    function report(x){const r=new XMLHttpRequest();r.open('GET','/report?'+encodeURIComponent(x),false);r.send()}\
    function asked(){return fetch('/asked')}</script>";

type Step = Box<dyn FnOnce(&Value) -> Value + Send>;
type Cues = HashMap<&'static str, Box<dyn FnOnce(Process) + Send>>;

pub struct Scenario {
    pages: HashMap<String, (String, Vec<u8>)>,
    path: String,
    options: HashMap<&'static str, String>,
    steps: VecDeque<Step>,
    approve: Box<dyn FnMut(&Value) -> bool>,
    typed: String,
    environment: Vec<(String, String)>,
    cues: Cues,
    wrapper: Vec<String>,
}

#[derive(Debug)]
pub struct Run {
    /// The bodies of `POST /plan`.
    pub requests: Vec<Value>,
    /// What pages passed to `report`.
    pub reports: Vec<String>,
    /// Each request that either site got, decoded, with its body after a space.
    pub site_log: Vec<String>,
    pub events: Vec<Value>,
    pub stderr: String,
    pub exit_code: i32,
    /// `PRIVIS_HOME`. Downloads go to its `Downloads` folder.
    pub home: TempDir,
}

/// The shortest-named element whose name contains `name`, controls before text.
pub fn element<'a>(request: &'a Value, name: &str) -> &'a Value {
    let elements = request["sanitizedContext"]["elements"].as_array().unwrap();
    let named = elements.iter().filter(|element| element["name"].as_str().unwrap().contains(name));
    let best = named.min_by_key(|element| (element["role"] == "text", element["name"].as_str().unwrap().len()));
    best.unwrap_or_else(|| panic!("no element is named {name:?} in {}", request["sanitizedContext"]))
}

/// An action. In `fields`, `on` names its target and `onto` a drag's end; entries of a `fill` take `on` too.
pub fn act(kind: &str, mut fields: Value) -> Value {
    fields["type"] = kind.into();
    fields
}

pub fn click(name: &str) -> Value {
    act("click", json!({ "on": name }))
}

pub fn type_into(name: &str, text: &str) -> Value {
    act("type", json!({ "on": name, "text": text }))
}

fn aim(step: &mut Value, request: &Value) {
    for (by_name, by_id) in [("on", "targetId"), ("onto", "toId")] {
        if let Some(name) = step.as_object_mut().and_then(|step| step.remove(by_name)) {
            step[by_id] = element(request, name.as_str().unwrap())["id"].clone();
        }
    }
    step.get_mut("fields").and_then(Value::as_array_mut).into_iter().flatten().for_each(|field| aim(field, request));
    step.as_array_mut().into_iter().flatten().for_each(|action| aim(action, request));
}

impl Scenario {
    /// In Trusted flow, with a user who lets the gate pass and approves no action.
    pub fn on(body: &str) -> Self {
        let options = HashMap::from([("--goal", "Help me with this page".into()), ("--mode", "trusted".into())]);
        Self {
            pages: HashMap::new(),
            path: "/".into(),
            options,
            steps: VecDeque::new(),
            approve: Box::new(|_| false),
            typed: String::new(),
            environment: Vec::new(),
            cues: Cues::new(),
            wrapper: Vec::new(),
        }
        .page("/", body)
    }

    /// A further page, on both sites.
    pub fn page(self, path: &str, body: &str) -> Self {
        self.file(path, "text/html; charset=utf-8", format!("{HEAD}{body}"))
    }

    /// Served as it is. The type `redirect` sends the browser to the address in `content`, and `locked` asks
    /// for a password.
    pub fn file(mut self, path: &str, content_type: &str, content: impl Into<Vec<u8>>) -> Self {
        self.pages.insert(path.into(), (content_type.into(), content.into()));
        self
    }

    /// Starts at this path and query. A path that has no page of its own gets the first page.
    pub fn at(mut self, path: &str) -> Self {
        self.path = path.into();
        self
    }

    pub fn goal(self, goal: &str) -> Self {
        self.option("--goal", goal)
    }

    pub fn option(mut self, name: &'static str, value: &str) -> Self {
        self.options.insert(name, value.into());
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Does something to the program the first time that a cue comes: `start`, `plan`, an approval's kind, or the
    /// text of a page's report. Whoever gave the cue waits meanwhile.
    pub fn when(mut self, cue: &'static str, effect: impl FnOnce(Process) + Send + 'static) -> Self {
        self.cues.insert(cue, Box::new(effect));
        self
    }

    /// Starts the program through another, such as `strace`.
    pub fn under(mut self, wrapper: &[&str]) -> Self {
        self.wrapper = wrapper.iter().map(|word| word.to_string()).collect();
        self
    }

    pub fn approving(self) -> Self {
        self.deciding(|_| true)
    }

    /// Decides each approval of an action from its event.
    pub fn deciding(mut self, approve: impl FnMut(&Value) -> bool + 'static) -> Self {
        self.approve = Box::new(approve);
        self
    }

    /// The user's answer to a request for input.
    pub fn typing(mut self, typed: &str) -> Self {
        self.typed = typed.into();
        self
    }

    /// The planner's next replies. `done` follows the last. A string is sent as the whole reply, and an array as a list.
    pub fn steps(self, steps: impl IntoIterator<Item = Value>) -> Self {
        steps.into_iter().fold(self, |scenario, step| scenario.step_from(|_| step))
    }

    /// A reply that is worked out from the request.
    pub fn step_from(mut self, step: impl FnOnce(&Value) -> Value + Send + 'static) -> Self {
        self.steps.push_back(Box::new(step));
        self
    }

    pub fn run(mut self) -> Run {
        let [own, other, planner] = ["127.0.0.1", "127.0.0.2", "127.0.0.1"].map(Server::bind);
        let stage = Arc::new(Stage {
            origins: [own.origin.clone(), other.origin.clone()],
            pages: std::mem::take(&mut self.pages),
            first_path: self.path.split(['?', '#']).next().unwrap().into(),
            steps: Mutex::new(std::mem::take(&mut self.steps)),
            requests: Mutex::default(),
            log: Mutex::default(),
            asked: watch::Sender::new(false),
            cues: Mutex::new(std::mem::take(&mut self.cues)),
            program: OnceLock::new(),
        });
        self.options.entry("--url").or_insert(format!("@SELF@{}", self.path));
        self.options.entry("--server").or_insert(planner.origin.clone());
        let shared = stage.clone();
        let routes = Router::new().fallback(async move |uri: Uri, body: String| shared.respond(uri, body).await);
        let _servers = [own, other, planner].map(|server| server.serve(routes.clone()));

        let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
        let folder = home.path();
        std::fs::write(folder.join("user-dirs.dirs"), format!("XDG_DOWNLOAD_DIR={:?}", folder.join("Downloads")))
            .unwrap();
        let mut command = under(&self.wrapper, privis(folder));
        command.args(["run", "--json"]).env("DISPLAY", &display.name).env("XDG_CONFIG_HOME", folder);
        command.args(self.options.iter().flat_map(|(name, value)| [(*name).to_owned(), stage.with_origins(value)]));
        command.envs(self.environment.clone()).stderr(std::fs::File::create(folder.join("stderr")).unwrap());
        let mut child = Child(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        stage.program.get_or_init(|| Process(child.0.id()));
        stage.cue("start");
        let events = self.converse(&mut child, &stage);
        let exit_code = child.0.wait().unwrap().code().expect("the program is not killed by a signal");

        let site_log = stage.log.lock().unwrap().clone();
        let reports = site_log.iter().filter_map(|line| line.strip_prefix("/report?")).map(String::from).collect();
        let stderr = std::fs::read_to_string(folder.join("stderr")).unwrap();
        let requests = stage.requests.lock().expect("the planner found its targets").clone();
        Run { requests, reports, site_log, events, stderr, exit_code, home }
    }

    fn converse(&mut self, child: &mut Child, stage: &Stage) -> Vec<Value> {
        let (mut input, output) = (child.0.stdin.take().unwrap(), child.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut events: Vec<Value> = Vec::new();
        while events.last().is_none_or(|event| event["event"] != "result") {
            let line =
                lines.recv_timeout(LONGEST_SILENCE).unwrap_or_else(|why| panic!("no result ({why}) after {events:?}"));
            let event: Value = serde_json::from_str(&line).expect("standard output is JSON Lines");
            stage.cue(event["kind"].as_str().unwrap_or_default());
            match event["event"].as_str() {
                // A fault may have ended the task while the user made up their mind.
                Some("approval") if event["kind"] == "send" || (self.approve)(&event) => _ = writeln!(input, "y"),
                Some("approval") => _ = writeln!(input, "n"),
                Some("input") => writeln!(input, "{}", self.typed).unwrap(),
                _ => {}
            }
            events.push(event);
        }
        events
    }
}

/// Both sites and the planner.
struct Stage {
    origins: [String; 2],
    pages: HashMap<String, (String, Vec<u8>)>,
    first_path: String,
    steps: Mutex<VecDeque<Step>>,
    requests: Mutex<Vec<Value>>,
    log: Mutex<Vec<String>>,
    asked: watch::Sender<bool>,
    cues: Mutex<Cues>,
    program: OnceLock<Process>,
}

impl Stage {
    fn with_origins(&self, text: &str) -> String {
        text.replace("@SELF@", &self.origins[0]).replace("@OTHER@", &self.origins[1])
    }

    fn cue(&self, cue: &str) {
        let effect = self.cues.lock().unwrap().remove(cue);
        if let Some(effect) = effect {
            effect(*self.program.wait());
        }
    }

    fn plan(&self, request: Value) -> String {
        self.cue("plan");
        self.asked.send_replace(true);
        let mut requests = self.requests.lock().unwrap();
        let next = self.steps.lock().unwrap().pop_front();
        let mut action = next.map_or_else(|| act("done", json!({ "answer": "Finished" })), |step| step(&request));
        aim(&mut action, &request);
        requests.push(request);
        self.with_origins(&match action {
            Value::String(reply) => reply,
            Value::Array(list) => json!({ "action": list[0], "then": list[1..] }).to_string(),
            action => json!({ "action": action }).to_string(),
        })
    }

    async fn respond(self: Arc<Self>, uri: Uri, body: String) -> axum::response::Response {
        if uri.path() == "/plan" {
            let reply = tokio::task::spawn_blocking(move || self.plan(serde_json::from_str(&body).unwrap())).await;
            return reply.map_err(|_| axum::http::StatusCode::BAD_REQUEST).into_response();
        }
        let line = format!("{uri} {body}");
        self.log.lock().unwrap().push(percent_encoding::percent_decode_str(line.trim_end()).decode_utf8_lossy().into());
        match uri.path() {
            "/asked" => drop(self.asked.subscribe().wait_for(|asked| *asked).await),
            "/report" => tokio::task::block_in_place(|| self.cue(uri.query().unwrap_or_default())),
            "/slow" => tokio::time::sleep(Duration::from_millis(700)).await,
            _ => {}
        }
        let page = self.pages.get(uri.path()).or_else(|| self.pages.get("/").filter(|_| uri.path() == self.first_path));
        let (kind, content) = page.cloned().unwrap_or(("text/html".into(), b"<h1>Received</h1>".into()));
        match std::str::from_utf8(&content).map(|text| self.with_origins(text)) {
            Ok(address) if kind == "redirect" => axum::response::Redirect::to(&address).into_response(),
            Ok(_) if kind == "locked" => {
                (axum::http::StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic realm=\"Staff\"")])
                    .into_response()
            }
            Ok(text) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
            Err(_) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        }
    }
}

impl Run {
    pub fn status(&self) -> &str {
        self.events.last().unwrap()["status"].as_str().unwrap()
    }

    /// The answer or the reason.
    pub fn text(&self) -> &str {
        let result = self.events.last().unwrap();
        result["answer"].as_str().or(result["reason"].as_str()).unwrap()
    }

    /// The reasons of the approvals of actions that were asked for.
    pub fn approvals(&self) -> Vec<&str> {
        let asked = self.events.iter().filter(|event| event["event"] == "approval" && event["kind"] == "action");
        asked.map(|event| event["reason"].as_str().unwrap()).collect()
    }

    /// What went wrong in each step that failed or was refused.
    pub fn problems(&self) -> Vec<&str> {
        self.events.iter().filter_map(|event| event["problem"].as_str()).collect()
    }

    /// The text of every request, without its picture.
    pub fn sent_text(&self) -> String {
        let mut requests = self.requests.clone();
        requests.iter_mut().for_each(|request| request["screenshot"] = Value::Null);
        Value::from(requests).to_string()
    }

    pub fn picture(&self, step: usize) -> image::RgbImage {
        let url = self.requests[step]["screenshot"].as_str().expect("a picture was sent");
        image::load_from_memory(&BASE64_STANDARD.decode(url.split_once(',').unwrap().1).unwrap()).unwrap().into_rgb8()
    }

    /// No request and no log holds any of these, in any spacing or letter case.
    #[track_caller]
    pub fn assert_hidden(&self, values: &[&str]) -> &Self {
        let fold =
            |text: &str| text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect::<String>();
        assert!(!self.requests.is_empty(), "nothing was sent at all: {}", self.text());
        let seen = fold(&(self.sent_text() + &self.stderr));
        for value in values {
            assert!(!seen.contains(&fold(value)), "{value} got out: {}", self.sent_text());
        }
        self
    }

    /// The task was done without a failed step, and the page's last reports are these.
    #[track_caller]
    pub fn assert_reported(&self, last: &[&str]) -> &Self {
        assert_eq!((self.status(), self.problems()), ("done", vec![]), "{:?} {:?}", self.text(), self.approvals());
        assert!(
            self.reports.iter().map(String::as_str).collect::<Vec<_>>().ends_with(last),
            "reported: {:?}",
            self.reports
        );
        self
    }
}
