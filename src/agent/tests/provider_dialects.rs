//! Services that refuse part of a request, as their makers say they do.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::fake_page::FakePage;
use super::{Rig, lock};
use crate::agent::{Event, Status};
use crate::planner::{ApiKey, Planner, SavedService, ServiceSettings};

type Refusal = fn(&Value) -> Option<(u16, Value)>;

/// The bodies that the service got in a task of two steps, and the task.
async fn ask(planner: &str, refusal: Refusal) -> (Vec<Value>, Rig) {
    let bodies = Arc::<Mutex<Vec<Value>>>::default();
    let (heard, answers) = (
        bodies.clone(),
        Arc::new(Mutex::new(vec![json!({"type": "done", "answer": "</think>"}), json!({"type": "wait"})])),
    );
    let answer = async move |headers: HeaderMap, Json(body): Json<Value>| {
        lock(&heard).push(body.clone());
        assert!(!headers.contains_key("x-api-key") || headers["anthropic-workspace-id"] == "wrkspc_1");
        if let Some((status, error)) = refusal(&body) {
            return (StatusCode::from_u16(status).unwrap(), Json(error));
        }
        let text = json!({"actions": [lock(&answers).pop()]}).to_string();
        // In every dialect at once. vLLM leaves out the tag that opens a model's thinking.
        let reply = json!({
            "choices": [{"message": {"content": format!(r#"Perhaps {{"actions": [{{"type": "back"}}]}}</think>{text}"#)}}],
            "candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}],
            "content": [{"type": "text", "text": text}], "stop_reason": "end_turn",
            "output": [{"type": "message", "content": [{"type": "output_text", "text": text}]}],
            "usage": {"input_tokens": 1_000_000, "cache_read_input_tokens": 1_000_000, "output_tokens": 0},
        });
        (StatusCode::OK, Json(reply))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().fallback(post(answer))).into_future());

    let key = Some(ApiKey::kept(|| Ok("key".into())));
    let saved = SavedService { address, key, workspace: "wrkspc_1".into(), ..SavedService::default() };
    let setup = ServiceSettings([(planner.split(':').next().unwrap().into(), saved)].into());
    let mut rig = Rig::on(FakePage::new(|_, page| page.button(0, "Help").drawn()));
    rig.live_settings
        .send_modify(|settings| settings.planner = Arc::new(Planner::named(Some(planner), &setup).unwrap()));
    let outcome = rig.run([]).await;
    assert_eq!(outcome.status, Status::Done, "{}", outcome.text.expose());
    let receipt = |event: &Event| {
        if let Event::Sent(receipt) = event { serde_json::from_slice::<Value>(&receipt.body).ok() } else { None }
    };
    let bodies = lock(&bodies).clone();
    assert_eq!(
        lock(&rig.events).iter().filter_map(receipt).collect::<Vec<_>>(),
        bodies,
        "each request has its receipt"
    );
    (bodies, rig)
}

fn complaint(status: u16, message: &str) -> (u16, Value) {
    (status, json!({"error": {"message": message}}))
}

#[tokio::test]
async fn mistral_is_asked_once_more_without_the_fields_that_it_does_not_know() {
    let (bodies, _) = ask("compatible", |body| {
        let unknown = ["store", "max_completion_tokens"].into_iter().filter(|field| body.get(field).is_some());
        let faults: Vec<_> = unknown
            .map(|field| json!({"type": "extra_forbidden", "loc": ["body", field], "input": "schema"}))
            .collect();
        (!faults.is_empty()).then(|| (422, json!({"message": {"detail": faults}})))
    })
    .await;
    assert_eq!((bodies.len(), &bodies[2]["max_tokens"]), (3, &json!(4096)), "the refusal is remembered");
    assert_eq!(bodies[2]["response_format"]["type"], "json_schema");
}

#[tokio::test]
async fn a_refused_schema_does_not_cost_the_request_not_to_store() {
    let deepseek: Refusal = |body| {
        (body["response_format"]["type"] == "json_schema")
            .then(|| complaint(400, "This response_format type is unavailable now"))
    };
    let gemini: Refusal = |body| {
        body["generationConfig"].get("responseJsonSchema").map(|_| complaint(400, "The schema has too many states"))
    };
    for (planner, refusal) in [("compatible", deepseek), ("gemini", gemini)] {
        let (bodies, _) = ask(planner, refusal).await;
        assert_eq!(bodies.iter().map(|body| &body["store"]).collect::<Vec<_>>(), [false; 3], "{planner}");
    }
}

#[tokio::test]
async fn vertex_is_asked_without_the_flag_that_it_refuses() {
    let (bodies, _) =
        ask("gemini", |body| body.get("store").map(|_| complaint(400, "Unknown name \"store\": Cannot find field.")))
            .await;
    assert!(bodies.len() == 3 && bodies[2]["generationConfig"]["responseJsonSchema"].is_object());
}

#[tokio::test]
async fn anthropic_caches_the_prompt_goes_without_a_grammar_too_large_and_has_its_price() {
    let (bodies, rig) =
        ask("claude", |body| body.get("output_config").map(|_| complaint(400, "The compiled grammar is too large")))
            .await;
    assert_eq!((bodies.len(), &bodies[2]["system"][0]["cache_control"]["type"]), (3, &json!("ephemeral")));
    let cost = lock(&rig.events)
        .iter()
        .rev()
        .find_map(|event| if let Event::Used(usage) = event { usage.cost_usd } else { None });
    assert!((cost.unwrap() - 0.22).abs() < 1e-9);
}

#[tokio::test]
async fn only_the_system_prompt_is_cached_at_a_price_and_an_unchanged_picture_is_left_out() {
    let (bodies, _) = ask("chatgpt:gpt-6-luna", |_| None).await;
    assert_eq!(bodies[0]["input"][0], bodies[1]["input"][0]);
    assert_eq!(bodies[0]["input"][0]["content"][0]["prompt_cache_breakpoint"], bodies[0]["prompt_cache_options"]);
    assert_eq!([0, 1].map(|step| bodies[step]["input"][1]["content"].as_array().unwrap().len()), [2, 1]);
}
