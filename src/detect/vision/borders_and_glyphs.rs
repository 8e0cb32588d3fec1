//! Sorts connected ink into plain borders, which say nothing, glyphs, and larger figures.

use super::connected_components::{Blob, connect, extend_runs};
use super::rotated_rect::share_in;
use super::unexplained_pixels::Ink;
use crate::page::Rect;

/// In CSS pixels. Larger ink is left to the text detector.
pub const TALLEST_GLYPH: f32 = 64.0;
const STRAIGHT_STROKE: f32 = 12.0;

#[derive(Default)]
pub struct Shapes {
    /// Letters, runs of letters that touch, punctuation and icons.
    pub glyphs: Vec<Rect>,
    /// Drawings, charts, handwriting and very large letters.
    pub figures: Vec<Rect>,
}

impl Shapes {
    pub fn of(ink: &Ink, blobs: &[Blob], scale: f32) -> Self {
        let mut shapes = Self::default();
        let tallest = TALLEST_GLYPH * scale;
        for blob in blobs.iter().filter(|blob| !is_rule(blob.rect, scale)) {
            let Rect { width, height, .. } = blob.rect;
            if height <= tallest && is_hollow(blob, scale) && (width >= 1.5 * height || encloses_glyph(blob, blobs)) {
                continue;
            }
            if height <= tallest && width < 2.0 * height {
                shapes.add(blob.rect, scale);
                continue;
            }
            // A grid or a panel, perhaps with letters that touch it.
            let mut rest = Vec::new();
            for run in &blob.runs {
                let curved = run.x.clone().filter(|&x| !ink.is_straight(x, run.y, (STRAIGHT_STROKE * scale) as usize));
                curved.for_each(|x| extend_runs(&mut rest, x, run.y));
            }
            if rest.iter().map(|run| run.x.len()).sum::<usize>() * 10 > blob.pixels() * 3 {
                shapes.add(blob.rect, scale);
            } else {
                let parts = connect(rest, 0).into_iter().filter(|part| !is_corner(part, scale));
                parts.for_each(|part| shapes.add(part.rect, scale));
            }
        }
        shapes
    }

    fn add(&mut self, edges: Rect, scale: f32) {
        // Edges are marked one pixel before the ink begins.
        let rect = Rect::from_edges(edges.x + 1.0, edges.y + 1.0, edges.right(), edges.bottom());
        if rect.area() > 0.0 && !is_rule(edges, scale) {
            if edges.height > TALLEST_GLYPH * scale { &mut self.figures } else { &mut self.glyphs }.push(rect);
        }
    }
}

fn is_rule(rect: Rect, scale: f32) -> bool {
    (rect.height <= 4.0 * scale && rect.width >= 24.0 * scale)
        || (rect.width <= 4.0 * scale && rect.height >= 40.0 * scale)
}

/// What a rounded corner leaves of a border: one thin stroke.
fn is_corner(part: &Blob, scale: f32) -> bool {
    let Rect { width, height, .. } = part.rect;
    part.runs.len() == height as usize && (part.pixels() as f32) < 2.5 * scale * (width + height)
}

/// A box, pill or disc: nothing crosses its middle.
fn is_hollow(blob: &Blob, scale: f32) -> bool {
    let rect = blob.rect;
    let wall = 3.0 * scale + 0.1 * rect.height;
    let mut middle = blob.runs.iter().filter(|run| (run.y as f32 + 0.5 - rect.centre().1).abs() <= rect.height / 4.0);
    rect.height >= 5.0
        && middle.all(|run| run.x.end as f32 <= rect.x + wall || run.x.start as f32 >= rect.right() - wall)
}

/// Tells a ring around initials, or a box around a digit, from the letter O.
fn encloses_glyph(outline: &Blob, blobs: &[Blob]) -> bool {
    let is_small = |blob: &Blob| blob.rect.height >= 6.0 && blob.rect.height < 0.7 * outline.rect.height;
    outline.rect.width >= 0.7 * outline.rect.height
        && outline.rect.height >= 14.0
        && blobs.iter().any(|blob| is_small(blob) && share_in(blob.rect, outline.rect) > 0.99)
}
