//! The page as it really is. Nothing here can be serialised or printed.

mod browser;
mod examined;
mod geometry;
mod marking;
mod origin;
mod raw;
mod structure;

pub use browser::{
    Browser, BrowserError, Dialogs, Interruption, Miss, Navigation, NavigationKind, PageQuestion, QuestionId, Reach,
};
pub use examined::{Entry, Examined, Facts, Form};
pub use geometry::Rect;
pub use marking::{Anchor, Marked, Marking, Scope, host_of, is_on_site, site_of};
pub use origin::{Origin, without_query};
pub use raw::{Raw, Snapshot};
pub use structure::{
    Draft, Field, FieldKind, Handle, Line, Markup, Node, RawPage, RawTab, Region, RegionKind, Slice, Word,
};
