//! The one door in.

pub struct Permit {}

/// How much the agent may do without asking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Shows each action and does none.
    Suggest,
    /// Asks before each action.
    #[default]
    Confirm,
    /// Asks only before consequential actions.
    Trusted,
}
