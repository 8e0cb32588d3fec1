//! What an engine reports, and how it is answered.

use std::path::PathBuf;
use std::rc::Rc;

use serde::Serialize;

use super::View;
use crate::page::{BrowserError, Origin, Raw};

pub type EventHandler = Rc<dyn Fn(EngineEvent) -> Handling>;

/// Answers an event that is `Handling::Taken`, at once or later.
pub type Answer<T> = Box<dyn FnOnce(T)>;

pub enum EngineEvent {
    /// From the injected script of any frame. Only one that awaits an answer may be given one.
    Message(String, Answer<String>),
    /// The frame that has sent this message is gone, though it may not have said so.
    FrameGone(String),
    /// The address, title, progress or zoom has changed.
    StateChanged,
    Load(LoadStage),
    /// A navigation has brought no document. The error quotes no address.
    LoadFailed {
        url: String,
        error: BrowserError,
    },
    /// The document has loaded something without encryption.
    MixedContent,
    ProcessEnded,
    RequestBegan(u64),
    RequestEnded(u64),
    /// In any frame. `true` lets it go on.
    Navigation(NavigationRequest, Answer<bool>),
    /// `Some` agrees, with the text for a prompt.
    Dialog(DialogKind, Raw, Answer<Option<Raw>>),
    /// `None` closes it.
    FileChooser(Answer<Option<PathBuf>>),
    /// With the site that asks, where that is not the page's own.
    Permission(PermissionKind, Option<String>, Answer<bool>),
    /// The page has called `print()`. Taking it prints nothing.
    Print,
    /// A server at this host and port wants a name and a password. Taking it gives none, and its error page loads.
    SignIn {
        host: String,
        port: u16,
        is_proxy: bool,
    },
    /// The page wants another window, which only `Handling::Opened` grants.
    NewWindow,
    /// The user has opened a tab in the engine's own window, which the next new view takes over.
    NewTab,
    /// The user has brought this view to the front there.
    Raised,
    /// The page has closed itself.
    Closed,
    /// The context menu is about to open. The answer, which must come at once, adds items to it.
    ContextMenu(Answer<Vec<MenuEntry>>),
    /// From the real mouse or keyboard, never from us.
    UserInput(UserInput),
    /// Where the link under the pointer leads. Empty over anything else.
    LinkHovered(String),
    MatchesCounted(u32),
    DownloadBegan,
    DownloadChanged(Download),
}

pub struct MenuEntry {
    pub label: String,
    /// It takes the place of the engine's own entry for opening a link elsewhere.
    pub opens_link: bool,
    pub on_chosen: Box<dyn Fn()>,
}

pub enum Handling {
    /// The engine does what it would do by itself: it navigates, shows its own dialog, or refuses a permission.
    Default,
    Taken,
    Opened(Rc<dyn View>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoadStage {
    Started,
    Redirected,
    /// The new document has replaced the old one.
    Committed,
    Finished,
}

#[derive(Default)]
pub struct NavigationRequest {
    pub url: String,
    pub cause: NavigationCause,
    pub is_post: bool,
    pub is_redirect: bool,
    /// It comes straight from a click or a key.
    pub has_gesture: bool,
    /// It is for a window that has yet to open, where it will be asked for again.
    pub opens_window: bool,
    /// The click was the middle button's, or had the key for a new tab with it.
    pub wants_background_tab: bool,
    /// Of the document that asks for it. Opaque where it does not say.
    pub sender: Origin,
    /// Where the engine knows it.
    pub is_top: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum NavigationCause {
    /// An engine that opens links in new tabs by itself need not tell it from `Other`.
    Link,
    Form,
    History,
    #[default]
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    BeforeUnload,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UserInput {
    /// A button of the mouse, Enter or the space bar.
    Press,
    /// The mouse's buttons of those names.
    Back,
    Forward,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PermissionKind {
    Location,
    Notifications,
    Camera,
    Microphone,
    CameraAndMicrophone,
    Screen,
    Cookies,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub id: u32,
    pub name: String,
    pub progress: f64,
    pub stage: DownloadStage,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum DownloadStage {
    Running,
    Saved,
    Cancelled,
    Failed,
}
