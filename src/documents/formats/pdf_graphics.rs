//! The ruled lines and the pictures of a PDF's page.

use std::collections::HashSet;

use pdfium_render::prelude::{
    PdfMatrix, PdfPage, PdfPageObject, PdfPageObjectCommon, PdfPageObjectsCommon, PdfPagePathObject,
    PdfPathSegmentType, PdfPathSegments,
};

use super::pdf_space::PageSpace;
use crate::page::Rect;

/// In points: a filled box no thicker is a line.
const THICKEST_RULE: f32 = 3.0;
/// A map or a chart has more, and no table's rules are worth finding among them.
const MOST_RULES: usize = 20_000;
const DEEPEST_FORM: usize = 8;

#[derive(Default)]
pub struct Graphics {
    /// Each has no width or no height.
    pub rules: Vec<Rect>,
    pub pictures: Vec<Rect>,
    pub curves: usize,
    /// Thin filled boxes, each with its colour.
    bars: Vec<(Rect, [u8; 3])>,
    /// The pale colours of large boxes.
    shadings: HashSet<[u8; 3]>,
}

pub fn read(page: &PdfPage, space: PageSpace) -> Graphics {
    let mut graphics = Graphics::default();
    page.objects().iter().for_each(|object| graphics.add(&object, space, 0));
    // A word processor shades a cell in strips, of which some are as thin as a line.
    graphics
        .rules
        .extend(graphics.bars.iter().filter(|(_, colour)| !graphics.shadings.contains(colour)).map(|(bar, _)| bar));
    if graphics.rules.len() > MOST_RULES {
        graphics.rules.clear();
    }
    graphics
}

impl Graphics {
    fn add(&mut self, object: &PdfPageObject, space: PageSpace, depth: usize) {
        let inside = || space.inside(object.matrix().unwrap_or(PdfMatrix::identity()));
        match object {
            PdfPageObject::Path(path) => self.add_path(path, inside()),
            PdfPageObject::Image(_) => self.pictures.extend(object.bounds().map(|bounds| space.rect(bounds.to_rect()))),
            PdfPageObject::XObjectForm(form) if depth < DEEPEST_FORM => {
                let children = form.as_range().filter_map(|index| form.get(index).ok());
                children.for_each(|child| self.add(&child, inside(), depth + 1));
            }
            _ => {}
        }
    }

    fn add_path(&mut self, path: &PdfPagePathObject, space: PageSpace) {
        // Each with whether it has a curve.
        let mut outlines: Vec<(Vec<(f32, f32)>, bool)> = Vec::new();
        for segment in path.segments().iter() {
            let (point, kind) = (space.point(segment.point()), segment.segment_type());
            match outlines.last_mut().filter(|_| kind != PdfPathSegmentType::MoveTo) {
                Some((points, is_curved)) => {
                    points.push(point);
                    points.extend(segment.is_close().then_some(points[0]));
                    *is_curved |= kind == PdfPathSegmentType::BezierTo;
                }
                None => outlines.push((vec![point], false)),
            }
        }
        let spot = |&(x, y): &(f32, f32)| Rect::new(x, y, 0.0, 0.0);
        let is_stroked = path.is_stroked().unwrap_or_default();
        for (points, is_curved) in outlines {
            self.curves += usize::from(is_curved);
            if is_stroked {
                self.rules
                    .extend(points.windows(2).filter_map(|ends| as_rule(spot(&ends[0]).union(spot(&ends[1])), 1.0)));
            } else if let Some(area) = points.iter().map(spot).reduce(Rect::union).filter(|_| !is_curved) {
                let colour = path.fill_color().map_or([0; 3], |fill| [fill.red(), fill.green(), fill.blue()]);
                self.bars.extend(as_rule(area, THICKEST_RULE).map(|bar| (bar, colour)));
                let is_shading = area.width.min(area.height) > THICKEST_RULE && colour.iter().any(|&shade| shade > 100);
                self.shadings.extend(is_shading.then_some(colour));
            }
        }
    }
}

fn as_rule(bar: Rect, thickest: f32) -> Option<Rect> {
    match (bar.width <= thickest, bar.height <= thickest) {
        (false, true) => Some(Rect::new(bar.x, bar.centre().1, bar.width, 0.0)),
        (true, false) => Some(Rect::new(bar.centre().0, bar.y, 0.0, bar.height)),
        _ => None,
    }
}
