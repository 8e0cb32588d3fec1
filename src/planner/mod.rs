//! Asks a model, or the offline rules, for one action. Sees nothing but `Sealed`.

use crate::gate::Sealed;
use crate::protocol::{Action, Proposal};

pub struct Planner {}

/// An entry of the model menu.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What `Planner::named` takes: `offline`, `chatgpt`, `gemini`.
    pub id: String,
    pub title: String,
    /// Why it cannot be used, such as a missing key.
    pub lacking: Option<String>,
}

/// A request in the very bytes that will be sent.
pub struct Outgoing<'a> {
    /// The address without credentials, or "this device".
    pub destination: String,
    pub body: Vec<u8>,
    planner: &'a Planner,
}

/// Holds no key and no reply text.
#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    /// The reply held no single valid action. The planner is told why, and may try again.
    #[error("{0}")]
    Malformed(String),
    /// Ends the task. Says how to mend it.
    #[error("{0}")]
    Failed(String),
}

impl Planner {
    /// `model` is `offline`, `chatgpt`, `gemini` or `provider:model`. With `server` it is only a preference.
    /// Without either: the first provider that has a key, or else the offline planner.
    pub fn named(model: Option<&str>, server: Option<&url::Url>) -> anyhow::Result<Self> {
        todo!()
    }

    pub fn choices() -> Vec<Choice> {
        todo!()
    }

    /// The id of its menu entry.
    pub fn id(&self) -> &str {
        todo!()
    }

    /// For the window: "Offline planner (rule-based)", "OpenAI gpt-…".
    pub fn title(&self) -> String {
        todo!()
    }

    /// The request's `model` field.
    pub fn model(&self) -> Option<String> {
        todo!()
    }

    pub fn takes_pictures(&self) -> bool {
        todo!()
    }

    pub fn prepare<'a>(&'a self, sealed: &'a Sealed) -> Outgoing<'a> {
        todo!()
    }
}

impl Outgoing<'_> {
    pub async fn send(&self) -> Result<Proposal, PlanError> {
        todo!()
    }
}

/// The action for a goal that is no more than "scroll down", "go back" or "open example.org".
pub fn plain_command(goal: &str) -> Option<Action> {
    todo!()
}
