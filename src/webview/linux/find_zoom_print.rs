//! What the user does with a page besides reading it: find, zoom and print.

use gtk::prelude::*;
use webkit2gtk::{FindControllerExt, FindOptions, PrintOperation, PrintOperationExt, WebViewExt};

use super::View;

const MOST_MATCHES: u32 = 1000;

impl View {
    /// The same words again go to the next match, or the one before. No words end the search.
    pub fn find(&self, words: &str, backwards: bool) {
        let Some(finder) = self.widget.find_controller() else { return };
        let options = (FindOptions::CASE_INSENSITIVE | FindOptions::WRAP_AROUND).bits();
        if words.is_empty() {
            self.sought.take();
            finder.search_finish();
        } else if self.sought.replace(words.into()) != words {
            finder.count_matches(words, options, MOST_MATCHES);
            finder.search(words, options, MOST_MATCHES);
        } else if backwards {
            finder.search_previous();
        } else {
            finder.search_next();
        }
    }

    pub(super) fn on_matches(&self, counted: impl Fn(u32) + 'static) {
        self.widget.find_controller().map(|finder| finder.connect_counted_matches(move |_, count| counted(count)));
    }

    pub fn zoom(&self) -> f64 {
        self.widget.zoom_level()
    }

    pub fn set_zoom(&self, zoom: f64) {
        self.css_width.set(None);
        self.widget.set_zoom_level(zoom);
    }

    pub fn print(&self) {
        let (printing, window) =
            (PrintOperation::new(&self.widget), self.widget.toplevel().and_downcast::<gtk::Window>());
        // The dialog runs a loop of its own, which must not begin inside the window's.
        gtk::glib::idle_add_local_once(move || _ = printing.run_dialog(window.as_ref()));
    }
}
