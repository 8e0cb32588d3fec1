//! The user's search of a page.

use std::cell::RefCell;
use std::rc::Rc;

use webkit2gtk::{FindControllerExt, FindOptions, LoadEvent, WebView, WebViewExt};

const MOST_MATCHES: u32 = 1000;

pub struct Finder {
    sought: Rc<RefCell<String>>,
}

impl Finder {
    pub fn new(widget: &WebView) -> Self {
        let sought = Rc::<RefCell<String>>::default();
        let in_last_document = sought.clone();
        widget.connect_load_changed(move |_, event| {
            if event == LoadEvent::Committed {
                in_last_document.take();
            }
        });
        Self { sought }
    }

    pub fn find(&self, widget: &WebView, words: &str, backwards: bool) {
        let Some(finder) = widget.find_controller() else { return };
        let options = (FindOptions::CASE_INSENSITIVE | FindOptions::WRAP_AROUND).bits();
        let last = self.sought.replace(words.into());
        if words.is_empty() {
            finder.search_finish();
        } else if last != words {
            finder.count_matches(words, options, MOST_MATCHES);
            finder.search(words, options, MOST_MATCHES);
        } else if backwards {
            finder.search_previous();
        } else {
            finder.search_next();
        }
    }
}
