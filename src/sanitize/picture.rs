//! Paints masks over a snapshot, and encodes it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use base64::Engine;
use fast_image_resize::Resizer;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

use super::masks::{Mask, MaskKind};
use crate::page::{Rect, Snapshot};
use crate::protocol::PictureLimit;

/// Dark on pale, as most text is, so that labels do not disturb the reading of the words beside them.
const PAPER: [u8; 3] = [255, 226, 140];
const INK: [u8; 3] = [45, 36, 10];
const SHADES: usize = 16;
/// Heights of a label, in CSS pixels.
const LABEL_SIZES: Range<f32> = 8.0..17.0;
/// A face becomes this many cells across and down.
const FACE_CELLS: u32 = 4;
/// A difference in a colour channel that counts as ink.
const CONTRAST: u8 = 32;

pub static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../assets/font/DejaVuSansCondensed-ASCII.ttf")).expect("a valid font")
});
static PALETTE: LazyLock<[Rgb<u8>; SHADES]> = LazyLock::new(|| {
    let blend = |channel: usize, shade| {
        (PAPER[channel] as usize * (SHADES - 1 - shade) + INK[channel] as usize * shade) / (SHADES - 1)
    };
    std::array::from_fn(|shade| Rgb(std::array::from_fn(|channel| blend(channel, shade) as u8)))
});

/// A snapshot with its masks on, and the places that must have been painted.
pub struct Picture {
    pixels: RgbImage,
    scale: f32,
    pub(super) limit: Option<PictureLimit>,
    masked: Vec<Patch>,
    faces: Vec<Patch>,
}

/// Whole pixels, inside the picture.
#[derive(Clone)]
struct Patch {
    columns: Range<u32>,
    rows: Range<u32>,
}

impl Picture {
    pub(super) fn paint(snapshot: Snapshot, covers: &[Mask]) -> Self {
        let mut picture =
            Self { pixels: snapshot.pixels, scale: snapshot.scale, limit: None, masked: Vec::new(), faces: Vec::new() };
        let (faces, covers): (Vec<_>, Vec<_>) = covers.iter().partition(|cover| cover.kind == MaskKind::Face);
        picture.masked = covers.iter().map(|cover| picture.patch(cover.rect)).collect();
        picture.faces = faces.iter().map(|cover| picture.patch(cover.rect)).collect();

        let grown = |cover: &&Mask| match cover.kind {
            MaskKind::Text => picture.follow_ink(picture.patch(cover.rect.grown(1.0))),
            _ => picture.patch(cover.rect.grown(1.0)),
        };
        let patches: Vec<_> = covers.iter().map(grown).collect();
        picture.faces.clone().iter().for_each(|face| picture.pixelate(face));
        patches.iter().for_each(|patch| picture.fill(patch, PALETTE[0]));
        let places = picture.masked.clone();
        for (index, (patch, cover)) in places.iter().zip(&covers).enumerate() {
            // Two labels in one place would make both unreadable.
            if !places[..index].iter().any(|earlier| earlier.holds_centre_of(patch)) {
                picture.write(patch, &cover.label);
            }
        }
        picture
    }

    /// Whether every finding's rectangle holds nothing but paint, and every face nothing but a few flat cells.
    pub fn is_painted(&self) -> bool {
        let is_paint = |pixel: &&Rgb<u8>| PALETTE.contains(pixel);
        let flat = |face: &Patch| {
            let near = self.faces.iter().filter(|other| other.meets(face)).count();
            let colours: HashSet<_> = face.pixels(&self.pixels).filter(|pixel| !is_paint(pixel)).collect();
            colours.len() <= near * (FACE_CELLS * FACE_CELLS) as usize
        };
        self.masked.iter().all(|patch| patch.pixels(&self.pixels).all(|pixel| is_paint(&pixel)))
            && self.faces.iter().all(flat)
    }

    /// A data URL at one pixel for each CSS pixel, or fewer: PNG, or JPEG where photographs would make that huge.
    pub fn encode(self) -> anyhow::Result<String> {
        let (width, height) = (self.pixels.width() as f32, self.pixels.height() as f32);
        let fitting = |limit: PictureLimit| {
            (limit.side as f32 / width.max(height)).min((limit.pixels as f32 / (width * height)).sqrt())
        };
        let factor = self.limit.map_or(1.0, fitting).min(1.0 / self.scale);
        let pixels = if factor < 1.0 { resized(&self.pixels, factor)? } else { self.pixels };
        let mut bytes = Vec::with_capacity(1 << 18);
        let kind = if is_photographic(&pixels) {
            JpegEncoder::new_with_quality(&mut bytes, 88).encode_image(&pixels)?;
            "jpeg"
        } else {
            pixels.write_with_encoder(PngEncoder::new_with_quality(
                &mut bytes,
                CompressionType::Fast,
                FilterType::Up,
            ))?;
            "png"
        };
        let mut url = format!("data:image/{kind};base64,");
        base64::engine::general_purpose::STANDARD.encode_string(bytes, &mut url);
        Ok(url)
    }

    pub(super) fn into_pixels(self) -> RgbImage {
        self.pixels
    }

    #[cfg(test)]
    pub fn pixels_mut(&mut self) -> &mut RgbImage {
        &mut self.pixels
    }

    fn patch(&self, rect: Rect) -> Patch {
        let rect = rect.scaled(self.scale);
        let within = |from: f32, to: f32, limit: u32| (from.floor() as u32).min(limit)..(to.ceil() as u32).min(limit);
        Patch {
            columns: within(rect.x, rect.right(), self.pixels.width()),
            rows: within(rect.y, rect.bottom(), self.pixels.height()),
        }
    }

    /// Grows a patch over ink that crosses its edges: italics, shadows, and the marks of tall scripts.
    fn follow_ink(&self, mut patch: Patch) -> Patch {
        let reach = patch.rows.len().min(patch.columns.len()) as u32 / 3;
        let (width, height) = self.pixels.dimensions();
        let inked = |columns: &Range<u32>, rows: &Range<u32>| {
            let strip = Patch { columns: columns.clone(), rows: rows.clone() };
            let first = strip.pixels(&self.pixels).next();
            first.is_some_and(|first| {
                strip.pixels(&self.pixels).any(|pixel| (0..3).any(|c| pixel[c].abs_diff(first[c]) > CONTRAST))
            })
        };
        // Ink crosses an edge where it lies on both sides of it.
        let grow = |span: &Range<u32>, limit: u32, reach: u32, inked: &dyn Fn(u32) -> bool| {
            let before = (span.start.saturating_sub(reach)..=span.start).rev().take_while(|&at| inked(at)).last();
            let after = (span.end - 1..(span.end + reach).min(limit)).take_while(|&at| inked(at)).last();
            before.unwrap_or(span.start)..after.map_or(span.end, |last| last + 1)
        };
        if reach > 0 {
            let inside = patch.rows.start + 1..patch.rows.end - 1;
            let row_inked = |row| inked(&patch.columns, &(row..row + 1));
            let (Range { start: top, end: bottom }, grown) =
                (patch.rows.clone(), grow(&patch.rows, height, reach, &row_inked));
            // Ink that goes on beyond reach, and that a blank row parts from the value, is the next line's.
            let is_next_line = |growth: u32, mut inner: Range<u32>| growth == reach && !inner.all(row_inked);
            let top = if is_next_line(top - grown.start, top..top + reach) { top } else { grown.start };
            let bottom = if is_next_line(grown.end - bottom, bottom - reach..bottom) { bottom } else { grown.end };
            patch.rows = top..bottom;
            patch.columns = grow(&patch.columns, width, reach / 2, &|column| inked(&(column..column + 1), &inside));
        }
        patch
    }

    fn fill(&mut self, patch: &Patch, colour: Rgb<u8>) {
        let (stride, columns) =
            (self.pixels.width() as usize * 3, patch.columns.start as usize * 3..patch.columns.end as usize * 3);
        let run = colour.0.repeat(patch.columns.len());
        let rows = self.pixels.chunks_exact_mut(stride).take(patch.rows.end as usize).skip(patch.rows.start as usize);
        rows.for_each(|row| row[columns.clone()].copy_from_slice(&run));
    }

    fn pixelate(&mut self, face: &Patch) {
        let cut = |span: &Range<u32>, cell: u32| {
            let at = |cell: u32| span.start + span.len() as u32 * cell / FACE_CELLS;
            at(cell)..at(cell + 1)
        };
        for index in 0..FACE_CELLS * FACE_CELLS {
            let cell =
                Patch { columns: cut(&face.columns, index % FACE_CELLS), rows: cut(&face.rows, index / FACE_CELLS) };
            let count = (cell.columns.len() * cell.rows.len()).max(1) as u64;
            let sums =
                cell.pixels(&self.pixels).fold([0; 3], |sums, pixel| [0, 1, 2].map(|c| sums[c] + u64::from(pixel[c])));
            self.fill(&cell, Rgb(sums.map(|sum| (sum / count) as u8)));
        }
    }

    /// Draws a label as large as fits, or else the shortest form that still tells which placeholder it is.
    fn write(&mut self, patch: &Patch, label: &str) {
        let (width, height) = (patch.columns.len() as f32 - 2.0, patch.rows.len() as f32);
        let name = label.split('.').next().unwrap_or(label);
        let brief =
            name.split_once('_').map(|(category, number)| format!("{}{number}", &category[..1])).unwrap_or_default();
        let fitting = [label, name, &brief].into_iter().find_map(|text| {
            let unit = FONT.as_scaled(1.0);
            let length: f32 = text.chars().map(|c| unit.h_advance(FONT.glyph_id(c))).sum();
            let size = (width / length).min(height * 0.9).min(LABEL_SIZES.end * self.scale);
            (size >= LABEL_SIZES.start * self.scale).then_some((text, size, length * size))
        });
        let Some((text, size, length)) = fitting else { return };
        let font = FONT.as_scaled(size);
        let mut x = patch.columns.start as f32 + 1.0 + ((width - length) / 2.0).min(size / 3.0);
        let baseline = (patch.rows.start as f32 + (height - size) / 2.0 + font.ascent()).round();
        for id in text.chars().map(|c| FONT.glyph_id(c)) {
            if let Some(outline) = FONT.outline_glyph(id.with_scale_and_position(size, (x, baseline))) {
                let corner = outline.px_bounds().min;
                outline.draw(|dx, dy, coverage| {
                    let (column, row) = ((corner.x + dx as f32) as u32, (corner.y + dy as f32) as u32);
                    let shade = (coverage.min(1.0) * (SHADES - 1) as f32).round() as usize;
                    if shade > 0 && patch.columns.contains(&column) && patch.rows.contains(&row) {
                        self.pixels.put_pixel(column, row, PALETTE[shade]);
                    }
                });
            }
            x += font.h_advance(id);
        }
    }
}

impl Patch {
    fn pixels<'a>(&self, image: &'a RgbImage) -> impl Iterator<Item = &'a Rgb<u8>> {
        self.rows.clone().flat_map(move |row| self.columns.clone().map(move |column| image.get_pixel(column, row)))
    }

    fn meets(&self, other: &Self) -> bool {
        let overlap = |a: &Range<u32>, b: &Range<u32>| a.start < b.end && b.start < a.end;
        overlap(&self.columns, &other.columns) && overlap(&self.rows, &other.rows)
    }

    fn holds_centre_of(&self, other: &Self) -> bool {
        let centre = |span: &Range<u32>| span.start.midpoint(span.end);
        self.columns.contains(&centre(&other.columns)) && self.rows.contains(&centre(&other.rows))
    }
}

pub fn resized(pixels: &RgbImage, factor: f32) -> anyhow::Result<RgbImage> {
    let side = |length: u32| ((length as f32 * factor).round() as u32).max(1);
    let mut small = RgbImage::new(side(pixels.width()), side(pixels.height()));
    // The untyped `resize` would compile the filters for every pixel format.
    let source = TypedImageRef::<U8x3>::from_buffer(pixels.width(), pixels.height(), pixels)?;
    let mut target = TypedImage::from_buffer(small.width(), small.height(), &mut small)?;
    Resizer::new().resize_typed(&source, &mut target, None)?;
    Ok(small)
}

/// In a photograph few pixels equal the one above them, and PNG has nothing to save.
fn is_photographic(pixels: &RgbImage) -> bool {
    let samples = (1..pixels.height())
        .step_by(7)
        .flat_map(|row| (0..pixels.width()).step_by(23).map(move |column| (column, row)));
    let (busy, all) = samples.fold((0, 0), |(busy, all), (column, row)| {
        (busy + usize::from(pixels.get_pixel(column, row) != pixels.get_pixel(column, row - 1)), all + 1)
    });
    busy * 5 > all * 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_follows_its_own_ink_and_not_into_the_next_line() {
        let top_after = |inked_rows: &[Range<u32>]| {
            let is_ink = |x: u32, y| x.is_multiple_of(4) && inked_rows.iter().any(|rows| rows.contains(&y));
            let pixels = RgbImage::from_fn(99, 80, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]));
            let picture = Picture::paint(Snapshot { pixels, scale: 1.0 }, &[]);
            picture.follow_ink(Patch { columns: 10..90, rows: 30..54 }).rows.start
        };
        let (value, accent, line_above, tall_mark) = (35..50, 27..32, 15..32, 15..36);
        assert_eq!([accent, line_above, tall_mark].map(|other| top_after(&[other, value.clone()])), [27, 30, 22]);
    }
}
