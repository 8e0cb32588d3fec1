//! An open document, as the app holds it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::messages::Request;
use super::worker_process::WorkerProcess;
use super::{Content, DocumentError, Format, MOST_MIB};
use crate::page::Raw;

pub struct Document {
    worker: WorkerProcess,
}

pub struct DrawnPage {
    pub png: Vec<u8>,
    /// The lines with a word that nobody can see there: white on white, or under a box.
    pub unseen: Vec<usize>,
}

/// Stops past the limit, so that an endless file costs no more than a large one.
pub fn read_file(path: &Path) -> Result<Arc<[u8]>, DocumentError> {
    let (mut bytes, most) = (Vec::new(), MOST_MIB << 20);
    let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.map_err(DocumentError::unavailable)? as u64 > most {
        Err(DocumentError::TooLarge)
    } else {
        Ok(bytes.into())
    }
}

impl Document {
    /// Its process starts at once, and so is ready by the time that a download is.
    pub fn start() -> Self {
        Self { worker: WorkerProcess::start() }
    }

    /// After an error that tells of a `lock`, `unlock` may follow.
    pub async fn open(&self, file: Arc<[u8]>) -> Result<Content, DocumentError> {
        if file.len() as u64 > MOST_MIB << 20 {
            return Err(DocumentError::TooLarge);
        }
        Format::of(&file)?;
        Ok(self.worker.ask(Request::Open, file).await?.0)
    }

    /// For each sheet, its rows.
    pub async fn cells(&self, file: Arc<[u8]>) -> Result<Vec<Vec<Vec<Raw>>>, DocumentError> {
        Ok(self.worker.ask(Request::Cells, file).await?.0)
    }

    pub async fn unlock(&self, password: &Raw) -> Result<Content, DocumentError> {
        Ok(self.worker.ask(Request::Unlock, password.expose().as_bytes().into()).await?.0)
    }

    /// It takes a second or more for each scanned page.
    pub async fn read_scans(&self) -> Result<Content, DocumentError> {
        Ok(self.worker.ask(Request::ReadScans, Arc::default()).await?.0)
    }

    pub async fn draw(&self, page: usize, width: u32) -> Result<DrawnPage, DocumentError> {
        let (unseen, png) = self.worker.ask(Request::Draw { page, width }, Arc::default()).await?;
        Ok(DrawnPage { png, unseen })
    }
}
