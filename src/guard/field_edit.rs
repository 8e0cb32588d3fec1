//! Judges a change to one passage of a field, by the same rules as writing all of it.

use super::field_write::{impossible, users_alone};
use super::review::Judge;
use super::{Content, Mark, Objection, Writing};
use crate::page::{FieldKind, Miss};
use crate::sanitize::Edit;

impl Judge<'_> {
    /// Without `old`, the text goes at the end.
    pub fn editing(&mut self, id: &String, old: Option<&str>, text: &str) -> Result<Writing, Objection> {
        let examined = self.target(Some(id))?;
        if self.is_users_alone(examined) {
            return Err(users_alone());
        }
        let target = &self.situation.targets.0[id];
        let fields = examined.facts.field.as_ref().zip(target.node.field.as_ref());
        let Some((field, listed)) = fields.filter(|(field, _)| field.kind == FieldKind::Text) else {
            return Err(impossible(Miss::NotEditable));
        };
        let edit = Edit::new(&target.sent_value, old, text)?;
        if field.value != listed.value {
            return Err(impossible(Miss::Changed));
        }
        let held = field.value.expose();
        let respelled = || impossible("the page has respelled the field's text; use type");
        let range = old.map(|_| edit.locate(held).ok_or_else(respelled)).transpose()?;
        let text = self.restore_into(edit.text, field, examined)?.text;
        let length = |text: &str| text.encode_utf16().count();
        let taken_out = range.clone().map_or(0, |range| length(&held[range]));
        if field.max_length.is_some_and(|most| length(held) - taken_out + length(text.expose()) > most) {
            return Err(impossible("the field has no room for that"));
        }
        // A number can be built a digit at a time.
        let tried = if field.is_multiline() { edit.changed_words() } else { edit.changed_lines() };
        self.count_typed(&tried, field, examined);
        self.concerns.values.push((examined.facts.name().into(), text.clone()));
        self.concerns.destination.get_or_insert_with(|| examined.origin.as_str().into());
        let content = Content::Passage { held: field.value.clone(), range, text };
        Ok(Writing { mark: Mark::of(examined), content })
    }
}
