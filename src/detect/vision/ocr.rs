//! Accounts for all the text in a survey: read by the cheap way, else by the thorough way, else masked.

use image::RgbImage;

use super::connected_components::merge_overlapping;
use super::dom_coverage::DomCoverage;
use super::legibility::RecognisedLine;
use super::plain_text_rows::{TextRow, askew, neighbourhoods};
use super::regions::VisionRegions;
use super::rotated_rect::{RotatedRect, crop, erase, share_in, within};
use super::text_detector::TextLineDetector;
use super::text_recogniser::TextRecogniser;
use crate::page::Rect;

/// A screen full of a spreadsheet has about half as many. Lines past this are masked unread.
const MOST_LINES: usize = 1500;

pub type OcrLine = (RotatedRect, RecognisedLine);

/// What the models could not do.
#[derive(Default)]
pub struct OcrFailures {
    /// Areas that a missing or failed model would have looked at.
    pub unseen: Vec<Rect>,
    pub failures: Vec<anyhow::Error>,
}

pub struct OcrResult {
    pub lines: Vec<OcrLine>,
    /// Areas whose ink could not be read as level text.
    pub doubtful: Vec<Rect>,
}

pub struct Ocr<'a> {
    pub pixels: &'a RgbImage,
    pub known: &'a DomCoverage,
    pub regions: &'a VisionRegions,
    pub finder: Option<&'a TextLineDetector>,
    pub reader: Option<&'a TextRecogniser>,
}

impl Ocr<'_> {
    /// The cheap way: a reading for each of the survey's rows that stands clear.
    pub fn read_rows(&self, failures: &mut OcrFailures) -> Vec<OcrLine> {
        self.read(self.regions.rows.iter().filter(|row| !row.crowded).map(|row| row.rect.into()).collect(), failures)
    }

    /// The lines in each area, apart from the DOM's and those `settled`.
    pub fn find_lines(&self, areas: &[Rect], settled: &[Rect], failures: &mut OcrFailures) -> Vec<RotatedRect> {
        let mut frames = Vec::new();
        for (index, &area) in areas.iter().enumerate() {
            let holds_area = |(other, &outer): (usize, &Rect)| {
                share_in(area, outer) > 0.99 && (outer.area(), other) > (area.area(), index)
            };
            if self.known.is_icon(area) || areas.iter().enumerate().any(holds_area) {
                continue;
            }
            let mut copy = crop(self.pixels, area);
            for rect in self.known.explained_in(area).chain(settled.iter().copied()) {
                erase(&mut copy, rect.moved(-area.x, -area.y));
            }
            match self.finder.map(|finder| finder.find(&copy)) {
                Some(Ok(found)) => frames.extend(found.into_iter().map(|frame| frame.moved(area.x, area.y))),
                failed => {
                    failures.unseen.push(area);
                    failures.failures.extend(failed.and_then(Result::err));
                }
            }
        }
        frames
    }

    /// The thorough way, for the lines `found` in pictures and for the ink that `read_rows` left.
    pub fn finish(&self, rows: Vec<OcrLine>, mut found: Vec<RotatedRect>, failures: &mut OcrFailures) -> OcrResult {
        let (mut unread, clear): (Vec<_>, Vec<_>) = self.regions.rows.iter().partition(|row| row.crowded);
        let mut lines = Vec::new();
        for (row, (frame, reading)) in clear.into_iter().zip(rows) {
            if reading.slants || !reading.unread.is_empty() {
                unread.push(row);
            } else if reading.is_whole() {
                lines.push((frame, reading));
            }
        }
        let is_settled = |(frame, reading): &&OcrLine| reading.is_sure() && frame.length > 2.0 * frame.height;
        let settled: Vec<_> = lines.iter().filter(is_settled).map(|(frame, _)| frame.bounds().grown(2.0)).collect();

        let doubtful = self.doubtful_areas(&unread, &settled);
        found.extend(self.find_lines(&doubtful, &settled, failures));
        let mut found = whole_lines(found);
        found.retain(|&frame| {
            let is_code = self.regions.codes.iter().any(|&code| share_in(frame.bounds(), code) > 0.8);
            !is_code && !self.known.has_line(frame.bounds()) && !is_read_already(frame, &lines)
        });
        let mut thorough = self.read(found, failures);
        thorough.retain(|(_, reading)| reading.is_whole() || !reading.unread.is_empty());

        let is_covered = |rect: Rect| thorough.iter().map(|line| share_of(rect.into(), line.0)).sum::<f32>() >= 0.8;
        lines.retain(|(frame, _)| !is_covered(frame.bounds()));
        for row in unread {
            let left: Vec<_> = row.words.iter().filter(|&&word| !is_covered(word)).collect();
            // Beside a line that was found after all, a square shape is the icon that spoilt the first reading.
            let is_untouched = left.len() == row.words.len();
            let words = left.into_iter().filter(|word| is_untouched || word.width > 1.4 * word.height);
            lines.extend(words.map(|&word| (word.into(), RecognisedLine::unread(word.width))));
        }
        lines.extend(thorough);
        OcrResult { lines, doubtful }
    }

    /// Around patches, rows that were not read, and ink that may be text in another direction.
    fn doubtful_areas(&self, unread: &[&TextRow], settled: &[Rect]) -> Vec<Rect> {
        let VisionRegions { photographs, patches, rows, words, .. } = self.regions;
        let scale = self.known.scale;
        let is_left = |rect: &Rect| settled.iter().chain(photographs).all(|&done| share_in(*rect, done) < 0.99);
        let patches = patches.iter().copied().filter(|&patch| !self.known.is_icon(patch));
        let left: Vec<_> = words.iter().copied().filter(is_left).collect();
        let is_level =
            |word: &Rect| word.width > word.height && rows.iter().any(|row| share_in(*word, row.rect) > 0.99);
        let mut doubts = askew(left.iter().copied().filter(|word| !is_level(word)).collect(), scale);
        doubts.extend(unread.iter().map(|row| row.rect).chain(patches.clone()).filter(is_left));
        if doubts.is_empty() {
            return doubts;
        }
        let areas = neighbourhoods(left.into_iter().chain(patches).collect(), scale).into_iter();
        let areas = areas.filter(|area| doubts.iter().any(|doubt| doubt.intersection(*area).is_some()));
        let areas = merge_overlapping(areas.map(|area| area.grown(16.0 * scale)).collect());
        areas.into_iter().filter_map(|area| within(self.pixels, area)).collect()
    }

    /// Never fails: what the recogniser cannot take comes back unread.
    fn read(&self, frames: Vec<RotatedRect>, failures: &mut OcrFailures) -> Vec<OcrLine> {
        let read = self.reader.map(|reader| reader.read(self.pixels, &frames[..frames.len().min(MOST_LINES)]));
        let mut lines =
            read.and_then(|read| read.map_err(|error| failures.failures.push(error)).ok()).unwrap_or_default();
        lines.extend(frames[lines.len()..].iter().map(|&frame| (frame, RecognisedLine::unread(frame.length))));
        lines
    }
}

/// The share of a frame that lies in another, or in the margin that its mask would have.
fn share_of(frame: RotatedRect, cover: RotatedRect) -> f32 {
    share_in(cover.view_of(frame), Rect::new(0.0, 0.0, cover.length, cover.height).grown(0.12 * cover.height))
}

/// The detector sometimes cuts a line inside a word, or gives a part of it twice.
fn whole_lines(mut frames: Vec<RotatedRect>) -> Vec<RotatedRect> {
    frames.sort_by(|a, b| b.length.total_cmp(&a.length));
    let mut lines: Vec<RotatedRect> = Vec::new();
    for frame in frames {
        let continues = |line: &&mut RotatedRect| {
            let (view, height) = (line.view_of(frame), line.height);
            let is_in_line = (view.centre().1 - height / 2.0).abs() < 0.3 * height && view.height < 1.4 * height;
            is_in_line && view.height > 0.4 * height && view.x < line.length && view.right() > 0.0
        };
        match lines.iter_mut().find(continues) {
            Some(line) => *line = line.part(line.view_of(frame).union(Rect::new(0.0, 0.0, line.length, line.height))),
            None => lines.push(frame),
        }
    }
    lines
}

/// Whether rows that were read fill the frame from end to end.
fn is_read_already(frame: RotatedRect, lines: &[OcrLine]) -> bool {
    let own = Rect::new(0.0, 0.0, frame.length, frame.height);
    let parallel = lines.iter().filter(|(other, _)| (other.along.0 * frame.along.0).abs() > 0.99);
    let parts = parallel.filter_map(|(other, _)| frame.view_of(*other).intersection(own));
    let filled: f32 = parts.filter(|part| part.height > 0.4 * frame.height).map(|part| part.width).sum();
    filled > 0.0 && filled >= frame.length - frame.height
}
