//! The app's own view. It has a browsing context to itself, so no page knows its scheme or can reach its bridge.

use tao::window::Window;
use wry::{DragDropEvent, NewWindowResponse, WebView, WebViewBuilder};

use super::panel_replay::Replay;
use super::ui_assets::asset;
use super::update::Update;
use super::{Mailbox, Message};
use crate::engine::{BrowserWindow, WindowLayout};
use crate::language::Language;

const SCHEME: &str = "privis";

pub struct UiView {
    view: WebView,
    /// As JSON, the updates that came before the view listened.
    backlog: Option<Vec<String>>,
    replay: Replay,
    /// The one that the view was loaded in.
    language: Language,
}

impl UiView {
    pub fn new(window: &Window, layout: &BrowserWindow, mailbox: Mailbox) -> anyhow::Result<Self> {
        let address = BrowserWindow::interface_origin(SCHEME) + "/index.html";
        let builder = WebViewBuilder::new()
            .with_incognito(true)
            .with_transparent(true)
            .with_custom_protocol(SCHEME.into(), |_, request| asset(request.uri().path()))
            .with_url(&address)
            .with_navigation_handler(move |wanted| wanted == address)
            .with_new_window_req_handler(|_, _| NewWindowResponse::Deny)
            .with_drag_drop_handler({
                let mailbox = mailbox.clone();
                move |event| {
                    let DragDropEvent::Drop { paths, position: (x, _) } = event else { return false };
                    mailbox.post(Message::FilesDropped(paths, x));
                    true
                }
            })
            .with_ipc_handler(move |request| match serde_json::from_str(request.body()) {
                Ok(command) => mailbox.post(Message::Command(command)),
                // The error's own text could quote a goal.
                Err(error) => tracing::error!("the interface sent a bad command ({:?})", error.classify()),
            });
        Ok(Self {
            view: layout.build_interface(window, builder)?,
            backlog: Some(Vec::new()),
            replay: Replay::default(),
            language: Language::current(),
        })
    }

    pub fn show(&mut self, update: Update) {
        let json = serde_json::to_string(&update).expect("updates have text for keys");
        self.replay.note(&update, &json);
        match &mut self.backlog {
            Some(backlog) => backlog.push(json),
            None => self.deliver(&json),
        }
    }

    /// Delivers the backlog. False if none was kept, since the view has broken and been loaded anew.
    pub fn begin(&mut self) -> bool {
        let Some(backlog) = self.backlog.take() else { return false };
        self.deliver(&backlog.join(","));
        // The language may have changed again while the view was loading.
        self.follow_the_language();
        true
    }

    /// Loads the view anew if its language is no longer the window's, and tells it the task again.
    pub fn follow_the_language(&mut self) {
        if self.language != Language::current() && self.backlog.is_none() {
            self.language = Language::current();
            self.show(Update::Reload);
            self.backlog = Some(self.replay.updates());
            self.show(Update::Replayed);
        }
    }

    pub fn focus(&self) {
        if let Err(error) = self.view.focus() {
            tracing::error!("the interface cannot take the keyboard: {error}");
        }
    }

    /// The updates are parted by commas.
    fn deliver(&self, updates: &str) {
        if let Err(error) = self.view.evaluate_script(&format!("[{updates}].forEach(privisReceive)")) {
            tracing::error!("the interface cannot be updated: {error}");
        }
    }
}
