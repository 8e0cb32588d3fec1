//! "What the model sees", and the marks and false alarms that the user points out there.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::App;
use crate::agent::{MarkedArea, Outcome, Preview};
use crate::language::tr;
use crate::page::{MarkScope, Raw, Rect, UserMark, site_of};
use crate::shell::command::NewMarkScope;
use crate::shell::error::WindowError;
use crate::shell::update::{self, Notice, Topic, Update};
use crate::shell::{Message, WindowKind};

const WORD_LENGTHS: std::ops::RangeInclusive<usize> = 3..=300;

pub enum PreviewResult {
    /// By the look with this number.
    Preview(u64, Result<Box<Preview>, Outcome>),
    Place(NewMarkScope, Result<MarkedArea, Outcome>),
}

#[derive(Default)]
pub struct PreviewState {
    on: bool,
    /// Counts looks, so that neither a late picture nor a click on an old one is taken for the present one.
    number: u64,
    shown: Option<Arc<Preview>>,
    looking: Option<DropGuard>,
    /// How many areas are still on their way to becoming marks. No work begins before they have.
    pub pending_marks: u32,
    pub deferred: Option<Option<Raw>>,
    /// Of the working agent's last request.
    pub last_gated: Option<Arc<Preview>>,
}

impl PreviewState {
    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn end(&mut self) {
        self.on = false;
        self.shown = None;
        // Dropping the guard cancels a look that is under way.
        self.looking = None;
        self.number += 1;
    }
}

impl App {
    pub(super) fn toggle_preview(&mut self) {
        if self.preview.on {
            self.focus_page();
        } else if self.has_page() {
            (self.preview.on, self.page_covered) = (true, true);
            self.ui.focus();
            self.ui.show(Update::PreviewOpened);
            self.refresh_preview();
        }
    }

    /// While the agent works it shows the last request, and otherwise what the next would be.
    pub(super) fn refresh_preview(&mut self) {
        if !self.preview.on {
            return;
        }
        self.preview.number += 1;
        let Some(fork) = self.runner.fork() else {
            self.preview.looking = None;
            if let Some(preview) = self.preview.last_gated.clone() {
                self.show_preview(preview);
            }
            return;
        };
        let (number, mailbox, ended) = (self.preview.number, self.mailbox.clone(), CancellationToken::new());
        self.preview.looking = Some(ended.clone().drop_guard());
        tokio::spawn(ended.run_until_cancelled_owned(async move {
            mailbox.post(Message::Preview(PreviewResult::Preview(number, fork.preview().await.map(Box::new))));
        }));
    }

    pub(super) fn on_preview_result(&mut self, seen: PreviewResult) {
        match seen {
            PreviewResult::Preview(number, _) if number != self.preview.number => {}
            PreviewResult::Preview(_, Ok(preview)) => {
                self.note_level(&preview);
                self.show_preview(preview.into());
            }
            PreviewResult::Preview(_, Err(outcome)) => {
                self.ui.show(Update::NoPreview { reason: outcome.text.expose() })
            }
            PreviewResult::Place(scope, place) => {
                let place = place.map_err(|outcome| anyhow!("{}", outcome.text.expose()));
                self.mark(place.and_then(|place| scoped(place, scope)));
                self.preview.pending_marks -= 1;
                if let Some(goal) = self.preview.deferred.take_if(|_| self.preview.pending_marks == 0) {
                    self.start_work(goal);
                }
            }
        }
    }

    fn show_preview(&mut self, preview: Arc<Preview>) {
        self.ui.show(Update::Preview(update::PreviewUpdate::of(&preview, self.preview.number)));
        self.preview.shown = Some(preview);
    }

    pub(super) fn mark_area(&mut self, area: Rect, scope: NewMarkScope) {
        let (Some(fork), mailbox) = (self.runner.fork(), self.mailbox.clone()) else { return };
        self.preview.pending_marks += 1;
        tokio::spawn(
            async move { mailbox.post(Message::Preview(PreviewResult::Place(scope, fork.place_at(area).await))) },
        );
    }

    pub(super) fn mark_word(&mut self, word: &Raw, scope: NewMarkScope) {
        let word = word.expose().split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = WORD_LENGTHS.contains(&word.chars().filter(|c| c.is_alphanumeric()).count());
        let scope =
            fits.then_some(()).context(WindowError::WordLength).and_then(|()| mark_scope(&self.page_state.url, scope));
        self.mark(scope.map(|scope| vec![UserMark { scope, words: vec![word], anchors: Vec::new() }]));
    }

    fn mark(&mut self, user_marks: anyhow::Result<Vec<UserMark>>) {
        match self.page_covered {
            true => self.report(Topic::Marks, &user_marks),
            // The page itself looks as it did.
            false => self.mailbox.notify(Notice::of_either(Topic::Marks, &user_marks, tr!("marks-hidden"))),
        }
        self.profile.mark(user_marks.unwrap_or_default());
        self.save_and_refresh();
    }

    fn save_and_refresh(&mut self) {
        if self.window_kind != WindowKind::Private {
            self.profile.save_marks();
        }
        self.show_user_rules();
        self.refresh_preview();
    }

    pub(super) fn unhide(&mut self, preview: u64, mask: usize) {
        let shown = self.preview.shown.as_ref().filter(|_| preview == self.preview.number);
        self.profile.unhidden.extend(shown.and_then(|shown| shown.masks.get(mask)?.guess.clone()));
        self.show_user_rules();
        self.refresh_preview();
    }

    pub(super) fn remember_alarm(&mut self, preview: u64, mask: usize) {
        let shown = self.preview.shown.as_ref().filter(|_| preview == self.preview.number);
        if let Some(alarm) = shown.and_then(|shown| shown.false_alarm(shown.masks.get(mask)?)) {
            self.profile.remember_alarm(alarm);
            self.save_and_refresh();
        }
    }
}

fn mark_scope(address: &str, scope: NewMarkScope) -> anyhow::Result<MarkScope> {
    let scope = match scope {
        NewMarkScope::Page => MarkScope::page_of(address),
        NewMarkScope::Site => site_of(address).map(MarkScope::Site),
        NewMarkScope::Everywhere => Some(MarkScope::Everywhere),
    };
    scope.context(WindowError::NoSiteToMark)
}

/// A place in the layout means nothing on another site, so there it is known by its words alone.
fn scoped(MarkedArea { address, user_mark }: MarkedArea, scope: NewMarkScope) -> anyhow::Result<Vec<UserMark>> {
    let travels = scope == NewMarkScope::Everywhere;
    let words = (travels && !user_mark.words.is_empty()).then(|| UserMark { anchors: Vec::new(), ..user_mark.clone() });
    let scope = mark_scope(address.expose(), if travels { NewMarkScope::Site } else { scope })?;
    Ok([UserMark { scope, ..user_mark }].into_iter().chain(words).collect())
}
