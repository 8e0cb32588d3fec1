//! The user's people, marks and false alarms, kept in one encrypted file.

mod documents;
mod files_beside;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

pub use self::documents::KeptDocument;
pub use self::files_beside::{EncryptedFile, EncryptedLog};
use super::atomic_files::{self, unwritable};
use super::encryption::{self, EncryptionKey, Envelope, KeySource};
use super::profile_fields::{self, FieldName, InvalidField, Person, ProfileField, ProfileFields};
use crate::language::tr;
use crate::page::{Raw, UserMark};
use crate::sanitize::{FalseAlarm, ProfileValue, UserRules};
use crate::store::error::StoreError;

const VERSION: u32 = 2;
const MOST_MEBIBYTES: u64 = 32;
const MOST_PEOPLE: usize = 2000;
const MOST_MARKS: usize = 1000;
const MOST_FALSE_ALARMS: usize = 1000;
const SHORTEST_PASSPHRASE: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub people: BTreeMap<Person, ProfileFields>,
    /// Each person's, by label. Their files lie beside the profile, and are never exported.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub documents: BTreeMap<Person, BTreeMap<String, KeptDocument>>,
    pub marks: Vec<UserMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub false_alarms: Vec<FalseAlarm>,
    /// The providers' keys, on a computer without a keyring. They are never exported.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) keys: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct StoredProfile<'a> {
    version: u32,
    #[serde(flatten)]
    profile: &'a Profile,
}

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("{}", tr!("profile-error-locked"))]
    Locked,
    #[error("{}", tr!("profile-error-no-keyring"))]
    NoKeyring,
    #[error("{}", tr!("profile-error-wrong-passphrase"))]
    WrongPassphrase,
    #[error("{}", .0.iter().map(|invalid| format!("{}: {}", invalid.kind.label(), invalid.fault)).collect::<Vec<_>>().join(" "))]
    InvalidFields(Vec<InvalidField>),
    #[error("{0:#}")]
    Other(#[from] anyhow::Error),
}

impl Profile {
    pub fn user_rules(&self) -> UserRules {
        let profile_values = self.people.iter().flat_map(|(person, details)| {
            let kept = details.iter().map(|(field, value)| field.value_of(person.owner(), value));
            kept.chain(implied(person, details))
        });
        let (user_marks, false_alarms) = (self.marks.clone().into(), self.false_alarms.clone());
        UserRules { profile_values: profile_values.collect(), user_marks, false_alarms, ..UserRules::default() }
    }

    /// A person without details is removed, and their documents with them.
    pub fn describe(&mut self, person: &Person, typed: &ProfileFields) -> Result<(), ProfileError> {
        let bad_name = || anyhow!(StoreError::BadPersonName { most: profile_fields::LONGEST_LABEL });
        let typed_name = person.owner();
        let known = self.people.keys().find(|known| is_called(known, typed_name.key())).cloned();
        let person = known.or_else(|| Person::as_typed(typed_name.key())).ok_or_else(bad_name)?;
        if self.people.len() >= MOST_PEOPLE && !self.people.contains_key(&person) {
            return Err(anyhow!(StoreError::TooManyPeople { most: MOST_PEOPLE }).into());
        }
        self.people.insert(person, profile_fields::tidied(typed).map_err(ProfileError::InvalidFields)?);
        self.people.retain(|_, details| !details.is_empty());
        self.documents.retain(|person, _| self.people.contains_key(person));
        Ok(())
    }

    /// Adds to what is kept of someone.
    pub fn add_details(&mut self, person: &Person, new: ProfileFields) -> Result<(), ProfileError> {
        let known = self.people.iter().find(|(known, _)| is_called(known, person.owner().key()));
        let mut details = known.map(|(_, details)| details.clone()).unwrap_or_default();
        details.extend(profile_fields::tidied(&new).map_err(ProfileError::InvalidFields)?);
        self.describe(person, &details)
    }

    /// By what the user calls them, or else by their full name.
    pub fn person_named(&self, typed: &str) -> Option<&Person> {
        let name = |details: &ProfileFields| {
            details.get(&FieldName::Known(ProfileField::Name)).map(|name| name.to_lowercase())
        };
        let mut namesakes =
            self.people.iter().filter(|(_, details)| name(details) == Some(typed.trim().to_lowercase()));
        let only = namesakes.next().filter(|_| namesakes.next().is_none()).map(|(person, _)| person);
        self.people.keys().find(|person| is_called(person, typed)).or(only)
    }

    pub fn mark(&mut self, user_mark: UserMark) -> Result<(), ProfileError> {
        if !self.marks.contains(&user_mark) {
            if self.marks.len() >= MOST_MARKS {
                return Err(anyhow!(StoreError::TooManyMarks { most: MOST_MARKS }).into());
            }
            self.marks.push(user_mark);
        }
        Ok(())
    }

    pub fn remember(&mut self, alarm: FalseAlarm) -> Result<(), ProfileError> {
        if !self.false_alarms.contains(&alarm) {
            if self.false_alarms.len() >= MOST_FALSE_ALARMS {
                return Err(anyhow!(StoreError::TooManyFalseAlarms { most: MOST_FALSE_ALARMS }).into());
            }
            self.false_alarms.push(alarm);
        }
        Ok(())
    }

    /// Adds another profile to this one. Where both have a value, the other's is taken.
    pub fn merge(&mut self, other: Self) -> Result<(), ProfileError> {
        other.people.into_iter().try_for_each(|(person, new)| self.add_details(&person, new))?;
        other.false_alarms.into_iter().try_for_each(|alarm| self.remember(alarm))?;
        other.marks.into_iter().try_for_each(|user_mark| self.mark(user_mark))
    }

    /// Readable JSON if the passphrase is empty.
    pub fn export(&self, passphrase: &Raw) -> anyhow::Result<Zeroizing<Vec<u8>>> {
        let json = Self { keys: BTreeMap::new(), documents: BTreeMap::new(), ..self.clone() }.json()?;
        if passphrase.is_empty() { Ok(json) } else { Ok(new_key(passphrase)?.seal(&json)?.into()) }
    }

    pub fn import(path: &Path, passphrase: &Raw) -> Result<Self, ProfileError> {
        let text =
            atomic_files::read_text(path, MOST_MEBIBYTES)?.with_context(|| StoreError::Gone { path: path.into() })?;
        let text = Raw::from(text);
        let keys: BTreeMap<String, serde::de::IgnoredAny> =
            atomic_files::parse_versioned(text.expose(), VERSION, path)?;
        if keys.contains_key("encrypted") {
            let envelope: Envelope = atomic_files::parse_versioned(text.expose(), encryption::VERSION, path)?;
            Self::within(&envelope, &envelope.key.key(passphrase)?, path)
        } else if keys.contains_key("people") {
            Ok(atomic_files::parse_versioned(text.expose(), VERSION, path)?)
        } else {
            Err(anyhow!(StoreError::NotAProfile { path: path.into() }).into())
        }
    }

    fn json(&self) -> anyhow::Result<Zeroizing<Vec<u8>>> {
        Ok(serde_json::to_vec_pretty(&StoredProfile { version: VERSION, profile: self })?.into())
    }

    fn within(envelope: &Envelope, key: &EncryptionKey, path: &Path) -> Result<Self, ProfileError> {
        Ok(atomic_files::parse_versioned(opened(envelope, key, path)?.expose(), VERSION, path)?)
    }
}

fn opened(envelope: &Envelope, key: &EncryptionKey, path: &Path) -> Result<Raw, ProfileError> {
    key.open(envelope).ok_or_else(|| match envelope.key {
        KeySource::Passphrase { .. } => ProfileError::WrongPassphrase,
        KeySource::Keyring { .. } => anyhow!(StoreError::ProfileDamaged { path: path.into() }).into(),
    })
}

fn is_called(person: &Person, typed: &str) -> bool {
    Person::as_typed(typed)
        .is_some_and(|typed| typed.owner().key().to_lowercase() == person.owner().key().to_lowercase())
}

/// The gender and the title that follow from what is kept, where nothing says otherwise.
fn implied(person: &Person, details: &ProfileFields) -> Vec<ProfileValue> {
    let (of_gender, of_title) = (FieldName::Known(ProfileField::Gender), FieldName::Own("Title".into()));
    let of_relation = if let Person::Relative(relation) = person { relation.implies() } else { None };
    let gender = details.get(&of_gender).map(String::as_str).or(of_relation.map(|(gender, _)| gender));
    let title = match (gender, of_relation) {
        (Some(gender), Some((usual, title))) if gender == usual => Some(title),
        (Some("Male"), _) => Some("Mr"),
        (Some("Female"), _) => Some("Ms"),
        _ => None,
    };
    let unkept = [(of_gender, gender), (of_title, title)].into_iter().filter(|(field, _)| !details.contains_key(field));
    let value = |(field, value): (FieldName, Option<&str>)| Some(field.value_of(person.owner(), value?));
    unkept.filter_map(value).map(|value| ProfileValue { is_distinctive: false, ..value }).collect()
}

fn new_key(passphrase: &Raw) -> anyhow::Result<EncryptionKey> {
    let long_enough = passphrase.expose().trim().chars().count() >= SHORTEST_PASSPHRASE;
    anyhow::ensure!(long_enough, StoreError::ShortPassphrase);
    KeySource::new_passphrase().key(passphrase)
}

/// Any call may wait for the keyring or for Argon2. Clones share what has been unlocked.
#[derive(Clone)]
pub struct ProfileFile {
    path: PathBuf,
    unlocked: Arc<Mutex<Unlocked>>,
}

#[derive(Default)]
struct Unlocked {
    passphrase: Option<Raw>,
    key: Option<EncryptionKey>,
}

impl Unlocked {
    fn key_for(&self, source: &KeySource) -> Result<EncryptionKey, ProfileError> {
        match (self.key.clone().filter(|key| key.source == *source), &self.passphrase) {
            (Some(key), _) => Ok(key),
            (None, None) if matches!(source, KeySource::Passphrase { .. }) => Err(ProfileError::Locked),
            (None, passphrase) => Ok(source.key(&passphrase.clone().unwrap_or_default())?),
        }
    }
}

impl ProfileFile {
    pub fn in_folder(folder: &Path) -> Self {
        let passphrase = std::env::var("PRIVIS_PASSPHRASE").ok().filter(|given| !given.is_empty()).map(Raw::from);
        Self { path: folder.join("profile.json"), unlocked: Arc::new(Mutex::new(Unlocked { passphrase, key: None })) }
    }

    /// Empty where there is no file, in which case the keyring is not asked.
    pub fn load(&self) -> Result<Profile, ProfileError> {
        Ok(self.read(&mut self.unlocked())?.map(|(profile, _)| profile).unwrap_or_default())
    }

    /// Opens the file with a passphrase, or begins one under it where there is none.
    pub fn unlock(&self, passphrase: Raw) -> Result<(), ProfileError> {
        let _lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        let mut tried = Unlocked { passphrase: Some(passphrase.clone()), key: None };
        if self.read(&mut tried)?.is_none() {
            self.write(&Profile::default(), tried.key.insert(new_key(&passphrase)?))?;
        }
        *self.unlocked() = tried;
        Ok(())
    }

    /// Edits what the file holds now, which another running copy may have changed.
    pub fn change(&self, edit: impl FnOnce(&mut Profile) -> Result<(), ProfileError>) -> Result<(), ProfileError> {
        let _lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        let mut unlocked = self.unlocked();
        let (mut profile, key) =
            self.read(&mut unlocked)?.map(|(profile, key)| (profile, Some(key))).unwrap_or_default();
        edit(&mut profile)?;
        let key = match (key, &unlocked.passphrase) {
            (Some(key), _) => key,
            (None, Some(passphrase)) => new_key(passphrase)?,
            (None, None) => EncryptionKey::new_in_keyring().ok_or(ProfileError::NoKeyring)?,
        };
        self.write(&profile, unlocked.key.insert(key))?;
        self.remove_lost_documents(&profile);
        Ok(())
    }

    /// Needs no key, so that a forgotten passphrase is not the end of the feature. All that the key opens goes too.
    pub fn erase(&self) -> anyhow::Result<()> {
        let _lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        let envelope = self.envelope().ok().flatten();
        atomic_files::discard_draft(&self.path);
        if self.path.exists() {
            std::fs::remove_file(&self.path).map_err(unwritable(&self.path))?;
        }
        if self.folder_beside().exists() {
            std::fs::remove_dir_all(self.folder_beside()).map_err(unwritable(&self.folder_beside()))?;
        }
        *self.unlocked() = Unlocked::default();
        envelope.map_or(Ok(()), |envelope| envelope.key.discard())
    }

    fn envelope(&self) -> anyhow::Result<Option<Envelope>> {
        let text = atomic_files::read_text(&self.path, MOST_MEBIBYTES)?;
        text.map(|text| atomic_files::parse_versioned(&text, encryption::VERSION, &self.path)).transpose()
    }

    fn read(&self, unlocked: &mut Unlocked) -> Result<Option<(Profile, EncryptionKey)>, ProfileError> {
        let Some(envelope) = self.envelope()? else { return Ok(None) };
        let key = unlocked.key_for(&envelope.key)?;
        let profile = Profile::within(&envelope, &key, &self.path)?;
        unlocked.key = Some(key.clone());
        Ok(Some((profile, key)))
    }

    fn write(&self, profile: &Profile, key: &EncryptionKey) -> anyhow::Result<()> {
        let sealed = key.seal(&profile.json()?)?;
        anyhow::ensure!((sealed.len() as u64) < MOST_MEBIBYTES << 20, StoreError::ProfileFull);
        atomic_files::write_atomically(&self.path, &sealed).map_err(unwritable(&self.path))
    }

    fn unlocked(&self) -> MutexGuard<'_, Unlocked> {
        self.unlocked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
