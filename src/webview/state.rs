//! What the page view tells the window.

use serde::Serialize;

use crate::page::{BrowserError, Origin};

pub enum ViewEvent {
    Changed(PageState),
    /// How many matches a search of the page has.
    Found(u32),
    Download(Download),
    /// `None` when the question no longer stands.
    Permission(Option<Permission>),
    /// Where the link under the pointer leads. Empty over anything else.
    Pointed(String),
}

/// The tab in front, and the list of all.
#[derive(Clone, Default)]
pub struct PageState {
    pub url: String,
    pub title: String,
    pub loading: bool,
    pub progress: f64,
    pub security: Security,
    pub zoom: f64,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    /// Why the last load failed.
    pub error: Option<BrowserError>,
    pub tabs: Vec<TabState>,
}

#[derive(Clone, Serialize)]
pub struct TabState {
    pub id: u32,
    pub title: String,
    pub active: bool,
    pub loading: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Security {
    /// No page has come yet.
    #[default]
    Unknown,
    Encrypted,
    /// The page is encrypted, and something in it is not.
    Mixed,
    Plain,
    /// It comes from this computer.
    Local,
}

#[derive(Clone, Serialize)]
pub struct Download {
    pub id: u32,
    pub name: String,
    pub progress: f64,
    pub stage: DownloadStage,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DownloadStage {
    Running,
    Saved,
    Cancelled,
    Failed,
}

pub struct Permission {
    /// An answer names its question, so that a late click cannot answer the next one.
    pub id: u32,
    pub origin: Origin,
    pub kind: PermissionKind,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PermissionKind {
    Location,
    Notifications,
    Camera,
    Microphone,
    CameraAndMicrophone,
    Screen,
    Cookies,
}
