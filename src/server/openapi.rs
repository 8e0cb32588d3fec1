//! The OpenAPI document, whose schemas are derived from the wire types.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::error::status;
use crate::protocol::{Failure, FailureCode, Health, Models, PlanReply, PlanRequest, WIRE_VERSION};

pub fn document() -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = "/components/schemas".into());
    let schemas = &mut settings.into_generator();
    let in_the_middleware = [FailureCode::Unauthorized, FailureCode::Forbidden, FailureCode::RateLimited];
    let of_a_plan =
        FailureCode::iter().filter(|code| !matches!(code, FailureCode::NotFound | FailureCode::MethodNotAllowed));

    let mut plan = operation::<PlanReply>(schemas, "One action for a redacted page", of_a_plan);
    plan["requestBody"] = json!({"required": true, "content": content::<PlanRequest>(schemas)});
    let models = operation::<Models>(schemas, "The planners that can be used", in_the_middleware);
    let mut health = operation::<Health>(schemas, "Whether the server is up", []);
    health["security"] = json!([]);
    let mut definitions = Value::from(schemas.take_definitions(true));
    let request = &mut definitions["PlanRequest"]["properties"];
    (request["version"], request["redacted"]) = (json!({"const": WIRE_VERSION}), json!({"const": true}));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "PRIVIS operator server", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"token": []}],
        "paths": {"/plan": {"post": plan}, "/models": {"get": models}, "/health": {"get": health}},
        "components": {"schemas": definitions, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    })
}

fn content<T: JsonSchema>(schemas: &mut SchemaGenerator) -> Value {
    json!({"application/json": {"schema": schemas.subschema_for::<T>()}})
}

fn operation<Reply: JsonSchema>(
    schemas: &mut SchemaGenerator,
    summary: &str,
    failures: impl IntoIterator<Item = FailureCode>,
) -> Value {
    let mut responses = json!({"200": {"description": summary, "content": content::<Reply>(schemas)}});
    for status in failures.into_iter().map(status) {
        responses[status.as_str()] =
            json!({"description": status.canonical_reason(), "content": content::<Failure>(schemas)});
    }
    json!({"summary": summary, "responses": responses})
}
