//! The one door out.

mod received;
mod sealed;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};

pub use received::{Unfit, admit};
pub use sealed::Sealed;

use crate::language::{say, say_with};
use crate::protocol::{Category, PlanRequest};
use crate::sanitize::{Picture, SafePage, Vault, free_strings};

/// A finding below this confidence is hidden like any other, but others like it may have been missed.
const DOUBTFUL: f32 = 0.35;
const DOUBT: &str =
    "Some text was hard to judge. It is hidden, but text like it may not be: look at the picture first.";

/// One task's gate. It remembers what the user has been asked.
#[derive(Default)]
pub struct Gate {
    accepted: HashSet<String>,
}

pub enum Verdict {
    Allow { sealed: Sealed, reason: String },
    Ask { held: Held, reason: String },
    Block { reason: String },
}

/// A checked request that waits for the user's word.
pub struct Held {
    sealed: Sealed,
    causes: Vec<String>,
}

impl Held {
    /// What would be sent, to show the user.
    pub fn request(&self) -> &PlanRequest {
        self.sealed.request()
    }
}

impl Gate {
    pub fn review(&mut self, page: SafePage, vault: &Vault) -> Verdict {
        let doubt = page
            .decisions()
            .masks
            .iter()
            .any(|mask| mask.detection.confidence < DOUBTFUL)
            .then(|| say(DOUBT).to_owned());
        let causes: Vec<_> =
            page.warnings().iter().cloned().chain(doubt).filter(|cause| !self.accepted.contains(cause)).collect();
        let (mut request, picture) = page.into_parts();

        let residue = residue(&request, vault);
        if !residue.is_empty() {
            let kinds = residue.iter().map(Category::to_string).collect::<Vec<_>>().join(", ");
            return Verdict::Block {
                reason: say_with("A known value ({0}) was still in the request, so nothing was sent.", &[&kinds]),
            };
        }
        let painted = picture.is_some();
        request.screenshot = picture.filter(Picture::is_painted).and_then(|picture| picture.encode().ok());
        let of_picture = match (painted, &request.screenshot) {
            (false, _) => say("no picture goes with it"),
            (true, None) => say("the picture could not be verified and is left out"),
            (true, Some(_)) => say("every mask is painted"),
        };
        let hidden = request.redactions.values().sum::<u32>().to_string();
        let reason = match request.revealed.len() {
            0 => say_with("{0} hidden; no known value is left in the text, and {1}.", &[&hidden, of_picture]),
            shown => say_with(
                "{0} hidden; no known value is left in the text but the {2} that you revealed, and {1}.",
                &[&hidden, of_picture, &shown.to_string()],
            ),
        };
        let sealed = Sealed::new(request);
        if causes.is_empty() {
            Verdict::Allow { sealed, reason }
        } else {
            Verdict::Ask { reason: causes.join(" "), held: Held { sealed, causes } }
        }
    }

    /// The user has agreed: the same causes are not asked about again in this task.
    pub fn release(&mut self, held: Held) -> Sealed {
        self.accepted.extend(held.causes);
        held.sealed
    }
}

/// The kinds of known value that any of the request's strings still holds.
fn residue(request: &PlanRequest, vault: &Vault) -> BTreeSet<Category> {
    let mut json = serde_json::to_value(request).expect("a request's keys are strings");
    let mut found = BTreeSet::new();
    // Only in this field may a value stand, and only as the user saw it.
    let approved = vault.revealed();
    if let Some(revealed) = json["revealed"].as_object_mut() {
        revealed.retain(|placeholder, value| approved.get(placeholder).map(String::as_str) != value.as_str());
        found.extend((!revealed.is_empty()).then_some(Category::Private));
    }
    free_strings(&mut json, &mut |text| found.extend(vault.residue(text)));
    found
}
