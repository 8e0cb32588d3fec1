//! "What the model sees", and the marks and false alarms that the user points out there.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::App;
use crate::agent::{Outcome, Place, Sight};
use crate::page::{Marking, Raw, Rect, Scope, site_of};
use crate::shell::command::Extent;
use crate::shell::strings::text;
use crate::shell::update::{self, Topic, Update};
use crate::shell::{Message, Purpose};

const WORD_LENGTHS: std::ops::RangeInclusive<usize> = 3..=300;

pub enum Seen {
    /// By the look with this number.
    Sight(u64, Result<Box<Sight>, Outcome>),
    Place(Extent, Result<Place, Outcome>),
}

#[derive(Default)]
pub struct Seeing {
    on: bool,
    /// Counts looks, so that neither a late picture nor a click on an old one is taken for the present one.
    number: u64,
    shown: Option<Arc<Sight>>,
    looking: Option<DropGuard>,
    /// How many areas are still on their way to becoming marks. No work begins before they have.
    pub marking: u32,
    pub deferred: Option<Option<Raw>>,
    /// Of the working agent's last request.
    pub last_gated: Option<Arc<Sight>>,
}

impl Seeing {
    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn end(&mut self) {
        (self.on, self.shown, self.looking) = Default::default();
        self.number += 1;
    }
}

impl App {
    pub(super) fn toggle_sight(&mut self) {
        if self.seeing.on {
            self.focus_page();
        } else if self.has_page() {
            (self.seeing.on, self.page_covered) = (true, true);
            self.interface.focus();
            self.interface.show(Update::SightOpened);
            self.look();
        }
    }

    /// While the agent works it shows the last request, and otherwise what the next would be.
    pub(super) fn look(&mut self) {
        if !self.seeing.on {
            return;
        }
        self.seeing.number += 1;
        let Some(twin) = self.conversation.twin() else {
            self.seeing.looking = None;
            return self.seeing.last_gated.clone().into_iter().for_each(|sight| self.show_sight(sight));
        };
        let (number, mailbox, ended) = (self.seeing.number, self.mailbox.clone(), CancellationToken::new());
        self.seeing.looking = Some(ended.clone().drop_guard());
        tokio::spawn(ended.run_until_cancelled_owned(async move {
            mailbox.post(Message::Seen(Seen::Sight(number, twin.preview().await.map(Box::new))));
        }));
    }

    pub(super) fn take_seen(&mut self, seen: Seen) {
        match seen {
            Seen::Sight(number, _) if number != self.seeing.number => {}
            Seen::Sight(_, Ok(sight)) => {
                self.note_level(&sight);
                self.show_sight(sight.into());
            }
            Seen::Sight(_, Err(outcome)) => self.interface.show(Update::NoSight { reason: outcome.text.expose() }),
            Seen::Place(extent, place) => {
                let place = place.map_err(|outcome| anyhow!("{}", outcome.text.expose()));
                self.mark(place.and_then(|place| scoped(place, extent)));
                self.seeing.marking -= 1;
                if let Some(goal) = self.seeing.deferred.take_if(|_| self.seeing.marking == 0) {
                    self.work(goal);
                }
            }
        }
    }

    fn show_sight(&mut self, sight: Arc<Sight>) {
        self.interface.show(Update::Sight(update::Sight::of(&sight, self.seeing.number)));
        self.seeing.shown = Some(sight);
    }

    pub(super) fn mark_area(&mut self, area: Rect, extent: Extent) {
        let (Some(twin), mailbox) = (self.conversation.twin(), self.mailbox.clone()) else { return };
        self.seeing.marking += 1;
        tokio::spawn(async move { mailbox.post(Message::Seen(Seen::Place(extent, twin.place_at(area).await))) });
    }

    pub(super) fn mark_word(&mut self, word: &Raw, extent: Extent) {
        let word = word.expose().split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = WORD_LENGTHS.contains(&word.chars().filter(|c| c.is_alphanumeric()).count());
        let scope =
            fits.then_some(()).context(text("marks.wordLength")).and_then(|()| scope(&self.page_state.url, extent));
        self.mark(scope.map(|scope| vec![Marking { scope, words: vec![word], anchors: Vec::new() }]));
    }

    fn mark(&mut self, markings: anyhow::Result<Vec<Marking>>) {
        self.report(Topic::Marks, &markings);
        self.personal.mark(markings.unwrap_or_default());
        self.keep_and_look();
    }

    fn keep_and_look(&mut self) {
        if self.purpose != Purpose::Private {
            self.personal.save_marks();
        }
        self.show_wishes();
        self.look();
    }

    pub(super) fn spare(&mut self, sight: u64, mask: usize) {
        let shown = self.seeing.shown.as_ref().filter(|_| sight == self.seeing.number);
        self.personal.spared.extend(shown.and_then(|shown| shown.masks.get(mask)?.guess.clone()));
        self.show_wishes();
        self.look();
    }

    pub(super) fn remember_alarm(&mut self, sight: u64, mask: usize) {
        let shown = self.seeing.shown.as_ref().filter(|_| sight == self.seeing.number);
        if let Some(alarm) = shown.and_then(|shown| shown.false_alarm(shown.masks.get(mask)?)) {
            self.personal.remember_alarm(alarm);
            self.keep_and_look();
        }
    }
}

fn scope(address: &str, extent: Extent) -> anyhow::Result<Scope> {
    let scope = match extent {
        Extent::Page => Scope::page_of(address),
        Extent::Site => site_of(address).map(Scope::Site),
        Extent::Everywhere => Some(Scope::Everywhere),
    };
    scope.context(text("marks.noSite"))
}

/// A place in the layout means nothing on another site, so there it is known by its words alone.
fn scoped(Place { address, marking }: Place, extent: Extent) -> anyhow::Result<Vec<Marking>> {
    let travels = extent == Extent::Everywhere;
    let words = (travels && !marking.words.is_empty()).then(|| Marking { anchors: Vec::new(), ..marking.clone() });
    let scope = scope(address.expose(), if travels { Extent::Site } else { extent })?;
    Ok([Marking { scope, ..marking }].into_iter().chain(words).collect())
}
