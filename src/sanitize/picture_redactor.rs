//! Redacts pictures and the pages of a PDF, for `privis redact`.

use anyhow::bail;
use image::RgbImage;

use super::lines::PageLines;
use super::masks::{MaskKind, Masks};
use super::{Picture, Vault};
use crate::detect::vision::HiddenArea;
use crate::detect::{Detector, Findings};
use crate::page::{Line, RawPage, Rect, Snapshot};
use crate::protocol::{Level, Privacy, Reason, Rule};

/// Every page is examined before any is painted, so that a value which one page labels is hidden on all.
pub struct PictureRedactor<'a> {
    detector: &'a Detector,
    level: Level,
    vault: Vault,
    /// For each page, its text layer and what vision saw.
    pages: Vec<[(RawPage, Findings); 2]>,
    /// A sentence for each model that has failed.
    pub warnings: Vec<String>,
}

pub struct RedactedPage {
    pub pixels: RgbImage,
    /// The words that no mask touches, and the masks' labels, each with its place in pixels.
    pub words: Vec<(String, Rect)>,
}

impl<'a> PictureRedactor<'a> {
    pub fn new(detector: &'a Detector, least: Level) -> Self {
        Self { detector, level: least, vault: Vault::default(), pages: Vec::new(), warnings: Vec::new() }
    }

    /// A document is as personal as its most personal page.
    pub fn judge_level(&mut self, text_layer: &RawPage) -> anyhow::Result<()> {
        self.level = self.level.max(self.detector.read(text_layer)?.privacy.level);
        Ok(())
    }

    /// The pixels are read for themselves, since they need not show what the text layer says.
    pub fn examine(&mut self, pixels: RgbImage, mut text_layer: RawPage) -> anyhow::Result<()> {
        let privacy =
            (self.level > Level::Public).then_some(Privacy { level: self.level, reason: Reason::ChosenEverywhere });
        let mut seen = RawPage { privacy, ..RawPage::of_picture(pixels) };
        let mut in_pixels = self.detector.scan(&mut seen);
        if let Some(cause) = &in_pixels.failure {
            bail!("the picture's text could not be checked ({cause}); run `privis doctor`");
        }
        // The picture stands for a page, which the strict level does not mask whole.
        in_pixels.areas.retain(|area| area.rule != Rule::Strict && !is_known_script(area, &text_layer));
        (seen.snapshot, text_layer.privacy) = (None, privacy);
        self.level = self.level.max(in_pixels.privacy.level);
        self.warnings.extend(in_pixels.warnings.iter().map(ToString::to_string));
        let in_text = self.detector.read(&text_layer)?;
        let readings = [(text_layer, in_text), (seen, in_pixels)];
        for (page, findings) in &readings {
            self.vault.learn_all(PageLines::of_users_file(page, findings).texts());
        }
        self.pages.push(readings);
        Ok(())
    }

    /// The pixels must be those that were examined as this page.
    pub fn paint(&mut self, number: usize, pixels: RgbImage) -> anyhow::Result<RedactedPage> {
        let [(text_layer, _), (seen, _)] = &self.pages[number];
        let mut masks = Masks::new(seen.viewport);
        for (page, findings) in &self.pages[number] {
            let marks = PageLines::of_users_file(page, findings).marks(&mut self.vault);
            masks.add_lines(page, &marks, &mut self.vault, |_| None);
            masks.add_areas(&findings.areas);
        }
        let (covers, mut words) = (masks.finish().0, Vec::new());
        // Only what OCR has seen for itself is known to be on the page, so no text that a box or its colour hides is kept.
        let is_seen =
            |rect: Rect| seen.lines.iter().flat_map(|line| &line.words).any(|word| holds_centre(rect, word.rect));
        for line in if text_layer.lines.is_empty() { &seen.lines } else { &text_layer.lines } {
            for (text, rect) in line.words.iter().map(|word| (&line.text.expose()[word.range.clone()], word.rect)) {
                let middle = Rect::new(rect.x, rect.centre().1 - 1.0, rect.width, 2.0);
                let word = match covers.iter().find(|cover| cover.rect.intersection(middle).is_some()) {
                    Some(cover) => (cover.kind == MaskKind::Text).then(|| (cover.label.clone(), cover.rect)),
                    None => is_seen(rect).then(|| (text.to_owned(), rect)),
                };
                words.extend(word.filter(|word| words.last() != Some(word)));
            }
        }
        match Some(Picture::paint(Snapshot { pixels, scale: 1.0 }, &covers)).filter(Picture::is_painted) {
            Some(picture) => Ok(RedactedPage { pixels: picture.into_pixels(), words }),
            None => bail!("the picture's masks could not be verified, so it was not written"),
        }
    }
}

fn holds_centre(outer: Rect, inner: Rect) -> bool {
    let (x, y) = inner.centre();
    (outer.x..outer.right()).contains(&x) && (outer.y..outer.bottom()).contains(&y)
}

/// Whether OCR has failed only on words of a script that it cannot read, and that the text layer has.
fn is_known_script(area: &HiddenArea, text_layer: &RawPage) -> bool {
    let is_other_script =
        |line: &&Line| line.text.expose().chars().any(|letter| letter.is_alphabetic() && letter > '\u{24f}');
    let mut lines = text_layer.lines.iter().filter(is_other_script).map(|line| line.rect.grown(line.rect.height / 2.0));
    area.rule == Rule::Unverified
        && lines.any(|line| line.intersection(area.rect).is_some_and(|common| common.area() > 0.95 * area.rect.area()))
}
