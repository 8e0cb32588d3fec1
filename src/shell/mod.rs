//! The window. The interface and the menu send a `Command`; the `App` carries it out and answers with an `Update`.

mod address_bar;
mod app;
mod approvals;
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
mod task_report;
mod task_runner;
mod ui_view;
mod update;

use std::path::{Path, PathBuf};

use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;

use tokio::sync::mpsc;

use self::app::{App, FileUse};
use self::command::Command;
use crate::agent::McpCall;
use crate::documents::is_document;
use crate::engine::{Engine, View};
use crate::guard::Mode;
use crate::protocol::{Choice, Level};
use crate::store::AuditEntry;
use crate::webview::ViewEvent;

/// What the window opens on.
pub enum Start {
    Blank,
    /// An address as the user typed it, or the path of a document.
    Address(String),
    Demo,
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
    /// The interface has had the processor to itself for long enough to show.
    Painted,
    /// The user has come back to the window, perhaps from changing a stored file.
    Returned,
}

/// Takes messages to the main thread from anywhere.
#[derive(Clone)]
struct Mailbox(EventLoopProxy<Message>);

impl Mailbox {
    fn post(&self, message: Message) {
        // Fails only once the window has closed, when nobody is left to tell.
        let _ = self.0.send_event(message);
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

/// Opens the browser, and returns when its window is closed.
pub fn open(start: Start, private: bool, mut mcp: Option<McpSession>) -> anyhow::Result<()> {
    let mut event_loop = View::event_loop::<Message>()?;
    let runtime = tokio::runtime::Runtime::new()?;
    {
        let _entered = runtime.enter();
        let mailbox = Mailbox(event_loop.create_proxy());
        let (termination, quitter) = (crate::platform::termination()?, mailbox.clone());
        tokio::spawn(async move {
            termination.await;
            quitter.post(Message::Command(Command::Quit));
        });
        let own = if private { WindowKind::Private } else { WindowKind::Everyday };
        let window_kind = mcp.as_ref().map_or(own, |mcp| WindowKind::Mcp(mcp.mode, mcp.least_level));
        let mut app = App::new(&event_loop, mailbox.clone(), window_kind)?;
        match start {
            Start::Blank => {}
            Start::Address(path) if is_document(Path::new(&path)) && Path::new(&path).is_file() => {
                app.take_files(FileUse::Open, vec![path.into()])
            }
            Start::Address(address) => app.open(&address, ""),
            Start::Demo => app.dispatch(Command::OpenDemo { site: 0 }),
        }
        event_loop.run_return(|event, _, flow| match event {
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. }
            | Event::UserEvent(Message::Command(Command::Quit)) => *flow = ControlFlow::Exit,
            Event::WindowEvent { event: WindowEvent::Focused(true), .. } => app.receive(Message::Returned),
            Event::UserEvent(message) => {
                // No work may begin before the panel can show its questions.
                if let Some(mcp) = mcp.take_if(|_| matches!(message, Message::Command(Command::Ready))) {
                    tokio::spawn(mcp.forward_mcp_calls(mailbox.clone()));
                }
                app.receive(message);
            }
            Event::NewEvents(tao::event::StartCause::Init) => *flow = ControlFlow::Wait,
            _ => {}
        });
        app.close();
    }
    // A download or a model at work must not keep a closed window's process alive.
    runtime.shutdown_background();
    Ok(())
}
