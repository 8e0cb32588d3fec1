//! Finds a form, and puts the goal's values and those already known into it.

use std::collections::BTreeSet;

use super::entries::{Entry, Shape};
use super::follow::{STRONG, WEAK, best_link};
use super::goal::{Form, Purpose};
use super::matching::{Offer, offer};
use super::progress::{Past, writes};
use super::view::{Control, View};
use super::words::{Words, listed};
use super::{Move, Step, known, send};
use crate::protocol::{Action, Element, FieldText};

/// Words of a topic that lead nowhere.
const GENERAL: &str = "form fill details information data using shown above below submit save send";

/// An action on the field at `at`, for the form's entry of that number if it has one.
struct Write {
    at: usize,
    entry: Option<usize>,
    action: Action,
}

pub fn work(form: &Form, spared: &[Words], placed: &BTreeSet<usize>, view: &View, past: &Past) -> Move {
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
    let topic = Words::of(&form.topic).except(GENERAL);
    if let Some(shortcut) = (!begun).then(|| listed_record(form, !todo.is_empty(), view, past)).flatten() {
        return shortcut;
    }
    let lead = |least| {
        best_link(&topic, view, past, false)
            .filter(|(score, _)| !begun && *score >= least && past.clicked().count() < 3)
    };
    let go = |(_, at): (f32, usize)| Move::Act(Step::click(&view.elements[at], "It should lead to the form"));
    let blanks = fields.iter().filter(|&&at| !view.elements[at].is_search()).count();
    if let Some(link) = lead(STRONG).filter(|_| todo.is_empty() && blanks < 2) {
        return go(link);
    }
    if begun || !todo.is_empty() || form.from_known {
        add_unspoken(form, &fields, &mut todo, view, past);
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
        None if begun || !form.from_known => send::conclude(form, view, past),
        _ if begun && send::leads_on(view, past) => {
            send::conclude(&Form { submit: Some("next page".into()), ..form.clone() }, view, past)
        }
        // "select Users" may mean a link.
        Some((number, entry))
            if entry.shape == Shape::Bare
                && let Some((STRONG.., at)) = best_link(&Words::of_choice(&entry.label), view, past, false) =>
        {
            Move::Act(Step { places: vec![*number], ..Step::click(&view.elements[at], "The goal names it") })
        }
        _ if seen_all && let Some(link) = lead(WEAK) => go(link),
        _ if let Some(scroll) = view.explore(past) => Move::Act(scroll),
        _ if form.from_known && (begun || (missing.is_empty() && blanks > 0 && form.submit.is_some())) => {
            send::conclude(form, view, past)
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
fn listed_record(form: &Form, has_fields: bool, view: &View, past: &Past) -> Option<Move> {
    let record = form.entries.iter().fold(Words::default(), |all, entry| all.with(&Words::of(&entry.text)));
    let lists = |at: usize| record.all_in(&view.elements[at].words().with(&view.around(at)));
    match form.purpose {
        Purpose::Find => {
            let settles = |element: &Element| !has_fields || element.row.is_some() || element.role == "link";
            (0..view.elements.len()).any(|at| settles(&view.elements[at]) && lists(at)).then_some(Move::Finished(None))
        }
        Purpose::Act if !has_fields => {
            let (score, at) = best_link(&Words::of(&form.topic).with(&record), view, past, true)?;
            (score >= STRONG && lists(at))
                .then(|| Move::Act(Step::click(&view.elements[at], "The goal names it").ending(true)))
        }
        _ => None,
    }
}

/// Gives each entry its best field, and each field one entry.
fn assign(form: &Form, pending: &[(usize, &Entry)], fields: &[usize], least: f32, view: &View) -> Vec<Write> {
    let mut offers = Vec::new();
    for &(number, entry) in pending {
        let is_picked = is_picked(entry, view);
        for &at in fields {
            let field = &view.elements[at];
            let picked = is_picked.then(|| value_offer(entry, field)).flatten();
            let offer = match picked.or_else(|| offer(entry, at, view)) {
                _ if field.is_search() && !form.is_lookup() && !Words::of(&entry.label).has("search") => None,
                None if form.is_lookup() => query_offer(entry, field, fields.len()),
                None if entry.shape == Shape::Bare => named_field_offer(entry, at, view),
                offer => offer,
            };
            offers.extend(offer.filter(|offer| offer.score >= least).map(|offer| (offer, number, at)));
        }
    }
    offers.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
    let mut writes: Vec<Write> = Vec::new();
    for (offer, number, at) in offers {
        let entry_free = offer.shares || writes.iter().all(|write| write.entry != Some(number));
        if entry_free && writes.iter().all(|write| write.at != at) {
            writes.push(Write { at, entry: Some(number), action: offer.action });
        }
    }
    writes
}

/// A search box takes any query, and so does a page's only field.
fn query_offer(entry: &Entry, field: &Element, fields: usize) -> Option<Offer> {
    let score = if field.is_search() && Words::of(&entry.label).is_empty() { STRONG } else { WEAK };
    let action = Action::Type { target_id: field.id.clone(), text: entry.text.clone() };
    let takes_query = field.takes_text() || (field.role == "combobox" && field.options.is_none());
    (takes_query && (field.is_search() || (fields == 1 && field.expects.is_none()))).then_some(Offer {
        score,
        action,
        shares: false,
    })
}

/// Whether the entry's label is an option of a list, as in "Detail to correct".
fn is_picked(entry: &Entry, view: &View) -> bool {
    let label = Words::of(&entry.label);
    let radios = view.elements.iter().filter(|element| element.role == "radio").map(|radio| &radio.name);
    let mut options = view.elements.iter().filter_map(|element| element.options.as_ref()).flatten().chain(radios);
    entry.shape == Shape::Value && options.any(|option| Words::of(option).all_in(&label))
}

/// Beside such a list stands a field that is only called "New value".
fn value_offer(entry: &Entry, field: &Element) -> Option<Offer> {
    let action = Action::Type { target_id: field.id.clone(), text: entry.text.clone() };
    let general =
        field.words().except("add edit details detail information entry").is_empty() && !field.name.is_empty();
    (field.takes_text() && general).then_some(Offer { score: STRONG, action, shares: false })
}

/// "fill in my name and email": the field is named, and its value is known or must be asked for.
fn named_field_offer(entry: &Entry, at: usize, view: &View) -> Option<Offer> {
    let field = &view.elements[at];
    let score = super::matching::fit(&Words::of(&entry.label), None, field)
        .filter(|score| *score >= STRONG && !field.is_toggle())?;
    let action = known::fill(at, view).or_else(|| field.takes_text().then(|| send::ask_for(field)))?;
    let shares = writes(&action).iter().any(|(_, text)| text.contains('.') && super::words::category(text).is_some());
    Some(Offer { score, action, shares: shares || field.words().has("confirm") })
}

/// Blank fields that no entry is for: they take a known value, or the one option that the goal mentions.
fn add_unspoken(form: &Form, fields: &[usize], todo: &mut Vec<Write>, view: &View, past: &Past) {
    let said = form.entries.iter().fold(Words::of(&form.topic), |all, entry| all.with(&Words::of(&entry.label)));
    let group = |field: &Element| {
        view.elements.iter().filter(|other| other.role == "radio" && other.context == field.context).collect::<Vec<_>>()
    };
    for &at in fields {
        let field = &view.elements[at];
        let peers = if field.role == "radio" { group(field) } else { vec![field] };
        let touched = |peer: &&Element| {
            peer.checked == Some(true) || todo.iter().any(|write| view.elements[write.at].id == peer.id)
        };
        if !field.is_blank() || field.is_search() || peers.iter().any(touched) {
            continue;
        }
        let choices: Vec<&str> = match &field.options {
            Some(options) => options.iter().map(String::as_str).collect(),
            None => peers.iter().filter(|peer| peer.role == "radio").map(|peer| peer.name.as_str()).collect(),
        };
        let target_id = field.id.clone();
        let action = match choices.into_iter().filter(|choice| Words::of(choice).all_in(&said)).collect::<Vec<_>>()[..]
        {
            [only] if field.options.is_some() => Some(Action::Select { target_id, option: only.into() }),
            [only] => (only == field.name).then(|| Action::Set { target_id, value: "true".into() }),
            _ => known::fill(at, view)
                .filter(|_| form.from_known && (field.role != "combobox" || field.options.is_some())),
        };
        // A page that throws a value away would otherwise be given it for ever.
        let tried =
            |action: &Action| writes(action).iter().any(|write| past.written().any(|earlier| earlier == *write));
        todo.extend(action.filter(|action| !tried(action)).map(|action| Write { at, entry: None, action }));
    }
}

fn is_done(write: &Write, view: &View) -> bool {
    let field = &view.elements[write.at];
    match &write.action {
        Action::Set { value, .. } if field.is_toggle() => {
            field.checked.is_some_and(|checked| checked.to_string() == *value)
        }
        action => writes(action).iter().all(|(_, text)| field.value.as_deref() == Some(text)),
    }
}

/// All plain text fields in one step, and then the other fields one by one, in the page's order.
fn write(mut todo: Vec<Write>, view: &View, past: &Past) -> Step {
    todo.sort_by_key(|write| write.at);
    let is_dropdown =
        |write: &Write| view.elements[write.at].role == "combobox" && !view.elements[write.at].is_search();
    let typed = |write: &Write| matches!(write.action, Action::Type { .. }) && !is_dropdown(write);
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
fn pick_open_option(pending: &[(usize, &Entry)], view: &View, past: &Past) -> Option<Step> {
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
        let label = matches!(entry.shape, Shape::Bare | Shape::Reversible).then_some(&entry.label);
        [&entry.text].into_iter().chain(label).map(|text| (Some(*number), text))
    });
    texts.chain(typed.map(|text| (None, text))).find_map(|(number, text)| {
        let likeness = |option: &Element| Words::of_choice(text).likeness(&Words::of_choice(&option.name));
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
