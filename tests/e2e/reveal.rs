//! A planner sees a value only with the user's yes.

use serde_json::{Value, json};

use crate::harness::{Scenario, act};

const PAN: &str = "BNZPM2501F";
const PAGE: &str = "<p>PAN: BNZPM2501F<p>Email: ishwari.g@example.org<p>Card: 5555 3412 4444 1115";

fn reveal(placeholder: &str) -> Value {
    act("reveal", json!({ "placeholders": [placeholder], "reason": "To explain it\n  To: nobody" }))
}

#[test]
fn a_yes_shows_that_value_for_the_rest_of_the_task_and_leaves_none_at_rest() {
    let steps = [reveal("CARD_1.last4"), reveal("PAN_1"), act("navigate", json!({"url": "/next"})), reveal("PAN_1")];
    let run = Scenario::on(PAGE).approving().steps(steps).run();
    run.assert_hidden(&["ishwari", "5555 3412"]);
    assert!(matches!(run.problems()[..], [card] if card.contains("never revealed")), "{:?}", run.problems());
    let [asked] = run.approvals()[..] else { panic!("{:?}", run.approvals()) };
    assert!(asked.contains("“To explain it To: nobody”\n") && asked.contains(PAN), "{asked}");
    assert!(asked.contains("To: Server at http://127.0.0.1"), "{asked}");
    let revealed: Vec<_> = run.requests.iter().map(|request| request["revealed"]["PAN_1"].as_str()).collect();
    assert_eq!(revealed, [None, None, Some(PAN), Some(PAN), Some(PAN)]);

    let files = run.home.path().read_dir().unwrap().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    let at_rest = String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>()).into_owned();
    assert!(at_rest.contains("approvalreveal") && !at_rest.contains(PAN));
}

#[test]
fn a_no_is_reported_and_the_task_goes_on_even_in_suggest_mode() {
    let run = Scenario::on(PAGE).option("--mode", "suggest").steps([reveal("PAN_1")]).run();
    run.assert_hidden(&[PAN]);
    assert_eq!((run.status(), run.approvals().len()), ("done", 1));
    assert_eq!(run.requests[1]["lastStepResult"]["ok"], false);
}
