//! The process's side of WebKit: its environment, its sandbox and the display.

use std::process::{Command, Stdio};

use anyhow::Context;
use tao::event_loop::{EventLoop, EventLoopBuilder};

use crate::engine::Sandbox;

const SANDBOX_SWITCH: &str = "WEBKIT_FORCE_SANDBOX";

/// Call it while the process has one thread.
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

pub fn sandbox() -> Sandbox {
    let is_on = std::env::var_os(SANDBOX_SWITCH).is_some_and(|value| value == "1");
    let advice =
        "off: install bubblewrap and xdg-dbus-proxy, allow user namespaces, and leave WEBKIT_FORCE_SANDBOX unset";
    Sandbox { is_on, detail: if is_on { "pages run in WebKit's sandbox" } else { advice } }
}

pub fn event_loop<T: 'static>() -> anyhow::Result<EventLoop<T>> {
    let advice = "there is no display; start PRIVIS from a desktop, or put `xvfb-run -a` before the command";
    gtk::init().ok().context(advice)?;
    Ok(EventLoopBuilder::with_user_event().build())
}
