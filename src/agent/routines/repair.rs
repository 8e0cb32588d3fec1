//! A step that no longer fits. The chosen model, or else the user, says which element is meant. The routine never guesses,
//! and the batch's approval covers nothing that they do.

use super::replay::Retry;
use super::row_state::{Halt, RowRun};
use crate::agent::local_page::LocalPage;
use crate::agent::observation::Recipient;
use crate::agent::step::validate;
use crate::agent::{OrFinish, Status, StepEnd, Task, lock};
use crate::consent::{Approval, ApprovalKind};
use crate::guard::reach_of;
use crate::language::{in_english, tr};
use crate::page::{Gesture, GestureKind, Handle};
use crate::planner::OFFLINE;
use crate::protocol::{Action, Proposal};
use crate::routine::{LandmarkWriter, Library, Look, Misfit, ValueKind, Verb};

/// For one step.
const MOST_REQUESTS: usize = 5;
const REPAIR_GOAL: &str = "A saved routine cannot find or work the element of this step: {step}. Carry out that one step on the \
    element that is now meant, after closing anything that is in its way. Do nothing else. If you are not sure, ask the user.";

impl Task {
    /// Says whether the step has been taken, or can be now.
    pub(super) async fn repair_with_model(&mut self, run: &mut RowRun<'_>) -> Result<bool, Halt> {
        let (planner, step) = (self.live_settings().planner, run.step().clone());
        let can_help = planner.id() != OFFLINE && planner.missing_setting().is_none();
        let Some(landmark) = step.target.as_ref().filter(|_| can_help && !matches!(step.verb, Verb::Read { .. }))
        else {
            return Ok(false);
        };
        lock(&self.shared.guard).end_step();
        lock(&self.shared.sanitizer).treat_as_personal(&run.routine.origin_of(&step));
        self.history.goal = REPAIR_GOAL.replace("{step}", &in_english(|| step.action_in_words())).into();
        self.history.goal_values = step.variables().filter_map(|(name, part)| run.placeholder(name, part)).collect();
        self.history.turns.clear();
        let mut was_there = None;
        for _ in 0..MOST_REQUESTS {
            self.step += 1;
            let (inspection, page) = self.observe(Recipient::of(&planner).await).await?;
            lock(&self.shared.guard).hold_page();
            let original = *was_there.get_or_insert(self.find(run, &page, landmark).map(|target| target.node.handle));
            let reply = match self.plan(&planner, &inspection).await {
                Err(outcome) if outcome.status == Status::Failed => return Ok(false),
                reply => reply?,
            };
            let proposal = match validate(reply, &page) {
                Ok(Proposal { action: Action::Done { .. } | Action::AskHuman { .. }, .. }) => return Ok(false),
                Ok(proposal) => Proposal { then: None, ..proposal },
                Err(reason) => {
                    self.refuse(None, &page, reason);
                    continue;
                }
            };
            let named = element_for(&step.verb, &proposal.action, &self.history.goal_values).cloned();
            // A click may as well close a banner or open a menu. Only one that sends is surely a sending step's own.
            let is_the_step = match &named {
                Some(id) if matches!(step.verb, Verb::Click) => {
                    let target = &page.targets.0[id];
                    let examined = self.agent.page.examine(Some(target.node.handle)).await.ok();
                    let sends = reach_of(&proposal.action, examined.as_ref()).sends;
                    original.map_or_else(
                        |misfit| misfit == Misfit::Ambiguous || (sends && step.sends),
                        |own| own == target.node.handle,
                    )
                }
                named => named.is_some(),
            };
            if let Some(id) = named.clone().filter(|_| is_the_step) {
                return self.work_instead(run, page, id).await;
            }
            self.sending = Some(run.sending_note());
            let end = self.execute(proposal, &page).await;
            self.sending = None;
            if let StepEnd::Finished(outcome) = end {
                return if outcome.status == Status::NeedsHuman { Ok(false) } else { Err(outcome.into()) };
            }
            run.page = None;
            let now = self.outline(run).await?;
            let has_clicked = named.filter(|_| self.history.turns.last().is_some_and(|turn| turn.ok));
            match (self.find(run, &now, landmark), has_clicked) {
                (Ok(target), _) if !target.node.states.contains(&"covered") => return Ok(true),
                (Err(_), Some(id)) if !step.sends || self.expected_line(run, &now).is_some() => {
                    self.note_repair(run, &page, page.targets.0[&id].node.handle);
                    run.is_taken = true;
                    return Ok(true);
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// With the routine's own value, whatever text the model wrote.
    async fn work_instead(&mut self, run: &mut RowRun<'_>, page: LocalPage, id: String) -> Result<bool, Halt> {
        match self.work(run, page.clone(), Some(id.clone()), self.live_settings().mode).await {
            Ok(_) => self.note_repair(run, &page, page.targets.0[&id].node.handle),
            Err(Retry::Soon(Halt::Misfit(_)) | Retry::Never(Halt::Misfit(_))) => return Ok(false),
            Err(Retry::Soon(halt) | Retry::Never(halt)) => return Err(halt),
        }
        Ok(true)
    }

    fn note_repair(&self, run: &mut RowRun, look: &Look, handle: Handle) {
        let recorded = run.step().target.as_ref().map(|landmark| self.find(run, look, landmark));
        let Some(target) =
            look.target(handle).filter(|_| !matches!(recorded, Some(Ok(own)) if own.node.handle == handle))
        else {
            return;
        };
        let sanitizer = lock(&self.shared.sanitizer);
        let mut writer = LandmarkWriter::new(&sanitizer.vault, run.routine.variables.clone());
        for variable in run.routine.inputs().filter(|variable| variable.kind == ValueKind::Text) {
            run.texts.get(&variable.name).inspect(|text| writer.note_example(&variable.name, None, text.expose()));
        }
        let is_choice = matches!(target.node.role, "radio" | "option")
            || !target.node.origin.matches(&run.routine.origin_of(run.step()));
        run.repair = writer.landmark(look, target).filter(|_| !is_choice).map(|landmark| (landmark, writer.variables));
    }

    /// The user is asked to do the step, or to clear its way. Says whether it has been taken, or can be now.
    pub(super) async fn repair_by_hand(&mut self, run: &mut RowRun<'_>, cause: &str) -> OrFinish<bool> {
        let step = run.step().clone();
        let mut gestures = self.agent.page.record();
        self.users_turn(run, tr!("routine-misfit", number = run.index + 1, step = step.action_in_words(), cause))
            .await?;
        let is_alike = |kind: GestureKind| match step.verb {
            Verb::Fill { .. } | Verb::Append { .. } | Verb::Upload { .. } => kind == GestureKind::Write,
            _ => kind != GestureKind::Write,
        };
        let now = self.outline(run).await?;
        let mut alike = Vec::new();
        while let Ok(gesture) = gestures.try_recv() {
            if let Gesture::OnElement(kind, seen) = gesture
                && is_alike(kind)
            {
                alike.push((self.see(seen.0).await?, seen.1.handle));
            }
        }
        let finds = |look: &Look| Some(self.find(run, look, step.target.as_ref()?).ok()?.node.handle);
        let is_there = finds(&now).is_some();
        run.is_taken = alike.iter().any(|(look, handle)| finds(look) == Some(*handle));
        if let (Some((look, handle)), false, false) = (alike.last(), run.is_taken, is_there) {
            run.is_taken = true;
            self.note_repair(run, look, *handle);
        }
        Ok(run.is_taken || is_there)
    }

    /// The page is the user's until they answer.
    pub(super) async fn users_turn(&mut self, run: &mut RowRun<'_>, words: String) -> OrFinish<()> {
        lock(&self.shared.guard).leave_page_to_user();
        run.page = None;
        // They may send the form themselves.
        if run.routine.commits(run.index) {
            run.sending_note().note()?;
        }
        let value = |(name, _): (&str, _)| Some((name.into(), run.texts.get(name)?.clone()));
        let values = run.step().variables().filter_map(value).collect();
        let question = Approval { kind: ApprovalKind::YourTurn, reason: words.into(), values, ..Approval::default() };
        self.shared.require_consent(&self.agent, question).await.map(drop)
    }

    /// A no leaves the routine as it is, and the row goes on.
    pub(super) async fn offer_repair(&self, run: &mut RowRun<'_>, library: &Library) -> OrFinish<()> {
        let Some((landmark, variables)) = run.repair.take() else { return Ok(()) };
        let mut repaired = run.routine.clone();
        (repaired.steps[run.index].target, repaired.variables) = (Some(landmark), variables);
        let (old, new) = (run.step().action_in_words(), repaired.steps[run.index].action_in_words());
        let reason = tr!("routine-keep-repair", number = run.index + 1, old, new).into();
        if self
            .shared
            .consent(&self.agent, Approval { kind: ApprovalKind::Check, reason, ..Approval::default() })
            .await
            .is_some()
        {
            *run.routine = self.stored(library, move |library| library.keep_steps(repaired)).await?;
        }
        Ok(())
    }
}

/// The element on which an action would do what the step does.
fn element_for<'a>(verb: &Verb, action: &'a Action, values: &[String]) -> Option<&'a String> {
    match (verb, action) {
        (Verb::Fill { .. }, Action::Fill { fields }) => {
            let own = fields.iter().find(|field| values.iter().any(|value| field.text.trim() == value));
            own.or(fields.first().filter(|_| fields.len() == 1)).map(|field| &field.target_id)
        }
        (
            Verb::Fill { .. },
            Action::Type { target_id, .. } | Action::Select { target_id, .. } | Action::Set { target_id, .. },
        )
        | (Verb::Click | Verb::Download | Verb::Collect { .. }, Action::Click { target_id })
        | (Verb::DoubleClick, Action::DoubleClick { target_id })
        | (Verb::Hover, Action::Hover { target_id })
        | (Verb::Append { .. }, Action::Append { target_id, .. })
        | (Verb::Press { .. }, Action::Press { target_id: Some(target_id), .. })
        | (Verb::Upload { .. }, Action::Upload { target_id })
        | (Verb::Download, Action::Download { target_id })
        | (Verb::Collect { .. }, Action::Collect { target_id, .. }) => Some(target_id),
        _ => None,
    }
}
