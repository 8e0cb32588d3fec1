//! The agent's questions, on their way to the panel and back.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use async_trait::async_trait;
use serde::Serialize;
use tokio::sync::oneshot;
use tokio_util::sync::DropGuard;

use super::task_runner::{TaskReport, TaskReporter};
use crate::consent::{Approval, ApprovalKind, Approver};
use crate::page::{Handle, Raw, Rect};

/// As the panel shows it, real values included.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Question {
    Approval { of: ApprovalKind, reason: String, values: Vec<[String; 2]>, destination: Option<String> },
    Input { prompt: String },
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

pub struct PanelApprover(pub TaskReporter);

impl PanelApprover {
    async fn ask<T>(
        &self,
        question: Question,
        targets: Vec<(Handle, Rect)>,
        reply: fn(oneshot::Sender<T>) -> UserReply,
    ) -> Option<T> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let (sender, answer) = oneshot::channel();
        self.0.report(TaskReport::Asked(PendingQuestion {
            id,
            question,
            reply: reply(sender),
            targets,
            highlight: None,
        }));
        let _withdrawal = Withdrawal(&self.0, id);
        answer.await.ok()
    }
}

/// Takes a question off the panel when the agent no longer waits for its answer.
struct Withdrawal<'a>(&'a TaskReporter, u64);

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        self.0.report(TaskReport::Withdrawn(self.1));
    }
}

#[async_trait]
impl Approver for PanelApprover {
    async fn approve(&self, approval: Approval) -> bool {
        let question = Question::Approval {
            of: approval.kind,
            reason: approval.reason.expose().into(),
            values: approval
                .values
                .iter()
                .map(|(label, value)| [label, value].map(|raw| raw.expose().into()))
                .collect(),
            destination: approval.destination,
        };
        self.ask(question, approval.targets, UserReply::Approval).await.is_some()
    }

    async fn private_input(&self, prompt: Raw) -> Option<Raw> {
        self.ask(Question::Input { prompt: prompt.expose().into() }, Vec::new(), UserReply::Input).await
    }

    async fn pick_file(&self, prompt: Raw) -> Option<PathBuf> {
        self.ask(Question::File { prompt: prompt.expose().into() }, Vec::new(), UserReply::File).await
    }
}
