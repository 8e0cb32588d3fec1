//! Plain text that arrives line by line, where earlier lines say what later ones hold.

use std::ops::Range;

use super::delimited_table::{DelimitedTable, SEPARATORS, figure_under};
use super::patterns::postal_address;
use super::tokens::Tokens;
use super::{LabelRelation, LabelledText, Normalised, find_by_rules, span_merge, trust};
use crate::detect::Span;
use crate::protocol::{Category, Rule, Source};

const MOST_ADDRESS_LINE_BYTES: usize = 120;

/// Gives the same spans however the lines are divided among its calls.
#[derive(Default)]
pub struct TextStream {
    previous: String,
    table: Option<DelimitedTable>,
    inside_key: bool,
    inside_address: bool,
}

impl TextStream {
    /// The spans of the next lines, which have no line endings. `find` is the detector.
    pub fn read(
        &mut self,
        lines: &[&str],
        find: impl FnOnce(&[LabelledText]) -> anyhow::Result<Vec<Vec<Span>>>,
    ) -> anyhow::Result<Vec<Vec<Span>>> {
        // Each passage's line, its bytes there, and its column's header.
        let mut places: Vec<(usize, Range<usize>, Option<String>)> = Vec::new();
        for (number, line) in lines.iter().enumerate() {
            let cells = self.cells(line);
            if cells.is_empty() {
                places.push((number, 0..line.len(), None));
            }
            places.extend(cells.into_iter().map(|(cell, header)| (number, cell, Some(header))));
        }
        let above = |number: usize| number.checked_sub(1).map_or(self.previous.as_str(), |above| lines[above]);
        let passages: Vec<LabelledText> = places
            .iter()
            .map(|(number, bytes, header)| LabelledText {
                text: &lines[*number][bytes.clone()],
                labels: match header {
                    Some(header) => vec![(LabelRelation::Bound, header)],
                    None => as_label(above(*number)).into_iter().collect(),
                },
                ..LabelledText::default()
            })
            .collect();

        let mut found = vec![Vec::new(); lines.len()];
        for ((number, bytes, header), spans) in places.iter().zip(find(&passages)?) {
            let moved =
                |span: Span| Span { range: span.range.start + bytes.start..span.range.end + bytes.start, ..span };
            let figure = header.as_ref().and_then(|header| figure_under(header, &lines[*number][bytes.clone()]));
            let is_whole = |figure: &Span| spans.iter().any(|span| span.range.len() >= figure.range.len());
            found[*number].extend(
                figure.filter(|figure| !is_whole(figure)).map_or(spans, |figure| vec![figure]).into_iter().map(moved),
            );
            if header.is_some() && bytes.start == 0 {
                // A label may be in the cell before its value, and an unquoted separator may cut a value in two.
                let line = lines[*number];
                let straddles = |span: &Span| {
                    span.source != Source::Rule || line[span.range.clone()].contains(SEPARATORS.map(char::from))
                };
                found[*number].extend(find_by_rules(line).into_iter().filter(straddles));
            }
        }
        if let Some(last) = lines.last() {
            (*last).clone_into(&mut self.previous);
        }
        Ok(lines.iter().zip(found).map(|(line, spans)| self.carry_on(line, spans)).collect())
    }

    /// The cells of a table's row with their headers, or nothing for any other line.
    fn cells(&mut self, line: &str) -> Vec<(Range<usize>, String)> {
        if let Some(cells) = self.table.as_mut().and_then(|table| table.row(line)) {
            return cells;
        }
        self.table = DelimitedTable::under(line).or(self.table.take());
        Vec::new()
    }

    /// Adds the lines that carry on a private key or an address.
    fn carry_on(&mut self, line: &str, mut spans: Vec<Span>) -> Vec<Span> {
        let start = line.len() - line.trim_start().len();
        let end = start + line.trim().trim_end_matches([',', '.']).len();
        let whole = |category, confidence| Span::new(start..end, category, confidence, Rule::Shape);
        if line.contains("PRIVATE KEY") && line.contains("-----") {
            self.inside_key = !line.contains("-----END");
        } else if line.trim().contains(' ') && !line.contains(':') {
            self.inside_key = false;
        } else if self.inside_key && start < end {
            spans.push(whole(Category::Secret, trust::KEY));
        }
        let mut is_complete = false;
        if line.len() <= MOST_ADDRESS_LINE_BYTES {
            let normalised = Normalised::new(&line[start..end]);
            let text = Tokens::new(&normalised.text);
            is_complete = (0..text.len()).any(|at| postal_address::postcode(&text, at).is_some());
            let unclaimed = spans.iter().all(|span| matches!(span.category, Category::Address | Category::Name));
            if self.inside_address && unclaimed && start < end && postal_address::rest(&text, 0) == text.len() {
                spans.push(whole(Category::Address, trust::ADDRESS));
            }
        }
        let spans = span_merge::merge(line, spans);
        let ends_line = |span: &Span| span.category == Category::Address && span.range.end >= end;
        self.inside_address = !is_complete && spans.last().is_some_and(ends_line);
        spans
    }
}

/// A line that is nothing but a label speaks for the next.
fn as_label(line: &str) -> Option<(LabelRelation, &str)> {
    let line = line.trim();
    match line.split_once(':') {
        Some((label, rest)) => rest.chars().all(|c| c == '*' || c == '-').then_some((LabelRelation::Beside, label)),
        None => Some((LabelRelation::Above, line)),
    }
}
