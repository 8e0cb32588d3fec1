//! How the window is packed: the menu, the interface that fills the rest, and the page over a part of it.

use std::cell::Cell;

use gtk::glib::Propagation;
use gtk::prelude::*;
use tao::platform::unix::WindowExtUnix;
use tao::window::Window;
use webkit2gtk::{InputMethodContextExt, WebViewExt};
use wry::{WebView, WebViewBuilder, WebViewBuilderExtUnix, WebViewExtUnix};

/// The interface's toolbar and panel as its style sheet sizes them, so that the first page is laid out only once.
const FIRST_MARGINS: (i32, i32) = (88, 380);

#[derive(Clone, Copy, PartialEq)]
pub enum TopLayer {
    Page,
    Interface,
    /// A hidden page takes no input, so an agent at work gets one that is only covered.
    InterfaceOverPage,
}

pub struct WindowLayout {
    window: gtk::ApplicationWindow,
    layers: gtk::Overlay,
    interface: gtk::Box,
    page: gtk::Box,
    showing: Cell<TopLayer>,
    desktop_is_dark: bool,
}

impl WindowLayout {
    pub fn new(window: &Window) -> Self {
        let settings = gtk::Settings::default().expect("there is a display");
        // WebKit's caret never stops blinking, so an idle window would redraw for ever. Switching the blinking off
        // is worse: WebKit then wakes for every frame.
        settings.set_gtk_cursor_blink_time(i32::MAX);

        let [ground, interface, page] = [(); 3].map(|()| gtk::Box::new(gtk::Orientation::Vertical, 0));
        page.set_margin_top(FIRST_MARGINS.0);
        page.set_margin_end(FIRST_MARGINS.1);
        // The margins follow the interface's direction of writing, not the desktop's.
        page.set_direction(gtk::TextDirection::Ltr);
        let layers = gtk::Overlay::new();
        layers.add(&ground);
        layers.add_overlay(&interface);
        layers.add_overlay(&page);
        window.default_vbox().expect("tao gives each window a box").pack_end(&layers, true, true, 0);
        layers.show_all();
        page.set_no_show_all(true);
        let (window, desktop_is_dark) = (window.gtk_window().clone(), settings.is_gtk_application_prefer_dark_theme());
        Self { window, layers, interface, page, showing: Cell::new(TopLayer::Page), desktop_is_dark }
    }

    pub fn set_menu(&self, menu: &muda::Menu) -> muda::Result<()> {
        menu.init_for_gtk_window(&self.window, self.layers.parent().and_downcast::<gtk::Box>().as_ref())
    }

    /// A further shortcut for a menu item, which can have only one. `keys` is in GTK's notation.
    pub fn on_keys(&self, keys: &str, pressed: impl Fn() + 'static) {
        let (key, modifiers) = gtk::accelerator_parse(keys);
        self.window.connect_key_press_event(move |_, event| {
            let matches =
                *event.keyval() == key && event.state() & gtk::accelerator_get_default_mod_mask() == modifiers;
            Propagation::from(matches.then(&pressed).is_some())
        });
    }

    /// The view loads again by itself if its process ends.
    pub fn build_interface(&self, builder: WebViewBuilder) -> wry::Result<WebView> {
        let view = builder.build_gtk(&self.interface)?;
        let widget = view.webview();
        widget.connect_web_process_terminated(|view, _| view.reload());
        // wry turns this off, and Hindi is typed through it.
        widget.input_method_context().inspect(|input| input.set_enable_preedit(true));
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

    pub fn show(&self, showing: TopLayer) {
        if self.showing.replace(showing) != showing {
            self.page.set_visible(showing != TopLayer::Interface);
            let uppermost = if showing == TopLayer::InterfaceOverPage { &self.interface } else { &self.page };
            self.layers.reorder_overlay(uppermost, -1);
        }
    }

    /// `None` follows the desktop. The menu, the dialogs and the pages all heed it.
    pub fn prefer_dark(&self, dark: Option<bool>) {
        let dark = dark.unwrap_or(self.desktop_is_dark);
        let settings = gtk::Settings::default().filter(|now| now.is_gtk_application_prefer_dark_theme() != dark);
        settings.inspect(|settings| settings.set_gtk_application_prefer_dark_theme(dark));
    }

    /// Runs one of WebKit's editing commands in whichever view has the keyboard.
    pub fn edit(&self, command: &str) {
        let view = self.window.focused_widget().and_downcast::<webkit2gtk::WebView>();
        view.inspect(|view| view.execute_editing_command(command));
    }
}
