//! Why a routine cannot be saved, opened or started. These are for the user, and may name their own words.

use crate::documents::DocumentError;
use crate::language::{sentence, tr};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RoutineError {
    #[error("{}", tr!("routine-bad-name", most = super::LONGEST_NAME))]
    BadName,
    #[error("{}", tr!("routine-unknown", name = _0))]
    Unknown(String),
    #[error("{}", tr!("routine-name-taken", name = _0))]
    NameTaken(String),
    #[error("{}", tr!("routine-too-many", most = super::MOST_ROUTINES))]
    TooMany,
    #[error("{}", tr!("routine-no-steps"))]
    NoSteps,
    #[error("{}", tr!("routine-too-long", most = super::MOST_STEPS))]
    TooLong,
    #[error("{}", tr!("routine-no-address"))]
    NoAddress,
    #[error("{}", tr!("routine-bad-variable", name = _0))]
    BadVariable(String),
    #[error("{}", tr!("routine-unknown-variable", step, name))]
    UnknownVariable { step: usize, name: String },
    #[error("{}", tr!("routine-no-target", step = _0))]
    NoTarget(usize),
    #[error("{}", tr!("routine-holds-value", step = _0))]
    HoldsValue(usize),
    #[error("{}", tr!("routine-running"))]
    Running,
    #[error("{}", sentence(&tr!("rows-unreadable", cause = _0)))]
    Unreadable(DocumentError),
    #[error("{}", tr!("rows-missing-columns", count = _0.len(), names = quoted(_0)))]
    MissingColumns(Vec<String>),
    #[error("{}", tr!("rows-twin-columns", name = _0))]
    TwinColumns(String),
    #[error("{}", tr!("rows-no-variables"))]
    NoVariables,
    #[error("{}", tr!("rows-none"))]
    NoRows,
    #[error("{}", tr!("rows-too-many", most = super::MOST_ROWS))]
    TooManyRows,
    #[error("{}", tr!("rows-unknown-person", name = _0))]
    UnknownPerson(String),
    /// One line for each of the first faults, and how many there are in all.
    #[error("{}\n{}", tr!("rows-faulty", count = _1), _0.join("\n"))]
    FaultyRows(Vec<String>, usize),
}

pub(super) fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ")
}
