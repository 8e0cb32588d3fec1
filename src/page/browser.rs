//! Reading a page. Acting on one is the `Actuator`'s job, behind the guard.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{ActionError, BrowserError};
use super::{Anchor, Examined, FrameId, Handle, Origin, Raw, RawPage, Rect, TablesOfFrame, UserMark};

#[async_trait]
pub trait Browser: Send + Sync {
    /// Waits for the page to settle, then reads every frame and takes a verified snapshot.
    async fn capture(&self, reach: CaptureRange, user_marks: Arc<[UserMark]>) -> Result<RawPage, BrowserError>;

    /// Waits as a capture does, and reads the page far above and below the screen. It takes no snapshot.
    async fn outline(&self) -> Result<RawPage, BrowserError>;

    /// Until the receiver is dropped, it is told what the user does on the page.
    fn record(&self) -> UnboundedReceiver<Gesture>;

    /// Waits as a capture does, and reads nothing but the top frame and its address.
    async fn settle(&self) -> Result<(FrameId, Raw), BrowserError>;

    /// After a scroll down, the lines that another would bring, each with its label. They are a guess, and only fill
    /// the detectors' caches.
    async fn lines_ahead(&self) -> Vec<(Raw, Raw)>;

    /// The tables in the frames of the last capture, but for the frames that are still at the version given.
    async fn tables(&self, versions: HashMap<FrameId, u64>) -> Vec<TablesOfFrame>;

    /// Tries a password on the first PDF in front that waits for one. It never reaches the page.
    async fn unlock_document(&self, password: Raw);

    /// The controls of this one's name and origin, on screen or not, each with whether it is enabled.
    async fn controls_like(&self, control: &Examined) -> Result<Vec<(Handle, bool)>, ActionError>;

    /// The elements that draw something in this area of the viewport.
    async fn anchors_in(&self, area: Rect) -> Result<Vec<Anchor>, ActionError>;

    /// Looks afresh at a node of the last capture, or at whatever has the focus.
    async fn examine(&self, handle: Option<Handle>) -> Result<Examined, ActionError>;

    /// Returns when the page changes, or after a second.
    async fn wait_for_change(&self);

    /// Returns when the document that holds this node, or else the top one, has been replaced, closed or killed.
    async fn wait_until_gone(&self, handle: Option<Handle>);

    /// Until the receiver is dropped, the page's submits and navigations wait for an answer.
    fn intercept(&self, dialogs: Dialogs) -> UnboundedReceiver<PageEvent>;
}

/// Something that the user has done by hand.
#[derive(Debug)]
pub enum Gesture {
    /// With the element's frame as it was just before the page heard of it.
    OnElement(GestureKind, Box<(RawPage, Examined)>),
    Opened(Raw),
    Went {
        forward: bool,
    },
    /// The page has asked this question in return.
    Asked(Raw),
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GestureKind {
    Click,
    /// A field has a new value, or a file.
    Write,
    Enter,
}

/// Who gets the page's alerts and questions while they are intercepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialogs {
    ToAgent,
    #[default]
    ToScreen,
}

/// How far beyond the viewport text is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureRange {
    Near,
    /// Several screens further down, for reading.
    Far,
}

impl CaptureRange {
    pub fn screens_below(self) -> f32 {
        match self {
            Self::Near => 0.5,
            Self::Far => 3.0,
        }
    }
}

/// Something that the page did of its own accord while a task ran.
#[derive(Clone, Debug)]
pub enum PageEvent {
    /// The page waits until the `Actuator` answers.
    Question(QuestionId, PageQuestion),
    /// The user has clicked or pressed a key in the page, or has used the browser's own buttons.
    UserActed,
    Alert(Raw, Origin),
    LoadFailed(BrowserError),
    FileSaved,
    /// The page opened a file chooser, which was closed again.
    FileWanted,
    /// The page called `print()`, and nothing was printed.
    PrintWanted,
}

pub type QuestionId = u64;

#[derive(Clone, Debug)]
pub enum PageQuestion {
    Confirm(Raw, Origin),
    Prompt(Raw, Origin),
    /// The page warns of unsaved changes.
    Unload,
    /// A form with this address is firing its `submit` event, which a script may answer without any navigation.
    Submit(Raw),
    Navigation(Navigation),
}

/// What the engine knows of a load that has yet to begin, in any frame.
#[derive(Clone, Debug, Default)]
pub struct Navigation {
    pub url: Raw,
    pub kind: NavigationKind,
    /// It comes straight from a click or a key.
    pub has_gesture: bool,
    /// Of the document that the tab shows.
    pub page: Origin,
    /// Of the document that asks for it. Opaque where it does not say.
    pub sender: Origin,
    /// The engine knows it to be the whole page's.
    pub is_top: bool,
    /// A frame has this very address for its source, or is the target of a form that has.
    pub is_frame_source: bool,
    /// It is the address of a form that only looks something up.
    pub is_search: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NavigationKind {
    #[default]
    Load,
    Post,
    /// A form that goes by `GET`.
    Query,
    /// Back or forward.
    History,
    PageRedirect,
    FrameRedirect,
}
