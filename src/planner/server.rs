//! The client of `POST /plan`.

use reqwest::StatusCode;
use reqwest::header::AUTHORIZATION;
use url::Url;

use super::http::{self, Endpoint, Rejection, Response};
use super::{NO_API_KEY, PlanError, reply, setting};
use crate::gate::Sealed;
use crate::protocol::{Action, Proposal};

const TOKEN_VARIABLE: &str = "AGENT_AUTH_TOKEN";

pub struct Server {
    pub endpoint: Endpoint,
    /// The model that the server is asked to use.
    pub preference: Option<String>,
}

impl Server {
    pub fn new(address: &Url, preference: Option<&str>) -> anyhow::Result<Self> {
        let route: &[&str] = if address.path().ends_with("/plan") { &[] } else { &["plan"] };
        let token = setting(TOKEN_VARIABLE).map(|token| (AUTHORIZATION, format!("Bearer {token}")));
        let url = http::below(address, route, "--server")?;
        let endpoint = Endpoint::new("The planner", url, "--server", TOKEN_VARIABLE, token.into_iter().collect())?;
        Ok(Self { endpoint, preference: preference.map(str::to_owned) })
    }

    pub async fn ask(&self, sealed: &Sealed) -> Result<Proposal, PlanError> {
        let body = self.endpoint.post(sealed.bytes(), rejection).await?;
        let mut proposal = reply::proposal(&String::from_utf8_lossy(&body))?;
        if let Action::AskHuman { reason } = &mut proposal.action
            && reason == NO_API_KEY
        {
            reason.push_str(": the server has no key for this model. Choose another, or ask its operator.");
        }
        Ok(proposal)
    }
}

fn rejection(response: &Response) -> Option<Rejection> {
    (response.status == StatusCode::NOT_FOUND).then(|| Rejection::Final("has no such route. Check --server.".into()))
}
