//! Plays goals on sketched sites, and compares what the planner did.

mod forms;
mod intents;
mod profile;

use proptest::prelude::*;

use super::progress::writes;
use super::{plan, words};
use crate::protocol::{Action, Direction, Element, HistoryEntry, LegendEntry, PlanRequest, StepResult};

/// An element, and the page that it leads to.
type LinkedElement = (Element, Option<usize>);

/// A site is pages parted by `===`. A page is screens parted by `---`. A line is one element, or a table row of them
/// parted by ` | `: `role Name; trait; trait`. Traits: `=value`, `[a, b]`, `@context`, `>page`, a category, a state.
struct SketchedSite {
    pages: Vec<Vec<Vec<LinkedElement>>>,
    page: usize,
    screen: usize,
}

fn element(sketch: &str, id: usize, bbox: [i32; 4]) -> LinkedElement {
    let mut traits = sketch.split("; ");
    let (role, name) = traits.next().unwrap().split_once(' ').unwrap();
    let mut element =
        Element { id: format!("e{id}"), role: role.into(), name: name.into(), bbox, ..Element::default() };
    element.checked = words::listed("checkbox radio", role).then_some(false);
    let mut leads_to = None;
    for item in traits {
        match item.split_at(1) {
            ("=", value) => element.value = Some(value.into()),
            ("@", context) => element.context = Some(context.into()),
            (">", page) => leads_to = page.parse().ok(),
            ("[", options) => {
                element.options = Some(options.trim_end_matches(']').split(", ").map(String::from).collect())
            }
            _ if item == "secret" => (element.secret, element.filled) = (true, Some(false)),
            _ if item == "checked" => element.checked = Some(true),
            _ if words::listed("date textarea", item) => element.input_type = Some(item.into()),
            _ if item.starts_with(char::is_uppercase) => element.expects = Some(item.parse().unwrap()),
            _ => element.states.push(item.into()),
        }
    }
    (element, leads_to)
}

impl SketchedSite {
    fn new(sketch: &str) -> Self {
        let mut id = 0;
        let mut screen = |sketch: &str| {
            let (mut elements, mut row) = (Vec::new(), 0);
            for (y, line) in (0..).zip(sketch.trim().lines()) {
                row = if line.contains(" | ") { row + 1 } else { 0 };
                for (x, cell) in (0..).zip(line.trim().split(" | ")) {
                    id += 1;
                    let (mut element, leads_to) = element(cell, id, [x * 200, y * 30, 150, 20]);
                    (element.row, element.column) = (row > 0).then_some((row, x as u32 + 1)).unzip();
                    elements.push((element, leads_to));
                }
            }
            elements
        };
        Self {
            pages: sketch.split("===").map(|page| page.split("---").map(&mut screen).collect()).collect(),
            page: 0,
            screen: 0,
        }
    }

    fn show(&self, request: &mut PlanRequest) {
        let (screens, context) = (&self.pages[self.page], &mut request.sanitized_context);
        context.elements = screens[self.screen].iter().map(|(element, _)| element.clone()).collect();
        context.viewport.above = 800 * self.screen as u32;
        context.viewport.below = 800 * (screens.len() - 1 - self.screen) as u32;
        let on_page = context.elements.iter().flat_map(|element| [&element.name].into_iter().chain(&element.value));
        let texts: Vec<_> = [&request.goal].into_iter().chain(on_page).cloned().collect();
        for (from, text) in texts.iter().enumerate() {
            for (name, _) in words::placeholders(text) {
                if request.legend.contains_key(name) {
                    continue;
                }
                let parts = match name {
                    "NAME_1" => "first last",
                    "DOB_1" => "day month year",
                    "ADDRESS_1" => "street line1 city state postcode",
                    "AADHAAR_1" => "part1 part2 part3",
                    _ => "",
                };
                let label = text.split_once(": ").filter(|_| from > 0).map_or("", |(label, _)| label).into();
                let parts = parts.split_whitespace().map(String::from).collect();
                request.placeholders.push(name.into());
                request
                    .legend
                    .insert(name.into(), LegendEntry { label, parts, from_goal: from == 0, ..LegendEntry::default() });
            }
        }
    }

    fn find(&mut self, id: &str) -> &mut (Element, Option<usize>) {
        self.pages[self.page][self.screen].iter_mut().find(|(element, _)| element.id == id).expect("a listed id")
    }

    /// Returns the step in words, and its target's name.
    fn perform(&mut self, action: &Action) -> (String, Option<String>) {
        match action {
            Action::Click { target_id } | Action::Press { target_id: Some(target_id), .. } => {
                let (element, leads_to) = self.find(target_id).clone();
                if let Some(page) = leads_to {
                    (self.page, self.screen) = (page, 0);
                }
                let verb = if matches!(action, Action::Click { .. }) { "click" } else { "enter" };
                let place =
                    element.context.map(|context| format!(" @{context}")).or(element.row.map(|row| format!(" @{row}")));
                (format!("{verb} {}{}", element.name, place.unwrap_or_default()), Some(element.name))
            }
            Action::Scroll { direction, .. } => {
                let last = self.pages[self.page].len() - 1;
                self.screen =
                    if *direction == Direction::Up { self.screen.saturating_sub(1) } else { last.min(self.screen + 1) };
                (direction.to_string(), None)
            }
            Action::Compare { operation, operands } => (format!("{operation:?} {}", operands.join(" ")), None),
            Action::Back => ("back".into(), None),
            _ => {
                let asks = matches!(action, Action::RequestUserInput { .. });
                let written = writes(action).into_iter().map(|(id, text)| {
                    let (field, _) = self.find(id);
                    assert!(!field.secret, "wrote to a secret field");
                    let text = if asks { "PRIVATE_1" } else { text };
                    field.checked = field.checked.map(|_| text == "true");
                    field.value = Some(text.into());
                    format!("{}={text}", field.name)
                });
                (written.collect::<Vec<_>>().join(", "), None)
            }
        }
    }
}

/// The steps, parted by `; `, and the last word: `done: …` or `ask: …`.
fn play(sketch: &str, goal: &str) -> (String, String) {
    play_from(sketch, PlanRequest { goal: goal.into(), ..PlanRequest::default() })
}

fn play_from(sketch: &str, mut request: PlanRequest) -> (String, String) {
    let (mut site, mut steps, goal) = (SketchedSite::new(sketch), Vec::new(), request.goal.clone());
    for _ in 0..60 {
        site.show(&mut request);
        let proposal = plan(&request);
        let (step, target) = match &proposal.action {
            Action::Done { answer } => return (steps.join("; "), format!("done: {answer}")),
            Action::AskHuman { reason } => return (steps.join("; "), format!("ask: {reason}")),
            action => site.perform(action),
        };
        steps.push(step);
        let message = matches!(proposal.action, Action::Compare { .. }).then(|| "The result is AMOUNT_2".into());
        let result = StepResult { ok: true, message };
        request.history.push(HistoryEntry {
            action: Some(proposal.action),
            target,
            result,
            notes: proposal.notes.map(|notes| notes.0),
            goal: None,
        });
    }
    panic!("{goal:?} goes round in circles: {steps:?}");
}

/// Each goal must take exactly these steps, and end with words that begin so.
#[track_caller]
fn check(sketch: &str, goals: &[&str], steps: &str, ending: &str) {
    let played = goals.iter().map(|goal| (goal, play(sketch, goal)));
    let wrong = played.filter(|(_, (taken, last))| taken != steps || !last.starts_with(ending));
    let wrong: Vec<_> = wrong.map(|(goal, (taken, last))| format!("{goal}\n   {taken}\n   {last:.150}")).collect();
    assert!(wrong.is_empty(), "expected {steps} / {ending}\n{}", wrong.join("\n"));
}

const GOAL_WORDS: &str = "fill change set open find search read select submit untick apply pay scroll the my form with to as \
    in of and then , . : = \" ' name email status largest NAME_1 EMAIL_1 12 Rs not do é नाम Save Next";

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_goal_ends_and_spares_secrets(
        words in prop::collection::vec(prop::sample::select(GOAL_WORDS.split(' ').collect::<Vec<_>>()), 0..12)
    ) {
        let site = "link Status; >1\ntextbox Name\ntextbox Email\ntextbox Password; secret\nbutton Delete\nbutton Save; submits; >1
            === text Status: Saved";
        let (steps, _) = play(site, &words.join(" "));
        prop_assert!(!steps.contains("Delete"), "{steps}");
    }
}
