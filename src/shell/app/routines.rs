//! Routines in the window: recording, editing and running them.

use super::App;
use crate::agent::{RoutineRun, RowSource};
use crate::language::tr;
use crate::protocol::ExportFormat;
use crate::routine::{Library, Routine, RoutineError};
use crate::shell::command::{Command, RowChoice};
use crate::shell::profile_worker::ProfileOp;
use crate::shell::task_runner::{UserStop, Work};
use crate::shell::update::{RoutineView, Topic, Update};
use crate::shell::{Message, save_dialog};
use crate::store::ProfileError;
use crate::tables::{self, Table};

const SHEETS: [&str; 12] = ["csv", "tsv", "txt", "xlsx", "xls", "ods", "CSV", "TSV", "TXT", "XLSX", "XLS", "ODS"];

impl App {
    fn library(&self) -> Library {
        Library::beside(&self.preferences.file.profile)
    }

    pub(super) fn with_library(
        &self,
        op: ProfileOp,
        work: impl FnOnce(&Library) -> Result<(), ProfileError> + Send + 'static,
    ) {
        self.profile.worker.run(op, |file| work(&Library::beside(file)));
    }

    pub(super) fn show_routines(&mut self) {
        let routines = self.profile.routines.iter().flatten().map(RoutineView::of).collect();
        self.ui.show(Update::Routines {
            routines,
            problem: self.profile.routines.as_ref().err().map(ProfileError::to_string),
        });
    }

    pub(super) fn toggle_recording(&mut self) {
        if self.runner.work() == Some(Work::Recording) {
            return self.runner.interrupt_now(UserStop::Stopped);
        }
        self.new_task();
        self.runner.record();
        self.ui.show(Update::Started { goal: None, attached: Vec::new(), work: Work::Recording });
        self.focus_page();
    }

    pub(super) fn draft_routine(&mut self, edited: Option<Routine>) {
        let of_task = || self.runner.resting_task().ok_or(RoutineError::NoSteps)?.as_routine();
        let draft = edited.map_or_else(of_task, Ok).map_err(anyhow::Error::from);
        self.report(Topic::Routines, &draft);
        if let Ok(draft) = draft {
            self.preview.end();
            self.ui.focus();
            self.ui.show(Update::Draft(RoutineView::of(&draft)));
        }
    }

    pub(super) fn export_routine(&self, name: String) {
        let (library, dialog) =
            (self.library(), self.dialog("routine-export-dialog").set_file_name("privis-routine.json"));
        save_dialog::save(dialog, self.mailbox.clone(), move || Ok(library.export(&library.named(&name)?)?));
    }

    pub(super) fn import_routine(&self) {
        let (chosen, worker) = (self.dialog("routine-import-dialog").pick_file(), self.profile.worker.clone());
        tokio::spawn(async move {
            let Some(chosen) = chosen.await else { return };
            worker.run(ProfileOp::Routines, move |file| Library::beside(file).import(chosen.path(), None).map(drop));
        });
    }

    pub(super) fn run_routine(&mut self, name: String, rows: RowChoice, afresh: bool) {
        let rows = match rows {
            RowChoice::Once => RowSource::User,
            RowChoice::People(people) => RowSource::People(people),
            RowChoice::Chosen(file) => RowSource::File(file),
            RowChoice::File => {
                let dialog = self.dialog("rows-dialog").add_filter(tr!("rows-dialog-sheets"), &SHEETS);
                let (chosen, mailbox) =
                    (dialog.add_filter(tr!("open-dialog-all"), &["*"]).pick_file(), self.mailbox.clone());
                tokio::spawn(async move {
                    let rows = chosen.await.map(|file| RowChoice::Chosen(file.into()));
                    rows.map(|rows| mailbox.post(Message::Command(Command::RunRoutine { name, rows, afresh })))
                });
                return;
            }
        };
        self.new_task();
        let goal = tr!("routine-running-name", name);
        self.runner.run_routine(RoutineRun { library: self.library(), name, address: None, rows, afresh });
        self.show_start(Some(&goal), Vec::new());
    }

    pub(super) fn export_results(&self, as_csv: bool) {
        let Some(results) = self.results.clone() else { return };
        let format = if as_csv { ExportFormat::Csv } else { ExportFormat::Xlsx };
        let dialog = self.dialog("results-dialog").set_file_name(format!("privis-results.{format}"));
        save_dialog::save(dialog, self.mailbox.clone(), move || tables::to_bytes(&Table::of_text(&results), format));
    }
}
