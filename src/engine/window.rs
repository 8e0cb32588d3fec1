//! How an engine packs the browser's window: the menu, the interface that fills the rest, and the page over a part of it.

use std::path::Path;

use muda::accelerator::Accelerator;
use serde::Deserialize;
use tao::window::Window;
use wry::{WebView, WebViewBuilder};

#[derive(Clone, Copy, PartialEq)]
pub enum TopLayer {
    Page,
    Interface,
    /// A hidden page takes no input, so an agent at work gets one that is only covered.
    InterfaceOverPage,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
}

/// In the interface's CSS pixels.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(target_os = "macos", allow(dead_code, reason = "no page lies in the window"))]
#[serde(rename_all = "camelCase")]
pub struct Margins {
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub window_width: f64,
}

/// The user's other programs.
pub trait Desktop {
    /// A file or a folder, in whichever program the desktop has for it.
    fn open_path(path: &Path) -> anyhow::Result<()>;
    /// Never in PRIVIS itself. False where there is no other.
    fn open_in_other_browser(url: &str) -> anyhow::Result<bool>;
    fn is_default_browser() -> bool;
    fn become_default_browser() -> anyhow::Result<()>;
}

pub trait WindowLayout {
    type Container;

    /// How wry spells the origin of the host `app` in this custom scheme.
    fn interface_origin(scheme: &str) -> String;

    fn new(window: &Window) -> Self;
    fn set_menu(&self, menu: &muda::Menu) -> muda::Result<()>;
    /// A further shortcut for a menu item, which can have only one.
    fn on_shortcut(&self, keys: Accelerator, pressed: impl Fn() + 'static);
    /// The view must load again by itself if its process ends.
    fn build_interface(&self, window: &Window, builder: WebViewBuilder) -> anyhow::Result<WebView>;
    fn page_container(&self) -> &Self::Container;
    /// Keeps the page clear of the toolbar and the panel.
    fn place_page(&self, margins: Margins);
    /// Lets the interface show through this part of the page, which is given in the interface's CSS pixels.
    fn cut_out(&self, area: Option<[f64; 4]>);
    fn show(&self, layer: TopLayer);
    /// `None` follows the desktop. It holds for the menu, the dialogs and the pages.
    fn prefer_dark(&self, window: &Window, dark: Option<bool>);
    /// In whichever view has the keyboard.
    fn edit(&self, command: EditCommand);
}
