//! What the window remembers of the user's browsing: visits, tabs and bookmarks. No task is ever given any of it.

use std::collections::HashMap;

use super::App;
use crate::language::tr;
use crate::shell::profile_worker::ProfileOp;
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{Message, WindowKind, address_bar};
use crate::store::{Bookmarks, KeptTab, KeptTabs, ProfileError, Visit};

const MOST_SUGGESTIONS: usize = 8;
const MOST_PAGES_SHOWN: usize = 300;
/// Some pages keep a clock or a count in their title.
const MOST_TITLES: u32 = 3;

#[derive(Default)]
pub struct NotedTabs {
    /// By the tabs' ids: the address, its title, and how many it has had.
    visits: HashMap<u32, (String, String, u32)>,
    /// With whether the last run's were among them.
    kept: (Vec<KeptTab>, bool),
}

impl App {
    pub(super) fn note_tabs(&mut self) {
        let (settings, tabs) = (&self.preferences.settings, &self.page_state.tabs);
        let NotedTabs { visits, kept } = &mut self.noted_tabs;
        visits.retain(|id, _| tabs.iter().any(|tab| tab.id == *id));
        // The demonstration's addresses end with the program.
        let lasting = || tabs.iter().filter(|tab| is_lasting(&tab.url) && !self.shared.is_demo(&tab.url));
        let mut has_news = false;
        for tab in lasting().filter(|tab| tab.has_come && tab.url.starts_with("http")) {
            let (url, title, titles) = visits.entry(tab.id).or_default();
            let is_new = *url != tab.url;
            if is_new || (*title != tab.title && *titles < MOST_TITLES) {
                (*url, *title, *titles, has_news) =
                    (tab.url.clone(), tab.title.clone(), if is_new { 0 } else { *titles + 1 }, true);
                let (url, title, time) = (address_bar::display(url), title.clone(), chrono::Utc::now().timestamp());
                if settings.remember_history && self.window_kind == WindowKind::Everyday {
                    self.shared
                        .memory
                        .run(move |memory| memory.history.note(Visit { url, title, time, count: is_new.into() }));
                }
            }
        }
        let as_kept = lasting().filter(|_| settings.restore_tabs).map(|tab| KeptTab {
            url: address_bar::display(&tab.url),
            title: tab.title.clone(),
            is_in_front: tab.active,
        });
        let (now, has_restored) = (as_kept.collect::<Vec<_>>(), self.shared.has_restored.get());
        let is_as_it_was =
            now.iter().map(|tab| (&tab.url, tab.is_in_front)).eq(kept.0.iter().map(|tab| (&tab.url, tab.is_in_front)));
        if has_news || !is_as_it_was || has_restored != kept.1 {
            *kept = (now.clone(), has_restored);
            let number = self.number;
            self.shared.memory.run(move |memory| memory.keep_tabs(number, now, has_restored));
        }
    }

    pub(super) fn take_last_run(&mut self, kept: Result<KeptTabs, ProfileError>) {
        self.shared.awaits_passphrase.set(matches!(kept, Err(ProfileError::Locked | ProfileError::NoKeyring)));
        match kept {
            Ok(KeptTabs { tabs, unblocked_sites }) => {
                self.shared.session.unblocked_sites.borrow_mut().extend(unblocked_sites);
                self.page.restore(if self.preferences.settings.restore_tabs { tabs } else { Vec::new() });
                self.mailbox.post(Message::Restored);
            }
            Err(ProfileError::Locked | ProfileError::NoKeyring) => {}
            Err(error) => self.mailbox.notify(Notice::problem(Topic::History, tr!("history-unkept", cause = error))),
        }
        self.mailbox.post(Message::SharedChanged);
    }

    pub(super) fn suggest(&self, typed: String) {
        let (bookmarks, mailbox) = (self.profile.bookmarks.clone(), self.mailbox.clone());
        self.shared.memory.run(move |memory| {
            let pages = memory.history.suggest(&typed, &bookmarks, chrono::Utc::now().timestamp(), MOST_SUGGESTIONS);
            mailbox.post(Message::Suggestions(typed, pages));
        });
    }

    pub(super) fn search_history(&self, words: String) {
        let mailbox = self.mailbox.clone();
        self.shared.memory.run(move |memory| {
            let pages = memory.history.latest(&words, MOST_PAGES_SHOWN);
            mailbox.post(Message::History(words, pages));
        });
    }

    pub(super) fn show_history(&mut self, words: &str, pages: &[Visit]) {
        self.ui.show(Update::History { words, pages, more: pages.len() == MOST_PAGES_SHOWN });
    }

    /// Without an address, all of them.
    pub(super) fn forget_visits(&self, url: Option<String>) {
        self.shared.memory.run(move |memory| {
            let forgotten = match url {
                Some(url) => memory.history.forget(&url),
                None => memory.erase_history(),
            };
            memory.report(forgotten);
        });
    }

    /// Each window does this before the browsing data is cleared.
    pub fn leave_all_sites(&mut self) {
        self.new_task();
        self.forget_goals();
        self.close_password_offer();
        self.page.close_all();
    }

    pub(super) fn clear_browsing_data(&mut self) {
        self.shared.downloads.take();
        let mailbox = self.mailbox.clone();
        self.shared.session.clear(move |cleared| mailbox.post(Message::SitesCleared(cleared)));
    }

    /// By now the closed tabs have told their last.
    pub(super) fn clear_memory(&self, sites_cleared: anyhow::Result<()>) {
        // Saying that all is cleared would be false while another copy holds the stored sign-ins.
        let done = if self.shared.site_data.is_some() { "clearing-done" } else { "clearing-this-window" };
        let mailbox = self.mailbox.clone();
        self.shared.memory.run(move |memory| {
            mailbox.notify(Notice::of_either(Topic::Sites, &sites_cleared.and(memory.erase()), tr!(done)))
        });
    }

    pub(super) fn is_bookmarked(&self) -> bool {
        let address = address_bar::display(&self.page_state.url);
        self.profile.bookmarks.iter().any(|bookmark| bookmark.url == address)
    }

    pub(super) fn toggle_bookmark(&self) {
        let address = address_bar::display(&self.page_state.url);
        if self.is_bookmarked() {
            self.remove_bookmark(address);
        } else if address.starts_with("http") {
            let title =
                Some(self.page_state.title.trim()).filter(|title| !title.is_empty()).unwrap_or(&address).to_owned();
            self.profile.worker.run(ProfileOp::Bookmark, move |file| Bookmarks::beside(file).add(&title, &address));
        }
    }

    pub(super) fn remove_bookmark(&self, url: String) {
        self.profile.worker.run(ProfileOp::Bookmark, move |file| Bookmarks::beside(file).remove(&url));
    }

    /// Where there is no key, they stay as they are.
    pub(super) fn encrypt_bookmarks(&self) {
        if self.window_kind == WindowKind::Everyday
            && Bookmarks::beside(&self.shared.settings_file.profile).are_readable()
        {
            self.profile.worker.run(ProfileOp::Load, |file| Bookmarks::beside(file).encrypt());
        }
    }

    /// The bookmarks, and the accounts that have a password.
    pub(super) fn show_kept(&mut self) {
        if let Err(error) = self.menu.list_bookmarks(&self.profile.bookmarks) {
            tracing::error!("the Bookmarks menu cannot be updated: {error}");
        }
        self.ui.show(Update::Bookmarks { bookmarks: &self.profile.bookmarks });
        let passwords = &self.profile.passwords;
        let accounts = passwords.saved.iter().map(|saved| (&*saved.origin, &*saved.username)).collect();
        self.ui.show(Update::Passwords { accounts, never: &passwords.never });
    }
}

fn is_lasting(address: &str) -> bool {
    ["http:", "https:", "file:"].iter().any(|scheme| address.starts_with(scheme))
}
