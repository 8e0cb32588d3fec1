//! Runs the agent beside a bare page window, for the commands that need a page but no browser window.

use std::process::ExitCode;
use std::sync::Arc;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::page_window::PageWindow;
use crate::agent::{Agent, Event, LiveSettings, Task};
use crate::consent::Approver;
use crate::detect::{Detector, Warning};
use crate::inference::ModelStore;
use crate::protocol::Level;
use crate::sanitize::UserRules;
use crate::store::{self, Profile, ProfileError, ProfileFile, SettingsFile};

pub struct AgentSession {
    pub url: Url,
    pub live_settings: LiveSettings,
    pub approver: Arc<dyn Approver>,
    pub events: Arc<dyn Fn(Event) + Send + Sync>,
}

/// Takes an address as people type it.
pub fn page_address(typed: &str) -> Result<Url, String> {
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "file"));
    let bare = || crate::web_address::web_address(typed.trim());
    url.or_else(bare).ok_or_else(|| "give a web address, such as https://example.org".into())
}

/// The closed sites, the levels, the profile and the marks hold outside the window too. Unreadable settings end the
/// command, since any site might be a closed one.
pub fn saved_user_rules(least_level: Level, profile: &ProfileFile) -> anyhow::Result<Arc<UserRules>> {
    let home = store::home()?;
    let settings = SettingsFile::in_folder(&home).load()?;
    let (profile, unread) = match profile.load() {
        Ok(profile) => (profile, None),
        Err(failure) => (Profile::default(), Some(with_advice(failure).to_string())),
    };
    let unread = unread.into_iter().map(Warning::ProfileUnread).collect();
    Ok(Arc::new(settings.user_rules(least_level, UserRules { unread, ..profile.user_rules() })))
}

/// A terminal has no page that asks for the passphrase.
pub fn with_advice(error: ProfileError) -> anyhow::Error {
    match error {
        ProfileError::Locked | ProfileError::NoKeyring => anyhow::anyhow!("{error} Set PRIVIS_PASSPHRASE."),
        error => anyhow::anyhow!("{error}"),
    }
}

impl AgentSession {
    /// Closing the window, or a signal to end, cancels the token that `work` gets.
    pub fn run<Work: Future<Output = anyhow::Result<ExitCode>> + Send + 'static>(
        self,
        work: impl FnOnce(Task, CancellationToken) -> Work,
    ) -> anyhow::Result<ExitCode> {
        let window = PageWindow::new()?;
        let (loaded, detector) = watch::channel(None);
        window.runtime.spawn(load_detector(ModelStore::from_environment()?, loaded));
        let (_, live_settings) = watch::channel(self.live_settings);
        window.show(&self.url, |page, stop| {
            work(Task::new(Agent { page, detector, live_settings, approver: self.approver, events: self.events }), stop)
        })
    }
}

/// The first run fetches the models. Without them the detectors still load, and mask what they cannot look at.
async fn load_detector(store: ModelStore, loaded: watch::Sender<Option<Arc<Detector>>>) {
    if !store.missing().is_empty()
        && let Err(error) = super::models::fetch_with_progress(&store).await
    {
        tracing::warn!("{error:#}");
    }
    if let Ok(detector) = tokio::task::spawn_blocking(move || Detector::load(&store)).await {
        loaded.send_replace(Some(Arc::new(detector)));
    }
}
