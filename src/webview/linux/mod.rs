//! WebKitGTK and GTK.

mod channel;
mod downloads;
mod input;
mod layout;
mod policy;
mod process;
mod signals;
mod view;

use std::time::Duration;

pub use channel::Reply;
pub use downloads::watch_downloads;
use gtk::glib;
pub use input::Stroke;
pub use layout::Layout;
pub use process::{bare_window, event_loop, prepare_process, sandboxed};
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
