//! The window's parts, and which of them each message is for.

mod browsing;
mod task;

use std::sync::Arc;

use tao::dpi::LogicalSize;
use tao::event_loop::EventLoop;
use tao::window::{Window, WindowBuilder};

use super::command::Command;
use super::conversation::{Conversation, Report};
use super::interface::Interface;
use super::menu::MenuBar;
use super::models::Models;
use super::preferences::Preferences;
use super::strings::text;
use super::update::{Focus, Notice, Topic, Update};
use super::{Mailbox, Message, connections};
use crate::agent::{Halt, Receipt};
use crate::demo::Site;
use crate::guard::Mode;
use crate::webview::{self, Layout, PageState, PageView};

const SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(800.0, 560.0);

pub struct App {
    conversation: Conversation,
    last_receipt: Option<Arc<Receipt>>,
    models: Models,
    preferences: Preferences,
    /// Empty until the demonstration is first opened.
    demo_sites: Vec<Site>,
    page: PageView,
    page_state: PageState,
    page_covered: bool,
    interface: Interface,
    menu: MenuBar,
    layout: Layout,
    /// After the views, so that it is dropped after them.
    window: Window,
    mailbox: Mailbox,
}

impl App {
    pub fn new(event_loop: &EventLoop<Message>, mailbox: Mailbox, mode: Option<Mode>) -> anyhow::Result<Self> {
        let preferences = Preferences::load(mailbox.clone(), mode)?;
        let window = build_window(event_loop)?;
        let menu = MenuBar::new(mailbox.clone())?;
        let layout = Layout::new(&window, &menu.menu)?;
        let interface = Interface::new(&layout, mailbox.clone())?;
        let page = PageView::new(layout.page_container(), {
            let mailbox = mailbox.clone();
            move |state| mailbox.post(Message::Page(state))
        })?;
        let models = Models::start(mailbox.clone())?;
        if !webview::sandboxed() {
            mailbox.post(Message::Notice(Notice::news(Topic::Sandbox, text("sandbox.off").into())));
        }
        let controls = preferences.controls.subscribe();
        Ok(Self {
            conversation: Conversation::new(page.remote(), models.detector(), controls, mailbox.clone()),
            last_receipt: None,
            models,
            preferences,
            demo_sites: Vec::new(),
            page,
            page_state: PageState::default(),
            page_covered: false,
            interface,
            menu,
            layout,
            window,
            mailbox,
        })
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Command(command) => self.obey(command),
            Message::Page(state) => {
                self.page_state = state;
                self.show_page_state();
            }
            Message::Models(state) => {
                self.interface.show(Update::Models(&state));
                self.models.state = state;
            }
            Message::Task(task, report) if self.conversation.is_current(task) => self.follow(report),
            Message::Task(_, Report::Relayed(.., reply)) => drop(reply.send(Err(Halt::Busy))),
            Message::Task(..) => {}
            Message::Call(call) => self.relay(call),
            Message::Choices(enquiry, choices) => {
                self.preferences.take_choices(enquiry, choices);
                self.show_preferences();
            }
            Message::Connection(progress) => {
                self.interface.show(Update::Connection(&progress));
                if matches!(progress.stage, connections::Stage::Testing) {
                    self.preferences.reload();
                    self.show_preferences();
                }
            }
            Message::Notice(notice) => self.interface.show(Update::Notice(&notice)),
        }
        self.menu.stop.set_enabled(self.conversation.is_working());
        self.menu.settings.set_enabled(!self.conversation.is_working());
        self.menu.resume.set_enabled(self.conversation.is_resumable());
        self.layout.show_page(self.page_is_shown());
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Ready => self.begin(),
            Command::PlacePage { top, right, window_width } => self.layout.place_page(top, right, window_width),
            Command::CoverPage { covered } => self.page_covered = covered,

            Command::Open { address } => self.open(&address),
            Command::OpenDemo { site } => self.open_demo(site),
            Command::Back => self.page.back(),
            Command::Forward => self.page.forward(),
            Command::Reload => self.page.reload(),
            Command::SwitchTab { id } => self.page.switch_tab(id),
            Command::CloseTab { id } => self.page.close_tab(id),
            Command::FocusAddress => self.focus(Focus::Address),
            Command::FocusAgent => self.focus(Focus::Agent),
            Command::FocusPage => self.page.focus(),

            Command::Pursue { goal } => self.work(Some(goal)),
            Command::Resume => self.work(None),
            Command::Stop => self.conversation.stop(),
            Command::NewTask => self.new_task(),
            Command::Answer { question, agreed, value } => self.answer(question, agreed, value),

            Command::SetModel { id } => {
                self.preferences.set_model(&id);
                self.show_preferences();
            }
            Command::SetMode { mode } => {
                self.preferences.set_mode(mode);
                self.show_preferences();
            }
            Command::RefreshChoices => self.preferences.reload(),
            Command::OpenSettings if self.conversation.is_working() => {}
            Command::OpenSettings => {
                self.interface.focus();
                self.interface.show(Update::Settings { connections: connections::list(&self.preferences.setup) });
            }
            Command::Connect { id, entered } => {
                connections::connect(&id, entered, self.preferences.file.clone(), self.mailbox.clone());
            }
            Command::FetchModels => {
                self.models.fetch_again();
                self.interface.show(Update::Models(&self.models.state));
            }
            Command::SaveReceipt => self.save_receipt(),
            // The event loop sees to it.
            Command::Quit => {}
        }
    }

    fn begin(&mut self) {
        if !self.interface.begin() {
            // The conversation went with the old view, and no task may run unseen.
            self.page_covered = false;
            self.new_task();
        }
        self.show_preferences();
        self.show_page_state();
        self.interface.show(Update::Models(&self.models.state));
        self.focus(if self.page_state.url.is_empty() { Focus::Address } else { Focus::Agent });
    }

    fn focus(&mut self, on: Focus) {
        self.interface.focus();
        self.interface.show(Update::Focus { on });
    }

    fn show_preferences(&mut self) {
        let controls = self.preferences.controls.borrow();
        let chosen = controls.planner.choice();
        if let Err(error) = self.menu.show(&self.preferences.choices, &chosen, controls.mode) {
            eprintln!("privis: the Model menu cannot be updated: {error}");
        }
        self.interface.show(Update::Preferences { planner: &chosen.title, local: chosen.local, mode: controls.mode });
    }
}

fn build_window(event_loop: &EventLoop<Message>) -> anyhow::Result<Window> {
    let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = screen.map_or(SIZE, |screen| screen.size().to_logical(screen.scale_factor()));
    let builder = WindowBuilder::new()
        .with_title(text("app.name"))
        .with_inner_size(LogicalSize::new(SIZE.width.min(screen.width), SIZE.height.min(screen.height)))
        .with_min_inner_size(SMALLEST_SIZE)
        .with_maximized(screen.width <= SIZE.width || screen.height <= SIZE.height);
    Ok(builder.build(event_loop)?)
}
