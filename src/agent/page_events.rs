//! What the page does of its own accord while a task runs: its dialogs, and navigations that its scripts make.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio_util::sync::{CancellationToken, DropGuard};

use super::TaskError;
use super::{Agent, OrFinish, Outcome, SharedTaskState, Status, Task, lock, while_page_lasts};
use crate::consent;
use crate::guard::{Decision, Guard, Permit};
use crate::language::tr;
use crate::page::{Dialogs, Origin, PageEvent, PageQuestion, QuestionId, Raw};
use crate::protocol::Category;
use crate::sanitize::{HistoryStep, Outgoing};

/// A page that opens dialogs without end gets no more room than this in one step's result.
const MOST_EVENT_NOTES: usize = 5;
/// Between one look at the page and the next.
const MOST_DIALOGS: u32 = 50;

pub struct PageEventNote {
    message: Outgoing,
    quoted: Option<(Raw, Origin)>,
    spoils_action: bool,
}

impl PageEventNote {
    /// An alert's text.
    pub fn quoted(&self) -> Option<&Raw> {
        self.quoted.as_ref().map(|(text, _)| text)
    }

    /// A load that has failed.
    pub fn spoils_action(&self) -> bool {
        self.spoils_action
    }

    /// The planner may want to act otherwise once it knows.
    pub fn needs_reading(&self) -> bool {
        self.spoils_action || self.quoted.is_some()
    }
}

/// Intercepts from the moment of the call. The future ends only when the user says no, or the page's dialogs never end.
pub(super) fn intercept_page(agent: Agent, shared: Arc<SharedTaskState>) -> impl Future<Output = Outcome> {
    let mut page_events = agent.page.intercept(Dialogs::ToAgent);
    shared.dialogs.store(0, Ordering::Relaxed);
    async move {
        while let Some(page_event) = page_events.recv().await {
            match handle_page_event(&agent, &shared, page_event).await {
                Ok(note) => lock(&shared.event_notes).extend(note),
                Err(outcome) => return outcome,
            }
            lock(&shared.event_notes).truncate(MOST_EVENT_NOTES);
        }
        Outcome::from(TaskError::PageClosed)
    }
}

async fn handle_page_event(
    agent: &Agent,
    shared: &SharedTaskState,
    page_event: PageEvent,
) -> OrFinish<Option<PageEventNote>> {
    let is_dialog = match &page_event {
        PageEvent::Question(_, question) => !matches!(question, PageQuestion::Navigation(_) | PageQuestion::Submit(_)),
        other => matches!(other, PageEvent::Alert(..)),
    };
    if is_dialog && shared.dialogs.fetch_add(1, Ordering::Relaxed) >= MOST_DIALOGS {
        return Err(Outcome::from(TaskError::EndlessDialogs));
    }
    let note =
        |message: &'static str, quoted| Some(PageEventNote { message: message.into(), quoted, spoils_action: false });
    Ok(match page_event {
        PageEvent::Alert(text, origin) => note("The page showed an alert", Some((text, origin))),
        PageEvent::FileSaved => note("A file was saved in the user's Downloads folder", None),
        PageEvent::FileWanted => note("The page asked for a file: use the upload action on that target", None),
        PageEvent::PrintWanted => {
            note("The page asked to print. Nothing was printed: only the user can, with File › Print", None)
        }
        PageEvent::LoadFailed(error) => {
            Some(PageEventNote { message: error.into(), quoted: None, spoils_action: true })
        }
        PageEvent::UserActed => {
            lock(&shared.guard).leave_page_to_user();
            None
        }
        PageEvent::Question(id, question) => {
            let permit = while_page_lasts(agent, None, permit(agent, shared, id, &question)).await.transpose();
            let Ok(Some(permit)) = permit else {
                agent.page.decline(id).await;
                return permit.map(|_| None);
            };
            agent.page.perform(permit).await;
            if let (PageQuestion::Confirm(text, _), Some(done)) = (&question, lock(&shared.trail).last()) {
                done.confirms = Some(text.clone());
            }
            match question {
                PageQuestion::Confirm(text, origin) | PageQuestion::Prompt(text, origin) => {
                    note("The user answered the page's question", Some((text, origin)))
                }
                _ => None,
            }
        }
    })
}

async fn permit(agent: &Agent, shared: &SharedTaskState, id: QuestionId, question: &PageQuestion) -> OrFinish<Permit> {
    if let PageQuestion::Prompt(text, origin) = question {
        let prompt = tr!("page-prompt", text = text.expose());
        let input = shared.ask(consent::ask_for_input(&*agent.approver, prompt.into(), None)).await;
        let input = input.ok_or_else(|| Outcome::from(TaskError::PromptUnanswered))?;
        lock(&shared.sanitizer).vault.learn(&input.subject().value, Category::Private, "Answer to the page", origin);
        return Ok(Guard::pass_on(id, input));
    }
    let decision = lock(&shared.guard).review_question(id, question, &lock(&shared.origin));
    match decision {
        Decision::Allow(permit) => Ok(permit),
        Decision::Ask(pending) => {
            let consent = shared.require_consent(agent, *pending).await?;
            Ok(lock(&shared.guard).release(consent))
        }
    }
}

impl Task {
    /// The agent is at rest, and what it has set going must still wait for the guard, or a planner could click and
    /// then finish. This ends when the user touches the page, or the returned guard is dropped.
    pub(super) fn watch_page_events(&self) -> Option<DropGuard> {
        if !lock(&self.shared.guard).awaits_effects() {
            return None;
        }
        let (agent, shared, ended) = (self.agent.clone(), self.shared.clone(), CancellationToken::new());
        let mut page_events = agent.page.intercept(Dialogs::ToScreen);
        let watch = async move {
            while let Some(page_event) = page_events.recv().await {
                // What is in the queue already must still be answered, since it may be the user's own.
                if matches!(page_event, PageEvent::UserActed) {
                    page_events.close();
                }
                lock(&shared.event_notes).truncate(MOST_EVENT_NOTES);
                match handle_page_event(&agent, &shared, page_event).await {
                    Ok(note) => lock(&shared.event_notes).extend(note),
                    Err(outcome) if outcome.status == Status::Denied => {}
                    Err(_) => return,
                }
            }
        };
        tokio::spawn(ended.clone().run_until_cancelled_owned(watch));
        Some(ended.drop_guard())
    }

    /// Adds what the page has done to the result of the last action.
    pub(super) fn drain_page_events(&mut self) {
        self.shared.dialogs.store(0, Ordering::Relaxed);
        for note in std::mem::take(&mut *lock(&self.shared.event_notes)) {
            if self.history.turns.is_empty() {
                self.history.turns.push(HistoryStep { ok: true, ..HistoryStep::default() });
            }
            let turn = self.history.turns.last_mut().expect("there is one now");
            turn.message = Outgoing::joined(turn.message.take().into_iter().chain([note.message]), ". ");
            turn.ok &= !note.spoils_action;
            turn.quoted.extend(note.quoted);
        }
    }
}
