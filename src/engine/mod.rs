//! What PRIVIS needs of a browser engine, and the choice of one. An engine reports `EngineEvent`s and decides nothing.

mod event;
#[cfg(target_os = "linux")]
mod webkitgtk;
mod window;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;
use tao::event_loop::EventLoop;
use tao::window::Window;

pub use self::event::{
    Answer, DialogKind, Download, DownloadStage, EngineEvent, EventHandler, Handling, LoadStage, MenuEntry,
    NavigationCause, NavigationRequest, PermissionKind, UserInput,
};
pub use self::window::{Desktop, EditCommand, Margins, TopLayer, WindowLayout};
use crate::protocol::Key;
use crate::trackers::TrackerList;

/// One page's view, in the engine that this build uses.
#[cfg(target_os = "linux")]
pub type View = webkitgtk::WebKitView;

pub type Container = <View as Engine>::Container;
pub type Session = <View as Engine>::Session;
pub type Outlines = <View as Engine>::Outlines;
pub type BrowserWindow = <View as Engine>::BrowserWindow;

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

/// An engine is a type of view that implements this. Everything in it runs on the main thread.
pub trait Engine: Sized {
    /// The part of a window in which views lie.
    type Container: Clone;
    /// The cookies and site data that a window's tabs share.
    type Session;
    /// Frames that the window draws over a container, so that the page can neither see nor hide them.
    type Outlines: Clone;
    /// Keeps a container outside the window's edge for as long as it lives.
    type OffscreenHost;
    type BrowserWindow: WindowLayout<Container = Self::Container> + Desktop;

    /// A JavaScript expression for the injected script's `postToApp`, which `injected/globals.d.ts` describes.
    const POST_TO_APP: &'static str;
    /// The declaration of its `framedPdfBody()`, which a child frame calls before its PDF is parsed, and which gives the
    /// file once it has all come.
    const FRAMED_PDF_BODY: &'static str;

    /// Call it first, while the process has one thread.
    fn prepare_process();
    fn sandbox() -> Sandbox;
    /// Its name and version.
    fn description() -> String;
    /// Fails with advice where there is no display.
    fn event_loop<T: 'static>() -> anyhow::Result<EventLoop<T>>;
    /// A window that holds nothing but a page of this many CSS pixels.
    fn bare_window<T>(event_loop: &EventLoop<T>, size: (i32, i32)) -> anyhow::Result<(Window, Self::Container)>;
    fn spawn(future: impl Future<Output = ()> + 'static);
    fn sleep(time: Duration) -> impl Future<Output = ()>;

    /// Without a folder, nothing is written to the disk. With one, no page is cached there.
    fn new_session(folder: Option<&Path>) -> Self::Session;
    fn clear_session(session: &Self::Session, done: impl FnOnce(anyhow::Result<()>) + Send + 'static);
    fn cancel_download(session: &Self::Session, id: u32);
    /// It holds in a view from the next `block_trackers` on.
    fn use_tracker_list(session: &Self::Session, list: Arc<TrackerList>) -> impl Future<Output = anyhow::Result<()>>;

    fn outlines_over(container: &Self::Container) -> Self::Outlines;
    /// Each rectangle is x, y, width and height.
    fn show_outlines(outlines: &Self::Outlines, rects: Vec<[f64; 4]>);

    /// `script` runs first in an isolated world of every frame. A view with an opener shares its process, and its
    /// messages may reach the opener's handler.
    fn new(
        container: &Self::Container,
        session: &Self::Session,
        opener: Option<&Self>,
        script: &str,
        handler: EventHandler,
    ) -> Self;
    /// Room for a view that nobody sees, of this one's size and on its monitor.
    fn offscreen_beside(&self) -> Option<(Self::OffscreenHost, Self::Container)>;
    /// Shown views lie one upon another. One that is covered still draws, and takes our input.
    fn show(&self, shown: bool);
    fn raise(&self);

    fn load(&self, url: &str);
    /// An empty document at this address, which is not fetched.
    fn load_empty(&self, url: &str);
    /// A frame that loads a PDF gets a document of that type and origin, whose content the injected script replaces.
    /// This gives the top frame's file, once it has all come.
    fn take_pdf(&self) -> impl Future<Output = Option<Vec<u8>>> + use<Self>;
    /// The name that the server gives the top frame's document.
    fn file_name(&self) -> Option<String>;
    /// As MHTML.
    fn save_page(&self, path: &Path) -> impl Future<Output = anyhow::Result<()>>;
    /// It may hold for the view's opener, and for those that it opens, too.
    fn block_trackers(&self, session: &Self::Session, blocks: bool);
    fn reload(&self);
    fn stop_loading(&self);
    fn can_go(&self, forward: bool) -> bool;
    fn go(&self, forward: bool);
    fn download(&self, url: &str);
    /// Known only some seconds after input or a navigation. A page that shows a dialog counts as responsive.
    fn is_responsive(&self) -> bool;
    fn end_process(&self);

    /// It changes as soon as a navigation begins.
    fn url(&self) -> String;
    fn title(&self) -> String;
    fn is_loading(&self) -> bool;
    fn progress(&self) -> f64;
    fn has_trusted_certificate(&self) -> bool;

    fn width(&self) -> f64;
    fn scale_key(&self) -> ScaleKey;
    fn zoom(&self) -> f64;
    fn set_zoom(&self, zoom: f64);
    /// The viewport's pixels, which must never touch the disk.
    fn snapshot(&self) -> impl Future<Output = Option<RgbImage>>;

    fn take_focus(&self);
    /// Input is trusted by the page, reaches every frame, and leaves the user's pointer and keyboard where they are.
    /// This makes the page believe that it has the keyboard.
    fn feign_focus(&self);
    fn move_pointer(&self, point: Point, dragging: bool);
    fn button(&self, point: Point, down: bool);
    fn press_key(&self, key: KeyInput);

    /// The same words again go to the next match, or the one before. No words end the search.
    fn find(&self, words: &str, backwards: bool);
    fn print(&self);
}

/// Runs a future on the main thread.
pub fn spawn(future: impl Future<Output = ()> + 'static) {
    View::spawn(future);
}

/// For the main thread, which has no tokio timer.
pub async fn sleep(time: Duration) {
    View::sleep(time).await;
}
