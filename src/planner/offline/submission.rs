//! Sends a filled form, sees what came of it, and hands over where only the user can go on.

use super::intent::{FormIntent, Intent};
use super::links::DRASTIC;
use super::page_index::{Control, PageIndex};
use super::progress::PastSteps;
use super::words::{WordSet, listed};
use super::{Move, Step};
use crate::protocol::{Action, Element, Key};

const MAX_PAGES: usize = 8;
const SENDS: &str =
    "submit save send apply register edit confirm finish done ok add request book order login verify post";
const ASIDE: &str = "back previous draft another preview upload browse resend show hide";

pub fn conclude(form: &FormIntent, view: &PageIndex, past: &PastSteps) -> Move {
    if let Some(step) = past.pressed().then(|| complaint(view, past)).flatten() {
        return Move::Act(step);
    }
    let told = WordSet::of(form.submit.as_deref().unwrap_or_default());
    let anchor = last_written(view, past);
    let from = anchor.or_else(|| view.elements.iter().position(|field| field.is_field() && !field.is_search()));
    let button = button_after(from.unwrap_or(0), &told, form.is_lookup(), view);
    let further = view.scroll_down(past).filter(|_| button.is_none() && !form.is_lookup());
    if let Some(scroll) = further.filter(|_| form.submit.is_some() || form.from_known) {
        return Move::Act(Step::new(scroll, "Looking for the rest of the form"));
    }
    if form.submit.is_none() {
        return Move::Finished(None);
    }
    let Some(at) = button.or_else(|| button_after(0, &told, form.is_lookup(), view).filter(|_| !form.is_lookup()))
    else {
        let just_typed = |&at: &usize| view.elements[at].takes_text() || form.is_lookup();
        return match anchor.filter(just_typed) {
            Some(at) => {
                let enter = Action::Press { key: Key::Enter, target_id: Some(view.elements[at].id.clone()) };
                Move::Act(Step::new(enter, "The form has no button").ending(true))
            }
            None if past.clicked().any(|name| WordSet::of(name).has("next")) => finished_or_users_turn(view),
            None => view.explore(past).map_or(Move::Stuck("I found no button that sends the form.".into()), Move::Act),
        };
    };
    let button = &view.elements[at];
    let goes_on = is_next(button) && (!told.has("next") || form.submit.as_deref() == Some("next page"));
    if goes_on && past.clicked().filter(|name| *name == button.name).count() == MAX_PAGES {
        return Move::Stuck(format!("“{}” does not lead to the end of the form.", button.name));
    }
    let press = || {
        Step::click(button, if goes_on { "The form has another page" } else { "The goal says to send it" })
            .ending(!goes_on)
    };
    Move::Act(unmet_need(own_fields(at, view), past).unwrap_or_else(press))
}

/// Whether the form that is being filled goes on over another page.
pub fn leads_on(view: &PageIndex, past: &PastSteps) -> bool {
    let button = button_after(last_written(view, past).unwrap_or(0), &WordSet::default(), false, view);
    button.is_some_and(|at| is_next(&view.elements[at]))
}

fn is_next(button: &Element) -> bool {
    button.words().has("next") && !button.words().has("submit")
}

fn finished_or_users_turn(view: &PageIndex) -> Move {
    users_turn(view.elements).map_or(Move::Finished(None), |reason| Move::Act(Step::hand_over(reason)))
}

/// The last listed field that was written since the page last changed.
fn last_written(view: &PageIndex, past: &PastSteps) -> Option<usize> {
    view.elements.iter().rposition(|field| {
        field.is_field() && !field.is_toggle() && !field.is_blank() && past.written().any(|(id, _)| id == field.id)
    })
}

/// The best of the first group of buttons that can send a form.
fn button_after(from: usize, told: &WordSet, lookup: bool, view: &PageIndex) -> Option<usize> {
    let score = |button: &Element| {
        let name = button.words();
        let unasked = name.without(told);
        let plausible = button.is("submits") || name.has(SENDS) || name.has("next search go") || name.all_in(told);
        let link = button.role == "link" && name.all_in(told) && name.has("submit save send next");
        let shut = button.role == "button" && button.is("disabled") && !button.is("covered");
        ((button.is_button() || shut || link)
            && plausible
            && !unasked.has(DRASTIC)
            && !unasked.has(ASIDE)
            && (lookup || !unasked.has("search")))
        .then(|| {
            name.likeness(told) + f32::from(button.is("submits")) + f32::from(name.has(SENDS)) / 2.0
                - unasked.len() as f32 / 10.0
                - f32::from(unasked.has("next")) / 2.0
        })
    };
    let reach = if lookup { from + 8 } else { usize::MAX };
    let is_main = |button: &Element| {
        button.is("submits") || button.words().has("submit save send next") || button.words().all_in(told)
    };
    let candidates = || (from..view.elements.len().min(reach)).filter(|&at| score(&view.elements[at]).is_some());
    let first = candidates().find(|&at| is_main(&view.elements[at])).or_else(|| candidates().next_back())?;
    let group = (first..view.elements.len()).take_while(|&at| !view.elements[at].is_field());
    group
        .filter_map(|at| Some((score(&view.elements[at])?, at)))
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, at)| at)
}

/// What stands between a button and the previous form's button.
fn own_fields<'a>(button: usize, view: &PageIndex<'a>) -> &'a [Element] {
    let end = view.elements[..button].iter().rposition(Control::is_field).map_or(0, |last| last + 1);
    let start = view.elements[..end].iter().rposition(|other| other.is("submits")).map_or(0, |other| other + 1);
    &view.elements[start..end]
}

pub fn ask_for(field: &Element) -> Action {
    Action::RequestUserInput {
        target_id: field.id.clone(), prompt: format!("What should go in “{}”?", field.label())
    }
}

/// The next thing that a form needs before it can be sent.
fn unmet_need(fields: &[Element], past: &PastSteps) -> Option<Step> {
    let untouched = |field: &&Element| {
        field.is_field()
            && field.is_usable()
            && !field.is_for_the_user()
            && past.written().all(|(id, _)| id != field.id)
    };
    for field in fields.iter().filter(untouched) {
        let required = field.is("required") || field.name.trim_end().ends_with('*');
        let words = field.words();
        let choose = |label: &str| {
            Some(Step::hand_over(format!("Choose “{label}” on the page, then resume: the goal does not say which.")))
        };
        match field.role.as_str() {
            "checkbox"
                if field.checked == Some(false)
                    && (required || (words.has("terms") && !words.has("newsletter marketing offers promotional"))) =>
            {
                let tick = Action::Set { target_id: field.id.clone(), value: "true".into() };
                return Some(Step { cautious: true, ..Step::new(tick, "The form cannot be sent without it") });
            }
            "radio"
                if required
                    && fields
                        .iter()
                        .filter(|peer| peer.role == "radio" && peer.context == field.context)
                        .all(|peer| peer.checked == Some(false)) =>
            {
                return choose(field.context.as_deref().unwrap_or(field.label()));
            }
            _ if field.is_toggle() || !required || !field.is_blank() => {}
            _ if field.takes_text() => {
                return Some(Step::new(ask_for(field), "It is required, and no known value fits"));
            }
            _ => return choose(field.label()),
        }
    }
    // A settings form may have a password field that can stay empty, and the user may have left it so.
    let needed = |field: &&Element| {
        field.is("required") || fields.iter().filter(|field| field.is_field()).count() <= 6 || !field.secret
    };
    users_turn(fields.iter().filter(needed)).filter(|_| !past.handed_over()).map(Step::hand_over)
}

/// Why the page must go to the user, if it must.
pub fn users_turn<'a>(elements: impl IntoIterator<Item = &'a Element>) -> Option<String> {
    let waiting = |field: &&Element| {
        field.is_for_the_user() && field.is_usable() && field.is_blank() && field.checked != Some(true)
    };
    let field = elements.into_iter().find(waiting)?;
    let what = match field.words() {
        words if words.has("captcha") => "a CAPTCHA".into(),
        words if is_code(&words) => "a one-time code".into(),
        _ => format!("“{}”", field.label()),
    };
    Some(format!("The page asks for {what}, which only you may enter. Do so on the page, then resume."))
}

fn is_code(words: &WordSet) -> bool {
    words.has("otp code digit") && !words.has("security cvv cvc")
}

/// The page's objection to what was just sent.
fn complaint(view: &PageIndex, past: &PastSteps) -> Option<Step> {
    if !matches!(past.actions().next_back()?, Action::Click { .. } | Action::Press { .. })
        || view.success_message().is_some()
        || past.handed_over()
    {
        return None;
    }
    let still_there =
        past.written().any(|(id, _)| view.elements.iter().any(|field| field.id == id && !field.is_blank()));
    let invalid = view.elements.iter().find(|field| field.is("invalid") && (still_there || !field.is_blank()));
    let problem = view
        .failure_message()
        .map(String::from)
        .or(invalid.map(|field| format!("“{}” is marked as wrong.", field.label())))?;
    Some(Step::hand_over(format!("The page did not accept the form. {problem}")))
}

/// What the page that an intent ended on still calls for.
pub fn aftermath(intent: &Intent, is_last: bool, view: &PageIndex, past: &PastSteps) -> Option<Step> {
    let sent = matches!(intent, Intent::Form(form) if form.submit.is_some());
    let pressed = past.clicked().last().map(WordSet::of).unwrap_or_default();
    let blocking = view.elements.iter().filter(|field| {
        is_code(&field.words()) || (sent && view.success_message().is_none() && !pressed.has("search"))
    });
    if let Some(reason) = users_turn(blocking).filter(|_| sent || is_last) {
        return Some(Step::hand_over(reason));
    }
    // The user has typed the code, and left the rest to us.
    if let Some(code) =
        view.elements.iter().rposition(|field| field.secret && !field.is_blank()).filter(|_| past.handed_over())
    {
        let button = button_after(code, &WordSet::default(), false, view)?;
        return Some(Step::click(&view.elements[button], "You have entered the code"));
    }
    if let Some(step) = complaint(view, past).filter(|_| sent) {
        return Some(step);
    }
    let committed = pressed.has(DRASTIC) || matches!(intent, Intent::Form(form) if sent && !form.is_lookup());
    let confirms = |button: &&Element| {
        let first = button.name.split([' ', ',']).next().unwrap_or_default();
        button.is_button() && listed("confirm yes", first) && past.clicked().all(|name| name != button.name)
    };
    let button = view.elements.iter().find(confirms).filter(|_| committed && view.success_message().is_none())?;
    Some(Step { cautious: true, ..Step::click(button, "The site asks for confirmation") })
}
