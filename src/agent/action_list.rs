//! The actions of one reply, one after another, for as long as the page is the one that the planner saw.

use super::local_page::LocalPage;
use super::{StepEnd, Task, lock};
use crate::page::{FrameId, Raw, without_query};
use crate::protocol::{Action, Proposal};
use crate::sanitize::Outgoing;

impl Task {
    pub(super) async fn execute_all(&mut self, proposal: Proposal, local_page: &LocalPage) -> StepEnd {
        let refusals = self.refusals;
        let local_page = local_page.with_choices_of(&proposal, &lock(&self.shared.sanitizer).vault);
        let end = self.execute_in_turn(proposal, &local_page).await;
        if self.refusals == refusals {
            self.refusals = 0;
        }
        end
    }

    async fn execute_in_turn(&mut self, mut proposal: Proposal, local_page: &LocalPage) -> StepEnd {
        let (count, mut done, mut has_worked_page) = (proposal.actions().count(), 0, false);
        loop {
            let (action, rest) = (proposal.action.clone(), proposal.rest());
            let end = Box::pin(self.execute(proposal, local_page)).await;
            let (StepEnd::GoOn, Some(next)) = (&end, rest) else { return end };
            done += 1;
            has_worked_page |= works_page(&action);
            let obstacle = match next.action {
                // An answer would claim an effect that nobody has seen.
                Action::Done { .. } if has_worked_page => Some("the page must be checked before done"),
                _ => self.obstacle(&action, &next.action, local_page).await,
            };
            let last = self.history.turns.last_mut().expect("the action has been recorded");
            if let Some(obstacle) = (!last.ok).then_some("this one failed").or(obstacle) {
                let place = Outgoing::from("The list ended here, at action ").then(done).then(" of ").then(count);
                last.message =
                    Outgoing::joined(last.message.take().into_iter().chain([place.then(": ").then(obstacle)]), ". ");
                return StepEnd::GoOn;
            }
            self.step += 1;
            proposal = next;
        }
    }

    /// Why the list cannot go on from one action to the next.
    async fn obstacle(&mut self, last: &Action, next: &Action, local_page: &LocalPage) -> Option<&'static str> {
        if !self.has_steps_left() {
            return Some("the user's limit of steps is reached");
        }
        if next.needs_no_page() && !works_page(last) {
            return None;
        }
        let shown = self.agent.page.settle().await;
        if lock(&self.shared.event_notes).iter().any(|note| note.needs_reading()) {
            return Some("the page has said something");
        }
        let is_same = |(top, url): (FrameId, Raw)| {
            top == local_page.top_frame && without_query(url.expose()) == without_query(local_page.url.expose())
        };
        (!shown.is_ok_and(is_same)).then_some("a new page has opened")
    }
}

/// It may change the page in a way that the planner cannot foresee.
fn works_page(action: &Action) -> bool {
    let is_foreseeable = matches!(
        action,
        Action::Collect { .. } | Action::Download { .. } | Action::Scroll { .. } | Action::Find { .. }
    );
    !is_foreseeable && !action.needs_no_page()
}
