//! Why a planner cannot be set up, or gave no action. Nothing here holds a key or a text of a model's.

use super::optional_parts::OptionalPart;
use crate::language::tr;

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    /// The planner is told, and may try again. Any other error ends the task.
    #[error(transparent)]
    Malformed(#[from] ReplyFault),
    #[error("{}", tr!("plan-service", peer, url, fault))]
    Service { peer: Peer, url: String, fault: ServiceFault },
    #[error("{}", tr!("plan-declined", provider))]
    Declined { provider: &'static str },
    #[error("{0:#}")]
    Setup(#[from] anyhow::Error),
}

/// Why a reply holds no single valid action.
#[derive(Debug, thiserror::Error)]
pub enum ReplyFault {
    #[error("{}", tr!("reply-empty-or-too-long"))]
    EmptyOrTooLong,
    #[error("{}", tr!("reply-unfinished"))]
    Unfinished,
    #[error("{}", tr!("reply-no-action"))]
    NoAction,
    #[error("{}", tr!("reply-several-actions"))]
    SeveralActions,
    #[error("{}", tr!("reply-missing-field", field = _0))]
    MissingField(String),
    #[error("{}", tr!("reply-invalid-action"))]
    InvalidAction,
    /// In an operator's server's words.
    #[error("{0}")]
    FromServer(String),
}

/// In English, each completes a sentence that begins with the service's name.
#[derive(Debug, thiserror::Error)]
pub enum ServiceFault {
    #[error("{}", tr!("service-unreachable", cause, setting))]
    Unreachable { cause: String, setting: SettingSource },
    #[error("{}", tr!("service-timeout", count))]
    Timeout { count: u64 },
    #[error("{}", tr!("service-broke-off", setting = _0))]
    BrokeOff(SettingSource),
    #[error("{}", tr!("service-other-api", setting = _0))]
    OtherApi(SettingSource),
    #[error("{}", tr!("service-no-such-route", setting = _0))]
    NoSuchRoute(SettingSource),
    #[error("{}", tr!("service-redirects", setting = _0))]
    Redirects(SettingSource),
    #[error("{}", tr!("service-wrong-key", status, setting))]
    WrongKey { status: u16, setting: SettingSource },
    #[error("{}", tr!("service-no-such-model", setting = _0))]
    NoSuchModel(SettingSource),
    #[error("{}", tr!("service-model-not-pulled"))]
    ModelNotPulled,
    #[error("{}", tr!("service-too-little-memory"))]
    TooLittleMemory,
    #[error("{}", tr!("service-quota-used-up"))]
    QuotaUsedUp,
    #[error("{}", tr!("service-daily-quota-used-up"))]
    DailyQuotaUsedUp,
    #[error("{}", tr!("service-page-too-long"))]
    PageTooLong,
    #[error("{}", tr!("service-request-too-large"))]
    RequestTooLarge,
    #[error("{}", tr!("service-rate-limited", when = _0))]
    RateLimited(RetryTime),
    #[error("{}", tr!("service-overloaded", status, when))]
    Overloaded { status: u16, when: RetryTime },
    #[error("{}", tr!("service-refused", status, setting))]
    Refused { status: u16, setting: SettingSource, parts: Vec<OptionalPart> },
    #[error("{}", tr!("service-needs-workspace"))]
    NeedsWorkspace,
    /// In an operator's server's words.
    #[error("{}", tr!("service-says", message = _0))]
    Says(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RetryTime {
    #[error("{}", tr!("retry-later"))]
    Later,
    #[error("{}", tr!("retry-in-seconds", count = _0))]
    InSeconds(u64),
}

/// Whom a request went to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Peer {
    #[error("{0}")]
    Provider(&'static str),
    /// The one in the settings.
    #[error("{}", tr!("peer-server"))]
    Server,
    /// The one that `--server` names.
    #[error("{}", tr!("peer-planner"))]
    Planner,
}

/// Where the user can correct an address, a model or a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingSource {
    /// Or a flag.
    #[error("{0}")]
    Variable(&'static str),
    #[error("{}", tr!("source-saved-address"))]
    SavedAddress,
    #[error("{}", tr!("source-saved-model"))]
    SavedModel,
    #[error("{}", tr!("source-saved-key"))]
    SavedKey,
    #[error("{}", tr!("source-model-name"))]
    ModelName,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("{}", tr!("setup-unknown-planner", name, known))]
    UnknownPlanner { name: String, known: String },
    #[error("{}", tr!("setup-no-address", setting = _0))]
    NoAddress(SettingSource),
    #[error("{}", tr!("setup-not-a-web-address", setting = _0))]
    NotAWebAddress(SettingSource),
    #[error("{}", tr!("setup-bad-key", setting = _0))]
    BadKey(SettingSource),
    #[error("{}", tr!("setup-no-https"))]
    NoHttps,
}
