//! The agent's half of the window.

use super::App;
use crate::agent::{Event, McpCall, McpError, Outcome, Status, StepForUser, Task, VerdictKind};
use crate::language::tr;
use crate::page::Raw;
use crate::planner::THIS_DEVICE;
use crate::shell::command::Focus;
use crate::shell::result_view::{ResultView, TableView};
use crate::shell::task_report::TaskReport;
use crate::shell::task_runner::{UserStop, Work};
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{receipts, save_dialog};
use crate::tables::Table;

impl App {
    pub(super) fn start_work(&mut self, goal: Option<Raw>) {
        let mut attached = self.attachment_names();
        if self.runner.work() == Some(Work::Goal) && goal.is_some() {
            self.runner.correction = goal;
            self.runner.interrupt_between_actions(UserStop::Paused);
        } else if self.preview.pending_marks > 0 {
            self.preview.deferred = Some(goal);
        } else if goal.is_none() && self.runner.unpause() {
            self.ui.show(Update::Started { goal: None, attached: Vec::new(), work: Work::Plain });
            let status = Status::Done;
            self.ui.show(Update::Finished {
                status,
                interruption: None,
                text: None,
                resumable: false,
                can_save: false,
            });
        } else if self.runner.start_work(goal.clone()) {
            if let Some(tab) = self.worked_tab.filter(|_| goal.is_none()) {
                self.page.switch_tab(tab);
            }
            attached.truncate(attached.len() - self.runner.attachments.len());
            self.show_start(goal.as_ref().map(Raw::expose), attached);
            self.show_attachments();
            self.goal = goal.or(self.goal.take());
        }
    }

    /// For work that has just begun, and that stays in the tab in front.
    pub(super) fn show_start(&mut self, goal: Option<&str>, attached: Vec<String>) {
        self.page.pin();
        self.show_panel();
        self.uncover();
        // The marks of a search would tell the model what the user was looking for.
        self.page.find("", false);
        self.ui.show(Update::Started { goal, attached, work: self.runner.work().unwrap_or(Work::Plain) });
    }

    pub(super) fn serve_mcp_call(&mut self, call: McpCall) {
        match self.runner.halt().or((self.page_covered || self.preview.pending_marks > 0).then_some(McpError::Busy)) {
            Some(error) => {
                call.reply.send(Err(error)).ok();
            }
            None => {
                self.runner.serve_mcp_call(call);
                self.show_panel();
                self.ui.show(Update::Started { goal: None, attached: Vec::new(), work: Work::Relayed });
            }
        }
    }

    pub(super) fn new_task(&mut self) {
        self.runner.clear();
        self.page.unpin();
        (self.goal, self.worked_tab, self.results, self.unpacked) = Default::default();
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
            TaskReport::Asked(pending) => self.ask(pending),
            TaskReport::Withdrawn(question) => {
                self.close_question(question);
            }
            TaskReport::Finished(task, outcome) => match self.runner.correction.take().filter(|_| task.is_some()) {
                Some(correction) => {
                    self.runner.finish(task, outcome.status);
                    self.ui.show(Update::Started {
                        goal: Some(correction.expose()),
                        attached: Vec::new(),
                        work: Work::Goal,
                    });
                    self.runner.steer(correction);
                }
                None => self.end_work(task, &outcome),
            },
            TaskReport::Relayed(task, shown, reply) => {
                match &shown {
                    Ok(_) => self.finish(Some(task), Status::Done, None),
                    Err(outcome) => self.finish(Some(task), outcome.status, Some(outcome.text.expose())),
                };
                drop(reply.send(shown.map_err(|outcome| McpError::Ended(outcome.status))));
            }
        }
    }

    fn end_work(&mut self, task: Option<Box<Task>>, Outcome { status, text }: &Outcome) {
        let (work, is_watched, worked) = (self.runner.work(), self.page.is_in_reach(None), self.page.unpin());
        self.worked_tab = Some(worked);
        let interruption = self.finish(task, *status, Some(text.expose()));
        if let Some(goal) = self.goal.clone().filter(|_| work == Some(Work::Goal)) {
            self.remember_goal(goal.expose(), if *status == Status::Done { text.expose() } else { "" });
        }
        match (interruption, status) {
            (_, Status::Done) if work == Some(Work::Recording) => self.draft_routine(None),
            (Some(UserStop::HandedOver), _) => {
                self.page.switch_tab(worked);
                self.focus_page();
            }
            _ if !is_watched => {}
            (Some(UserStop::TakenOver), _) => {}
            (_, Status::NeedsHuman) => self.focus_page(),
            _ if self.page_covered => self.ui.focus(),
            _ => self.focus(Focus::Agent),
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
                    stays_here: sent.destination == THIS_DEVICE,
                });
            }
            Event::Saved(Ok((path, notes))) => {
                Update::Saved { path: Some(path.display().to_string()), notes: notes.iter().map(Raw::expose).collect() }
            }
            Event::Saved(Err(problem)) => Update::Saved { path: None, notes: vec![problem.expose()] },
            &Event::Used(usage) => Update::Used(usage),
            // A run of many rows shows its progress, and not each step.
            Event::Step { .. } | Event::Computed(_) if self.runner.work() == Some(Work::Routine) => return,
            Event::Row(row) => {
                Update::Row { number: row.number, count: row.count, values: row.values.expose(), status: row.status }
            }
            Event::Results(results) => {
                self.results = Some(results.clone());
                return self.ui.show(Update::Results(TableView::whole(&Table::of_text(results))));
            }
            Event::Recorded(step) => Update::Recorded { step: step.expose() },
            Event::Step { for_user: StepForUser { summary, rationale }, problem, timings_ms: timings, .. } => {
                let (summary, rationale) = (summary.expose(), rationale.as_ref().map(Raw::expose));
                Update::Step { summary, rationale, problem: problem.as_deref(), timings }
            }
            Event::Computed(computed) => Update::Computed(ResultView::of(computed)),
            Event::Answered { .. } | Event::Withdrawn | Event::Replaying(_) | Event::Finished(_) => return,
        };
        self.ui.show(update);
    }

    fn finish(&mut self, task: Option<Box<Task>>, status: Status, text: Option<&str>) -> Option<UserStop> {
        let interruption = self.runner.finish(task, status);
        let can_save = status == Status::Done && self.runner.resting_task().is_some_and(Task::can_become_routine);
        self.ui.show(Update::Finished { status, interruption, text, resumable: self.runner.is_resumable(), can_save });
        self.preview.last_gated = None;
        self.refresh_preview();
        interruption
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
}

fn destination_in_words(destination: &str) -> String {
    if destination == THIS_DEVICE { tr!("receipt-this-device") } else { destination.into() }
}
