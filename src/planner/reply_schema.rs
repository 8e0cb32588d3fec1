//! The reply's JSON Schema, derived from `Proposal`, in the subset that every provider's structured output takes.

use std::sync::LazyLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::protocol::Proposal;

/// Closed objects whose properties are all required, and no `$ref`, `oneOf`, `const`, `format` or bounds.
pub static PROPOSAL: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.with_transform(RecursiveTransform(tighten)).into_generator().into_root_schema_for::<Proposal>().to_value()
});

fn tighten(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    // The system prompt explains the actions.
    for keyword in ["title", "description", "default", "format"] {
        schema.remove(keyword);
    }
    if let Some(variants) = schema.remove("oneOf") {
        schema.insert("anyOf".into(), variants);
    }
    if let Some(only) = schema.remove("const") {
        schema.insert("enum".into(), json!([only]));
    }
    if let Some(Value::Object(properties)) = schema.get("properties") {
        let names = properties.keys().cloned().collect();
        schema.insert("required".into(), names);
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// `PROPOSAL`, in which a target can only be one of these ids.
pub fn with_targets(ids: &[&str]) -> Value {
    fn restrict(schema: &mut Value, ids: &[&str]) {
        match schema {
            Value::Array(items) => items.iter_mut().for_each(|item| restrict(item, ids)),
            Value::Object(object) => {
                for (name, inner) in object {
                    match name.as_str() {
                        "targetId" | "toId" => {
                            let none = inner["type"].is_array().then_some(Value::Null);
                            *inner = json!({"enum": ids.iter().map(|&id| id.into()).chain(none).collect::<Value>()});
                        }
                        _ => restrict(inner, ids),
                    }
                }
            }
            _ => {}
        }
    }
    let mut schema = PROPOSAL.clone();
    // An empty `enum` is no valid schema.
    if !ids.is_empty() {
        restrict(&mut schema, ids);
    }
    schema
}

/// Serialises a value that holds the schema, with its keys in the order in which a model should write them.
///
/// Constrained decoding follows the schema's order. Sorted by name, `type` would come last, and a model that began
/// with it, as the prompt's examples do, could reach only the actions that have no fields.
pub struct InWritingOrder<'a>(pub &'a Value);

impl Serialize for InWritingOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const FIRST: [&str; 5] = ["type", "rationale", "key", "direction", "operation"];
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(InWritingOrder)),
            Value::Object(object) => {
                let mut entries: Vec<_> = object.iter().map(|(key, value)| (key, InWritingOrder(value))).collect();
                entries.sort_by_key(|(key, _)| (!FIRST.contains(&key.as_str()), *key != "type", *key != "targetId"));
                serializer.collect_map(entries)
            }
            other => other.serialize(serializer),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn actions() -> impl Iterator<Item = &'static Value> {
        PROPOSAL["properties"]["action"]["anyOf"].as_array().unwrap().iter().map(|variant| &variant["properties"])
    }

    /// Returns how many unions the schema holds.
    fn check(schema: &Value) -> usize {
        let allowed = ["type", "properties", "required", "additionalProperties", "anyOf", "enum", "items"];
        assert!(schema.as_object().unwrap().keys().all(|keyword| allowed.contains(&keyword.as_str())), "{schema}");
        let properties = schema["properties"].as_object();
        if let Some(properties) = properties {
            assert_eq!(schema["additionalProperties"], false);
            assert_eq!(schema["required"], properties.keys().cloned().collect::<Value>());
        }
        let children = (properties.into_iter().flat_map(|properties| properties.values()))
            .chain(schema["anyOf"].as_array().into_iter().flatten())
            .chain(schema.get("items"));
        children.map(check).sum::<usize>() + usize::from(schema["type"].is_array() || schema["anyOf"].is_array())
    }

    #[test]
    fn keeps_to_what_every_provider_takes() {
        assert_eq!(PROPOSAL["type"], "object");
        assert!(check(&PROPOSAL) <= 16, "Anthropic allows 16 unions");
    }

    #[test]
    fn targets_can_be_limited_to_the_listed_ids() {
        let schema = with_targets(&["e1", "e4"]);
        let variants = schema["properties"]["action"]["anyOf"].as_array().unwrap();
        let of =
            |name: &str| &variants.iter().find(|of| of["properties"]["type"]["enum"][0] == name).unwrap()["properties"];
        for target in
            [&of("click")["targetId"], &of("drag")["toId"], &of("fill")["fields"]["items"]["properties"]["targetId"]]
        {
            assert_eq!(*target, json!({"enum": ["e1", "e4"]}));
        }
        assert_eq!(of("scroll")["targetId"], json!({"enum": ["e1", "e4", null]}));
        assert_eq!(with_targets(&[]), *PROPOSAL);
    }

    #[test]
    fn every_action_begins_with_its_type() {
        assert!(actions().count() > 20);
        for properties in actions() {
            assert!(serde_json::to_string(&InWritingOrder(properties)).unwrap().starts_with(r#"{"type":"#));
        }
    }
}
