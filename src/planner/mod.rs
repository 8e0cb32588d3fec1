//! Asks a model, or the offline rules, for one action. Sees nothing but `Sealed`.

mod command;
mod http;
mod offline;
mod prompt;
mod providers;
mod reply;
mod schema;
mod server;

use anyhow::bail;
pub use command::{plain_command, web_address};
use providers::{Account, PROVIDERS, Provider};
use server::Server;
use url::Url;

use crate::gate::Sealed;
use crate::protocol::{Action, Proposal};

const OFFLINE_ID: &str = "offline";
const OFFLINE_TITLE: &str = "Offline planner (rule-based)";
const NO_API_KEY: &str = "no_api_key";

pub struct Planner {
    backend: Backend,
}

enum Backend {
    Offline,
    Server(Server),
    Direct(Account),
    /// A provider that was asked for by name and has no key. No other planner takes its place.
    Keyless(&'static dyn Provider),
}

/// An entry of the model menu.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What `Planner::named` takes: `offline`, `chatgpt`, `gemini`.
    pub id: String,
    pub title: String,
    /// Why it cannot be used, such as a missing key.
    pub lacking: Option<String>,
}

/// A request in the very bytes that will be sent.
pub struct Outgoing<'a> {
    /// The address without credentials, or "this device".
    pub destination: String,
    pub body: Vec<u8>,
    planner: &'a Planner,
    sealed: &'a Sealed,
}

/// Holds no key and no reply text.
#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    /// The reply held no single valid action. The planner is told why, and may try again.
    #[error("{0}")]
    Malformed(String),
    /// Ends the task. Says how to mend it.
    #[error("{0}")]
    Failed(String),
}

impl Planner {
    /// `model` is `offline`, `chatgpt`, `gemini` or `provider:model`. With `server` it is only a preference.
    /// Without either: the first provider that has a key, or else the offline planner.
    pub fn named(model: Option<&str>, server: Option<&Url>) -> anyhow::Result<Self> {
        let model = model.map(str::trim).filter(|model| !model.is_empty());
        let backend = match (model, server) {
            (_, Some(address)) => Backend::Server(Server::new(address, model)?),
            (Some(model), None) if model.eq_ignore_ascii_case(OFFLINE_ID) => Backend::Offline,
            (Some(model), None) => {
                let (name, model) = model.split_once(':').unwrap_or((model, ""));
                let Some(provider) = providers::named(name) else {
                    let ids: Vec<_> = Self::choices().into_iter().map(|choice| choice.id).collect();
                    bail!("There is no planner called {name:?}. Choose {}, or provider:model.", ids.join(", "));
                };
                Account::open(provider, model)?.map_or(Backend::Keyless(provider), Backend::Direct)
            }
            (None, None) => match PROVIDERS.into_iter().find(|provider| provider.about().key().is_some()) {
                Some(provider) => return Self::named(Some(provider.about().id), None),
                None => Backend::Offline,
            },
        };
        Ok(Self { backend })
    }

    pub fn choices() -> Vec<Choice> {
        let offline = Choice { id: OFFLINE_ID.into(), title: OFFLINE_TITLE.into(), lacking: None };
        let remote = PROVIDERS.into_iter().map(Provider::about).map(|about| Choice {
            id: about.id.into(),
            title: format!("{} {}", about.maker, about.model()),
            lacking: about.key().is_none().then(|| format!("set {}", about.key_variable())),
        });
        [offline].into_iter().chain(remote).collect()
    }

    /// The id of its menu entry.
    pub fn id(&self) -> &str {
        match &self.backend {
            Backend::Offline => OFFLINE_ID,
            Backend::Server(_) => "server",
            Backend::Direct(Account { provider, .. }) | Backend::Keyless(provider) => provider.about().id,
        }
    }

    /// For the window: "Offline planner (rule-based)", "OpenAI gpt-…".
    pub fn title(&self) -> String {
        match &self.backend {
            Backend::Offline => OFFLINE_TITLE.into(),
            Backend::Server(server) => format!("Server at {}", server.endpoint.address()),
            Backend::Direct(account) => format!("{} {}", account.provider.about().maker, account.model),
            Backend::Keyless(provider) => format!("{} (no key)", provider.about().maker),
        }
    }

    /// The request's `model` field.
    pub fn model(&self) -> Option<String> {
        match &self.backend {
            Backend::Server(server) => server.preference.clone(),
            _ => Some(self.id().into()),
        }
    }

    /// The offline planner reads no pixels, but gets the same request as any model, so that the user sees what one would.
    pub fn takes_pictures(&self) -> bool {
        match &self.backend {
            Backend::Direct(account) => account.provider.takes_pictures(&account.model),
            _ => true,
        }
    }

    pub fn prepare<'a>(&'a self, sealed: &'a Sealed) -> Outgoing<'a> {
        let (destination, body) = match &self.backend {
            Backend::Offline | Backend::Keyless(_) => ("this device".into(), sealed.bytes().to_vec()),
            Backend::Server(server) => (server.endpoint.address(), sealed.bytes().to_vec()),
            Backend::Direct(account) => (account.endpoint.address(), account.body(sealed)),
        };
        Outgoing { destination, body, planner: self, sealed }
    }
}

impl Outgoing<'_> {
    pub async fn send(&self) -> Result<Proposal, PlanError> {
        // Anyone can overwrite the public `body`, so what leaves is made from the sealed request alone.
        match &self.planner.backend {
            Backend::Offline => Ok(offline::plan(self.sealed.request())),
            Backend::Server(server) => server.ask(self.sealed).await,
            Backend::Direct(account) => account.ask(self.sealed).await,
            Backend::Keyless(provider) => {
                let variable = provider.about().key_variable();
                let reason = format!("{NO_API_KEY}: set {variable}, or choose the offline planner.");
                Ok(bare_proposal(Action::AskHuman { reason }))
            }
        }
    }
}

fn bare_proposal(action: Action) -> Proposal {
    Proposal { action, rationale: None, confidence: None, requires_confirmation: None, notes: None }
}

/// An environment variable, without the spaces and quotes that come along when one is pasted.
fn setting(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
}
