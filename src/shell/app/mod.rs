//! The window's parts, and which of them each message is for.

mod browsing;
mod dispatch;
mod preview;
mod privacy_level;
mod profile_and_audit;
mod task;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use muda::MenuEvent;
use rfd::AsyncFileDialog;
use tao::dpi::LogicalSize;
use tao::event_loop::EventLoop;
use tao::window::{Window, WindowBuilder};

use self::preview::Seeing;
pub use self::preview::Seen;
use super::command::Focus;
use super::menu::{MenuBar, OTHER_SHORTCUTS, Situation};
use super::model_loader::Models;
use super::preferences::Preferences;
use super::privacy_level::Reading;
use super::profile_worker::Personal;
use super::receipts::Receipts;
use super::strings::text;
use super::task_runner::{Conversation, Report};
use super::ui_view::Interface;
use super::update::{Notice, Topic, Update};
use super::{Mailbox, Message, Purpose, provider_settings};
use crate::agent::Halt;
use crate::demo::Site;
use crate::language::speaks_hindi;
use crate::page::Raw;
use crate::store::{self, AuditTrail, Bookmark, BookmarksFile, Recorder, Theme};
use crate::webview::{self, Layout, PageState, PageView};

const SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(800.0, 560.0);
/// A time and not an event, since a window that starts out of sight never paints.
const FIRST_PAINT: Duration = Duration::from_millis(250);

pub struct App {
    purpose: Purpose,
    conversation: Conversation,
    receipts: Receipts,
    seeing: Seeing,
    reading: Option<Reading>,
    models: Models,
    preferences: Preferences,
    personal: Personal,
    audit: AuditTrail,
    /// A private window has none.
    recorder: Option<Recorder>,
    bookmarks_file: BookmarksFile,
    bookmarks: Vec<Bookmark>,
    /// Empty until the demonstration is first opened.
    demo_sites: Vec<Site>,
    page: PageView,
    page_state: PageState,
    page_covered: bool,
    sought: Raw,
    /// Held while this window keeps the sign-ins, which only one can.
    site_data: Option<File>,
    interface: Interface,
    menu: MenuBar,
    menu_in_hindi: bool,
    layout: Layout,
    /// After the views, so that it is dropped after them.
    window: Window,
    mailbox: Mailbox,
}

impl App {
    pub fn new(event_loop: &EventLoop<Message>, mailbox: Mailbox, purpose: Purpose) -> anyhow::Result<Self> {
        let home = store::home()?;
        let preferences = Preferences::load(&home, mailbox.clone(), purpose);
        let window = build_window(event_loop)?;
        let layout = Layout::new(&window);
        // First, since its process takes longest to start.
        let interface = Interface::new(&layout, mailbox.clone())?;
        let menu = MenuBar::new()?;
        layout.set_menu(&menu.menu)?;
        listen_to_the_menu(&layout, &mailbox);

        let folder = home.join("sites");
        let site_data = (purpose == Purpose::Everyday).then(|| claim(&folder, &mailbox)).flatten();
        let page = PageView::new(layout.page_container(), site_data.as_ref().map(|_| &*folder), {
            let mailbox = mailbox.clone();
            move |happening| mailbox.post(Message::Page(happening))
        });
        if !webview::sandboxed() {
            mailbox.notify(Notice::news(Topic::Sandbox, text("sandbox.off").into()));
        }
        let audit = AuditTrail::in_folder(&home);
        let recorder = (purpose != Purpose::Private).then(|| {
            let mailbox = mailbox.clone();
            Recorder::start(audit.clone(), move |error| mailbox.notify(Notice::of::<()>(Topic::Audit, &Err(error))))
        });
        let models = Models::new(mailbox.clone())?;
        let controls = preferences.controls.subscribe();
        let mut app = Self {
            purpose,
            conversation: Conversation::new(
                page.remote(),
                models.detector(),
                controls,
                recorder.clone(),
                mailbox.clone(),
            ),
            receipts: Receipts::default(),
            seeing: Seeing::default(),
            reading: None,
            models,
            preferences,
            personal: Personal::start(&home, mailbox.clone()),
            audit,
            recorder,
            bookmarks_file: BookmarksFile::in_folder(&home),
            bookmarks: Vec::new(),
            demo_sites: Vec::new(),
            page,
            page_state: PageState::default(),
            page_covered: false,
            sought: Raw::default(),
            site_data,
            interface,
            menu,
            menu_in_hindi: speaks_hindi(),
            layout,
            window,
            mailbox,
        };
        app.show_preferences();
        Ok(app)
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Command(command) => self.obey(command),
            Message::Menu(id) => {
                self.menu.command(&id).into_iter().for_each(|command| self.mailbox.post(Message::Command(command)))
            }
            Message::Page(happening) => self.notice(happening),
            Message::Models(state) => {
                self.interface.show(Update::Models(&state));
                self.models.state = state;
            }
            Message::Task(task, report) if self.conversation.is_current(task) => self.follow(report),
            Message::Task(_, Report::Relayed(.., reply)) => drop(reply.send(Err(Halt::Busy))),
            Message::Task(..) => {}
            Message::Call(call) => self.relay(call),
            Message::Seen(seen) => self.take_seen(seen),
            Message::Personal(report) => self.take_personal(report),
            Message::Audit(words, entries) => self.show_audit(&words, &entries),
            Message::Choices(enquiry, choices) => {
                self.preferences.take_choices(enquiry, choices);
                self.show_preferences();
            }
            Message::Connection(progress) => {
                self.interface.show(Update::Connection(&progress));
                if matches!(progress.stage, provider_settings::Stage::Testing) {
                    self.preferences.reload();
                    self.show_preferences();
                }
            }
            Message::Notice(notice) => self.interface.show(Update::Notice(&notice)),
            Message::Painted => {
                self.preferences.enquire();
                self.models.begin();
                self.page.check_alignment();
            }
            Message::Returned => {
                self.preferences.reread();
                self.personal.reload();
                self.show_preferences();
                self.show_bookmarks();
            }
        }
        self.menu.reflect(&self.situation());
        self.layout.show(self.showing());
    }

    /// The audit trail gets its last entries before the process ends.
    pub fn close(mut self) {
        self.conversation.stop_for_good();
        self.recorder.inspect(Recorder::flush);
    }

    fn begin(&mut self) {
        if !self.interface.begin() {
            // The conversation went with the old view, and no task may run unseen.
            self.new_task();
        }
        self.page_covered = false;
        self.seeing.end();
        self.show_preferences();
        self.show_bookmarks();
        self.show_page_state();
        self.interface.show(Update::Models(&self.models.state));
        self.focus(if self.page_state.url.is_empty() { Focus::Address } else { Focus::Agent });
        let mailbox = self.mailbox.clone();
        tokio::spawn(async move {
            tokio::time::sleep(FIRST_PAINT).await;
            mailbox.post(Message::Painted);
        });
    }

    fn focus(&mut self, on: Focus) {
        self.interface.focus();
        self.interface.show(Update::Focus { on });
    }

    fn situation(&self) -> Situation {
        Situation {
            working: self.conversation.is_working(),
            resumable: self.conversation.is_resumable(),
            has_page: self.has_page(),
            has_receipt: self.receipts.get(None).is_some(),
            site_closed: self.is_site_closed(),
            levels: self.level_choices(),
            bookmarked: self.is_bookmarked(),
            seeing: self.seeing.is_on(),
            mode: self.preferences.controls.borrow().mode,
            language: self.preferences.settings.language,
            theme: self.preferences.settings.theme,
        }
    }

    fn show_preferences(&mut self) {
        self.follow_the_language();
        let theme = self.preferences.settings.theme;
        self.layout.prefer_dark((theme != Theme::System).then_some(theme == Theme::Dark));
        let (chosen, mode) = self.preferences.chosen();
        if let Err(error) = self.menu.list_models(&self.preferences.choices, &chosen) {
            eprintln!("privis: the Model menu cannot be updated: {error}");
        }
        let (planner, local, private) = (&chosen.title, chosen.local, self.purpose == Purpose::Private);
        let searches = !self.preferences.settings.search.is_empty();
        self.interface.show(Update::Preferences { planner, local, mode, theme, private, searches });
        self.show_wishes();
    }

    /// Loading the interface anew would lose a conversation, so during one it waits for the next task.
    fn follow_the_language(&mut self) {
        if std::mem::replace(&mut self.menu_in_hindi, speaks_hindi()) != speaks_hindi() {
            self.menu.follow_the_language();
            if self.conversation.is_new() {
                self.interface.follow_the_language();
            } else {
                self.mailbox.notify(Notice::news(Topic::Language, text("language.later").into()));
            }
        }
    }

    fn dialog(&self, title: &'static str) -> AsyncFileDialog {
        AsyncFileDialog::new().set_parent(&self.window).set_title(text(title))
    }
}

fn claim(folder: &Path, mailbox: &Mailbox) -> Option<File> {
    let claimed = store::claim_folder(folder).map_err(|error| anyhow::anyhow!("{}: {error}", folder.display()));
    let claimed = claimed.and_then(|claim| claim.ok_or_else(|| anyhow::anyhow!(text("sites.taken"))));
    let claimed = anyhow::Context::context(claimed, text("sites.unkept"));
    mailbox.notify(Notice::of(Topic::Sites, &claimed));
    claimed.ok()
}

fn listen_to_the_menu(layout: &Layout, mailbox: &Mailbox) {
    for (keys, command) in OTHER_SHORTCUTS {
        let mailbox = mailbox.clone();
        layout.on_keys(keys, move || mailbox.post(Message::Command(command.clone())));
    }
    let mailbox = mailbox.clone();
    MenuEvent::set_event_handler(Some(Arc::new(move |event| mailbox.post(Message::Menu(event.id().clone())))));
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
