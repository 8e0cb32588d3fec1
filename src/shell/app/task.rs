//! The agent's half of the window.

use tao::window::UserAttentionType;

use super::App;
use crate::agent::{Call, Event, Halt, Ruling, Status, Task};
use crate::page::Raw;
use crate::shell::approvals::{Pending, Reply};
use crate::shell::command::Focus;
use crate::shell::strings::text;
use crate::shell::task_runner::{Interruption, Report};
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{receipts, save_dialog};

impl App {
    pub(super) fn work(&mut self, goal: Option<Raw>) {
        if self.seeing.marking > 0 {
            self.seeing.deferred = Some(goal);
        } else if goal.is_none() && self.conversation.unpause() {
            self.interface.show(Update::Started { goal: None, relayed: false });
            self.interface.show(Update::Finished {
                status: Status::Done,
                interruption: None,
                text: None,
                resumable: false,
            });
        } else if self.conversation.work(goal.clone()) {
            self.uncover();
            // The marks of a search would tell the model what the user was looking for.
            self.page.find("", false);
            self.interface.show(Update::Started { goal: goal.as_ref().map(Raw::expose), relayed: false });
        }
    }

    pub(super) fn relay(&mut self, call: Call) {
        // Work moves the keyboard to the page, which must not get the rest of a key that is being typed.
        match self.conversation.halt().or((self.page_covered || self.seeing.marking > 0).then_some(Halt::Busy)) {
            Some(halt) => drop(call.reply.send(Err(halt))),
            None => {
                self.conversation.relay(call);
                self.interface.show(Update::Started { goal: None, relayed: true });
            }
        }
    }

    pub(super) fn new_task(&mut self) {
        self.conversation.clear();
        self.receipts.clear();
        self.personal.spared.clear();
        (self.seeing.last_gated, self.seeing.deferred, self.reading) = (None, None, None);
        self.uncover();
        self.show_wishes();
        self.interface.show(Update::Cleared);
        self.interface.follow_the_language();
        self.focus(Focus::Agent);
    }

    pub(super) fn follow(&mut self, report: Report) {
        match report {
            Report::Event(event) => self.show_event(event),
            Report::Asked(mut pending) => {
                self.interface.show(Update::Question { id: pending.id, question: &pending.question });
                pending.highlight = Some(self.page.highlight(std::mem::take(&mut pending.targets)));
                self.conversation.question = Some(pending);
                if !self.window.is_focused() {
                    self.window.request_user_attention(Some(UserAttentionType::Informational));
                }
                self.interface.focus();
            }
            Report::Withdrawn(question) => drop(self.close_question(question)),
            Report::Finished(task, outcome) => {
                match (self.finish(task, outcome.status, Some(outcome.text.expose())), outcome.status) {
                    (Some(Interruption::TakenOver), _) => {}
                    (Some(Interruption::HandedOver), _) | (_, Status::NeedsHuman) => self.focus_page(),
                    _ if self.page_covered => self.interface.focus(),
                    _ => self.focus(Focus::Agent),
                }
            }
            Report::Relayed(task, shown, reply) => {
                match &shown {
                    Ok(_) => self.finish(Some(task), Status::Done, None),
                    Err(outcome) => self.finish(Some(task), outcome.status, Some(outcome.text.expose())),
                };
                drop(reply.send(shown.map_err(|outcome| Halt::Ended(outcome.status))));
            }
        }
    }

    fn show_event(&mut self, event: Event) {
        let update = match &event {
            &Event::Began { n, stage } => Update::Began { n, stage },
            &Event::Ended { stage, millis } => Update::Ended { stage, millis },
            Event::Gated { verdict, reason, sight } => {
                self.seeing.last_gated = Some(sight.clone());
                self.note_level(sight);
                self.look();
                Update::Gated {
                    verdict: *verdict,
                    reason,
                    picture: sight.request.screenshot.as_deref(),
                    redactions: &sight.request.redactions,
                    privacy: (*verdict != Ruling::Block).then_some(sight.privacy),
                }
            }
            Event::Sent(sent) => {
                let receipt = self.receipts.keep(sent.clone());
                Update::Sent { receipt, destination: &sent.destination, bytes: sent.body.len() }
            }
            &Event::Used(usage) => Update::Used(usage),
            Event::Step { summary, rationale, problem, timings_ms: timings, .. } => {
                Update::Step { summary, rationale: rationale.as_deref(), problem: problem.as_deref(), timings }
            }
            Event::Answered { .. } | Event::Withdrawn | Event::Finished(_) => return,
        };
        self.interface.show(update);
    }

    fn finish(&mut self, task: Option<Box<Task>>, status: Status, text: Option<&str>) -> Option<Interruption> {
        let interruption = self.conversation.finish(task, status);
        self.interface.show(Update::Finished {
            status,
            interruption,
            text,
            resumable: self.conversation.is_resumable(),
        });
        self.seeing.last_gated = None;
        self.look();
        interruption
    }

    pub(super) fn answer(&mut self, question: u64, agreed: bool, value: Option<Raw>) {
        let Some(pending) = self.close_question(question).filter(|_| agreed) else { return };
        // A reply fails only where the task has been stopped meanwhile.
        match pending.reply {
            Reply::Approval(reply) => drop(reply.send(())),
            Reply::Input(reply) => drop(reply.send(value.unwrap_or_default())),
            Reply::File(reply) => {
                let chosen = self.dialog("file.dialog").pick_file();
                tokio::spawn(async move { chosen.await.map(|file| reply.send(file.into())) });
            }
        }
    }

    pub(super) fn show_receipt(&mut self, id: u32) {
        let Some(sent) = self.receipts.get(Some(id)) else {
            return self.mailbox.notify(Notice::news(Topic::File, text("receipt.gone").into()));
        };
        self.seeing.end();
        self.interface.show(Update::Receipt {
            id,
            destination: &sent.destination,
            model: &sent.model,
            body: &String::from_utf8_lossy(&sent.body),
            bytes: sent.body.len(),
            picture: sent.picture.as_deref(),
            redactions: &sent.redactions,
            privacy: sent.privacy,
        });
    }

    pub(super) fn save_receipt(&self, id: Option<u32>) {
        if let Some(sent) = self.receipts.get(id).cloned() {
            let dialog = self.dialog("receipt.dialog").set_file_name("privis-receipt.json");
            save_dialog::save(dialog, self.mailbox.clone(), move || receipts::as_a_file(&sent));
        }
    }

    fn close_question(&mut self, id: u64) -> Option<Pending> {
        let pending = self.conversation.question.take_if(|pending| pending.id == id)?;
        self.interface.show(Update::QuestionClosed);
        Some(pending)
    }
}
