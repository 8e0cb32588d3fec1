//! Redacts plain text and pictures, for `privis redact`.

use anyhow::bail;
use image::RgbImage;

use super::lines::PageLines;
use super::masks::Masks;
use super::scanned_text::ScannedText;
use super::{Picture, Vault};
use crate::detect::{Detector, Span};
use crate::page::{Origin, Raw, RawPage, Rect, Region, RegionKind, Snapshot};
use crate::protocol::{Level, Privacy, Reason, Rule, Viewport};

/// Keeps each value's placeholder from one text to the next.
#[derive(Default)]
pub struct Redactor {
    vault: Vault,
}

impl Redactor {
    /// The redacted text, and what was hidden: `spans`, and known values found again.
    pub fn text(&mut self, text: &str, spans: &[Span]) -> (String, Vec<Span>) {
        let origin = Origin::default();
        let found = ScannedText::new(text, spans, &origin);
        self.vault.learn_all([found]);
        let marks = self.vault.replacements(found, Vec::new());
        let written = self.vault.write(text, 0..text.len(), &marks);
        let hidden = marks.hidden.into_iter().map(|mark| Span {
            category: self.vault.category(mark.value),
            range: mark.range,
            confidence: mark.confidence,
            source: mark.source,
            rule: mark.rule,
        });
        (written.into_string(), hidden.collect())
    }
}

/// The picture with its masks on, and a sentence for each model that failed on it.
pub fn redact_image(detector: &Detector, pixels: RgbImage, least: Level) -> anyhow::Result<(RgbImage, Vec<String>)> {
    let viewport = Viewport { width: pixels.width(), height: pixels.height(), ..Viewport::default() };
    let rect = Rect::new(0.0, 0.0, viewport.width as f32, viewport.height as f32);
    let regions = vec![Region { kind: RegionKind::Image, rect, label: Raw::default(), origin: Origin::default() }];
    let privacy = (least > Level::Public).then_some(Privacy { level: least, reason: Reason::ChosenEverywhere });
    let mut page =
        RawPage { viewport, regions, privacy, snapshot: Some(Snapshot { pixels, scale: 1.0 }), ..RawPage::default() };
    let mut findings = detector.scan(&mut page);
    // The picture stands for a page, which the strict level does not mask whole.
    findings.areas.retain(|area| area.rule != Rule::Strict);
    if let Some(cause) = &findings.failure {
        bail!("the picture's text could not be checked ({cause}); run `privis doctor`");
    }

    let (mut vault, mut masks) = (Vault::default(), Masks::new(viewport));
    let lines = PageLines::new(&page, &findings, &mut vault);
    vault.learn_all(lines.texts());
    let marks = lines.marks(&mut vault);
    masks.add_lines(&page, &marks, &mut vault, |_| None);
    masks.add_areas(&findings.areas);
    match page.snapshot.map(|snapshot| Picture::paint(snapshot, &masks.finish().0)).filter(Picture::is_painted) {
        Some(picture) => Ok((picture.into_pixels(), findings.warnings.iter().map(ToString::to_string).collect())),
        None => bail!("the picture's masks could not be verified, so it was not written"),
    }
}
