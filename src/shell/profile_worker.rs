//! The window's hold on the profile and the marks. The file is worked on a thread, since the keyring can keep it waiting.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, Sender};

use serde::Serialize;
use strum::IntoEnumIterator;

use super::strings::text;
use super::{Mailbox, Message};
use crate::detect::Cause;
use crate::page::{Marking, Raw, Scope};
use crate::sanitize::{FalseAlarm, Wishes};
use crate::store::{Details, Kind, Misfit, Profile, ProfileFile, Relation, Trouble};

type Job = Box<dyn FnOnce(&ProfileFile) -> Result<(), Trouble> + Send>;

/// What was asked of the file.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Errand {
    Load,
    Unlock,
    Describe,
    Mark,
    Import,
    Erase,
}

pub struct Report {
    pub errand: Errand,
    pub done: Result<(), Trouble>,
    now: Result<Profile, Trouble>,
}

#[derive(Clone)]
pub struct Worker(Sender<(Errand, Job)>);

impl Worker {
    pub fn run(&self, errand: Errand, job: impl FnOnce(&ProfileFile) -> Result<(), Trouble> + Send + 'static) {
        self.0.send((errand, Box::new(job))).ok();
    }
}

pub struct Personal {
    pub worker: Worker,
    /// As it was last read. It outlasts a failure, so that what was hidden stays hidden.
    pub profile: Profile,
    /// `None` until the file has been read once.
    pub state: Option<Result<(), Trouble>>,
    /// Marks that hold already, though the file does not have them.
    unsaved: Vec<Marking>,
    unsaved_alarms: Vec<FalseAlarm>,
    /// This task's false alarms.
    pub spared: Vec<Raw>,
    needs_passphrase: bool,
}

/// As the profile's and the marks' pages show it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing<'a> {
    relations: Vec<Relation>,
    kinds: Vec<Kind>,
    people: &'a BTreeMap<Relation, Details>,
    marks: Vec<ListedMark<'a>>,
    false_alarms: Vec<ListedAlarm<'a>>,
    /// `unlock` or `choose`, where a passphrase is wanted.
    passphrase: Option<&'static str>,
    problem: Option<String>,
}

#[derive(Serialize)]
struct ListedMark<'a> {
    id: String,
    scope: &'a Scope,
    words: &'a [String],
    place: bool,
    saved: bool,
}

#[derive(Serialize)]
struct ListedAlarm<'a> {
    id: String,
    #[serde(flatten)]
    alarm: &'a FalseAlarm,
    saved: bool,
}

/// How an errand ended.
#[derive(Serialize)]
pub struct Ending<'a> {
    errand: Errand,
    problem: Option<String>,
    misfits: &'a [Misfit],
}

impl Report {
    pub fn ending(&self) -> Ending<'_> {
        let misfits = if let Err(Trouble::Misfits(misfits)) = &self.done { &misfits[..] } else { &[] };
        Ending { errand: self.errand, problem: self.done.as_ref().err().map(Trouble::to_string), misfits }
    }
}

impl Personal {
    pub fn start(home: &Path, mailbox: Mailbox) -> Self {
        let (file, (jobs, queue)) = (ProfileFile::in_folder(home), mpsc::channel::<(Errand, Job)>());
        std::thread::spawn(move || {
            for (errand, job) in queue {
                mailbox.post(Message::Personal(Report { errand, done: job(&file), now: file.load() }));
            }
        });
        let (profile, state, unsaved, unsaved_alarms, spared, needs_passphrase) = Default::default();
        let worker = Worker(jobs);
        worker.run(Errand::Load, |_| Ok(()));
        Self { worker, profile, state, unsaved, unsaved_alarms, spared, needs_passphrase }
    }

    /// Not after a failure: a keyring that the user has refused to unlock would ask again and again.
    pub fn reload(&self) {
        if matches!(self.state, Some(Ok(()))) {
            self.worker.run(Errand::Load, |_| Ok(()));
        }
    }

    pub fn take(&mut self, report: Report) {
        if report.errand != Errand::Load {
            self.needs_passphrase = match &report.done {
                Err(Trouble::NoKeyring) => true,
                done => self.needs_passphrase && done.is_err(),
            };
        }
        if report.errand == Errand::Erase && report.done.is_ok() {
            self.unsaved.clear();
            self.unsaved_alarms.clear();
        }
        self.state = Some(report.now.map(|profile| self.profile = profile));
        self.unsaved.retain(|marking| !self.profile.marks.contains(marking));
        self.unsaved_alarms.retain(|alarm| !self.profile.false_alarms.contains(alarm));
    }

    /// The marks hold from now on, whether or not they can be saved.
    pub fn mark(&mut self, markings: impl IntoIterator<Item = Marking>) {
        for marking in markings {
            if !self.unsaved.contains(&marking) && !self.profile.marks.contains(&marking) {
                self.unsaved.push(marking);
            }
        }
    }

    /// Like a mark, it holds from now on.
    pub fn remember_alarm(&mut self, alarm: FalseAlarm) {
        if !self.unsaved_alarms.contains(&alarm) && !self.profile.false_alarms.contains(&alarm) {
            self.unsaved_alarms.push(alarm);
        }
    }

    pub fn forget_alarm(&mut self, id: String) {
        self.unsaved_alarms.retain(|alarm| id_of(alarm) != id);
        if let Some(at) = self.profile.false_alarms.iter().position(|alarm| id_of(alarm) == id) {
            let forgotten = self.profile.false_alarms.remove(at);
            let remove = move |profile: &mut Profile| {
                profile.false_alarms.retain(|alarm| *alarm != forgotten);
                Ok(())
            };
            self.worker.run(Errand::Mark, |file| file.change(remove));
        }
    }

    /// The false alarms go with them.
    pub fn save_marks(&self) {
        let (marks, alarms) = (self.unsaved.clone(), self.unsaved_alarms.clone());
        if !marks.is_empty() || !alarms.is_empty() {
            let add = |profile: &mut Profile| {
                marks.into_iter().try_for_each(|marking| profile.mark(marking))?;
                alarms.into_iter().try_for_each(|alarm| profile.remember(alarm))
            };
            self.worker.run(Errand::Mark, move |file| file.change(add));
        }
    }

    pub fn unmark(&mut self, id: String) {
        self.unsaved.retain(|marking| id_of(marking) != id);
        if self.profile.marks.iter().any(|marking| id_of(marking) == id) {
            let remove = move |profile: &mut Profile| {
                profile.marks.retain(|marking| id_of(marking) != id);
                Ok(())
            };
            self.worker.run(Errand::Mark, |file| file.change(remove));
        }
    }

    pub fn problem(&self) -> Option<String> {
        self.state.as_ref()?.as_ref().err().map(Trouble::to_string)
    }

    pub fn wishes(&self) -> Wishes {
        let unread = if self.state.is_none() { Some(text("profile.opening").into()) } else { self.problem() };
        Wishes {
            markings: self.profile.marks.iter().chain(&self.unsaved).cloned().collect(),
            spared: self.spared.clone(),
            false_alarms: self.profile.false_alarms.iter().chain(&self.unsaved_alarms).cloned().collect(),
            unread: unread.into_iter().map(|text| Cause::ProfileUnread.warning(text)).collect(),
            ..self.profile.wishes()
        }
    }

    pub fn listing(&self) -> Listing<'_> {
        let saved = self.profile.marks.iter().map(|marking| (marking, true));
        let marks = saved.chain(self.unsaved.iter().map(|marking| (marking, false))).map(|(marking, saved)| {
            let Marking { scope, words, anchors } = marking;
            ListedMark { id: id_of(marking), scope, words, place: !anchors.is_empty(), saved }
        });
        let alarms = self.profile.false_alarms.iter().chain(&self.unsaved_alarms);
        let alarms =
            alarms.map(|alarm| ListedAlarm { id: id_of(alarm), alarm, saved: !self.unsaved_alarms.contains(alarm) });
        let is_locked = matches!(self.state, Some(Err(Trouble::Locked | Trouble::WrongPassphrase)));
        Listing {
            relations: Relation::iter().collect(),
            kinds: Kind::iter().collect(),
            people: &self.profile.people,
            marks: marks.collect(),
            false_alarms: alarms.collect(),
            passphrase: if is_locked { Some("unlock") } else { self.needs_passphrase.then_some("choose") },
            problem: self.problem(),
        }
    }
}

fn id_of(stored: &impl Serialize) -> String {
    format!("{:x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(stored).unwrap_or_default()))
}
