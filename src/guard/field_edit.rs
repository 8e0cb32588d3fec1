//! Judges a change to one passage of a field, by the same rules as writing all of it.

use super::review::Reviewer;
use super::{FieldContent, FieldWrite, Objection, Refusal, TargetRef};
use crate::page::{ActionError, FieldKind};
use crate::sanitize::Edit;

impl Reviewer<'_> {
    /// Without `old`, the text goes at the end.
    pub fn check_edit(&mut self, id: &String, old: Option<&str>, text: &str) -> Result<FieldWrite, Objection> {
        let examined = self.target(Some(id))?;
        if self.is_secret_field(examined) {
            return Err(Objection::Refused(Refusal::SecretField));
        }
        let target = &self.context.targets.0[id];
        let fields = examined.info.field.as_ref().zip(target.node.field.as_ref());
        let Some((field, listed)) = fields.filter(|(field, _)| field.kind == FieldKind::Text) else {
            return Err(ActionError::NotEditable.into());
        };
        let edit = Edit::new(&target.sent_value, old, text)?;
        if field.value != listed.value {
            return Err(ActionError::Changed.into());
        }
        let held = field.value.expose();
        let respelled = || Objection::Impossible(Refusal::Respelled);
        let range = old.map(|_| edit.locate(held).ok_or_else(respelled)).transpose()?;
        let text = self.restore_into(edit.text, field, examined)?.text;
        let length = |text: &str| text.encode_utf16().count();
        let taken_out = range.clone().map_or(0, |range| length(&held[range]));
        if field.max_length.is_some_and(|most| length(held) - taken_out + length(text.expose()) > most) {
            return Err(Objection::Impossible(Refusal::NoRoom));
        }
        // A number can be built a digit at a time.
        let tried = if field.is_multiline() { edit.changed_words() } else { edit.changed_lines() };
        self.count_typed(&tried, field, examined);
        self.reasons.values.push((examined.info.name().into(), text.clone()));
        self.reasons.destination.get_or_insert_with(|| examined.origin.as_str().into());
        let content = FieldContent::Passage { held: field.value.clone(), range, text };
        Ok(FieldWrite { permitted: TargetRef::of(examined), content })
    }
}
