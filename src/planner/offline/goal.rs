//! Reads an English goal as a list of errands.

use super::entries::{Entry, Order, Shape, entries, is_source};
use super::tokens::{Kind, Token, after, joined, tokens, written};
use super::words::Words;
use crate::protocol::{Comparison, Direction};

const POLITE: &str = "please kindly can could would you i i'd want need like to help me now first next finally also just \
    then and but after afterwards that lastly , :";
const FOLLOW: &str = "open click press tap hit go navigate follow visit view expand switch head return";
const FILL: &str = "fill complete populate autofill set put copy";
const TYPE: &str = "type enter write input provide give use paste";
const CHOOSE: &str = "select choose pick tick accept agree enable mark turn";
const UNTICK: &str = "untick uncheck disable deselect";
/// A change is not made until it is saved.
const CHANGE: &str = "change update edit modify replace rename correct amend fix make";
const SUBMIT: &str = "submit save send confirm finish continue proceed post";
const SEARCH: &str = "search find look lookup track locate filter";
const READ: &str = "read tell show what what's whats which when who where how is has get check see report note";
const OTHER: &str = "apply register sign log login logout request book pay transfer download delete remove cancel add \
    create renew subscribe unsubscribe order buy file raise lodge start close reply ask contact print verify scroll";
const NEGATIONS: &str = "don't don’t dont do never without except leave skip not";
/// What to do at a code is settled already.
const ASIDES: &str = "stop hand wait let pause i'll thanks thank";
const NEEDS_A_MODEL: &str = "summarize summarise explain translate compare why recommend suggest draft describe analyse \
    analyze if unless whether cheapest best each every whichever";

#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Follow the link or press the button that these words name. An optional one is passed over where there is none.
    Follow {
        phrase: String,
        optional: bool,
    },
    Form(Form),
    Read {
        phrase: String,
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

#[derive(Debug, Default)]
pub struct Goal {
    pub errands: Vec<Errand>,
    /// The words for fields to leave alone.
    pub spared: Vec<Words>,
}

/// Fails with the word that puts the goal beyond rules.
pub fn parse(text: &str) -> Result<Goal, String> {
    let tokens = tokens(text);
    let (mut goal, mut facts, mut holds) = (Goal::default(), Vec::new(), false);
    for clause in clauses(&tokens) {
        let words = Words::of(&joined(clause));
        let about_code = clause[0].is("if when once at") && words.has("otp code captcha password");
        if clause[0].is(ASIDES) || about_code {
            continue;
        }
        let free_text =
            clause.iter().position(|token| token.is("to as : saying because titled")).unwrap_or(clause.len());
        if let Some(word) = clause[..free_text].iter().find(|token| token.is(NEEDS_A_MODEL) && token.text != "Best") {
            if word.text == clause[0].text || !word.is("draft") {
                return Err(word.text.into());
            }
        }
        if clause[0].is(NEGATIONS) {
            holds |= words.has("submit submitt save send pay");
            let named = after(after(clause, NEGATIONS), &format!("{FILL} {TYPE} {CHANGE} {CHOOSE} touch"));
            goal.spared.extend(
                named
                    .split(|token| token.is(", and or"))
                    .map(|piece| Words::of(&joined(piece)).except("blank empty alone unchanged")),
            );
        } else if !is_verb(clause) && clause.iter().any(|token| token.is("is : =")) {
            facts.extend(entries(clause, Order::LabelFirst));
        } else {
            for errand in errands(clause, &words) {
                goal.add(errand);
            }
        }
    }
    goal.take_facts(facts);
    for errand in &mut goal.errands {
        if let Errand::Form(form) = errand
            && holds
            && !form.is_lookup()
        {
            form.submit = None;
        }
    }
    Ok(goal)
}

impl Goal {
    /// Clauses about one form make one errand.
    fn add(&mut self, errand: Errand) {
        let last = self.errands.last_mut();
        let (Some(Errand::Form(form)), errand) = (last, &errand) else { return self.errands.push(errand) };
        let implied = form.submit.as_deref() == Some(form.topic.as_str()) && !form.is_lookup();
        match errand {
            Errand::Form(next) if (form.submit.is_none() || implied) && !next.is_lookup() => {
                let told = next.submit.as_ref().is_some_and(|submit| *submit != next.topic);
                form.entries.extend(next.entries.iter().cloned());
                form.from_known |= next.from_known;
                form.topic = format!("{} {}", form.topic, next.topic).trim().into();
                form.submit = if told {
                    next.submit.clone()
                } else {
                    (implied || next.submit.is_some()).then(|| form.topic.clone())
                };
            }
            // "…and click Save" names the button that sends it.
            Errand::Follow { phrase, .. }
                if Words::of(phrase).has("submit save send apply register search pay login")
                    && (form.submit.is_none() || implied) =>
            {
                form.submit = Some(phrase.clone());
            }
            _ => self.errands.push(errand.clone()),
        }
    }

    /// "My email is EMAIL_1" belongs to the last form, wherever it stands.
    fn take_facts(&mut self, facts: Vec<Entry>) {
        if facts.is_empty() {
            return;
        }
        match self.errands.iter_mut().rfind(|errand| matches!(errand, Errand::Form(_) | Errand::Follow { .. })) {
            Some(Errand::Form(form)) => form.entries.extend(facts),
            _ => self.errands.push(Errand::Form(Form { entries: facts, ..Form::default() })),
        }
    }
}

/// A clause ends at a full stop, at "then", and at a comma or "and" that a verb follows.
fn clauses<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let ends = |at: usize| {
        let token = tokens[at];
        token.is(". ? ! then but without except > »")
            || (token.is(", ; and") && is_verb(after(&tokens[at + 1..], "and also please finally , ;")))
    };
    let starts: Vec<_> = (0..tokens.len()).filter(|&at| at == 0 || ends(at)).chain([tokens.len()]).collect();
    let trimmed = starts.windows(2).map(|bounds| {
        let mut clause = after(&tokens[bounds[0]..bounds[1]], ". ? ! ; > »");
        // "Next" and "First name" are not always politeness.
        while clause.len() > 1 && clause[0].is(POLITE) && !(clause[0].is("first") && clause[1].is("name")) {
            clause = &clause[1..];
        }
        let kept = clause.iter().rposition(|token| !token.is(", ; and please thanks")).map_or(0, |last| last + 1);
        &clause[..kept]
    });
    trimmed.filter(|clause| clause.iter().any(|token| !token.is("then but"))).collect()
}

/// Many verbs are labels too: "type to Savings", "order number 12".
fn is_verb(clause: &[Token]) -> bool {
    let Some(first) = clause.first() else { return false };
    let verbs =
        [FOLLOW, FILL, TYPE, CHOOSE, UNTICK, CHANGE, SUBMIT, SEARCH, READ, OTHER, NEGATIONS, ASIDES, NEEDS_A_MODEL];
    let takes_label = [FILL, TYPE, CHOOSE, CHANGE, SEARCH, READ, NEGATIONS].iter().any(|list| first.is(list));
    let labels_a_value = clause.get(1).is_some_and(|next| {
        (next.is("to as is : = id no no. code") || (!takes_label && next.is("number name email date time type")))
            && !first.is("go navigate switch head return proceed continue agree apply subscribe reply register send what which who where when how")
    });
    verbs.iter().any(|list| first.is(list)) && !labels_a_value
}

fn errands(clause: &[Token], words: &Words) -> Vec<Errand> {
    let (verb, object) = (clause[0], after(&clause[1..], "in out up on"));
    let follow = |tokens: &[Token]| Errand::Follow { phrase: joined(tokens), optional: false };
    let ticks = verb.is("check") && words.has("terms")
        || verb.is("check") && object.iter().any(|token| token.is("box checkbox"));
    let operation = [
        ("largest biggest highest", Comparison::Largest),
        ("smallest lowest", Comparison::Smallest),
        ("sum altogether", Comparison::Sum),
    ]
    .into_iter()
    .find_map(|(names, operation)| words.has(names).then_some(operation))
    .or(clause.windows(2).any(|pair| pair[0].is("in add") && pair[1].is("all total up")).then_some(Comparison::Sum));
    if let Some(operation) = operation.filter(|_| !clause.iter().any(Token::is_value)) {
        let acts = operation != Comparison::Sum && !verb.is(READ) && !verb.is(SEARCH);
        return vec![Errand::Weigh { operation, phrase: joined(clause), acts }];
    }
    match clause {
        [verb, rest @ ..] if verb.is("scroll") => {
            vec![Errand::Scroll(if rest.iter().any(|token| token.is("up top")) {
                Direction::Up
            } else {
                Direction::Down
            })]
        }
        [verb, back] if verb.is("go") && back.is("back") => vec![Errand::Back],
        _ if verb.is(UNTICK) || (verb.is("turn switch") && clause.iter().any(|token| token.is("off"))) => {
            let named = after(object, "off").split(|token| token.is(", and"));
            let entries = named.map(|label| Entry { label: joined(label), shape: Shape::Untick, ..Entry::default() });
            vec![Errand::Form(Form { entries: entries.collect(), ..Form::default() })]
        }
        _ if verb.is(CHOOSE) || verb.is(TYPE) || ticks => vec![Errand::Form(form(object, Order::ValueFirst))],
        _ if verb.is(FILL) => {
            let mut form = form(object, if verb.is("put copy") { Order::ValueFirst } else { Order::LabelFirst });
            form.from_known |= object.is_empty();
            vec![Errand::Form(form)]
        }
        _ if verb.is(CHANGE) => {
            let mut form = form(object, Order::LabelFirst);
            if form.entries.iter().all(|entry| entry.shape == Shape::Bare) {
                return vec![follow(clause)];
            }
            form.topic = format!("edit {}", form.topic);
            (form.submit, form.from_known) = (Some(form.topic.clone()), false);
            vec![Errand::Form(form)]
        }
        _ if verb.is(SEARCH) || verb.is(READ) => look_up(clause),
        [_, article, ..] if verb.is(FOLLOW) && !(verb.is("open") && article.is("a an")) => vec![follow(&clause[1..])],
        _ => {
            let mut form = form(clause, Order::Loose);
            let applies = verb.is("apply register sign");
            form.from_known |= applies;
            form.purpose = Purpose::Act;
            form.submit = Some(if verb.is(SUBMIT) && form.entries.is_empty() {
                format!("{} it", verb.text)
            } else {
                form.topic.clone()
            });
            vec![if verb.is(SUBMIT) || applies || form.from_known || !form.entries.is_empty() {
                Errand::Form(form)
            } else {
                follow(clause)
            }]
        }
    }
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
    let (head, rest) =
        (0..clause.len()).find(divides).map_or((&[][..], clause), |at| (&clause[..at], &clause[at + 1..]));
    let mut form =
        Form { topic: joined(head), from_known: order != Order::Loose && is_source(head), ..Form::default() };
    let loose = order == Order::Loose && head.is_empty();
    for entry in entries(
        rest,
        if loose {
            order
        } else if head.is_empty() {
            order
        } else {
            Order::LabelFirst
        },
    ) {
        let general = entry.shape == Shape::Bare && is_source(&tokens(&entry.label));
        form.from_known |= general && (!loose || Words::of(&entry.label).has("details profile information"));
        if general || head.is_empty() && (form.topic.is_empty() || order == Order::LabelFirst) {
            form.topic = format!("{} {}", form.topic, entry.label).trim().into();
        }
        if !general && !(loose && entry.shape == Shape::Bare && form.entries.is_empty()) {
            form.entries.push(entry);
        }
    }
    form
}

/// "search for pensions", "find application ID_1", "what is the status of application ID_1?"
fn look_up(clause: &[Token]) -> Vec<Errand> {
    let asks = clause[0].is(READ) || clause.get(1).is_some_and(|token| token.is("out"));
    let object = after(&clause[1..], "me out up us is are was much many do does did i");
    let first_value = object.iter().position(Token::is_value);
    let of = object[..first_value.unwrap_or(0)].iter().position(|token| token.is("of for")).filter(|&at| at > 0);
    let lookup = |entries: Vec<Entry>, topic: &[Token]| {
        let topic = format!(
            "search {}",
            joined(&topic.iter().copied().filter(|token| token.kind == Kind::Word).collect::<Vec<_>>())
        );
        let purpose = if clause[0].is("search filter") { Purpose::Search } else { Purpose::Find };
        Errand::Form(Form { submit: Some(topic.clone()), topic, entries, from_known: false, purpose })
    };
    let read = Errand::Read { phrase: joined(object) };
    let values = |tokens: &[Token]| {
        entries(tokens, Order::Loose).into_iter().filter(|entry| entry.shape != Shape::Bare).collect()
    };
    if clause[0].is("search filter")
        && !object[..first_value.unwrap_or(0)].iter().any(|token| token.is("number id no no."))
    {
        let query = object.iter().position(|token| token.is("for by")).map_or(object, |at| &object[at + 1..]);
        let query = query.iter().position(|token| token.kind == Kind::Quoted).map_or(query, |at| &query[at..=at]);
        let query = if first_value.is_some() && query.iter().any(|token| token.is("the")) {
            values(query)
        } else {
            vec![Entry { text: written(query), ..Entry::default() }]
        };
        return vec![lookup(query, &[])];
    }
    match (first_value, of) {
        (None, _) if asks || Words::of(&joined(object)).has("status balance") => vec![read],
        (None, _) => vec![Errand::Follow { phrase: joined(object), optional: false }],
        (Some(_), Some(of)) => vec![lookup(values(&object[of + 1..]), object), read],
        (Some(_), None) if asks => vec![read],
        (Some(at), None) => {
            vec![lookup(values(object), object), Errand::Follow { phrase: object[at].text.into(), optional: true }]
        }
    }
}
