//! The strings that an element has besides its lines: its label, context, hint, value and options.

use std::collections::HashMap;

use super::field_values::{self, FieldFindings};
use super::text::{FieldPurpose, LabelRelation, LabelledText, TextStream, field_purpose};
use super::text_position::{LineRole, NumberContext, TextPosition};
use super::{Detector, Span, choice_fields, personal_page};
use crate::page::{Field, FieldKind, Node, RawPage};
use crate::protocol::{Category, KeepRule, Level};

#[derive(Default)]
pub struct NodeFindings {
    pub label: Vec<Span>,
    pub context: Vec<Span>,
    pub field: Option<FieldFindings>,
    /// Whether it is ticked is itself personal.
    pub choice_hidden: bool,
    pub kept: KeepRule,
}

/// `placed` and `lines` are the passages of the page's lines, and their spans.
pub fn find(
    detector: &Detector,
    page: &RawPage,
    level: Level,
    placed: &[LabelledText],
    lines: &[Vec<Span>],
) -> anyhow::Result<Vec<NodeFindings>> {
    let place_of = |node: &Node| {
        let shows_data = node.text.iter().any(|slice| placed[slice.line].place.part == LineRole::Data);
        let is_data = node.role == "img" || (shows_data && node.field.is_none());
        TextPosition::of(level, if is_data { LineRole::Data } else { LineRole::Control })
    };
    let purposes = field_values::purposes(page, |node| Some(field_purpose(node.field.as_ref()?, node.label.expose())));
    let copies = LabelLookup::of(page, lines);
    let passages: Vec<_> = page
        .nodes
        .iter()
        .zip(&purposes)
        .flat_map(|(node, purpose)| labelled_texts(node, place_of(node), *purpose))
        .collect();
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
            let (hint, mut value) = (next(), next());
            if field.is_multiline() && purpose != FieldPurpose::Personal(Category::Secret) {
                value = find_in_draft(detector, field.value.expose(), level)?;
            }
            let options = field.options.iter().map(|_| next()).collect();
            let (headings, problem) = (field.headings().map(|_| next()).collect(), next());
            let mut findings =
                FieldFindings { purpose, hint, value, options, headings, problem, ..FieldFindings::default() };
            match field.kind {
                FieldKind::Select => choice_fields::judge_select(field, node.label.expose(), &mut findings),
                _ => field_values::judge(field, &mut findings),
            }
            anyhow::Ok(findings)
        });
        let kept = match node.text.first().map(|slice| slice.line) {
            Some(line) => personal_page::keep_rule(placed[line].text, &placed[line].place, &lines[line]),
            None => personal_page::keep_rule(node.label.expose(), &place_of(node), &label),
        };
        nodes.push(NodeFindings { label, context, field: field.transpose()?, kept, choice_hidden: false });
    }
    field_values::join_boxes(detector, page, &mut nodes)?;
    Ok(nodes)
}

/// An editor is read line by line, as a page is.
fn find_in_draft(detector: &Detector, draft: &str, level: Level) -> anyhow::Result<Vec<Span>> {
    let lines: Vec<_> = draft.split('\n').collect();
    let (mut spans, mut start) = (Vec::new(), 0);
    for (line, found) in lines.iter().zip(detector.find_in_document(&mut TextStream::default(), &lines, level)?) {
        spans.extend(
            found.into_iter().map(|span| Span { range: start + span.range.start..start + span.range.end, ..span }),
        );
        start += line.len() + 1;
    }
    Ok(spans)
}

/// A node's strings, in the order in which `find` takes their spans back. `place` is that of its label.
fn labelled_texts<'a>(node: &'a Node, place: TextPosition<'a>, purpose: Option<FieldPurpose>) -> Vec<LabelledText<'a>> {
    let (label, data) = (node.label.expose(), TextPosition::data(place.level));
    let mut passages = vec![LabelledText::at(place, label), LabelledText::at(data, node.context.expose())];
    let Some(field) = &node.field else { return passages };
    let offered = TextPosition {
        figure: if is_series(field) { NumberContext::Serial } else { NumberContext::Unexplained },
        ..place
    };
    let option = |text| match choice_fields::label_speaks_of(text, label, purpose) {
        true => LabelledText { text, labels: vec![(LabelRelation::Bound, label)], place: data },
        // A text field may suggest what its user has typed before.
        false if field.kind == FieldKind::Text => LabelledText::at(data, text),
        false => LabelledText::at(offered, text),
    };
    let value = match (field.kind, purpose) {
        (_, Some(FieldPurpose::Personal(Category::Secret))) => LabelledText::default(),
        (FieldKind::Select, _) => option(field.value.expose()),
        _ if field.is_multiline() => LabelledText::default(),
        _ => LabelledText::at(data, field.value.expose()),
    };
    passages.extend([LabelledText::at(place, field.hint.expose()), value]);
    passages.extend(field.options.iter().map(|text| option(text.expose())));
    passages.extend(field.headings().chain([&field.problem]).map(|text| LabelledText::at(data, text.expose())));
    passages
}

/// Whether a select offers a run of days, years or the like.
fn is_series(field: &Field) -> bool {
    let numbers: Vec<_> = field.options.iter().filter_map(|option| option.expose().parse::<u16>().ok()).collect();
    numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
}

/// Labels and contexts are mostly copied from the page's lines, which were read with their own labels beside them.
struct LabelLookup<'a> {
    lines: HashMap<&'a str, &'a [Span]>,
    private: Vec<(&'a str, &'a [Span])>,
}

impl<'a> LabelLookup<'a> {
    fn of(page: &'a RawPage, spans: &'a [Vec<Span>]) -> Self {
        let all = || page.lines.iter().zip(spans).map(|(line, spans)| (line.text.expose(), spans.as_slice()));
        let private: Vec<_> = all().filter(|(_, spans)| !spans.is_empty()).collect();
        Self { lines: all().chain(private.iter().copied()).collect(), private }
    }

    fn is_new(&self, passage: &LabelledText) -> bool {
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
