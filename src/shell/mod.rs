//! The window.

/// What the window opens on.
pub enum Start {
    Blank,
    /// An address as the user typed it.
    Address(String),
    Demo,
}

/// Opens the browser, and returns when its window is closed.
pub fn open(start: Start) -> anyhow::Result<()> {
    todo!()
}
