//! Which label a line stands by, judged from markup and from where things are drawn.

mod column_headers;

use std::collections::HashSet;

use super::Span;
use super::choice_fields::is_prompt;
use super::personal_page::labelled_values::is_label;
use super::text::{LabelRelation, LabelledText, label_category, with_tokens};
use crate::page::{Markup, Raw, RawPage, Rect};
use crate::protocol::Category;

/// Longer text is a sentence, not a label.
const LONGEST_LABEL: usize = 64;
/// How far above its value a label may stand, in heights of the label.
const FARTHEST_ABOVE: f32 = 2.0;
/// How far edges may differ and still be aligned, in CSS pixels.
const ALIGNED: f32 = 3.0;

pub struct LabelLayout<'a> {
    pub page: &'a RawPage,
    spots: Vec<LineTraits<'a>>,
}

#[derive(Default)]
struct LineTraits<'a> {
    /// The category that the line's own text names.
    names: Option<Category>,
    short: bool,
    reads_as_label: bool,
    /// A cell with nothing but a colon follows it.
    colon: bool,
    /// The line is all the text of a link, button or the like.
    control: bool,
    /// How many controls hold its letters between them, or 0 if they leave some out.
    controls: usize,
    /// Its control holds other lines too, as a card or a row that can be clicked does.
    shared: bool,
    left: Option<usize>,
    right: Option<usize>,
    above: Option<usize>,
    below: Option<usize>,
    /// The label at the top of its column, in a table that only style makes one.
    head: Option<usize>,
    is_head: bool,
    labels: Vec<(LabelRelation, &'a str)>,
}

impl<'a> LabelLayout<'a> {
    pub fn of(page: &'a RawPage) -> Self {
        let spots = page.lines.iter().map(|line| {
            let text = line.text.expose();
            let short = text.chars().nth(LONGEST_LABEL).is_none();
            let labels = line.labels.iter().map(|label| (LabelRelation::Bound, label.expose())).collect();
            let reads_as_label = short && with_tokens(text, is_label);
            LineTraits {
                names: short.then(|| label_category(text)).flatten(),
                short,
                reads_as_label,
                labels,
                ..LineTraits::default()
            }
        });
        let mut layout = Self { page, spots: spots.collect() };
        layout.note_controls();
        let downwards = layout.find_neighbours();
        layout.skip_colons();
        layout.find_heads(&downwards);
        (0..page.lines.len()).for_each(|line| layout.label(line));
        layout.spare_choices();
        layout
    }

    pub fn labelled_text(&self, line: usize) -> LabelledText<'a> {
        LabelledText { text: self.text(line), labels: self.spots[line].labels.clone(), ..LabelledText::default() }
    }

    pub fn is_control(&self, line: usize) -> bool {
        self.spots[line].control
    }

    pub fn is_label(&self, line: usize) -> bool {
        self.has_colon(line) || (self.spots[line].names.is_some() && !self.has_digit(line))
    }

    pub fn controls_in(&self, line: usize) -> usize {
        self.spots[line].controls
    }

    pub fn shares_its_control(&self, line: usize) -> bool {
        self.spots[line].shared
    }

    pub fn reads_as_label(&self, line: usize) -> bool {
        self.spots[line].reads_as_label
    }

    pub fn has_colon(&self, line: usize) -> bool {
        self.spots[line].colon || self.text(line).trim_end_matches(['-', ' ']).ends_with(':')
    }

    pub fn is_head(&self, line: usize) -> bool {
        self.spots[line].is_head
    }

    pub fn head_of(&self, line: usize) -> Option<usize> {
        self.spots[line].head
    }

    pub fn left_of(&self, line: usize) -> Option<usize> {
        self.spots[line].left
    }

    pub fn right_of(&self, line: usize) -> Option<usize> {
        self.spots[line].right
    }

    pub fn above(&self, line: usize) -> Option<usize> {
        self.spots[line].above
    }

    pub fn below(&self, line: usize) -> Option<usize> {
        self.spots[line].below
    }

    /// For each line, its best label among those that are known to be harmless.
    pub fn captions(&self, spans: &[Vec<Span>]) -> Vec<Raw> {
        let harmless: HashSet<_> =
            (0..spans.len()).filter(|&line| spans[line].is_empty()).map(|line| self.text(line)).collect();
        let caption = |(spot, spans): (&LineTraits, &Vec<Span>)| {
            let usable = || spot.labels.iter().filter(|(_, label)| !spans.is_empty() && harmless.contains(label));
            let naming = usable().find(|(_, label)| label_category(label).is_some());
            naming.or_else(|| usable().next()).map_or_else(Raw::default, |(_, label)| Raw::from(*label))
        };
        self.spots.iter().zip(spans).map(caption).collect()
    }

    pub fn text(&self, line: usize) -> &'a str {
        self.page.lines[line].text.expose()
    }

    pub fn rect(&self, line: usize) -> Rect {
        self.page.lines[line].rect
    }

    pub fn has_digit(&self, line: usize) -> bool {
        self.text(line).chars().any(char::is_numeric)
    }

    fn note_controls(&mut self) {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        let mut held = vec![0; self.spots.len()];
        for node in self.page.nodes.iter().filter(|node| node.role != "text" && node.role != "textbox") {
            for slice in &node.text {
                held[slice.line] += letters(self.page.slice(slice));
                self.spots[slice.line].controls += 1;
                self.spots[slice.line].shared |=
                    node.text.iter().filter(|other| self.page.slice(other).contains(char::is_alphabetic)).count() > 1;
            }
        }
        for (line, held) in held.into_iter().enumerate() {
            self.spots[line].controls *= usize::from(held >= letters(self.text(line)));
        }
        for node in &self.page.nodes {
            for slice in
                node.text.iter().filter(|slice| slice.range.len() == self.page.lines[slice.line].text.expose().len())
            {
                let spot = &mut self.spots[slice.line];
                spot.control |= matches!(node.role, "link" | "button" | "tab" | "menuitem" | "option" | "treeitem");
                // A dropdown that the page draws itself shows its choice as plain text.
                let label = node.label.expose();
                if node.role == "combobox"
                    && label_category(label) == Some(Category::Sensitive)
                    && !is_prompt(self.page.slice(slice), label)
                {
                    spot.labels.push((LabelRelation::Bound, label));
                }
            }
        }
    }

    /// Finds each line's nearest neighbours, and returns the lines from top to bottom.
    /// A field counts as a neighbour that is no label: the text beyond it belongs to the field.
    fn find_neighbours(&mut self) -> Vec<usize> {
        let fields = self.page.nodes.iter().filter(|node| node.field.is_some());
        let lines = self.page.lines.iter().enumerate().map(|(index, line)| (line.rect, Some(index)));
        let mut boxes: Vec<_> = lines.chain(fields.map(|node| (node.rect, None))).collect();
        boxes.retain(|(rect, _)| rect.area() > 0.0);
        boxes.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));

        for &(rect, line) in &boxes {
            let Some(line) = line else { continue };
            let from = boxes.partition_point(|(other, _)| other.y < rect.y - 160.0);
            let near = || boxes[from..].iter().take_while(|(other, _)| other.y < rect.bottom());
            let left = near()
                .filter(|(other, _)| other.right() <= rect.x + ALIGNED && other.x < rect.x && share_row(*other, rect))
                .max_by(|a, b| (a.0.right() - a.0.y).total_cmp(&(b.0.right() - b.0.y)));
            let above = near()
                .filter(|(other, _)| other.y < rect.y && other.x < rect.right() && rect.x < other.right())
                .filter(|(other, _)| {
                    !share_row(*other, rect) && rect.y - other.bottom() < FARTHEST_ABOVE * other.height
                })
                .max_by(|a, b| a.0.bottom().total_cmp(&b.0.bottom()));
            let (left, above) = (left.and_then(|found| found.1), above.and_then(|found| found.1));
            (self.spots[line].left, self.spots[line].above) = (left, above);
            if let Some(left) = left {
                self.spots[left].right.get_or_insert(line);
            }
            if let Some(above) = above {
                self.spots[above].below.get_or_insert(line);
            }
        }
        boxes.into_iter().filter_map(|(_, line)| line).collect()
    }

    /// Old layout tables give the colon a cell of its own, or open the value's cell with it.
    fn skip_colons(&mut self) {
        for line in 0..self.spots.len() {
            let Some(label) = self.spots[line].left.filter(|_| self.text(line).starts_with(':')) else { continue };
            self.spots[label].colon = true;
            if let Some(value) = self.spots[line].right.filter(|_| !self.text(line).contains(char::is_alphanumeric)) {
                (self.spots[value].left, self.spots[label].right) = (Some(label), Some(value));
            }
        }
    }

    fn label(&mut self, line: usize) {
        let spot = &self.spots[line];
        let usable = |label: &usize| {
            // The entries of a menu do not label each other, nor do headings of one rank.
            let in_menu = spot.control && self.spots[*label].control && !self.has_digit(line);
            let [own, other] = [line, *label].map(|line| &self.page.lines[line]);
            let is_peer = own.markup == Markup::Heading && (other.markup, other.look) == (own.markup, own.look);
            self.spots[*label].short && !in_menu && !is_peer
        };
        let above = spot.above.filter(|&above| !self.is_answered_beside(above));
        let beside = if spot.left.is_some_and(|left| self.spots[left].colon) {
            LabelRelation::Bound
        } else {
            LabelRelation::Beside
        };
        let mut near = vec![(beside, spot.left), (LabelRelation::Above, above)];
        if spot.head != above && !self.is_label(line) {
            near.push((LabelRelation::Above, spot.head));
        }
        if near.iter().all(|(_, label)| label.is_none_or(|label| self.spots[label].names.is_none())) {
            near.push((LabelRelation::Above, self.caption_below(line)));
        }
        let mut labels: Vec<_> =
            near.into_iter().filter_map(|(tie, label)| Some((tie, self.text(label.filter(usable)?)))).collect();
        if self.page.lines[line].continues && line > 0 && spot.left.is_none() && !self.is_label(line - 1) {
            labels.extend(self.spots[line - 1].labels.iter().filter(|(tie, _)| *tie == LabelRelation::Beside));
        }
        let known = &mut self.spots[line].labels;
        labels.retain(|(_, label)| known.iter().all(|(_, bound)| bound != label));
        known.extend(labels);
    }

    /// "Sikh" beside a radio button is on offer, whatever the question. `choices` hides what is picked.
    fn spare_choices(&mut self) {
        let toggles = self.page.nodes.iter().filter(|node| node.checked.is_some());
        let own = toggles.clone().flat_map(|node| &node.text).map(|slice| self.page.slice(slice));
        let offered: HashSet<_> = own.chain(toggles.map(|node| node.label.expose())).collect();
        for (line, spot) in self.page.lines.iter().zip(&mut self.spots) {
            if offered.contains(line.text.expose()) {
                spot.labels.retain(|(_, label)| label_category(label) != Some(Category::Sensitive));
            }
        }
    }

    /// A label whose value stands on its right says nothing of the text under it.
    fn is_answered_beside(&self, label: usize) -> bool {
        let Some(right) = self.spots[label].right else { return false };
        let text = self.text(label);
        let bound = self.page.lines[right].labels.iter().any(|other| other.expose() == text);
        bound || (self.has_colon(label) && !self.is_label(right))
    }

    /// The tiles of a dashboard put the figure first and its label under it.
    fn caption_below(&self, line: usize) -> Option<usize> {
        let below = self.spots[line].below.filter(|&below| self.spots[below].names.is_some())?;
        let gap = |upper: usize, lower: usize| self.rect(lower).y - self.rect(upper).bottom();
        let labels_another = |other: Option<usize>| other.is_some_and(|other| self.has_digit(other));
        let next = self.spots[below].below.filter(|&next| gap(below, next) <= gap(line, below));
        let figure = self.text(line).chars().filter(|c| c.is_numeric()).count() * 2 >= self.text(line).chars().count();
        let free = self.is_label(below) && !labels_another(next) && !labels_another(self.spots[below].right);
        (figure && free && gap(line, below) < self.rect(below).height).then_some(below)
    }
}

pub fn share_row(a: Rect, b: Rect) -> bool {
    a.bottom().min(b.bottom()) - a.y.max(b.y) > 0.5 * a.height.min(b.height)
}

pub fn share_column(a: Rect, b: Rect) -> bool {
    [a.x - b.x, a.right() - b.right(), a.centre().0 - b.centre().0].iter().any(|offset| offset.abs() <= ALIGNED)
}
