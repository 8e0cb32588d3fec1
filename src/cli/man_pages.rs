//! Manual pages and shell completions, made from the command line's own definition.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use clap_complete::Shell;

pub fn write_pages(command: clap::Command, folder: &Path) -> anyhow::Result<()> {
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
    written.with_context(|| format!("cannot write into {}", folder.display()))
}

pub fn print_completions(mut command: clap::Command, shell: Shell) -> anyhow::Result<()> {
    // The generator panics where it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    std::io::stdout().write_all(&script).context("cannot write to standard output")
}
