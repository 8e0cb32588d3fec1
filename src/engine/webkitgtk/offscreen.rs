//! Room for a view that nobody sees, on the same terms as one that is seen.

use gtk::prelude::*;
use webkit2gtk::WebView;

/// A view that is hidden, or not yet laid out, has no size to copy.
const SMALLEST: (i32, i32) = (640, 400);

/// It lies outside the window's edge but belongs to that window, and so follows its monitor's scale.
pub struct OffscreenHost {
    holder: gtk::Fixed,
}

impl OffscreenHost {
    pub fn beside(widget: &WebView) -> Option<(Self, gtk::Box)> {
        let content = widget.toplevel().and_downcast::<gtk::Window>()?.child().and_downcast::<gtk::Box>()?;
        let width = widget.allocated_width().max(SMALLEST.0);
        let height = widget.allocated_height().max(SMALLEST.1);
        let (container, holder) = (gtk::Box::new(gtk::Orientation::Vertical, 0), gtk::Fixed::new());
        container.set_size_request(width, height);
        holder.put(&container, -width, -height);
        // The Tab key must not reach it.
        holder.set_sensitive(false);
        content.pack_start(&holder, false, false, 0);
        holder.show_all();
        Some((Self { holder }, container))
    }
}

impl Drop for OffscreenHost {
    fn drop(&mut self) {
        if let Some(content) = self.holder.parent().and_downcast::<gtk::Box>() {
            content.remove(&self.holder);
        }
    }
}
