//! What a frame tells without being asked, and what becomes of it.

use std::rc::Rc;

use url::Url;

use super::frame_channel::Frames;
use super::orders::FrameNotice;
use super::tabs::Tabs;
use super::window_updates::ViewEvent;
use crate::page::{FrameId, Origin};

/// On one page.
const MOST_TRACKERS_LISTED: usize = 200;

impl Tabs {
    pub fn take_notice(&self, frames: &Rc<Frames>, frame: FrameId, notice: FrameNotice) {
        // A child frame does not say which tab of its family it is in.
        let Some(tab) =
            self.sharing(frames).into_iter().max_by_key(|tab| (tab.top() == Some(frame), tab.id == self.front().id))
        else {
            return;
        };
        let mut load = tab.load.borrow_mut();
        match notice {
            FrameNotice::Pointed(pointed) => return drop(tab.pointed.replace(Some((frame, pointed)))),
            FrameNotice::SignIn { origin, username, password } => {
                let origin = Origin::of(origin.expose());
                if origin.matches(&load.origin) {
                    (self.tell)(ViewEvent::SignedIn { origin, username, password });
                }
                return;
            }
            FrameNotice::Unloaded { url, kind } => {
                let is_new = |url: &Url| {
                    load.trackers.len() < MOST_TRACKERS_LISTED
                        && url.host_str().is_some_and(|host| !load.trackers.contains(host))
                };
                let is_blocked = |url: &Url| self.session.has_blocked(url, &kind, load.origin.as_str());
                let Some(url) = Url::parse(url.expose()).ok().filter(is_new).filter(is_blocked) else { return };
                load.trackers.extend(url.host_str().map(String::from));
            }
            FrameNotice::Lacks { feature } => load.lacks = Some(feature),
            FrameNotice::FormSent(form) => return frames.note_form(form),
            FrameNotice::PlainForm => load.is_mixed = true,
        }
        drop(load);
        self.announce();
    }
}
