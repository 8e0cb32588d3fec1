//! Finds lines of text at any angle and on any ground, with PaddleOCR's detector.

use image::RgbImage;

use super::cache::{PixelCache, PixelHash};
use super::connected_components::{Blob, connect, runs_where};
use super::rotated_rect::{RotatedRect, around, write_planes};
use crate::inference::{Model, ModelInput};
use crate::page::Rect;

/// The model's sides are multiples of this.
const STRIDE: u32 = 32;
/// A larger picture is shrunk to this many pixels, which bounds time and memory.
const MOST_PIXELS: f32 = 2_100_000.0;
/// A picture whose longer side is shorter is enlarged, since its text is likely to be tiny.
const LEAST_SIDE: f32 = 160.0;
/// ImageNet's, with which PaddleOCR trains it. They go by the plane's place, though its planes are blue first.
const MEAN: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATION: [f32; 3] = [0.229, 0.224, 0.225];
const LEAST_PIXEL_SCORE: f32 = 0.25;
const LEAST_LINE_SCORE: f32 = 0.5;

pub struct TextLineDetector {
    model: Model,
    seen: PixelCache<Vec<RotatedRect>>,
}

impl TextLineDetector {
    pub fn new(model: Model) -> Self {
        Self { model, seen: PixelCache::new(512) }
    }

    /// A line that is not level may be the wrong way up.
    pub fn find(&self, picture: &RgbImage) -> anyhow::Result<Vec<RotatedRect>> {
        let whole = Rect::new(0.0, 0.0, picture.width() as f32, picture.height() as f32);
        self.seen.one(PixelHash::of(picture, whole, []), || {
            let zoom =
                (LEAST_SIDE / whole.width.max(whole.height)).clamp(1.0, 2.0).min((MOST_PIXELS / whole.area()).sqrt());
            let [width, height] =
                [whole.width, whole.height].map(|side| ((side * zoom).ceil() as u32).next_multiple_of(STRIDE));
            let padded = RotatedRect::from(Rect::new(0.0, 0.0, width as f32 / zoom, height as f32 / zoom));
            let input = padded.sample(picture, width, height);
            let (width, height) = (width as usize, height as usize);
            let mut planes = vec![0.0; 3 * width * height];
            write_planes(&input, &mut planes, width, (0, 0), |plane, byte| {
                (byte / 255.0 - MEAN[plane]) / DEVIATION[plane]
            });
            self.model.run(&ModelInput::Pictures([1, 3, height, width], planes), |outputs| {
                let scores = outputs[0].try_extract_tensor::<f32>()?.1;
                let cores = connect(runs_where(scores, width, |&score| score > LEAST_PIXEL_SCORE), 0);
                let is_sure = |core: &&Blob| {
                    let total: f32 = core.runs.iter().flat_map(|run| &scores[run.y * width..][run.x.clone()]).sum();
                    core.pixels() >= 12 && total >= LEAST_LINE_SCORE * core.pixels() as f32
                };
                Ok(cores.iter().filter(is_sure).map(|core| line_around(core, zoom)).collect())
            })
        })
    }
}

/// The model marks a shrunken core of each line.
fn line_around(core: &Blob, zoom: f32) -> RotatedRect {
    let axes = RotatedRect { origin: (0.0, 0.0), along: direction(core), length: 0.0, height: 0.0 };
    let extents = core.runs.iter().map(|run| {
        let run = Rect::new(run.x.start as f32, run.y as f32, run.x.len() as f32, 1.0).scaled(1.0 / zoom);
        around(RotatedRect::from(run).corners().map(|corner| axes.local(corner)))
    });
    let core = axes.part(super::connected_components::bounds(extents));
    let shrinkage = core.length * core.height / (2.0 * (core.length + core.height));
    core.grown(1.5 * shrinkage, 1.2 * shrinkage)
}

/// The core's long axis, where it has one.
fn direction(core: &Blob) -> (f32, f32) {
    let points = || core.runs.iter().flat_map(|run| run.x.clone().map(|x| (x as f64, run.y as f64)));
    let count = core.pixels() as f64;
    let mean = points().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count));
    let offsets = points().map(|(x, y)| (x - mean.0, y - mean.1));
    let (xx, yy, xy) = offsets.fold((0.0, 0.0, 0.0), |sum, (x, y)| (sum.0 + x * x, sum.1 + y * y, sum.2 + x * y));
    let elongation = (xx - yy).hypot(2.0 * xy) / (xx + yy);
    let (sin, cos) = (0.5 * (2.0 * xy).atan2(xx - yy) as f32).sin_cos();
    // A drift of under a third of the core's thickness is the noise of its outline.
    let is_slight = |drift: f32, thickness: f32| drift.abs() < thickness / 3.0;
    if elongation < 0.6 || (cos > 0.9 && is_slight(sin * core.rect.width, core.rect.height)) {
        (1.0, 0.0)
    } else if cos < 0.4 && is_slight(cos * core.rect.height, core.rect.width) {
        (0.0, 1.0)
    } else {
        (cos, sin)
    }
}
