//! The open tabs. One shows at a time, and a tab that a page opens comes to the front.
//!
//! A tab and those that it opens are a family. The agent reaches one family and no other: that in front, or while it
//! works, the one that was in front when it began.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::document_viewer::DocumentSource;
use super::documents::Documents;
use super::frame_channel::{Frames, NewFrame, Received};
use super::injected_script::injected_script;
use super::interception::Interceptor;
use super::permissions::Permissions;
use super::recorder::Recorder;
use super::site_session::SiteSession;
use super::tab::{Tab, file_at};
use super::tab_strip::TabStrip;
use super::window_updates::ViewEvent;
use crate::engine::{Answer, Container, EngineEvent, EventHandler, Handling};
use crate::language::tr;
use crate::page::{BrowserError, FrameId, Raw};

const MOST_TABS: usize = 500;
/// A page cannot open another while so many have a page loaded.
const MOST_TABS_FOR_PAGES: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("tabs-too-many", most = _0))]
pub struct TooManyTabs(usize);

pub struct Tabs {
    container: Option<Container>,
    /// The tab in front comes last, and the one that was in front before it next to last.
    open: RefCell<Vec<Rc<Tab>>>,
    /// The addresses of the tabs that were closed, the latest last.
    closed: RefCell<Vec<String>>,
    pub strip: TabStrip,
    /// The tab that the agent stays in while the user looks at others.
    pinned: Cell<Option<u32>>,
    pub recorder: Recorder,
    pub session: Rc<SiteSession>,
    pub interceptor: Rc<Interceptor>,
    pub permissions: Permissions,
    pub documents: Documents,
    pub tell: Rc<dyn Fn(ViewEvent)>,
}

impl Tabs {
    pub fn new(container: Option<Container>, session: Rc<SiteSession>, tell: Rc<dyn Fn(ViewEvent)>) -> Rc<Self> {
        let tabs = Rc::new(Self {
            container,
            open: RefCell::default(),
            closed: RefCell::default(),
            strip: TabStrip::default(),
            pinned: Cell::new(None),
            recorder: Recorder::default(),
            session,
            interceptor: Rc::default(),
            permissions: Permissions::default(),
            documents: Documents::default(),
            tell,
        });
        tabs.push(None);
        tabs
    }

    /// A tab with an opener shares its process, and the two pages can talk, as sign-in windows must.
    pub fn add(self: &Rc<Self>, opener: Option<&Tab>) -> Result<Rc<Tab>, TooManyTabs> {
        match opener {
            Some(_) if self.open.borrow().len() >= MOST_TABS_FOR_PAGES => Err(TooManyTabs(MOST_TABS_FOR_PAGES)),
            _ if self.strip.ids().len() >= MOST_TABS => Err(TooManyTabs(MOST_TABS)),
            _ => Ok(self.push(opener)),
        }
    }

    pub fn add_behind(self: &Rc<Self>, url: &str) {
        let front = self.front().id;
        if let Ok(tab) = self.add(None) {
            tab.load_url(url);
        }
        self.switch_to(front);
        self.front().view.take_focus();
    }

    fn push(self: &Rc<Self>, opener: Option<&Tab>) -> Rc<Tab> {
        self.push_as(self.strip.add(), opener)
    }

    fn push_as(self: &Rc<Self>, id: u32, opener: Option<&Tab>) -> Rc<Tab> {
        let frames: Rc<Frames> = opener.map(|opener| opener.frames.clone()).unwrap_or_default();
        let tab = Rc::new_cyclic(|tab| {
            let handler = view_handler(Rc::downgrade(self), tab.clone(), frames.clone());
            let (engine, opener) = (&self.session.engine, opener.map(|opener| &*opener.view));
            let view = engine.new_view(self.container.as_ref(), opener, &injected_script(engine.bridge()), handler);
            Tab::new(id, view, frames, self.interceptor.clone())
        });
        self.open.borrow_mut().push(tab.clone());
        self.show_front();
        tab
    }

    /// `sender` is the message's tab, where the engine knows it.
    pub fn receive(self: &Rc<Self>, frames: &Rc<Frames>, sender: Option<u32>, message: &str, answer: Answer<String>) {
        let NewFrame { id, top, pdf } = match frames.receive(message, answer) {
            Some(Received::NewFrame(frame)) => frame,
            Some(Received::Gesture(frame, gesture)) if Rc::ptr_eq(frames, &self.worked().frames) => {
                return self.recorder.pass_on(&self.worked(), frame, &gesture);
            }
            Some(Received::Notice(frame, notice)) => return self.take_notice(frames, frame, notice),
            _ => return,
        };
        frames.note_tab(id, sender);
        self.recorder.enlist(frames, id);
        let tab = top.as_ref().and_then(|address| self.place_top_frame(frames, id, address));
        // The load of the empty document may have been given up, and a site's page have come in its place.
        let awaited = tab.as_ref().and_then(|tab| tab.awaited_file.take());
        if let Some(path) =
            awaited.filter(|path| top.and_then(|address| file_at(address.expose())).as_ref() == Some(path))
        {
            self.show_document(frames, id, DocumentSource::File(path));
        } else if let Some(address) = pdf {
            let name = tab.as_ref().and_then(|tab| tab.view.file_name());
            let body = tab.map(|tab| tab.view.take_pdf());
            self.show_document(frames, id, DocumentSource::Response { address, name, body });
        }
    }

    /// A message may name only its family, so a new top frame goes to the tab there that has just loaded it.
    fn place_top_frame(&self, frames: &Rc<Frames>, frame: FrameId, address: &Raw) -> Option<Rc<Tab>> {
        let fit = |tab: &Rc<Tab>| (tab.view.url() == address.expose(), tab.load.borrow().awaits_top, tab.id);
        let candidates = self.sharing(frames).into_iter().filter(|tab| frames.may_be_in(frame, tab.id));
        let (vacant, settled): (Vec<_>, Vec<_>) = candidates.partition(|tab| tab.top().is_none());
        let tab = vacant.into_iter().max_by_key(fit).or_else(|| settled.into_iter().max_by_key(fit))?;
        tab.forget_top();
        tab.top_frame.set(Some(frame));
        tab.load.borrow_mut().awaits_top = false;
        Some(tab)
    }

    pub fn is_front_empty(&self) -> bool {
        let front = self.front();
        matches!(&*front.view.url(), "" | "about:blank") && self.sharing(&front.frames).len() == 1 && !self.is_pinned()
    }

    /// A new one, unless the one in front is empty.
    pub fn empty_tab(self: &Rc<Self>) -> Result<Rc<Tab>, TooManyTabs> {
        if self.is_front_empty() { Ok(self.front()) } else { self.add(None) }
    }

    pub fn open_file(self: &Rc<Self>, url: &str) -> Result<(), TooManyTabs> {
        self.empty_tab()?.load_file(url);
        Ok(())
    }

    pub fn front(&self) -> Rc<Tab> {
        self.front_if_any().expect("there is always a tab")
    }

    /// There is none for a moment while the last one is replaced.
    pub fn front_if_any(&self) -> Option<Rc<Tab>> {
        self.open.borrow().last().cloned()
    }

    pub fn with_id(&self, id: u32) -> Option<Rc<Tab>> {
        self.open.borrow().iter().find(|tab| tab.id == id).cloned()
    }

    /// The one that the agent works in, or would.
    pub fn worked(&self) -> Rc<Tab> {
        self.pinned.get().and_then(|id| self.with_id(id)).unwrap_or_else(|| self.front())
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned.get().is_some()
    }

    pub fn pin(&self, id: Option<u32>) {
        if self.pinned.replace(id) != id {
            self.show_front();
        }
    }

    /// The agent goes to this tab. The user follows, unless they are looking at another family.
    pub fn work_in(&self, id: u32) {
        let is_watched = self.front().in_reach.get();
        self.pinned.update(|pinned| pinned.map(|_| id));
        if is_watched { self.switch_to(id) } else { self.show_front() }
    }

    /// For a page of the agent's family that opens another.
    pub fn add_opened(self: &Rc<Self>, opener: &Tab) -> Result<Rc<Tab>, TooManyTabs> {
        let (front, is_watched) = (self.front().id, self.front().in_reach.get());
        let opened = self.add(Some(opener))?;
        if opener.in_reach.get() {
            self.pinned.update(|pinned| pinned.map(|_| opened.id));
            self.switch_to(if is_watched { opened.id } else { front });
        }
        Ok(opened)
    }

    /// In the order in which they were opened.
    pub fn all(&self) -> Vec<Rc<Tab>> {
        let mut all = self.open.borrow().clone();
        all.sort_by_key(|tab| tab.id);
        all
    }

    /// The family of the worked tab.
    pub fn in_reach(&self) -> Vec<Rc<Tab>> {
        self.sharing(&self.worked().frames)
    }

    pub fn sharing(&self, frames: &Rc<Frames>) -> Vec<Rc<Tab>> {
        self.all().into_iter().filter(|tab| Rc::ptr_eq(&tab.frames, frames)).collect()
    }

    fn take(&self, id: u32) -> Option<Rc<Tab>> {
        let mut open = self.open.borrow_mut();
        open.iter().position(|tab| tab.id == id).map(|place| open.remove(place))
    }

    pub fn switch_to(&self, id: u32) {
        let Some(tab) = self.take(id) else { return };
        self.open.borrow_mut().push(tab);
        self.show_front();
    }

    /// As `switch_to`, and a tab of the last run gets its page now.
    pub fn wake(self: &Rc<Self>, id: u32) {
        match self.strip.wake(id) {
            Some(kept) => self.push_as(id, None).load_url(&kept.url),
            None => self.switch_to(id),
        }
    }

    /// The last tab leaves an empty one.
    pub fn close(self: &Rc<Self>, id: u32) {
        let was_in_front = self.front().id == id;
        self.closed.borrow_mut().extend(self.strip.wake(id).map(|kept| kept.url));
        let neighbour = self.strip.remove(id);
        let Some(tab) = self.take(id) else { return self.announce() };
        tab.forget_top();
        tab.view.show(false);
        self.closed.borrow_mut().extend(Some(tab.view.url()).filter(|url| url.starts_with("http")));
        let relative = self.open.borrow().iter().rfind(|other| Rc::ptr_eq(&other.frames, &tab.frames)).cloned();
        if self.pinned.get() == Some(id) {
            self.pinned.set(relative.as_ref().map(|relative| relative.id));
        }
        match relative.filter(|_| was_in_front) {
            Some(relative) => self.switch_to(relative.id),
            None if self.all().is_empty() => neighbour.map_or_else(|| drop(self.push(None)), |id| self.wake(id)),
            None => self.show_front(),
        }
    }

    pub fn close_all(self: &Rc<Self>) {
        self.strip.forget_sleeping();
        for tab in self.all() {
            self.close(tab.id);
        }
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
            let stand_in = self.push(None);
            stand_in.load.borrow_mut().failure = Some((String::new(), BrowserError::Gone));
            self.pinned.update(|pinned| pinned.map(|_| stand_in.id));
        }
        self.close(tab.id);
    }

    fn show_front(&self) {
        let (front, worked) = (self.front(), self.worked());
        for tab in self.all() {
            tab.view.show(tab.id == front.id || tab.id == worked.id);
            tab.in_reach.set(Rc::ptr_eq(&tab.frames, &worked.frames));
        }
        front.view.raise();
        self.withdraw_permission();
        self.announce();
    }

    pub fn withdraw_permission(&self) {
        if self.permissions.refuse() {
            (self.tell)(ViewEvent::Permission(None));
        }
    }
}

fn view_handler(tabs: Weak<Tabs>, tab: Weak<Tab>, frames: Rc<Frames>) -> EventHandler {
    Rc::new(move |event| match (tabs.upgrade(), tab.upgrade(), event) {
        (.., EngineEvent::FrameGone(message)) => {
            frames.forget_sender(&message);
            Handling::Taken
        }
        (Some(tabs), Some(tab), event) => tabs.on_engine_event(&tab, event),
        // The tabs that a closed one has opened still send their messages through it.
        (Some(tabs), None, EngineEvent::Message(message, answer)) => {
            tabs.receive(&frames, None, &message, answer);
            Handling::Taken
        }
        // A download outlasts its tab.
        (Some(tabs), None, event @ EngineEvent::DownloadChanged(_)) => tabs.on_engine_event(&tabs.front(), event),
        _ => Handling::Default,
    })
}
