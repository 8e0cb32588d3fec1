//! The reasons to ask the user first, and how each is put to them.

use serde::Deserialize;

use crate::language::{say, say_with};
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
    fn words(self) -> &'static str {
        match self {
            Self::ChangesSecurity => say("changes security settings"),
            Self::Deletes => say("deletes or ends something"),
            Self::MovesMoney => say("moves money"),
            Self::Pays => say("pays or orders"),
            Self::Sends => say("sends or submits"),
        }
    }
}

impl ApprovalReason {
    /// Completes "it …".
    fn words(&self) -> String {
        match self {
            Self::Does(consequence) => consequence.words().into(),
            Self::AddressDoes(consequence) => {
                say_with("opens an address that, by its name, {0}", &[consequence.words()])
            }
            Self::AgreesToMoneyOrLoss => say("may agree to a payment or a loss that the page speaks of").into(),
            Self::MayRemoveItem => say("may remove this item").into(),
            Self::UnknownIcon => say("is an icon that does not say what it does").into(),
            Self::SavesAtOnce => say("changes a setting that may be saved at once").into(),
            Self::SubmitsForm => say("submits a form").into(),
            Self::MaySendField => say("may send what the field holds").into(),
            Self::MaySendTypedValues => say("may send the values that were typed").into(),
            Self::MayDeleteSelection => say("may delete what is selected").into(),
            Self::WorksHiddenControl => say("works something that the page hides from PRIVIS").into(),
            Self::Uploads => say("uploads a file").into(),
            Self::MayBeFinal => say("may not be possible to undo").into(),
            Self::LosesChanges => say("loses changes that are not saved").into(),
            Self::LeavesSites(site) => say_with("leaves the task's sites for {0}", &[site]),
            Self::ReachesPrivateAddress(site) => say_with("reaches {0}, on this machine or its network", &[site]),
            Self::WorksOnOtherSite(site) => say_with("works on {0}, which is not one of the task's sites", &[site]),
            Self::PutsValueInAddress => say("puts personal data into an address").into(),
            Self::GivesProfile { to } => say_with("gives details from your profile to {0}", &[to]),
            Self::GivesValue { value, to } => {
                say_with("gives {0} to {1}, which did not have it", &[value.expose(), to])
            }
            Self::ManyGuesses => say(
                "is one of many texts that the model has made up, and the site's answers could tell it a hidden value",
            )
            .into(),
            Self::PlannerAsks => say("is one that the planner wants you to check").into(),
        }
    }
}

/// "Click “Pay”? It pays or orders, and leaves the task's sites."
pub fn question(action: &str, reasons: &[ApprovalReason]) -> Raw {
    let reasons = reasons.iter().map(ApprovalReason::words).collect::<Vec<_>>().join(say(", and "));
    if reasons.is_empty() { format!("{action}?") } else { say_with("{0}? It {1}.", &[action, &reasons]) }.into()
}
