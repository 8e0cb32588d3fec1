//! Opens the files that the user has attached. Only a front can name one, so no planner can.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::observation::compute;
use super::{OrFinish, Outcome, Task, TaskError};
use crate::documents::{Content, Document, DocumentError, DocumentKind, DocumentPage, TextLine, read_file};
use crate::language::tr;
use crate::page::{DocumentLock, Raw};
use crate::sanitize::Attachment;

const MOST_ATTACHMENTS: usize = 8;
/// Of one file's text that is listed. A Form 16 has about half as much.
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 24_000;
/// A table with more rows is a list of records, which `query` is for, and only its first are listed.
const LONGEST_TABLE_LISTED: u32 = 40;
const FIRST_ROWS: u32 = 6;
/// As the viewer shows a page, since the detectors judge distances in CSS pixels.
const PIXELS_PER_POINT: f32 = 1.5;

impl Task {
    /// Call it before each goal. The files are opened when that begins, and stay for the rest of the task.
    pub fn attach(&mut self, files: Vec<PathBuf>) {
        self.unopened = files;
    }

    pub(super) async fn open_attachments(&mut self) -> OrFinish<()> {
        if self.history.attachments.len() + self.unopened.len() > MOST_ATTACHMENTS {
            return Err(TaskError::TooManyAttachments { most: MOST_ATTACHMENTS }.into());
        }
        while let Some(path) = self.unopened.first().cloned() {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
            let opened = self.open_attachment(&path, &name).await;
            let (attachment, content) = opened.map_err(|cause| Outcome::from(TaskError::Attachment { name, cause }))?;
            let mut tables = self.tables.clone();
            self.tables = compute(move || {
                tables.keep_attached(content.main_tables());
                tables
            })
            .await?;
            self.unopened.remove(0);
            self.history.attachments.push(attachment);
        }
        Ok(())
    }

    async fn open_attachment(&self, path: &Path, name: &str) -> Result<(Attachment, Content), DocumentError> {
        let (document, path) = (Document::start(), path.to_owned());
        let file = compute(move || read_file(&path)).await.map_err(|_| DocumentError::Unfinished)??;
        let mut opened = document.open(file).await;
        while let Some(lock) = opened.as_ref().err().and_then(DocumentError::lock)
            && let Some(password) = self.ask_for_password(lock, Some(name)).await
        {
            opened = document.unlock(&password).await;
        }
        let mut content = opened?;
        if content.pages.iter().any(|page| page.is_unread) {
            content = document.read_scans().await?;
        }
        if content.pages.iter().all(|page| page.lines.is_empty()) {
            return Err(DocumentError::NoText);
        }
        let (excerpt, is_abridged) = excerpt_of(&document, &content).await?;
        Ok((Attachment { name: name.into(), excerpt: excerpt.to_raw_page(PIXELS_PER_POINT), is_abridged }, content))
    }

    /// Without a name, it is the PDF in front.
    pub(super) async fn ask_for_password(&self, lock: DocumentLock, name: Option<&str>) -> Option<Raw> {
        let prompt = match (lock, name) {
            (DocumentLock::WrongPassword, _) => tr!("password-wrong"),
            (DocumentLock::Untried, Some(name)) => tr!("password-of-file", name),
            (DocumentLock::Untried, None) => tr!("password-untried"),
        };
        self.shared.ask(self.agent.approver.password(prompt.into())).await
    }
}

/// One tall page with the lines that are listed, and whether any are left out.
async fn excerpt_of(document: &Document, content: &Content) -> Result<(DocumentPage, bool), DocumentError> {
    let mut lengths = HashMap::<u32, u32>::new();
    for (table, (row, _)) in
        content.pages.iter().flat_map(|page| &page.lines).filter_map(|line| line.table.zip(line.cell))
    {
        lengths.insert(table, row);
    }
    let is_listed = |line: &TextLine| {
        line.table
            .zip(line.cell)
            .is_none_or(|(table, (row, _))| row <= FIRST_ROWS || lengths[&table] <= LONGEST_TABLE_LISTED)
    };
    let (mut excerpt, mut bytes) = (DocumentPage::default(), 0);
    let mut is_abridged = content.is_abridged || content.pages.iter().any(|page| page.is_unread);
    for (number, page) in content.pages.iter().enumerate() {
        // The pages that go on with a long table repeat what the first has said above and below it.
        let cells = || page.lines.iter().filter(|line| line.cell.is_some_and(|(row, _)| row > 1));
        if cells().next().is_some() && !cells().any(is_listed) && number + 1 < content.pages.len() {
            is_abridged = true;
            continue;
        }
        let unseen = match content.kind {
            DocumentKind::Pdf => document.draw(number, (page.size.0 * PIXELS_PER_POINT) as u32).await?.unseen,
            DocumentKind::Picture | DocumentKind::Sheet => Vec::new(),
        };
        for (_, line) in page.lines.iter().enumerate().filter(|(at, _)| !unseen.contains(at)) {
            is_abridged |= !is_listed(line);
            if is_listed(line) {
                bytes += line.text.expose().len();
                if excerpt.lines.len() == MOST_LINES || bytes > MOST_BYTES {
                    return Ok((excerpt, true));
                }
                excerpt.lines.push(TextLine {
                    rect: line.rect.moved(0.0, excerpt.size.1),
                    words: Vec::new(),
                    ..line.clone()
                });
            }
        }
        excerpt.size = (excerpt.size.0.max(page.size.0), excerpt.size.1 + page.size.1);
    }
    Ok((excerpt, is_abridged))
}
