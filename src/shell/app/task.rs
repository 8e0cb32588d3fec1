//! The agent's half of the window.

use rfd::AsyncFileDialog;

use super::App;
use crate::agent::{Event, Status};
use crate::page::Raw;
use crate::shell::conversation::Report;
use crate::shell::questions::{Pending, Reply};
use crate::shell::receipt;
use crate::shell::strings::text;
use crate::shell::update::{Focus, Update};

impl App {
    pub(super) fn work(&mut self, goal: Option<Raw>) {
        if self.conversation.work(goal.clone()) {
            self.interface.show(Update::Started { goal: goal.as_ref().map(Raw::expose) });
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
                self.interface.focus();
            }
            Report::Withdrawn(question) => drop(self.close_question(question)),
            Report::Finished(task, outcome) => {
                let (status, text) = (outcome.status, outcome.text.expose());
                let stopped = self.conversation.finish(task, status);
                let resumable = self.conversation.is_resumable();
                self.interface.show(Update::Finished { status, stopped, text, resumable });
                if status == Status::NeedsHuman {
                    self.page.focus();
                } else {
                    self.focus(Focus::Agent);
                }
            }
        }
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
