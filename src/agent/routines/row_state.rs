//! One row of a routine while it runs: its values, how far it has got, and what its journal must be told.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use crate::agent::local_page::LocalPage;
use crate::agent::task_error::failed_with;
use crate::agent::{OrFinish, Outcome, lock};
use crate::consent::Consent;
use crate::guard::{PendingBatch, reach_of};
use crate::page::{Examined, Raw};
use crate::protocol::Action;
use crate::routine::{Journal, Landmark, Piece, Routine, Row, RowState, Step, pieces};
use crate::sanitize::{escape_lookalikes, set_off};

pub struct RowRun<'a> {
    pub routine: &'a mut Routine,
    pub approval: &'a Consent<PendingBatch>,
    pub journal: Arc<Mutex<Journal>>,
    pub row: &'a Row,
    /// By the variables' names. One without a value has none.
    pub placeholders: HashMap<String, String>,
    pub texts: HashMap<String, Raw>,
    /// What its steps have read and computed.
    pub results: BTreeMap<String, Raw>,
    /// The line that showed the last sending step to have worked.
    pub news: Raw,
    /// Of the step that is to be taken.
    pub index: usize,
    /// The step has been taken, and what is to follow from it is yet to be seen.
    pub is_taken: bool,
    /// The errors that the page showed before the step.
    pub old_errors: HashSet<Raw>,
    /// Another element has been worked in the step's place. The routine has yet to keep it.
    pub repair: Option<(Landmark, Vec<crate::routine::Variable>)>,
    /// The last reading, for as long as nothing but typing has happened since.
    pub page: Option<LocalPage>,
}

/// Why a row's steps have stopped.
pub enum Halt {
    Ended(Outcome),
    /// The step's element is not there, is one of several, or cannot be worked.
    Misfit(String),
    /// The row's own values do not fit.
    Failed(String),
    Refused(Raw),
    /// The step has been taken, and what was to follow has not.
    Unconfirmed,
    UsersTurn,
}

impl From<Outcome> for Halt {
    fn from(outcome: Outcome) -> Self {
        Self::Ended(outcome)
    }
}

impl RowRun<'_> {
    pub fn step(&self) -> &Step {
        &self.routine.steps[self.index]
    }

    pub fn next_step(&mut self) {
        (self.index, self.is_taken, self.repair) = (self.index + 1, false, None);
    }

    pub fn has_sent(&self) -> bool {
        lock(&self.journal).state(&self.row.key).is_some()
    }

    pub fn placeholder(&self, name: &str, part: Option<&str>) -> Option<String> {
        let whole = self.placeholders.get(name)?;
        Some(part.map_or_else(|| whole.clone(), |part| format!("{whole}.{part}")))
    }

    /// As a planner would write it, so that the guard judges it in the same way.
    pub fn with_placeholders(&self, template: &str) -> String {
        let all: Vec<_> = pieces(template).collect();
        all.iter().enumerate().fold(String::new(), |text, (at, piece)| {
            let next = match piece {
                Piece::Text(own) => escape_lookalikes(own).into_owned(),
                Piece::Variable { name, part } => {
                    let following = if let Some(Piece::Text(following)) = all.get(at + 1) { following } else { "" };
                    self.placeholder(name, *part).map(|own| set_off(&text, &own, following)).unwrap_or_default()
                }
                Piece::Anything => String::new(),
            };
            text + &next
        })
    }

    pub fn sending_note(&self) -> SendingNote {
        SendingNote {
            journal: self.journal.clone(),
            row: self.row.key.clone(),
            step: self.index + 1,
            commits: self.routine.commits(self.index),
            is_optional: self.step().optional,
        }
    }
}

/// Tells the journal of a row just before the site may keep it: after any approval, and before any input.
pub struct SendingNote {
    journal: Arc<Mutex<Journal>>,
    row: String,
    step: usize,
    commits: bool,
    is_optional: bool,
}

impl SendingNote {
    pub fn note_before(&self, action: &Action, target: Option<&Examined>) -> OrFinish<()> {
        let activates = matches!(action, Action::Click { .. } | Action::DoubleClick { .. } | Action::Press { .. });
        let sends = self.commits || (activates && !self.is_optional && reach_of(action, target).sends);
        if sends && !matches!(action, Action::Scroll { .. } | Action::Find { .. } | Action::Read) {
            self.note()
        } else {
            Ok(())
        }
    }

    pub fn note(&self) -> OrFinish<()> {
        lock(&self.journal).note(&self.row, RowState::Sending { step: self.step }).map_err(failed_with)
    }
}
