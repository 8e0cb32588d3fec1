//! A window that holds nothing but one page, for as long as some work on that page lasts.

use std::io::IsTerminal;
use std::sync::Arc;

use futures_util::FutureExt;
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoop};
use tao::platform::run_return::EventLoopExtRunReturn;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::engine::{self, MainThread, Showing};
use crate::platform;
use crate::webview::{PageHandle, PageView, SiteSession};

const VIEWPORT: (u32, u32) = (1280, 800);

pub struct PageWindow {
    /// An engine that has windows of its own needs none of ours.
    event_loop: Option<EventLoop<()>>,
    pub runtime: Runtime,
}

impl PageWindow {
    /// Fails with advice where a display is needed and there is none.
    pub fn new() -> anyhow::Result<Self> {
        let event_loop = (!engine::has_own_windows()).then(engine::event_loop).transpose()?;
        Ok(Self { event_loop, runtime: Runtime::new()? })
    }

    /// Closing the window, or a signal to end, cancels the token that `work` gets.
    pub fn show<T: Send + 'static, Work: Future<Output = anyhow::Result<T>> + Send + 'static>(
        self,
        url: &Url,
        work: impl FnOnce(Arc<PageHandle>, CancellationToken) -> Work,
    ) -> anyhow::Result<T> {
        let Self { mut event_loop, runtime } = self;
        let ended = show_in(&runtime, event_loop.as_mut(), url, work);
        // A thread may still be waiting for a line of standard input.
        runtime.shutdown_background();
        ended
    }
}

fn show_in<T: Send + 'static, Work: Future<Output = anyhow::Result<T>> + Send + 'static>(
    runtime: &Runtime,
    event_loop: Option<&mut EventLoop<()>>,
    url: &Url,
    work: impl FnOnce(Arc<PageHandle>, CancellationToken) -> Work,
) -> anyhow::Result<T> {
    let _entered = runtime.enter();
    let (stop, termination) = (CancellationToken::new(), platform::termination()?);
    let window = event_loop.as_deref().map(|event_loop| engine::bare_window(event_loop, VIEWPORT)).transpose()?;
    let proxy = event_loop.as_deref().map(EventLoop::create_proxy);
    let wake = move || proxy.iter().for_each(|proxy| proxy.send_event(()).unwrap_or_default());
    let main_thread = MainThread::new(wake.clone());
    // Only a person at a terminal can take the page over, as for a code or a captcha.
    let is_watched = std::io::stdin().is_terminal() && platform::has_display();
    let session = engine::new_session(None, Showing::Alone { viewport: VIEWPORT, is_watched })?;
    let view = PageView::new(window.as_ref().map(|(_, container)| container.clone()), SiteSession::new(session), drop);
    view.load(url);
    view.check_alignment();
    let interrupted = stop.clone();
    runtime.spawn(termination.map(move |()| interrupted.cancel()));
    // A panic's own message may quote the page.
    let broken = |_| Err(anyhow::anyhow!("PRIVIS broke down, and the task has ended"));
    let working = runtime.spawn(work(view.handle(), stop.clone())).map(move |ended| ended.unwrap_or_else(broken));
    let Some(event_loop) = event_loop else { return runtime.block_on(main_thread.run_until(working)) };

    let (finished, result) = std::sync::mpsc::channel();
    runtime.spawn(working.map(move |ended| finished.send(ended).map(|()| wake()).ok()));
    let mut ended = None;
    event_loop.run_return(|event, _, flow| {
        match event {
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => stop.cancel(),
            Event::UserEvent(()) => main_thread.run_ready(),
            _ => {}
        }
        ended = ended.take().or_else(|| result.try_recv().ok());
        *flow = if ended.is_some() { ControlFlow::Exit } else { ControlFlow::Wait };
    });
    ended.unwrap_or_else(|| Err(anyhow::anyhow!("the display has gone")))
}
