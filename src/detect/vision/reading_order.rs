//! Turns readings into the page's own kind of line, in reading order.

use std::ops::Range;

use super::connected_components::bounds;
use super::legibility::RecognisedLine;
use super::rotated_rect::{RotatedRect, share_in};
use crate::page::{Line, Origin, RawPage, Rect, Word};

/// In heights of the line: how far apart the groups of one number may stand, and a label from its value.
const NUMBER_GAP: f32 = 3.5;
const LABEL_GAP: f32 = 12.0;

/// In CSS pixels, with room for the soft rim of the ink and for marks above and below it.
pub fn rect_of(frame: RotatedRect, place: &Range<f32>, scale: f32) -> Rect {
    let part = frame.part(Rect::from_edges(place.start, 0.0, place.end, frame.height));
    part.grown(1.0 + 0.05 * frame.height, 1.0 + 0.12 * frame.height).bounds().scaled(1.0 / scale)
}

struct PlacedLine {
    frame: RotatedRect,
    line: Line,
}

impl PlacedLine {
    /// Where another line that runs the same way lies, in this line's coordinates.
    fn view_of(&self, other: &Self) -> Option<Rect> {
        let (a, b) = (self.frame, other.frame);
        (a.along.0 * b.along.0 + a.along.1 * b.along.1 > 0.95).then(|| a.view_of(b))
    }

    /// How many heights after this line's end another one starts on the same row.
    fn gap_to(&self, other: &Self) -> Option<f32> {
        let (view, height) = (self.view_of(other)?, self.frame.height);
        let is_after = view.x > self.frame.length / 2.0 && (view.centre().1 - height / 2.0).abs() < height / 2.0;
        is_after.then(|| (view.x - self.frame.length) / height.max(view.height))
    }

    /// How many heights below this line another one starts, under its beginning.
    fn drop_to(&self, other: &Self) -> Option<f32> {
        let (view, height) = (self.view_of(other)?, self.frame.height.max(other.frame.height));
        (view.x.abs() < height && view.y > self.frame.height / 2.0).then(|| (view.y - self.frame.height) / height)
    }

    fn is_one_with(&self, next: &Self) -> bool {
        let is_code =
            |word: Option<&str>| word.is_some_and(|word| word.len() == 1 || word.chars().all(|c| c.is_ascii_digit()));
        let in_number =
            is_code(self.line.text.expose().rsplit(' ').next()) && is_code(next.line.text.expose().split(' ').next());
        self.gap_to(next).is_some_and(|gap| gap <= if in_number { NUMBER_GAP } else { 0.3 })
    }

    fn append(&mut self, next: Self) {
        let shift = self.line.text.expose().len() + 1;
        self.line.text = format!("{} {}", self.line.text.expose(), next.line.text.expose()).into();
        let moved = |word: &Word| Word { range: word.range.start + shift..word.range.end + shift, rect: word.rect };
        self.line.words.extend(next.line.words.iter().map(moved));
        self.line.rect = self.line.rect.union(next.line.rect);
        self.frame.length = self.frame.view_of(next.frame).right();
    }
}

pub fn lines(readings: &[(RotatedRect, RecognisedLine)], page: &RawPage, scale: f32) -> Vec<Line> {
    let mut pieces: Vec<_> = readings.iter().filter(|(_, reading)| !reading.text.is_empty()).collect();
    let start = |frame: &RotatedRect| frame.origin.0 * frame.along.0 + frame.origin.1 * frame.along.1;
    pieces.sort_by(|a, b| start(&a.0).total_cmp(&start(&b.0)));
    let mut placed: Vec<PlacedLine> = Vec::new();
    for &(frame, ref reading) in pieces {
        let word =
            |(range, place): &(Range<usize>, _)| Word { range: range.clone(), rect: rect_of(frame, place, scale) };
        let words: Vec<_> = reading.words.iter().map(word).collect();
        let rect = bounds(words.iter().map(|word| word.rect));
        let line = Line { text: reading.text.clone(), words, rect, origin: origin_at(page, rect), ..Line::default() };
        let piece = PlacedLine { frame, line };
        match placed.iter_mut().find(|earlier| earlier.is_one_with(&piece)) {
            Some(earlier) => earlier.append(piece),
            None => placed.push(piece),
        }
    }
    // A lone character is more often an icon than a word.
    placed.retain(|piece| piece.line.text.expose().chars().nth(1).is_some());
    label_turned_lines(&mut placed);
    in_reading_order(placed)
}

/// "Beside" and "above" on the screen mean nothing for a card that lies on its side.
fn label_turned_lines(placed: &mut [PlacedLine]) {
    for index in 0..placed.len() {
        let value = &placed[index];
        if value.frame.along.0 > 0.98 {
            continue;
        }
        let nearest = |distance: fn(&PlacedLine, &PlacedLine) -> Option<f32>, most: f32| {
            let near =
                placed.iter().filter_map(|label| Some((distance(label, value).filter(|&gap| gap <= most)?, label)));
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, label)| label.line.text.clone())
        };
        placed[index].line.labels =
            nearest(PlacedLine::gap_to, LABEL_GAP).or(nearest(PlacedLine::drop_to, 1.5)).into_iter().collect();
    }
}

/// Row by row, except that the lines of one block stay together.
fn in_reading_order(mut placed: Vec<PlacedLine>) -> Vec<Line> {
    let depth = |piece: &PlacedLine| {
        let ((x, y), (cos, sin)) = (piece.frame.point(0.0, piece.frame.height / 2.0), piece.frame.along);
        y * cos - x * sin
    };
    placed.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    let is_near = |gap: Option<f32>| gap.is_some_and(|gap| gap <= LABEL_GAP);
    let has_own_row =
        |piece| placed.iter().all(|other| !is_near(other.gap_to(piece)) && !is_near(PlacedLine::gap_to(piece, other)));
    let mut waiting: Vec<_> = placed.iter().collect();
    let mut lines = Vec::new();
    while !waiting.is_empty() {
        let before = waiting.iter().enumerate().filter_map(|(index, other)| Some((other.gap_to(waiting[0])?, index)));
        let next = before.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, leftmost)| leftmost);
        let mut piece = waiting.remove(next);
        lines.push(piece.line.clone());
        while let Some(below) =
            waiting.iter().position(|other| piece.drop_to(other).is_some_and(|gap| gap <= 0.9) && has_own_row(other))
        {
            piece = waiting.remove(below);
            lines.push(Line { continues: true, ..piece.line.clone() });
        }
    }
    lines
}

/// The origin of the smallest region that holds the line. Ink outside any region may belong to any frame.
fn origin_at(page: &RawPage, rect: Rect) -> Origin {
    let holders = page.regions.iter().filter(|region| share_in(rect, region.rect) > 0.5);
    if let Some(region) = holders.min_by(|a, b| a.rect.area().total_cmp(&b.rect.area())) {
        return region.origin.clone();
    }
    let mut origins = page.lines.iter().map(|line| &line.origin).chain(page.nodes.iter().map(|node| &node.origin));
    if origins.all(|origin| origin.matches(&page.origin)) { page.origin.clone() } else { Origin::default() }
}
