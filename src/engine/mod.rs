//! What PRIVIS needs of a browser engine, and the choice of one. An engine reports `EngineEvent`s and decides nothing.

mod choice;
mod chromium;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "Chromium shows its own menus and permission prompts"))]
mod event;
mod main_thread;
#[cfg(not(target_os = "linux"))]
mod native_window;
#[cfg(target_os = "linux")]
mod webkitgtk;
mod window;

use std::any::Any;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use image::RgbImage;

pub use self::built_in::{BrowserWindow, Container, bare_window, event_loop, prepare_process};
pub use self::choice::{choose, description, has_own_windows, is_preview, new_session, sandbox};
pub use self::event::{
    Answer, DialogKind, Download, DownloadStage, EngineEvent, EventHandler, Handling, LoadStage, MenuEntry,
    NavigationCause, NavigationRequest, PermissionKind, UserInput,
};
pub use self::main_thread::{MainThread, spawn};
// Each gives the same names: the window's toolkit, and the engine whose views lie in that window.
#[cfg(not(target_os = "linux"))]
use self::native_window as built_in;
#[cfg(target_os = "linux")]
use self::webkitgtk as built_in;
pub use self::window::{Desktop, EditCommand, Margins, TopLayer, WindowLayout};
use crate::protocol::Key;
use crate::trackers::TrackerList;

/// In bytes. One that is announced as larger is saved as a download.
const LARGEST_PDF_SHOWN: u64 = crate::documents::MOST_MIB << 20;

/// In the view's own pixels, unless said otherwise.
pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub enum KeyInput {
    Named(Key),
    Letter(char),
    /// A key that does nothing, like those that on-screen keyboards report.
    Blank,
}

/// Everything that sets how many pixels a CSS pixel takes.
#[derive(Clone, Copy, PartialEq)]
pub struct ScaleKey {
    pub zoom: f64,
    pub scale_factor: f64,
    /// The desktop's text scaling may enlarge the whole page.
    pub text_dpi: Option<i32>,
}

pub struct Sandbox {
    pub is_on: bool,
    /// For `privis doctor`: which sandbox it is, or how to turn it on.
    pub detail: &'static str,
}

/// Where an engine that has windows of its own shows its pages.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    /// In a window that leaves room for ours, and takes this much of the screen from its left edge.
    Beside((u32, u32)),
    /// Each page has this many CSS pixels.
    Alone { viewport: (u32, u32), is_watched: bool },
}

/// Room for a view that nobody sees, on the same terms as one that is seen. It lasts as long as `host`.
pub struct Offscreen {
    pub host: Box<dyn Any>,
    pub container: Option<Container>,
    pub session: Rc<dyn Session>,
}

/// The cookies and site data that a window's tabs share, and the maker of their views. It lives on the main thread.
pub trait Session {
    /// Declares what `injected/globals.d.ts` describes, in JavaScript.
    fn bridge(&self) -> &'static str;
    /// `script` runs first in an isolated world of every frame. A view with an opener shares its process. An engine that
    /// has windows of its own needs no container.
    fn new_view(
        &self,
        container: Option<&Container>,
        opener: Option<&dyn View>,
        script: &str,
        handler: EventHandler,
    ) -> Rc<dyn View>;
    fn clear(&self, done: Box<dyn FnOnce(anyhow::Result<()>) + Send>);
    fn cancel_download(&self, id: u32);
    /// It holds in a view from the next `block_trackers` on.
    fn use_tracker_list(&self, list: Arc<TrackerList>) -> LocalBoxFuture<'_, anyhow::Result<()>>;
}

/// One page's view. It lives on the main thread.
pub trait View: Any {
    /// Without this, its messages may reach its opener's handler.
    fn has_own_channel(&self) -> bool;
    /// An engine may hold back what is sent to a page for as long as a navigation is under way.
    fn is_deaf(&self) -> bool {
        false
    }
    /// Of this one's size and on its monitor.
    fn offscreen_beside(&self) -> Option<Offscreen>;
    /// Shown views lie one upon another. One that is covered still draws, and takes our input.
    fn show(&self, shown: bool);
    fn raise(&self);
    /// Frames that the page can neither see nor hide. Each is x, y, width and height.
    fn show_outlines(&self, rects: Vec<[f64; 4]>);

    fn load(&self, url: &str);
    /// An empty document at this address, which is not fetched.
    fn load_empty(&self, url: &str);
    /// A frame that loads a PDF gets a document of that type and origin, whose content the injected script replaces.
    /// This gives the top frame's file, once it has all come.
    fn take_pdf(&self) -> LocalBoxFuture<'static, Option<Vec<u8>>>;
    /// The name that the server gives the top frame's document.
    fn file_name(&self) -> Option<String>;
    /// As MHTML.
    fn save_page<'a>(&'a self, path: &'a Path) -> LocalBoxFuture<'a, anyhow::Result<()>>;
    /// It may hold for the view's opener, and for those that it opens, too.
    fn block_trackers(&self, blocks: bool);
    fn reload(&self);
    fn stop_loading(&self);
    fn can_go(&self, forward: bool) -> bool;
    fn go(&self, forward: bool);
    fn download(&self, url: &str);
    /// Known only some seconds after input or a navigation. A page that shows a dialog counts as responsive, and so does
    /// any page of an engine that deals with hung ones itself.
    fn is_responsive(&self) -> bool {
        true
    }
    /// For an engine that does not renew its processes itself.
    fn end_process(&self) {}

    /// It changes as soon as a navigation begins.
    fn url(&self) -> String;
    fn title(&self) -> String;
    fn is_loading(&self) -> bool;
    fn progress(&self) -> f64;
    fn has_trusted_certificate(&self) -> bool;

    /// How many of the view's own pixels a CSS pixel takes, where the page is so many of those wide.
    fn pixels_per_css_pixel(&self, css_width: Option<u32>) -> f64;
    fn scale_key(&self) -> ScaleKey;
    fn zoom(&self) -> f64;
    fn set_zoom(&self, zoom: f64);
    /// The viewport's pixels, which must never touch the disk.
    fn snapshot(&self) -> LocalBoxFuture<'_, Option<RgbImage>>;

    fn take_focus(&self);
    /// Input is trusted by the page, reaches every frame, and leaves the user's pointer and keyboard where they are.
    /// This makes the page believe that it has the keyboard.
    fn feign_focus(&self);
    /// The agent has let go of the page.
    fn return_to_user(&self) {}
    fn move_pointer(&self, point: Point, dragging: bool);
    fn button(&self, point: Point, down: bool);
    fn press_key(&self, key: KeyInput);

    /// The same words again go to the next match, or the one before. No words end the search.
    fn find(&self, words: &str, backwards: bool);
    fn print(&self);
}
