//! Models that are called directly with the user's key. A provider is one file, and one entry in `PROVIDERS`.

mod gemini;
mod openai;

use anyhow::Context;
use reqwest::header::HeaderName;
use serde_json::Value;
use url::Url;

use super::http::{self, Endpoint, Rejection, Response};
use super::schema::{self, InWritingOrder};
use super::{PlanError, prompt, reply, setting};
use crate::gate::Sealed;
use crate::protocol::Proposal;

/// In the order in which a default is chosen.
pub const PROVIDERS: [&dyn Provider; 2] = [&openai::OpenAi, &gemini::Gemini];

/// Reasoning counts against it, so it lies far above the length of any action.
const MAX_OUTPUT_TOKENS: u32 = 16_384;

/// One API's dialect. It does no networking.
pub trait Provider: Sync {
    fn about(&self) -> &'static About;

    /// The path segments that follow the base address.
    fn route(&self, base: &Url, model: &str) -> Vec<String>;

    fn headers(&self, key: &str) -> Vec<(HeaderName, String)>;

    fn body(&self, model: &str, question: &Question) -> Value;

    /// The model's text in a successful reply.
    fn answer(&self, reply: &Value) -> Result<String, Unanswered>;

    /// What the JSON body of an error reply adds to its status.
    fn rejection(&self, reply: &Value) -> Option<Rejection>;

    fn takes_pictures(&self, _model: &str) -> bool {
        true
    }
}

pub struct About {
    pub id: &'static str,
    pub maker: &'static str,
    /// Its settings are this, then `_API_KEY`, `_BASE_URL` and `_MODEL`.
    prefix: &'static str,
    default_base: &'static str,
    default_model: &'static str,
}

/// What every provider is asked, before it is put in a dialect.
pub struct Question<'a> {
    system: &'static str,
    user: String,
    /// A data URL.
    picture: Option<&'a str>,
    schema: &'static Value,
}

/// Why a successful reply holds no answer.
pub enum Unanswered {
    /// The model or a filter declined.
    Declined,
    /// It was cut short or came out garbled, and may do better next time.
    Unfinished,
    /// The reply is not of this API at all.
    Foreign,
}

impl About {
    pub fn key_variable(&self) -> String {
        format!("{}_API_KEY", self.prefix)
    }

    fn base_variable(&self) -> String {
        format!("{}_BASE_URL", self.prefix)
    }

    pub fn key(&self) -> Option<String> {
        setting(&self.key_variable())
    }

    pub fn model(&self) -> String {
        setting(&format!("{}_MODEL", self.prefix)).unwrap_or_else(|| self.default_model.into())
    }
}

/// By its id (`chatgpt`) or its maker (`openai`).
pub fn named(name: &str) -> Option<&'static dyn Provider> {
    PROVIDERS.into_iter().find(|provider| {
        let About { id, maker, .. } = provider.about();
        [id, maker].iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

/// A provider with a key, an address and a model.
pub struct Account {
    pub provider: &'static dyn Provider,
    pub model: String,
    pub endpoint: Endpoint,
}

impl Account {
    /// `None` without a key. An empty `model` stands for the configured one.
    pub fn open(provider: &'static dyn Provider, model: &str) -> anyhow::Result<Option<Self>> {
        let about = provider.about();
        let Some(key) = about.key() else { return Ok(None) };
        let model = if model.is_empty() { about.model() } else { model.into() };
        let variable = about.base_variable();
        let base = Url::parse(setting(&variable).as_deref().unwrap_or(about.default_base))
            .with_context(|| format!("{variable} must be an address such as {}", about.default_base))?;
        let route = provider.route(&base, &model);
        let url = http::below(&base, &route.iter().map(String::as_str).collect::<Vec<_>>(), &variable)?;
        let endpoint = Endpoint::new(about.maker, url, &variable, &about.key_variable(), provider.headers(&key))?;
        Ok(Some(Self { provider, model, endpoint }))
    }

    /// The same bytes for the same request, so the receipt is exact.
    pub fn body(&self, sealed: &Sealed) -> Vec<u8> {
        let request = sealed.request();
        let question = Question {
            system: prompt::SYSTEM,
            user: prompt::user_message(request),
            picture: request.screenshot.as_deref(),
            schema: &schema::PROPOSAL,
        };
        serde_json::to_vec(&InWritingOrder(&self.provider.body(&self.model, &question))).expect("JSON serialises")
    }

    pub async fn ask(&self, sealed: &Sealed) -> Result<Proposal, PlanError> {
        let json = |body: &[u8]| serde_json::from_slice(body).unwrap_or(Value::Null);
        let explain = |response: &Response| self.provider.rejection(&json(&response.body));
        let body = self.endpoint.post(&self.body(sealed), explain).await?;
        let about = self.provider.about();
        let maker = about.maker;
        match self.provider.answer(&json(&body)) {
            Ok(text) => reply::proposal(&text),
            Err(Unanswered::Unfinished) => Err(PlanError::Malformed("The reply was cut short or garbled.".into())),
            Err(Unanswered::Declined) => {
                Err(PlanError::Failed(format!("{maker} declined to answer. Reword the goal, or choose another model.")))
            }
            Err(Unanswered::Foreign) => Err(PlanError::Failed(format!(
                "The reply from {} is not one of {maker}'s. Check {}.",
                self.endpoint.address(),
                about.base_variable()
            ))),
        }
    }
}

/// The items of a JSON array, and none of anything else.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
