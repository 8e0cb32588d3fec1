//! A planner of fixed rules, for use without a key. It gets the same sealed request as any model, and keeps no state.

mod answers;
mod autofill;
mod clauses;
mod field_assignment;
mod field_matching;
mod form_filling;
mod goal;
mod goal_values;
mod intent;
mod links;
mod page_index;
mod progress;
mod submission;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use goal::ParsedGoal;
use intent::Intent;
use page_index::PageIndex;
use progress::{PastSteps, ProgressNote};

use crate::protocol::{Action, Element, ModelText, PlanRequest, Proposal};

const ADVICE: &str = "The offline planner follows fixed rules: it fills in forms, follows the links that a goal names, \
    searches and reads off values. Reword the goal in such steps, or choose a model.";

/// What an intent calls for on the present page.
enum Move {
    Act(Step),
    /// With what it found, if it was a question.
    Finished(Option<String>),
    /// Rules can take it no further.
    Stuck(String),
}

struct Step {
    action: Action,
    why: String,
    /// The intent is over if this succeeds.
    ends: bool,
    /// The form's entries that this puts in place.
    places: Vec<usize>,
    /// The goal did not spell it out, so the user is asked.
    cautious: bool,
}

impl Step {
    fn new(action: Action, why: impl Into<String>) -> Self {
        Self { action, why: why.into(), ends: false, places: Vec::new(), cautious: false }
    }

    fn click(element: &Element, why: &str) -> Self {
        Self::new(Action::Click { target_id: element.id.clone() }, why)
    }

    fn hand_over(reason: String) -> Self {
        Self::new(Action::AskHuman { reason }, "Only you can take this further")
    }

    fn ending(self, ends: bool) -> Self {
        Self { ends, ..self }
    }
}

pub fn plan(request: &PlanRequest) -> Proposal {
    let past = PastSteps::of(&request.history);
    let mut note = past.note();
    let (view, mut words) = (PageIndex::new(request), request.goal.clone());
    // That name says whose values to take, and is no value to be placed.
    if let Some((place, _)) = autofill::named_person(&view) {
        words.replace_range(place, "my client");
    }
    let mut step = match goal::parse(&words) {
        Ok(goal) if !goal.intents.is_empty() => next_step(&goal, &view, &past, &mut note),
        Ok(_) => Step::hand_over(format!("I see nothing to do in this goal. {ADVICE}")),
        Err(word) => Step::hand_over(format!("“{word}” calls for judgement. {ADVICE}")),
    };
    if let Action::AskHuman { reason } = &mut step.action {
        *reason = with_findings(&note, reason);
    }
    note.ended |= step.ends;
    note.placed.extend(step.places);
    Proposal {
        then: None,
        action: step.action,
        rationale: Some(step.why),
        confidence: None,
        requires_confirmation: Some(step.cautious),
        notes: Some(ModelText(note.to_string())),
    }
}

fn next_step(goal: &ParsedGoal, view: &PageIndex, past: &PastSteps, note: &mut ProgressNote) -> Step {
    if let Some(problem) = past.repeated_failure() {
        return Step::hand_over(format!("The same step failed twice. {problem}"));
    }
    if note.ended {
        let is_last = note.intent + 1 >= goal.intents.len();
        if let Some(step) =
            goal.intents.get(note.intent).and_then(|intent| submission::aftermath(intent, is_last, view, past))
        {
            return step;
        }
        note.advance();
    }
    while let Some(intent) = goal.intents.get(note.intent) {
        let past = past.within(note.intent);
        let next = match intent {
            Intent::Follow { phrase, optional } => links::follow(phrase, *optional, view, &past),
            Intent::Form(form) => form_filling::fill_form(form, &goal.spared, &note.placed, view, &past),
            Intent::Read { phrase, may_tick } => answers::read(phrase, *may_tick, view, &past),
            Intent::Weigh { operation, phrase, acts } => answers::weigh(*operation, phrase, *acts, view, &past),
            Intent::Scroll(direction) => {
                Move::Act(Step::new(Action::Scroll { direction: *direction, target_id: None }, "As told").ending(true))
            }
            Intent::Back => Move::Act(Step::new(Action::Back, "As told").ending(true)),
        };
        match next {
            Move::Act(step) => return step,
            Move::Finished(found) => note.found.extend(found),
            Move::Stuck(problem) => {
                let reason = submission::users_turn(view.elements).unwrap_or_else(|| format!("{problem} {ADVICE}"));
                return Step::hand_over(reason);
            }
        }
        note.advance();
    }
    let asked = matches!(goal.intents.last(), Some(Intent::Read { .. } | Intent::Weigh { acts: false, .. }));
    let answer =
        with_findings(note, &if asked && !note.found.is_empty() { String::new() } else { account(goal, view, past) });
    let fills_whole = matches!(goal.intents.last(), Some(Intent::Form(form)) if form.from_known) && !past.pressed();
    match Some(view.empty_fields()).filter(|empty| fills_whole && !empty.is_empty()) {
        Some(empty) => {
            let answer = format!("{answer} I left these empty, for you to fill in: {}.", empty.join(", "));
            Step::new(Action::Done { answer }, "Nothing that I know fits the other fields")
        }
        None => Step::new(Action::Done { answer }, "Every part of the goal is dealt with"),
    }
}

fn with_findings(note: &ProgressNote, text: &str) -> String {
    format!("{} {text}", note.found.join(" ")).trim().into()
}

/// Says what was done and what the page says. Rules cannot know whether that meets the user's purpose.
fn account(goal: &ParsedGoal, view: &PageIndex, past: &PastSteps) -> String {
    let mut sentences = Vec::new();
    match past.written().count() {
        0 => {}
        1 => sentences.push("I filled in one field.".into()),
        count => sentences.push(format!("I filled in {count} fields.")),
    }
    let entries = goal.intents.iter().flat_map(|intent| match intent {
        Intent::Form(form) if form.from_known => &form.entries[..],
        _ => &[],
    });
    let unused = entries.flat_map(|entry| words::placeholders(&entry.text)).filter(|(name, _)| !past.mentions(name));
    sentences.extend(unused.map(|(name, _)| format!("I found no place for {name}.")));
    match past.clicked().last() {
        Some(name) => sentences.push(format!("My last click was on “{name}”.")),
        None if sentences.is_empty() && past.is_empty() => sentences.push("There was nothing to change.".into()),
        None => {}
    }
    if past.pressed() {
        sentences.extend(view.new_messages().map(|news| format!("The page says: {news}")));
    } else if !past.is_empty() {
        sentences.push("Nothing has been submitted.".into());
    }
    sentences.join(" ")
}
