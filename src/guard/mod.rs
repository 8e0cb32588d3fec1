//! The one door in: every action is checked here, against the real page, before anything carries it out.

mod action_description;
mod action_list;
mod activation;
mod approval_reasons;
mod batch;
mod control_risk;
mod direct_commands;
mod field_edit;
mod field_write;
mod guess_limit;
mod hand_over;
mod key_press;
mod keywords;
mod page_initiated;
mod page_messages;
mod permit;
mod refusal;
mod review;
mod sites;
#[cfg(test)]
mod tests;
mod url_risk;

use std::collections::HashMap;
use std::path::PathBuf;

pub use action_description::describe;
use action_list::ListedAction;
pub use action_list::PendingList;
use approval_reasons::ApprovalReason;
use batch::CoveredStep;
pub use batch::{PendingBatch, Reach, RecordedStep, reach_of};
pub use direct_commands::ShortcutGoal;
use guess_limit::{GivenWords, Guess, GuessAllowance, GuessLog};
pub use hand_over::{HandOver, is_for_the_user};
use page_initiated::ApprovedSubmits;
pub use page_messages::{shown_errors, signs_in, tells_of_failure, tells_of_success};
pub use permit::{Actuator, Effect, FieldContent, FieldWrite, Operation, Permit, TargetRef};
pub use refusal::Refusal;
use sites::{Site, SiteCrossing};
use url::Url;

use crate::consent::{Approval, ApprovalKind, Consent, NeedsApproval, PrivateInput};
use crate::language::tr;
use crate::page::{ActionError, CaptureRange, Examined, Handle, Origin, Raw, Rect};
use crate::protocol::{PlanRequest, Proposal};
use crate::sanitize::{Outgoing, PlaceholderError, PlaceholderUse, Sanitizer, Targets};

/// How much the agent may do without asking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[derive(Clone, Default)]
pub struct Guard {
    sites: Vec<Site>,
    /// Placeholders, each with a further origin that it may go to.
    grants: Vec<(String, Origin)>,
    /// The values that were typed into the page that is open.
    typed: Vec<PlaceholderUse>,
    typed_at: Raw,
    /// The origins in which the agent has acted.
    worked: Vec<Origin>,
    /// The page's own submits and departures wait for our word.
    holds_page: bool,
    /// The agent has acted since the user last did.
    has_acted: bool,
    cover: ApprovedSubmits,
    /// The address that the last action was judged to open.
    opened: Option<Url>,
    vocabulary: GivenWords,
    tries: GuessLog,
    /// For `find`, which takes longer where a hidden value holds the text.
    finds: GuessAllowance,
    /// The rest of a list that the user has approved.
    approved: Vec<ListedAction>,
    /// The user has allowed the harmless rest of the task, so Confirm mode asks only as Trusted flow does.
    allows_harmless: bool,
    /// The routine's step that is under way.
    covered: Option<CoveredStep>,
}

/// What the user has picked for an upload, fitted to the form.
#[derive(Clone)]
pub struct UploadFile {
    pub path: PathBuf,
    pub description: Raw,
    /// As a data URL.
    pub picture: Option<Raw>,
}

/// What an action is judged against.
pub struct GuardContext<'a> {
    pub mode: Mode,
    pub url: &'a Raw,
    pub origin: &'a Origin,
    /// How much of the page was listed.
    pub reach: CaptureRange,
    pub sanitizer: &'a Sanitizer,
    pub targets: &'a Targets,
    /// The action's targets by id, looked at afresh. The focused element stands under `None`.
    pub examined: &'a HashMap<Option<String>, Examined>,
    pub file: Option<UploadFile>,
}

#[derive(Debug)]
pub enum Decision {
    Allow(Permit),
    Ask(Box<PendingAction>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    /// Not allowed, whatever the user says.
    Refused(Refusal),
    /// Allowed, but it cannot be done on this page.
    Impossible(Refusal),
    HandOver(HandOver),
}

impl From<PlaceholderError> for Objection {
    fn from(error: PlaceholderError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<ActionError> for Objection {
    fn from(error: ActionError) -> Self {
        Self::Impossible(error.into())
    }
}

/// An action that waits for the user's word.
#[derive(Debug)]
pub struct PendingAction {
    permit: Permit,
    /// In the user's words, with real values.
    action: Raw,
    targets: Vec<(Handle, Rect)>,
    reasons: ApprovalReasons,
}

impl NeedsApproval for PendingAction {
    fn approval(&self) -> Approval {
        Approval {
            kind: ApprovalKind::Action,
            reason: approval_reasons::question(self.action.expose(), &self.reasons.reasons),
            values: self.reasons.values.clone(),
            destination: self.reasons.destination.clone(),
            targets: self.targets.clone(),
            picture: self.reasons.picture.clone(),
            ..Approval::default()
        }
    }
}

/// Why the user is asked, and what the guard is to remember once the action may go ahead.
#[derive(Debug, Default)]
struct ApprovalReasons {
    reasons: Vec<ApprovalReason>,
    /// The real values concerned, by label.
    values: Vec<(Raw, Raw)>,
    destination: Option<String>,
    picture: Option<Raw>,
    sites: Vec<Site>,
    grants: Vec<(String, Origin)>,
    typed: Vec<PlaceholderUse>,
    worked: Vec<Origin>,
    cover: Option<ApprovedSubmits>,
    opened: Option<Url>,
    guesses: Vec<Guess>,
    tries: Option<GuessLog>,
}

impl ApprovalReasons {
    fn add(&mut self, reason: ApprovalReason) {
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
    pub fn validate(proposal: &Proposal, is_listed: impl Fn(&str) -> bool) -> Result<(), Refusal> {
        review::validate(proposal, is_listed)
    }

    pub fn review(&mut self, proposal: &Proposal, context: &GuardContext) -> Result<Decision, Objection> {
        let pending = self.judge(proposal, context)?;
        let confirms = self.confirms_each(context.mode) && !pending.permit.operation().is_passive();
        let is_approved = self.take_approval(&proposal.action, &pending, context)
            || self.covered.as_ref().is_some_and(|step| step.covers_action(&pending.reasons.reasons, context));
        let asks = !is_approved && (confirms || !pending.reasons.reasons.is_empty());
        Ok(self.decide(pending, asks))
    }

    pub fn confirms_each(&self, mode: Mode) -> bool {
        mode == Mode::Confirm && !self.allows_harmless
    }

    /// The user has just typed the value for this very field, so Confirm mode does not ask about that again.
    pub fn review_input(
        &mut self,
        proposal: &Proposal,
        context: &GuardContext,
        input: Consent<PrivateInput>,
    ) -> Result<Decision, Objection> {
        let pending = self.judge(proposal, context)?;
        let field = input.spend().field;
        let is_that_field = matches!(pending.permit.operation(), Operation::Write(all) if all.iter().all(|one| Some(one.permitted.handle) == field));
        let asks = !is_that_field || !pending.reasons.reasons.is_empty();
        Ok(self.decide(pending, asks))
    }

    pub fn review_shortcut(&mut self, command: &ShortcutGoal, context: &GuardContext) -> Result<Permit, Objection> {
        let pending = self.judge(&command.action().clone().into(), context)?;
        self.sites.extend(pending.reasons.sites);
        Ok(pending.permit)
    }

    /// The sites and destinations that the user has agreed to hold for the rest of the task.
    pub fn release(&mut self, consent: Consent<PendingAction>) -> Permit {
        self.remember(consent.spend())
    }

    /// Scrolling to what a search has found is harmless.
    pub fn show_match(index: Option<usize>) -> Permit {
        Permit::new(Operation::ShowMatch(index), false)
    }

    pub fn note_not_found(&mut self, text: &str) {
        let mut finds = self.finds.clone();
        if finds.spend(&self.vocabulary.guess(None, &[text.into()], false)) {
            self.finds = finds;
        }
    }

    /// What would stand in the way of an action. Nothing is remembered of it.
    pub fn objection_to(&mut self, proposal: &Proposal, context: &GuardContext) -> Option<Objection> {
        self.judge(proposal, context).err()
    }

    fn judge(&mut self, proposal: &Proposal, context: &GuardContext) -> Result<PendingAction, Objection> {
        Self::validate(proposal, |id| context.targets.0.contains_key(id)).map_err(Objection::Refused)?;
        if context.mode == Mode::Suggest {
            return Err(Objection::Refused(Refusal::SuggestMode));
        }
        // A page may change its address and keep its fields.
        if self.typed_at != *context.url && !context.targets.hold_planners_text() {
            (self.typed, self.typed_at) = (Vec::new(), context.url.clone());
        }
        let mut judge = review::Reviewer { guard: self, context, reasons: ApprovalReasons::default() };
        let operation = judge.operation(&proposal.action)?;
        let mut reasons = judge.reasons;
        if reasons.reasons.is_empty() && !operation.is_passive() && proposal.requires_confirmation == Some(true) {
            reasons.add(ApprovalReason::PlannerAsks);
        }
        let may_submit = reasons.cover.is_some();

        // The user is told the real element's name, which may not be the one that the planner aimed at.
        let name = |id: &String| context.examined.get(&Some(id.clone())).map_or("", |real| real.info.name()).to_owned();
        let real = |text: &str| context.sanitizer.vault.for_user(text).expose().to_owned();
        let action = action_description::describe_with(&proposal.action, &name, &real).into();
        let last_seen =
            |id: &Option<String>| id.as_ref().and_then(|id| context.targets.0.get(id)).map(|target| target.node.rect);
        let targets =
            context.examined.iter().map(|(id, real)| (real.handle, last_seen(id).unwrap_or_default())).collect();
        Ok(PendingAction { permit: Permit::new(operation, may_submit), action, targets, reasons })
    }

    fn decide(&mut self, pending: PendingAction, asks: bool) -> Decision {
        if asks { Decision::Ask(Box::new(pending)) } else { Decision::Allow(self.remember(pending)) }
    }

    fn remember(&mut self, PendingAction { permit, reasons, .. }: PendingAction) -> Permit {
        if !permit.operation().is_passive() && !matches!(permit.operation(), Operation::Agree(..)) {
            (self.holds_page, self.has_acted) = (true, true);
            (self.cover, self.opened) = (ApprovedSubmits::Nothing, reasons.opened);
        }
        self.sites.extend(reasons.sites);
        self.grants.extend(reasons.grants);
        self.typed.extend(reasons.typed);
        for origin in reasons.worked {
            if !self.worked.iter().any(|earlier| earlier.matches(&origin)) {
                self.worked.push(origin);
            }
        }
        reasons.guesses.iter().for_each(|guess| self.vocabulary.note_made_up(guess));
        if let Some(tries) = reasons.tries {
            self.tries = tries;
        }
        if let Some(cover) = reasons.cover {
            self.cover = cover;
        }
        permit
    }

    fn check_passage(&self, from: &Origin, to: &Url, reasons: &mut ApprovalReasons) -> Result<(), Objection> {
        let (reason, site) = match sites::crossing(&self.sites, from, to) {
            SiteCrossing::Within => return Ok(()),
            SiteCrossing::Barred => {
                return Err(Objection::Refused(Refusal::BarredScheme));
            }
            SiteCrossing::Leaves(site) => (ApprovalReason::LeavesSites(site.name().into()), site),
            SiteCrossing::GoesPrivate(site) => (ApprovalReason::ReachesPrivateAddress(site.name().into()), site),
        };
        reasons.add(reason);
        reasons.sites.push(site);
        reasons.destination = Some(to.origin().ascii_serialization());
        Ok(())
    }

    /// Invariant 5: a value stays with its origin.
    fn check_destination(&self, used: &PlaceholderUse, destination: &Origin, reasons: &mut ApprovalReasons) {
        let granted =
            |(placeholder, origin): &(String, Origin)| *placeholder == used.placeholder && origin.matches(destination);
        let is_recorded = self.covered.as_ref().is_some_and(|step| step.reaches(destination));
        if is_recorded
            || used.origins.iter().any(|origin| origin.matches(destination))
            || self.grants.iter().any(granted)
        {
            return;
        }
        let place = if destination.is_opaque() { tr!("unknown-origin") } else { destination.as_str().into() };
        reasons.add(match used.from_profile {
            true => ApprovalReason::GivesProfile { to: place.clone() },
            false => ApprovalReason::GivesValue { value: used.value.clone(), to: place.clone() },
        });
        reasons.grants.push((used.placeholder.clone(), destination.clone()));
        reasons.destination = Some(place);
    }
}
