//! The loop: capture, detect, sanitize, gate, plan, guard, execute.

mod events;

use std::sync::Arc;

pub use events::{Approval, ApprovalKind, Approver, Event, Outcome, Receipt, Ruling, Stage, Status};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::detect::Detector;
use crate::guard::Mode;
use crate::page::Raw;
use crate::planner::Planner;
use crate::webview::RemotePage;

/// Read anew at each step, so that the menu can change them in the middle of a task.
#[derive(Clone)]
pub struct Controls {
    pub mode: Mode,
    pub planner: Arc<Planner>,
    pub max_steps: u32,
}

/// What a front hands to the agent.
#[derive(Clone)]
pub struct Agent {
    pub page: Arc<RemotePage>,
    /// `None` while the models are loading; a step waits for them.
    pub detector: watch::Receiver<Option<Arc<Detector>>>,
    pub controls: watch::Receiver<Controls>,
    pub approver: Arc<dyn Approver>,
    pub events: Arc<dyn Fn(Event) + Send + Sync>,
}

/// One conversation. Dropping it forgets its values.
pub struct Task {}

impl Task {
    pub fn new(agent: Agent) -> Self {
        todo!()
    }

    /// Works on a goal until it ends or `stop` is cancelled. A later goal continues the conversation.
    pub async fn pursue(&mut self, goal: Raw, stop: &CancellationToken) -> Outcome {
        todo!()
    }

    /// Takes up the last goal again, after the user has done what it was handed over for.
    pub async fn resume(&mut self, stop: &CancellationToken) -> Outcome {
        todo!()
    }
}
