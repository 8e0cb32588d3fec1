//! The open tabs. One shows at a time, and a tab that a page opens comes to the front.
//!
//! A tab and those that it opens are a family. The agent reaches the family in front, and no other.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::frame_channel::Frames;
use super::interception::Interceptor;
use super::linux::{self, Container, Downloader, MessageReply, Permissions, Session, View};
use super::mask_alignment::Alignment;
use super::state::{PageState, Security, TabState, ViewEvent};
use super::tab::Tab;
use crate::language::say;
use crate::page::BrowserError;

const MOST_TABS: usize = 50;

pub struct Tabs {
    container: Container,
    /// The tab in front comes last, and the one that was in front before it next to last.
    open: RefCell<Vec<Rc<Tab>>>,
    /// The addresses of the tabs that were closed, the latest last.
    closed: RefCell<Vec<String>>,
    last_id: Cell<u32>,
    pub session: Session,
    pub alignment: Alignment,
    pub interceptor: Rc<Interceptor>,
    pub permissions: Permissions,
    pub downloads: Rc<Downloader>,
    pub tell: Rc<dyn Fn(ViewEvent)>,
}

impl Tabs {
    pub fn new(container: &Container, session: Session, tell: Rc<dyn Fn(ViewEvent)>) -> Rc<Self> {
        let (open, closed, last_id, alignment, interceptor, permissions) = Default::default();
        let (container, downloads) = (container.clone(), Downloader::new(&session, &interceptor, tell.clone()));
        let tabs = Rc::new(Self {
            container,
            open,
            closed,
            last_id,
            session,
            alignment,
            interceptor,
            permissions,
            downloads,
            tell,
        });
        tabs.push(None);
        tabs
    }

    /// A tab with an opener shares its process, and the two pages can talk, as sign-in windows must.
    pub fn add(self: &Rc<Self>, opener: Option<&Tab>) -> anyhow::Result<Rc<Tab>> {
        anyhow::ensure!(self.open.borrow().len() < MOST_TABS, say("There are 50 tabs already. Close some first."));
        Ok(self.push(opener))
    }

    pub fn add_behind(self: &Rc<Self>, url: &str) {
        let front = self.front().id;
        self.add(None).inspect(|tab| tab.load_url(url)).ok();
        self.switch_to(front);
        self.front().view.take_focus();
    }

    fn push(self: &Rc<Self>, opener: Option<&Tab>) -> Rc<Tab> {
        self.last_id.update(|id| id + 1);
        let (id, interceptor) = (self.last_id.get(), self.interceptor.clone());
        let view = View::new(&self.container, &self.session, opener.map(|opener| &opener.view));
        let frames = opener.map(|opener| opener.frames.clone()).unwrap_or_default();
        let (top_frame, load, parents, last_snapshot, unstable, in_reach) = Default::default();
        let tab =
            Rc::new(Tab { id, view, frames, top_frame, load, interceptor, parents, last_snapshot, unstable, in_reach });
        linux::connect(&tab, self);
        self.open.borrow_mut().push(tab.clone());
        self.show_front();
        tab
    }

    /// A message names only its family, so a new top frame goes to the tab there that has just loaded it.
    pub fn receive(&self, frames: &Rc<Frames>, message: &str, reply: MessageReply) {
        let Some((frame, address)) = frames.receive(message, reply) else { return };
        let fit = |tab: &Rc<Tab>| (tab.view.url() == address.expose(), tab.load.borrow().awaits_top, tab.id);
        let (vacant, settled): (Vec<_>, Vec<_>) = self.sharing(frames).into_iter().partition(|tab| tab.top().is_none());
        if let Some(tab) = vacant.into_iter().max_by_key(fit).or_else(|| settled.into_iter().max_by_key(fit)) {
            tab.forget_top();
            tab.top_frame.set(Some(frame));
            tab.load.borrow_mut().awaits_top = false;
        }
    }

    pub fn front(&self) -> Rc<Tab> {
        self.open.borrow().last().expect("there is always a tab").clone()
    }

    /// In the order in which they were opened.
    pub fn all(&self) -> Vec<Rc<Tab>> {
        let mut all = self.open.borrow().clone();
        all.sort_by_key(|tab| tab.id);
        all
    }

    /// The family in front.
    pub fn in_reach(&self) -> Vec<Rc<Tab>> {
        self.sharing(&self.front().frames)
    }

    fn sharing(&self, frames: &Rc<Frames>) -> Vec<Rc<Tab>> {
        self.all().into_iter().filter(|tab| Rc::ptr_eq(&tab.frames, frames)).collect()
    }

    fn take(&self, id: u32) -> Option<Rc<Tab>> {
        let mut open = self.open.borrow_mut();
        open.iter().position(|tab| tab.id == id).map(|place| open.remove(place))
    }

    pub fn switch_to(&self, id: u32) -> bool {
        let Some(tab) = self.take(id) else { return false };
        self.open.borrow_mut().push(tab);
        self.show_front();
        true
    }

    /// The last tab leaves an empty one.
    pub fn close(self: &Rc<Self>, id: u32) {
        let was_in_front = self.front().id == id;
        let Some(tab) = self.take(id) else { return };
        tab.forget_top();
        tab.view.show(false);
        self.closed.borrow_mut().extend(Some(tab.view.url()).filter(|url| url.starts_with("http")));
        let relative = self.open.borrow().iter().rfind(|other| Rc::ptr_eq(&other.frames, &tab.frames)).cloned();
        match relative.filter(|_| was_in_front) {
            Some(relative) => drop(self.switch_to(relative.id)),
            None if self.all().is_empty() => drop(self.push(None)),
            None => self.show_front(),
        }
    }

    pub fn close_all(self: &Rc<Self>) {
        self.all().iter().for_each(|tab| self.close(tab.id));
        self.closed.take();
    }

    pub fn reopen(self: &Rc<Self>) -> anyhow::Result<()> {
        let Some(url) = self.closed.borrow().last().cloned() else { return Ok(()) };
        self.add(None)?.load_url(&url);
        self.closed.borrow_mut().pop();
        Ok(())
    }

    /// The page has closed itself. An agent at work must not find another family in its place.
    pub fn closed_itself(self: &Rc<Self>, tab: &Tab) {
        if tab.is_intercepted() && self.in_reach().len() == 1 {
            self.push(None).load.borrow_mut().failure = Some((String::new(), BrowserError::Gone));
        }
        self.close(tab.id);
    }

    fn show_front(&self) {
        let front = self.front();
        for tab in self.all() {
            tab.view.show(tab.id == front.id);
            tab.in_reach.set(Rc::ptr_eq(&tab.frames, &front.frames));
        }
        self.withdraw_permission();
        self.announce();
    }

    pub fn withdraw_permission(&self) {
        if self.permissions.refuse() {
            (self.tell)(ViewEvent::Permission(None));
        }
    }

    pub fn announce(&self) {
        let Some(front) = self.open.borrow().last().cloned() else { return };
        let describe = |tab: &Rc<Tab>| {
            let title = Some(tab.view.title()).filter(|title| !title.trim().is_empty());
            let failed = tab.load.borrow().failure.clone().map(|(address, _)| address);
            let address = failed.clone().unwrap_or_else(|| tab.view.url());
            let title = title.filter(|_| failed.is_none());
            let title = title.or_else(|| Some(url::Url::parse(&address).ok()?.host_str()?.into()));
            TabState {
                id: tab.id,
                title: title.unwrap_or_default(),
                active: tab.id == front.id,
                loading: tab.view.is_loading(),
            }
        };
        let (failed_url, error) = front.load.borrow().failure.clone().unzip();
        // Until a page has come, the address bar shows one that nothing has yet vouched for.
        let has_come = error.is_none() && front.load.borrow().pending.is_none();
        (self.tell)(ViewEvent::Changed(PageState {
            url: failed_url.unwrap_or_else(|| front.view.url()),
            title: front.view.title(),
            loading: front.view.is_loading(),
            progress: front.view.progress(),
            security: if has_come { front.view.security(front.load.borrow().is_mixed) } else { Security::Unknown },
            zoom: front.view.zoom(),
            can_go_back: front.view.can_go(false) || (error.is_some() && front.top().is_some()),
            can_go_forward: front.view.can_go(true),
            error,
            tabs: self.all().iter().map(describe).collect(),
        }));
    }
}
