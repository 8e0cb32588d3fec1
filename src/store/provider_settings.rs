//! The services that the user has set up. Addresses and models are in the settings file, and keys in the keyring.

use anyhow::{Context, anyhow, ensure};
use keyring_core::Error;
use serde::Deserialize;

use super::error::KeyError;
use super::keyring::{entry, forget};
use super::settings::ConnectionSetting;
use super::{SettingChange, Settings, SettingsFile};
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
    /// Empty keeps the saved one.
    key: Raw,
    forget_key: bool,
}

pub fn saved_setup() -> anyhow::Result<ServiceSettings> {
    Ok(SettingsFile::in_folder(&super::home()?).load()?.setup())
}

impl Settings {
    pub fn setup(&self) -> ServiceSettings {
        let saved = |(id, connection): (&String, &ConnectionSetting)| {
            let ConnectionSetting { address, model, key_in_keyring } = connection.clone();
            let name = entry_name(id, &address);
            let fetch = move || {
                entry(&name).and_then(|entry| entry.get_password()).map_err(|error| match error {
                    Error::NoEntry => {
                        anyhow!(KeyError::NotInKeyring)
                    }
                    _ => anyhow!(KeyError::KeyringLocked),
                })
            };
            (
                id.clone(),
                SavedService {
                    address: address.trim().into(),
                    model,
                    key: key_in_keyring.then(|| ApiKey::kept(fetch)),
                },
            )
        };
        ServiceSettings(self.connections.iter().map(saved).collect())
    }
}

impl SettingsFile {
    /// Waits for the keyring, which may ask the user for its password.
    pub fn connect(&self, service: &Service, entered: &ProviderForm) -> anyhow::Result<()> {
        let [address, model, key] = [&entered.address, &entered.model, entered.key.expose()].map(trim_pasted);
        let key = key.trim_start_matches("Bearer ");
        ensure!(address.len() + model.len() + key.len() <= LONGEST_ENTRY, KeyError::TooLong);
        ensure!(key.bytes().all(|byte| byte.is_ascii_graphic()), KeyError::BadCharacter);
        if !address.is_empty() {
            let url = web_address(address).context(KeyError::NotAWebAddress)?;
            let holds_key = url.password().is_some() || !url.username().is_empty() || url.query().is_some();
            ensure!(!holds_key, KeyError::SecretInAddress);
        }

        let old = self.load()?.connections.remove(service.id).unwrap_or_default();
        let (name, old_name) = (entry_name(service.id, address), entry_name(service.id, &old.address));
        let keeps_old = old.key_in_keyring && name == old_name && !entered.forget_key;
        ensure!(keeps_old || !old.key_in_keyring || entered.forget_key || !key.is_empty(), KeyError::OfOldAddress);
        if old.key_in_keyring && entered.forget_key {
            forget(&old_name)?;
        }
        if !key.is_empty() {
            entry(&name).and_then(|entry| entry.set_password(key)).map_err(|_| {
                let variable = service.key_variable;
                anyhow!(KeyError::NotSaved { variable })
            })?;
        }
        let key_in_keyring = keeps_old || !key.is_empty();
        self.save(SettingChange::Connection(
            service.id,
            &ConnectionSetting { address: address.into(), model: model.into(), key_in_keyring },
        ))?;
        if old.key_in_keyring && name != old_name { forget(&old_name) } else { Ok(()) }
    }
}

/// The address is part of the name, so that no edit of the file can send a key elsewhere.
fn entry_name(id: &str, address: &str) -> String {
    let origin = web_address(address.trim()).map(|url| url.origin().ascii_serialization());
    origin.map_or_else(|| id.into(), |origin| format!("{id} at {origin}"))
}
