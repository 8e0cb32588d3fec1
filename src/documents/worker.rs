//! The process that parses one document. A file that crashes it, or keeps it busy, costs the app nothing.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::content::{Content, FoundTable};
use super::formats::{self, Format, PagedFile, ScanReader};
use super::layout::{self, PageWords};
use super::messages::{self, Request};
use super::{DocumentError, DocumentKind, MOST_PAGES, MOST_SCANNED_PAGES, TextLine};
use crate::page::Rect;
use crate::platform;

/// Its name on the command line.
pub const COMMAND: &str = "read-document";
/// Its exit code when its time has run out.
pub const TOO_SLOW: i32 = 75;

const MOST_MEMORY: u64 = 3 << 30;
const TIME_TO_OPEN: Duration = Duration::from_secs(15);
const TIME_TO_DRAW: Duration = Duration::from_secs(10);
const TIME_FOR_A_SCAN: Duration = Duration::from_secs(60);
/// Of a PDF's page. A picture is never drawn larger than it is.
const MOST_DRAWN_PIXELS: f32 = 16e6;
/// A difference in a colour channel that counts as ink.
const CONTRAST: u8 = 24;

type FoundContent = Content<String, FoundTable>;

#[derive(Default)]
struct Worker {
    /// Kept until the right password comes.
    locked: Vec<u8>,
    file: Option<Box<dyn PagedFile>>,
    pages: Vec<PageWords>,
    /// For each line of each page, where its words with letters or digits are.
    lines: Vec<Vec<Vec<Rect>>>,
}

/// Answers requests on standard input until it ends.
pub fn serve() -> io::Result<()> {
    platform::limit_memory(MOST_MEMORY);
    let allow = start_watchdog();
    let (mut worker, mut input, mut out) = (Worker::default(), io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    while let Ok((request, bytes)) = messages::read(&mut input) {
        allow(if matches!(request, Request::Draw { .. }) { TIME_TO_DRAW } else { TIME_TO_OPEN });
        match request {
            Request::Open => messages::write(&mut out, &worker.open(bytes, None), &[])?,
            Request::Cells => messages::write(&mut out, &cells(&bytes), &[])?,
            Request::Unlock => {
                let file = std::mem::take(&mut worker.locked);
                messages::write(&mut out, &worker.open(file, Some(&String::from_utf8_lossy(&bytes))), &[])?
            }
            Request::ReadScans => messages::write(&mut out, &worker.read_scans(|| allow(TIME_FOR_A_SCAN)), &[])?,
            Request::Draw { page, width } => reply_with_page(&mut out, worker.draw(page, width))?,
        }
        allow(Duration::MAX);
    }
    Ok(())
}

/// Each call of the result sets how much longer the process may live.
fn start_watchdog() -> impl Fn(Duration) {
    let (sender, limits) = mpsc::channel();
    std::thread::spawn(move || {
        let mut limit = Duration::MAX;
        loop {
            match limits.recv_timeout(limit) {
                Ok(next) => limit = next,
                Err(RecvTimeoutError::Timeout) => std::process::exit(TOO_SLOW),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    move |limit| sender.send(limit).unwrap_or_default()
}

fn reply_with_page(out: &mut impl Write, drawn: Result<(RgbImage, Vec<usize>), DocumentError>) -> io::Result<()> {
    let mut png = Vec::new();
    if let Ok((pixels, _)) = &drawn {
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);
        pixels.write_with_encoder(encoder).map_err(io::Error::other)?;
    }
    messages::write(out, &drawn.map(|(_, unseen)| unseen), &png)
}

fn cells(file: &[u8]) -> Result<Vec<Vec<Vec<String>>>, DocumentError> {
    let sheets = match Format::of(file)? {
        Format::Workbook => formats::read_workbook(file)?,
        Format::Text => vec![formats::read_csv(file)?],
        Format::Pdf | Format::Picture => return Err(DocumentError::NotASheet),
    };
    Ok(sheets.into_iter().map(|sheet| sheet.rows).collect())
}

impl Worker {
    fn open(&mut self, bytes: Vec<u8>, password: Option<&str>) -> Result<FoundContent, DocumentError> {
        let file = match Format::of(&bytes)? {
            Format::Pdf => formats::open_pdf(bytes.clone(), password).inspect_err(|_| self.locked = bytes)?,
            Format::Picture => formats::open_pictures(bytes)?,
            Format::Workbook => return Ok(layout::of_sheets(formats::read_workbook(&bytes)?)),
            Format::Text => return Ok(layout::of_sheets(vec![formats::read_csv(&bytes)?])),
        };
        if file.page_count() > MOST_PAGES {
            return Err(DocumentError::TooManyPages);
        }
        self.pages = (0..file.page_count()).map(|page| file.words(page)).collect::<Result<_, _>>()?;
        self.file = Some(file);
        Ok(self.content())
    }

    fn content(&mut self) -> FoundContent {
        let content = layout::of_pages(self.file.as_ref().map_or(DocumentKind::Pdf, |file| file.kind()), &self.pages);
        let inked = |line: &TextLine<String>| {
            let words = line.text.split(' ').zip(&line.words);
            words.filter(|(word, _)| word.contains(char::is_alphanumeric)).map(|(_, rect)| *rect).collect()
        };
        self.lines = content.pages.iter().map(|page| page.lines.iter().map(inked).collect()).collect();
        content
    }

    fn read_scans(&mut self, before_each_page: impl Fn()) -> Result<FoundContent, DocumentError> {
        let (file, reader) = (self.file.as_deref().ok_or(DocumentError::Damaged)?, ScanReader::load());
        // Without the models the pages are still shown, and whoever would send them is told why they are masked.
        let Ok(reader) = reader else { return Ok(self.content()) };
        let unread = self.pages.iter_mut().enumerate().filter(|(_, page)| page.is_unread);
        for (number, page) in unread.take(MOST_SCANNED_PAGES) {
            before_each_page();
            reader.read(file.draw(number, within_limit(page, ScanReader::width_for(page)))?, page);
        }
        drop(reader);
        platform::release_free_memory();
        Ok(self.content())
    }

    fn draw(&self, number: usize, width: u32) -> Result<(RgbImage, Vec<usize>), DocumentError> {
        let (file, page) = self.file.as_deref().zip(self.pages.get(number)).ok_or(DocumentError::Damaged)?;
        let pixels =
            file.draw(number, if file.kind() == DocumentKind::Pdf { within_limit(page, width) } else { width })?;
        let scale = pixels.width() as f32 / page.size.0;
        let lines = self.lines[number].iter().enumerate();
        let unseen = lines
            .filter(|(_, words)| !words.iter().all(|word| has_ink(&pixels, word.scaled(scale))))
            .map(|(at, _)| at)
            .collect();
        Ok((pixels, unseen))
    }
}

fn within_limit(page: &PageWords, width: u32) -> u32 {
    width.min((MOST_DRAWN_PIXELS * page.size.0 / page.size.1).sqrt() as u32).max(1)
}

/// Letters change along a row. A ruled line, or the edge of a box that covers them, does not.
fn has_ink(pixels: &RgbImage, rect: Rect) -> bool {
    let [left, top, width, height] = rect.bbox().map(|edge| edge.max(0) as u32);
    // A neighbour's ink may reach into the box, and a narrow letter has hardly any box.
    let (top, height, margin) = (top + height / 5, height - 2 * (height / 5), if width > 10 { 2 } else { 0 });
    (top..top + height).any(|y| {
        let mut row = (left + margin..left + width - margin).filter_map(|x| pixels.get_pixel_checked(x, y));
        row.next().is_some_and(|first| row.any(|pixel| (0..3).any(|c| pixel[c].abs_diff(first[c]) > CONTRAST)))
    })
}
