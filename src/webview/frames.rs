//! The channel to each frame of a tab. Frames poll for orders, and orders wait in a queue between polls.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::linux::Reply;
use crate::page::Miss;

/// A frame's own random number. It lasts as long as its document.
pub type FrameId = u64;
pub type Answer = Result<Box<RawValue>, Miss>;

const MOST_FRAMES: usize = 1000;

#[derive(Default)]
pub struct Frames(RefCell<State>);

#[derive(Default)]
struct State {
    links: HashMap<FrameId, Link>,
    top: Option<FrameId>,
    /// Former top frames, whose last poll may arrive after their successor's first.
    departed: VecDeque<FrameId>,
    last_order: u64,
}

#[derive(Default)]
struct Link {
    poll: Option<Reply>,
    queue: Vec<Value>,
    waiting: HashMap<u64, oneshot::Sender<Answer>>,
}

#[derive(Deserialize)]
struct Message {
    frame: FrameId,
    kind: Kind,
    #[serde(default)]
    top: bool,
    #[serde(default)]
    id: u64,
    value: Option<Box<RawValue>>,
    failure: Option<Miss>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Poll,
    Answer,
    Failure,
    Farewell,
}

impl Link {
    fn deliver(&mut self) {
        if let Some(poll) = self.poll.take_if(|_| !self.queue.is_empty()) {
            poll.send(&Value::from(std::mem::take(&mut self.queue)).to_string());
        }
    }
}

impl State {
    fn forget_all(&mut self) {
        self.links.clear();
        self.departed.extend(self.top.take());
        self.departed.drain(..self.departed.len().saturating_sub(8));
    }
}

impl Frames {
    pub fn receive(&self, message: &str, reply: Reply) {
        let Ok(message) = serde_json::from_str::<Message>(message) else { return };
        let state = &mut *self.0.borrow_mut();
        match message.kind {
            Kind::Poll if state.departed.contains(&message.frame) => {}
            Kind::Poll => {
                if message.top && state.top != Some(message.frame) {
                    state.forget_all();
                    state.top = Some(message.frame);
                }
                if state.links.len() < MOST_FRAMES || state.links.contains_key(&message.frame) {
                    let link = state.links.entry(message.frame).or_default();
                    link.poll = Some(reply);
                    link.deliver();
                }
            }
            Kind::Farewell if state.top == Some(message.frame) => state.forget_all(),
            Kind::Farewell => drop(state.links.remove(&message.frame)),
            Kind::Answer | Kind::Failure => {
                let waiting = state.links.get_mut(&message.frame).and_then(|link| link.waiting.remove(&message.id));
                let answer = message.failure.map_or(Ok(message.value.unwrap_or_default()), Err);
                waiting.map(|waiting| waiting.send(answer));
            }
        }
    }

    /// The order is on its way when this returns. The receiver closes if the frame goes.
    pub fn send(&self, frame: FrameId, name: &str, order: Value) -> oneshot::Receiver<Answer> {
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

    pub fn top(&self) -> Option<FrameId> {
        self.0.borrow().top
    }

    /// Frames below the top one. A frame without scripts goes without a farewell, and shows it by a growing queue.
    pub fn children(&self) -> Vec<FrameId> {
        let state = self.0.borrow();
        let alive = state.links.iter().filter(|(id, link)| Some(**id) != state.top && link.queue.len() < 8);
        alive.map(|(id, _)| *id).collect()
    }

    pub fn forget_all(&self) {
        self.0.borrow_mut().forget_all();
    }
}
