//! The agent's half of the window.

use tao::window::UserAttentionType;

use super::App;
use crate::agent::{Event, McpCall, McpError, Status, StepForUser, Task, VerdictKind};
use crate::language::tr;
use crate::page::Raw;
use crate::planner::THIS_DEVICE;
use crate::shell::approvals::{PendingQuestion, UserReply};
use crate::shell::command::Focus;
use crate::shell::result_view::ResultView;
use crate::shell::task_report::TaskReport;
use crate::shell::task_runner::UserStop;
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{receipts, save_dialog};

impl App {
    pub(super) fn start_work(&mut self, goal: Option<Raw>) {
        let mut attached = self.attachment_names();
        if self.preview.pending_marks > 0 {
            self.preview.deferred = Some(goal);
        } else if goal.is_none() && self.runner.unpause() {
            self.ui.show(Update::Started { goal: None, attached: Vec::new(), relayed: false });
            self.ui.show(Update::Finished { status: Status::Done, interruption: None, text: None, resumable: false });
        } else if self.runner.start_work(goal.clone()) {
            self.uncover();
            // The marks of a search would tell the model what the user was looking for.
            self.page.find("", false);
            attached.truncate(attached.len() - self.runner.attachments.len());
            self.ui.show(Update::Started { goal: goal.as_ref().map(Raw::expose), attached, relayed: false });
            self.show_attachments();
        }
    }

    pub(super) fn serve_mcp_call(&mut self, call: McpCall) {
        // Work moves the keyboard to the page, which must not get the rest of a key that is being typed.
        match self.runner.halt().or((self.page_covered || self.preview.pending_marks > 0).then_some(McpError::Busy)) {
            Some(error) => {
                call.reply.send(Err(error)).ok();
            }
            None => {
                self.runner.serve_mcp_call(call);
                self.ui.show(Update::Started { goal: None, attached: Vec::new(), relayed: true });
            }
        }
    }

    pub(super) fn new_task(&mut self) {
        self.runner.clear();
        self.receipts.clear();
        self.profile.unhidden.clear();
        (self.preview.last_gated, self.preview.deferred, self.reading) = (None, None, None);
        self.uncover();
        self.show_user_rules();
        self.ui.show(Update::Cleared);
        self.focus(Focus::Agent);
    }

    pub(super) fn on_task_report(&mut self, report: TaskReport) {
        match report {
            TaskReport::Event(event) => self.show_event(event),
            TaskReport::Asked(mut pending) => {
                self.ui.show(Update::Question { id: pending.id, question: &pending.question });
                pending.highlight = Some(self.page.highlight(std::mem::take(&mut pending.targets)));
                self.runner.question = Some(pending);
                if !self.window.is_focused() {
                    self.window.request_user_attention(Some(UserAttentionType::Informational));
                }
                self.ui.focus();
            }
            TaskReport::Withdrawn(question) => {
                self.close_question(question);
            }
            TaskReport::Finished(task, outcome) => {
                match (self.finish(task, outcome.status, Some(outcome.text.expose())), outcome.status) {
                    (Some(UserStop::TakenOver), _) => {}
                    (Some(UserStop::HandedOver), _) | (_, Status::NeedsHuman) => self.focus_page(),
                    _ if self.page_covered => self.ui.focus(),
                    _ => self.focus(Focus::Agent),
                }
            }
            TaskReport::Relayed(task, shown, reply) => {
                match &shown {
                    Ok(_) => self.finish(Some(task), Status::Done, None),
                    Err(outcome) => self.finish(Some(task), outcome.status, Some(outcome.text.expose())),
                };
                drop(reply.send(shown.map_err(|outcome| McpError::Ended(outcome.status))));
            }
        }
    }

    fn show_event(&mut self, event: Event) {
        let update = match &event {
            &Event::Began { n, stage } => Update::Began { n, stage },
            &Event::Ended { stage, millis } => Update::Ended { stage, millis },
            Event::Gated { verdict, reason, preview } => {
                self.preview.last_gated = Some(preview.clone());
                self.note_level(preview);
                self.refresh_preview();
                Update::Gated {
                    verdict: *verdict,
                    reason,
                    picture: preview.request.screenshot.as_deref(),
                    redactions: &preview.request.redactions,
                    privacy: (*verdict != VerdictKind::Block).then_some(preview.privacy),
                }
            }
            Event::Sent(sent) => {
                let receipt = self.receipts.keep(sent.clone());
                return self.ui.show(Update::Sent {
                    receipt,
                    destination: &destination_in_words(&sent.destination),
                    bytes: sent.body.len(),
                });
            }
            Event::Computed(computed) => Update::Computed(ResultView::of(computed)),
            Event::Saved(Ok((path, notes))) => {
                Update::Saved { path: Some(path.display().to_string()), notes: notes.iter().map(Raw::expose).collect() }
            }
            Event::Saved(Err(problem)) => Update::Saved { path: None, notes: vec![problem.expose()] },
            &Event::Used(usage) => Update::Used(usage),
            Event::Step { for_user: StepForUser { summary, rationale }, problem, timings_ms: timings, .. } => {
                let (summary, rationale) = (summary.expose(), rationale.as_ref().map(Raw::expose));
                Update::Step { summary, rationale, problem: problem.as_deref(), timings }
            }
            Event::Answered { .. } | Event::Withdrawn | Event::Finished(_) => return,
        };
        self.ui.show(update);
    }

    fn finish(&mut self, task: Option<Box<Task>>, status: Status, text: Option<&str>) -> Option<UserStop> {
        let interruption = self.runner.finish(task, status);
        self.ui.show(Update::Finished { status, interruption, text, resumable: self.runner.is_resumable() });
        self.preview.last_gated = None;
        self.refresh_preview();
        interruption
    }

    pub(super) fn answer(&mut self, question: u64, agreed: bool, value: Option<Raw>) {
        let Some(pending) = self.close_question(question).filter(|_| agreed) else { return };
        // A reply fails only where the task has been stopped meanwhile.
        match pending.reply {
            UserReply::Approval(reply) => {
                reply.send(()).ok();
            }
            UserReply::Input(reply) => {
                reply.send(value.unwrap_or_default()).ok();
            }
            UserReply::File(reply) => {
                let chosen = self.dialog("file-dialog").pick_file();
                tokio::spawn(async move { chosen.await.map(|file| reply.send(file.into())) });
            }
        }
    }

    pub(super) fn show_receipt(&mut self, id: u32) {
        let Some(sent) = self.receipts.get(Some(id)) else {
            return self.mailbox.notify(Notice::info(Topic::File, tr!("receipt-gone")));
        };
        self.preview.end();
        self.ui.show(Update::Receipt {
            id,
            destination: &destination_in_words(&sent.destination),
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
            let dialog = self.dialog("receipt-dialog").set_file_name("privis-receipt.json");
            save_dialog::save(dialog, self.mailbox.clone(), move || receipts::as_a_file(&sent));
        }
    }

    fn close_question(&mut self, id: u64) -> Option<PendingQuestion> {
        let pending = self.runner.question.take_if(|pending| pending.id == id)?;
        self.ui.show(Update::QuestionClosed);
        Some(pending)
    }
}

fn destination_in_words(destination: &str) -> String {
    if destination == THIS_DEVICE { tr!("receipt-this-device") } else { destination.into() }
}
