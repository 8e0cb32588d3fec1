//! Finds a form, and puts the goal's values and those already known into it.

use std::collections::BTreeSet;

use super::field_assignment::{FieldAssignment, assign, fill_unmentioned};
use super::goal_values::{GoalValue, ValueShape};
use super::intent::{FormIntent, FormPurpose};
use super::links::{STRONG, WEAK, best_link};
use super::page_index::{Control, PageIndex};
use super::progress::{PastSteps, writes};
use super::words::{WordSet, listed};
use super::{Move, Step, submission};
use crate::protocol::{Action, Element, FieldText};

/// Words of a topic that lead nowhere.
const GENERAL: &str = "form fill details information data using shown above below submit save send";

const WHERE_DETAILS_LIVE: [&str; 4] = ["edit", "profile", "settings", "account"];

pub fn fill_form(
    form: &FormIntent,
    spared: &[WordSet],
    placed: &BTreeSet<usize>,
    view: &PageIndex,
    past: &PastSteps,
) -> Move {
    let pending: Vec<_> = form.entries.iter().enumerate().filter(|(number, _)| !placed.contains(number)).collect();
    let begun = !placed.is_empty() || past.written().next().is_some();
    if let Some(step) = pick_open_option(&pending, view, past) {
        return Move::Act(step);
    }
    let open = |field: &Element| {
        field.is_field()
            && field.is_usable()
            && !field.is_for_the_user()
            && !spared.iter().any(|words| words.all_in(&field.words()))
    };
    let fields: Vec<_> = (0..view.elements.len()).filter(|&at| open(&view.elements[at])).collect();
    let seen_all = view.scroll_down(past).is_none();
    let mut todo = assign(form, &pending, &fields, if seen_all { WEAK } else { STRONG }, view);
    let topic = WordSet::of(&form.topic).except(GENERAL);
    if let Some(shortcut) = (!begun).then(|| listed_record(form, !todo.is_empty(), view, past)).flatten() {
        return shortcut;
    }
    let lead = |words: &WordSet, least| {
        best_link(words, view, past, false).filter(|(score, _)| !begun && *score >= least && past.clicked().count() < 3)
    };
    let go = |(_, at): (f32, usize)| Move::Act(Step::click(&view.elements[at], "It should lead to the form"));
    let blanks = fields.iter().filter(|&&at| !view.elements[at].is_search()).count();
    if let Some(link) = lead(&topic, STRONG).filter(|_| todo.is_empty() && blanks < 2) {
        return go(link);
    }
    if begun || !todo.is_empty() || form.from_known {
        fill_unmentioned(form, &fields, &mut todo, view, past);
    }
    let (held, todo): (Vec<_>, Vec<_>) = todo.into_iter().partition(|write| is_done(write, view));
    let held: Vec<_> = held
        .iter()
        .filter_map(|write| write.entry)
        .filter(|entry| todo.iter().all(|write| write.entry != Some(*entry)))
        .collect();
    let missing: Vec<_> = pending.iter().filter(|(number, _)| !held.contains(number)).collect();
    let begun = begun || !held.is_empty();
    let next = match missing.first() {
        _ if !todo.is_empty() => Move::Act(write(todo, view, past)),
        None if begun || !form.from_known => submission::conclude(form, view, past),
        _ if begun && submission::leads_on(view, past) => {
            submission::conclude(&FormIntent { submit: Some("next page".into()), ..form.clone() }, view, past)
        }
        // "select Users" may mean a link.
        Some((number, entry))
            if entry.shape == ValueShape::Bare
                && let Some((STRONG.., at)) = best_link(&WordSet::of_choice(&entry.label), view, past, false) =>
        {
            Move::Act(Step { places: vec![*number], ..Step::click(&view.elements[at], "The goal names it") })
        }
        _ if seen_all && let Some(link) = lead(&topic, WEAK) => go(link),
        _ if seen_all
            && topic.has("edit")
            && let Some(link) = WHERE_DETAILS_LIVE.iter().find_map(|place| lead(&WordSet::of(place), STRONG)) =>
        {
            go(link)
        }
        _ if let Some(scroll) = view.explore(past) => Move::Act(scroll),
        _ if form.from_known && (begun || (missing.is_empty() && blanks > 0 && form.submit.is_some())) => {
            submission::conclude(form, view, past)
        }
        Some((_, entry)) => {
            Move::Stuck(format!("I found no field for “{}”.", format!("{} {}", entry.label, entry.text).trim()))
        }
        None => Move::Stuck("I found no field that anything I know fits.".into()),
    };
    match next {
        Move::Act(step) => Move::Act(Step { places: [step.places, held].concat(), ..step }),
        other => other,
    }
}

/// In "pay bill 52" and "find order 52" the values pick a record, which needs no form where the page lists it.
fn listed_record(form: &FormIntent, has_fields: bool, view: &PageIndex, past: &PastSteps) -> Option<Move> {
    let record = form.entries.iter().fold(WordSet::default(), |all, entry| all.with(&WordSet::of(&entry.text)));
    let lists = |at: usize| record.all_in(&view.elements[at].words().with(&view.around(at)));
    match form.purpose {
        FormPurpose::Find => {
            let settles = |element: &Element| !has_fields || element.row.is_some() || element.role == "link";
            (0..view.elements.len()).any(|at| settles(&view.elements[at]) && lists(at)).then_some(Move::Finished(None))
        }
        FormPurpose::Act if !has_fields && form.submit.is_some() => {
            let (score, at) = best_link(&WordSet::of(&form.topic).with(&record), view, past, true)?;
            (score >= STRONG && lists(at))
                .then(|| Move::Act(Step::click(&view.elements[at], "The goal names it").ending(true)))
        }
        _ => None,
    }
}

fn is_done(write: &FieldAssignment, view: &PageIndex) -> bool {
    let field = &view.elements[write.at];
    match &write.action {
        Action::Set { value, .. } if field.is_toggle() => {
            field.checked.is_some_and(|checked| checked.to_string() == *value)
        }
        action => writes(action).iter().all(|(_, text)| field.value.as_deref() == Some(text)),
    }
}

/// All plain text fields in one step, and then the other fields one by one, in the page's order.
fn write(mut todo: Vec<FieldAssignment>, view: &PageIndex, past: &PastSteps) -> Step {
    todo.sort_by_key(|write| write.at);
    let is_dropdown =
        |write: &FieldAssignment| view.elements[write.at].role == "combobox" && !view.elements[write.at].is_search();
    let typed = |write: &FieldAssignment| matches!(write.action, Action::Type { .. }) && !is_dropdown(write);
    let (mut now, mut later): (Vec<_>, Vec<_>) = todo.into_iter().partition(typed);
    if now.is_empty() {
        now.push(later.remove(0));
    }
    let finished = |entry: &usize| later.iter().all(|write| write.entry != Some(*entry));
    let places = now.iter().filter_map(|write| write.entry).filter(finished).collect();
    let action = match &now[..] {
        // Its options appear once it is open, or once something is typed in it.
        [only] if is_dropdown(only) && matches!(only.action, Action::Type { .. }) => {
            let opens = Step::click(&view.elements[only.at], "Opening the list");
            if past.actions().next_back() != Some(&opens.action) {
                return opens;
            }
            only.action.clone()
        }
        [only] => only.action.clone(),
        many => {
            let texts = many.iter().flat_map(|write| writes(&write.action));
            Action::Fill {
                fields: texts.map(|(id, text)| FieldText { target_id: id.into(), text: text.into() }).collect(),
            }
        }
    };
    Step { places, ..Step::new(action, "The labels and the kinds of data match") }
}

/// The option of a list that the last step opened or typed into.
fn pick_open_option(pending: &[(usize, &GoalValue)], view: &PageIndex, past: &PastSteps) -> Option<Step> {
    let typed = match past.actions().next_back()? {
        Action::Type { target_id, text }
            if view
                .elements
                .iter()
                .any(|field| field.id == *target_id && field.role == "combobox" && !field.is_search()) =>
        {
            Some(text)
        }
        Action::Click { .. } => None,
        _ => return None,
    };
    let texts = pending.iter().flat_map(|(number, entry)| {
        let label = matches!(entry.shape, ValueShape::Bare | ValueShape::Reversible).then_some(&entry.label);
        [&entry.text].into_iter().chain(label).map(|text| (Some(*number), text))
    });
    texts.chain(typed.map(|text| (None, text))).find_map(|(number, text)| {
        let likeness = |option: &Element| WordSet::of_choice(text).likeness(&WordSet::of_choice(&option.name));
        let options = view
            .elements
            .iter()
            .rev()
            .filter(|option| listed("option menuitemradio", &option.role) && option.is_usable());
        let best =
            options.filter(|option| likeness(option) > WEAK).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
        Some(Step { places: number.into_iter().collect(), ..Step::click(best, "This option is the goal's value") })
    })
}
