//! What the page does of its own accord while a task runs: its dialogs, and navigations that its scripts make.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Agent, Approval, ApprovalKind, Flow, Outcome, Shared, Status, Task, lock, wording};
use crate::guard::Decision;
use crate::language::{say, say_with};
use crate::page::{Interruption, Origin, PageQuestion, Raw};
use crate::protocol::Category;
use crate::sanitize::Turn;

/// A page that opens dialogs without end gets no more room than this in one step's result.
const MOST_NEWS: usize = 5;
/// Between one look at the page and the next.
const MOST_DIALOGS: u32 = 50;

pub struct News {
    message: String,
    quoted: Option<(Raw, Origin)>,
    spoils_action: bool,
}

/// Attends from the moment of the call. The future ends only when the user says no, or the page's dialogs never end.
pub(super) fn attend(agent: Agent, shared: Arc<Shared>) -> impl Future<Output = Outcome> {
    let mut interruptions = agent.page.attend();
    shared.dialogs.store(0, Ordering::Relaxed);
    async move {
        while let Some(interruption) = interruptions.recv().await {
            match deal_with(&agent, &shared, interruption).await {
                Ok(news) => lock(&shared.news).extend(news),
                Err(outcome) => {
                    agent.page.decline().await;
                    return outcome;
                }
            }
            lock(&shared.news).truncate(MOST_NEWS);
        }
        Outcome::new(Status::Failed, say("The page was closed."))
    }
}

async fn deal_with(agent: &Agent, shared: &Shared, interruption: Interruption) -> Flow<Option<News>> {
    let is_dialog = matches!(interruption, Interruption::Alert(..) | Interruption::Question(_));
    if is_dialog && shared.dialogs.fetch_add(1, Ordering::Relaxed) >= MOST_DIALOGS {
        return Err(Outcome::new(Status::Failed, say("The page keeps opening dialogs. Close its tab.")));
    }
    let news = |message: &str, quoted| Some(News { message: message.into(), quoted, spoils_action: false });
    Ok(match interruption {
        Interruption::Alert(text, origin) => news("The page showed an alert", Some((text, origin))),
        Interruption::FileSaved => news("A file was saved in the user's Downloads folder", None),
        Interruption::FileWanted => news("The page asked for a file: use the upload action on that target", None),
        Interruption::LoadFailed(error) => Some(News { message: error.to_string(), quoted: None, spoils_action: true }),
        Interruption::Question(question) => {
            answer(agent, shared, &question).await?;
            match question {
                PageQuestion::Confirm(text, origin) | PageQuestion::Prompt(text, origin) => {
                    news("The user answered the page's question", Some((text, origin)))
                }
                _ => None,
            }
        }
    })
}

async fn answer(agent: &Agent, shared: &Shared, question: &PageQuestion) -> Flow<()> {
    let mut typed = None;
    if let PageQuestion::Prompt(text, origin) = question {
        let prompt = say_with("The page asks: “{0}”", &[text.expose()]);
        let value = shared.ask(agent.approver.private_input(prompt.into())).await;
        let value = value.ok_or_else(|| Outcome::new(Status::Denied, say("The page's question was not answered.")))?;
        lock(&shared.sanitizer).vault.learn(&value, Category::Private, "Answer to the page", origin);
        typed = Some(value);
    }
    let decision = lock(&shared.guard).review_question(question, &lock(&shared.origin), typed);
    let permit = match decision {
        Decision::Allow(permit) => permit,
        Decision::Ask(pending) => {
            let action = match question {
                PageQuestion::Confirm(text, _) | PageQuestion::Prompt(text, _) => {
                    say_with("Say yes to “{0}”", &[text.expose()])
                }
                PageQuestion::Unload => say("Leave this page").into(),
                PageQuestion::Submit => say("Let the page go on").into(),
                PageQuestion::Depart(url) => say_with("Let the page open {0}", &[url.expose()]),
            };
            let concerns = &pending.concerns;
            let (reason, values) = (wording::question(&action, &concerns.reasons), concerns.values.clone());
            let (destination, targets) = (concerns.destination.clone(), Vec::new());
            let approval = Approval { kind: ApprovalKind::Action, reason, values, destination, targets };
            shared.approval(agent, approval).await?;
            lock(&shared.guard).release(pending)
        }
    };
    agent.page.perform(permit).await;
    Ok(())
}

impl Task {
    /// Adds what the page has done to the result of the last action.
    pub(super) fn take_news(&mut self) {
        self.shared.dialogs.store(0, Ordering::Relaxed);
        for news in std::mem::take(&mut *lock(&self.shared.news)) {
            if self.story.turns.is_empty() {
                let (action, notes, target, message, quoted, goal) = Default::default();
                self.story.turns.push(Turn { action, notes, target, ok: true, message, quoted, goal });
            }
            let turn = self.story.turns.last_mut().expect("there is one now");
            turn.message = Some(turn.message.iter().chain([&news.message]).cloned().collect::<Vec<_>>().join(". "));
            turn.ok &= !news.spoils_action;
            turn.quoted.extend(news.quoted);
        }
    }
}
