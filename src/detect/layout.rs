//! Which label a line stands by, judged from markup and from where things are drawn.

use std::collections::HashSet;

use super::Span;
use super::choices::is_prompt;
use super::text::{Passage, Tie, label_category};
use crate::page::{Raw, RawPage, Rect};
use crate::protocol::Category;

/// Longer text is a sentence, not a label.
const LONGEST_LABEL: usize = 64;
/// How far above its value a label may stand, in heights of the label.
const FARTHEST_ABOVE: f32 = 2.0;
/// How far edges may differ and still be aligned, in CSS pixels.
const ALIGNED: f32 = 3.0;

pub struct Layout<'a> {
    page: &'a RawPage,
    places: Vec<Place<'a>>,
}

#[derive(Default)]
struct Place<'a> {
    /// The category that the line's own text names.
    names: Option<Category>,
    short: bool,
    /// The line is all the text of a link, button or the like.
    control: bool,
    left: Option<usize>,
    right: Option<usize>,
    above: Option<usize>,
    below: Option<usize>,
    /// The label at the top of its column, in a table that only style makes one.
    header: Option<usize>,
    labels: Vec<(Tie, &'a str)>,
}

impl<'a> Layout<'a> {
    pub fn of(page: &'a RawPage) -> Self {
        let places = page.lines.iter().map(|line| {
            let text = line.text.expose();
            let short = text.chars().nth(LONGEST_LABEL).is_none();
            let labels = line.labels.iter().map(|label| (Tie::Bound, label.expose())).collect();
            Place { names: short.then(|| label_category(text)).flatten(), short, labels, ..Place::default() }
        });
        let mut layout = Self { page, places: places.collect() };
        layout.note_controls();
        for line in layout.find_neighbours() {
            layout.places[line].header = layout.header_of(line);
        }
        (0..page.lines.len()).for_each(|line| layout.label(line));
        layout.spare_choices();
        layout
    }

    pub fn passage(&self, line: usize) -> Passage<'a> {
        Passage { text: self.text(line), labels: self.places[line].labels.clone() }
    }

    pub fn is_control(&self, line: usize) -> bool {
        self.places[line].control
    }

    pub fn is_label(&self, line: usize) -> bool {
        self.text(line).ends_with(':') || (self.places[line].names.is_some() && !self.has_digit(line))
    }

    /// The line on its left, if there is one.
    pub fn left_of(&self, line: usize) -> Option<usize> {
        self.places[line].left
    }

    /// For each line, its best label among those that are known to be harmless.
    pub fn captions(&self, spans: &[Vec<Span>]) -> Vec<Raw> {
        let harmless: HashSet<_> =
            (0..spans.len()).filter(|&line| spans[line].is_empty()).map(|line| self.text(line)).collect();
        let caption = |(place, spans): (&Place, &Vec<Span>)| {
            let usable = || place.labels.iter().filter(|(_, label)| !spans.is_empty() && harmless.contains(label));
            let naming = usable().find(|(_, label)| label_category(label).is_some());
            naming.or_else(|| usable().next()).map_or_else(Raw::default, |(_, label)| Raw::from(*label))
        };
        self.places.iter().zip(spans).map(caption).collect()
    }

    fn text(&self, line: usize) -> &'a str {
        self.page.lines[line].text.expose()
    }

    fn rect(&self, line: usize) -> Rect {
        self.page.lines[line].rect
    }

    fn has_digit(&self, line: usize) -> bool {
        self.text(line).chars().any(char::is_numeric)
    }

    fn note_controls(&mut self) {
        for node in &self.page.nodes {
            for slice in
                node.text.iter().filter(|slice| slice.range.len() == self.page.lines[slice.line].text.expose().len())
            {
                let place = &mut self.places[slice.line];
                place.control |= matches!(node.role, "link" | "button" | "tab" | "menuitem" | "option" | "treeitem");
                // A dropdown that the page draws itself shows its choice as plain text.
                let label = node.label.expose();
                if node.role == "combobox"
                    && label_category(label) == Some(Category::Sensitive)
                    && !is_prompt(self.page.slice(slice), label)
                {
                    place.labels.push((Tie::Bound, label));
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
            (self.places[line].left, self.places[line].above) = (left, above);
            if let Some(left) = left {
                self.places[left].right.get_or_insert(line);
            }
            if let Some(above) = above {
                self.places[above].below.get_or_insert(line);
            }
        }
        boxes.into_iter().filter_map(|(_, line)| line).collect()
    }

    fn header_of(&self, line: usize) -> Option<usize> {
        let place = &self.places[line];
        let above = place.above.filter(|&above| share_column(self.rect(above), self.rect(line)))?;
        if self.is_label(line) || place.left.or(place.right).is_none() {
            return None;
        }
        self.places[above].header.or_else(|| self.heads_a_column(above).then_some(above))
    }

    /// In a row of headers labels stand side by side, or at least three texts do without a digit among them.
    fn heads_a_column(&self, line: usize) -> bool {
        if self.places[line].names.is_none() || self.text(line).ends_with(':') {
            return false;
        }
        let leftwards = std::iter::successors(self.places[line].left, |&cell| self.places[cell].left);
        let rightwards = std::iter::successors(self.places[line].right, |&cell| self.places[cell].right);
        let others: Vec<_> = leftwards.chain(rightwards).collect();
        let beside_a_label =
            [self.places[line].left, self.places[line].right].into_iter().flatten().any(|cell| self.is_label(cell));
        others.iter().all(|&cell| !self.has_digit(cell)) && (beside_a_label || others.len() >= 2)
    }

    fn label(&mut self, line: usize) {
        let place = &self.places[line];
        let usable = |label: &usize| {
            // The entries of a menu do not label each other.
            let in_menu = place.control && self.places[*label].control && !self.has_digit(line);
            self.places[*label].short && !in_menu
        };
        let above = place.above.filter(|&above| !self.is_answered_beside(above));
        let mut near = vec![(Tie::Beside, place.left), (Tie::Above, above)];
        if place.header != above {
            near.push((Tie::Above, place.header));
        }
        if near.iter().all(|(_, label)| label.is_none_or(|label| self.places[label].names.is_none())) {
            near.push((Tie::Above, self.caption_below(line)));
        }
        let mut labels: Vec<_> =
            near.into_iter().filter_map(|(tie, label)| Some((tie, self.text(label.filter(usable)?)))).collect();
        if self.page.lines[line].continues && line > 0 && place.left.is_none() && !self.is_label(line - 1) {
            labels.extend(self.places[line - 1].labels.iter().filter(|(tie, _)| *tie == Tie::Beside));
        }
        let known = &mut self.places[line].labels;
        labels.retain(|(_, label)| known.iter().all(|(_, bound)| bound != label));
        known.extend(labels);
    }

    /// "Sikh" beside a radio button is on offer, whatever the question. `choices` hides what is picked.
    fn spare_choices(&mut self) {
        let toggles = self.page.nodes.iter().filter(|node| node.checked.is_some());
        let own = toggles.clone().flat_map(|node| &node.text).map(|slice| self.page.slice(slice));
        let offered: HashSet<_> = own.chain(toggles.map(|node| node.label.expose())).collect();
        for (line, place) in self.page.lines.iter().zip(&mut self.places) {
            if offered.contains(line.text.expose()) {
                place.labels.retain(|(_, label)| label_category(label) != Some(Category::Sensitive));
            }
        }
    }

    /// A label whose value stands on its right says nothing of the text under it.
    fn is_answered_beside(&self, label: usize) -> bool {
        let Some(right) = self.places[label].right else { return false };
        let text = self.text(label);
        let bound = self.page.lines[right].labels.iter().any(|other| other.expose() == text);
        bound || (text.ends_with(':') && !self.is_label(right))
    }

    /// The tiles of a dashboard put the figure first and its label under it.
    fn caption_below(&self, line: usize) -> Option<usize> {
        let below = self.places[line].below.filter(|&below| self.places[below].names.is_some())?;
        let gap = |upper: usize, lower: usize| self.rect(lower).y - self.rect(upper).bottom();
        let labels_another = |other: Option<usize>| other.is_some_and(|other| self.has_digit(other));
        let next = self.places[below].below.filter(|&next| gap(below, next) <= gap(line, below));
        let figure = self.text(line).chars().filter(|c| c.is_numeric()).count() * 2 >= self.text(line).chars().count();
        let free = self.is_label(below) && !labels_another(next) && !labels_another(self.places[below].right);
        (figure && free && gap(line, below) < self.rect(below).height).then_some(below)
    }
}

pub fn share_row(a: Rect, b: Rect) -> bool {
    a.bottom().min(b.bottom()) - a.y.max(b.y) > 0.5 * a.height.min(b.height)
}

pub fn share_column(a: Rect, b: Rect) -> bool {
    [a.x - b.x, a.right() - b.right(), a.centre().0 - b.centre().0].iter().any(|offset| offset.abs() <= ALIGNED)
}
