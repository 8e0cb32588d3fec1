//! PRIVIS: a browser whose agent hides personal data on the device before a model sees a page.
//!
//! The library exists for the `privis` binary. See `docs/architecture.md` for the map.

#![cfg_attr(windows, allow(clippy::missing_const_for_thread_local, reason = "it misreads the macro of this target"))]

mod agent;
mod cli;
mod consent;
mod crash;
mod demo;
mod detect;
mod documents;
mod downloads;
mod engine;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzz;
mod gate;
mod guard;
mod inference;
mod language;
mod logging;
mod mcp;
#[cfg(all(test, feature = "microbench"))]
mod microbench;
mod module_bundler;
mod page;
mod planner;
mod platform;
mod protocol;
mod routine;
mod sanitize;
mod server;
mod shell;
mod store;
mod tables;
mod trackers;
#[cfg(test)]
mod typescript;
mod web_address;
mod webview;

use std::process::ExitCode;

pub use gate::Sealed;
pub use guard::Permit;

use self::cli::Next;
use self::shell::{McpSession, Start};

/// The whole program: reads the process's arguments, and starts the front that they name.
pub fn main() -> ExitCode {
    crash::keep_data_out();
    let ended = logging::start().and_then(|()| cli::dispatch()).and_then(|next| {
        match next {
            Next::Exit(code) => return Ok(code),
            Next::OpenBrowser { address, private } => shell::open(Start::as_typed(address), private, None)?,
            Next::OpenDemo => shell::open(Start::Demo, false, None)?,
            Next::ServeMcp(address, mode, least_level) => run_mcp(address, mode, least_level)?,
        }
        Ok(ExitCode::SUCCESS)
    });
    inference::finish_before_exit();
    ended.unwrap_or_else(|error| {
        language::in_english(|| eprintln!("privis: {error:#}"));
        ExitCode::FAILURE
    })
}

/// Clients start their servers long before they use them, so without an address the window waits for the first call.
fn run_mcp(address: Option<String>, mode: Option<guard::Mode>, least_level: protocol::Level) -> anyhow::Result<()> {
    let (sender, mut calls) = tokio::sync::mpsc::channel(1);
    let server = std::thread::spawn(move || mcp::serve(sender));
    let first = if address.is_none() { calls.blocking_recv() } else { None };
    if address.is_some() || first.is_some() {
        let mcp = McpSession { first, calls, mode, least_level };
        match shell::open(Start::as_typed(address), false, Some(mcp)) {
            Ok(()) => return Ok(()),
            // The server stays, to tell the client.
            Err(error) => language::in_english(|| tracing::error!("{error:#}")),
        }
    }
    server.join().map_err(|_| anyhow::anyhow!("the MCP server broke"))?
}
