//! What the planner is told about the page and the task.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Category, Level};

pub const WIRE_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlanRequest {
    pub version: u32,
    pub redacted: bool,
    pub goal: String,
    pub model: Option<String>,
    pub sanitized_context: Context,
    /// A data URL of the redacted viewport.
    pub screenshot: Option<String>,
    #[serde(default)]
    pub placeholders: Vec<String>,
    #[serde(default)]
    pub legend: BTreeMap<String, LegendEntry>,
    /// The real values that the user has let this planner see, by placeholder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub revealed: BTreeMap<String, String>,
    #[serde(default)]
    pub redactions: BTreeMap<Category, u32>,
    #[serde(default)]
    pub history: Vec<HistoryEntry>,
    pub last_step_result: Option<StepResult>,
}

/// A picture's data URL, and its two parts.
#[derive(Clone, Copy)]
pub struct Screenshot<'a> {
    pub url: &'a str,
    pub kind: &'a str,
    /// In base64.
    pub data: &'a str,
}

impl PlanRequest {
    pub fn picture(&self) -> Option<Screenshot<'_>> {
        let url = self.screenshot.as_deref()?;
        let (kind, data) = url.strip_prefix("data:")?.split_once(";base64,")?;
        matches!(kind, "image/png" | "image/jpeg").then_some(Screenshot { url, kind, data })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Context {
    pub url: String,
    pub title: String,
    pub elements: Vec<Element>,
    #[serde(default)]
    pub viewport: Viewport,
    /// Listed only while more than one is open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tabs: Vec<Tab>,
    #[serde(default)]
    pub privacy: Level,
}

/// The viewport's size, and how much of the page lies beyond it, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    pub above: u32,
    pub below: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tab {
    pub id: String,
    pub title: String,
    pub active: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Element {
    pub id: String,
    pub role: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    pub bbox: [i32; 4],
    /// The field's HTML type where it is not plain text: `email`, `date`, `number` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_type: Option<String>,
    /// The kind of personal data that the field asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expects: Option<Category>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    /// Whether a secret field holds anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// Any of `disabled`, `required`, `readonly`, `invalid`, `focused`, `expanded`, `collapsed`, `selected`,
    /// `submits`, `covered`, `heading`, `message`, `more-above` and `more-below`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
    /// Nearby text that tells this control from its twins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LegendEntry {
    pub label: String,
    pub origin: String,
    pub parts: Vec<String>,
    /// The value stands in the user's goal.
    #[serde(rename = "fromGoal", skip_serializing_if = "std::ops::Not::not")]
    pub from_goal: bool,
    /// For a value of the user's profile, whose it is: `me`, `mother`, `son 2`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEntry {
    /// Absent where the reply held no valid action.
    pub action: Option<Action>,
    /// The name of the action's target, since ids do not outlive their page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    pub result: StepResult,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// On a `done` entry that a follow-up goal came after: the goal that it answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepResult {
    pub ok: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}
