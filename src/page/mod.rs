//! The page as it really is. Nothing here can be serialised or printed.

mod browser;
mod geometry;
mod origin;
mod raw;
mod structure;

pub use browser::{Browser, BrowserError, Dialog, DialogKind, Reach};
pub use geometry::Rect;
pub use origin::Origin;
pub use raw::{Raw, Snapshot};
pub use structure::{Field, FieldKind, Handle, Line, Node, RawPage, RawTab, Region, RegionKind, Slice, Word};
