//! What fields hold. Text in a one-line field is private whatever it looks like, except in a search box.

use std::ops::Range;

use super::nearest_label::share_row;
use super::text::{FieldPurpose, LabelledText};
use super::{Detector, NodeFindings, Span};
use crate::page::{Field, FieldKind, Node, Raw, RawPage};
use crate::protocol::{Category, Rule};

/// A field that takes more than this is not one box of a longer value.
const LONGEST_BOX: usize = 6;

#[derive(Default)]
pub struct FieldFindings {
    pub purpose: FieldPurpose,
    pub hint: Vec<Span>,
    /// What the value holds, judged as any other text is.
    pub value: Vec<Span>,
    pub options: Vec<Vec<Span>>,
    pub headings: Vec<Vec<Span>>,
    pub problem: Vec<Span>,
    /// Set where the whole value is private.
    pub whole: Option<Category>,
    /// For one box of several: what they hold together.
    pub joined: Option<Raw>,
    /// The order of the options would tell which one is chosen.
    pub shuffled: bool,
}

impl FieldFindings {
    pub fn expects(&self) -> Option<Category> {
        match self.purpose {
            FieldPurpose::Personal(category) => Some(category),
            FieldPurpose::Search | FieldPurpose::Other => None,
        }
    }
}

/// Each node's purpose. Boxes that share one value share its purpose, though only the first has a label.
pub fn purposes(page: &RawPage, own: impl Fn(&Node) -> Option<FieldPurpose>) -> Vec<Option<FieldPurpose>> {
    let secret = FieldPurpose::Personal(Category::Secret);
    let concealed = |node: &Node| node.field.as_ref().is_some_and(|field| field.concealed);
    let mut purposes: Vec<_> =
        page.nodes.iter().map(|node| if concealed(node) { Some(secret) } else { own(node) }).collect();
    for boxes in rows_of_boxes(page) {
        let stated = boxes
            .iter()
            .filter_map(|&index| purposes[index])
            .find(|purpose| matches!(purpose, FieldPurpose::Personal(_)));
        let one_letter = |&index: &usize| capacity(&page.nodes[index]) == Some(1);
        let code = (matches!(boxes.len(), 4..=8) && boxes.iter().all(one_letter)).then_some(secret);
        for &index in &boxes {
            if purposes[index] == Some(FieldPurpose::Other) {
                purposes[index] = stated.or(code).or(purposes[index]);
            }
        }
    }
    purposes
}

pub fn judge(field: &Field, findings: &mut FieldFindings) {
    let value = field.value.expose();
    let covering = covering(value, &findings.value).filter(|span| !span.category.is_neutral());
    let proven = covering.filter(|span| span.rule == Rule::Shape).map(|span| span.category);
    findings.whole = match (field.kind, findings.purpose) {
        _ if value.trim().is_empty() => None,
        (FieldKind::Toggle, _) | (_, FieldPurpose::Search) => None,
        (FieldKind::File, _) => Some(Category::Private),
        (FieldKind::Slider, _) => findings.expects(),
        // Many a log-in takes an email address as its user name. Any other field is taken at its word.
        (_, FieldPurpose::Personal(Category::Username)) => proven.or(Some(Category::Username)),
        (_, FieldPurpose::Personal(category)) => Some(category),
        (_, FieldPurpose::Other) if field.is_multiline() => None,
        (_, FieldPurpose::Other) => Some(covering.map_or(Category::Private, |span| span.category)),
    };
}

/// Reads each row of filled boxes as the one value that it is.
pub fn join_boxes(detector: &Detector, page: &RawPage, nodes: &mut [NodeFindings]) -> anyhow::Result<()> {
    for boxes in rows_of_boxes(page) {
        let purpose = |index: usize| nodes[index].field.as_ref().map(|field| field.purpose);
        let value = |&index: &usize| page.nodes[index].field.as_ref().map_or("", |field| field.value.expose().trim());
        let values: Vec<_> = boxes.iter().map(value).collect();
        if values.contains(&"") || boxes.iter().any(|&index| purpose(index) != purpose(boxes[0])) {
            continue;
        }
        let joined = values.join(if values.iter().all(|value| value.chars().count() == 1) { "" } else { " " });
        let spans = detector.text.find(&[LabelledText::plain(&joined)])?.concat();
        let shaped = covering(&joined, &spans).map(|span| span.category);
        for &index in &boxes {
            if let Some(field) = &mut nodes[index].field {
                field.whole = field.expects().or(shaped).or(Some(Category::Private));
                field.purpose =
                    field.whole.filter(|&whole| whole == Category::Card).map_or(field.purpose, FieldPurpose::Personal);
                field.joined = Some(joined.as_str().into());
            }
        }
    }
    Ok(())
}

fn covering<'a>(text: &str, spans: &'a [Span]) -> Option<&'a Span> {
    let outside = |range: &Range<usize>| text[..range.start].chars().chain(text[range.end..].chars());
    spans.iter().find(|span| !outside(&span.range).any(char::is_alphanumeric))
}

/// How many characters a small text field takes: its stated limit, or a guess from its shape.
fn capacity(node: &Node) -> Option<usize> {
    let field = node.field.as_ref().filter(|field| field.kind == FieldKind::Text && !field.search)?;
    let by_shape = match node.rect.width / node.rect.height {
        ..1.3 if field.value.expose().chars().count() <= 1 => Some(1),
        ..3.5 if field.value.expose().chars().count() <= LONGEST_BOX => Some(LONGEST_BOX),
        _ => None,
    };
    field.max_length.or(by_shape).filter(|&length| length <= LONGEST_BOX)
}

/// Small fields that stand close together in a row, with no more than a dash or a slash between them.
fn rows_of_boxes(page: &RawPage) -> Vec<Vec<usize>> {
    let is_separator = |node: &Node| {
        node.role == "text" && !node.text.iter().any(|slice| page.slice(slice).contains(char::is_alphanumeric))
    };
    let nodes: Vec<_> = page.nodes.iter().enumerate().filter(|(_, node)| !is_separator(node)).collect();
    let rows = nodes.chunk_by(|(_, a), (_, b)| {
        let close = share_row(a.rect, b.rect) && (b.rect.x - a.rect.right()).abs() < 1.5 * a.rect.height;
        close && capacity(a).is_some() && capacity(b).is_some()
    });
    rows.filter(|row| row.len() > 1).map(|row| row.iter().map(|(index, _)| *index).collect()).collect()
}
