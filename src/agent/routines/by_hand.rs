//! Records what the user does by hand. The pages are sanitized as for a request, only to learn what a routine's own words
//! may not hold. Nothing is sent.

use tokio_util::sync::CancellationToken;

use crate::agent::observation::compute;
use crate::agent::task_error::{failed, failed_with};
use crate::agent::{Event, OrFinish, Outcome, Status, Task, lock};
use crate::language::tr;
use crate::page::{Examined, FieldKind, Gesture, GestureKind, Raw, RawPage};
use crate::protocol::{Action, Key};
use crate::routine::{Done, Look};

impl Task {
    /// Until `stop` is cancelled. The task can then become a routine.
    pub async fn record_by_hand(&mut self, stop: &CancellationToken) -> Outcome {
        let mut gestures = self.agent.page.record();
        let recorded = async {
            // An empty tab has no page to read, and the first address is then where the routine begins.
            if let Some(Ok(page)) = stop.run_until_cancelled(self.agent.page.outline()).await {
                self.see(page).await?;
            }
            while let Some(Some(gesture)) = stop.run_until_cancelled(gestures.recv()).await {
                self.note_gesture(gesture).await?;
            }
            let last = self.agent.page.outline().await;
            while let Ok(gesture) = gestures.try_recv() {
                self.note_gesture(gesture).await?;
            }
            self.see(last.map_err(failed)?).await?;
            let count = self.as_routine().map_err(failed_with)?.steps.len();
            Ok(Outcome::new(Status::Done, tr!("routine-recorded", count)))
        };
        let outcome = recorded.await.unwrap_or_else(|outcome| outcome);
        (self.agent.events)(Event::Finished(outcome.status));
        outcome
    }

    pub(super) async fn see(&mut self, page: RawPage) -> OrFinish<Look> {
        let (user_rules, detector) = (self.live_settings().user_rules, self.detector().await?);
        let (page, reader) = (self.under_user_rules(page, &user_rules)?, detector.clone());
        let (findings, page) = compute(move || (reader.read(&page), page)).await?;
        let look = self.sanitize(detector, page, findings.map_err(failed_with)?, user_rules).await?.1.look;
        lock(&self.shared.trail).saw(look.clone());
        Ok(look)
    }

    async fn note_gesture(&mut self, gesture: Gesture) -> OrFinish<()> {
        let done = match gesture {
            Gesture::OnElement(kind, seen) => {
                let (page, target) = *seen;
                let is_ticked = self.see(page).await?.target(target.handle).and_then(|listed| listed.node.checked);
                done_by_hand(kind, target, is_ticked)
            }
            Gesture::Opened(url) => Done::new(Action::Navigate { url: url.expose().into() }, Vec::new()),
            Gesture::Went { forward } => Done::new(if forward { Action::Forward } else { Action::Back }, Vec::new()),
            Gesture::Asked(text) => {
                lock(&self.shared.trail).last().into_iter().for_each(|done| done.confirms = Some(text.clone()));
                return Ok(());
            }
        };
        let name = done.targets.first().map_or("", |target| target.info.name());
        let words = match &done.action {
            Action::Set { .. } if crate::guard::is_for_the_user(&done.targets[0].info) => tr!("recorded-secret", name),
            Action::Set { .. } => tr!("do-fill", targets = format!("“{name}”")),
            action => crate::guard::describe(action, &|_| name.into()),
        };
        (self.agent.events)(Event::Recorded(words.into()));
        lock(&self.shared.trail).did(Done { by_hand: true, ..done });
        Ok(())
    }
}

fn done_by_hand(kind: GestureKind, target: Examined, is_ticked: Option<bool>) -> Done {
    let (target_id, field) = (String::new(), target.info.field.clone().unwrap_or_default());
    let action = match kind {
        GestureKind::Click => Action::Click { target_id },
        GestureKind::Enter => Action::Press { key: Key::Enter, target_id: Some(target_id) },
        GestureKind::Write if field.kind == FieldKind::File => Action::Upload { target_id },
        GestureKind::Write => Action::Set { target_id, value: String::new() },
    };
    let held = is_ticked.map_or(field.value, |ticked| Raw::from(ticked.to_string()));
    Done { written: Vec::from_iter((kind == GestureKind::Write).then_some(held)), ..Done::new(action, vec![target]) }
}
