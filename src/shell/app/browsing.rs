//! The browser's half of the window.

use std::process::{Command, Stdio};

use anyhow::Context;
use tokio::runtime::Handle;

use super::{App, FileUse};
use crate::demo::{self, DemoSite};
use crate::engine::{self, BrowserWindow, Desktop, TopLayer, WindowLayout};
use crate::language::tr;
use crate::page::{Raw, Rect};
use crate::shell::command::{Focus, NewMarkScope};
use crate::shell::error::WindowError;
use crate::shell::task_runner::Work;
use crate::shell::update::{LoadFailure, Notice, Topic, Update};
use crate::shell::{Start, WindowKind, address_bar};
use crate::webview::{PageState, ViewEvent};

/// A page chooses its title, and the window's own name must stay in sight.
const TITLE_CHARS: usize = 80;

impl App {
    pub fn open_start(&mut self, start: Start) {
        match start {
            Start::Blank => {}
            Start::Address(address) => self.open(&address, ""),
            Start::File(path) => self.take_files(FileUse::Open, vec![path]),
            Start::Demo => self.open_demo(0),
        }
    }

    /// In a tab of its own, so that neither the user nor an agent loses a page.
    pub(super) fn take_later_start(&mut self, start: Start) {
        let found = self.page.find_empty_tab();
        self.report(Topic::Tabs, &found);
        if found.is_ok() {
            self.open_start(start);
        }
        self.window.set_minimized(false);
        self.window.set_focus();
    }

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
            let sites = self.shared.demo_sites.borrow().clone();
            let titles = sites.iter().map(|site| site.title.as_str()).collect();
            self.ui.show(Update::Demo { titles, current, goal: &site.goal });
            self.focus(Focus::Agent);
        }
    }

    fn demo_site(&mut self, index: usize) -> anyhow::Result<DemoSite> {
        let mut sites = self.shared.demo_sites.borrow_mut();
        if sites.is_empty() {
            *sites = Handle::current().block_on(demo::start(demo::ANY_PORT))?;
        }
        sites.get(index).cloned().context("there is no such site")
    }

    /// A window of another kind is a process of its own, which shares no memory with this one.
    pub(super) fn start_again(&self, arguments: &[&str]) {
        let started = std::env::current_exe().and_then(|program| {
            Command::new(program).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).spawn()
        });
        let reaped = started.map(|mut window| std::thread::spawn(move || window.wait()));
        self.report(Topic::Tabs, &reaped.context(WindowError::NoWindow));
    }

    pub(super) fn open_in_other_browser(&self) {
        let address = address_bar::display(&self.page_state.url);
        let opened =
            if address.starts_with("http") { BrowserWindow::open_in_other_browser(&address) } else { Ok(false) };
        self.report(
            Topic::Address,
            &opened.and_then(|opened| opened.then_some(()).context(WindowError::NoOtherBrowser)),
        );
    }

    fn hide_pointed(&mut self, words: &Raw, area: Option<Rect>) {
        if self.runner.is_working() {
            return self.mailbox.notify(Notice::problem(Topic::Marks, tr!("preview-pause")));
        }
        match area {
            Some(area) => self.mark_area(area, NewMarkScope::Page),
            None => self.mark_word(words, NewMarkScope::Site),
        }
    }

    pub(super) fn find(&mut self, words: Option<Raw>, backwards: bool) {
        if let Some(words) = words {
            self.sought = words;
        }
        self.page.find(self.sought.expose(), backwards);
    }

    pub(super) fn on_view_event(&mut self, event: ViewEvent) {
        match event {
            ViewEvent::Changed(state) => self.take_page_state(*state),
            ViewEvent::Found(count) => self.ui.show(Update::Found { count }),
            ViewEvent::Download(download) => self.note_download(download),
            ViewEvent::SignedIn { origin, username, password } => self.offer_password(&origin, &username, &password),
            ViewEvent::HideWanted(words, area) => self.hide_pointed(&words, area),
            ViewEvent::AskedAbout(words) => {
                self.ui.show(Update::Quote { words: words.expose() });
                self.focus(Focus::Agent);
            }
            ViewEvent::FileDropped(file) => self.take_files(FileUse::Open, vec![file]),
            ViewEvent::ExportWanted(table, format) => self.export_table(table, format),
            ViewEvent::Pointed(link) => self.ui.show(Update::Pointed { link: &address_bar::display(&link) }),
            ViewEvent::Permission(None) => self.ui.show(Update::PermissionClosed),
            ViewEvent::Permission(Some(asked)) => {
                self.ui.show(Update::Permission {
                    id: asked.id,
                    origin: asked.origin.as_str(),
                    kind: asked.kind,
                    asker: asked.asker.as_deref(),
                });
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
            trackers: (self.preferences.settings.block_trackers && !state.origin.is_opaque())
                .then_some(&state.trackers),
            unblocked: !self.shared.session.blocks_on(state.origin.as_str()),
            lacks: state.lacks,
            accounts: self.profile.passwords.of(state.origin.as_str()).map(|saved| &*saved.username).collect(),
            is_demo: self.shared.is_demo(&state.url),
        });
        self.ui.show(Update::Tabs { tabs: &state.tabs });
        self.show_level();
        self.note_tabs();
    }

    pub(super) fn has_page(&self) -> bool {
        self.page_state.error.is_none() && !matches!(&*self.page_state.url, "" | "about:blank")
    }

    /// The interface draws the start page, a failed load and its own pages where the web page would be.
    pub(super) fn showing(&self) -> TopLayer {
        let is_in_use = self.runner.is_working() || self.preview.is_on();
        match (self.has_page() && !self.page_covered, is_in_use) {
            _ if engine::has_own_windows() => TopLayer::Interface,
            (true, _) => TopLayer::Page,
            (false, true) => TopLayer::InterfaceOverPage,
            (false, false) => TopLayer::Interface,
        }
    }
}
