//! Personal data in text: shapes, labels, context and the tagger.

use std::ops::Range;

use super::Span;
use super::tagger::Tagger;
use crate::page::Field;
use crate::protocol::Category;

/// A text, and the labels that it stands by.
#[derive(Clone, Default, Hash)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub labels: Vec<(Tie, &'a str)>,
}

/// How firmly a label belongs to a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tie {
    /// By markup: row or column header, `dt`, `label`.
    Bound,
    /// The nearest text to its left.
    Beside,
    /// The nearest text above it, which may be no label at all.
    Above,
}

pub struct TextDetector {
    tagger: Option<Tagger>,
}

impl TextDetector {
    pub fn new(tagger: Option<Tagger>) -> Self {
        Self { tagger }
    }

    /// For each passage, its spans in order and without overlap. Cached by content.
    /// Fails only where the tagger does, and then the text is unverified.
    pub fn find(&self, passages: &[Passage]) -> anyhow::Result<Vec<Vec<Span>>> {
        todo!()
    }
}

/// Spans found by shape, check digit and inline label alone, without a model.
pub fn find_by_rules(text: &str) -> Vec<Span> {
    todo!()
}

/// The category that a label names, in any known language.
pub fn label_category(label: &str) -> Option<Category> {
    todo!()
}

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Search,
    /// `Secret` for passwords, one-time codes, PINs, CVVs and keys.
    Personal(Category),
    Other,
}

/// Judges a field by its type, `autocomplete`, identifiers, hint and label.
pub fn field_purpose(field: &Field, label: &str) -> Purpose {
    todo!()
}

/// Text in NFKC with ASCII digits, plain spaces and no zero-width marks, and the way back to its source.
pub struct Normalised {
    pub text: String,
}

impl Normalised {
    pub fn new(source: &str) -> Self {
        todo!()
    }

    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        todo!()
    }
}
