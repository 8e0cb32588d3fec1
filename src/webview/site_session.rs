//! What the tabs of all windows share: the cookies and site data, and the blocking of trackers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use url::Url;

use crate::engine::Session;
use crate::page::is_on_site;
use crate::trackers::TrackerList;

pub struct SiteSession {
    pub(super) engine: Rc<dyn Session>,
    trackers: RefCell<Option<Arc<TrackerList>>>,
    pub blocks_trackers: Cell<bool>,
    pub unblocked_sites: RefCell<Vec<String>>,
}

impl SiteSession {
    pub fn new(engine: Rc<dyn Session>) -> Rc<Self> {
        let (trackers, blocks_trackers, unblocked_sites) = Default::default();
        Rc::new(Self { engine, trackers, blocks_trackers, unblocked_sites })
    }

    /// The open tabs take it up at `PageView::follow_blocking`.
    pub async fn use_tracker_list(&self, list: Arc<TrackerList>) -> anyhow::Result<()> {
        self.engine.use_tracker_list(list.clone()).await?;
        self.trackers.replace(Some(list));
        Ok(())
    }

    /// Close every tab first, since an open page would write its data again.
    pub fn clear(&self, done: impl FnOnce(anyhow::Result<()>) + Send + 'static) {
        self.unblocked_sites.take();
        self.engine.clear(Box::new(done));
    }

    /// So that no page has to wait for it.
    pub fn prepare_counting(&self) {
        if let Some(list) = self.trackers.borrow().clone().filter(|_| self.blocks_trackers.get()) {
            std::thread::spawn(move || {
                list.matcher();
            });
        }
    }

    pub fn blocks_on(&self, page: &str) -> bool {
        self.blocks_trackers.get() && !self.unblocked_sites.borrow().iter().any(|site| is_on_site(page, site))
    }

    pub(super) fn has_blocked(&self, url: &Url, kind: &str, page: &str) -> bool {
        self.blocks_on(page) && self.trackers.borrow().as_ref().is_some_and(|list| list.blocks(url, kind, page))
    }
}
