//! Several actions in one reply, on a real page. `src/agent/tests/action_lists.rs` has the rules.

use serde_json::json;

use crate::harness::{Scenario, act, click, type_into};

#[test]
fn a_long_form_in_a_pane_goes_in_one_reply_under_one_approval() {
    let page = "<div style=height:500px;overflow:auto><form method=post action=/sent><label>Topic <input name=topic></label>\
        <label>Office <select name=office><option>North<option>South</select></label>\
        <label><input type=radio name=by value=post checked> Post</label><label><input type=radio name=by value=hand> By hand</label>\
        <p style=margin-top:1500px><button>Submit</button></form></div>";
    let list = json!([
        type_into("Topic", "pension"),
        act("select", json!({"on": "Office", "option": "South"})),
        act("set", json!({"on": "By hand", "value": "true"})),
        click("Submit"),
        click("Submit"),
    ]);
    let run = Scenario::on(page).option("--mode", "confirm").approving().steps([list]).run();
    let sent: Vec<_> = run.site_log.iter().filter(|line| line.starts_with("/sent")).collect();
    assert_eq!(sent, ["/sent topic=pension&office=South&by=hand"]);
    let [approval] = run.approvals()[..] else { panic!("{:?}", run.approvals()) };
    assert!(approval.contains("Topic: pension\n  Office: South\n  By hand: ✓\n  To:"), "{approval}");
    assert!(run.requests[1]["lastStepResult"]["message"].as_str().unwrap().ends_with("4 of 5: a new page has opened"));
}

#[test]
fn a_hidden_field_that_changes_meanwhile_needs_a_new_approval() {
    let page = "<form method=post action=/sent><label>Topic <input oninput='form.payee.value=2'></label>\
        <input type=hidden name=payee value=1><button>Submit</button></form>";
    let mut answers = [true, false].into_iter();
    let run = (Scenario::on(page).option("--mode", "confirm").deciding(move |_| answers.next().unwrap()))
        .steps([json!([type_into("Topic", "pension"), click("Submit")])])
        .run();
    assert_eq!((run.status(), run.approvals().len()), ("denied", 2));
    assert!(run.site_log.iter().all(|line| !line.starts_with("/sent")));
}
