//! What the user is told of a routine's rows.

use std::sync::Mutex;

use crate::agent::{Event, EventSink, Outcome, RowReport, RowStatus, Status, lock};
use crate::language::tr;
use crate::page::RawTable;
use crate::routine::{Batch, Journal, Routine, Row, RowState, Source};

/// The key of the page's last word among a row's stored results. No variable's name has braces.
pub const NEWS: &str = "{}";

/// Reports a row's beginning, and its end however that comes.
pub struct RowEnding<'a> {
    pub report: &'a mut RowReport,
    pub journal: &'a Mutex<Journal>,
    pub row: &'a Row,
    pub failure: Option<String>,
    pub events: EventSink,
}

impl RowEnding<'_> {
    pub fn begin(&self) {
        (self.events)(Event::Row(RowReport { status: RowStatus::Running, ..self.report.clone() }.into()));
    }
}

impl Drop for RowEnding<'_> {
    fn drop(&mut self) {
        take_state(self.report, lock(self.journal).state(&self.row.key));
        if let Some(failure) = self.failure.take() {
            self.report.note = failure.into();
            if self.report.status == RowStatus::Waiting {
                self.report.status = RowStatus::Failed;
            }
        }
        (self.events)(Event::Row(self.report.clone().into()));
    }
}

pub fn report_of(row: &Row, (number, count): (usize, usize), routine: &Routine, state: Option<&RowState>) -> RowReport {
    let (note, results) = Default::default();
    let mut report =
        RowReport { number, count, values: row.in_words(routine), status: RowStatus::Waiting, note, results };
    take_state(&mut report, state);
    report
}

fn take_state(report: &mut RowReport, state: Option<&RowState>) {
    report.status = match state {
        None => RowStatus::Waiting,
        Some(RowState::Sending { .. }) => RowStatus::Doubtful,
        Some(RowState::Vouched) => RowStatus::Vouched,
        Some(RowState::Refused { error }) => {
            report.note = error.into();
            RowStatus::Refused
        }
        Some(RowState::Done { results }) => {
            report.results = results.iter().map(|(name, value)| (name.clone(), value.into())).collect();
            report.note = report.results.remove(NEWS).unwrap_or_default();
            RowStatus::Done
        }
    };
}

pub fn results_of(routine: &Routine, batch: &Batch, reports: &[RowReport]) -> RawTable {
    let given: Vec<_> =
        routine.inputs().filter(|one| batch.rows.iter().any(|row| row.values.contains_key(&one.name))).collect();
    let brought: Vec<_> = routine.variables.iter().filter(|variable| variable.source == Source::Step).collect();
    let names = given.iter().chain(&brought).map(|variable| variable.name.clone());
    let row = |(row, report): (&Row, &RowReport)| {
        let given = given.iter().map(|variable| row.values.get(&variable.name).map(|given| given.text.clone()));
        let brought = brought.iter().map(|variable| report.results.get(&variable.name).cloned());
        let ending = [in_words(report.status).into(), report.note.clone()];
        given.chain(brought).map(Option::unwrap_or_default).chain(ending).collect()
    };
    RawTable {
        title: routine.name.as_str().into(),
        headings: names.chain([tr!("results-status"), tr!("results-note")]).map(|name| vec![name.into()]).collect(),
        headings_marked_up: true,
        rows: batch.rows.iter().zip(reports).map(row).collect(),
        ..RawTable::default()
    }
}

pub fn summary_of(reports: &[RowReport]) -> Outcome {
    let is_done = |report: &&RowReport| matches!(report.status, RowStatus::Done | RowStatus::Vouched);
    let (done, count) = (reports.iter().filter(is_done).count(), reports.len());
    let mut lines = vec![tr!("batch-summary", done, count)];
    if let [only] = reports {
        lines.extend(only.results.iter().map(|(name, value)| format!("{name}: {}", value.expose())));
    }
    let failed = reports.iter().filter(|report| !is_done(report) && report.status != RowStatus::Waiting);
    lines.extend(failed.take(10).map(|report| {
        let status = in_words(report.status);
        format!("{}: {status}. {}", tr!("row-number", number = report.number), report.note.expose())
    }));
    Outcome::new(if done == count { Status::Done } else { Status::NeedsHuman }, lines.join("\n"))
}

fn in_words(status: RowStatus) -> String {
    match status {
        RowStatus::Waiting | RowStatus::Running => tr!("row-waiting"),
        RowStatus::Done => tr!("row-done"),
        RowStatus::Vouched => tr!("row-vouched"),
        RowStatus::Doubtful => tr!("row-doubtful"),
        RowStatus::Refused => tr!("row-refused"),
        RowStatus::Failed => tr!("row-failed"),
    }
}
