//! The engine that speaks Chromium's DevTools protocol: to an installed browser over a pipe, or to WebView2.

mod browser;
mod connection;
mod downloads;
mod input;
mod installed;
mod loading;
mod page;
mod page_events;
mod pipe;
mod protocol;
mod requests;
mod script_channel;
mod view;
#[cfg(windows)]
pub mod webview2;

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use serde_json::Value;

use self::browser::Browser;
pub use self::installed::InstalledBrowser;
use self::page::Page;
use self::view::ChromiumView;
use super::{Container, EventHandler, Session, Showing, View, spawn};
use crate::trackers::TrackerList;

#[derive(Clone)]
struct ChromiumSession {
    browser: Rc<Browser>,
    viewport: Option<(u32, u32)>,
    is_unwatched: bool,
    /// Its views only check the masks, at this zoom and scale.
    background: Option<(f64, f64)>,
    /// For views that lie in our own window: how their transport names a container.
    place_in: Option<fn(&Container) -> Value>,
}

impl InstalledBrowser {
    pub fn session(self, folder: Option<&Path>, showing: Showing) -> Rc<dyn Session> {
        let profile = folder.map(|folder| folder.join("chromium"));
        let own = profile.clone();
        let browser =
            Browser::new(Box::new(move |inbox| self.start(own.as_deref(), showing, inbox)), folder.is_none(), profile);
        let (viewport, is_unwatched) = match showing {
            Showing::Beside(_) => (None, false),
            Showing::Alone { viewport, is_watched } => (Some(viewport), !is_watched),
        };
        Rc::new(ChromiumSession { browser, viewport, is_unwatched, background: None, place_in: None })
    }
}

impl Session for ChromiumSession {
    fn bridge(&self) -> &'static str {
        include_str!("bridge.js")
    }

    fn new_view(
        &self,
        container: Option<&Container>,
        _: Option<&dyn View>,
        script: &str,
        handler: EventHandler,
    ) -> Rc<dyn View> {
        let page = Rc::new(Page {
            state: Default::default(),
            shared: self.browser.shared.clone(),
            script: script.into(),
            place: self.place_in.zip(container).map(|(name, container)| name(container)),
            viewport: self.viewport,
            is_unwatched: self.is_unwatched,
            is_background: self.background.is_some(),
            magnification: Cell::new(self.background.unwrap_or((1.0, 1.0))),
            own_input: Cell::default(),
            clicks: Cell::default(),
            handler,
        });
        self.browser.add(&page);
        Rc::new(ChromiumView { page, container: container.cloned(), session: self.clone() })
    }

    fn clear(&self, done: Box<dyn FnOnce(anyhow::Result<()>) + Send>) {
        let browser = self.browser.clone();
        spawn(async move { done(browser.clear().await) });
    }

    fn cancel_download(&self, id: u32) {
        self.browser.cancel_download(id);
    }

    fn use_tracker_list(&self, list: Arc<TrackerList>) -> LocalBoxFuture<'_, anyhow::Result<()>> {
        self.browser.shared.trackers.replace(Some(list));
        Box::pin(async { Ok(()) })
    }
}
