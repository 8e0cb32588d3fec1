//! PRIVIS: a browser whose agent works a page without showing the model any personal data.
//!
//! The library exists for the `privis` binary. See `docs/architecture.md` for the map.

mod agent;
pub mod cli;
mod demo;
mod detect;
mod gate;
mod guard;
mod inference;
mod page;
mod planner;
mod protocol;
mod sanitize;
pub mod shell;
mod store;
mod webview;

pub use gate::Sealed;
pub use guard::Permit;
