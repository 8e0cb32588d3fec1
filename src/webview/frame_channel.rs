//! The channel to each frame. Frames poll for orders, and orders wait in a queue between polls.
//!
//! All tabs share it, since WebKit passes the messages of a tab that a page opened to its opener.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::linux::MessageReply;
use crate::page::{ActionError, Raw};

/// A frame's own random number. It lasts as long as its document.
pub type FrameId = u64;
pub type OrderReply = Result<Box<RawValue>, ActionError>;

const MOST_FRAMES: usize = 1000;
const LONGEST_ANSWER: usize = 16 << 20;
const MOST_UNTAKEN_ORDERS: usize = 12;

#[derive(Default)]
pub struct Frames(RefCell<ChannelState>);

#[derive(Default)]
struct ChannelState {
    links: HashMap<FrameId, FrameLink>,
    /// Frames that have gone, whose last poll may still be on its way.
    departed: VecDeque<FrameId>,
    last_order: u64,
}

#[derive(Default)]
struct FrameLink {
    is_top: bool,
    /// Where it last said that it stands among the frames. Only a hint, since frames come and go.
    path: Option<Vec<i32>>,
    poll: Option<MessageReply>,
    queue: Vec<Value>,
    waiting: HashMap<u64, oneshot::Sender<OrderReply>>,
}

#[derive(Deserialize)]
struct FrameMessage {
    frame: FrameId,
    kind: MessageKind,
    /// A top frame's address.
    top: Option<Raw>,
    #[serde(default)]
    id: u64,
    value: Option<Box<RawValue>>,
    failure: Option<ActionError>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum MessageKind {
    Poll,
    Answer,
    Failure,
    Farewell,
}

impl FrameLink {
    fn deliver(&mut self) {
        if let Some(poll) = self.poll.take_if(|_| !self.queue.is_empty()) {
            poll.send(&Value::from(std::mem::take(&mut self.queue)).to_string());
        }
    }
}

impl Frames {
    /// Returns a top frame and its address the first time that it polls.
    pub fn receive(&self, message: &str, reply: MessageReply) -> Option<(FrameId, Raw)> {
        let FrameMessage { frame, kind, top, id, value, failure } = serde_json::from_str(message).ok()?;
        match kind {
            MessageKind::Poll => {
                let state = &mut *self.0.borrow_mut();
                let is_new = !state.links.contains_key(&frame);
                if state.departed.contains(&frame) || (is_new && top.is_none() && state.links.len() >= MOST_FRAMES) {
                    return None;
                }
                let link = state.links.entry(frame).or_default();
                (link.poll, link.is_top) = (Some(reply), top.is_some());
                link.deliver();
                return top.filter(|_| is_new).map(|address| (frame, address));
            }
            MessageKind::Farewell => self.forget(frame),
            MessageKind::Answer | MessageKind::Failure => {
                let waiting = self.0.borrow_mut().links.get_mut(&frame)?.waiting.remove(&id)?;
                let failure = failure.or((message.len() > LONGEST_ANSWER).then_some(ActionError::TooLarge));
                waiting.send(failure.map_or(Ok(value.unwrap_or_default()), Err)).ok();
            }
        }
        None
    }

    /// The order is on its way when this returns. The receiver closes if the frame goes.
    pub fn send(&self, frame: FrameId, name: &str, order: Value) -> oneshot::Receiver<OrderReply> {
        let state = &mut *self.0.borrow_mut();
        let (sender, receiver) = oneshot::channel();
        state.last_order += 1;
        if let Some(link) = state.links.get_mut(&frame) {
            link.waiting.retain(|_, waiting| !waiting.is_closed());
            link.waiting.insert(state.last_order, sender);
            link.queue.push(json!({ "id": state.last_order, "name": name, "order": order }));
            link.deliver();
        }
        receiver
    }

    pub fn is_linked(&self, frame: FrameId) -> bool {
        self.0.borrow().links.contains_key(&frame)
    }

    /// The frames below the top, of every tab. One without scripts goes without a farewell, and shows it by its queue.
    pub fn children(&self) -> Vec<FrameId> {
        let state = &mut *self.0.borrow_mut();
        state.links.retain(|_, link| link.is_top || link.queue.len() < MOST_UNTAKEN_ORDERS);
        state.links.iter().filter(|(_, link)| !link.is_top).map(|(id, _)| *id).collect()
    }

    pub fn last_path(&self, frame: FrameId) -> Option<Vec<i32>> {
        self.0.borrow().links.get(&frame)?.path.clone()
    }

    pub fn note_path(&self, frame: FrameId, path: &[i32]) {
        self.0.borrow_mut().links.entry(frame).and_modify(|link| link.path = Some(path.to_vec()));
    }

    /// Their process has ended, so none of them will say farewell.
    pub fn forget_all(&self) {
        self.0.borrow_mut().links.clear();
    }

    pub fn forget(&self, frame: FrameId) {
        let state = &mut *self.0.borrow_mut();
        state.links.remove(&frame);
        state.departed.push_front(frame);
        state.departed.truncate(64);
    }
}
