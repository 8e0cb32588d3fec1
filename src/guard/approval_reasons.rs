//! The reasons to ask the user first, and how each is put to them.

use serde::Deserialize;

use crate::language::tr;
use crate::page::Raw;

/// What a control does, by its words. Of several, the first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    ChangesSecurity,
    Deletes,
    MovesMoney,
    Pays,
    Sends,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ApprovalReason {
    Does(Consequence),
    AddressDoes(Consequence),
    /// A bland control stands by a sum or a warning.
    AgreesToMoneyOrLoss,
    MayRemoveItem,
    UnknownIcon,
    SavesAtOnce,
    SubmitsForm,
    MaySendField,
    MaySendTypedValues,
    MayDeleteSelection,
    WorksHiddenControl,
    Uploads,
    MayBeFinal,
    LosesChanges,
    LeavesSites(String),
    ReachesPrivateAddress(String),
    WorksOnOtherSite(String),
    PutsValueInAddress,
    GivesProfile {
        to: String,
    },
    GivesValue {
        value: Raw,
        to: String,
    },
    ManyGuesses,
    PlannerAsks,
}

impl Consequence {
    fn words(self) -> String {
        match self {
            Self::ChangesSecurity => tr!("does-change-security"),
            Self::Deletes => tr!("does-delete"),
            Self::MovesMoney => tr!("does-move-money"),
            Self::Pays => tr!("does-pay"),
            Self::Sends => tr!("does-send"),
        }
    }
}

impl ApprovalReason {
    /// Completes "it …".
    fn words(&self) -> String {
        match self {
            Self::Does(consequence) => consequence.words(),
            Self::AddressDoes(consequence) => {
                tr!("because-address", does = consequence.words())
            }
            Self::AgreesToMoneyOrLoss => tr!("because-money-or-loss"),
            Self::MayRemoveItem => tr!("because-removes-item"),
            Self::UnknownIcon => tr!("because-unknown-icon"),
            Self::SavesAtOnce => tr!("because-saves-at-once"),
            Self::SubmitsForm => tr!("because-submits"),
            Self::MaySendField => tr!("because-sends-field"),
            Self::MaySendTypedValues => tr!("because-sends-typed"),
            Self::MayDeleteSelection => tr!("because-deletes-selection"),
            Self::WorksHiddenControl => tr!("because-hidden-control"),
            Self::Uploads => tr!("because-uploads"),
            Self::MayBeFinal => tr!("because-final"),
            Self::LosesChanges => tr!("because-loses-changes"),
            Self::LeavesSites(site) => tr!("because-leaves", site),
            Self::ReachesPrivateAddress(site) => tr!("because-private-address", site),
            Self::WorksOnOtherSite(site) => tr!("because-other-site", site),
            Self::PutsValueInAddress => tr!("because-value-in-address"),
            Self::GivesProfile { to } => tr!("because-gives-profile", to),
            Self::GivesValue { value, to } => {
                tr!("because-gives-value", value = value.expose(), to)
            }
            Self::ManyGuesses => tr!("because-many-guesses"),
            Self::PlannerAsks => tr!("because-planner-asks"),
        }
    }
}

/// "Click “Pay”? It pays or orders, and leaves the task's sites."
pub fn question(action: &str, reasons: &[ApprovalReason]) -> Raw {
    joined(reasons).map_or_else(|| tr!("approval-plain", action), |reasons| tr!("approval", action, reasons)).into()
}

/// The same as one line of a list. A line break in a text must not pass for the start of another action.
pub fn statement(action: &str, reasons: &[ApprovalReason]) -> String {
    let words = joined(reasons).map_or_else(|| action.into(), |reasons| tr!("approval-list-item", action, reasons));
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn joined(reasons: &[ApprovalReason]) -> Option<String> {
    reasons.iter().map(ApprovalReason::words).reduce(|first, next| tr!("approval-and", first, next))
}
