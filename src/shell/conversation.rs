//! The current task: runs its goals off the main thread, one at a time.

use std::sync::Arc;

use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::questions::{Panel, Pending};
use super::strings::text;
use super::{Mailbox, Message};
use crate::agent::{Agent, Controls, Event, Outcome, Status, Task};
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

#[derive(Default)]
enum State {
    #[default]
    New,
    Working {
        /// Dropping it stops the work.
        stop: Option<DropGuard>,
        /// A plain command is no part of the conversation, so there is nothing to resume after it.
        plain: bool,
    },
    Resting {
        task: Box<Task>,
        resumable: bool,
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
        matches!(self.state, State::Resting { resumable: true, .. })
    }

    /// Starts on a goal, or without one takes up the last again. False where that is not possible now.
    pub fn work(&mut self, goal: Option<Raw>) -> bool {
        if self.is_working() || (goal.is_none() && !self.is_resumable()) {
            return false;
        }
        let stop = CancellationToken::new();
        let plain = goal.as_ref().is_some_and(|goal| plain_command(goal.expose()).is_some());
        let working = State::Working { stop: Some(stop.clone().drop_guard()), plain };
        let mut task = match std::mem::replace(&mut self.state, working) {
            State::Resting { task, .. } => task,
            _ => Box::new(Task::new(self.agent())),
        };
        let work = tokio::spawn(async move {
            let outcome = match goal {
                Some(goal) => task.pursue(goal, &stop).await,
                None => task.resume(&stop).await,
            };
            Report::Finished(Some(task), outcome)
        });
        let reporter = self.reporter.clone();
        tokio::spawn(async move {
            let broken =
                |_| Report::Finished(None, Outcome { status: Status::Failed, text: text("task.broke").into() });
            reporter.report(work.await.unwrap_or_else(broken));
        });
        true
    }

    pub fn stop(&mut self) {
        if let State::Working { stop, .. } = &mut self.state {
            *stop = None;
        }
    }

    /// Takes the task back, and says whether it ended because the user stopped it.
    pub fn finish(&mut self, task: Option<Box<Task>>, status: Status) -> bool {
        let stopped = matches!(self.state, State::Working { stop: None, .. }) && status == Status::Denied;
        let unfinished = stopped || !matches!(status, Status::Done | Status::Denied | Status::Blocked);
        let resumable = unfinished && matches!(self.state, State::Working { plain: false, .. });
        self.state = task.map_or(State::New, |task| State::Resting { task, resumable });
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
