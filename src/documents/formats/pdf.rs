//! PDFs, through PDFium. Its build here runs no script of a file's.

use std::sync::LazyLock;

use image::{DynamicImage, RgbImage, RgbaImage};
use pdfium_render::prelude::{
    PdfDocument, PdfMatrix, PdfPage, PdfPoints, PdfRect, PdfRenderConfig, Pdfium, PdfiumError, PdfiumInternalError,
};

use super::{PagedFile, pdf_graphics, pdf_words};
use crate::documents::layout::PageWords;
use crate::documents::{DocumentError, DocumentKind};
use crate::inference::{ModelStore, PartName};
use crate::page::Rect;

/// A large picture with fewer words on it may be a scan, with a stamp or a page number.
const FEWEST_WORDS: usize = 25;
/// With so many shapes and no text, the letters have been turned into outlines.
const OUTLINED_TEXT: usize = 50;

struct Pdf(PdfDocument<'static>);

impl From<PdfiumError> for DocumentError {
    fn from(error: PdfiumError) -> Self {
        match error {
            PdfiumError::PdfiumLibraryInternalError(PdfiumInternalError::PasswordError) => Self::Locked,
            _ => Self::Damaged,
        }
    }
}

pub fn open_pdf(file: Vec<u8>, password: Option<&str>) -> Result<Box<dyn PagedFile>, DocumentError> {
    static LIBRARY: LazyLock<Result<Pdfium, DocumentError>> =
        LazyLock::new(|| load_library().map_err(DocumentError::unavailable));
    let pdfium = LIBRARY.as_ref().map_err(Clone::clone)?;
    match pdfium.load_pdf_from_byte_vec(file, password).map_err(DocumentError::from) {
        Ok(document) if document.pages().is_empty() => Err(DocumentError::Damaged),
        Ok(document) => Ok(Box::new(Pdf(document))),
        Err(DocumentError::Locked) if password.is_some() => Err(DocumentError::WrongPassword),
        Err(error) => Err(error),
    }
}

fn load_library() -> anyhow::Result<Pdfium> {
    let library = ModelStore::from_environment()?.verified(PartName::PdfReader)?;
    Ok(Pdfium::new(Pdfium::bind_to_library(library).map_err(|error| anyhow::anyhow!("{error}"))?))
}

/// From a page's own coordinates to points from the top left corner of what is shown, however it is cropped and turned.
#[derive(Clone, Copy)]
pub struct PageSpace(pub PdfMatrix);

impl PageSpace {
    fn of(page: &PdfPage) -> Result<Self, PdfiumError> {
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

impl PagedFile for Pdf {
    fn kind(&self) -> DocumentKind {
        DocumentKind::Pdf
    }

    fn page_count(&self) -> usize {
        self.0.pages().len() as usize
    }

    fn words(&self, number: usize) -> Result<PageWords, DocumentError> {
        let page = self.0.pages().get(number as _)?;
        let (space, size) = (PageSpace::of(&page)?, (page.width().value.max(1.0), page.height().value.max(1.0)));
        let whole = Rect::new(0.0, 0.0, size.0, size.1);
        let (graphics, text) = (pdf_graphics::read(&page, space), pdf_words::read(&page, space, whole)?);
        let pictures: Vec<_> = graphics.pictures.iter().filter_map(|picture| picture.intersection(whole)).collect();
        let is_covered = pictures.iter().map(|picture| picture.area()).sum::<f32>() > 0.3 * whole.area();
        let on_pictures =
            text.words.iter().filter(|word| pictures.iter().any(|picture| picture.intersection(word.rect).is_some()));
        let is_garbled = 10 * text.unreadable > text.words.len();
        let is_unread = is_garbled
            || (is_covered && on_pictures.count() < FEWEST_WORDS)
            || (graphics.curves > OUTLINED_TEXT && text.words.len() < FEWEST_WORDS);
        let words = if is_garbled { Vec::new() } else { text.words };
        Ok(PageWords { size, words, rules: graphics.rules, pictures, is_unread, ..PageWords::default() })
    }

    fn draw(&self, number: usize, width: u32) -> Result<RgbImage, DocumentError> {
        let page = self.0.pages().get(number as _)?;
        let bitmap = page.render_with_config(&PdfRenderConfig::new().set_target_width(width as i32))?;
        let pixels = RgbaImage::from_raw(bitmap.width() as u32, bitmap.height() as u32, bitmap.as_rgba_bytes());
        Ok(DynamicImage::from(pixels.ok_or(DocumentError::Damaged)?).into_rgb8())
    }
}
