//! What a button, link, switch or select would do, judged from all that a person sees of it.

use url::Url;

use super::approval_reasons::{ApprovalReason, Consequence};
use super::keywords::{Phrases, WORDS, split_camel_case};
use super::url_risk::of_link;
use crate::page::{ElementInfo, Raw};

/// Past this many words a text is prose, whose verbs say nothing of what a click does.
const LONGEST_COMMAND: usize = 12;
const LONGEST_VIEW: usize = 6;
const LONGEST_AGREEMENT: usize = 3;
const CROSSES: [char; 10] = ['×', '✕', '✖', '✗', '✘', '❌', '⨯', '⊗', '⊖', '⛔'];

pub fn consequence_of(names: &[Raw]) -> Option<ApprovalReason> {
    names.iter().find_map(|name| WORDS.consequence(name.expose())).map(ApprovalReason::Does)
}

pub fn any_has(texts: &[Raw], phrases: &Phrases) -> bool {
    texts.iter().any(|text| phrases.occur_in(text.expose()))
}

/// Most selects wait for a button. One with a handler of its own may not.
pub fn of_choice(ElementInfo { surroundings, .. }: &ElementInfo, option: &Raw) -> Option<ApprovalReason> {
    let named = || WORDS.verb(option.expose()).filter(|_| !surroundings.script.is_empty());
    WORDS.verb(surroundings.script.expose()).or_else(named).map(ApprovalReason::Does)
}

pub fn of_toggle(ElementInfo { names, surroundings, .. }: &ElementInfo) -> Option<ApprovalReason> {
    if any_has(names, &WORDS.safeguards) {
        return Some(ApprovalReason::Does(Consequence::ChangesSecurity));
    }
    // A switch is often named by the text beside it alone.
    let wording = if names.iter().all(Raw::is_empty) { &surroundings.question } else { names };
    let is_setting = any_has(wording, &WORDS.settings);
    let waits = any_has(&surroundings.buttons, &WORDS.saves) || consequence_of(&surroundings.buttons).is_some();
    let calls_server = WORDS.requests.occur_in(&split_camel_case(surroundings.script.expose()));
    let acts_at_once = calls_server || (!waits && (surroundings.is_switch || is_setting));
    let names_a_view =
        |name: &Raw| name.expose().split(' ').count() <= LONGEST_VIEW && WORDS.views.occur_in(name.expose());
    let only_shows = wording.iter().any(names_a_view) && !is_setting;
    (acts_at_once && !only_shows).then(|| consequence_of(names).unwrap_or(ApprovalReason::SavesAtOnce))
}

pub fn of_control(info: &ElementInfo, carries_values: bool) -> Option<ApprovalReason> {
    if matches!(info.role.as_str(), "tab" | "combobox") {
        return None;
    }
    let command = |name: &&Raw| info.role == "button" || name.expose().split(' ').count() <= LONGEST_COMMAND;
    let names: Vec<Raw> = info.names.iter().filter(command).cloned().collect();
    let link = info.link.as_ref().and_then(|link| Url::parse(link.expose()).ok());
    let behind = link.as_ref().and_then(of_link).map(ApprovalReason::AddressDoes);
    consequence_of(&names)
        .or(behind)
        .or_else(|| of_icon(&names, info))
        .or_else(|| of_bland_name(&names, info, info.opens_a_page(), carries_values))
}

fn of_icon(names: &[Raw], ElementInfo { surroundings, role, entries, .. }: &ElementInfo) -> Option<ApprovalReason> {
    let drawn =
        names.iter().find_map(|name| WORDS.glyph(name.expose())).or_else(|| WORDS.icon(surroundings.icon.expose()));
    // Beside words, a paper plane or a card is an ornament.
    let drawn = drawn.filter(|consequence| surroundings.wordless || *consequence == Consequence::Deletes);
    let scripted =
        || WORDS.verb(surroundings.script.expose()).filter(|_| !any_has(names, &WORDS.harmless) || surroundings.in_row);
    let is_cross = names.iter().any(|name| name.expose().contains(CROSSES) || name.expose().eq_ignore_ascii_case("x"))
        || WORDS.crosses.occur_in(surroundings.icon.expose());
    let may_remove = is_cross && surroundings.wordless && surroundings.in_row;
    let says_what =
        |name: &Raw| !surroundings.icon.expose().contains(name.expose()) && WORDS.closes.occur_in(name.expose());
    let removes = (may_remove && !names.iter().any(says_what)).then_some(ApprovalReason::MayRemoveItem);
    let has_draft = entries.iter().any(|entry| entry.field.is_multiline() && !entry.field.value.is_empty());
    let is_unknown =
        role == "button" && surroundings.nameless && !WORDS.harmless_icons.occur_in(surroundings.icon.expose());
    let unknown = (is_unknown && (surroundings.in_row || has_draft)).then_some(ApprovalReason::UnknownIcon);
    drawn.or_else(scripted).map(ApprovalReason::Does).or(removes).or(unknown)
}

/// A name that says nothing means what the text round it says. A link that `leads_on` only opens a page, as a rule.
fn of_bland_name(
    names: &[Raw],
    ElementInfo { role, surroundings, .. }: &ElementInfo,
    leads_on: bool,
    carries_values: bool,
) -> Option<ApprovalReason> {
    let is_button = matches!(role.as_str(), "button" | "link") && !leads_on;
    let is_short = |name: &&Raw| name.expose().split(' ').count() <= LONGEST_AGREEMENT;
    let agrees = names.iter().filter(is_short).any(|name| WORDS.agrees.occur_in(name.expose()));
    let assents = (agrees || is_button) && any_has(names, &WORDS.assents) && !any_has(names, &WORDS.refusals);
    let is_unknown = is_button && !surroundings.wordless && !any_has(names, &WORDS.harmless);

    let warns = |lines: &[Raw]| lines.iter().any(|line| is_warning(line.expose()));
    let acknowledges = any_has(names, &WORDS.acknowledges) && any_has(&surroundings.section, &WORDS.successes);
    let has_a_sum = !acknowledges && surroundings.section.iter().any(|line| names_a_sum(line.expose()));
    let is_at_stake = match (assents, leads_on) {
        (true, true) => warns(&surroundings.question),
        (true, false) => warns(&surroundings.section) || has_a_sum,
        (false, _) => {
            is_unknown
                && (warns(&surroundings.question)
                    || (has_a_sum && (surroundings.in_dialog || (surroundings.is_primary && !agrees))))
        }
    };
    let is_question = |line: &Raw| line.expose().contains('?') && WORDS.consequence(line.expose()).is_some();
    let goes_on = agrees && !leads_on;
    let answers = goes_on || (is_unknown && surroundings.in_dialog && surroundings.question.iter().any(is_question));
    let consequence = consequence_of(&surroundings.question).filter(|_| answers);
    consequence
        .or(is_at_stake.then_some(ApprovalReason::AgreesToMoneyOrLoss))
        .or((goes_on && carries_values).then_some(ApprovalReason::MaySendTypedValues))
}

/// The text round a control says that a sum will be paid.
pub fn mentions_payment(ElementInfo { surroundings, .. }: &ElementInfo) -> bool {
    let pays = |line: &str| matches!(WORDS.consequence(line), Some(Consequence::Pays | Consequence::MovesMoney));
    let mut lines = surroundings.question.iter().chain(&surroundings.section).map(Raw::expose);
    lines.any(|line| names_a_sum(line) && (pays(line) || WORDS.foretells.occur_in(line)))
}

pub fn names_a_sum(line: &str) -> bool {
    line.contains(char::is_numeric) && (line.contains(['₹', '$', '€', '£', '¥']) || WORDS.currencies.occur_in(line))
}

fn is_warning(line: &str) -> bool {
    WORDS.warnings.occur_in(line)
        || (WORDS.foretells.occur_in(line) && (WORDS.losses.occur_in(line) || names_a_sum(line)))
}
