//! Each planner's requests and settings, against loopback mocks. `src/agent/tests/provider_failures.rs` has the other
//! failures, and `tests/sites` checks the shapes against the makers' types.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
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
    let card = async |Json(asked): Json<Value>| {
        Json(json!({"capabilities": ["completion", if asked["model"] == "sees" { "vision" } else { "tools" }]}))
    };
    let list = Json(json!({"data": [
        {"id": "sees", "architecture": {"input_modalities": ["text", "image"]}},
        {"id": "blind-vl", "architecture": {"input_modalities": ["text"]}},
    ]}));
    let routes = Router::new().route("/", page).route("/api/show", post(card)).route("/v1/models", get(list));
    let mock = Server::bind("127.0.0.1").serve(routes.fallback(post(answer)));
    let (origin, pasted_key) = (mock.origin.as_str(), format!(" {KEY}\n"));
    let choice = if planner == "server" { ["--server", origin] } else { ["--model", planner] };
    let settings = ["OPENAI", "GEMINI", "ANTHROPIC", "OLLAMA", "COMPATIBLE"]
        .map(|prefix| [(format!("{prefix}_BASE_URL"), origin), (format!("{prefix}_API_KEY"), pasted_key.as_str())]);
    let settings = settings.iter().flatten().map(|(name, value)| (name.as_str(), *value));
    let environment: Vec<_> = settings.chain([("AGENT_AUTH_TOKEN", pasted_key.as_str())]).collect();
    let arguments = [&["--url", origin, "--goal", "What is my email?"][..], &choice].concat();
    let run = run_without_server(&arguments, &environment);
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

fn claude(stop: &str) -> Response {
    let content = json!([{"type": "thinking", "thinking": DONE}, {"type": "text", "text": DONE}]);
    let usage = json!({"input_tokens": 900, "cache_read_input_tokens": 100, "output_tokens": 30});
    reply(200, json!({"type": "message", "content": content, "stop_reason": stop, "usage": usage}))
}

fn claude_error(status: u16, kind: &str, message: &str) -> Response {
    reply(status, json!({"type": "error", "error": {"type": kind, "message": message}}))
}

fn ollama(reason: &str) -> Response {
    let message = json!({"role": "assistant", "content": DONE, "thinking": "Let me see {"});
    reply(
        200,
        json!({"message": message, "done": true, "done_reason": reason, "prompt_eval_count": 7, "eval_count": 2}),
    )
}

fn chat(finish: &str) -> Response {
    let message = json!({"role": "assistant", "content": format!("<think>{DONE}?</think>{DONE}"), "refusal": null});
    reply(200, json!({"choices": [{"message": message, "finish_reason": finish}]}))
}

fn tokens(run: &Run) -> [&Value; 2] {
    let usage = run.events.iter().rfind(|event| event["event"] == "usage").expect("tokens are reported");
    [&usage["inputTokens"], &usage["outputTokens"]]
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
fn anthropic_is_asked_again_when_overloaded_and_every_reply_counts_its_tokens() {
    let overloaded = with("retry-after", "0", claude_error(529, "overloaded_error", "Overloaded"));
    let (run, asked) = ask("claude", [overloaded, claude("max_tokens"), claude("end_turn")]);
    assert_answered(&run);
    assert_eq!((asked.len(), asked[0].path.as_str()), (3, "/v1/messages"));
    assert_eq!(asked[0].headers["x-api-key"], KEY);
    assert_eq!(asked[0].headers["anthropic-version"], "2026-10-21");
    assert_eq!(tokens(&run), [2000, 60]);
}

#[test]
fn ollama_gets_a_context_that_it_may_not_cut_and_a_picture_only_for_a_model_that_sees() {
    let busy = reply(503, json!({"error": "server busy, please try again"}));
    let (run, asked) = ask("ollama:sees", [busy, ollama("length"), ollama("stop")]);
    assert_answered(&run);
    let (path, body) = (&asked[2].path, &asked[2].body);
    assert_eq!((path.as_str(), &body["stream"], &body["truncate"]), ("/api/chat", &json!(false), &json!(false)));
    assert!(body["messages"][1]["images"][0].as_str().unwrap().starts_with("iVBOR"));
    assert_eq!(tokens(&run), [14, 4]);

    let (run, asked) = ask("ollama:reads:3b", [ollama("stop")]);
    assert_answered(&run);
    assert_eq!((&asked[0].body["model"], asked[0].body["messages"][1].get("images")), (&json!("reads:3b"), None));
}

#[test]
fn a_compatible_address_is_believed_about_pictures_whatever_the_name() {
    let limited = with("retry-after", "0", reply(429, json!({})));
    let (run, asked) = ask("compatible:sees", [limited, chat("length"), chat("stop")]);
    assert_answered(&run);
    assert_eq!((asked[2].path.as_str(), &asked[2].body["store"]), ("/v1/chat/completions", &json!(false)));
    assert_eq!(asked[2].body["messages"][1]["content"][1]["type"], "image_url");
    assert!(ask("compatible:blind-vl", [chat("stop")]).1[0].body["messages"][1]["content"].is_string());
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
#[ignore = "run by `make test-slow`"]
fn a_wrong_key_names_its_setting() {
    assert_fails("chatgpt", [reply(401, json!({"error": {"message": KEY}}))], "Check OPENAI_API_KEY");
    assert_fails("gemini", [gemini_error(400, json!({"reason": "API_KEY_INVALID"}))], "Check GEMINI_API_KEY");
    assert_fails("claude", [claude_error(401, "authentication_error", KEY)], "Check ANTHROPIC_API_KEY");
    assert_fails("ollama", [reply(401, json!({"error": "unauthorized"}))], "Check OLLAMA_API_KEY");
    assert_fails("compatible", [reply(401, json!({}))], "Check COMPATIBLE_API_KEY");
    assert_fails("server", [reply(401, json!({}))], "Check AGENT_AUTH_TOKEN");
}

#[test]
fn a_wrong_address_names_its_setting() {
    assert_fails("gemini", [Html("<h1>Sign in to the network</h1>").into_response()], "Check GEMINI_BASE_URL");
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
