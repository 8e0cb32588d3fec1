//! Pictures and PDFs. What is written is made anew from redacted pixels, without metadata, thumbnail or further frame.

use std::io::{Cursor, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use image::{ImageFormat, RgbImage};
use tiff::encoder::{Compression, TiffEncoder, colortype};

use super::pdf_writer::PdfWriter;
use crate::detect::Detector;
use crate::documents::{Content, Document, DocumentError, DocumentKind, MOST_MIB};
use crate::page::Raw;
use crate::protocol::Level;
use crate::sanitize::PictureRedactor;

/// 160 dots an inch, at which small print can still be read.
const PIXELS_PER_POINT: f32 = 160.0 / 72.0;
const PASSWORD: &str = "PRIVIS_PDF_PASSWORD";

enum Output {
    Pdf,
    /// Of all the picture formats, only this one holds several pages.
    Tiff,
    Picture(ImageFormat),
}

pub async fn redact(
    source: impl Read,
    out: &mut dyn Write,
    path: Option<&Path>,
    detector: &Detector,
    least: Level,
) -> anyhow::Result<()> {
    let (document, content) = open(source).await?;
    let (output, count) = (Output::for_path(path, &content)?, content.pages.len());
    // A picture is drawn at its own size.
    let width = |number: usize| {
        if content.kind == DocumentKind::Pdf {
            (content.pages[number].size.0 * PIXELS_PER_POINT) as u32
        } else {
            u32::MAX
        }
    };
    let draw = async |number| {
        let drawn = document.draw(number, width(number)).await?;
        anyhow::Ok(image::load_from_memory(&drawn.png)?.into_rgb8())
    };
    let mut redactor = PictureRedactor::new(detector, least);
    for (number, page) in content.pages.iter().enumerate() {
        if count > 1 && std::io::stderr().is_terminal() {
            eprint!("Page {} of {count}\r", number + 1);
        }
        let pixels = draw(number).await?;
        let scale = pixels.width() as f32 / page.size.0;
        redactor.examine(pixels, page.to_raw_page(scale))?;
    }
    redactor.finish_examining()?;
    redactor.warnings.dedup();
    redactor.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));

    let (mut paint, mut encoded) =
        (async |number| redactor.paint(number, draw(number).await?), Cursor::new(Vec::new()));
    match output {
        Output::Picture(format) => paint(0).await?.pixels.write_to(&mut encoded, format)?,
        Output::Tiff => {
            let mut tiff = TiffEncoder::new(&mut encoded)?.with_compression(Compression::Lzw);
            for number in 0..count {
                let pixels: RgbImage = paint(number).await?.pixels;
                tiff.write_image::<colortype::RGB8>(pixels.width(), pixels.height(), &pixels)?;
            }
        }
        Output::Pdf => {
            let mut pdf = PdfWriter::new();
            for (number, page) in content.pages.iter().enumerate() {
                pdf.add(&paint(number).await?, page.size)?;
            }
            encoded = Cursor::new(pdf.finish());
        }
    }
    Ok(out.write_all(encoded.get_ref())?)
}

async fn open(source: impl Read) -> anyhow::Result<(Document, Content)> {
    let (document, mut file) = (Document::start(), Vec::new());
    source.take((MOST_MIB << 20) + 1).read_to_end(&mut file)?;
    let content = match (document.open(file.into()).await, std::env::var(PASSWORD).map(Raw::from)) {
        (Err(DocumentError::Locked), Ok(password)) => document.unlock(&password).await?,
        (Err(locked @ DocumentError::Locked), _) => bail!("{locked}; set {PASSWORD} to it"),
        (opened, _) => opened?,
    };
    Ok((document, content))
}

impl Output {
    fn for_path(path: Option<&Path>, content: &Content) -> anyhow::Result<Self> {
        let Some(extension) = path.and_then(Path::extension) else {
            return Ok(match content.kind {
                DocumentKind::Pdf => Self::Pdf,
                _ if content.pages.len() > 1 => Self::Tiff,
                _ => Self::Picture(ImageFormat::Png),
            });
        };
        if extension.eq_ignore_ascii_case("pdf") {
            return Ok(Self::Pdf);
        }
        let format = (ImageFormat::from_extension(extension).filter(ImageFormat::writing_enabled))
            .context("the name after --out must end in .pdf, .png, .jpg, .webp, .gif, .bmp or .tif")?;
        if format == ImageFormat::Tiff {
            return Ok(Self::Tiff);
        }
        ensure!(content.pages.len() == 1, "it has several pages, so the name after --out must end in .pdf or .tif");
        Ok(Self::Picture(format))
    }
}
