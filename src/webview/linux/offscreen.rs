//! Room for a view that nobody sees, on the same terms as one that is seen.

use gtk::prelude::*;

use super::{Container, View};

/// A view that is hidden, or not yet laid out, has no size to copy.
const SMALLEST: (i32, i32) = (640, 400);

/// It lies outside the window's edge but belongs to that window, and so follows its monitor's scale.
pub struct OffscreenHost {
    pub container: Container,
    holder: gtk::Fixed,
}

impl OffscreenHost {
    pub fn beside(view: &View) -> Option<Self> {
        let content = view.widget.toplevel().and_downcast::<gtk::Window>()?.child().and_downcast::<gtk::Box>()?;
        let width = view.widget.allocated_width().max(SMALLEST.0);
        let height = view.widget.allocated_height().max(SMALLEST.1);
        let (container, holder) = (gtk::Box::new(gtk::Orientation::Vertical, 0), gtk::Fixed::new());
        container.set_size_request(width, height);
        holder.put(&container, -width, -height);
        // The Tab key must not reach it.
        holder.set_sensitive(false);
        content.pack_start(&holder, false, false, 0);
        holder.show_all();
        Some(Self { container, holder })
    }
}

impl Drop for OffscreenHost {
    fn drop(&mut self) {
        self.holder.parent().and_downcast::<gtk::Box>().inspect(|content| content.remove(&self.holder));
    }
}

/// Everything that sets how many pixels a CSS pixel takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScaleKey {
    zoom_bits: u64,
    scale_factor: i32,
    /// WebKit enlarges the whole page for the desktop's text scaling.
    text_dpi: Option<i32>,
}

impl ScaleKey {
    pub fn zoom(self) -> f64 {
        f64::from_bits(self.zoom_bits)
    }
}

impl View {
    pub fn scale_key(&self) -> ScaleKey {
        ScaleKey {
            zoom_bits: self.zoom().to_bits(),
            scale_factor: self.widget.scale_factor(),
            text_dpi: gtk::Settings::default().map(|settings| settings.gtk_xft_dpi()),
        }
    }
}
