//! How the window is packed: the menu, the interface under everything else, and the page over a part of it.

use gtk::prelude::*;
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;
use webkit2gtk::WebViewExt;
use wry::{WebView, WebViewBuilder, WebViewBuilderExtUnix, WebViewExtUnix};

/// The interface's toolbar and panel as its style sheet sizes them, so that the first page is laid out only once.
const FIRST_MARGINS: (i32, i32) = (52, 380);

pub struct Layout {
    interface: gtk::Box,
    page: gtk::Box,
}

impl Layout {
    pub fn new(window: &Window, menu: &muda::Menu) -> anyhow::Result<Self> {
        let column = window.default_vbox().expect("tao gives each window a box");
        menu.init_for_gtk_window(window.gtk_window(), Some(column))?;
        // WebKit's caret never stops blinking, so an idle window would redraw for ever. Switching the blinking off
        // is worse: WebKit then wakes for every frame.
        if let Some(settings) = gtk::Settings::default() {
            settings.set_gtk_cursor_blink_time(i32::MAX);
        }

        let [interface, page] = [(); 2].map(|()| gtk::Box::new(gtk::Orientation::Vertical, 0));
        page.set_margin_top(FIRST_MARGINS.0);
        page.set_margin_end(FIRST_MARGINS.1);
        let layers = gtk::Overlay::new();
        // The margins follow the interface's direction of writing, not the desktop's.
        page.set_direction(gtk::TextDirection::Ltr);
        layers.add(&interface);
        layers.add_overlay(&page);
        column.pack_start(&layers, true, true, 0);
        layers.show_all();
        page.set_no_show_all(true);
        Ok(Self { interface, page })
    }

    /// The view loads again by itself if its process ends.
    pub fn build_interface(&self, builder: WebViewBuilder) -> wry::Result<WebView> {
        let view = builder.build_gtk(&self.interface)?;
        view.webview().connect_web_process_terminated(|view, _| view.reload());
        Ok(view)
    }

    pub fn page_container(&self) -> &gtk::Box {
        &self.page
    }

    /// Keeps the page clear of the toolbar and the panel. All three lengths are in the interface's CSS pixels,
    /// which the desktop's text scaling makes larger than GTK's.
    pub fn place_page(&self, top: f64, right: f64, window_width: f64) {
        let scale = f64::from(self.interface.allocated_width()) / window_width;
        self.page.set_margin_top((top * scale).round() as i32);
        self.page.set_margin_end((right * scale).round() as i32);
    }

    /// While the page is hidden, the interface shows in its place.
    pub fn show_page(&self, shown: bool) {
        self.page.set_visible(shown);
    }
}
