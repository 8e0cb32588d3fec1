//! This run's downloads, and the saving of a page.

use std::path::Path;

use super::{App, FileUse};
use crate::documents::is_document;
use crate::downloads;
use crate::engine::{self, BrowserWindow, Desktop, Download};
use crate::language::tr;
use crate::shell::update::{Notice, Topic, Update};

const MOST_LISTED: usize = 200;
/// Anything else may be a program, which one click must not start.
const HARMLESS: [&str; 22] = [
    "txt", "json", "xml", "ics", "vcf", "zip", "doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "epub", "heic",
    "mp3", "m4a", "ogg", "wav", "mp4", "webm", "mkv",
];

impl App {
    pub(super) fn note_download(&mut self, download: Download) {
        self.ui.show(Update::Download(&download));
        let mut all = self.shared.downloads.borrow_mut();
        // A document that the viewer saves has no number.
        let known = all.iter().position(|known| known.id == download.id && known.id != 0);
        let is_news = known.is_none_or(|at| all[at].stage != download.stage);
        match known {
            Some(at) => all[at] = download,
            None => all.push(download),
        }
        let surplus = all.len().saturating_sub(MOST_LISTED);
        all.drain(..surplus);
        if is_news {
            self.ui.show(Update::Downloads { downloads: &all });
        }
    }

    pub(super) fn open_download(&mut self, name: &str) {
        let Some(file) = Path::new(name).file_name().map(|name| downloads::folder().join(name)) else { return };
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !file.is_file() {
            self.mailbox.notify(Notice::problem(Topic::File, tr!("downloads-gone", name)));
        } else if is_document(&file) {
            self.take_files(FileUse::Open, vec![file]);
        } else if HARMLESS.contains(&&*ending) {
            self.report(Topic::File, &BrowserWindow::open_path(&file));
        } else {
            let shown = BrowserWindow::open_path(&downloads::folder());
            self.mailbox.notify(Notice::of_either(Topic::File, &shown, tr!("downloads-not-started", name)));
        }
    }

    pub(super) fn save_page(&self) {
        if self.page.save_document() {
            return;
        }
        let title = self
            .page_state
            .title
            .chars()
            .map(|letter| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { ' ' } else { letter });
        let title: String = title.take(60).collect();
        let name = Some(title.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("page");
        let dialog =
            self.dialog("page-save-dialog").set_directory(downloads::folder()).set_file_name(format!("{name}.mhtml"));
        let (chosen, save, mailbox) = (dialog.save_file(), self.page.page_saver(), self.mailbox.clone());
        engine::spawn(async move {
            let Some(file) = chosen.await else { return };
            let news = tr!("file-saved", path = file.path().display());
            mailbox.notify(Notice::of_either(Topic::File, &save(file.path()).await, news));
        });
    }
}
