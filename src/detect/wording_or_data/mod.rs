//! Tells a site's wording from a person's data by structure. Whatever is in doubt is data.

mod columns;
mod medical_records;
mod menus_and_notices;
mod public_numbers;
mod repeated_patterns;

use std::collections::{HashMap, HashSet};

use self::repeated_patterns::Slots;
use super::nearest_label::{LabelLayout, share_row};
use super::personal_page::unknown_words::is_unknown;
use super::text::label_kind::is_interface_text;
use super::text::{LabelledText, with_tokens};
use super::text_position::{LineRole, NumberContext, TextPosition};
use crate::page::{FieldKind, Markup, Node};
use crate::protocol::Level;

/// A longer entry of a menu is a message's subject or the like, and a longer label a sentence.
const MOST_WORDS: usize = 6;

pub struct Structure<'a> {
    layout: &'a LabelLayout<'a>,
    level: Level,
    slots: Slots,
    parts: Vec<LineRole>,
    figures: Vec<NumberContext>,
}

impl<'a> Structure<'a> {
    pub fn of(layout: &'a LabelLayout<'a>, level: Level) -> Self {
        let slots = Slots::of(layout);
        let figures = public_numbers::find(layout, &slots);
        let mut structure = Self { layout, level, slots, parts: Vec::new(), figures };
        let mut copies: HashMap<&str, usize> = HashMap::new();
        structure.lines().for_each(|line| *copies.entry(layout.text(line)).or_default() += 1);
        structure.parts =
            structure.lines().map(|line| structure.stated_part(line, copies[layout.text(line)])).collect();
        structure.note_labels_of_fields();
        structure.infer_labels();
        structure.note_bare_wording();
        structure
    }

    pub fn labelled_text(&self, line: usize) -> LabelledText<'a> {
        let (part, figure) = (self.parts[line], self.figures[line]);
        let label = if part == LineRole::Data { self.label_of(line) } else { None };
        let place = TextPosition { level: self.level, part, label: label.unwrap_or_default(), figure };
        LabelledText { place, ..self.layout.labelled_text(line) }
    }

    fn lines(&self) -> std::ops::Range<usize> {
        0..self.layout.page.lines.len()
    }

    fn markup(&self, line: usize) -> Markup {
        self.layout.page.lines[line].markup
    }

    fn is_short(&self, line: usize) -> bool {
        self.layout.text(line).split(' ').filter(|word| word.contains(char::is_alphanumeric)).count() <= MOST_WORDS
    }

    fn is_cell(&self, line: usize) -> bool {
        self.markup(line) == Markup::Cell || self.layout.head_of(line).is_some()
    }

    /// What markup, a colon or a control makes of a line.
    fn stated_part(&self, line: usize, copies: usize) -> LineRole {
        let (layout, controls) = (self.layout, self.layout.controls_in(line));
        let is_entry = (self.is_short(line) || controls > 1) && !layout.shares_its_control(line);
        match self.markup(line) {
            _ if layout.is_head(line) => LineRole::Head,
            Markup::Menu if is_entry && controls > 0 => LineRole::Menu,
            Markup::Heading => LineRole::Heading,
            _ if controls > 0 => {
                let is_own_text = self.is_cell(line) || !is_entry;
                let is_action = || {
                    with_tokens(layout.text(line), |text| {
                        is_interface_text(text, 0..text.len())
                            || (copies > 1
                                && is_entry
                                && !(0..text.len()).any(|at| is_unknown(text, at) || text[at].has_digit()))
                    })
                };
                match is_own_text {
                    true if !is_action() => LineRole::Data,
                    false if controls > 2 || self.is_in_a_bar(line) => LineRole::Menu,
                    _ => LineRole::Control,
                }
            }
            Markup::Footer => LineRole::Help,
            Markup::Menu if is_entry && layout.reads_as_label(line) => LineRole::Label,
            Markup::Term => LineRole::Label,
            _ if layout.has_colon(line) && self.is_short(line) && !self.is_cell(line) => LineRole::Label,
            _ => LineRole::Data,
        }
    }

    /// A checkbox is left out, since it takes its name from whatever record it stands by.
    fn note_labels_of_fields(&mut self) {
        let asks = |node: &&Node| node.field.as_ref().is_some_and(|field| field.kind != FieldKind::Toggle);
        let labels: HashSet<_> = self.layout.page.nodes.iter().filter(asks).map(|node| node.label.expose()).collect();
        for line in self.lines() {
            let names_a_field = labels.contains(self.layout.text(line)) && self.is_short(line) && !self.is_cell(line);
            if names_a_field && self.parts[line] == LineRole::Data {
                self.parts[line] = LineRole::Label;
            }
        }
    }

    /// Three or more controls in a row. A longer one may be an entry in a calendar.
    fn is_in_a_bar(&self, line: usize) -> bool {
        let is_entry = |other: &usize| self.layout.controls_in(*other) > 0 && self.is_short(*other);
        let reach = |step: fn(&LabelLayout<'a>, usize) -> Option<usize>| {
            std::iter::successors(Some(line), |&at| step(self.layout, at).filter(is_entry)).take(3).count() - 1
        };
        self.layout.text(line).split(' ').count() <= 2
            && reach(LabelLayout::left_of) + reach(LabelLayout::right_of) >= 2
    }

    /// A line is a label if it reads as one, or if many of those in its slot or of its look do.
    fn infer_labels(&mut self) {
        let layout = self.layout;
        let could_be = |line: usize| self.is_short(line) && !layout.has_digit(line) && !self.is_cell(line);
        let is_seed = |line: usize| {
            let is_value = layout.left_of(line).is_some_and(|left| self.parts[left] == LineRole::Label);
            self.parts[line] == LineRole::Label || (could_be(line) && layout.reads_as_label(line) && !is_value)
        };
        let mut looks: HashMap<u32, Vec<usize>> = HashMap::new();
        self.lines().for_each(|line| looks.entry(layout.page.lines[line].look).or_default().push(line));
        let mostly_labels = |lines: &&Vec<usize>| {
            let seeds = lines.iter().filter(|&&line| is_seed(line)).count();
            let fitting = lines.iter().filter(|&&line| could_be(line)).count();
            5 * seeds >= 2 * lines.len() && 5 * fitting >= 4 * lines.len()
        };
        let in_groups = self.slots.all.iter().chain(looks.values()).filter(mostly_labels).flatten().copied();
        let has_value = |line: &usize| {
            [layout.right_of(*line), layout.below(*line), layout.above(*line)]
                .into_iter()
                .flatten()
                .any(|other| !is_seed(other))
        };
        let alone = self.lines().filter(|&line| is_seed(line) && self.slots.around(line).len() < 3).filter(has_value);
        let mut labels: Vec<_> = in_groups.chain(alone).filter(|&line| could_be(line)).collect();
        labels.sort_unstable();
        let is_a_name = |line: usize| {
            with_tokens(layout.text(line), |text| text.len() > 1 && (0..text.len()).all(|at| is_unknown(text, at)))
        };
        for line in labels.into_iter().filter(|&line| !is_a_name(line)) {
            // Reading from the left, what follows a label is its value.
            if self.parts[line] == LineRole::Data && self.label_beside(line).is_none() {
                self.parts[line] = LineRole::Label;
            }
        }
    }

    fn label_beside(&self, line: usize) -> Option<usize> {
        let layout = self.layout;
        let mut first = line;
        while first > 0 && layout.page.lines[first].continues && layout.left_of(first).is_none() && line - first < 4 {
            first -= 1;
        }
        let is_level = |left: &usize| share_row(layout.rect(*left), layout.rect(first));
        layout.left_of(first).filter(|left| self.parts[*left] == LineRole::Label && is_level(left))
    }

    fn label_of(&self, line: usize) -> Option<&'a str> {
        let layout = self.layout;
        let bound = layout.page.lines[line].labels.first().map(|label| label.expose());
        if self.markup(line) == Markup::Cell {
            return bound;
        }
        let is_free = |&label: &usize| {
            let answered = layout
                .right_of(label)
                .is_some_and(|right| self.label_beside(right) == Some(label) && self.parts[right] == LineRole::Data);
            matches!(self.parts[label], LineRole::Label | LineRole::Head) && !answered
        };
        let gap = |other: usize| (layout.rect(other).centre().1 - layout.rect(line).centre().1).abs();
        // The tiles of a dashboard put the label under its value.
        let below = layout
            .below(line)
            .filter(is_free)
            .filter(|&below| layout.below(below).is_none_or(|next| gap(next) > 2.2 * gap(below)));
        let stacked = [layout.above(line).filter(is_free), below]
            .into_iter()
            .flatten()
            .min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        self.label_beside(line).or(stacked).or(layout.head_of(line)).map(|label| layout.text(label)).or(bound)
    }
}
