//! Steps that an outside agent takes one call at a time. It stands where the planner does, behind the same gate and
//! the same guard. Between calls the user may take the page.

use serde::Serialize;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::execution::ActionReport;
use super::local_page::LocalPage;
use super::observation::{Recipient, scan};
use super::step::validate;
use super::step_problem::NotDone;
use super::{Event, OrFinish, Outcome, Status, StepEnd, Task, lock, while_intercepting};
use crate::gate::Sealed;
use crate::page::Handle;
use crate::planner::tool_result;
use crate::protocol::{Action, Proposal};

const CLIENT: &str = "the MCP client";

/// Nothing in it is the user's word: its text is a model's.
pub struct McpRequest {
    /// `None` only looks.
    pub proposal: Option<Proposal>,
    pub picture: bool,
}

pub struct McpCall {
    pub request: McpRequest,
    /// The work stops when its receiver is dropped.
    pub reply: oneshot::Sender<Result<McpPage, McpError>>,
}

/// A sealed page, as the client gets it and the receipt holds it.
#[derive(Serialize)]
pub struct McpPage {
    text: String,
    /// Its media type and its base64.
    picture: Option<(String, String)>,
}

/// Why a call shows no page. It has no room for a text, since an outcome's holds real values.
#[derive(Clone, Copy)]
pub enum McpError {
    Ended(Status),
    /// The user is giving goals of their own, or is in the settings.
    Busy,
    /// The user has stopped or denied something, or has been handed the page.
    Paused,
}

impl McpPage {
    fn of(sealed: &Sealed, earlier_turns: usize) -> Self {
        let picture = sealed.request().picture().map(|picture| (picture.kind.into(), picture.data.into()));
        Self { text: tool_result(sealed.request(), earlier_turns), picture }
    }

    pub fn into_parts(self) -> (String, Option<(String, String)>) {
        (self.text, self.picture)
    }
}

impl Task {
    /// Acts on the page that the client was last shown, and looks again.
    pub async fn serve_mcp_call(&mut self, request: McpRequest, stop: &CancellationToken) -> Result<McpPage, Outcome> {
        self.watch = None;
        let shown = while_intercepting(self.agent.clone(), self.shared.clone(), stop, self.run_mcp_request(request))
            .await
            .flatten();
        self.watch = self.watch_page_events();
        shown.inspect_err(|outcome| (self.agent.events)(Event::Finished(outcome.status)))
    }

    async fn run_mcp_request(&mut self, McpRequest { proposal, picture }: McpRequest) -> OrFinish<McpPage> {
        self.steps_before_goal = self.step;
        self.step += 1;
        let recipient = Recipient { title: CLIENT.into(), pictures: picture, ..Recipient::default() };
        self.switch_planner(&recipient);
        let earlier_turns = proposal.as_ref().map(|_| self.history.turns.len());
        if let Some(proposal) = proposal {
            let local_page = self.shown.take().unwrap_or_default();
            let followed = self.perform_mcp_actions(proposal, &local_page).await;
            self.shown = Some(local_page);
            if let StepEnd::Finished(outcome) = followed? {
                return Err(outcome);
            }
        }
        let (inspection, local_page) = self.observe(recipient).await?;
        lock(&self.shared.guard).hold_page();
        self.shown = Some(local_page);
        let shown = McpPage::of(&inspection.sealed, earlier_turns.unwrap_or(self.history.turns.len()));
        let body = serde_json::to_vec(&shown).expect("plain data");
        self.announce_receipt(&inspection, "MCP".into(), CLIENT.into(), body.into(), true);
        Ok(shown)
    }

    async fn perform_mcp_actions(&mut self, proposal: Proposal, local_page: &LocalPage) -> OrFinish<StepEnd> {
        let proposal = match validate(Ok(proposal), local_page) {
            Ok(proposal) => proposal,
            Err(reason) => return Ok(self.refuse(None, local_page, reason)),
        };
        let is_of_any_page =
            |action: &Action| action.needs_no_page() || matches!(action, Action::Navigate { .. } | Action::Back);
        if !proposal.actions().all(is_of_any_page) && !self.still_shows(&proposal, local_page).await? {
            self.record(Some(proposal), local_page, &ActionReport::failure(NotDone::PageChanged));
            return Ok(StepEnd::GoOn);
        }
        Ok(self.execute_all(proposal, local_page).await)
    }

    /// Minutes may have passed. The guard examines an element afresh, but not the address, nor text in a picture.
    async fn still_shows(&mut self, proposal: &Proposal, local_page: &LocalPage) -> OrFinish<bool> {
        let page = self.capture().await?;
        let targets = proposal.actions().flat_map(Action::target_ids).map(|id| &local_page.targets.0[id]);
        let pictured: Vec<_> = targets.filter(|target| matches!(target.node.handle, Handle::Seen { .. })).collect();
        if page.url != local_page.url || pictured.is_empty() {
            return Ok(page.url == local_page.url);
        }
        let (page, _) = scan(self.detector().await?, page).await?;
        Ok(pictured
            .iter()
            .all(|target| page.lines.iter().any(|line| line.rect == target.node.rect && line.text == target.real_name)))
    }
}
