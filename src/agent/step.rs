//! One step after another: look, ask the planner, act, and record what came of it.

use std::sync::Arc;

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64;

use super::execution::{ActionReport, NotExecuted};
use super::local_page::LocalPage;
use super::observation::{Inspection, Recipient};
use super::step_problem::{NotDone, StepProblem};
use super::{
    Event, MOST_STEPS, OrFinish, Outcome, Receipt, Stage, Status, StepEnd, StepForUser, Task, TaskError, lock,
};
use crate::guard::{Guard, Mode, Objection, ShortcutGoal, describe};
use crate::language::{in_english, sentence, tr};
use crate::page::CaptureRange;
use crate::planner::{PlanError, Planner, ReplyFault};
use crate::protocol::{Action, ModelText, Proposal, Usage};
use crate::routine::Done;
use crate::sanitize::{HistoryStep, Outgoing, names_a_result};

const MOST_REFUSALS_IN_A_ROW: u32 = 2;

impl Task {
    pub(super) async fn take_steps(&mut self) -> Outcome {
        if let Err(outcome) = self.open_attachments().await {
            return outcome;
        }
        self.steps_before_goal = self.step;
        while self.has_steps_left() {
            match self.take_step().await {
                Ok(StepEnd::GoOn) => {}
                Ok(StepEnd::Finished(outcome)) | Err(outcome) => return outcome,
            }
        }
        Outcome::from(TaskError::StepLimit { count: self.step - self.steps_before_goal })
    }

    pub(super) fn has_steps_left(&self) -> bool {
        self.step - self.steps_before_goal < self.live_settings().max_steps.min(MOST_STEPS)
    }

    async fn take_step(&mut self) -> OrFinish<StepEnd> {
        self.step += 1;
        let planner = self.live_settings().planner;
        if self.loop_detector.suspects_a_clock() {
            self.find_clocks().await?;
        }
        let (inspection, local_page) = self.observe(Recipient::of(&planner).await).await?;
        lock(&self.shared.guard).hold_page();
        let proposal = match validate(self.plan(&planner, &inspection).await?, &local_page) {
            Ok(proposal) => proposal,
            Err(reason) => return Ok(self.refuse(None, &local_page, reason)),
        };
        // A pane may list the same while it moves, as a long text area does. At its end the scroll fails.
        let scrolls_on = matches!(proposal.action, Action::Scroll { .. })
            && self.history.turns.last().is_some_and(|last| last.ok && last.action.as_ref() == Some(&proposal.action));
        let page = &inspection.sealed.request().sanitized_context;
        if !scrolls_on && let Some(reason) = self.loop_detector.note(&proposal.action, page) {
            return Ok(StepEnd::Finished(reason.into()));
        }
        Ok(self.execute_all(proposal, &local_page).await)
    }

    /// Leaves the page alone for a moment, to see what changes by itself.
    async fn find_clocks(&mut self) -> OrFinish<()> {
        let before = self.capture().await?;
        // One wait lasts as long as a clock takes to tick, and may just miss it.
        for _ in 0..2 {
            self.agent.page.wait_for_change().await;
            let after = self.capture().await?;
            if self.loop_detector.note_clocks(&before, &after) {
                break;
            }
        }
        Ok(())
    }

    pub(super) async fn execute(&mut self, proposal: Proposal, local_page: &LocalPage) -> StepEnd {
        let stage = self.begin(Stage::Execute);
        let acted = match self.outcome_of(&proposal, local_page) {
            Some(outcome) => Ok((ending(&proposal.action, outcome.status), StepEnd::Finished(outcome))),
            None => self.act(&proposal, local_page).await.map(|report| (report, StepEnd::GoOn)),
        };
        self.end(stage);
        self.reach = if proposal.action == Action::Read { CaptureRange::Far } else { CaptureRange::Near };
        let (report, progress) = match acted {
            Ok(done) => done,
            Err(NotExecuted::Objected(Objection::Impossible(reason))) => (ActionReport::failure(reason), StepEnd::GoOn),
            Err(NotExecuted::Objected(Objection::Refused(reason))) => {
                return self.refuse(Some(proposal), local_page, reason.into());
            }
            Err(NotExecuted::Objected(Objection::HandOver(reason))) => (
                ActionReport::failure(NotDone::HandedOver),
                StepEnd::Finished(Outcome::new(Status::NeedsHuman, sentence(&reason.to_string()))),
            ),
            Err(NotExecuted::Ended(outcome)) => (ending(&proposal.action, outcome.status), StepEnd::Finished(outcome)),
            Err(NotExecuted::Corrected(_)) => (ActionReport::failure(NotDone::Other), StepEnd::GoOn),
        };
        match &progress {
            StepEnd::Finished(Outcome { status: Status::NeedsHuman, .. }) => self.note_hand_over(),
            StepEnd::Finished(Outcome { status: Status::Done, .. }) => {
                lock(&self.shared.trail).did(Done::new(proposal.action.clone(), Vec::new()))
            }
            _ => {}
        }
        self.record(Some(proposal), local_page, &report);
        progress
    }

    /// For an action that ends the goal without touching the page.
    fn outcome_of(&self, proposal: &Proposal, local_page: &LocalPage) -> Option<Outcome> {
        match &proposal.action {
            Action::Done { answer } => Some(Outcome::new(Status::Done, self.answer_for_user(answer))),
            Action::AskHuman { reason } => {
                let planner = self.live_settings().planner;
                let lacks_key = *reason == in_english(|| planner.missing_key_advice());
                let reason = if lacks_key { &planner.missing_key_advice() } else { reason };
                Some(Outcome::new(Status::NeedsHuman, self.for_user(reason)))
            }
            Action::Wait | Action::Compare { .. } | Action::Query { .. } | Action::Reveal { .. } => None,
            _ => (self.live_settings().mode == Mode::Suggest).then(|| self.suggestion(proposal, local_page)),
        }
    }

    pub(super) fn refuse(
        &mut self,
        proposal: Option<Proposal>,
        local_page: &LocalPage,
        reason: StepProblem,
    ) -> StepEnd {
        self.record(proposal, local_page, &ActionReport::failure(reason.refused()));
        self.refusals += 1;
        if self.refusals <= MOST_REFUSALS_IN_A_ROW {
            return StepEnd::GoOn;
        }
        self.refusals = 0;
        StepEnd::Finished(TaskError::KeepsBeingRefused(reason.for_user).into())
    }

    /// The inner error says what was wrong with the reply.
    pub(super) async fn plan(
        &mut self,
        planner: &Planner,
        inspection: &Inspection,
    ) -> OrFinish<Result<Proposal, ReplyFault>> {
        let stage = self.begin(Stage::Plan);
        let with_picture = self.is_picture_new(planner, inspection) || !planner.can_leave_out_picture();
        let outgoing = planner.prepare(&inspection.sealed, with_picture).await;
        let announce = |body: &Bytes| {
            self.announce_receipt(inspection, planner.title(), planner.destination(), body.clone(), with_picture)
        };
        let answer = outgoing.send(announce).await;
        self.end(stage);
        if answer.usage != Usage::default() {
            self.usage += answer.usage;
            (self.agent.events)(Event::Used(self.usage));
        }
        match answer.proposal {
            Ok(proposal) => Ok(Ok(proposal)),
            Err(PlanError::Malformed(fault)) => Ok(Err(fault)),
            Err(error) => Err(Outcome::new(Status::Failed, error.to_string())),
        }
    }

    /// After a failure or a new goal the planner must think again, so the same picture counts as new.
    fn is_picture_new(&mut self, planner: &Planner, inspection: &Inspection) -> bool {
        let picture = inspection.sealed.request().screenshot.as_deref().unwrap_or_default();
        let shown = Some((planner.title(), xxh3_64(picture.as_bytes())));
        let goes_on = self.step > self.steps_before_goal + 1 && self.history.turns.last().is_some_and(|last| last.ok);
        std::mem::replace(&mut self.last_picture, shown.clone()) != shown || !goes_on
    }

    pub(super) fn announce_receipt(
        &self,
        inspection: &Inspection,
        model: String,
        destination: String,
        body: Bytes,
        with_picture: bool,
    ) {
        let request = inspection.sealed.request();
        (self.agent.events)(Event::Sent(Arc::new(Receipt {
            destination,
            model,
            origin: request.sanitized_context.url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/"),
            goal: request.goal.clone(),
            body,
            picture: request.screenshot.clone().filter(|_| with_picture),
            redactions: request.redactions.clone(),
            privacy: inspection.privacy,
        })));
    }

    pub(super) fn record(&mut self, proposal: Option<Proposal>, local_page: &LocalPage, report: &ActionReport) {
        let (action, rationale, notes) = match proposal {
            Some(proposal) => (Some(proposal.action), proposal.rationale, proposal.notes),
            None => (None, None, None),
        };
        self.announce_step(action.as_ref(), rationale, local_page, report);
        self.history.turns.push(self.history_step(action, notes, local_page, report));
    }

    pub(super) fn history_step(
        &self,
        action: Option<Action>,
        notes: Option<ModelText>,
        local_page: &LocalPage,
        report: &ActionReport,
    ) -> HistoryStep {
        let ids = action.iter().flat_map(Action::target_ids);
        let target = Outgoing::joined(ids.map(|id| local_page.targets.0[id].sent_name.clone()), "; ");
        let message = report.message.clone().into_iter().chain(self.loop_detector.warning().map(Outgoing::from));
        let message = Outgoing::joined(message, ". ");
        HistoryStep { action, notes, target, ok: report.is_ok(), message, quoted: Vec::new(), goal: None }
    }

    fn announce_step(
        &mut self,
        action: Option<&Action>,
        rationale: Option<String>,
        local_page: &LocalPage,
        report: &ActionReport,
    ) {
        let name = |id: &String| local_page.targets.0[id].sent_name.to_string();
        let summary = action.map_or_else(|| tr!("do-nothing-valid"), |action| describe(action, &name));
        // A result may be a whole table, which the panel has shown already.
        let real = |words: &str| if names_a_result(words) { words.into() } else { self.for_user(words) };
        let for_user = StepForUser { summary: real(&summary), rationale: rationale.as_deref().map(real) };
        (self.agent.events)(Event::Step {
            n: self.step,
            action: action.cloned(),
            summary,
            rationale,
            for_user,
            problem: report.problem.clone(),
            timings_ms: std::mem::take(&mut self.timings_ms),
        });
    }

    /// Carries out a plain command, with no request. The planner never learns of it.
    pub(super) async fn run_shortcut(&mut self, command: ShortcutGoal) -> Outcome {
        self.step += 1;
        self.watch = None;
        let (action, local_page) = (command.action(), &LocalPage::default());
        if let Some(suggestion) = self.outcome_of(&action.clone().into(), local_page) {
            return suggestion;
        }
        let carried_out = async {
            let stage = self.begin(Stage::Execute);
            // An address can be opened even from a page that failed to load.
            if !matches!(action, Action::Navigate { .. }) {
                self.capture().await?;
            }
            let report = match self.act_on_shortcut(&command).await {
                Ok(()) => ActionReport::DONE,
                Err(Objection::Refused(reason) | Objection::Impossible(reason)) => ActionReport::failure(reason),
                Err(Objection::HandOver(reason)) => {
                    return Err(Outcome::new(Status::NeedsHuman, sentence(&reason.to_string())));
                }
            };
            self.capture().await?;
            self.end(stage);
            self.announce_step(Some(action), None, local_page, &report);
            Ok(match report.problem {
                Some(problem) => Outcome::new(Status::Failed, sentence(&problem)),
                None => Outcome::new(Status::Done, tr!("task-done")),
            })
        };
        carried_out.await.unwrap_or_else(|outcome| outcome)
    }
}

/// The checks that need no page. The error says why the reply is refused.
pub(super) fn validate(reply: Result<Proposal, ReplyFault>, local_page: &LocalPage) -> Result<Proposal, StepProblem> {
    let proposal = reply.map_err(|fault| StepProblem::malformed(&fault))?;
    Guard::validate(&proposal, |id| local_page.targets.0.contains_key(id))?;
    Ok(proposal)
}

/// What the planner reads, if the task is taken up again, about the action that ended it.
fn ending(action: &Action, status: Status) -> ActionReport {
    match (action, status) {
        (Action::Done { .. }, _) => ActionReport::DONE,
        (Action::AskHuman { .. }, _) => ActionReport::success("The user has had the page, and asks to go on"),
        (_, Status::Suggested) => ActionReport::failure(NotDone::OnlyShown),
        (_, Status::Denied) => ActionReport::failure(NotDone::Denied),
        _ => ActionReport::failure(NotDone::Other),
    }
}
