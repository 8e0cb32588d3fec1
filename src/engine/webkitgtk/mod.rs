//! The engine on Linux, which is WebKitGTK.

mod channel;
mod content_filter;
mod decision_signals;
mod desktop;
mod downloads;
mod find;
mod input;
mod load_errors;
mod offscreen;
mod outlines;
mod pdf_body;
mod process;
mod session;
mod signals;
mod snapshot;
mod window_layout;

use std::any::Any;
use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use gtk::glib;
use gtk::prelude::*;
use image::RgbImage;
use webkit2gtk::{
    PrintOperation, PrintOperationExt, SaveMode, SettingsExt, URIResponseExt, UserContentManager,
    UserContentManagerExt, WebResourceExt, WebView, WebViewExt, ffi,
};

use self::content_filter::ContentFilter;
use self::find::Finder;
use self::offscreen::OffscreenHost;
use self::outlines::GtkOutlines;
use self::pdf_body::PdfBody;
pub use self::process::{event_loop, prepare_process, sandbox};
use self::session::WebKitSession;
pub use self::window_layout::{GtkLayout as BrowserWindow, bare_window};
use super::{EventHandler, KeyInput, Offscreen, Point, ScaleKey, Session, View};
use crate::trackers::TrackerList;

pub type Container = gtk::Box;

pub const HAS_ENGINE: bool = true;

/// Made without wry, whose private views can share their cookies only by sharing one process too.
pub struct WebKitView {
    widget: WebView,
    finder: Finder,
    pdf: PdfBody,
    /// The first opener's, through which this view's messages come. It must outlive that view.
    content_manager: UserContentManager,
    outlines: GtkOutlines,
    filter: Rc<RefCell<Option<ContentFilter>>>,
}

impl Drop for WebKitView {
    fn drop(&mut self) {
        // SAFETY: only this type and GTK's own container hold the widget, and it is not used afterwards. Removing it
        // alone would leave its page running.
        unsafe { self.widget.destroy() };
    }
}

fn stack_in(container: &gtk::Box) -> gtk::Overlay {
    container.children().pop().and_downcast().unwrap_or_else(|| {
        let stack = gtk::Overlay::builder().child(&gtk::Box::default()).build();
        container.pack_start(&stack, true, true, 0);
        stack.show_all();
        stack
    })
}

pub fn description() -> anyhow::Result<String> {
    // SAFETY: they only return numbers.
    let (major, minor) = unsafe { (ffi::webkit_get_major_version(), ffi::webkit_get_minor_version()) };
    Ok(format!("WebKitGTK {major}.{minor}"))
}

pub fn new_session(folder: Option<&Path>) -> anyhow::Result<Rc<dyn Session>> {
    Ok(Rc::new(WebKitSession::new(folder)))
}

impl Session for WebKitSession {
    fn bridge(&self) -> &'static str {
        include_str!("bridge.js")
    }

    fn new_view(
        &self,
        container: Option<&gtk::Box>,
        opener: Option<&dyn View>,
        script: &str,
        handler: EventHandler,
    ) -> Rc<dyn View> {
        let opener = opener.and_then(|opener| (opener as &dyn Any).downcast_ref());
        Rc::new(WebKitView::new(
            container.expect("this engine has no windows of its own"),
            self,
            opener,
            script,
            handler,
        ))
    }

    fn clear(&self, done: Box<dyn FnOnce(anyhow::Result<()>) + Send>) {
        self.clear_all(done);
    }

    fn cancel_download(&self, id: u32) {
        self.downloader.cancel(id);
    }

    fn use_tracker_list(&self, list: Arc<TrackerList>) -> LocalBoxFuture<'_, anyhow::Result<()>> {
        Box::pin(async {
            self.filter.replace(Some(ContentFilter::of(list).await?));
            Ok(())
        })
    }
}

impl WebKitView {
    fn new(
        container: &gtk::Box,
        session: &WebKitSession,
        opener: Option<&Self>,
        script: &str,
        handler: EventHandler,
    ) -> Self {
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
        stack_in(container).add_overlay(&widget);
        input::keep_keys_in(&widget);

        let manager = widget.user_content_manager().expect("each view has a content manager");
        channel::open(&manager, script, handler.clone());
        signals::connect(&widget, &handler);
        session.downloader.enlist(&widget, handler);
        let content_manager = opener.map_or(own_manager, |opener| opener.content_manager.clone());
        let (outlines, filter) = (GtkOutlines::over(&widget), session.filter.clone());
        Self { finder: Finder::new(&widget), pdf: PdfBody::of(&widget), widget, content_manager, outlines, filter }
    }
}

impl View for WebKitView {
    fn has_own_channel(&self) -> bool {
        false
    }

    fn show_outlines(&self, rects: Vec<[f64; 4]>) {
        self.outlines.show(&self.widget, rects);
    }

    fn offscreen_beside(&self) -> Option<Offscreen> {
        let (host, container) = OffscreenHost::beside(&self.widget)?;
        Some(Offscreen { host: Box::new(host), container: Some(container), session: Rc::new(WebKitSession::new(None)) })
    }

    fn show(&self, shown: bool) {
        self.widget.set_visible(shown);
    }

    fn raise(&self) {
        if let Some(stack) = self.widget.parent().and_downcast::<gtk::Overlay>() {
            stack.reorder_overlay(&self.widget, -1);
        }
    }

    fn load(&self, url: &str) {
        self.widget.load_uri(url);
    }

    fn load_empty(&self, url: &str) {
        self.widget.load_html("<!doctype html>", Some(url));
    }

    fn take_pdf(&self) -> LocalBoxFuture<'static, Option<Vec<u8>>> {
        Box::pin(self.pdf.take())
    }

    fn file_name(&self) -> Option<String> {
        Some(self.widget.main_resource()?.response()?.suggested_filename()?.into())
    }

    fn save_page<'a>(&'a self, path: &'a Path) -> LocalBoxFuture<'a, anyhow::Result<()>> {
        let saved = self.widget.save_to_file_future(&gtk::gio::File::for_path(path), SaveMode::Mhtml);
        Box::pin(async { Ok(saved.await?) })
    }

    fn block_trackers(&self, blocks: bool) {
        if let Some(filter) = &*self.filter.borrow() {
            self.content_manager.remove_all_filters();
            if blocks {
                filter.add_to(&self.content_manager);
            }
        }
    }

    fn reload(&self) {
        self.widget.reload();
    }

    fn stop_loading(&self) {
        self.widget.stop_loading();
    }

    fn is_responsive(&self) -> bool {
        self.widget.is_web_process_responsive()
    }

    fn end_process(&self) {
        self.widget.terminate_web_process();
    }

    fn download(&self, url: &str) {
        self.widget.download_uri(url);
    }

    fn can_go(&self, forward: bool) -> bool {
        if forward { self.widget.can_go_forward() } else { self.widget.can_go_back() }
    }

    fn go(&self, forward: bool) {
        if forward { self.widget.go_forward() } else { self.widget.go_back() }
    }

    fn url(&self) -> String {
        self.widget.uri().unwrap_or_default().into()
    }

    fn title(&self) -> String {
        self.widget.title().unwrap_or_default().into()
    }

    fn is_loading(&self) -> bool {
        self.widget.is_loading()
    }

    fn progress(&self) -> f64 {
        self.widget.estimated_load_progress()
    }

    fn has_trusted_certificate(&self) -> bool {
        self.widget.tls_info().is_some_and(|(_, faults)| faults.is_empty())
    }

    /// The desktop's text scaling enlarges a page too, so the zoom is only a first guess.
    fn pixels_per_css_pixel(&self, css_width: Option<u32>) -> f64 {
        css_width.map_or(self.zoom(), |width| f64::from(self.widget.allocated_width()) / f64::from(width))
    }

    fn scale_key(&self) -> ScaleKey {
        ScaleKey {
            zoom: self.zoom(),
            scale_factor: self.widget.scale_factor().into(),
            text_dpi: gtk::Settings::default().map(|settings| settings.gtk_xft_dpi()),
        }
    }

    fn zoom(&self) -> f64 {
        self.widget.zoom_level()
    }

    fn set_zoom(&self, zoom: f64) {
        self.widget.set_zoom_level(zoom);
    }

    fn snapshot(&self) -> LocalBoxFuture<'_, Option<RgbImage>> {
        Box::pin(snapshot::take(&self.widget))
    }

    fn take_focus(&self) {
        self.widget.grab_focus();
        input::feign_focus(&self.widget);
    }

    fn feign_focus(&self) {
        input::feign_focus(&self.widget);
    }

    fn move_pointer(&self, point: Point, dragging: bool) {
        input::move_pointer(&self.widget, point, dragging);
    }

    fn button(&self, point: Point, down: bool) {
        input::button(&self.widget, point, down);
    }

    fn press_key(&self, key: KeyInput) {
        input::press_key(&self.widget, key);
    }

    fn find(&self, words: &str, backwards: bool) {
        self.finder.find(&self.widget, words, backwards);
    }

    fn print(&self) {
        let printing = PrintOperation::new(&self.widget);
        let window = self.widget.toplevel().and_downcast::<gtk::Window>();
        // The dialog runs a loop of its own, which must not begin inside the window's.
        glib::idle_add_local_once(move || {
            printing.run_dialog(window.as_ref());
        });
    }
}
