//! Redacts pictures and the pages of a PDF, for `privis redact`.

use anyhow::bail;
use image::RgbImage;

use super::lines::PageLines;
use super::masks::{MaskKind, Masks};
use super::{Picture, Vault};
use crate::detect::{Detector, Findings};
use crate::page::{RawPage, Rect, Snapshot};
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

    /// The pixels are read for themselves, since they need not show what the text layer says. A document is as personal
    /// as its most personal page.
    pub fn examine(&mut self, pixels: RgbImage, text_layer: RawPage) -> anyhow::Result<()> {
        self.level = self.level.max(self.detector.read(&text_layer)?.privacy.level);
        let mut seen = RawPage { privacy: self.privacy(), ..RawPage::of_picture(pixels) };
        let mut in_pixels = self.detector.scan(&mut seen);
        if let Some(cause) = &in_pixels.failure {
            bail!("the picture's text could not be checked ({cause}); run `privis doctor`");
        }
        // The picture stands for a page, which the strict level does not mask whole.
        in_pixels.areas.retain(|area| area.rule != Rule::Strict);
        seen.snapshot = None;
        self.level = self.level.max(in_pixels.privacy.level);
        self.warnings.extend(in_pixels.warnings.iter().map(ToString::to_string));
        self.pages.push([(text_layer, Findings::default()), (seen, in_pixels)]);
        Ok(())
    }

    /// Only now is the level known, which a later page may have raised.
    pub fn finish_examining(&mut self) -> anyhow::Result<()> {
        let privacy = self.privacy();
        for (page, findings) in self.pages.iter_mut().flatten() {
            if findings.privacy.level < self.level || findings.lines.len() < page.lines.len() {
                page.privacy = privacy;
                *findings = Findings { areas: std::mem::take(&mut findings.areas), ..self.detector.read(page)? };
            }
            self.vault.learn_all(PageLines::of_users_file(page, findings).texts());
        }
        Ok(())
    }

    fn privacy(&self) -> Option<Privacy> {
        (self.level > Level::Public).then_some(Privacy { level: self.level, reason: Reason::ChosenEverywhere })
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
        let letters = |text: &str| {
            text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
        };
        let is_seen = |text: &str, rect: Rect| {
            let mut there = seen.lines.iter().filter(|line| line.rect.intersection(rect).is_some());
            there.any(|line| letters(line.text.expose()).contains(&letters(text)))
        };
        for line in if text_layer.lines.is_empty() { &seen.lines } else { &text_layer.lines } {
            for (text, rect) in line.words.iter().map(|word| (&line.text.expose()[word.range.clone()], word.rect)) {
                let middle = Rect::new(rect.x, rect.centre().1 - 1.0, rect.width, 2.0);
                let word = match covers.iter().find(|cover| cover.rect.intersection(middle).is_some()) {
                    Some(cover) => (cover.kind == MaskKind::Text).then(|| (cover.label.clone(), cover.rect)),
                    None => is_seen(text, rect).then(|| (text.to_owned(), rect)),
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
