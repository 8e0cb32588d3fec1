//! The current task: runs its goals off the main thread, one at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::Serialize;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Mailbox;
use super::approvals::PendingQuestion;
use super::task_report::{PanelApprover, TaskReport, TaskReporter};
use crate::agent::{
    Agent, EventSink, LiveSettings, McpCall, McpError, Outcome, RoutineRun, Status, Task, TaskError, audited,
};
use crate::detect::Detector;
use crate::guard::ShortcutGoal;
use crate::page::Raw;
use crate::store::AuditWriter;
use crate::webview::PageHandle;

const LAST_MOMENT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Goal,
    /// A plain command is no part of the conversation, so there is nothing to resume after it.
    Plain,
    /// One call of an outside agent's.
    Relayed,
    Routine,
    /// The user works, and the task only watches.
    Recording,
}

/// How the user has ended the work. Each can be resumed.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum UserStop {
    Stopped,
    Paused,
    /// At the user's asking, who gets the keyboard in the page.
    HandedOver,
    /// The user has begun to browse, and keeps the keyboard where it is.
    TakenOver,
}

enum RunnerState {
    New,
    Working {
        stop: CancellationToken,
        /// Leaving this state stops the work.
        _guard: DropGuard,
        between_actions: Option<BoxFuture<'static, ()>>,
        interruption: Option<UserStop>,
        work: Work,
    },
    Resting {
        task: Box<Task>,
        /// What Resume would take up. An outside agent is paused until then.
        unfinished: Option<Work>,
    },
}

pub struct TaskRunner {
    pub question: Option<PendingQuestion>,
    /// For the next goal.
    pub attachments: Vec<PathBuf>,
    /// What the planner is to be told as soon as the work has stopped.
    pub correction: Option<Raw>,
    /// The last, which Resume runs again.
    routine: Option<RoutineRun>,
    state: RunnerState,
    work: Option<JoinHandle<()>>,
    reporter: TaskReporter,
    page: Arc<PageHandle>,
    detector: watch::Receiver<Option<Arc<Detector>>>,
    live_settings: watch::Receiver<LiveSettings>,
    audit_writer: Option<AuditWriter>,
}

impl TaskRunner {
    pub fn new(
        page: Arc<PageHandle>,
        detector: watch::Receiver<Option<Arc<Detector>>>,
        live_settings: watch::Receiver<LiveSettings>,
        audit_writer: Option<AuditWriter>,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            question: None,
            attachments: Vec::new(),
            correction: None,
            routine: None,
            state: RunnerState::New,
            work: None,
            reporter: TaskReporter { task: 0, mailbox },
            page,
            detector,
            live_settings,
            audit_writer,
        }
    }

    pub fn is_current(&self, task: u64) -> bool {
        self.reporter.task == task
    }

    /// For looking at the page. `None` while the task is at work.
    pub fn fork(&self) -> Option<Task> {
        match &self.state {
            RunnerState::New => Some(Task::new(Agent { events: Arc::new(drop), ..self.agent() })),
            RunnerState::Resting { task, .. } => Some(task.fork()),
            RunnerState::Working { .. } => None,
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, RunnerState::Working { .. })
    }

    pub fn work(&self) -> Option<Work> {
        if let RunnerState::Working { work, .. } = self.state { Some(work) } else { None }
    }

    pub fn resting_task(&self) -> Option<&Task> {
        if let RunnerState::Resting { task, .. } = &self.state { Some(task) } else { None }
    }

    /// The work may still be winding down.
    pub fn is_taken_over(&self) -> bool {
        matches!(self.state, RunnerState::Working { interruption: Some(UserStop::TakenOver), .. })
    }

    pub fn is_resumable(&self) -> bool {
        matches!(self.state, RunnerState::Resting { unfinished: Some(_), .. })
    }

    /// Lets a paused outside agent go on. False where none was paused.
    pub fn unpause(&mut self) -> bool {
        let RunnerState::Resting { unfinished, .. } = &mut self.state else { return false };
        unfinished.take_if(|work| *work == Work::Relayed).is_some()
    }

    /// Why an outside agent may not work now.
    pub fn halt(&self) -> Option<McpError> {
        match self.state {
            RunnerState::Working { .. } => Some(McpError::Busy),
            RunnerState::Resting { unfinished: Some(Work::Relayed), .. } => Some(McpError::Paused),
            _ => None,
        }
    }

    /// Starts on a goal, or without one takes up the last again. False where that is not possible now.
    pub fn start_work(&mut self, goal: Option<Raw>) -> bool {
        if self.is_working() || (goal.is_none() && !self.is_resumable()) {
            return false;
        }
        if let (None, RunnerState::Resting { unfinished: Some(Work::Routine), .. }) = (&goal, &self.state) {
            return self.routine.clone().map(|run| self.run_routine(RoutineRun { afresh: false, ..run })).is_some();
        }
        let plain = goal.as_ref().is_some_and(|goal| ShortcutGoal::in_goal(goal).is_some());
        let (mut task, stop) = self.begin(if plain { Work::Plain } else { Work::Goal });
        if goal.is_some() && !plain {
            task.attach(std::mem::take(&mut self.attachments));
        }
        self.spawn(async move {
            let outcome = match goal {
                Some(goal) => task.run_goal(goal, &stop).await,
                None => task.resume(&stop).await,
            };
            TaskReport::Finished(Some(task), outcome)
        });
        true
    }

    pub fn steer(&mut self, correction: Raw) {
        let (mut task, stop) = self.begin(Work::Goal);
        self.spawn(async move {
            let outcome = task.steer(correction, &stop).await;
            TaskReport::Finished(Some(task), outcome)
        });
    }

    pub fn run_routine(&mut self, run: RoutineRun) {
        let (mut task, stop) = self.begin(Work::Routine);
        self.routine = Some(run.clone());
        self.spawn(async move {
            let outcome = task.run_routine(run, &stop).await;
            TaskReport::Finished(Some(task), outcome)
        });
    }

    pub fn record(&mut self) {
        let (mut task, stop) = self.begin(Work::Recording);
        self.spawn(async move {
            let outcome = task.record_by_hand(&stop).await;
            TaskReport::Finished(Some(task), outcome)
        });
    }

    pub fn serve_mcp_call(&mut self, McpCall { request, mut reply }: McpCall) {
        let (mut task, stop) = self.begin(Work::Relayed);
        self.spawn(async move {
            let given_up = Outcome::from(TaskError::GivenUp);
            let shown = tokio::select! {
                shown = task.serve_mcp_call(request, &stop) => shown,
                () = reply.closed() => Err(given_up),
            };
            TaskReport::Relayed(task, shown, reply)
        });
    }

    fn begin(&mut self, work: Work) -> (Box<Task>, CancellationToken) {
        let task = match std::mem::replace(&mut self.state, RunnerState::New) {
            RunnerState::Resting { task, .. } => task,
            _ => Box::new(Task::new(self.agent())),
        };
        let stop = CancellationToken::new();
        let (_guard, between_actions) = (stop.clone().drop_guard(), Some(Box::pin(task.between_actions()) as _));
        self.state = RunnerState::Working { stop: stop.clone(), _guard, between_actions, interruption: None, work };
        (task, stop)
    }

    fn spawn(&mut self, work: impl Future<Output = TaskReport> + Send + 'static) {
        let work = tokio::spawn(work);
        let reporter = self.reporter.clone();
        self.work = Some(tokio::spawn(async move {
            let broken = |_| TaskReport::Finished(None, TaskError::Broke.into());
            reporter.report(work.await.unwrap_or_else(broken));
        }));
    }

    pub fn interrupt_now(&mut self, how: UserStop) {
        if let RunnerState::Working { stop, interruption, .. } = &mut self.state {
            *interruption = Some(how);
            stop.cancel();
        }
    }

    /// Lets an action that has begun end first, unless it is waiting for the user.
    pub fn interrupt_between_actions(&mut self, how: UserStop) {
        if self.question.is_some() {
            return self.interrupt_now(how);
        }
        if let RunnerState::Working { stop, interruption, between_actions, .. } = &mut self.state
            && let Some(between_actions) = between_actions.take()
        {
            *interruption = Some(how);
            let stop = stop.clone();
            tokio::spawn(async move {
                between_actions.await;
                stop.cancel();
            });
        }
    }

    /// Takes the task back, and says how the user ended it, if they did.
    pub fn finish(&mut self, task: Option<Box<Task>>, status: Status) -> Option<UserStop> {
        let RunnerState::Working { interruption, work, .. } = self.state else { return None };
        let stopped = status == Status::Stopped;
        let unfinished = match work {
            Work::Goal => !matches!(status, Status::Done | Status::Denied | Status::Blocked),
            Work::Routine => matches!(status, Status::Stopped | Status::NeedsHuman | Status::Denied),
            Work::Plain | Work::Recording => false,
            Work::Relayed => {
                interruption.is_some() || matches!(status, Status::Denied | Status::Stopped | Status::NeedsHuman)
            }
        };
        if let (Some(task), Some(UserStop::HandedOver), Work::Goal) = (&task, interruption, work) {
            task.note_hand_over();
        }
        self.state =
            task.map_or(RunnerState::New, |task| RunnerState::Resting { task, unfinished: unfinished.then_some(work) });
        interruption.filter(|_| stopped)
    }

    /// The window is closing. The work gets a moment to put its outcome into the audit trail.
    pub fn stop_for_good(&mut self) {
        self.interrupt_now(UserStop::Stopped);
        if let Some(work) = self.work.take() {
            let waited = async { tokio::time::timeout(LAST_MOMENT, work).await };
            tokio::runtime::Handle::current().block_on(waited).ok();
        }
    }

    /// Stops the task and forgets its values.
    pub fn clear(&mut self) {
        self.state = RunnerState::New;
        (self.question, self.correction, self.routine) = (None, None, None);
        self.reporter.task += 1;
    }

    fn agent(&self) -> Agent {
        let reporter = self.reporter.clone();
        let approver = Arc::new(PanelApprover(reporter.clone()));
        let mut events: EventSink = Arc::new(move |event| reporter.report(TaskReport::Event(event)));
        if let Some(audit_writer) = self.audit_writer.clone() {
            events = audited(audit_writer, events);
        }
        Agent {
            page: self.page.clone(),
            detector: self.detector.clone(),
            live_settings: self.live_settings.clone(),
            approver,
            events,
        }
    }
}
