//! The window. The interface and the menu send a `Command`; the `App` carries it out and answers with an `Update`.

mod address_bar;
mod app;
mod approvals;
mod browsing_memory;
mod command;
mod error;
mod menu;
mod model_loader;
mod panel_replay;
mod preferences;
mod privacy_level;
mod profile_worker;
mod provider_settings;
mod receipts;
mod result_view;
mod save_dialog;
mod shared;
mod single_copy;
mod task_report;
mod task_runner;
mod ui_assets;
mod ui_view;
mod update;
mod windows;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;

use tokio::sync::{mpsc, oneshot};

use self::app::FileUse;
use self::browsing_memory::MemoryWorker;
use self::command::Command;
use self::shared::Shared;
use self::single_copy::Role;
use self::windows::Windows;
use crate::agent::McpCall;
use crate::documents::is_document;
use crate::engine::{self, MainThread};
use crate::guard::Mode;
use crate::protocol::{Choice, Level};
use crate::store::{self, AuditEntry, KeptTabs, ProfileError, Visit};
use crate::webview::ViewEvent;

/// What the window opens on.
#[derive(Serialize, Deserialize)]
pub enum Start {
    Blank,
    /// As the user typed it.
    Address(String),
    File(PathBuf),
    Demo,
}

impl Start {
    /// An address, or the path of a document.
    pub fn as_typed(typed: Option<String>) -> Self {
        let Some(typed) = typed else { return Self::Blank };
        let path =
            url::Url::parse(&typed).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let path = path.or_else(|| std::path::absolute(&typed).ok());
        path.filter(|path| is_document(path) && path.is_file()).map_or(Self::Address(typed), Self::File)
    }
}

/// Only the everyday window keeps sign-ins.
#[derive(Clone, Copy, PartialEq)]
enum WindowKind {
    Everyday,
    Private,
    /// With the mode that takes the saved one's place, and the least level that it was started with.
    Mcp(Option<Mode>, Level),
}

/// An outside agent that works the page. The window closes when its calls end.
pub struct McpSession {
    pub first: Option<McpCall>,
    pub calls: mpsc::Receiver<McpCall>,
    /// In place of the saved one.
    pub mode: Option<Mode>,
    /// Nothing in the window goes below it.
    pub least_level: Level,
}

/// Everything that wakes the main thread.
enum Message {
    Command(Command),
    Menu(muda::MenuId),
    Page(ViewEvent),
    Files(FileUse, Vec<PathBuf>),
    /// On the interface, so far from its left edge.
    FilesDropped(Vec<PathBuf>, i32),
    Models(model_loader::LoaderState),
    /// From the task with this number, which the user may have left since.
    Task(u64, task_report::TaskReport),
    Notice(update::Notice),
    /// The planners that can be used, by the enquiry with this number.
    Choices(u64, Vec<Choice>),
    Connection(provider_settings::ConnectionTest),
    Call(McpCall),
    Preview(app::PreviewResult),
    Profile(Box<profile_worker::ProfileReport>),
    /// What a search for these words has found.
    Audit(String, Vec<AuditEntry>),
    History(String, Vec<Visit>),
    Suggestions(String, Vec<Visit>),
    /// What the last run has left, or why nothing can be kept.
    Remembered(Result<KeptTabs, ProfileError>),
    /// The window has been told of the tabs that have come back.
    Restored,
    SitesCleared(anyhow::Result<()>),
    /// The program has been started again.
    Started(Start),
    /// Something that the windows share has changed.
    SharedChanged,
    /// The interface has had the processor to itself for long enough to show.
    Painted,
    /// The user has come back to the window, perhaps from changing a stored file.
    Returned,
    /// A future of the main thread can go on.
    Woken,
}

/// Takes messages to the main thread from anywhere.
#[derive(Clone)]
struct Mailbox {
    proxy: EventLoopProxy<Letter>,
    /// Without one, whichever is in front.
    window: Option<u32>,
}

type Letter = (Option<u32>, Message);

impl Mailbox {
    fn post(&self, message: Message) {
        // Fails only once the last window has closed, when nobody is left to tell.
        let _ = self.proxy.send_event((self.window, message));
    }

    fn notify(&self, notice: update::Notice) {
        self.post(Message::Notice(notice));
    }
}

impl McpSession {
    async fn forward_mcp_calls(mut self, mailbox: Mailbox) {
        if let Some(call) = self.first {
            mailbox.post(Message::Call(call));
        }
        while let Some(call) = self.calls.recv().await {
            mailbox.post(Message::Call(call));
        }
        mailbox.post(Message::Command(Command::Quit));
    }
}

/// Opens the browser, and returns when its last window is closed. If it is running already, that copy gets the start.
pub fn open(start: Start, private: bool, mut mcp: Option<McpSession>) -> anyhow::Result<()> {
    let own = if private { WindowKind::Private } else { WindowKind::Everyday };
    let (window_kind, home) =
        (mcp.as_ref().map_or(own, |mcp| WindowKind::Mcp(mcp.mode, mcp.least_level)), store::home()?);
    let claim = match (window_kind == WindowKind::Everyday).then(|| single_copy::claim(&home, &start)) {
        Some(Role::HandedOver) => return Ok(()),
        Some(Role::Opens(claim)) => Some(claim),
        None => None,
    };
    let (settings_file, (give_mailbox, mailbox_to_come)) = (store::SettingsFile::in_folder(&home), oneshot::channel());
    let profile = matches!(claim, Some(Ok(_))).then(|| settings_file.profile.clone());
    let stored = (settings_file, MemoryWorker::start(profile, mailbox_to_come));
    let mut event_loop = engine::event_loop::<Letter>()?;
    let runtime = tokio::runtime::Runtime::new()?;
    {
        let _entered = runtime.enter();
        let mailbox = Mailbox { proxy: event_loop.create_proxy(), window: None };
        let waker = mailbox.clone();
        let main_thread = MainThread::new(move || waker.post(Message::Woken));
        let screen = app::screen_size(&event_loop);
        give_mailbox.send(mailbox.clone()).ok();
        let (termination, quitter) = (crate::platform::termination()?, mailbox.clone());
        tokio::spawn(async move {
            termination.await;
            quitter.post(Message::Command(Command::Quit));
        });
        let mut windows =
            Windows::new(&event_loop, Shared::new(home, window_kind, claim, stored, screen, mailbox.clone())?, start)?;
        event_loop.run_return(|event, target, flow| {
            match event {
                Event::WindowEvent { event: WindowEvent::CloseRequested, window_id, .. } => windows.close(window_id),
                Event::WindowEvent { event: WindowEvent::Focused(true), window_id, .. } => windows.return_to(window_id),
                Event::UserEvent((_, Message::Woken)) => main_thread.run_ready(),
                Event::UserEvent((window, message)) => {
                    // No work may begin before the panel can show its questions.
                    if let Some(mcp) = mcp.take_if(|_| matches!(message, Message::Command(Command::Ready))) {
                        tokio::spawn(mcp.forward_mcp_calls(mailbox.clone()));
                    }
                    windows.receive(target, window, message);
                }
                _ => {}
            }
            *flow = if windows.have_ended { ControlFlow::Exit } else { ControlFlow::Wait };
        });
        windows.end();
    }
    // A download or a model at work must not keep a closed window's process alive.
    runtime.shutdown_background();
    Ok(())
}
