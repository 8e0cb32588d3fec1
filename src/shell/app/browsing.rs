//! The browser's half of the window.

use std::process::{Command, Stdio};

use anyhow::Context;
use tokio::runtime::Handle;

use super::{App, FileUse};
use crate::demo::{self, DemoSite};
use crate::documents::is_document;
use crate::engine::{TopLayer, WindowLayout};
use crate::language::tr;
use crate::page::Raw;
use crate::shell::command::Focus;
use crate::shell::error::WindowError;
use crate::shell::task_runner::Work;
use crate::shell::update::{LoadFailure, Notice, Topic, Update};
use crate::shell::{WindowKind, address_bar};
use crate::webview::{PageState, ViewEvent};

/// A page chooses its title, and the window's own name must stay in sight.
const TITLE_CHARS: usize = 80;

impl App {
    /// With an empty `search`, only an address is taken.
    pub fn open(&mut self, typed: &str, search: &str) {
        let url = address_bar::parse(typed, search);
        self.ui.show(Update::Notice(&Notice::of(Topic::Address, &url)));
        if let Ok(url) = url {
            self.page_state.url = url.to_string();
            self.page_state.error = None;
            self.page.load(&url);
            self.focus_page();
        }
    }

    pub(super) fn focus_page(&mut self) {
        let returns_to_question = self.page_covered && self.runner.question.is_some();
        self.uncover();
        self.layout.show(self.showing());
        match self.has_page() {
            _ if returns_to_question => self.focus(Focus::Agent),
            true => self.page.focus(),
            false => self.focus(Focus::Address),
        }
    }

    pub(super) fn uncover(&mut self) {
        self.page_covered = false;
        self.preview.end();
        self.ui.show(Update::Uncover);
    }

    pub(super) fn open_demo(&mut self, current: usize) {
        let site = self.demo_site(current).context(WindowError::DemoFailed);
        self.ui.show(Update::Notice(&Notice::of(Topic::Demo, &site)));
        if let Ok(site) = site {
            self.new_task();
            self.open(&site.url, "");
            let titles = self.demo_sites.iter().map(|site| site.title.as_str()).collect();
            self.ui.show(Update::Demo { titles, current, goal: &site.goal });
            self.focus(Focus::Agent);
        }
    }

    fn demo_site(&mut self, index: usize) -> anyhow::Result<DemoSite> {
        if self.demo_sites.is_empty() {
            self.demo_sites = Handle::current().block_on(demo::start(demo::ANY_PORT))?;
        }
        self.demo_sites.get(index).cloned().context("there is no such site")
    }

    /// It is a process of its own, which shares no memory with this one.
    pub(super) fn open_private_window(&self) {
        let started = std::env::current_exe().and_then(|program| {
            Command::new(program).arg("--private").stdin(Stdio::null()).stdout(Stdio::null()).spawn()
        });
        let reaped = started.map(|mut window| std::thread::spawn(move || window.wait()));
        self.report(Topic::Tabs, &reaped.context(WindowError::NoPrivateWindow));
    }

    pub(super) fn find(&mut self, words: Option<Raw>, backwards: bool) {
        if let Some(words) = words {
            self.sought = words;
        }
        self.page.find(self.sought.expose(), backwards);
    }

    pub(super) fn clear_browsing_data(&mut self) {
        // Saying that all is cleared would be false while another window holds the stored sign-ins.
        let done = if self.site_data.is_some() { "clearing-done" } else { "clearing-this-window" };
        self.new_task();
        self.forget_goals();
        let mailbox = self.mailbox.clone();
        self.page.clear_data(move |cleared| {
            mailbox.notify(if cleared.is_ok() {
                Notice::info(Topic::Sites, tr!(done))
            } else {
                Notice::of(Topic::Sites, &cleared)
            });
        });
    }

    pub(super) fn on_view_event(&mut self, event: ViewEvent) {
        match event {
            ViewEvent::Changed(state) => self.take_page_state(state),
            ViewEvent::Found(count) => self.ui.show(Update::Found { count }),
            ViewEvent::Download(download) => {
                self.ui.show(Update::Download { download: &download, is_document: is_document(download.name.as_ref()) })
            }
            ViewEvent::FileDropped(file) => self.take_files(FileUse::Open, vec![file]),
            ViewEvent::ExportWanted(table, format) => self.export_table(table, format),
            ViewEvent::Pointed(link) => self.ui.show(Update::Pointed { link: &address_bar::display(&link) }),
            ViewEvent::Permission(None) => self.ui.show(Update::PermissionClosed),
            ViewEvent::Permission(Some(asked)) => {
                self.ui.show(Update::Permission { id: asked.id, origin: asked.origin.as_str(), kind: asked.kind });
            }
        }
    }

    fn take_page_state(&mut self, state: PageState) {
        let front = |state: &PageState| state.tabs.iter().find(|tab| tab.active).map(|tab| tab.id);
        let old = std::mem::replace(&mut self.page_state, state);
        self.reading.take_if(|_| (self.page_state.loading && !old.loading) || front(&old) != front(&self.page_state));
        self.show_page_state();
        // The agent's own moves leave the keyboard where it is.
        let is_agents = self.runner.work().is_some_and(|work| work != Work::Recording) && self.page.is_in_reach(None);
        if is_agents && !self.runner.is_taken_over() {
            return;
        }
        if front(&old).is_some_and(|old| Some(old) != front(&self.page_state)) {
            self.focus_page();
        } else if self.preview.is_on() && old.loading && !self.page_state.loading {
            self.refresh_preview();
        }
    }

    pub(super) fn show_page_state(&mut self) {
        let state = &self.page_state;
        let title: String = state.title.trim().chars().filter(|c| !c.is_control()).take(TITLE_CHARS).collect();
        let name = tr!(if self.window_kind == WindowKind::Private { "app-private-name" } else { "app-name" });
        self.window.set_title(&if title.is_empty() { name } else { format!("{title} – {name}") });
        self.ui.show(Update::Page {
            address: &address_bar::display(&state.url),
            progress: state.loading.then_some(state.progress),
            security: state.security,
            zoom: state.zoom,
            can_go_back: state.can_go_back,
            can_go_forward: state.can_go_forward,
            bookmarked: self.is_bookmarked(),
            closed: self.is_site_closed(),
            failure: state.error.as_ref().map(LoadFailure::from),
            lock: state.lock,
        });
        self.ui.show(Update::Tabs { tabs: &state.tabs });
        self.show_level();
    }

    pub(super) fn has_page(&self) -> bool {
        self.page_state.error.is_none() && !matches!(&*self.page_state.url, "" | "about:blank")
    }

    /// The interface draws the start page, a failed load and its own pages where the web page would be.
    pub(super) fn showing(&self) -> TopLayer {
        let is_in_use = self.runner.is_working() || self.preview.is_on();
        match (self.has_page() && !self.page_covered, is_in_use) {
            (true, _) => TopLayer::Page,
            (false, true) => TopLayer::InterfaceOverPage,
            (false, false) => TopLayer::Interface,
        }
    }

    pub(super) fn is_bookmarked(&self) -> bool {
        let address = address_bar::display(&self.page_state.url);
        self.bookmarks.iter().any(|bookmark| bookmark.url == address)
    }

    pub(super) fn toggle_bookmark(&mut self) {
        let address = address_bar::display(&self.page_state.url);
        if self.is_bookmarked() {
            self.change_bookmarks(self.bookmarks_file.remove(&address));
        } else if address.starts_with("http") {
            let title = Some(self.page_state.title.trim()).filter(|title| !title.is_empty());
            self.change_bookmarks(self.bookmarks_file.add(title.unwrap_or(&address), &address));
        }
    }

    pub(super) fn change_bookmarks(&mut self, changed: anyhow::Result<()>) {
        self.show_bookmarks();
        self.report(Topic::Bookmarks, &changed);
        self.show_page_state();
    }

    pub(super) fn show_bookmarks(&mut self) {
        let loaded = self.bookmarks_file.load().and_then(|bookmarks| {
            self.bookmarks = bookmarks;
            Ok(self.menu.list_bookmarks(&self.bookmarks)?)
        });
        self.report(Topic::Bookmarks, &loaded);
        self.ui.show(Update::Bookmarks { bookmarks: &self.bookmarks });
    }
}
