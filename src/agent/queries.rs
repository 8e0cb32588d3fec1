//! `query` and `export`. What the planner is told, and when, depends on no cell.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::execution::{ActionReport, ActionResult, NotExecuted};
use super::observation::compute;
use super::step_problem::{NotDone, StepProblem};
use super::{Event, Task, lock};
use crate::consent::{Approval, NeedsApproval};
use crate::guard::Mode;
use crate::language::{sentence, tr};
use crate::page::Raw;
use crate::protocol::{Action, ExportFormat};
use crate::routine::Done;
use crate::sanitize::{Outgoing, placeholders_in};
use crate::tables::{self, Answer, Query, QueryFault};

/// A query that has run.
#[derive(Debug)]
pub struct Computed {
    pub answer: Result<Answer, QueryFault>,
    /// In the tables that it read.
    cells: usize,
}

/// An export's file and what the user should know of its table, or why there is no file.
pub type Saved = Result<(PathBuf, Vec<Raw>), Raw>;

struct PendingExport(ExportFormat);

impl NeedsApproval for PendingExport {
    fn approval(&self) -> Approval {
        let reason = format!("{}?", tr!("do-export", format = self.0.name())).into();
        Approval { reason, ..Approval::default() }
    }
}

impl Task {
    pub(super) async fn query(&mut self, sql: &str) -> ActionResult {
        let placeholder = match self.compute_result(sql).await? {
            Ok(placeholder) => placeholder,
            Err(problem) => return Ok(ActionReport::failure(problem)),
        };
        let done = Done::new(Action::Query { sql: sql.into() }, Vec::new());
        lock(&self.shared.trail).did(Done { result: Some(placeholder.clone()), ..done });
        Ok(ActionReport::success(Outgoing::from("The result is ").then(Outgoing::placeholder(&placeholder))))
    }

    /// Gives the result's placeholder.
    pub(super) async fn compute_result(&mut self, sql: &str) -> Result<Result<String, StepProblem>, NotExecuted> {
        let (bound, tables) = (lock(&self.shared.sanitizer).vault.bind_sql(sql)?, self.tables.all());
        let query = match compute(move || Query::compile(bound, tables)).await? {
            Ok(query) => query,
            Err(fault) => return Ok(Err(StepProblem::uncompiled(fault))),
        };
        let (cells, deadline) = (query.cells(), Instant::now() + query.time_limit());
        let running = tokio::task::spawn_blocking(move || query.run(deadline));
        // A query can be written to take long only if a guess is right, so each takes all its time.
        tokio::time::sleep_until(deadline.into()).await;
        let answer = if running.is_finished() { running.await.ok() } else { None }.unwrap_or(Err(QueryFault::TooSlow));

        let text = answer.as_ref().map_or_else(|fault| format!("({fault})").into(), Answer::text);
        let placeholder = lock(&self.shared.sanitizer).vault.add_result(&text);
        let computed = Arc::new(Computed { answer, cells });
        self.results.insert(placeholder.clone(), computed.clone());
        (self.agent.events)(Event::Computed(computed));
        Ok(Ok(placeholder))
    }

    /// The planner's answer with its real values, and after it whatever is in doubt about the results that it names.
    pub(super) fn answer_for_user(&self, answer: &str) -> Raw {
        let named = placeholders_in(answer).filter_map(|name| self.results.get(name)?.answer.as_ref().ok());
        let mut lines = vec![self.for_user(answer).expose().to_owned()];
        for doubt in named.flat_map(Answer::doubts).map(ToString::to_string) {
            if !lines.contains(&doubt) {
                lines.push(doubt);
            }
        }
        lines.join("\n").into()
    }

    pub(super) async fn export(&mut self, source: &str, format: ExportFormat, mode: Mode) -> ActionResult {
        let result = self.results.get(source.trim()).cloned();
        let table = match (&result, self.tables.get(source)) {
            (Some(result), _) => result.answer.as_ref().map(|answer| answer.table.clone()).map_err(Clone::clone),
            (None, Some(table)) => Ok(table),
            (None, None) => return Ok(ActionReport::failure(NotDone::NoSuchTable)),
        };
        if lock(&self.shared.guard).confirms_each(mode) {
            self.shared.require_consent(&self.agent, PendingExport(format)).await?;
        }
        lock(&self.shared.trail).did(Done::new(Action::Export { source: source.into(), format }, Vec::new()));
        let began = Instant::now();
        let saved = compute(move || tables::save(&*table?, format)).await?;
        let is_saved = saved.is_ok();
        (self.agent.events)(Event::Saved(saved.map_err(|error| sentence(&tr!("export-failed", cause = error)).into())));
        Ok(match result {
            // Whether a result could be saved, and how soon, would tell what it holds.
            Some(result) => {
                tokio::time::sleep_until((began + 3 * tables::time_for(result.cells)).into()).await;
                ActionReport::DONE
            }
            None if is_saved => ActionReport::DONE,
            None => ActionReport::failure(NotDone::NotSaved),
        })
    }
}
