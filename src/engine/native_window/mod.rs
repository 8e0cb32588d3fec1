//! The window on Windows and macOS, where wry puts the interface into it. Each system's file gives the same names.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use std::path::Path;

use tao::dpi::LogicalSize;
use tao::event_loop::{EventLoop, EventLoopBuilder};
use tao::window::{Window, WindowBuilder};

#[cfg(target_os = "macos")]
use self::macos as system;
pub use self::system::{BrowserWindow, Container, HAS_ENGINE, description, new_session};
#[cfg(windows)]
use self::windows as system;
#[cfg(windows)]
pub use self::windows::{child_window, follow_shortcuts};
use super::{Desktop, Sandbox};

pub fn prepare_process() {}

pub fn sandbox() -> Sandbox {
    Sandbox { is_on: true, detail: "pages run in the engine's own sandbox" }
}

pub fn event_loop<T: 'static>() -> anyhow::Result<EventLoop<T>> {
    Ok(EventLoopBuilder::with_user_event().build())
}

pub fn bare_window<T>(event_loop: &EventLoop<T>, (width, height): (u32, u32)) -> anyhow::Result<(Window, Container)> {
    let builder = WindowBuilder::new().with_title("PRIVIS").with_resizable(false);
    let window = builder.with_inner_size(LogicalSize::new(width, height)).build(event_loop)?;
    let container = Container::of(&window);
    Ok((window, container))
}

impl Desktop for BrowserWindow {
    fn open_path(path: &Path) -> anyhow::Result<()> {
        Ok(open::that_detached(path)?)
    }

    fn open_in_other_browser(url: &str) -> anyhow::Result<bool> {
        open::that_detached(if Self::is_default_browser() { format!("microsoft-edge:{url}") } else { url.into() })?;
        Ok(true)
    }

    fn is_default_browser() -> bool {
        system::is_default_browser()
    }

    /// Only the user can choose, in the system's settings.
    fn become_default_browser() -> anyhow::Result<()> {
        Ok(open::that_detached(system::DEFAULT_BROWSER_SETTINGS)?)
    }
}
