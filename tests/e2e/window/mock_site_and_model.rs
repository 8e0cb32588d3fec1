//! What lies outside the window: a site, and a model whose replies the test gives one by one.

use std::sync::{Arc, Mutex, mpsc};

use axum::extract::Json;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::{Router, routing};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::desktop::Desktop;
use crate::harness::Server;

pub struct Site {
    pub origin: String,
    log: Arc<Mutex<Vec<String>>>,
    _server: Server,
}

impl Site {
    /// Any other path answers "Received".
    pub fn of(pages: &[(&str, &str)]) -> Self {
        let server = Server::bind("127.0.0.1");
        let log = Arc::<Mutex<Vec<String>>>::default();
        let record = {
            let log = log.clone();
            async move |uri: Uri, body: String| {
                log.lock().unwrap().push(format!("{uri} {body}").trim().into());
                Html("<h1>Received</h1>")
            }
        };
        let routes = pages.iter().fold(Router::new().fallback(record), |routes, (path, body)| {
            routes.route(path, routing::get(Html(format!("<!doctype html><meta charset=utf-8>{body}"))))
        });
        Self { origin: server.origin.clone(), log, _server: server.serve(routes) }
    }

    /// The requests for anything but its pages, each with its body after a space.
    pub fn received(&self) -> Vec<String> {
        self.log.lock().unwrap().iter().filter(|line| *line != "/favicon.ico").cloned().collect()
    }
}

/// Speaks OpenAI's Responses API.
pub struct Model {
    requests: mpsc::Receiver<Request>,
    server: Server,
}

pub struct Request {
    pub body: String,
    reply: oneshot::Sender<Response>,
}

impl Model {
    pub fn start() -> Self {
        let (sender, requests) = mpsc::channel();
        let receive = async move |body: String| {
            let (reply, replied) = oneshot::channel();
            sender.send(Request { body, reply }).ok();
            replied.await.unwrap_or_else(|_| StatusCode::GONE.into_response())
        };
        Self { requests, server: Server::bind("127.0.0.1").serve(Router::new().fallback(routing::post(receive))) }
    }

    /// With a key for this model, which makes it the default.
    pub fn desktop(&self) -> Desktop {
        Desktop::new().env("OPENAI_API_KEY", "sk-test").env("OPENAI_BASE_URL", &self.server.origin)
    }

    pub fn was_asked(&self) -> bool {
        self.requests.try_recv().is_ok()
    }

    #[track_caller]
    pub fn asked(&self, desktop: &Desktop) -> Request {
        desktop.wait("a request to the model", || {
            self.requests.try_recv().ok().or_else(|| {
                super::let_the_gate_pass(desktop, &desktop.look()?);
                None
            })
        })
    }
}

impl Request {
    /// What the model reads, without the system prompt and the picture.
    pub fn text(&self) -> String {
        let body: Value = serde_json::from_str(&self.body).unwrap();
        body["input"][0]["content"][0]["text"].as_str().unwrap().into()
    }

    /// The share of the picture's pixels that have this colour.
    pub fn share_of(&self, colour: [u8; 3]) -> f32 {
        let encoded = self.body.split_once(";base64,").unwrap().1.split('"').next().unwrap();
        let picture = image::load_from_memory(&BASE64_STANDARD.decode(encoded).unwrap()).unwrap().to_rgb8();
        let near = |pixel: &&image::Rgb<u8>| pixel.0.iter().zip(colour).all(|(is, wanted)| is.abs_diff(wanted) < 24);
        picture.pixels().filter(near).count() as f32 / picture.pixels().count() as f32
    }

    pub fn answer(self, proposal: Value) {
        let content = json!([{"type": "output_text", "text": proposal.to_string()}]);
        let reply = json!({"status": "completed", "output": [{"type": "message", "content": content}]});
        self.reply.send(Json(reply).into_response()).ok();
    }

    /// Replies with an action on the control of this name.
    #[track_caller]
    pub fn act_on(self, name: &str, mut action: Value) {
        action["targetId"] = id_in(&self.text(), name).into();
        self.answer(json!({ "action": action }));
    }

    pub fn finish(self, answer: &str) {
        self.answer(json!({"action": {"type": "done", "answer": answer}}));
    }

    pub fn refuse(self, status: StatusCode) {
        self.reply.send(status.into_response()).ok();
    }
}

/// The id of the control of this name, in a page as a model reads it.
#[track_caller]
pub fn id_in(text: &str, name: &str) -> String {
    let control = regex::Regex::new(&format!(r#"(?m)^(e\d+) \w+ "{name}"#)).unwrap();
    control.captures(text).unwrap_or_else(|| panic!("no control is named {name} in {text}"))[1].into()
}
