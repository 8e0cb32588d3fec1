//! The user's word. Whatever waits for it is released only by a `Consent`, which only an `Approver`'s yes can make.

use std::path::PathBuf;

use async_trait::async_trait;
use serde::Serialize;

use crate::page::{Handle, Raw, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ApprovalKind {
    /// The gate has a doubt about a request.
    Send,
    #[default]
    Action,
    /// The planner asks to see hidden values.
    Reveal,
    /// A routine, for all its rows.
    Batch,
    /// A plain question, which takes yes or no.
    Check,
    /// The user is to do something on the page, and to say when it is done.
    YourTurn,
}

/// A question for the user's eyes only: it holds real values.
#[derive(Clone, Debug, Default)]
pub struct Approval {
    pub kind: ApprovalKind,
    /// What would be done, and why that needs approval.
    pub reason: Raw,
    /// The values concerned, by label.
    pub values: Vec<(Raw, Raw)>,
    pub destination: Option<String>,
    /// What would be worked, and where it was last seen.
    pub targets: Vec<(Handle, Rect)>,
    /// An error that the page shows.
    pub warning: Option<Raw>,
    /// Of a file to upload, as a data URL.
    pub picture: Option<Raw>,
    /// The labels of the values that the user may correct, each with its field.
    pub correctable: Vec<(Raw, Handle)>,
    /// Set where the user may allow the harmless rest of the task. That would also let these values go to the destination.
    pub rest: Option<Vec<(Raw, Raw)>>,
}

impl NeedsApproval for Approval {
    fn approval(&self) -> Approval {
        self.clone()
    }
}

pub enum Reply {
    No,
    Yes,
    YesAndTheRest,
    /// Other values, by their labels. It approves nothing else.
    Corrections(Vec<(Raw, Raw)>),
}

impl From<bool> for Reply {
    fn from(agreed: bool) -> Self {
        if agreed { Self::Yes } else { Self::No }
    }
}

pub enum Answer<T> {
    No,
    Yes(Consent<T>),
    YesAndTheRest(Consent<AndTheRest<T>>),
    Corrected(Vec<Consent<PrivateInput>>),
}

pub struct AndTheRest<T>(pub T);

/// The user. A question's future is dropped when the task is stopped, or the page that it is about has gone.
#[async_trait]
pub trait Approver: Send + Sync {
    async fn approve(&self, approval: Approval) -> Reply;

    /// A value for one field, which the planner will know only by its placeholder. `field` is that field's name.
    async fn private_input(&self, prompt: Raw, field: Option<Raw>) -> Option<Raw>;

    /// For a locked PDF. It goes to the PDF's reader and nowhere else.
    async fn password(&self, prompt: Raw) -> Option<Raw> {
        self.private_input(prompt, None).await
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

pub async fn ask<T: NeedsApproval>(approver: &dyn Approver, subject: T) -> Answer<T> {
    let approval = subject.approval();
    let (fields, offers_rest) = (approval.correctable.clone(), approval.rest.is_some());
    let correction = |(label, value): (Raw, Raw)| {
        let (_, field) = fields.iter().find(|(own, _)| *own == label)?;
        Some(Consent(PrivateInput { field: Some(*field), value }))
    };
    match approver.approve(approval).await {
        Reply::No => Answer::No,
        Reply::YesAndTheRest if offers_rest => Answer::YesAndTheRest(Consent(AndTheRest(subject))),
        Reply::Yes | Reply::YesAndTheRest => Answer::Yes(Consent(subject)),
        Reply::Corrections(values) => Answer::Corrected(values.into_iter().filter_map(correction).collect()),
    }
}

impl<T> Answer<T> {
    /// For a question that offers nothing but yes and no.
    pub fn plain(self) -> Option<Consent<T>> {
        if let Self::Yes(consent) = self { Some(consent) } else { None }
    }
}

pub async fn ask_for_input(
    approver: &dyn Approver,
    prompt: Raw,
    field: Option<(Handle, Raw)>,
) -> Option<Consent<PrivateInput>> {
    let (field, name) = field.unzip();
    approver.private_input(prompt, name).await.map(|value| Consent(PrivateInput { field, value }))
}

#[cfg(any(test, feature = "fuzzing"))]
pub mod testing;
