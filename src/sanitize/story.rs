//! The text of a request that is no element: goal, titles and history.

use std::collections::HashSet;

use serde_json::Value as Json;

use super::budget::{LONGEST_LABEL, LONGEST_NAME, clip};
use super::levels::Levels;
use super::marks::Found;
use super::syntax;
use super::vault::{Search, Vault};
use crate::detect::text::Passage;
use crate::detect::{Detector, Place, Span};
use crate::page::{Origin, Raw, RawPage};
use crate::protocol::{Action, HistoryEntry, Level, StepResult, Tab};

/// Fields whose strings we choose from fixed lists. Any other is free text, so a new field is checked by default.
const FIXED: [&str; 13] = [
    "type",
    "key",
    "direction",
    "operation",
    "id",
    "role",
    "inputType",
    "expects",
    "states",
    "parts",
    "owners",
    "privacy",
    "model",
];

/// Stands in the history for a planner's own words.
const LEFT_OUT: &str = "…";

/// The task so far, unsanitized. It is sanitized anew at each step, since more values are known by then.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub goal: Raw,
    /// Where the task began, which is where the goal's values may go.
    pub origin: Origin,
    pub model: Option<String>,
    /// Whether the planner takes pictures.
    pub pictures: bool,
    pub turns: Vec<Turn>,
}

impl Story {
    /// Leaves of each step what kind it was, its target's name and its result.
    pub fn drop_own_words(&mut self) {
        let wordless = |action: Action| {
            let mut json = serde_json::to_value(action).ok()?;
            free_strings(&mut json, &mut |text| *text = LEFT_OUT.into());
            serde_json::from_value(json).ok()
        };
        for turn in &mut self.turns {
            (turn.action, turn.notes) = (turn.action.take().and_then(wordless), None);
            if matches!(turn.action, Some(Action::Reveal { .. })) {
                turn.message = Some("That was for another planner, whose words are left out".into());
            }
        }
    }
}

/// One earlier step.
#[derive(Clone, Debug)]
pub struct Turn {
    /// As the model wrote it: its placeholders are real ones.
    pub action: Option<Action>,
    pub notes: Option<String>,
    /// The target's name as it was sent.
    pub target: Option<String>,
    pub ok: bool,
    /// Our own words. They may name placeholders, and hold no page text.
    pub message: Option<String>,
    /// Page text that goes after the message, such as a dialog's.
    pub quoted: Vec<(Raw, Origin)>,
    /// See `HistoryEntry::goal`.
    pub goal: Option<Raw>,
}

/// Those texts, with what the detectors found in them.
pub struct Loose<'a> {
    page: &'a RawPage,
    story: &'a Story,
    /// The goal, the title, the tabs' titles, and then each turn's quotes and goal.
    texts: Vec<(&'a Raw, Origin, Vec<Span>)>,
}

impl<'a> Loose<'a> {
    /// `level` is the page's own.
    pub fn find(
        detector: &Detector,
        page: &'a RawPage,
        story: &'a Story,
        level: Level,
        levels: &Levels,
    ) -> anyhow::Result<Self> {
        let goal =
            |text: &'a Raw, origin: Origin| anyhow::Ok((text, origin, detector.find_in_goal(text.expose(), level)?));
        let data = |text: &'a Raw, origin: &Origin, level: Level| {
            anyhow::Ok((
                text,
                origin.clone(),
                detector.find(&[Passage::at(Place::data(level), text.expose())])?.concat(),
            ))
        };
        let mut texts = vec![goal(&story.goal, story.origin.clone())?, data(&page.title, &page.origin, level)?];
        for tab in &page.tabs {
            let unread = levels.of(&tab.origin).max(Level::Personal);
            texts.push(data(&tab.title, &tab.origin, if tab.active { level } else { unread })?);
        }
        for turn in &story.turns {
            for (text, origin) in &turn.quoted {
                texts.push(data(text, origin, levels.of(origin).max(level))?);
            }
            // An earlier goal's values keep the origin that they had then.
            texts.extend(turn.goal.as_ref().map(|text| goal(text, Origin::default())).transpose()?);
        }
        Ok(Self { page, story, texts })
    }

    pub fn texts(&self) -> impl Iterator<Item = Found<'_>> {
        (0..self.texts.len()).map(|index| self.text(index))
    }

    /// The goal's values are whole ones, spelled and labelled as the user has them. Also notes what the model has typed.
    pub fn learn_goal(&self, vault: &mut Vault) {
        let goal = self.text(0);
        for span in goal.spans {
            let (before, text) = (&goal.text[..span.range.start], &goal.text[span.range.clone()]);
            let entry = vault.enter(text, span.category, before, Search::Pieces);
            vault.respell(entry, text, before);
        }
        for action in self.story.turns.iter().filter_map(|turn| turn.action.as_ref()) {
            let typed = match action {
                Action::Type { text, .. }
                | Action::Append { text, .. }
                | Action::Replace { text, .. }
                | Action::Set { value: text, .. } => vec![text],
                Action::Navigate { url } => vec![url],
                Action::Fill { fields } => fields.iter().map(|field| &field.text).collect(),
                _ => Vec::new(),
            };
            vault.authored.extend(typed.into_iter().map(|text| syntax::blank_placeholders(text).into_owned()));
        }
    }

    /// The goal as it is sent, and the entries that stand in it.
    pub fn write_goal(&self, vault: &mut Vault) -> (String, HashSet<usize>) {
        let goal = self.text(0);
        let marks = vault.marks(goal, Vec::new());
        let written = vault.write(goal.text, 0..goal.text.len(), &marks);
        (vault.scrub(written), marks.iter().map(|mark| mark.value.entry).collect())
    }

    pub fn write_titles(&self, vault: &mut Vault) -> (String, Vec<Tab>) {
        let mut title = |index| clip(vault.redact(self.text(index)), LONGEST_LABEL);
        let own = title(1);
        let tabs = self.page.tabs.iter().enumerate().filter(|_| self.page.tabs.len() > 1);
        (
            own,
            tabs.map(|(index, tab)| Tab { id: format!("t{}", tab.id), title: title(2 + index), active: tab.active })
                .collect(),
        )
    }

    pub fn write_history(&self, vault: &mut Vault) -> anyhow::Result<Vec<HistoryEntry>> {
        let mut texts = self.texts().skip(2 + self.page.tabs.len());
        let mut history = Vec::with_capacity(self.story.turns.len());
        for turn in &self.story.turns {
            let quotes = texts
                .by_ref()
                .take(turn.quoted.len())
                .map(|quote| format!("\"{}\"", clip(vault.redact(quote), LONGEST_NAME)));
            let message =
                turn.message.clone().into_iter().chain(quotes).reduce(|message, quote| format!("{message} {quote}"));
            let goal = turn.goal.as_ref().and_then(|_| texts.next()).map(|goal| vault.redact(goal));

            let result = StepResult { ok: turn.ok, message };
            let mut action = turn.action.clone();
            // A right guess at a hidden passage would come back as its placeholder.
            if let (Some(Action::Replace { old, .. }), false) = (&mut action, turn.ok) {
                *old = LEFT_OUT.into();
            }
            let entry = HistoryEntry { action, target: turn.target.clone(), result, notes: turn.notes.clone(), goal };
            let mut entry = serde_json::to_value(entry)?;
            free_strings(&mut entry, &mut |text| *text = vault.scrub(std::mem::take(text)));
            history.push(serde_json::from_value(entry)?);
        }
        Ok(history)
    }

    fn text(&self, index: usize) -> Found<'_> {
        let (text, origin, spans) = &self.texts[index];
        Found { text: text.expose(), spans, origin, caption: "" }
    }
}

/// Visits every string of a request, or of a part of one, that could hold a value.
pub fn free_strings(json: &mut Json, visit: &mut impl FnMut(&mut String)) {
    match json {
        Json::String(text) => visit(text),
        Json::Array(items) => items.iter_mut().for_each(|item| free_strings(item, visit)),
        Json::Object(fields) => {
            let free = fields.iter_mut().filter(|(name, _)| !FIXED.contains(&name.as_str()));
            free.for_each(|(_, field)| free_strings(field, visit));
        }
        _ => {}
    }
}
