//! Text for a request, which knows where each piece of it came from.

use std::fmt;
use std::ops::{Deref, Range};

use super::placeholder;
use crate::language::in_english;
use crate::page::{ActionError, BrowserError};
use crate::protocol::ModelText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Provenance {
    /// The page's or the user's, redacted. Only this is searched for known values.
    Redacted,
    /// The planner wrote it. To hide a value in it would tell the planner that its guess was right.
    Planner,
    /// It has passed the gate to this planner. To respell it would tell what a new placeholder stands for.
    Sent,
    /// Our own fixed words, counts and the names of placeholders.
    Ours,
}

/// It has no `Serialize`, and outside the sanitizer it is made only from our own words or a `ModelText`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outgoing {
    text: String,
    /// Where each piece ends. No piece is empty, and neighbours differ.
    pieces: Vec<(Provenance, usize)>,
}

impl Outgoing {
    pub(super) fn new(provenance: Provenance, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { pieces: Vec::from_iter((!text.is_empty()).then_some((provenance, text.len()))), text }
    }

    pub(super) fn redacted(text: &str) -> Self {
        Self::new(Provenance::Redacted, text)
    }

    /// Anything but a placeholder's name is left out.
    pub fn placeholder(name: &str) -> Self {
        Self::new(Provenance::Ours, placeholder::lone_token(name).map_or("", |_| name))
    }

    pub fn then(mut self, next: impl Into<Self>) -> Self {
        next.into().pieces().for_each(|(provenance, text)| self.push(provenance, text));
        self
    }

    pub fn joined(texts: impl IntoIterator<Item = Self>, separator: &'static str) -> Option<Self> {
        texts.into_iter().reduce(|joined, next| joined.then(separator).then(next))
    }

    /// What the gate must search.
    pub fn redacted_pieces(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter(|(provenance, _)| *provenance == Provenance::Redacted).map(|(_, text)| text)
    }

    /// The text without what the planner wrote.
    pub fn without_planners_words(&self) -> Self {
        self.rewrite(Provenance::Planner, |_| "…".into())
    }

    pub fn into_string(self) -> String {
        self.text
    }

    pub(super) fn push(&mut self, provenance: Provenance, text: &str) {
        self.text.push_str(text);
        match self.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some((last, end)) if *last == provenance => *end = self.text.len(),
            _ => self.pieces.push((provenance, self.text.len())),
        }
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (Provenance, &str)> {
        self.places().map(|(provenance, range)| (provenance, &self.text[range]))
    }

    fn places(&self) -> impl Iterator<Item = (Provenance, Range<usize>)> {
        self.pieces.iter().scan(0, |start, &(provenance, end)| Some((provenance, std::mem::replace(start, end)..end)))
    }

    pub(super) fn rewrite(&self, wanted: Provenance, mut change: impl FnMut(&str) -> String) -> Self {
        let mut rewritten = Self::default();
        for (provenance, text) in self.pieces() {
            match provenance == wanted {
                true => rewritten.push(provenance, &change(text)),
                false => rewritten.push(provenance, text),
            }
        }
        rewritten
    }

    pub(super) fn slice(&self, within: Range<usize>) -> Self {
        let mut slice = Self::default();
        for (provenance, range) in self.places() {
            slice.push(
                provenance,
                self.text.get(range.start.max(within.start)..range.end.min(within.end)).unwrap_or(""),
            );
        }
        slice
    }

    pub(super) fn trimmed(self) -> Self {
        let (start, length) = (self.text.len() - self.text.trim_start().len(), self.text.trim().len());
        if length == self.text.len() { self } else { self.slice(start..start + length) }
    }

    #[cfg(test)]
    pub fn unchecked(text: &str) -> Self {
        Self::new(Provenance::Redacted, text)
    }
}

impl Deref for Outgoing {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Outgoing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl From<ModelText> for Outgoing {
    fn from(ModelText(text): ModelText) -> Self {
        Self::new(Provenance::Planner, text)
    }
}

/// Its text has no room for a page's. `tests/e2e/proof_types.rs` lists the files that may say so.
pub trait OwnWords: fmt::Display {}

impl OwnWords for &'static str {}
impl OwnWords for usize {}
impl OwnWords for ActionError {}
impl OwnWords for BrowserError {}

impl<T: OwnWords> From<T> for Outgoing {
    fn from(words: T) -> Self {
        Self::new(Provenance::Ours, in_english(|| words.to_string()))
    }
}
