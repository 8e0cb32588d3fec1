//! Swaps personal data for placeholders and masks, and puts it back.

use crate::detect::{Detector, Findings};
use crate::page::{Field, Node, Origin, Raw, RawPage};
use crate::protocol::{Action, Category, Comparison, Detection};

/// The task so far, unsanitized. It is sanitized anew at each step, since more values are known by then.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub goal: Raw,
    /// Where the task began, which is where the goal's values may go.
    pub origin: Origin,
    pub model: Option<String>,
    /// Whether the planner takes pictures.
    pub pictures: bool,
    pub turns: Vec<Turn>,
}

/// One earlier step.
#[derive(Clone, Debug)]
pub struct Turn {
    /// As the model wrote it: its placeholders are real ones.
    pub action: Option<Action>,
    pub notes: Option<String>,
    /// The target's name as it was sent.
    pub target: Option<String>,
    pub ok: bool,
    /// Our own words. They may name placeholders, and hold no page text.
    pub message: Option<String>,
    /// Page text that goes after the message, such as a dialog's.
    pub quoted: Vec<(Raw, Origin)>,
    /// See `HistoryEntry::goal`.
    pub goal: Option<Raw>,
}

/// One task's placeholders and element ids.
#[derive(Default)]
pub struct Sanitizer {
    pub vault: Vault,
}

/// A request that is ready for the gate.
pub struct SafePage {}

/// What each id of a request stands for. It stays on the device.
#[derive(Debug, Default)]
pub struct Targets(pub std::collections::HashMap<String, Target>);

#[derive(Clone, Debug)]
pub struct Target {
    pub node: Node,
    /// Its real name: label and visible text.
    pub real_name: Raw,
    /// Its name as it was sent.
    pub sent_name: String,
    /// A select's options as they were sent, in the order of `Field::options`.
    pub sent_options: Vec<String>,
    /// A secret or card-number field, now or at any time in the task. Only the user types there.
    pub user_only: bool,
    pub search: bool,
}

impl SafePage {
    pub fn detections(&self) -> &[Detection] {
        todo!()
    }
}

impl Sanitizer {
    /// Fails, naming no value, where text could not be verified.
    pub fn sanitize(
        &mut self,
        detector: &Detector,
        page: RawPage,
        findings: &Findings,
        story: &Story,
    ) -> anyhow::Result<(SafePage, Targets)> {
        todo!()
    }
}

/// The placeholder map.
#[derive(Default)]
pub struct Vault {}

/// A text with its real values back in place.
#[derive(Clone, Debug)]
pub struct Restored {
    pub text: Raw,
    pub uses: Vec<Use>,
}

/// One placeholder in a restored text.
#[derive(Clone, Debug)]
pub struct Use {
    /// Without its part: `NAME_1`.
    pub placeholder: String,
    pub category: Category,
    /// What was put in its place.
    pub value: Raw,
    /// Where it may be written without approval.
    pub origins: Vec<Origin>,
}

/// Where a restored text is going, which decides its spelling.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// The user's eyes. An unknown placeholder stays as it is.
    User,
    /// Values are percent-encoded.
    Url,
    Field {
        field: &'a Field,
        label: &'a str,
    },
}

/// Why a placeholder cannot be used. Holds no value, so the planner may be told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(pub String);

impl Vault {
    /// Replaces placeholders and their parts in one pass. Refuses unknown ones and `[SECRET]`.
    pub fn restore(&self, text: &str, destination: Destination) -> Result<Restored, Unusable> {
        todo!()
    }

    /// Gives a value that was typed or seen at `origin` its placeholder, if its category has them.
    pub fn learn(&mut self, value: &Raw, category: Category, label: &str, origin: &Origin) -> Option<String> {
        todo!()
    }

    /// A sentence for the planner that names placeholders only. A literal operand must stand in `goal`.
    pub fn compare(&mut self, operation: Comparison, operands: &[String], goal: &Raw) -> Result<String, Unusable> {
        todo!()
    }
}
