//! PDFs, through PDFium. Its build here runs no script of a file's.

use std::sync::LazyLock;

use image::{DynamicImage, RgbImage, RgbaImage};
use pdfium_render::prelude::{PdfDocument, PdfRenderConfig, Pdfium, PdfiumError, PdfiumInternalError};

use super::pdf_space::PageSpace;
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
