//! Why a goal ends without its answer.

use std::path::PathBuf;

use super::{Outcome, Status};
use crate::documents::DocumentError;
use crate::language::{sentence, tr};
use crate::page::BrowserError;

#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    #[error("{}", tr!("task-bad-goal", most))]
    BadGoal { most: usize },
    #[error("{}", tr!("task-stopped"))]
    Stopped,
    #[error("{}", tr!("task-step-limit", count))]
    StepLimit { count: u32 },
    #[error("{}", tr!("task-keeps-being-refused", reason = _0))]
    KeepsBeingRefused(String),
    #[error("{}", tr!("task-loops", count))]
    Loops { count: u32 },
    #[error("{}", tr!("task-request-denied"))]
    RequestDenied,
    #[error("{}", tr!("task-action-denied"))]
    ActionDenied,
    #[error("{}", tr!("task-no-value"))]
    NoValueGiven,
    #[error("{}", tr!("task-no-file"))]
    NoFileChosen,
    #[error("{}", tr!("task-prompt-unanswered"))]
    PromptUnanswered,
    #[error("{}", tr!("task-not-a-file", path = path.display()))]
    NotAFile { path: PathBuf },
    #[error("{}", sentence(&tr!("task-attachment", name, cause)))]
    Attachment { name: String, cause: DocumentError },
    #[error("{}", sentence(&tr!("task-upload-unfit", name, cause)))]
    UploadUnfit { name: String, cause: String },
    #[error("{}", tr!("task-too-many-attachments", most))]
    TooManyAttachments { most: usize },
    #[error("{}", tr!("task-page-closed"))]
    PageClosed,
    #[error("{}", tr!("task-endless-dialogs"))]
    EndlessDialogs,
    #[error("{}", tr!("task-site-closed", site = _0))]
    SiteClosed(String),
    #[error("{}", tr!("task-check-failed"))]
    CheckFailed,
    #[error("{}", tr!("task-no-detectors"))]
    NoDetectors,
    #[error("{}", tr!("task-unmarkable"))]
    Unmarkable,
    #[error("{}", tr!("task-given-up"))]
    GivenUp,
    #[error("{}", tr!("task-broke"))]
    Broke,
}

impl From<TaskError> for Outcome {
    fn from(error: TaskError) -> Self {
        use TaskError::*;
        let status = match error {
            Stopped => Status::Stopped,
            StepLimit { .. } => Status::StepLimit,
            KeepsBeingRefused(_) | Loops { .. } | UploadUnfit { .. } => Status::NeedsHuman,
            RequestDenied | ActionDenied | NoValueGiven | NoFileChosen | PromptUnanswered => Status::Denied,
            SiteClosed(_) => Status::Blocked,
            BadGoal { .. }
            | NotAFile { .. }
            | Attachment { .. }
            | TooManyAttachments { .. }
            | PageClosed
            | EndlessDialogs
            | CheckFailed
            | NoDetectors
            | Unmarkable
            | GivenUp
            | Broke => Status::Failed,
        };
        Self::new(status, error.to_string())
    }
}

pub(super) fn failed(error: BrowserError) -> Outcome {
    let status = if error == BrowserError::NeedsSignIn { Status::NeedsHuman } else { Status::Failed };
    Outcome::new(status, sentence(&error.to_string()))
}

/// For an error of the stored files or of a routine, whose own words are for the user.
pub(super) fn failed_with(error: impl std::fmt::Display) -> Outcome {
    Outcome::new(Status::Failed, format!("{error:#}"))
}
