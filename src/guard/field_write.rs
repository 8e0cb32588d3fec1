//! Judges what is written into a field: the right kind of content, no secret field, and no value to a foreign origin.

use super::activation::Trigger;
use super::control_risk::of_choice;
use super::page_initiated::ApprovedSubmits;
use super::review::{Reviewer, form_destination, tick};
use super::{FieldContent, FieldWrite, Objection, Refusal, TargetRef};
use crate::page::{Examined, Field, FieldKind, Raw};
use crate::sanitize::{Destination, Restored, has_placeholder, is_placeholder, option_for};

const FIELD_NAME_LETTERS: usize = 12;

impl Reviewer<'_> {
    pub fn check_write(&mut self, id: &String, text: &str) -> Result<FieldWrite, Objection> {
        let examined = self.target(Some(id))?;
        if self.is_secret_field(examined) {
            return Err(Objection::Refused(Refusal::SecretField));
        }
        let Some(field) = &examined.info.field else {
            return Err(Objection::Impossible(Refusal::NotAField));
        };
        let content = match field.kind {
            FieldKind::Text => {
                let restored = self.restore_into(text, field, examined)?;
                // The field would keep a piece of a value, which nothing would know again.
                let is_too_long = |most| restored.text.expose().encode_utf16().count() > most;
                if !restored.uses.is_empty() && field.max_length.is_some_and(is_too_long) {
                    return Err(Objection::Impossible(Refusal::NoRoom));
                }
                self.count_typed(text, field, examined);
                let is_replayed = self.guard.covered.is_some();
                FieldContent::Text { private: !restored.uses.is_empty(), is_replayed, text: restored.text }
            }
            FieldKind::Select => self.choice(id, text, field, examined)?,
            FieldKind::Toggle if examined.info.role == "radio" && is_placeholder(text) => {
                self.check_activation(Some(id), Trigger::Change)?;
                let value = self.restore_into(text, field, examined)?.text.expose().to_owned();
                option_for(&[value], &[examined.info.name()]).ok_or(Objection::Impossible(Refusal::NoSuchOption))?;
                FieldContent::Checked(true)
            }
            FieldKind::Toggle => {
                self.check_activation(Some(id), Trigger::Change)?;
                FieldContent::Checked(parse_bool(text).ok_or(Objection::Impossible(Refusal::NotTrueOrFalse))?)
            }
            FieldKind::Slider => {
                stands_alone(text)?;
                self.count_typed(text, field, examined);
                let level = self.restore_into(text, field, examined)?.text.expose().replace(',', "").trim().parse();
                FieldContent::Level(
                    level
                        .ok()
                        .filter(|level: &f64| level.is_finite())
                        .ok_or(Objection::Impossible(Refusal::NotANumber))?,
                )
            }
            FieldKind::File => return Err(Objection::Impossible(Refusal::FileField)),
        };
        let shown = match &content {
            FieldContent::Text { text, .. }
            | FieldContent::Passage { text, .. }
            | FieldContent::Choice { text, .. } => text.clone(),
            FieldContent::Checked(checked) => tick(*checked),
            FieldContent::Level(level) => level.to_string().into(),
        };
        self.reasons.values.push((examined.info.name().into(), shown));
        self.reasons.destination.get_or_insert_with(|| examined.origin.as_str().into());
        Ok(FieldWrite { permitted: TargetRef::of(examined), content })
    }

    pub fn restore_into(&mut self, text: &str, field: &Field, examined: &Examined) -> Result<Restored, Objection> {
        let restored = self.restore(text, Destination::Field { field, label: examined.info.name() })?;
        for used in restored.uses.iter().cloned().chain(self.context.sanitizer.vault.spelled_out(text)) {
            self.guard.check_destination(&used, &examined.origin, &mut self.reasons);
            self.guard.check_destination(&used, &form_destination(examined), &mut self.reasons);
            self.reasons.typed.push(used);
        }
        Ok(restored)
    }

    pub fn count_typed(&mut self, text: &str, field: &Field, examined: &Examined) {
        // An id may be new at each load, and a name may repeat what was typed.
        let name: String =
            examined.info.name().chars().filter(|c| c.is_alphabetic()).take(FIELD_NAME_LETTERS).collect();
        self.count_guess(Some(name), &[text.into()], field.is_multiline(), self.context.origin);
    }

    /// An option named as it was sent is the page's own. One named by a placeholder tells the page that value.
    fn choice(
        &mut self,
        id: &String,
        text: &str,
        field: &Field,
        examined: &Examined,
    ) -> Result<FieldContent, Objection> {
        let target = &self.context.targets.0[id];
        let listed = target.node.field.as_ref().map_or(&[][..], |listed| &listed.options);
        let same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
        let sent = &target.sent_options;
        let as_sent =
            sent.iter().position(|option| option == text).or_else(|| sent.iter().position(|option| same(option, text)));
        let (wanted, place): (Raw, _) = match as_sent.and_then(|index| listed.get(index)) {
            Some(option) => (option.clone(), as_sent),
            None => {
                stands_alone(text)?;
                let restored = self.restore_into(text, field, examined)?;
                // Otherwise a planner could test its guesses against the hidden options.
                let hidden = |index: usize| sent.get(index).is_some_and(|option| !same(option, restored.text.expose()));
                let place = listed.iter().position(|option| same(option.expose(), restored.text.expose()));
                let place = place.filter(|index| is_placeholder(text) || !hidden(*index));
                (place.map(|index| listed[index].clone()).ok_or(Objection::Impossible(Refusal::NoSuchOption))?, place)
            }
        };
        if let Some(concern) = of_choice(&examined.info, &wanted) {
            self.reasons.add(concern);
            self.reasons.cover = Some(ApprovedSubmits::Approved);
        }
        let still_there = place.filter(|index| field.options.get(*index) == Some(&wanted));
        let index = still_there.or_else(|| field.options.iter().position(|option| *option == wanted));
        Ok(FieldContent::Choice { index: index.ok_or(Objection::Impossible(Refusal::OptionGone))?, text: wanted })
    }
}

/// With digits or letters of the planner's round it, whether a value fits would test a guess.
fn stands_alone(text: &str) -> Result<(), Objection> {
    let is_mixed = !is_placeholder(text) && has_placeholder(text);
    if is_mixed { Err(Objection::Impossible(Refusal::PlaceholderNotAlone)) } else { Ok(()) }
}

fn parse_bool(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" | "checked" | "1" => Some(true),
        "false" | "off" | "no" | "unchecked" | "0" => Some(false),
        _ => None,
    }
}
