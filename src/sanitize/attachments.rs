//! What a request says of the files that the user has attached. A file is always personal, and has no origin.

use super::lines::PageLines;
use super::outgoing_text::Outgoing;
use super::scanned_text::ScannedText;
use super::size_budget::{LONGEST_LABEL, LONGEST_NAME, clip};
use super::vault::Vault;
use crate::detect::text::LabelledText;
use crate::detect::{Detector, Findings, Span, TextPosition};
use crate::page::{Line, Node, Raw, RawPage};
use crate::protocol::{AttachmentListing, Level, Privacy, Reason};

/// As much of a file as is listed, unsanitized.
#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: Raw,
    /// Its pages, one under the other, with one node for each line.
    pub excerpt: RawPage,
    pub is_abridged: bool,
}

pub(super) struct ScannedAttachment {
    file: Attachment,
    name_spans: Vec<Span>,
    findings: Findings,
}

impl ScannedAttachment {
    pub fn of(file: &Attachment, detector: &Detector, least: Level) -> anyhow::Result<Self> {
        let (mut file, level) = (file.clone(), least.max(Level::Personal));
        file.excerpt.privacy = Some(Privacy { level, reason: Reason::Document });
        let name_spans = detector.find(&[LabelledText::at(TextPosition::data(level), file.name.expose())])?.concat();
        Ok(Self { findings: detector.read(&file.excerpt)?, file, name_spans })
    }

    pub fn reading(&self) -> (&RawPage, &Findings) {
        (&self.file.excerpt, &self.findings)
    }

    fn name(&self) -> ScannedText<'_> {
        ScannedText::new(self.file.name.expose(), &self.name_spans, &self.file.excerpt.origin)
    }

    fn lines(&self) -> PageLines<'_> {
        PageLines::of_users_file(&self.file.excerpt, &self.findings)
    }

    pub fn texts(&self) -> impl Iterator<Item = ScannedText<'_>> {
        self.lines().texts().collect::<Vec<_>>().into_iter().chain([self.name()])
    }

    pub fn write(&self, vault: &mut Vault) -> AttachmentListing<Outgoing> {
        let (page, marks) = (&self.file.excerpt, self.lines().marks(vault));
        for mark in marks.iter().flat_map(|marks| &marks.hidden) {
            vault.entries[mark.value.entry].in_file = true;
        }
        let parts: Vec<_> = page.lines.iter().zip(&page.nodes).zip(&marks).collect();
        let row = |row: &[((&Line, &Node), &_)]| {
            let mut written = Outgoing::default();
            for (at, ((line, node), marks)) in row.iter().enumerate() {
                let before = at.checked_sub(1).map(|before| row[before].0.1);
                let text = line.text.expose();
                written = written.then(separator(before, line, node)).then(vault.write(text, 0..text.len(), marks));
            }
            clip(vault.replace_known(written), LONGEST_NAME)
        };
        let lines = parts.chunk_by(|one, next| share_a_row(one.0, next.0)).map(row).collect();
        AttachmentListing {
            name: clip(vault.redact(self.name()), LONGEST_LABEL),
            lines,
            abridged: self.file.is_abridged,
        }
    }
}

fn share_a_row((line, node): (&Line, &Node), (next, next_node): (&Line, &Node)) -> bool {
    match (node.cell, next_node.cell) {
        (Some(one), Some(other)) => one.0 == other.0 && one.1 <= other.1,
        (None, None) => next.rect.x > line.rect.x && (next.rect.y - line.rect.y).abs() < line.rect.height / 2.0,
        _ => false,
    }
}

/// Empty cells keep their bars, so that each value stays under its heading.
fn separator(before: Option<&Node>, line: &Line, node: &Node) -> Outgoing {
    let column = |node: &Node| node.cell.map(|(_, column)| column);
    let bars = match (before.map_or(Some(1), column), column(node)) {
        (Some(last), Some(own)) => own.saturating_sub(last) as usize,
        _ => usize::from(before.is_some() && !line.continues),
    };
    (0..bars).fold(Outgoing::from(if before.is_some() { " " } else { "" }), |written, _| written.then("| "))
}
