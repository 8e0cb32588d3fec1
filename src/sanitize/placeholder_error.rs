//! Why a placeholder, a comparison or an edit cannot be used.

use std::fmt;

use super::outgoing_text::OwnWords;
use super::placeholder;
use crate::language::tr;

/// Holds no value, so the planner may be told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceholderError {
    #[error("{}", tr!("placeholder-secret-typed"))]
    SecretTyped,
    #[error("{}", tr!("placeholder-unknown", name = _0))]
    Unknown(PlaceholderName),
    #[error("{}", tr!("placeholder-unknown-part", name = _0))]
    UnknownPart(PlaceholderName),
    #[error("{}", tr!("placeholder-became-secret", name = _0))]
    BecameSecret(PlaceholderName),
    #[error("{}", tr!("placeholder-too-long", name = _0))]
    TooLong(PlaceholderName),
    #[error("{}", tr!("placeholder-result-misplaced"))]
    ResultMisplaced,
    #[error("{}", tr!("compare-operand-count", most))]
    OperandCount { most: usize },
    #[error("{}", tr!("compare-mixed-operands"))]
    MixedOperands,
    #[error("{}", tr!("compare-mixed-units"))]
    MixedUnits,
    #[error("{}", tr!("compare-repeated-term"))]
    RepeatedTerm,
    #[error("{}", tr!("compare-made-up-operand", place))]
    MadeUpOperand { place: usize },
    #[error("{}", tr!("compare-typed-operand", name = _0))]
    TypedOperand(PlaceholderName),
    /// `operation` is the planner's own word for it.
    #[error("{}", tr!("compare-not-numbers", operation))]
    NotNumbers { operation: &'static str },
    #[error("{}", tr!("compare-no-placeholder", operation))]
    NoPlaceholder { operation: &'static str },
    #[error("{}", tr!("reveal-count", most))]
    RevealCount { most: usize },
    #[error("{}", tr!("reveal-secret"))]
    RevealsSecret,
    #[error("{}", tr!("reveal-not-one-placeholder", place))]
    NotOnePlaceholder { place: usize },
    #[error("{}", tr!("reveal-card", name = _0))]
    RevealsCard(PlaceholderName),
    #[error("{}", tr!("passage-nothing-to-append"))]
    NothingToAppend,
    #[error("{}", tr!("passage-nothing-to-replace"))]
    NothingToReplace,
    #[error("{}", tr!("passage-touches-hidden-value"))]
    TouchesHiddenValue,
    #[error("{}", tr!("passage-repeats", count))]
    PassageRepeats { count: usize },
    #[error("{}", tr!("passage-not-found"))]
    PassageNotFound,
}

impl OwnWords for PlaceholderError {}

/// A placeholder's name, or nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceholderName(String);

impl From<&str> for PlaceholderName {
    fn from(name: &str) -> Self {
        Self(placeholder::lone_token(name).map_or("", |_| name).into())
    }
}

impl fmt::Display for PlaceholderName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
