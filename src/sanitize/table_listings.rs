//! What a request says of each table: its id, its size, and those of its headings that may be sent.

use std::collections::HashMap;

use super::echo::TextSpot;
use super::outgoing_text::{Outgoing, Provenance};
use super::scanned_text::ScannedText;
use super::site_levels::SiteLevels;
use super::size_budget::clip;
use super::vault::Vault;
use crate::detect::text::LabelledText;
use crate::detect::{Detector, Findings, LineRole, Span, TextPosition};
use crate::page::{Line, Origin, Raw, RawPage};
use crate::protocol::{ColumnKind, ColumnListing, TableListing};

const LONGEST_HEADING: usize = 80;

/// A table without its cells, unsanitized.
#[derive(Clone, Debug)]
pub struct TableShape {
    pub id: String,
    pub origin: Origin,
    pub title: Raw,
    pub columns: Vec<(Vec<Raw>, ColumnKind)>,
    /// The markup calls them headings, and no mark of the user's could lie on them.
    pub trusts_headings: bool,
    pub rows: usize,
    pub is_partial: bool,
}

/// What the detectors have found in each title and heading, by its table's id.
#[derive(Clone, Default)]
pub struct TableHeadings(HashMap<(String, Raw), Vec<Span>>);

impl TableHeadings {
    /// A text that has been on screen keeps the strictest findings that it had there, among its neighbours and the user's marks.
    /// One that has not is judged alone if it is certainly a heading, and is otherwise not sent.
    pub(super) fn judge(
        &mut self,
        tables: &[TableShape],
        detector: &Detector,
        (page, findings): (&RawPage, &Findings),
        levels: &SiteLevels,
    ) -> anyhow::Result<()> {
        for table in tables {
            let headings =
                table.columns.iter().flat_map(|(headings, _)| headings).map(|text| (text, table.trusts_headings));
            for (text, is_heading) in headings.chain([(&table.title, false)]) {
                let key = (table.id.clone(), text.clone());
                // On a card, the label begins the line of its figure.
                let is_label = |rest: &str| *text != table.title && rest.contains(char::is_numeric);
                let shows_it = |line: &Line| {
                    let rest = line.text.expose().strip_prefix(text.expose());
                    line.origin.as_str() == table.origin.as_str()
                        && rest.is_some_and(|rest| rest.is_empty() || is_label(rest))
                };
                let on_screen = page.lines.iter().zip(&findings.lines).filter(|(line, _)| shows_it(line));
                let judged = on_screen.map(|(_, spans)| cut_at(text.expose().len(), spans));
                let hidden_bytes = |spans: &Vec<Span>| spans.iter().map(|span| span.range.len()).sum::<usize>();
                if let Some(spans) = judged.chain(self.0.get(&key).cloned()).max_by_key(hidden_bytes) {
                    self.0.insert(key, spans);
                } else if is_heading {
                    let position =
                        TextPosition::of(levels.of(&table.origin).max(findings.privacy.level), LineRole::Head);
                    self.0.insert(key, detector.find(&[LabelledText::at(position, text.expose())])?.concat());
                }
            }
        }
        Ok(())
    }

    fn scanned<'a>(&'a self, table: &'a TableShape, text: &'a Raw) -> Option<ScannedText<'a>> {
        let spans = self.0.get(&(table.id.clone(), text.clone()))?;
        Some(ScannedText { spot: Some(TextSpot::Table), ..ScannedText::new(text.expose(), spans, &table.origin) })
    }

    pub(super) fn texts<'a>(&'a self, tables: &'a [TableShape]) -> impl Iterator<Item = ScannedText<'a>> {
        tables.iter().flat_map(move |table| {
            let headings = table.columns.iter().flat_map(|(headings, _)| headings);
            headings.chain([&table.title]).filter_map(move |text| self.scanned(table, text))
        })
    }

    pub(super) fn write(&self, table: &TableShape, vault: &mut Vault) -> TableListing<Outgoing> {
        let mut name = |texts: &[Raw]| {
            let written: Vec<_> =
                texts.iter().filter_map(|text| self.scanned(table, text)).map(|text| vault.redact(text)).collect();
            clip(vault.replace_known(Outgoing::joined(written, " / ").unwrap_or_default()), LONGEST_HEADING)
        };
        TableListing {
            id: Outgoing::new(Provenance::Ours, &table.id),
            name: name(std::slice::from_ref(&table.title)),
            rows: table.rows as u32,
            columns: table
                .columns
                .iter()
                .map(|(headings, kind)| ColumnListing { name: name(headings), kind: *kind })
                .collect(),
            partial: table.is_partial,
        }
    }
}

fn cut_at(end: usize, spans: &[Span]) -> Vec<Span> {
    let begun = spans.iter().filter(|span| span.range.start < end);
    begun.map(|span| Span { range: span.range.start..span.range.end.min(end), ..span.clone() }).collect()
}
