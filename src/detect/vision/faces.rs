//! Finds faces with YuNet. Its input has one size, so many views of many pictures are packed on each sheet.

use anyhow::Context;
use image::RgbImage;
use ort::session::SessionOutputs;

use super::cache::{PixelCache, PixelHash};
use super::rotated_rect::{RotatedRect, share_in, write_planes};
use crate::inference::{Model, ModelError, ModelInput};
use crate::page::Rect;

const SHEET: u32 = 640;
const GUTTER: u32 = 8;
/// Four views of this size fill a sheet.
const THUMBNAIL: f32 = 312.0;
/// Small pictures are enlarged to this.
const AVATAR: f32 = 96.0;
/// A face that tiles cut is larger than this, and is found in the view of the whole.
const TILE_OVERLAP: f32 = 96.0;
const LEAST_SCORE: f32 = 0.6;
/// Faces seldom lie on their side, while three more views triple the chance of a false one.
const LEAST_SCORE_TURNED: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Face {
    pub rect: Rect,
    pub score: f32,
}

pub struct FaceDetector {
    model: Model,
    /// In the pixels of the view.
    seen: PixelCache<Vec<Face>>,
}

/// Part of a picture, at some size and turn.
struct PictureCrop {
    frame: RotatedRect,
    zoom: f32,
    picture: Rect,
}

impl PictureCrop {
    fn size(&self) -> (u32, u32) {
        let side = |length: f32| ((length * self.zoom).round() as u32).clamp(1, SHEET);
        (side(self.frame.length), side(self.frame.height))
    }
}

impl FaceDetector {
    pub fn new(model: Model) -> Self {
        Self { model, seen: PixelCache::new(2048) }
    }

    pub fn find(&self, pixels: &RgbImage, pictures: &[Rect]) -> anyhow::Result<Vec<Face>> {
        let views: Vec<_> = pictures.iter().flat_map(|&picture| views_of(picture)).collect();
        let key = |view: &PictureCrop| {
            PixelHash::of(pixels, view.frame.bounds(), [view.size().0 as f32, view.frame.along.0, view.frame.along.1])
        };
        let keys: Vec<_> = views.iter().map(key).collect();
        let found = self
            .seen
            .all(&keys, |new| self.search(pixels, &new.iter().map(|&index| &views[index]).collect::<Vec<_>>()))?;
        let mut faces = Vec::new();
        for (view, found) in views.iter().zip(found) {
            let least = if view.frame.along.0 > 0.5 { LEAST_SCORE } else { LEAST_SCORE_TURNED };
            for face in found.into_iter().filter(|face| face.score >= least) {
                // The model's box runs from brow to chin.
                let core = view.frame.part(face.rect.scaled(1.0 / view.zoom));
                let head = core.grown(0.15 * core.length, 0.15 * core.height).bounds();
                faces.extend(head.intersection(view.picture).map(|rect| Face { rect, ..face }));
            }
        }
        Ok(strongest(faces))
    }

    fn search(&self, pixels: &RgbImage, views: &[&PictureCrop]) -> anyhow::Result<Vec<Vec<Face>>> {
        let mut faces = vec![Vec::new(); views.len()];
        let side = SHEET as usize;
        for sheet in pack(views) {
            let mut planes = vec![0.0; 3 * side * side];
            for &(index, place) in &sheet {
                let view = views[index].frame.sample(pixels, place.width as u32, place.height as u32);
                write_planes(&view, &mut planes, side, (place.x as usize, place.y as usize), |_, byte| byte);
            }
            for face in strongest(self.model.run(&ModelInput::Pictures([1, 3, side, side], planes), decode)?) {
                if let Some(&(index, place)) = sheet.iter().find(|(_, place)| share_in(face.rect, *place) > 0.5) {
                    faces[index].push(Face { rect: face.rect.moved(-place.x, -place.y), ..face });
                }
            }
        }
        Ok(faces)
    }
}

/// The model sees upright faces of about 10 to 300 pixels.
fn views_of(picture: Rect) -> Vec<PictureCrop> {
    let (whole, longer, sheet) = (RotatedRect::from(picture), picture.width.max(picture.height), SHEET as f32);
    let turns = std::iter::successors(Some(whole), |frame| Some(frame.turned())).take(4);
    let mut views: Vec<_> = turns.map(|frame| (frame, longer.clamp(AVATAR, THUMBNAIL) / longer)).collect();
    if longer > sheet {
        views.push((whole, sheet / longer));
    }
    if longer > THUMBNAIL {
        // Tiles show a photograph from a camera at no more than the size of a large screen.
        let zoom = (4.0 * sheet / longer).min(1.0);
        let tiles = |length: f32| {
            let overlap = TILE_OVERLAP / zoom;
            let count = ((length - overlap) / (sheet / zoom - overlap)).ceil().max(1.0);
            let stride = (length - overlap) / count;
            (0..count as u32).map(move |tile| ((tile as f32 * stride).round(), (stride + overlap).round()))
        };
        for (y, height) in tiles(picture.height) {
            views.extend(tiles(picture.width).map(|(x, width)| (whole.part(Rect::new(x, y, width, height)), zoom)));
        }
    }
    views.into_iter().map(|(frame, zoom)| PictureCrop { frame, zoom, picture }).collect()
}

/// Lays the views on shelves, tallest first. Returns for each sheet its views' positions in the list, and their places.
fn pack(views: &[&PictureCrop]) -> Vec<Vec<(usize, Rect)>> {
    let mut order: Vec<_> = (0..views.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(views[index].size().1));
    let mut sheets = Vec::new();
    let (mut x, mut y, mut next_shelf) = (SHEET, SHEET, SHEET);
    for index in order {
        let (width, height) = views[index].size();
        if x + width > SHEET {
            y = if next_shelf + height > SHEET { 0 } else { next_shelf };
            (x, next_shelf) = (0, y + height + GUTTER);
            sheets.extend((y == 0).then(Vec::new));
        }
        let sheet = sheets.last_mut().expect("the first view opens a sheet");
        sheet.push((index, Rect::new(x as f32, y as f32, width as f32, height as f32)));
        x += width + GUTTER;
    }
    sheets
}

fn decode(outputs: &SessionOutputs<'_>) -> anyhow::Result<Vec<Face>> {
    let mut faces = Vec::new();
    for stride in [8, 16, 32] {
        let output = |name: &str| {
            let tensor = outputs.get(format!("{name}_{stride}")).context(ModelError::NoFaceOutput)?;
            anyhow::Ok(tensor.try_extract_tensor::<f32>()?.1)
        };
        let (columns, step) = (SHEET as usize / stride, stride as f32);
        let scores = output("cls")?.iter().zip(output("obj")?).map(|(class, object)| (class * object).sqrt());
        for (cell, (score, shape)) in scores.zip(output("bbox")?.chunks_exact(4)).enumerate() {
            if score >= LEAST_SCORE {
                let (x, y) = ((cell % columns) as f32 + shape[0], (cell / columns) as f32 + shape[1]);
                let (width, height) = (shape[2].exp(), shape[3].exp());
                faces.push(Face {
                    rect: Rect::new(x - width / 2.0, y - height / 2.0, width, height).scaled(step),
                    score,
                });
            }
        }
    }
    Ok(faces)
}

/// Keeps one box for each face.
fn strongest(mut faces: Vec<Face>) -> Vec<Face> {
    faces.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Face> = Vec::new();
    for face in faces {
        if kept.iter().all(|other| share_in(face.rect, other.rect) < 0.5) {
            kept.push(face);
        }
    }
    kept
}
