//! What a running task tells the window, and asks of it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::approvals::{ApprovalCard, PendingQuestion, Question, UserReply};
use super::{Mailbox, Message};
use crate::agent::{Event, McpError, McpPage, Outcome, Task};
use crate::consent::{Approval, Approver, Reply};
use crate::page::{Handle, Raw, Rect};

pub enum TaskReport {
    Event(Event),
    Asked(PendingQuestion),
    Withdrawn(u64),
    /// The task comes back for a follow-up, unless it broke.
    Finished(Option<Box<Task>>, Outcome),
    /// An outside agent's call is over, and must be answered once the task is at rest.
    Relayed(Box<Task>, Result<McpPage, Outcome>, oneshot::Sender<Result<McpPage, McpError>>),
}

/// Marks each report with its task's number.
#[derive(Clone)]
pub struct TaskReporter {
    pub task: u64,
    pub mailbox: Mailbox,
}

impl TaskReporter {
    pub fn report(&self, report: TaskReport) {
        self.mailbox.post(Message::Task(self.task, report));
    }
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
    async fn approve(&self, approval: Approval) -> Reply {
        self.ask(Question::Approval(ApprovalCard::of(&approval)), approval.targets, UserReply::Approval)
            .await
            .unwrap_or(Reply::No)
    }

    async fn private_input(&self, prompt: Raw, field: Option<Raw>) -> Option<Raw> {
        let question =
            Question::Input { prompt: prompt.expose().into(), field: field.map(|name| name.expose().into()) };
        self.ask(question, Vec::new(), UserReply::Input).await
    }

    async fn password(&self, prompt: Raw) -> Option<Raw> {
        self.ask(Question::Password { prompt: prompt.expose().into() }, Vec::new(), UserReply::Input).await
    }

    async fn pick_file(&self, prompt: Raw) -> Option<PathBuf> {
        self.ask(Question::File { prompt: prompt.expose().into() }, Vec::new(), UserReply::File).await
    }
}
