//! Queries and collecting, with a planner that must learn nothing from them.

use serde_json::{Value, json};

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, act, lock, type_into};
use crate::agent::Status;
use crate::guard::Mode;
use crate::page::Field;
use crate::tables::tests::raw_table;

fn query(sql: &str) -> Value {
    act("query", json!({ "sql": sql }))
}

/// The table is off screen. Each of `pages` is the amount in one page's only row.
fn bank(pages: &[&str]) -> Rig {
    let last = pages.len() - 1;
    let page = FakePage::new(move |state, page| {
        let short = Field { max_length: Some(4), ..state.field("Short", "") };
        let page = page.field(0, "Note", state.field("Note", "")).field(2, "Short", short);
        if state.clicks.len() < last { page.button(4, "Next") } else { page }
    });
    page.state().table_pages =
        pages.iter().map(|paid| raw_table(&["Payee|Paid".into(), format!("Rent|{paid}")])).collect();
    Rig::on(page)
}

#[tokio::test]
async fn the_user_gets_the_figure_and_its_doubts_and_the_planner_a_placeholder() {
    let mut rig = bank(&["731 Cr"]).in_mode(Mode::Suggest);
    let outcome = rig.run([query("select sum(c2) from t1"), act("done", json!({ "answer": "It is RESULT_1." }))]).await;
    assert_eq!(
        outcome.text.expose(),
        "It is 7310000000.\nIn “Paid”, Cr could mean credit or crore. It was read as crore."
    );
    let request = json!(rig.last_request());
    let columns = json!([{"name": "Payee", "kind": "text"}, {"name": "Paid", "kind": "number"}]);
    assert_eq!(request["sanitizedContext"]["tables"], json!([{"id": "t1", "name": "", "rows": 1, "columns": columns}]));
    assert!(!request.to_string().contains("731") && !request.to_string().contains("Rent"), "{request}");
}

#[tokio::test]
async fn two_accounts_look_the_same_whatever_is_done_with_a_result() {
    let told = async |paid| {
        let mut rig = bank(&[paid]);
        let test = "select case when c2 > 5000 then 'Note' else 'a longer text' end from t1";
        rig.run([query(test), query("select abs(-9223372036854775807 - (c2 > 5000)) from t1"), query("select c7")])
            .await;
        for action in [
            act("find", json!({ "text": "RESULT_1" })),
            act("compare", json!({ "operation": "equal", "operands": ["RESULT_1", "RESULT_2"] })),
            act("reveal", json!({ "placeholders": ["RESULT_1"], "reason": "" })),
            act("navigate", json!({ "url": "/RESULT_1" })),
            type_into("Short", "RESULT_1"),
            type_into("Note", "RESULT_1"),
        ] {
            rig.run([action]).await;
        }
        assert_eq!(rig.asked().len(), 1, "typing a result asks, even on its own site");
        assert_eq!(rig.problems().iter().filter(|problem| problem.contains("result can only")).count(), 5);
        rig.run([]).await;
        json!(*lock(&rig.requests)).to_string()
    };
    assert_eq!(told("1,111.00").await, told("8,888.00").await);
}

#[tokio::test]
async fn a_heading_is_redacted_and_one_that_may_be_data_is_not_sent() {
    for (marked_up, sent) in [(true, "Owed by EMAIL_1"), (false, "")] {
        let mut rig = bank(&["5"]);
        let table = raw_table(&["Owed by tara@example.org", "5"]);
        rig.page.state().table_pages =
            vec![crate::page::RawTable { headings_marked_up: marked_up, title: "Tara's".into(), ..table }];
        rig.run([]).await;
        let table = &rig.last_request().sanitized_context.tables[0];
        assert_eq!((table.name.as_str(), table.columns[0].name.as_str()), ("", sent));
    }
}

#[tokio::test]
async fn collecting_asks_once_and_makes_no_request_for_a_page() {
    let mut rig = bank(&["1.10", "2.20", "3.30"]).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    let collect = act("collect", json!({ "source": "t1", "on": "Next" }));
    let outcome =
        rig.run([collect, query("select sum(c2) from t1"), act("done", json!({ "answer": "RESULT_1" }))]).await;
    assert_eq!((outcome.status, outcome.text.expose(), lock(&rig.requests).len()), (Status::Done, "6.60", 3));
    assert_eq!(rig.asked(), ["Gather the rest of the table with “Next”?"]);
    assert_eq!(rig.last_request().sanitized_context.tables.len(), 1);
}

#[tokio::test]
async fn an_export_asks_in_confirm_mode_and_needs_a_table() {
    let export = |source| act("export", json!({ "source": source, "format": "csv" }));
    let mut rig = bank(&["5"]).in_mode(Mode::Confirm);
    assert_eq!(rig.run([export("t9"), export("t1")]).await.status, Status::Denied);
    assert_eq!(rig.asked(), ["Save the table in Downloads as CSV?"]);
    assert_eq!(rig.problems()[0], "There is no such table or result");
}

#[tokio::test]
async fn compare_picks_out_what_lies_beyond_a_number_of_the_goal() {
    let page = FakePage::new(|_, page| page.text(0, 0, "Balance: ₹9,000").text(0, 2, "Salary: ₹1,200"));
    let mut rig = Rig::on(page);
    let compare = |operation, limit| {
        act("compare", json!({ "operation": operation, "operands": ["AMOUNT_1", "AMOUNT_2", limit] }))
    };
    rig.run_goal(
        "Which are over 5000?",
        [compare("above", "5000"), compare("below", "5000"), compare("above", "7000")],
    )
    .await;
    let told: Vec<_> = rig.last_request().history.into_iter().map(|entry| entry.result.message.unwrap()).collect();
    assert_eq!(told[..2], ["These are: AMOUNT_1", "These are: AMOUNT_2"]);
    assert!(told[2].starts_with("Refused"), "{}", told[2]);
}
