//! The loop: capture, detect, sanitize, gate, plan, guard, execute.

mod action_list;
mod attachments;
mod audit_entry;
mod collect;
mod corrections;
mod events;
mod execution;
mod local_page;
mod loop_detector;
mod mcp_step;
mod observation;
mod page_events;
mod preview;
mod queries;
mod reveal;
mod routines;
mod step;
mod step_problem;
mod task_error;
#[cfg(test)]
mod tests;
mod text_search;
mod uploads;
mod written_fields;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use audit_entry::audited;
pub use events::{Event, EventSink, Outcome, Receipt, RowReport, RowStatus, Stage, Status, StepForUser, VerdictKind};
pub use mcp_step::{McpCall, McpError, McpPage, McpRequest};
pub use observation::Inspection;
pub use preview::{MarkedArea, Preview};
pub use queries::{Computed, Saved};
pub use routines::{RoutineRun, RowSource};
pub use task_error::TaskError;
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::consent::{self, Answer, ApprovalKind, Approver, Consent, NeedsApproval};
use crate::detect::Detector;
use crate::gate::Gate;
use crate::guard::{Actuator, Guard, Mode, ShortcutGoal};
use crate::page::{ActionError, Browser, CaptureRange, Handle, Origin, Raw};
use crate::planner::Planner;
use crate::protocol::Usage;
use crate::routine::Trail;
use crate::sanitize::{Sanitizer, TaskHistory, UserRules};
use crate::tables::Tables;

const LONGEST_GOAL: usize = 20_000;
/// For one goal, whatever the settings say.
pub const MOST_STEPS: u32 = 10_000;

/// Read anew at each step, so that the menu can change them in the middle of a task.
#[derive(Clone)]
pub struct LiveSettings {
    pub mode: Mode,
    pub planner: Arc<Planner>,
    pub max_steps: u32,
    pub user_rules: Arc<UserRules>,
}

/// A page that can be read and worked.
pub trait Page: Browser + Actuator {}

impl<T: Browser + Actuator> Page for T {}

/// What a front hands to the agent.
#[derive(Clone)]
pub struct Agent {
    pub page: Arc<dyn Page>,
    /// `None` while the models are loading; a step waits for them.
    pub detector: watch::Receiver<Option<Arc<Detector>>>,
    pub live_settings: watch::Receiver<LiveSettings>,
    pub approver: Arc<dyn Approver>,
    pub events: EventSink,
}

/// One conversation. Dropping it forgets its values.
pub struct Task {
    agent: Agent,
    shared: Arc<SharedTaskState>,
    history: TaskHistory,
    /// The goal is new, and takes its origin from the next capture.
    goal_is_new: bool,
    authored: written_fields::WrittenFields,
    /// Whom the last request was made for.
    recipient: observation::Recipient,
    reach: CaptureRange,
    step: u32,
    steps_before_goal: u32,
    timings_ms: BTreeMap<Stage, u64>,
    loop_detector: loop_detector::LoopDetector,
    refusals: u32,
    usage: Usage,
    /// The planner of the last request, and its picture's hash.
    last_picture: Option<(String, u64)>,
    /// The page that an outside agent was last shown.
    shown: Option<local_page::LocalPage>,
    /// Holds the page's submits and departures between one goal or call and the next.
    watch: Option<DropGuard>,
    /// Those under which the last request was made.
    user_rules: Arc<UserRules>,
    tables: Tables,
    /// By their placeholders.
    results: HashMap<String, Arc<Computed>>,
    /// Attached files that are yet to be read.
    unopened: Vec<PathBuf>,
    /// The last page whose PDF the user would not unlock.
    left_locked: Option<Raw>,
    /// The text that the user has corrected each field to, since the last look.
    corrections: HashMap<Handle, String>,
    /// Why the last action on the page stopped short.
    last_error: Option<ActionError>,
    /// The file that a routine's row names for its next step.
    next_upload: Option<PathBuf>,
    fitted_uploads: Vec<tempfile::TempDir>,
    /// Set while a routine's step is under way.
    sending: Option<routines::SendingNote>,
}

/// The part of a task that its steps, their worker threads and the page's events all reach.
#[derive(Default)]
struct SharedTaskState {
    sanitizer: Mutex<Sanitizer>,
    gate: Mutex<Gate>,
    guard: Mutex<Guard>,
    origin: Mutex<Origin>,
    trail: Mutex<Trail>,
    /// What the page has done since the planner was last told.
    event_notes: Mutex<Vec<page_events::PageEventNote>>,
    /// How many dialogs it has opened meanwhile.
    dialogs: AtomicU32,
    /// The user gets one question at a time.
    asking: tokio::sync::Mutex<()>,
    /// Held while an action is being carried out.
    performing: tokio::sync::Mutex<()>,
    /// How long the user has taken over questions in this stage, which is not the stage's own time.
    waited: Mutex<Duration>,
}

/// A worker's panic ends its step, and the gate checks whatever that left behind.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What follows a step.
enum StepEnd {
    GoOn,
    Finished(Outcome),
}

/// `Err` breaks the goal off.
type OrFinish<T> = Result<T, Outcome>;

impl Outcome {
    fn new(status: Status, text: impl Into<Raw>) -> Self {
        Self { status, text: text.into() }
    }
}

impl Task {
    pub fn new(agent: Agent) -> Self {
        Self {
            agent,
            shared: Arc::default(),
            history: TaskHistory::default(),
            goal_is_new: true,
            authored: Default::default(),
            recipient: Default::default(),
            reach: CaptureRange::Near,
            step: 0,
            steps_before_goal: 0,
            timings_ms: BTreeMap::new(),
            loop_detector: Default::default(),
            refusals: 0,
            usage: Usage::default(),
            last_picture: None,
            shown: None,
            watch: None,
            user_rules: Arc::default(),
            tables: Tables::default(),
            results: HashMap::new(),
            unopened: Vec::new(),
            left_locked: None,
            corrections: HashMap::new(),
            last_error: None,
            next_upload: None,
            fitted_uploads: Vec::new(),
            sending: None,
        }
    }

    /// Works on a goal until it ends or `stop` is cancelled. A later goal continues the conversation.
    pub async fn run_goal(&mut self, goal: Raw, stop: &CancellationToken) -> Outcome {
        if goal.expose().trim().is_empty() || goal.expose().len() > LONGEST_GOAL {
            return Outcome::from(TaskError::BadGoal { most: LONGEST_GOAL });
        }
        if let Some(command) = ShortcutGoal::in_goal(&goal) {
            return stop.run_until_cancelled(self.run_shortcut(command)).await.unwrap_or_else(stopped);
        }
        let earlier = std::mem::replace(&mut self.history.goal, goal);
        if let Some(last) = self.history.turns.last_mut() {
            last.goal.get_or_insert(earlier);
        }
        self.goal_is_new = true;
        self.resume(stop).await
    }

    /// Goes on with the last goal as the user has corrected it. The planner gets the correction as it gets any goal.
    pub async fn steer(&mut self, correction: Raw, stop: &CancellationToken) -> Outcome {
        let goal = format!("Go on with the last goal, with this correction from the user: {}", correction.expose());
        self.run_goal(goal.into(), stop).await
    }

    /// Takes up the last goal again, after the user has done what it was handed over for.
    pub async fn resume(&mut self, stop: &CancellationToken) -> Outcome {
        self.loop_detector = Default::default();
        self.refusals = 0;
        self.shown = None;
        self.left_locked = None;
        self.watch = None;
        lock(&self.shared.guard).leave_page_to_user();
        let (agent, shared) = (self.agent.clone(), self.shared.clone());
        let outcome =
            while_intercepting(agent, shared, stop, self.take_steps()).await.unwrap_or_else(|outcome| outcome);
        self.watch = self.watch_page_events();
        tracing::debug!(status = ?outcome.status, "goal ended");
        (self.agent.events)(Event::Finished(outcome.status));
        outcome
    }

    /// Ends at the next moment at which no action is half done.
    pub fn between_actions(&self) -> impl Future<Output = ()> + Send + use<> {
        let shared = self.shared.clone();
        async move { drop(shared.performing.lock().await) }
    }

    fn live_settings(&self) -> LiveSettings {
        self.agent.live_settings.borrow().clone()
    }

    fn begin(&self, stage: Stage) -> (Stage, Instant) {
        (self.agent.events)(Event::Began { n: self.step, stage });
        *lock(&self.shared.waited) = Duration::ZERO;
        (stage, Instant::now())
    }

    fn end(&mut self, (stage, began): (Stage, Instant)) {
        let millis = began.elapsed().saturating_sub(*lock(&self.shared.waited)).as_millis() as u64;
        *self.timings_ms.entry(stage).or_default() += millis;
        tracing::debug!(step = self.step, ?stage, millis, "stage ended");
        (self.agent.events)(Event::Ended { stage, millis });
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        // The cache may be in use by a stopped step, and the caller may be the window.
        if let Some(detector) = self.agent.detector.borrow().clone() {
            std::thread::spawn(move || detector.vision.forget());
        }
    }
}

/// Does the work while answering the page's events, unless the user stops or denies something first.
async fn while_intercepting<T>(
    agent: Agent,
    shared: Arc<SharedTaskState>,
    stop: &CancellationToken,
    work: impl Future<Output = T>,
) -> OrFinish<T> {
    let page_events = page_events::intercept_page(agent, shared);
    tokio::select! {
        // A dialog that came before a capture's end belongs to the same request.
        biased;
        () = stop.cancelled() => Err(stopped()),
        outcome = page_events => Err(outcome),
        done = work => Ok(done),
    }
}

fn stopped() -> Outcome {
    Outcome::from(TaskError::Stopped)
}

impl SharedTaskState {
    async fn ask<T>(&self, question: impl Future<Output = T>) -> T {
        let _one_at_a_time = self.asking.lock().await;
        let asked = Instant::now();
        let answer = question.await;
        *lock(&self.waited) += asked.elapsed();
        answer
    }

    async fn answer<T: NeedsApproval>(&self, agent: &Agent, subject: T) -> Answer<T> {
        let kind = subject.approval().kind;
        let answer = self.ask(consent::ask(&*agent.approver, subject)).await;
        if !matches!(answer, Answer::Corrected(_)) {
            (agent.events)(Event::Answered { kind, agreed: !matches!(answer, Answer::No) });
        }
        answer
    }

    async fn consent<T: NeedsApproval>(&self, agent: &Agent, subject: T) -> Option<Consent<T>> {
        self.answer(agent, subject).await.plain()
    }

    /// A no ends the goal.
    async fn require_consent<T: NeedsApproval>(&self, agent: &Agent, subject: T) -> OrFinish<Consent<T>> {
        let denied = match subject.approval().kind {
            ApprovalKind::Send => TaskError::RequestDenied,
            _ => TaskError::ActionDenied,
        };
        self.consent(agent, subject).await.ok_or_else(|| denied.into())
    }
}

/// Withdraws a question once the document that it is about has gone.
async fn while_page_lasts<T>(agent: &Agent, handle: Option<Handle>, question: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        answer = question => Some(answer),
        () = agent.page.wait_until_gone(handle) => {
            (agent.events)(Event::Withdrawn);
            None
        }
    }
}
