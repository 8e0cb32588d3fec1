//! The page's view, and `Browser` and `Actuator` on top of it. Everything specific to a platform is in `linux`.

mod act;
mod attendance;
mod capture;
mod frames;
mod linux;
mod reading;
mod remote;
mod script;
mod settle;
mod tab;
mod tabs;
mod target;
mod write;

use std::rc::Rc;
use std::sync::Arc;

pub use linux::{Layout, bare_window, event_loop, prepare_process, sandboxed};
pub use remote::RemotePage;
use tabs::Tabs;

/// What the address bar shows.
#[derive(Clone, Default)]
pub struct PageState {
    pub url: String,
    pub title: String,
    pub loading: bool,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    /// Why the last load failed, with the way to mend it.
    pub error: Option<String>,
    pub tabs: Vec<TabState>,
}

#[derive(Clone)]
pub struct TabState {
    pub id: u32,
    pub title: String,
    pub active: bool,
}

/// The page view. It lives on the main thread.
pub struct PageView {
    tabs: Rc<Tabs>,
    remote: Arc<RemotePage>,
}

impl PageView {
    pub fn new(container: &linux::Container, on_change: impl Fn(PageState) + 'static) -> anyhow::Result<Self> {
        let tabs = Tabs::new(container, Box::new(on_change))?;
        Ok(Self { remote: Arc::new(RemotePage::serving(&tabs)), tabs })
    }

    pub fn load(&self, url: &url::Url) {
        self.by_user().load_url(url.as_str());
    }

    pub fn back(&self) {
        self.by_user().view.go(false);
    }

    pub fn forward(&self) {
        self.by_user().view.go(true);
    }

    pub fn reload(&self) {
        let tab = self.by_user();
        let failed = tab.load.borrow_mut().failure.take();
        match failed {
            Some((url, _)) => tab.load_url(&url),
            None => tab.view.reload(),
        }
    }

    pub fn focus(&self) {
        self.tabs.front().view.take_focus();
    }

    pub fn switch_tab(&self, id: u32) {
        self.tabs.switch_to(id);
    }

    pub fn close_tab(&self, id: u32) {
        self.tabs.close(id);
    }

    pub fn remote(&self) -> Arc<RemotePage> {
        self.remote.clone()
    }

    /// What follows is the user's own doing, and needs no approval.
    fn by_user(&self) -> Rc<tab::Tab> {
        self.tabs.attendance.acted.set(None);
        self.tabs.front()
    }
}
