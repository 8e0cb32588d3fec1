//! The page's view, and `Browser` and `Actuator` on top of it.

use std::path::PathBuf;
use std::sync::Arc;

/// Sets up the environment that WebKit reads. Call it first, while the process has one thread.
pub fn prepare_process() {}

/// Fails with advice where there is no display.
pub fn event_loop<T: 'static>() -> anyhow::Result<tao::event_loop::EventLoop<T>> {
    Ok(tao::event_loop::EventLoopBuilder::with_user_event().build())
}

pub fn sandboxed() -> bool {
    false
}

/// Where cookies and site data go.
pub enum Profile {
    ThrowAway,
    Stored(PathBuf),
}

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
}

/// The page view. It lives on the main thread.
pub struct PageView {}

/// The agent's handle on the page view, for any thread.
pub struct RemotePage {}

impl PageView {
    pub fn new(
        container: &gtk::Box,
        profile: Profile,
        on_change: impl Fn(PageState) + 'static,
    ) -> anyhow::Result<Self> {
        Ok(Self {})
    }

    pub fn load(&self, url: &url::Url) {}
    pub fn back(&self) {}
    pub fn forward(&self) {}
    pub fn reload(&self) {}
    pub fn focus(&self) {}

    pub fn remote(&self) -> Arc<RemotePage> {
        Arc::new(RemotePage {})
    }
}
