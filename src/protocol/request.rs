//! What the planner is told about the page and the task.
//!
//! On the wire each text `T` is a string. Before the gate it also says where it came from.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Category, Level};

pub const WIRE_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
#[serde(rename_all = "camelCase")]
#[schemars(bound = "T: JsonSchema + Default + Serialize")]
#[serde(bound(deserialize = "T: Deserialize<'de> + Default"))]
pub struct PlanRequest<T = String> {
    pub version: u32,
    pub redacted: bool,
    pub goal: T,
    pub model: Option<T>,
    /// The device's date, as `2027-02-03`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub today: Option<T>,
    pub sanitized_context: Context<T>,
    /// A data URL of the redacted viewport.
    pub screenshot: Option<String>,
    #[serde(default)]
    pub placeholders: Vec<T>,
    #[serde(default)]
    pub legend: BTreeMap<String, LegendEntry<T>>,
    /// The real values that the user has let this planner see, by placeholder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub revealed: BTreeMap<String, String>,
    #[serde(default)]
    pub redactions: BTreeMap<Category, u32>,
    #[serde(default)]
    #[cfg_attr(test, ts(skip))]
    pub history: Vec<HistoryEntry<T>>,
    #[cfg_attr(test, ts(skip))]
    pub last_step_result: Option<StepResult<T>>,
}

/// A picture's data URL, and its two parts.
#[derive(Clone, Copy)]
pub struct Screenshot<'a> {
    pub url: &'a str,
    pub kind: &'a str,
    /// In base64.
    pub data: &'a str,
}

/// The largest picture that a model looks at.
#[derive(Clone, Copy, Debug)]
pub struct PictureLimit {
    pub side: u32,
    pub pixels: u32,
}

impl PlanRequest {
    pub fn picture(&self) -> Option<Screenshot<'_>> {
        let url = self.screenshot.as_deref()?;
        let (kind, data) = url.strip_prefix("data:")?.split_once(";base64,")?;
        matches!(kind, "image/png" | "image/jpeg").then_some(Screenshot { url, kind, data })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
#[schemars(bound = "T: JsonSchema + Default + Serialize")]
#[serde(bound(deserialize = "T: Deserialize<'de> + Default"))]
pub struct Context<T = String> {
    pub url: T,
    pub title: T,
    pub elements: Vec<Element<T>>,
    #[serde(default)]
    pub viewport: Viewport,
    /// Listed only while more than one is open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tabs: Vec<Tab<T>>,
    #[serde(default)]
    pub privacy: Level,
    /// Each table of the task so far, whole, whatever part of it is on screen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TableListing<T>>,
    /// The files that the user has attached to the task. Their tables are among `tables`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<AttachmentListing<T>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct AttachmentListing<T = String> {
    pub name: T,
    /// Its text, with ` | ` between the parts of a row.
    pub lines: Vec<T>,
    /// Lines are left out: most rows of a long table, or the end of a long file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abridged: bool,
}

/// A table's shape, without any of its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct TableListing<T = String> {
    pub id: T,
    pub name: T,
    pub rows: u32,
    pub columns: Vec<ColumnListing<T>>,
    /// The page has more rows than these, which `collect` may gather.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct ColumnListing<T = String> {
    pub name: T,
    pub kind: ColumnKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ColumnKind {
    Text,
    Number,
    Date,
}

/// The viewport's size, and how much of the page lies beyond it, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    pub above: u32,
    pub below: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct Tab<T = String> {
    pub id: T,
    pub title: T,
    pub active: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
#[serde(rename_all = "camelCase", default)]
#[schemars(bound = "T: JsonSchema + Default + Serialize")]
pub struct Element<T = String> {
    pub id: T,
    pub role: T,
    pub name: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<T>,
    pub bbox: [i32; 4],
    /// The field's HTML type where it is not plain text: `email`, `date`, `number` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_type: Option<T>,
    /// The kind of personal data that the field asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expects: Option<Category>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<T>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub option_groups: Vec<OptionGroup<T>>,
    /// The browser's own message about a value that it will not send.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<T>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    /// Whether a secret field holds anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// Any of `disabled`, `required`, `readonly`, `invalid`, `focused`, `expanded`, `collapsed`, `selected`,
    /// `pressed`, `current`, `unread`, `submits`, `covered`, `heading`, `message`, `more-above`, `more-below`,
    /// `more-left`, `more-right` and `more-options`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<T>,
    /// Nearby text that tells this control from its twins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

/// A heading among a select's options. It lasts until the next, and an empty one heads nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct OptionGroup<T = String> {
    pub name: T,
    /// The index of its first option.
    pub first: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
#[serde(default)]
#[schemars(bound = "T: JsonSchema + Default + Serialize")]
pub struct LegendEntry<T = String> {
    pub label: T,
    pub origin: T,
    pub parts: Vec<T>,
    /// The value stands in the user's goal.
    #[serde(rename = "fromGoal", skip_serializing_if = "std::ops::Not::not")]
    pub from_goal: bool,
    /// For a value of the user's profile, whose it is: `me`, `mother`, `son 2`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<T>,
    /// Parts of other placeholders that hold the same value, such as `NAME_2.first`.
    #[serde(rename = "sameAs", skip_serializing_if = "Vec::is_empty")]
    pub same_as: Vec<T>,
    /// A site greets the user by it, or the user has given it as their own.
    #[serde(rename = "isUser", skip_serializing_if = "std::ops::Not::not")]
    pub is_user: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEntry<T = String> {
    /// Absent where the reply held no valid action.
    pub action: Option<Action>,
    /// The name of the action's target, since ids do not outlive their page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<T>,
    pub result: StepResult<T>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<T>,
    /// On the last entry before a follow-up goal: the earlier goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<T>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepResult<T = String> {
    pub ok: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<T>,
}
