//! The page as it really is. Nothing here can be serialised or printed.

mod browser;
mod element_info;
mod geometry;
mod origin;
mod raw;
mod raw_page;
mod user_marks;

pub use browser::{
    ActionError, Browser, BrowserError, CaptureRange, CertificateFault, Dialogs, Navigation, NavigationKind,
    NetworkFault, PageEvent, PageQuestion, QuestionId, ReadFault,
};
pub use element_info::{ElementInfo, Examined, Form, FormEntry};
pub use geometry::Rect;
pub use origin::{Origin, without_query};
pub use raw::{Raw, Snapshot};
pub use raw_page::{
    Draft, Field, FieldKind, Handle, Line, Markup, Node, RawPage, RawTab, Region, RegionKind, Slice, Word,
};
pub use user_marks::{Anchor, MarkScope, MarkedRects, UserMark, host_of, is_on_site, site_of};
