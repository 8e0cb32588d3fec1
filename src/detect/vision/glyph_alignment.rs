//! Matches the recogniser's characters with the ink that it was shown.

use std::ops::Range;

use image::RgbImage;

/// Stands for ink for which the recogniser gave nothing.
pub const UNREAD: char = char::REPLACEMENT_CHARACTER;
/// In heights of the line, as are those below: how far a letter's ink reaches from its centre.
const LETTER_REACH: f32 = 0.7;
/// Less ink than this between letters is a stray mark.
const LEAST_SKIPPED_INK: f32 = 0.35;
/// A gap this wide parts two words, whatever the recogniser says.
const WORD_GAP: f32 = 0.55;

#[derive(Clone, Copy)]
pub struct Glyph {
    pub character: char,
    /// In the strip's pixels.
    pub centre: f32,
    pub confidence: f32,
}

/// Which columns of the recogniser's input hold ink.
pub struct InkColumns {
    inked: Vec<bool>,
    pub slants: bool,
    pub lead: f32,
    pub height: f32,
}

pub struct GlyphGroup {
    pub glyphs: Vec<Glyph>,
    pub place: Range<f32>,
}

impl InkColumns {
    /// `lead` clear columns come before and after the line, whose ink is `height` tall and centred.
    pub fn of(strip: &RgbImage, lead: f32, height: f32) -> Self {
        let width = strip.width() as usize;
        let margin = (strip.height() as usize - height as usize) / 2;
        let rows: Vec<_> = strip.as_raw().chunks_exact(width * 3).collect();
        let ground = [0, 1, 2].map(|channel| {
            let rim = [0, 2, rows.len() - 3, rows.len() - 1]
                .into_iter()
                .flat_map(|row| rows[row].iter().skip(channel).step_by(3));
            let mut tones: Vec<_> = rim.copied().collect();
            *tones.select_nth_unstable(2 * width).1
        });
        let depth = |pixel: &[u8]| {
            pixel[0].abs_diff(ground[0]).max(pixel[1].abs_diff(ground[1])).max(pixel[2].abs_diff(ground[2]))
        };
        let depths: Vec<_> =
            rows[margin..rows.len() - margin].iter().flat_map(|row| row.chunks_exact(3).map(depth)).collect();
        let threshold = *depths.clone().select_nth_unstable(depths.len() * 19 / 20).1 / 3;
        let mut inked = vec![false; width];
        // An underline joins all the words, and says nothing of them.
        for row in depths
            .chunks_exact(width)
            .filter(|row| row.iter().filter(|&&depth| depth > threshold).count() * 10 < width * 9)
        {
            inked.iter_mut().zip(row).for_each(|(inked, &depth)| *inked |= depth > threshold);
        }
        let [first, last] = [0..width / 4, width - width / 4..width].map(|quarter| {
            let inked = depths
                .chunks_exact(width)
                .map(|row| row[quarter.clone()].iter().filter(|&&depth| depth > threshold).count());
            let (moment, mass) =
                inked.enumerate().fold((0, 0), |(moment, mass), (row, count)| (moment + row * count, mass + count));
            moment as f32 / mass as f32
        });
        Self { inked, slants: (first - last).abs() > 0.22 * height, lead, height }
    }

    pub fn end(&self) -> f32 {
        self.inked.len() as f32 - self.lead
    }

    fn columns(&self, place: Range<f32>) -> Range<usize> {
        place.start.max(self.lead) as usize..place.end.min(self.end()) as usize
    }

    fn widest_gap(&self, place: Range<f32>) -> Range<f32> {
        let middle = (place.start + place.end) / 2.0;
        let (mut widest, mut start) = (middle..middle, place.start);
        for column in self.columns(place) {
            let end = column as f32 + 1.0;
            if self.inked[column] {
                start = end;
            } else if end - start > widest.end - widest.start {
                widest = start..end;
            }
        }
        widest
    }

    /// Adds `UNREAD` glyphs along each stretch of ink that no letter reaches.
    fn with_skipped_ink(&self, mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
        let reach = LETTER_REACH * self.height;
        let letters = glyphs.iter().filter(|glyph| !glyph.character.is_whitespace()).map(|glyph| glyph.centre);
        let centres: Vec<_> = [f32::MIN].into_iter().chain(letters).chain([f32::MAX]).collect();
        for pair in centres.windows(2) {
            let skipped: Vec<_> =
                self.columns(pair[0] + reach..pair[1] - reach).filter(|&column| self.inked[column]).collect();
            if skipped.len() as f32 >= LEAST_SKIPPED_INK * self.height {
                let marks = skipped.iter().step_by(self.height as usize / 2).chain(skipped.last());
                glyphs.extend(marks.map(|&column| Glyph { character: UNREAD, centre: column as f32, confidence: 0.0 }));
            }
        }
        glyphs.sort_by(|a, b| a.centre.total_cmp(&b.centre));
        glyphs
    }

    /// Splits a line into words. Ink that was skipped gets glyphs too.
    pub fn tokens(&self, glyphs: Vec<Glyph>) -> Vec<GlyphGroup> {
        let mut tokens: Vec<GlyphGroup> = Vec::new();
        let mut spaced = false;
        for glyph in self.with_skipped_ink(glyphs) {
            if glyph.character.is_whitespace() {
                spaced = true;
                continue;
            }
            let Some(token) = tokens.last_mut() else {
                tokens.push(GlyphGroup { glyphs: vec![glyph], place: self.lead..self.end() });
                continue;
            };
            let previous = token.glyphs[token.glyphs.len() - 1];
            let gap = self.widest_gap(previous.centre..glyph.centre);
            let parted = match [previous.character, glyph.character] {
                [UNREAD, UNREAD] => false,
                pair if pair.contains(&UNREAD) => spaced || gap.end - gap.start >= WORD_GAP / 2.0 * self.height,
                pair => {
                    spaced
                        || (pair.iter().all(|c| c.is_alphanumeric()) && gap.end - gap.start >= WORD_GAP * self.height)
                }
            };
            if parted {
                token.place.end = gap.start;
                tokens.push(GlyphGroup { glyphs: vec![glyph], place: gap.end..self.end() });
            } else {
                token.glyphs.push(glyph);
            }
            spaced = false;
        }
        tokens
    }
}
