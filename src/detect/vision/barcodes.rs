//! Finds QR, matrix and bar codes by their look. None is decoded: one that we could not read is still private.

use image::RgbImage;
use rxing::common::HybridBinarizer;
use rxing::qrcode::cpp_port::detector::{FindFinderPatterns, GenerateFinderPatternSets};
use rxing::{Binarizer, Luma8LuminanceSource};

use super::connected_components::{Blob, bounds, distance, merge_overlapping};
use super::rotated_rect::{RotatedRect, around};
use super::unexplained_pixels::{CELL, Ink, PixelCounts, PixelKind};
use crate::page::Rect;

/// In pixels: the clear ground that `qr_codes` needs around a code.
pub const QUIET_ZONE: f32 = 8.0;
/// In pixels: a smaller matrix has no room for its modules.
const SMALLEST_MATRIX: f32 = 24.0;
/// In pixels: the part of a large matrix that is enough to tell it by.
const LARGEST_SAMPLE: f32 = 240.0;

/// Codes that stand square to the page, or nearly.
pub fn upright_codes(picture: &RgbImage, ink: &Ink, blobs: &[Blob]) -> Vec<Rect> {
    let is_large = |rect: Rect| rect.width.min(rect.height) >= SMALLEST_MATRIX;
    let tangles = blobs.iter().filter(|blob| is_large(blob.rect) && blob.pixels() as f32 > 0.06 * blob.rect.area());
    let dense =
        ink.patches(0, |cell| cell.edges() >= 24).into_iter().map(|(rect, _)| rect).filter(|&rect| is_large(rect));
    let matrices = tangles.map(|blob| blob.rect).chain(dense).filter(|&rect| is_matrix(picture, rect.into()));
    // Islands along a code's rim are separate ink.
    let with_rim = |rect: Rect| {
        let near = |other: &Rect| distance(rect, *other) <= 2.0 && other.area() < rect.area();
        bounds(blobs.iter().map(|blob| blob.rect).filter(near).chain([rect])).grown(CELL as f32 / 2.0)
    };
    let bars = bar_codes(ink, PixelKind::Upright).chain(bar_codes(ink, PixelKind::Level));
    merge_overlapping(matrices.map(with_rim).chain(bars).collect())
}

/// Many parallel edges, close together.
fn bar_codes(ink: &Ink, direction: PixelKind) -> impl Iterator<Item = Rect> {
    let bars = move |cell: &PixelCounts| if direction == PixelKind::Upright { cell.upright } else { cell.level };
    let is_striped = |cell: &PixelCounts| bars(cell) >= CELL as u8 - 1 && cell.edges() - bars(cell) <= bars(cell) / 3;
    let is_code = move |&(rect, cells): &(Rect, usize)| {
        let (across, along) =
            if direction == PixelKind::Upright { (rect.width, rect.height) } else { (rect.height, rect.width) };
        // Letters have stems too, but short ones, with curves between them.
        let least_filled = if along >= 5.0 * CELL as f32 { 0.4 } else { 0.7 };
        along >= 2.0 * CELL as f32
            && (cells * CELL * CELL) as f32 >= least_filled * rect.area()
            && ink.crossings(direction, rect) as f32 >= (across / 10.0).max(24.0)
            && ink.share_of(PixelKind::Explained, rect) < 0.1
    };
    ink.patches(1, is_striped).into_iter().filter(is_code).map(|(rect, _)| rect.grown(CELL as f32))
}

/// QR codes at any angle, in any style and light on dark too, by their three corner marks.
pub fn qr_codes(part: &RgbImage) -> Vec<Rect> {
    let Ok(source) = Luma8LuminanceSource::new(luma(part), part.width(), part.height()) else { return Vec::new() };
    let Ok(mut bits) = HybridBinarizer::new(source).get_black_matrix().cloned() else { return Vec::new() };
    let mut sets = GenerateFinderPatternSets(&mut FindFinderPatterns(&bits, true, 1));
    bits.flip_self();
    sets.extend(GenerateFinderPatternSets(&mut FindFinderPatterns(&bits, true, 1)));
    let codes = sets.into_iter().filter_map(|set| {
        let (corner, right, down) = (set.tl.p, set.tr.p - set.tl.p, set.bl.p - set.tl.p);
        let (length, height) = (right.x.hypot(right.y), down.x.hypot(down.y));
        let inner =
            RotatedRect { origin: (corner.x, corner.y), along: (right.x / length, right.y / length), length, height };
        let centres = [corner, set.tr.p, set.bl.p, corner + right + down].map(|point| (point.x, point.y));
        BinaryImage::of(part, inner)
            .is_some_and(|tones| tones.is_chequered(0.2))
            .then(|| around(centres).grown(0.8 * set.tl.size as f32))
    });
    merge_overlapping(codes.collect())
}

fn is_matrix(picture: &RgbImage, frame: RotatedRect) -> bool {
    // The rim may hold some of the quiet zone.
    let inset = (CELL as f32).min(frame.length.min(frame.height) / 10.0).floor();
    BinaryImage::of(picture, frame.grown(-inset, -inset))
        .is_some_and(|tones| tones.contrast >= 0.31 && tones.is_chequered(0.36))
}

fn luma(picture: &RgbImage) -> Vec<u8> {
    let grey = |pixel: &[u8]| ((pixel[0] as u32 * 77 + pixel[1] as u32 * 150 + pixel[2] as u32 * 29) >> 8) as u8;
    picture.as_raw().chunks_exact(3).map(grey).collect()
}

/// An area in two tones.
struct BinaryImage {
    dark: Vec<bool>,
    width: usize,
    /// Near 0.5 where every pixel is one tone or the other, near 0.25 in a photograph.
    contrast: f32,
}

impl BinaryImage {
    fn of(picture: &RgbImage, frame: RotatedRect) -> Option<Self> {
        let (width, height) = (frame.length.min(LARGEST_SAMPLE), frame.height.min(LARGEST_SAMPLE));
        (width >= 12.0 && height >= 12.0).then_some(())?;
        // Single pixels, since an average would grey the modules.
        let pixel = |x: u32, y: u32| {
            let (x, y) = frame.point((x as f32 + 0.5) * frame.length / width, (y as f32 + 0.5) * frame.height / height);
            picture[((x as u32).min(picture.width() - 1), (y as u32).min(picture.height() - 1))]
        };
        let grey = luma(&RgbImage::from_fn(width as u32, height as u32, pixel));
        let (mut ranked, tail) = (grey.clone(), grey.len() / 20);
        let darkest = *ranked.select_nth_unstable(tail).1 as f32;
        let lightest = *ranked.select_nth_unstable(grey.len() - 1 - tail).1 as f32;
        let (middle, range) = ((darkest + lightest) / 2.0, lightest - darkest);
        let contrast = grey.iter().map(|&tone| (tone as f32 - middle).abs()).sum::<f32>() / grey.len() as f32 / range;
        let dark = grey.iter().map(|&tone| (tone as f32) < middle).collect();
        (range >= 50.0).then_some(Self { dark, width: width as usize, contrast })
    }

    /// Both tones have at least `least` of the area, and nearly every row and column keeps changing between them.
    fn is_chequered(&self, least: f32) -> bool {
        let (width, height) = (self.width, self.dark.len() / self.width);
        let share = self.dark.iter().filter(|dark| **dark).count() as f32 / self.dark.len() as f32;
        let are_busy = |lines: usize, between: usize, length: usize, stride: usize| {
            let changes = |line: usize| {
                let at = |step: usize| self.dark[line * between + step * stride];
                (1..length).filter(|&step| at(step) != at(step - 1)).count()
            };
            let changes: Vec<_> = (0..lines).map(changes).collect();
            changes.iter().sum::<usize>() >= 5 * lines
                && changes.iter().filter(|&&count| count < 2).count() * 6 <= lines
        };
        share.min(1.0 - share) >= least && are_busy(height, width, width, 1) && are_busy(width, 1, height, width)
    }
}
