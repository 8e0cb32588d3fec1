//! The app's own view. It has a browsing context to itself, so no page knows its scheme or can reach its bridge.

use std::borrow::Cow;

use wry::http::{Response, StatusCode, header};
use wry::{NewWindowResponse, WebView, WebViewBuilder};

use super::update::Update;
use super::{Mailbox, Message, strings};
use crate::engine::{BrowserWindow, WindowLayout};
use crate::language::speaks_hindi;

const SCHEME: &str = "privis";
/// Even if markup did get in, it could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; form-action 'none'; \
                      base-uri 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "assets/ui"]
struct UiAssets;

pub struct UiView {
    view: WebView,
    /// The updates that came before the view listened.
    backlog: Option<Vec<String>>,
    in_hindi: bool,
}

impl UiView {
    pub fn new(layout: &BrowserWindow, mailbox: Mailbox) -> anyhow::Result<Self> {
        let address = BrowserWindow::interface_origin(SCHEME) + "/index.html";
        let builder = WebViewBuilder::new()
            .with_incognito(true)
            .with_transparent(true)
            .with_custom_protocol(SCHEME.into(), |_, request| asset(request.uri().path()))
            .with_url(&address)
            .with_navigation_handler(move |wanted| wanted == address)
            .with_new_window_req_handler(|_, _| NewWindowResponse::Deny)
            .with_ipc_handler(move |request| match serde_json::from_str(request.body()) {
                Ok(command) => mailbox.post(Message::Command(command)),
                // The error's own text could quote a goal.
                Err(error) => eprintln!("privis: the interface sent a bad command ({:?})", error.classify()),
            });
        Ok(Self { view: layout.build_interface(builder)?, backlog: Some(Vec::new()), in_hindi: speaks_hindi() })
    }

    pub fn show(&mut self, update: Update) {
        let json = serde_json::to_string(&update).expect("updates have text for keys");
        let script = format!("privisReceive({json})");
        match &mut self.backlog {
            Some(backlog) => backlog.push(script),
            None => self.run(&script),
        }
    }

    /// Delivers the backlog. False if the view had listened before, and so has been loaded anew.
    pub fn begin(&mut self) -> bool {
        self.backlog.take().map(|backlog| backlog.iter().for_each(|script| self.run(script))).is_some()
    }

    /// Loads the view anew, and so empties it, if its language is no longer the window's.
    pub fn follow_the_language(&mut self) {
        if std::mem::replace(&mut self.in_hindi, speaks_hindi()) != speaks_hindi() && self.view.reload().is_ok() {
            self.backlog.get_or_insert_default();
        }
    }

    pub fn focus(&self) {
        if let Err(error) = self.view.focus() {
            eprintln!("privis: the interface cannot take the keyboard: {error}");
        }
    }

    fn run(&self, script: &str) {
        if let Err(error) = self.view.evaluate_script(script) {
            eprintln!("privis: the interface cannot be updated: {error}");
        }
    }
}

fn asset(path: &str) -> Response<Cow<'static, [u8]>> {
    let response = Response::builder().header(header::CONTENT_SECURITY_POLICY, POLICY);
    match UiAssets::get(path.trim_start_matches('/')) {
        _ if path == "/strings.js" => {
            let script = format!("globalThis.privisStrings = {};", strings::json());
            response.header(header::CONTENT_TYPE, "text/javascript; charset=utf-8").body(script.into_bytes().into())
        }
        Some(file) => response.header(header::CONTENT_TYPE, file.metadata.mimetype()).body(file.data),
        None => response.status(StatusCode::NOT_FOUND).body(Cow::default()),
    }
    .expect("the headers are valid")
}
