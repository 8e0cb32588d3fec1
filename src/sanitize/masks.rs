//! Where on the screen the hidden things are.

use std::collections::HashSet;

use super::replacement::{Replacement, Replacements};
use super::vault::Vault;
use crate::detect::vision::HiddenArea;
use crate::page::{Line, Node, Raw, RawPage, Rect};
use crate::protocol::{Category, Detection, Rule, Source, Viewport};

/// A rectangle to paint over, in CSS pixels.
pub struct Mask {
    pub rect: Rect,
    pub kind: MaskKind,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MaskKind {
    /// Glyphs, whose ink may reach a little beyond their box.
    Text,
    Box,
    Face,
}

/// One hidden thing, for the user's eyes.
#[derive(Clone, Debug)]
pub struct HiddenItem {
    pub detection: Detection,
    /// The value, where the user may call it a false alarm.
    pub guess: Option<Raw>,
}

pub struct Masks {
    viewport: Rect,
    covers: Vec<Mask>,
    detections: Vec<HiddenItem>,
    entries: HashSet<usize>,
    /// One for each distinct value and each area.
    categories: Vec<Category>,
}

impl Masks {
    pub fn new(viewport: Viewport) -> Self {
        let viewport = Rect::new(0.0, 0.0, viewport.width as f32, viewport.height as f32);
        Self { viewport, covers: Vec::new(), detections: Vec::new(), entries: HashSet::new(), categories: Vec::new() }
    }

    pub fn add_lines(
        &mut self,
        page: &RawPage,
        marks: &[Replacements],
        vault: &mut Vault,
        owner: impl Fn(usize) -> Option<String>,
    ) {
        for (index, (line, marks)) in page.lines.iter().zip(marks).enumerate() {
            for mark in &marks.hidden {
                let rows = rows(line, mark);
                if let Some(id) = owner(index).map(Some).or_else(|| (!rows.is_empty()).then_some(None)) {
                    self.add_replacement(
                        if rows.is_empty() { line.rect } else { rows.iter().copied().fold(rows[0], Rect::union) },
                        id,
                        mark,
                        vault,
                    );
                    let label = vault.name(mark.value);
                    self.covers.extend(rows.into_iter().map(|rect| Mask {
                        rect,
                        kind: MaskKind::Text,
                        label: label.clone(),
                    }));
                }
            }
        }
    }

    /// Covers the text that the browser draws for a control, if something in it is hidden.
    pub fn add_face(&mut self, node: &Node, id: &str, mark: Option<&Replacement>, vault: &mut Vault) {
        let Some(mark) = mark else { return };
        self.add_replacement(node.text_rect.unwrap_or(node.rect), Some(id.into()), mark, vault);
        self.covers.extend(node.text_rect.map(|rect| Mask {
            rect,
            kind: MaskKind::Box,
            label: vault.name(mark.value),
        }));
    }

    pub fn add_box(&mut self, rect: Rect, id: &str, category: Category, label: &str) {
        self.add_area(
            &HiddenArea { rect, category, confidence: 1.0, rule: Rule::Field },
            Some(id.into()),
            label.into(),
        );
    }

    pub fn add_areas(&mut self, areas: &[HiddenArea]) {
        for area in areas {
            let label = if area.rule == Rule::Unverified { "UNREAD".into() } else { area.category.to_string() };
            self.add_area(area, None, label);
        }
    }

    pub fn hides(&self, entry: usize) -> bool {
        self.entries.contains(&entry)
    }

    pub fn categories(&self) -> impl Iterator<Item = Category> {
        self.categories.iter().copied()
    }

    /// The covers, and the detections from top to bottom.
    pub fn finish(mut self) -> (Vec<Mask>, Vec<HiddenItem>) {
        self.covers
            .retain(|cover| cover.rect.area() > 0.0 && cover.rect.grown(8.0).intersection(self.viewport).is_some());
        self.detections.sort_by_key(|HiddenItem { detection, .. }| (detection.bbox[1], detection.bbox[0]));
        (self.covers, self.detections)
    }

    fn add_replacement(&mut self, rect: Rect, element_id: Option<String>, mark: &Replacement, vault: &Vault) {
        let category = vault.category(mark.value);
        self.categories.extend(self.entries.insert(mark.value.entry).then_some(category));
        let entry = &vault.entries[mark.value.entry];
        let (source, rule) = match entry {
            _ if entry.marked => (Source::Marked, Rule::Marked),
            _ if !entry.owners.is_empty() => (Source::Profile, Rule::Profile),
            _ => (mark.source, mark.rule),
        };
        let guess = (source != Source::Marked && vault.can_unhide(mark.value.entry)).then(|| entry.value.clone());
        let detection =
            Detection { element_id, category, bbox: rect.bbox(), confidence: mark.confidence, source, rule };
        self.detections.push(HiddenItem { detection, guess });
    }

    fn add_area(&mut self, area: &HiddenArea, element_id: Option<String>, label: String) {
        let &HiddenArea { rect, category, confidence, rule } = area;
        let kind = if rule == Rule::Face { MaskKind::Face } else { MaskKind::Box };
        self.categories.push(category);
        let detection = Detection { element_id, category, bbox: rect.bbox(), confidence, source: rule.source(), rule };
        self.detections.push(HiddenItem { detection, guess: None });
        self.covers.push(Mask { rect, kind, label });
    }
}

/// The boxes of the words that a mark touches, joined row by row.
fn rows(line: &Line, mark: &Replacement) -> Vec<Rect> {
    let words = line.words.iter().filter(|word| word.range.start < mark.range.end && mark.range.start < word.range.end);
    let mut rows: Vec<Rect> = Vec::new();
    for rect in words.map(|word| word.rect) {
        let adjoins = |row: &&mut Rect| {
            let joined = row.union(rect);
            joined.height < 1.25 * row.height.max(rect.height)
                && joined.width < row.width + rect.width + 2.0 * rect.height
        };
        match rows.last_mut().filter(adjoins) {
            Some(row) => *row = row.union(rect),
            None => rows.push(rect),
        }
    }
    rows
}
