//! Judges a key press.

use super::activation::Trigger;
use super::control_risk::{of_choice, of_toggle};
use super::review::Reviewer;
use super::{Objection, Operation, Refusal};
use crate::detect::text::{FieldPurpose, field_purpose};
use crate::page::{Examined, Field, FieldKind};
use crate::protocol::Key;

/// Arrow keys count their values up and down.
const STEPPED: [&str; 6] = ["number", "date", "time", "datetime-local", "month", "week"];

impl Reviewer<'_> {
    pub fn press(&mut self, key: Key, id: Option<&String>) -> Result<Operation, Objection> {
        let examined = self.target(id)?;
        if self.is_secret_field(examined) && !matches!(key, Key::Tab | Key::Enter | Key::Escape) {
            return Err(Objection::Refused(Refusal::SecretField));
        }
        // A closed shadow root or a silent frame could hold a secret field or a submit button.
        if examined.info.opaque && !matches!(key, Key::Tab | Key::Escape) {
            return Err(Objection::Impossible(Refusal::FocusUnreadable));
        }
        if self.edits_unseen(key, examined) {
            return Err(Objection::Impossible(Refusal::KeysEditUnseen));
        }
        Ok(Operation::Press { permitted: self.check_activation(id, Trigger::Key(key))?, key })
    }

    /// Keys could cut a hidden value down to a piece that nothing knows, or step a guess until it reads as a placeholder.
    fn edits_unseen(&self, key: Key, examined: &Examined) -> bool {
        let Some(field) = &examined.info.field else { return false };
        let listed = self.context.targets.0.values().find(|target| target.node.handle == examined.handle);
        // An earlier action of the same reply may have filled it since it was listed.
        let is_as_listed = |listed: &Field| listed.value == field.value;
        let holds_hidden = listed.is_none_or(|target| {
            !target.sent_value.hidden.is_empty() || !target.node.field.as_ref().is_some_and(is_as_listed)
        });
        let moves = !matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::Space | Key::Backspace | Key::Delete);
        // An arrow key makes a choice that the guard has not seen.
        let may_act = match field.kind {
            FieldKind::Toggle => of_toggle(&examined.info).is_some(),
            FieldKind::Select => field.options.iter().any(|option| of_choice(&examined.info, option).is_some()),
            _ => false,
        };
        if !may_act && self.context.sanitizer.vault.is_empty() {
            return false;
        }
        match field.kind {
            FieldKind::Text if matches!(key, Key::Space | Key::Backspace | Key::Delete) => !field.value.is_empty(),
            FieldKind::Text => {
                moves && (STEPPED.contains(&&*field.input_type) || (field.is_multiline() && holds_hidden))
            }
            FieldKind::Select | FieldKind::Toggle => moves,
            FieldKind::Slider => {
                moves
                    && (holds_hidden || matches!(field_purpose(field, examined.info.name()), FieldPurpose::Personal(_)))
            }
            FieldKind::File => false,
        }
    }
}
