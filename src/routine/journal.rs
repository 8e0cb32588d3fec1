//! How far each row of a routine has got. A note is on the disk before the step that it is about, so that no row is sent
//! twice, whenever the program ends.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::RoutineError;
use crate::store::{EncryptedLog, ProfileError, ProfileFile};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "kebab-case")]
pub enum RowState {
    /// This step, counted from 1, was about to be taken. Nobody knows what came of it.
    Sending {
        step: usize,
    },
    /// The site has shown this error.
    Refused {
        error: String,
    },
    Done {
        results: BTreeMap<String, String>,
    },
    /// The user has said that it went through.
    Vouched,
}

#[derive(Clone, Serialize, Deserialize)]
struct Note {
    /// The row's key.
    row: String,
    #[serde(flatten)]
    state: RowState,
    day: String,
    /// Every row of its run is done, so another run is a new one.
    closed: bool,
}

pub struct Journal {
    log: EncryptedLog<Note>,
    notes: HashMap<String, Note>,
}

impl Journal {
    pub(super) fn open(profile: &ProfileFile, routine: &str) -> Result<Self, ProfileError> {
        let name: String = routine.chars().filter(char::is_ascii_alphanumeric).collect();
        let opened = profile.log_beside(&format!("run-{name}.jsonl"), VERSION)?;
        let (log, notes): (_, Vec<Note>) = opened.ok_or(RoutineError::Running)?;
        Ok(Self { log, notes: notes.into_iter().map(|note| (note.row.clone(), note)).collect() })
    }

    /// In a run that is not yet over.
    pub fn state(&self, row: &str) -> Option<&RowState> {
        self.notes.get(row).filter(|note| !note.closed).map(|note| &note.state)
    }

    /// The day on which a run that is over did this row.
    pub fn done_before(&self, row: &str) -> Option<&str> {
        self.notes.get(row).filter(|note| note.closed).map(|note| note.day.as_str())
    }

    /// The keys of the rows that an unfinished run has sent, or may have.
    pub fn unfinished(&self) -> impl Iterator<Item = &str> {
        self.notes
            .values()
            .filter(|note| !note.closed && !matches!(note.state, RowState::Refused { .. }))
            .map(|note| note.row.as_str())
    }

    pub fn note(&mut self, row: &str, state: RowState) -> anyhow::Result<()> {
        let note = Note { row: row.into(), state, day: chrono::Local::now().date_naive().to_string(), closed: false };
        self.log.append(&note)?;
        self.notes.insert(row.into(), note);
        Ok(())
    }

    /// The user wants the row sent again.
    pub fn forget(&mut self, row: &str) -> anyhow::Result<()> {
        self.notes.remove(row);
        self.log.replace(self.notes.values())
    }

    /// Ends the run of these rows, and forgets the runs that had ended before.
    pub fn close<'a>(&mut self, rows: impl IntoIterator<Item = &'a str>) -> anyhow::Result<()> {
        self.notes.retain(|_, note| !note.closed && !matches!(note.state, RowState::Refused { .. }));
        for row in rows {
            self.notes.entry(row.into()).and_modify(|note| note.closed = true);
        }
        self.log.replace(self.notes.values())
    }

    pub(super) fn erase(self) -> anyhow::Result<()> {
        self.log.erase()
    }
}
