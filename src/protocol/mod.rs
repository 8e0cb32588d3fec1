//! Wire types of `POST /plan`. Everything here is safe to serialise: raw text has no place in it.

mod action;
mod category;
mod privacy;
mod request;
mod rule;
mod server_replies;
mod text_visitor;

pub use action::{Action, Comparison, Direction, ExportFormat, FieldText, Key, ModelText, Proposal};
pub use category::{Category, Detection, Source};
pub use privacy::{Level, Privacy, Reason};
pub use request::{
    AttachmentListing, ColumnKind, ColumnListing, Context, Element, HistoryEntry, LegendEntry, OptionGroup,
    PictureLimit, PlanRequest, Screenshot, StepResult, Tab, TableListing, Viewport, WIRE_VERSION,
};
pub use rule::{KeepRule, Kept, Rule};
pub use server_replies::{Choice, Failure, FailureCode, Health, Models, PlanReply, Problem, Usage};
