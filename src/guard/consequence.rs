//! What a click or a key would do, judged from the real element.

use super::words::WORDS;
use crate::detect::text::{Purpose, field_purpose};
use crate::page::{Entry, Facts, FieldKind, Form, Raw};
use crate::protocol::{Category, Key};

/// Past this many words a text is prose, whose verbs say nothing of what a click does.
const LONGEST_COMMAND: usize = 12;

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

fn deed_of(names: &[Raw]) -> Option<&'static str> {
    names.iter().find_map(|name| WORDS.deed(name.expose()))
}

/// Completes "it …", where the action needs the user's approval. `carries_values`: the agent has typed real values here.
pub fn consequence(facts: &Facts, trigger: Trigger, carries_values: bool) -> Option<&'static str> {
    if let Some(form) = submitted_form(facts, trigger) {
        let named = deed_of(&form.button);
        // "Submit" is what the browser calls a button that has no name.
        let unnamed = form.button.iter().all(|name| name.expose() == "Submit");
        let harmless = form.search && (named.is_none() || unnamed);
        return if harmless { None } else { named.or(Some("submits a form")) };
    }
    let named = |phrases: &super::words::Phrases| facts.names.iter().any(|name| phrases.occur_in(name.expose()));
    match (&facts.field, trigger) {
        (Some(field), Trigger::Key(Key::Enter)) if field.kind == FieldKind::Text => {
            let looks_up = facts.role == "combobox" || field_purpose(field, facts.name()) == Purpose::Search;
            let message = named(&WORDS.messages) || WORDS.messages.occur_in(field.hint.expose());
            let sends = (message || carries_values).then_some("may send what the field holds");
            deed_of(&facts.surroundings).or(sends).filter(|_| !looks_up)
        }
        (Some(field), _) if field.kind == FieldKind::Toggle && trigger.activates(facts) => {
            // In a form, a choice waits for the submit button. Outside one it may act at once.
            let at_once = deed_of(&facts.names).filter(|_| facts.form.is_none() && facts.role == "switch");
            named(&WORDS.safeguards).then_some("changes security settings").or(at_once)
        }
        (Some(_), _) => None,
        (None, Trigger::Key(Key::Delete | Key::Backspace)) => Some("may delete what is selected"),
        (None, _) if !trigger.activates(facts) => None,
        (None, _) if facts.role.is_empty() && trigger == Trigger::Click => {
            Some("works something that the page hides from PRIVIS")
        }
        (None, _) => of_control(facts, carries_values),
    }
}

fn of_control(facts: &Facts, carries_values: bool) -> Option<&'static str> {
    let command = |name: &&Raw| facts.role == "button" || name.expose().split(' ').count() <= LONGEST_COMMAND;
    let names: Vec<Raw> = facts.names.iter().filter(command).cloned().collect();
    if matches!(facts.role.as_str(), "tab" | "combobox") {
        return None;
    }
    let agrees = names.iter().any(|name| name.expose().split(' ').count() <= 3 && WORDS.agrees.occur_in(name.expose()));
    let agreed = || deed_of(&facts.surroundings).or(carries_values.then_some("may send the values that were typed"));
    let leads_on =
        facts.link.as_ref().is_some_and(|link| !link.expose().contains('#') && link.expose().starts_with("http"));
    deed_of(&names).or_else(|| (agrees && !leads_on).then(agreed).flatten())
}

/// A plain `GET` can delete or pay on a badly made site.
pub fn of_address(url: &url::Url) -> Option<&'static str> {
    let parts = url.path_segments().into_iter().flatten().map(String::from);
    let mut short = parts.chain(url.query_pairs().filter(|(name, _)| name == "action").map(|(_, value)| value.into()));
    short.find_map(|part| WORDS.deed(&part).filter(|_| part.len() <= 20))
}

/// A CAPTCHA, which is the user's to solve.
pub fn is_captcha(facts: &Facts) -> bool {
    let identifiers = facts.field.as_ref().map(|field| field.identifiers.expose().to_lowercase()).unwrap_or_default();
    let address = facts.address.expose();
    let framed =
        ["/recaptcha/", "hcaptcha.com/", "challenges.cloudflare.com/"].iter().any(|part| address.contains(part));
    let named = facts.link.is_none() && facts.names.iter().any(|name| WORDS.captcha.occur_in(name.expose()));
    facts.in_captcha || framed || named || identifiers.contains("captcha")
}

/// What the user must fill in before the form can go.
pub fn missing_from_user(facts: &Facts, form: &Form) -> Option<&'static str> {
    let empty = |entry: &&Entry| entry.shown && entry.field.kind == FieldKind::Text && entry.field.value.is_empty();
    let captcha = |entry: &Entry| {
        WORDS.captcha.occur_in(entry.label.expose())
            || entry.field.identifiers.expose().to_lowercase().contains("captcha")
    };
    let asks_for_code = form.button.iter().any(|name| WORDS.requests_code.occur_in(name.expose()));
    let secret = |entry: &Entry| {
        let secret = field_purpose(&entry.field, entry.label.expose()) == Purpose::Personal(Category::Secret);
        secret && (entry.required || entry.field.autocomplete.expose() == "one-time-code")
    };
    if form.unsolved_captcha || facts.entries.iter().filter(empty).any(captcha) {
        Some("a CAPTCHA")
    } else {
        (!asks_for_code && facts.entries.iter().filter(empty).any(secret)).then_some("a password or a one-time code")
    }
}
