//! How far a goal has come, read back from the request's history.

use std::collections::BTreeSet;
use std::fmt;

use super::words;
use crate::protocol::{Action, HistoryEntry};

/// The planner's note to itself. It passes through the sanitizer, so it holds no bare numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProgressNote {
    pub intent: usize,
    pub ended: bool,
    pub placed: BTreeSet<usize>,
    /// Answers to the goal's questions so far.
    pub found: Vec<String>,
}

impl ProgressNote {
    fn read(entry: &HistoryEntry) -> Option<Self> {
        let mut sections = entry.notes.as_deref()?.split(" | ");
        let mut marks = sections.next()?.split(' ');
        Some(Self {
            intent: marks.next()?.strip_prefix("part")?.parse().ok()?,
            ended: marks.clone().any(|mark| mark == "ends"),
            placed: marks.filter_map(|mark| mark.strip_prefix("v")?.parse().ok()).collect(),
            found: sections.map(String::from).collect(),
        })
    }

    pub fn advance(&mut self) {
        *self =
            Self { intent: self.intent.saturating_add(1), found: std::mem::take(&mut self.found), ..Self::default() };
    }
}

impl fmt::Display for ProgressNote {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "part{}{}", self.intent, if self.ended { " ends" } else { "" })?;
        self.placed.iter().try_for_each(|entry| write!(out, " v{entry}"))?;
        self.found.iter().try_for_each(|found| write!(out, " | {found}"))
    }
}

/// Steps taken for the present goal, or for one of its intents.
pub struct PastSteps<'a>(Vec<&'a HistoryEntry>);

impl<'a> PastSteps<'a> {
    pub fn of(history: &'a [HistoryEntry]) -> Self {
        let start = history.iter().rposition(|entry| entry.goal.is_some()).map_or(0, |earlier| earlier + 1);
        Self(history[start..].iter().collect())
    }

    pub fn within(&self, intent: usize) -> Self {
        Self(
            self.0
                .iter()
                .copied()
                .filter(|entry| ProgressNote::read(entry).is_some_and(|note| note.intent == intent))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.actions().next().is_none()
    }

    pub fn note(&self) -> ProgressNote {
        self.0
            .iter()
            .rev()
            .filter(|entry| entry.result.ok)
            .find_map(|entry| ProgressNote::read(entry))
            .unwrap_or_default()
    }

    pub fn repeated_failure(&self) -> Option<&'a str> {
        let [.., before, last] = self.0[..] else { return None };
        let failed = |entry: &HistoryEntry| !entry.result.ok && !matches!(entry.action, Some(Action::AskHuman { .. }));
        (failed(before) && failed(last)).then(|| last.result.message.as_deref().unwrap_or_default())
    }

    /// Those that succeeded, oldest first.
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = &'a Action> {
        self.0.iter().filter(|entry| entry.result.ok).filter_map(|entry| entry.action.as_ref())
    }

    pub fn last(&self) -> Option<&'a HistoryEntry> {
        self.0.last().copied()
    }

    pub fn handed_over(&self) -> bool {
        matches!(self.last().and_then(|entry| entry.action.as_ref()), Some(Action::AskHuman { .. }))
    }

    /// The names of what was clicked.
    pub fn clicked(&self) -> impl Iterator<Item = &'a str> {
        let clicks =
            self.0.iter().filter(|entry| entry.result.ok && matches!(entry.action, Some(Action::Click { .. })));
        clicks.filter_map(|entry| entry.target.as_deref())
    }

    pub fn pressed(&self) -> bool {
        self.actions().any(|action| matches!(action, Action::Click { .. } | Action::Press { .. }))
    }

    /// Each field that was written, by its id, with the text.
    pub fn written(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.actions().flat_map(writes)
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        let texts = self.written().map(|(_, text)| text).chain(self.clicked());
        texts.flat_map(words::placeholders).any(|(used, _)| used.split('.').next() == Some(placeholder))
    }
}

pub fn writes(action: &Action) -> Vec<(&str, &str)> {
    match action {
        Action::Type { target_id, text }
        | Action::Select { target_id, option: text }
        | Action::Set { target_id, value: text }
        | Action::RequestUserInput { target_id, prompt: text } => vec![(target_id, text)],
        Action::Fill { fields } => fields.iter().map(|field| (field.target_id.as_str(), field.text.as_str())).collect(),
        _ => Vec::new(),
    }
}
