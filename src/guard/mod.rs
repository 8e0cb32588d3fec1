//! The one door in: every action is checked here, against the real page, before anything carries it out.

mod action_description;
mod activation;
mod approval_reasons;
mod control_risk;
mod field_edit;
mod field_write;
mod guess_limit;
mod hand_over;
mod key_press;
mod keywords;
mod page_initiated;
mod permit;
mod review;
mod shortcut_goals;
mod sites;
#[cfg(test)]
mod tests;
mod url_risk;

use std::collections::HashMap;
use std::path::PathBuf;

pub use action_description::describe;
use approval_reasons::Concern;
use guess_limit::{Allowance, Guess, Tries, Vocabulary};
use page_initiated::Cover;
pub use permit::{Actuator, Content, Deed, Effect, Mark, Permit, Writing};
pub use shortcut_goals::Command;
use sites::{Passage, Site};
use url::Url;

use crate::consent::{Approval, ApprovalKind, Consent, Input, NeedsApproval};
use crate::language::say;
use crate::page::{Examined, Handle, Miss, Origin, Raw, Reach, Rect};
use crate::protocol::{PlanRequest, Proposal};
use crate::sanitize::{Outgoing, Sanitizer, Targets, Unusable, Use};

/// How much the agent may do without asking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Shows each action and does none.
    Suggest,
    /// Asks before each action.
    #[default]
    Confirm,
    /// Asks only before consequential actions.
    Trusted,
}

/// One task's guard. It remembers what the user has approved.
#[derive(Default)]
pub struct Guard {
    sites: Vec<Site>,
    /// Placeholders, each with a further origin that it may go to.
    grants: Vec<(String, Origin)>,
    /// The values that were typed into the page that is open.
    typed: Vec<Use>,
    typed_at: Raw,
    /// The origins in which the agent has acted.
    worked: Vec<Origin>,
    /// The page's own submits and departures wait for our word.
    holds_page: bool,
    /// The agent has acted since the user last did.
    has_acted: bool,
    cover: Cover,
    /// The address that the last action was judged to open.
    opened: Option<Url>,
    vocabulary: Vocabulary,
    tries: Tries,
    /// For `find`, which takes longer where a hidden value holds the text.
    finds: Allowance,
}

/// What an action is judged against.
pub struct Situation<'a> {
    pub mode: Mode,
    pub url: &'a Raw,
    pub origin: &'a Origin,
    /// How much of the page was listed.
    pub reach: Reach,
    pub sanitizer: &'a Sanitizer,
    pub targets: &'a Targets,
    /// The action's targets by id, looked at afresh. The focused element stands under `None`.
    pub examined: &'a HashMap<Option<String>, Examined>,
    /// The file that the user picked for an upload.
    pub file: Option<PathBuf>,
}

#[derive(Debug)]
pub enum Decision {
    Allow(Permit),
    Ask(Box<Pending>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    /// Not allowed, whatever the user says.
    Refused(Outgoing),
    /// Allowed, but it cannot be done on this page.
    Impossible(Outgoing),
    /// Only the user can take the next step. The text is for them.
    HandOver(String),
}

impl From<Unusable> for Objection {
    fn from(Unusable(reason): Unusable) -> Self {
        Self::Refused(reason)
    }
}

impl From<Miss> for Objection {
    fn from(miss: Miss) -> Self {
        Self::Impossible(miss.into())
    }
}

/// An action that waits for the user's word.
#[derive(Debug)]
pub struct Pending {
    permit: Permit,
    /// In the user's words, with real values.
    action: Raw,
    targets: Vec<(Handle, Rect)>,
    concerns: Concerns,
}

impl NeedsApproval for Pending {
    fn approval(&self) -> Approval {
        Approval {
            kind: ApprovalKind::Action,
            reason: approval_reasons::question(self.action.expose(), &self.concerns.reasons),
            values: self.concerns.values.clone(),
            destination: self.concerns.destination.clone(),
            targets: self.targets.clone(),
        }
    }
}

/// Why the user is asked, and what the guard is to remember once the action may go ahead.
#[derive(Debug, Default)]
struct Concerns {
    reasons: Vec<Concern>,
    /// The real values concerned, by label.
    values: Vec<(Raw, Raw)>,
    destination: Option<String>,
    sites: Vec<Site>,
    grants: Vec<(String, Origin)>,
    typed: Vec<Use>,
    worked: Vec<Origin>,
    cover: Option<Cover>,
    opened: Option<Url>,
    guesses: Vec<Guess>,
    tries: Option<Tries>,
}

impl Concerns {
    fn add(&mut self, reason: Concern) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }
}

impl Guard {
    /// The user has given a goal on this page, which makes its site one of the task's.
    pub fn begin_at(&mut self, origin: &Origin) {
        self.sites.extend(Site::of_origin(origin));
    }

    /// Takes in the words that the planner is about to be given.
    pub fn note_request(&mut self, request: &PlanRequest<Outgoing>) {
        self.vocabulary.note(request);
    }

    /// The checks that need no page, for every reply.
    pub fn screen(proposal: &Proposal, is_listed: impl Fn(&str) -> bool) -> Result<(), Outgoing> {
        review::screen(proposal, is_listed)
    }

    pub fn review(&mut self, proposal: &Proposal, situation: &Situation) -> Result<Decision, Objection> {
        let pending = self.judge(proposal, situation)?;
        let confirms = situation.mode == Mode::Confirm && !pending.permit.deed().is_passive();
        let asks = confirms || !pending.concerns.reasons.is_empty();
        Ok(self.decide(pending, asks))
    }

    /// The user has just typed the value for this very field, so Confirm mode does not ask about that again.
    pub fn review_input(
        &mut self,
        proposal: &Proposal,
        situation: &Situation,
        input: Consent<Input>,
    ) -> Result<Decision, Objection> {
        let pending = self.judge(proposal, situation)?;
        let field = input.spend().field;
        let is_that_field =
            matches!(pending.permit.deed(), Deed::Write(all) if all.iter().all(|one| Some(one.mark.handle) == field));
        let asks = !is_that_field || !pending.concerns.reasons.is_empty();
        Ok(self.decide(pending, asks))
    }

    pub fn obey(&mut self, command: &Command, situation: &Situation) -> Result<Permit, Objection> {
        let pending = self.judge(&command.action().clone().into(), situation)?;
        self.sites.extend(pending.concerns.sites);
        Ok(pending.permit)
    }

    /// The sites and destinations that the user has agreed to hold for the rest of the task.
    pub fn release(&mut self, consent: Consent<Pending>) -> Permit {
        self.remember(consent.spend())
    }

    /// Scrolling to what a search has found is harmless.
    pub fn show_match(index: Option<usize>) -> Permit {
        Permit::new(Deed::ShowMatch(index), false)
    }

    pub fn note_not_found(&mut self, text: &str) {
        let mut finds = self.finds.clone();
        if finds.spend(&self.vocabulary.guess(None, &[text.into()], false)) {
            self.finds = finds;
        }
    }

    /// What would stand in the way of an action. Nothing is remembered of it.
    pub fn objection_to(&mut self, proposal: &Proposal, situation: &Situation) -> Option<Objection> {
        self.judge(proposal, situation).err()
    }

    fn judge(&mut self, proposal: &Proposal, situation: &Situation) -> Result<Pending, Objection> {
        Self::screen(proposal, |id| situation.targets.0.contains_key(id)).map_err(Objection::Refused)?;
        if situation.mode == Mode::Suggest {
            return Err(Objection::Refused("nothing is carried out in Suggest mode".into()));
        }
        // A page may change its address and keep its fields.
        if self.typed_at != *situation.url && !situation.targets.hold_planners_text() {
            (self.typed, self.typed_at) = (Vec::new(), situation.url.clone());
        }
        let mut judge = review::Judge { guard: self, situation, concerns: Concerns::default() };
        let deed = judge.deed(&proposal.action)?;
        let mut concerns = judge.concerns;
        if concerns.reasons.is_empty() && !deed.is_passive() && proposal.requires_confirmation == Some(true) {
            concerns.add(Concern::PlannerAsks);
        }
        let may_submit = concerns.cover.is_some();

        // The user is told the real element's name, which may not be the one that the planner aimed at.
        let name =
            |id: &String| situation.examined.get(&Some(id.clone())).map_or("", |real| real.facts.name()).to_owned();
        let real = |text: &str| situation.sanitizer.vault.for_user(text).expose().to_owned();
        let action = action_description::describe_with(&proposal.action, &name, &real).into();
        let last_seen =
            |id: &Option<String>| id.as_ref().and_then(|id| situation.targets.0.get(id)).map(|target| target.node.rect);
        let targets =
            situation.examined.iter().map(|(id, real)| (real.handle, last_seen(id).unwrap_or_default())).collect();
        Ok(Pending { permit: Permit::new(deed, may_submit), action, targets, concerns })
    }

    fn decide(&mut self, pending: Pending, asks: bool) -> Decision {
        if asks { Decision::Ask(Box::new(pending)) } else { Decision::Allow(self.remember(pending)) }
    }

    fn remember(&mut self, Pending { permit, concerns, .. }: Pending) -> Permit {
        if !permit.deed().is_passive() && !matches!(permit.deed(), Deed::Agree(..)) {
            (self.holds_page, self.has_acted) = (true, true);
            (self.cover, self.opened) = (Cover::Nothing, concerns.opened);
        }
        self.sites.extend(concerns.sites);
        self.grants.extend(concerns.grants);
        self.typed.extend(concerns.typed);
        for origin in concerns.worked {
            if !self.worked.iter().any(|earlier| earlier.matches(&origin)) {
                self.worked.push(origin);
            }
        }
        concerns.guesses.iter().for_each(|guess| self.vocabulary.note_made_up(guess));
        if let Some(tries) = concerns.tries {
            self.tries = tries;
        }
        if let Some(cover) = concerns.cover {
            self.cover = cover;
        }
        permit
    }

    fn check_passage(&self, from: &Origin, to: &Url, concerns: &mut Concerns) -> Result<(), Objection> {
        let (reason, site) = match sites::passage(&self.sites, from, to) {
            Passage::Within => return Ok(()),
            Passage::Barred => return Err(Objection::Refused("only http and https addresses can be opened".into())),
            Passage::Leaves(site) => (Concern::LeavesSites(site.name().into()), site),
            Passage::GoesPrivate(site) => (Concern::ReachesPrivateAddress(site.name().into()), site),
        };
        concerns.add(reason);
        concerns.sites.push(site);
        concerns.destination = Some(to.origin().ascii_serialization());
        Ok(())
    }

    /// Invariant 5: a value stays with its origin.
    fn check_destination(&self, used: &Use, destination: &Origin, concerns: &mut Concerns) {
        let granted =
            |(placeholder, origin): &(String, Origin)| *placeholder == used.placeholder && origin.matches(destination);
        if used.origins.iter().any(|origin| origin.matches(destination)) || self.grants.iter().any(granted) {
            return;
        }
        let place = if destination.is_opaque() { say("a page of unknown origin") } else { destination.as_str() };
        concerns.add(match used.from_profile {
            true => Concern::GivesProfile { to: place.into() },
            false => Concern::GivesValue { value: used.value.clone(), to: place.into() },
        });
        concerns.grants.push((used.placeholder.clone(), destination.clone()));
        concerns.destination = Some(place.into());
    }
}
