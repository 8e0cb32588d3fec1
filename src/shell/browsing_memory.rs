//! The history and the open tabs, which are worked on a thread, since the keyring and the disk can keep them waiting.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use tokio::sync::oneshot;

use super::update::{Notice, Topic};
use super::{Mailbox, Message};
use crate::store::{History, KeptTab, KeptTabs, ProfileError, ProfileFile};

const LAST_MOMENT: Duration = Duration::from_secs(2);

type Job = Box<dyn FnOnce(&mut Memory) + Send>;

pub struct MemoryWorker(Sender<Job>);

#[derive(PartialEq)]
enum Access {
    /// There has been nothing to keep, so no key has been asked for.
    Untried,
    Open,
    /// A keyring that the user has refused must not ask again and again.
    Denied,
}

pub struct Memory {
    pub history: History,
    /// By the windows' numbers.
    tabs: BTreeMap<u32, Vec<KeptTab>>,
    /// Of the last run. They stay in the file until a window has them.
    unrestored: Vec<KeptTab>,
    pub unblocked_sites: Vec<String>,
    /// What the file holds.
    written: KeptTabs,
    /// Without one, nothing is kept.
    profile: Option<ProfileFile>,
    access: Access,
    mailbox: Mailbox,
}

impl MemoryWorker {
    /// It begins before there is a mailbox, since a key from a passphrase takes as long to derive as the window to open.
    pub fn start(profile: Option<ProfileFile>, mailbox: oneshot::Receiver<Mailbox>) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let is_stored = |profile: &&ProfileFile| KeptTabs::are_stored(profile) || History::is_stored(profile);
            let kept = profile.as_ref().filter(is_stored).map(read_tabs);
            let Ok(mailbox) = mailbox.blocking_recv() else { return };
            let (history, tabs, unrestored, unblocked_sites, written) = Default::default();
            let mut memory = Memory {
                history,
                tabs,
                unrestored,
                unblocked_sites,
                written,
                profile,
                access: Access::Untried,
                mailbox,
            };
            if let Some(kept) = kept {
                memory.begin_with(kept);
            }
            for job in &queue {
                std::iter::once(job).chain(queue.try_iter()).for_each(|job| job(&mut memory));
                memory.save();
            }
        });
        Self(jobs)
    }

    pub fn run(&self, job: impl FnOnce(&mut Memory) + Send + 'static) {
        self.0.send(Box::new(job)).ok();
    }

    /// Waits a moment for what is still to be written.
    pub fn flush(&self) {
        let (done, is_done) = mpsc::channel();
        self.run(move |memory| {
            memory.save();
            done.send(()).ok();
        });
        is_done.recv_timeout(LAST_MOMENT).ok();
    }
}

fn read_tabs(profile: &ProfileFile) -> Result<KeptTabs, ProfileError> {
    profile.ensure_key().and_then(|()| KeptTabs::file(profile).load())
}

impl Memory {
    pub fn open(&mut self) {
        if let Some(profile) = self.profile.as_ref().filter(|_| self.access != Access::Open) {
            self.begin_with(read_tabs(profile));
        }
    }

    fn begin_with(&mut self, kept: Result<KeptTabs, ProfileError>) {
        self.access = if kept.is_ok() { Access::Open } else { Access::Denied };
        if let Ok(kept) = &kept {
            (self.written, self.unrestored) = (kept.clone(), kept.tabs.clone());
            self.unblocked_sites.extend(kept.unblocked_sites.clone());
        }
        self.mailbox.post(Message::Remembered(kept));
        if let Some(profile) = self.profile.as_ref().filter(|_| self.access == Access::Open) {
            let opened = self.history.open(profile);
            self.report(opened);
        }
    }

    pub fn keep_tabs(&mut self, window: u32, tabs: Vec<KeptTab>, has_restored: bool) {
        self.tabs.insert(window, tabs);
        self.unrestored.retain(|_| !has_restored);
    }

    fn save(&mut self) {
        let now = |memory: &Self| KeptTabs {
            tabs: memory.unrestored.iter().chain(memory.tabs.values().flatten()).cloned().collect(),
            unblocked_sites: memory.unblocked_sites.clone(),
        };
        if self.access == Access::Untried && (self.history.has_unsaved() || now(self) != self.written) {
            self.open();
        }
        let Some(profile) = self.profile.clone().filter(|_| self.access == Access::Open) else { return };
        let mut saved = self.history.save().map_err(Into::into);
        if now(self) != self.written {
            self.written = now(self);
            saved = saved.and(KeptTabs::file(&profile).change(|kept| {
                kept.clone_from(&self.written);
                Ok(())
            }));
        }
        self.report(saved);
    }

    pub fn erase_history(&mut self) -> anyhow::Result<()> {
        let Some(profile) = &self.profile else { return Ok(()) };
        self.history.erase(profile)?;
        if self.access == Access::Open {
            self.history.open(profile)?;
        }
        Ok(())
    }

    /// It needs no key.
    pub fn erase(&mut self) -> anyhow::Result<()> {
        (self.tabs, self.unrestored, self.unblocked_sites, self.written) = Default::default();
        self.access = Access::Untried;
        self.erase_history()?;
        self.profile.as_ref().map_or(Ok(()), KeptTabs::erase)
    }

    pub fn report<E: Into<ProfileError>>(&self, done: Result<(), E>) {
        if let Err(error) = done {
            self.mailbox.notify(Notice::problem(Topic::History, error.into().to_string()));
        }
    }
}
