//! Steps that an outside agent takes one call at a time. It stands where the planner does, behind the same gate and
//! the same guard. Between calls the user may take the page.

use serde::Serialize;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::execution::Report;
use super::observation::{Audience, Scene, scan};
use super::step::screen;
use super::{Event, Flow, Outcome, Progress, Status, Task, attended, lock};
use crate::gate::Sealed;
use crate::page::Handle;
use crate::planner::tool_result;
use crate::protocol::Action;

const CLIENT: &str = "the MCP client";

/// Nothing in it is the user's word: its text is a model's.
pub struct Errand {
    /// `None` only looks.
    pub action: Option<Action>,
    pub picture: bool,
}

pub struct Call {
    pub errand: Errand,
    /// The work stops when its receiver is dropped.
    pub reply: oneshot::Sender<Result<Shown, Halt>>,
}

/// A sealed page, as the client gets it and the receipt holds it.
#[derive(Serialize)]
pub struct Shown {
    text: String,
    /// Its media type and its base64.
    picture: Option<(String, String)>,
}

/// Why a call shows no page. It has no room for a text, since an outcome's holds real values.
#[derive(Clone, Copy)]
pub enum Halt {
    Ended(Status),
    /// The user is giving goals of their own, or is in the settings.
    Busy,
    /// The user has stopped or denied something, or has been handed the page.
    Paused,
}

impl Shown {
    fn of(sealed: &Sealed, acted: bool) -> Self {
        let picture = sealed.request().picture().map(|picture| (picture.kind.into(), picture.data.into()));
        Self { text: tool_result(sealed.request(), acted), picture }
    }

    pub fn into_parts(self) -> (String, Option<(String, String)>) {
        (self.text, self.picture)
    }
}

impl Task {
    /// Acts on the page that the client was last shown, and looks again.
    pub async fn relay(&mut self, errand: Errand, stop: &CancellationToken) -> Result<Shown, Outcome> {
        self.watch = None;
        let shown = attended(self.agent.clone(), self.shared.clone(), stop, self.run_errand(errand)).await.flatten();
        self.watch = self.keep_watch();
        shown.inspect_err(|outcome| (self.agent.events)(Event::Finished(outcome.status)))
    }

    async fn run_errand(&mut self, Errand { action, picture }: Errand) -> Flow<Shown> {
        self.step += 1;
        let audience = Audience { title: CLIENT.into(), pictures: picture, ..Audience::default() };
        self.turn_to(&audience);
        let acted = action.is_some();
        if let Some(action) = action {
            let scene = self.shown.take().unwrap_or_default();
            let followed = self.follow(action, &scene).await;
            self.shown = Some(scene);
            if let Progress::Finished(outcome) = followed? {
                return Err(outcome);
            }
        }
        let (inspection, scene) = self.look(audience).await?;
        lock(&self.shared.guard).hold_page();
        self.shown = Some(scene);
        let shown = Shown::of(&inspection.sealed, acted);
        let body = serde_json::to_vec(&shown).expect("plain data");
        self.announce_receipt(&inspection, "MCP".into(), CLIENT.into(), body.into());
        Ok(shown)
    }

    async fn follow(&mut self, action: Action, scene: &Scene) -> Flow<Progress> {
        let proposal = match screen(Ok(action.into()), scene) {
            Ok(proposal) => proposal,
            Err(reason) => return Ok(self.refuse(None, scene, reason)),
        };
        let is_of_any_page = matches!(
            proposal.action,
            Action::Navigate { .. }
                | Action::Back
                | Action::Done { .. }
                | Action::AskHuman { .. }
                | Action::Compare { .. }
                | Action::Reveal { .. }
        );
        if !is_of_any_page && !self.still_shows(&proposal.action, scene).await? {
            self.record(Some(proposal), scene, &Report::failure("Not done: this is not the page that you last saw"));
            return Ok(Progress::GoOn);
        }
        Ok(self.execute(proposal, scene).await)
    }

    /// Minutes may have passed. The guard examines an element afresh, but not the address, nor text in a picture.
    async fn still_shows(&mut self, action: &Action, scene: &Scene) -> Flow<bool> {
        let page = self.capture().await?;
        let targets = action.target_ids().into_iter().map(|id| &scene.targets.0[id]);
        let pictured: Vec<_> = targets.filter(|target| matches!(target.node.handle, Handle::Seen { .. })).collect();
        if page.url != scene.url || pictured.is_empty() {
            return Ok(page.url == scene.url);
        }
        let (page, _) = scan(self.detector().await?, page).await?;
        Ok(pictured
            .iter()
            .all(|target| page.lines.iter().any(|line| line.rect == target.node.rect && line.text == target.real_name)))
    }
}
