//! Fetches and loads the on-device models behind the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;
use tokio::sync::watch;

use super::{Mailbox, Message};
use crate::detect::Detector;
use crate::inference::{DownloadProgress, ModelStore};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum LoaderState {
    Fetching { part: String, done_bytes: u64, total_bytes: u64 },
    Loading,
    Ready { device: String, problems: Vec<String> },
}

pub struct ModelLoader {
    pub state: LoaderState,
    begun: bool,
    store: ModelStore,
    detector: watch::Sender<Option<Arc<Detector>>>,
    mailbox: Mailbox,
}

impl ModelLoader {
    pub fn new(mailbox: Mailbox) -> anyhow::Result<Self> {
        let store = ModelStore::from_environment()?;
        Ok(Self { state: LoaderState::Loading, begun: false, store, detector: watch::Sender::new(None), mailbox })
    }

    /// Called once the window is up, which must not compete for the processor. Only what is missing is fetched.
    pub fn begin(&mut self) {
        if !std::mem::replace(&mut self.begun, true) {
            self.prepare(!self.store.missing().is_empty());
        }
    }

    pub fn detector(&self) -> watch::Receiver<Option<Arc<Detector>>> {
        self.detector.subscribe()
    }

    /// Replaces whatever is missing or corrupt. A running task keeps the old detectors until then.
    pub fn fetch_again(&mut self) {
        if matches!(self.state, LoaderState::Ready { .. }) {
            self.state = LoaderState::Loading;
            self.prepare(true);
        }
    }

    fn prepare(&self, fetch: bool) {
        let (store, detector, mailbox) = (self.store.clone(), self.detector.clone(), self.mailbox.clone());
        tokio::spawn(async move {
            let report = move |state| mailbox.post(Message::Models(state));
            let mut problems = Vec::new();
            if fetch && let Err(error) = store.fetch(&each_percent(&report)).await {
                problems.push(format!("{error:#}"));
            }
            report(LoaderState::Loading);
            let Ok(loaded) = tokio::task::spawn_blocking(move || Arc::new(Detector::load(&store))).await else {
                return;
            };
            problems.extend(loaded.degraded().iter().map(ToString::to_string));
            detector.send_replace(Some(loaded.clone()));
            let mut replaced = detector.subscribe();
            loop {
                report(LoaderState::Ready { device: loaded.device(), problems: problems.clone() });
                tokio::select! {
                    () = loaded.moved() => {}
                    _ = replaced.changed() => return,
                }
            }
        });
    }
}

/// A download reports each chunk, which is more often than is worth drawing.
fn each_percent(report: &(impl Fn(LoaderState) + Sync)) -> impl Fn(DownloadProgress) + Sync {
    let last = AtomicU64::new(u64::MAX);
    move |DownloadProgress { part, done_bytes, total_bytes }| {
        let percent = done_bytes * 100 / total_bytes.max(1);
        if last.swap(percent, Ordering::Relaxed) != percent {
            report(LoaderState::Fetching { part, done_bytes, total_bytes });
        }
    }
}
