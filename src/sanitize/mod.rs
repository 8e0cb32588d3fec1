//! Swaps personal data for placeholders and masks, and puts it back.

mod amount;
mod budget;
mod compare;
mod date;
mod editing;
mod elements;
mod false_alarms;
mod fit;
mod known;
mod levels;
mod lines;
mod marks;
mod masks;
mod parts;
mod picture;
mod redactor;
mod restore;
mod reveal;
mod spelling;
mod squeeze;
mod story;
mod syntax;
mod url;
mod vault;
mod wishes;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::bail;
pub use date::readings as date_readings;
pub use editing::Edit;
pub use false_alarms::FalseAlarm;
pub use masks::Masked;
pub use picture::Picture;
pub use redactor::{Redactor, redact_image};
pub use restore::{Destination, Restored, Unusable, Use};
pub use reveal::Revelation;
pub use story::{Story, Turn, free_strings};
pub use syntax::blank_placeholders;
pub use vault::Vault;
pub use wishes::{Fact, Wishes};

use self::elements::Lister;
use self::levels::Levels;
use self::masks::Masks;
use self::story::Loose;
use crate::detect::{Detector, Findings};
use crate::page::{Draft, Node, Raw, RawPage};
use crate::protocol::{Context, Kept, LegendEntry, PlanRequest, Privacy, WIRE_VERSION};

/// One task's placeholders and element ids.
#[derive(Clone, Default)]
pub struct Sanitizer {
    pub vault: Vault,
    levels: Levels,
    memory: elements::Memory,
}

/// A request that is ready for the gate.
pub struct SafePage {
    /// Without its screenshot, which the gate adds once it has checked the picture.
    request: PlanRequest,
    picture: Option<Picture>,
    decisions: Decisions,
    /// One sentence for each detector that is missing or failed.
    warnings: Vec<String>,
}

/// What was decided of a page, for the user's eyes.
#[derive(Clone, Debug, Default)]
pub struct Decisions {
    pub privacy: Privacy,
    pub masks: Vec<Masked>,
    pub kept: Vec<Kept>,
}

/// What each id of a request stands for. It stays on the device.
#[derive(Debug, Default)]
pub struct Targets(pub HashMap<String, Target>);

#[derive(Clone, Debug)]
pub struct Target {
    pub node: Node,
    /// Its real name: label and visible text.
    pub real_name: Raw,
    /// Its name as it was sent.
    pub sent_name: String,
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

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// For the gate, which alone may make something sendable of them.
    pub fn into_parts(self) -> (PlanRequest, Option<Picture>) {
        (self.request, self.picture)
    }

    #[cfg(test)]
    pub fn tamper(&mut self, change: impl FnOnce(&mut PlanRequest, &mut Option<Picture>)) {
        change(&mut self.request, &mut self.picture);
    }
}

impl Sanitizer {
    /// Takes in the user's wishes, and gives a page whose level they leave open that of its site's earlier pages.
    pub fn heed(&mut self, wishes: &Wishes, page: &mut RawPage) {
        self.vault.heed(wishes, page);
        page.privacy = page.privacy.or_else(|| self.levels.held(page));
        for origin in page.tabs.iter().map(|tab| &tab.origin) {
            wishes.privacy_at(origin.as_str()).inspect(|chosen| self.levels.raise(origin, chosen.level));
        }
    }

    /// Fails, naming no value, where text could not be verified.
    pub fn sanitize(
        &mut self,
        detector: &Detector,
        mut page: RawPage,
        findings: &Findings,
        story: &Story,
    ) -> anyhow::Result<(SafePage, Targets)> {
        if let Some(cause) = &findings.failure {
            bail!("the page's text could not be checked ({cause}), so nothing was sent; run `privis doctor`");
        }
        let snapshot = page.snapshot.take().filter(|_| story.pictures);
        let (vault, level) = (&mut self.vault, findings.privacy.level);
        self.levels.note(&page, findings.privacy);
        let loose = Loose::find(detector, &page, story, level, &self.levels)?;
        let address = url::Address::find(detector, &page, level)?;

        // Everything is learnt before anything is written.
        loose.learn_goal(vault);
        self.memory.note(&page, findings);
        let texts = lines::texts(&page, findings).chain(elements::texts(&page, findings, vault)).collect::<Vec<_>>();
        vault.absorb(texts.into_iter().chain(loose.texts()).chain(address.texts()));
        elements::learn_values(&page, findings, &self.memory, vault);

        let (goal, in_goal) = loose.write_goal(vault);
        let marks = lines::marks(&page, findings, vault);
        let mut masks = Masks::new(page.viewport);
        let lister =
            Lister { page: &page, findings, marks: &marks, vault, memory: &mut self.memory, masks: &mut masks };
        let (elements, targets, kept) = lister.list();
        let owners = line_owners(&targets);
        masks.add_lines(&page, &marks, vault, |line| owners.get(&line).map(|id| (*id).clone()));
        masks.add_areas(&findings.areas);

        let (title, tabs) = loose.write_titles(vault);
        let url = address.write(vault);
        let history = loose.write_history(vault)?;
        let mut redactions = BTreeMap::new();
        let unseen = in_goal.iter().filter(|entry| !masks.hides(**entry)).map(|&entry| vault.entries[entry].category);
        masks.categories().chain(unseen).for_each(|category| *redactions.entry(category).or_default() += 1);
        // Who is in the family is told only where it can be of use.
        if page.nodes.iter().any(|node| node.field.as_ref().is_some_and(|field| !field.search)) {
            vault.offer_profile();
        }
        let (placeholders, legend) = legend(vault, &in_goal);

        let request = PlanRequest {
            version: WIRE_VERSION,
            redacted: true,
            goal,
            model: story.model.clone(),
            sanitized_context: Context { url, title, elements, viewport: page.viewport, tabs, privacy: level },
            screenshot: None,
            placeholders,
            legend,
            revealed: vault.revealed(),
            redactions,
            last_step_result: history.last().map(|entry| entry.result.clone()),
            history,
        };
        let (covers, masks) = masks.finish();
        let picture = snapshot.map(|snapshot| Picture::paint(snapshot, &covers));
        let warnings = [detector.degraded(), findings.warnings.clone()].concat();
        let decisions = Decisions { privacy: findings.privacy, masks, kept };
        Ok((SafePage { request, picture, decisions, warnings }, targets))
    }
}

/// The id of the element that shows each line. Of several, the smallest.
fn line_owners(targets: &Targets) -> HashMap<usize, &String> {
    let mut listed: Vec<_> = targets.0.iter().collect();
    listed.sort_by(|a, b| b.1.node.rect.area().total_cmp(&a.1.node.rect.area()).then(a.0.cmp(b.0)));
    listed.into_iter().flat_map(|(id, target)| target.node.text.iter().map(move |slice| (slice.line, id))).collect()
}

fn legend(vault: &mut Vault, in_goal: &HashSet<usize>) -> (Vec<String>, BTreeMap<String, LegendEntry>) {
    let (mut placeholders, mut legend) = (Vec::new(), BTreeMap::new());
    // A label can hold a known value that gets its placeholder only now, so the list may grow on the way.
    let mut next = 0;
    while let Some(&index) = vault.named.get(next) {
        next += 1;
        let entry = &vault.entries[index];
        let Some(name) = entry.name.clone().filter(|_| entry.category.has_placeholder()) else { continue };
        let parts = entry.parts.iter().map(|(part, _)| (*part).to_owned()).collect();
        let owners = entry.owners.clone();
        let unseen = if owners.is_empty() { "null" } else { "profile" };
        let origin = entry.sightings.first().map_or(unseen, |(_, origin)| origin.as_str()).to_owned();
        let label =
            if entry.terms.is_empty() { syntax::defuse(entry.label.expose()) } else { entry.label.expose().into() };
        let label = budget::clip(vault.scrub(label.into_owned()), budget::LONGEST_LABEL);
        let (origin, from_goal) = (vault.scrub(origin), in_goal.contains(&index));
        let entry = LegendEntry { label, origin, parts, from_goal, owners };
        legend.insert(name.clone(), entry);
        placeholders.push(name);
    }
    (placeholders, legend)
}

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
