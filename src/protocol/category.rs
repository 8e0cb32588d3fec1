//! Kinds of personal data, and what may be said of a finding without repeating it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::Rule;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    Display,
    EnumIter,
    EnumString,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Category {
    Name,
    Email,
    Phone,
    Address,
    Dob,
    Username,
    Amount,
    Pan,
    Aadhaar,
    Ssn,
    Passport,
    Card,
    Account,
    Iban,
    Upi,
    Ip,
    Id,
    Sensitive,
    Private,
    Secret,
    Face,
    Code,
    /// Data of unsure kind.
    Number,
    Text,
    /// What a query gave.
    #[serde(rename = "RESULT")]
    #[strum(serialize = "RESULT")]
    QueryResult,
}

impl Category {
    pub fn has_placeholder(self) -> bool {
        !matches!(self, Self::Secret | Self::Face | Self::Code)
    }

    pub fn is_neutral(self) -> bool {
        matches!(self, Self::Number | Self::Text)
    }
}

/// Which detector made a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Rule,
    Label,
    Field,
    Tagger,
    Known,
    Ocr,
    Face,
    Code,
    /// Masked because nothing could look at it, read it or hold it still.
    Unverified,
    /// The user has marked it as private.
    Marked,
    Profile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detection {
    pub element_id: Option<String>,
    pub category: Category,
    pub bbox: [i32; 4],
    pub confidence: f32,
    pub source: Source,
    pub rule: Rule,
}
