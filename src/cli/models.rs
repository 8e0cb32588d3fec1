//! `privis models`.

use std::path::PathBuf;

use crate::inference::ModelStore;

#[derive(clap::Subcommand)]
pub enum ModelsCommand {
    /// Download and verify whatever is missing
    Fetch,
    /// Show each part and its state
    List,
    /// Take the parts found in a folder
    Import { dir: PathBuf },
}

pub async fn run(command: ModelsCommand) -> anyhow::Result<()> {
    todo!()
}

/// Fetches what is missing, with a progress bar on standard error.
pub async fn fetch_with_progress(store: &ModelStore) -> anyhow::Result<()> {
    todo!()
}
