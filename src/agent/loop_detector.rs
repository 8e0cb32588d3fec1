//! Notices a planner that keeps doing the same thing on the same page.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use xxhash_rust::xxh3::xxh3_64;

use super::TaskError;
use crate::guard::describe;
use crate::page::{Node, RawPage, Rect};
use crate::protocol::{Action, Context, Element};

const WARN_AT: u32 = 3;
const STOP_AT: u32 = 5;
/// A slow page is waited for again and again, with good reason.
const STOP_WAITING_AT: u32 = 30;
const STOP_SCROLLING_AT: u32 = 10;
/// A page that differs in more has changed in earnest.
const MOST_CLOCKS: usize = 3;
const MOST_VISITS_COMPARED: usize = 100;

/// A page may stamp itself with the time at each load.
static TIME_OF_DAY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d\d?:\d\d(:\d\d)?(\.\d+)?").expect("a valid pattern"));

#[derive(Default)]
pub struct LoopDetector {
    /// By address and action, how the page looked each time.
    seen: HashMap<(String, String), Vec<Vec<u64>>>,
    /// By address, the areas that change by themselves. An address that has been watched has an entry.
    clocks: HashMap<String, Vec<Rect>>,
    /// The address at which an action keeps changing next to nothing.
    suspect: Option<String>,
    warns: bool,
}

fn page_fingerprint(element: &Element) -> u64 {
    // A clock pushes its neighbours sideways.
    let [_, top, _, height] = element.bbox;
    let look =
        (TIME_OF_DAY.replace_all(&element.name, ""), &element.value, element.checked, &element.states, top, height);
    xxh3_64(&serde_json::to_vec(&look).expect("plain data"))
}

impl LoopDetector {
    /// Counting by page and action, not by neighbours, also catches a loop of several steps. Returns why to stop.
    pub fn note(&mut self, action: &Action, page: &Context) -> Option<TaskError> {
        // Ids are new each time a page loads, so the action's targets count by their place in the list.
        let place = |id: &String| page.elements.iter().position(|element| element.id == *id);
        let operation = describe(action, &|id| format!("{:?}", place(id)));
        let looks: Vec<_> = page.elements.iter().map(page_fingerprint).collect();
        let clocks = self.clocks.get(&page.url);
        let ticks = |element: &Element| {
            clocks
                .into_iter()
                .flatten()
                .any(|clock| clock.intersection(Rect::of_bbox(element.bbox).grown(-2.0)).is_some())
        };
        let changes = |earlier: &Vec<u64>| {
            let pairs = earlier.iter().zip(&looks).zip(&page.elements);
            (earlier.len() == looks.len())
                .then(|| pairs.filter(|((then, now), element)| then != now && !ticks(element)).count())
        };
        let visits = self.seen.entry((page.url.clone(), operation)).or_default();
        let changes: Vec<_> = visits.iter().rev().take(MOST_VISITS_COMPARED).filter_map(changes).collect();
        let times = 1 + changes.iter().filter(|count| **count == 0).count() as u32;
        let near_misses = changes.iter().filter(|count| (1..=MOST_CLOCKS).contains(count)).count() as u32;
        let limit = match action {
            Action::Wait => STOP_WAITING_AT,
            Action::Scroll { .. } => STOP_SCROLLING_AT,
            _ => STOP_AT,
        };
        self.suspect = (limit == STOP_AT && near_misses + 1 >= WARN_AT).then(|| page.url.clone());
        visits.push(looks);
        self.warns = times + (STOP_AT - WARN_AT) >= limit;
        (times > limit).then_some(TaskError::Loops { count: limit })
    }

    pub fn suspects_a_clock(&self) -> bool {
        self.suspect.as_ref().is_some_and(|address| !self.clocks.contains_key(address))
    }

    /// Takes two readings with no action between them. Returns whether they differ.
    pub fn note_clocks(&mut self, before: &RawPage, after: &RawPage) -> bool {
        let text = |page: &RawPage, node: &Node| {
            (node.label.clone(), node.text.iter().map(|slice| page.slice(slice)).collect::<String>())
        };
        let pairs = before.nodes.iter().zip(&after.nodes).filter(|_| before.nodes.len() == after.nodes.len());
        let changed = pairs.filter(|(then, now)| text(before, then) != text(after, now)).map(|(_, now)| now.rect);
        let Some(address) = self.suspect.clone() else { return false };
        let clocks = self.clocks.entry(address).or_default();
        clocks.extend(changed);
        !clocks.is_empty()
    }

    pub fn warning(&self) -> Option<&'static str> {
        self.warns.then_some("This was tried on this very page before; try something else, or stop")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(url: &str) -> Context {
        Context { url: url.into(), ..Context::default() }
    }

    #[test]
    fn a_loop_of_two_pages_is_stopped_after_a_warning() {
        let mut loop_detector = LoopDetector::default();
        let stops = (0..20).position(|step| loop_detector.note(&Action::Back, &page(["a", "b"][step % 2])).is_some());
        assert_eq!(stops, Some(2 * STOP_AT as usize));
        assert!(loop_detector.warning().is_some());
    }

    #[test]
    fn the_same_action_on_changing_pages_is_progress() {
        let mut loop_detector = LoopDetector::default();
        assert!((0..50).all(|step| loop_detector.note(&Action::Back, &page(&step.to_string())).is_none()));
        assert_eq!(loop_detector.warning(), None);
    }
}
