//! One WebKit view.

use std::cell::{Cell, RefCell};

use gtk::prelude::*;
use image::RgbImage;
use url::{Host, Url};
use webkit2gtk::{SettingsExt, SnapshotOptions, SnapshotRegion, UserContentManager, WebView, WebViewExt};

use super::Session;
use crate::webview::state::Security;

pub struct View {
    pub(super) widget: WebView,
    /// The viewport's width in CSS pixels, at the last capture.
    pub css_width: Cell<Option<f64>>,
    /// The words that the user is looking for in the page.
    pub(super) sought: RefCell<String>,
    /// The first opener's, through which this view's messages come. It must outlive that view.
    content_manager: UserContentManager,
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the widget is ours, and nothing uses it afterwards. Removing it alone would leave its page running.
        unsafe { self.widget.destroy() };
    }
}

impl View {
    /// Made without wry, whose private views can share their cookies only by sharing one process too.
    pub fn new(container: &gtk::Box, session: &Session, opener: Option<&Self>) -> Self {
        let own_manager = UserContentManager::new();
        let builder = WebView::builder().user_content_manager(&own_manager);
        let widget = match opener {
            Some(opener) => builder.related_view(&opener.widget).build(),
            None => builder.web_context(&session.context).build(),
        };
        if let Some(settings) = WebViewExt::settings(&widget) {
            // A page that came back from the cache would come without its channel to us.
            settings.set_enable_page_cache(false);
            settings.set_enable_smooth_scrolling(false);
        }
        // The window's own `show_all` must not bring a background tab forward.
        widget.set_no_show_all(true);
        container.pack_start(&widget, true, true, 0);
        let content_manager = opener.map_or(own_manager, |opener| opener.content_manager.clone());
        Self { widget, css_width: Cell::new(None), sought: RefCell::default(), content_manager }
    }

    pub fn show(&self, shown: bool) {
        self.widget.set_visible(shown);
    }

    pub fn load(&self, url: &str) {
        self.widget.load_uri(url);
    }

    pub fn reload(&self) {
        self.widget.reload();
    }

    pub fn stop_loading(&self) {
        self.widget.stop_loading();
    }

    /// Known only some seconds after input or a navigation. A page that shows a dialog counts as responsive.
    pub fn is_responsive(&self) -> bool {
        self.widget.is_web_process_responsive()
    }

    pub fn end_process(&self) {
        self.widget.terminate_web_process();
    }

    pub fn download(&self, url: &str) {
        self.widget.download_uri(url);
    }

    pub fn can_go(&self, forward: bool) -> bool {
        if forward { self.widget.can_go_forward() } else { self.widget.can_go_back() }
    }

    pub fn go(&self, forward: bool) {
        if forward { self.widget.go_forward() } else { self.widget.go_back() }
    }

    pub fn url(&self) -> String {
        self.widget.uri().unwrap_or_default().into()
    }

    pub fn title(&self) -> String {
        self.widget.title().unwrap_or_default().into()
    }

    pub fn is_loading(&self) -> bool {
        self.widget.is_loading()
    }

    pub fn progress(&self) -> f64 {
        self.widget.estimated_load_progress()
    }

    pub fn security(&self, is_mixed: bool) -> Security {
        let Ok(url) = Url::parse(&self.url()) else { return Security::Unknown };
        let is_certified = || self.widget.tls_info().is_some_and(|(_, faults)| faults.is_empty());
        match (url.scheme(), url.host()) {
            ("https", _) if is_mixed => Security::Mixed,
            ("https", _) if is_certified() => Security::Encrypted,
            ("http", Some(Host::Domain("localhost"))) => Security::Local,
            ("http", Some(Host::Ipv4(ip))) if ip.is_loopback() => Security::Local,
            ("http", Some(Host::Ipv6(ip))) if ip.is_loopback() => Security::Local,
            ("http", _) => Security::Plain,
            _ => Security::Unknown,
        }
    }

    pub fn pixels_per_css_pixel(&self) -> f64 {
        self.css_width.get().map_or(self.widget.zoom_level(), |css| f64::from(self.widget.allocated_width()) / css)
    }

    /// The viewport's pixels, which never touch the disk.
    pub async fn snapshot(&self) -> Option<RgbImage> {
        let surface = self.widget.snapshot_future(SnapshotRegion::Visible, SnapshotOptions::NONE).await.ok()?;
        let surface = gtk::cairo::ImageSurface::try_from(surface).ok()?;
        let mut pixels = RgbImage::new(surface.width().try_into().ok()?, surface.height().try_into().ok()?);
        let row_length = Some(3 * pixels.width() as usize).filter(|length| *length > 0)?;
        let copy = |bgra: &[u8]| {
            for (row, source) in pixels.chunks_exact_mut(row_length).zip(bgra.chunks(surface.stride() as usize)) {
                for (to, from) in row.as_chunks_mut::<3>().0.iter_mut().zip(source.as_chunks::<4>().0) {
                    *to = [from[2], from[1], from[0]];
                }
            }
        };
        surface.with_data(copy).ok()?;
        Some(pixels)
    }
}
