//! An MCP client in the planner's place.

use super::fake_page::FakePage;
use super::page_initiated::post;
use super::{Rig, click};
use crate::agent::Status;
use crate::page::PageEvent;

async fn after_a_click() -> Rig {
    let mut rig = Rig::on(FakePage::with_buttons(&["Look", "Pay now"]));
    assert!(rig.call(None).await.unwrap().contains("Pay now"));
    rig.call(Some(click("Look"))).await.unwrap();
    rig
}

#[tokio::test]
async fn a_client_passes_the_same_guard() {
    let mut rig = after_a_click().await;
    assert!(rig.call(Some(click("Nothing"))).await.unwrap().contains("Refused"));
    assert_eq!(rig.call(Some(click("Pay"))).await.unwrap_err().status, Status::Denied);
    assert_eq!(rig.page.state().clicks, ["Look"]);
}

#[tokio::test]
async fn nothing_is_done_on_a_page_that_the_client_has_not_seen() {
    let mut rig = after_a_click().await;
    rig.page.state().url += "elsewhere";
    assert!(rig.call(Some(click("Look"))).await.unwrap().contains("not the page that you last saw"));
    assert_eq!(rig.page.state().clicks.len(), 1);
}

#[tokio::test]
async fn a_submit_between_two_calls_waits_until_the_user_takes_the_page() {
    let rig = after_a_click().await;
    rig.page.state().ask(post());
    rig.page.answered().await;
    assert_eq!((rig.asked().len(), &rig.page.state().declined[..]), (1, &[1][..]));

    rig.page.state().tell(PageEvent::UserActed);
    tokio::task::yield_now().await;
    assert!(!rig.page.state().ask(post()));
}
