//! Other files that the profile's key encrypts: routines, their journals, earlier goals and documents.

use std::fs::File;
use std::io::Write;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zeroize::Zeroizing;

use super::{MOST_MEBIBYTES, ProfileError, ProfileFile, opened};
use crate::platform;
use crate::store::atomic_files::{self, unwritable};
use crate::store::encryption::{self, EncryptionKey, Envelope};
use crate::store::error::StoreError;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

/// One document of JSON, which is replaced whole.
pub struct EncryptedFile<T> {
    profile: ProfileFile,
    path: PathBuf,
    version: u32,
    content: PhantomData<T>,
}

/// One entry on each line. No other process can open it while this is held.
pub struct EncryptedLog<T> {
    key: EncryptionKey,
    path: PathBuf,
    version: u32,
    file: File,
    _claim: File,
    entry: PhantomData<T>,
}

fn sealed_line(key: &EncryptionKey, version: u32, content: &impl Serialize) -> anyhow::Result<Vec<u8>> {
    let plain = Zeroizing::new(serde_json::to_vec(&Versioned { version, content })?);
    let mut line = key.seal(&plain)?;
    line.retain(|byte| !byte.is_ascii_whitespace());
    line.push(b'\n');
    Ok(line)
}

type OpenedLog<T> = (EncryptedLog<T>, Vec<T>);

impl ProfileFile {
    pub(super) fn folder_beside(&self) -> PathBuf {
        self.path.with_file_name("encrypted")
    }

    /// Fails as saving would. Where there is no profile, it begins an empty one.
    pub fn ensure_key(&self) -> Result<(), ProfileError> {
        self.key().map(drop)
    }

    pub(super) fn key(&self) -> Result<EncryptionKey, ProfileError> {
        if !self.path.exists() {
            self.change(|_| Ok(()))?;
        }
        let read = self.read(&mut self.unlocked())?;
        Ok(read.context(StoreError::Gone { path: self.path.clone() })?.1)
    }

    fn unseal<T: DeserializeOwned>(&self, text: &str, version: u32, path: &Path) -> Result<T, ProfileError> {
        let envelope: Envelope = atomic_files::parse_versioned(text, encryption::VERSION, path)?;
        let key = self.unlocked().key_for(&envelope.key)?;
        let plain = opened(&envelope, &key, path)?;
        self.unlocked().key.get_or_insert(key);
        Ok(atomic_files::parse_versioned(plain.expose(), version, path)?)
    }

    pub fn file_beside<T>(&self, name: &str, version: u32) -> EncryptedFile<T> {
        EncryptedFile { profile: self.clone(), path: self.folder_beside().join(name), version, content: PhantomData }
    }

    pub fn has_beside(&self, name: &str) -> bool {
        self.folder_beside().join(name).exists()
    }

    /// It needs no key.
    pub fn remove_beside(&self, name: &str) -> anyhow::Result<()> {
        let path = self.folder_beside().join(name);
        if path.exists() { std::fs::remove_file(&path).map_err(unwritable(&path)) } else { Ok(()) }
    }

    /// For a file that lies unencrypted beside the profile.
    pub(in crate::store) fn path_of(&self, name: &str) -> PathBuf {
        self.path.with_file_name(name)
    }

    /// With its entries. `None` while it is open elsewhere.
    pub fn log_beside<T: DeserializeOwned>(
        &self,
        name: &str,
        version: u32,
    ) -> Result<Option<OpenedLog<T>>, ProfileError> {
        let (key, path) = (self.key()?, self.folder_beside().join(name));
        let Some(claim) = atomic_files::try_lock(&path).map_err(unwritable(&path))? else { return Ok(None) };
        let text = atomic_files::read_text(&path, 8 * MOST_MEBIBYTES)?.unwrap_or_default();
        // A line without its end was being written when the program ended, and nothing has relied on it.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let entries = whole.lines().map(|line| self.unseal(line, version, &path)).collect::<Result<_, _>>()?;
        let file = platform::make_private_file(&path).map_err(unwritable(&path))?;
        // Not every system lets a file be cut through a handle that appends.
        (std::fs::File::options().write(true).open(&path))
            .and_then(|writable| writable.set_len(whole.len() as u64))
            .and_then(|()| platform::sync_folder(&self.folder_beside()))
            .map_err(unwritable(&path))?;
        Ok(Some((EncryptedLog { key, path, version, file, _claim: claim, entry: PhantomData }, entries)))
    }
}

impl<T: Default + Serialize + DeserializeOwned> EncryptedFile<T> {
    /// Empty where there is no file, in which case the keyring is not asked.
    pub fn load(&self) -> Result<T, ProfileError> {
        let text = atomic_files::read_text(&self.path, MOST_MEBIBYTES)?;
        text.map_or_else(|| Ok(T::default()), |text| self.profile.unseal(&text, self.version, &self.path))
    }

    /// Edits what the file holds now, which another running copy may have changed.
    pub fn change(&self, edit: impl FnOnce(&mut T) -> Result<(), ProfileError>) -> Result<(), ProfileError> {
        let key = self.profile.key()?;
        let _lock = atomic_files::lock(&self.path).map_err(unwritable(&self.path))?;
        let mut content = self.load()?;
        edit(&mut content)?;
        Ok(self.write(&content, &key)?)
    }

    pub(super) fn write(&self, content: &T, key: &EncryptionKey) -> anyhow::Result<()> {
        platform::make_private_folder(&self.profile.folder_beside()).map_err(unwritable(&self.path))?;
        let line = sealed_line(key, self.version, content)?;
        let too_large = StoreError::TooLarge { path: self.path.clone(), most: MOST_MEBIBYTES };
        ensure!((line.len() as u64) < MOST_MEBIBYTES << 20, too_large);
        atomic_files::write_atomically(&self.path, &line).map_err(unwritable(&self.path))
    }
}

impl<T: Serialize> EncryptedLog<T> {
    /// It is on the disk when this returns.
    pub fn append(&mut self, entry: &T) -> anyhow::Result<()> {
        let line = sealed_line(&self.key, self.version, entry)?;
        self.file.write_all(&line).and_then(|()| self.file.sync_data()).map_err(unwritable(&self.path))
    }

    pub fn replace<'a>(&mut self, entries: impl Iterator<Item = &'a T>) -> anyhow::Result<()>
    where
        T: 'a,
    {
        let lines = entries.map(|entry| sealed_line(&self.key, self.version, entry)).collect::<Result<Vec<_>, _>>()?;
        // Not every system lets an open file be replaced, so one that takes no writes stands in meanwhile.
        self.file = std::fs::File::open(self.path.with_extension("lock")).map_err(unwritable(&self.path))?;
        let written = atomic_files::write_atomically(&self.path, &lines.concat());
        self.file = platform::make_private_file(&self.path).map_err(unwritable(&self.path))?;
        written.map_err(unwritable(&self.path))
    }

    pub fn erase(self) -> anyhow::Result<()> {
        let removed =
            [self.path.clone(), self.path.with_extension("lock")].into_iter().try_for_each(std::fs::remove_file);
        removed.map_err(|cause| anyhow!(StoreError::Unwritable { path: self.path, cause }))
    }
}
