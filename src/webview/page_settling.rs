//! Waits for the page, not the clock: for its navigation, its requests and its changes, each with a cap.

use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::orders::{Activity, ReadActivity};
use super::tab::Tab;
use super::tabs::Tabs;
use crate::page::{ActionError, BrowserError, FrameId, Handle, NetworkFault, ReadFault};

const POLL: Duration = Duration::from_millis(4);
const QUIET_MS: f64 = 12.0;

const NAVIGATION_CAP: Duration = Duration::from_secs(45);
const PARSING_CAP: Duration = Duration::from_secs(10);
/// Long polls and streams never end.
const REQUEST_CAP: Duration = Duration::from_secs(3);
const CHANGE_CAP: Duration = Duration::from_millis(800);
const UNSTABLE_CHANGE_CAP: Duration = Duration::from_millis(200);
pub const WAIT_CAP: Duration = Duration::from_secs(1);

/// A page at rest, and the counts by which to tell whether it stayed so.
pub struct SettledPage {
    pub tab: Rc<Tab>,
    pub top: FrameId,
    changes: u64,
    events: u64,
}

impl SettledPage {
    /// For changes that we have made ourselves.
    pub async fn take_changes_so_far(&mut self) {
        if let Ok(now) = self.tab.call(self.top, ReadActivity {}).await {
            self.changes = now.changes;
        }
    }

    pub async fn was_disturbed(&self) -> bool {
        let now = self.tab.call(self.top, ReadActivity {}).await;
        !now.is_ok_and(|now| now.changes == self.changes && !is_leaving(&self.tab, &now))
            || self.tab.load.borrow().events != self.events
    }
}

/// Between `beforeunload` and the start of the navigation, nothing else shows that one is coming.
fn is_leaving(tab: &Tab, activity: &Activity) -> bool {
    let over =
        tab.load.borrow().ended.is_some_and(|ended| ended.elapsed().as_secs_f64() * 1000.0 <= activity.leaving_ms);
    activity.leaving_ms < 1500.0 && !over
}

/// The time that one capture may spend waiting.
pub struct Settling {
    began: Instant,
    /// When nothing but changes to the document was left to wait for.
    loaded: Option<Instant>,
    document: Option<FrameId>,
}

impl Settling {
    pub fn new() -> Self {
        Self { began: Instant::now(), loaded: None, document: None }
    }

    pub fn has_patience(&self, tab: &Tab) -> bool {
        let known = tab.unstable.get().is_some() && tab.unstable.get() == self.document;
        self.loaded.is_none_or(|loaded| loaded.elapsed() < if known { UNSTABLE_CHANGE_CAP } else { CHANGE_CAP })
    }

    pub async fn wait(&mut self, tabs: &Tabs) -> Result<SettledPage, BrowserError> {
        let overall = Instant::now();
        loop {
            let tab = tabs.worked();
            if tabs.interceptor.holds_question() {
                self.began = Instant::now();
            } else if let Some(rest) = self.read_activity(&tab, overall.elapsed() > NAVIGATION_CAP).await? {
                return Ok(rest);
            }
            sleep(POLL).await;
        }
    }

    async fn read_activity(&mut self, tab: &Rc<Tab>, overdue: bool) -> Result<Option<SettledPage>, BrowserError> {
        if let Some((_, error)) = &tab.load.borrow().failure {
            return Err(error.clone());
        }
        if tab.load.borrow().awaits_sign_in {
            return Err(BrowserError::NeedsSignIn);
        }
        if tab.load.borrow().pending.is_some() {
            let slow = self.began.elapsed() > NAVIGATION_CAP;
            return if slow { Err(BrowserError::Unreachable(NetworkFault::NoAnswer)) } else { Ok(None) };
        }
        let Some(top) = tab.top() else {
            let hopeless = self.began.elapsed() > if tab.view.is_loading() { NAVIGATION_CAP } else { PARSING_CAP };
            return if hopeless { Err(BrowserError::Unreadable(ReadFault::NotAPage)) } else { Ok(None) };
        };
        let (was_undecided, events) = (tab.load.borrow().undecided > 0, tab.load.borrow().events);
        let activity = match tab.call(top, ReadActivity {}).await {
            Ok(activity) => activity,
            Err(ActionError::Gone) => return Ok(None),
            Err(_) => return Err(BrowserError::Unresponsive),
        };
        if self.document.replace(top) != Some(top) {
            (self.began, self.loaded) = (Instant::now(), None);
        }
        // The page may have answered just before a navigation was let go.
        let is_stale = (was_undecided || tab.load.borrow().events != events) && self.began.elapsed() < REQUEST_CAP;
        if !overdue && (is_stale || self.is_loading(tab, &activity)) {
            self.loaded = None;
            return Ok(None);
        }
        self.loaded.get_or_insert_with(Instant::now);
        if !overdue && (activity.quiet_ms < QUIET_MS || activity.animating) && self.has_patience(tab) {
            return Ok(None);
        }
        let events = tab.load.borrow().events;
        Ok(Some(SettledPage { tab: tab.clone(), top, changes: activity.changes, events }))
    }

    fn is_loading(&self, tab: &Tab, activity: &Activity) -> bool {
        let (load, waited) = (tab.load.borrow(), self.began.elapsed());
        let fresh = |began: &Instant| began.elapsed() < REQUEST_CAP && Some(*began) >= tab.interceptor.acted.get();
        let fetching = load.requests.values().any(fresh)
            || (tab.view.is_loading() && load.ended.is_none_or(|ended| ended.elapsed() < REQUEST_CAP));
        load.pending.is_some()
            || (load.undecided > 0 && waited < REQUEST_CAP)
            || is_leaving(tab, activity)
            || (activity.parsing && waited < PARSING_CAP)
            || ((fetching || activity.undrawn) && waited < REQUEST_CAP)
    }
}

/// Returns when any frame of the tab changes or a navigation begins, or after `cap`.
pub async fn wait_for_change(tab: &Tab, cap: Duration) {
    let changes = async || {
        let frames = tab.top().into_iter().chain(tab.parents.borrow().keys().copied().collect::<Vec<_>>());
        let answers = frames.map(|frame| tab.call(frame, ReadActivity {}));
        let counts = futures_util::future::join_all(answers).await.into_iter().flatten();
        (counts.map(|activity| activity.changes).sum::<u64>(), tab.top(), tab.load.borrow().pending)
    };
    let changed = async {
        let before = changes().await;
        while changes().await == before {
            sleep(5 * POLL).await;
        }
    };
    tokio::select! {
        () = changed => {}
        () = sleep(cap) => {}
    }
}

/// See `Browser::wait_until_gone`.
pub async fn wait_until_gone(tab: &Tab, handle: Option<Handle>) {
    let top = tab.top();
    let is_there = || match handle {
        Some(Handle::Dom { frame, .. }) => tab.frames.is_linked(frame),
        _ => true,
    };
    while tab.top() == top && is_there() {
        sleep(25 * POLL).await;
    }
}
