//! Anthropic's Messages API, which keeps no conversation.

use reqwest::header::HeaderName;
use serde_json::{Value, json};
use url::Url;

use super::{
    AuthHeaders, MAX_OUTPUT_TOKENS, ModelPrompt, OptionalPart, PictureLimit, Provider, Rejection, Route, Service,
    TokenCounts, Unanswered, count, error_says, remove, versioned,
};
use crate::planner::error::ServiceFault;

const API_VERSION: &str = "2026-10-21";

pub struct Anthropic;

impl Provider for Anthropic {
    fn service(&self) -> &'static Service {
        &Service {
            id: "claude",
            title: "Anthropic",
            key_variable: "ANTHROPIC_API_KEY",
            address_variable: "ANTHROPIC_BASE_URL",
            model_variable: Some("ANTHROPIC_MODEL"),
            needs_key: true,
            default_address: "https://api.anthropic.com",
            default_model: "claude-haiku-5-5",
            key_page: "https://platform.claude.com/settings/keys",
            workspace_variable: Some("ANTHROPIC_WORKSPACE_ID"),
        }
    }

    fn route(&self, base: &Url, _model: &str) -> Route {
        under(base, "messages")
    }

    fn list_route(&self, base: &Url) -> Route {
        under(base, "models")
    }

    fn sign(&self) -> AuthHeaders {
        |key, workspace| {
            let headers =
                [("x-api-key", key), ("anthropic-version", API_VERSION), ("anthropic-workspace-id", workspace)];
            let given = headers.into_iter().filter(|(_, value)| !value.is_empty());
            given.map(|(name, value)| (HeaderName::from_static(name), value.into())).collect()
        }
    }

    fn body(&self, model: &str, question: &ModelPrompt) -> Value {
        let picture = question.picture.map(|picture| {
            json!({"type": "image", "source": {"type": "base64", "media_type": picture.kind, "data": picture.data}})
        });
        let content: Vec<_> = picture.into_iter().chain([json!({"type": "text", "text": question.user})]).collect();
        json!({
            "model": model,
            "max_tokens": MAX_OUTPUT_TOKENS,
            "system": [{"type": "text", "text": question.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": content}],
            "output_config": {"format": {"type": "json_schema", "schema": question.schema}},
        })
    }

    fn answer(&self, reply: &Value) -> Result<String, Unanswered> {
        let blocks = reply["content"].as_array().ok_or(Unanswered::Foreign)?;
        match reply["stop_reason"].as_str() {
            Some("end_turn" | "stop_sequence") => {
                Ok(blocks.iter().filter(|block| block["type"] == "text").filter_map(|b| b["text"].as_str()).collect())
            }
            Some("refusal") => Err(Unanswered::Declined),
            _ => Err(Unanswered::Unfinished),
        }
    }

    fn usage(&self, reply: &Value) -> TokenCounts {
        let [fresh, cache_read, cache_written, output] =
            ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens"]
                .map(|name| count(reply, &[&format!("/usage/{name}")]));
        TokenCounts {
            input: fresh.saturating_add(cache_read).saturating_add(cache_written),
            cache_read,
            cache_written,
            output,
        }
    }

    fn leave_out(&self, part: OptionalPart, _url: &Url, body: &mut Value) {
        match part {
            OptionalPart::Schema => remove(body, "output_config"),
            OptionalPart::Options => remove(&mut body["system"][0], "cache_control"),
            OptionalPart::StorageFlag => None,
        };
    }

    fn largest_picture(&self) -> PictureLimit {
        PictureLimit { side: 1568, pixels: 1_150_000 }
    }

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        match reply["error"]["type"].as_str()? {
            "billing_error" => Some(Rejection::Final(ServiceFault::QuotaUsedUp)),
            "not_found_error" if error_says(reply, &["model"]) => Some(Rejection::NoSuchModel),
            _ if error_says(reply, &["workspace-id", "workspace_id", "workspace id"]) => {
                Some(Rejection::Final(ServiceFault::NeedsWorkspace))
            }
            // These come as a plain 400, or as a 429 that waiting does not cure.
            _ if error_says(reply, &["credit balance", "usage limits", "spend limit"]) => {
                Some(Rejection::Final(ServiceFault::QuotaUsedUp))
            }
            _ => error_says(reply, &["prompt is too long"]).then_some(Rejection::Final(ServiceFault::PageTooLong)),
        }
    }
}

/// The maker's clients add the version to any base, and people often add it themselves.
fn under(base: &Url, segment: &str) -> Route {
    match base.path().trim_end_matches('/') {
        path if path.is_empty() || path.ends_with("/v1") => versioned(base, &[segment]),
        _ => vec!["v1".into(), segment.into()],
    }
}
