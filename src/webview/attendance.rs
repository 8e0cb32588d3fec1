//! While a task runs, what the page asks or tries goes to the agent instead of the screen.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;

use crate::page::{Interruption, PageQuestion, Raw};

/// What the page does this soon after an action is taken for its doing. WebKit lets a click last a second, too.
const AFTERMATH: Duration = Duration::from_millis(1500);

/// `Some` agrees, with the text for a prompt.
type Respond = Box<dyn FnOnce(Option<&Raw>)>;

#[derive(Default)]
pub struct Attendance {
    agent: RefCell<Option<UnboundedSender<Interruption>>>,
    questions: RefCell<VecDeque<(bool, Respond)>>,
    /// When the last action began.
    pub acted: Cell<Option<Instant>>,
    /// When it ended, or when the user last agreed to something that followed from it.
    pub active: Cell<Option<Instant>>,
    pub may_submit: Cell<bool>,
    /// For the file chooser that the action is about to open.
    pub file: RefCell<Option<PathBuf>>,
    pub downloads: Cell<Downloads>,
}

#[derive(Clone, Copy, Default)]
pub struct Downloads {
    pub begun: u32,
    pub ended: u32,
}

impl Attendance {
    pub fn begin(&self, agent: UnboundedSender<Interruption>) {
        self.end_for(None);
        self.agent.replace(Some(agent));
    }

    /// Lets go of the page, unless another task has attended to it since `agent` did.
    pub fn end_for(&self, agent: Option<&UnboundedSender<Interruption>>) {
        if agent.zip(self.agent.borrow().as_ref()).is_some_and(|(ended, current)| !ended.same_channel(current)) {
            return;
        }
        self.agent.take();
        self.file.take();
        self.questions.take().into_iter().for_each(|(_, respond)| respond(None));
    }

    pub fn is_attended(&self) -> bool {
        self.agent.borrow().is_some()
    }

    /// Whether what the page does now follows from the agent's action.
    pub fn in_aftermath(&self) -> bool {
        let (acted, active) = (self.acted.get(), self.active.get());
        self.is_attended() && acted.is_some() && (active < acted || active.is_some_and(|at| at.elapsed() < AFTERMATH))
    }

    pub fn tell(&self, interruption: Interruption) -> bool {
        self.agent.borrow().as_ref().is_some_and(|agent| agent.send(interruption).is_ok())
    }

    pub fn ask(&self, question: PageQuestion, respond: impl FnOnce(Option<&Raw>) + 'static) {
        // Having agreed to the page's question, the user is not asked again about the form that follows.
        let covers_form = matches!(question, PageQuestion::Submit | PageQuestion::Confirm(..));
        if self.tell(Interruption::Question(question)) {
            self.questions.borrow_mut().push_back((covers_form, Box::new(respond)));
        } else {
            respond(None);
        }
    }

    pub fn holds_question(&self) -> bool {
        !self.questions.borrow().is_empty()
    }

    pub fn answer(&self, agreement: Option<&Raw>) {
        let Some((covers_form, respond)) = self.questions.borrow_mut().pop_front() else { return };
        self.may_submit.set(self.may_submit.get() || (covers_form && agreement.is_some()));
        self.active.set(Some(Instant::now()));
        respond(agreement);
    }
}
