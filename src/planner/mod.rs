//! Asks a model, or the offline rules, for the next actions. Sees nothing but `Sealed`.

mod available;
mod connection_settings;
mod error;
mod http;
mod offline;
mod optional_parts;
mod prices;
mod prompt;
mod provider_client;
mod providers;
mod reply_parser;
mod reply_schema;
mod server_client;

use anyhow::bail;
use bytes::Bytes;
use url::Url;

pub use self::available::{direct_services, services};
pub use self::connection_settings::{ApiKey, SavedService, Service, ServiceSettings, setting, trim_pasted};
use self::error::SetupError;
pub use self::error::{PlanError, ReplyFault};
pub use self::prompt::tool_result;
use self::provider_client::ProviderClient;
pub use self::reply_parser::proposal_in;
pub use self::server_client::SERVER;
use self::server_client::ServerClient;
#[cfg(any(test, feature = "fuzzing"))]
pub use self::{providers::PROVIDERS, reply_parser::proposal};
use crate::gate::Sealed;
use crate::language::{in_english, tr};
use crate::protocol::{Action, Choice, PictureLimit, PlanRequest, Proposal, Usage};

pub const OFFLINE: &str = "offline";
/// The offline planner's destination.
pub const THIS_DEVICE: &str = "this device";
pub const NO_API_KEY: &str = "no_api_key";

pub struct Planner {
    /// What `named` takes to make it again.
    id: String,
    backend: Backend,
}

type Rules = Box<dyn Fn(&PlanRequest) -> Proposal + Send + Sync>;

enum Backend {
    /// Rules on this device.
    Offline(Rules),
    Server(ServerClient),
    Direct(ProviderClient),
    /// A service that was asked for by name, and the variable that it lacks. No other planner takes its place.
    Lacking(&'static Service, &'static str),
}

/// A request in the very bytes that will be sent.
pub struct PreparedRequest<'a> {
    body: Bytes,
    planner: &'a Planner,
    /// The offline planner's, which has nothing to wait for.
    ready: Option<Proposal>,
}

pub struct PlannerReply {
    pub proposal: Result<Proposal, PlanError>,
    /// A reply that is of no use costs tokens too.
    pub usage: Usage,
}

impl From<Result<Proposal, PlanError>> for PlannerReply {
    fn from(proposal: Result<Proposal, PlanError>) -> Self {
        Self { proposal, usage: Usage::default() }
    }
}

impl Planner {
    pub fn offline() -> Self {
        Self { id: OFFLINE.into(), backend: Backend::Offline(Box::new(offline::plan)) }
    }

    #[cfg(test)]
    pub fn scripted(reply: impl Fn(&PlanRequest) -> Proposal + Send + Sync + 'static) -> Self {
        Self { id: "scripted".into(), backend: Backend::Offline(Box::new(reply)) }
    }

    /// `id` is `offline`, a service's id, or that with `:model`. Without one: the server if there is one, or else the
    /// first provider that has a key, or else the offline planner.
    pub fn named(id: Option<&str>, setup: &ServiceSettings) -> anyhow::Result<Self> {
        let default = || setup.missing_setting(&SERVER).is_none().then_some(SERVER.id).or(setup.first_with_key());
        let id = id.map(trim_pasted).filter(|id| !id.is_empty()).or_else(default).unwrap_or(OFFLINE);
        let (name, model) = id.split_once(':').map_or((id, ""), |(name, model)| (name.trim(), model.trim()));
        let provider = providers::named(name);
        let service = match provider {
            Some(provider) => provider.service(),
            None if name.eq_ignore_ascii_case(SERVER.id) => &SERVER,
            None if id.eq_ignore_ascii_case(OFFLINE) => return Ok(Self::offline()),
            None => {
                let ids: Vec<_> = services().map(|service| service.id).collect();
                let known = format!("{OFFLINE}, {}", ids.join(", "));
                bail!(SetupError::UnknownPlanner { name: format!("{name:?}"), known });
            }
        };
        let backend = match (setup.missing_setting(service), provider) {
            (Some(variable), _) => Backend::Lacking(service, variable),
            (None, Some(provider)) => Backend::Direct(ProviderClient::open(provider, model, setup)?),
            (None, None) => {
                Backend::Server(ServerClient::configured(Some(model).filter(|model| !model.is_empty()), setup)?)
            }
        };
        Ok(Self { id: if model.is_empty() { service.id.into() } else { format!("{}:{model}", service.id) }, backend })
    }

    /// The server at this address, with a preference for one of its models.
    pub fn at(address: &Url, preference: Option<&str>) -> anyhow::Result<Self> {
        let preference = preference.map(trim_pasted).filter(|model| !model.is_empty());
        Ok(Self { id: SERVER.id.into(), backend: Backend::Server(ServerClient::at(address, preference)?) })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id without a model's name.
    pub fn service(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// The variable that must be set before it can be used.
    pub fn missing_setting(&self) -> Option<&'static str> {
        if let Backend::Lacking(_, variable) = self.backend { Some(variable) } else { None }
    }

    /// What the user is told where it has no key. The history holds this in English, as the reason of an `ask_human`.
    pub fn missing_key_advice(&self) -> String {
        match self.missing_setting() {
            Some(variable) => tr!("plan-no-key", code = NO_API_KEY, variable),
            None => server_client::missing_key_advice(),
        }
    }

    /// For the window: "Offline planner (rule-based)", "OpenAI gpt-…".
    pub fn title(&self) -> String {
        match &self.backend {
            Backend::Offline(_) => "Offline planner (rule-based)".into(),
            Backend::Server(ServerClient { url, preference, .. }) => {
                let model = preference.as_ref().map(|model| format!(": {model}")).unwrap_or_default();
                format!("Server at {}{model}", url.origin().ascii_serialization())
            }
            Backend::Direct(client) => format!("{} {}", client.provider.service().title, client.model).trim().into(),
            Backend::Lacking(service, _) => service.title.into(),
        }
    }

    pub fn choice(&self) -> Choice {
        let local = match &self.backend {
            Backend::Offline(_) => true,
            Backend::Direct(client) => client.runs_here(&client.model),
            Backend::Server(_) | Backend::Lacking(..) => false,
        };
        Choice { id: self.id.clone(), title: self.title(), local }
    }

    /// The request's `model` field.
    pub fn model(&self) -> Option<String> {
        match &self.backend {
            Backend::Server(server) => server.preference.clone(),
            _ => Some(self.service().into()),
        }
    }

    /// The offline planner reads no pixels, but gets the same request as any model, so that the user sees what one would.
    pub async fn takes_pictures(&self) -> bool {
        match &self.backend {
            Backend::Direct(client) => client.takes_pictures().await,
            _ => true,
        }
    }

    /// The address without credentials, or "this device".
    pub fn destination(&self) -> String {
        match &self.backend {
            Backend::Offline(_) | Backend::Lacking(..) => THIS_DEVICE.into(),
            Backend::Server(ServerClient { url, .. }) | Backend::Direct(ProviderClient { url, .. }) => http::shown(url),
        }
    }

    pub fn largest_picture(&self) -> Option<PictureLimit> {
        if let Backend::Direct(client) = &self.backend { Some(client.provider.largest_picture()) } else { None }
    }

    /// `POST /plan` always holds the picture, and a provider's request need not.
    pub fn can_leave_out_picture(&self) -> bool {
        matches!(self.backend, Backend::Direct(_))
    }

    pub async fn prepare(&self, sealed: &Sealed, with_picture: bool) -> PreparedRequest<'_> {
        let body = match &self.backend {
            Backend::Direct(client) => client.body(sealed, with_picture).await,
            _ => sealed.bytes(),
        };
        let ready = if let Backend::Offline(plan) = &self.backend { Some(plan(sealed.request())) } else { None };
        PreparedRequest { body, planner: self, ready }
    }
}

impl PreparedRequest<'_> {
    /// `on_send` gets the bytes of each request before they go.
    pub async fn send(self, on_send: impl Fn(&Bytes)) -> PlannerReply {
        if !matches!(self.planner.backend, Backend::Direct(_)) {
            on_send(&self.body);
        }
        match &self.planner.backend {
            Backend::Offline(_) => Ok(self.ready.expect("it was planned with the request")).into(),
            Backend::Server(server) => server.ask(self.body).await,
            Backend::Direct(client) => client.ask(self.body, on_send).await,
            Backend::Lacking(..) => {
                let reason = in_english(|| self.planner.missing_key_advice());
                Ok(Action::AskHuman { reason }.into()).into()
            }
        }
    }
}
