//! Draws frames over the page, as pixels of the window.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::cairo::{Context, LineJoin};
use gtk::prelude::*;
use webkit2gtk::WebView;

const GAP: f64 = 4.0;
/// Width and colour. A light line under an amber one shows on any page.
const LINES: [(f64, [f64; 3]); 2] = [(7.0, [1.0, 1.0, 1.0]), (3.0, [0.85, 0.42, 0.0])];

/// In GTK's pixels.
pub struct GtkOutlines(Rc<RefCell<Vec<[f64; 4]>>>);

impl GtkOutlines {
    pub fn over(widget: &WebView) -> Self {
        let rects = Rc::<RefCell<Vec<[f64; 4]>>>::default();
        let drawn = rects.clone();
        widget.connect_local("draw", true, move |arguments| {
            let canvas = arguments[1].get::<Context>().expect("the signal's argument");
            canvas.set_line_join(LineJoin::Round);
            for (width, [red, green, blue]) in LINES {
                for [x, y, across, down] in drawn.borrow().iter() {
                    canvas.rectangle(x - GAP, y - GAP, across + 2.0 * GAP, down + 2.0 * GAP);
                }
                canvas.set_line_width(width);
                canvas.set_source_rgb(red, green, blue);
                canvas.stroke().ok();
            }
            Some(false.to_value())
        });
        Self(rects)
    }

    pub fn show(&self, widget: &WebView, rects: Vec<[f64; 4]>) {
        if *self.0.borrow() != rects {
            self.0.replace(rects);
            widget.queue_draw();
        }
    }
}
