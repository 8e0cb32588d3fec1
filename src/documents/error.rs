//! Why a document cannot be read. None quotes the file.

use serde::{Deserialize, Serialize};

use super::{MOST_MEGAPIXELS, MOST_MIB, MOST_PAGES};
use crate::language::tr;
use crate::page::DocumentLock;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum DocumentError {
    #[error("{}", tr!("document-locked"))]
    Locked,
    #[error("{}", tr!("document-wrong-password"))]
    WrongPassword,
    #[error("{}", tr!("document-locked-workbook"))]
    LockedWorkbook,
    #[error("{}", tr!("document-empty"))]
    Empty,
    #[error("{}", tr!("document-no-text"))]
    NoText,
    #[error("{}", tr!("document-damaged"))]
    Damaged,
    #[error("{}", tr!("document-heic"))]
    Heic,
    #[error("{}", tr!("document-unknown-format"))]
    UnknownFormat,
    #[error("{}", tr!("document-not-a-sheet"))]
    NotASheet,
    #[error("{}", tr!("document-not-utf8"))]
    NotUtf8,
    #[error("{}", tr!("document-too-large", most = MOST_MIB))]
    TooLarge,
    #[error("{}", tr!("document-too-many-pages", most = MOST_PAGES))]
    TooManyPages,
    #[error("{}", tr!("document-too-many-pixels", width, height, most = MOST_MEGAPIXELS))]
    TooManyPixels { width: u32, height: u32 },
    #[error("{}", tr!("document-too-many-open"))]
    TooManyOpen,
    #[error("{}", tr!("document-too-slow"))]
    TooSlow,
    #[error("{}", tr!("document-unfinished"))]
    Unfinished,
    /// A library or model is missing, or the system has refused. The sentence says which.
    #[error("{0}")]
    Unavailable(String),
}

impl DocumentError {
    pub fn lock(&self) -> Option<DocumentLock> {
        match self {
            Self::Locked => Some(DocumentLock::Untried),
            Self::WrongPassword => Some(DocumentLock::WrongPassword),
            _ => None,
        }
    }

    pub(super) fn unavailable(cause: impl std::fmt::Display) -> Self {
        Self::Unavailable(format!("{cause:#}"))
    }
}
