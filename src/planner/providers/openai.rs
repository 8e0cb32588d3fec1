//! OpenAI's Responses API.

use serde_json::{Value, json};
use url::Url;

use super::{
    MAX_OUTPUT_TOKENS, ModelPrompt, OptionalPart, Provider, Rejection, Route, Service, TokenCounts, Unanswered, count,
    items, leave_out_storage_flag, remove, versioned,
};
use crate::planner::error::ServiceFault;

pub struct OpenAi;

fn charges_for_caching(model: &str) -> bool {
    let version = model.strip_prefix("gpt-").and_then(|rest| rest.split('-').next()?.parse::<f64>().ok());
    version.is_some_and(|version| version >= 5.6)
}

impl Provider for OpenAi {
    fn service(&self) -> &'static Service {
        &Service {
            id: "chatgpt",
            title: "OpenAI",
            key_variable: "OPENAI_API_KEY",
            address_variable: "OPENAI_BASE_URL",
            model_variable: Some("OPENAI_MODEL"),
            needs_key: true,
            default_address: "https://api.openai.com/v1",
            default_model: "gpt-5.4-mini",
            key_page: "https://platform.openai.com/api-keys",
            workspace_variable: None,
        }
    }

    fn route(&self, base: &Url, _model: &str) -> Route {
        versioned(base, &["responses"])
    }

    fn takes_pictures(&self, model: &str, _card: &Value) -> bool {
        let text_only = ["gpt-3.5", "gpt-4-0", "gpt-oss", "o1-mini", "o3-mini"];
        model != "gpt-4" && !text_only.iter().any(|family| model.starts_with(family))
    }

    fn body(&self, model: &str, question: &ModelPrompt) -> Value {
        let mut content = vec![json!({"type": "input_text", "text": question.user})];
        content.extend(
            question.picture.map(|picture| json!({"type": "input_image", "image_url": picture.url, "detail": "auto"})),
        );
        let user = json!({"role": "user", "content": content});
        let mut body = json!({
            "model": model,
            "store": false,
            "prompt_cache_key": "privis",
            "max_output_tokens": MAX_OUTPUT_TOKENS,
            "text": {"format": {"type": "json_schema", "name": "proposal", "strict": true, "schema": question.schema}},
        });
        if charges_for_caching(model) {
            // Otherwise each page would be written to the cache, at a price, and never read again.
            let system =
                json!({"type": "input_text", "text": question.system, "prompt_cache_breakpoint": {"mode": "explicit"}});
            body["prompt_cache_options"] = json!({"mode": "explicit"});
            body["input"] = json!([{"role": "developer", "content": [system]}, user]);
        } else {
            (body["instructions"], body["input"]) = (question.system.into(), json!([user]));
        }
        body
    }

    fn answer(&self, reply: &Value) -> Result<String, Unanswered> {
        let output = reply["output"].as_array().ok_or(Unanswered::Foreign)?;
        let messages = output.iter().filter(|item| item["type"] == "message" && item["phase"] != "commentary");
        let parts: Vec<_> = messages.flat_map(|message| items(&message["content"])).collect();
        if reply["incomplete_details"]["reason"] == "content_filter"
            || parts.iter().any(|part| part["type"] == "refusal")
        {
            return Err(Unanswered::Declined);
        }
        if reply["status"].as_str().is_some_and(|status| status != "completed") {
            return Err(Unanswered::Unfinished);
        }
        Ok(parts.iter().filter(|part| part["type"] == "output_text").filter_map(|part| part["text"].as_str()).collect())
    }

    fn usage(&self, reply: &Value) -> TokenCounts {
        TokenCounts {
            input: count(reply, &["/usage/input_tokens"]),
            cache_read: count(reply, &["/usage/input_tokens_details/cached_tokens"]),
            cache_written: count(reply, &["/usage/input_tokens_details/cache_write_tokens"]),
            output: count(reply, &["/usage/output_tokens"]),
        }
    }

    fn leave_out(&self, part: OptionalPart, url: &Url, body: &mut Value) {
        match part {
            OptionalPart::Schema => drop(remove(body, "text")),
            OptionalPart::StorageFlag => leave_out_storage_flag(self.service(), url, body),
            OptionalPart::Options => {
                remove(body, "prompt_cache_key");
                remove(body, "prompt_cache_options");
                remove(&mut body["input"][0]["content"][0], "prompt_cache_breakpoint");
            }
        }
    }

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        let error = &reply["error"];
        [&error["code"], &error["type"]].into_iter().find_map(|code| match code.as_str()? {
            "insufficient_quota" => Some(Rejection::Final(ServiceFault::QuotaUsedUp)),
            "model_not_found" => Some(Rejection::NoSuchModel),
            // The second is llama.cpp's.
            "context_length_exceeded" | "exceed_context_size_error" => {
                Some(Rejection::Final(ServiceFault::PageTooLong))
            }
            _ => None,
        })
    }
}
