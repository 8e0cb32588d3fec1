//! The agent's questions, as they wait on the panel.

use std::path::PathBuf;

use serde::Serialize;
use tokio::sync::oneshot;
use tokio_util::sync::DropGuard;

use crate::consent::ApprovalKind;
use crate::page::{Handle, Raw, Rect};

/// As the panel shows it, real values included.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Question {
    Approval { of: ApprovalKind, reason: String, values: Vec<[String; 2]>, destination: Option<String> },
    Input { prompt: String },
    Password { prompt: String },
    File { prompt: String },
}

/// A refusal is no reply at all: the sender is dropped.
pub enum UserReply {
    Approval(oneshot::Sender<()>),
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
