//! Writes a new PDF from redacted pages. Nothing of the old file goes into it: no layer, font, attachment or metadata.

use anyhow::Context;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};

use crate::sanitize::RedactedPage;

const PICTURE: Name = Name(b"Page");
const FONT: Name = Name(b"Text");
/// In ems, of Courier, which every reader has.
const LETTER_WIDTH: f32 = 0.6;
const DESCENT: f32 = 0.2;
/// PDF's number for "each row has a PNG filter of its own".
const PNG_PREDICTOR: i32 = 15;

pub struct PdfWriter {
    file: Pdf,
    next: Ref,
    tree: Ref,
    font: Ref,
    pages: Vec<Ref>,
}

impl PdfWriter {
    pub fn new() -> Self {
        let (mut file, mut next) = (Pdf::new(), Ref::new(1));
        let (tree, font) = (next.bump(), next.bump());
        file.catalog(next.bump()).pages(tree);
        file.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
        Self { file, next, tree, font, pages: Vec::new() }
    }

    /// The page is its picture, under invisible text that can be searched and copied. Its size is in points.
    pub fn add(&mut self, page: &RedactedPage, (width, height): (f32, f32)) -> anyhow::Result<()> {
        let (id, picture, drawing) = (self.next.bump(), self.next.bump(), self.next.bump());
        let (columns, rows, samples) = (page.pixels.width() as i32, page.pixels.height() as i32, deflated(page)?);
        let mut image = self.file.image_xobject(picture, &samples);
        image.width(columns).height(rows).bits_per_component(8).filter(Filter::FlateDecode);
        image.color_space().device_rgb();
        let mut parameters = image.insert(Name(b"DecodeParms")).dict();
        parameters.pair(Name(b"Predictor"), PNG_PREDICTOR).pair(Name(b"Colors"), 3).pair(Name(b"Columns"), columns);
        drop(parameters);
        drop(image);

        let mut content = Content::new();
        content.save_state().transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(PICTURE).restore_state();
        content.begin_text().set_text_rendering_mode(TextRenderingMode::Invisible).set_font(FONT, 1.0);
        for (text, rect) in &page.words {
            let letters: Vec<u8> = text.chars().filter_map(|letter| u8::try_from(letter).ok()).collect();
            let rect = rect.scaled(width / columns as f32);
            let across = rect.width / (LETTER_WIDTH * letters.len().max(1) as f32);
            content.set_text_matrix([
                across,
                0.0,
                0.0,
                rect.height,
                rect.x,
                height - rect.bottom() + DESCENT * rect.height,
            ]);
            content.show(Str(&[&letters, &b" "[..]].concat()));
        }
        content.end_text();
        self.file.stream(drawing, &content.finish());

        let mut sheet = self.file.page(id);
        sheet.parent(self.tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(drawing);
        let mut resources = sheet.resources();
        resources.x_objects().pair(PICTURE, picture);
        resources.fonts().pair(FONT, self.font);
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.file.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.file.finish()
    }
}

/// A PNG's `IDAT` chunks are just the stream that a PDF wants.
fn deflated(page: &RedactedPage) -> anyhow::Result<Vec<u8>> {
    let (mut png, mut samples) = (Vec::new(), Vec::new());
    page.pixels.write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up))?;
    let mut rest = &png[8..];
    while let Some((length, chunk)) = rest.split_first_chunk() {
        let (kind_and_data, after) = chunk.split_at(4 + u32::from_be_bytes(*length) as usize);
        samples.extend(kind_and_data.strip_prefix(b"IDAT").unwrap_or_default());
        rest = after.get(4..).context("a chunk has its checksum")?;
    }
    Ok(samples)
}
