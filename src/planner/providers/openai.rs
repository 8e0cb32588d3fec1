//! OpenAI's Responses API.

use reqwest::header::{AUTHORIZATION, HeaderName};
use serde_json::{Value, json};
use url::Url;

use super::{About, MAX_OUTPUT_TOKENS, Provider, Question, Rejection, Unanswered, items};

pub struct OpenAi;

impl Provider for OpenAi {
    fn about(&self) -> &'static About {
        &About {
            id: "chatgpt",
            maker: "OpenAI",
            prefix: "OPENAI",
            default_base: "https://api.openai.com/v1",
            default_model: "gpt-5.4-mini",
        }
    }

    fn route(&self, base: &Url, _model: &str) -> Vec<String> {
        let version = (base.path() == "/").then_some("v1");
        version.into_iter().chain(["responses"]).map(String::from).collect()
    }

    fn headers(&self, key: &str) -> Vec<(HeaderName, String)> {
        vec![(AUTHORIZATION, format!("Bearer {key}"))]
    }

    fn body(&self, model: &str, question: &Question) -> Value {
        let mut content = vec![json!({"type": "input_text", "text": question.user})];
        content.extend(question.picture.map(|url| json!({"type": "input_image", "image_url": url, "detail": "auto"})));
        json!({
            "model": model,
            "store": false,
            "instructions": question.system,
            "input": [{"role": "user", "content": content}],
            "max_output_tokens": MAX_OUTPUT_TOKENS,
            "text": {"format": {"type": "json_schema", "name": "proposal", "strict": true, "schema": question.schema}},
        })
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

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        let error = &reply["error"];
        let what = [&error["code"], &error["type"]].into_iter().find_map(|code| match code.as_str()? {
            "insufficient_quota" => Some("says that the key's quota is used up. Add credit, or choose another model."),
            "model_not_found" => Some("has no such model for this key. Check OPENAI_MODEL."),
            "context_length_exceeded" => Some("found the page too long for this model. Choose a larger one."),
            _ => None,
        })?;
        Some(Rejection::Final(what.into()))
    }
}
