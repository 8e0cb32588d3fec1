//! The window's parts, and which of them each message is for.

mod browsing;
mod dispatch;
mod earlier_goals;
mod files;
mod preview;
mod privacy_level;
mod profile_and_audit;
mod questions;
mod routines;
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
use tempfile::TempDir;

pub use self::files::FileUse;
pub use self::preview::PreviewResult;
use self::preview::PreviewState;
use super::command::Focus;
use super::menu::{MenuBar, MenuState, OTHER_SHORTCUTS, planner_title};
use super::model_loader::ModelLoader;
use super::preferences::Preferences;
use super::privacy_level::LastLevel;
use super::profile_worker::ProfileState;
use super::receipts::Receipts;
use super::task_report::TaskReport;
use super::task_runner::{TaskRunner, Work};
use super::ui_view::UiView;
use super::update::{Notice, Topic, Update};
use super::{Mailbox, Message, WindowKind, provider_settings};
use crate::agent::McpError;
use crate::demo::DemoSite;
use crate::engine::{BrowserWindow, Engine, View, WindowLayout};
use crate::language::tr;
use crate::page::{Raw, RawTable};
use crate::shell::error::WindowError;
use crate::store::{self, AuditTrail, AuditWriter, Bookmark, BookmarksFile, Theme};
use crate::webview::{PageState, PageView};

const SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(800.0, 560.0);
/// A time and not an event, since a window that starts out of sight never paints.
const FIRST_PAINT: Duration = Duration::from_millis(250);

pub struct App {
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
    models: ModelLoader,
    preferences: Preferences,
    profile: ProfileState,
    audit: AuditTrail,
    /// A private window has none.
    audit_writer: Option<AuditWriter>,
    bookmarks_file: BookmarksFile,
    bookmarks: Vec<Bookmark>,
    /// Empty until the demonstration is first opened.
    demo_sites: Vec<DemoSite>,
    page: PageView,
    page_state: PageState,
    page_covered: bool,
    /// Of the window's width. The panel has the rest.
    page_share: f64,
    sought: Raw,
    /// Held while this window keeps the sign-ins, which only one can.
    site_data: Option<File>,
    ui: UiView,
    menu: MenuBar,
    layout: BrowserWindow,
    /// After the views, so that it is dropped after them.
    window: Window,
    mailbox: Mailbox,
}

impl App {
    pub fn new(event_loop: &EventLoop<Message>, mailbox: Mailbox, window_kind: WindowKind) -> anyhow::Result<Self> {
        let home = store::home()?;
        let preferences = Preferences::load(&home, mailbox.clone(), window_kind);
        let window = build_window(event_loop)?;
        let layout = BrowserWindow::new(&window);
        // First, since its process takes longest to start.
        let ui = UiView::new(&layout, mailbox.clone())?;
        let menu = MenuBar::new()?;
        layout.set_menu(&menu.menu)?;
        listen_to_the_menu(&layout, &mailbox)?;

        let folder = home.join("sites");
        let site_data = (window_kind == WindowKind::Everyday).then(|| claim(&folder, &mailbox)).flatten();
        let page = PageView::new(layout.page_container(), site_data.as_ref().map(|_| &*folder), {
            let mailbox = mailbox.clone();
            move |event| mailbox.post(Message::Page(event))
        });
        if !View::sandbox().is_on {
            mailbox.notify(Notice::info(Topic::Sandbox, tr!("sandbox-off")));
        }
        let audit = AuditTrail::in_folder(&home);
        let audit_writer = (window_kind != WindowKind::Private).then(|| {
            let mailbox = mailbox.clone();
            AuditWriter::start(audit.clone(), move |error| mailbox.notify(Notice::of::<()>(Topic::Audit, &Err(error))))
        });
        let models = ModelLoader::new(mailbox.clone())?;
        let live_settings = preferences.live_settings.subscribe();
        let mut app = Self {
            window_kind,
            runner: TaskRunner::new(
                page.handle(),
                models.detector(),
                live_settings,
                audit_writer.clone(),
                mailbox.clone(),
            ),
            goal: None,
            worked_tab: None,
            results: None,
            unpacked: Vec::new(),
            receipts: Receipts::default(),
            preview: PreviewState::default(),
            reading: None,
            models,
            profile: ProfileState::start(preferences.file.profile.clone(), mailbox.clone()),
            preferences,
            audit,
            audit_writer,
            bookmarks_file: BookmarksFile::in_folder(&home),
            bookmarks: Vec::new(),
            demo_sites: Vec::new(),
            page,
            page_state: PageState::default(),
            page_covered: false,
            page_share: 1.0,
            sought: Raw::default(),
            site_data,
            ui,
            menu,
            layout,
            window,
            mailbox,
        };
        app.show_preferences();
        Ok(app)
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
            Message::Models(state) => {
                self.ui.show(Update::Models(&state));
                self.models.state = state;
            }
            Message::Task(task, report) if self.runner.is_current(task) => self.on_task_report(report),
            Message::Task(_, TaskReport::Relayed(.., reply)) => {
                reply.send(Err(McpError::Busy)).ok();
            }
            Message::Task(..) => {}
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
                self.models.begin();
                self.page.check_alignment();
            }
            Message::Returned => {
                self.preferences.reread();
                self.profile.reload();
                self.show_preferences();
                self.show_bookmarks();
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
        self.preview.end();
        self.show_preferences();
        self.show_bookmarks();
        self.show_page_state();
        self.show_attachments();
        self.ui.show(Update::Models(&self.models.state));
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
            mode: self.preferences.live_settings.borrow().mode,
            language: self.preferences.settings.language,
            theme: self.preferences.settings.theme,
        }
    }

    fn show_preferences(&mut self) {
        if let Err(error) = self.menu.follow_the_language() {
            tracing::error!("the menu cannot be translated: {error}");
        }
        self.ui.follow_the_language();
        let theme = self.preferences.settings.theme;
        self.layout.prefer_dark((theme != Theme::System).then_some(theme == Theme::Dark));
        let (chosen, mode) = self.preferences.chosen();
        if let Err(error) = self.menu.list_models(&self.preferences.choices, &chosen) {
            tracing::error!("the Model menu cannot be updated: {error}");
        }
        let (planner, local, private) =
            (&planner_title(&chosen), chosen.local, self.window_kind == WindowKind::Private);
        let searches = !self.preferences.settings.search.is_empty();
        self.ui.show(Update::Preferences { planner, local, mode, theme, private, searches });
        self.show_user_rules();
    }

    fn dialog(&self, title: &'static str) -> AsyncFileDialog {
        AsyncFileDialog::new().set_parent(&self.window).set_title(tr!(title))
    }
}

fn claim(folder: &Path, mailbox: &Mailbox) -> Option<File> {
    let claimed = store::claim_folder(folder).map_err(|error| anyhow::anyhow!("{}: {error}", folder.display()));
    let claimed = claimed.and_then(|claim| claim.ok_or_else(|| anyhow::anyhow!(WindowError::SiteDataTaken)));
    let claimed = anyhow::Context::context(claimed, WindowError::SiteDataUnkept);
    mailbox.notify(Notice::of(Topic::Sites, &claimed));
    claimed.ok()
}

fn listen_to_the_menu(layout: &BrowserWindow, mailbox: &Mailbox) -> anyhow::Result<()> {
    for (keys, command) in OTHER_SHORTCUTS {
        let mailbox = mailbox.clone();
        layout.on_shortcut(keys.parse()?, move || mailbox.post(Message::Command(command.clone())));
    }
    let mailbox = mailbox.clone();
    MenuEvent::set_event_handler(Some(Arc::new(move |event| mailbox.post(Message::Menu(event.id().clone())))));
    Ok(())
}

fn build_window(event_loop: &EventLoop<Message>) -> anyhow::Result<Window> {
    let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = screen.map_or(SIZE, |screen| screen.size().to_logical(screen.scale_factor()));
    let builder = WindowBuilder::new()
        .with_title(tr!("app-name"))
        .with_inner_size(LogicalSize::new(SIZE.width.min(screen.width), SIZE.height.min(screen.height)))
        .with_min_inner_size(SMALLEST_SIZE)
        .with_maximized(screen.width <= SIZE.width || screen.height <= SIZE.height);
    Ok(builder.build(event_loop)?)
}
