//! The current task: runs its goals off the main thread, one at a time.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::Serialize;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::approvals::{Panel, Pending};
use super::strings::text;
use super::{Mailbox, Message};
use crate::agent::{Agent, Call, Controls, Event, Events, Halt, Outcome, Shown, Status, Task, audited};
use crate::detect::Detector;
use crate::guard::Command;
use crate::page::Raw;
use crate::store::Recorder;
use crate::webview::RemotePage;

const LAST_MOMENT: Duration = Duration::from_secs(1);

pub enum Report {
    Event(Event),
    Asked(Pending),
    Withdrawn(u64),
    /// The task comes back for a follow-up, unless it broke.
    Finished(Option<Box<Task>>, Outcome),
    /// An outside agent's call is over, and must be answered once the task is at rest.
    Relayed(Box<Task>, Result<Shown, Outcome>, oneshot::Sender<Result<Shown, Halt>>),
}

/// Marks each report with its task's number.
#[derive(Clone)]
pub struct Reporter {
    task: u64,
    mailbox: Mailbox,
}

impl Reporter {
    pub fn report(&self, report: Report) {
        self.mailbox.post(Message::Task(self.task, report));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Goal,
    /// A plain command is no part of the conversation, so there is nothing to resume after it.
    Plain,
    Relayed,
}

/// How the user has ended the work. Each can be resumed.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Interruption {
    Stopped,
    Paused,
    /// At the user's asking, who gets the keyboard in the page.
    HandedOver,
    /// The user has begun to browse, and keeps the keyboard where it is.
    TakenOver,
}

enum State {
    New,
    Working {
        stop: CancellationToken,
        /// Leaving this state stops the work.
        _guard: DropGuard,
        between_actions: Option<BoxFuture<'static, ()>>,
        interruption: Option<Interruption>,
        work: Work,
    },
    Resting {
        task: Box<Task>,
        /// What Resume would take up. An outside agent is paused until then.
        unfinished: Option<Work>,
    },
}

pub struct Conversation {
    pub question: Option<Pending>,
    state: State,
    work: Option<JoinHandle<()>>,
    reporter: Reporter,
    page: Arc<RemotePage>,
    detector: watch::Receiver<Option<Arc<Detector>>>,
    controls: watch::Receiver<Controls>,
    recorder: Option<Recorder>,
}

impl Conversation {
    pub fn new(
        page: Arc<RemotePage>,
        detector: watch::Receiver<Option<Arc<Detector>>>,
        controls: watch::Receiver<Controls>,
        recorder: Option<Recorder>,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            question: None,
            state: State::New,
            work: None,
            reporter: Reporter { task: 0, mailbox },
            page,
            detector,
            controls,
            recorder,
        }
    }

    pub fn is_current(&self, task: u64) -> bool {
        self.reporter.task == task
    }

    pub fn is_new(&self) -> bool {
        matches!(self.state, State::New)
    }

    /// For looking at the page. `None` while the task is at work.
    pub fn twin(&self) -> Option<Task> {
        match &self.state {
            State::New => Some(Task::new(Agent { events: Arc::new(drop), ..self.agent() })),
            State::Resting { task, .. } => Some(task.twin()),
            State::Working { .. } => None,
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, State::Working { .. })
    }

    /// The work may still be winding down.
    pub fn is_taken_over(&self) -> bool {
        matches!(self.state, State::Working { interruption: Some(Interruption::TakenOver), .. })
    }

    pub fn is_resumable(&self) -> bool {
        matches!(self.state, State::Resting { unfinished: Some(_), .. })
    }

    /// Lets a paused outside agent go on. False where none was paused.
    pub fn unpause(&mut self) -> bool {
        let State::Resting { unfinished, .. } = &mut self.state else { return false };
        unfinished.take_if(|work| *work == Work::Relayed).is_some()
    }

    /// Why an outside agent may not work now.
    pub fn halt(&self) -> Option<Halt> {
        match self.state {
            State::Working { .. } => Some(Halt::Busy),
            State::Resting { unfinished: Some(Work::Relayed), .. } => Some(Halt::Paused),
            _ => None,
        }
    }

    /// Starts on a goal, or without one takes up the last again. False where that is not possible now.
    pub fn work(&mut self, goal: Option<Raw>) -> bool {
        if self.is_working() || (goal.is_none() && !self.is_resumable()) {
            return false;
        }
        let plain = goal.as_ref().is_some_and(|goal| Command::in_goal(goal).is_some());
        let (mut task, stop) = self.begin(if plain { Work::Plain } else { Work::Goal });
        self.spawn(async move {
            let outcome = match goal {
                Some(goal) => task.pursue(goal, &stop).await,
                None => task.resume(&stop).await,
            };
            Report::Finished(Some(task), outcome)
        });
        true
    }

    pub fn relay(&mut self, Call { errand, mut reply }: Call) {
        let (mut task, stop) = self.begin(Work::Relayed);
        self.spawn(async move {
            let given_up = Outcome { status: Status::Failed, text: text("task.givenUp").into() };
            let shown = tokio::select! {
                shown = task.relay(errand, &stop) => shown,
                () = reply.closed() => Err(given_up),
            };
            Report::Relayed(task, shown, reply)
        });
    }

    fn begin(&mut self, work: Work) -> (Box<Task>, CancellationToken) {
        let task = match std::mem::replace(&mut self.state, State::New) {
            State::Resting { task, .. } => task,
            _ => Box::new(Task::new(self.agent())),
        };
        let stop = CancellationToken::new();
        let (_guard, between_actions) = (stop.clone().drop_guard(), Some(Box::pin(task.between_actions()) as _));
        self.state = State::Working { stop: stop.clone(), _guard, between_actions, interruption: None, work };
        (task, stop)
    }

    fn spawn(&mut self, work: impl Future<Output = Report> + Send + 'static) {
        let work = tokio::spawn(work);
        let reporter = self.reporter.clone();
        self.work = Some(tokio::spawn(async move {
            let broken =
                |_| Report::Finished(None, Outcome { status: Status::Failed, text: text("task.broke").into() });
            reporter.report(work.await.unwrap_or_else(broken));
        }));
    }

    pub fn interrupt_now(&mut self, how: Interruption) {
        if let State::Working { stop, interruption, .. } = &mut self.state {
            *interruption = Some(how);
            stop.cancel();
        }
    }

    /// Lets an action that has begun end first, unless it is waiting for the user.
    pub fn interrupt_between_actions(&mut self, how: Interruption) {
        if self.question.is_some() {
            return self.interrupt_now(how);
        }
        if let State::Working { stop, interruption, between_actions, .. } = &mut self.state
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
    pub fn finish(&mut self, task: Option<Box<Task>>, status: Status) -> Option<Interruption> {
        let State::Working { interruption, work, .. } = self.state else { return None };
        let stopped = status == Status::Stopped;
        let unfinished = match work {
            Work::Goal => !matches!(status, Status::Done | Status::Denied | Status::Blocked),
            Work::Plain => false,
            Work::Relayed => {
                interruption.is_some() || matches!(status, Status::Denied | Status::Stopped | Status::NeedsHuman)
            }
        };
        self.state = task.map_or(State::New, |task| State::Resting { task, unfinished: unfinished.then_some(work) });
        interruption.filter(|_| stopped)
    }

    /// The window is closing. The work gets a moment to put its outcome into the audit trail.
    pub fn stop_for_good(&mut self) {
        self.interrupt_now(Interruption::Stopped);
        if let Some(work) = self.work.take() {
            let waited = async { tokio::time::timeout(LAST_MOMENT, work).await };
            tokio::runtime::Handle::current().block_on(waited).ok();
        }
    }

    /// Stops the task and forgets its values.
    pub fn clear(&mut self) {
        self.state = State::New;
        self.question = None;
        self.reporter.task += 1;
    }

    fn agent(&self) -> Agent {
        let reporter = self.reporter.clone();
        let approver = Arc::new(Panel(reporter.clone()));
        let mut events: Events = Arc::new(move |event| reporter.report(Report::Event(event)));
        if let Some(recorder) = self.recorder.clone() {
            events = audited(recorder, events);
        }
        Agent {
            page: self.page.clone(),
            detector: self.detector.clone(),
            controls: self.controls.clone(),
            approver,
            events,
        }
    }
}
