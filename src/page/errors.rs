//! Why a page cannot be read, or an action on it did not happen. None holds page text, so all can be logged.

use crate::language::tr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserError {
    #[error("{}", tr!("page-unreachable", cause = _0))]
    Unreachable(NetworkFault),
    #[error("{}", tr!("page-untrusted", cause = _0))]
    Untrusted(CertificateFault),
    #[error("{}", tr!("page-unresponsive"))]
    Unresponsive,
    #[error("{}", tr!("page-needs-sign-in"))]
    NeedsSignIn,
    #[error("{}", tr!("page-gone"))]
    Gone,
    #[error("{}", tr!("page-browser-ended"))]
    BrowserEnded,
    #[error("{}", tr!("page-unreadable", cause = _0))]
    Unreadable(ReadFault),
    #[error("{}", tr!("page-too-large"))]
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkFault {
    #[error("{}", tr!("network-refused"))]
    Refused,
    #[error("{}", tr!("network-no-answer"))]
    NoAnswer,
    #[error("{}", tr!("network-unknown-name"))]
    UnknownName,
    #[error("{}", tr!("network-barred-address"))]
    BarredAddress,
    #[error("{}", tr!("network-download"))]
    Download,
    #[error("{}", tr!("network-other"))]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CertificateFault {
    #[error("{}", tr!("certificate-other-site"))]
    OtherSite,
    #[error("{}", tr!("certificate-out-of-date"))]
    OutOfDate,
    #[error("{}", tr!("certificate-unknown-authority"))]
    UnknownAuthority,
    #[error("{}", tr!("certificate-other"))]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadFault {
    #[error("{}", tr!("read-malformed"))]
    Malformed,
    #[error("{}", tr!("read-keeps-reloading"))]
    KeepsReloading,
    #[error("{}", tr!("read-not-a-page"))]
    NotAPage,
}

/// Why masks cannot be trusted on this screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlignmentError {
    #[error("{}", tr!("alignment-unchecked"))]
    Unchecked,
    #[error("{}", tr!("alignment-off", count))]
    Off { count: u32 },
}

/// Why an action did not happen. The planner is told, and the task goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ActionError {
    #[error("{}", tr!("action-error-gone"))]
    Gone,
    #[error("{}", tr!("action-error-changed"))]
    Changed,
    #[error("{}", tr!("action-error-lapsed"))]
    Lapsed,
    #[error("{}", tr!("action-error-covered"))]
    Covered,
    #[error("{}", tr!("action-error-hidden"))]
    Hidden,
    #[error("{}", tr!("action-error-disabled"))]
    Disabled,
    #[error("{}", tr!("action-error-unfocused"))]
    Unfocused,
    #[error("{}", tr!("action-error-not-editable"))]
    NotEditable,
    #[error("{}", tr!("action-error-read-only"))]
    ReadOnly,
    #[error("{}", tr!("action-error-bad-format"))]
    BadFormat,
    #[error("{}", tr!("action-error-no-effect"))]
    NoEffect,
    #[error("{}", tr!("action-error-partly-typed"))]
    PartlyTyped,
    #[error("{}", tr!("action-error-at-end"))]
    AtEnd,
    #[error("{}", tr!("action-error-no-such-tab"))]
    NoSuchTab,
    #[error("{}", tr!("action-error-silent"))]
    Silent,
    #[error("{}", tr!("action-error-unconfirmed"))]
    Unconfirmed,
    #[error("{}", tr!("action-error-too-large"))]
    TooLarge,
    #[error("{}", tr!("action-error-too-large-to-drop"))]
    TooLargeToDrop,
    #[error("{}", tr!("action-error-broken"))]
    Broken,
}
