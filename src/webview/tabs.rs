//! The open tabs. One shows at a time, and a tab that a page opens comes to the front.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::attendance::Attendance;
use super::frames::Frames;
use super::linux::{self, Container, Reply, View};
use super::tab::Tab;
use super::{PageState, TabState};
use crate::page::BrowserError;

const MOST_TABS: usize = 50;

pub struct Tabs {
    container: Container,
    /// The tab in front comes last, and the one that was in front before it next to last.
    open: RefCell<Vec<Rc<Tab>>>,
    last_id: Cell<u32>,
    frames: Rc<Frames>,
    pub attendance: Rc<Attendance>,
    on_change: Box<dyn Fn(PageState)>,
}

impl Tabs {
    pub fn new(container: &Container, on_change: Box<dyn Fn(PageState)>) -> anyhow::Result<Rc<Self>> {
        let (open, last_id, frames, attendance) = Default::default();
        let tabs = Rc::new(Self { container: container.clone(), open, last_id, frames, attendance, on_change });
        tabs.add(None)?;
        Ok(tabs)
    }

    /// A tab with an opener shares its cookies, and the two pages can talk, as sign-in windows must.
    pub fn add(self: &Rc<Self>, opener: Option<&Tab>) -> anyhow::Result<Rc<Tab>> {
        anyhow::ensure!(self.open.borrow().len() < MOST_TABS, "{MOST_TABS} tabs are open; close some");
        self.last_id.set(self.last_id.get() + 1);
        let view = View::new(&self.container, opener.map(|opener| &opener.view))?;
        let (top_frame, load, parents, last_snapshot, restless) = Default::default();
        let (id, frames, attendance) = (self.last_id.get(), self.frames.clone(), self.attendance.clone());
        let tab = Rc::new(Tab { id, view, frames, top_frame, load, attendance, parents, last_snapshot, restless });
        linux::connect(&tab, self);
        if opener.is_none() {
            linux::watch_downloads(&tab.view, &self.attendance);
        }
        self.open.borrow_mut().push(tab.clone());
        self.show_front();
        Ok(tab)
    }

    /// A message does not say which tab it comes from, so a new top frame goes to the tab that has just loaded it.
    pub fn receive(&self, message: &str, reply: Reply) {
        let Some((frame, address)) = self.frames.receive(message, reply) else { return };
        let fit = |tab: &Rc<Tab>| (tab.view.url() == address.expose(), tab.load.borrow().awaits_top, tab.id);
        let (vacant, settled): (Vec<_>, Vec<_>) = self.all().into_iter().partition(|tab| tab.top().is_none());
        if let Some(tab) = vacant.into_iter().max_by_key(fit).or_else(|| settled.into_iter().max_by_key(fit)) {
            tab.forget_top();
            tab.top_frame.set(Some(frame));
            tab.load.borrow_mut().awaits_top = false;
        }
    }

    pub fn front(&self) -> Rc<Tab> {
        self.open.borrow().last().expect("the last tab is never closed").clone()
    }

    /// In the order in which they were opened.
    pub fn all(&self) -> Vec<Rc<Tab>> {
        let mut all = self.open.borrow().clone();
        all.sort_by_key(|tab| tab.id);
        all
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

    pub fn close(&self, id: u32) -> bool {
        let Some(tab) = (self.all().len() > 1).then(|| self.take(id)).flatten() else { return false };
        tab.forget_top();
        tab.view.show(false);
        self.show_front();
        true
    }

    /// The page has closed itself, and its view is gone.
    pub fn closed_itself(self: &Rc<Self>, id: u32) {
        if self.all().len() == 1
            && let Ok(fresh) = self.add(None)
        {
            fresh.load.borrow_mut().failure = Some((String::new(), BrowserError::Gone));
        }
        self.close(id);
    }

    fn show_front(&self) {
        let front = self.front();
        self.all().iter().for_each(|tab| tab.view.show(tab.id == front.id));
        self.announce();
    }

    pub fn announce(&self) {
        let Some(front) = self.open.borrow().last().cloned() else { return };
        let describe = |tab: &Rc<Tab>| TabState { id: tab.id, title: tab.view.title(), active: tab.id == front.id };
        let failure = front.load.borrow().failure.clone();
        (self.on_change)(PageState {
            url: failure.as_ref().map_or_else(|| front.view.url(), |(url, _)| url.clone()),
            title: front.view.title(),
            loading: front.view.is_loading(),
            can_go_back: front.view.can_go(false),
            can_go_forward: front.view.can_go(true),
            error: failure.map(|(_, error)| error.to_string()),
            tabs: self.all().iter().map(describe).collect(),
        });
    }
}
