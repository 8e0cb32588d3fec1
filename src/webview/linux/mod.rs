//! WebKitGTK and GTK.

mod backstage;
mod channel;
mod downloads;
mod input;
mod layout;
mod outlines;
mod permissions;
mod policy;
mod process;
mod session;
mod signals;
mod tools;
mod view;

use std::time::Duration;

pub use backstage::{Backstage, Magnification};
pub use channel::Reply;
pub use downloads::{Downloader, show_downloads_folder};
use gtk::glib;
pub use input::Stroke;
pub use layout::{Layout, Showing};
pub use outlines::Outlines;
pub use permissions::Permissions;
pub use process::{bare_window, event_loop, prepare_process, sandboxed};
pub use session::Session;
pub use signals::connect;
pub use view::View;

pub type Container = gtk::Box;

/// Runs a future on the main thread.
pub fn spawn(future: impl Future<Output = ()> + 'static) {
    glib::spawn_future_local(future);
}

pub async fn pause(time: Duration) {
    glib::timeout_future(time).await;
}
