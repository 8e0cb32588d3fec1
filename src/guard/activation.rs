//! What a click or a key would do, judged from the real element.

use super::approval_reasons::ApprovalReason;
use super::control_risk::{any_has, consequence_of, of_control, of_toggle};
use super::keywords::WORDS;
use crate::detect::text::{FieldPurpose, field_purpose};
use crate::page::{ElementInfo, FieldKind, Form};
use crate::protocol::Key;

/// How an element is worked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    Click,
    Key(Key),
    /// Setting a checkbox or switch.
    Change,
}

impl Trigger {
    /// Whether it presses a button or follows a link.
    pub fn activates(self, info: &ElementInfo) -> bool {
        match self {
            Self::Click | Self::Change => true,
            Self::Key(key) => matches!(key, Key::Enter | Key::Space) && !is_text_field(info),
        }
    }
}

fn is_text_field(info: &ElementInfo) -> bool {
    info.field.as_ref().is_some_and(|field| field.kind == FieldKind::Text)
}

/// The form that working the element submits.
pub fn submitted_form(info: &ElementInfo, trigger: Trigger) -> Option<&Form> {
    let multiline = |input_type: &str| matches!(input_type, "textarea" | "editor");
    let implicit = info.field.as_ref().is_some_and(|field| !multiline(&field.input_type));
    // Enter in an open list of suggestions picks one. If it submits after all, the executor holds the form.
    let by_enter = trigger == Trigger::Key(Key::Enter) && implicit && info.role != "combobox";
    info.form.as_ref().filter(|_| by_enter || (info.submits && trigger.activates(info)))
}

/// Why the action needs the user's approval, if it does. `carries_values`: the agent has typed real values here.
pub fn consequence(info: &ElementInfo, trigger: Trigger, carries_values: bool) -> Option<ApprovalReason> {
    if let Some(form) = submitted_form(info, trigger) {
        let named = consequence_of(&form.button);
        // "Submit" is what the browser calls a button that has no name.
        let unnamed = form.button.iter().all(|name| name.expose() == "Submit");
        let harmless = form.search && (named.is_none() || unnamed);
        return if harmless { None } else { named.or(Some(ApprovalReason::SubmitsForm)) };
    }
    match (&info.field, trigger) {
        (Some(field), Trigger::Key(Key::Enter)) if field.kind == FieldKind::Text => {
            let looks_up = info.role == "combobox" || field_purpose(field, info.name()) == FieldPurpose::Search;
            let message = any_has(&info.names, &WORDS.messages) || WORDS.messages.occur_in(field.hint.expose());
            let sends = (message || carries_values).then_some(ApprovalReason::MaySendField);
            consequence_of(&info.surroundings.buttons).or(sends).filter(|_| !looks_up)
        }
        (Some(field), _) if field.kind == FieldKind::Toggle && trigger.activates(info) => of_toggle(info),
        (Some(_), _) => None,
        (None, Trigger::Key(Key::Delete | Key::Backspace)) => Some(ApprovalReason::MayDeleteSelection),
        (None, _) if !trigger.activates(info) => None,
        (None, _) if info.role.is_empty() && trigger == Trigger::Click => Some(ApprovalReason::WorksHiddenControl),
        (None, _) => of_control(info, carries_values),
    }
}
