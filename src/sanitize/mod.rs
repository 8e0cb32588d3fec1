//! Swaps personal data for placeholders and masks, and puts it back.

mod amount;
mod attachments;
mod comparable;
mod comparison;
mod date;
mod echo;
mod echo_attribution;
mod elements;
mod expected_echoes;
mod false_alarms;
mod field_edit;
mod field_format;
mod folding;
mod given_values;
mod history;
mod legend;
mod lines;
mod masks;
mod matcher;
mod outgoing_text;
mod picture;
mod picture_redactor;
mod placeholder;
mod placeholder_error;
mod query_values;
mod replacement;
mod restoration;
mod reveal;
mod same_choices;
mod scanned_text;
mod site_levels;
mod size_budget;
mod spelling_variants;
mod standalone_redactor;
mod table_listings;
mod url;
mod user_rules;
mod value_parts;
mod value_ref;
mod vault;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use self::url::address_parts;
use anyhow::bail;
pub use attachments::Attachment;
pub use date::readings as date_readings;
pub use false_alarms::FalseAlarm;
pub use field_edit::Edit;
pub use folding::Folded;
pub use given_values::{GivenValue, ValueFacts, has_part};
pub use history::{HistoryStep, TaskHistory};
pub use masks::HiddenItem;
pub use outgoing_text::{Outgoing, OwnWords};
pub use picture::{FONT, Picture, resized};
pub use picture_redactor::{PictureRedactor, RedactedPage};
pub use placeholder::{
    blank_placeholders, escape_lookalikes, has_placeholder, is_placeholder, placeholders_in, set_off,
    tokens as placeholder_tokens, without_placeholders,
};
pub use placeholder_error::PlaceholderError;
pub use query_values::{BoundSql, Parameter, names_a_result};
pub use restoration::{Destination, PlaceholderUse, Restored};
pub use same_choices::{option_for, same_choices};
pub use standalone_redactor::Redactor;
pub use table_listings::TableShape;
pub use user_rules::{Owner, ProfileValue, UserRules};
pub use vault::Vault;

use self::attachments::ScannedAttachment;
use self::elements::ElementBuilder;
use self::history::{NonElementText, SentGoals};
use self::lines::PageLines;
use self::masks::Masks;
use self::outgoing_text::Provenance;
use self::site_levels::SiteLevels;
use self::table_listings::TableHeadings;
use crate::detect::{Detector, Findings, Warning};
use crate::language::tr;
use crate::page::{Draft, Node, Origin, Raw, RawPage};
use crate::protocol::{Context, Kept, Level, PlanRequest, Privacy, WIRE_VERSION};

/// A detector failed, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("page-text-unchecked", cause = _0))]
struct UncheckedText(String);

/// One task's placeholders and element ids.
#[derive(Clone, Default)]
pub struct Sanitizer {
    pub vault: Vault,
    levels: SiteLevels,
    goals: SentGoals,
    memory: elements::ElementIds,
    headings: TableHeadings,
}

/// A request that is ready for the gate.
pub struct SafePage {
    /// The gate adds the screenshot, once it has checked the picture, and the revealed values.
    request: PlanRequest<Outgoing>,
    picture: Option<Picture>,
    decisions: Decisions,
    warnings: Vec<Warning>,
    vault: Arc<()>,
}

/// What was decided of a page, for the user's eyes.
#[derive(Clone, Debug, Default)]
pub struct Decisions {
    pub privacy: Privacy,
    pub masks: Vec<HiddenItem>,
    pub kept: Vec<Kept>,
}

/// What each id of a request stands for. It stays on the device.
#[derive(Clone, Debug, Default)]
pub struct Targets(pub HashMap<String, ElementTarget>);

impl Targets {
    /// Of a page that no planner is to see. Nothing of it has been sent.
    pub fn unsanitized(page: &RawPage) -> Self {
        let target = |(place, node)| (format!("e{place}"), ElementTarget::unsent(page, node, place));
        Self(page.nodes.iter().enumerate().map(target).collect())
    }

    /// Whether a listed field holds what the planner wrote there.
    pub fn hold_planners_text(&self) -> bool {
        let mut fields = self.0.values().filter_map(|target| target.node.field.as_ref());
        fields.any(|field| field.authored.is_some() || field.edited.is_some())
    }
}

#[derive(Clone, Debug)]
pub struct ElementTarget {
    pub node: Node,
    /// In reading order.
    pub place: usize,
    /// Its real name: label and visible text.
    pub real_name: Raw,
    /// Its name as it was sent.
    pub sent_name: Outgoing,
    pub sent_context: Outgoing,
    /// A field's value as it was sent, and the rest of a long one in the same form.
    pub sent_value: Draft,
    /// A select's options as they were sent, in the order of `Field::options`.
    pub sent_options: Vec<String>,
    /// A secret or card-number field, now or at any time in the task. Only the user types there.
    pub user_only: bool,
}

impl SafePage {
    pub fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn request(&self) -> &PlanRequest<Outgoing> {
        &self.request
    }

    /// For the gate. Only the vault that wrote the page knows what to search it for.
    pub fn into_parts(self, vault: &Vault) -> Option<(PlanRequest<Outgoing>, Option<Picture>)> {
        Arc::ptr_eq(&self.vault, &vault.identity).then_some((self.request, self.picture))
    }

    #[cfg(test)]
    pub fn tamper(&mut self, change: impl FnOnce(&mut PlanRequest<Outgoing>, &mut Option<Picture>)) {
        change(&mut self.request, &mut self.picture);
    }
}

impl Sanitizer {
    /// Takes in the user's rules, and gives a page whose level they leave open that of its site's earlier pages.
    pub fn apply_user_rules(&mut self, user_rules: &UserRules, page: &mut RawPage) {
        self.vault.apply_user_rules(user_rules, page);
        page.privacy = page.privacy.or_else(|| self.levels.held(page));
        for origin in page.tabs.iter().map(|tab| &tab.origin) {
            user_rules.privacy_at(origin.as_str()).inspect(|chosen| self.levels.raise(origin, chosen.level));
        }
    }

    /// The request that was written last has passed the gate.
    pub fn note_sent(&mut self) {
        self.goals.note_sent();
    }

    /// What was sent no longer binds: the planner is another, or the user wants something else hidden.
    pub fn forget_sent(&mut self) {
        self.goals = SentGoals::default();
        self.headings = TableHeadings::default();
    }

    pub fn goal_as_sent(&self, goal: &Raw) -> &str {
        self.goals.as_sent(goal)
    }

    /// A site that is given a person's values is that person's, whatever its pages look like.
    pub fn treat_as_personal(&mut self, origin: &Origin) {
        self.levels.hold(origin);
    }

    /// The highest level that the task has met on a site. One that it has not seen is in doubt.
    pub fn level_of(&self, origin: &Origin) -> Level {
        self.levels.of(origin)
    }

    /// Fails, naming no value, where text could not be verified.
    pub fn sanitize(
        &mut self,
        detector: &Detector,
        mut page: RawPage,
        findings: &Findings,
        history: &TaskHistory,
    ) -> anyhow::Result<(SafePage, Targets)> {
        if let Some(cause) = &findings.failure {
            bail!(UncheckedText(cause.clone()));
        }
        let snapshot = page.snapshot.take().filter(|_| history.pictures);
        let (vault, level) = (&mut self.vault, findings.privacy.level);
        self.levels.note(&page, findings.privacy);
        let non_element_text = NonElementText::find(detector, &page, history, level, &self.levels)?;
        let address = url::PageUrl::find(detector, &page, level, vault)?;
        let files = history.attachments.iter().map(|file| ScannedAttachment::of(file, detector, history.least_level));
        let files = files.collect::<anyhow::Result<Vec<_>>>()?;
        for reading in files.iter().map(ScannedAttachment::reading).chain([(&page, findings)]) {
            self.headings.judge(&history.tables, detector, reading, &self.levels)?;
        }

        // Everything is learnt before anything is written.
        non_element_text.learn_goal(vault);
        self.memory.note(&page, findings);
        let lines = PageLines::new(&page, findings, vault);
        let texts = lines.texts().chain(elements::texts(&page, findings, vault)).collect::<Vec<_>>();
        let others = non_element_text.texts().chain(address.texts()).chain(self.headings.texts(&history.tables));
        vault.learn_all(texts.into_iter().chain(others).chain(files.iter().flat_map(ScannedAttachment::texts)));
        elements::learn_values(&page, findings, &self.memory, vault);

        let (goal, in_goal) = non_element_text.write_goal(&mut self.goals, vault);
        let attachments = files.iter().map(|file| file.write(vault)).collect();
        let marks = lines.marks(vault);
        let mut masks = Masks::new(page.viewport);
        let builder =
            ElementBuilder { page: &page, findings, marks: &marks, vault, memory: &mut self.memory, masks: &mut masks };
        let (elements, targets, kept) = builder.list();
        let owners = line_owners(&targets);
        masks.add_lines(&page, &marks, vault, |line| owners.get(&line).map(|id| (*id).clone()));
        masks.add_areas(&findings.areas);

        let (title, tabs) = non_element_text.write_titles(vault);
        let url = address.write(vault);
        let tables = history.tables.iter().map(|table| self.headings.write(table, vault)).collect();
        let sent_history = non_element_text.write_history(&mut self.goals, vault);
        let mut redactions = BTreeMap::new();
        let unseen = in_goal.iter().filter(|entry| !masks.hides(**entry)).map(|&entry| vault.entries[entry].category);
        masks.categories().chain(unseen).for_each(|category| *redactions.entry(category).or_default() += 1);
        // Who is in the family is told only where it can be of use.
        if page.nodes.iter().any(|node| node.field.as_ref().is_some_and(|field| !field.search)) {
            vault.offer_profile(&in_goal);
        }
        let (placeholders, legend) = legend::write(vault, &in_goal);

        let request = PlanRequest {
            version: WIRE_VERSION,
            redacted: true,
            goal,
            model: history.model.as_ref().map(|model| Outgoing::new(Provenance::Ours, model)),
            today: Some(Outgoing::new(Provenance::Ours, chrono::Local::now().date_naive().to_string())),
            sanitized_context: Context {
                url,
                title,
                elements,
                viewport: page.viewport,
                tabs,
                privacy: level,
                tables,
                attachments,
            },
            screenshot: None,
            placeholders,
            legend,
            revealed: BTreeMap::new(),
            redactions,
            last_step_result: sent_history.last().map(|entry| entry.result.clone()),
            history: sent_history,
        };
        let (covers, masks) = masks.finish();
        let mut picture = snapshot.map(|snapshot| Picture::paint(snapshot, &covers));
        picture.iter_mut().for_each(|picture| picture.limit = history.largest_picture);
        let warnings = [detector.degraded(), findings.warnings.clone()].concat();
        let decisions = Decisions { privacy: findings.privacy, masks, kept };
        Ok((SafePage { request, picture, decisions, warnings, vault: vault.identity.clone() }, targets))
    }
}

/// The id of the element that shows each line. Of several, the smallest.
fn line_owners(targets: &Targets) -> HashMap<usize, &String> {
    let mut listed: Vec<_> = targets.0.iter().collect();
    listed.sort_by(|a, b| b.1.node.rect.area().total_cmp(&a.1.node.rect.area()).then(a.0.cmp(b.0)));
    listed.into_iter().flat_map(|(id, target)| target.node.text.iter().map(move |slice| (slice.line, id))).collect()
}

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
