//! What a click or a key would do, judged from the real element.

use url::Url;

use super::concern::{Concern, Consequence};
use super::words::{Phrases, WORDS, split_camel_case};
use crate::detect::text::{Purpose, field_purpose};
use crate::page::{Entry, Facts, FieldKind, Form, Raw, Setting};
use crate::protocol::{Category, Key};

/// Past this many words a text is prose, whose verbs say nothing of what a click does.
const LONGEST_COMMAND: usize = 12;
/// A longer part of an address is a title, as in `/help/how-to-delete-a-payee`.
const MOST_WORDS_OF_A_VERB: usize = 3;
const CROSSES: [char; 10] = ['×', '✕', '✖', '✗', '✘', '❌', '⨯', '⊗', '⊖', '⛔'];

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

fn deed_of(names: &[Raw]) -> Option<Concern> {
    names.iter().find_map(|name| WORDS.deed(name.expose())).map(Concern::Does)
}

fn any_has(texts: &[Raw], phrases: &Phrases) -> bool {
    texts.iter().any(|text| phrases.occur_in(text.expose()))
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

fn of_toggle(Facts { names, setting, .. }: &Facts) -> Option<Concern> {
    if any_has(names, &WORDS.safeguards) {
        return Some(Concern::Does(Consequence::ChangesSecurity));
    }
    // A switch is often named by the text beside it alone.
    let wording = if names.iter().all(Raw::is_empty) { &setting.question } else { names };
    let is_setting = any_has(wording, &WORDS.settings);
    let waits = any_has(&setting.buttons, &WORDS.saves) || deed_of(&setting.buttons).is_some();
    let calls_server = WORDS.requests.occur_in(&split_camel_case(setting.script.expose()));
    let acts_at_once = calls_server || (!waits && (setting.is_switch || is_setting));
    let only_shows = any_has(wording, &WORDS.views) && !is_setting;
    (acts_at_once && !only_shows).then(|| deed_of(names).unwrap_or(Concern::SavesAtOnce))
}

fn of_control(facts: &Facts, carries_values: bool) -> Option<Concern> {
    if matches!(facts.role.as_str(), "tab" | "combobox") {
        return None;
    }
    let command = |name: &&Raw| facts.role == "button" || name.expose().split(' ').count() <= LONGEST_COMMAND;
    let names: Vec<Raw> = facts.names.iter().filter(command).cloned().collect();
    let link = facts.link.as_ref().and_then(|link| Url::parse(link.expose()).ok());
    let behind = link.as_ref().and_then(of_link).map(Concern::AddressDoes);
    let leads_on = link.is_some_and(|link| link.fragment().is_none() && link.scheme().starts_with("http"));
    deed_of(&names).or(behind).or_else(|| of_icon(&names, &facts.setting)).or_else(|| {
        let is_button = matches!(facts.role.as_str(), "button" | "link") && !leads_on;
        of_bland_name(&names, &facts.setting, is_button, leads_on, carries_values)
    })
}

fn of_icon(names: &[Raw], setting: &Setting) -> Option<Concern> {
    let drawn = names.iter().find_map(|name| WORDS.glyph(name.expose())).or_else(|| WORDS.icon(setting.icon.expose()));
    // Beside words, a paper plane or a card is an ornament.
    let drawn = drawn.filter(|deed| setting.wordless || *deed == Consequence::Deletes);
    let scripted =
        || WORDS.verb(setting.script.expose()).filter(|_| !any_has(names, &WORDS.declines) || setting.in_row);
    let is_cross = names.iter().any(|name| name.expose().contains(CROSSES) || name.expose().eq_ignore_ascii_case("x"))
        || WORDS.crosses.occur_in(setting.icon.expose());
    let may_remove = is_cross && setting.wordless && setting.in_row;
    let says_what = |name: &Raw| !setting.icon.expose().contains(name.expose()) && WORDS.closes.occur_in(name.expose());
    let removes = (may_remove && !names.iter().any(says_what)).then_some(Concern::MayRemoveItem);
    drawn.or_else(scripted).map(Concern::Does).or(removes)
}

/// A name that says nothing means what the text round it says.
fn of_bland_name(
    names: &[Raw],
    setting: &Setting,
    is_button: bool,
    leads_on: bool,
    carries_values: bool,
) -> Option<Concern> {
    let short = |name: &&Raw| name.expose().split(' ').count() <= 3;
    let agrees = names.iter().filter(short).any(|name| WORDS.agrees.occur_in(name.expose()));
    let declines = any_has(names, &WORDS.declines) || setting.wordless;
    let assents = any_has(names, &WORDS.assents)
        && (agrees || is_button)
        && !names.iter().any(|name| name.expose().to_lowercase().starts_with("no"));
    let warned = |lines: &[Raw]| lines.iter().any(|line| is_warning(line.expose()));
    let priced = |lines: &[Raw]| lines.iter().any(|line| names_a_sum(line.expose()));
    let at_stake = match (assents, leads_on) {
        (true, true) => warned(&setting.question),
        (true, false) => warned(&setting.section) || priced(&setting.section),
        (false, _) if declines || leads_on || !(agrees || is_button) => false,
        (false, _) => warned(&setting.question) || (setting.in_dialog && priced(&setting.question)),
    };
    let is_asked = |line: &Raw| line.expose().contains('?') && WORDS.deed(line.expose()).is_some();
    let answers =
        (agrees && !leads_on) || (is_button && !declines && setting.in_dialog && setting.question.iter().any(is_asked));
    let sends_values = (agrees && !leads_on && carries_values).then_some(Concern::MaySendTypedValues);
    deed_of(&setting.question).filter(|_| answers).or(at_stake.then_some(Concern::AgreesToMoneyOrLoss)).or(sends_values)
}

fn names_a_sum(line: &str) -> bool {
    line.contains(char::is_numeric) && (line.contains(['₹', '$', '€', '£', '¥']) || WORDS.currencies.occur_in(line))
}

fn is_warning(line: &str) -> bool {
    WORDS.warnings.occur_in(line)
        || (WORDS.foretells.occur_in(line) && (WORDS.losses.occur_in(line) || names_a_sum(line)))
}

/// A plain `GET` can delete or pay on a badly made site. The planner has made this address up, so any deed's name counts.
pub fn of_address(url: &Url) -> Option<Consequence> {
    let parts = url.path_segments().into_iter().flatten().map(String::from);
    let mut short = parts.chain(url.query_pairs().filter(|(name, _)| name == "action").map(|(_, value)| value.into()));
    short.find_map(|part| WORDS.deed(&part).filter(|_| part.len() <= 20)).or_else(|| of_link(url))
}

/// For an address that the page has written.
pub fn of_link(url: &Url) -> Option<Consequence> {
    if url.scheme() == "javascript" {
        return WORDS.verb(url.path());
    }
    let is_command = |name: &str| {
        ["action", "act", "a", "do", "op", "cmd", "mode", "task", "method", "_method", "event"].contains(&name)
    };
    let of_query = url.query_pairs().map(|(name, value)| if is_command(&name) { value } else { name }.into_owned());
    let segments = url.path().split('/').chain(url.fragment().into_iter().flat_map(|route| route.split('/').skip(1)));
    let of_path = segments.map(|segment| segment.split('.').next().unwrap_or_default().to_owned());
    let is_short = |part: &String| split_camel_case(part).split(['-', '_', ' ']).count() <= MOST_WORDS_OF_A_VERB;
    of_path.chain(of_query).filter(is_short).find_map(|part| WORDS.verb(&part))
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
