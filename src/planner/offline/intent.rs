//! What one clause of a goal asks for.

use super::clauses::{CHANGE, CHOOSE, CLEAR, FILL, FOLLOW, OTHER, READ, SEARCH, SUBMIT, TYPE, UNTICK, is_verb};
use super::goal_values::{GoalValue, ValueOrder, ValueShape, entries, is_source};
use super::tokens::{GoalToken, GoalTokenKind, after, joined, tokens, written};
use super::words::{WordSet, category};
use crate::protocol::{Comparison, Direction};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// Follow the link or press the button that these words name. An optional one is passed over where there is none.
    Follow {
        phrase: String,
        optional: bool,
    },
    Form(FormIntent),
    /// "Check the status" asks for a value, and "check SMS alerts" may mean a checkbox.
    Read {
        phrase: String,
        may_tick: bool,
    },
    /// Answer with, or press the button in the row of, the largest or smallest amount; or answer with the sum.
    Weigh {
        operation: Comparison,
        phrase: String,
        acts: bool,
    },
    Scroll(Direction),
    Back,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FormIntent {
    /// The goal's words for what the form is for, which lead to it and choose among its options.
    pub topic: String,
    pub entries: Vec<GoalValue>,
    /// Fill every other field from what is known.
    pub from_known: bool,
    /// The goal's words for sending it.
    pub submit: Option<String>,
    pub purpose: FormPurpose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FormPurpose {
    #[default]
    Enter,
    /// Any other verb with values: "pay", "register", "request".
    Act,
    Search,
    /// A search that is needless where the record is in view.
    Find,
}

impl FormIntent {
    /// A search box will do for any of its values, and sending it commits to nothing.
    pub fn is_lookup(&self) -> bool {
        matches!(self.purpose, FormPurpose::Search | FormPurpose::Find)
    }
}

pub fn intents(clause: &[GoalToken]) -> Vec<Intent> {
    let Some((verb, rest)) = clause.split_first() else { return Vec::new() };
    let object = after(rest, "in out up on");
    let says = |any: &str| rest.iter().any(|token| token.is(any));
    if let Some(operation) = comparison(clause) {
        let acts = operation != Comparison::Sum && !verb.is(READ) && !verb.is(SEARCH);
        return vec![Intent::Weigh { operation, phrase: joined(clause), acts }];
    }
    let intent = if verb.is("scroll") {
        Intent::Scroll(if says("up top") { Direction::Up } else { Direction::Down })
    } else if verb.is("go") && matches!(rest, [only] if only.is("back")) {
        Intent::Back
    } else if verb.is(UNTICK) || (verb.is("turn switch") && says("off")) {
        emptying(after(object, "off"), ValueShape::Untick)
    } else if verb.is(CLEAR) && !says("all filter filters form search cart") {
        emptying(object, ValueShape::Value)
    } else if verb.is(CHOOSE)
        || verb.is(TYPE)
        || verb.is("put copy")
        || (verb.is("check") && says("terms box checkbox"))
    {
        Intent::Form(form(object, ValueOrder::ValueFirst))
    } else if verb.is(FILL) {
        let form = form(object, ValueOrder::LabelFirst);
        Intent::Form(FormIntent { from_known: form.from_known || object.is_empty(), ..form })
    } else if verb.is(CHANGE) {
        changing(clause, object)
    } else if verb.is(SEARCH) || verb.is(READ) {
        return looking_up(verb, rest);
    } else if verb.is(FOLLOW) && rest.first().is_some_and(|next| !(verb.is("open") && next.is("a an"))) {
        return opening(rest);
    } else if verb.is("on in under from at") {
        // "On the profile page, set…"
        let (place, rest) = rest.split_at((1..rest.len()).find(|&at| is_verb(&rest[at..])).unwrap_or(rest.len()));
        return [vec![Intent::Follow { phrase: joined(place), optional: true }], intents(rest)].concat();
    } else {
        acting(verb, clause)
    };
    vec![intent]
}

fn follow(tokens: &[GoalToken]) -> Intent {
    Intent::Follow { phrase: joined(tokens), optional: false }
}

fn comparison(clause: &[GoalToken]) -> Option<Comparison> {
    let in_all = clause.windows(2).any(|pair| pair[0].is("in add") && pair[1].is("all total up"));
    let named = clause.iter().find_map(|token| match token {
        _ if token.is("largest biggest highest") => Some(Comparison::Largest),
        _ if token.is("smallest lowest") => Some(Comparison::Smallest),
        _ => (in_all || token.is("sum altogether")).then_some(Comparison::Sum),
    });
    named.filter(|_| {
        !clause.iter().any(|token| token.is_value() || token.is(": =")) && !clause[0].is(FILL) && !clause[0].is(CHANGE)
    })
}

fn emptying(labels: &[GoalToken], shape: ValueShape) -> Intent {
    let entries = labels.split(|token| token.is(", and")).map(|label| GoalValue {
        label: joined(label),
        text: String::new(),
        shape,
    });
    Intent::Form(FormIntent { entries: entries.collect(), ..FormIntent::default() })
}

fn changing(clause: &[GoalToken], object: &[GoalToken]) -> Intent {
    let form = form(object, ValueOrder::LabelFirst);
    if form.entries.iter().all(|entry| entry.shape == ValueShape::Bare) {
        return follow(clause);
    }
    let topic = format!("edit {}", form.topic);
    Intent::Form(FormIntent { submit: Some(topic.clone()), topic, from_known: false, ..form })
}

/// "Open the contact page", and "open the contact page, name: NAME_1".
fn opening(object: &[GoalToken]) -> Vec<Intent> {
    let gives_values = |&at: &usize| {
        object[at].is(", ; with using and") && object[at..].iter().any(|token| token.is_value() || token.is(":"))
    };
    match (1..object.len()).find(gives_values) {
        Some(at) => vec![follow(&object[..at]), Intent::Form(form(&object[at + 1..], ValueOrder::LabelFirst))],
        None => vec![follow(object)],
    }
}

/// Any other verb sends a form if it comes with values, and else names a link or a button.
fn acting(verb: &GoalToken, clause: &[GoalToken]) -> Intent {
    let mut form = FormIntent { purpose: FormPurpose::Act, ..form(clause, ValueOrder::Loose) };
    form.from_known |= verb.is("apply register") || (verb.is("sign") && clause.iter().any(|token| token.is("up")));
    if verb.is(SUBMIT) && form.entries.is_empty() {
        form.submit = Some(format!("{} it", verb.text));
    } else if form.from_known || !form.entries.is_empty() {
        form.submit = (verb.is(SUBMIT) || verb.is(OTHER)).then(|| form.topic.clone());
    } else {
        return follow(clause);
    }
    Intent::Form(form)
}

/// Words before "with", "using" or a colon say what the form is for, unless they are one field's label.
fn form(clause: &[GoalToken], order: ValueOrder) -> FormIntent {
    let divides = |&at: &usize| {
        let (head, rest) = (&clause[..at], &clause[at + 1..]);
        let own_labels = rest.first().is_some_and(|next| !next.is_value())
            && rest.iter().any(|token| token.is_value() || token.is("to as :"));
        clause[at].is("with using :")
            && !head.iter().any(GoalToken::is_value)
            && (order == ValueOrder::Loose || is_source(head) || own_labels)
    };
    let (head, rest, order_of_rest) = match (0..clause.len()).find(divides) {
        Some(at) => (&clause[..at], &clause[at + 1..], ValueOrder::LabelFirst),
        None => (&[][..], clause, order),
    };
    let mut form = FormIntent {
        topic: joined(head),
        from_known: order != ValueOrder::Loose && is_source(head),
        ..FormIntent::default()
    };
    let loose = order_of_rest == ValueOrder::Loose;
    for entry in entries(rest, order_of_rest) {
        let general = entry.shape == ValueShape::Bare && is_source(&tokens(&entry.label));
        form.from_known |= general && (!loose || WordSet::of(&entry.label).has("details profile information"));
        if general || (head.is_empty() && (form.topic.is_empty() || order == ValueOrder::LabelFirst)) {
            form.topic = format!("{} {}", form.topic, entry.label).trim().into();
        }
        let only_the_verb = loose && entry.shape == ValueShape::Bare && form.entries.is_empty();
        if !general && !only_the_verb {
            form.entries.push(entry);
        }
    }
    form
}

/// "search for pensions", "find application ID_1", "what is the status of application ID_1?"
fn looking_up(verb: &GoalToken, rest: &[GoalToken]) -> Vec<Intent> {
    let asks = verb.is(READ) || rest.first().is_some_and(|token| token.is("out"));
    let object = after(rest, "me out up us is are was much many do does did i");
    let first_value = object.iter().position(GoalToken::is_value);
    let before_value = &object[..first_value.unwrap_or(0)];
    let read = |thing: &[GoalToken]| Intent::Read { phrase: joined(thing), may_tick: verb.is("check") };
    let find = |values: &[GoalToken]| lookup(FormPurpose::Find, values_in(values), object);
    if verb.is("search filter") && !before_value.iter().any(|token| token.is("number id no no.")) {
        return vec![lookup(FormPurpose::Search, query(object), &[])];
    }
    match (first_value, before_value.iter().position(|token| token.is("of for"))) {
        (None, _) if asks || WordSet::of(&joined(object)).has("status balance") => {
            object.split(|token| token.is(", and")).filter(|thing| !thing.is_empty()).map(read).collect()
        }
        (None, _) => vec![follow(object)],
        (Some(_), Some(of @ 1..)) => vec![find(&object[of + 1..]), read(object)],
        (Some(_), _) if asks => vec![read(object)],
        (Some(at), _) => vec![find(object), Intent::Follow { phrase: object[at].text.into(), optional: true }],
    }
}

fn lookup(purpose: FormPurpose, entries: Vec<GoalValue>, about: &[GoalToken]) -> Intent {
    let about: Vec<_> = about.iter().copied().filter(|token| token.kind == GoalTokenKind::Word).collect();
    let topic = format!("search {}", joined(&about));
    Intent::Form(FormIntent { submit: Some(topic.clone()), topic, entries, from_known: false, purpose })
}

fn values_in(tokens: &[GoalToken]) -> Vec<GoalValue> {
    entries(tokens, ValueOrder::Loose).into_iter().filter(|entry| entry.shape != ValueShape::Bare).collect()
}

/// What follows "for": its quotation, the value in "the user EMAIL_1", or all of it.
fn query(object: &[GoalToken]) -> Vec<GoalValue> {
    let query = object.iter().position(|token| token.is("for by")).map_or(object, |at| &object[at + 1..]);
    let exact = query.iter().position(|token| token.kind == GoalTokenKind::Quoted || category(token.text).is_some());
    vec![GoalValue { text: written(exact.map_or(query, |at| &query[at..=at])), ..GoalValue::default() }]
}
