//! The browser's half of the window.

use anyhow::Context;
use tokio::runtime::Handle;

use super::App;
use crate::demo::{self, Site};
use crate::shell::address;
use crate::shell::strings::{text, text_with};
use crate::shell::update::{Focus, Notice, Tab, Topic, Update};

/// A page chooses its title, and the window's own name must stay in sight.
const TITLE_CHARS: usize = 80;

impl App {
    pub(super) fn open(&mut self, typed: &str) {
        let url = address::parse(typed);
        self.interface.show(Update::Notice(&Notice::of(Topic::Address, &url)));
        if let Ok(url) = url {
            self.page_state.url = url.to_string();
            self.page_state.error = None;
            self.page.load(&url);
            self.layout.show_page(true);
            self.page.focus();
        }
    }

    pub(super) fn open_demo(&mut self, current: usize) {
        let site = self.demo_site(current).context(text("demo.failed"));
        self.interface.show(Update::Notice(&Notice::of(Topic::Demo, &site)));
        if let Ok(site) = site {
            self.new_task();
            self.open(&site.url);
            let titles = self.demo_sites.iter().map(|site| site.title.as_str()).collect();
            self.interface.show(Update::Demo { titles, current, goal: &site.goal });
            self.focus(Focus::Agent);
        }
    }

    fn demo_site(&mut self, index: usize) -> anyhow::Result<Site> {
        if self.demo_sites.is_empty() {
            self.demo_sites = Handle::current().block_on(demo::start(demo::ANY_PORT))?;
        }
        self.demo_sites.get(index).cloned().context("there is no such site")
    }

    pub(super) fn show_page_state(&mut self) {
        let state = &self.page_state;
        let title: String = state.title.trim().chars().filter(|c| !c.is_control()).take(TITLE_CHARS).collect();
        self.window.set_title(&if title.is_empty() { text("app.name").into() } else { text_with("app.title", &title) });
        self.interface.show(Update::Page {
            address: &address::display(&state.url),
            loading: state.loading,
            can_go_back: state.can_go_back,
            can_go_forward: state.can_go_forward,
            error: state.error.as_deref(),
        });
        let tabs = state.tabs.iter().map(|tab| Tab { id: tab.id, title: &tab.title, active: tab.active }).collect();
        self.interface.show(Update::Tabs { tabs });
    }

    /// The interface draws the start page, a failed load and the enlarged picture where the page would be.
    /// A hidden page takes no input, so it is never hidden from an agent at work.
    pub(super) fn page_is_shown(&self) -> bool {
        let acting = self.conversation.is_working() && self.conversation.question.is_none();
        let loaded = self.page_state.error.is_none() && !matches!(&*self.page_state.url, "" | "about:blank");
        acting || (loaded && !self.page_covered)
    }
}
