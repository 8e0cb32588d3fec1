//! Values that the user corrects on an approval's card. Each is typed at once, and the card comes back with it.

use super::execution::{ActionReport, ActionResult, NotExecuted};
use super::local_page::LocalPage;
use super::{Task, lock};
use crate::consent::{Consent, PrivateInput};
use crate::guard::Mode;
use crate::page::ActionError;
use crate::protocol::{Action, Category, Proposal};
use crate::sanitize::GivenValue;

impl Task {
    pub(super) async fn act_on_page(
        &mut self,
        proposal: &Proposal,
        local_page: &LocalPage,
        mode: Mode,
    ) -> ActionResult {
        let mut is_corrected = false;
        loop {
            let corrected = self.corrected(proposal, local_page);
            match self.try_on_page(&corrected, local_page, mode).await {
                Err(NotExecuted::Corrected(inputs)) => {
                    for input in inputs {
                        let report = self.write_correction(input, local_page, mode).await?;
                        if !report.is_ok() {
                            return Ok(report);
                        }
                    }
                }
                Ok(ActionReport { message: None, .. }) if is_corrected => {
                    return Ok(ActionReport::success("The user has corrected a value first. Leave it as it is"));
                }
                ended => return ended,
            }
            is_corrected = true;
        }
    }

    /// So that the rest of the reply does not write the old values again.
    fn corrected(&self, proposal: &Proposal, local_page: &LocalPage) -> Proposal {
        let mut proposal = proposal.clone();
        let correct = |id: &String, text: &mut String| {
            self.corrections
                .get(&local_page.targets.0[id].node.handle)
                .inspect(|correction| text.clone_from(correction));
        };
        for action in [&mut proposal.action].into_iter().chain(proposal.then.iter_mut().flatten()) {
            match action {
                Action::Type { target_id, text } | Action::Set { target_id, value: text } => correct(target_id, text),
                Action::Fill { fields } => {
                    fields.iter_mut().for_each(|field| correct(&field.target_id, &mut field.text))
                }
                _ => {}
            }
        }
        proposal
    }

    async fn write_correction(
        &mut self,
        input: Consent<PrivateInput>,
        local_page: &LocalPage,
        mode: Mode,
    ) -> ActionResult {
        let id = input.subject().field.and_then(|field| local_page.id_of(field)).ok_or(ActionError::Gone)?;
        let (field, text) = (&local_page.targets.0[id].node, &input.subject().value);
        let given = GivenValue { text, category: Category::Private, date: None, label: "", is_distinctive: true };
        let text = if text.is_empty() {
            String::new()
        } else {
            lock(&self.shared.sanitizer).vault.add_given(given, &field.origin)
        };
        self.corrections.insert(field.handle, text.clone());
        self.write_input(&Action::Type { target_id: id.clone(), text }.into(), local_page, mode, input).await
    }
}
