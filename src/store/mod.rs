//! What is kept between runs. `docs/storage.md` describes each format.

mod atomic_files;
mod audit;
mod audit_writer;
mod bookmarks;
#[cfg(test)]
mod browsing_tests;
#[cfg(test)]
mod crash_tests;
mod earlier_goals;
mod encryption;
mod error;
mod history;
mod kept_tabs;
mod keyring;
mod passwords;
mod profile;
mod profile_fields;
mod provider_settings;
mod settings;

use std::path::PathBuf;

use anyhow::Context;
pub use atomic_files::{claim_folder, read_versioned, write_atomically};
pub use audit::{AuditEntry, AuditTrail};
pub use audit_writer::AuditWriter;
pub use bookmarks::{Bookmark, Bookmarks};
pub use earlier_goals::{EarlierGoal, EarlierGoals};
pub use encryption::random_id;
use etcetera::BaseStrategy;
pub use history::{History, Visit};
pub use kept_tabs::{KeptTab, KeptTabs};
pub use passwords::{Passwords, SavedPassword};
pub use profile::{EncryptedFile, EncryptedLog, Profile, ProfileError, ProfileFile};
pub use profile_fields::{FieldName, InvalidField, Person, ProfileField, ProfileFields, Relation};
pub use provider_settings::{ProviderForm, saved_setup};
pub use settings::{EngineChoice, SettingChange, Settings, SettingsFile, Switch, Theme, site_as_typed};

/// `PRIVIS_HOME`, or a folder among the user's configuration. It may not exist yet.
pub fn home() -> anyhow::Result<PathBuf> {
    if let Some(home) = std::env::var_os("PRIVIS_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let folders = etcetera::choose_base_strategy().context(error::StoreError::NoHome)?;
    Ok(folders.config_dir().join("privis"))
}
