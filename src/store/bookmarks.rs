//! The bookmarks. They are encrypted, and lie in a readable file only on a computer that has no key to do that with.

use std::path::PathBuf;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::atomic_files::{self, unwritable};
use super::error::StoreError;
use super::{EncryptedFile, ProfileError, ProfileFile};

const FILE: &str = "bookmarks.json";
const VERSION: u32 = 1;
const MOST: usize = 2000;
const LONGEST_TITLE: usize = 200;
const LONGEST_ADDRESS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bookmark {
    pub title: String,
    pub url: String,
}

#[derive(Default, Serialize, Deserialize)]
struct List {
    bookmarks: Vec<Bookmark>,
}

pub struct Bookmarks {
    encrypted: EncryptedFile<List>,
    readable: PathBuf,
}

impl List {
    fn add(&mut self, others: Vec<Bookmark>) {
        self.bookmarks.retain(|old| others.iter().all(|other| other.url != old.url));
        self.bookmarks.extend(others);
    }
}

impl Bookmarks {
    pub fn beside(profile: &ProfileFile) -> Self {
        Self { encrypted: profile.file_beside(FILE, VERSION), readable: profile.path_of(FILE) }
    }

    /// Those that can be read while the profile is not open.
    pub fn unencrypted(&self) -> anyhow::Result<Vec<Bookmark>> {
        let Some(text) = atomic_files::read_text(&self.readable, 16)? else { return Ok(Vec::new()) };
        Ok(atomic_files::parse_versioned::<List>(&text, VERSION, &self.readable)?.bookmarks)
    }

    pub fn load(&self) -> Result<Vec<Bookmark>, ProfileError> {
        let mut all = self.encrypted.load()?;
        all.add(self.unencrypted()?);
        Ok(all.bookmarks)
    }

    pub fn are_readable(&self) -> bool {
        self.readable.exists()
    }

    /// Takes the readable file into the encrypted one, if there is a key.
    pub fn encrypt(&self) -> Result<(), ProfileError> {
        self.change(|_| Ok(false))
    }

    pub fn add(&self, title: &str, url: &str) -> Result<(), ProfileError> {
        self.change(|list| {
            list.add(vec![Bookmark { title: title.chars().take(LONGEST_TITLE).collect(), url: url.into() }]);
            match (url.len(), list.bookmarks.len()) {
                (..=LONGEST_ADDRESS, ..=MOST) => Ok(true),
                (_, ..=MOST) => Err(anyhow!(StoreError::BookmarkTooLong).into()),
                _ => Err(anyhow!(StoreError::TooManyBookmarks { most: MOST }).into()),
            }
        })
    }

    pub fn remove(&self, url: &str) -> Result<(), ProfileError> {
        self.change(|list| {
            list.bookmarks.retain(|bookmark| bookmark.url != url);
            Ok(true)
        })
    }

    /// `edit` says whether it has changed anything.
    fn change(&self, edit: impl Fn(&mut List) -> Result<bool, ProfileError>) -> Result<(), ProfileError> {
        let unwritable = unwritable(&self.readable);
        let _lock = atomic_files::lock(&self.readable).map_err(&unwritable)?;
        let mut readable = List { bookmarks: self.unencrypted()? };
        let encrypted = self.encrypted.change(|list| {
            list.add(readable.bookmarks.clone());
            edit(list).map(drop)
        });
        match encrypted {
            Ok(()) if self.readable.exists() => Ok(std::fs::remove_file(&self.readable).map_err(unwritable)?),
            Err(ProfileError::NoKeyring) if edit(&mut readable)? => {
                let json = serde_json::json!({ "version": VERSION, "bookmarks": readable.bookmarks });
                Ok(atomic_files::write_atomically(&self.readable, format!("{json:#}").as_bytes())
                    .map_err(unwritable)?)
            }
            done => done,
        }
    }
}
