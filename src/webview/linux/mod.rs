//! WebKitGTK and GTK.

mod channel;
mod downloads;
mod find_zoom_print;
mod input;
mod navigation_policy;
mod offscreen;
mod outlines;
mod permissions;
mod process;
mod session;
mod signals;
mod view;
mod window_layout;

use std::time::Duration;

pub use channel::MessageReply;
pub use downloads::{Downloader, show_downloads_folder};
use gtk::glib;
pub use input::KeyInput;
pub use offscreen::{OffscreenHost, ScaleKey};
pub use outlines::Outlines;
pub use permissions::Permissions;
pub use process::{bare_window, event_loop, prepare_process, sandboxed};
pub use session::Session;
pub use signals::connect;
pub use view::View;
pub use window_layout::{TopLayer, WindowLayout};

pub type Container = gtk::Box;

/// Runs a future on the main thread.
pub fn spawn(future: impl Future<Output = ()> + 'static) {
    glib::spawn_future_local(future);
}

pub async fn pause(time: Duration) {
    glib::timeout_future(time).await;
}
