//! The operator server, alone and between a browser and a provider.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{ChildStderr, Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};

use axum::http::HeaderMap;
use axum::response::Html;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::demo::run_without_server;
use crate::harness::{Child, Server, privis};

const TOKEN: &str = "token-for-tests-6d02";
const BEARER: &str = "Authorization: Bearer token-for-tests-6d02\r\n";
const CARD: &str = "5555 3412 4444 1115";

struct Operator {
    address: String,
    program: Child,
    log: BufReader<ChildStderr>,
    greeting: String,
}

impl Operator {
    fn start(dotenv: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(".env"), dotenv).unwrap();
        let mut command = privis(folder.path());
        command.args(["serve", "--port", "0"]).args(arguments).current_dir(folder.path()).stderr(Stdio::piped());
        let mut program = Child(command.env("PRIVIS_MODELS", folder.path()).spawn().unwrap());
        let (mut log, mut greeting) = (BufReader::new(program.0.stderr.take().unwrap()), String::new());
        while !greeting.contains("listening") {
            assert_ne!(log.read_line(&mut greeting).unwrap(), 0, "{greeting}");
        }
        let address = greeting.split("http://").nth(1).unwrap().split(';').next().unwrap().into();
        Self { address, program, log, greeting }
    }

    /// The status, and the whole reply as it came.
    fn ask(&self, route: &str, headers: &str, body: &str) -> (u16, String) {
        let mut connection = TcpStream::connect(&self.address).unwrap();
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let head = format!("{route} HTTP/1.1\r\n{host}{headers}Content-Length: {}\r\nConnection: close", body.len());
        connection.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = String::new();
        connection.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply)
    }

    fn plan(&self, changes: Value) -> (u16, Value) {
        let element = json!({"id": "e1", "role": "link", "name": "Statements", "bbox": [0, 0, 9, 9]});
        let context = json!({"url": "https://bank.example/", "title": "Zebra Bank", "elements": [element]});
        let mut request =
            json!({"version": 1, "redacted": true, "goal": "Open Statements", "sanitizedContext": context});
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let (status, reply) = self.ask("POST /plan", BEARER, &request.to_string());
        (status, serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    fn signal(&self, name: &str) {
        assert!(Command::new("kill").args([name, &self.program.0.id().to_string()]).status().unwrap().success());
    }

    /// Waits for a clean end, and returns the log.
    fn ended(mut self) -> String {
        let mut log = String::new();
        self.log.read_to_string(&mut log).unwrap();
        assert!(self.program.0.wait().unwrap().success(), "{log}");
        log
    }
}

/// Speaks Anthropic's API. `reply` gets what the model reads, and gives its text.
fn provider(reply: impl Fn(&str) -> String + Send + Sync + 'static) -> (Server, String) {
    let reply = Arc::new(reply);
    let answer = async move |headers: HeaderMap, Json(request): Json<Value>| {
        assert_eq!(headers["x-api-key"], "operators-key");
        let read = request["messages"][0]["content"].as_array().unwrap().last().unwrap()["text"].as_str().unwrap();
        let content = json!([{"type": "text", "text": tokio::task::block_in_place(|| reply(read))}]);
        Json(json!({"content": content, "stop_reason": "end_turn", "usage": {"input_tokens": 5, "output_tokens": 1}}))
    };
    let server = Server::bind("127.0.0.1").serve(Router::new().fallback(post(answer)));
    // As Notepad saves it.
    let dotenv = format!(
        "\u{feff}AGENT_AUTH_TOKEN={TOKEN}\r\n# Ours\r\nexport ANTHROPIC_API_KEY=\"operators-key\"\r\nANTHROPIC_BASE_URL = {}\r\n",
        server.origin
    );
    (server, dotenv)
}

#[test]
fn every_route_but_health_needs_the_token_and_no_web_page_gets_in() {
    let operator = Operator::start(&format!("AGENT_AUTH_TOKEN={TOKEN}\nPRIVIS_MODEL=offline"), &[]);
    assert_eq!(operator.ask("GET /health", "", "").0, 200);
    for route in ["POST /plan", "GET /models", "GET /openapi.json", "GET /none", "OPTIONS /plan"] {
        for headers in ["", "Authorization: Bearer token-for-tests\r\n", &format!("Authorization: Basic {TOKEN}\r\n")] {
            assert_eq!(operator.ask(route, headers, "").0, 401, "{route} with {headers}");
        }
    }
    assert!(operator.ask("GET /openapi.json", BEARER, "").1.contains("sanitizedContext"));
    assert!(operator.ask("GET /models", BEARER, "").1.contains(r#""default":"offline""#));
    let (status, reply) = operator.ask("GET /models", &format!("{BEARER}Origin: https://page.example\r\n"), "");
    assert!(status == 403 && !reply.contains("access-control"), "{reply}");

    let (status, reply) = operator.plan(json!({"model": "gemini"}));
    assert_eq!((status, &reply["model"]), (200, &json!("offline")));
    assert_eq!(reply["action"], json!({"type": "click", "targetId": "e1"}));
}

#[test]
fn without_a_token_it_stays_on_loopback_and_without_a_key_it_says_so() {
    let operator = Operator::start("", &["--host", "192.0.2.1", "--rate-limit", "3"]);
    assert!(operator.address.starts_with("127.0.0.1:") && operator.greeting.contains("loopback only"));
    assert_eq!(operator.ask("GET /models", "Host: rebound.example\r\n", "").0, 403);
    for model in [json!(null), json!("gemini")] {
        assert_eq!(
            operator.plan(json!({"model": model})).1["action"],
            json!({"type": "ask_human", "reason": "no_api_key"})
        );
    }
    assert_eq!(operator.plan(json!({"model": "server"})).0, 422);
    let (status, reply) = operator.ask("GET /models", "", "");
    assert!(status == 429 && reply.contains("retry-after: "), "{reply}");
    assert_eq!(operator.ask("GET /health", "", "").0, 200);
}

#[test]
fn what_is_refused_reaches_no_provider_and_no_log() {
    let (_provider, dotenv) = provider(|read| panic!("the provider read {read}"));
    let operator = Operator::start(&dotenv, &[]);
    for (changes, expected) in [
        (json!({"redacted": false}), 422),
        (json!({"redacted": CARD}), 400),
        (json!({"version": 2}), 422),
        (json!({"goal": format!("Pay with {CARD}")}), 422),
        (json!({"goal": "a".repeat(3 << 20)}), 413),
        (json!({"screenshot": "a".repeat(17 << 20)}), 413),
    ] {
        let (status, reply) = operator.plan(changes);
        assert!(status == expected && !reply.to_string().contains(CARD), "{status} for {expected}: {reply}");
    }
    assert_eq!(operator.ask("POST /plan", BEARER, &"[".repeat(100_000)).0, 400);
    assert_eq!(operator.ask("GET /zebra?zebra", BEARER, "").0, 404);
    operator.signal("-TERM");
    let log = operator.ended();
    assert_eq!(log.matches("status=4").count(), 8, "{log}");
    assert!(["ebra", "5555", TOKEN, "operators-key"].iter().all(|content| !log.contains(content)), "{log}");
}

#[test]
fn a_bad_dotenv_is_named_by_its_line_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(".env"), "PRIVIS_PORT=0\nOPENAI_API_KEY=sk-zebra and more\n").unwrap();
    let ended = privis(folder.path()).arg("serve").current_dir(folder.path()).output().unwrap();
    let complaint = String::from_utf8(ended.stderr).unwrap();
    assert!(complaint.contains(".env, line 2") && !complaint.contains("zebra"), "{complaint}");
}

#[test]
fn a_reply_is_checked_and_one_in_flight_outlasts_sigterm() {
    let ((asked, hear_asked), (say, said)) = (mpsc::channel(), mpsc::channel::<String>());
    let said = Mutex::new(said);
    let (_provider, dotenv) = provider(move |_| asked.send(()).map(|()| said.lock().unwrap().recv().unwrap()).unwrap());
    let operator = Operator::start(&dotenv, &[]);
    for action in [
        json!({"type": "evaluate"}),
        json!({"type": "click", "targetId": "e9"}),
        json!({"type": "done", "answer": CARD}),
    ] {
        say.send(json!({"action": action}).to_string()).unwrap();
        let (status, reply) = operator.plan(json!({}));
        assert_eq!((status, &reply["error"]["code"]), (502, &json!("invalid_reply")), "{reply}");
        hear_asked.recv().unwrap();
    }
    std::thread::scope(|both| {
        let planned = both.spawn(|| operator.plan(json!({})));
        hear_asked.recv().unwrap();
        operator.signal("-TERM");
        while TcpStream::connect(&operator.address).is_ok() {
            std::thread::yield_now();
        }
        say.send(r#"{"action": {"type": "back"}}"#.into()).unwrap();
        assert_eq!(planned.join().unwrap().1["action"]["type"], "back");
    });
    assert!(operator.ended().contains("planner=claude elements=1 hidden=0 tokens_in=5 tokens_out=1"));
}

#[test]
fn a_browser_with_no_key_is_told_of_a_bad_reply_and_gets_its_answer() {
    let (_provider, dotenv) = provider(|read| match read {
        _ if read.contains("meher.d") => panic!("the provider read {read}"),
        _ if read.contains("not a JSON object") => r#"{"action": {"type": "done", "answer": "It is EMAIL_1"}}"#.into(),
        _ => "Let me think.".into(),
    });
    let operator = Operator::start(&dotenv, &[]);
    let page =
        "<p>Email: meher.d@example.org<table><tr><th>Order number<tr><td>234567890124<tr><td>5555341244441115</table>";
    let site = Server::bind("127.0.0.1").serve(Router::new().fallback(Html(page)));
    let server = format!("http://{}", operator.address);
    let arguments = ["--url", &site.origin, "--goal", "What is my email?", "--server", &server];
    let run = run_without_server(&arguments, &[("AGENT_AUTH_TOKEN", TOKEN)]);
    assert_eq!((run.status(), run.text()), ("done", "It is meher.d@example.org"));
    let usage = run.events.iter().find(|event| event["event"] == "usage").unwrap();
    assert_eq!((&usage["inputTokens"], &usage["outputTokens"]), (&json!(5), &json!(1)));
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_client_that_never_finishes_its_headers_is_let_go() {
    let operator = Operator::start("PRIVIS_MODEL=offline", &[]);
    let connections = ["", "POST /plan HTTP/1.1\r\nHost: local"].map(|sent| {
        let mut connection = TcpStream::connect(&operator.address).unwrap();
        connection.write_all(sent.as_bytes()).unwrap();
        connection
    });
    assert_eq!(operator.ask("GET /health", "", "").0, 200);
    for mut connection in connections {
        connection.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        connection.read_to_end(&mut Vec::new()).expect("the server closes the connection");
    }
}
