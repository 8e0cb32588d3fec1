//! The page's nodes as the planner sees them.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::echo::TextSpot;
use super::field_edit::letters;
use super::masks::Masks;
use super::outgoing_text::{Outgoing, Provenance};
use super::replacement::{Replacement, Replacements};
use super::scanned_text::ScannedText;
use super::size_budget::{self, LONGEST_LABEL, LONGEST_NAME, MOST_OPTIONS, clip};
use super::value_ref::ValueRef;
use super::vault::{MatchDepth, Vault};
use super::{ElementTarget, Targets, placeholder};
use crate::detect::{FieldFindings, Findings, NodeFindings, Span};
use crate::page::{Draft, Field, FieldKind, Handle, Node, Raw, RawPage, Slice};
use crate::protocol::{Category, Element, Kept, OptionGroup, Rule, Source};

/// Those that tell the planner something.
const INPUT_TYPES: [&str; 16] = [
    "textarea",
    "editor",
    "search",
    "email",
    "tel",
    "url",
    "password",
    "number",
    "range",
    "date",
    "time",
    "datetime-local",
    "month",
    "week",
    "color",
    "file",
];

/// What is remembered of elements from step to step.
#[derive(Clone, Default)]
pub struct ElementIds {
    ids: HashMap<Handle, usize>,
    /// Fields that have asked for a secret or a card number.
    guarded: HashMap<Handle, Category>,
    /// Selects whose options are sent in an order of our own.
    shuffled: HashSet<Handle>,
    order: RandomState,
}

impl ElementIds {
    pub fn note(&mut self, page: &RawPage, findings: &Findings) {
        for (node, field, found) in fields(page, findings) {
            self.shuffled.extend(found.shuffled.then_some(node.handle));
            match found.expects() {
                Some(Category::Secret) => {
                    self.guarded.insert(node.handle, Category::Secret);
                }
                Some(Category::Card) if field.kind == FieldKind::Text => {
                    self.guarded.entry(node.handle).or_insert(Category::Card);
                }
                _ => {}
            }
        }
    }

    fn is_secret(&self, node: &Node) -> bool {
        self.guarded.get(&node.handle) == Some(&Category::Secret)
    }

    fn id(&mut self, handle: Handle) -> Outgoing {
        let next = self.ids.len() + 1;
        Outgoing::from("e").then(*self.ids.entry(handle).or_insert(next))
    }
}

/// The nodes' own strings, with what the detectors found in them.
pub fn texts<'a>(page: &'a RawPage, findings: &'a Findings, vault: &mut Vault) -> Vec<ScannedText<'a>> {
    let mut texts = Vec::new();
    for (node, found) in page.nodes.iter().zip(&findings.nodes) {
        texts.extend([
            text(node, TextSpot::Label, &node.label, &found.label),
            text(node, TextSpot::Context, &node.context, &found.context),
        ]);
    }
    for (node, field, found) in fields(page, findings) {
        texts.push(text(node, TextSpot::Hint, &field.hint, &found.hint));
        texts.extend(
            field.options.iter().zip(&found.options).map(|(option, spans)| text(node, TextSpot::Option, option, spans)),
        );
        texts.push(text(node, TextSpot::Problem, &field.problem, &found.problem));
        texts.extend(
            field.headings().zip(&found.headings).map(|(heading, spans)| text(node, TextSpot::Option, heading, spans)),
        );
        // What is found inside a private value is known too, unless it is that value.
        let inner = found.whole.is_none()
            || found.value.iter().all(|span| span.range.len() < field.value.expose().trim().len());
        if is_new(node, field, vault) && inner {
            texts.push(value_of(node, field, &found.value, vault));
        }
    }
    texts
}

/// Makes the fields' values known, so that they are found wherever else the page shows them.
pub fn learn_values(page: &RawPage, findings: &Findings, memory: &ElementIds, vault: &mut Vault) {
    for (node, field, found) in fields(page, findings) {
        if memory.is_secret(node) {
            let value = found.joined.as_ref().unwrap_or(&field.value).expose();
            if value.trim().len() >= super::matcher::SHORTEST {
                vault.intern(value, Category::Secret, "", MatchDepth::Pieces);
            }
        } else if is_new(node, field, vault) {
            private_value(node, field, found, vault);
        }
    }
}

fn fields<'a>(
    page: &'a RawPage,
    findings: &'a Findings,
) -> impl Iterator<Item = (&'a Node, &'a Field, &'a FieldFindings)> {
    page.nodes
        .iter()
        .zip(&findings.nodes)
        .filter_map(|(node, found)| Some((node, node.field.as_ref()?, found.field.as_ref()?)))
}

fn text<'a>(node: &'a Node, spot: TextSpot, text: &'a Raw, spans: &'a [Span]) -> ScannedText<'a> {
    ScannedText { spot: Some(spot), ..ScannedText::new(text.expose(), spans, &node.origin) }
}

fn value_of<'a>(node: &'a Node, field: &'a Field, spans: &'a [Span], vault: &Vault) -> ScannedText<'a> {
    let spot = TextSpot::Value(vault.echoes.hash((&node.label, &field.identifiers)));
    ScannedText { spot: Some(spot), ..ScannedText::new(field.value.expose(), spans, &node.origin) }
}

/// Whether the field holds just what the model typed, though the page has drawn it anew or filled it in itself.
fn is_echo(node: &Node, field: &Field, vault: &mut Vault) -> bool {
    let found = value_of(node, field, &[], vault);
    let is_whole = |range: &Range<usize>| {
        !found.text[..range.start].chars().chain(found.text[range.end..].chars()).any(char::is_alphanumeric)
    };
    field.kind == FieldKind::Text
        && vault.echoes_in(found).iter().any(|echo| echo.is_distinctive() && is_whole(&echo.range))
}

/// Nothing is to be learnt from what the model wrote, nor from what it edited, which was read before.
fn is_new(node: &Node, field: &Field, vault: &mut Vault) -> bool {
    field.edited.is_none() && field.authored.is_none() && !field.garbled && !is_echo(node, field, vault)
}

/// The value of a field that is private as a whole.
fn private_value(node: &Node, field: &Field, found: &FieldFindings, vault: &mut Vault) -> Option<ValueRef> {
    let (category, text) = (found.whole?, field.value.expose());
    let wording = format!("{} {}", node.label.expose(), field.hint.expose());
    if let Some(joined) = &found.joined {
        let entry = vault.intern(joined.expose(), category, &wording, MatchDepth::Pieces);
        let part = vault.entries[entry].parts.iter().find(|(_, part)| part.expose() == text.trim());
        if let Some(&(part, _)) = part {
            vault.record_origin(ValueRef { entry, part: None }, &node.origin);
            return Some(ValueRef { entry, part: Some(part) });
        }
    }
    // Old forms put their prompt in the value, and hiding it everywhere would hide the label too.
    let prompt = [&node.label, &field.hint].iter().any(|wording| wording.expose().eq_ignore_ascii_case(text));
    let chosen = matches!(field.kind, FieldKind::Select | FieldKind::Slider);
    let search = if prompt || chosen { MatchDepth::Nothing } else { MatchDepth::Pieces };
    Some(vault.recognise(text, category, &wording, search))
}

/// An editor's own text is its value.
fn own_text(node: &Node) -> &[Slice] {
    if node.field.as_ref().is_some_and(|field| field.kind == FieldKind::Text) { &[] } else { &node.text }
}

impl ElementTarget {
    pub(super) fn unsent(page: &RawPage, node: &Node, place: usize) -> Self {
        let text = own_text(node).iter().map(|slice| page.slice(slice)).collect::<Vec<_>>().join(" ");
        Self {
            node: node.clone(),
            place,
            real_name: join(Outgoing::redacted(node.label.expose()), Outgoing::redacted(&text)).into_string().into(),
            sent_name: Outgoing::default(),
            sent_context: Outgoing::default(),
            sent_value: Draft::default(),
            sent_options: Vec::new(),
            user_only: false,
        }
    }
}

pub struct ElementBuilder<'a> {
    pub page: &'a RawPage,
    pub findings: &'a Findings,
    pub marks: &'a [Replacements],
    pub vault: &'a mut Vault,
    pub memory: &'a mut ElementIds,
    pub masks: &'a mut Masks,
}

impl ElementBuilder<'_> {
    pub fn list(mut self) -> (Vec<Element<Outgoing>>, Targets, Vec<Kept>) {
        let (mut elements, mut targets, mut kept) = (Vec::new(), Targets::default(), Vec::new());
        for (place, ((node, found), listed)) in
            self.page.nodes.iter().zip(&self.findings.nodes).zip(size_budget::choose(self.page)).enumerate()
        {
            // A node that is not listed may still draw something that needs a mask.
            if !listed && node.text_rect.is_none() && node.field.is_none() && !found.choice_hidden {
                continue;
            }
            let (element, target) = self.describe(node, place, found);
            if listed && !targets.0.contains_key(&*element.id) {
                targets.0.insert(element.id.to_string(), target);
                let shows_text =
                    |text: &Outgoing| placeholder::blank_placeholders(text).contains(char::is_alphanumeric);
                if shows_text(&element.name) || element.value.as_ref().is_some_and(shows_text) {
                    kept.push(Kept { element_id: element.id.to_string(), bbox: element.bbox, rule: found.kept });
                }
                elements.push(element);
            }
        }
        (elements, targets, kept)
    }

    fn describe(&mut self, node: &Node, place: usize, found: &NodeFindings) -> (Element<Outgoing>, ElementTarget) {
        let id = self.memory.id(node.handle);
        let label_marks = self.vault.replacements(text(node, TextSpot::Label, &node.label, &found.label), Vec::new());
        let label = self.vault.write(node.label.expose(), 0..node.label.expose().len(), &label_marks);
        let mut shown: Vec<_> = own_text(node)
            .iter()
            .map(|slice| {
                self.vault.write(
                    self.page.lines[slice.line].text.expose(),
                    slice.range.clone(),
                    &self.marks[slice.line],
                )
            })
            .collect();
        shown.dedup_by(|a, b| **a == **b && placeholder::tokens(a).next().is_some());
        let context = self.vault.redact(text(node, TextSpot::Context, &node.context, &found.context));

        let mut element = Element {
            name: join(label, Outgoing::joined(shown, " ").unwrap_or_default()),
            role: node.role.into(),
            bbox: node.rect.bbox(),
            checked: node.checked,
            states: node.states.iter().map(|&state| state.into()).collect(),
            context: (!context.is_empty()).then(|| clip(context, LONGEST_LABEL)),
            row: node.cell.map(|(row, _)| row),
            column: node.cell.map(|(_, column)| column),
            id,
            ..Element::default()
        };
        let (mut sent_value, mut sent_options) = (Draft::default(), Vec::new());
        match node.field.as_ref().zip(found.field.as_ref()) {
            Some((field, _)) if field.kind == FieldKind::Toggle => {}
            Some((field, field_findings)) => {
                let caption = if label_marks.hidden.is_empty() { node.label.expose() } else { "" };
                (sent_value, sent_options) = self.describe_field(node, field, field_findings, caption, &mut element);
            }
            None if node.text_rect.is_some() => {
                self.masks.add_face(node, &element.id, label_marks.hidden.first(), self.vault)
            }
            None => {}
        }
        if found.choice_hidden {
            element.checked = None;
            element.states.retain(|state| !matches!(&**state, "focused" | "selected" | "pressed" | "current"));
            element.filled = (node.role == "radio").then_some(true);
            self.masks.add_box(node.rect.grown(3.0), &element.id, Category::Sensitive, "");
        }
        element.name = clip(self.vault.replace_known(element.name), LONGEST_NAME);

        let target = ElementTarget {
            sent_name: element.name.clone(),
            sent_context: element.context.clone().unwrap_or_default(),
            sent_value,
            sent_options,
            user_only: self.memory.guarded.contains_key(&node.handle),
            ..ElementTarget::unsent(self.page, node, place)
        };
        (element, target)
    }

    /// Returns the value and the options as they are sent, the latter in the page's order.
    fn describe_field(
        &mut self,
        node: &Node,
        field: &Field,
        found: &FieldFindings,
        caption: &str,
        element: &mut Element<Outgoing>,
    ) -> (Draft, Vec<String>) {
        let hint_marks = self.vault.replacements(text(node, TextSpot::Hint, &field.hint, &found.hint), Vec::new());
        let hint = self.vault.write(field.hint.expose(), 0..field.hint.expose().len(), &hint_marks);
        element.name = join(std::mem::take(&mut element.name), clip(hint, LONGEST_LABEL));
        element.input_type = INPUT_TYPES.into_iter().find(|kind| *kind == field.input_type).map(Outgoing::from);
        element.expects = found.expects();
        self.masks.add_face(
            node,
            &element.id,
            hint_marks.hidden.first().filter(|_| field.value.is_empty()),
            self.vault,
        );

        if self.memory.is_secret(node) {
            (element.secret, element.filled, element.expects) = (true, Some(!field.value.is_empty()), None);
            if let Some(face) = node.text_rect.filter(|_| !field.value.is_empty()) {
                self.masks.add_box(face, &element.id, Category::Secret, placeholder::SECRET);
            }
            return Default::default();
        }
        let (value, written, mark) = self.value(node, field, found, caption);
        element.value = Some(clip(written, LONGEST_NAME));
        self.masks.add_face(node, &element.id, mark.as_ref(), self.vault);
        // A slider's thumb and a list's highlight show the value without any text.
        if let Some(category) =
            found.whole.filter(|_| field.kind == FieldKind::Slider || (found.shuffled && node.text_rect.is_none()))
        {
            self.masks.add_box(node.rect, &element.id, category, element.value.as_deref().unwrap_or_default());
        }
        if !field.problem.is_empty() {
            element.problem = Some(clip(
                self.vault.redact(text(node, TextSpot::Problem, &field.problem, &found.problem)),
                LONGEST_LABEL,
            ));
        }
        if field.kind != FieldKind::Select && field.options.is_empty() {
            return (value, Vec::new());
        }

        let mut order: Vec<_> = (0..field.options.len()).collect();
        let is_shuffled = self.memory.shuffled.contains(&node.handle);
        if is_shuffled {
            order.sort_by_cached_key(|&option| self.memory.order.hash_one(&field.options[option]));
        }
        let mut sent = vec![Outgoing::default(); order.len()];
        for &index in &order {
            let option =
                ScannedText { caption, ..text(node, TextSpot::Option, &field.options[index], &found.options[index]) };
            sent[index] = clip(self.vault.redact(option), LONGEST_LABEL);
        }
        // They have got their placeholders in a random order, so that of the placeholders tells nothing.
        if is_shuffled {
            order.sort_by_key(|&index| (placeholder::is_placeholder(&sent[index]), sent[index].len(), &*sent[index]));
        }
        element.options = Some(order.iter().take(MOST_OPTIONS).map(|&index| sent[index].clone()).collect());
        element.states.extend((order.len() > MOST_OPTIONS).then(|| "more-options".into()));
        let groups =
            field.groups.iter().zip(&found.headings).filter(|((first, _), _)| *first < MOST_OPTIONS && !is_shuffled);
        for ((first, heading), spans) in groups {
            let name = clip(self.vault.redact(text(node, TextSpot::Option, heading, spans)), LONGEST_LABEL);
            element.option_groups.push(OptionGroup { name, first: *first as u32 });
        }
        (value, sent.into_iter().map(Outgoing::into_string).collect())
    }

    /// A field's value for editing and for sending, and the first thing hidden in it.
    fn value(
        &mut self,
        node: &Node,
        field: &Field,
        found: &FieldFindings,
        caption: &str,
    ) -> (Draft, Outgoing, Option<Replacement>) {
        let whole =
            |value| Replacement { range: 0..0, value, confidence: 1.0, source: Source::Field, rule: Rule::Field };
        let (real, held) =
            (field.value.expose(), ScannedText { caption, ..value_of(node, field, &found.value, self.vault) });
        // What was hidden in an edited value stays so, whatever the edit has done to its label.
        let edited = field.edited.clone().map(|draft| (draft, Provenance::Sent));
        let typed = || Some((self.vault.typed(field.authored.as_ref()?, letters(real)), Provenance::Planner));
        if let Some((draft, provenance)) = edited.or_else(typed) {
            let (written, named) = (Outgoing::new(provenance, &draft.text), self.vault.first_hidden(&draft).map(whole));
            return (draft, written, named);
        }
        let is_echo = is_echo(node, field, self.vault);
        let private = match held.spot.filter(|_| field.garbled) {
            Some(spot) => Some(self.vault.intern_apart(spot, real, 0..real.len(), Category::Private)),
            None if is_echo => None,
            None => private_value(node, field, found, self.vault),
        };
        if let Some(value) = private.filter(|value| !self.vault.is_unhidden(value.entry)) {
            self.vault.record_origin(value, &node.origin);
            self.vault.label(value, caption);
            let kind = real.rsplit_once('.').map(|(_, kind)| kind.to_ascii_uppercase());
            let kind = kind.filter(|kind| {
                field.kind == FieldKind::File && kind.len() <= 4 && kind.bytes().all(|b| b.is_ascii_alphanumeric())
            });
            let name = join(Outgoing::redacted(&self.vault.name(value)), Outgoing::redacted(&kind.unwrap_or_default()));
            let written = self.vault.replace_known(name);
            let draft = Draft { text: written.to_string(), hidden: vec![(0..written.len(), letters(real))] };
            return (draft, written, Some(whole(value)));
        }
        let marks =
            self.vault.replacements(if is_echo { ScannedText { spans: &[], ..held } } else { held }, Vec::new());
        let (draft, written) = self.vault.draft(real, &marks);
        (draft, written, marks.hidden.into_iter().next())
    }
}

/// Both texts, unless one holds the other.
fn join(first: Outgoing, second: Outgoing) -> Outgoing {
    let (first, second) = (first.trimmed(), second.trimmed());
    let holds = |outer: &str, inner: &str| inner.is_empty() || outer.to_lowercase().contains(&inner.to_lowercase());
    match (holds(&first, &second), holds(&second, &first)) {
        (true, _) => first,
        (_, true) => second,
        // The brackets count as the page's, so that a value is found across them.
        _ => first.then(Outgoing::redacted(" (")).then(second).then(Outgoing::redacted(")")),
    }
}
