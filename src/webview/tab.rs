//! One page view, and what is known of its loading.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use image::RgbImage;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::oneshot;

use super::frame_channel::{FrameId, Frames, OrderReply};
use super::interception::Interceptor;
use super::linux::{View, pause, spawn};
use crate::page::{ActionError, BrowserError, Origin, Raw, Snapshot, without_query};

/// How long a frame may take to answer. Time that a dialog is open does not count.
const PATIENCE: Duration = Duration::from_secs(15);
/// For a page that has used that up, until it answers again.
const PATIENCE_WHEN_STALLED: Duration = Duration::from_secs(1);
/// WebKit takes three seconds to call a process unresponsive.
const LEAVING_PATIENCE: Duration = Duration::from_secs(5);
/// A page that is still loading can be busy for long.
const FRAME_SEARCH_PATIENCE: Duration = Duration::from_secs(5);

pub struct Tab {
    pub id: u32,
    pub view: View,
    pub frames: Rc<Frames>,
    pub top_frame: Cell<Option<FrameId>>,
    pub load: RefCell<LoadState>,
    pub interceptor: Rc<Interceptor>,
    /// For each child frame of the last capture, its parent and the key of its element there.
    pub parents: RefCell<HashMap<FrameId, (FrameId, u32)>>,
    /// The last picture, to check that text which only vision saw is still there.
    pub last_snapshot: RefCell<Option<Snapshot>>,
    /// The last document that never came to rest, which is not waited for as long again.
    pub unstable: Cell<Option<FrameId>>,
    /// It is of the family in front.
    pub in_reach: Cell<bool>,
}

#[derive(Default)]
pub struct LoadState {
    /// When a navigation began that has not yet replaced the document.
    pub pending: Option<Instant>,
    /// How many navigations are waiting for the guard's word.
    pub undecided: u32,
    /// When a navigation last ended, in a new document or in none.
    pub ended: Option<Instant>,
    /// A new document has come, whose top frame has yet to report.
    pub awaits_top: bool,
    /// When each request that is still open began.
    pub requests: HashMap<u64, Instant>,
    /// Counts navigations and requests, so that a capture can tell whether any began meanwhile.
    pub events: u64,
    /// Of the document that is shown. The view's own address changes as soon as a navigation begins.
    pub origin: Origin,
    /// The document has loaded something without encryption.
    pub is_mixed: bool,
    /// The document has let its time to answer run out.
    pub is_stalled: bool,
    /// The address that failed, and why.
    pub failure: Option<(String, BrowserError)>,
}

impl Tab {
    pub fn top(&self) -> Option<FrameId> {
        self.top_frame.get().filter(|frame| self.frames.is_linked(*frame) && !self.load.borrow().awaits_top)
    }

    pub fn is_intercepted(&self) -> bool {
        self.in_reach.get() && self.interceptor.is_intercepting()
    }

    /// Whether any of its documents answers the order with this address. The query is left out, since a form adds its own.
    pub async fn lists(&self, name: &str, order: Value, url: &str) -> bool {
        let has_it = async |frame| {
            let sources = self.answer::<Vec<Raw>>(self.frames.send(frame, name, order.clone()), FRAME_SEARCH_PATIENCE);
            sources.await.unwrap_or_default().iter().any(|source| without_query(source.expose()) == without_query(url))
        };
        let Some(top) = self.top() else { return false };
        has_it(top).await || join_all(self.frames.children().into_iter().map(&has_it)).await.contains(&true)
    }

    /// The frames within it go too, and not all of them say so.
    pub fn forget_top(&self) {
        self.top_frame
            .take()
            .into_iter()
            .chain(self.parents.take().into_keys())
            .for_each(|frame| self.frames.forget(frame));
    }

    /// A script that never yields would hold up the navigation for ever, so its process is ended.
    pub fn leave(self: Rc<Self>, navigate: impl Fn(&Self) + 'static) {
        let (document, tab) = (self.top(), Rc::downgrade(&self));
        navigate(&self);
        let is_stuck = move |tab: &Rc<Self>| document.is_some() && tab.top() == document && !tab.view.is_responsive();
        spawn(async move {
            pause(LEAVING_PATIENCE).await;
            if let Some(tab) = tab.upgrade().filter(is_stuck) {
                tab.view.end_process();
                navigate(&tab);
            }
        });
    }

    pub async fn call<T: DeserializeOwned>(&self, frame: FrameId, name: &str, order: Value) -> Result<T, ActionError> {
        let answer = self.answer(self.frames.send(frame, name, order), PATIENCE).await;
        if matches!(answer, Err(ActionError::Silent)) && self.top() == Some(frame) {
            self.load.borrow_mut().is_stalled = true;
        }
        answer
    }

    pub async fn answer<T: DeserializeOwned>(
        &self,
        receiver: oneshot::Receiver<OrderReply>,
        patience: Duration,
    ) -> Result<T, ActionError> {
        let value =
            self.within(patience, receiver).await.ok_or(ActionError::Silent)?.map_err(|_| ActionError::Gone)??;
        serde_json::from_str(value.get()).map_err(|_| ActionError::Broken)
    }

    /// The page's own process paints it, and so may never do so.
    pub async fn snapshot(&self) -> Option<RgbImage> {
        let painted = self.within(PATIENCE, self.view.snapshot()).await;
        self.load.borrow_mut().is_stalled = painted.is_none();
        painted?
    }

    async fn within<T>(&self, mut patience: Duration, work: impl Future<Output = T>) -> Option<T> {
        if self.load.borrow().is_stalled {
            patience = patience.min(PATIENCE_WHEN_STALLED);
        }
        let mut work = std::pin::pin!(work);
        while !patience.is_zero() {
            let slice = patience.min(Duration::from_millis(250));
            tokio::select! {
                biased;
                done = &mut work => {
                    self.load.borrow_mut().is_stalled = false;
                    return Some(done);
                }
                () = pause(slice) => if !self.interceptor.holds_question() {
                    patience -= slice;
                },
            }
        }
        None
    }
}
