//! Reading a page. Acting on one is the `Actuator`'s job, behind the guard.

use std::sync::Arc;

use async_trait::async_trait;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Anchor, Examined, Handle, Origin, Raw, RawPage, Rect, UserMark};

#[async_trait]
pub trait Browser: Send + Sync {
    /// Waits for the page to settle, then reads every frame and takes a verified snapshot.
    async fn capture(&self, reach: CaptureRange, user_marks: Arc<[UserMark]>) -> Result<RawPage, BrowserError>;

    /// After a scroll down, the lines that another would bring, each with its label. They are a guess, and only fill
    /// the detectors' caches.
    async fn lines_ahead(&self) -> Vec<(Raw, Raw)>;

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

/// Holds no page text, so it can be logged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserError {
    #[error("the page could not be loaded ({0}); check the address and the connection, then try again")]
    Unreachable(NetworkFault),
    #[error("the page could not be loaded (its certificate is not trusted: {0}); enter nothing on this site")]
    Untrusted(CertificateFault),
    #[error("the page does not answer; reload it and try again")]
    Unresponsive,
    #[error("the page was closed or its process ended; reload it and try again")]
    Gone,
    #[error("the page could not be read ({0}); reload it and try again")]
    Unreadable(ReadFault),
    #[error("the page holds too much text to check, so nothing of it was sent")]
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkFault {
    #[error("the connection was refused")]
    Refused,
    #[error("the site does not answer")]
    NoAnswer,
    #[error("its name is not known")]
    UnknownName,
    #[error("that kind of address or port cannot be opened")]
    BarredAddress,
    #[error("the file could not be fetched or saved")]
    Download,
    #[error("the connection failed")]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CertificateFault {
    #[error("it is for another site")]
    OtherSite,
    #[error("it is out of date, or this computer's clock is wrong")]
    OutOfDate,
    #[error("no known authority has signed it")]
    UnknownAuthority,
    #[error("it is withdrawn or too weak")]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadFault {
    #[error("its structure is not understood")]
    Malformed,
    #[error("it keeps loading anew")]
    KeepsReloading,
    #[error("it is not a web page")]
    NotAPage,
}

/// Why an action did not happen. The planner is told, and the task goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ActionError {
    #[error("the target is no longer on the page")]
    Gone,
    #[error("the target has changed since it was listed")]
    Changed,
    #[error("the form's values changed after the user approved them")]
    Lapsed,
    #[error("something covers the target; close or dismiss that first")]
    Covered,
    #[error("the target is not visible")]
    Hidden,
    #[error("the target is disabled")]
    Disabled,
    #[error("the target would not take or keep the focus")]
    Unfocused,
    #[error("the target is not a field that takes text")]
    NotEditable,
    #[error("the field is read-only; clicking it may open a picker")]
    ReadOnly,
    #[error("the field wants another format: YYYY-MM-DD for a date, HH:MM for a time")]
    BadFormat,
    #[error("the page did not take it: reading back shows something else")]
    NoEffect,
    #[error("there is nothing further in that direction")]
    AtEnd,
    #[error("there is no such tab, or it is the only one")]
    NoSuchTab,
    #[error("the page did not answer in time")]
    Silent,
    #[error("the page got the input and then stopped answering; it may have taken effect, so do not repeat it")]
    Unconfirmed,
    #[error("the page holds more than can be read")]
    TooLarge,
    #[error("the page could not carry it out")]
    Broken,
}
