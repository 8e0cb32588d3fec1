//! Decides, without any model, what in a snapshot needs looking at.

use image::RgbImage;

use super::blobs::{bounds, connect, merge_overlapping};
use super::codes::upright_codes;
use super::frame::{share_in, within};
use super::ink::{CELL, Cell, Ink, Mark};
use super::known::Known;
use super::rows::{Row, Rows};
use super::shapes::Shapes;
use crate::page::{Rect, RegionKind};

/// In CSS pixels. A picture no larger is judged pixel by pixel, and leaves the lines that cross it alone.
const SMALL_PICTURE: f32 = 48.0;
/// In pixels: nobody can be recognised in less.
const SMALLEST_PICTURE: f32 = 16.0;
/// A screen full of small print has about half as many. Past this the ink is noise, and is treated as a picture.
const MOST_BLOBS: usize = 20_000;

pub struct Survey {
    /// Photographs, scans and drawings, where a face, a code or text may be anywhere.
    pub pictures: Vec<Rect>,
    /// Level text on a plain ground.
    pub rows: Vec<Row>,
    /// Ink that may be text in another direction.
    pub askew: Vec<Rect>,
    pub codes: Vec<Rect>,
}

impl Survey {
    pub fn of(picture: &RgbImage, known: &Known) -> Self {
        let mut ink = Ink::of(picture, &known.layers());
        let mut blobs = connect(std::mem::take(&mut ink.edges), 0);
        let codes = upright_codes(picture, &ink, &blobs);
        let mut pictures = grainy_regions(&mut ink, known);
        let patches = grainy_patches(&ink);

        let is_small = |rect: Rect| rect.width.min(rect.height) < SMALL_PICTURE * known.scale;
        let whole = pictures.iter().chain(&patches).copied().filter(|&rect| !is_small(rect) || known.is_icon(rect));
        let dealt_with: Vec<_> =
            whole.chain(known.icons()).chain(codes.iter().copied()).map(|rect| rect.grown(1.0)).collect();
        blobs.retain(|blob| dealt_with.iter().all(|&rect| share_in(blob.rect, rect) < 0.95));
        if blobs.len() > MOST_BLOBS {
            pictures.push(bounds(blobs.drain(..).map(|blob| blob.rect)));
        }
        let shapes = Shapes::of(&ink, &blobs, known.scale);
        let regions: Vec<_> =
            known.regions.iter().filter(|region| region.1 != RegionKind::Background).map(|region| region.0).collect();
        let Rows { level: mut rows, askew } = Rows::of(shapes.glyphs, &regions, known.scale);
        rows.retain(|row| !known.has_line(row.rect));

        // A line that leaves a patch of grain must reach the text detector whole.
        let with_lines = |patch: Rect| {
            let touching =
                rows.iter().map(|row| row.rect).filter(|row| row.grown(row.height).intersection(patch).is_some());
            if known.is_icon(patch) { patch } else { bounds(touching.chain([patch])).grown(CELL as f32 / 2.0) }
        };
        // The neighbours of a very large letter may be all straight strokes.
        let with_margin = |figure: Rect| {
            let margin = figure.height.min(figure.width);
            Rect::new(figure.x - margin, figure.y, figure.width + 2.0 * margin, figure.height).grown(CELL as f32)
        };
        let figures = shapes.figures.into_iter().map(|figure| {
            match regions.iter().find(|&&region| share_in(figure, region) > 0.9) {
                Some(&region) => with_margin(figure).intersection(region).unwrap_or(region),
                None => with_margin(figure),
            }
        });
        pictures.extend(merge_overlapping(patches.into_iter().map(with_lines).chain(figures).collect()));
        let pictures = pictures.into_iter().filter_map(|rect| within(picture, rect));
        let pictures = pictures.filter(|&rect| codes.iter().all(|&code| share_in(rect, code) < 0.9)).collect();
        Self { pictures, rows, askew, codes }
    }
}

fn is_grainy(cell: &Cell) -> bool {
    // A small photograph changes so quickly that much of its grain counts as edges.
    cell.grain >= 20 || (cell.grain >= 10 && cell.grain + cell.edges() >= 60)
}

/// The regions that are photographs or scans. Their grain is taken out of `ink`, so that it counts once.
fn grainy_regions(ink: &mut Ink, known: &Known) -> Vec<Rect> {
    let mut pictures = Vec::new();
    for &(rect, kind) in known.regions.iter().filter(|(rect, _)| rect.width.min(rect.height) >= SMALLEST_PICTURE) {
        let cells = ink.cells_of(rect);
        let count = |is: fn(&Cell) -> bool| cells.clone().filter(|&cell| is(&ink.cells[cell])).count() as f32;
        let is_picture = if rect.width.max(rect.height) <= SMALL_PICTURE * known.scale {
            ink.share_of(Mark::Grain, rect) >= 0.15
        } else if kind == RegionKind::Background {
            count(is_grainy) >= 0.5 * count(|_| true)
        } else {
            count(is_grainy) > 0.4 * count(|cell| cell.edges() > 0 || is_grainy(cell))
        };
        if is_picture {
            cells.for_each(|cell| ink.cells[cell].grain = 0);
            pictures.push(rect);
        }
    }
    pictures
}

/// Photographs that no region names: in a screenshot of another program, or in a closed shadow root.
fn grainy_patches(ink: &Ink) -> Vec<Rect> {
    let patches = ink.patches(1, is_grainy).into_iter().filter(|&(rect, cells)| {
        cells >= 4 && rect.width.min(rect.height) >= SMALLEST_PICTURE && ink.share_of(Mark::Grain, rect) >= 0.12
    });
    merge_overlapping(patches.map(|(rect, _)| rect).collect())
}
