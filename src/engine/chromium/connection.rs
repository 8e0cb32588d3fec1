//! Commands to a browser, and their replies.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::protocol::Incoming;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    pub id: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub session_id: String,
    pub method: &'static str,
    pub params: Value,
}

/// Carries commands to a browser, in order. Dropping it ends that browser.
pub trait Transport {
    fn send(&self, command: Command);
}

/// Where a transport puts what the browser says.
pub type Inbox = mpsc::UnboundedSender<Incoming>;

/// With the session that owes the reply.
type Waiting = (String, oneshot::Sender<Value>);

pub struct Connection {
    transport: Box<dyn Transport>,
    last_id: Cell<u64>,
    waiting: RefCell<HashMap<u64, Waiting>>,
}

impl Connection {
    pub fn new(transport: Box<dyn Transport>) -> Self {
        Self { transport, last_id: Cell::new(0), waiting: RefCell::default() }
    }

    pub fn send(&self, session: &str, method: &'static str, params: Value) {
        self.last_id.update(|id| id + 1);
        self.transport.send(Command { id: self.last_id.get(), session_id: session.into(), method, params });
    }

    /// The command is on its way when this returns. `None` where it fails, or its session ends.
    pub fn call(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Option<Value>> + use<> {
        let (sender, reply) = oneshot::channel();
        self.waiting.borrow_mut().insert(self.last_id.get() + 1, (session.into(), sender));
        self.send(session, method, params);
        async { reply.await.ok() }
    }

    pub fn take_reply(&self, id: u64, result: Option<Value>) {
        if let Some(((_, waiting), result)) = self.waiting.borrow_mut().remove(&id).zip(result) {
            waiting.send(result).ok();
        }
    }

    pub fn forget_session(&self, session: &str) {
        self.waiting.borrow_mut().retain(|_, (owing, _)| owing != session);
    }
}
