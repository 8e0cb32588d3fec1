//! What is kept between runs.

mod connections;
mod settings;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
pub use connections::{Entered, saved_setup};
use etcetera::BaseStrategy;
pub use settings::{Change, Settings, SettingsFile};

/// `PRIVIS_HOME`, or a folder among the user's configuration. It may not exist yet.
pub fn home() -> anyhow::Result<PathBuf> {
    if let Some(home) = std::env::var_os("PRIVIS_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let folders = etcetera::choose_base_strategy().context("there is no home folder; set PRIVIS_HOME")?;
    Ok(folders.config_dir().join("privis"))
}

/// Leaves either the old file or the whole new one, which only its owner can read. A link stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().ok_or(io::ErrorKind::IsADirectory)?)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
