//! One page view, and what is known of its loading.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::oneshot;

use super::attendance::Attendance;
use super::frames::{Answer, FrameId, Frames};
use super::linux::{View, pause};
use crate::page::{BrowserError, Miss, Origin, Snapshot};

/// How long a frame may take to answer. Time that a dialog is open does not count.
const PATIENCE: Duration = Duration::from_secs(15);

pub struct Tab {
    pub id: u32,
    pub view: View,
    pub frames: Rc<Frames>,
    pub top_frame: Cell<Option<FrameId>>,
    pub load: RefCell<Load>,
    pub attendance: Rc<Attendance>,
    /// For each child frame of the last capture, its parent and the key of its element there.
    pub parents: RefCell<HashMap<FrameId, (FrameId, u32)>>,
    /// The last picture, to check that text which only vision saw is still there.
    pub last_snapshot: RefCell<Option<Snapshot>>,
    /// The last document that never came to rest, which is not waited for as long again.
    pub restless: Cell<Option<FrameId>>,
    /// It is of the family in front.
    pub in_reach: Cell<bool>,
}

#[derive(Default)]
pub struct Load {
    /// When a navigation began that has not yet replaced the document.
    pub pending: Option<Instant>,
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
    /// The address that failed, and why.
    pub failure: Option<(String, BrowserError)>,
}

impl Tab {
    pub fn top(&self) -> Option<FrameId> {
        self.top_frame.get().filter(|frame| self.frames.is_linked(*frame) && !self.load.borrow().awaits_top)
    }

    pub fn is_attended(&self) -> bool {
        self.in_reach.get() && self.attendance.is_attended()
    }

    pub fn forget_top(&self) {
        self.top_frame.take().inspect(|frame| self.frames.forget(*frame));
    }

    pub async fn call<T: DeserializeOwned>(&self, frame: FrameId, name: &str, order: Value) -> Result<T, Miss> {
        self.answer(self.frames.send(frame, name, order), PATIENCE).await
    }

    pub async fn answer<T: DeserializeOwned>(
        &self,
        mut receiver: oneshot::Receiver<Answer>,
        mut patience: Duration,
    ) -> Result<T, Miss> {
        while !patience.is_zero() {
            let slice = patience.min(Duration::from_millis(250));
            tokio::select! {
                biased;
                answer = &mut receiver => {
                    let value = answer.map_err(|_| Miss::Gone)??;
                    return serde_json::from_str(value.get()).map_err(|_| Miss::Broken);
                }
                () = pause(slice) => if !self.attendance.holds_question() {
                    patience -= slice;
                },
            }
        }
        Err(Miss::Silent)
    }
}
