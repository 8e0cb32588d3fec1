//! The reasons for which an action is refused.

use crate::language::tr;
use crate::page::ActionError;
use crate::protocol::Category;
use crate::sanitize::{OwnWords, PlaceholderError};

/// Why the guard lets an action go no further. The planner is told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", tr!("refusal-field-count", most))]
    FieldCount { most: usize },
    #[error("{}", tr!("refusal-too-many-actions", most))]
    TooManyActions { most: usize },
    #[error("{}", tr!("refusal-unlisted-target"))]
    UnlistedTarget,
    #[error("{}", tr!("refusal-text-too-long", most))]
    TextTooLong { most: usize },
    #[error("{}", tr!("refusal-spells-out-number", category = _0))]
    SpellsOutNumber(Category),
    #[error("{}", tr!("refusal-suggest-mode"))]
    SuggestMode,
    #[error("{}", tr!("refusal-no-page-action"))]
    NoPageAction,
    #[error("{}", tr!("refusal-unknown-target"))]
    UnknownTarget,
    #[error("{}", tr!("refusal-unknown-tab"))]
    UnknownTab,
    #[error("{}", tr!("refusal-secret-field"))]
    SecretField,
    #[error("{}", tr!("refusal-not-a-field"))]
    NotAField,
    #[error("{}", tr!("refusal-no-room"))]
    NoRoom,
    #[error("{}", tr!("refusal-respelled"))]
    Respelled,
    #[error("{}", tr!("refusal-not-true-or-false"))]
    NotTrueOrFalse,
    #[error("{}", tr!("refusal-not-a-number"))]
    NotANumber,
    #[error("{}", tr!("refusal-file-field"))]
    FileField,
    #[error("{}", tr!("refusal-no-such-option"))]
    NoSuchOption,
    #[error("{}", tr!("refusal-option-gone"))]
    OptionGone,
    #[error("{}", tr!("refusal-placeholder-not-alone"))]
    PlaceholderNotAlone,
    #[error("{}", tr!("refusal-focus-unreadable"))]
    FocusUnreadable,
    #[error("{}", tr!("refusal-keys-edit-unseen"))]
    KeysEditUnseen,
    #[error("{}", tr!("refusal-nothing-to-find"))]
    NothingToFind,
    #[error("{}", tr!("refusal-too-many-finds"))]
    TooManyFinds,
    #[error("{}", tr!("refusal-drag-across-frames"))]
    DragAcrossFrames,
    #[error("{}", tr!("refusal-invalid-link"))]
    InvalidLink,
    #[error("{}", tr!("refusal-invalid-address"))]
    InvalidAddress,
    #[error("{}", tr!("refusal-barred-scheme"))]
    BarredScheme,
    #[error("{}", tr!("refusal-placeholder-in-host"))]
    PlaceholderInHost,
    #[error("{}", tr!("refusal-no-file-picked"))]
    NoFilePicked,
    #[error("{}", tr!("refusal-upload-submits"))]
    UploadSubmits,
    #[error(transparent)]
    Placeholder(#[from] PlaceholderError),
    #[error(transparent)]
    Action(#[from] ActionError),
}

impl OwnWords for Refusal {}
