//! The strings that an element has besides its lines: its label, context, hint, value and options.

use std::collections::HashMap;

use super::fields::{self, FieldFindings};
use super::text::{Passage, Purpose, Tie, field_purpose};
use super::{Detector, Span, choices};
use crate::page::{FieldKind, Node, RawPage};
use crate::protocol::Category;

#[derive(Default)]
pub struct NodeFindings {
    pub label: Vec<Span>,
    pub context: Vec<Span>,
    pub field: Option<FieldFindings>,
    /// Whether it is ticked is itself personal.
    pub veiled: bool,
}

pub fn find(detector: &Detector, page: &RawPage, lines: &[Vec<Span>]) -> anyhow::Result<Vec<NodeFindings>> {
    let purposes = fields::purposes(page, |node| Some(field_purpose(node.field.as_ref()?, node.label.expose())));
    let copies = Copies::of(page, lines);
    let passages: Vec<_> =
        page.nodes.iter().zip(&purposes).flat_map(|(node, purpose)| passages(node, *purpose)).collect();
    let unread: Vec<_> = passages.iter().filter(|passage| copies.is_new(passage)).cloned().collect();
    let mut read = detector.find(&unread)?.into_iter();
    let mut found = passages.iter().map(|passage| {
        let spans = if copies.is_new(passage) { read.next().unwrap_or_default() } else { Vec::new() };
        copies.carry_over(passage.text, spans)
    });
    let mut next = || found.next().unwrap_or_default();

    let mut nodes = Vec::with_capacity(page.nodes.len());
    for (node, purpose) in page.nodes.iter().zip(purposes) {
        let (label, context) = (next(), next());
        let field = node.field.as_ref().zip(purpose).map(|(field, purpose)| {
            let (hint, value) = (next(), next());
            let options = field.options.iter().map(|_| next()).collect();
            let mut findings = FieldFindings { purpose, hint, value, options, ..FieldFindings::default() };
            match field.kind {
                FieldKind::Select => choices::judge_select(field, node.label.expose(), &mut findings),
                _ => fields::judge(field, &mut findings),
            }
            findings
        });
        nodes.push(NodeFindings { label, context, field, veiled: false });
    }
    fields::join_boxes(detector, page, &mut nodes)?;
    Ok(nodes)
}

/// A node's strings, in the order in which `find` takes their spans back.
fn passages(node: &Node, purpose: Option<Purpose>) -> Vec<Passage<'_>> {
    let plain = |text| Passage { text, labels: Vec::new() };
    let mut passages = vec![plain(node.label.expose()), plain(node.context.expose())];
    let Some(field) = &node.field else { return passages };
    let label = node.label.expose();
    let option = |text| match choices::label_speaks_of(text, label, purpose) {
        true => Passage { text, labels: vec![(Tie::Bound, label)] },
        false => plain(text),
    };
    let value = match (field.kind, purpose) {
        (_, Some(Purpose::Personal(Category::Secret))) => plain(""),
        (FieldKind::Select, _) => option(field.value.expose()),
        _ => plain(field.value.expose()),
    };
    passages.extend([plain(field.hint.expose()), value]);
    passages.extend(field.options.iter().map(|text| option(text.expose())));
    passages
}

/// Labels and contexts are mostly copied from the page's lines, which were read with their own labels beside them.
struct Copies<'a> {
    lines: HashMap<&'a str, &'a [Span]>,
    private: Vec<(&'a str, &'a [Span])>,
}

impl<'a> Copies<'a> {
    fn of(page: &'a RawPage, spans: &'a [Vec<Span>]) -> Self {
        let all = || page.lines.iter().zip(spans).map(|(line, spans)| (line.text.expose(), spans.as_slice()));
        let private: Vec<_> = all().filter(|(_, spans)| !spans.is_empty()).collect();
        Self { lines: all().chain(private.iter().copied()).collect(), private }
    }

    fn is_new(&self, passage: &Passage) -> bool {
        !passage.text.is_empty() && (!passage.labels.is_empty() || !self.lines.contains_key(passage.text))
    }

    /// Adds the spans of each line that the text quotes.
    fn carry_over(&self, text: &str, mut spans: Vec<Span>) -> Vec<Span> {
        if let Some(copied) = self.lines.get(text).filter(|_| spans.is_empty()) {
            return copied.to_vec();
        }
        for (line, copied) in self.private.iter().filter(|(line, _)| line.len() < text.len()) {
            for (start, _) in text.match_indices(line) {
                let joined = text[..start].ends_with(char::is_alphanumeric)
                    || text[start + line.len()..].starts_with(char::is_alphanumeric);
                for span in copied.iter().filter(|_| !joined) {
                    let range = start + span.range.start..start + span.range.end;
                    if spans.iter().all(|other| other.range.start > range.start || other.range.end < range.end) {
                        spans.push(Span { range, ..span.clone() });
                    }
                }
            }
        }
        spans
    }
}
