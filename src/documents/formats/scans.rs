//! The words of a scanned page, through OCR.

use image::RgbImage;

use super::devanagari;
use crate::detect::vision::Vision;
use crate::documents::layout::{PageWords, UNREAD_WORD, Word};
use crate::inference::{ModelStore, Runtime};
use crate::page::{Line, RawPage, Rect};
use crate::protocol::Rule;

/// 200 dots an inch.
const PIXELS_PER_POINT: f32 = 200.0 / 72.0;
/// The longer side of a poster or a phone's photograph is read at no more pixels.
const LONGEST_SIDE: f32 = 2400.0;
/// In points, on a page where nothing has been read. Taller ink is a picture.
const TALLEST_TEXT: f32 = 40.0;

pub struct ScanReader(Vision);

impl ScanReader {
    pub fn load() -> anyhow::Result<Self> {
        let store = ModelStore::from_environment()?;
        Ok(Self(Vision::for_text(&Runtime::load(&store)?, &store)))
    }

    pub fn width_for(page: &PageWords) -> u32 {
        (page.size.0 * PIXELS_PER_POINT.min(LONGEST_SIDE / page.size.0.max(page.size.1))) as u32
    }

    /// A page on which a model has failed stays unread.
    pub fn read(&self, pixels: RgbImage, page: &mut PageWords) {
        let points_per_pixel = page.size.0 / pixels.width() as f32;
        let picture = RawPage::of_picture(pixels);
        let seen = self.0.look(&picture);
        if !seen.failures.is_empty() || !self.0.degraded().is_empty() {
            return;
        }
        let word =
            |text: &str, rect: Rect| Word { text: text.into(), rect: rect.scaled(points_per_pixel), is_bold: false };
        let is_level = |line: &&Line| line.rect.width > line.rect.height || line.text.expose().len() < 4;
        let mut words: Vec<_> =
            seen.lines.iter().filter(is_level).flat_map(spaced_words).map(|(text, rect)| word(text, rect)).collect();
        let height = seen.lines.iter().map(|line| line.rect.height).reduce(f32::max);
        let tallest = height.map_or(TALLEST_TEXT / points_per_pixel, |height| 2.0 * height);
        let unread = seen.areas.iter().filter(|area| area.rule == Rule::Unverified).map(|area| area.rect);
        let unread: Vec<_> = unread.filter(|area| area.height < tallest && area.width > 0.7 * area.height).collect();
        let hindi = picture
            .snapshot
            .iter()
            .flat_map(|snapshot| devanagari::read(&snapshot.pixels, &unread))
            .collect::<Vec<_>>();
        for area in unread {
            let within = |(_, rect): &&(String, Rect)| {
                area.intersection(Rect { x: rect.centre().0, width: 1.0, ..*rect })
                    .is_some_and(|common| common.height > rect.height / 2.0)
            };
            let level = |(text, rect): &(String, Rect)| word(text, Rect { y: area.y, height: area.height, ..*rect });
            let read: Vec<_> = hindi.iter().filter(within).map(level).collect();
            words.extend(if read.is_empty() { vec![word(UNREAD_WORD, area)] } else { read });
        }
        // The page's own text is exact.
        words.retain(|word| {
            !page.words.iter().any(|own| {
                own.rect.intersection(word.rect).is_some_and(|common| common.area() > 0.3 * word.rect.area())
            })
        });
        (page.is_unread, page.is_scanned) = (false, !words.is_empty());
        page.slope = if words.len() > page.words.len() { slope_of(&seen.lines) } else { 0.0 };
        page.words.extend(words);
    }
}

/// The recogniser gives a punctuation mark a box of its own.
fn spaced_words(line: &Line) -> impl Iterator<Item = (&str, Rect)> {
    line.words.chunk_by(|one, next| one.range.end >= next.range.start).filter_map(|parts| {
        let text = line.text.expose().get(parts.first()?.range.start..parts.last()?.range.end)?;
        Some((text, parts.iter().map(|part| part.rect).reduce(Rect::union)?))
    })
}

/// How far the page's rows fall for each step to the right: the slope at which its lines crowd into the fewest rows.
fn slope_of(lines: &[Line]) -> f32 {
    let height = lines.iter().map(|line| line.rect.height).sum::<f32>() / lines.len() as f32;
    let crowding = |slope: f32| {
        let mut levels: Vec<_> = lines.iter().map(|line| line.rect.centre()).map(|(x, y)| y - slope * x).collect();
        levels.sort_by(f32::total_cmp);
        levels.windows(2).map(|pair| (0.25 * height - (pair[1] - pair[0])).max(0.0)).sum::<f32>()
    };
    // Up to three degrees either way. Of equals the last wins, which is the least turned.
    let slopes = (0..=52).rev().flat_map(|step| [step as f32 / 1000.0, step as f32 / -1000.0]);
    slopes.map(|slope| (crowding(slope), slope)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, slope)| slope)
}
