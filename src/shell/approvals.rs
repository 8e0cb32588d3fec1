//! The agent's questions, as they wait on the panel.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tokio_util::sync::DropGuard;

use crate::consent::{Approval, ApprovalKind, Reply};
use crate::page::{Handle, Raw, Rect};
use crate::store::Person;

/// As the panel shows it, real values included.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Question {
    Approval(ApprovalCard),
    /// With the name of its field, the value can be kept in the profile.
    Input {
        prompt: String,
        field: Option<String>,
    },
    Password {
        prompt: String,
    },
    File {
        prompt: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApprovalCard {
    of: ApprovalKind,
    reason: String,
    values: Vec<[String; 2]>,
    destination: Option<String>,
    warning: Option<String>,
    picture: Option<String>,
    /// The labels of those values that may be corrected.
    correctable: Vec<String>,
    /// See `Approval::rest`.
    rest: Option<Vec<[String; 2]>>,
}

impl ApprovalCard {
    pub fn of(approval: &Approval) -> Self {
        let text = |raw: &Raw| raw.expose().to_owned();
        let pairs = |values: &Vec<(Raw, Raw)>| values.iter().map(|(label, value)| [label, value].map(text)).collect();
        Self {
            of: approval.kind,
            reason: text(&approval.reason),
            values: pairs(&approval.values),
            destination: approval.destination.clone(),
            warning: approval.warning.as_ref().map(text),
            picture: approval.picture.as_ref().map(text),
            correctable: approval.correctable.iter().map(|(label, _)| text(label)).collect(),
            rest: approval.rest.as_ref().map(pairs),
        }
    }
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum UserAnswer {
    /// With a reason, the planner is told it and goes on.
    No { reason: Option<Raw> },
    /// To a question about a file, it opens the chooser.
    Yes,
    YesAndTheRest,
    Corrections { values: Vec<(Raw, Raw)> },
    Value { value: Raw, keep_for: Option<Person> },
    Document { person: Person, label: String },
}

/// A refusal is no reply at all: the sender is dropped.
pub enum UserReply {
    Approval(oneshot::Sender<Reply>),
    Input(oneshot::Sender<Raw>),
    File(oneshot::Sender<PathBuf>),
}

pub struct PendingQuestion {
    /// An answer names its question, so that a late click cannot answer the next one.
    pub id: u64,
    pub question: Question,
    pub reply: UserReply,
    pub targets: Vec<(Handle, Rect)>,
    /// The targets are outlined for as long as this is held.
    pub highlight: Option<DropGuard>,
}
