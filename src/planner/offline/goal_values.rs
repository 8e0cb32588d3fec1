//! Reads "the email to EMAIL_1, and Kerala as the state" as values, each with the goal's words for its field.

use super::tokens::{GoalToken, GoalTokenKind, ORNAMENTS, after, joined, written};
use super::words::{self, WordSet};
use crate::protocol::Category;

/// Between a label and its value.
const LEADS_TO_VALUE: &str = "to as is be : = -> →";
/// The same, but they say something of the field too.
const NAMES_THE_VALUE: &str = "saying titled named called because";
/// Between a value and its label.
const LEADS_TO_LABEL: &str = "in into as for from under on";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoalValue {
    pub label: String,
    pub text: String,
    pub shape: ValueShape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ValueShape {
    #[default]
    Value,
    /// "select state as Kerala", "select Kerala as state": only the page can tell which is the label.
    Reversible,
    /// Words without a value, in `label`: a field to fill from what is known, a choice, or a label and a value.
    Bare,
    /// A checkbox to clear, named in `label`.
    Untick,
}

/// How a clause's verb takes its values.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueOrder {
    /// "set the city to Pune"
    LabelFirst,
    /// "type Pune into the city box"
    ValueFirst,
    /// "apply to the scheme with EMAIL_1": plain words are no values.
    Loose,
}

pub fn entries(clause: &[GoalToken], order: ValueOrder) -> Vec<GoalValue> {
    if let Some(entries) = in_parallel(clause) {
        return entries;
    }
    let mut entries: Vec<GoalValue> = Vec::new();
    for piece in pieces(clause) {
        for entry in read_piece(piece, order) {
            let is_address = |text: &str| words::placeholders(text).any(|(_, category)| category == Category::Address);
            match entries.last_mut() {
                // An address that was hidden in several pieces.
                Some(last) if entry.label.is_empty() && is_address(&last.text) && is_address(&entry.text) => {
                    last.text = format!("{}, {}", last.text, entry.text);
                }
                _ => entries.push(entry),
            }
        }
    }
    entries
}

fn pieces<'t, 'a>(clause: &'t [GoalToken<'a>]) -> impl Iterator<Item = &'t [GoalToken<'a>]> {
    clause.split(|token| token.is(", ; and & respectively")).filter(|piece| !piece.is_empty())
}

fn entry(label: &[GoalToken], value: &[GoalToken], shape: ValueShape) -> GoalValue {
    GoalValue { label: joined(label), text: written(value), shape }
}

/// "the first name, last name and email to NAME_1, NAME_2 and EMAIL_1"
fn in_parallel(clause: &[GoalToken]) -> Option<Vec<GoalValue>> {
    let link = clause.iter().position(|token| token.is(LEADS_TO_VALUE) || token.is("with"))?;
    let (labels, values) = (&clause[..link], after(&clause[link + 1..], LEADS_TO_VALUE));
    let labels: Vec<_> = pieces(labels).collect();
    let values: Vec<_> = pieces(values).collect();
    let unlabelled = |value: &&[GoalToken]| value.len() == 1 || value.iter().all(|token| token.is_value());
    let labelled = |label: &&[GoalToken]| label.iter().any(|token| !token.is_value());
    (labels.len() > 1 && labels.len() == values.len() && values.iter().all(unlabelled) && labels.iter().all(labelled))
        .then(|| labels.iter().zip(values).map(|(label, value)| entry(label, value, ValueShape::Value)).collect())
}

fn read_piece(piece: &[GoalToken], order: ValueOrder) -> Vec<GoalValue> {
    let piece = after(piece, "with using use also");
    let first_value = piece.iter().position(GoalToken::is_value).unwrap_or(piece.len());
    // "the email of USERNAME_1 to…" and "from EMAIL_1 to…" describe the field.
    let describes = order == ValueOrder::LabelFirst
        && first_value < piece.len()
        && piece[first_value..].iter().any(|token| token.is("to with by"))
        && (first_value == 0 || piece[..first_value].iter().any(|token| token.is("of for from")));
    let reach = if describes
        || piece.first().is_some_and(|token| token.kind == GoalTokenKind::Quoted && order == ValueOrder::LabelFirst)
    {
        piece.len()
    } else {
        first_value
    };
    if let Some(link) = (0..reach).find(|&at| links(piece, at, order)) {
        let (label, rest) = (&piece[..link + usize::from(piece[link].is(NAMES_THE_VALUE))], &piece[link + 1..]);
        return labelled_value(label, after(rest, LEADS_TO_VALUE), piece[link].is("as"), order);
    }
    if first_value < piece.len() {
        let (label, rest) = piece.split_at(first_value);
        let (value, tail) = rest.split_at(value_length(rest));
        // In "last 3 months" the number is one of a choice's words.
        let counts = value[0].text.len() <= 2
            && tail.first().is_some_and(|next| next.kind == GoalTokenKind::Word && !next.is(LEADS_TO_LABEL));
        if counts && order == ValueOrder::ValueFirst && !tail.iter().any(|token| token.is(LEADS_TO_LABEL)) {
            return vec![entry(piece, &[], ValueShape::Bare)];
        }
        return with_tail(entry(label, value, ValueShape::Value), tail, order);
    }
    let link = piece.iter().rposition(|token| token.is(LEADS_TO_LABEL));
    match link.filter(|&link| order == ValueOrder::ValueFirst && link > 0 && !is_source(piece)) {
        Some(link) => vec![entry(&piece[link + 1..], after(&piece[..link], "the"), ValueShape::Value)],
        None => vec![entry(piece, &[], ValueShape::Bare)],
    }
}

/// Whether the token at `at` stands between a label and its value.
fn links(piece: &[GoalToken], at: usize, order: ValueOrder) -> bool {
    let (token, rest) = (piece[at], &piece[at + 1..]);
    let Some(next) = after(rest, ORNAMENTS).first() else { return false };
    if token.is(NAMES_THE_VALUE) {
        return true;
    }
    // In "the form: name NAME_1" and "with my details", what follows is no value.
    let later_label = !next.is_value() && rest.iter().any(|token| token.is_value() || token.is(": ="));
    match order {
        _ if at == 0 || (token.is(": with by") && (later_label || is_source(rest))) => false,
        ValueOrder::Loose if token.is("to as") => next.is_value() || next.text.starts_with(char::is_uppercase),
        ValueOrder::Loose => token.is(LEADS_TO_VALUE),
        _ => token.is(LEADS_TO_VALUE) || token.is("with") || (token.is("by") && next.is_value()),
    }
}

fn labelled_value(label: &[GoalToken], rest: &[GoalToken], reversible: bool, order: ValueOrder) -> Vec<GoalValue> {
    // "my name as shown" and "EMAIL_1 as the contact" are not label and value.
    if reversible && rest.first().is_some_and(|token| token.is("the my our a an")) {
        return vec![entry(rest, after(label, "the"), ValueShape::Value)];
    }
    let ornaments = rest.len() - after(rest, ORNAMENTS).len();
    let length = ornaments + value_length(&rest[ornaments..]);
    let closed = rest.get(length).is_none_or(|next| next.is("with using in on for from to of because saying titled"));
    if length > ornaments && (closed || rest[ornaments].kind == GoalTokenKind::Quoted) {
        return with_tail(entry(label, &rest[..length], ValueShape::Value), &rest[length..], order);
    }
    let plain = reversible && !rest.iter().any(GoalToken::is_value);
    vec![entry(label, rest, if plain { ValueShape::Reversible } else { ValueShape::Value })]
}

/// What follows a value is another value, or more words for its field.
fn with_tail(mut entry: GoalValue, tail: &[GoalToken], order: ValueOrder) -> Vec<GoalValue> {
    let names_field = tail.first().is_some_and(|token| token.is("in into as under"));
    let goes_on = tail.iter().any(|token| token.is_value() || token.is(NAMES_THE_VALUE))
        || after(tail, "with").len() < tail.len();
    if goes_on && !names_field {
        return [vec![entry], read_piece(tail, order)].concat();
    }
    if names_field || WordSet::of(&entry.label).is_empty() {
        entry.label = format!("{} {}", entry.label, joined(tail)).trim().into();
    }
    vec![entry]
}

/// How many tokens at the start make one value: a quotation, "NAME_1 NAME_2" or "3 March 2027".
fn value_length(tokens: &[GoalToken]) -> usize {
    const MONTHS: &str = "january february march april may june july august september october november december \
        jan feb mar apr jun jul aug sep sept oct nov dec am pm";
    match tokens.first() {
        Some(first) if first.kind == GoalTokenKind::Quoted => 1,
        Some(first) if first.is_value() => {
            let wordy = |token: &GoalToken| {
                matches!(words::category(token.text), None | Some(Category::Name | Category::Address))
            };
            let continues = |token: &&GoalToken| {
                wordy(first) && wordy(token) && (token.kind == GoalTokenKind::Value || token.is(MONTHS))
            };
            let length = 1 + tokens[1..].iter().take_while(continues).count();
            length + tokens[length..].iter().take_while(|token| token.is("rupees inr")).count()
        }
        _ => 0,
    }
}

/// Whether the words only say "the form" or "my details, as shown", which means: fill in whatever is known.
pub fn is_source(tokens: &[GoalToken]) -> bool {
    let general = "form details detail information info data profile everything fields rest blanks application record";
    tokens.iter().any(|token| token.is(general) || token.is("it this"))
        && !tokens.iter().any(GoalToken::is_value)
        && !tokens.iter().any(|token| token.is("field box dropdown"))
}
