//! How much of a page may be sent, and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

/// From the least hidden to the most. The detectors run at each.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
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
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// All is sent but what the detectors find.
    #[default]
    Public,
    /// The site's wording is sent, and data that is shown to be harmless.
    Personal,
    /// The site's wording and the layout are sent, and no data.
    Strict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    #[default]
    NothingPersonal,
    /// "Sign out", "My orders".
    AccountControl,
    /// Outside running prose.
    PersonalValue,
    /// A table or list of someone's records or messages.
    Records,
    /// A file of the user's, or a draft in an editor.
    Document,
    /// An earlier page of this site was personal.
    EarlierPage,
    ChosenForSite,
    /// For the site of a frame within the page.
    ChosenForFrame,
    /// In the settings, or with `--privacy`.
    ChosenEverywhere,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Privacy {
    pub level: Level,
    pub reason: Reason,
}
