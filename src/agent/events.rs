//! What the agent tells its front.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;

use super::{Computed, Preview, Saved};
use crate::consent::ApprovalKind;
use crate::page::{Raw, RawTable};
use crate::protocol::{Action, Category, Privacy, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Capture,
    Vision,
    Sanitize,
    Gate,
    Plan,
    Execute,
}

pub type EventSink = Arc<dyn Fn(Event) + Send + Sync>;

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
        verdict: VerdictKind,
        reason: String,
        preview: Arc<Preview>,
    },
    Sent(Arc<Receipt>),
    Answered {
        kind: ApprovalKind,
        agreed: bool,
    },
    /// The last question was about a page that has gone, and its answer no longer counts.
    Withdrawn,
    /// A query has run. This and the next are for the user alone.
    Computed(Arc<Computed>),
    Saved(Saved),
    /// A routine begins at this origin, which is as much of it as a model might see.
    Replaying(String),
    /// This and the next are for the user alone.
    Row(Arc<RowReport>),
    /// Each row of a routine's run, with how it went and what it brought.
    Results(Arc<RawTable>),
    /// A step that the user has shown by hand, in words.
    Recorded(Raw),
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
        for_user: StepForUser,
        problem: Option<String>,
        timings_ms: BTreeMap<Stage, u64>,
    },
}

/// A row of a routine has begun or ended.
#[derive(Clone, Debug)]
pub struct RowReport {
    /// From 1.
    pub number: usize,
    pub count: usize,
    pub values: Raw,
    pub status: RowStatus,
    /// The page's last word on it, or why it failed.
    pub note: Raw,
    pub results: BTreeMap<String, Raw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RowStatus {
    Waiting,
    Running,
    Done,
    /// The user has said that it went through.
    Vouched,
    /// It may have been sent.
    Doubtful,
    /// The site has shown an error.
    Refused,
    /// Nothing of it has been sent.
    Failed,
}

/// A step's words with the real values in them.
#[derive(Clone, Debug)]
pub struct StepForUser {
    pub summary: Raw,
    pub rationale: Option<Raw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Done,
    Suggested,
    Failed,
    NeedsHuman,
    Denied,
    /// Scripts and the audit trail know it as a denial.
    #[serde(rename = "denied")]
    Stopped,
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
