//! The planner's reply: one action, and any that are to follow it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Words that came from the planner. It has them already, so they go back to it as they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ModelText(pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    pub action: Action,
    /// Further actions on the elements of the same request. The list ends at the first failure or new page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub then: Option<Vec<Action>>,
    #[serde(default)]
    pub rationale: Option<String>,
    #[serde(default)]
    pub confidence: Option<f32>,
    /// Can add an approval, never remove one.
    #[serde(default)]
    pub requires_confirmation: Option<bool>,
    /// What the model wants to remember. It comes back in `history`.
    #[serde(default)]
    pub notes: Option<ModelText>,
}

impl From<Action> for Proposal {
    fn from(action: Action) -> Self {
        Self { action, then: None, rationale: None, confidence: None, requires_confirmation: None, notes: None }
    }
}

impl Proposal {
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        [&self.action].into_iter().chain(self.then.iter().flatten())
    }

    /// What remains to be done after the first action. The rationale and the notes go with that one alone.
    pub fn rest(&self) -> Option<Self> {
        let (next, later) = self.then.as_ref()?.split_first()?;
        Some(Self {
            then: Some(later.to_vec()),
            requires_confirmation: self.requires_confirmation,
            ..next.clone().into()
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Action {
    Click {
        target_id: String,
    },
    DoubleClick {
        target_id: String,
    },
    Hover {
        target_id: String,
    },
    Focus {
        target_id: String,
    },
    /// Replaces a field's content. Never submits.
    Type {
        target_id: String,
        text: String,
    },
    /// Adds to the end of a field's content.
    Append {
        target_id: String,
        text: String,
    },
    /// Replaces one passage of a field's content. `old` is the passage as it was sent.
    Replace {
        target_id: String,
        old: String,
        text: String,
    },
    /// Types into many fields in one step.
    Fill {
        fields: Vec<FieldText>,
    },
    Select {
        target_id: String,
        option: String,
    },
    /// Sets a checkbox, radio button or switch to `true` or `false`, or a slider to a number.
    Set {
        target_id: String,
        value: String,
    },
    /// Drags one element onto another.
    Drag {
        target_id: String,
        to_id: String,
    },
    Press {
        key: Key,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target_id: Option<String>,
    },
    Scroll {
        direction: Direction,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target_id: Option<String>,
    },
    /// Scrolls to the next place where the page shows this text.
    Find {
        text: String,
    },
    /// Lists the text of the next few screens, and scrolls past what has been listed.
    Read,
    Navigate {
        url: String,
    },
    Back,
    Forward,
    SwitchTab {
        tab_id: String,
    },
    CloseTab {
        tab_id: String,
    },
    /// The user picks a file for this control.
    Upload {
        target_id: String,
    },
    /// Saves the file behind this link or button.
    Download {
        target_id: String,
    },
    /// Works on the hidden values of placeholders, on the device.
    Compare {
        operation: Comparison,
        operands: Vec<String>,
    },
    /// Runs one SQLite `SELECT` on the task's tables, on the device.
    Query {
        sql: String,
    },
    /// Clicks the target, or scrolls it if it is no control, until the table has no more rows to gain.
    Collect {
        source: String,
        target_id: String,
    },
    /// Saves a table or a query's result into the Downloads folder.
    Export {
        source: String,
        format: ExportFormat,
    },
    /// Asks the user to let the planner see these values.
    Reveal {
        placeholders: Vec<String>,
        reason: String,
    },
    Wait,
    RequestUserInput {
        target_id: String,
        prompt: String,
    },
    AskHuman {
        reason: String,
    },
    Done {
        answer: String,
    },
}

impl Action {
    /// The ids of the elements that it names.
    pub fn target_ids(&self) -> Vec<&String> {
        match self {
            Self::Click { target_id }
            | Self::DoubleClick { target_id }
            | Self::Hover { target_id }
            | Self::Focus { target_id }
            | Self::Type { target_id, .. }
            | Self::Append { target_id, .. }
            | Self::Replace { target_id, .. }
            | Self::Select { target_id, .. }
            | Self::Set { target_id, .. }
            | Self::Upload { target_id }
            | Self::Download { target_id }
            | Self::Collect { target_id, .. }
            | Self::RequestUserInput { target_id, .. } => vec![target_id],
            Self::Press { target_id, .. } | Self::Scroll { target_id, .. } => target_id.iter().collect(),
            Self::Drag { target_id, to_id } => vec![target_id, to_id],
            Self::Fill { fields } => fields.iter().map(|field| &field.target_id).collect(),
            _ => Vec::new(),
        }
    }

    /// It works on what the device holds already, or ends the goal, whatever page is open.
    pub fn needs_no_page(&self) -> bool {
        matches!(
            self,
            Self::Compare { .. }
                | Self::Query { .. }
                | Self::Export { .. }
                | Self::Reveal { .. }
                | Self::AskHuman { .. }
                | Self::Done { .. }
        )
    }

    /// The free text that the model wrote in it.
    pub fn texts(&self) -> Vec<&String> {
        match self {
            Self::Type { text, .. }
            | Self::Append { text, .. }
            | Self::Select { option: text, .. }
            | Self::Set { value: text, .. }
            | Self::Find { text }
            | Self::Query { sql: text }
            | Self::Collect { source: text, .. }
            | Self::Export { source: text, .. }
            | Self::Navigate { url: text }
            | Self::RequestUserInput { prompt: text, .. }
            | Self::AskHuman { reason: text }
            | Self::Done { answer: text } => vec![text],
            Self::Fill { fields } => fields.iter().map(|field| &field.text).collect(),
            Self::Replace { old, text, .. } => vec![old, text],
            Self::Reveal { placeholders, reason } => placeholders.iter().chain([reason]).collect(),
            Self::Compare { operands, .. } => operands.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The same kind of action on the same elements, with `blank` for each of the model's words.
    pub fn without_words(self, blank: &str) -> Self {
        let blank = || blank.to_owned();
        match self {
            Self::Type { target_id, .. } => Self::Type { target_id, text: blank() },
            Self::Append { target_id, .. } => Self::Append { target_id, text: blank() },
            Self::Replace { target_id, .. } => Self::Replace { target_id, old: blank(), text: blank() },
            Self::Fill { fields } => {
                Self::Fill { fields: fields.into_iter().map(|field| FieldText { text: blank(), ..field }).collect() }
            }
            Self::Select { target_id, .. } => Self::Select { target_id, option: blank() },
            Self::Set { target_id, .. } => Self::Set { target_id, value: blank() },
            Self::Find { .. } => Self::Find { text: blank() },
            Self::Navigate { .. } => Self::Navigate { url: blank() },
            Self::SwitchTab { .. } => Self::SwitchTab { tab_id: blank() },
            Self::CloseTab { .. } => Self::CloseTab { tab_id: blank() },
            Self::Compare { operation, .. } => Self::Compare { operation, operands: vec![blank()] },
            Self::Query { .. } => Self::Query { sql: blank() },
            Self::Collect { target_id, .. } => Self::Collect { source: blank(), target_id },
            Self::Export { format, .. } => Self::Export { source: blank(), format },
            Self::Reveal { .. } => Self::Reveal { placeholders: vec![blank()], reason: blank() },
            Self::RequestUserInput { target_id, .. } => Self::RequestUserInput { target_id, prompt: blank() },
            Self::AskHuman { .. } => Self::AskHuman { reason: blank() },
            Self::Done { .. } => Self::Done { answer: blank() },
            Self::Click { .. }
            | Self::DoubleClick { .. }
            | Self::Hover { .. }
            | Self::Focus { .. }
            | Self::Drag { .. }
            | Self::Press { .. }
            | Self::Scroll { .. }
            | Self::Read
            | Self::Back
            | Self::Forward
            | Self::Upload { .. }
            | Self::Download { .. }
            | Self::Wait => self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FieldText {
    pub target_id: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

// Named keys only: a model that could press characters could type into a secret field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
pub enum Key {
    Enter,
    Tab,
    Escape,
    #[serde(alias = " ")]
    Space,
    Backspace,
    Delete,
    ArrowUp,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    Order,
    Largest,
    Smallest,
    Equal,
    Sum,
    Difference,
    /// Picks out the operands that are larger than the last one.
    Above,
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ExportFormat {
    Csv,
    Xlsx,
}

impl ExportFormat {
    /// As people write it.
    pub fn name(self) -> String {
        self.to_string().to_uppercase()
    }
}
