//! Reads lines of text with PaddleOCR's recogniser, whichever way up they are.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Context, ensure};
use image::RgbImage;

use super::cache::{PixelCache, PixelHash};
use super::glyph_alignment::{Glyph, InkColumns};
use super::legibility::RecognisedLine;
use super::rotated_rect::{RotatedRect, write_planes};
use crate::inference::{Model, ModelError, ModelInput};

const STRIP_HEIGHT: u32 = 48;
/// The height of the ink within a strip. Less is quicker, and loses spaces and doubled letters.
const INK_HEIGHT: f32 = 38.0;
/// Clear pixels before and after the ink.
const LEAD: f32 = 8.0;
/// Strips are padded to a multiple of this and batched only with their equals, so none depends on its company.
const WIDTH_STEP: u32 = 16;
/// The total width of a batch, and the widest strip. The model's output takes 9 kB for each column.
const WIDEST_BATCH: u32 = 2048;
const WIDEST_STRIP: f32 = 8192.0;

/// Level text is believed to be upside down once this many characters read better so.
const LEAST_UPSIDE_DOWN: usize = 9;

pub struct TextRecogniser {
    model: Model,
    alphabet: OnceLock<Vec<char>>,
    seen: PixelCache<RecognisedLine>,
}

impl TextRecogniser {
    pub fn new(model: Model) -> Self {
        Self { model, alphabet: OnceLock::new(), seen: PixelCache::new(4096) }
    }

    pub fn forget(&self) {
        self.seen.clear();
    }

    /// Each line's frame, turned the right way up, with what was read in it.
    pub fn read(
        &self,
        pixels: &RgbImage,
        frames: &[RotatedRect],
    ) -> anyhow::Result<Vec<(RotatedRect, RecognisedLine)>> {
        let mut lines: Vec<_> = frames.iter().copied().zip(self.read_as_they_lie(pixels, frames)?).collect();
        let is_doubtful = |(frame, reading): &&mut (RotatedRect, RecognisedLine)| {
            frame.length >= 1.5 * frame.height && (!reading.is_sure() || frame.along.0 < 0.5)
        };
        let doubtful: Vec<_> = lines.iter_mut().filter(is_doubtful).collect();
        let flipped: Vec<_> = doubtful.iter().map(|(frame, _)| frame.flipped()).collect();
        let readings = self.read_as_they_lie(pixels, &flipped)?;
        let better: Vec<_> =
            doubtful.into_iter().zip(readings).filter(|(line, flipped)| flipped.is_better_than(&line.1)).collect();
        // By chance, a short word of another script can read as Latin upside down.
        let letters: usize = better
            .iter()
            .filter(|(_, reading)| reading.is_sure())
            .map(|(_, reading)| reading.text.expose().len())
            .sum();
        for (line, reading) in better {
            if letters >= LEAST_UPSIDE_DOWN || line.0.along.0 < 0.5 {
                *line = (line.0.flipped(), reading);
            }
        }
        Ok(lines)
    }

    fn read_as_they_lie(&self, pixels: &RgbImage, frames: &[RotatedRect]) -> anyhow::Result<Vec<RecognisedLine>> {
        let key = |&frame: &RotatedRect| {
            let (margined, (cos, sin)) = (with_margins(frame), frame.along);
            let bounds = margined.bounds();
            let phase = [margined.origin.0 - bounds.x.floor(), margined.origin.1 - bounds.y.floor()];
            PixelHash::of(
                pixels,
                bounds,
                phase.into_iter().chain([frame.length * cos, frame.length * sin, frame.height]),
            )
        };
        self.seen.all(&frames.iter().map(key).collect::<Vec<_>>(), |new| {
            let mut readings: Vec<_> = new.iter().map(|&index| RecognisedLine::unread(frames[index].length)).collect();
            let mut by_width = BTreeMap::<_, Vec<_>>::new();
            for (frame, reading) in new.iter().map(|&index| frames[index]).zip(&mut readings) {
                if strip_width(frame) <= WIDEST_STRIP {
                    by_width
                        .entry((strip_width(frame) as u32).next_multiple_of(WIDTH_STEP))
                        .or_default()
                        .push((frame, reading));
                }
            }
            for (width, mut lines) in by_width {
                for batch in lines.chunks_mut((WIDEST_BATCH / width).max(1) as usize) {
                    self.read_batch(pixels, width as usize, batch)?;
                }
            }
            Ok(readings)
        })
    }

    fn read_batch(
        &self,
        pixels: &RgbImage,
        width: usize,
        batch: &mut [(RotatedRect, &mut RecognisedLine)],
    ) -> anyhow::Result<()> {
        let sample = |frame: RotatedRect| with_margins(frame).sample(pixels, strip_width(frame) as u32, STRIP_HEIGHT);
        let strips: Vec<_> = batch.iter().map(|line| sample(line.0)).collect();
        let shape = [strips.len(), 3, STRIP_HEIGHT as usize, width];
        let mut input = vec![0.0; shape.iter().product()];
        for (strip, planes) in strips.iter().zip(input.chunks_exact_mut(shape[1..].iter().product())) {
            write_planes(strip, planes, width, (0, 0), |_, byte| byte / 127.5 - 1.0);
        }
        let alphabet = self.alphabet()?;
        let glyphs = self.model.run(&ModelInput::Pictures(shape, input), |outputs| {
            let (shape, scores) = outputs[0].try_extract_tensor::<f32>()?;
            ensure!(shape.last() == Some(&(alphabet.len() as i64)), ModelError::WrongAlphabet);
            let lines = scores.chunks_exact(scores.len() / strips.len());
            Ok(lines.map(|scores| decode(scores, alphabet, width)).collect::<Vec<_>>())
        })?;
        for (((frame, reading), strip), glyphs) in batch.iter_mut().zip(&strips).zip(glyphs) {
            **reading = RecognisedLine::of(glyphs, &InkColumns::of(strip, LEAD, INK_HEIGHT), frame.length);
        }
        Ok(())
    }

    /// The model's classes: a blank, the characters that it lists, and a space.
    fn alphabet(&self) -> anyhow::Result<&[char]> {
        if let Some(alphabet) = self.alphabet.get() {
            return Ok(alphabet);
        }
        let listed = self.model.metadata("character")?.context(ModelError::NoAlphabet)?;
        let characters = listed.lines().map(|line| line.chars().next().unwrap_or(' '));
        Ok(self.alphabet.get_or_init(|| ['\0'].into_iter().chain(characters).chain([' ']).collect()))
    }
}

fn with_margins(frame: RotatedRect) -> RotatedRect {
    let shrink = frame.height / INK_HEIGHT;
    frame.grown(LEAD * shrink, (STRIP_HEIGHT as f32 - INK_HEIGHT) / 2.0 * shrink)
}

fn strip_width(frame: RotatedRect) -> f32 {
    (frame.length * INK_HEIGHT / frame.height + 2.0 * LEAD).round()
}

/// Greedy CTC: the likeliest class at each step, with repeats joined and blanks dropped.
fn decode(scores: &[f32], alphabet: &[char], width: usize) -> Vec<Glyph> {
    let step = width as f32 / (scores.len() / alphabet.len()) as f32;
    let mut glyphs: Vec<Glyph> = Vec::new();
    let mut previous = 0;
    for (index, scores) in scores.chunks_exact(alphabet.len()).enumerate() {
        let (class, confidence) = likeliest(scores);
        match glyphs.last_mut() {
            _ if class == 0 => {}
            Some(glyph) if class == previous => {
                (glyph.centre, glyph.confidence) = (glyph.centre + step / 2.0, glyph.confidence.max(confidence));
            }
            _ => glyphs.push(Glyph { character: alphabet[class], centre: (index as f32 + 0.5) * step, confidence }),
        }
        previous = class;
    }
    glyphs
}

/// The scores sum to one, so the search can stop at a majority. Blanks, spaces and Latin letters are tried first.
fn likeliest(scores: &[f32]) -> (usize, f32) {
    let mut best = (scores.len() - 1, scores[scores.len() - 1]);
    for (class, &score) in scores.iter().enumerate() {
        if best.1 > 0.5 {
            break;
        }
        if score > best.1 {
            best = (class, score);
        }
    }
    best
}
