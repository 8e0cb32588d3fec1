//! A browser and its tabs. It is started when the first tab is wanted, and again after it has ended.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};

use super::connection::{Connection, Inbox, Transport};
use super::downloads::Downloads;
use super::page::{Attachment, Navigation, Page, PageState, Shared, UNUSED_TAB, auto_attach};
use super::protocol::{BROWSER, Event, Incoming, Target};
use crate::engine::{EngineEvent, Handling, spawn};
use crate::page::BrowserError;

const TRIES_TO_DELETE: u32 = 20;

pub type Starter = Box<dyn Fn(Inbox) -> anyhow::Result<Box<dyn Transport>>>;

pub struct Browser {
    start: Starter,
    /// Its tabs get a context that is kept in memory alone.
    is_private: bool,
    /// Where it keeps cookies and site data.
    profile: Option<PathBuf>,
    connection: RefCell<Option<Rc<Connection>>>,
    /// The parameters that name the tabs' context. The lock is held while the browser starts.
    context: Mutex<Value>,
    pages: RefCell<Vec<Weak<Page>>>,
    /// Those for which a tab has been asked, in that order.
    awaited: RefCell<VecDeque<Weak<Page>>>,
    /// A tab that a page or the user has opened, while the app is asked for its view.
    offered: RefCell<Option<Attachment>>,
    /// The last tabs that were not wanted.
    refused: RefCell<VecDeque<String>>,
    pub shared: Rc<Shared>,
    downloads: Downloads,
}

impl Browser {
    pub fn new(start: Starter, is_private: bool, profile: Option<PathBuf>) -> Rc<Self> {
        let (connection, context, pages, awaited, offered, refused, shared, downloads) = Default::default();
        Rc::new(Self {
            start,
            is_private,
            profile,
            connection,
            context,
            pages,
            awaited,
            offered,
            refused,
            shared,
            downloads,
        })
    }

    fn connection(&self) -> Option<Rc<Connection>> {
        self.connection.borrow().clone()
    }

    pub fn send(&self, method: &'static str, params: Value) {
        self.connection().inspect(|connection| connection.send(BROWSER, method, params));
    }

    /// In the tabs' context. The browser is started if need be.
    async fn call(self: &Rc<Self>, method: &'static str, params: Value) -> anyhow::Result<Value> {
        let mut context = self.context.lock().await;
        if self.connection().is_none() {
            // One that has not made its context must not be used without it.
            *context = self.launch().await.inspect_err(|_| self.on_ended())?;
        }
        let reply = self.call_now(method, merged(params, &context));
        drop(context);
        reply.await
    }

    fn call_now(&self, method: &'static str, params: Value) -> impl Future<Output = anyhow::Result<Value>> + use<> {
        let reply = self.connection().map(|connection| connection.call(BROWSER, method, params));
        async move { async { reply?.await }.await.with_context(|| format!("the browser has not carried out {method}")) }
    }

    async fn launch(self: &Rc<Self>) -> anyhow::Result<Value> {
        let (inbox, mut incoming) = mpsc::unbounded_channel();
        let connection = Rc::new(Connection::new((self.start)(inbox)?));
        let (browser, own) = (Rc::downgrade(self), Rc::downgrade(&connection));
        self.connection.replace(Some(connection));
        spawn(async move {
            let browser = || browser.upgrade().filter(|_| own.strong_count() > 0);
            while let Some((message, browser)) = incoming.recv().await.zip(browser()) {
                browser.receive(message);
            }
        });
        self.send("Target.setAutoAttach", auto_attach("page"));
        // A tab that a click with Ctrl opens has sent its first request before its own session can hold any.
        let documents =
            ["Request", "Response"].map(|stage| json!({ "resourceType": "Document", "requestStage": stage }));
        self.send("Fetch.enable", json!({ "patterns": documents }));
        let context = match self.is_private {
            true => self.call_now("Target.createBrowserContext", json!({})).await?,
            false => json!({}),
        };
        let folder = crate::downloads::folder();
        let saving =
            json!({ "behavior": "allowAndName", "downloadPath": folder.to_string_lossy(), "eventsEnabled": true });
        self.send("Browser.setDownloadBehavior", merged(saving, &context));
        Ok(context)
    }

    fn pages(&self) -> Vec<Rc<Page>> {
        self.pages.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    pub fn add(&self, page: &Rc<Page>) {
        self.pages.borrow_mut().retain(|page| page.strong_count() > 0);
        self.pages.borrow_mut().push(Rc::downgrade(page));
        if let Some(attachment) = self.offered.take() {
            page.state.borrow_mut().shown = Some(Navigation { url: "about:blank".into(), ..Navigation::default() });
            attach(page, attachment);
        }
    }

    /// The page then goes to its pending address.
    pub fn open_tab_for(self: &Rc<Self>, page: &Rc<Page>) {
        if std::mem::replace(&mut page.state.borrow_mut().is_opening, true) {
            return;
        }
        let mut tab = json!({ "url": UNUSED_TAB, "background": page.is_background });
        if let Some(place) = &page.place {
            tab["place"] = place.clone();
        }
        let (browser, page) = (self.clone(), Rc::downgrade(page));
        self.awaited.borrow_mut().push_back(page.clone());
        spawn(async move {
            if let Err(error) = browser.call("Target.createTarget", tab).await {
                tracing::warn!("{error:#}");
                browser.awaited.borrow_mut().retain(|other| !other.ptr_eq(&page));
                page.upgrade().inspect(|page| lose(page));
            }
        });
    }

    /// The protocol cannot list the sites that have data, so the browser is ended and its profile deleted.
    pub async fn clear(&self) -> anyhow::Result<()> {
        let _no_start_meanwhile = self.context.lock().await;
        self.on_ended();
        let Some(profile) = self.profile.as_ref().filter(|profile| profile.exists()) else { return Ok(()) };
        // Its last processes may hold files for a moment.
        for _ in 0..TRIES_TO_DELETE {
            match std::fs::remove_dir_all(profile) {
                Ok(()) => return Ok(()),
                Err(_) => tokio::time::sleep(Duration::from_millis(250)).await,
            }
        }
        Ok(std::fs::remove_dir_all(profile)?)
    }

    pub fn cancel_download(&self, id: u32) {
        if let Some((guid, context)) = self.downloads.note_cancelled(id).zip(self.context.try_lock().ok()) {
            self.send("Browser.cancelDownload", merged(json!({ "guid": guid }), &context));
        }
    }

    fn receive(&self, message: Incoming) {
        let Some(connection) = self.connection() else { return };
        let (session, event) = match message {
            Incoming::Reply(id, result) => return connection.take_reply(id, result),
            Incoming::Event(session, event) => (session, *event),
            Incoming::Ended => return self.on_ended(),
        };
        if let Event::Detached { session_id } = &event {
            connection.forget_session(session_id);
        }
        let holding =
            |session: &String| self.pages().into_iter().find(|page| page.state.borrow().sessions.contains(session));
        match event {
            event if session != BROWSER => drop(holding(&session).inspect(|page| page.on_event(&session, event))),
            Event::Attached { session_id, target_info } => self.on_new_tab(&connection, session_id, target_info),
            Event::Detached { session_id } => {
                if let Some(page) = holding(&session_id) {
                    page.forget_worlds(|_| true);
                    page.report(EngineEvent::Closed);
                }
            }
            Event::RequestPaused { ref frame_id, ref request_id, .. } => {
                let is_unheld = |page: &Rc<Page>| page.is_top(frame_id) && !page.state.borrow().holds_documents;
                match self.pages().into_iter().find(is_unheld) {
                    Some(page) => page.on_event(BROWSER, event),
                    // It goes with its tab.
                    None if self.refused.borrow().contains(frame_id) => {}
                    None => self.send("Fetch.continueRequest", json!({ "requestId": request_id })),
                }
            }
            Event::DownloadBegan { guid, frame_id, suggested_filename } => {
                let has_frame =
                    |page: &Rc<Page>| page.state.borrow().worlds.values().any(|world| world.frame == frame_id);
                if let Some(page) = self.pages().into_iter().max_by_key(|page| (has_frame(page), !page.is_background)) {
                    self.downloads.begin(guid, suggested_filename, page.handler.clone());
                }
            }
            Event::DownloadChanged { guid, total_bytes, received_bytes, state } => {
                self.downloads.follow(&guid, if total_bytes > 0.0 { received_bytes / total_bytes } else { 0.0 }, &state)
            }
            _ => {}
        }
    }

    fn on_new_tab(&self, connection: &Rc<Connection>, session: String, Target { target_id, url, opener_id }: Target) {
        let attachment = Attachment { connection: Rc::downgrade(connection), target: target_id.clone(), session };
        let is_asked_for = opener_id.is_none() && (url.is_empty() || url == UNUSED_TAB);
        let awaited = is_asked_for.then(|| self.awaited.borrow_mut().pop_front()).flatten();
        let is_taken = match awaited {
            Some(page) => page.upgrade().is_some_and(|page| {
                attach(&page, attachment);
                // What a starting process has not yet taken in would hold only after the first document had come.
                let is_ready = page.call("Page.getFrameTree", json!({}));
                spawn(async move { if is_ready.await.is_some() { page.go_on_from_unused() } else { lose(&page) } });
                true
            }),
            None => {
                self.offered.replace(Some(attachment));
                let pages: Vec<_> = self.pages().into_iter().filter(|page| !page.is_background).collect();
                // A click with Ctrl, which a script can feign, opens a tab that names no opener.
                let is_browsers_own = ["chrome:", "edge:"].iter().any(|scheme| url.starts_with(scheme));
                let is_opener = |page: &&Rc<Page>| match &opener_id {
                    Some(opener) => page.is_top(opener),
                    None => !is_browsers_own && page.state.borrow().is_driven,
                };
                let asked = match pages.iter().find(is_opener) {
                    Some(opener) => Some(opener.report(EngineEvent::NewWindow)),
                    None if opener_id.is_some() => None,
                    None => pages.last().filter(|page| !page.is_unwatched).map(|page| page.report(EngineEvent::NewTab)),
                };
                matches!(asked, Some(Handling::Opened(_)))
            }
        };
        if !is_taken {
            self.send("Target.closeTarget", json!({ "targetId": target_id }));
            self.refused.borrow_mut().push_front(target_id);
            self.refused.borrow_mut().truncate(64);
            // Its opener may share its process, which stands still until then.
            if let Some(refused) = self.offered.take() {
                connection.send(&refused.session, "Runtime.runIfWaitingForDebugger", json!({}));
            }
        }
    }

    fn on_ended(&self) {
        self.connection.take();
        self.awaited.take();
        self.downloads.fail_all();
        let has_tab = |state: &PageState| state.attachment.is_some() || state.is_opening;
        self.pages().iter().filter(|page| has_tab(&page.state.borrow())).for_each(|page| lose(page));
    }
}

fn attach(page: &Page, attachment: Attachment) {
    let session = attachment.session.clone();
    page.state.borrow_mut().attachment = Some(attachment);
    page.take_session(session);
}

/// The page keeps its address, so that a reload brings it back.
fn lose(page: &Page) {
    let url = page.url();
    page.forget_worlds(|_| true);
    let blocks_trackers = page.state.borrow().blocks_trackers;
    let shown = Some(Navigation { url: url.clone(), ..Navigation::default() });
    page.state.replace(PageState { shown, blocks_trackers, ..PageState::default() });
    page.end_loading();
    page.report(EngineEvent::ProcessEnded);
    page.report(EngineEvent::LoadFailed { url, error: BrowserError::BrowserEnded });
    page.report(EngineEvent::StateChanged);
}

fn merged(mut params: Value, more: &Value) -> Value {
    for (name, value) in more.as_object().into_iter().flatten() {
        params[name] = value.clone();
    }
    params
}
