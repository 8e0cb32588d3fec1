//! Paints a document's words anew from their text. A PDF's glyphs need not be the text that it gives for them, and only
//! the text has passed the detectors.

use std::collections::HashMap;

use ab_glyph::{Font, PxScale, ScaleFont};
use image::{GrayImage, Rgb, RgbImage};

use crate::page::{Line, RawPage, Rect};
use crate::sanitize::FONT;

/// In CSS pixels: the soft rim of the ink.
const RIM: f32 = 1.0;
/// What a letter that the font lacks is drawn as.
const STAND_IN: char = '*';

/// Each letter's coverage and its offset from the pen, by its width and height in half pixels.
#[derive(Default)]
struct Glyphs(HashMap<(char, u32, u32), Glyph>);

/// With its offset.
type Glyph = (GrayImage, (i32, i32));

pub fn retype(page: &mut RawPage) {
    let Some(snapshot) = &mut page.snapshot else { return };
    let (pixels, scale, mut glyphs) = (&mut snapshot.pixels, snapshot.scale, Glyphs::default());
    let lines = || page.drawn_by_document.iter().map(|&line| &page.lines[line]);
    let area = |line: &Line| line.words.iter().map(|word| word.rect).reduce(Rect::union);
    let inks: Vec<_> =
        lines().map(|line| area(line).map(|area| erase(pixels, area.grown(RIM).scaled(scale)))).collect();
    for (line, ink) in lines().zip(inks) {
        // A word that the viewport's edge cuts would be drawn small, and so is left out.
        for word in line.words.iter().filter(|word| word.rect.height > 0.8 * line.rect.height) {
            let text = &line.text.expose()[word.range.clone()];
            glyphs.write(pixels, text, word.rect.scaled(scale), ink.unwrap_or_default());
        }
    }
}

/// Fills the area with the commonest colour of its rim, and returns a shade that can be read on that.
fn erase(pixels: &mut RgbImage, area: Rect) -> u8 {
    let whole = Rect::new(0.0, 0.0, pixels.width() as f32, pixels.height() as f32);
    let Some(area) = area.intersection(whole) else { return 0 };
    let [left, top, width, height] = area.bbox().map(|edge| edge as u32);
    let rows = [top, top + height / 8, top + height - 1 - height / 8, top + height - 1];
    let samples = rows.into_iter().flat_map(|y| (0..8).map(move |step| (left + width * step / 8, y)));
    let rim: Vec<_> = samples.map(|(x, y)| *pixels.get_pixel(x, y)).collect();
    let paper = *rim.iter().max_by_key(|one| rim.iter().filter(|other| other == one).count()).unwrap_or(&Rgb([255; 3]));
    let (stride, run) = (pixels.width() as usize * 3, paper.0.repeat(width as usize));
    for row in pixels.chunks_exact_mut(stride).skip(top as usize).take(height as usize) {
        row[left as usize * 3..][..run.len()].copy_from_slice(&run);
    }
    if paper.0.iter().map(|&shade| u32::from(shade)).sum::<u32>() > 3 * 128 { 0 } else { 255 }
}

impl Glyphs {
    fn write(&mut self, pixels: &mut RgbImage, text: &str, rect: Rect, ink: u8) {
        let letters = || text.chars().map(|letter| if letter.is_ascii() { letter } else { STAND_IN });
        let advance = |letter| FONT.as_scaled(1.0).h_advance(FONT.glyph_id(letter));
        let across = (rect.width / letters().map(advance).sum::<f32>()).min(1.25 * rect.height);
        let (mut pen, size) = (rect.x, ((2.0 * across) as u32, (2.0 * rect.height) as u32));
        let baseline = (rect.y + FONT.as_scaled(rect.height).ascent()).round() as i32;
        for letter in letters() {
            let (coverage, offset) = self.0.entry((letter, size.0, size.1)).or_insert_with(|| rasterised(letter, size));
            for (dx, dy, share) in coverage.enumerate_pixels().filter(|(.., share)| share[0] > 0) {
                let (x, y) = (pen.round() as i32 + offset.0 + dx as i32, baseline + offset.1 + dy as i32);
                if let Some(pixel) = pixels.get_pixel_mut_checked(x as u32, y as u32) {
                    let blend =
                        |shade: u8| i32::from(shade) + (i32::from(ink) - i32::from(shade)) * i32::from(share[0]) / 255;
                    pixel.0 = pixel.0.map(|shade| blend(shade) as u8);
                }
            }
            pen += across * advance(letter);
        }
    }
}

fn rasterised(letter: char, (across, down): (u32, u32)) -> (GrayImage, (i32, i32)) {
    let scale = PxScale { x: across as f32 / 2.0, y: down as f32 / 2.0 };
    let Some(outline) = FONT.outline_glyph(FONT.glyph_id(letter).with_scale(scale)) else { return Default::default() };
    let bounds = outline.px_bounds();
    let mut coverage = GrayImage::new(bounds.width() as u32, bounds.height() as u32);
    outline.draw(|x, y, share| coverage.put_pixel(x, y, [(share * 255.0) as u8].into()));
    (coverage, (bounds.min.x as i32, bounds.min.y as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::{Snapshot, Word};

    fn retyped(text: &str, glyphs: fn(u32, u32) -> bool) -> RgbImage {
        let rect = Rect::new(10.0, 10.0, 80.0, 16.0);
        let is_inside = |x, y| (10..90).contains(&x) && (14..22).contains(&y);
        let pixels = RgbImage::from_fn(100, 40, |x, y| Rgb([if is_inside(x, y) && glyphs(x, y) { 0 } else { 250 }; 3]));
        let words = vec![Word { range: 0..text.len(), rect }];
        let mut page = RawPage {
            lines: vec![Line { text: text.into(), words, rect, ..Line::default() }],
            drawn_by_document: vec![0],
            snapshot: Some(Snapshot { pixels, scale: 1.0 }),
            ..RawPage::default()
        };
        retype(&mut page);
        page.snapshot.unwrap().pixels
    }

    #[test]
    fn the_picture_follows_the_text_and_keeps_nothing_of_the_glyphs() {
        let (bars, dots) = (|x, _| x % 3 == 0, |x, y| (x + y) % 5 == 0);
        assert!(retyped("Statement", bars) == retyped("Statement", dots));
        assert!(retyped("Statement", bars) != retyped("Summary", bars));
    }
}
