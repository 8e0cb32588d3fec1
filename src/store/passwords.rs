//! The passwords that the user has saved. Nothing but the window's own commands reads them.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};
use zeroize::{Zeroize, Zeroizing};

use super::error::StoreError;
use super::{EncryptedFile, ProfileFile, atomic_files};
use crate::page::Origin;

const VERSION: u32 = 1;
const MOST: usize = 10_000;
const LARGEST_IMPORT_MIB: u64 = 16;
/// As Chrome and Firefox head their columns, and as Bitwarden does.
const HEADINGS: [[&str; 2]; 3] = [["url", "login_uri"], ["username", "login_username"], ["password", "login_password"]];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedPassword {
    pub origin: String,
    pub username: String,
    pub password: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Passwords {
    pub saved: Vec<SavedPassword>,
    /// The origins on which no offer to save is made.
    pub never: Vec<String>,
}

impl Drop for SavedPassword {
    fn drop(&mut self) {
        self.password.zeroize();
    }
}

impl Passwords {
    pub fn file(profile: &ProfileFile) -> EncryptedFile<Self> {
        profile.file_beside("passwords.json", VERSION)
    }

    pub fn of(&self, origin: &str) -> impl Iterator<Item = &SavedPassword> {
        self.saved.iter().filter(move |saved| saved.origin == origin)
    }

    /// In the place of the one that this account had.
    pub fn save(&mut self, new: SavedPassword) -> anyhow::Result<()> {
        self.remove(&new.origin, &new.username);
        ensure!(self.saved.len() < MOST, StoreError::TooManyPasswords { most: MOST });
        self.saved.push(new);
        Ok(())
    }

    pub fn remove(&mut self, origin: &str, username: &str) {
        self.saved.retain(|saved| saved.origin != origin || saved.username != username);
    }

    /// Reads a CSV file that a browser or Bitwarden has exported. Also gives the number of rows that hold no password for
    /// a site, such as notes and those of apps.
    pub fn exported_to(path: &Path) -> anyhow::Result<(Vec<SavedPassword>, usize)> {
        let text =
            atomic_files::read_text(path, LARGEST_IMPORT_MIB)?.context(StoreError::Gone { path: path.into() })?;
        let (text, unfit) = (Zeroizing::new(text), || anyhow!(StoreError::NotPasswords { path: path.into() }));
        // A spreadsheet may have saved it again, with its own separator.
        let read = |delimiter| {
            let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
            let headings = reader.headers().ok()?.clone();
            let column =
                |names: [&str; 2]| headings.iter().position(|heading| names.contains(&&*heading.trim().to_lowercase()));
            let [Some(url), Some(username), Some(password)] = HEADINGS.map(column) else { return None };
            Some((reader, [url, username, password]))
        };
        let (mut reader, columns) = b",;\t".iter().find_map(|delimiter| read(*delimiter)).ok_or_else(unfit)?;
        let (mut found, mut left_out) = (Vec::new(), 0);
        for row in reader.records() {
            let row = row.map_err(|_| unfit())?;
            let [urls, username, password] = columns.map(|column| row.get(column).unwrap_or_default());
            let before = found.len();
            found.extend(origins_in(urls).filter(|_| !password.is_empty()).map(|origin| SavedPassword {
                origin: origin.as_str().into(),
                username: username.trim().into(),
                password: password.into(),
            }));
            left_out += usize::from(found.len() == before && row.iter().any(|cell| !cell.is_empty()));
        }
        Ok((found, left_out))
    }
}

/// Bitwarden joins several addresses by commas, and takes them without a scheme too.
fn origins_in(cell: &str) -> impl Iterator<Item = Origin> {
    let is_list =
        cell.split(',').all(|part| crate::web_address::web_address(part.trim()).is_some() || part.contains("://"));
    let addresses = cell.split(',').take(if is_list && !cell.contains('?') { usize::MAX } else { 1 });
    addresses.filter_map(|address| crate::web_address::web_address(address.trim())).map(|url| Origin::of(url.as_str()))
}
