//! The user's own files: opening one, attaching one to a goal, and saving a table as one.

use std::path::{Path, PathBuf};

use super::App;
use crate::documents::EXTENSIONS;
use crate::language::{sentence, tr};
use crate::page::{ActionError, Raw, RawTable};
use crate::protocol::ExportFormat;
use crate::shell::Message;
use crate::shell::command::Focus;
use crate::shell::task_runner::UserStop;
use crate::shell::update::{Notice, Topic, Update};
use crate::tables::{self, Table};

#[derive(Clone, Copy)]
pub enum FileUse {
    Open,
    /// To the next goal.
    Attach,
}

impl App {
    pub(super) fn choose_files(&self, purpose: FileUse) {
        let dialog = self.dialog(if matches!(purpose, FileUse::Open) { "open-dialog" } else { "attach-dialog" });
        // The dialog's filter minds the case, and scanners write capitals.
        let extensions: Vec<_> =
            EXTENSIONS.iter().flat_map(|known| [known.to_string(), known.to_uppercase()]).collect();
        let dialog =
            dialog.add_filter(tr!("open-dialog-documents"), &extensions).add_filter(tr!("open-dialog-all"), &["*"]);
        let (chosen, mailbox) = (dialog.pick_files(), self.mailbox.clone());
        tokio::spawn(async move {
            mailbox.post(Message::Files(purpose, chosen.await.into_iter().flatten().map(PathBuf::from).collect()));
        });
    }

    /// `x` is in the window's own pixels.
    pub(super) fn take_dropped_files(&mut self, files: Vec<PathBuf>, x: i32) {
        let width = self.window.inner_size().to_logical::<f64>(self.window.scale_factor()).width;
        self.take_files(if f64::from(x) < self.page_share * width { FileUse::Open } else { FileUse::Attach }, files);
    }

    pub fn take_files(&mut self, purpose: FileUse, files: Vec<PathBuf>) {
        for file in files {
            match purpose {
                FileUse::Open => {
                    self.runner.interrupt_now(UserStop::TakenOver);
                    self.report(Topic::Tabs, &self.page.open_file(&file));
                    self.focus_page();
                }
                FileUse::Attach if self.runner.attachments.contains(&file) => {}
                FileUse::Attach => {
                    self.runner.attachments.push(file);
                    self.show_attachments();
                    if !self.runner.is_working() {
                        self.focus(Focus::Agent);
                    }
                }
            }
        }
    }

    pub(super) fn detach(&mut self, index: usize) {
        if index < self.runner.attachments.len() {
            self.runner.attachments.remove(index);
        }
        self.show_attachments();
    }

    pub(super) fn attachment_names(&self) -> Vec<String> {
        self.runner.attachments.iter().map(|file| name_of(file)).collect()
    }

    pub(super) fn show_attachments(&mut self) {
        self.ui.show(Update::Attachments { names: self.attachment_names() });
    }

    pub(super) fn export_table(&self, table: Result<RawTable, ActionError>, format: ExportFormat) {
        let mailbox = self.mailbox.clone();
        tokio::task::spawn_blocking(move || {
            let saved = table.map_err(Into::into).and_then(|table| tables::save(&Table::of(&table), format));
            mailbox.notify(match saved {
                Ok((path, notes)) => {
                    let saved = tr!("download-saved", name = name_of(&path));
                    Notice::info(
                        Topic::File,
                        [&*saved].into_iter().chain(notes.iter().map(Raw::expose)).collect::<Vec<_>>().join(" "),
                    )
                }
                Err(cause) => {
                    Notice::of::<()>(Topic::File, &Err(anyhow::anyhow!(sentence(&tr!("export-failed", cause)))))
                }
            });
        });
    }
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}
