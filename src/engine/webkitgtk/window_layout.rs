//! The `WindowLayout` in GTK's widgets, and the bare window of the command line.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::OnceLock;

use anyhow::Context;
use gtk::cairo::{RectangleInt, Region};
use gtk::gdk::ModifierType;
use gtk::gdk::keys::Key;
use gtk::glib::Propagation;
use gtk::prelude::*;
use muda::accelerator::{Accelerator, Code, Modifiers};
use tao::event_loop::EventLoop;
use tao::platform::unix::WindowExtUnix;
use tao::window::{Window, WindowBuilder};
use webkit2gtk::{InputMethodContextExt, WebViewExt};
use wry::{WebView, WebViewBuilder, WebViewBuilderExtUnix, WebViewExtUnix};

use crate::engine::{EditCommand, Margins, TopLayer, WindowLayout};

/// The interface's toolbar and panel as its style sheet sizes them, so that the first page is laid out only once.
const FIRST_MARGINS: (i32, i32) = (88, 380);

pub struct GtkLayout {
    window: gtk::ApplicationWindow,
    layers: gtk::Overlay,
    interface: gtk::Box,
    page: gtk::Box,
    layer: Cell<TopLayer>,
    /// GTK's pixels for each CSS pixel of the interface.
    scale: Cell<f64>,
    /// What is left of the page around a cut-out.
    uncut: Rc<RefCell<Option<Region>>>,
}

impl WindowLayout for GtkLayout {
    type Container = gtk::Box;

    fn interface_origin(scheme: &str) -> String {
        format!("{scheme}://app")
    }

    fn new(window: &Window) -> Self {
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
        let uncut = Rc::<RefCell<Option<Region>>>::default();
        let drawn = uncut.clone();
        // A window's shape decides where its input goes, and not what is drawn.
        page.connect_draw(move |page, canvas| {
            let Some(region) = &*drawn.borrow() else { return Propagation::Proceed };
            canvas.add_region(region);
            canvas.clip();
            page.children().iter().for_each(|child| page.propagate_draw(child, canvas));
            Propagation::Stop
        });
        Self {
            window: window.gtk_window().clone(),
            layers,
            interface,
            page,
            layer: Cell::new(TopLayer::Page),
            scale: Cell::new(1.0),
            uncut,
        }
    }

    fn set_menu(&self, menu: &muda::Menu) -> muda::Result<()> {
        menu.init_for_gtk_window(&self.window, self.layers.parent().and_downcast::<gtk::Box>().as_ref())
    }

    fn on_shortcut(&self, keys: Accelerator, pressed: impl Fn() + 'static) {
        let shortcut = gdk_shortcut(keys);
        self.window.connect_key_press_event(move |_, event| {
            if (event.keyval(), event.state() & gtk::accelerator_get_default_mod_mask()) != shortcut {
                return Propagation::Proceed;
            }
            pressed();
            Propagation::Stop
        });
    }

    fn build_interface(&self, _: &Window, builder: WebViewBuilder) -> anyhow::Result<WebView> {
        let view = builder.build_gtk(&self.interface)?;
        let widget = view.webview();
        widget.connect_web_process_terminated(|view, _| view.reload());
        // wry turns this off, and Hindi is typed through it.
        if let Some(input) = widget.input_method_context() {
            input.set_enable_preedit(true);
        }
        Ok(view)
    }

    fn page_container(&self) -> &gtk::Box {
        &self.page
    }

    fn place_page(&self, Margins { top, right, bottom, window_width }: Margins) {
        // The desktop's text scaling makes CSS pixels larger than GTK's.
        let scale = f64::from(self.interface.allocated_width()) / window_width;
        self.scale.set(scale);
        self.page.set_margin_top((top * scale).round() as i32);
        self.page.set_margin_end((right * scale).round() as i32);
        self.page.set_margin_bottom((bottom * scale).round() as i32);
    }

    fn cut_out(&self, area: Option<[f64; 4]>) {
        // The overlay gives each layer a window of its own.
        let Some(window) = self.page.parent_window() else { return };
        let rest = area.map(|area| {
            let [x, y, width, height] = area.map(|length| (length * self.scale.get()).round() as i32);
            let rest = Region::create_rectangle(&RectangleInt::new(0, 0, i16::MAX.into(), i16::MAX.into()));
            rest.subtract_rectangle(&RectangleInt::new(x, y - self.page.margin_top(), width, height)).ok();
            rest
        });
        window.shape_combine_region(rest.as_ref(), 0, 0);
        self.uncut.replace(rest);
        self.layers.queue_draw();
    }

    fn show(&self, layer: TopLayer) {
        if self.layer.replace(layer) != layer {
            self.page.set_visible(layer != TopLayer::Interface);
            let uppermost = if layer == TopLayer::InterfaceOverPage { &self.interface } else { &self.page };
            self.layers.reorder_overlay(uppermost, -1);
        }
    }

    fn prefer_dark(&self, _: &Window, dark: Option<bool>) {
        static DESKTOP_IS_DARK: OnceLock<bool> = OnceLock::new();
        let Some(settings) = gtk::Settings::default() else { return };
        let is_dark = settings.is_gtk_application_prefer_dark_theme();
        if dark.unwrap_or(*DESKTOP_IS_DARK.get_or_init(|| is_dark)) != is_dark {
            settings.set_gtk_application_prefer_dark_theme(!is_dark);
        }
    }

    fn edit(&self, command: EditCommand) {
        if let Some(view) = self.window.focused_widget().and_downcast::<webkit2gtk::WebView>() {
            view.execute_editing_command(match command {
                EditCommand::Undo => "Undo",
                EditCommand::Redo => "Redo",
                EditCommand::Cut => "Cut",
                EditCommand::Copy => "Copy",
                EditCommand::Paste => "Paste",
                EditCommand::SelectAll => "SelectAll",
            });
        }
    }
}

/// The key and modifiers that GTK reports for a shortcut. With Shift, some keys go by another name.
fn gdk_shortcut(keys: Accelerator) -> (Key, ModifierType) {
    let held = |modifier| keys.modifiers().contains(modifier);
    let name = match keys.key() {
        Code::Tab if held(Modifiers::SHIFT) => "ISO_Left_Tab".into(),
        Code::Equal if held(Modifiers::SHIFT) => "plus".into(),
        code => match code.to_string().strip_prefix("Key") {
            Some(letter) => letter.to_lowercase(),
            None => code.to_string().replace("Numpad", "KP_"),
        },
    };
    let mut modifiers = ModifierType::empty();
    modifiers.set(ModifierType::CONTROL_MASK, held(Modifiers::CONTROL));
    modifiers.set(ModifierType::SHIFT_MASK, held(Modifiers::SHIFT));
    modifiers.set(ModifierType::MOD1_MASK, held(Modifiers::ALT));
    (Key::from_name(&name), modifiers)
}

pub fn bare_window<T>(event_loop: &EventLoop<T>, (width, height): (u32, u32)) -> anyhow::Result<(Window, gtk::Box)> {
    let size = tao::dpi::LogicalSize::new(width, height);
    let window = WindowBuilder::new().with_title("PRIVIS").with_inner_size(size).build(event_loop)?;
    let container = gtk::Box::new(gtk::Orientation::Vertical, 0);
    container.set_size_request(width as i32, height as i32);
    // In a fixed layout the page keeps its size whatever a window manager does to the window.
    let fixed = gtk::Fixed::new();
    fixed.put(&container, 0, 0);
    window.default_vbox().context("the window has no content area")?.add(&fixed);
    fixed.show_all();
    Ok((window, container))
}

#[cfg(test)]
mod tests {
    use gtk::gdk::keys::constants as keys;

    use super::*;

    #[test]
    fn a_shortcut_gets_the_names_that_gtk_reports() {
        let (control, shift) = (ModifierType::CONTROL_MASK, ModifierType::SHIFT_MASK);
        for (written, key, modifiers) in [
            ("F5", keys::F5, ModifierType::empty()),
            ("Alt+D", keys::d, ModifierType::MOD1_MASK),
            ("Ctrl+Tab", keys::Tab, control),
            ("Ctrl+Shift+Tab", keys::ISO_Left_Tab, control | shift),
            ("CmdOrCtrl+Shift+Equal", keys::plus, control | shift),
            ("CmdOrCtrl+NumpadAdd", keys::KP_Add, control),
            ("CmdOrCtrl+NumpadSubtract", keys::KP_Subtract, control),
        ] {
            assert_eq!(gdk_shortcut(written.parse().unwrap()), (key, modifiers), "{written}");
        }
    }
}
