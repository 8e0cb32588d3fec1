//! How a task ends when a provider fails, with the real clients against a loopback mock.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use serde_json::{Value, json};

use super::fake_page::FakePage;
use super::{Rig, lock};
use crate::agent::Status;
use crate::language::Language;
use crate::planner::{ApiKey, Planner, SavedService, ServiceSettings};

const KEY: &str = "sk-for-tests-51f7";

/// The task fails with this advice, after exactly these replies.
async fn assert_fails<const N: usize>(planner: &str, replies: [Response; N], advice: &str) {
    let waiting = Arc::new(Mutex::new(VecDeque::from(replies)));
    let requests = Arc::new(Mutex::new(0));
    let counted = requests.clone();
    let answer = async move |_body: String| {
        *lock(&counted) += 1;
        lock(&waiting).pop_front().expect("no more requests than replies")
    };
    // Ollama is first asked what its model can do.
    let routes = Router::new().route("/api/show", post(async || "{}")).fallback(post(answer));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());

    let saved = SavedService { address, key: Some(ApiKey::kept(|| Ok(KEY.into()))), ..SavedService::default() };
    let planner = Planner::named(Some(planner), &ServiceSettings([(planner.into(), saved)].into())).unwrap();
    let mut rig = Rig::on(FakePage::with_buttons(&["Help"]));
    rig.live_settings.send_modify(|settings| settings.planner = Arc::new(planner));
    let outcome = rig.run([]).await;
    let text = outcome.text.expose();
    assert_eq!((outcome.status, *lock(&requests)), (Status::Failed, N), "{text}");
    assert!(text.contains(advice), "{text}");
    assert!(!format!("{text}{:?}", rig.problems()).contains(KEY), "{text}");
}

fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), body.to_string()).into_response()
}

fn with(name: &'static str, value: &'static str, response: Response) -> Response {
    ([(name, value)], response).into_response()
}

fn gemini_error(status: u16, detail: Value) -> Response {
    reply(status, json!({"error": {"code": status, "message": KEY, "details": [detail]}}))
}

fn claude_error(status: u16, kind: &str, message: &str) -> Response {
    reply(status, json!({"type": "error", "error": {"type": kind, "message": message}}))
}

#[tokio::test]
async fn what_waiting_cannot_cure_is_not_tried_again() {
    assert_fails("chatgpt", [reply(429, json!({"error": {"code": "insufficient_quota"}}))], "quota is used up").await;
    assert_fails("chatgpt", [with("x-should-retry", "false", reply(500, json!({})))], "HTTP 500").await;
    assert_fails("gemini", [gemini_error(429, json!({"retryDelay": "3600s"}))], "in 3600 seconds").await;
    assert_fails("claude", [with("retry-after", "90", claude_error(429, "rate_limit_error", ""))], "in 90 seconds")
        .await;
}

#[tokio::test]
async fn an_exhausted_quota_and_a_missing_model_are_named() {
    let daily = json!({"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]});
    assert_fails("gemini", [gemini_error(429, daily)], "quota is used up").await;
    assert_fails("claude", [claude_error(400, "invalid_request_error", "Your credit balance is too low")], "quota")
        .await;
    assert_fails("gemini", [gemini_error(402, json!({}))], "quota is used up").await;
    assert_fails(
        "claude",
        [claude_error(400, "invalid_request_error", "anthropic-workspace-id is required")],
        "WORKSPACE_ID",
    )
    .await;
    assert_fails(
        "ollama",
        [reply(500, json!({"error": "llama-server: cudaMalloc failed: out of memory"}))],
        "too little memory",
    )
    .await;
    assert_fails("ollama", [reply(400, json!({"error": "request exceeds the available context size"}))], "too long")
        .await;
    assert_fails("compatible", [reply(400, json!({"error": "no reason"}))], "HTTP 400").await;
    assert_fails("compatible", [reply(402, json!({"error": {"code": 402}}))], "quota is used up").await;
    assert_fails("ollama", [reply(429, json!({"error": "you have reached your weekly usage limit"}))], "quota").await;
    assert_fails("ollama", [reply(404, json!({"error": "model 'qwen3-vl' not found"}))], "ollama pull").await;
    assert_fails("claude", [claude_error(404, "not_found_error", "model: none")], "Check ANTHROPIC_MODEL").await;
}

#[tokio::test]
async fn a_refusal_ends_the_task() {
    let done = r#"{"action": {"type": "done", "answer": "Finished"}}"#;
    let refusal = json!([{"type": "reasoning", "summary": []}, {"type": "message", "content": [{"type": "refusal", "refusal": "No"}]}]);
    let openai = json!({"object": "response", "status": "completed", "output": refusal});
    let claude = json!({"type": "message", "content": [{"type": "text", "text": done}], "stop_reason": "refusal"});
    let chat = json!({"choices": [{"message": {"content": done}, "finish_reason": "content_filter"}]});
    assert_fails("chatgpt", [reply(200, openai)], "declined").await;
    assert_fails("gemini", [reply(200, json!({"promptFeedback": {"blockReason": "SAFETY"}}))], "declined").await;
    assert_fails("claude", [reply(200, claude)], "declined").await;
    assert_fails("compatible", [reply(200, chat)], "declined").await;
}

#[tokio::test]
async fn no_redirect_is_followed() {
    assert_fails("chatgpt", [with("location", "/elsewhere", reply(307, json!({})))], "redirects").await;
}

#[tokio::test]
async fn an_overloaded_provider_is_tried_three_times() {
    assert_fails("chatgpt", [(); 3].map(|()| with("retry-after", "0", reply(503, json!({})))), "overloaded").await;
    assert_fails("gemini", [(); 3].map(|()| with("retry-after", "0", gemini_error(503, json!({})))), "overloaded")
        .await;
}

#[test]
fn a_missing_key_is_explained_in_the_windows_language_and_remembered_in_english() {
    let mut rig = Rig::on(FakePage::with_buttons(&["Help"]));
    let keyless = Arc::new(Planner::named(Some("gemini"), &ServiceSettings::default()).unwrap());
    let scripted = rig.live_settings.borrow().planner.clone();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    Language::named("hindi").unwrap().during(|| {
        rig.live_settings.send_modify(|settings| settings.planner = keyless);
        assert!(runtime.block_on(rig.run([])).text.expose().contains("GEMINI_API_KEY सेट करें"));
        rig.live_settings.send_modify(|settings| settings.planner = scripted);
        runtime.block_on(rig.run([]));
    });
    assert!(json!(rig.last_request().history).to_string().contains("set GEMINI_API_KEY"));
}
