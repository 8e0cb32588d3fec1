//! Follows the link or presses the button that a goal names.

use super::page_index::{Control, PageIndex};
use super::progress::PastSteps;
use super::words::{WordSet, listed};
use super::{Move, Step};
use crate::protocol::Element;

pub const STRONG: f32 = 0.75;
pub const WEAK: f32 = 0.5;
/// Never pressed unless the goal has the word.
pub const DRASTIC: &str = "delete cancel reset clear logout pay close discard withdraw deactivate unsubscribe";
/// Words of a link that leads to a record without naming it.
const OPENERS: &str = "view open details show more go";
const MAX_HOPS: usize = 4;

pub fn follow(phrase: &str, optional: bool, view: &PageIndex, past: &PastSteps) -> Move {
    let wanted = WordSet::of_choice(phrase);
    let hops = past.clicked().count();
    let left = past.clicked().fold(wanted.clone(), |left, name| left.without(&WordSet::of(name)));
    if hops > 0 && (left.without(&view.subject()).is_empty() || hops == MAX_HOPS) {
        return Move::Finished(None);
    }
    if optional && view.subject().shared(&wanted) > 0 {
        return Move::Finished(None);
    }
    if let Some((score, at)) = best_link(&left, view, past, true)
        && (score >= STRONG || (hops == 0 && !optional && view.scroll_down(past).is_none()))
    {
        let link = &view.elements[at];
        let rest = left.without(&WordSet::of_choice(&link.name));
        let arrives = rest.is_empty() || rest.shared(&view.around(at)) > 0;
        return Move::Act(Step::click(link, "The goal names it").ending(arrives));
    }
    if optional || (hops > 0 && left.len() * 2 <= wanted.len()) {
        return Move::Finished(None);
    }
    match view.explore(past) {
        Some(scroll) => Move::Act(scroll),
        None if wanted.all_in(&view.subject()) && !wanted.has(DRASTIC) => Move::Finished(None),
        None => Move::Stuck(format!("I found no link or button for “{phrase}”.")),
    }
}

/// The best element that has not been clicked yet, with its score. Two that fit alike and differ in their rows are no match.
pub fn best_link(wanted: &WordSet, view: &PageIndex, past: &PastSteps, may_submit: bool) -> Option<(f32, usize)> {
    let fresh = |element: &Element| !past.clicked().any(|name| name == element.name);
    let candidates = view
        .elements
        .iter()
        .enumerate()
        .filter(|(_, element)| element.is_usable() && fresh(element) && (may_submit || !element.is("submits")));
    let scored: Vec<_> = candidates.filter_map(|(at, _)| Some((score(wanted, view, at)?, at))).collect();
    let (best, at) = scored.iter().copied().reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    let rival = |&(score, other): &(f32, usize)| {
        let generic = view.elements[at].role == "button" || view.elements[at].row.is_some();
        score == best && generic && view.around(other) != view.around(at)
    };
    (best >= WEAK && !scored.iter().any(rival)).then_some((best, at))
}

fn score(wanted: &WordSet, view: &PageIndex, at: usize) -> Option<f32> {
    let element = &view.elements[at];
    let name = WordSet::of_choice(&element.name);
    let weight = match element.role.as_str() {
        // A column's heading only sorts.
        _ if element.row == Some(1)
            && view.row(at).iter().all(|cell| cell.role != "text")
            && !wanted.has("sort")
            && name != *wanted =>
        {
            return None;
        }
        role if listed("link button tab menuitem option treeitem checkbox radio switch", role) => 1.0,
        // It may have a click listener, or be drawn on a canvas.
        "text" if name == *wanted && !element.is("heading") => 0.6,
        _ => return None,
    };
    let around = view.around(at);
    let near = name.with(&around);
    let (record, others) = (wanted.identifiers(), near.identifiers());
    let wrong_record = !record.is_empty() && !record.all_in(&near) && (!others.is_empty() || name.has(DRASTIC));
    if wrong_record || !name.only(DRASTIC).without(wanted).is_empty() {
        return None;
    }
    // In the row of the record that the goal names, its own link or a plain "View" opens it.
    let picks_row = record.all_in(&near) || wanted.share_in(&around) >= WEAK;
    let links = || view.row(at).iter().filter(|cell| cell.role == "link");
    let leads_row = wanted.except("user record entry row").all_in(&near) && links().next() == Some(element);
    let opens =
        picks_row && !wanted.has(DRASTIC) && (name.except(OPENERS).is_empty() || record.all_in(&name) || leads_row);
    let named = if opens { name.share_in(wanted).max(0.9) } else { name.share_in(wanted) };
    let covered = (wanted.share_in(&name) + 3.0 * wanted.share_in(&near)) / 4.0;
    (named > 0.0 && (!name.has(DRASTIC) || covered >= WEAK)).then(|| weight * (named + covered) / 2.0)
}
