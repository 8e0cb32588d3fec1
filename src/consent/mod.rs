//! The user's word. Whatever waits for it is released only by a `Consent`, which only an `Approver`'s yes can make.

use std::path::PathBuf;

use async_trait::async_trait;
use serde::Serialize;

use crate::page::{Handle, Raw, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// The user. A question's future is dropped when the task is stopped, or the page that it is about has gone.
#[async_trait]
pub trait Approver: Send + Sync {
    async fn approve(&self, approval: Approval) -> bool;

    /// A value for one field, which the planner will know only by its placeholder.
    async fn private_input(&self, prompt: Raw) -> Option<Raw>;

    /// For a locked PDF. It goes to the PDF's reader and nowhere else.
    async fn password(&self, prompt: Raw) -> Option<Raw> {
        self.private_input(prompt).await
    }

    async fn pick_file(&self, prompt: Raw) -> Option<PathBuf>;
}

/// It words its own question, so the user cannot be asked about one thing and release another.
pub trait NeedsApproval {
    fn approval(&self) -> Approval;
}

/// Holds the very thing that the user agreed to.
pub struct Consent<T>(T);

impl<T> Consent<T> {
    pub fn subject(&self) -> &T {
        &self.0
    }

    pub fn spend(self) -> T {
        self.0
    }
}

/// What the user has typed for a field, or for the page's own `prompt()`.
pub struct PrivateInput {
    pub field: Option<Handle>,
    pub value: Raw,
}

pub async fn ask<T: NeedsApproval>(approver: &dyn Approver, subject: T) -> Option<Consent<T>> {
    let approval = subject.approval();
    approver.approve(approval).await.then(|| Consent(subject))
}

pub async fn ask_for_input(
    approver: &dyn Approver,
    prompt: Raw,
    field: Option<Handle>,
) -> Option<Consent<PrivateInput>> {
    approver.private_input(prompt).await.map(|value| Consent(PrivateInput { field, value }))
}

#[cfg(any(test, feature = "fuzzing"))]
pub mod testing;
