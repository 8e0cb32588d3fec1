//! Runs the agent beside a bare page window, for the commands that need a page but no browser window.

use std::process::ExitCode;
use std::sync::Arc;

use tao::event::{Event as WindowSystemEvent, WindowEvent};
use tao::event_loop::ControlFlow;
use tao::platform::run_return::EventLoopExtRunReturn;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::agent::{Agent, Approver, Controls, Event, Task};
use crate::detect::Detector;
use crate::inference::ModelStore;
use crate::sanitize::Wishes;
use crate::store::{self, Profile, ProfileFile, SettingsFile, Trouble};
use crate::webview::{self, PageView};

const VIEWPORT: (i32, i32) = (1280, 800);

pub struct Session {
    pub url: Url,
    pub controls: Controls,
    pub approver: Arc<dyn Approver>,
    pub events: Arc<dyn Fn(Event) + Send + Sync>,
}

/// Takes an address as people type it.
pub fn page_address(typed: &str) -> Result<Url, String> {
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "file"));
    let bare = || crate::planner::web_address(typed.trim());
    url.or_else(bare).ok_or_else(|| "give a web address, such as https://example.org".into())
}

/// The closed sites, the profile and the marks hold outside the window too. Unreadable settings end the command,
/// since any site might be a closed one.
pub fn saved_wishes() -> anyhow::Result<Arc<Wishes>> {
    let home = store::home()?;
    let closed_sites = SettingsFile::in_folder(&home).load()?.closed_sites;
    let (profile, unread) = match ProfileFile::in_folder(&home).load() {
        Ok(profile) => (profile, None),
        Err(locked @ Trouble::Locked) => (Profile::default(), Some(format!("{locked} Set PRIVIS_PASSPHRASE."))),
        Err(trouble) => (Profile::default(), Some(trouble.to_string())),
    };
    Ok(Arc::new(Wishes { closed_sites, unread: unread.into_iter().collect(), ..profile.wishes() }))
}

impl Session {
    /// Closing the window or pressing Ctrl-C cancels the token that `work` gets.
    pub fn run<Work: Future<Output = anyhow::Result<ExitCode>> + Send + 'static>(
        self,
        work: impl FnOnce(Task, CancellationToken) -> Work,
    ) -> anyhow::Result<ExitCode> {
        let mut event_loop = webview::event_loop::<anyhow::Result<ExitCode>>()?;
        let runtime = tokio::runtime::Runtime::new()?;
        let (loaded, detector) = watch::channel(None);
        runtime.spawn(load_detector(ModelStore::from_environment()?, loaded));

        let (_window, container) = webview::bare_window(&event_loop, VIEWPORT.0, VIEWPORT.1)?;
        let view = PageView::new(&container, None, drop);
        view.load(&self.url);
        let (_, controls) = watch::channel(self.controls);
        let agent = Agent { page: view.remote(), detector, controls, approver: self.approver, events: self.events };
        let stop = CancellationToken::new();
        let (working, finished) = (runtime.spawn(work(Task::new(agent), stop.clone())), event_loop.create_proxy());
        // A panic's own message may quote the page.
        let broken = |_| Err(anyhow::anyhow!("PRIVIS broke down, and the task has ended"));
        runtime.spawn(async move { finished.send_event(working.await.unwrap_or_else(broken)).ok() });
        let interrupted = stop.clone();
        runtime.spawn(async move { tokio::signal::ctrl_c().await.map(|()| interrupted.cancel()) });

        let mut ended = Ok(ExitCode::FAILURE);
        event_loop.run_return(|event, _, flow| match event {
            WindowSystemEvent::NewEvents(_) if *flow == ControlFlow::Poll => *flow = ControlFlow::Wait,
            WindowSystemEvent::WindowEvent { event: WindowEvent::CloseRequested, .. } => stop.cancel(),
            WindowSystemEvent::UserEvent(result) => (ended, *flow) = (result, ControlFlow::Exit),
            _ => {}
        });
        // A thread may still be waiting for a line of standard input.
        runtime.shutdown_background();
        ended
    }
}

/// The first run fetches the models. Without them the detectors still load, and mask what they cannot look at.
async fn load_detector(store: ModelStore, loaded: watch::Sender<Option<Arc<Detector>>>) {
    if !store.missing().is_empty()
        && let Err(error) = super::models::fetch_with_progress(&store).await
    {
        eprintln!("privis: {error:#}");
    }
    if let Ok(detector) = tokio::task::spawn_blocking(move || Detector::load(&store)).await {
        loaded.send_replace(Some(Arc::new(detector)));
    }
}
