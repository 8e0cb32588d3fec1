//! The services that the user has set up. Addresses and models are in the settings file, and keys in the keyring,
//! or else in the encrypted profile.

use anyhow::{Context, anyhow, ensure};
use keyring_core::Error;
use serde::Deserialize;

use super::error::KeyError;
use super::keyring::{entry, forget};
use super::settings::ConnectionSetting;
use super::{ProfileError, ProfileFile, SettingChange, Settings, SettingsFile};
use crate::page::Raw;
use crate::planner::{ApiKey, SavedService, Service, ServiceSettings, trim_pasted};
use crate::web_address::web_address;

const LONGEST_ENTRY: usize = 4096;

/// One service's fields, as the user typed them.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProviderForm {
    address: String,
    model: String,
    workspace: String,
    /// Empty keeps the saved one.
    key: Raw,
    forget_key: bool,
}

pub fn saved_setup() -> anyhow::Result<ServiceSettings> {
    let file = SettingsFile::in_folder(&super::home()?);
    Ok(file.setup(&file.load()?))
}

impl SettingsFile {
    pub fn setup(&self, settings: &Settings) -> ServiceSettings {
        let saved = |(id, connection): (&String, &ConnectionSetting)| {
            let ConnectionSetting { address, model, workspace, key_in_keyring, key_in_profile } = connection.clone();
            let (name, profile) = (entry_name(id, &address), self.profile.clone());
            let fetch =
                move || if key_in_profile { key_from_profile(&profile, &name) } else { key_from_keyring(&name) };
            let key = (key_in_keyring || key_in_profile).then(|| ApiKey::kept(fetch));
            (id.clone(), SavedService { address: address.trim().into(), model, workspace, key })
        };
        ServiceSettings(settings.connections.iter().map(saved).collect())
    }

    /// Waits for the keyring, which may ask the user for its password.
    pub fn connect(&self, service: &Service, entered: &ProviderForm) -> anyhow::Result<()> {
        let [address, model, workspace, key] =
            [&entered.address, &entered.model, &entered.workspace, entered.key.expose()].map(trim_pasted);
        let key = key.trim_start_matches("Bearer ");
        ensure!(address.len() + model.len() + workspace.len() + key.len() <= LONGEST_ENTRY, KeyError::TooLong);
        ensure!(key.bytes().chain(workspace.bytes()).all(|byte| byte.is_ascii_graphic()), KeyError::BadCharacter);
        if !address.is_empty() {
            let url = web_address(address).context(KeyError::NotAWebAddress)?;
            let holds_key = url.password().is_some() || !url.username().is_empty() || url.query().is_some();
            ensure!(!holds_key, KeyError::SecretInAddress);
        }

        let old = self.load()?.connections.remove(service.id).unwrap_or_default();
        let (name, old_name) = (entry_name(service.id, address), entry_name(service.id, &old.address));
        let had_key = old.key_in_keyring || old.key_in_profile;
        let keeps_old = had_key && name == old_name && !entered.forget_key;
        ensure!(keeps_old || !had_key || entered.forget_key || !key.is_empty(), KeyError::OfOldAddress);
        if entered.forget_key {
            self.forget_key(&old, &old_name)?;
        }
        let (key_in_keyring, key_in_profile) = match key {
            "" => (keeps_old && old.key_in_keyring, keeps_old && old.key_in_profile),
            key => self.keep_key(&name, key).map(|in_keyring| (in_keyring, !in_keyring))?,
        };
        let [address, model, workspace] = [address, model, workspace].map(String::from);
        let new = ConnectionSetting { address, model, workspace, key_in_keyring, key_in_profile };
        self.save(SettingChange::Connection(service.id, &new))?;
        let has_moved = name != old_name || (old.key_in_profile && key_in_keyring);
        if has_moved { self.forget_key(&old, &old_name) } else { Ok(()) }
    }

    /// Says whether it is in the keyring. Fails with a `ProfileError` where a passphrase is needed first.
    fn keep_key(&self, name: &str, key: &str) -> anyhow::Result<bool> {
        let is_in_keyring = entry(name).and_then(|entry| entry.set_password(key)).is_ok();
        if !is_in_keyring {
            self.profile.change(|profile| {
                profile.keys.insert(name.into(), key.into());
                Ok(())
            })?;
        }
        Ok(is_in_keyring)
    }

    fn forget_key(&self, kept: &ConnectionSetting, name: &str) -> anyhow::Result<()> {
        if kept.key_in_profile && self.profile.load()?.keys.contains_key(name) {
            self.profile.change(|profile| {
                profile.keys.remove(name);
                Ok(())
            })?;
        }
        if kept.key_in_keyring { forget(name) } else { Ok(()) }
    }
}

fn key_from_keyring(name: &str) -> anyhow::Result<String> {
    entry(name).and_then(|entry| entry.get_password()).map_err(|error| match error {
        Error::NoEntry => anyhow!(KeyError::NotInKeyring),
        _ => anyhow!(KeyError::KeyringLocked),
    })
}

fn key_from_profile(file: &ProfileFile, name: &str) -> anyhow::Result<String> {
    match file.load() {
        Err(ProfileError::Locked) => Err(anyhow!(KeyError::ProfileLocked)),
        profile => profile?.keys.remove(name).context(KeyError::NotInProfile),
    }
}

/// The address is part of the name, so that no edit of the file can send a key elsewhere.
fn entry_name(id: &str, address: &str) -> String {
    let origin = web_address(address.trim()).map(|url| url.origin().ascii_serialization());
    origin.map_or_else(|| id.into(), |origin| format!("{id} at {origin}"))
}
