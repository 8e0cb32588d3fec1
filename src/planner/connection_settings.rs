//! Where each service's address, model and key come from: the environment first, then what the user has saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use tokio::sync::OnceCell;
use url::Url;

use crate::web_address::web_address;

const IN_SETTINGS: &str = "in the model settings";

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
    pub key: Option<ApiKey>,
}

/// By the services' ids. The default has the environment alone.
#[derive(Clone, Default)]
pub struct ServiceSettings(pub BTreeMap<String, SavedService>);

/// How to reach one service.
pub(super) struct ServiceAccess {
    pub address: String,
    pub model: String,
    pub key: Option<ApiKey>,
    /// For messages: where to mend each.
    pub address_setting: String,
    pub model_setting: String,
    pub key_setting: String,
}

impl ServiceSettings {
    pub(super) fn connection(&self, service: &Service) -> ServiceAccess {
        let saved = self.0.get(service.id).cloned().unwrap_or_default();
        let choose = |variable: Option<&str>, saved: String, default: &str, what: &str| {
            let given = variable.and_then(setting);
            match variable.filter(|_| given.is_some() || saved.is_empty()) {
                Some(variable) => (given.unwrap_or_else(|| default.into()), variable.into()),
                None => (saved, format!("the {what} {IN_SETTINGS}")),
            }
        };
        let (address, address_setting) =
            choose(Some(service.address_variable), saved.address, service.default_address, "address");
        let (model, model_setting) = choose(service.model_variable, saved.model, service.default_model, "model");
        // A saved key goes only to the address that it was saved for.
        let kept = saved.key.filter(|_| setting(service.address_variable).is_none());
        let (key, key_setting) = match (setting(service.key_variable), kept) {
            (None, Some(kept)) => (Some(kept), format!("the key {IN_SETTINGS}")),
            (given, _) => (given.map(ApiKey::given), service.key_variable.into()),
        };
        ServiceAccess { address, model, key, address_setting, model_setting, key_setting }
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
        let variables = [Some(self.key_variable), Some(self.address_variable), self.model_variable];
        variables.into_iter().flatten().filter(|variable| setting(variable).is_some()).collect()
    }
}

impl ServiceAccess {
    pub fn base(&self) -> anyhow::Result<Url> {
        let setting = &self.address_setting;
        match self.address.as_str() {
            "" => Err(anyhow!("there is no address yet; set {setting}")),
            typed => web_address(typed).with_context(|| format!("{setting} must begin with http:// or https://")),
        }
    }
}

/// A value without the spaces and quotes that come along when one is pasted.
pub fn trim_pasted(pasted: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || "\"'“”‘’\u{feff}\u{200b}".contains(c);
    pasted.trim_matches(is_padding)
}

pub fn setting(variable: &str) -> Option<String> {
    std::env::var(variable).ok().map(|value| trim_pasted(&value).to_owned()).filter(|value| !value.is_empty())
}
