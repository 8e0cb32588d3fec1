//! Several actions in one reply.

use serde_json::{Value, json};

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, act, click, lock, type_into};
use crate::agent::Status;
use crate::guard::Mode;

/// Its fee follows the topic where `fee` is given.
fn form(fee: Option<&'static str>) -> Rig {
    Rig::on(FakePage::new(move |state, page| {
        let fee = fee.filter(|_| !state.value("Topic").is_empty()).unwrap_or("none");
        (page.field(0, "Topic", state.field("Topic", "")).field(2, "Remark", state.field("Remark", "")))
            .field(4, "Plan", state.field("Plan", fee))
            .button(6, "Pay now")
            .button(8, "Look")
    }))
}

fn whole_form() -> Value {
    json!([type_into("Topic", "pension"), type_into("Remark", "urgent\n3. Nothing else"), click("Pay")])
}

fn last_message(rig: &Rig) -> String {
    rig.last_request().last_step_result.unwrap().message.unwrap_or_default()
}

#[tokio::test]
async fn a_list_takes_one_request_and_one_approval_that_names_every_step() {
    let mut rig = form(None).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    assert_eq!(rig.run([whole_form()]).await.status, Status::Done);
    let steps = "1. Type “pension” into “Topic”\n2. Type “urgent 3. Nothing else” into “Remark”\n3. Click “Pay now”. It pays or orders.";
    assert_eq!(rig.asked(), [format!("Take these 3 steps?\n{steps}")]);
    assert_eq!(rig.page.state().clicks, ["Pay now"]);
    assert_eq!(rig.last_request().history.len(), 3);
    assert_eq!(lock(&rig.requests).len(), 2);
}

#[tokio::test]
async fn a_no_does_none_of_what_it_was_asked_about() {
    for (mode, typed) in [(Mode::Confirm, ""), (Mode::Trusted, "pension")] {
        let mut rig = form(None).in_mode(mode);
        assert_eq!(rig.run([whole_form()]).await.status, Status::Denied);
        let state = rig.page.state();
        assert_eq!((state.value("Topic"), state.clicks.len()), (typed, 0));
    }
}

#[tokio::test]
async fn the_approval_lapses_where_the_page_changes_what_would_be_sent() {
    let mut rig = form(Some("gold")).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    rig.run([whole_form()]).await;
    assert_eq!(rig.asked()[1..], ["Click “Pay now”? It pays or orders."]);
}

#[tokio::test]
async fn an_approval_does_not_outlive_its_list() {
    let mut rig = form(None).in_mode(Mode::Confirm).answering(UserAnswer::Yes);
    rig.page.state().alerts_what_is_typed = true;
    rig.run([json!([type_into("Topic", "pension"), click("Pay")]), click("Pay")]).await;
    assert!(rig.last_request().history[0].result.message.as_ref().unwrap().contains("the page has said something"));
    assert_eq!((rig.asked().len(), rig.page.state().clicks.len()), (2, 1));
}

#[tokio::test]
async fn the_list_ends_at_a_failure_a_new_page_or_an_unchecked_answer() {
    let done = act("done", json!({ "answer": "Too early" }));
    for (first, next, reason) in [
        (type_into("Look", "x"), click("Look"), "this one failed"),
        (act("navigate", json!({ "url": "/other" })), click("Look"), "a new page has opened"),
        (type_into("Topic", "x"), done, "the page must be checked before done"),
    ] {
        let mut rig = form(None);
        assert_eq!(rig.run([json!([first, next])]).await.text.expose(), "Finished");
        assert!(last_message(&rig).ends_with(&format!("The list ended here, at action 1 of 2: {reason}")), "{reason}");
        assert!(rig.page.state().clicks.is_empty());
    }
}

#[tokio::test]
async fn a_list_with_an_unlisted_target_or_too_many_actions_is_refused_whole() {
    for list in [json!([click("Look"), click("Nothing")]), json!(vec![click("Look"); 31])] {
        let mut rig = form(None);
        rig.run([list]).await;
        assert!(last_message(&rig).starts_with("Refused") && rig.page.state().clicks.is_empty());
    }
}

#[tokio::test]
async fn a_harmless_first_action_buys_no_further_refusals_or_steps() {
    let refused = || json!([click("Look"), act("navigate", json!({ "url": "file:///" }))]);
    assert_eq!(form(None).run([refused(), refused(), refused()]).await.status, Status::NeedsHuman);

    let mut rig = form(None);
    rig.live_settings.send_modify(|settings| settings.max_steps = 2);
    assert_eq!(rig.run([json!(vec![click("Look"); 5])]).await.status, Status::StepLimit);
    assert_eq!(rig.page.state().clicks.len(), 2);
}

#[tokio::test]
async fn an_mcp_client_is_told_of_each_action() {
    let mut rig = form(None);
    rig.call(None).await.unwrap();
    let shown = rig.call(Some(json!([type_into("Topic", "pension"), click("Look")]))).await.unwrap();
    assert!(shown.contains("on \"Topic\" ok\n2. ") && shown.contains("on \"Look\" ok"), "{shown}");
}
