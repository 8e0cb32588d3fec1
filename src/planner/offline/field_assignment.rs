//! Decides what goes in which field of the page.

use super::field_matching::{Offer, fit, offer};
use super::goal_values::{GoalValue, ValueShape};
use super::intent::FormIntent;
use super::links::{STRONG, WEAK};
use super::page_index::{Control, PageIndex};
use super::progress::{PastSteps, writes};
use super::words::{WordSet, category};
use super::{autofill, submission};
use crate::protocol::{Action, Element};

/// An action on the field at `at`, for the form's entry of that number if it has one.
pub struct FieldAssignment {
    pub at: usize,
    pub entry: Option<usize>,
    pub action: Action,
}

/// Gives each entry its best field, and each field one entry.
pub fn assign(
    form: &FormIntent,
    pending: &[(usize, &GoalValue)],
    fields: &[usize],
    least: f32,
    view: &PageIndex,
) -> Vec<FieldAssignment> {
    let mut offers = Vec::new();
    for &(number, entry) in pending {
        let is_picked = is_picked(entry, view);
        for &at in fields {
            let field = &view.elements[at];
            let picked = is_picked.then(|| value_offer(entry, field)).flatten();
            let offer = match picked.or_else(|| offer(entry, at, view)) {
                _ if field.is_search() && !form.is_lookup() && !WordSet::of(&entry.label).has("search") => None,
                None if form.is_lookup() => query_offer(entry, field, fields.len()),
                None if entry.shape == ValueShape::Bare => named_field_offer(entry, at, view),
                offer => offer,
            };
            offers.extend(offer.filter(|offer| offer.score >= least).map(|offer| (offer, number, at)));
        }
    }
    offers.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
    let mut writes: Vec<FieldAssignment> = Vec::new();
    for (offer, number, at) in offers {
        let entry_free = offer.shares || writes.iter().all(|write| write.entry != Some(number));
        if entry_free && writes.iter().all(|write| write.at != at) {
            writes.push(FieldAssignment { at, entry: Some(number), action: offer.action });
        }
    }
    writes
}

/// A search box takes any query, and so does a page's only field.
fn query_offer(entry: &GoalValue, field: &Element, fields: usize) -> Option<Offer> {
    let score = if field.is_search() && WordSet::of(&entry.label).is_empty() { STRONG } else { WEAK };
    // A box that is called "Search" comes before one that filters a menu.
    let score = score + WordSet::of("search").likeness(&field.words()) / 10.0;
    let action = Action::Type { target_id: field.id.clone(), text: entry.text.clone() };
    let takes_query = field.takes_text() || (field.role == "combobox" && field.options.is_none());
    (takes_query && (field.is_search() || (fields == 1 && field.expects.is_none()))).then_some(Offer {
        score,
        action,
        shares: false,
    })
}

/// Whether the entry's label is an option of a list, as in "Detail to correct".
fn is_picked(entry: &GoalValue, view: &PageIndex) -> bool {
    let label = WordSet::of(&entry.label);
    let radios = view.elements.iter().filter(|element| element.role == "radio").map(|radio| &radio.name);
    let mut options = view.elements.iter().filter_map(|element| element.options.as_ref()).flatten().chain(radios);
    entry.shape == ValueShape::Value && options.any(|option| WordSet::of(option).all_in(&label))
}

/// Beside such a list stands a field that is only called "New value".
fn value_offer(entry: &GoalValue, field: &Element) -> Option<Offer> {
    let action = Action::Type { target_id: field.id.clone(), text: entry.text.clone() };
    let general =
        field.words().except("add edit details detail information entry").is_empty() && !field.name.is_empty();
    (field.takes_text() && general).then_some(Offer { score: STRONG, action, shares: false })
}

/// "fill in my name and email": the field is named, and its value is known or must be asked for.
fn named_field_offer(entry: &GoalValue, at: usize, view: &PageIndex) -> Option<Offer> {
    let field = &view.elements[at];
    let score = fit(&WordSet::of(&entry.label), None, field).filter(|score| *score >= STRONG && !field.is_toggle())?;
    let action = autofill::fill(at, view).or_else(|| field.takes_text().then(|| submission::ask_for(field)))?;
    let shares = writes(&action).iter().any(|(_, text)| text.contains('.') && category(text).is_some());
    Some(Offer { score, action, shares: shares || field.words().has("confirm") })
}

/// Blank fields that no entry is for: they take a known value, or the one option that the goal mentions.
pub fn fill_unmentioned(
    form: &FormIntent,
    fields: &[usize],
    todo: &mut Vec<FieldAssignment>,
    view: &PageIndex,
    past: &PastSteps,
) {
    let said = form.entries.iter().fold(WordSet::of(&form.topic), |all, entry| all.with(&WordSet::of(&entry.label)));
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
        let action = match choices.into_iter().filter(|choice| WordSet::of(choice).all_in(&said)).collect::<Vec<_>>()[..]
        {
            [only] if field.options.is_some() => Some(Action::Select { target_id, option: only.into() }),
            [only] => (only == field.name).then(|| Action::Set { target_id, value: "true".into() }),
            _ => autofill::fill(at, view)
                .filter(|_| form.from_known && (field.role != "combobox" || field.options.is_some())),
        };
        // A page that throws a value away would otherwise be given it for ever.
        let tried =
            |action: &Action| writes(action).iter().any(|write| past.written().any(|earlier| earlier == *write));
        todo.extend(action.filter(|action| !tried(action)).map(|action| FieldAssignment { at, entry: None, action }));
    }
}
