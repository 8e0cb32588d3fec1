//! Looks at the pixels that the DOM cannot account for.
//!
//! `regions` sorts the unexplained ink without any model. The models then see only what it points to, and only once.

mod barcodes;
mod borders_and_glyphs;
mod cache;
mod clipped_text;
mod connected_components;
mod dom_coverage;
mod faces;
mod glyph_alignment;
mod legibility;
mod ocr;
mod plain_text_rows;
mod private_pictures;
mod reading_order;
mod regions;
mod rotated_rect;
mod text_detector;
mod text_recogniser;
mod unexplained_pixels;

use std::convert::Infallible;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;

use image::RgbImage;

use self::cache::{PixelCache, PixelHash};
use self::clipped_text::ViewportEdges;
use self::dom_coverage::DomCoverage;
use self::faces::FaceDetector;
use self::ocr::{Ocr, OcrFailures};
pub use self::private_pictures::all_pictures;
use self::regions::VisionRegions;
use self::rotated_rect::share_in;
use self::text_detector::TextLineDetector;
use self::text_recogniser::TextRecogniser;
use super::warning::{VisionLoss, Warning};
use crate::inference::{Model, ModelStore, Network, Runtime};
use crate::page::{Line, RawPage, Rect};
use crate::protocol::{Category, Rule};

pub struct Vision {
    faces: Option<FaceDetector>,
    finder: Option<TextLineDetector>,
    reader: Option<TextRecogniser>,
    degraded: Vec<(VisionLoss, anyhow::Error)>,
    region_cache: PixelCache<Arc<VisionRegions>>,
    qr_codes: PixelCache<Vec<Rect>>,
}

/// What vision made of a page. Rectangles are in CSS pixels, like the page's own.
#[derive(Debug, Default)]
pub struct VisionResult {
    /// Text that it read and the DOM does not hold. It has yet to pass the text detectors.
    pub lines: Vec<Line>,
    /// Faces, codes, unreadable text, and whatever a missing or failed model would have looked at.
    pub areas: Vec<HiddenArea>,
    /// One sentence for each model that failed on this page.
    pub failures: Vec<String>,
}

/// Pixels that must be hidden.
#[derive(Clone, Debug)]
pub struct HiddenArea {
    pub rect: Rect,
    pub category: Category,
    pub confidence: f32,
    pub rule: Rule,
}

impl HiddenArea {
    pub(super) fn unverified(rect: Rect) -> Self {
        Self { rect, category: Category::Private, confidence: 1.0, rule: Rule::Unverified }
    }

    fn code(rect: Rect) -> Self {
        Self { rect, category: Category::Code, confidence: 0.95, rule: Rule::Code }
    }
}

impl Vision {
    /// Verifies the models. Each is loaded when a page first needs it.
    pub fn load(runtime: Option<&Runtime>, store: &ModelStore) -> Self {
        let mut degraded = Vec::new();
        let mut open = |name, loss| match Model::open(runtime?, store, name) {
            Ok(model) => Some(model),
            Err(error) => {
                degraded.push((loss, error));
                None
            }
        };
        Self {
            faces: open(Network::Faces, VisionLoss::Faces).map(FaceDetector::new),
            finder: open(Network::TextDetection, VisionLoss::TextDetection).map(TextLineDetector::new),
            reader: open(Network::TextRecognition, VisionLoss::TextRecognition).map(TextRecogniser::new),
            degraded,
            region_cache: PixelCache::new(4),
            qr_codes: PixelCache::new(512),
        }
    }

    /// For reading a scan that nobody is sent. It finds no faces, and so calls every photograph unverified.
    pub fn for_text(runtime: &Runtime, store: &ModelStore) -> Self {
        let mut vision = Self { faces: None, ..Self::load(Some(runtime), store) };
        vision.degraded.retain(|(loss, _)| !matches!(loss, VisionLoss::Faces));
        vision
    }

    /// One for each model that could not be loaded.
    pub fn degraded(&self) -> Vec<Warning> {
        self.degraded
            .iter()
            .map(|(loss, cause)| Warning::VisionMissing { loss: *loss, cause: cause.to_string() })
            .collect()
    }

    /// Drops the text that was read. The other caches hold only hashes and rectangles.
    pub fn forget(&self) {
        self.reader.iter().for_each(TextRecogniser::forget);
    }

    pub fn look(&self, page: &RawPage) -> VisionResult {
        let Some(snapshot) = page.snapshot.as_ref().filter(|snapshot| !snapshot.pixels.is_empty()) else {
            return VisionResult::default();
        };
        let pixels = &snapshot.pixels;
        let private: Vec<_> = private_pictures::private_pictures(page).collect();
        let known = DomCoverage::of(page, snapshot, private.iter().copied());
        let whole = Rect::new(0.0, 0.0, pixels.width() as f32, pixels.height() as f32);
        let key = PixelHash::of(pixels, whole, known.numbers());
        let Ok(regions) =
            self.region_cache.one(key, || Ok::<_, Infallible>(Arc::new(VisionRegions::of(pixels, &known))));

        let (finder, reader) = (self.finder.as_ref(), self.reader.as_ref());
        let eyes = Ocr { pixels, known: &known, regions: &regions, finder, reader };
        let (mut failures, mut in_rows) = (OcrFailures::default(), OcrFailures::default());
        let (rows, found, mut areas) = thread::scope(|scope| {
            let rows = scope.spawn(|| eyes.read_rows(&mut in_rows));
            let found = eyes.find_lines(&regions.photographs, &[], &mut failures);
            let mut areas = self.faces(pixels, &regions.pictures(pixels), &mut failures);
            areas.extend(self.qr_codes(pixels, &regions.photographs));
            (rows.join().unwrap_or_else(|panic| resume_unwind(panic)), found, areas)
        });
        failures.failures.extend(in_rows.failures);
        let mut text = eyes.finish(rows, found, &mut failures);
        let cuts = ViewportEdges::of(page, snapshot);
        cuts.distrust(&mut text.lines);
        failures.unseen.extend(cuts.bands(&[&regions.photographs[..], &regions.slivers].concat()));
        areas.extend(self.qr_codes(pixels, &text.doubtful));
        areas.extend(regions.codes.iter().copied().map(HiddenArea::code));
        areas.extend(failures.unseen.into_iter().map(HiddenArea::unverified));

        areas.iter_mut().for_each(|area| area.rect = area.rect.scaled(1.0 / snapshot.scale));
        for (frame, reading) in &text.lines {
            let unread = reading.unread.iter().map(|place| reading_order::rect_of(*frame, place, snapshot.scale));
            areas.extend(unread.map(HiddenArea::unverified));
        }
        let labelled =
            |rect| HiddenArea { rect, category: Category::Sensitive, confidence: 0.9, rule: Rule::PrivatePicture };
        areas.extend(private.into_iter().map(labelled));
        let mut failures: Vec<_> = failures.failures.iter().map(ToString::to_string).collect();
        failures.dedup();
        VisionResult {
            lines: reading_order::lines(&text.lines, page, snapshot.scale),
            areas: without_repeats(areas),
            failures,
        }
    }

    fn faces(&self, pixels: &RgbImage, pictures: &[Rect], failures: &mut OcrFailures) -> Vec<HiddenArea> {
        let face = |face: faces::Face| HiddenArea {
            rect: face.rect,
            category: Category::Face,
            confidence: face.score,
            rule: Rule::Face,
        };
        match self.faces.as_ref().map(|finder| finder.find(pixels, pictures)) {
            Some(Ok(faces)) => faces.into_iter().map(face).collect(),
            failed => {
                failures.failures.extend(failed.and_then(Result::err));
                failures.unseen.extend(pictures);
                Vec::new()
            }
        }
    }

    fn qr_codes(&self, pixels: &RgbImage, areas: &[Rect]) -> Vec<HiddenArea> {
        let mut found = Vec::new();
        for area in areas.iter().filter_map(|area| rotated_rect::within(pixels, area.grown(barcodes::QUIET_ZONE))) {
            let search = || Ok::<_, Infallible>(barcodes::qr_codes(&rotated_rect::crop(pixels, area)));
            let Ok(codes) = self.qr_codes.one(PixelHash::of(pixels, area, []), search);
            found.extend(codes.into_iter().map(|code| HiddenArea::code(code.moved(area.x, area.y))));
        }
        found
    }
}

/// Drops each area that lies inside another, such as teeth that were taken for text.
fn without_repeats(mut areas: Vec<HiddenArea>) -> Vec<HiddenArea> {
    areas.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
    let mut kept: Vec<HiddenArea> = Vec::new();
    for area in areas {
        if !kept.iter().any(|outer| share_in(area.rect, outer.rect) > 0.999) {
            kept.push(area);
        }
    }
    kept
}
