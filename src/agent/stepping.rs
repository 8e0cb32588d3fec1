//! One step after another: look, ask the planner, act, and record what came of it.

use std::sync::Arc;

use bytes::Bytes;

use super::acting::Report;
use super::looking::{Audience, Inspection, Scene};
use super::wording::{self, sentence};
use super::{Event, Flow, MOST_STEPS, Outcome, Receipt, Stage, Status, Task};
use crate::guard::{Guard, Objection};
use crate::language::{say, say_with};
use crate::page::Reach;
use crate::planner::{PlanError, Planner};
use crate::protocol::{Action, Proposal, Usage};
use crate::sanitize::Turn;

const MOST_REFUSALS_IN_A_ROW: u32 = 2;

impl Task {
    pub(super) async fn take_steps(&mut self) -> Outcome {
        let mut taken = 0;
        while taken < self.controls().max_steps.min(MOST_STEPS) {
            taken += 1;
            if let Err(outcome) = self.take_step().await {
                return outcome;
            }
        }
        Outcome::new(Status::StepLimit, say_with("The goal was not reached in {0} steps.", &[&taken.to_string()]))
    }

    async fn take_step(&mut self) -> Flow<()> {
        self.step += 1;
        let planner = self.controls().planner;
        let (inspection, scene) = self.look(Audience::of(&planner).await).await?;
        let reply = self.plan(&planner, &inspection).await?;
        let Some(proposal) = self.screen(reply, &scene)? else { return Ok(()) };
        // A pane may list the same while it moves, as a long text area does. At its end the scroll fails.
        let scrolls_on = matches!(proposal.action, Action::Scroll { .. })
            && self.story.turns.last().is_some_and(|last| last.ok && last.action.as_ref() == Some(&proposal.action));
        let page = &inspection.sealed.request().sanitized_context;
        if !scrolls_on && let Some(reason) = self.circles.note(&proposal.action, page) {
            return Err(Outcome::new(Status::NeedsHuman, reason));
        }
        self.execute(proposal, &scene).await
    }

    /// `None` where the reply is refused, and the planner may try again.
    pub(super) fn screen(&mut self, reply: Result<Proposal, String>, scene: &Scene) -> Flow<Option<Proposal>> {
        let screened = reply.and_then(|proposal| {
            let screened = Guard::screen(&proposal, |id| scene.targets.0.contains_key(id));
            screened.map_err(|objection| objection.reason().to_owned()).map(|()| proposal)
        });
        screened.map(Some).or_else(|reason| self.refuse(None, scene, &reason).map(|()| None))
    }

    pub(super) async fn execute(&mut self, proposal: Proposal, scene: &Scene) -> Flow<()> {
        let stage = self.begin(Stage::Execute);
        let acted = self.act(&proposal, scene, false).await;
        self.end(stage);
        self.reach = if proposal.action == Action::Read { Reach::Far } else { Reach::Near };
        let (report, flow) = match acted {
            Ok(Ok(report)) => (report, Ok(())),
            Ok(Err(Objection::Impossible(reason))) => (Report::failure(reason), Ok(())),
            Ok(Err(Objection::Refused(reason))) => return self.refuse(Some(proposal), scene, &reason),
            Ok(Err(Objection::HandOver(reason))) => {
                let report =
                    Report::failure("Not done: the page was handed to the user for a step that only they can take");
                (report, Err(Outcome::new(Status::NeedsHuman, sentence(&reason))))
            }
            Err(outcome) => (ending(&proposal.action, outcome.status), Err(outcome)),
        };
        self.refusals = 0;
        self.record(Some(proposal), scene, &report);
        flow
    }

    fn refuse(&mut self, proposal: Option<Proposal>, scene: &Scene, reason: &str) -> Flow<()> {
        self.record(proposal, scene, &Report::failure(format!("Refused: {reason}")));
        self.refusals += 1;
        if self.refusals <= MOST_REFUSALS_IN_A_ROW {
            return Ok(());
        }
        self.refusals = 0;
        Err(Outcome::new(Status::NeedsHuman, say_with("The planner's replies keep being refused: {0}.", &[reason])))
    }

    /// The inner error says what was wrong with the reply.
    async fn plan(&mut self, planner: &Planner, inspection: &Inspection) -> Flow<Result<Proposal, String>> {
        let stage = self.begin(Stage::Plan);
        let outgoing = planner.prepare(&inspection.sealed).await;
        self.announce_receipt(inspection, planner.title(), planner.destination(), outgoing.body());
        let answer = outgoing.send().await;
        self.end(stage);
        if answer.usage != Usage::default() {
            self.usage += answer.usage;
            (self.agent.events)(Event::Used(self.usage));
        }
        match answer.proposal {
            Ok(proposal) => Ok(Ok(proposal)),
            Err(PlanError::Malformed(reason)) => Ok(Err(reason.trim_end_matches('.').into())),
            Err(PlanError::Failed(reason)) => Err(Outcome::new(Status::Failed, reason)),
        }
    }

    pub(super) fn announce_receipt(&self, inspection: &Inspection, model: String, destination: String, body: Bytes) {
        let request = inspection.sealed.request();
        (self.agent.events)(Event::Sent(Arc::new(Receipt {
            destination,
            model,
            origin: request.sanitized_context.url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/"),
            goal: request.goal.clone(),
            body,
            picture: request.screenshot.clone(),
            redactions: request.redactions.clone(),
            privacy: inspection.privacy,
        })));
    }

    pub(super) fn record(&mut self, proposal: Option<Proposal>, scene: &Scene, report: &Report) {
        let (action, rationale, notes) = match proposal {
            Some(proposal) => (Some(proposal.action), proposal.rationale, proposal.notes),
            None => (None, None, None),
        };
        self.announce_step(action.as_ref(), rationale, scene, report);
        self.story.turns.push(self.turn(action, notes, scene, report));
    }

    pub(super) fn turn(&self, action: Option<Action>, notes: Option<String>, scene: &Scene, report: &Report) -> Turn {
        let ids = action.iter().flat_map(Action::target_ids);
        let names: Vec<_> = ids.map(|id| scene.targets.0[id].sent_name.as_str()).collect();
        let target = (!names.is_empty()).then(|| names.join("; "));
        let message = [report.message.as_deref(), self.circles.warning()].into_iter().flatten().collect::<Vec<_>>();
        let message = (!message.is_empty()).then(|| message.join(". "));
        Turn { action, notes, target, ok: report.ok, message, quoted: Vec::new(), goal: None }
    }

    fn announce_step(&mut self, action: Option<&Action>, rationale: Option<String>, scene: &Scene, report: &Report) {
        let name = |id: &String| scene.targets.0[id].sent_name.clone();
        (self.agent.events)(Event::Step {
            n: self.step,
            action: action.cloned(),
            summary: action.map_or_else(|| say("No valid action").into(), |action| wording::describe(action, &name)),
            rationale,
            problem: report.message.as_deref().filter(|_| !report.ok).map(|problem| say(problem).into()),
            timings_ms: std::mem::take(&mut self.timings_ms),
        });
    }

    /// Carries out a plain command, with no request. The planner never learns of it.
    pub(super) async fn obey(&mut self, action: Action) -> Outcome {
        self.step += 1;
        let proposal = Proposal::from(action);
        let obeyed = async {
            let stage = self.begin(Stage::Execute);
            // An address can be opened even from a page that failed to load.
            if !matches!(proposal.action, Action::Navigate { .. }) {
                self.capture().await?;
            }
            let acted = self.act(&proposal, &Scene::default(), true).await?;
            let report = acted.unwrap_or_else(|objection| Report::failure(objection.reason()));
            self.capture().await?;
            self.end(stage);
            self.announce_step(Some(&proposal.action), None, &Scene::default(), &report);
            Ok(match report.message.filter(|_| !report.ok) {
                Some(problem) => Outcome::new(Status::Failed, sentence(&problem)),
                None => Outcome::new(Status::Done, say("Done.")),
            })
        };
        obeyed.await.unwrap_or_else(|outcome| outcome)
    }
}

/// What the planner reads, if the task is taken up again, about the action that ended it.
fn ending(action: &Action, status: Status) -> Report {
    match (action, status) {
        (Action::Done { .. }, _) => Report::success(None),
        (Action::AskHuman { .. }, _) => Report::success(Some("The user has had the page, and asks to go on".into())),
        (_, Status::Suggested) => Report::failure("Only shown to the user, who may have done it by hand"),
        (_, Status::Denied) => Report::failure("The user did not approve this"),
        _ => Report::failure("Not done"),
    }
}
