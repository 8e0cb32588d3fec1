//! Photographs and scans. A TIFF may hold many pages.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};
use tiff::decoder::Decoder;

use super::PagedFile;
use crate::documents::layout::PageWords;
use crate::documents::{DocumentError, DocumentKind, MOST_MEGAPIXELS, MOST_PAGES};
use crate::page::Rect;
use crate::sanitize::resized;

/// In points, that of an A4 page. A larger picture is shown at this width.
const WIDEST_PAGE: f32 = 595.0;

struct Pictures {
    file: Vec<u8>,
    /// For each page, the bytes with which the file would begin if that page were its first.
    headers: Vec<Vec<u8>>,
}

pub fn open_pictures(file: Vec<u8>) -> Result<Box<dyn PagedFile>, DocumentError> {
    let mut headers = vec![Vec::new()];
    if let Ok(mut tiff) = Decoder::new(Cursor::new(&file)) {
        // The header ends with the place of the first page. A BigTIFF's is twice as long.
        let (width, is_little_endian) = (if file[2..4].contains(&43) { 8 } else { 4 }, file[0] == b'I');
        while tiff.more_images() && headers.len() <= MOST_PAGES {
            tiff.next_image().map_err(|_| DocumentError::Damaged)?;
            let mut place = tiff.ifd_pointer().ok_or(DocumentError::Damaged)?.0.to_le_bytes()[..width].to_vec();
            if !is_little_endian {
                place.reverse();
            }
            headers.push([&file[..width], &place].concat());
        }
    }
    Ok(Box::new(Pictures { file, headers }))
}

impl Pictures {
    fn decode(&self, page: usize) -> Result<RgbImage, DocumentError> {
        let header = &self.headers[page];
        decode_picture(&[header, &self.file[header.len()..]].concat())
    }
}

impl PagedFile for Pictures {
    fn kind(&self) -> DocumentKind {
        DocumentKind::Picture
    }

    fn page_count(&self) -> usize {
        self.headers.len()
    }

    fn words(&self, page: usize) -> Result<PageWords, DocumentError> {
        let pixels = self.decode(page)?;
        let whole = Rect::new(0.0, 0.0, pixels.width() as f32, pixels.height() as f32);
        let shown = whole.scaled((WIDEST_PAGE / whole.width).min(1.0));
        Ok(PageWords {
            size: (shown.width, shown.height),
            pictures: vec![shown],
            is_unread: true,
            ..PageWords::default()
        })
    }

    /// Never larger than it is.
    fn draw(&self, page: usize, width: u32) -> Result<RgbImage, DocumentError> {
        let pixels = self.decode(page)?;
        let shrinkage = pixels.width() as f32 / width as f32;
        if shrinkage > 1.0 { resized(&pixels, 1.0 / shrinkage).map_err(|_| DocumentError::Damaged) } else { Ok(pixels) }
    }
}

/// The right way up, and without any metadata.
fn decode_picture(file: &[u8]) -> Result<RgbImage, DocumentError> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|_| DocumentError::Damaged)?;
    let mut decoder = reader.into_decoder().map_err(|_| DocumentError::Damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
        return Err(DocumentError::TooManyPixels { width, height });
    }
    // A phone stores a photo as its sensor lay, and says in the metadata how to turn it.
    let orientation = decoder.orientation().map_err(|_| DocumentError::Damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|_| DocumentError::Damaged)?;
    image.apply_orientation(orientation);
    Ok(if image.color().has_alpha() { on_white(image) } else { image.into_rgb8() })
}

/// Dropping the alpha channel would turn dark text on nothing into black on black.
fn on_white(image: DynamicImage) -> RgbImage {
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0;
        Rgb([red, green, blue].map(|shade| 255 - (u16::from(255 - shade) * u16::from(alpha) / 255) as u8))
    })
}
