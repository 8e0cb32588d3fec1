//! The process's side of WebKit: its environment, its sandbox and the display.

use std::process::{Command, Stdio};

use anyhow::Context;
use gtk::prelude::*;
use tao::event_loop::{EventLoop, EventLoopBuilder};
use tao::platform::unix::WindowExtUnix;
use tao::window::{Window, WindowBuilder};

const SANDBOX_SWITCH: &str = "WEBKIT_FORCE_SANDBOX";

/// Sets up the environment that WebKit reads. Call it first, while the process has one thread.
pub fn prepare_process() {
    let default = |name: &str, value: &dyn Fn() -> &'static str| {
        if std::env::var_os(name).is_none() {
            // SAFETY: no other thread exists yet.
            unsafe { std::env::set_var(name, value()) };
        }
    };
    // Snapshots are painted in software either way, and without compositing a view takes far less memory.
    default("WEBKIT_DISABLE_COMPOSITING_MODE", &|| "1");
    default(SANDBOX_SWITCH, &|| if sandbox_can_start() { "1" } else { "0" });
}

/// WebKit aborts where it is told to use a sandbox that the system forbids, as containers often do.
fn sandbox_can_start() -> bool {
    let isolation = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"];
    let mut trial = Command::new("/usr/bin/bwrap");
    trial.args(isolation).args(["/usr/bin/xdg-dbus-proxy", "--version"]);
    trial.stdin(Stdio::null()).output().is_ok_and(|trial| trial.status.success())
}

pub fn sandboxed() -> bool {
    std::env::var_os(SANDBOX_SWITCH).is_some_and(|value| value == "1")
}

/// Fails with advice where there is no display.
pub fn event_loop<T: 'static>() -> anyhow::Result<EventLoop<T>> {
    let advice = "there is no display; start PRIVIS from a desktop, or put `xvfb-run -a` before the command";
    gtk::init().ok().context(advice)?;
    Ok(EventLoopBuilder::with_user_event().build())
}

/// A window that holds nothing but a page of this many CSS pixels.
pub fn bare_window<T>(event_loop: &EventLoop<T>, width: i32, height: i32) -> anyhow::Result<(Window, gtk::Box)> {
    let size = tao::dpi::LogicalSize::new(width, height);
    let window = WindowBuilder::new().with_title("PRIVIS").with_inner_size(size).build(event_loop)?;
    let container = gtk::Box::new(gtk::Orientation::Vertical, 0);
    container.set_size_request(width, height);
    // In a fixed layout the page keeps its size whatever a window manager does to the window.
    let fixed = gtk::Fixed::new();
    fixed.put(&container, 0, 0);
    window.default_vbox().context("the window has no content area")?.add(&fixed);
    fixed.show_all();
    Ok((window, container))
}
