//! A routine's run: what is in doubt from the last one, one approval, and then row after row.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use super::reports::{RowEnding, report_of, results_of, summary_of};
use crate::agent::observation::compute;
use crate::agent::task_error::failed_with;
use crate::agent::{Event, OrFinish, Outcome, RowReport, RowStatus, Status, Task, TaskError, lock, stopped};
use crate::consent::{self, Approval, ApprovalKind};
use crate::guard::{Mode, PendingBatch};
use crate::language::tr;
use crate::page::{Origin, Raw};
use crate::routine::{Batch, Journal, Library, Routine, Row, RowState, ValueKind};
use crate::store::ProfileError;

/// After so many rows in a row, something is wrong with more than the rows.
const MOST_FAILURES: usize = 3;

#[derive(Clone)]
pub struct RoutineRun {
    pub library: Library,
    pub name: String,
    /// In the place of the routine's own.
    pub address: Option<String>,
    pub rows: RowSource,
    /// Rows that an unfinished run has done are done again.
    pub afresh: bool,
}

#[derive(Clone)]
pub enum RowSource {
    /// The user is asked for the values of a single run.
    User,
    File(PathBuf),
    People(Vec<String>),
}

impl Task {
    pub async fn run_routine(&mut self, run: RoutineRun, stop: &CancellationToken) -> Outcome {
        self.watch = None;
        let outcome = match stop.run_until_cancelled(self.prepare(&run)).await.unwrap_or_else(|| Err(stopped())) {
            Ok((routine, batch)) => self.run_batch(&run, routine, &batch, stop).await,
            Err(outcome) => outcome,
        };
        (self.agent.events)(Event::Finished(outcome.status));
        outcome
    }

    /// Every row is checked here.
    async fn prepare(&self, run: &RoutineRun) -> OrFinish<(Routine, Batch)> {
        let name = run.name.clone();
        let mut routine = self.stored(&run.library, move |library| library.named(&name)).await?;
        routine.address = run.address.clone().unwrap_or(routine.address);
        routine.start().map_err(failed_with)?;
        let batch = match run.rows.clone() {
            RowSource::User => self.ask_for_values(&routine).await?,
            RowSource::File(path) => Batch::of_file(&routine, &path, &self.live_settings().user_rules.profile_values)
                .await
                .map_err(failed_with)?,
            RowSource::People(people) => {
                let routine = routine.clone();
                self.stored(&run.library, move |library| Batch::of_people(&routine, &people, &library.profile)).await?
            }
        };
        Ok((routine, batch))
    }

    async fn run_batch(
        &mut self,
        run: &RoutineRun,
        mut routine: Routine,
        batch: &Batch,
        stop: &CancellationToken,
    ) -> Outcome {
        (self.agent.events)(Event::Replaying(Origin::of(&routine.shared_address).as_str().into()));
        let mut reports = Vec::new();
        let ended = stop.run_until_cancelled(self.run_rows(run, &mut routine, batch, &mut reports)).await;
        self.sending = None;
        lock(&self.shared.guard).end_step();
        *lock(&self.shared.trail) = Default::default();
        (self.history.goal, self.history.goal_values, self.history.turns) = Default::default();
        self.watch = self.watch_page_events();
        if reports.iter().any(|report| report.status != RowStatus::Waiting) {
            (self.agent.events)(Event::Results(results_of(&routine, batch, &reports).into()));
        }
        ended.map_or_else(stopped, |ended| ended.map_or_else(|outcome| outcome, |()| summary_of(&reports)))
    }

    /// The keyring may keep it waiting.
    pub(super) async fn stored<T: Send + 'static>(
        &self,
        library: &Library,
        work: impl FnOnce(&Library) -> Result<T, ProfileError> + Send + 'static,
    ) -> OrFinish<T> {
        let library = library.clone();
        compute(move || work(&library)).await?.map_err(failed_with)
    }

    async fn run_rows(
        &mut self,
        run: &RoutineRun,
        routine: &mut Routine,
        batch: &Batch,
        reports: &mut Vec<RowReport>,
    ) -> OrFinish<()> {
        let RoutineRun { library, afresh, .. } = run;
        let stored = routine.clone();
        let mut journal = self.stored(library, move |library| library.journal(&stored)).await?;
        if self.live_settings().mode == Mode::Suggest {
            let words = self.pending_batch(routine, batch, &journal, &[])?.words;
            return Err(Outcome::new(Status::Suggested, words));
        }
        if *afresh {
            let unfinished: Vec<_> = journal.unfinished().map(String::from).collect();
            journal.close(unfinished.iter().map(String::as_str)).map_err(failed_with)?;
        }
        let count = batch.rows.len();
        let report = |(row, number): (&Row, usize)| report_of(row, (number, count), routine, journal.state(&row.key));
        reports.extend(batch.rows.iter().zip(1..).map(report));
        for (row, report) in batch.rows.iter().zip(reports.iter_mut()) {
            self.settle_doubt(routine, &mut journal, row, report).await?;
        }

        if reports.iter().any(|report| report.status == RowStatus::Waiting) {
            let approval = self
                .shared
                .require_consent(&self.agent, self.pending_batch(routine, batch, &journal, reports)?)
                .await?;
            let (shared, mut failures) = (Arc::new(Mutex::new(journal)), 0);
            for (row, report) in
                batch.rows.iter().zip(reports.iter_mut()).filter(|(_, report)| report.status == RowStatus::Waiting)
            {
                // Stop may come at any moment, and the row is then as its journal has it.
                let mut ending =
                    RowEnding { report, journal: &shared, row, failure: None, events: self.agent.events.clone() };
                ending.begin();
                ending.failure = self.run_row(routine, library, &approval, shared.clone(), row).await?;
                drop(ending);
                failures = if matches!(report.status, RowStatus::Done | RowStatus::Vouched) { 0 } else { failures + 1 };
                if failures == MOST_FAILURES {
                    break;
                }
            }
            self.sending = None;
            journal = Arc::into_inner(shared).and_then(|journal| journal.into_inner().ok()).ok_or(TaskError::Broke)?;
        }
        if reports.iter().all(|report| matches!(report.status, RowStatus::Done | RowStatus::Vouched)) {
            journal.close(batch.rows.iter().map(|row| row.key.as_str())).map_err(failed_with)?;
        }
        Ok(())
    }

    async fn ask_for_values(&self, routine: &Routine) -> OrFinish<Batch> {
        let (mut values, rules) = (BTreeMap::new(), self.live_settings().user_rules);
        for variable in routine.inputs().filter(|variable| variable.fallback(&rules.profile_values).is_none()) {
            let (prompt, approver) =
                (Raw::from(tr!("routine-asks-value", name = variable.name)), &*self.agent.approver);
            let value = match variable.kind {
                ValueKind::File => approver.pick_file(prompt).await.map(|path| path.to_string_lossy().into()),
                _ => consent::ask_for_input(approver, prompt, None).await.map(|input| input.spend().value),
            };
            let value = value.or(variable.optional.then(Raw::default)).ok_or(TaskError::NoValueGiven)?;
            values.insert(variable.name.clone(), value);
        }
        Batch::of_one(routine, values, &rules.profile_values).map_err(failed_with)
    }

    pub(super) async fn check(&self, reason: String) -> bool {
        let question = Approval { kind: ApprovalKind::Check, reason: reason.into(), ..Approval::default() };
        self.shared.consent(&self.agent, question).await.is_some()
    }

    /// A yes to the first question never sends anything, so neither does someone who agrees to everything.
    async fn settle_doubt(
        &self,
        routine: &Routine,
        journal: &mut Journal,
        row: &Row,
        report: &mut RowReport,
    ) -> OrFinish<()> {
        let (number, values) = (report.number, report.values.expose().to_owned());
        match journal.state(&row.key).cloned() {
            Some(RowState::Sending { step }) => {
                let step = routine.steps.get(step - 1).map(|step| step.action_in_words()).unwrap_or_default();
                if self.check(tr!("row-in-doubt", number, values, step)).await {
                    report.status = RowStatus::Vouched;
                    return journal.note(&row.key, RowState::Vouched).map_err(failed_with);
                }
            }
            Some(RowState::Refused { error }) if self.check(tr!("row-was-refused", number, values, error)).await => {
                return Ok(());
            }
            Some(RowState::Refused { .. }) => {}
            _ => return Ok(()),
        }
        if !self.check(tr!("row-send-again", number, values)).await {
            return Err(TaskError::ActionDenied.into());
        }
        (report.status, report.note) = (RowStatus::Waiting, Raw::default());
        journal.forget(&row.key).map_err(failed_with)
    }

    /// Without reports, for all the rows.
    fn pending_batch(
        &self,
        routine: &Routine,
        batch: &Batch,
        journal: &Journal,
        reports: &[RowReport],
    ) -> OrFinish<PendingBatch> {
        let waits = |(_, number): &(&Row, usize)| {
            reports.get(number - 1).is_none_or(|report| report.status == RowStatus::Waiting)
        };
        let waiting: Vec<_> = batch.rows.iter().zip(1..).filter(waits).collect();
        let again: Vec<_> = waiting.iter().filter_map(|(row, _)| journal.done_before(&row.key)).collect();
        let keys: HashSet<_> = batch.rows.iter().map(|row| row.key.as_str()).collect();
        let (left_out, strangers) =
            (batch.rows.len() - waiting.len(), journal.unfinished().filter(|key| !keys.contains(key)).count());
        let notes = [
            (left_out > 0).then(|| tr!("batch-left-out", count = left_out)),
            again.first().map(|day| tr!("batch-done-before", count = again.len(), day)),
            (strangers > 0).then(|| tr!("batch-strangers", count = strangers)),
        ];
        let heading = [tr!("batch-question", name = routine.name, count = waiting.len())].into_iter();
        let lines =
            heading.chain(notes.into_iter().flatten()).chain(batch.notes.clone()).chain(routine.steps_in_words());
        let profile = &self.live_settings().user_rules.profile_values;
        let fixed =
            routine.inputs().filter(|variable| batch.rows.iter().any(|row| !row.values.contains_key(&variable.name)));
        let fixed = fixed.filter_map(|variable| Some((variable.name.as_str().into(), variable.fallback(profile)?)));
        let rows = waiting
            .iter()
            .filter(|(row, _)| !row.values.is_empty())
            .map(|(row, number)| (tr!("row-number", number).into(), row.in_words(routine)));
        Ok(PendingBatch {
            words: lines.chain([tr!("batch-limits")]).collect::<Vec<_>>().join("\n").into(),
            rows: fixed.chain(rows).collect(),
            start: routine.start().map_err(failed_with)?,
            origins: routine.origins(),
        })
    }
}
