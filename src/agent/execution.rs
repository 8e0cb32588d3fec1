//! From a proposal to its effect, through the guard and the user.

use std::collections::HashMap;

use super::local_page::LocalPage;
use super::step_problem::{NotDone, StepProblem};
use super::{Outcome, Status, Task, TaskError, lock, while_page_lasts};
use crate::consent::{self, Answer, Consent, PrivateInput};
use crate::guard::{
    Decision, Guard, GuardContext, Mode, Objection, PendingAction, PendingList, Permit, ShortcutGoal, UploadFile,
    describe,
};
use crate::language::tr;
use crate::page::{ActionError, Examined, Handle, Raw};
use crate::protocol::{Action, Category, Direction, Proposal};
use crate::routine::Done;
use crate::sanitize::Outgoing;

/// What came of an action.
pub struct ActionReport {
    /// For the planner.
    pub message: Option<Outgoing>,
    /// For the user, where it did not happen.
    pub problem: Option<String>,
}

impl ActionReport {
    pub const DONE: Self = Self { message: None, problem: None };

    pub fn success(message: impl Into<Outgoing>) -> Self {
        Self { message: Some(message.into()), problem: None }
    }

    pub fn failure(problem: impl Into<StepProblem>) -> Self {
        let StepProblem { for_planner, for_user } = problem.into();
        Self { message: Some(for_planner), problem: Some(for_user) }
    }

    pub fn is_ok(&self) -> bool {
        self.problem.is_none()
    }
}

/// Why an action was not carried out.
pub enum NotExecuted {
    Objected(Objection),
    Ended(Outcome),
    /// The user has corrected these fields instead of answering.
    Corrected(Vec<Consent<PrivateInput>>),
}

impl<T: Into<Objection>> From<T> for NotExecuted {
    fn from(objection: T) -> Self {
        Self::Objected(objection.into())
    }
}

impl From<Outcome> for NotExecuted {
    fn from(outcome: Outcome) -> Self {
        Self::Ended(outcome)
    }
}

pub type ActionResult = Result<ActionReport, NotExecuted>;
type ExaminedTargets = HashMap<Option<String>, Examined>;

/// An action with all that the guard needs to judge it.
#[derive(Clone)]
struct ActionContext<'a> {
    proposal: &'a Proposal,
    local_page: &'a LocalPage,
    examined: &'a ExaminedTargets,
    file: Option<UploadFile>,
    mode: Mode,
}

impl ActionContext<'_> {
    /// The real elements, in the order of the action's ids.
    fn in_order(&self) -> Vec<Examined> {
        let ids = self.proposal.action.target_ids().into_iter().map(|id| Some(id.clone())).chain([None]);
        ids.filter_map(|id| self.examined.get(&id).cloned()).collect()
    }

    fn target(&self) -> Option<Handle> {
        self.examined.values().next().map(|examined| examined.handle)
    }
}

impl Task {
    /// For any action that does not end the goal by itself.
    pub(super) async fn act(&mut self, proposal: &Proposal, local_page: &LocalPage) -> ActionResult {
        match &proposal.action {
            Action::Wait => {
                self.agent.page.wait_for_change().await;
                return Ok(ActionReport::DONE);
            }
            Action::Compare { operation, operands } => {
                let sanitizer = &mut *lock(&self.shared.sanitizer);
                let goal = sanitizer.goal_as_sent(&self.history.goal).to_owned();
                return Ok(ActionReport::success(sanitizer.vault.compare(*operation, operands, &goal)?));
            }
            Action::Reveal { placeholders, reason } => return self.reveal(placeholders, reason).await,
            Action::Query { sql } => return self.query(sql).await,
            Action::Export { source, format } => return self.export(source, *format, self.live_settings().mode).await,
            Action::Collect { source, target_id } => {
                return self.collect(proposal, source, target_id, local_page).await;
            }
            _ => {}
        }
        self.act_on_page(proposal, local_page, self.live_settings().mode).await
    }

    /// Once. `act_on_page` takes in the user's corrections.
    pub(super) async fn try_on_page(
        &mut self,
        proposal: &Proposal,
        local_page: &LocalPage,
        mode: Mode,
    ) -> ActionResult {
        let examined = self.examine(&proposal.action, local_page).await?;
        let proposed = ActionContext { proposal, local_page, examined: &examined, file: None, mode };
        match &proposal.action {
            Action::RequestUserInput { target_id, prompt } => self.take_input(proposed, target_id, prompt).await,
            Action::Upload { target_id } => self.upload(proposed, target_id).await,
            _ => {
                let decision = self.with_guard(&proposed, |guard, context| guard.review(proposal, context))?;
                self.carry_out(decision, &proposed).await
            }
        }
    }

    pub(super) async fn act_on_shortcut(&mut self, command: &ShortcutGoal) -> Result<(), Objection> {
        let (proposal, local_page) = (&command.action().clone().into(), &LocalPage::default());
        let mode = self.live_settings().mode;
        let proposed = ActionContext { proposal, local_page, examined: &ExaminedTargets::new(), file: None, mode };
        let permit = self.with_guard(&proposed, |guard, context| guard.review_shortcut(command, context))?;
        let _performing = self.shared.performing.lock().await;
        self.agent.page.perform(permit).await.error.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Gives the reason where nothing has moved.
    pub(super) async fn scroll_within(
        &self,
        direction: Direction,
        id: &str,
        local_page: &LocalPage,
    ) -> Result<Option<ActionError>, NotExecuted> {
        let (proposal, mode) =
            (&Action::Scroll { direction, target_id: Some(id.into()) }.into(), self.live_settings().mode);
        let proposed = ActionContext { proposal, local_page, examined: &ExaminedTargets::new(), file: None, mode };
        let decision = self.with_guard(&proposed, |guard, context| guard.review(proposal, context))?;
        Ok(self.agent.page.perform(self.permit(decision, &proposed).await?).await.error)
    }

    pub(super) fn for_user(&self, text: &str) -> Raw {
        lock(&self.shared.sanitizer).vault.for_user(text)
    }

    pub(super) fn suggestion(&self, proposal: &Proposal, local_page: &LocalPage) -> Outcome {
        let name = |id: &String| local_page.targets.0[id].sent_name.to_string();
        let actions = proposal.actions().filter(|action| !matches!(action, Action::Done { .. }));
        let described = actions.map(|action| describe(action, &name)).collect::<Vec<_>>().join("; ");
        Outcome::new(Status::Suggested, tr!("task-suggested", action = self.for_user(&described).expose()))
    }

    async fn examine(&self, action: &Action, local_page: &LocalPage) -> Result<ExaminedTargets, ActionError> {
        let mut targets = ExaminedTargets::new();
        match action {
            Action::Scroll { .. } => {}
            Action::Press { target_id: None, .. } => {
                targets.insert(None, self.agent.page.examine(None).await?);
            }
            _ => {
                for id in action.target_ids() {
                    let target = &local_page.targets.0[id];
                    let mut examined = self.agent.page.examine(Some(target.node.handle)).await?;
                    if matches!(target.node.handle, Handle::Seen { .. }) {
                        examined.info.names.insert(0, target.real_name.clone());
                    }
                    targets.insert(Some(id.clone()), examined);
                }
            }
        }
        Ok(targets)
    }

    fn with_guard<T>(&self, proposed: &ActionContext, judge: impl FnOnce(&mut Guard, &GuardContext) -> T) -> T {
        let sanitizer = lock(&self.shared.sanitizer);
        let context = GuardContext {
            // Suggest, once chosen, stops even an action that is under way.
            mode: if self.live_settings().mode == Mode::Suggest { Mode::Suggest } else { proposed.mode },
            url: &proposed.local_page.url,
            origin: &proposed.local_page.origin,
            reach: self.reach,
            sanitizer: &sanitizer,
            targets: &proposed.local_page.targets,
            examined: proposed.examined,
            file: proposed.file.clone(),
        };
        judge(&mut lock(&self.shared.guard), &context)
    }

    async fn permit(&self, decision: Decision, proposed: &ActionContext<'_>) -> Result<Permit, NotExecuted> {
        let waiting = match decision {
            Decision::Allow(permit) => return Ok(permit),
            Decision::Ask(waiting) => waiting,
        };
        let list = self.rehearse(waiting, proposed).await;
        match self.ask_about(proposed, self.shared.answer(&self.agent, list)).await? {
            Answer::Yes(consent) => Ok(lock(&self.shared.guard).release_list(consent)),
            Answer::YesAndTheRest(consent) => Ok(lock(&self.shared.guard).release_list_and_rest(consent)),
            Answer::Corrected(values) => Err(NotExecuted::Corrected(values)),
            Answer::No => Err(Outcome::from(TaskError::ActionDenied).into()),
        }
    }

    /// Adds the reply's later actions to a question about this one, as far as they can be judged now.
    async fn rehearse(&self, first: Box<PendingAction>, proposed: &ActionContext<'_>) -> PendingList {
        let mut list = self.with_guard(proposed, |guard, context| guard.begin_list(first, context));
        let later = std::iter::successors(proposed.proposal.rest(), Proposal::rest);
        for proposal in later.filter(|next| !next.action.needs_no_page() && next.action != Action::Wait) {
            // The focus will be elsewhere by then.
            if matches!(proposal.action, Action::Press { target_id: None, .. }) {
                break;
            }
            let Ok(mut examined) = self.examine(&proposal.action, proposed.local_page).await else { break };
            examined.values_mut().for_each(|target| list.foresee(target));
            let next = ActionContext { proposal: &proposal, examined: &examined, file: None, ..*proposed };
            if !self.with_guard(&next, |_, context| list.add(&proposal, context)) {
                break;
            }
        }
        list
    }

    async fn ask_about<T>(
        &self,
        proposed: &ActionContext<'_>,
        question: impl Future<Output = T>,
    ) -> Result<T, ActionError> {
        while_page_lasts(&self.agent, proposed.target(), question).await.ok_or(ActionError::Gone)
    }

    async fn carry_out(&mut self, decision: Decision, proposed: &ActionContext<'_>) -> ActionResult {
        let permit = self.permit(decision, proposed).await?;
        let action = &proposed.proposal.action;
        let shared = self.shared.clone();
        let _performing = shared.performing.lock().await;
        let targets = proposed.in_order();
        if let Some(sending) = &self.sending {
            sending.note_before(action, targets.last())?;
        }
        if !matches!(action, Action::Collect { .. }) {
            lock(&shared.trail).did(Done::new(action.clone(), targets));
        }
        action.texts().into_iter().for_each(|text| lock(&shared.sanitizer).vault.note_written(text));
        let opens_a_page = proposed.examined.values().any(|examined| examined.info.opens_a_page());
        self.authored.expect_echoes(
            action,
            permit.operation(),
            opens_a_page,
            proposed.local_page,
            &mut lock(&shared.sanitizer).vault,
        );
        // If the task ends before the action does, this is what the planner reads when the task is taken up again.
        self.history.turns.push(self.history_step(
            Some(action.clone()),
            None,
            proposed.local_page,
            &ActionReport::failure(NotDone::CutShort),
        ));
        let effect = self.agent.page.perform(permit).await;
        self.history.turns.pop();
        lock(&shared.trail).note_effect(action, &effect);
        self.last_error = effect.error;
        self.authored.note(action, &effect, proposed.local_page, &lock(&shared.sanitizer).vault);
        Ok(match (action, effect.error) {
            (Action::Fill { fields }, Some(error)) => {
                let done = effect.written.len();
                ActionReport::failure(StepProblem::partly_filled(done, fields.len(), &fields[done].target_id, error))
            }
            (_, Some(error)) => ActionReport::failure(error),
            (Action::Find { text }, None) => self.show_match(text, effect.matches).await?,
            (_, None) => ActionReport::DONE,
        })
    }

    async fn take_input(&mut self, proposed: ActionContext<'_>, id: &str, prompt: &str) -> ActionResult {
        let typing = |text: String| Proposal {
            action: Action::Type { target_id: id.into(), text },
            ..proposed.proposal.clone()
        };
        let field = &proposed.examined[&Some(id.into())];
        // The user is not asked for a value that could not be written.
        let objection =
            self.with_guard(&proposed, |guard, context| guard.objection_to(&typing(String::new()), context));
        if let Some(objection @ (Objection::Refused(_) | Objection::HandOver(_))) = objection {
            return Err(objection.into());
        }
        let (prompt, name) = (self.for_user(prompt), field.info.name());
        let question = tr!("input-prompt", prompt = prompt.expose(), field = name, origin = field.origin.as_str());
        let input = consent::ask_for_input(&*self.agent.approver, question.into(), Some((field.handle, name.into())));
        let unanswered = || Outcome::from(TaskError::NoValueGiven);
        let input = self.ask_about(&proposed, self.shared.ask(input)).await?.ok_or_else(unanswered)?;
        let learnt =
            lock(&self.shared.sanitizer).vault.learn(&input.subject().value, Category::Private, name, &field.origin);
        let placeholder = learnt.ok_or_else(unanswered)?;

        let report = self.write_input(&typing(placeholder.clone()), proposed.local_page, proposed.mode, input).await?;
        let given = Outgoing::from("The user gave ").then(Outgoing::placeholder(&placeholder));
        Ok(if report.is_ok() { ActionReport::success(given) } else { report })
    }

    /// Types what the user has just given for this field.
    pub(super) async fn write_input(
        &mut self,
        proposal: &Proposal,
        local_page: &LocalPage,
        mode: Mode,
        input: Consent<PrivateInput>,
    ) -> ActionResult {
        let examined = self.examine(&proposal.action, local_page).await?;
        let proposed = ActionContext { proposal, local_page, examined: &examined, file: None, mode };
        let decision = self.with_guard(&proposed, |guard, context| guard.review_input(proposal, context, input))?;
        self.carry_out(decision, &proposed).await
    }

    async fn upload(&mut self, proposed: ActionContext<'_>, id: &str) -> ActionResult {
        let field = &proposed.examined[&Some(id.into())];
        let prompt = tr!("upload-prompt", field = field.info.name());
        let picked = match self.next_upload.take() {
            None => self.ask_about(&proposed, self.shared.ask(self.agent.approver.pick_file(prompt.into()))).await?,
            given => given,
        };
        let file = picked.ok_or_else(|| Outcome::from(TaskError::NoFileChosen))?;
        if !file.is_file() {
            return Err(Outcome::from(TaskError::NotAFile { path: file }).into());
        }
        // Pages repeat a file's name, which often holds its owner's.
        let stem = Raw::from(file.file_stem().unwrap_or_default().to_string_lossy());
        lock(&self.shared.sanitizer).vault.learn(&stem, Category::Private, "File name", &field.origin);
        let file = self.fit_upload(file, &field.info).await?;
        let kind = mime_guess::from_path(&file.path).first_raw().unwrap_or("application/octet-stream");
        let proposed = ActionContext { file: Some(file), ..proposed };
        let decision = self.with_guard(&proposed, |guard, context| guard.review(proposed.proposal, context))?;
        let report = self.carry_out(decision, &proposed).await?;
        Ok(if report.is_ok() {
            ActionReport::success(Outgoing::from("The user attached a file of type ").then(kind))
        } else {
            report
        })
    }
}
