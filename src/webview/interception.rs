//! While a task runs, what the page asks or tries goes to the agent instead of the screen.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedSender;

use crate::engine::Answer;
use crate::page::{Dialogs, PageEvent, PageQuestion, QuestionId, Raw};

#[derive(Default)]
pub struct Interceptor {
    agent: RefCell<Option<UnboundedSender<PageEvent>>>,
    questions: RefCell<HashMap<QuestionId, Answer<Option<Raw>>>>,
    pub dialogs: Cell<Dialogs>,
    last_question: Cell<QuestionId>,
    /// When the agent's last action began, unless the user has acted since.
    pub acted: Cell<Option<Instant>>,
    /// From the permit that is being carried out.
    pub may_submit: Cell<bool>,
    /// For the file chooser that the action is about to open.
    pub file: RefCell<Option<PathBuf>>,
    pub downloads_begun: Cell<u32>,
    pub downloads_ended: Cell<u32>,
}

impl Interceptor {
    pub fn begin(&self, agent: UnboundedSender<PageEvent>) {
        self.end_for(None);
        self.agent.replace(Some(agent));
    }

    /// Lets go of the page, unless another task has intercepted it since `agent` did.
    pub fn end_for(&self, agent: Option<&UnboundedSender<PageEvent>>) {
        if agent.zip(self.agent.borrow().as_ref()).is_some_and(|(ended, current)| !ended.same_channel(current)) {
            return;
        }
        self.agent.take();
        self.file.take();
        for respond in self.questions.take().into_values() {
            respond(None);
        }
    }

    pub fn is_intercepting(&self) -> bool {
        self.agent.borrow().as_ref().is_some_and(|agent| !agent.is_closed())
    }

    pub fn note_users_act(&self) {
        self.acted.set(None);
        self.tell(PageEvent::UserActed);
    }

    pub fn tell(&self, event: PageEvent) -> bool {
        self.agent.borrow().as_ref().is_some_and(|agent| agent.send(event).is_ok())
    }

    pub fn ask(&self, question: PageQuestion, respond: Answer<Option<Raw>>) {
        self.last_question.update(|id| id + 1);
        let id = self.last_question.get();
        if self.tell(PageEvent::Question(id, question)) {
            self.questions.borrow_mut().insert(id, respond);
        } else {
            respond(None);
        }
    }

    pub fn holds_question(&self) -> bool {
        !self.questions.borrow().is_empty()
    }

    pub fn answer(&self, id: QuestionId, agreement: Option<Raw>) {
        let respond = self.questions.borrow_mut().remove(&id);
        if let Some(respond) = respond {
            respond(agreement);
        }
    }
}
