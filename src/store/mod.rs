//! What is kept between runs. `docs/storage.md` describes each format.

mod audit;
mod bookmarks;
mod connections;
mod details;
mod envelope;
#[cfg(test)]
mod faults;
mod files;
mod keyring;
mod profile;
mod recorder;
mod settings;

use std::path::PathBuf;

use anyhow::Context;
pub use audit::{AuditTrail, Entry};
pub use bookmarks::{Bookmark, BookmarksFile};
pub use connections::{Entered, saved_setup};
pub use details::{Details, Kind, Misfit, Relation};
use etcetera::BaseStrategy;
pub use files::{claim_folder, write_atomically};
pub use profile::{Profile, ProfileFile, Trouble};
pub use recorder::Recorder;
pub use settings::{Change, Language, Settings, SettingsFile, Theme, site_as_typed};

/// `PRIVIS_HOME`, or a folder among the user's configuration. It may not exist yet.
pub fn home() -> anyhow::Result<PathBuf> {
    if let Some(home) = std::env::var_os("PRIVIS_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let folders = etcetera::choose_base_strategy().context("there is no home folder; set PRIVIS_HOME")?;
    Ok(folders.config_dir().join("privis"))
}
