//! What the agent tells its front, and what it asks of the user.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use serde::Serialize;

use super::Sight;
use crate::page::{Handle, Raw, Rect};
use crate::protocol::{Action, Category, Privacy, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Capture,
    Vision,
    Sanitize,
    Gate,
    Plan,
    Execute,
}

pub type Events = Arc<dyn Fn(Event) + Send + Sync>;

#[derive(Clone, Debug)]
pub enum Event {
    /// A stage of step `n` begins. Steps count from 1.
    Began {
        n: u32,
        stage: Stage,
    },
    Ended {
        stage: Stage,
        millis: u64,
    },
    /// The gate has spoken.
    Gated {
        verdict: Ruling,
        reason: String,
        sight: Arc<Sight>,
    },
    Sent(Arc<Receipt>),
    Answered {
        kind: ApprovalKind,
        agreed: bool,
    },
    /// The work on a goal is over.
    Finished(Status),
    /// The task's tokens so far.
    Used(Usage),
    /// A step is over. `summary` puts the action in words, with placeholders; `problem` says why it did not happen.
    Step {
        n: u32,
        action: Option<Action>,
        summary: String,
        rationale: Option<String>,
        problem: Option<String>,
        timings_ms: BTreeMap<Stage, u64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    Allow,
    Ask,
    Block,
}

/// The very bytes of one request, and where they went.
#[derive(Debug)]
pub struct Receipt {
    pub destination: String,
    pub model: String,
    /// The page's origin and the goal, as the request has them.
    pub origin: String,
    pub goal: String,
    pub body: Bytes,
    /// The picture within the body, as a data URL.
    pub picture: Option<String>,
    pub redactions: BTreeMap<Category, u32>,
    pub privacy: Privacy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ApprovalKind {
    /// The gate has a doubt about a request.
    Send,
    Action,
    /// The planner asks to see hidden values.
    Reveal,
}

/// A question for the user's eyes only: it holds real values.
#[derive(Clone, Debug)]
pub struct Approval {
    pub kind: ApprovalKind,
    /// What would be done, and why that needs approval.
    pub reason: Raw,
    /// The values concerned, by label.
    pub values: Vec<(Raw, Raw)>,
    pub destination: Option<String>,
    /// What would be worked, and where it was last seen.
    pub targets: Vec<(Handle, Rect)>,
}

/// The user. A question's future is dropped when the task is stopped.
#[async_trait]
pub trait Approver: Send + Sync {
    async fn approve(&self, approval: Approval) -> bool;

    /// A value for one field, which the planner will know only by its placeholder.
    async fn private_input(&self, prompt: Raw) -> Option<Raw>;

    async fn pick_file(&self, prompt: Raw) -> Option<PathBuf>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Done,
    Suggested,
    Failed,
    NeedsHuman,
    Denied,
    Blocked,
    StepLimit,
}

/// How a goal ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// The answer or the reason, with real values restored.
    pub text: Raw,
}
