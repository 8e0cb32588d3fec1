//! What one clause of a goal asks for.

use super::clauses::{CHANGE, CHOOSE, CLEAR, FILL, FOLLOW, OTHER, READ, SEARCH, SUBMIT, TYPE, UNTICK, is_verb};
use super::goal_values::{Entry, Order, Shape, entries, is_source};
use super::tokens::{Kind, Token, after, joined, tokens, written};
use super::words::{Words, category};
use crate::protocol::{Comparison, Direction};

#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Follow the link or press the button that these words name. An optional one is passed over where there is none.
    Follow {
        phrase: String,
        optional: bool,
    },
    Form(Form),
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
pub struct Form {
    /// The goal's words for what the form is for, which lead to it and choose among its options.
    pub topic: String,
    pub entries: Vec<Entry>,
    /// Fill every other field from what is known.
    pub from_known: bool,
    /// The goal's words for sending it.
    pub submit: Option<String>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Enter,
    /// Any other verb with values: "pay", "register", "request".
    Act,
    Search,
    /// A search that is needless where the record is in view.
    Find,
}

impl Form {
    /// A search box will do for any of its values, and sending it commits to nothing.
    pub fn is_lookup(&self) -> bool {
        matches!(self.purpose, Purpose::Search | Purpose::Find)
    }
}

pub fn errands(clause: &[Token]) -> Vec<Errand> {
    let Some((verb, rest)) = clause.split_first() else { return Vec::new() };
    let object = after(rest, "in out up on");
    let says = |any: &str| rest.iter().any(|token| token.is(any));
    if let Some(operation) = comparison(clause) {
        let acts = operation != Comparison::Sum && !verb.is(READ) && !verb.is(SEARCH);
        return vec![Errand::Weigh { operation, phrase: joined(clause), acts }];
    }
    let errand = if verb.is("scroll") {
        Errand::Scroll(if says("up top") { Direction::Up } else { Direction::Down })
    } else if verb.is("go") && matches!(rest, [only] if only.is("back")) {
        Errand::Back
    } else if verb.is(UNTICK) || (verb.is("turn switch") && says("off")) {
        emptying(after(object, "off"), Shape::Untick)
    } else if verb.is(CLEAR) && !says("all filter filters form search cart") {
        emptying(object, Shape::Value)
    } else if verb.is(CHOOSE)
        || verb.is(TYPE)
        || verb.is("put copy")
        || (verb.is("check") && says("terms box checkbox"))
    {
        Errand::Form(form(object, Order::ValueFirst))
    } else if verb.is(FILL) {
        let form = form(object, Order::LabelFirst);
        Errand::Form(Form { from_known: form.from_known || object.is_empty(), ..form })
    } else if verb.is(CHANGE) {
        changing(clause, object)
    } else if verb.is(SEARCH) || verb.is(READ) {
        return looking_up(verb, rest);
    } else if verb.is(FOLLOW) && rest.first().is_some_and(|next| !(verb.is("open") && next.is("a an"))) {
        return opening(rest);
    } else if verb.is("on in under from at") {
        // "On the profile page, set…"
        let (place, rest) = rest.split_at((1..rest.len()).find(|&at| is_verb(&rest[at..])).unwrap_or(rest.len()));
        return [vec![Errand::Follow { phrase: joined(place), optional: true }], errands(rest)].concat();
    } else {
        acting(verb, clause)
    };
    vec![errand]
}

fn follow(tokens: &[Token]) -> Errand {
    Errand::Follow { phrase: joined(tokens), optional: false }
}

fn comparison(clause: &[Token]) -> Option<Comparison> {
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

fn emptying(labels: &[Token], shape: Shape) -> Errand {
    let entries =
        labels.split(|token| token.is(", and")).map(|label| Entry { label: joined(label), text: String::new(), shape });
    Errand::Form(Form { entries: entries.collect(), ..Form::default() })
}

fn changing(clause: &[Token], object: &[Token]) -> Errand {
    let form = form(object, Order::LabelFirst);
    if form.entries.iter().all(|entry| entry.shape == Shape::Bare) {
        return follow(clause);
    }
    let topic = format!("edit {}", form.topic);
    Errand::Form(Form { submit: Some(topic.clone()), topic, from_known: false, ..form })
}

/// "Open the contact page", and "open the contact page, name: NAME_1".
fn opening(object: &[Token]) -> Vec<Errand> {
    let gives_values = |&at: &usize| {
        object[at].is(", ; with using and") && object[at..].iter().any(|token| token.is_value() || token.is(":"))
    };
    match (1..object.len()).find(gives_values) {
        Some(at) => vec![follow(&object[..at]), Errand::Form(form(&object[at + 1..], Order::LabelFirst))],
        None => vec![follow(object)],
    }
}

/// Any other verb sends a form if it comes with values, and else names a link or a button.
fn acting(verb: &Token, clause: &[Token]) -> Errand {
    let mut form = Form { purpose: Purpose::Act, ..form(clause, Order::Loose) };
    form.from_known |= verb.is("apply register") || (verb.is("sign") && clause.iter().any(|token| token.is("up")));
    if verb.is(SUBMIT) && form.entries.is_empty() {
        form.submit = Some(format!("{} it", verb.text));
    } else if form.from_known || !form.entries.is_empty() {
        form.submit = (verb.is(SUBMIT) || verb.is(OTHER)).then(|| form.topic.clone());
    } else {
        return follow(clause);
    }
    Errand::Form(form)
}

/// Words before "with", "using" or a colon say what the form is for, unless they are one field's label.
fn form(clause: &[Token], order: Order) -> Form {
    let divides = |&at: &usize| {
        let (head, rest) = (&clause[..at], &clause[at + 1..]);
        let own_labels = rest.first().is_some_and(|next| !next.is_value())
            && rest.iter().any(|token| token.is_value() || token.is("to as :"));
        clause[at].is("with using :")
            && !head.iter().any(Token::is_value)
            && (order == Order::Loose || is_source(head) || own_labels)
    };
    let (head, rest, order_of_rest) = match (0..clause.len()).find(divides) {
        Some(at) => (&clause[..at], &clause[at + 1..], Order::LabelFirst),
        None => (&[][..], clause, order),
    };
    let mut form =
        Form { topic: joined(head), from_known: order != Order::Loose && is_source(head), ..Form::default() };
    let loose = order_of_rest == Order::Loose;
    for entry in entries(rest, order_of_rest) {
        let general = entry.shape == Shape::Bare && is_source(&tokens(&entry.label));
        form.from_known |= general && (!loose || Words::of(&entry.label).has("details profile information"));
        if general || (head.is_empty() && (form.topic.is_empty() || order == Order::LabelFirst)) {
            form.topic = format!("{} {}", form.topic, entry.label).trim().into();
        }
        let only_the_verb = loose && entry.shape == Shape::Bare && form.entries.is_empty();
        if !general && !only_the_verb {
            form.entries.push(entry);
        }
    }
    form
}

/// "search for pensions", "find application ID_1", "what is the status of application ID_1?"
fn looking_up(verb: &Token, rest: &[Token]) -> Vec<Errand> {
    let asks = verb.is(READ) || rest.first().is_some_and(|token| token.is("out"));
    let object = after(rest, "me out up us is are was much many do does did i");
    let first_value = object.iter().position(Token::is_value);
    let before_value = &object[..first_value.unwrap_or(0)];
    let read = |thing: &[Token]| Errand::Read { phrase: joined(thing), may_tick: verb.is("check") };
    let find = |values: &[Token]| lookup(Purpose::Find, values_in(values), object);
    if verb.is("search filter") && !before_value.iter().any(|token| token.is("number id no no.")) {
        return vec![lookup(Purpose::Search, query(object), &[])];
    }
    match (first_value, before_value.iter().position(|token| token.is("of for"))) {
        (None, _) if asks || Words::of(&joined(object)).has("status balance") => {
            object.split(|token| token.is(", and")).filter(|thing| !thing.is_empty()).map(read).collect()
        }
        (None, _) => vec![follow(object)],
        (Some(_), Some(of @ 1..)) => vec![find(&object[of + 1..]), read(object)],
        (Some(_), _) if asks => vec![read(object)],
        (Some(at), _) => vec![find(object), Errand::Follow { phrase: object[at].text.into(), optional: true }],
    }
}

fn lookup(purpose: Purpose, entries: Vec<Entry>, about: &[Token]) -> Errand {
    let about: Vec<_> = about.iter().copied().filter(|token| token.kind == Kind::Word).collect();
    let topic = format!("search {}", joined(&about));
    Errand::Form(Form { submit: Some(topic.clone()), topic, entries, from_known: false, purpose })
}

fn values_in(tokens: &[Token]) -> Vec<Entry> {
    entries(tokens, Order::Loose).into_iter().filter(|entry| entry.shape != Shape::Bare).collect()
}

/// What follows "for": its quotation, the value in "the user EMAIL_1", or all of it.
fn query(object: &[Token]) -> Vec<Entry> {
    let query = object.iter().position(|token| token.is("for by")).map_or(object, |at| &object[at + 1..]);
    let exact = query.iter().position(|token| token.kind == Kind::Quoted || category(token.text).is_some());
    vec![Entry { text: written(exact.map_or(query, |at| &query[at..=at])), ..Entry::default() }]
}
