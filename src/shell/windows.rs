//! The open windows, and which of them each message is for.

use std::rc::Rc;
use std::sync::Arc;

use muda::MenuEvent;
use tao::event_loop::EventLoopWindowTarget;
use tao::window::WindowId;

use super::app::App;
use super::command::Command;
use super::shared::Shared;
use super::update::{Notice, Topic};
use super::{Letter, Message, Start, WindowKind};

pub struct Windows {
    /// Never empty. The one that had the keyboard last comes last.
    all: Vec<App>,
    last_number: u32,
    shared: Rc<Shared>,
    pub have_ended: bool,
}

impl Windows {
    pub fn new(target: &EventLoopWindowTarget<Letter>, shared: Rc<Shared>, start: Start) -> anyhow::Result<Self> {
        let mailbox = shared.mailbox.clone();
        MenuEvent::set_event_handler(Some(Arc::new(move |event| mailbox.post(Message::Menu(event.id().clone())))));
        let mut first = App::new(target, shared.clone(), 1)?;
        first.open_start(start);
        Ok(Self { all: vec![first], last_number: 1, shared, have_ended: false })
    }

    pub fn receive(&mut self, target: &EventLoopWindowTarget<Letter>, window: Option<u32>, message: Message) {
        let is_meant = |app: &App| match &message {
            Message::Menu(item) => app.has_menu_item(item),
            _ => window.is_none_or(|number| number == app.number),
        };
        let Some(at) = self.all.iter().rposition(is_meant) else { return };
        match message {
            Message::Command(Command::Quit) => self.have_ended = true,
            Message::Command(Command::CloseWindow) => self.close(self.all[at].window_id()),
            Message::Command(Command::NewWindow) if self.shared.window_kind == WindowKind::Everyday => {
                self.last_number += 1;
                let opened = App::new(target, self.shared.clone(), self.last_number).map(|app| self.all.push(app));
                self.shared.mailbox.notify(Notice::of(Topic::Tabs, &opened));
            }
            Message::Models(state) => {
                self.shared.models.borrow_mut().state = state;
                self.all.iter_mut().for_each(App::show_models);
            }
            Message::SharedChanged => self.all.iter_mut().for_each(|app| app.receive(Message::SharedChanged)),
            Message::Command(Command::ClearBrowsingData) => {
                self.all.iter_mut().for_each(App::leave_all_sites);
                self.all[at].receive(message);
            }
            message => self.all[at].receive(message),
        }
    }

    pub fn return_to(&mut self, window: WindowId) {
        self.all.sort_by_key(|app| app.window_id() == window);
        if let Some(front) = self.all.last_mut() {
            front.receive(Message::Returned);
        }
    }

    /// The tabs of the last one come back at the next start.
    pub fn close(&mut self, window: WindowId) {
        let Some(at) = self.all.iter().position(|app| app.window_id() == window) else { return };
        self.have_ended |= self.all.len() == 1;
        if !self.have_ended {
            let app = self.all.remove(at);
            let number = app.number;
            self.shared.memory.run(move |memory| memory.keep_tabs(number, Vec::new(), false));
            app.close();
        }
    }

    pub fn end(self) {
        self.all.into_iter().for_each(App::close);
        self.shared.memory.flush();
    }
}
