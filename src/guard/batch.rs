//! One approval for a routine's rows. It holds only for the recorded steps, at the origins that it names, and never for
//! paying.

use std::sync::Arc;

use url::Url;

use super::activation::{self, Trigger};
use super::approval_reasons::{ApprovalReason, Consequence};
use super::control_risk::{mentions_payment, names_a_sum};
use super::keywords::WORDS;
use super::review::form_destination;
use super::{Guard, GuardContext, Operation, Permit};
use crate::consent::{Approval, ApprovalKind, Consent, NeedsApproval};
use crate::page::{Examined, FieldKind, Origin, Raw};
use crate::protocol::Action;

pub struct PendingBatch {
    /// The steps, and whatever else the user should know.
    pub words: Raw,
    pub rows: Vec<(Raw, Raw)>,
    pub start: Url,
    pub origins: Vec<Origin>,
}

impl NeedsApproval for PendingBatch {
    fn approval(&self) -> Approval {
        let destination = Some(self.origins.iter().map(Origin::as_str).collect::<Vec<_>>().join(", "));
        let (reason, values) = (self.words.clone(), self.rows.clone());
        Approval { kind: ApprovalKind::Batch, reason, values, destination, ..Approval::default() }
    }
}

/// What a step did when it was recorded.
#[derive(Clone)]
pub struct RecordedStep {
    pub sends: bool,
    /// Whether the page's question is the one that it asked then.
    pub confirms: Arc<dyn Fn(&str) -> bool + Send + Sync>,
}

#[derive(Clone)]
pub(super) struct CoveredStep {
    step: RecordedStep,
    origins: Vec<Origin>,
}

/// What an action amounts to, as a routine notes it.
pub struct Reach {
    pub sends: bool,
    pub destination: Option<Origin>,
}

/// `examined` is its last target.
pub fn reach_of(action: &Action, examined: Option<&Examined>) -> Reach {
    let is_toggle =
        examined.and_then(|one| one.info.field.as_ref()).is_some_and(|field| field.kind == FieldKind::Toggle);
    let trigger = match action {
        Action::Press { key, .. } => Some(Trigger::Key(*key)),
        Action::Click { .. } | Action::DoubleClick { .. } | Action::Drag { .. } => Some(Trigger::Click),
        Action::Download { .. } | Action::Collect { .. } => Some(Trigger::Click),
        _ => is_toggle.then_some(Trigger::Change),
    };
    let judged = examined.zip(trigger);
    let leads_to = |(examined, trigger): (&Examined, Trigger)| match activation::submitted_form(&examined.info, trigger)
    {
        Some(_) => Some(form_destination(examined)),
        None => examined.info.link.as_ref().map(|link| Origin::of(link.expose())),
    };
    let has_consequence =
        judged.is_some_and(|(one, trigger)| activation::consequence(&one.info, trigger, true).is_some());
    Reach { sends: has_consequence || matches!(action, Action::Upload { .. }), destination: judged.and_then(leads_to) }
}

fn is_money(consequence: Consequence) -> bool {
    matches!(consequence, Consequence::Pays | Consequence::MovesMoney)
}

impl CoveredStep {
    pub fn reaches(&self, destination: &Origin) -> bool {
        self.origins.iter().any(|origin| origin.matches(destination))
    }

    pub fn covers(&self, reason: &ApprovalReason) -> bool {
        use ApprovalReason::*;
        match reason {
            // No planner is there to guess.
            ManyGuesses => true,
            Does(consequence) | AddressDoes(consequence) => self.step.sends && !is_money(*consequence),
            MayRemoveItem | UnknownIcon | SavesAtOnce | SubmitsForm | MaySendField | MaySendTypedValues => {
                self.step.sends
            }
            MayDeleteSelection | WorksHiddenControl | Uploads => self.step.sends,
            AgreesToMoneyOrLoss | MayBeFinal | LosesChanges | PutsValueInAddress | PlannerAsks => false,
            LeavesSites(_)
            | ReachesPrivateAddress(_)
            | WorksOnOtherSite(_)
            | GivesProfile { .. }
            | GivesValue { .. } => false,
        }
    }

    pub fn covers_action(&self, reasons: &[ApprovalReason], context: &GuardContext) -> bool {
        let is_by_a_payment = || context.examined.values().any(|examined| mentions_payment(&examined.info));
        reasons.iter().all(|reason| self.covers(reason)) && (reasons.is_empty() || !is_by_a_payment())
    }

    pub fn covers_question(&self, text: &str) -> bool {
        (self.step.confirms)(text) && !names_a_sum(text) && !WORDS.consequence(text).is_some_and(is_money)
    }
}

impl Guard {
    /// A row's own guard, and leave to open the page on which it begins.
    pub fn for_row(batch: &Consent<PendingBatch>) -> (Self, Permit) {
        let mut guard = Self::default();
        batch.subject().origins.iter().for_each(|origin| guard.begin_at(origin));
        (guard, Permit::new(Operation::OpenAfresh(batch.subject().start.clone()), false))
    }

    /// It holds until the next step, or until `end_step`.
    pub fn begin_step(&mut self, batch: &Consent<PendingBatch>, step: RecordedStep) {
        self.covered = Some(CoveredStep { step, origins: batch.subject().origins.clone() });
    }

    pub fn end_step(&mut self) {
        self.covered = None;
    }
}
