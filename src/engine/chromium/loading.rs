//! The top frame's navigations, from their start to a document or a failure.

use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};

use super::page::{Navigation, Page, UNUSED_TAB};
use super::protocol::Frame;
use crate::engine::{EngineEvent, LoadStage, spawn};
use crate::page::{BrowserError, CertificateFault, NetworkFault};

const TIME_TO_START: Duration = Duration::from_millis(150);

impl Page {
    /// For one that we ask for, so that nobody takes the old document for the new one meanwhile.
    pub fn expect_navigation(&self, url: &str) {
        let mut state = self.state.borrow_mut();
        (state.pending, state.is_loading) = (Some(Navigation { url: url.into(), ..Navigation::default() }), true);
        drop(state);
        self.report(EngineEvent::Load(LoadStage::Started));
    }

    pub fn go_on_from_unused(self: &Rc<Self>) {
        self.state.borrow_mut().is_opening = false;
        self.navigate(self.url());
    }

    pub fn navigate(self: &Rc<Self>, url: String) {
        let (page, reply) = (Rc::downgrade(self), self.call("Page.navigate", json!({ "url": url })));
        spawn(async move {
            // Without a loader, it was refused or has stayed in the document.
            let is_over = reply.await.is_none_or(|reply| reply["loaderId"].is_null() || reply["errorText"].is_string());
            let is_unstarted = |own: &Navigation| own.loader.is_none() && own.url == url;
            let is_waiting = |page: &Rc<Self>| page.state.borrow().pending.as_ref().is_some_and(is_unstarted);
            if let Some(page) = page.upgrade().filter(|page| is_over && is_waiting(page)) {
                page.end_loading();
            }
        });
    }

    pub fn go_to_entry(self: &Rc<Self>, entry: u64) {
        self.expect_navigation(&self.url());
        let (page, reply) = (self.clone(), self.call("Page.navigateToHistoryEntry", json!({ "entryId": entry })));
        spawn(async move {
            reply.await;
            // The step may move only a child frame, and then the top frame starts nothing.
            tokio::time::sleep(TIME_TO_START).await;
            if page.state.borrow().pending.as_ref().is_some_and(|pending| pending.loader.is_none()) {
                page.end_loading();
                page.read_history();
            }
        });
    }

    pub fn on_navigation_started(&self, loader: String, url: String, kind: &str) {
        if url == UNUSED_TAB || kind.to_lowercase().contains("samedocument") {
            return;
        }
        self.expect_navigation(&url);
        if let Some(pending) = &mut self.state.borrow_mut().pending {
            (pending.loader, pending.is_history) = (Some(loader), kind.starts_with("history"));
        }
    }

    /// `None` unless the request is that of the pending navigation.
    pub fn with_navigation_of<T>(&self, request: &str, change: impl FnOnce(&mut Navigation) -> T) -> Option<T> {
        self.state.borrow_mut().pending.as_mut().filter(|own| own.loader.as_deref() == Some(request)).map(change)
    }

    pub fn on_committed(&self, Frame { url, url_fragment, unreachable_url, .. }: Frame) {
        let is_error_page = unreachable_url.is_some();
        let url = unreachable_url.unwrap_or(url + &url_fragment);
        if url == UNUSED_TAB {
            return;
        }
        let mut state = self.state.borrow_mut();
        let shown = Navigation { url: url.clone(), ..state.pending.take().unwrap_or_default() };
        let error = load_error(&shown.error).filter(|_| is_error_page);
        state.shown = Some(shown);
        state.title.clear();
        drop(state);
        self.report(EngineEvent::Load(LoadStage::Committed));
        // The agent must not take the browser's page for the site's, since it has a way past a bad certificate.
        if let Some(error) = error {
            self.report(EngineEvent::LoadFailed { url, error });
        }
    }

    pub fn on_moved_within_document(self: &Rc<Self>, url: String) {
        let mut state = self.state.borrow_mut();
        state.shown.iter_mut().for_each(|shown| shown.url.clone_from(&url));
        let was_expected = state.pending.as_ref().is_some_and(|pending| pending.loader.is_none());
        drop(state);
        if was_expected {
            self.end_loading();
        }
        self.read_history();
    }

    pub fn on_loading_stopped(self: &Rc<Self>) {
        // Otherwise it is the old document's news.
        if self.state.borrow().pending.as_ref().is_none_or(|pending| pending.loader.is_some()) {
            self.end_loading();
            self.read_history();
        }
    }

    pub fn on_request_failed(&self, request: &str, error: &str) {
        // Any other error brings the browser's page for it.
        if self.with_navigation_of(request, |own| own.error = error.into()).is_some() && error == "net::ERR_ABORTED" {
            self.end_loading();
        }
    }

    pub fn end_loading(&self) {
        let mut state = self.state.borrow_mut();
        (state.pending, state.is_loading) = (None, false);
        drop(state);
        self.report(EngineEvent::Load(LoadStage::Finished));
    }

    /// It has the title too. The browser gives it only once a document runs.
    pub fn read_history(self: &Rc<Self>) {
        let (page, reply) = (Rc::downgrade(self), self.call("Page.getNavigationHistory", json!({})));
        spawn(async move {
            let Some((history, page)) = reply.await.zip(page.upgrade()) else { return };
            let now = history["currentIndex"].as_u64().unwrap_or_default() as usize;
            let entry = |at: usize| history["entries"].get(at).filter(|entry| entry["url"] != UNUSED_TAB);
            if history["entries"][0]["url"] == UNUSED_TAB && now == 1 && history["entries"][2].is_null() {
                page.send("Page.resetNavigationHistory", json!({}));
            }
            let mut state = page.state.borrow_mut();
            state.history = [now.wrapping_sub(1), now + 1].map(|at| entry(at)?["id"].as_u64());
            state.title = entry(now).map_or(&Value::Null, |entry| &entry["title"]).as_str().unwrap_or_default().into();
            drop(state);
            page.report(EngineEvent::StateChanged);
        });
    }
}

/// From the browser's name for it. `None` where the server has answered, with an error of its own.
fn load_error(name: &str) -> Option<BrowserError> {
    let untrusted = |fault| Some(BrowserError::Untrusted(fault));
    Some(BrowserError::Unreachable(match name.trim_start_matches("net::ERR_") {
        "HTTP_RESPONSE_CODE_FAILURE" | "INVALID_AUTH_CREDENTIALS" => return None,
        "CERT_COMMON_NAME_INVALID" => return untrusted(CertificateFault::OtherSite),
        "CERT_DATE_INVALID" => return untrusted(CertificateFault::OutOfDate),
        "CERT_AUTHORITY_INVALID" => return untrusted(CertificateFault::UnknownAuthority),
        name if name.starts_with("CERT") => return untrusted(CertificateFault::Other),
        "UNSAFE_PORT" | "UNKNOWN_URL_SCHEME" => NetworkFault::BarredAddress,
        _ => NetworkFault::Other,
    }))
}
