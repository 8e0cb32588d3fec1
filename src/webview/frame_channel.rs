//! The channel to each frame. Frames poll for orders, and orders wait in a queue between polls.
//!
//! A tab and those that it opens share one, since an engine may pass their messages to the opener.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::marker::PhantomData;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::orders::{FrameNotice, Order, SentForm};
use crate::engine::Answer;
use crate::page::{ActionError, FrameId, Raw, without_query};

type RawReply = Result<Box<RawValue>, ActionError>;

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
    /// The latest first.
    sent_forms: VecDeque<SentForm>,
}

#[derive(Default)]
struct FrameLink {
    is_top: bool,
    /// Where the engine knows it.
    tab: Option<u32>,
    /// Where it last said that it stands among the frames. Only a hint, since frames come and go.
    path: Option<Vec<i32>>,
    poll: Option<Answer<String>>,
    queue: Vec<Value>,
    waiting: HashMap<u64, oneshot::Sender<RawReply>>,
}

#[derive(Deserialize)]
struct FrameMessage {
    frame: FrameId,
    kind: MessageKind,
    /// A top frame's address.
    top: Option<Raw>,
    /// The address of a frame whose document is a PDF.
    pdf: Option<Raw>,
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
    Notice,
    Gesture,
}

pub enum Received {
    NewFrame(NewFrame),
    /// Something that the user has done while a routine is recorded.
    Gesture(FrameId, Box<RawValue>),
    Notice(FrameId, FrameNotice),
}

/// A frame that has polled for the first time, and its address if it is a top frame or a PDF.
pub struct NewFrame {
    pub id: FrameId,
    pub top: Option<Raw>,
    pub pdf: Option<Raw>,
}

pub struct PendingReply<O>(oneshot::Receiver<RawReply>, PhantomData<O>);

impl<O: Order> PendingReply<O> {
    pub async fn get(self) -> Result<O::Reply, ActionError> {
        let json = self.0.await.unwrap_or(Err(ActionError::Gone));
        let reply = json.and_then(|json| serde_json::from_str(json.get()).map_err(|_| ActionError::Broken));
        if let Err(error) = &reply {
            tracing::debug!(order = O::NAME, ?error, "order failed");
        }
        reply
    }
}

impl FrameLink {
    fn deliver(&mut self) {
        if let Some(poll) = self.poll.take_if(|_| !self.queue.is_empty()) {
            poll(Value::from(std::mem::take(&mut self.queue)).to_string());
        }
    }
}

impl Frames {
    pub fn receive(&self, message: &str, reply: Answer<String>) -> Option<Received> {
        let FrameMessage { frame, kind, top, pdf, id, value, failure } = serde_json::from_str(message).ok()?;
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
                return is_new.then_some(Received::NewFrame(NewFrame { id: frame, top, pdf }));
            }
            MessageKind::Gesture => {
                return Some(Received::Gesture(frame, value.filter(|_| message.len() <= LONGEST_ANSWER)?));
            }
            MessageKind::Farewell => self.forget(frame),
            MessageKind::Notice => return Some(Received::Notice(frame, serde_json::from_str(value?.get()).ok()?)),
            MessageKind::Answer | MessageKind::Failure => {
                let waiting = self.0.borrow_mut().links.get_mut(&frame)?.waiting.remove(&id)?;
                let failure = failure.or((message.len() > LONGEST_ANSWER).then_some(ActionError::TooLarge));
                waiting.send(failure.map_or(Ok(value.unwrap_or_default()), Err)).ok();
            }
        }
        None
    }

    /// The order is on its way when this returns. Its reply need not be awaited.
    pub fn send<O: Order>(&self, frame: FrameId, order: &O) -> PendingReply<O> {
        let state = &mut *self.0.borrow_mut();
        let (sender, receiver) = oneshot::channel();
        state.last_order += 1;
        tracing::trace!(frame, order = O::NAME, "order sent");
        if let Some(link) = state.links.get_mut(&frame) {
            link.waiting.retain(|_, waiting| !waiting.is_closed());
            link.waiting.insert(state.last_order, sender);
            link.queue.push(json!({ "id": state.last_order, "name": O::NAME, "order": order }));
            link.deliver();
        }
        PendingReply(receiver, PhantomData)
    }

    pub fn top_count(&self) -> usize {
        self.0.borrow().links.values().filter(|link| link.is_top).count()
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

    pub fn note_tab(&self, frame: FrameId, tab: Option<u32>) {
        self.0.borrow_mut().links.entry(frame).and_modify(|link| link.tab = tab);
    }

    pub fn may_be_in(&self, frame: FrameId, tab: u32) -> bool {
        self.0.borrow().links.get(&frame).is_some_and(|link| link.tab.is_none_or(|own| own == tab))
    }

    pub fn note_form(&self, form: SentForm) {
        let forms = &mut self.0.borrow_mut().sent_forms;
        forms.push_front(form);
        forms.truncate(16);
    }

    pub fn form_sent_to(&self, url: &str, is_post: bool) -> Option<SentForm> {
        let is_it = |form: &&SentForm| form.is_post == is_post && form.address.expose() == without_query(url);
        self.0.borrow().sent_forms.iter().find(is_it).cloned()
    }

    pub fn last_path(&self, frame: FrameId) -> Option<Vec<i32>> {
        self.0.borrow().links.get(&frame)?.path.clone()
    }

    pub fn note_path(&self, frame: FrameId, path: &[i32]) {
        self.0.borrow_mut().links.entry(frame).and_modify(|link| link.path = Some(path.to_vec()));
    }

    /// The tab's process has ended, so none of its frames will say farewell.
    pub fn forget_all_in(&self, tab: u32) {
        self.0.borrow_mut().links.retain(|_, link| link.tab.is_some_and(|own| own != tab));
    }

    pub fn forget_sender(&self, message: &str) {
        if let Ok(FrameMessage { frame, .. }) = serde_json::from_str(message) {
            self.forget(frame);
        }
    }

    pub fn forget(&self, frame: FrameId) {
        let state = &mut *self.0.borrow_mut();
        state.links.remove(&frame);
        state.departed.push_front(frame);
        state.departed.truncate(64);
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use futures_util::FutureExt;

    use super::*;
    use crate::webview::orders::{FindText, ReleaseSubmits};

    /// Frame 7 polls, and the result holds what it is then told.
    fn poll(frames: &Frames) -> Rc<RefCell<String>> {
        let told = Rc::<RefCell<String>>::default();
        let answer = told.clone();
        frames.receive(r#"{"frame": 7, "kind": "poll"}"#, Box::new(move |orders| *answer.borrow_mut() = orders));
        told
    }

    fn reply_to<O: Order>(order: O, reply: &str) -> Option<Result<O::Reply, ActionError>> {
        let frames = Frames::default();
        poll(&frames);
        let pending = frames.send(7, &order);
        frames.receive(&format!(r#"{{"frame": 7, "id": 1, {reply}}}"#), Box::new(drop));
        pending.get().now_or_never()
    }

    #[test]
    fn an_order_goes_out_under_its_name_with_its_text_as_data() {
        let frames = Frames::default();
        let told = poll(&frames);
        frames.send(7, &FindText { text: "\"); alert(1)".into() });
        let told: Value = serde_json::from_str(&told.borrow()).unwrap();
        assert_eq!(told, json!([{ "id": 1, "name": "findText", "order": { "text": "\"); alert(1)" } }]));
    }

    #[test]
    fn only_a_reply_of_the_orders_type_succeeds() {
        let find = || FindText { text: "fee".into() };
        assert_eq!(reply_to(find(), r#""kind": "answer", "value": 3"#), Some(Ok(3)));
        assert_eq!(reply_to(find(), r#""kind": "answer", "value": null"#), Some(Err(ActionError::Broken)));
        assert_eq!(reply_to(ReleaseSubmits {}, r#""kind": "answer", "value": null"#), Some(Ok(())));
        let unknown = r#""kind": "failure", "failure": "broken""#;
        assert_eq!(reply_to(ReleaseSubmits {}, unknown), Some(Err(ActionError::Broken)));
        assert_eq!(reply_to(find(), r#""kind": "farewell""#), Some(Err(ActionError::Gone)));
    }
}
