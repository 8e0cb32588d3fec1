//! Chat Completions, which llama.cpp, vLLM, LM Studio and most gateways speak.

use serde_json::{Value, json};
use url::Url;

use super::openai::OpenAi;
use super::{
    LOCAL_OUTPUT_TOKENS, ModelPrompt, OptionalPart, Provider, Rejection, Route, Service, TokenCounts, Unanswered,
    count, items, remove, versioned,
};
use crate::planner::error::ServiceFault;

/// In the names of models that see, for servers that do not say.
const SEEING: [&str; 12] =
    ["-vl", "vl-", "vision", "llava", "pixtral", "gemma-3", "gemini", "claude", "gpt-4o", "gpt-4.1", "gpt-5", "gpt-6"];

pub struct Compatible;

impl Provider for Compatible {
    fn service(&self) -> &'static Service {
        &Service {
            id: "compatible",
            title: "OpenAI-compatible",
            key_variable: "COMPATIBLE_API_KEY",
            address_variable: "COMPATIBLE_BASE_URL",
            model_variable: Some("COMPATIBLE_MODEL"),
            needs_key: false,
            default_address: "",
            default_model: "",
            key_page: "",
            workspace_variable: None,
        }
    }

    fn route(&self, base: &Url, _model: &str) -> Route {
        versioned(base, &["chat", "completions"])
    }

    fn card_request(&self, base: &Url, _model: &str) -> Option<(Route, Option<Value>)> {
        Some((self.list_route(base), None))
    }

    /// llama.cpp lists capabilities under `models`, and gateways list modalities under `data`.
    fn takes_pictures(&self, model: &str, card: &Value) -> bool {
        let stated = ["models", "data"].into_iter().find_map(|list| {
            let only = items(&card[list]).count() == 1;
            let entry = items(&card[list]).find(|entry| only || entry["id"] == model || entry["model"] == model)?;
            entry["capabilities"].as_array().or(entry["architecture"]["input_modalities"].as_array())
        });
        match stated {
            Some(abilities) => {
                abilities.iter().any(|ability| ["multimodal", "vision", "image"].iter().any(|a| ability == a))
            }
            None => SEEING.iter().any(|mark| model.to_lowercase().contains(mark)),
        }
    }

    fn body(&self, model: &str, question: &ModelPrompt) -> Value {
        let content = match question.picture {
            None => json!(question.user),
            Some(picture) => json!([
                {"type": "text", "text": question.user},
                {"type": "image_url", "image_url": {"url": picture.url}},
            ]),
        };
        let schema = json!({"name": "proposal", "strict": true, "schema": question.schema});
        json!({
            "model": model,
            "store": false,
            "messages": [{"role": "system", "content": question.system}, {"role": "user", "content": content}],
            "max_completion_tokens": LOCAL_OUTPUT_TOKENS,
            "response_format": {"type": "json_schema", "json_schema": schema},
        })
    }

    fn answer(&self, reply: &Value) -> Result<String, Unanswered> {
        let choice = reply["choices"].get(0).ok_or(Unanswered::Foreign)?;
        let refused = choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
        match choice["finish_reason"].as_str() {
            _ if refused => Err(Unanswered::Declined),
            Some("content_filter") => Err(Unanswered::Declined),
            Some("length" | "error") => Err(Unanswered::Unfinished),
            _ => Ok(super::after_thinking(choice["message"]["content"].as_str().unwrap_or_default())),
        }
    }

    fn usage(&self, reply: &Value) -> TokenCounts {
        let (input, output) = (count(reply, &["/usage/prompt_tokens"]), count(reply, &["/usage/completion_tokens"]));
        TokenCounts { input, output, ..TokenCounts::default() }
    }

    fn leave_out(&self, part: OptionalPart, url: &Url, body: &mut Value) {
        match part {
            OptionalPart::Schema => body["response_format"] = json!({"type": "json_object"}),
            OptionalPart::StorageFlag => OpenAi.leave_out(part, url, body),
            OptionalPart::Options => {
                if let Some(limit) = remove(body, "max_completion_tokens") {
                    body["max_tokens"] = limit;
                }
            }
        }
    }

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        OpenAi
            .rejection(reply)
            .or_else(|| (reply["error"]["code"] == 402).then_some(Rejection::Final(ServiceFault::QuotaUsedUp)))
    }
}
