//! Who is asked what, and how a goal ends.

use serde_json::json;

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, act, click, lock, type_into};
use crate::agent::{Event, Status};
use crate::guard::Mode;
use crate::page::{Field, FieldKind};

fn shop() -> Rig {
    Rig::on(FakePage::with_buttons(&["Look", "Pay now"]))
}

#[tokio::test]
async fn the_modes_differ_in_what_they_ask() {
    let steps = || [act("scroll", json!({ "direction": "down" })), click("Look"), click("Pay")];
    let (look, pay) = ("Click “Look”?", "Click “Pay now”? It pays or orders.");
    for (mode, answer, status, asked, clicks) in [
        (Mode::Suggest, UserAnswer::Yes, Status::Suggested, &[][..], 0),
        (Mode::Confirm, UserAnswer::No, Status::Denied, &[look], 0),
        (Mode::Confirm, UserAnswer::Yes, Status::Done, &[look, pay], 2),
        (Mode::Trusted, UserAnswer::No, Status::Denied, &[pay], 1),
        (Mode::Trusted, UserAnswer::Yes, Status::Done, &[pay], 2),
    ] {
        let mut rig = shop().in_mode(mode).answering(answer);
        assert_eq!(rig.run(steps()).await.status, status, "{mode:?}");
        assert_eq!(rig.asked(), asked);
        assert_eq!(rig.page.state().clicks.len(), clicks);
    }
}

#[tokio::test]
async fn the_third_refusal_in_a_row_ends_the_task() {
    let bad = || [click("Nothing"), act("navigate", json!({ "url": "file:///" }))];
    let mut rig = shop().answering(UserAnswer::Yes);
    let steps = bad().into_iter().chain([click("Look")]).chain(bad()).chain(bad());
    assert_eq!(rig.run(steps).await.status, Status::NeedsHuman);
    assert_eq!(lock(&rig.requests).len(), 6);
    assert!(rig.last_request().last_step_result.unwrap().message.unwrap().starts_with("Refused"));
}

#[tokio::test]
async fn what_the_user_commands_or_types_is_not_asked_about_again() {
    let mut rig = Rig::on(FakePage::new(|state, test_page| test_page.field(0, "Topic", state.field("Topic", ""))))
        .in_mode(Mode::Confirm);
    assert_eq!(rig.run_goal("open example.org", []).await.status, Status::Done);
    rig.run([act("request_user_input", json!({ "on": "Topic", "prompt": "Which?" }))]).await;
    assert_eq!((rig.page.state().value("Topic"), rig.asked()), ("plum tree", vec![]));
    assert_eq!(rig.last_request().sanitized_context.url, "https://example.org/");

    rig.run([act("navigate", json!({ "url": "https://example.com" }))]).await;
    assert!(rig.asked()[0].contains("leaves the task's sites"));
}

/// Does something once the user has been asked, and has not answered.
async fn during_an_approval(rig: &mut Rig, interrupt: impl FnOnce()) -> Status {
    let user = rig.user.clone();
    let meanwhile = async {
        while lock(&user.asked).is_empty() {
            tokio::task::yield_now().await;
        }
        interrupt();
    };
    tokio::join!(rig.run([click("Pay")]), meanwhile).0.status
}

#[tokio::test]
async fn stop_is_an_outcome_of_its_own_that_scripts_read_as_denied() {
    let mut rig = shop().answering(UserAnswer::Silence);
    let stop = rig.stop.clone();
    assert_eq!(during_an_approval(&mut rig, || stop.cancel()).await, Status::Stopped);
    assert!(rig.page.state().clicks.is_empty());
    assert_eq!(json!(Status::Stopped), "denied");
}

#[tokio::test]
async fn an_approval_goes_with_its_page() {
    let mut rig = shop().answering(UserAnswer::Silence);
    let page = rig.page.clone();
    assert_eq!(during_an_approval(&mut rig, || _ = page.gone.send_replace(true)).await, Status::Failed);
    assert!(lock(&rig.events).iter().any(|event| matches!(event, Event::Withdrawn)));
    assert_eq!(rig.problems(), ["the target is no longer on the page"]);
}

#[tokio::test]
async fn an_address_is_judged_as_the_server_will_read_it() {
    for url in ["/items/7/delete", "/items/7/%64elete", "/item.php?do=remove&id=7", "/deleteItem.aspx"] {
        let mut rig = shop();
        rig.run([act("navigate", json!({ "url": url }))]).await;
        assert!(rig.asked()[0].contains("deletes"), "{url}");
    }
}

#[tokio::test]
async fn typed_values_are_not_forgotten_while_their_field_holds_them() {
    let mut rig = Rig::on(FakePage::new(|state, test_page| {
        test_page.field(0, "Topic", state.field("Topic", "")).button(3, "Continue")
    }));
    rig.run_goal(
        "Ring 9008041276",
        [type_into("Topic", "PHONE_1"), act("navigate", json!({ "url": "#a" })), click("Continue")],
    )
    .await;
    assert_eq!(rig.asked(), ["Click “Continue”? It may send the values that were typed."]);
}

#[tokio::test]
async fn an_arrow_key_does_not_tick_a_harmful_neighbour_unjudged() {
    for (name, problems) in [("Two-factor on", 1), ("Red", 0)] {
        let toggle = || Field { kind: FieldKind::Toggle, ..Field::default() };
        let mut rig = Rig::on(FakePage::new(move |_, test_page| test_page.field(0, name, toggle())));
        rig.run([act("press", json!({ "on": name, "key": "ArrowDown" }))]).await;
        assert_eq!(rig.problems().len(), problems, "{name}");
    }
}
