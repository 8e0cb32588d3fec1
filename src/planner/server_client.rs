//! The client of an operator's server.

use bytes::Bytes;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::connection_settings::{Service, ServiceSettings};
use super::error::{Peer, ServiceFault, SettingSource};
use super::http::{self, Endpoint, Rejection};
use super::{NO_API_KEY, PlanError, PlannerReply, reply_parser};
use crate::language::{in_english, tr};
use crate::protocol::{Action, Failure, FailureCode, Models, Usage};

pub const SERVER: Service = Service {
    id: "server",
    title: "Server",
    key_variable: "AGENT_AUTH_TOKEN",
    address_variable: "PRIVIS_SERVER",
    model_variable: None,
    needs_key: false,
    default_address: "",
    default_model: "",
    key_page: "",
    workspace_variable: None,
};
const LONGEST_MESSAGE: usize = 400;

pub struct ServerClient {
    pub url: Url,
    /// The model that the server is asked to use.
    pub preference: Option<String>,
    endpoint: Endpoint,
}

impl ServerClient {
    pub fn configured(preference: Option<&str>, setup: &ServiceSettings) -> anyhow::Result<Self> {
        Self::new(Endpoint::new(Peer::Server, setup.connection(&SERVER), http::bearer)?, preference)
    }

    /// A saved token belongs to the saved address, so this one has only the environment's.
    pub fn at(address: &Url, preference: Option<&str>) -> anyhow::Result<Self> {
        let mut connection = ServiceSettings::default().connection(&SERVER);
        (connection.address, connection.address_setting) = (address.to_string(), SettingSource::Variable("--server"));
        Self::new(Endpoint::new(Peer::Planner, connection, http::bearer)?, preference)
    }

    fn new(endpoint: Endpoint, preference: Option<&str>) -> anyhow::Result<Self> {
        let route: &[&str] = if endpoint.base.path().ends_with("/plan") { &[] } else { &["plan"] };
        Ok(Self { url: endpoint.url(route), preference: preference.map(str::to_owned), endpoint })
    }

    pub async fn models(&self) -> Result<Models, PlanError> {
        let url = self.url.join("models").expect("a word is a relative address");
        let reply = self.endpoint.query_service(&url, None, &|status, reply| self.rejection(status, reply)).await?;
        Models::deserialize(reply).map_err(|_| self.endpoint.wrong_api_error(&url))
    }

    pub async fn ask(&self, body: Bytes) -> PlannerReply {
        let body = match self.endpoint.post(&self.url, body, &|status, reply| self.rejection(status, reply)).await {
            Ok(body) => body,
            Err(error) => return Err(error).into(),
        };
        let mut proposal = reply_parser::proposal(&String::from_utf8_lossy(&body));
        if let Ok(Action::AskHuman { reason }) = proposal.as_mut().map(|proposal| &mut proposal.action)
            && reason == NO_API_KEY
        {
            *reason = in_english(missing_key_advice);
        }
        PlannerReply { proposal, usage: Usage::deserialize(&http::json(&body)["usage"]).unwrap_or_default() }
    }

    fn rejection(&self, status: StatusCode, reply: &Value) -> Option<Rejection> {
        if status == StatusCode::NOT_FOUND {
            return Some(Rejection::Final(ServiceFault::NoSuchRoute(self.endpoint.connection.address_setting)));
        }
        let problem = Failure::deserialize(reply).ok()?.error;
        let message: String = problem.message.chars().filter(|c| !c.is_control()).take(LONGEST_MESSAGE).collect();
        match problem.code {
            FailureCode::InvalidReply => Some(Rejection::Malformed(message)),
            FailureCode::ProviderFailed | FailureCode::Refused | FailureCode::Forbidden => {
                Some(Rejection::Final(ServiceFault::Says(message)))
            }
            _ => None,
        }
    }
}

pub fn missing_key_advice() -> String {
    tr!("plan-server-has-no-key", code = NO_API_KEY)
}
