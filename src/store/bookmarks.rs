//! The bookmarks: one JSON file.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::atomic_files::{self, unwritable};
use super::error::StoreError;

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

#[derive(Serialize, Deserialize)]
struct StoredBookmarks {
    version: u32,
    bookmarks: Vec<Bookmark>,
}

#[derive(Clone)]
pub struct BookmarksFile {
    path: PathBuf,
}

impl BookmarksFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("bookmarks.json") }
    }

    pub fn load(&self) -> anyhow::Result<Vec<Bookmark>> {
        let Some(text) = atomic_files::read_text(&self.path, 16)? else { return Ok(Vec::new()) };
        Ok(atomic_files::parse_versioned::<StoredBookmarks>(&text, VERSION, &self.path)?.bookmarks)
    }

    pub fn add(&self, title: &str, url: &str) -> anyhow::Result<()> {
        ensure!(url.len() <= LONGEST_ADDRESS, StoreError::BookmarkTooLong);
        self.change(url, Some(Bookmark { title: title.chars().take(LONGEST_TITLE).collect(), url: url.into() }))
    }

    pub fn remove(&self, url: &str) -> anyhow::Result<()> {
        self.change(url, None)
    }

    fn change(&self, url: &str, new: Option<Bookmark>) -> anyhow::Result<()> {
        let _lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        let mut bookmarks = self.load()?;
        bookmarks.retain(|bookmark| bookmark.url != url);
        ensure!(new.is_none() || bookmarks.len() < MOST, StoreError::TooManyBookmarks { most: MOST });
        bookmarks.extend(new);
        let bytes = serde_json::to_vec_pretty(&StoredBookmarks { version: VERSION, bookmarks })?;
        atomic_files::write_atomically(&self.path, &bytes).map_err(unwritable(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../fixtures/bookmarks/v1.json");

    fn file_holding(text: &str) -> (tempfile::TempDir, BookmarksFile) {
        let home = tempfile::tempdir().unwrap();
        let file = BookmarksFile::in_folder(home.path());
        std::fs::write(&file.path, text).unwrap();
        (home, file)
    }

    #[test]
    fn version_1_opens_and_two_copies_keep_each_others_changes() {
        let (_home, file) = file_holding(&format!("\u{feff}{}", STORED.replace('\n', "\r\n")));
        std::thread::scope(|both| {
            both.spawn(|| file.add("Bank", "https://bank.example/").unwrap());
            both.spawn(|| file.remove("https://tax.example/returns").unwrap());
        });
        let titles: Vec<_> = file.load().unwrap().into_iter().map(|bookmark| bookmark.title).collect();
        assert_eq!(titles, ["पेंशन", "Bank"]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        for (text, complaint) in [(&STORED[..60], "line 5"), (r#"{"version": 2}"#, "newer PRIVIS")] {
            let (_home, file) = file_holding(text);
            let error = file.add("Bank", "https://bank.example/").unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
            assert_eq!(std::fs::read_to_string(&file.path).unwrap(), text);
        }
    }
}
