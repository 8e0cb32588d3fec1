//! The agent's half of the window.

use rfd::AsyncFileDialog;
use tao::window::UserAttentionType;

use super::App;
use crate::agent::{Call, Event, Halt, Status, Task};
use crate::page::Raw;
use crate::shell::conversation::Report;
use crate::shell::questions::{Pending, Reply};
use crate::shell::receipt;
use crate::shell::strings::text;
use crate::shell::update::{Focus, Update};

impl App {
    pub(super) fn work(&mut self, goal: Option<Raw>) {
        if goal.is_none() && self.conversation.unpause() {
            self.interface.show(Update::Started { goal: None, relayed: false });
            self.interface.show(Update::Finished {
                status: Status::Done,
                stopped: false,
                text: None,
                resumable: false,
            });
        } else if self.conversation.work(goal.clone()) {
            self.interface.show(Update::Started { goal: goal.as_ref().map(Raw::expose), relayed: false });
        }
    }

    pub(super) fn relay(&mut self, call: Call) {
        // Work moves the keyboard to the page, which must not get the rest of a key that is being typed.
        match self.conversation.halt().or(self.page_covered.then_some(Halt::Busy)) {
            Some(halt) => drop(call.reply.send(Err(halt))),
            None => {
                self.conversation.relay(call);
                self.interface.show(Update::Started { goal: None, relayed: true });
            }
        }
    }

    pub(super) fn new_task(&mut self) {
        self.conversation.clear();
        self.interface.show(Update::Cleared);
        self.focus(Focus::Agent);
    }

    pub(super) fn follow(&mut self, report: Report) {
        match report {
            Report::Event(event) => {
                self.interface.show(Update::from(&event));
                if let Event::Sent(receipt) = event {
                    self.last_receipt = Some(receipt);
                    self.menu.save_receipt.set_enabled(true);
                }
            }
            Report::Asked(pending) => {
                self.interface.show(Update::Question { id: pending.id, question: &pending.question });
                self.conversation.question = Some(pending);
                if !self.window.is_focused() {
                    self.window.request_user_attention(Some(UserAttentionType::Informational));
                }
                self.interface.focus();
            }
            Report::Withdrawn(question) => drop(self.close_question(question)),
            Report::Finished(task, outcome) => {
                self.finish(task, outcome.status, Some(outcome.text.expose()));
                if outcome.status == Status::NeedsHuman {
                    self.page.focus();
                } else {
                    self.focus(Focus::Agent);
                }
            }
            Report::Relayed(task, shown, reply) => {
                match &shown {
                    Ok(_) => self.finish(Some(task), Status::Done, None),
                    Err(outcome) => self.finish(Some(task), outcome.status, Some(outcome.text.expose())),
                }
                drop(reply.send(shown.map_err(|outcome| Halt::Ended(outcome.status))));
            }
        }
    }

    fn finish(&mut self, task: Option<Box<Task>>, status: Status, text: Option<&str>) {
        let stopped = self.conversation.finish(task, status);
        self.interface.show(Update::Finished { status, stopped, text, resumable: self.conversation.is_resumable() });
    }

    pub(super) fn answer(&mut self, question: u64, agreed: bool, value: Option<Raw>) {
        let Some(pending) = self.close_question(question).filter(|_| agreed) else { return };
        self.layout.show_page(true);
        // A reply fails only where the task has been stopped meanwhile.
        match pending.reply {
            Reply::Approval(reply) => drop(reply.send(())),
            Reply::Input(reply) => drop(reply.send(value.unwrap_or_default())),
            Reply::File(reply) => {
                let chosen = self.dialog().set_title(text("file.dialog")).pick_file();
                tokio::spawn(async move { chosen.await.map(|file| reply.send(file.into())) });
            }
        }
    }

    pub(super) fn save_receipt(&self) {
        if let Some(last) = &self.last_receipt {
            receipt::save(last.clone(), self.dialog(), self.mailbox.clone());
        }
    }

    fn close_question(&mut self, id: u64) -> Option<Pending> {
        let pending = self.conversation.question.take_if(|pending| pending.id == id)?;
        self.interface.show(Update::QuestionClosed);
        Some(pending)
    }

    fn dialog(&self) -> AsyncFileDialog {
        AsyncFileDialog::new().set_parent(&self.window)
    }
}
