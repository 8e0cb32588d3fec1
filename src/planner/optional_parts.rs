//! The parts of a request that a service may refuse, and which of them each has refused.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::Regex;
use serde_json::Value;
use url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionalPart {
    /// The prompt describes the reply too, and every reply is checked here.
    Schema,
    /// `store: false`. A service that does not know it has no such storage.
    StorageFlag,
    /// Hints for the cache, and the newer names of settings.
    Options,
}

/// By a service's address and model, for as long as the program runs.
type Refusals = HashMap<(Url, String), Vec<OptionalPart>>;
static REFUSED: LazyLock<Mutex<Refusals>> = LazyLock::new(Mutex::default);

static COMPLAINTS: LazyLock<[(OptionalPart, Regex); 3]> = LazyLock::new(|| {
    [
        (OptionalPart::Schema, "schema|grammar|response.format|output_config|structured output"),
        (OptionalPart::StorageFlag, r"\bstore\b"),
        (OptionalPart::Options, "max_completion_tokens|prompt_cache|cache_control"),
    ]
    .map(|(part, words)| (part, Regex::new(&format!("(?i){words}")).expect("a valid pattern")))
});

/// The parts that an error reply complains of.
pub fn named_in(reply: &Value) -> Vec<OptionalPart> {
    fn mentions(value: &Value, words: &Regex) -> bool {
        match value {
            Value::String(text) => words.is_match(text),
            Value::Array(items) => items.iter().any(|item| mentions(item, words)),
            // A validator may quote the whole request there.
            Value::Object(fields) => fields.iter().any(|(name, field)| name != "input" && mentions(field, words)),
            _ => false,
        }
    }
    COMPLAINTS.iter().filter(|(_, words)| mentions(reply, words)).map(|(part, _)| *part).collect()
}

pub fn refused_by(url: &Url, model: &str) -> Vec<OptionalPart> {
    let refused = REFUSED.lock().unwrap_or_else(PoisonError::into_inner);
    refused.get(&(url.clone(), model.into())).cloned().unwrap_or_default()
}

pub fn remember(url: &Url, model: &str, parts: &[OptionalPart]) {
    if !parts.is_empty() {
        let mut refused = REFUSED.lock().unwrap_or_else(PoisonError::into_inner);
        refused.entry((url.clone(), model.into())).or_default().extend(parts);
    }
}
