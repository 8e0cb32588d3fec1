//! The tabs of a window, and `Browser` and `Actuator` on top of them. It knows the engine only as an `Engine`.

mod capture;
mod dialogs;
mod document_hosting;
mod document_viewer;
mod documents;
mod engine_events;
mod executor;
mod field_write;
mod frame_channel;
mod frame_content;
mod held_navigations;
mod highlight;
mod input;
mod interception;
mod load_state;
mod mask_alignment;
mod orders;
mod page_handle;
mod page_settling;
mod permissions;
mod recorder;
mod script_bundle;
mod subframes;
mod tab;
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
pub use page_handle::PageHandle;
use tabs::Tabs;
use tokio_util::sync::DropGuard;
pub use window_updates::{PageState, Security, TabState, ViewEvent};

use crate::engine::{Container, Engine, Outlines, View};
use crate::page::{Gesture, Handle, Raw, Rect};

const ZOOM_STEPS: [f64; 11] = [0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 3.0];

/// The page view. It lives on the main thread.
pub struct PageView {
    tabs: Rc<Tabs>,
    handle: Arc<PageHandle>,
    alignment: Rc<Alignment>,
    outlines: Outlines,
}

impl PageView {
    /// Cookies and site data are kept in `folder`. Without one, they end with the view.
    pub fn new(container: &Container, folder: Option<&Path>, tell: impl Fn(ViewEvent) + 'static) -> Self {
        let tabs = Tabs::new(container, folder, Rc::new(tell));
        let alignment = Rc::<Alignment>::default();
        let handle = Arc::new(PageHandle::serving(&tabs, alignment.clone()));
        Self { tabs, handle, alignment, outlines: View::outlines_over(container) }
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
        self.tabs.switch_to(id);
    }

    pub fn cycle_tabs(&self, by: isize) {
        self.leave_front();
        let (all, front) = (self.tabs.all(), self.tabs.front().id);
        let place = all.iter().position(|tab| tab.id == front).unwrap_or_default() as isize;
        self.tabs.switch_to(all[(place + by).rem_euclid(all.len() as isize) as usize].id);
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
        View::cancel_download(&self.tabs.session, id);
    }

    /// Closes every tab first, since an open page would write its data again.
    pub fn clear_data(&self, done: impl FnOnce(anyhow::Result<()>) + Send + 'static) {
        self.tabs.close_all();
        View::clear_session(&self.tabs.session, done);
    }

    pub fn highlight(&self, targets: Vec<(Handle, Rect)>) -> DropGuard {
        highlight::begin(self.tabs.clone(), self.outlines.clone(), targets)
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
