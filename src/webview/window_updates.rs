//! What the page view tells the window.

use serde::Serialize;
use url::{Host, Url};

use super::orders::MissingFeature;
use super::permissions::Permission;
use crate::engine::Download;
use crate::page::{ActionError, BrowserError, DocumentLock, Origin, Raw, RawTable, Rect};
use crate::protocol::ExportFormat;

pub enum ViewEvent {
    Changed(Box<PageState>),
    /// How many matches a search of the page has.
    Found(u32),
    Download(Download),
    FileDropped(std::path::PathBuf),
    /// From the context menu of a table.
    ExportWanted(Result<RawTable, ActionError>, ExportFormat),
    /// From the context menu, with the words that it was opened on.
    AskedAbout(Raw),
    /// The same, with their element's place unless they are a selection.
    HideWanted(Raw, Option<Rect>),
    /// The user has sent a password that they typed.
    SignedIn {
        origin: Origin,
        username: Raw,
        password: Raw,
    },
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
    /// Of the document that is shown.
    pub origin: Origin,
    /// The hosts of those that were blocked in it.
    pub trackers: Vec<String>,
    pub lacks: Option<MissingFeature>,
    pub zoom: f64,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    /// Why the last load failed.
    pub error: Option<BrowserError>,
    pub lock: Option<DocumentLock>,
    pub tabs: Vec<TabState>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TabState {
    pub id: u32,
    pub title: String,
    pub active: bool,
    pub loading: bool,
    /// The agent is at work in it.
    pub worked: bool,
    #[serde(skip)]
    pub url: String,
    /// It shows the page at that address.
    #[serde(skip)]
    pub has_come: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl Security {
    pub fn of(url: &str, is_mixed: bool, has_trusted_certificate: bool) -> Self {
        let Ok(url) = Url::parse(url) else { return Self::Unknown };
        match (url.scheme(), url.host()) {
            ("https", _) if is_mixed => Self::Mixed,
            ("https", _) if has_trusted_certificate => Self::Encrypted,
            ("http", Some(Host::Domain("localhost"))) => Self::Local,
            ("http", Some(Host::Ipv4(ip))) if ip.is_loopback() => Self::Local,
            ("http", Some(Host::Ipv6(ip))) if ip.is_loopback() => Self::Local,
            ("http", _) => Self::Plain,
            _ => Self::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_and_unmixed_page_counts_as_encrypted() {
        for (url, is_mixed, is_trusted, security) in [
            ("https://bank.example", false, true, Security::Encrypted),
            ("https://bank.example", true, true, Security::Mixed),
            ("https://bank.example", false, false, Security::Unknown),
            ("http://localhost.example", false, false, Security::Plain),
            ("http://[::1]:8000", false, false, Security::Local),
            ("about:blank", false, true, Security::Unknown),
        ] {
            assert_eq!(Security::of(url, is_mixed, is_trusted), security, "{url}");
        }
    }
}
