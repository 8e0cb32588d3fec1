//! The one door in: every action is checked here, against the real page, before anything carries it out.

mod consequence;
mod editing;
mod judge;
mod permit;
mod sites;
#[cfg(test)]
mod tests;
mod words;
mod writing;

use std::collections::HashMap;
use std::path::PathBuf;

pub use permit::{Actuator, Content, Deed, Effect, Mark, Permit, Writing};
use sites::{Passage, Site};
use url::Url;

use crate::language::{say, say_with};
use crate::page::{Examined, Origin, PageQuestion, Raw, Reach};
use crate::protocol::Proposal;
use crate::sanitize::{Targets, Use, Vault};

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
    /// The values that were typed since the page's address last changed.
    typed: Vec<Use>,
    typed_at: Raw,
}

/// What an action is judged against.
pub struct Situation<'a> {
    pub mode: Mode,
    pub url: &'a Raw,
    pub origin: &'a Origin,
    /// How much of the page was listed.
    pub reach: Reach,
    pub vault: &'a Vault,
    pub targets: &'a Targets,
    /// The action's targets by id, looked at afresh. The focused element stands under `None`.
    pub examined: &'a HashMap<Option<String>, Examined>,
    /// The file that the user picked for an upload.
    pub file: Option<PathBuf>,
    /// The user gave this very action as the goal, or has just typed its value.
    pub users_own: bool,
}

#[derive(Debug)]
pub enum Decision {
    Allow(Permit),
    Ask(Pending),
}

/// Holds no page text and no value, so the planner may be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    /// Not allowed, whatever the user says.
    Refused(String),
    /// Allowed, but it cannot be done on this page.
    Impossible(String),
    /// Only the user can take the next step.
    HandOver(String),
}

impl Objection {
    pub fn reason(&self) -> &str {
        let (Self::Refused(reason) | Self::Impossible(reason) | Self::HandOver(reason)) = self;
        reason
    }
}

/// An action that waits for the user's word. Its text is for the user's eyes only.
#[derive(Debug)]
pub struct Pending {
    permit: Permit,
    pub concerns: Concerns,
}

#[derive(Debug, Default)]
pub struct Concerns {
    /// Each completes "it …".
    pub reasons: Vec<Raw>,
    /// The real values concerned, by label.
    pub values: Vec<(Raw, Raw)>,
    pub destination: Option<String>,
    sites: Vec<Site>,
    grants: Vec<(String, Origin)>,
    typed: Vec<Use>,
}

impl Concerns {
    fn add(&mut self, reason: impl Into<Raw>) {
        let reason = reason.into();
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

    /// The checks that need no page, for every reply.
    pub fn screen(proposal: &Proposal, is_listed: impl Fn(&str) -> bool) -> Result<(), Objection> {
        judge::screen(proposal, is_listed)
    }

    pub fn review(&mut self, proposal: &Proposal, situation: &Situation) -> Result<Decision, Objection> {
        Self::screen(proposal, |id| situation.targets.0.contains_key(id))?;
        if situation.mode == Mode::Suggest {
            return Err(Objection::Refused("nothing is carried out in Suggest mode".into()));
        }
        if self.typed_at != *situation.url {
            (self.typed, self.typed_at) = (Vec::new(), situation.url.clone());
        }
        let mut judge = judge::Judge { guard: self, situation, concerns: Concerns::default(), submits: false };
        let deed = judge.deed(&proposal.action)?;
        let (mut concerns, submits) = (judge.concerns, judge.submits);
        let passive = matches!(deed, Deed::Scroll { .. } | Deed::Search(_));
        if concerns.reasons.is_empty() && !passive && proposal.requires_confirmation == Some(true) {
            concerns.add("is one that the planner wants you to check");
        }
        let asks =
            !concerns.reasons.is_empty() || (situation.mode == Mode::Confirm && !passive && !situation.users_own);
        let pending = Pending { permit: Permit::new(deed, submits), concerns };
        Ok(if asks { Decision::Ask(pending) } else { Decision::Allow(self.release(pending)) })
    }

    /// Judges what the page itself asks for while it waits.
    pub fn review_question(&self, question: &PageQuestion, origin: &Origin, typed: Option<Raw>) -> Decision {
        let permit = Permit::new(Deed::Agree(typed), true);
        let mut concerns = Concerns::default();
        match question {
            // The user has answered already, by typing.
            PageQuestion::Prompt(..) => {}
            PageQuestion::Confirm(..) => concerns.add("may not be possible to undo"),
            PageQuestion::Unload => concerns.add("loses changes that are not saved"),
            PageQuestion::Submit => {
                concerns.add("submits a form");
                concerns.values =
                    self.typed.iter().map(|used| (used.placeholder.as_str().into(), used.value.clone())).collect();
            }
            PageQuestion::Depart(url) => {
                if !Url::parse(url.expose()).is_ok_and(|url| self.check_passage(origin, &url, &mut concerns).is_ok()) {
                    concerns.add("leaves the web");
                }
            }
        }
        if concerns.reasons.is_empty() { Decision::Allow(permit) } else { Decision::Ask(Pending { permit, concerns }) }
    }

    /// The user has agreed. The sites and destinations that were named hold for the rest of the task.
    pub fn release(&mut self, Pending { permit, concerns }: Pending) -> Permit {
        self.sites.extend(concerns.sites);
        self.grants.extend(concerns.grants);
        self.typed.extend(concerns.typed);
        permit
    }

    /// Scrolling to what a search has found is harmless.
    pub fn show_match(index: Option<usize>) -> Permit {
        Permit::new(Deed::ShowMatch(index), false)
    }

    fn check_passage(&self, from: &Origin, to: &Url, concerns: &mut Concerns) -> Result<(), Objection> {
        let (reason, site) = match sites::passage(&self.sites, from, to) {
            Passage::Within => return Ok(()),
            Passage::Barred => return Err(Objection::Refused("only http and https addresses can be opened".into())),
            Passage::Leaves(site) => (say_with("leaves the task's sites for {0}", &[site.name()]), site),
            Passage::GoesPrivate(site) => {
                (say_with("reaches {0}, on this machine or its network", &[site.name()]), site)
            }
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
            true => say_with("gives details from your profile to {0}", &[place]),
            false => say_with("gives {0} to {1}, which did not have it", &[used.value.expose(), place]),
        });
        concerns.grants.push((used.placeholder.clone(), destination.clone()));
        concerns.destination = Some(place.into());
    }
}
