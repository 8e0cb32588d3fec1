//! The window. The interface and the menu send a `Command`; the `App` carries it out and answers with an `Update`.

mod address;
mod app;
mod command;
mod conversation;
mod interface;
mod menu;
mod models;
mod preferences;
mod questions;
mod receipt;
mod strings;
mod update;

use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;

use self::app::App;
use self::command::Command;
use crate::webview::{self, PageState};

/// What the window opens on.
pub enum Start {
    Blank,
    /// An address as the user typed it.
    Address(String),
    Demo,
}

/// Everything that wakes the main thread.
enum Message {
    Command(Command),
    Page(PageState),
    Models(models::State),
    /// From the task with this number, which the user may have left since.
    Task(u64, conversation::Report),
    Notice(update::Notice),
}

/// Takes messages to the main thread from anywhere.
#[derive(Clone)]
struct Mailbox(EventLoopProxy<Message>);

impl Mailbox {
    fn post(&self, message: Message) {
        // Fails only once the window has closed, when nobody is left to tell.
        let _ = self.0.send_event(message);
    }
}

/// Opens the browser, and returns when its window is closed.
pub fn open(start: Start) -> anyhow::Result<()> {
    let mut event_loop = webview::event_loop::<Message>()?;
    let runtime = tokio::runtime::Runtime::new()?;
    {
        let _entered = runtime.enter();
        let mut app = App::new(&event_loop, Mailbox(event_loop.create_proxy()))?;
        match start {
            Start::Blank => {}
            Start::Address(address) => app.obey(Command::Open { address }),
            Start::Demo => app.obey(Command::OpenDemo { site: 0 }),
        }
        event_loop.run_return(|event, _, flow| match event {
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. }
            | Event::UserEvent(Message::Command(Command::Quit)) => *flow = ControlFlow::Exit,
            Event::UserEvent(message) => app.receive(message),
            Event::NewEvents(tao::event::StartCause::Init) => *flow = ControlFlow::Wait,
            _ => {}
        });
    }
    // A download or a model at work must not keep a closed window's process alive.
    runtime.shutdown_background();
    Ok(())
}
