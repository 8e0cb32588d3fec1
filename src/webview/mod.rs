//! The tabs of a window, and `Browser` and `Actuator` on top of them. It knows the engine only as a `Session` and its `View`s.

mod capture;
mod context_menu;
mod dialogs;
mod document_hosting;
mod document_viewer;
mod documents;
mod engine_events;
mod executor;
mod field_write;
mod frame_channel;
mod frame_content;
mod frame_notices;
mod held_navigations;
mod highlight;
mod injected_script;
mod input;
mod interception;
mod load_state;
mod mask_alignment;
mod orders;
mod page_handle;
mod page_settling;
mod page_state;
mod password_fill;
mod permissions;
mod recorder;
mod site_session;
mod subframes;
mod tab;
mod tab_strip;
mod tables;
mod tabs;
mod target;
mod window_updates;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

#[cfg(any(test, feature = "fuzzing"))]
pub use frame_content::{FrameContent, Placement};
use mask_alignment::Alignment;
pub use orders::MissingFeature;
pub use page_handle::PageHandle;
pub use site_session::SiteSession;
use tabs::Tabs;
use tokio_util::sync::DropGuard;
pub use window_updates::{PageState, Security, TabState, ViewEvent};

use crate::engine::Container;
use crate::page::{Gesture, Handle, Raw, Rect};
use crate::store::{KeptTab, SavedPassword};

const ZOOM_STEPS: [f64; 11] = [0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 3.0];

/// The page view. It lives on the main thread.
pub struct PageView {
    tabs: Rc<Tabs>,
    handle: Arc<PageHandle>,
    alignment: Rc<Alignment>,
}

impl PageView {
    pub fn new(container: Option<Container>, session: Rc<SiteSession>, tell: impl Fn(ViewEvent) + 'static) -> Self {
        let tabs = Tabs::new(container, session, Rc::new(tell));
        let alignment = Rc::<Alignment>::default();
        let handle = Arc::new(PageHandle::serving(&tabs, alignment.clone()));
        Self { tabs, handle, alignment }
    }

    pub fn load(&self, url: &url::Url) {
        let url = url.clone();
        self.tabs.recorder.tell(Gesture::Opened(url.as_str().into()));
        self.by_user().leave(move |tab| tab.load_url(url.as_str()));
    }

    pub fn open_file(&self, path: &Path) -> anyhow::Result<()> {
        let url = url::Url::from_file_path(std::path::absolute(path)?).expect("the path is absolute");
        self.by_user();
        Ok(self.tabs.open_file(url.as_str())?)
    }

    pub fn unlock_document(&self, password: &Raw) {
        self.tabs.documents.unlock_in(&self.tabs.front(), password);
    }

    pub fn go(&self, forward: bool) {
        let tab = self.by_user();
        self.tabs.recorder.tell(Gesture::Went { forward });
        // A load that failed never entered the history, so the page before it is still there.
        let failed = tab.load.borrow_mut().failure.take().is_some() && tab.top().is_some();
        if failed && !forward { self.tabs.announce() } else { tab.view.go(forward) }
    }

    pub fn reload(&self) {
        let tab = self.by_user();
        let failed = tab.load.borrow_mut().failure.take();
        match failed {
            Some((url, _)) => tab.load_url(&url),
            None => tab.leave(|tab| tab.view.reload()),
        }
    }

    pub fn stop_loading(&self) {
        self.tabs.front().view.stop_loading();
    }

    pub fn focus(&self) {
        self.tabs.front().view.take_focus();
    }

    pub fn new_tab(&self) -> anyhow::Result<()> {
        self.tabs.add(None)?;
        Ok(())
    }

    pub fn switch_tab(&self, id: u32) {
        self.leave_front();
        self.tabs.wake(id);
    }

    pub fn cycle_tabs(&self, by: isize) {
        self.leave_front();
        let (all, front) = (self.tabs.strip.ids(), self.tabs.front().id);
        let place = all.iter().position(|id| *id == front).unwrap_or_default() as isize;
        self.tabs.wake(all[(place + by).rem_euclid(all.len() as isize) as usize]);
    }

    pub fn move_tab(&self, id: u32, place: usize) {
        self.tabs.strip.move_to(id, place);
        self.tabs.announce();
    }

    /// Brings a new tab to the front, unless an empty one is there.
    pub fn find_empty_tab(&self) -> anyhow::Result<()> {
        self.leave_front();
        Ok(self.tabs.empty_tab().map(drop)?)
    }

    /// Only the one that was in front is loaded, and only if the user has opened nothing yet.
    pub fn restore(&self, tabs: Vec<KeptTab>) {
        let (empty, is_unused) = (self.tabs.front().id, self.tabs.is_front_empty() && self.tabs.all().len() == 1);
        if let Some(front) = self.tabs.strip.add_sleeping(tabs).filter(|_| is_unused) {
            self.tabs.wake(front);
            self.tabs.close(empty);
        }
        self.tabs.announce();
    }

    /// After a change to the session's list of trackers, or to where it holds.
    pub fn follow_blocking(&self) {
        self.tabs.all().iter().for_each(|tab| self.tabs.follow_blocking(tab));
    }

    /// Into the tab in front, if that is of the password's origin.
    pub fn fill_password(&self, saved: SavedPassword) -> impl Future<Output = anyhow::Result<()>> + use<> {
        let tab = self.by_user();
        async { Ok(password_fill::fill(tab, saved).await?) }
    }

    /// Into the Downloads folder. False where the tab in front shows no document.
    pub fn save_document(&self) -> bool {
        self.tabs
            .front()
            .top()
            .and_then(|top| self.tabs.documents.in_frame(top))
            .map(|document| document.save())
            .is_some()
    }

    /// The one in front now, to a path that the user is yet to choose.
    pub fn page_saver(&self) -> impl AsyncFnOnce(&Path) -> anyhow::Result<()> + use<> {
        let view = self.tabs.front().view.clone();
        async move |path| view.save_page(path).await
    }

    /// Without an id, the one in front.
    pub fn close_tab(&self, id: Option<u32>) {
        self.tabs.close(id.unwrap_or(self.tabs.front().id));
    }

    pub fn reopen_tab(&self) -> anyhow::Result<()> {
        self.leave_front();
        self.tabs.reopen()
    }

    pub fn find(&self, words: &str, backwards: bool) {
        self.tabs.front().view.find(words, backwards);
    }

    /// One step in or out, or with 0 back to the page's own size.
    pub fn zoom(&self, steps: isize) {
        let tab = self.tabs.front();
        let now = ZOOM_STEPS.partition_point(|step| *step < tab.view.zoom() - 0.01);
        let next = ZOOM_STEPS[now.saturating_add_signed(steps).min(ZOOM_STEPS.len() - 1)];
        tab.set_zoom(if steps == 0 { 1.0 } else { next });
        self.check_alignment();
    }

    /// Gets the check of the masks done before a step has to wait for it.
    pub fn check_alignment(&self) {
        self.alignment.prepare(&self.tabs);
    }

    pub fn print(&self) -> anyhow::Result<()> {
        let tab = self.tabs.front();
        match tab.top().and_then(|top| self.tabs.documents.in_frame(top)) {
            Some(document) => document.print(tab)?,
            None => tab.view.print(),
        }
        Ok(())
    }

    pub fn answer_permission(&self, id: u32, allowed: bool) {
        if self.tabs.permissions.answer(id, allowed) {
            (self.tabs.tell)(ViewEvent::Permission(None));
        }
    }

    pub fn cancel_download(&self, id: u32) {
        self.tabs.session.engine.cancel_download(id);
    }

    pub fn close_all(&self) {
        self.tabs.close_all();
    }

    pub fn highlight(&self, targets: Vec<(Handle, Rect)>) -> DropGuard {
        highlight::begin(self.tabs.clone(), targets)
    }

    pub fn handle(&self) -> Arc<PageHandle> {
        self.handle.clone()
    }

    /// What follows is the user's own doing, and needs no approval.
    fn by_user(&self) -> Rc<tab::Tab> {
        if self.is_in_reach(None) {
            self.tabs.interceptor.note_users_act();
        }
        self.tabs.front()
    }

    /// An agent that stays in its tab still has the page.
    fn leave_front(&self) {
        if !self.tabs.is_pinned() {
            self.by_user();
        }
    }

    /// Keeps the agent in the tab in front, whichever the user looks at next.
    pub fn pin(&self) {
        self.tabs.pin(Some(self.tabs.front().id));
    }

    /// Gives the tab that the agent has ended in.
    pub fn unpin(&self) -> u32 {
        let worked = self.tabs.worked().id;
        self.tabs.pin(None);
        worked
    }

    /// Whether the agent reaches this tab, or without an id the one in front.
    pub fn is_in_reach(&self, id: Option<u32>) -> bool {
        self.tabs.in_reach().iter().any(|tab| tab.id == id.unwrap_or(self.tabs.front().id))
    }
}
