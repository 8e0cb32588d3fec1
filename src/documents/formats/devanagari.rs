//! Reads the Devanagari on a scan with Tesseract, where that is installed. PaddleOCR's recogniser does not know the script.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use image::{GenericImageView, ImageFormat, Rgb, RgbImage, imageops};

use crate::documents::layout::UNREAD_WORD;
use crate::page::Rect;

const TESSERACT: &str = "/usr/bin/tesseract";
/// Of a hundred. It makes words of logos and stamps too, and is less sure of those.
const LEAST_CONFIDENCE: f32 = 60.0;

/// The words in these areas, each with its place in pixels. Without Tesseract and its Hindi data, there are none.
pub fn read(pixels: &RgbImage, areas: &[Rect]) -> Vec<(String, Rect)> {
    let table = Some(areas).filter(|areas| !areas.is_empty()).and_then(|areas| run_tesseract(&only(pixels, areas)));
    table.unwrap_or_default().lines().filter_map(word_in).collect()
}

/// With a margin for the vowel signs above and below.
fn only(pixels: &RgbImage, areas: &[Rect]) -> RgbImage {
    let whole = Rect::new(0.0, 0.0, pixels.width() as f32, pixels.height() as f32);
    let mut page = RgbImage::from_pixel(pixels.width(), pixels.height(), Rgb([255; 3]));
    for area in areas.iter().filter_map(|area| area.grown(0.15 * area.height).intersection(whole)) {
        let [x, y, width, height] = area.bbox().map(|edge| edge as u32);
        imageops::replace(&mut page, &*pixels.view(x, y, width, height), x.into(), y.into());
    }
    page
}

fn run_tesseract(page: &RgbImage) -> Option<String> {
    let mut tesseract = Command::new(TESSERACT);
    tesseract.args(["stdin", "stdout", "-l", "hin", "--psm", "6", "tsv"]).env("OMP_THREAD_LIMIT", "1");
    let mut tesseract = tesseract.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut png = Cursor::new(Vec::new());
    // If it cannot be given the page, it ends without any word.
    page.write_to(&mut png, ImageFormat::Png).ok().and_then(|()| tesseract.stdin.take()?.write_all(png.get_ref()).ok());
    String::from_utf8(tesseract.wait_with_output().ok()?.stdout).ok()
}

/// From a row of its table. Its Hindi model misreads Latin digits, so a word must have a letter or digit of the script.
fn word_in(row: &str) -> Option<(String, Rect)> {
    let [.., x, y, width, height, confidence, text] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
    let [x, y, width, height, confidence] = [x, y, width, height, confidence].map(|figure| figure.parse::<f32>().ok());
    let is_sure = confidence? >= LEAST_CONFIDENCE && text.contains(|letter| matches!(letter, '\u{900}'..='\u{97f}'));
    let word = if is_sure { text.replace(['\u{200c}', '\u{200d}'], "") } else { UNREAD_WORD.into() };
    (!text.trim().is_empty()).then_some((word, Rect::new(x?, y?, width?, height?)))
}
