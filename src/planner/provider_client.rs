//! A provider that is called directly, with its address, its key and one of its models.

use bytes::Bytes;
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use super::connection_settings::ServiceSettings;
use super::error::{Peer, ReplyFault, ServiceFault, SettingSource};
use super::http::{self, Endpoint};
use super::optional_parts::{self, OptionalPart};
use super::providers::{ListedModel, ModelPrompt, Provider, Route, Unanswered};
use super::reply_schema::{self, InWritingOrder};
use super::{PlanError, PlannerReply, prices, prompt, reply_parser};
use crate::gate::Sealed;
use crate::protocol::{Proposal, Usage};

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

    pub async fn body(&self, sealed: &Sealed, with_picture: bool) -> Bytes {
        let request = sealed.request();
        let picture = if with_picture && request.screenshot.is_some() && self.takes_pictures().await {
            request.picture()
        } else {
            None
        };
        let user = prompt::user_message(request);
        let ids = request.sanitized_context.elements.iter().map(|element| element.id.as_str()).collect();
        let question = ModelPrompt { system: prompt::SYSTEM, user, picture, schema: &reply_schema::PROPOSAL, ids };
        self.without(&optional_parts::refused_by(&self.url, &self.model), self.provider.body(&self.model, &question))
    }

    fn without(&self, parts: &[OptionalPart], mut body: Value) -> Bytes {
        parts.iter().for_each(|part| self.provider.leave_out(*part, &self.url, &mut body));
        serde_json::to_vec(&InWritingOrder(&body)).expect("JSON serialises").into()
    }

    /// Where the service refuses an optional part, it is asked again without. `on_send` gets each body before it goes.
    pub async fn ask(&self, mut body: Bytes, on_send: impl Fn(&Bytes)) -> PlannerReply {
        let mut refused = Vec::new();
        loop {
            on_send(&body);
            let error =
                match self.endpoint.post(&self.url, body.clone(), &|_, reply| self.provider.rejection(reply)).await {
                    Ok(reply) => {
                        optional_parts::remember(&self.url, &self.model, &refused);
                        let reply = http::json(&reply);
                        return PlannerReply { proposal: self.proposal(&reply), usage: self.usage(&reply) };
                    }
                    Err(error) => error,
                };
            let PlanError::Service { fault: ServiceFault::Refused { parts, .. }, .. } = &error else {
                return Err(error).into();
            };
            let plainer = self.without(parts, http::json(&body));
            if plainer == body {
                return Err(error).into();
            }
            refused.extend(parts);
            body = plainer;
        }
    }

    fn usage(&self, reply: &Value) -> Usage {
        let counts = self.provider.usage(reply);
        // A gateway or a server of one's own has other prices for the same name.
        let is_makers = self.provider.service().needs_key && counts.input > 0;
        let cost_usd = prices::dollars(&self.model, counts).filter(|_| is_makers);
        Usage { input_tokens: counts.input, output_tokens: counts.output, cost_usd }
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
