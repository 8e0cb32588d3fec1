//! Each planner's requests and failures, against loopback mocks. `tests/sites` checks the shapes against the makers' types.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::{Value, json};

use crate::demo::run_without_server;
use crate::harness::{Run, Server};

const KEY: &str = "sk-for-tests-51f7";
const DONE: &str = r#"{"action": {"type": "done", "answer": "It is EMAIL_1"}}"#;

struct Asked {
    path: String,
    headers: HeaderMap,
    body: Value,
}

/// `planner` is a model's name, or `server`. The mock gives these replies in turn.
fn ask(planner: &str, replies: impl IntoIterator<Item = Response>) -> (Run, Vec<Asked>) {
    let state = Arc::new(Mutex::new((replies.into_iter().collect::<Vec<_>>().into_iter(), Vec::new())));
    let shared = state.clone();
    let answer = async move |uri: Uri, headers: HeaderMap, body: String| {
        let (replies, asked) = &mut *shared.lock().unwrap();
        asked.push(Asked { path: uri.to_string(), headers, body: serde_json::from_str(&body).unwrap() });
        replies.next().expect("no more requests than replies")
    };
    let page = get(Html("<p>Registered email: <b>meher.d@example.org</b>"));
    let mock = Server::bind("127.0.0.1").serve(Router::new().route("/", page).fallback(post(answer)));
    let (origin, pasted_key) = (mock.origin.as_str(), format!(" {KEY}\n"));
    let choice = if planner == "server" { ["--server", origin] } else { ["--model", planner] };
    let addresses = ["OPENAI_BASE_URL", "GEMINI_BASE_URL"].map(|name| (name, origin));
    let keys = ["OPENAI_API_KEY", "GEMINI_API_KEY", "AGENT_AUTH_TOKEN"].map(|name| (name, pasted_key.as_str()));
    let arguments = [&["--url", origin, "--goal", "What is my email?"][..], &choice].concat();
    let run = run_without_server(&arguments, &[&addresses[..], &keys].concat());
    assert!(!format!("{run:?}").contains(KEY), "the key is in no event, log or receipt");
    let asked = std::mem::take(&mut state.lock().unwrap().1);
    (run, asked)
}

fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), body.to_string()).into_response()
}

fn with(name: &'static str, value: &'static str, response: Response) -> Response {
    ([(name, value)], response).into_response()
}

fn openai(status: &str, part: Value) -> Response {
    let output = json!([{"type": "reasoning", "summary": []}, {"type": "message", "content": [part]}]);
    reply(200, json!({"object": "response", "status": status, "output": output}))
}

fn openai_text(status: &str) -> Response {
    openai(status, json!({"type": "output_text", "text": DONE}))
}

fn gemini(finish: &str) -> Response {
    let (first, second) = DONE.split_at(20);
    let parts = json!([{"text": DONE, "thought": true}, {"text": first}, {"text": second}]);
    reply(200, json!({"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}]}))
}

fn gemini_error(status: u16, detail: Value) -> Response {
    reply(status, json!({"error": {"code": status, "message": KEY, "details": [detail]}}))
}

#[track_caller]
fn assert_answered(run: &Run) {
    assert_eq!((run.status(), run.text()), ("done", "It is meher.d@example.org"));
    run.assert_hidden(&["meher.d"]);
}

#[test]
fn openai_is_asked_without_storage_and_again_after_a_rate_limit() {
    let limited = with("retry-after-ms", "1", reply(429, json!({"error": {"code": "rate_limit_exceeded"}})));
    let (run, asked) = ask("chatgpt:gpt-any", [limited, openai_text("incomplete"), openai_text("completed")]);
    assert_answered(&run);
    let [first, again, last] = &asked[..] else { panic!("{} requests", asked.len()) };
    assert_eq!(first.path, "/v1/responses");
    assert_eq!(first.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!((&first.body["store"], &first.body["model"]), (&json!(false), &json!("gpt-any")));
    assert_eq!(run.requests, [again.body.clone(), last.body.clone()], "the receipts are what was sent");
    assert!(last.body["input"].to_string().contains("cut short"), "the model is told why it is asked again");
}

#[test]
fn gemini_gets_its_key_in_a_header_and_its_thoughts_are_skipped() {
    let limited =
        gemini_error(429, json!({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.01s"}));
    let (run, asked) = ask("gemini:gemini-flash-latest", [limited, gemini("MAX_TOKENS"), gemini("STOP")]);
    assert_answered(&run);
    assert_eq!((asked.len(), asked[0].path.as_str()), (3, "/v1beta/models/gemini-flash-latest:generateContent"));
    assert_eq!(asked[0].headers["x-goog-api-key"], KEY);
}

#[test]
fn a_server_gets_its_token_and_may_recover() {
    let fenced = format!("Here you are:\n```json\n{DONE}\n```").into_response();
    let (run, asked) = ask("server", [reply(503, json!({})), "[".repeat(2 << 20).into_response(), fenced]);
    assert_answered(&run);
    assert_eq!((asked[0].path.as_str(), &asked[0].body["redacted"]), ("/plan", &json!(true)));
    assert_eq!(asked[0].headers["authorization"], format!("Bearer {KEY}"));
    assert!(asked[0].headers.contains_key("content-length"));
    assert_eq!(run.problems(), ["Refused: The reply was empty or longer than 1 MiB"]);
}

/// The task fails with this advice, after exactly these replies.
#[track_caller]
fn assert_fails<const N: usize>(planner: &str, replies: [Response; N], advice: &str) {
    let (run, asked) = ask(planner, replies);
    assert_eq!((run.status(), run.exit_code, asked.len()), ("failed", 1, N), "{}", run.text());
    assert!(run.text().contains(advice), "{}", run.text());
}

#[test]
fn a_wrong_key_names_its_setting() {
    assert_fails("chatgpt", [reply(401, json!({"error": {"message": KEY}}))], "Check OPENAI_API_KEY");
    assert_fails("gemini", [gemini_error(400, json!({"reason": "API_KEY_INVALID"}))], "Check GEMINI_API_KEY");
    assert_fails("server", [reply(401, json!({}))], "Check AGENT_AUTH_TOKEN");
}

#[test]
fn what_waiting_cannot_cure_is_not_tried_again() {
    assert_fails("chatgpt", [reply(429, json!({"error": {"code": "insufficient_quota"}}))], "quota is used up");
    assert_fails("chatgpt", [with("x-should-retry", "false", reply(500, json!({})))], "HTTP 500");
    assert_fails("gemini", [gemini_error(429, json!({"retryDelay": "3600s"}))], "in 3600 seconds");
}

#[test]
fn a_refusal_ends_the_task() {
    assert_fails("chatgpt", [openai("completed", json!({"type": "refusal", "refusal": "No"}))], "declined");
    assert_fails("gemini", [reply(200, json!({"promptFeedback": {"blockReason": "SAFETY"}}))], "declined");
}

#[test]
fn a_wrong_address_is_named_and_no_redirect_is_followed() {
    assert_fails("chatgpt", [with("location", "/elsewhere", reply(307, json!({})))], "redirects");
    assert_fails("gemini", [Html("<h1>Sign in to the network</h1>").into_response()], "Check GEMINI_BASE_URL");
}

#[test]
fn an_overloaded_provider_is_tried_three_times() {
    assert_fails("chatgpt", [(); 3].map(|()| with("retry-after", "0", reply(503, json!({})))), "overloaded");
}

#[test]
fn no_other_planner_stands_in_for_one_that_is_missing() {
    let site = Server::bind("127.0.0.1").serve(Router::new().fallback(Html("<a href=/help>Help</a>")));
    let run = |choice: [&str; 2]| {
        run_without_server(&[&["--url", &site.origin, "--goal", "Open Help"][..], &choice].concat(), &[])
    };
    let keyless = run(["--model", "gemini"]);
    assert_eq!(keyless.status(), "needs_human");
    assert!(keyless.text().starts_with("no_api_key: set GEMINI_API_KEY"), "{}", keyless.text());

    // Bound and never listening, so that the port is ours and refuses.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let unreachable = run(["--server", &format!("http://{}", closed.local_addr().unwrap())]);
    assert_eq!(unreachable.status(), "failed");
    assert!(
        unreachable.text().contains("cannot be reached") && unreachable.text().contains("--server"),
        "{}",
        unreachable.text()
    );
}
