//! The name of each decision to hide a text or to keep it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::Source;

/// Why something is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    /// It is written as only a card, phone number, email address, key or the like is.
    Shape,
    /// A label in the same text names it: "my PAN is …".
    InlineLabel,
    /// Its column head, or a label beside or above it, names it.
    NearbyLabel,
    /// It follows a title or a greeting.
    Greeting,
    Tagger,
    /// It is a term of health, or a trait.
    Vocabulary,
    /// It is a number or code on a personal page, and nothing shows it to be harmless.
    Number,
    /// Other cells of its column are personal.
    Column,
    /// It is a word in a person's data that no dictionary or list of public names holds.
    UnknownWord,
    /// It is an unknown word that goes on from a name, or a title that tells of its bearer.
    RestOfName,
    /// It stands in a clause that tells of health or a trait.
    RestOfClause,
    /// It names a private company, on a personal page.
    PrivateFirm,
    /// It is data, and the level is strict.
    Strict,
    /// It was typed or chosen in a field.
    Field,
    /// Its place in the page's address says that it is someone's.
    Address,
    /// It was hidden elsewhere in this task.
    Known,
    Marked,
    Profile,
    Face,
    Code,
    /// A picture whose name says that it is private.
    PrivatePicture,
    /// Nothing could look at it, read it or hold it still.
    Unverified,
}

impl Rule {
    pub fn source(self) -> Source {
        match self {
            Self::Shape
            | Self::Vocabulary
            | Self::Number
            | Self::UnknownWord
            | Self::RestOfName
            | Self::RestOfClause
            | Self::PrivateFirm
            | Self::Strict
            | Self::Address => Source::Rule,
            Self::InlineLabel | Self::NearbyLabel | Self::Greeting | Self::Column | Self::PrivatePicture => {
                Source::Label
            }
            Self::Tagger => Source::Tagger,
            Self::Field => Source::Field,
            Self::Known => Source::Known,
            Self::Marked => Source::Marked,
            Self::Profile => Source::Profile,
            Self::Face => Source::Face,
            Self::Code => Source::Code,
            Self::Unverified => Source::Unverified,
        }
    }
}

/// Why a text, or what is left of it, is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum KeepRule {
    /// The page is public, and the detectors found nothing more.
    #[default]
    PublicPage,
    /// A menu entry, link, button or field.
    Control,
    Heading,
    /// It names a value or heads a column.
    Label,
    /// A sentence that the site shows to everyone.
    Help,
    /// A date or time other than of birth.
    Date,
    /// A page number, or a count in a control.
    Count,
    /// A name such as "Form 16".
    NumberedName,
    /// A price beside a way to buy.
    Price,
    /// Data in which the detectors found nothing more.
    CheckedData,
}

/// A listed element of which some text is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub element_id: String,
    pub bbox: [i32; 4],
    pub rule: KeepRule,
}
