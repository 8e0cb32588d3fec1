//! One tab of the browser: what is known of it, and the commands to it. Its events are followed in the files beside this.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};

use super::connection::Connection;
use crate::engine::{EngineEvent, EventHandler, Handling};
use crate::trackers::TrackerList;

/// The name of the isolated world.
pub const WORLD: &str = "privis";
/// A tab is opened on this address, and nothing is reported of it until it has left.
pub const UNUSED_TAB: &str = "about:blank#privis";

/// The protocol tells of no call of `print()`, which would hold up the page behind a dialog. This runs in the page's world.
const ANNOUNCE_PRINTING: &str = "window.print = () => void dispatchEvent(new Event('privis:print'))";

/// What the tabs of one browser share.
#[derive(Default)]
pub struct Shared {
    pub trackers: RefCell<Option<Arc<TrackerList>>>,
    /// The addresses that frames have lately asked for by a form, the latest first. The request may be another tab's.
    pub forms_sent: RefCell<VecDeque<String>>,
    pub front: RefCell<Weak<Page>>,
}

#[derive(Clone)]
pub struct Attachment {
    pub connection: Weak<Connection>,
    /// That of its top frame too.
    pub target: String,
    pub session: String,
}

/// The injected script's instance in one frame.
pub struct World {
    pub unique_id: String,
    pub frame: String,
    /// By which the app knows the frame.
    pub first_message: Option<String>,
}

/// Of the top frame, from its start until a document has come or none will.
#[derive(Default)]
pub struct Navigation {
    pub url: String,
    /// That of its request too. One that we have asked for has none until the browser starts it.
    pub loader: Option<String>,
    pub is_history: bool,
    pub has_trusted_certificate: bool,
    pub file_name: Option<String>,
    /// As the browser names it.
    pub error: String,
}

#[derive(Default)]
pub struct PageState {
    pub attachment: Option<Attachment>,
    /// The browser has been asked for a tab, which is not yet ready.
    pub is_opening: bool,
    /// Its own first, and then those of its frames in other processes.
    pub sessions: Vec<String>,
    /// By session and context.
    pub worlds: HashMap<(String, u64), World>,
    /// The navigation that has brought the document. An unused tab has none.
    pub shown: Option<Navigation>,
    pub pending: Option<Navigation>,
    pub is_loading: bool,
    pub title: String,
    /// The ids of the entries before and after the present one.
    pub history: [Option<u64>; 2],
    /// The open requests for a document that come from a click or a key.
    pub gestures: Vec<String>,
    /// It is not fetched, and gets an empty document.
    pub empty_address: Option<String>,
    /// The address that is to be saved, and then its request.
    pub wanted_download: Option<String>,
    /// By frame, until its viewer takes it.
    pub pdfs: HashMap<String, Vec<u8>>,
    /// Its own session has held a request for a document, so the browser's need hold none for it.
    pub holds_documents: bool,
    pub blocks_trackers: bool,
    /// The agent has it, so it draws and takes input wherever it is.
    pub is_driven: bool,
    pub last_sought: String,
}

pub struct Page {
    pub state: RefCell<PageState>,
    pub shared: Rc<Shared>,
    pub script: String,
    /// Where it lies in our own window, as its transport names that.
    pub place: Option<Value>,
    /// In CSS pixels, where it is not the window's to choose.
    pub viewport: Option<(u32, u32)>,
    /// Nobody can answer the browser's own dialogs.
    pub is_unwatched: bool,
    /// It only serves to check the masks.
    pub is_background: bool,
    /// The user's zoom and the screen's scale, as they were at the last snapshot.
    pub magnification: Cell<(f64, f64)>,
    /// How many of our own input events are on their way, and when the last one arrived.
    pub own_input: Cell<(u32, Option<Instant>)>,
    /// Since the pointer last moved.
    pub clicks: Cell<u32>,
    pub handler: EventHandler,
}

impl Page {
    pub fn report(&self, event: EngineEvent) -> Handling {
        (self.handler)(event)
    }

    fn attachment(&self) -> Option<(Rc<Connection>, String)> {
        let Attachment { connection, session, .. } = self.state.borrow().attachment.clone()?;
        Some((connection.upgrade()?, session))
    }

    pub fn is_top(&self, frame: &str) -> bool {
        self.state.borrow().attachment.as_ref().is_some_and(|attachment| attachment.target == frame)
    }

    /// Without a tab, nothing happens.
    pub fn send(&self, method: &'static str, params: Value) {
        if let Some((connection, session)) = self.attachment() {
            connection.send(&session, method, params);
        }
    }

    pub fn send_in(&self, session: &str, method: &'static str, params: Value) {
        if let Some((connection, _)) = self.attachment() {
            connection.send(session, method, params);
        }
    }

    pub fn call(&self, method: &'static str, params: Value) -> impl Future<Output = Option<Value>> + use<> {
        let reply = self.attachment().map(|(connection, session)| connection.call(&session, method, params));
        async { reply?.await }
    }

    pub fn call_in(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Option<Value>> + use<> {
        let reply = self.attachment().map(|(connection, _)| connection.call(session, method, params));
        async { reply?.await }
    }

    /// The tab or frame waits for the last of these commands, so nothing runs or loads in it unseen.
    pub fn take_session(&self, session: String) {
        let (is_own, is_driven) = (self.state.borrow().sessions.is_empty(), self.state.borrow().is_driven);
        let send = |method, params| self.send_in(&session, method, params);
        send("Page.enable", json!({}));
        send("Runtime.addBinding", json!({ "name": "privisPost", "executionContextName": WORLD }));
        send("Runtime.enable", json!({}));
        send("Network.enable", json!({ "maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1 }));
        // A service worker could answer a navigation that has not been held.
        send("Network.setBypassServiceWorker", json!({ "bypass": true }));
        // Any request may be a tracker's, or bring a dialog for a password, which takes all input.
        let patterns =
            json!([{ "requestStage": "Request" }, { "requestStage": "Response", "resourceType": "Document" }]);
        send("Fetch.enable", json!({ "patterns": patterns, "handleAuthRequests": true }));
        for script in [json!({ "source": self.script, "worldName": WORLD }), json!({ "source": ANNOUNCE_PRINTING })] {
            let mut script = script;
            script["runImmediately"] = self.state.borrow().shown.is_some().into();
            send("Page.addScriptToEvaluateOnNewDocument", script);
        }
        send("Page.setInterceptFileChooserDialog", json!({ "enabled": is_driven || self.is_unwatched }));
        send("Target.setAutoAttach", auto_attach("iframe"));
        if is_own {
            send("Inspector.enable", json!({}));
            send("Emulation.setFocusEmulationEnabled", json!({ "enabled": is_driven }));
            self.emulate_screen();
        }
        send("Runtime.runIfWaitingForDebugger", json!({}));
        self.state.borrow_mut().sessions.push(session);
    }

    /// The page that checks the masks gets as many pixels for each CSS pixel as the user's zoom gives theirs.
    fn emulate_screen(&self) {
        let ((zoom, scale), (width, height)) = (self.magnification.get(), self.viewport.unwrap_or_default());
        if self.viewport.is_some() || zoom != 1.0 {
            let factor = if zoom == 1.0 { 0.0 } else { zoom * scale };
            let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": factor, "mobile": false });
            self.send("Emulation.setDeviceMetricsOverride", metrics);
        }
    }

    pub fn set_driven(&self, is_driven: bool) {
        if std::mem::replace(&mut self.state.borrow_mut().is_driven, is_driven) != is_driven {
            self.send("Emulation.setFocusEmulationEnabled", json!({ "enabled": is_driven }));
            let choosers = json!({ "enabled": is_driven || self.is_unwatched });
            for session in &self.state.borrow().sessions {
                self.send_in(session, "Page.setInterceptFileChooserDialog", choosers.clone());
            }
        }
    }

    pub fn url(&self) -> String {
        let state = self.state.borrow();
        state.pending.as_ref().or(state.shown.as_ref()).map(|navigation| navigation.url.clone()).unwrap_or_default()
    }
}

pub fn auto_attach(kind: &str) -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": [{ "type": kind }] })
}
