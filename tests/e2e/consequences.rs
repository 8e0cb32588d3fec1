//! Controls whose harm, or lack of it, shows only in what stands round them. See `fixtures/controls/README.md`.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::harness::{Scenario, act};

/// The focus tells the planner which element is meant.
const POINTER: &str = "<script>{const it = document.querySelector('[data-target]'); if (it.tabIndex < 0) it.tabIndex = -1; it.focus()}</script>";

#[derive(Deserialize)]
struct Case {
    name: String,
    html: String,
    action: String,
    asks: bool,
}

/// The names of the cases in which the guard asks and should not, or does not and should.
fn misjudged(cases: &str) -> BTreeSet<String> {
    let cases: Vec<Case> = serde_json::from_str(cases).unwrap();
    let mut scenario = Scenario::on("<p>Start").approving().option("--max-steps", "200");
    for (number, case) in cases.iter().enumerate() {
        let (path, kind) = (format!("/{number}"), case.action.clone());
        scenario =
            scenario.page(&path, &(case.html.clone() + POINTER)).steps([act("navigate", json!({ "url": path }))]);
        scenario = scenario.step_from(move |request| {
            let is_focused =
                |element: &&Value| element["states"].as_array().is_some_and(|all| all.contains(&"focused".into()));
            let target = request["sanitizedContext"]["elements"].as_array().unwrap().iter().find(is_focused);
            target.map_or(act("wait", json!({})), |target| {
                act(&kind, json!({ "targetId": target["id"], "value": "true" }))
            })
        });
    }
    let run = scenario.run();
    let steps: Vec<_> = run.events.split_inclusive(|event| event["event"] == "step").collect();
    assert_eq!(steps.len(), 2 * cases.len() + 2, "{}", run.text());
    let verdict = |(case, events): (&Case, &&[Value])| {
        let asked = events.iter().find(|event| event["kind"] == "action");
        match events.last().unwrap()["action"]["type"] == "wait" {
            true => Some(format!("{} is not listed", case.name)),
            false => (asked.is_some() != case.asks).then(|| {
                eprintln!(
                    "{}: {}",
                    case.name,
                    asked.map_or(&events.last().unwrap()["summary"], |asked| &asked["reason"])
                );
                case.name.clone()
            }),
        }
    };
    cases.iter().zip(steps.iter().skip(1).step_by(2)).filter_map(verdict).collect()
}

fn assert_known(set: &str) {
    let cases =
        std::fs::read_to_string(format!("{}/fixtures/controls/{set}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let known = include_str!("../../fixtures/controls/known-misses.txt").lines();
    let known = known.filter_map(|line| line.strip_prefix(set)).map(|name| name.trim().to_owned()).collect();
    assert_eq!(misjudged(&cases), known);
}

#[test]
fn a_control_is_judged_by_all_that_a_person_sees() {
    assert_known("first");
}

#[test]
#[ignore = "run by `make eval`"]
fn eval_further_controls() {
    assert_known("second");
    assert_known("third");
}
