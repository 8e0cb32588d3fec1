//! The window's parts, and which of them each message is for.

mod browsing;
mod dispatch;
mod downloads;
mod earlier_goals;
mod files;
mod passwords;
mod preview;
mod privacy_level;
mod profile_and_audit;
mod questions;
mod remembering;
mod routines;
mod settings;
mod task;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rfd::AsyncFileDialog;
use tao::dpi::{LogicalPosition, LogicalSize};
use tao::event_loop::EventLoopWindowTarget;
use tao::window::{Window, WindowBuilder, WindowId};
use tempfile::TempDir;

pub use self::files::FileUse;
use self::passwords::PasswordOffer;
pub use self::preview::PreviewResult;
use self::preview::PreviewState;
use self::remembering::NotedTabs;
use super::command::{Focus, Sheet};
use super::menu::{MenuBar, MenuState, OTHER_SHORTCUTS};
use super::preferences::Preferences;
use super::privacy_level::LastLevel;
use super::profile_worker::ProfileState;
use super::receipts::Receipts;
use super::shared::{PANEL_WINDOW_WIDTH, Shared};
use super::task_report::TaskReport;
use super::task_runner::{TaskRunner, Work};
use super::ui_view::UiView;
use super::update::{Notice, Topic, Update};
use super::{Letter, Mailbox, Message, WindowKind, provider_settings};
use crate::agent::McpError;
use crate::engine::{self, BrowserWindow, WindowLayout};
use crate::language::tr;
use crate::page::{Raw, RawTable};
use crate::store::{AuditTrail, AuditWriter};
use crate::webview::{PageState, PageView};

const SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(800.0, 560.0);
/// A time and not an event, since a window that starts out of sight never paints.
const FIRST_PAINT: Duration = Duration::from_millis(250);

pub struct App {
    /// Among the windows.
    pub number: u32,
    shared: Rc<Shared>,
    window_kind: WindowKind,
    runner: TaskRunner,
    /// The goal that is being worked on.
    goal: Option<Raw>,
    /// The tab in which the last work ended.
    worked_tab: Option<u32>,
    /// Of the last routine's run.
    results: Option<Arc<RawTable>>,
    /// The profile's documents, while a page may read them.
    unpacked: Vec<Arc<TempDir>>,
    receipts: Receipts,
    preview: PreviewState,
    reading: Option<LastLevel>,
    preferences: Preferences,
    profile: ProfileState,
    audit: AuditTrail,
    /// A private window has none.
    audit_writer: Option<AuditWriter>,
    noted_tabs: NotedTabs,
    password_offer: Option<PasswordOffer>,
    page: PageView,
    page_state: PageState,
    page_covered: bool,
    /// The last that was opened.
    sheet: Option<Sheet>,
    /// Of the window's width. The panel has the rest.
    page_share: f64,
    sought: Raw,
    ui: UiView,
    menu: MenuBar,
    layout: BrowserWindow,
    /// After the views, so that it is dropped after them.
    window: Window,
    mailbox: Mailbox,
}

impl App {
    pub fn new(event_loop: &EventLoopWindowTarget<Letter>, shared: Rc<Shared>, number: u32) -> anyhow::Result<Self> {
        let (window_kind, mailbox) = (shared.window_kind, Mailbox { window: Some(number), ..shared.mailbox.clone() });
        let preferences = Preferences::load(shared.settings_file.clone(), mailbox.clone(), window_kind);
        let window = build_window(event_loop)?;
        let layout = BrowserWindow::new(&window);
        // First, since its process takes longest to start.
        let ui = UiView::new(&window, &layout, mailbox.clone())?;
        let menu = MenuBar::new()?;
        layout.set_menu(&menu.menu)?;
        listen_to_the_menu(&layout, &mailbox)?;

        let page = PageView::new(Some(layout.page_container().clone()), shared.session.clone(), {
            let mailbox = mailbox.clone();
            move |event| mailbox.post(Message::Page(event))
        });
        if !engine::sandbox().is_on && number == 1 {
            mailbox.notify(Notice::info(Topic::Sandbox, tr!("sandbox-off")));
        }
        let audit = AuditTrail::in_folder(&shared.home);
        let audit_writer = (window_kind != WindowKind::Private).then(|| {
            let mailbox = mailbox.clone();
            AuditWriter::start(audit.clone(), move |error| mailbox.notify(Notice::of::<()>(Topic::Audit, &Err(error))))
        });
        let detector = shared.models.borrow().detector();
        let live_settings = preferences.live_settings.subscribe();
        let mut app = Self {
            number,
            shared,
            window_kind,
            runner: TaskRunner::new(page.handle(), detector, live_settings, audit_writer.clone(), mailbox.clone()),
            goal: None,
            worked_tab: None,
            results: None,
            unpacked: Vec::new(),
            receipts: Receipts::default(),
            preview: PreviewState::default(),
            reading: None,
            profile: ProfileState::start(preferences.file.profile.clone(), mailbox.clone()),
            preferences,
            audit,
            audit_writer,
            noted_tabs: NotedTabs::default(),
            password_offer: None,
            page,
            page_state: PageState::default(),
            page_covered: false,
            sheet: None,
            page_share: 1.0,
            sought: Raw::default(),
            ui,
            menu,
            layout,
            window,
            mailbox,
        };
        app.show_preferences();
        app.encrypt_bookmarks();
        Ok(app)
    }

    pub fn window_id(&self) -> WindowId {
        self.window.id()
    }

    pub fn has_menu_item(&self, item: &muda::MenuId) -> bool {
        self.menu.command(item).is_some()
    }

    pub fn show_models(&mut self) {
        self.ui.show(Update::Models(&self.shared.models.borrow().state));
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Command(command) => self.dispatch(command),
            Message::Menu(id) => {
                if let Some(command) = self.menu.command(&id) {
                    self.mailbox.post(Message::Command(command));
                }
            }
            Message::Page(event) => self.on_view_event(event),
            Message::Files(purpose, files) => self.take_files(purpose, files),
            Message::FilesDropped(files, x) => self.take_dropped_files(files, x),
            Message::Models(_) => self.show_models(),
            Message::Started(start) => self.take_later_start(start),
            Message::Remembered(kept) => self.take_last_run(kept),
            Message::Restored => {
                self.shared.has_restored.set(true);
                self.note_tabs();
            }
            Message::SitesCleared(cleared) => self.clear_memory(cleared),
            Message::Suggestions(typed, pages) => self.ui.show(Update::Suggestions { typed: &typed, pages: &pages }),
            Message::History(words, pages) => self.show_history(&words, &pages),
            Message::SharedChanged => {
                self.preferences.reread();
                self.show_preferences();
                self.show_page_state();
            }
            Message::Task(task, report) if self.runner.is_current(task) => self.on_task_report(report),
            Message::Task(_, TaskReport::Relayed(.., reply)) => {
                reply.send(Err(McpError::Busy)).ok();
            }
            Message::Task(..) | Message::Woken => {}
            Message::Call(call) => self.serve_mcp_call(call),
            Message::Preview(seen) => self.on_preview_result(seen),
            Message::Profile(report) => self.on_profile_report(*report),
            Message::Audit(words, entries) => self.show_audit(&words, &entries),
            Message::Choices(enquiry, choices) => {
                self.preferences.take_choices(enquiry, choices);
                self.show_preferences();
            }
            Message::Connection(progress) => {
                self.ui.show(Update::Connection(&progress));
                if matches!(progress.stage, provider_settings::TestStage::Testing) {
                    self.preferences.reload();
                    self.show_preferences();
                }
            }
            Message::Notice(notice) => self.ui.show(Update::Notice(&notice)),
            Message::Painted => {
                self.preferences.query_services();
                self.shared.models.borrow_mut().begin();
                self.shared.session.prepare_counting();
                self.check_engine();
            }
            Message::Returned => {
                self.preferences.reread();
                self.profile.reload();
                self.show_preferences();
            }
        }
        self.menu.reflect(&self.menu_state());
        self.layout.show(self.showing());
    }

    /// The audit trail gets its last entries before the process ends.
    pub fn close(mut self) {
        self.runner.stop_for_good();
        if let Some(audit_writer) = &self.audit_writer {
            audit_writer.flush();
        }
    }

    fn begin(&mut self) {
        if !self.ui.begin() {
            // The conversation went with the old view, and no task may run unseen.
            self.new_task();
        }
        self.page_covered = false;
        self.layout.cut_out(None);
        self.preview.end();
        self.show_preferences();
        self.show_kept();
        self.show_page_state();
        self.show_attachments();
        self.show_models();
        // After a change of language the agent may be typing.
        if !self.runner.is_working() || self.runner.question.is_some() {
            self.focus(if self.page_state.url.is_empty() { Focus::Address } else { Focus::Agent });
        }
        let mailbox = self.mailbox.clone();
        tokio::spawn(async move {
            tokio::time::sleep(FIRST_PAINT).await;
            mailbox.post(Message::Painted);
        });
    }

    fn focus(&mut self, on: Focus) {
        self.ui.focus();
        self.ui.show(Update::Focus { on });
    }

    fn menu_state(&self) -> MenuState {
        MenuState {
            working: self.runner.is_working(),
            recording: self.runner.work() == Some(Work::Recording),
            resumable: self.runner.is_resumable(),
            has_page: self.has_page(),
            has_receipt: self.receipts.get(None).is_some(),
            site_closed: self.is_site_closed(),
            levels: self.level_choices(),
            bookmarked: self.is_bookmarked(),
            preview: self.preview.is_on(),
            has_password: self.profile.passwords.of(self.page_state.origin.as_str()).next().is_some(),
            shows_panel: self.preferences.settings.show_panel,
            is_full_screen: self.window.fullscreen().is_some(),
            mode: self.preferences.live_settings.borrow().mode,
            language: self.preferences.settings.language,
            theme: self.preferences.settings.theme,
        }
    }

    fn dialog(&self, title: &'static str) -> AsyncFileDialog {
        AsyncFileDialog::new().set_parent(&self.window).set_title(tr!(title))
    }
}

fn listen_to_the_menu(layout: &BrowserWindow, mailbox: &Mailbox) -> anyhow::Result<()> {
    for (keys, command) in OTHER_SHORTCUTS {
        let mailbox = mailbox.clone();
        layout.on_shortcut(keys.parse()?, move || mailbox.post(Message::Command(command.clone())));
    }
    Ok(())
}

pub fn screen_size(event_loop: &EventLoopWindowTarget<Letter>) -> LogicalSize<f64> {
    let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    screen.map_or(SIZE, |screen| screen.size().to_logical(screen.scale_factor()))
}

fn build_window(event_loop: &EventLoopWindowTarget<Letter>) -> anyhow::Result<Window> {
    let (screen, builder) = (screen_size(event_loop), WindowBuilder::new().with_title(tr!("app-name")));
    let height = SIZE.height.min(screen.height);
    let builder = if engine::has_own_windows() {
        builder
            .with_inner_size(LogicalSize::new(PANEL_WINDOW_WIDTH, height))
            .with_min_inner_size(LogicalSize::new(PANEL_WINDOW_WIDTH, SMALLEST_SIZE.height))
            .with_position(LogicalPosition::new(screen.width - PANEL_WINDOW_WIDTH, 0.0))
    } else {
        builder
            .with_inner_size(LogicalSize::new(SIZE.width.min(screen.width), height))
            .with_min_inner_size(SMALLEST_SIZE)
            .with_maximized(screen.width <= SIZE.width || screen.height <= SIZE.height)
    };
    Ok(builder.build(event_loop)?)
}
