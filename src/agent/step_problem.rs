//! Why a step's action did not happen.

use crate::language::{in_english, tr};
use crate::page::ActionError;
use crate::planner::ReplyFault;
use crate::protocol::ModelText;
use crate::sanitize::{Outgoing, OwnWords};

/// The same thing, in English for the planner and in the user's language.
pub struct StepProblem {
    pub for_planner: Outgoing,
    pub for_user: String,
}

impl<T: OwnWords> From<T> for StepProblem {
    fn from(words: T) -> Self {
        Self { for_user: words.to_string(), for_planner: words.into() }
    }
}

impl StepProblem {
    /// A server may quote its model, so the words count as the planner's own.
    pub fn malformed(fault: &ReplyFault) -> Self {
        let clause = || fault.to_string().trim_end_matches(['.', '।']).to_owned();
        Self { for_planner: ModelText(in_english(clause)).into(), for_user: clause() }
    }

    /// SQLite quotes the query, so the words count as the planner's own.
    pub fn uncompiled(fault: ModelText) -> Self {
        let for_user = tr!("query-uncompiled", cause = fault.0);
        Self { for_planner: Outgoing::from("The query does not compile: ").then(fault), for_user }
    }

    pub fn refused(&self) -> Self {
        let for_planner = Outgoing::from("Refused: ").then(self.for_planner.clone());
        Self { for_planner, for_user: tr!("step-refused", reason = self.for_user) }
    }

    /// A `fill` has stopped at the field with this id.
    pub fn partly_filled(done: usize, all: usize, id: &str, error: ActionError) -> Self {
        let count = Outgoing::from(done).then(" of ").then(all).then(" fields were filled; at ");
        let for_planner = count.then(ModelText(id.into())).then(", ").then(error);
        Self { for_planner, for_user: tr!("step-partly-filled", done, all, id, error) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotDone {
    #[error("{}", tr!("step-cut-short"))]
    CutShort,
    #[error("{}", tr!("step-handed-over"))]
    HandedOver,
    #[error("{}", tr!("step-only-shown"))]
    OnlyShown,
    #[error("{}", tr!("step-denied"))]
    Denied,
    #[error("{}", tr!("step-not-revealed"))]
    NotRevealed,
    #[error("{}", tr!("step-text-not-found"))]
    TextNotFound,
    #[error("{}", tr!("step-page-changed"))]
    PageChanged,
    #[error("{}", tr!("step-no-such-table"))]
    NoSuchTable,
    #[error("{}", tr!("step-not-a-pager"))]
    NotAPager,
    #[error("{}", tr!("step-table-gone"))]
    TableGone,
    #[error("{}", tr!("step-too-many-rows"))]
    TooManyRows,
    #[error("{}", tr!("step-not-saved"))]
    NotSaved,
    #[error("{}", tr!("step-not-done"))]
    Other,
}

impl OwnWords for NotDone {}
