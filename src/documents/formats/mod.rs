//! The kinds of file, told apart by their first bytes, and a reader for each.

mod devanagari;
mod pdf;
mod pdf_graphics;
mod pdf_space;
mod pdf_words;
mod pictures;
mod scans;
mod sheets;

use image::RgbImage;

pub use self::pdf::open_pdf;
pub use self::pictures::open_pictures;
pub use self::scans::ScanReader;
pub use self::sheets::{read_csv, read_workbook};
use super::layout::PageWords;
use super::{DocumentError, DocumentKind};

/// A PDF may have this much before its signature.
const PDF_PREAMBLE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Pdf,
    Picture,
    Workbook,
    Text,
}

/// A file whose pages can be drawn.
pub trait PagedFile {
    fn kind(&self) -> DocumentKind;
    fn page_count(&self) -> usize;
    fn words(&self, page: usize) -> Result<PageWords, DocumentError>;
    fn draw(&self, page: usize, width: u32) -> Result<RgbImage, DocumentError>;
}

impl Format {
    pub fn of(file: &[u8]) -> Result<Self, DocumentError> {
        let head = &file[..file.len().min(PDF_PREAMBLE)];
        let opens_a_line =
            |line: &[u8]| line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii_start().starts_with(b"%PDF-");
        match head {
            [] => Err(DocumentError::Empty),
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Ok(Self::Workbook),
            _ if head.split(|&byte| byte == b'\n').any(opens_a_line) => Ok(Self::Pdf),
            _ if matches!(head.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1")) => Err(DocumentError::Heic),
            // A text may begin with a picture's signature, such as "BM", but holds no zero byte.
            _ if image::guess_format(head).is_ok() && head.contains(&0) => Ok(Self::Picture),
            _ => Ok(Self::Text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_bytes() {
        for (file, format) in [
            (&b"%PDF-1.7\n"[..], Ok(Format::Pdf)),
            (b"\xef\xbb\xbf\r\n %PDF-1.4", Ok(Format::Pdf)),
            (b"Files begin with %PDF-1.4", Ok(Format::Text)),
            (b"BMI,Weight\n", Ok(Format::Text)),
            (b"II*\0\x08\0\0\0", Ok(Format::Picture)),
            (b"\0\0\0\x18ftypheic\0", Err(DocumentError::Heic)),
            (b"PK\x03\x04", Ok(Format::Workbook)),
            (b"", Err(DocumentError::Empty)),
        ] {
            assert_eq!(Format::of(file), format);
        }
    }
}
