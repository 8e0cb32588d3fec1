//! The one door out.

use crate::protocol::PlanRequest;
use crate::sanitize::{SafePage, Vault};

/// A request that the gate has checked. Nothing else can be sent.
pub struct Sealed {
    request: PlanRequest,
}

impl Sealed {
    pub(crate) fn request(&self) -> &PlanRequest {
        &self.request
    }

    /// The body of `POST /plan`, serialised once.
    pub(crate) fn bytes(&self) -> &[u8] {
        todo!()
    }

    #[cfg(test)]
    pub(crate) fn unchecked_for_test(request: PlanRequest) -> Self {
        Self { request }
    }
}

/// One task's gate. It remembers what the user has been asked.
#[derive(Default)]
pub struct Gate {}

pub enum Verdict {
    Allow { sealed: Sealed, reason: String },
    Ask { held: Held, reason: String },
    Block { reason: String },
}

/// A checked request that waits for the user's word.
pub struct Held {}

impl Held {
    /// What would be sent, to show the user.
    pub fn request(&self) -> &PlanRequest {
        todo!()
    }
}

impl Gate {
    pub fn review(&mut self, page: SafePage, vault: &Vault) -> Verdict {
        todo!()
    }

    /// The user has agreed: the same causes are not asked about again in this task.
    pub fn release(&mut self, held: Held) -> Sealed {
        todo!()
    }
}
