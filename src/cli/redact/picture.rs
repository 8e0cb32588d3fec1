//! Images. What is written holds pixels alone: no metadata, thumbnail or further frame.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage};

use crate::detect::Detector;
use crate::protocol::Level;
use crate::sanitize::redact_image;

const MOST_MIB: u64 = 256;
/// An A4 page at 600 dots an inch has 35.
const MOST_MEGAPIXELS: u64 = 64;

pub fn redact(
    source: impl Read,
    out: &mut dyn Write,
    path: Option<&Path>,
    detector: &Detector,
    least: Level,
) -> anyhow::Result<()> {
    let format = match path.filter(|path| path.extension().is_some()) {
        Some(path) => (ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled))
            .context("the name after --out must end in .png, .jpg, .webp, .gif or .bmp")?,
        None => ImageFormat::Png,
    };
    let (pixels, warnings) = redact_image(detector, decode(source)?, least)?;
    for warning in warnings {
        tracing::warn!("{warning}");
    }
    let mut encoded = Cursor::new(Vec::new());
    pixels.write_to(&mut encoded, format)?;
    Ok(out.write_all(encoded.get_ref())?)
}

fn decode(source: impl Read) -> anyhow::Result<RgbImage> {
    const UNREADABLE: &str = "it is not a whole PNG, JPEG, WebP, GIF or BMP image; save it again as one";
    let mut bytes = Vec::new();
    source.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_MIB << 20, "the image is larger than {MOST_MIB} MiB; scale it down");

    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().context(UNREADABLE)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_MEGAPIXELS * 1_000_000,
        "the image has {width}×{height} pixels, and the limit is {MOST_MEGAPIXELS} megapixels; scale it down"
    );
    // A phone stores a photo as its sensor lay, and says in the metadata how to turn it.
    let orientation = decoder.orientation().context(UNREADABLE)?;
    let mut image = DynamicImage::from_decoder(decoder).context(UNREADABLE)?;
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
