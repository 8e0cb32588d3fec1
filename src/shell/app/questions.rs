//! Puts the agent's questions to the user, and carries out their answers.

use std::path::PathBuf;
use std::sync::Arc;

use tao::window::UserAttentionType;
use tokio::sync::oneshot;

use super::App;
use crate::consent::Reply;
use crate::page::Raw;
use crate::platform;
use crate::shell::WindowKind;
use crate::shell::approvals::{PendingQuestion, Question, UserAnswer, UserReply};
use crate::shell::profile_worker::ProfileOp;
use crate::shell::task_runner::Work;
use crate::shell::update::{Topic, Update};
use crate::store::{FieldName, Person};

impl App {
    pub(super) fn ask(&mut self, mut pending: PendingQuestion) {
        self.show_panel();
        self.ui.show(Update::Question { id: pending.id, question: &pending.question });
        pending.highlight = Some(self.page.highlight(std::mem::take(&mut pending.targets)));
        self.runner.question = Some(pending);
        if !self.window.is_focused() {
            self.window.request_user_attention(Some(UserAttentionType::Informational));
        }
        // Whoever is typing in another tab keeps the keyboard.
        if self.page.is_in_reach(None) {
            // An installed browser takes it at each of the agent's clicks.
            if crate::engine::has_own_windows() {
                self.window.set_focus();
            }
            self.ui.focus();
        }
    }

    /// A reply fails only where the task has been stopped meanwhile.
    pub(super) fn answer(&mut self, question: u64, answer: UserAnswer) {
        let Some(PendingQuestion { question, reply, .. }) = self.close_question(question) else { return };
        match (reply, answer) {
            (_, UserAnswer::No { reason }) => {
                self.runner.correction = reason.filter(|_| self.runner.work() == Some(Work::Goal))
            }
            (UserReply::Approval(reply), UserAnswer::Yes) => drop(reply.send(Reply::Yes)),
            (UserReply::Approval(reply), UserAnswer::YesAndTheRest) => drop(reply.send(Reply::YesAndTheRest)),
            (UserReply::Approval(reply), UserAnswer::Corrections { values }) => {
                drop(reply.send(Reply::Corrections(values)))
            }
            (UserReply::Input(reply), UserAnswer::Value { value, keep_for }) => {
                if let (Question::Input { field: Some(label), .. }, Some(person)) = (question, keep_for) {
                    self.keep_value(person, label, &value);
                }
                drop(reply.send(value));
            }
            (UserReply::File(reply), UserAnswer::Yes) => {
                let chosen = self.dialog("file-dialog").pick_file();
                tokio::spawn(async move { chosen.await.map(|file| reply.send(file.into())) });
            }
            (UserReply::File(reply), UserAnswer::Document { person, label }) => {
                self.give_document(&person, label, reply)
            }
            _ => {}
        }
    }

    pub(super) fn close_question(&mut self, id: u64) -> Option<PendingQuestion> {
        let pending = self.runner.question.take_if(|pending| pending.id == id)?;
        self.ui.show(Update::QuestionClosed);
        Some(pending)
    }

    fn keep_value(&self, person: Person, label: String, value: &Raw) {
        let detail = [(FieldName::Own(label), value.expose().to_owned())].into();
        if self.window_kind != WindowKind::Private {
            self.profile
                .worker
                .run(ProfileOp::KeepValue, move |file| file.change(|profile| profile.add_details(&person, detail)));
        }
    }

    fn give_document(&mut self, person: &Person, label: String, reply: oneshot::Sender<PathBuf>) {
        let document = self.profile.profile.documents.get(person).and_then(|all| all.get(&label)).cloned();
        let folder = platform::folder_in_memory().map(Arc::new).map_err(anyhow::Error::from);
        self.report(Topic::File, &folder);
        let Some((document, folder)) = document.zip(folder.ok()) else { return };
        self.unpacked.push(folder.clone());
        self.profile.worker.run(ProfileOp::KeepValue, move |file| {
            file.unpack(&label, &document, folder.path()).map(|path| drop(reply.send(path)))
        });
    }
}
