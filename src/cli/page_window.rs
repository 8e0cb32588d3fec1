//! A window that holds nothing but one page, for as long as some work on that page lasts.

use std::sync::Arc;

use futures_util::FutureExt;
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoop};
use tao::platform::run_return::EventLoopExtRunReturn;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::engine::{Engine, View};
use crate::platform;
use crate::webview::{PageHandle, PageView, SiteSession};

const VIEWPORT: (i32, i32) = (1280, 800);

pub struct PageWindow<T: 'static> {
    event_loop: EventLoop<anyhow::Result<T>>,
    pub runtime: Runtime,
}

impl<T: Send> PageWindow<T> {
    /// Fails with advice where there is no display.
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { event_loop: View::event_loop()?, runtime: Runtime::new()? })
    }

    /// Closing the window, or a signal to end, cancels the token that `work` gets.
    pub fn show<Work: Future<Output = anyhow::Result<T>> + Send + 'static>(
        self,
        url: &Url,
        work: impl FnOnce(Arc<PageHandle>, CancellationToken) -> Work,
    ) -> anyhow::Result<T> {
        let Self { mut event_loop, runtime } = self;
        let termination = runtime.block_on(async { platform::termination() })?;
        let (_window, container) = View::bare_window(&event_loop, VIEWPORT)?;
        let view = PageView::new(&container, SiteSession::new(None), drop);
        view.load(url);
        view.check_alignment();
        let stop = CancellationToken::new();
        let (working, finished) = (runtime.spawn(work(view.handle(), stop.clone())), event_loop.create_proxy());
        // A panic's own message may quote the page.
        let broken = |_| Err(anyhow::anyhow!("PRIVIS broke down, and the task has ended"));
        runtime.spawn(async move { finished.send_event(working.await.unwrap_or_else(broken)).ok() });
        let interrupted = stop.clone();
        runtime.spawn(termination.map(move |()| interrupted.cancel()));

        let mut ended = Err(anyhow::anyhow!("the display has gone"));
        event_loop.run_return(|event, _, flow| match event {
            Event::NewEvents(_) if *flow == ControlFlow::Poll => *flow = ControlFlow::Wait,
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => stop.cancel(),
            Event::UserEvent(result) => (ended, *flow) = (result, ControlFlow::Exit),
            _ => {}
        });
        // A thread may still be waiting for a line of standard input.
        runtime.shutdown_background();
        ended
    }
}
