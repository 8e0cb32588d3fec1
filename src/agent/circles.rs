//! Notices a planner that keeps doing the same thing on the same page.

use std::collections::HashMap;

use crate::protocol::{Action, Context};

const WARN_AT: u32 = 3;
const STOP_AT: u32 = 5;
/// A slow page is waited for again and again, with good reason.
const STOP_WAITING_AT: u32 = 30;
const STOP_SCROLLING_AT: u32 = 10;

#[derive(Default)]
pub struct Circles {
    seen: HashMap<u64, u32>,
    warns: bool,
}

impl Circles {
    /// Counting by page and action, not by neighbours, also catches a loop of several steps. Returns why to stop.
    pub fn note(&mut self, action: &Action, page: &Context) -> Option<String> {
        // Ids are new each time a page loads, so the action's targets count by their place in the list.
        let place = |id: &String| page.elements.iter().position(|element| element.id == *id);
        let deed = super::wording::describe(action, &|id| format!("{:?}", place(id)));
        let looks: Vec<_> = page.elements.iter().map(|e| (&e.name, &e.value, e.checked, &e.states, e.bbox)).collect();
        let both = serde_json::to_vec(&(deed, &page.url, looks)).expect("plain data");
        let times = self.seen.entry(xxhash_rust::xxh3::xxh3_64(&both)).or_default();
        *times += 1;
        let limit = match action {
            Action::Wait => STOP_WAITING_AT,
            Action::Scroll { .. } => STOP_SCROLLING_AT,
            _ => STOP_AT,
        };
        self.warns = *times + (STOP_AT - WARN_AT) >= limit;
        (*times > limit)
            .then(|| format!("The planner is going round in circles: it did the same on the same page {limit} times."))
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
        let mut circles = Circles::default();
        let stops = (0..20).position(|step| circles.note(&Action::Back, &page(["a", "b"][step % 2])).is_some());
        assert_eq!(stops, Some(2 * STOP_AT as usize));
        assert!(circles.warning().is_some());
    }

    #[test]
    fn the_same_action_on_changing_pages_is_progress() {
        let mut circles = Circles::default();
        assert!((0..50).all(|step| circles.note(&Action::Back, &page(&step.to_string())).is_none()));
        assert_eq!(circles.warning(), None);
    }
}
