//! A provider that is called directly, with its address, its key and one of its models.

use bytes::Bytes;
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use super::connection_settings::ServiceSettings;
use super::error::{Peer, ReplyFault, SettingSource};
use super::http::{self, Endpoint};
use super::providers::{ListedModel, ModelPrompt, Provider, Route, Unanswered};
use super::reply_schema::{self, InWritingOrder};
use super::{PlanError, PlannerReply, prompt, reply_parser};
use crate::gate::Sealed;
use crate::protocol::Proposal;

pub struct ProviderClient {
    pub provider: &'static dyn Provider,
    pub model: String,
    pub url: Url,
    endpoint: Endpoint,
    takes_pictures: OnceCell<bool>,
}

impl ProviderClient {
    /// An empty `model` stands for the configured one.
    pub fn open(provider: &'static dyn Provider, model: &str, setup: &ServiceSettings) -> anyhow::Result<Self> {
        let mut connection = setup.connection(provider.service());
        if !model.is_empty() {
            (connection.model, connection.model_setting) = (model.into(), SettingSource::ModelName);
        }
        let model = connection.model.clone();
        let endpoint = Endpoint::new(Peer::Provider(provider.service().title), connection, provider.sign())?;
        let url = endpoint.url(&provider.route(&endpoint.base, &model));
        Ok(Self { provider, model, url, endpoint, takes_pictures: OnceCell::new() })
    }

    pub fn runs_here(&self, model: &str) -> bool {
        http::is_loopback(&self.url) && !self.provider.forwards(model)
    }

    /// A service that does not answer is asked again at the next step.
    pub async fn takes_pictures(&self) -> bool {
        let judge = |card: &Value| self.provider.takes_pictures(&self.model, card);
        let learnt = self.takes_pictures.get_or_try_init(async || {
            let Some((route, question)) = self.provider.card_request(&self.endpoint.base, &self.model) else {
                return Ok(judge(&Value::Null));
            };
            self.query_service(&route, question).await.map(|card| judge(&card))
        });
        learnt.await.map_or_else(|_| judge(&Value::Null), |takes| *takes)
    }

    /// Tries the address and the key, with nothing of any page.
    pub async fn models(&self) -> Result<Vec<ListedModel>, PlanError> {
        let route = self.provider.list_route(&self.endpoint.base);
        let listed = self.provider.listed(&self.query_service(&route, None).await?);
        listed.ok_or_else(|| self.endpoint.wrong_api_error(&self.endpoint.url(&route)))
    }

    async fn query_service(&self, route: &Route, question: Option<Value>) -> Result<Value, PlanError> {
        self.endpoint
            .query_service(&self.endpoint.url(route), question, &|_, reply| self.provider.rejection(reply))
            .await
    }

    pub async fn body(&self, sealed: &Sealed) -> Bytes {
        let request = sealed.request();
        let picture =
            if request.screenshot.is_some() && self.takes_pictures().await { request.picture() } else { None };
        let user = prompt::user_message(request);
        let mut body = Vec::with_capacity(picture.map_or(0, |picture| picture.url.len()) + 2 * user.len() + (1 << 15));
        let ids = request.sanitized_context.elements.iter().map(|element| element.id.as_str()).collect();
        let question = ModelPrompt { system: prompt::SYSTEM, user, picture, schema: &reply_schema::PROPOSAL, ids };
        let dialect = self.provider.body(&self.model, &question);
        serde_json::to_writer(&mut body, &InWritingOrder(&dialect)).expect("JSON serialises");
        body.into()
    }

    pub async fn ask(&self, body: Bytes) -> PlannerReply {
        match self.endpoint.post(&self.url, body, &|_, reply| self.provider.rejection(reply)).await {
            Ok(reply) => {
                let reply = http::json(&reply);
                PlannerReply { proposal: self.proposal(&reply), usage: self.provider.usage(&reply) }
            }
            Err(error) => Err(error).into(),
        }
    }

    fn proposal(&self, reply: &Value) -> Result<Proposal, PlanError> {
        match self.provider.answer(reply) {
            Ok(text) => reply_parser::proposal(&text),
            Err(Unanswered::Unfinished) => Err(ReplyFault::Unfinished.into()),
            Err(Unanswered::Declined) => Err(PlanError::Declined { provider: self.provider.service().title }),
            Err(Unanswered::Foreign) => Err(self.endpoint.wrong_api_error(&self.url)),
        }
    }
}
