//! Ollama's own API. Its OpenAI-compatible one cannot set the context's size, and cuts a long page in silence.

use serde_json::{Value, json};
use url::Url;

use super::{
    LOCAL_OUTPUT_TOKENS, ListedModel, ModelPrompt, OptionalPart, Provider, Rejection, Route, Service, TokenCounts,
    Unanswered, count, error_says, items,
};
use crate::planner::error::ServiceFault;
use crate::planner::reply_schema;

/// Two sizes only, since each change makes Ollama load the model again.
const CONTEXTS: [usize; 2] = [16_384, 32_768];
/// The longest page, in bytes, that leaves the smaller context room for the prompt, the picture and the reply.
const SHORT_PAGE: usize = 20_000;

const OUT_OF_MEMORY: [&str; 7] = [
    "more system memory",
    "out of memory",
    "not enough memory",
    "insufficient memory",
    "failed to allocate",
    "allocation failed",
    "cudamalloc failed",
];

pub struct Ollama;

fn under(base: &Url, segment: &str) -> Route {
    let last = base.path().trim_end_matches('/').rsplit('/').next();
    let up = matches!(last, Some("v1" | "api")).then_some("..");
    up.into_iter().chain(["api", segment]).map(String::from).collect()
}

impl Provider for Ollama {
    fn service(&self) -> &'static Service {
        &Service {
            id: "ollama",
            title: "Ollama",
            key_variable: "OLLAMA_API_KEY",
            address_variable: "OLLAMA_BASE_URL",
            model_variable: Some("OLLAMA_MODEL"),
            needs_key: false,
            default_address: "http://127.0.0.1:11434",
            // The plain tag thinks for minutes, and cannot be told not to.
            default_model: "qwen3-vl:8b-instruct",
            key_page: "",
            workspace_variable: None,
        }
    }

    fn route(&self, base: &Url, _model: &str) -> Route {
        under(base, "chat")
    }

    fn list_route(&self, base: &Url) -> Route {
        under(base, "tags")
    }

    fn listed(&self, reply: &Value) -> Option<Vec<ListedModel>> {
        let listed = |model: &Value| {
            let name = model["model"].as_str().or(model["name"].as_str())?.trim_end_matches(":latest");
            let forwarded = model["remote_host"].as_str().is_some_and(|host| !host.is_empty());
            (!name.contains("embed"))
                .then(|| ListedModel { name: name.into(), remote: forwarded || self.forwards(name) })
        };
        Some(reply["models"].as_array()?.iter().filter_map(listed).collect())
    }

    fn forwards(&self, model: &str) -> bool {
        model.ends_with("-cloud") || model.ends_with(":cloud")
    }

    fn card_request(&self, base: &Url, model: &str) -> Option<(Route, Option<Value>)> {
        Some((under(base, "show"), Some(json!({"model": model}))))
    }

    fn takes_pictures(&self, _model: &str, card: &Value) -> bool {
        items(&card["capabilities"]).any(|capability| capability == "vision")
    }

    fn body(&self, model: &str, question: &ModelPrompt) -> Value {
        let mut user = json!({"role": "user", "content": question.user});
        if let Some(picture) = question.picture {
            user["images"] = json!([picture.data]);
        }
        let context = CONTEXTS[usize::from(question.user.len() > SHORT_PAGE)];
        json!({
            "model": model,
            "stream": false,
            "truncate": false,
            "shift": false,
            "messages": [{"role": "system", "content": question.system}, user],
            // Small models invent ids. Hosted APIs cap a schema's size and compile each new one, but Ollama does not.
            "format": reply_schema::for_small_models(&question.ids),
            "options": {"num_ctx": context, "num_predict": LOCAL_OUTPUT_TOKENS, "temperature": 0},
        })
    }

    fn answer(&self, reply: &Value) -> Result<String, Unanswered> {
        let content = reply["message"]["content"].as_str().ok_or(Unanswered::Foreign)?;
        if reply["done"] == false || reply["done_reason"] == "length" {
            return Err(Unanswered::Unfinished);
        }
        Ok(super::after_thinking(content))
    }

    fn usage(&self, reply: &Value) -> TokenCounts {
        let (input, output) = (count(reply, &["/prompt_eval_count"]), count(reply, &["/eval_count"]));
        TokenCounts { input, output, ..TokenCounts::default() }
    }

    fn leave_out(&self, part: OptionalPart, _url: &Url, body: &mut Value) {
        if part == OptionalPart::Schema {
            body["format"] = "json".into();
        }
    }

    fn rejection(&self, reply: &Value) -> Option<Rejection> {
        let says = |words| error_says(reply, words);
        if says(&["model"]) && says(&["not found"]) {
            Some(Rejection::Final(ServiceFault::ModelNotPulled))
        } else if says(&OUT_OF_MEMORY) {
            Some(Rejection::Final(ServiceFault::TooLittleMemory))
        } else if says(&["usage limit"]) {
            Some(Rejection::Final(ServiceFault::QuotaUsedUp))
        } else {
            says(&["context length", "context size"]).then_some(Rejection::Final(ServiceFault::PageTooLong))
        }
    }
}
