//! Where each service's address, model and key come from: the environment first, then what the user has saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::sync::OnceCell;
use url::Url;

use super::error::{SettingSource, SetupError};
use crate::web_address::web_address;

/// Something that can be asked for an action: a provider, or an operator's server.
pub struct Service {
    pub id: &'static str,
    pub title: &'static str,
    pub key_variable: &'static str,
    pub address_variable: &'static str,
    pub model_variable: Option<&'static str>,
    pub needs_key: bool,
    /// Empty where there is no default, as is `default_model`.
    pub default_address: &'static str,
    pub default_model: &'static str,
    /// Where a key can be had. Empty where no one place gives them.
    pub key_page: &'static str,
    /// For a service whose keys may span several workspaces.
    pub workspace_variable: Option<&'static str>,
}

/// A key is fetched when it is first needed, since a keyring may have to be unlocked.
#[derive(Clone)]
pub struct ApiKey {
    fetch: Arc<dyn Fn() -> anyhow::Result<String> + Send + Sync>,
    fetched: Arc<OnceCell<String>>,
}

impl ApiKey {
    pub fn kept(fetch: impl Fn() -> anyhow::Result<String> + Send + Sync + 'static) -> Self {
        Self { fetch: Arc::new(fetch), fetched: Arc::default() }
    }

    fn given(key: String) -> Self {
        Self::kept(move || Ok(key.clone()))
    }

    pub(super) async fn reveal(&self) -> anyhow::Result<&str> {
        let fetch = self.fetch.clone();
        let fetched = self.fetched.get_or_try_init(async || tokio::task::spawn_blocking(move || fetch()).await?);
        Ok(fetched.await?)
    }
}

/// What the user has saved for one service. An empty text stands for the default.
#[derive(Clone, Default)]
pub struct SavedService {
    pub address: String,
    pub model: String,
    pub workspace: String,
    pub key: Option<ApiKey>,
}

/// By the services' ids. The default has the environment alone.
#[derive(Clone, Default)]
pub struct ServiceSettings(pub BTreeMap<String, SavedService>);

/// How to reach one service.
pub(super) struct ServiceAccess {
    pub address: String,
    pub model: String,
    pub workspace: String,
    pub key: Option<ApiKey>,
    /// For messages: where each can be corrected.
    pub address_setting: SettingSource,
    pub model_setting: SettingSource,
    pub key_setting: SettingSource,
}

impl ServiceSettings {
    pub(super) fn connection(&self, service: &Service) -> ServiceAccess {
        let saved = self.0.get(service.id).cloned().unwrap_or_default();
        let choose = |variable: Option<&'static str>, saved: String, default: &str, source| {
            let given = variable.and_then(setting);
            match variable.filter(|_| given.is_some() || saved.is_empty()) {
                Some(variable) => (given.unwrap_or_else(|| default.into()), SettingSource::Variable(variable)),
                None => (saved, source),
            }
        };
        let (address, address_setting) =
            choose(Some(service.address_variable), saved.address, service.default_address, SettingSource::SavedAddress);
        let (model, model_setting) =
            choose(service.model_variable, saved.model, service.default_model, SettingSource::SavedModel);
        // A saved key goes only to the address that it was saved for.
        let kept = saved.key.filter(|_| setting(service.address_variable).is_none());
        let (key, key_setting) = match (setting(service.key_variable), kept) {
            (None, Some(kept)) => (Some(kept), SettingSource::SavedKey),
            (given, _) => (given.map(ApiKey::given), SettingSource::Variable(service.key_variable)),
        };
        let workspace = service.workspace_variable.and_then(setting).unwrap_or(saved.workspace);
        ServiceAccess { address, model, workspace, key, address_setting, model_setting, key_setting }
    }

    /// What must be set before the service can be asked.
    pub fn missing_setting(&self, service: &Service) -> Option<&'static str> {
        let connection = self.connection(service);
        let keyless = service.needs_key && connection.key.is_none();
        (connection.address.is_empty().then_some(service.address_variable)).or(keyless.then_some(service.key_variable))
    }
}

impl Service {
    /// Those of its variables that are set, and so outrank what is saved.
    pub fn overrides(&self) -> Vec<&'static str> {
        let variables =
            [Some(self.key_variable), Some(self.address_variable), self.model_variable, self.workspace_variable];
        variables.into_iter().flatten().filter(|variable| setting(variable).is_some()).collect()
    }
}

impl ServiceAccess {
    pub fn base(&self) -> Result<Url, SetupError> {
        match self.address.as_str() {
            "" => Err(SetupError::NoAddress(self.address_setting)),
            typed => web_address(typed).ok_or(SetupError::NotAWebAddress(self.address_setting)),
        }
    }
}

/// A value without the spaces and quotes that come along when one is pasted.
pub fn trim_pasted(pasted: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || "\"'“”‘’\u{feff}\u{200b}".contains(c);
    pasted.trim_matches(is_padding)
}

pub fn setting(variable: &str) -> Option<String> {
    // A developer's own keys and addresses would take a unit test to a real service.
    if cfg!(test) {
        return None;
    }
    std::env::var(variable).ok().map(|value| trim_pasted(&value).to_owned()).filter(|value| !value.is_empty())
}
