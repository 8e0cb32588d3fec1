//! Answers a question with a value that the page shows beside a label, or with a sum or comparison of amounts.

use super::links::{DRASTIC, STRONG, WEAK, best_link};
use super::page_index::{Control, PageIndex};
use super::progress::PastSteps;
use super::words::{self, WordSet, listed};
use super::{Move, Step};
use crate::protocol::{Action, Category, ColumnKind, ColumnListing, Comparison, Element};

const VAGUE: &str =
    "what current currently now say says shown show listed out much many have has did do does file there";
const ADDING: &str = "add up sum total all altogether";
const MAX_LABEL_WORDS: usize = 6;
/// Above any label's, since the question has named both the column and the row.
const CELL_SCORE: f32 = 1.1;

pub fn read(phrase: &str, may_tick: bool, view: &PageIndex, past: &PastSteps) -> Move {
    let named = |toggle: &&Element| {
        may_tick && toggle.is_toggle() && WordSet::of(phrase).all_in(&toggle.words().with(&toggle.context_words()))
    };
    if let Some(toggle) = view.elements.iter().find(named) {
        let tick = Action::Set { target_id: toggle.id.clone(), value: "true".into() };
        return Move::Act(Step::new(tick, "The goal names it").ending(true));
    }
    // In "the status of my application", the words before "of" are the label.
    let wanted = WordSet::of(phrase).except(VAGUE);
    let head = phrase.split_once(" of ").filter(|_| !wanted.has("dob")).or(phrase.split_once(" for "));
    let head = head.map_or(wanted.clone(), |(head, _)| WordSet::of(head).except(VAGUE));
    let score = |label: &WordSet| {
        // "Opening balance" is much like "closing balance", and is another thing.
        if head.is_empty() || !head.all_in(label) { 0.0 } else { label.likeness(&head).max(label.likeness(&wanted)) }
    };
    let pairs = labelled(view).into_iter().map(|(label, value)| (score(&WordSet::of(label)), label, value));
    let fields = view.elements.iter().filter(|field| field.is_field() && !field.is_blank());
    let fields = fields.filter_map(|field| Some((score(&field.words()) * 0.9, field.label(), field.value.as_deref()?)));
    let hidden = view.legend().filter(|(name, entry)| !entry.from_goal && view.shows(name)).map(|(name, entry)| {
        let kind = head.kind().filter(|kind| Some(*kind) == words::category(name));
        let by_kind = if kind.is_some_and(|kind| head.beyond_kind(kind).is_empty()) { WEAK } else { 0.0 };
        (score(&WordSet::of(&entry.label)).max(by_kind), entry.label.as_str(), name)
    });
    let found: Vec<_> = cell(&head, &wanted, view).into_iter().chain(pairs).chain(fields).chain(hidden).collect();
    let best = found.iter().copied().reduce(|best, next| if next.0 > best.0 { next } else { best });
    let seen_all = view.scroll_down(past).is_none();
    let answer = |(_, label, value): (f32, &str, &str)| {
        let sentence = format!("{label}: {}.", value.trim_end_matches('.'));
        Move::Finished(Some(sentence.trim_start_matches([':', ' ']).into()))
    };
    if let Some(best) = best.filter(|(score, ..)| *score >= if seen_all { WEAK } else { STRONG }) {
        let differs = |value: &str| !value.contains(best.2) && !best.2.contains(value);
        let has_rival = found.iter().any(|(score, _, value)| *score >= best.0 && differs(value));
        return match has_rival || (best.0 < CELL_SCORE && is_one_row_of_many(best.1, best.2, view)) {
            true => {
                Move::Stuck(format!("Several values could be “{phrase}”. A model is needed to choose or compute it."))
            }
            false => answer(best),
        };
    }
    // "Show my statements" asked for a page.
    if past.clicked().any(|name| wanted == WordSet::of(name)) && !wanted.has("status balance") {
        return Move::Finished(None);
    }
    let link = best_link(&wanted, view, past, false).filter(|(score, at)| {
        let link = &view.elements[*at];
        (seen_all || *score >= STRONG)
            && past.clicked().count() < 2
            && listed("link tab button", &link.role)
            && !link.words().has(DRASTIC)
    });
    let step = link
        .map(|(_, at)| Step::click(&view.elements[at], "It should lead to the answer"))
        .or_else(|| view.explore(past));
    step.map_or_else(|| Move::Stuck(format!("I found nothing labelled “{phrase}”.")), Move::Act)
}

/// Whether a value stands only in a table of records, where its column's heading is the label of other values too.
fn is_one_row_of_many(label: &str, value: &str, view: &PageIndex) -> bool {
    let mut places = view.elements.iter().enumerate().filter(|(_, element)| element.name.contains(value)).peekable();
    let is_record = |(at, cell): (usize, &Element)| {
        let is_headed = view.row(at).len() > 2
            && view.elements.iter().any(|head| head.row == Some(1) && head.column == cell.column && head.name == label);
        let is_sibling = |other: &&Element| other.column == cell.column && other.row > Some(1);
        is_headed && view.elements.iter().filter(is_sibling).count() > 1
    };
    places.peek().is_some() && places.all(is_record)
}

/// Labels with their values: "Status: Approved" in one element, or in two that stand side by side or one above the other.
pub fn labelled<'a>(view: &PageIndex<'a>) -> Vec<(&'a str, &'a str)> {
    let is_text = |element: &Element| element.role == "text";
    let mut pairs = Vec::new();
    for (at, element) in view.elements.iter().enumerate().filter(|(_, element)| is_text(element)) {
        let next =
            view.elements.get(at + 1).filter(|next| (is_text(next) || next.role == "link") && !next.is("heading"));
        let beside = |next: &&Element| {
            let ([x, y, _, height], [next_x, next_y, ..]) = (element.bbox, next.bbox);
            let in_pair = element.row.is_none()
                || (next.row == element.row
                    && view.row(at).len().is_multiple_of(2)
                    && (element.row > Some(1) || view.row(at).len() == 2));
            in_pair && ((next_y - y).abs() < height.max(1) || ((next_x - x).abs() < 24 && next_y - y < 3 * height))
        };
        let pair =
            element.name.split_once(": ").or_else(|| Some((element.label(), next.filter(beside)?.name.as_str())));
        let is_label = |label: &str| label.split(' ').count() <= MAX_LABEL_WORDS && !element.is("heading");
        pairs.extend(pair.filter(|(label, _)| is_label(label)));
    }
    pairs
}

/// The cell under the heading that `head` names, in the one row that the other words pick out.
fn cell<'a>(head: &WordSet, wanted: &WordSet, view: &PageIndex<'a>) -> Option<(f32, &'a str, &'a str)> {
    let is_heading = |&at: &usize| {
        let cell = &view.elements[at];
        cell.row == Some(1)
            && view.row(at).len() > 2
            && cell.words().shared(head) > 0
            && cell.words().likeness(head) > WEAK
    };
    let top = (0..view.elements.len()).find(is_heading)?;
    let heading = &view.elements[top];
    let rest = wanted.without(&heading.words());
    let table = (top + 1..view.elements.len()).take_while(|&at| view.elements[at].row.is_some());
    let column: Vec<_> =
        table.filter(|&at| view.elements[at].column == heading.column && view.elements[at].row > Some(1)).collect();
    let record = rest.identifiers();
    let fits = |at: usize| {
        if record.is_empty() || record.all_in(&view.around(at)) { rest.shared(&view.around(at)) + 1 } else { 0 }
    };
    let best = column.iter().map(|&at| fits(at)).max().filter(|best| *best > 0)?;
    let [only] = column.into_iter().filter(|&at| fits(at) == best).collect::<Vec<_>>()[..] else { return None };
    Some((CELL_SCORE, heading.label(), &view.elements[only].name))
}

pub fn weigh(operation: Comparison, phrase: &str, acts: bool, view: &PageIndex, past: &PastSteps) -> Move {
    if let Some(total) = column_total(phrase, view, past).filter(|_| operation == Comparison::Sum) {
        return total;
    }
    let amounts = amounts(view);
    let verdict = past.last().filter(|entry| entry.result.ok && matches!(entry.action, Some(Action::Compare { .. })));
    let Some(message) = verdict.and_then(|entry| entry.result.message.as_deref()) else {
        if amounts.len() < 2 || view.runs_on() {
            return Move::Stuck("I can weigh amounts only where one list or column of them is in view whole.".into());
        }
        let operands = amounts.iter().map(|(_, name)| name.to_string()).collect();
        return Move::Act(Step::new(Action::Compare { operation, operands }, "The device can see the amounts"));
    };
    let winner = words::placeholders(message).next().and_then(|(name, _)| amounts.iter().find(|(_, own)| *own == name));
    let Some((at, name)) = winner.filter(|_| operation != Comparison::Sum) else {
        return Move::Finished(Some(message.into()));
    };
    if !acts {
        let row: Vec<_> =
            view.row(*at).iter().filter(|cell| cell.role != "button").map(|cell| cell.name.as_str()).collect();
        return Move::Finished(Some(format!(
            "{}.",
            if row.is_empty() { view.elements[*at].name.clone() } else { row.join(", ") }
        )));
    }
    let verb = phrase.split(' ').next().unwrap_or_default();
    match best_link(&WordSet::of(&format!("{verb} {name}")), view, past, true).filter(|(score, _)| *score >= STRONG) {
        Some((_, at)) => Move::Act(Step::click(&view.elements[at], "It belongs to that amount").ending(true)),
        None => Move::Stuck(format!("I found no “{verb}” that belongs to {name} alone.")),
    }
}

/// Only where the words name one whole column and nothing else, since any other word may be a condition.
fn column_total(phrase: &str, view: &PageIndex, past: &PastSteps) -> Option<Move> {
    let wanted = WordSet::of(phrase).except(VAGUE).except(ADDING);
    let wanted = &wanted;
    let mut named = view.tables().iter().flat_map(|table| {
        let fits = move |column: &ColumnListing| {
            column.kind == ColumnKind::Number && !wanted.is_empty() && WordSet::of(&column.name) == *wanted
        };
        (1..)
            .zip(&table.columns)
            .filter(move |(_, column)| fits(column))
            .map(move |(number, column)| (table, number, column))
    });
    let (table, number, column) = named.next().filter(|(table, ..)| !table.partial && named.next().is_none())?;
    let computed = past.last().filter(|entry| entry.result.ok && matches!(entry.action, Some(Action::Query { .. })));
    Some(match computed.and_then(|entry| entry.result.message.as_deref()?.rsplit(' ').next()) {
        Some(result) => Move::Finished(Some(format!("{}, in all: {result}.", column.name))),
        None => {
            let sql = format!("SELECT sum(c{number}) FROM {}", table.id);
            Move::Act(Step::new(Action::Query { sql }, "The device can add up the column"))
        }
    })
}

/// The amounts of the page's one list or column, without its total. None where there are several columns.
fn amounts<'a>(view: &PageIndex<'a>) -> Vec<(usize, &'a str)> {
    let mut found = Vec::new();
    for (at, element) in view.elements.iter().enumerate().filter(|(_, element)| element.role == "text") {
        let named = words::placeholders(&element.name).filter(|(_, category)| *category == Category::Amount);
        found.extend(
            named.filter(|_| !view.around(at).with(&element.words()).has("total balance")).map(|(name, _)| (at, name)),
        );
    }
    let column = |(at, _): &(usize, &str)| view.elements[*at].column;
    if found.iter().any(|amount| column(amount).is_some()) {
        found.retain(|amount| column(amount).is_some());
    }
    if found.windows(2).all(|pair| column(&pair[0]) == column(&pair[1])) { found } else { Vec::new() }
}
