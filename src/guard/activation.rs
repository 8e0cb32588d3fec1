//! What a click or a key would do, judged from the real element.

use super::approval_reasons::Concern;
use super::control_risk::{any_has, deed_of, of_control, of_toggle};
use super::keywords::WORDS;
use crate::detect::text::{Purpose, field_purpose};
use crate::page::{Facts, FieldKind, Form};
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
    pub fn activates(self, facts: &Facts) -> bool {
        match self {
            Self::Click | Self::Change => true,
            Self::Key(key) => matches!(key, Key::Enter | Key::Space) && !is_text_field(facts),
        }
    }
}

fn is_text_field(facts: &Facts) -> bool {
    facts.field.as_ref().is_some_and(|field| field.kind == FieldKind::Text)
}

/// The form that working the element submits.
pub fn submitted_form(facts: &Facts, trigger: Trigger) -> Option<&Form> {
    let multiline = |input_type: &str| matches!(input_type, "textarea" | "editor");
    let implicit = facts.field.as_ref().is_some_and(|field| !multiline(&field.input_type));
    // Enter in an open list of suggestions picks one. If it submits after all, the executor holds the form.
    let by_enter = trigger == Trigger::Key(Key::Enter) && implicit && facts.role != "combobox";
    facts.form.as_ref().filter(|_| by_enter || (facts.submits && trigger.activates(facts)))
}

/// Why the action needs the user's approval, if it does. `carries_values`: the agent has typed real values here.
pub fn consequence(facts: &Facts, trigger: Trigger, carries_values: bool) -> Option<Concern> {
    if let Some(form) = submitted_form(facts, trigger) {
        let named = deed_of(&form.button);
        // "Submit" is what the browser calls a button that has no name.
        let unnamed = form.button.iter().all(|name| name.expose() == "Submit");
        let harmless = form.search && (named.is_none() || unnamed);
        return if harmless { None } else { named.or(Some(Concern::SubmitsForm)) };
    }
    match (&facts.field, trigger) {
        (Some(field), Trigger::Key(Key::Enter)) if field.kind == FieldKind::Text => {
            let looks_up = facts.role == "combobox" || field_purpose(field, facts.name()) == Purpose::Search;
            let message = any_has(&facts.names, &WORDS.messages) || WORDS.messages.occur_in(field.hint.expose());
            let sends = (message || carries_values).then_some(Concern::MaySendField);
            deed_of(&facts.setting.buttons).or(sends).filter(|_| !looks_up)
        }
        (Some(field), _) if field.kind == FieldKind::Toggle && trigger.activates(facts) => of_toggle(facts),
        (Some(_), _) => None,
        (None, Trigger::Key(Key::Delete | Key::Backspace)) => Some(Concern::MayDeleteSelection),
        (None, _) if !trigger.activates(facts) => None,
        (None, _) if facts.role.is_empty() && trigger == Trigger::Click => Some(Concern::WorksHiddenControl),
        (None, _) => of_control(facts, carries_values),
    }
}
