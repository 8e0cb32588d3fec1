//! The page as it really is. Its text and pixels can be neither serialised nor printed.

mod browser;
mod element_info;
mod errors;
mod geometry;
mod origin;
mod raw;
mod raw_page;
mod raw_table;
mod user_marks;

pub use browser::{
    Browser, CaptureRange, Dialogs, Gesture, GestureKind, Navigation, NavigationKind, PageEvent, PageQuestion,
    QuestionId,
};
pub use element_info::{ElementInfo, Examined, Form, FormEntry};
pub use errors::{ActionError, AlignmentError, BrowserError, CertificateFault, NetworkFault, ReadFault};
pub use geometry::Rect;
pub use origin::{Origin, without_query};
pub use raw::{Raw, Snapshot};
pub use raw_page::{
    DocumentLock, Draft, Field, FieldKind, FrameId, Handle, Line, Markup, Node, RawPage, RawTab, Region, RegionKind,
    Slice, Word,
};
pub use raw_table::{RawTable, TablesOfFrame};
pub use user_marks::{Anchor, MarkScope, MarkedRects, UserMark, host_of, is_on_site, site_of};
