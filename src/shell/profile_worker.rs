//! The window's hold on the profile and the marks. The file is worked on a thread, since the keyring can keep it waiting.

use std::sync::mpsc::{self, Sender};

use serde::Serialize;
use strum::IntoEnumIterator;

use super::{Mailbox, Message};
use crate::detect::Warning;
use crate::language::tr;
use crate::page::{MarkScope, Raw, UserMark};
use crate::routine::{Library, Routine};
use crate::sanitize::{FalseAlarm, UserRules};
use crate::store::{
    Bookmark, Bookmarks, EarlierGoals, InvalidField, Passwords, Person, Profile, ProfileError, ProfileField,
    ProfileFields, ProfileFile, Relation,
};

type ProfileJob = Box<dyn FnOnce(&ProfileFile) -> Result<(), ProfileError> + Send>;

/// What was asked of the file.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ProfileOp {
    Load,
    Unlock,
    Describe,
    Mark,
    Import,
    Erase,
    KeepKey,
    /// A value that was typed for a field.
    KeepValue,
    Document,
    SaveRoutine,
    /// Anything else that is done to the routines.
    Routines,
    Goals,
    Bookmark,
    /// The one that is on offer.
    SavePassword,
    /// Anything else that is done to the passwords.
    Passwords,
    /// A page that keeps things wants to know whether a passphrase is needed.
    FindKey,
}

pub struct ProfileReport {
    pub op: ProfileOp,
    pub done: Result<(), ProfileError>,
    now: Result<Profile, ProfileError>,
    routines: Result<Vec<Routine>, ProfileError>,
    goals: Option<EarlierGoals>,
    pub bookmarks: Result<Vec<Bookmark>, ProfileError>,
    pub passwords: Result<Passwords, ProfileError>,
}

#[derive(Clone)]
pub struct ProfileWorker(Sender<(ProfileOp, ProfileJob)>);

impl ProfileWorker {
    pub fn run(&self, op: ProfileOp, job: impl FnOnce(&ProfileFile) -> Result<(), ProfileError> + Send + 'static) {
        self.0.send((op, Box::new(job))).ok();
    }
}

pub struct ProfileState {
    pub worker: ProfileWorker,
    /// As it was last read. It outlasts a failure, so that what was hidden stays hidden.
    pub profile: Profile,
    /// `None` until the file has been read once.
    pub state: Option<Result<(), ProfileError>>,
    pub routines: Result<Vec<Routine>, ProfileError>,
    /// With those of this window, whether or not they are kept.
    pub goals: EarlierGoals,
    pub bookmarks: Vec<Bookmark>,
    pub passwords: Passwords,
    /// Marks that hold already, though the file does not have them.
    unsaved: Vec<UserMark>,
    unsaved_alarms: Vec<FalseAlarm>,
    /// This task's false alarms.
    pub unhidden: Vec<Raw>,
    needs_passphrase: bool,
}

/// As the profile's and the marks' pages show it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProfileListing<'a> {
    relations: Vec<Relation>,
    kinds: Vec<ProfileField>,
    people: Vec<ListedPerson<'a>>,
    marks: Vec<ListedMark<'a>>,
    false_alarms: Vec<ListedAlarm<'a>>,
    passphrase: Option<PassphraseWanted>,
    problem: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedPerson<'a> {
    person: &'a Person,
    details: &'a ProfileFields,
    /// Their labels.
    documents: Vec<&'a String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedMark<'a> {
    id: String,
    scope: &'a MarkScope,
    words: &'a [String],
    place: bool,
    saved: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedAlarm<'a> {
    id: String,
    #[serde(flatten)]
    alarm: &'a FalseAlarm,
    saved: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum PassphraseWanted {
    Unlock,
    Choose,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProfileOpResult<'a> {
    op: ProfileOp,
    problem: Option<String>,
    invalid_fields: &'a [InvalidField],
}

impl ProfileReport {
    pub fn ending(&self) -> ProfileOpResult<'_> {
        let invalid_fields =
            if let Err(ProfileError::InvalidFields(invalid_fields)) = &self.done { &invalid_fields[..] } else { &[] };
        ProfileOpResult { op: self.op, problem: self.done.as_ref().err().map(ProfileError::to_string), invalid_fields }
    }
}

impl ProfileState {
    pub fn start(file: ProfileFile, mailbox: Mailbox) -> Self {
        let (jobs, queue) = mpsc::channel::<(ProfileOp, ProfileJob)>();
        std::thread::spawn(move || {
            for (op, job) in queue {
                let (done, now) = (job(&file), file.load());
                // A keyring that has just been refused must not ask twice more.
                let routines = if now.is_ok() { Library::beside(&file).all() } else { Ok(Vec::new()) };
                let goals = now.as_ref().ok().and_then(|_| EarlierGoals::file(&file).load().ok());
                let (bookmarks, passwords) = match now {
                    Ok(_) => (Bookmarks::beside(&file).load(), Passwords::file(&file).load()),
                    Err(_) => (Bookmarks::beside(&file).unencrypted().map_err(Into::into), Ok(Passwords::default())),
                };
                mailbox.post(Message::Profile(Box::new(ProfileReport {
                    op,
                    done,
                    now,
                    routines,
                    goals,
                    bookmarks,
                    passwords,
                })));
            }
        });
        let worker = ProfileWorker(jobs);
        worker.run(ProfileOp::Load, |_| Ok(()));
        Self {
            worker,
            profile: Profile::default(),
            state: None,
            routines: Ok(Vec::new()),
            goals: EarlierGoals::default(),
            bookmarks: Vec::new(),
            passwords: Passwords::default(),
            unsaved: Vec::new(),
            unsaved_alarms: Vec::new(),
            unhidden: Vec::new(),
            needs_passphrase: false,
        }
    }

    /// Not after a failure: a keyring that the user has refused to unlock would ask again and again. Another window may
    /// have been given the passphrase, though.
    pub fn reload(&self) {
        if matches!(self.state, Some(Ok(()) | Err(ProfileError::Locked))) {
            self.worker.run(ProfileOp::Load, |_| Ok(()));
        }
    }

    pub fn take(&mut self, report: ProfileReport) {
        if report.op != ProfileOp::Load {
            self.needs_passphrase = match &report.done {
                Err(ProfileError::NoKeyring) => true,
                done => self.needs_passphrase && done.is_err(),
            };
        }
        if report.op == ProfileOp::Erase && report.done.is_ok() {
            self.unsaved.clear();
            self.unsaved_alarms.clear();
            self.goals = EarlierGoals::default();
        }
        self.routines = report.routines;
        (self.bookmarks, self.passwords) = (report.bookmarks.unwrap_or_default(), report.passwords.unwrap_or_default());
        if let Some(stored) = report.goals {
            self.goals.is_kept = stored.is_kept;
            self.goals.add(stored.goals);
        }
        self.state = Some(report.now.map(|profile| self.profile = profile));
        self.unsaved.retain(|user_mark| !self.profile.marks.contains(user_mark));
        self.unsaved_alarms.retain(|alarm| !self.profile.false_alarms.contains(alarm));
    }

    /// The marks hold from now on, whether or not they can be saved.
    pub fn mark(&mut self, user_marks: impl IntoIterator<Item = UserMark>) {
        for user_mark in user_marks {
            if !self.unsaved.contains(&user_mark) && !self.profile.marks.contains(&user_mark) {
                self.unsaved.push(user_mark);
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
            self.worker.run(ProfileOp::Mark, |file| file.change(remove));
        }
    }

    /// The false alarms go with them.
    pub fn save_marks(&self) {
        let (marks, alarms) = (self.unsaved.clone(), self.unsaved_alarms.clone());
        if !marks.is_empty() || !alarms.is_empty() {
            let add = |profile: &mut Profile| {
                marks.into_iter().try_for_each(|user_mark| profile.mark(user_mark))?;
                alarms.into_iter().try_for_each(|alarm| profile.remember(alarm))
            };
            self.worker.run(ProfileOp::Mark, move |file| file.change(add));
        }
    }

    pub fn unmark(&mut self, id: String) {
        self.unsaved.retain(|user_mark| id_of(user_mark) != id);
        if self.profile.marks.iter().any(|user_mark| id_of(user_mark) == id) {
            let remove = move |profile: &mut Profile| {
                profile.marks.retain(|user_mark| id_of(user_mark) != id);
                Ok(())
            };
            self.worker.run(ProfileOp::Mark, |file| file.change(remove));
        }
    }

    pub fn problem(&self) -> Option<String> {
        self.state.as_ref()?.as_ref().err().map(ProfileError::to_string)
    }

    pub fn user_rules(&self) -> UserRules {
        let unread = if self.state.is_none() { Some(tr!("profile-opening")) } else { self.problem() };
        UserRules {
            user_marks: self.profile.marks.iter().chain(&self.unsaved).cloned().collect(),
            unhidden: self.unhidden.clone(),
            false_alarms: self.profile.false_alarms.iter().chain(&self.unsaved_alarms).cloned().collect(),
            unread: unread.into_iter().map(Warning::ProfileUnread).collect(),
            ..self.profile.user_rules()
        }
    }

    pub fn listing(&self) -> ProfileListing<'_> {
        let saved = self.profile.marks.iter().map(|user_mark| (user_mark, true));
        let marks = saved.chain(self.unsaved.iter().map(|user_mark| (user_mark, false))).map(|(user_mark, saved)| {
            let UserMark { scope, words, anchors } = user_mark;
            ListedMark { id: id_of(user_mark), scope, words, place: !anchors.is_empty(), saved }
        });
        let alarms = self.profile.false_alarms.iter().chain(&self.unsaved_alarms);
        let alarms =
            alarms.map(|alarm| ListedAlarm { id: id_of(alarm), alarm, saved: !self.unsaved_alarms.contains(alarm) });
        let listed = |(person, details)| {
            let documents = self.profile.documents.get(person).into_iter().flat_map(|all| all.keys()).collect();
            ListedPerson { person, details, documents }
        };
        let is_locked = matches!(self.state, Some(Err(ProfileError::Locked | ProfileError::WrongPassphrase)));
        ProfileListing {
            relations: Relation::iter().collect(),
            kinds: ProfileField::iter().collect(),
            people: self.profile.people.iter().map(listed).collect(),
            marks: marks.collect(),
            false_alarms: alarms.collect(),
            passphrase: if is_locked {
                Some(PassphraseWanted::Unlock)
            } else {
                self.needs_passphrase.then_some(PassphraseWanted::Choose)
            },
            problem: self.problem(),
        }
    }
}

fn id_of(stored: &impl Serialize) -> String {
    format!("{:x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(stored).unwrap_or_default()))
}
