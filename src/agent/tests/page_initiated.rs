//! What the page submits and opens by itself, however long after the action.

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, click};
use crate::agent::Status;
use crate::page::{Navigation, NavigationKind, Origin, PageQuestion};
use crate::sanitize::testing::SITE;

pub fn navigation(kind: NavigationKind, url: &str) -> PageQuestion {
    let (page, sender) = (Origin::of(SITE), Origin::of(SITE));
    PageQuestion::Navigation(Navigation { url: url.into(), kind, page, sender, ..Navigation::default() })
}

pub fn post() -> PageQuestion {
    navigation(NavigationKind::Post, &format!("{SITE}/sent"))
}

fn shop(on_click: Vec<PageQuestion>) -> Rig {
    let rig = Rig::on(FakePage::with_buttons(&["Look", "Pay now"]));
    rig.page.state().on_click = on_click;
    rig
}

#[tokio::test]
async fn a_submit_or_a_departure_after_a_harmless_click_waits_for_the_user() {
    for (question, reason) in [
        (post(), "submits a form"),
        (PageQuestion::Submit(SITE.into()), "submits a form"),
        (navigation(NavigationKind::Load, "https://other.example/"), "leaves the task's sites"),
        (navigation(NavigationKind::Load, &format!("{SITE}/payees/7/delete")), "deletes"),
    ] {
        let mut rig = shop(vec![question]);
        assert_eq!(rig.run([click("Look")]).await.status, Status::Denied);
        assert!(rig.asked()[0].contains(reason) && rig.page.state().declined == [1], "{:?}", rig.asked());
    }
}

#[tokio::test]
async fn one_approval_covers_a_forms_event_and_its_post_to_another_site() {
    let url = "https://other.example/sent";
    let mut rig =
        shop(vec![PageQuestion::Submit(url.into()), navigation(NavigationKind::Post, url)]).answering(UserAnswer::Yes);
    rig.run([click("Look")]).await;
    assert_eq!((rig.asked().len(), &rig.page.state().agreed[..]), (1, &[1, 2][..]));
}

#[tokio::test]
async fn an_approval_covers_the_form_that_follows_it_and_no_later_one() {
    let mut rig = shop(vec![post()]).answering(UserAnswer::Yes);
    rig.call(None).await.unwrap();
    rig.call(Some(click("Pay"))).await.unwrap();
    assert_eq!((rig.asked().len(), rig.page.state().agreed.len()), (1, 1));
    rig.page.state().ask(post());
    rig.page.answered().await;
    assert!(rig.asked()[1].contains("submits a form"));
}

#[tokio::test]
async fn a_planner_cannot_end_the_hold_by_finishing() {
    let mut rig = shop(Vec::new());
    assert_eq!(rig.run([click("Look")]).await.status, Status::Done);
    rig.page.state().ask(post());
    rig.page.answered().await;
    assert_eq!((rig.asked().len(), &rig.page.state().declined[..]), (1, &[1][..]));
}
