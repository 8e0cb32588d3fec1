//! Shows a planner the values that the user lets it see, and keeps them from any other.

use super::execution::{ActionReport, ActionResult};
use super::observation::Recipient;
use super::step_problem::NotDone;
use super::{Task, lock};

impl Task {
    pub(super) async fn reveal(&mut self, placeholders: &[String], reason: &str) -> ActionResult {
        let (wanted, is_barred) = {
            let vault = &lock(&self.shared.sanitizer).vault;
            let wanted = vault.to_reveal(placeholders, reason, &self.recipient.title)?;
            let is_barred = vault.is_barred(&wanted);
            (wanted, is_barred)
        };
        if !wanted.is_empty() {
            // A piece of a secret gets the same answer as a no, since any other would say what the placeholder holds.
            let consent = if is_barred { None } else { self.shared.consent(&self.agent, wanted).await };
            let Some(consent) = consent else {
                return Ok(ActionReport::failure(NotDone::NotRevealed));
            };
            lock(&self.shared.sanitizer).vault.reveal(consent);
        }
        Ok(ActionReport::success("The user agreed; the values are listed as revealed"))
    }

    /// Invariant 9: another planner gets neither what was revealed, nor the words of the one that saw it.
    pub(super) fn switch_planner(&mut self, recipient: &Recipient) {
        let is_same =
            (&recipient.title, &recipient.destination) == (&self.recipient.title, &self.recipient.destination);
        self.recipient = recipient.clone();
        if is_same {
            return;
        }
        let sanitizer = &mut *lock(&self.shared.sanitizer);
        sanitizer.forget_sent();
        self.authored.forget_sent();
        if sanitizer.vault.conceal() {
            self.history.drop_own_words();
            self.authored = Default::default();
        }
    }
}
