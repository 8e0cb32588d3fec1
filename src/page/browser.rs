//! Reading a page. Acting on one is the `Actuator`'s job, behind the guard.

use async_trait::async_trait;

use super::{Origin, Raw, RawPage};

#[async_trait]
pub trait Browser: Send + Sync {
    /// Waits for the page to settle, then reads every frame and takes a verified snapshot.
    async fn capture(&self, reach: Reach) -> Result<RawPage, BrowserError>;

    /// Returns when the page changes, or after a second.
    async fn wait_for_change(&self);

    /// The next dialog that the page opens while a task runs.
    async fn next_dialog(&self) -> Dialog;
}

/// How far beyond the viewport text is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Near,
    /// Several screens further down, for reading.
    Far,
}

#[derive(Clone, Debug)]
pub struct Dialog {
    pub kind: DialogKind,
    pub text: Raw,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    Leave,
}

/// Holds no page text, so it can be logged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserError {
    #[error("the page could not be loaded ({0}); check the address and the connection, then try again")]
    Unreachable(String),
    #[error("the page does not answer; reload it and try again")]
    Unresponsive,
    #[error("the page was closed or its process ended; reload it and try again")]
    Gone,
    #[error("the page could not be read ({0}); reload it and try again")]
    Unreadable(String),
}
