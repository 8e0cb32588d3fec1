//! The text of a request that is no element: goal, titles and history.

use std::collections::{HashMap, HashSet};

use super::attachments::Attachment;
use super::echo::TextSpot;
use super::outgoing_text::{Outgoing, Provenance};
use super::scanned_text::ScannedText;
use super::site_levels::SiteLevels;
use super::size_budget::{LONGEST_LABEL, LONGEST_NAME, clip};
use super::table_listings::TableShape;
use super::vault::{MatchDepth, Vault};
use crate::detect::text::LabelledText;
use crate::detect::{Detector, Span, TextPosition};
use crate::page::{Origin, Raw, RawPage};
use crate::protocol::{Action, HistoryEntry, Level, ModelText, PictureLimit, StepResult, Tab};

/// The task so far, unsanitized. It is sanitized anew at each step, since more values are known by then.
#[derive(Clone, Debug, Default)]
pub struct TaskHistory {
    pub goal: Raw,
    /// The placeholders of a routine's step, which follow the goal that asks for its repair.
    pub goal_values: Vec<String>,
    /// Where the task began, which is where the goal's values may go.
    pub origin: Origin,
    pub model: Option<String>,
    /// Whether the planner takes pictures.
    pub pictures: bool,
    pub largest_picture: Option<PictureLimit>,
    pub turns: Vec<HistoryStep>,
    pub tables: Vec<TableShape>,
    pub attachments: Vec<Attachment>,
    /// The least level that the user has chosen for everywhere.
    pub least_level: Level,
}

impl TaskHistory {
    /// Leaves of each step what kind it was, its target's name and its result.
    pub fn drop_own_words(&mut self) {
        for turn in &mut self.turns {
            (turn.action, turn.notes) = (turn.action.take().map(|action| action.without_words("…")), None);
            for text in turn.target.iter_mut().chain(&mut turn.message) {
                *text = text.without_planners_words();
            }
            if matches!(turn.action, Some(Action::Reveal { .. })) {
                turn.message = Some("That was for another planner, whose words are left out".into());
            }
        }
    }
}

/// One earlier step.
#[derive(Clone, Debug, Default)]
pub struct HistoryStep {
    /// As the model wrote it: its placeholders are real ones.
    pub action: Option<Action>,
    pub notes: Option<ModelText>,
    /// The target's name as it was sent.
    pub target: Option<Outgoing>,
    pub ok: bool,
    pub message: Option<Outgoing>,
    /// Page text that goes after the message, such as a dialog's.
    pub quoted: Vec<(Raw, Origin)>,
    /// See `HistoryEntry::goal`.
    pub goal: Option<Raw>,
}

/// How each goal is spelled in the requests. Once it has been sent, it stays so.
#[derive(Clone, Default)]
pub struct SentGoals {
    sent: HashMap<Raw, SentGoal>,
    /// Those of the last request that was written.
    unsent: HashMap<Raw, SentGoal>,
}

/// A goal's text, and the entries that stand in it.
type SentGoal = (Outgoing, HashSet<usize>);

impl SentGoals {
    pub fn note_sent(&mut self) {
        let as_sent = |(goal, (text, entries)): (Raw, SentGoal)| {
            (goal, (Outgoing::new(Provenance::Sent, text.into_string()), entries))
        };
        self.sent.extend(self.unsent.drain().map(as_sent));
    }

    /// Empty where it has not been sent.
    pub fn as_sent(&self, goal: &Raw) -> &str {
        self.sent.get(goal).map_or("", |(text, _)| text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.sent.values().map(|(text, _)| &**text)
    }

    pub fn entries(&self) -> impl Iterator<Item = usize> {
        self.sent.values().flat_map(|(_, entries)| entries).copied()
    }

    fn write(&mut self, goal: ScannedText, vault: &mut Vault) -> SentGoal {
        let key = Raw::from(goal.text);
        self.sent.get(&key).cloned().unwrap_or_else(|| {
            let marks = vault.replacements(goal, Vec::new());
            let written = vault.write(goal.text, 0..goal.text.len(), &marks);
            let goal = (vault.replace_known(written), marks.hidden.iter().map(|mark| mark.value.entry).collect());
            self.unsent.entry(key).insert_entry(goal).get().clone()
        })
    }
}

/// Those texts, with what the detectors found in them.
pub struct NonElementText<'a> {
    page: &'a RawPage,
    history: &'a TaskHistory,
    /// The goal, the title, the tabs' titles, and then each turn's quotes and goal.
    texts: Vec<(&'a Raw, Origin, Vec<Span>, Option<TextSpot>)>,
}

impl<'a> NonElementText<'a> {
    /// `level` is the page's own.
    pub fn find(
        detector: &Detector,
        page: &'a RawPage,
        history: &'a TaskHistory,
        level: Level,
        levels: &SiteLevels,
    ) -> anyhow::Result<Self> {
        let goal = |text: &'a Raw, origin: Origin| {
            anyhow::Ok((text, origin, detector.find_in_goal(text.expose(), level)?, None))
        };
        let data = |text: &'a Raw, origin: &Origin, level: Level, spot: TextSpot| {
            anyhow::Ok((
                text,
                origin.clone(),
                detector.find(&[LabelledText::at(TextPosition::data(level), text.expose())])?.concat(),
                Some(spot),
            ))
        };
        let mut texts = vec![
            goal(&history.goal, history.origin.clone())?,
            data(&page.title, &page.origin, level, TextSpot::Title)?,
        ];
        for tab in &page.tabs {
            let unread = levels.of(&tab.origin).max(Level::Personal);
            texts.push(data(&tab.title, &tab.origin, if tab.active { level } else { unread }, TextSpot::Title)?);
        }
        let first_of_history = texts.len();
        for turn in &history.turns {
            for (text, origin) in &turn.quoted {
                texts.push(data(
                    text,
                    origin,
                    levels.of(origin).max(level),
                    TextSpot::Dialog(texts.len() - first_of_history),
                )?);
            }
            // An earlier goal's values keep the origin that they had then.
            texts.extend(turn.goal.as_ref().map(|text| goal(text, Origin::default())).transpose()?);
        }
        Ok(Self { page, history, texts })
    }

    pub fn texts(&self) -> impl Iterator<Item = ScannedText<'_>> {
        (0..self.texts.len()).map(|index| self.text(index))
    }

    /// The goal's values are whole ones, spelled and labelled as the user has them.
    pub fn learn_goal(&self, vault: &mut Vault) {
        let goal = self.text(0);
        for span in goal.spans {
            let (before, text) = (&goal.text[..span.range.start], &goal.text[span.range.clone()]);
            let entry = vault.intern(text, span.category, before, MatchDepth::Pieces);
            vault.respell(entry, text, before);
        }
    }

    pub fn write_goal(&self, goals: &mut SentGoals, vault: &mut Vault) -> SentGoal {
        goals.unsent.clear();
        let (goal, mut entries) = goals.write(self.text(0), vault);
        let values = &self.history.goal_values;
        entries.extend(values.iter().filter_map(|name| vault.named(name)));
        match Outgoing::joined(values.iter().map(|name| Outgoing::placeholder(name)), ", ") {
            Some(values) => (goal.then(" The values in braces are, in order: ").then(values), entries),
            None => (goal, entries),
        }
    }

    pub fn write_titles(&self, vault: &mut Vault) -> (Outgoing, Vec<Tab<Outgoing>>) {
        let mut title = |index| clip(vault.redact(self.text(index)), LONGEST_LABEL);
        let own = title(1);
        let tabs = self.page.tabs.iter().enumerate().filter(|_| self.page.tabs.len() > 1);
        let id = |number: u32| Outgoing::from("t").then(number as usize);
        (own, tabs.map(|(index, tab)| Tab { id: id(tab.id), title: title(2 + index), active: tab.active }).collect())
    }

    pub fn write_history(&self, goals: &mut SentGoals, vault: &mut Vault) -> Vec<HistoryEntry<Outgoing>> {
        let mut texts = self.texts().skip(2 + self.page.tabs.len());
        let mut history = Vec::with_capacity(self.history.turns.len());
        for turn in &self.history.turns {
            let quoted = |quote| Outgoing::from("\"").then(clip(vault.redact(quote), LONGEST_NAME)).then("\"");
            let quotes = texts.by_ref().take(turn.quoted.len()).map(quoted);
            let message = Outgoing::joined(turn.message.clone().into_iter().chain(quotes), " ");
            history.push(HistoryEntry {
                action: turn.action.clone(),
                target: turn.target.clone().map(|target| vault.replace_known(target)),
                result: StepResult { ok: turn.ok, message: message.map(|message| vault.replace_known(message)) },
                notes: turn.notes.clone().map(Outgoing::from),
                goal: turn.goal.as_ref().and_then(|_| texts.next()).map(|goal| goals.write(goal, vault).0),
            });
        }
        history
    }

    fn text(&self, index: usize) -> ScannedText<'_> {
        let (text, origin, spans, spot) = &self.texts[index];
        ScannedText { spot: *spot, ..ScannedText::new(text.expose(), spans, origin) }
    }
}
