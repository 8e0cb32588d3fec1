//! One page's view, and the orders to its frames.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use image::RgbImage;
use tokio::time::sleep;

use super::frame_channel::{Frames, PendingReply};
use super::interception::Interceptor;
use super::load_state::LoadState;
use super::orders::{Order, Pointed};
use crate::documents::is_document;
use crate::engine::{View, spawn};
use crate::page::{ActionError, FrameId, Snapshot};

/// How long a frame may take to answer. Time that a dialog is open does not count.
const PATIENCE: Duration = Duration::from_secs(15);
/// For a page that has used that up, until it answers again.
const PATIENCE_WHEN_STALLED: Duration = Duration::from_secs(1);
/// An engine may take three seconds to call a process unresponsive.
const LEAVING_PATIENCE: Duration = Duration::from_secs(5);
/// How often a wait looks at why it lasts.
const SLICE: Duration = Duration::from_millis(250);

pub struct Tab {
    pub id: u32,
    pub view: Rc<dyn View>,
    pub frames: Rc<Frames>,
    pub top_frame: Cell<Option<FrameId>>,
    pub load: RefCell<LoadState>,
    pub interceptor: Rc<Interceptor>,
    /// For each child frame of the last capture, its parent and the key of its element there.
    pub parents: RefCell<HashMap<FrameId, (FrameId, u32)>>,
    /// The view's pixels for each CSS pixel, as measured at the last capture.
    css_scale: Cell<Option<f64>>,
    /// The last picture, to check that text which only vision saw is still there.
    pub last_snapshot: RefCell<Option<Snapshot>>,
    /// The last document that never came to rest, which is not waited for as long again.
    pub unstable: Cell<Option<FrameId>>,
    /// It is of the family that the agent works in, or would.
    pub in_reach: Cell<bool>,
    /// The user's file that the empty document now loading is to show.
    pub awaited_file: RefCell<Option<PathBuf>>,
    /// The frames of the last search for text, each with its number of matches.
    pub matches: RefCell<Vec<(FrameId, usize)>>,
    /// What the context menu is about to open on.
    pub pointed: RefCell<Option<(FrameId, Pointed)>>,
}

impl Tab {
    pub fn new(id: u32, view: Rc<dyn View>, frames: Rc<Frames>, interceptor: Rc<Interceptor>) -> Self {
        Self {
            id,
            view,
            frames,
            top_frame: Cell::new(None),
            load: RefCell::default(),
            interceptor,
            parents: RefCell::default(),
            css_scale: Cell::new(None),
            last_snapshot: RefCell::default(),
            unstable: Cell::new(None),
            in_reach: Cell::new(false),
            awaited_file: RefCell::default(),
            matches: RefCell::default(),
            pointed: RefCell::default(),
        }
    }

    pub fn top(&self) -> Option<FrameId> {
        self.top_frame.get().filter(|frame| self.frames.is_linked(*frame) && !self.load.borrow().awaits_top)
    }

    pub fn is_intercepted(&self) -> bool {
        self.in_reach.get() && self.interceptor.is_intercepting()
    }

    /// The top frame first.
    pub fn all_frames(&self) -> Vec<FrameId> {
        self.top().into_iter().chain(self.frames.children()).collect()
    }

    /// With those of its family's other tabs, where the engine does not tell them apart.
    pub fn child_frames(&self) -> Vec<FrameId> {
        self.frames.children().into_iter().filter(|frame| self.frames.may_be_in(*frame, self.id)).collect()
    }

    /// The frames within it go too, and not all of them say so.
    pub fn forget_top(&self) {
        for frame in self.top_frame.take().into_iter().chain(self.parents.take().into_keys()) {
            self.frames.forget(frame);
        }
    }

    pub fn load_url(&self, url: &str) {
        if file_at(url).is_some_and(|path| is_document(&path)) {
            return self.load_file(url);
        }
        self.load.borrow_mut().failure = None;
        self.awaited_file.take();
        self.view.load(url);
    }

    /// The engine never sees the file. Whatever its name says, it is shown as a document or not at all.
    pub fn load_file(&self, url: &str) {
        self.load.borrow_mut().failure = None;
        self.awaited_file.replace(file_at(url));
        self.view.load_empty(url);
    }

    /// The top frame, and those of the last capture in reading order.
    pub fn captured_frames(&self) -> Vec<FrameId> {
        let mut children: Vec<_> = self.parents.borrow().iter().map(|(frame, (_, key))| (*key, *frame)).collect();
        children.sort();
        self.top().into_iter().chain(children.into_iter().map(|(_, frame)| frame)).collect()
    }

    pub fn set_zoom(&self, zoom: f64) {
        self.css_scale.set(None);
        self.view.set_zoom(zoom);
    }

    pub fn pixels_per_css_pixel(&self) -> f64 {
        self.css_scale.get().unwrap_or_else(|| self.view.pixels_per_css_pixel(None))
    }

    pub fn note_css_width(&self, css_width: u32) {
        self.css_scale.set(Some(self.view.pixels_per_css_pixel(Some(css_width))));
    }

    /// A script that never yields would hold up the navigation for ever, so its process is ended.
    pub fn leave(self: Rc<Self>, navigate: impl Fn(&Self) + 'static) {
        let (document, tab) = (self.top(), Rc::downgrade(&self));
        navigate(&self);
        let is_stuck = move |tab: &Rc<Self>| document.is_some() && tab.top() == document && !tab.view.is_responsive();
        spawn(async move {
            sleep(LEAVING_PATIENCE).await;
            if let Some(tab) = tab.upgrade().filter(is_stuck) {
                tab.view.end_process();
                navigate(&tab);
            }
        });
    }

    pub async fn call<O: Order>(&self, frame: FrameId, order: O) -> Result<O::Reply, ActionError> {
        let reply = self.call_within(PATIENCE, frame, order).await;
        if matches!(reply, Err(ActionError::Silent)) && self.top() == Some(frame) {
            self.load.borrow_mut().is_stalled = true;
        }
        reply
    }

    pub async fn call_within<O: Order>(
        &self,
        patience: Duration,
        frame: FrameId,
        order: O,
    ) -> Result<O::Reply, ActionError> {
        self.await_reply(patience, self.frames.send(frame, &order)).await
    }

    pub async fn await_reply<O: Order>(
        &self,
        patience: Duration,
        reply: PendingReply<O>,
    ) -> Result<O::Reply, ActionError> {
        let is_leaving = async {
            sleep(SLICE).await;
            while !self.view.is_deaf() {
                sleep(SLICE).await;
            }
        };
        tokio::select! {
            biased;
            reply = self.within(patience, reply.get()) => reply.ok_or(ActionError::Silent)?,
            () = is_leaving => Err(ActionError::Gone),
        }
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
            let slice = patience.min(SLICE);
            tokio::select! {
                biased;
                done = &mut work => {
                    self.load.borrow_mut().is_stalled = false;
                    return Some(done);
                }
                () = sleep(slice) => if !self.interceptor.holds_question() {
                    patience -= slice;
                },
            }
        }
        None
    }
}

pub fn file_at(url: &str) -> Option<PathBuf> {
    url::Url::parse(url).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}
