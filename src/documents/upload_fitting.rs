//! What a form demands of a picture, as its field and the text beside it say, and a copy that meets those demands.

use std::io::Cursor;
use std::sync::LazyLock;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use regex::Regex;

use crate::language::tr;
use crate::page::{ElementInfo, Raw};

const QUALITIES: [u8; 7] = [95, 88, 80, 70, 60, 50, 40];
/// A picture is not made smaller than this many pixels across to save bytes.
const NARROWEST: u32 = 100;
const THUMBNAIL: u32 = 320;
/// A shape that differs by less is cropped. Any other gets white margins, so that no signature loses its ends.
const MOST_CROPPED: f32 = 0.2;
const MOST_PIXELS_A_SIDE: u32 = 10_000;

static SIZE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(\d+(?:\.\d+)?)";
    Regex::new(&format!(r"(?i)(?:{number} ?([km]b)? ?(?:-|–|to|and|से) ?)?{number} ?([km]b)\b"))
        .expect("a valid pattern")
});
static PIXELS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(\d{2,4}) ?(?:px|pixels?)? ?[x×*] ?(\d{2,4}) ?(?:px|pixel)").expect("a valid pattern")
});
/// At the end of the text before a figure.
static LEAST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(\bmin\w*|at least|not less than|not below)[^\d,;()]*$").expect("a valid pattern")
});
static MOST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(\bmax\w*|up ?to|not exceed\w*)[^\d,;()]*$").expect("a valid pattern"));
static FORMATS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\b(?:jpe?g|png|pdf|gif|bmp|webp|tiff?)\b").expect("a valid pattern"));

#[derive(Debug, Default, PartialEq)]
pub struct UploadDemands {
    /// Extensions. Empty where any will do.
    formats: Vec<String>,
    /// In bytes.
    least: usize,
    most: Option<usize>,
    pixels: Option<PixelDemand>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PixelDemand {
    Exactly(u32, u32),
    AtMost(u32, u32),
}

pub struct FittedPicture {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
    pub pixels: RgbImage,
}

#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("{}", tr!("upload-wrong-format", formats = _0))]
    Format(String),
    #[error("{}", tr!("upload-too-large"))]
    Size,
}

fn jpeg(pixels: &RgbImage, quality: u8) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).map(|()| bytes)
}

pub fn thumbnail(pixels: &RgbImage) -> image::ImageResult<Vec<u8>> {
    jpeg(&within(pixels, THUMBNAIL, THUMBNAIL), 85)
}

fn scaled(pixels: &RgbImage, scale: f32) -> RgbImage {
    let [width, height] = [pixels.width(), pixels.height()].map(|side| ((side as f32 * scale).round() as u32).max(1));
    imageops::resize(pixels, width, height, FilterType::CatmullRom)
}

fn within(pixels: &RgbImage, width: u32, height: u32) -> RgbImage {
    scaled(pixels, (width as f32 / pixels.width() as f32).min(height as f32 / pixels.height() as f32).min(1.0))
}

fn exactly(pixels: &RgbImage, width: u32, height: u32) -> RgbImage {
    let (across, down) = (width as f32 / pixels.width() as f32, height as f32 / pixels.height() as f32);
    let is_alike = 1.0 - across.min(down) / across.max(down) <= MOST_CROPPED;
    let inner = scaled(pixels, if is_alike { across.max(down) } else { across.min(down) });
    let mut whole = RgbImage::from_pixel(width, height, Rgb([255; 3]));
    let margin = |outer: u32, inner: u32| (i64::from(outer) - i64::from(inner)) / 2;
    imageops::replace(&mut whole, &inner, margin(width, inner.width()), margin(height, inner.height()));
    whole
}

/// Comments, which every reader skips, bring a small picture up to a form's least size.
fn padded(mut jpeg: Vec<u8>, least: usize) -> Vec<u8> {
    let after_header = 4 + usize::from(u16::from_be_bytes([jpeg[4], jpeg[5]]));
    while jpeg.len() < least {
        let length = (least - jpeg.len()).clamp(2, usize::from(u16::MAX));
        let comment = [0xff, 0xfe].into_iter().chain((length as u16).to_be_bytes()).chain(vec![b' '; length - 2]);
        jpeg.splice(after_header..after_header, comment);
    }
    jpeg
}

impl UploadDemands {
    /// The field's own name counts before the lines beside it, which may be about its neighbour.
    pub fn of(field: &ElementInfo) -> Self {
        let texts = field.names.iter().chain(&field.surroundings.question).map(Raw::expose);
        Self::in_texts(field.field.as_ref().map_or("", |field| field.accept.expose()), &texts.collect::<Vec<_>>())
    }

    fn in_texts(accept: &str, texts: &[&str]) -> Self {
        let named = |text: &str| {
            FORMATS.find_iter(text).map(|name| name.as_str().to_lowercase().replace("jpeg", "jpg")).collect::<Vec<_>>()
        };
        let sources = [accept].into_iter().filter(|accept| !accept.contains("image/*")).chain(texts.iter().copied());
        let mut demands =
            Self { formats: sources.map(named).find(|all| !all.is_empty()).unwrap_or_default(), ..Self::default() };
        let sized = texts.iter().find(|text| SIZE.is_match(text)).unwrap_or(&"");
        for found in SIZE.captures_iter(sized) {
            // A kilobyte is 1,000 bytes to one site and 1,024 to another, so each limit takes the stricter.
            let bytes = |number: &str, unit: &str, kilo: f64| {
                (number.parse::<f64>().unwrap_or_default()
                    * kilo.powi(if unit.eq_ignore_ascii_case("mb") { 2 } else { 1 })) as usize
            };
            match found.get(1) {
                None if LEAST.is_match(&sized[..found.get_match().start()]) => {
                    demands.least = bytes(&found[3], &found[4], 1024.0)
                }
                low => {
                    let unit = found.get(2).map_or(&found[4], |unit| unit.as_str());
                    demands.least = low.map_or(demands.least, |low| bytes(low.as_str(), unit, 1024.0));
                    demands.most = Some(bytes(&found[3], &found[4], 1000.0));
                }
            }
        }
        demands.pixels =
            texts.iter().find_map(|text| Some((text, PIXELS.captures(text)?))).and_then(|(text, found)| {
                let [width, height] = [1, 2].map(|at| found[at].parse().unwrap_or(1).clamp(1, MOST_PIXELS_A_SIDE));
                match &text[..found.get_match().start()] {
                    before if MOST.is_match(before) => Some(PixelDemand::AtMost(width, height)),
                    before => (!LEAST.is_match(before)).then_some(PixelDemand::Exactly(width, height)),
                }
            });
        demands
    }

    fn takes(&self, extension: &str) -> bool {
        self.formats.is_empty() || self.formats.iter().any(|format| format == extension)
    }

    /// `None` where the file meets them as it is.
    pub fn fit(&self, file: &[u8], pixels: &RgbImage) -> anyhow::Result<Option<FittedPicture>> {
        let (most, (width, height)) = (self.most.unwrap_or(usize::MAX), pixels.dimensions());
        let shaped = match self.pixels {
            Some(PixelDemand::Exactly(across, down)) if (across, down) != (width, height) => {
                Some(exactly(pixels, across, down))
            }
            Some(PixelDemand::AtMost(across, down)) if width > across || height > down => {
                Some(within(pixels, across, down))
            }
            _ => None,
        };
        let is_taken = image::guess_format(file)?.extensions_str().iter().any(|extension| self.takes(extension));
        if shaped.is_none() && is_taken && (self.least..=most).contains(&file.len()) {
            return Ok(None);
        }
        let extension = ["jpg", "png"].into_iter().find(|extension| self.takes(extension));
        let extension = extension.ok_or_else(|| Unfit::Format(self.formats.join(", ").to_uppercase()))?;
        let mut pixels = shaped.unwrap_or_else(|| pixels.clone());
        loop {
            for quality in &QUALITIES[..if extension == "jpg" { QUALITIES.len() } else { 1 }] {
                let mut bytes = Vec::new();
                match extension {
                    "jpg" => bytes = padded(jpeg(&pixels, *quality)?, self.least.min(most)),
                    _ => pixels.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?,
                }
                if (self.least..=most).contains(&bytes.len()) {
                    return Ok(Some(FittedPicture { bytes, extension, pixels }));
                }
            }
            anyhow::ensure!(
                pixels.width() > NARROWEST && !matches!(self.pixels, Some(PixelDemand::Exactly(..))),
                Unfit::Size
            );
            pixels = scaled(&pixels, 0.7);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn demands_are_read_as_forms_word_them() {
        use PixelDemand::*;
        for (accept, text, formats, least, most, pixels) in [
            ("", "Photo (JPEG, 20–50 KB, 200 x 230 pixels)", "jpg", 20_480, Some(50_000), Some(Exactly(200, 230))),
            ("image/png,.jpg", "Signature, between 10KB and 20KB", "png jpg", 10_240, Some(20_000), None),
            ("image/*", "Min size 5 KB, max size 1.5 MB, at most", "", 5120, Some(1_500_000), None),
            ("", "Up to 600×400 px. File size should not exceed 300kb", "", 0, Some(300_000), Some(AtMost(600, 400))),
            ("", "Photo, 3.5 x 4.5 cm, at least 350 x 350 pixels", "", 0, None, None),
        ] {
            let formats = formats.split_whitespace().map(String::from).collect();
            assert_eq!(
                UploadDemands::in_texts(accept, &[text]),
                UploadDemands { formats, least, most, pixels },
                "{text}"
            );
        }
    }

    #[test]
    fn a_picture_is_made_to_fit_and_one_that_fits_is_left_alone() {
        let pixels = RgbImage::from_fn(900, 1000, |x, y| Rgb([(x * y) as u8, (x ^ y) as u8, y as u8]));
        let file = jpeg(&pixels, 95).unwrap();
        let fit = |text: &str| UploadDemands::in_texts("", &[text]).fit(&file, &pixels);
        assert!(fit("JPG or PNG, up to 5 MB").unwrap().is_none());
        for (text, sizes, shape) in [
            ("JPG, 20-50 KB, 200x230 px", 20_480..=50_000, Some((200, 230))),
            ("JPG, 100 to 200 KB, 140 x 60 pixels", 102_400..=200_000, Some((140, 60))),
            ("PNG, max 90 KB", 0..=90_000, None),
        ] {
            let fitted = fit(text).unwrap().unwrap();
            let read = image::load_from_memory(&fitted.bytes).unwrap();
            assert!(sizes.contains(&fitted.bytes.len()), "{text}: {}", fitted.bytes.len());
            assert!(shape.is_none_or(|shape| shape == (read.width(), read.height())), "{text}");
            assert_eq!(fitted.extension, text[..3].to_lowercase());
        }
        assert!(fit("PDF only").is_err() && fit("JPG, 900x1000 px, max 1 KB").is_err());
    }
}
