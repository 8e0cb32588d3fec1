//! Which engine shows the pages. It is chosen on the main thread, before the first session.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::chromium::InstalledBrowser;
use super::{Sandbox, Session, Showing, built_in};

thread_local! {
    /// With the program, where the user has named one.
    static INSTALLED: RefCell<Option<Option<PathBuf>>> = const { RefCell::new(None) };
}

/// A system that has no built-in engine gets the installed browser in any case.
pub fn choose(wants_installed: bool, program: Option<PathBuf>) {
    INSTALLED.set((wants_installed || !built_in::HAS_ENGINE).then_some(program));
}

pub fn has_own_windows() -> bool {
    INSTALLED.with_borrow(Option::is_some)
}

/// It is WebView2, which has been compiled and never run.
pub fn is_preview() -> bool {
    cfg!(windows) && !has_own_windows()
}

fn installed() -> Option<anyhow::Result<InstalledBrowser>> {
    INSTALLED.with_borrow(Clone::clone).map(|program| InstalledBrowser::find(program.as_deref()))
}

pub fn sandbox() -> Sandbox {
    if has_own_windows() { InstalledBrowser::sandbox() } else { built_in::sandbox() }
}

/// Its name and version, or its program.
pub fn description() -> anyhow::Result<String> {
    installed().map_or_else(built_in::description, |browser| Ok(browser?.to_string()))
}

/// Without a folder, nothing of the pages is written to the disk. With one, no page is cached there.
pub fn new_session(folder: Option<&Path>, showing: Showing) -> anyhow::Result<Rc<dyn Session>> {
    match installed() {
        Some(browser) => Ok(browser?.session(folder, showing)),
        None => built_in::new_session(folder),
    }
}
