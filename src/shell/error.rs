//! What the window itself refuses, or cannot do.

use crate::language::tr;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("{}", tr!("address-invalid"))]
    InvalidAddress,
    #[error("{}", tr!("demo-failed"))]
    DemoFailed,
    #[error("{}", tr!("window-failed"))]
    NoWindow,
    #[error("{}", tr!("other-browser-none"))]
    NoOtherBrowser,
    #[error("{}", tr!("sites-taken"))]
    SiteDataTaken,
    #[error("{}", tr!("sites-unkept"))]
    SiteDataUnkept,
    #[error("{}", tr!("marks-word-length"))]
    WordLength,
    #[error("{}", tr!("marks-no-site"))]
    NoSiteToMark,
    #[error("{}", tr!("marks-not-a-site"))]
    NotASite,
    #[error("{}", tr!("settings-keyless"))]
    NoKey,
    #[error("{}", tr!("settings-addressless"))]
    NoAddress,
    #[error("{}", tr!("model-unusable", planner, variable))]
    UnusablePlanner { planner: String, variable: &'static str },
    #[error("{}", tr!("file-unsaved", path = _0))]
    Unsaved(String),
}
