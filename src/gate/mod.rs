//! The one door out.

mod sealed;
mod server_check;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::mem::{Discriminant, discriminant};

pub use sealed::Sealed;
pub use server_check::{InvalidRequest, seal_received};

use crate::consent::{Approval, ApprovalKind, Consent, NeedsApproval};
use crate::detect::Warning;
use crate::language::tr;
use crate::protocol::{Category, PlanRequest};
use crate::sanitize::{Outgoing, Picture, SafePage, Vault};

/// A finding below this confidence is hidden like any other, but others like it may have been missed.
const DOUBTFUL: f32 = 0.35;

/// One task's gate. It remembers what the user has been asked.
#[derive(Default)]
pub struct Gate {
    accepted: HashSet<Discriminant<Warning>>,
}

pub enum Verdict {
    Allow { sealed: Sealed, reason: String },
    Ask(HeldRequest),
    Block { reason: String },
}

/// A checked request that waits for the user's word.
pub struct HeldRequest {
    sealed: Sealed,
    warnings: Vec<Warning>,
    planner: String,
}

impl HeldRequest {
    /// What would be sent, to show the user.
    pub fn request(&self) -> &PlanRequest {
        self.sealed.request()
    }

    pub fn reason(&self) -> String {
        self.warnings.iter().map(Warning::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl NeedsApproval for HeldRequest {
    fn approval(&self) -> Approval {
        let (reason, destination) = (self.reason().into(), Some(self.planner.clone()));
        Approval { kind: ApprovalKind::Send, reason, destination, ..Approval::default() }
    }
}

/// A step on a fictional page, to try a planner with. It is part of the program, and holds nothing of the user's.
pub fn trial_request() -> Sealed {
    Sealed::new(serde_json::from_str(include_str!("../../assets/checks/trial-request.json")).expect("a valid request"))
}

impl Gate {
    /// `planner` is the title of whoever would get the request.
    pub fn review(&self, page: SafePage, vault: &Vault, planner: &str) -> Verdict {
        let is_doubtful = page.decisions().masks.iter().any(|mask| mask.detection.confidence < DOUBTFUL);
        let doubt = is_doubtful.then_some(Warning::DoubtfulFinding);
        let mut warnings: Vec<_> = page.warnings().iter().cloned().chain(doubt).collect();
        warnings.retain(|warning| !self.accepted.contains(&discriminant(warning)));
        let (request, picture) = page.into_parts(vault).expect("a page comes with its own vault");

        let mut residue = BTreeSet::new();
        let mut request = request.map_texts(&mut |text: Outgoing| {
            residue.extend(text.redacted_pieces().flat_map(|piece| vault.residue(piece)));
            text.into_string()
        });
        request.revealed = vault.revealed();
        if !residue.is_empty() {
            let kinds = residue.iter().map(Category::to_string).collect::<Vec<_>>().join(", ");
            return Verdict::Block { reason: tr!("gate-residue", kinds) };
        }
        let painted = picture.is_some();
        request.screenshot = picture.filter(Picture::is_painted).and_then(|picture| picture.encode().ok());
        let of_picture = match (painted, &request.screenshot) {
            (false, _) => tr!("gate-no-picture"),
            (true, None) => tr!("gate-picture-left-out"),
            (true, Some(_)) => tr!("gate-masks-painted"),
        };
        let hidden = request.redactions.values().sum::<u32>();
        let reason = match request.revealed.len() {
            0 => tr!("gate-passed", hidden, picture = of_picture),
            shown => tr!("gate-passed-with-revealed", hidden, picture = of_picture, shown),
        };
        let sealed = Sealed::new(request);
        if warnings.is_empty() {
            Verdict::Allow { sealed, reason }
        } else {
            Verdict::Ask(HeldRequest { sealed, warnings, planner: planner.into() })
        }
    }

    /// The same causes are not asked about again in this task.
    pub fn release(&mut self, consent: Consent<HeldRequest>) -> Sealed {
        let HeldRequest { sealed, warnings, .. } = consent.spend();
        self.accepted.extend(warnings.iter().map(discriminant));
        sealed
    }
}
