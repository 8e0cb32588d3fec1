//! Each model API's dialect. A provider is one file, and one entry in `PROVIDERS`.

mod anthropic;
mod compatible;
mod gemini;
mod ollama;
mod openai;

use serde_json::Value;
use url::Url;

use super::connection_settings::Service;
use super::http::{self, AuthHeaders, Rejection};
use super::optional_parts::OptionalPart;
use super::prices::TokenCounts;
use crate::protocol::{PictureLimit, Screenshot};

/// In the order in which a default is chosen.
pub const PROVIDERS: [&dyn Provider; 5] =
    [&openai::OpenAi, &gemini::Gemini, &anthropic::Anthropic, &ollama::Ollama, &compatible::Compatible];

/// Reasoning counts against it, so it lies far above the length of any action.
const MAX_OUTPUT_TOKENS: u32 = 16_384;
/// For models whose whole context may be no larger than that.
const LOCAL_OUTPUT_TOKENS: u32 = 4096;

/// The path segments that follow the base address.
pub type Route = Vec<String>;

/// It does no networking. The defaults are OpenAI's ways, which most others follow.
pub trait Provider: Sync {
    fn service(&self) -> &'static Service;

    fn route(&self, base: &Url, model: &str) -> Route;

    fn sign(&self) -> AuthHeaders {
        http::bearer
    }

    fn body(&self, model: &str, question: &ModelPrompt) -> Value;

    /// The model's text in a successful reply.
    fn answer(&self, reply: &Value) -> Result<String, Unanswered>;

    fn usage(&self, reply: &Value) -> TokenCounts;

    /// Takes a part that the service at this address has refused out of a request's body.
    fn leave_out(&self, part: OptionalPart, url: &Url, body: &mut Value);

    /// The service would shrink a larger one itself, after it had been sent.
    fn largest_picture(&self) -> PictureLimit {
        PictureLimit { side: 2048, pixels: 1536 * 32 * 32 }
    }

    /// What the JSON body of an error reply adds to its status.
    fn rejection(&self, reply: &Value) -> Option<Rejection>;

    fn list_route(&self, base: &Url) -> Route {
        versioned(base, &["models"])
    }

    /// `None` where the reply is no list of models.
    fn listed(&self, reply: &Value) -> Option<Vec<ListedModel>> {
        let names = reply["data"].as_array()?.iter().filter_map(|model| model["id"].as_str());
        Some(names.map(|name| ListedModel { name: name.into(), remote: false }).collect())
    }

    /// Whether the model runs elsewhere, though its address be this machine's.
    fn forwards(&self, _model: &str) -> bool {
        self.service().needs_key
    }

    /// How to ask what a model can do, where its name does not tell: a route, and for a POST its body.
    fn card_request(&self, _base: &Url, _model: &str) -> Option<(Route, Option<Value>)> {
        None
    }

    /// `card` is the answer to `card_request`, or null.
    fn takes_pictures(&self, _model: &str, _card: &Value) -> bool {
        true
    }
}

pub struct ListedModel {
    pub name: String,
    /// The service says that it runs the model elsewhere.
    pub remote: bool,
}

/// What every provider is asked, before it is put in a dialect.
pub struct ModelPrompt<'a> {
    pub system: &'static str,
    pub user: String,
    pub picture: Option<Screenshot<'a>>,
    pub schema: &'static Value,
    /// Of the listed elements.
    pub ids: Vec<&'a str>,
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

/// By its id (`chatgpt`) or its maker (`openai`).
pub fn named(name: &str) -> Option<&'static dyn Provider> {
    PROVIDERS.into_iter().find(|provider| {
        let Service { id, title, .. } = provider.service();
        [id, title].iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

/// A bare host gets `v1`.
fn versioned(base: &Url, segments: &[&str]) -> Route {
    let version = (base.path() == "/").then_some("v1");
    version.into_iter().chain(segments.iter().copied()).map(String::from).collect()
}

/// The items of a JSON array, and none of anything else.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The sum of the counts at these JSON pointers.
fn count(reply: &Value, places: &[&str]) -> u64 {
    places.iter().filter_map(|place| reply.pointer(place)?.as_u64()).fold(0, u64::saturating_add)
}

fn remove(object: &mut Value, field: &str) -> Option<Value> {
    object.as_object_mut()?.remove(field)
}

/// Its maker's own service does store requests, so there the flag stays, and the request fails instead.
fn leave_out_storage_flag(service: &Service, url: &Url, body: &mut Value) {
    if Url::parse(service.default_address).ok().is_none_or(|own| own.host() != url.host()) {
        remove(body, "store");
    }
}

/// For causes that have no code.
fn error_says(reply: &Value, phrases: &[&str]) -> bool {
    let message = reply["error"].as_str().or(reply["error"]["message"].as_str()).unwrap_or_default().to_lowercase();
    phrases.iter().any(|phrase| message.contains(phrase))
}

/// Some servers leave a model's thinking in its answer, and an action that it only weighed must not count.
fn after_thinking(content: &str) -> String {
    // The opening tag may be part of the prompt's template. A closing one within a whole reply is only quoted.
    match content.split_once("</think>") {
        _ if serde_json::from_str::<Value>(content).is_ok() => content,
        Some((_, answer)) => answer,
        None if content.trim_start().starts_with("<think>") => "",
        None => content,
    }
    .into()
}

#[cfg(test)]
#[test]
fn a_makers_own_service_is_always_told_not_to_store() {
    for provider in [&openai::OpenAi as &dyn Provider, &gemini::Gemini] {
        let mut body = serde_json::json!({"store": false});
        provider.leave_out(OptionalPart::StorageFlag, &provider.service().default_address.parse().unwrap(), &mut body);
        assert_eq!(body["store"], false);
    }
}
