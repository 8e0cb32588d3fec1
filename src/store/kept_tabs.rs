//! The open tabs, for the next start, and the sites on which the user lets trackers through.

use serde::{Deserialize, Serialize};

use super::{EncryptedFile, ProfileFile};

const FILE: &str = "tabs.json";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptTab {
    pub url: String,
    pub title: String,
    pub is_in_front: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptTabs {
    pub tabs: Vec<KeptTab>,
    pub unblocked_sites: Vec<String>,
}

impl KeptTabs {
    pub fn file(profile: &ProfileFile) -> EncryptedFile<Self> {
        profile.file_beside(FILE, VERSION)
    }

    pub fn are_stored(profile: &ProfileFile) -> bool {
        profile.has_beside(FILE)
    }

    pub fn erase(profile: &ProfileFile) -> anyhow::Result<()> {
        profile.remove_beside(FILE)
    }
}
