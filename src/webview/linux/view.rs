//! One WebKit view.

use std::cell::Cell;

use gtk::prelude::*;
use image::RgbImage;
use webkit2gtk::{SettingsExt, SnapshotOptions, SnapshotRegion, WebViewExt};
use wry::{WebViewBuilder, WebViewBuilderExtUnix, WebViewExtUnix};

pub struct View {
    pub(super) widget: webkit2gtk::WebView,
    /// The viewport's width in CSS pixels, at the last capture.
    pub css_width: Cell<Option<f64>>,
    /// The first opener's, through which this view's messages come. It must outlive that view.
    content_manager: Option<webkit2gtk::UserContentManager>,
    /// Dropping it destroys the widget.
    _owner: wry::WebView,
}

impl View {
    /// It stores nothing, and gets no IPC handler, which wry would hand to every page.
    pub fn new(container: &gtk::Box, opener: Option<&Self>) -> anyhow::Result<Self> {
        let mut builder =
            WebViewBuilder::new().with_incognito(true).with_download_started_handler(super::downloads::place_download);
        if let Some(opener) = opener {
            builder = builder.with_related_view(opener.widget.clone());
        }
        let owner = builder.with_autoplay(false).with_focused(false).build_gtk(container)?;
        let widget = owner.webview();
        if let Some(settings) = WebViewExt::settings(&widget) {
            // A page that came back from the cache would come without its channel to us.
            settings.set_enable_page_cache(false);
            settings.set_enable_smooth_scrolling(false);
            settings.set_enable_developer_extras(false);
        }
        // The window's own `show_all` must not bring a background tab forward.
        widget.set_no_show_all(true);
        let content_manager = opener.map_or(widget.user_content_manager(), |opener| opener.content_manager.clone());
        Ok(Self { widget, css_width: Cell::new(None), content_manager, _owner: owner })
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
