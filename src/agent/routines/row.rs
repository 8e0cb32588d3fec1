//! One row from its first page to its end, with whatever help its steps need.

use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use super::reports::NEWS;
use super::row_state::{Halt, RowRun};
use crate::agent::task_error::failed_with;
use crate::agent::{OrFinish, Outcome, Status, Task, TaskError, lock, while_intercepting};
use crate::consent::Consent;
use crate::guard::{Guard, Mode, PendingBatch};
use crate::language::{sentence, tr};
use crate::page::Origin;
use crate::protocol::{Action, Category};
use crate::routine::{Journal, Library, Routine, Row, RowState, ValueKind, Verb};
use crate::sanitize::GivenValue;

/// For one row, so that a step that never comes to fit ends.
const MOST_HALTS_AT_A_STEP: usize = 3;

impl Task {
    /// Gives the reason where the row has not been done.
    pub(super) async fn run_row(
        &mut self,
        routine: &mut Routine,
        library: &Library,
        approval: &Consent<PendingBatch>,
        journal: Arc<Mutex<Journal>>,
        row: &Row,
    ) -> OrFinish<Option<String>> {
        let (placeholders, texts, results, news, old_errors) = Default::default();
        let mut run = RowRun {
            routine,
            approval,
            journal,
            row,
            placeholders,
            texts,
            results,
            news,
            index: 0,
            is_taken: false,
            old_errors,
            repair: None,
            page: None,
        };
        let (mut has_begun, mut halts, never) = (false, Vec::new(), CancellationToken::new());
        while run.index < run.routine.steps.len() {
            let (agent, shared) = (self.agent.clone(), self.shared.clone());
            let steps = async {
                if !std::mem::replace(&mut has_begun, true) {
                    self.begin_row(&mut run).await?;
                }
                match self.replay_steps(&mut run).await {
                    Err(Halt::Misfit(_)) if !halts.contains(&run.index) && self.repair_with_model(&mut run).await? => {
                        halts.push(run.index);
                        Ok(false)
                    }
                    replayed => replayed.map(|()| true),
                }
            };
            // The page's dialogs go to the screen while it is the user's turn, so nothing is intercepted then.
            let halt = match while_intercepting(agent, shared, &never, Box::pin(steps)).await? {
                Ok(is_step_over) => {
                    if is_step_over && run.repair.is_some() {
                        self.offer_repair(&mut run, library).await?;
                        run.next_step();
                    }
                    continue;
                }
                Err(halt) => halt,
            };
            halts.push(run.index);
            let (number, step) = (run.index + 1, run.step().action_in_words());
            let is_hopeless = halts.iter().filter(|index| **index == run.index).count() > MOST_HALTS_AT_A_STEP;
            let stuck =
                |cause: &str| Outcome::new(Status::NeedsHuman, sentence(&tr!("routine-stuck", number, step, cause)));
            match halt {
                Halt::Ended(outcome) => return Err(outcome),
                Halt::Failed(cause) => return Ok(Some(sentence(&tr!("routine-stuck", number, step, cause)))),
                Halt::Refused(error) => {
                    let state = RowState::Refused { error: error.expose().into() };
                    return lock(&run.journal).note(&row.key, state).map(|()| None).map_err(failed_with);
                }
                Halt::Misfit(cause) if is_hopeless || !self.repair_by_hand(&mut run, &cause).await? => {
                    return Err(stuck(&cause));
                }
                Halt::Misfit(_) => {}
                Halt::UsersTurn if is_hopeless => return Err(stuck(&tr!("hand-over-form-secret"))),
                Halt::UsersTurn if run.step().verb == Verb::HandOver => {
                    self.users_turn(&mut run, tr!("routine-your-step", number, step)).await?;
                    run.next_step();
                }
                Halt::UsersTurn => self.users_turn(&mut run, tr!("routine-your-turn", number, step)).await?,
                Halt::Unconfirmed => {
                    let expected = run.step().expects.clone().unwrap_or_default();
                    if !self
                        .check(tr!(
                            "routine-unconfirmed",
                            number,
                            step,
                            expected,
                            values = row.in_words(run.routine).expose()
                        ))
                        .await
                    {
                        return Err(stuck(&tr!("misfit-effect")));
                    }
                    if !(run.index + 1..run.routine.steps.len()).any(|later| run.routine.commits(later))
                        && run.has_sent()
                    {
                        return lock(&run.journal)
                            .note(&row.key, RowState::Vouched)
                            .map(|()| None)
                            .map_err(failed_with);
                    }
                    run.next_step();
                }
            }
        }
        let results = run.results.iter().map(|(name, value)| (name.as_str(), value)).chain([(NEWS, &run.news)]);
        let results = results.map(|(name, value)| (name.into(), value.expose().into())).collect();
        lock(&run.journal).note(&row.key, RowState::Done { results }).map(|()| None).map_err(failed_with)
    }

    /// Forgets the last row, so that memory stays level and no row's values reach another's pages.
    async fn begin_row(&mut self, run: &mut RowRun<'_>) -> OrFinish<()> {
        let (guard, opening) = Guard::for_row(run.approval);
        let (origin, rules) = (Origin::of(&run.routine.address), self.live_settings().user_rules);
        (*lock(&self.shared.guard), *lock(&self.shared.sanitizer), *lock(&self.shared.trail)) =
            (guard, Default::default(), Default::default());
        (self.history, self.authored, self.tables, self.results, self.corrections) = Default::default();
        (self.history.origin, self.goal_is_new) = (origin.clone(), false);
        self.fitted_uploads.clear();
        for variable in run.routine.inputs() {
            let given = run.row.values.get(&variable.name);
            let text = given.map(|given| given.text.clone()).or_else(|| variable.fallback(&rules.profile_values));
            let Some(text) = text
                .map(|text| if text.is_empty() && variable.kind == ValueKind::Tick { "no".into() } else { text })
                .filter(|text| !text.is_empty())
            else {
                continue;
            };
            let (date, is_distinctive) =
                (given.and_then(|given| given.date), !matches!(variable.kind, ValueKind::Choice | ValueKind::Tick));
            let category = if date.is_some() { Category::Dob } else { variable.category };
            let given = GivenValue { text: &text, category, date, label: &variable.name, is_distinctive };
            run.placeholders
                .insert(variable.name.clone(), lock(&self.shared.sanitizer).vault.add_given(given, &origin));
            run.texts.insert(variable.name.clone(), text);
        }
        if rules.is_closed_site(&run.routine.address) {
            return Err(TaskError::SiteClosed(origin.as_str().into()).into());
        }
        self.agent.page.perform(opening).await;
        let mut page = self.outline(run).await?;
        // The tabs that the last row has opened.
        while let [_, .., last] = page.tabs[..] {
            let close = Action::CloseTab { tab_id: format!("t{last}") }.into();
            if !self.act_on_page(&close, &page, Mode::Trusted).await.is_ok_and(|report| report.is_ok()) {
                break;
            }
            self.agent.page.perform(Guard::for_row(run.approval).1).await;
            page = self.outline(run).await?;
        }
        run.page = Some(page);
        Ok(())
    }
}
