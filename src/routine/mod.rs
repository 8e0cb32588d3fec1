//! Routines: tasks that are kept as steps, and done again with no model. `docs/routines.md` describes them.

mod error;
mod format;
mod journal;
mod landmark_writer;
mod library;
mod look;
mod pattern;
mod recording;
mod row_checks;
mod rows;
mod template;
#[cfg(test)]
mod tests;
mod trail;
mod wording;

pub use error::RoutineError;
pub use format::{Exported, Landmark, Routine, Source, Step, ValueKind, Variable, Verb};
pub use journal::{Journal, RowState};
pub use landmark_writer::LandmarkWriter;
pub use library::{Library, tidy_name};
pub use look::{Look, Misfit};
pub use pattern::Pattern;
pub use recording::{Recording, renumbered};
pub use row_checks::parse_tick;
pub use rows::{Batch, Row};
pub use template::{Piece, pieces};
pub use trail::{Done, Trail};

const MOST_ROUTINES: usize = 500;
const MOST_STEPS: usize = 500;
const MOST_ROWS: usize = 10_000;
/// In letters.
const LONGEST_NAME: usize = 100;
