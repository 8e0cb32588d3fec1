//! How well a value fits a field, and what to do to put it there.

use chrono::NaiveDate;

use super::goal_values::{GoalValue, ValueShape};
use super::links::{STRONG, WEAK};
use super::page_index::{Control, PageIndex};
use super::progress::writes;
use super::words::{self, WordSet, listed};
use crate::protocol::{Action, Category, Element};

/// Words that make a value somebody else's, or another of the same kind.
pub const QUALIFIERS: &str = "father mother spouse guardian parent nominee emergency company alternate alternative \
    secondary maiden child referee officer office helpline support branch doctor";
/// The same, but "to NAME_1" in a goal means these without saying so.
pub const RECIPIENTS: &str = "beneficiary payee recipient receiver";

/// A field's word, and the names that the part may have in the legend.
const PARTS: [(&str, &str); 13] = [
    ("firstname", "first"),
    ("middlename", "middle"),
    ("lastname", "last"),
    ("postcode", "postcode"),
    ("city", "city"),
    ("state", "state"),
    ("country", "country"),
    ("line2", "line2"),
    ("line1", "line1 street"),
    ("street", "street line1"),
    ("day", "day"),
    ("month", "month"),
    ("year", "year"),
];

/// One way to put an entry in place.
pub struct Offer {
    pub score: f32,
    pub action: Action,
    /// The same value may go to other fields too: this one takes a part of it, or repeats it.
    pub shares: bool,
}

/// The part of a value that a label names. "DD/MM/YYYY" and "city and state" name none.
pub fn part(label: &WordSet) -> Option<&'static str> {
    let mut named = PARTS.iter().filter(|(word, _)| label.has(word)).map(|(_, part)| *part);
    let first = named.next()?;
    named.all(|other| listed(first, other.split(' ').next().unwrap_or_default())).then_some(first)
}

/// The kind of personal data that a field takes.
pub fn kind(field: &Element) -> Option<Category> {
    let words = field.words();
    let of_a_thing = |kind| {
        kind == Category::Name
            && !words
                .beyond_kind(kind)
                .except("applicant legal contact customer holder")
                .except(QUALIFIERS)
                .except(RECIPIENTS)
                .is_empty()
    };
    let by_part = || match part(&words)? {
        "state" | "country" => Some(Category::Address),
        "day" | "month" | "year" => field.context_words().has("dob").then_some(Category::Dob),
        _ => None,
    };
    field.expects.or_else(|| words.kind().filter(|kind| !of_a_thing(*kind))).or_else(by_part)
}

/// How well a field suits a value with this label and category. `STRONG` and `WEAK` are the marks to reach.
pub fn fit(label: &WordSet, category: Option<Category>, field: &Element) -> Option<f32> {
    let own = if field.role == "radio" { field.context_words() } else { field.words() };
    let near = own.with(&field.context_words());
    if part(label).zip(part(&own)).is_some_and(|(wanted, taken)| wanted != taken) {
        return None;
    }
    let likeness = label.likeness(&own).max(if label.shared(&own) > 0 { label.likeness(&near) } else { 0.0 });
    // The label outranks the category: a detector may take a surname for a place.
    let mut score = match (label.kind().or(category), kind(field)) {
        (Some(wanted), Some(taken)) if wanted == taken || category == Some(taken) && likeness > 0.0 => {
            likeness + STRONG
        }
        (Some(_), Some(_)) if likeness < 1.0 => return None,
        _ if label.has("message reason description") && field.input_type.as_deref() == Some("textarea") => {
            likeness.max(WEAK)
        }
        _ => likeness,
    };
    if !label.only(QUALIFIERS).without(&near).is_empty() {
        score *= 0.3;
    } else if !near.only(QUALIFIERS).without(label).is_empty() {
        score *= 0.4;
    }
    Some(if own.without(label).has("current old existing confirm") { score - 0.1 } else { score })
}

/// `text`, or the part of it that the field takes.
pub fn spelled(text: &str, label: &WordSet, at: usize, view: &PageIndex) -> Option<String> {
    let parts = view.parts(text);
    if let Some(number) = box_number(at, parts, view) {
        return Some(format!("{text}.part{number}"));
    }
    let field = &view.elements[at];
    let splits = matches!(words::category(text), Some(Category::Name | Category::Address | Category::Dob));
    match part(&field.words()).filter(|_| splits && part(label).is_none() && !text.contains('.')) {
        Some(names) => match names.split(' ').find(|name| parts.iter().any(|part| part == name)) {
            Some(name) => Some(format!("{text}.{name}")),
            None => (listed(names, "street") || (names == "first" && parts.is_empty())).then(|| text.into()),
        },
        None if field.input_type.as_deref() == Some("date") => Some(iso_date(text).unwrap_or_else(|| text.into())),
        None => Some(text.into()),
    }
}

/// The place of a field in a row of small boxes that take one value between them.
fn box_number(at: usize, parts: &[String], view: &PageIndex) -> Option<usize> {
    let count = parts.iter().filter(|part| part.starts_with("part")).count();
    let field = &view.elements[at];
    let alike = |other: &&Element| {
        other.takes_text() && other.bbox[1] == field.bbox[1] && other.bbox[2] < 200 && kind(other) == kind(field)
    };
    let is_dash = |other: &&Element| other.role == "text" && other.words().is_empty();
    let before = view.elements[..at].iter().rev().filter(|other| !is_dash(other)).take_while(alike).count();
    let rest = view.elements[at..].iter().filter(|other| !is_dash(other)).take_while(alike).count();
    (count > 1 && before + rest == count).then_some(before + 1)
}

fn iso_date(text: &str) -> Option<String> {
    let formats = ["%d %B %Y", "%B %d %Y", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"];
    formats.iter().find_map(|format| NaiveDate::parse_from_str(text, format).ok()).map(|date| date.to_string())
}

pub fn offer(entry: &GoalValue, at: usize, view: &PageIndex) -> Option<Offer> {
    let field = &view.elements[at];
    let (label, text) = (entry.label.as_str(), entry.text.as_str());
    let mut offers = Vec::new();
    match entry.shape {
        ValueShape::Value => offers.extend(put(label, text, at, view)),
        ValueShape::Reversible => {
            offers.extend([put(label, text, at, view), put(text, label, at, view)].into_iter().flatten())
        }
        ValueShape::Untick => offers.extend(put(label, "no", at, view).filter(|_| field.is_toggle())),
        ValueShape::Bare if field.is_toggle() && field.role != "radio" => offers.extend(put(label, "yes", at, view)),
        ValueShape::Bare => {
            offers.extend(put("", label, at, view).filter(|_| !field.takes_text()));
            // "state Tamil Nadu" and "express delivery": some of the words are the field's whole label.
            for (cut, _) in label.match_indices(' ') {
                let (left, right) = (&label[..cut], &label[cut + 1..]);
                let own = if field.role == "radio" { field.context_words() } else { field.words() };
                let names_field =
                    |text| WordSet::of(text).likeness(&own) >= if field.takes_text() { 1.0 } else { STRONG };
                if names_field(left) && !WordSet::of(right).is_empty() && !names_field(label) {
                    offers.extend(put(left, right, at, view));
                } else if names_field(right) && !field.takes_text() {
                    offers.extend(put(right, left, at, view));
                }
            }
        }
    }
    offers.into_iter().filter(|offer| offer.score >= WEAK).max_by(|a, b| a.score.total_cmp(&b.score))
}

fn put(label: &str, text: &str, at: usize, view: &PageIndex) -> Option<Offer> {
    let field = &view.elements[at];
    let described =
        words::placeholders(label).fold(WordSet::of(label), |words, (name, _)| words.without(&WordSet::of(name)));
    let words = described.except("add");
    let category =
        words::placeholders(text).next().filter(|_| text.split(' ').count() <= 4).map(|(_, category)| category);
    let target_id = field.id.clone();
    // "replace EMAIL_1 with EMAIL_2"
    let holds_old =
        field.value.as_deref().is_some_and(|value| !value.is_empty() && label.split(' ').any(|word| word == value));
    let labelled = if holds_old && words.is_empty() { Some(3.0) } else { fit(&words, category, field) };
    let chosen = |likeness: f32| {
        let unlabelled = if words.is_empty() { likeness } else { likeness * WEAK };
        (likeness > WEAK).then(|| labelled.filter(|fit| *fit >= WEAK).map_or(unlabelled, |fit| fit + likeness / 2.0))
    };
    let likeness = |option: &str| WordSet::of_choice(text).likeness(&WordSet::of_choice(option));
    let (score, action) = match &field.options {
        _ if field.role == "radio" => (chosen(likeness(&field.name))?, Action::Set { target_id, value: "true".into() }),
        _ if field.is_toggle() => {
            let off = listed("no false off unchecked unticked disabled", text);
            let (score, on) = if off || listed("yes true on checked ticked enabled", text) {
                (words.share_in(&field.words().with(&field.context_words())).min(labelled? + 0.25), !off)
            } else {
                (likeness(&field.name), true)
            };
            (score, Action::Set { target_id, value: on.to_string() })
        }
        Some(options) => {
            let best = options.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
            match chosen(likeness(best)) {
                Some(score) => (score, Action::Select { target_id, option: best.clone() }),
                // The device knows which option a hidden value is.
                None => (
                    labelled.filter(|_| category.is_some())?,
                    Action::Select { target_id, option: spelled(text, &words, at, view)? },
                ),
            }
        }
        None if field.role == "slider" => (labelled?, Action::Set { target_id, value: text.into() }),
        None => (labelled?, Action::Type { target_id, text: spelled(text, &words, at, view)? }),
    };
    let takes_part = writes(&action).iter().any(|(_, written)| written.starts_with(&format!("{text}.")));
    Some(Offer { score, action, shares: takes_part || (field.takes_text() && field.words().has("confirm")) })
}
