//! The user's routines, in one encrypted file, and each as a readable file of its own.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::format::Routine;
use super::journal::Journal;
use super::pattern::name_key;
use super::{LONGEST_NAME, MOST_ROUTINES, RoutineError};
use crate::store::{self, EncryptedFile, ProfileError, ProfileFile};

const VERSION: u32 = 1;
/// Of a file to import.
const MOST_MEBIBYTES: u64 = 4;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    routines: Vec<Routine>,
}

#[derive(Serialize, Deserialize)]
struct Shared {
    version: u32,
    routine: Routine,
}

/// Any call may wait for the keyring or for Argon2.
#[derive(Clone)]
pub struct Library {
    pub profile: ProfileFile,
}

pub fn tidy_name(typed: &str) -> Result<String, RoutineError> {
    let name =
        typed.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
    let name = name.collect::<Vec<_>>().join(" ");
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name).ok_or(RoutineError::BadName)
}

impl From<RoutineError> for ProfileError {
    fn from(error: RoutineError) -> Self {
        Self::Other(error.into())
    }
}

impl Library {
    pub fn beside(profile: &ProfileFile) -> Self {
        Self { profile: profile.clone() }
    }

    fn file(&self) -> EncryptedFile<Stored> {
        self.profile.file_beside("routines.json", VERSION)
    }

    pub fn all(&self) -> Result<Vec<Routine>, ProfileError> {
        Ok(self.file().load()?.routines)
    }

    /// Whatever the case and the punctuation.
    pub fn named(&self, name: &str) -> Result<Routine, ProfileError> {
        let routine = self.all()?.into_iter().find(|routine| name_key(&routine.name) == name_key(name));
        Ok(routine.ok_or_else(|| RoutineError::Unknown(name.into()))?)
    }

    /// The name, or else the first free one with a number after it.
    pub fn free_name(&self, name: &str) -> Result<String, ProfileError> {
        let taken: Vec<_> = self.all()?.iter().map(|routine| name_key(&routine.name)).collect();
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        Ok(names.find(|name| !taken.contains(&name_key(name))).expect("the numbers never end"))
    }

    /// In the place of the one with its id. A routine without an id is new.
    pub fn save(&self, routine: Routine) -> Result<Routine, ProfileError> {
        let id = Some(routine.id.clone()).filter(|id| !id.is_empty()).unwrap_or_else(store::random_id);
        let routine = Routine { id, name: tidy_name(&routine.name)?, ..routine.checked()? };
        self.file().change(|Stored { routines }| {
            routines.retain(|other| other.id != routine.id);
            if routines.iter().any(|other| name_key(&other.name) == name_key(&routine.name)) {
                return Err(RoutineError::NameTaken(routine.name.clone()).into());
            }
            if routines.len() >= MOST_ROUTINES {
                return Err(RoutineError::TooMany.into());
            }
            routines.push(routine.clone());
            routines.sort_by_key(|routine| name_key(&routine.name));
            Ok(())
        })?;
        Ok(routine)
    }

    /// Saves a repair. The run may have begun at another address, which is not kept.
    pub fn keep_steps(&self, repaired: Routine) -> Result<Routine, ProfileError> {
        let stored = self.all()?.into_iter().find(|stored| stored.id == repaired.id);
        let stored = stored.ok_or_else(|| RoutineError::Unknown(repaired.name.clone()))?;
        self.save(Routine { steps: repaired.steps.clone(), variables: repaired.variables.clone(), ..stored })?;
        Ok(repaired)
    }

    /// What it has noted of its rows goes too.
    pub fn delete(&self, routine: &Routine) -> Result<(), ProfileError> {
        self.journal(routine)?.erase()?;
        self.file().change(|Stored { routines }| {
            routines.retain(|other| other.id != routine.id);
            Ok(())
        })
    }

    /// Fails while another run holds it.
    pub fn journal(&self, routine: &Routine) -> Result<Journal, ProfileError> {
        Journal::open(&self.profile, &routine.id)
    }

    pub fn export(&self, routine: &Routine) -> Result<Vec<u8>, ProfileError> {
        let routine = routine.for_sharing(&self.profile.load()?.user_rules().profile_values)?;
        Ok(serde_json::to_vec_pretty(&Shared { version: VERSION, routine }).map_err(anyhow::Error::from)?)
    }

    /// It replaces none: a name that is taken gets a number.
    pub fn import(&self, path: &Path, name: Option<&str>) -> Result<Routine, ProfileError> {
        let Shared { routine, .. } = store::read_versioned(path, VERSION, MOST_MEBIBYTES)?;
        let of_file = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.or(Some(routine.name.as_str()).filter(|name| !name.is_empty())).unwrap_or(&of_file);
        self.save(Routine { id: String::new(), name: self.free_name(&tidy_name(name)?)?, ..routine })
    }
}
