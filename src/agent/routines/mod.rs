//! Recording a routine, and replaying one for each row.

mod batch;
mod by_hand;
mod repair;
mod replay;
mod reports;
mod row;
mod row_state;

pub use batch::{RoutineRun, RowSource};
pub use row_state::SendingNote;

use super::{Task, lock};
use crate::protocol::Action;
use crate::routine::{Done, Recording, Routine, RoutineError};

impl Task {
    pub fn can_become_routine(&self) -> bool {
        lock(&self.shared.trail).has_steps()
    }

    /// All that the task has done. It has no name yet.
    pub fn as_routine(&self) -> Result<Routine, RoutineError> {
        Recording::of(&lock(&self.shared.trail), &lock(&self.shared.sanitizer))
    }

    /// The user is to do something at this point, and so they are in each run of a routine.
    pub fn note_hand_over(&self) {
        let mut trail = lock(&self.shared.trail);
        if !trail.last().is_some_and(|done| matches!(done.action, Action::AskHuman { .. })) {
            trail.did(Done::new(Action::AskHuman { reason: String::new() }, Vec::new()));
        }
    }
}
