//! Gemini's `generateContent`, which keeps no conversation.

use std::time::Duration;

use reqwest::header::HeaderName;
use serde_json::{Value, json};
use url::Url;

use super::{About, MAX_OUTPUT_TOKENS, Provider, Question, Rejection, Unanswered, items};

pub struct Gemini;

impl Provider for Gemini {
    fn about(&self) -> &'static About {
        &About {
            id: "gemini",
            maker: "Google",
            prefix: "GEMINI",
            default_base: "https://generativelanguage.googleapis.com",
            default_model: "gemini-3.8-flash",
        }
    }

    fn route(&self, base: &Url, model: &str) -> Vec<String> {
        let model = model.trim_start_matches("models/");
        let has_version = base.path().split('/').any(|segment| segment.starts_with("v1"));
        let beta_only = ["-latest", "-preview", "-exp"].iter().any(|mark| model.contains(mark));
        let version = (!has_version).then_some(if beta_only { "v1beta" } else { "v1" });
        version.into_iter().chain(["models", &format!("{model}:generateContent")]).map(String::from).collect()
    }

    fn headers(&self, key: &str) -> Vec<(HeaderName, String)> {
        vec![(HeaderName::from_static("x-goog-api-key"), key.into())]
    }

    fn body(&self, _model: &str, question: &Question) -> Value {
        let mut parts = vec![json!({"text": question.user})];
        let picture = question.picture.and_then(|url| url.strip_prefix("data:")?.split_once(";base64,"));
        parts.extend(picture.map(|(kind, data)| json!({"inlineData": {"mimeType": kind, "data": data}})));
        json!({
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

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        let details = || items(&reply["error"]["details"]);
        // A wrong key comes as a 400.
        if details().any(|detail| detail["reason"].as_str().is_some_and(|reason| reason.starts_with("API_KEY"))) {
            return Some(Rejection::WrongKey);
        }
        if reply["error"]["status"] == "NOT_FOUND" {
            return Some(Rejection::Final("has no such model for this key. Check GEMINI_MODEL.".into()));
        }
        let mut quotas = details().flat_map(|detail| items(&detail["violations"]));
        if quotas.any(|quota| quota["quotaId"].as_str().is_some_and(|id| id.contains("PerDay"))) {
            return Some(Rejection::Final("says that today's quota is used up. Wait, or choose another model.".into()));
        }
        let seconds = details().find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok())?;
        Duration::try_from_secs_f64(seconds).ok().map(Rejection::RetryAfter)
    }
}
