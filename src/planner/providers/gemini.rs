//! Gemini's `generateContent`, which stores each request unless it is told not to.

use std::time::Duration;

use reqwest::header::HeaderName;
use serde_json::{Value, json};
use url::Url;

use super::{
    AuthHeaders, ListedModel, MAX_OUTPUT_TOKENS, ModelPrompt, OptionalPart, Provider, Rejection, Route, Service,
    TokenCounts, Unanswered, count, items, leave_out_storage_flag, remove,
};
use crate::planner::error::ServiceFault;

pub struct Gemini;

fn under(base: &Url, version: &str, segments: &[&str]) -> Route {
    let has_version = base.path().split('/').any(|segment| segment.starts_with("v1"));
    (!has_version).then_some(version).into_iter().chain(segments.iter().copied()).map(String::from).collect()
}

impl Provider for Gemini {
    fn service(&self) -> &'static Service {
        &Service {
            id: "gemini",
            title: "Google",
            key_variable: "GEMINI_API_KEY",
            address_variable: "GEMINI_BASE_URL",
            model_variable: Some("GEMINI_MODEL"),
            needs_key: true,
            default_address: "https://generativelanguage.googleapis.com",
            default_model: "gemini-3.8-flash",
            key_page: "https://aistudio.google.com/apikey",
            workspace_variable: None,
        }
    }

    fn route(&self, base: &Url, model: &str) -> Route {
        let model = model.trim_start_matches("models/");
        let beta_only = ["-latest", "-preview", "-exp"].iter().any(|mark| model.contains(mark));
        under(base, if beta_only { "v1beta" } else { "v1" }, &["models", &format!("{model}:generateContent")])
    }

    fn sign(&self) -> AuthHeaders {
        |key, _| vec![(HeaderName::from_static("x-goog-api-key"), key.into())]
    }

    fn list_route(&self, base: &Url) -> Route {
        under(base, "v1", &["models"])
    }

    fn listed(&self, reply: &Value) -> Option<Vec<ListedModel>> {
        let names = reply["models"].as_array()?.iter().filter_map(|model| model["name"].as_str());
        Some(names.map(|name| ListedModel { name: name.trim_start_matches("models/").into(), remote: true }).collect())
    }

    fn body(&self, _model: &str, question: &ModelPrompt) -> Value {
        let mut parts = vec![json!({"text": question.user})];
        parts.extend(
            question.picture.map(|picture| json!({"inlineData": {"mimeType": picture.kind, "data": picture.data}})),
        );
        json!({
            "store": false,
            "systemInstruction": {"parts": [{"text": question.system}]},
            "contents": [{"role": "user", "parts": parts}],
            "generationConfig": {
                "maxOutputTokens": MAX_OUTPUT_TOKENS,
                "responseMimeType": "application/json",
                "responseJsonSchema": question.schema,
            },
        })
    }

    fn answer(&self, reply: &Value) -> Result<String, Unanswered> {
        if reply["promptFeedback"]["blockReason"].is_string() {
            return Err(Unanswered::Declined);
        }
        let candidate = reply["candidates"].get(0).ok_or(Unanswered::Foreign)?;
        match candidate["finishReason"].as_str() {
            Some("STOP") => {
                let spoken = items(&candidate["content"]["parts"]).filter(|part| part["thought"] != true);
                Ok(spoken.filter_map(|part| part["text"].as_str()).collect())
            }
            Some("SAFETY" | "SPII" | "PROHIBITED_CONTENT" | "BLOCKLIST" | "RECITATION" | "LANGUAGE") => {
                Err(Unanswered::Declined)
            }
            _ => Err(Unanswered::Unfinished),
        }
    }

    fn usage(&self, reply: &Value) -> TokenCounts {
        TokenCounts {
            input: count(reply, &["/usageMetadata/promptTokenCount"]),
            cache_read: count(reply, &["/usageMetadata/cachedContentTokenCount"]),
            cache_written: 0,
            output: count(reply, &["/usageMetadata/candidatesTokenCount", "/usageMetadata/thoughtsTokenCount"]),
        }
    }

    fn leave_out(&self, part: OptionalPart, url: &Url, body: &mut Value) {
        match part {
            OptionalPart::Schema => drop(remove(&mut body["generationConfig"], "responseJsonSchema")),
            OptionalPart::StorageFlag => leave_out_storage_flag(self.service(), url, body),
            OptionalPart::Options => {}
        }
    }

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        let details = || items(&reply["error"]["details"]);
        // A wrong key comes as a 400.
        if details().any(|detail| detail["reason"].as_str().is_some_and(|reason| reason.starts_with("API_KEY"))) {
            return Some(Rejection::WrongKey);
        }
        if reply["error"]["status"] == "NOT_FOUND" {
            return Some(Rejection::NoSuchModel);
        }
        let mut quotas = details().flat_map(|detail| items(&detail["violations"]));
        if quotas.any(|quota| quota["quotaId"].as_str().is_some_and(|id| id.contains("PerDay"))) {
            return Some(Rejection::Final(ServiceFault::DailyQuotaUsedUp));
        }
        let seconds = details().find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok())?;
        Duration::try_from_secs_f64(seconds).ok().map(Rejection::RetryAfter)
    }
}
