//! Accounts for all the text in a survey: read by the cheap way, else by the thorough way, else masked.

use image::RgbImage;

use super::blobs::merge_overlapping;
use super::finder::LineFinder;
use super::frame::{Frame, crop, share_in, within};
use super::known::Known;
use super::legibility::Reading;
use super::reader::Reader;
use super::rows::Row;
use super::survey::Survey;
use crate::page::Rect;

/// A screen full of a spreadsheet has about half as many. Lines past this are masked unread.
const MOST_LINES: usize = 1500;

#[derive(Default)]
pub struct Text {
    pub lines: Vec<(Frame, Reading)>,
    /// Areas whose rows could not be read as level text.
    pub doubtful: Vec<Rect>,
    /// Areas that no model could look at.
    pub unseen: Vec<Rect>,
    pub failures: Vec<anyhow::Error>,
}

pub struct Eyes<'a> {
    pub pixels: &'a RgbImage,
    pub known: &'a Known,
    pub finder: Option<&'a LineFinder>,
    pub reader: Option<&'a Reader>,
}

impl Eyes<'_> {
    /// The cheap way: a reading for each of the survey's rows.
    pub fn read_rows(&self, survey: &Survey) -> Text {
        let mut text = Text::default();
        text.lines = self.read(survey.rows.iter().map(|row| row.rect.into()).collect(), &mut text.failures);
        text
    }

    /// The lines in each area. An area that cannot be searched is added to `text.unseen`.
    pub fn find_lines(&self, areas: &[Rect], text: &mut Text) -> Vec<Frame> {
        let mut frames = Vec::new();
        for (index, &area) in areas.iter().enumerate() {
            let is_inside = |(other, &outer): (usize, &Rect)| {
                share_in(area, outer) > 0.99 && (outer.area(), other) > (area.area(), index)
            };
            if self.known.is_icon(area) || areas.iter().enumerate().any(is_inside) {
                continue;
            }
            let mut copy = crop(self.pixels, area);
            self.known.erase_text(&mut copy, area);
            match self.finder.map(|finder| finder.find(&copy)) {
                Some(Ok(found)) => frames.extend(found.into_iter().map(|frame| frame.moved(area.x, area.y))),
                failed => {
                    text.unseen.push(area);
                    text.failures.extend(failed.and_then(Result::err));
                }
            }
        }
        frames
    }

    /// The thorough way, for the lines `found` in pictures and for the rows that `read_rows` could not read.
    pub fn finish(&self, survey: &Survey, mut text: Text, mut found: Vec<Frame>) -> Text {
        if self.reader.is_none() {
            text.lines.extend(self.read(found, &mut text.failures));
            text.unseen.extend(&survey.askew);
            return text;
        }
        let readings = survey.rows.iter().zip(std::mem::take(&mut text.lines));
        let (read, unread): (Vec<_>, Vec<_>) = readings.partition(|(_, (_, reading))| reading.unread.is_empty());
        let unread: Vec<&Row> = unread.into_iter().map(|(row, _)| row).collect();
        text.lines = read.into_iter().map(|(_, line)| line).filter(|(_, reading)| reading.is_whole()).collect();

        let surroundings = unread.iter().map(|row| row.rect).chain(survey.askew.iter().copied());
        let surroundings =
            surroundings.filter(|&rect| survey.pictures.iter().all(|&picture| share_in(rect, picture) < 0.99));
        let surroundings = surroundings.map(|rect| self.surroundings(rect)).collect();
        let doubtful: Vec<_> =
            merge_overlapping(surroundings).into_iter().filter_map(|rect| within(self.pixels, rect)).collect();
        let second_look = self.find_lines(&doubtful, &mut text);
        // The margins cut into neighbouring lines, which are not in doubt.
        let in_doubt = |frame: &Frame| {
            let mut doubts = unread.iter().map(|row| row.rect).chain(survey.askew.iter().copied());
            doubts.any(|doubt| share_in(doubt, frame.bounds()).max(share_in(frame.bounds(), doubt)) > 0.3)
        };
        found.extend(second_look.into_iter().filter(in_doubt));
        text.doubtful = doubtful;

        found.retain(|&frame| {
            let is_code = survey.codes.iter().any(|&code| share_in(frame.bounds(), code) > 0.8);
            !is_code && !self.known.has_line(frame.bounds()) && !is_read_already(frame, &text.lines)
        });
        let thorough = self.read(found, &mut text.failures);
        let covers = |rect: Rect, line: &(Frame, Reading)| {
            let frame = line.0.grown(0.2 * line.0.height, 0.2 * line.0.height);
            let own = Rect::new(0.0, 0.0, frame.length, frame.height);
            (line.1.is_whole() || !line.1.unread.is_empty()).then(|| share_in(frame.view_of(rect.into()), own))
        };
        let is_covered = |rect: Rect| thorough.iter().filter_map(|line| covers(rect, line)).sum::<f32>() >= 0.8;
        text.lines.retain(|(frame, _)| !is_covered(frame.bounds()));
        for row in unread {
            let left: Vec<_> = row.words.iter().filter(|&&word| !is_covered(word)).collect();
            let is_untouched = left.len() == row.words.len();
            let words = left.into_iter().filter(|word| is_untouched || word.width > 1.4 * word.height);
            text.lines.extend(words.map(|&word| (word.into(), Reading::unread(word.width))));
        }
        text.lines.extend(thorough);
        text
    }

    /// Wide enough for the rest of a line that runs another way.
    fn surroundings(&self, rect: Rect) -> Rect {
        let margin = (1.5 * rect.width.min(rect.height)).clamp(16.0, 48.0 * self.known.scale);
        let upright = if rect.height > rect.width { 3.0 * margin } else { margin };
        Rect::from_edges(rect.x - margin, rect.y - upright, rect.right() + margin, rect.bottom() + upright)
    }

    /// Never fails: what the recogniser cannot take comes back unread.
    fn read(&self, frames: Vec<Frame>, failures: &mut Vec<anyhow::Error>) -> Vec<(Frame, Reading)> {
        let read = self.reader.map(|reader| reader.read(self.pixels, &frames[..frames.len().min(MOST_LINES)]));
        let mut lines = read.and_then(|read| read.map_err(|error| failures.push(error)).ok()).unwrap_or_default();
        lines.extend(frames[lines.len()..].iter().map(|&frame| (frame, Reading::unread(frame.length))));
        lines
    }
}

/// Whether rows that were read fill the frame from end to end.
fn is_read_already(frame: Frame, lines: &[(Frame, Reading)]) -> bool {
    let own = Rect::new(0.0, 0.0, frame.length, frame.height);
    let parallel = lines.iter().filter(|(other, _)| (other.along.0 * frame.along.0).abs() > 0.99);
    let parts = parallel.filter_map(|(other, _)| frame.view_of(*other).intersection(own));
    let filled: f32 = parts.filter(|part| part.height > 0.4 * frame.height).map(|part| part.width).sum();
    filled > 0.0 && filled >= frame.length - frame.height
}
