//! Reads and writes the stored files, so that neither a crash nor a second running copy can damage them.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error::StoreError;
use crate::platform::{self, make_private_folder};

/// Leaves either the old file or the whole new one, which only its owner can read. A link stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    discard_draft(&path);
    let mut draft = tempfile::Builder::new().prefix(&draft_name(&path)).rand_bytes(0).tempfile_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    platform::sync_folder(folder)
}

/// Removes what a write to this file left when the program was killed.
pub fn discard_draft(path: &Path) {
    std::fs::remove_file(path.with_file_name(draft_name(path))).ok();
}

/// The same at every write, so that killed writes do not pile up. A hash keeps it short.
fn draft_name(path: &Path) -> String {
    format!(
        ".privis-{:016x}.draft",
        xxhash_rust::xxh3::xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())
    )
}

/// Waits until no other copy is changing the file, and keeps them waiting until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    make_private_folder(path.parent().ok_or(ErrorKind::IsADirectory)?)?;
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}

/// Takes a folder for this process alone, until the result is dropped. `None` if another copy has it.
pub fn claim_folder(folder: &Path) -> io::Result<Option<File>> {
    make_private_folder(folder)?;
    try_lock(folder)
}

/// As `lock`, but it gives `None` where that would wait.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    make_private_folder(path.parent().ok_or(ErrorKind::IsADirectory)?)?;
    let lock = File::create(path.with_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!(StoreError::Unwritable { path: path.into(), cause: error })
}

/// `None` where there is no file.
pub fn read_text(path: &Path, most_mebibytes: u64) -> anyhow::Result<Option<String>> {
    let (mut bytes, limit) = (Vec::new(), most_mebibytes << 20);
    match File::open(path).and_then(|file| DecodeReaderBytes::new(file).take(limit).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| anyhow!(StoreError::Unreadable { path: path.into(), cause: error }))?,
    };
    ensure!((bytes.len() as u64) < limit, StoreError::TooLarge { path: path.into(), most: most_mebibytes });
    String::from_utf8(bytes).map(Some).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!(StoreError::NotUtf8 { path: path.into(), line })
    })
}

/// Counts from 1.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|byte| **byte == b'\n').count()
}

/// Reads a JSON document whose `version` is at most `known`. An error gives a place, since serde's would quote a value.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32, path: &Path) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let explain = |error: serde_json::Error| {
        let (line, column) = (error.line(), error.column());
        anyhow!(StoreError::Malformed { path: path.into(), line, column })
    };
    let Versioned { version } = serde_json::from_str(text).map_err(explain)?;
    ensure!(version <= known, StoreError::Newer { path: path.into() });
    serde_json::from_str(text).map_err(explain)
}

/// A file that the user has named, which must be there.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, known: u32, most_mebibytes: u64) -> anyhow::Result<T> {
    let text = read_text(path, most_mebibytes)?.ok_or_else(|| anyhow!(StoreError::Gone { path: path.into() }))?;
    parse_versioned(&text, known, path)
}
