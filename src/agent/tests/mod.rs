//! The whole loop on a page without a browser, with a scripted planner and a scripted user.

mod action_lists;
mod approval_cards;
mod fake_page;
mod guesses;
mod loops;
mod mcp_steps;
mod modes;
mod noninterference;
mod page_initiated;
mod provider_dialects;
mod provider_failures;
mod routines;
mod tables;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use self::fake_page::FakePage;
use super::{Agent, Event, LiveSettings, McpRequest, Outcome, Task, lock};
use crate::consent::{Approval, ApprovalKind, Approver, Reply};
use crate::guard::Mode;
use crate::page::Raw;
use crate::planner::Planner;
use crate::protocol::{PlanRequest, Proposal};
use crate::sanitize::UserRules;
use crate::sanitize::testing::DETECTOR;

#[derive(Clone, Copy, Default, PartialEq)]
enum UserAnswer {
    #[default]
    No,
    /// To any action, and to no reveal.
    Yes,
    Silence,
}

#[derive(Default)]
struct User {
    answer: Mutex<UserAnswer>,
    /// These come first.
    replies: Mutex<VecDeque<Reply>>,
    asked: Mutex<Vec<String>>,
    cards: Mutex<Vec<Approval>>,
}

#[async_trait]
impl Approver for User {
    async fn approve(&self, approval: Approval) -> Reply {
        lock(&self.asked).push(approval.reason.expose().into());
        lock(&self.cards).push(approval.clone());
        if let Some(reply) = lock(&self.replies).pop_front() {
            return reply;
        }
        let answer = *lock(&self.answer);
        if answer == UserAnswer::Silence {
            std::future::pending::<()>().await;
        }
        (answer == UserAnswer::Yes && approval.kind != ApprovalKind::Reveal).into()
    }

    async fn private_input(&self, _: Raw, _: Option<Raw>) -> Option<Raw> {
        Some("plum tree".into())
    }

    async fn pick_file(&self, _: Raw) -> Option<PathBuf> {
        None
    }
}

/// One task in Trusted flow, with a user who says no.
struct Rig {
    page: Arc<FakePage>,
    user: Arc<User>,
    task: Task,
    live_settings: watch::Sender<LiveSettings>,
    replies: Arc<Mutex<VecDeque<Value>>>,
    requests: Arc<Mutex<Vec<PlanRequest>>>,
    events: Arc<Mutex<Vec<Event>>>,
    stop: CancellationToken,
}

/// An action whose `on` names its target, by the beginning of its name.
fn act(kind: &str, mut fields: Value) -> Value {
    fields["type"] = kind.into();
    fields
}

fn click(name: &str) -> Value {
    act("click", json!({ "on": name }))
}

fn type_into(name: &str, text: &str) -> Value {
    act("type", json!({ "on": name, "text": text }))
}

/// An array stands for a list of actions.
fn proposal(reply: Value, request: &PlanRequest) -> Proposal {
    let mut actions = reply.as_array().cloned().unwrap_or(vec![reply]);
    for action in &mut actions {
        if let Some(name) = action["on"].as_str() {
            let mut elements = request.sanitized_context.elements.iter();
            let target = elements.find(|element| element.role != "text" && element.name.starts_with(name));
            action["targetId"] = target.map_or("none", |element| &element.id).into();
        }
    }
    serde_json::from_value(json!({ "notes": actions[0]["notes"], "action": actions[0], "then": actions[1..] })).unwrap()
}

impl Rig {
    fn on(page: FakePage) -> Self {
        let (page, user) = (Arc::new(page), Arc::new(User::default()));
        let replies = Arc::<Mutex<VecDeque<Value>>>::default();
        let (requests, events) = (Arc::<Mutex<Vec<_>>>::default(), Arc::<Mutex<Vec<_>>>::default());
        let (script, sent, told) = (replies.clone(), requests.clone(), events.clone());
        let planner = Arc::new(Planner::scripted(move |request| {
            lock(&sent).push(request.clone());
            proposal(lock(&script).pop_front().unwrap_or(act("done", json!({ "answer": "Finished" }))), request)
        }));
        let live_settings = watch::Sender::new(LiveSettings {
            mode: Mode::Trusted,
            planner,
            max_steps: 100,
            user_rules: Arc::default(),
        });
        let task = Task::new(Agent {
            page: page.clone(),
            detector: watch::channel(Some(DETECTOR.clone())).1,
            live_settings: live_settings.subscribe(),
            approver: user.clone(),
            events: Arc::new(move |event| lock(&told).push(event)),
        });
        Self { page, user, task, live_settings, replies, requests, events, stop: CancellationToken::new() }
    }

    fn answering(self, answer: UserAnswer) -> Self {
        *lock(&self.user.answer) = answer;
        self
    }

    fn in_mode(self, mode: Mode) -> Self {
        self.live_settings.send_modify(|live_settings| live_settings.mode = mode);
        self
    }

    fn with_user_rules(self, user_rules: UserRules) -> Self {
        self.live_settings.send_modify(|live_settings| live_settings.user_rules = Arc::new(user_rules));
        self
    }

    async fn run_goal(&mut self, goal: &str, replies: impl IntoIterator<Item = Value>) -> Outcome {
        lock(&self.replies).extend(replies);
        self.task.run_goal(goal.into(), &self.stop).await
    }

    async fn run(&mut self, replies: impl IntoIterator<Item = Value>) -> Outcome {
        self.run_goal("Help me with this page", replies).await
    }

    /// One call of an MCP client's, and the text that it gets.
    async fn call(&mut self, action: Option<Value>) -> Result<String, Outcome> {
        let shown =
            |event: &Event| if let Event::Gated { preview, .. } = event { Some(preview.request.clone()) } else { None };
        let last = lock(&self.events).iter().rev().find_map(shown).unwrap_or_default();
        let request = McpRequest { proposal: action.map(|action| proposal(action, &last)), picture: false };
        self.task.serve_mcp_call(request, &self.stop).await.map(|shown| shown.into_parts().0)
    }

    fn asked(&self) -> Vec<String> {
        lock(&self.user.asked).clone()
    }

    fn last_request(&self) -> PlanRequest {
        lock(&self.requests).last().unwrap().clone()
    }

    /// Why each step that failed did.
    fn problems(&self) -> Vec<String> {
        let problem = |event: &Event| if let Event::Step { problem, .. } = event { problem.clone() } else { None };
        lock(&self.events).iter().filter_map(problem).collect()
    }
}
