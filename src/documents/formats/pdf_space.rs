//! The coordinates of a PDF's page.

use pdfium_render::prelude::{PdfMatrix, PdfPage, PdfPoints, PdfRect, PdfRenderConfig, PdfiumError};

use crate::page::Rect;

/// From a page's own coordinates to points from the top left corner of what is shown, however it is cropped and turned.
#[derive(Clone, Copy)]
pub struct PageSpace(pub PdfMatrix);

impl PageSpace {
    pub fn of(page: &PdfPage) -> Result<Self, PdfiumError> {
        // PDFium maps only to whole pixels, so these are made fine.
        const FINENESS: f32 = 32.0;
        const REACH: f32 = 1024.0;
        let config = PdfRenderConfig::new().scale_page_by_factor(FINENESS);
        let map = |x, y| {
            let (x, y) = page.points_to_pixels(PdfPoints::new(x), PdfPoints::new(y), &config)?;
            Ok::<_, PdfiumError>((x as f32 / FINENESS, y as f32 / FINENESS))
        };
        let (origin, across, up) = (map(0.0, 0.0)?, map(REACH, 0.0)?, map(0.0, REACH)?);
        let step = |to: (f32, f32)| ((to.0 - origin.0) / REACH, (to.1 - origin.1) / REACH);
        Ok(Self(PdfMatrix::new(step(across).0, step(across).1, step(up).0, step(up).1, origin.0, origin.1)))
    }

    /// For what is drawn through this matrix.
    pub fn inside(self, matrix: PdfMatrix) -> Self {
        Self(matrix.multiply(self.0))
    }

    pub fn point(self, (x, y): (PdfPoints, PdfPoints)) -> (f32, f32) {
        let (x, y) = self.0.apply_to_points(x, y);
        (x.value, y.value)
    }

    pub fn rect(self, rect: PdfRect) -> Rect {
        let (a, b) = (self.point((rect.left(), rect.top())), self.point((rect.right(), rect.bottom())));
        Rect::from_edges(a.0.min(b.0), a.1.min(b.1), a.0.max(b.0), a.1.max(b.1))
    }
}
