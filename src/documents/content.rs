//! What a document holds. Its text `T` is a `String` in the process that parses it, and `Raw` everywhere else.

use serde::{Deserialize, Serialize};

use crate::language::{sentence, tr};
use crate::page::{Handle, Line, Markup, Node, Raw, RawPage, RawTable, Rect, Slice, Word};
use crate::protocol::Viewport;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DocumentKind {
    Pdf,
    Picture,
    /// A CSV file or a workbook. Its pages are nothing but their text, and cannot be drawn.
    Sheet,
}

#[derive(Serialize, Deserialize)]
pub struct Content<T = Raw, Table = RawTable> {
    pub kind: DocumentKind,
    pub pages: Vec<DocumentPage<T>>,
    pub tables: Vec<Table>,
    /// The pages of a long sheet end before its tables do.
    pub is_abridged: bool,
}

/// Lengths are in points, from the page's top left corner.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
#[serde(rename_all = "camelCase")]
pub struct DocumentPage<T = Raw> {
    pub size: (f32, f32),
    /// In reading order.
    pub lines: Vec<TextLine<T>>,
    pub pictures: Vec<Rect>,
    /// It is a scan, whose text has not been read.
    pub is_unread: bool,
}

/// Words that stand together on one row, such as one line of a cell.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = String)))]
pub struct TextLine<T = Raw> {
    pub text: T,
    pub rect: Rect,
    /// One for each word between the text's spaces.
    pub words: Vec<Rect>,
    /// The headings of its column.
    pub labels: Vec<T>,
    pub markup: Markup,
    /// See `Line::look`.
    pub look: u32,
    pub continues: bool,
    /// The key of its table.
    pub table: Option<u32>,
    /// Row and column in its table, from 1.
    pub cell: Option<(u32, u32)>,
}

/// What becomes a `RawTable` on the other side of the pipe.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FoundTable {
    pub key: u32,
    pub title: String,
    pub headings: Vec<Vec<String>>,
    /// They are words over columns of figures, which is as sure as a document can be.
    pub headings_marked_up: bool,
    pub rows: Vec<Vec<String>>,
    pub footer_rows: usize,
    pub spanning_rows: usize,
    pub claimed_rows: usize,
    pub is_partial: bool,
    pub is_scanned: bool,
}

impl Content {
    /// For a task: the largest, in their own order.
    pub fn main_tables(&self) -> Vec<RawTable> {
        let mut tables: Vec<_> = self.tables.iter().collect();
        tables.sort_by_key(|table| std::cmp::Reverse(table.rows.len()));
        let left_out = tables.split_off(tables.len().min(super::MOST_TABLES));
        tables.sort_by_key(|table| table.key);
        let has_lost_twin = |table: &RawTable| left_out.iter().any(|other| other.headings == table.headings);
        tables
            .into_iter()
            .map(|table| RawTable { is_partial: table.is_partial || has_lost_twin(table), ..table.clone() })
            .collect()
    }

    /// What a reader should know before the first page, if anything.
    pub fn note(&self) -> String {
        match self.kind {
            _ if self.pages.is_empty() => sentence(&tr!("document-empty")),
            DocumentKind::Sheet if self.is_abridged => tr!("document-abridged"),
            DocumentKind::Pdf => tr!("document-pages", count = self.pages.len()),
            _ => String::new(),
        }
    }
}

impl DocumentPage {
    /// For the viewer, which needs no word's own box.
    pub fn exposed(&self) -> DocumentPage<String> {
        let line = |line: &TextLine| TextLine {
            text: line.text.expose().into(),
            rect: line.rect,
            words: Vec::new(),
            labels: line.labels.iter().map(|label| label.expose().into()).collect(),
            markup: line.markup,
            look: line.look,
            continues: line.continues,
            table: line.table,
            cell: line.cell,
        };
        let lines = self.lines.iter().map(line).collect();
        DocumentPage { size: self.size, lines, pictures: self.pictures.clone(), is_unread: self.is_unread }
    }

    /// For the detectors, at so many pixels to the point. Its origin is opaque, and it has no snapshot.
    pub fn to_raw_page(&self, scale: f32) -> RawPage {
        let [width, height] = [self.size.0, self.size.1].map(|side| (side * scale).ceil() as u32);
        let mut page = RawPage { viewport: Viewport { width, height, ..Viewport::default() }, ..RawPage::default() };
        for (at, line) in self.lines.iter().enumerate() {
            let (text, rect) = (line.text.expose(), line.rect.scaled(scale));
            let mut start = 0;
            let word = |(word, rect): (&str, &Rect)| {
                let range = start..start + word.len();
                start = range.end + 1;
                Word { range, rect: rect.scaled(scale) }
            };
            // A field's value is one word, spaces and all.
            let words = match text.split(' ').count() == line.words.len() {
                true => text.split(' ').zip(&line.words).map(word).collect(),
                false => vec![Word { range: 0..text.len(), rect }],
            };
            let whole = vec![Slice { line: at, range: 0..text.len() }];
            let node = Node::text(Handle::Dom { frame: 0, key: at as u32 }, whole, rect, Default::default());
            page.nodes.push(Node { cell: line.cell, ..node });
            page.lines.push(Line {
                text: line.text.clone(),
                words,
                rect,
                labels: line.labels.clone(),
                markup: line.markup,
                look: line.look,
                continues: line.continues && at > 0,
                ..Line::default()
            });
        }
        page
    }
}
