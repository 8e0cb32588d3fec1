//! The current task: runs its goals off the main thread, one at a time.

use std::sync::Arc;

use tokio::sync::{oneshot, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::questions::{Panel, Pending};
use super::strings::text;
use super::{Mailbox, Message};
use crate::agent::{Agent, Call, Controls, Event, Halt, Outcome, Shown, Status, Task};
use crate::detect::Detector;
use crate::page::Raw;
use crate::planner::plain_command;
use crate::webview::RemotePage;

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

#[derive(Default)]
enum State {
    #[default]
    New,
    Working {
        /// Dropping it stops the work.
        stop: Option<DropGuard>,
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
    reporter: Reporter,
    page: Arc<RemotePage>,
    detector: watch::Receiver<Option<Arc<Detector>>>,
    controls: watch::Receiver<Controls>,
}

impl Conversation {
    pub fn new(
        page: Arc<RemotePage>,
        detector: watch::Receiver<Option<Arc<Detector>>>,
        controls: watch::Receiver<Controls>,
        mailbox: Mailbox,
    ) -> Self {
        Self { question: None, state: State::New, reporter: Reporter { task: 0, mailbox }, page, detector, controls }
    }

    pub fn is_current(&self, task: u64) -> bool {
        self.reporter.task == task
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, State::Working { .. })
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
        let plain = goal.as_ref().is_some_and(|goal| plain_command(goal.expose()).is_some());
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
        let stop = CancellationToken::new();
        match std::mem::replace(&mut self.state, State::Working { stop: Some(stop.clone().drop_guard()), work }) {
            State::Resting { task, .. } => (task, stop),
            _ => (Box::new(Task::new(self.agent())), stop),
        }
    }

    fn spawn(&self, work: impl Future<Output = Report> + Send + 'static) {
        let work = tokio::spawn(work);
        let reporter = self.reporter.clone();
        tokio::spawn(async move {
            let broken =
                |_| Report::Finished(None, Outcome { status: Status::Failed, text: text("task.broke").into() });
            reporter.report(work.await.unwrap_or_else(broken));
        });
    }

    pub fn stop(&mut self) {
        if let State::Working { stop, .. } = &mut self.state {
            *stop = None;
        }
    }

    /// Takes the task back, and says whether it ended because the user stopped it.
    pub fn finish(&mut self, task: Option<Box<Task>>, status: Status) -> bool {
        let State::Working { stop, work } = &self.state else { return false };
        let (stopped, work) = (stop.is_none() && status == Status::Denied, *work);
        let unfinished = match work {
            Work::Goal => stopped || !matches!(status, Status::Done | Status::Denied | Status::Blocked),
            Work::Plain => false,
            Work::Relayed => stop.is_none() || matches!(status, Status::Denied | Status::NeedsHuman),
        };
        self.state = task.map_or(State::New, |task| State::Resting { task, unfinished: unfinished.then_some(work) });
        stopped
    }

    /// Stops the task and forgets its values.
    pub fn clear(&mut self) {
        self.state = State::New;
        self.question = None;
        self.reporter.task += 1;
    }

    fn agent(&self) -> Agent {
        let reporter = self.reporter.clone();
        Agent {
            page: self.page.clone(),
            detector: self.detector.clone(),
            controls: self.controls.clone(),
            approver: Arc::new(Panel(reporter.clone())),
            events: Arc::new(move |event| reporter.report(Report::Event(event))),
        }
    }
}
