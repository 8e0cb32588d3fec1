//! PDFs, pictures, CSV files and workbooks. A process of its own parses each, and the rest of PRIVIS sees only lines of
//! text, tables and drawn pages.

mod content;
mod document;
mod error;
mod formats;
mod layout;
mod messages;
mod retyping;
mod upload_fitting;
mod worker;
mod worker_process;

pub use self::content::{Content, DocumentKind, DocumentPage, TextLine};
pub use self::document::{Document, read_file};
pub use self::error::DocumentError;
pub use self::formats::Format;
pub use self::retyping::retype;
pub use self::upload_fitting::{UploadDemands, thumbnail};
pub use self::worker::serve;

pub const EXTENSIONS: [&str; 15] =
    ["pdf", "png", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff", "heic", "csv", "tsv", "xlsx", "xls", "ods"];

pub const MOST_MIB: u64 = 256;
const MOST_PAGES: usize = 1000;
/// The pages of a scan past these are shown, and are not searched for text or tables.
const MOST_SCANNED_PAGES: usize = 30;
/// An A4 page at 600 dots an inch has 35.
const MOST_MEGAPIXELS: u64 = 64;
const MOST_ROWS: usize = 50_000;
const MOST_TABLES: usize = 12;

/// By its name alone.
pub fn is_document(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}
