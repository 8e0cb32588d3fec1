//! Decides, without any model, what in a snapshot needs looking at.

use image::RgbImage;

use super::barcodes::upright_codes;
use super::borders_and_glyphs::Shapes;
use super::connected_components::{bounds, connect, merge_overlapping};
use super::dom_coverage::DomCoverage;
use super::plain_text_rows::{self, TextRow};
use super::rotated_rect::{share_in, within};
use super::unexplained_pixels::{CELL, Ink, PixelCounts, PixelKind};
use crate::page::{Rect, RegionKind};

/// In CSS pixels. A picture no larger is judged pixel by pixel, and leaves the lines that cross it alone.
const SMALL_PICTURE: f32 = 48.0;
/// In pixels: nobody can be recognised in less.
const SMALLEST_PICTURE: f32 = 16.0;
/// A screen full of small print has about half as many. Past this the ink is noise, and is treated as a picture.
const MOST_BLOBS: usize = 20_000;

pub struct VisionRegions {
    /// Regions that are photographs or scans, where a face, a code or text may be anywhere.
    pub photographs: Vec<Rect>,
    /// The same, but known only by their ink: drawings, very large letters, photographs in a screenshot.
    pub patches: Vec<Rect>,
    /// Level text on a plain ground.
    pub rows: Vec<TextRow>,
    /// The ink of those rows, and small ink that is in no row.
    pub words: Vec<Rect>,
    pub codes: Vec<Rect>,
    /// The tops or feet of letters along the snapshot's upper and lower edge.
    pub slivers: Vec<Rect>,
}

impl VisionRegions {
    pub fn of(picture: &RgbImage, known: &DomCoverage) -> Self {
        let mut ink = Ink::of(picture, &known.layers());
        let mut blobs = connect(std::mem::take(&mut ink.edges), 0);
        let codes = upright_codes(picture, &ink, &blobs);
        let mut photographs = grainy_regions(&mut ink, known);
        let patches = grainy_patches(&ink);

        let is_small = |rect: Rect| rect.width.min(rect.height) < SMALL_PICTURE * known.scale;
        let whole = photographs.iter().chain(&patches).copied().filter(|&rect| !is_small(rect) || known.is_icon(rect));
        let dealt_with: Vec<_> =
            whole.chain(known.icons()).chain(codes.iter().copied()).map(|rect| rect.grown(1.0)).collect();
        blobs.retain(|blob| dealt_with.iter().all(|&rect| share_in(blob.rect, rect) < 0.95));
        if blobs.len() > MOST_BLOBS {
            photographs.push(bounds(blobs.drain(..).map(|blob| blob.rect)));
        }
        let slivers =
            plain_text_rows::slivers(blobs.iter().map(|blob| blob.rect), picture.height() as f32, known.scale);
        let shapes = Shapes::of(&ink, &blobs, known.scale);
        let regions: Vec<_> =
            known.regions.iter().filter(|region| region.1 != RegionKind::Background).map(|region| region.0).collect();
        let mut words = plain_text_rows::words(shapes.glyphs, known.scale);
        let (own, mut rows): (Vec<_>, Vec<_>) =
            plain_text_rows::rows(&words, &regions, known.scale).into_iter().partition(|row| known.has_line(row.rect));
        words.retain(|&word| own.iter().all(|row| share_in(word, row.rect) < 0.99) && !known.has_line(word));

        let [photographs, patches] =
            [photographs, merge_overlapping([shapes.figures, patches].concat())].map(|areas| {
                let areas = areas.into_iter().filter_map(|rect| within(picture, rect));
                areas.filter(|&rect| codes.iter().all(|&code| share_in(rect, code) < 0.9)).collect::<Vec<_>>()
            });
        for row in &mut rows {
            row.crowded |= patches.iter().any(|&patch| !known.is_icon(patch) && row.rect.intersection(patch).is_some());
        }
        Self { photographs, patches, rows, words, codes, slivers }
    }

    /// Where faces may be.
    pub fn pictures(&self, snapshot: &RgbImage) -> Vec<Rect> {
        let patches = self.patches.iter().filter_map(|patch| within(snapshot, patch.grown(CELL as f32 / 2.0)));
        self.photographs.iter().copied().chain(patches).collect()
    }
}

fn is_grainy(cell: &PixelCounts) -> bool {
    // A small photograph changes so quickly that much of its grain counts as edges.
    cell.grain >= 20 || (cell.grain >= 10 && cell.grain + cell.edges() >= 60)
}

/// The regions that are photographs or scans. Their grain is taken out of `ink`, so that it counts once.
fn grainy_regions(ink: &mut Ink, known: &DomCoverage) -> Vec<Rect> {
    let mut pictures = Vec::new();
    for &(rect, kind) in known.regions.iter().filter(|(rect, _)| rect.width.min(rect.height) >= SMALLEST_PICTURE) {
        let cells = ink.cells_of(rect);
        let count = |is: fn(&PixelCounts) -> bool| cells.clone().filter(|&cell| is(&ink.cells[cell])).count() as f32;
        let is_picture = if rect.width.max(rect.height) <= SMALL_PICTURE * known.scale {
            ink.share_of(PixelKind::Grain, rect) >= 0.15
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
        cells >= 4 && rect.width.min(rect.height) >= SMALLEST_PICTURE && ink.share_of(PixelKind::Grain, rect) >= 0.12
    });
    merge_overlapping(patches.map(|(rect, _)| rect).collect())
}
