//! The reply's JSON Schema, derived from `Proposal`, in the subset that every provider's structured output takes.

use std::sync::LazyLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::protocol::Proposal;

/// Closed objects whose properties are all required, and no `$ref`, `oneOf`, `const`, `format` or bounds.
///
/// Services limit a schema's size. So a model writes one list, `actions`, in place of `action` and `then`, and actions
/// with the same fields share a branch.
pub static PROPOSAL: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<Proposal>();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut).expect("a proposal has fields");
    properties.remove("then");
    let action = properties.remove("action").expect("a proposal has an action");
    properties.insert("actions".into(), json!({"type": "array", "items": action}));
    RecursiveTransform(tighten).transform(&mut schema);
    let mut schema = schema.to_value();
    let branches = &mut schema["properties"]["actions"]["items"]["anyOf"];
    *branches = merged(branches.as_array().expect("an action is one of many")).into();
    schema
});

fn merged(branches: &[Value]) -> Vec<Value> {
    let fields = |branch: &Value| {
        let mut fields = branch["properties"].clone();
        fields["type"].take();
        fields
    };
    let mut merged: Vec<Value> = Vec::new();
    for branch in branches {
        let alike = merged.iter_mut().find(|earlier| fields(earlier) == fields(branch));
        match alike.and_then(|earlier| earlier["properties"]["type"]["enum"].as_array_mut()) {
            Some(names) => names.push(branch["properties"]["type"]["enum"][0].clone()),
            None => merged.push(branch.clone()),
        }
    }
    merged
}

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
        // OpenAI tells branches apart by their first key.
        let mut names: Vec<_> = properties.keys().cloned().collect();
        names.sort_by_key(|name| writing_order(name));
        schema.insert("required".into(), names.into());
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// An action's `type` under a name that sorts first.
pub const TYPE_SORTED_FIRST: &str = "action";

/// `PROPOSAL` for a server that may sort its keys, and in which a target can only be one of these ids.
pub fn for_small_models(ids: &[&str]) -> Value {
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
    for branch in schema["properties"]["actions"]["items"]["anyOf"].as_array_mut().into_iter().flatten() {
        let kind = branch["properties"].as_object_mut().and_then(|properties| properties.remove("type"));
        branch["properties"][TYPE_SORTED_FIRST] = kind.into();
        branch["required"][0] = TYPE_SORTED_FIRST.into();
    }
    schema
}

/// Serialises a value that holds the schema, with its keys in the order in which a model should write them.
///
/// Constrained decoding follows the schema's order. Sorted by name, `type` would come last, and a model that began
/// with it, as the prompt's examples do, could reach only the actions that have no fields.
pub struct InWritingOrder<'a>(pub &'a Value);

fn writing_order(key: &str) -> usize {
    const FIRST: [&str; 7] = ["type", TYPE_SORTED_FIRST, "rationale", "key", "direction", "operation", "targetId"];
    FIRST.iter().position(|first| *first == key).unwrap_or(FIRST.len())
}

impl Serialize for InWritingOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(InWritingOrder)),
            Value::Object(object) => {
                let mut entries: Vec<_> = object.iter().map(|(key, value)| (key, InWritingOrder(value))).collect();
                entries.sort_by_key(|(key, _)| writing_order(key));
                serializer.collect_map(entries)
            }
            other => other.serialize(serializer),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    fn branches(schema: &Value) -> &Vec<Value> {
        schema["properties"]["actions"]["items"]["anyOf"].as_array().unwrap()
    }

    /// Each action's name and fields.
    pub fn actions() -> impl Iterator<Item = (&'static str, &'static Value)> {
        branches(&PROPOSAL).iter().map(|branch| &branch["properties"]).flat_map(|fields| {
            fields["type"]["enum"].as_array().unwrap().iter().map(move |name| (name.as_str().unwrap(), fields))
        })
    }

    /// Returns how many unions and how many properties the schema holds.
    fn check(schema: &Value) -> (usize, usize) {
        let allowed = ["type", "properties", "required", "additionalProperties", "anyOf", "enum", "items"];
        assert!(schema.as_object().unwrap().keys().all(|keyword| allowed.contains(&keyword.as_str())), "{schema}");
        let properties = schema["properties"].as_object();
        if let Some(properties) = properties {
            assert_eq!(schema["additionalProperties"], false);
            assert!(properties.keys().all(|name| schema["required"].as_array().unwrap().contains(&json!(name))));
        }
        let children = (properties.into_iter().flat_map(|properties| properties.values()))
            .chain(schema["anyOf"].as_array().into_iter().flatten())
            .chain(schema.get("items"));
        let own = (
            usize::from(schema["type"].is_array() || schema["anyOf"].is_array()),
            properties.map_or(0, |all| all.len()),
        );
        children.map(check).fold(own, |sum, inner| (sum.0 + inner.0, sum.1 + inner.1))
    }

    #[test]
    fn keeps_to_what_every_provider_takes() {
        let (unions, properties) = check(&PROPOSAL);
        assert!(unions <= 16 && properties <= 64, "too large for Anthropic: {unions} unions, {properties} properties");
        assert_eq!(actions().count(), 31);
    }

    #[test]
    fn every_action_begins_with_its_type() {
        for branch in branches(&PROPOSAL) {
            assert!(serde_json::to_string(&InWritingOrder(&branch["properties"])).unwrap().starts_with(r#"{"type":"#));
            assert_eq!(branch["required"][0], "type");
        }
        for branch in branches(&for_small_models(&[])) {
            assert_eq!(branch["properties"].as_object().unwrap().keys().min().unwrap(), TYPE_SORTED_FIRST);
        }
    }

    #[test]
    fn targets_can_be_limited_to_the_listed_ids() {
        let schema = for_small_models(&["e1", "e4"]);
        check(&schema);
        let of = |name: &str| {
            &branches(&schema).iter().find(|of| of["properties"][TYPE_SORTED_FIRST]["enum"][0] == name).unwrap()["properties"]
        };
        for target in
            [&of("click")["targetId"], &of("drag")["toId"], &of("fill")["fields"]["items"]["properties"]["targetId"]]
        {
            assert_eq!(*target, json!({"enum": ["e1", "e4"]}));
        }
        assert_eq!(of("scroll")["targetId"], json!({"enum": ["e1", "e4", null]}));
    }
}
