//! On macOS the window holds the interface alone, and the pages are an installed browser's.

use std::path::Path;
use std::rc::Rc;

use muda::accelerator::Accelerator;
use muda::{PredefinedMenuItem, Submenu};
use tao::window::{Theme, Window};
use wry::{WebView, WebViewBuilder};

use crate::engine::{EditCommand, Margins, Session, TopLayer, WindowLayout};
use crate::language::tr;

pub const HAS_ENGINE: bool = false;
pub const DEFAULT_BROWSER_SETTINGS: &str = "x-apple.systempreferences:com.apple.Desktop-Settings.extension";

#[derive(Clone)]
pub struct Container;

impl Container {
    pub fn of(_: &Window) -> Self {
        Self
    }
}

pub struct BrowserWindow;

pub fn description() -> anyhow::Result<String> {
    anyhow::bail!(tr!("chromium-missing"))
}

pub fn new_session(_: Option<&Path>) -> anyhow::Result<Rc<dyn Session>> {
    anyhow::bail!(tr!("chromium-missing"))
}

/// A program that is no bundle cannot be.
pub fn is_default_browser() -> bool {
    false
}

impl WindowLayout for BrowserWindow {
    type Container = Container;

    fn interface_origin(scheme: &str) -> String {
        format!("{scheme}://app")
    }

    fn new(_: &Window) -> Self {
        Self
    }

    /// The first menu is the program's own. Without the system's editing entries, their keys do nothing.
    fn set_menu(&self, menu: &muda::Menu) -> muda::Result<()> {
        use PredefinedMenuItem as Item;
        let own = Submenu::new("PRIVIS", true);
        for item in [Item::undo, Item::redo, Item::cut, Item::copy, Item::paste, Item::select_all] {
            own.append(&item(None))?;
        }
        menu.prepend(&own)?;
        menu.init_for_nsapp();
        Ok(())
    }

    /// These further keys are other systems' habits.
    fn on_shortcut(&self, _: Accelerator, _: impl Fn() + 'static) {}

    fn build_interface(&self, window: &Window, builder: WebViewBuilder) -> anyhow::Result<WebView> {
        Ok(builder.build(window)?)
    }

    fn page_container(&self) -> &Container {
        &Container
    }

    fn place_page(&self, _: Margins) {}

    fn cut_out(&self, _: Option<[f64; 4]>) {}

    fn show(&self, _: TopLayer) {}

    fn prefer_dark(&self, window: &Window, dark: Option<bool>) {
        window.set_theme(dark.map(|dark| if dark { Theme::Dark } else { Theme::Light }));
    }

    /// The system's entries in the first menu do it.
    fn edit(&self, _: EditCommand) {}
}
