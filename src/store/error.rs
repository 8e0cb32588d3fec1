//! Why a stored file or a key cannot be read, written or changed. None quotes a stored value but a mistake in the settings.

use std::io;
use std::path::PathBuf;

use crate::language::tr;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", tr!("store-no-home"))]
    NoHome,
    #[error("{}", tr!("store-unwritable", path = path.display(), cause))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{}", tr!("store-unreadable", path = path.display(), cause))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}", tr!("store-too-large", path = path.display(), most))]
    TooLarge { path: PathBuf, most: u64 },
    #[error("{}", tr!("store-not-utf8", path = path.display(), line))]
    NotUtf8 { path: PathBuf, line: usize },
    #[error("{}", tr!("store-malformed", path = path.display(), line, column))]
    Malformed { path: PathBuf, line: usize, column: usize },
    #[error("{}", tr!("store-newer", path = path.display()))]
    Newer { path: PathBuf },
    #[error("{}", tr!("store-gone", path = path.display()))]
    Gone { path: PathBuf },
    #[error("{}", tr!("store-bad-setting", path = path.display(), line, mistake))]
    BadSetting { path: PathBuf, line: usize, mistake: String },
    #[error("{}", tr!("store-newer-settings", path = path.display()))]
    NewerSettings { path: PathBuf },
    #[error("{}", tr!("store-audit-unusable", path = path.display(), cause))]
    AuditUnusable { path: PathBuf, cause: anyhow::Error },
    #[error("{}", tr!("store-newer-audit"))]
    NewerAudit,
    #[error("{}", tr!("store-audit-cut-short"))]
    AuditCutShort,
    #[error("{}", tr!("store-bookmark-too-long"))]
    BookmarkTooLong,
    #[error("{}", tr!("store-too-many-bookmarks", most))]
    TooManyBookmarks { most: usize },
    #[error("{}", tr!("store-too-many-passwords", most))]
    TooManyPasswords { most: usize },
    #[error("{}", tr!("store-not-passwords", path = path.display()))]
    NotPasswords { path: PathBuf },
    #[error("{}", tr!("store-too-many-marks", most))]
    TooManyMarks { most: usize },
    #[error("{}", tr!("store-too-many-false-alarms", most))]
    TooManyFalseAlarms { most: usize },
    #[error("{}", tr!("store-too-many-people", most))]
    TooManyPeople { most: usize },
    #[error("{}", tr!("store-bad-person-name", most))]
    BadPersonName { most: usize },
    #[error("{}", tr!("store-not-a-document"))]
    NotADocument,
    #[error("{}", tr!("store-document-unplaced", most))]
    DocumentUnplaced { most: usize },
    #[error("{}", tr!("store-profile-full"))]
    ProfileFull,
    #[error("{}", tr!("store-not-a-profile", path = path.display()))]
    NotAProfile { path: PathBuf },
    #[error("{}", tr!("store-profile-damaged", path = path.display()))]
    ProfileDamaged { path: PathBuf },
    #[error("{}", tr!("store-short-passphrase"))]
    ShortPassphrase,
    #[error("{}", tr!("store-no-profile-key"))]
    NoProfileKey,
    #[error("{}", tr!("store-key-too-costly"))]
    KeyTooCostly,
    #[error("{}", tr!("store-key-underivable", cause = _0))]
    KeyUnderivable(argon2::Error),
    #[error("{}", tr!("store-unencryptable"))]
    Unencryptable,
}

/// About a provider's key and address.
#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("{}", tr!("key-not-in-keyring"))]
    NotInKeyring,
    #[error("{}", tr!("key-keyring-locked"))]
    KeyringLocked,
    #[error("{}", tr!("key-profile-locked"))]
    ProfileLocked,
    #[error("{}", tr!("key-not-in-profile"))]
    NotInProfile,
    #[error("{}", tr!("key-not-forgotten"))]
    NotForgotten,
    #[error("{}", tr!("key-too-long"))]
    TooLong,
    #[error("{}", tr!("key-bad-character"))]
    BadCharacter,
    #[error("{}", tr!("key-not-a-web-address"))]
    NotAWebAddress,
    #[error("{}", tr!("key-secret-in-address"))]
    SecretInAddress,
    #[error("{}", tr!("key-of-old-address"))]
    OfOldAddress,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingMistake {
    #[error("{}", tr!("mistake-mode"))]
    Mode,
    #[error("{}", tr!("mistake-privacy"))]
    Privacy,
    #[error("{}", tr!("mistake-language", known))]
    Language { known: String },
    #[error("{}", tr!("mistake-search"))]
    Search,
    #[error("{}", tr!("mistake-site", typed = _0))]
    Site(String),
}
