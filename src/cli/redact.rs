//! `privis redact`.

use std::path::PathBuf;

use crate::detect::Detector;

#[derive(clap::Args)]
pub struct RedactOptions {
    /// A text or an image; standard input if left out
    file: Option<PathBuf>,
    /// Read and write JSON Lines
    #[arg(long)]
    jsonl: bool,
    /// Write here instead of standard output
    #[arg(long)]
    out: Option<PathBuf>,
}

pub fn run(options: &RedactOptions, detector: &Detector) -> anyhow::Result<()> {
    todo!()
}
