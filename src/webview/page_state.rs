//! Tells the window of the tab in front, and of the list of all.

use super::tab::Tab;
use super::tabs::Tabs;
use super::window_updates::{PageState, Security, TabState, ViewEvent};
use crate::store::KeptTab;

impl Tabs {
    pub fn announce(&self) {
        let Some(front) = self.front_if_any() else { return };
        let describe = |(id, kept): (u32, Option<KeptTab>)| {
            let tab = self.with_id(id);
            let (url, title) =
                tab.as_deref().map(|tab| self.address_and_title(tab)).or(kept.map(|kept| (kept.url, kept.title)))?;
            let host = || Some(url::Url::parse(&url).ok()?.host_str()?.into());
            Some(TabState {
                id,
                title: Some(title).filter(|title| !title.trim().is_empty()).or_else(host).unwrap_or_default(),
                active: id == front.id,
                loading: tab.as_ref().is_some_and(|tab| tab.view.is_loading()),
                worked: self.is_pinned() && self.worked().id == id,
                has_come: tab.as_deref().is_some_and(has_come),
                url,
            })
        };
        let ((url, title), load) = (self.address_and_title(&front), front.load.borrow());
        let error = load.failure.clone().map(|(_, error)| error);
        let security = || Security::of(&url, load.is_mixed, front.view.has_trusted_certificate());
        let state = PageState {
            loading: front.view.is_loading(),
            progress: front.view.progress(),
            security: if has_come(&front) { security() } else { Security::Unknown },
            origin: Some(load.origin.clone()).filter(|_| error.is_none()).unwrap_or_default(),
            trackers: load.trackers.iter().cloned().collect(),
            lacks: load.lacks,
            zoom: front.view.zoom(),
            can_go_back: front.view.can_go(false) || (error.is_some() && front.top().is_some()),
            can_go_forward: front.view.can_go(true),
            lock: self.documents.lock_in(&front),
            tabs: self.strip.places().into_iter().filter_map(describe).collect(),
            url,
            title,
            error,
        };
        (self.tell)(ViewEvent::Changed(Box::new(state)));
    }

    /// A document's real name is only for the user, so it is not its frame's title.
    fn address_and_title(&self, tab: &Tab) -> (String, String) {
        let document = || Some(self.documents.in_frame(tab.top()?)?.real_name().expose().to_owned());
        match &tab.load.borrow().failure {
            Some((address, _)) => (address.clone(), String::new()),
            None => (tab.view.url(), document().unwrap_or_else(|| tab.view.title())),
        }
    }
}

/// Until a page has come, the view's address is one that nothing has yet vouched for.
fn has_come(tab: &Tab) -> bool {
    let load = tab.load.borrow();
    load.failure.is_none()
        && load.pending.is_none()
        && load.origin.as_str() == crate::page::Origin::of(&tab.view.url()).as_str()
}
