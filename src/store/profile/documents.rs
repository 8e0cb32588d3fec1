//! A person's photo, signature and the like, each in an encrypted file of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{EncryptedFile, Profile, ProfileError, ProfileFile};
use crate::documents::{Format, read_file};
use crate::page::Raw;
use crate::platform;
use crate::store::atomic_files::unwritable;
use crate::store::encryption::random_id;
use crate::store::error::StoreError;
use crate::store::profile_fields::{LONGEST_LABEL, Person};

const VERSION: u32 = 1;
const MOST_MEBIBYTES: u64 = 15;
const PREFIX: &str = "document-";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptDocument {
    id: String,
    extension: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    base64: String,
}

impl KeptDocument {
    fn file_name(&self) -> String {
        format!("{PREFIX}{}.json", plain(&self.id))
    }
}

fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase()
}

impl ProfileFile {
    fn contents_of(&self, document: &KeptDocument) -> EncryptedFile<Contents> {
        self.file_beside(&document.file_name(), VERSION)
    }

    /// In the place of the person's document with that label, if there is one.
    pub fn keep_document(&self, person: &Person, label: &str, path: &Path) -> Result<(), ProfileError> {
        let (label, bytes) = (label.trim(), read_file(path).map_err(anyhow::Error::from)?);
        let extension = match Format::of(&bytes).map_err(anyhow::Error::from)? {
            _ if bytes.len() as u64 > MOST_MEBIBYTES << 20 => {
                return Err(anyhow!(StoreError::TooLarge { path: path.into(), most: MOST_MEBIBYTES }).into());
            }
            Format::Pdf => "pdf",
            Format::Picture => image::guess_format(&bytes).map_err(anyhow::Error::from)?.extensions_str()[0],
            _ => return Err(anyhow!(StoreError::NotADocument).into()),
        };
        let (key, document) = (self.key()?, KeptDocument { id: random_id(), extension: extension.into() });
        self.change(|profile| {
            if !profile.people.contains_key(person) || !(1..=LONGEST_LABEL).contains(&label.chars().count()) {
                return Err(anyhow!(StoreError::DocumentUnplaced { most: LONGEST_LABEL }).into());
            }
            self.contents_of(&document).write(&Contents { base64: BASE64_STANDARD.encode(&bytes) }, &key)?;
            profile.documents.entry(person.clone()).or_default().insert(label.into(), document);
            Ok(())
        })
    }

    /// Writes it readable into a new folder within this one, under a name that does not tell whose it is.
    pub fn unpack(&self, label: &str, document: &KeptDocument, folder: &Path) -> Result<PathBuf, ProfileError> {
        let gone = || StoreError::Gone { path: self.folder_beside().join(document.file_name()) };
        let base64 = Raw::from(self.contents_of(document).load()?.base64);
        let bytes =
            BASE64_STANDARD.decode(base64.expose()).ok().filter(|bytes| !bytes.is_empty()).with_context(gone)?;
        let folder = folder.join(plain(&document.id));
        let path = folder.join(format!("{}.{}", plain(label), plain(&document.extension)));
        platform::make_private_folder(&folder)
            .and_then(|()| std::fs::write(&path, bytes))
            .map_err(unwritable(&path))?;
        Ok(path)
    }

    /// The person's one document whose label stands in a field's name, as "Photo" does in "Upload your photograph".
    pub fn unpack_for(
        &self,
        profile: &Profile,
        person: &Person,
        field: &str,
        folder: &Path,
    ) -> Result<Option<PathBuf>, ProfileError> {
        let documents = profile.documents.get(person).into_iter().flatten();
        let mut named = documents.filter(|(label, _)| plain(field).contains(&plain(label)));
        let only = named.next().filter(|_| named.next().is_none());
        only.map(|(label, document)| self.unpack(label, document, folder)).transpose()
    }

    /// Those that the profile no longer names.
    pub(super) fn remove_lost_documents(&self, profile: &Profile) {
        let kept: Vec<_> =
            profile.documents.values().flat_map(|all| all.values()).map(KeptDocument::file_name).collect();
        for entry in self.folder_beside().read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && !kept.contains(&name) {
                std::fs::remove_file(entry.path()).ok();
            }
        }
    }
}
