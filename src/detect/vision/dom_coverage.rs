//! What the DOM says of the snapshot, in the snapshot's own pixels.

use super::connected_components::bounds;
use super::rotated_rect::{share_in, within};
use crate::page::{FieldKind, RawPage, Rect, RegionKind, Snapshot};

/// In CSS pixels: accents, italics and shadows reach this far past a word's box.
const OVERHANG: f32 = 2.0;
/// In CSS pixels.
const LARGEST_ICON: f32 = 40.0;

pub struct DomCoverage {
    pub scale: f32,
    words: Vec<Rect>,
    /// Where fields and buttons draw their own text.
    faces: Vec<Rect>,
    /// Masked whatever they hold.
    hidden: Vec<Rect>,
    toggles: Vec<Rect>,
    /// From the smallest to the largest.
    pub regions: Vec<(Rect, RegionKind)>,
}

impl DomCoverage {
    pub fn of(page: &RawPage, snapshot: &Snapshot, hidden: impl Iterator<Item = Rect>) -> Self {
        let place = |rect: Rect| within(&snapshot.pixels, rect.scaled(snapshot.scale)).filter(|_| rect.area() > 0.0);
        let mut regions: Vec<_> =
            page.regions.iter().filter_map(|region| Some((place(region.rect)?, region.kind))).collect();
        regions.sort_by(|a, b| a.0.area().total_cmp(&b.0.area()));
        let toggles =
            page.nodes.iter().filter(|node| node.field.as_ref().is_some_and(|field| field.kind == FieldKind::Toggle));
        Self {
            scale: snapshot.scale.max(1.0),
            words: page.lines.iter().flat_map(|line| &line.words).filter_map(|word| place(word.rect)).collect(),
            faces: page.nodes.iter().filter_map(|node| place(node.text_rect?)).collect(),
            hidden: hidden.chain(page.unstable.iter().copied()).filter_map(place).collect(),
            toggles: toggles.filter_map(|node| place(node.rect)).collect(),
            regions,
        }
    }

    /// Square and small. A narrow picture may be one digit of a number.
    pub fn is_icon(&self, rect: Rect) -> bool {
        rect.width.max(rect.height) <= LARGEST_ICON * self.scale && (0.8..=1.5).contains(&(rect.width / rect.height))
    }

    pub fn icons(&self) -> impl Iterator<Item = Rect> {
        self.regions
            .iter()
            .map(|region| region.0)
            .chain(self.toggles.iter().copied())
            .filter(|&rect| self.is_icon(rect))
    }

    /// Regions that may be drawn over the DOM's text, so that a word's box explains nothing there.
    fn covers(&self) -> impl Iterator<Item = Rect> {
        let in_front =
            self.regions.iter().filter(|(_, kind)| !matches!(kind, RegionKind::Background | RegionKind::Svg));
        in_front.map(|region| region.0).filter(|&rect| !self.is_icon(rect))
    }

    fn text(&self) -> impl Iterator<Item = Rect> {
        self.words.iter().chain(&self.faces).map(|rect| rect.grown(OVERHANG * self.scale))
    }

    /// In painting order, each rectangle and whether it is explained.
    pub fn layers(&self) -> Vec<(Rect, bool)> {
        let covers = self.covers().map(|rect| (rect.grown(1.0), false));
        self.text().map(|rect| (rect, true)).chain(covers).chain(self.hidden.iter().map(|&rect| (rect, true))).collect()
    }

    /// Everything that a survey depends on besides the pixels.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let lists = [&self.words, &self.faces, &self.hidden, &self.toggles].into_iter();
        let rects = lists.flat_map(|list| list.iter().flat_map(|&rect| <[f32; 4]>::from(rect)).chain([-1.0]));
        let regions =
            self.regions.iter().flat_map(|&(rect, kind)| <[f32; 4]>::from(rect).into_iter().chain([kind as u8 as f32]));
        rects.chain(regions).chain([self.scale])
    }

    /// Whether a line that was found in the pixels is one that the DOM has in just that place.
    pub fn has_line(&self, line: Rect) -> bool {
        let is_on_line = |word: &Rect| {
            let common = word.intersection(line).unwrap_or_default();
            common.height >= 0.7 * line.height.min(word.height)
                && common.width >= 0.3 * word.width
                && (0.6..3.5).contains(&(word.height / line.height))
        };
        let words = bounds(self.words.iter().copied().filter(is_on_line));
        let slack = 0.6 * line.height;
        self.faces.iter().chain(&self.hidden).any(|&rect| share_in(line, rect) > 0.85)
            || (words.area() > 0.0
                && (words.x - line.x).abs() <= slack
                && (words.right() - line.right()).abs() <= slack)
    }

    /// What may be painted out of `area` before it is searched for text.
    pub fn explained_in(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let covers: Vec<_> = self.covers().filter(|cover| cover.intersection(area).is_some()).collect();
        let clear = self.text().filter(move |&rect| covers.iter().all(|cover| cover.intersection(rect).is_none()));
        clear.chain(self.hidden.iter().copied())
    }
}
