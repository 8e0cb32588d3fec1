//! A planner that keeps clicking the same thing.

use super::fake_page::{FakePage, FakeState};
use super::{Rig, click};

async fn clicks_of_ten(status: fn(&FakeState) -> String) -> usize {
    let mut rig =
        Rig::on(FakePage::new(move |state, test_page| test_page.text(0, 0, &status(state)).button(3, "Nudge")));
    rig.run(vec![click("Nudge"); 10]).await;
    rig.page.state().clicks.len()
}

#[tokio::test]
async fn a_clock_is_no_progress() {
    assert_eq!(clicks_of_ten(|_| "Still".into()).await, 5);
    assert_eq!(clicks_of_ten(|state| format!("Loaded at 10:42:{:02}", state.clicks.len())).await, 5);
    assert_eq!(
        clicks_of_ten(|state| format!("Ends in {} s", 300 - state.seconds as usize - state.clicks.len())).await,
        5
    );
}

#[tokio::test]
async fn a_count_that_only_the_action_changes_is_progress() {
    assert_eq!(clicks_of_ten(|state| format!("{} tickets", state.clicks.len())).await, 10);
}
