//! What the operator server answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Proposal;

#[derive(Serialize, JsonSchema)]
pub struct PlanReply {
    #[serde(flatten)]
    pub proposal: Proposal,
    /// The planner that answered.
    pub model: String,
    pub usage: Usage,
}

/// Tokens, as the provider counts them. Reasoning is output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// At the maker's list prices, where those are known for every request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_usd: Option<f64>,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        let so_far = self.cost_usd.or((*self == Self::default()).then_some(0.0));
        self.cost_usd = so_far.zip(more.cost_usd).map(|(so_far, more)| so_far + more);
        self.input_tokens = self.input_tokens.saturating_add(more.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(more.output_tokens);
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Models {
    /// What a request without a `model` gets.
    pub default: String,
    pub models: Vec<Choice>,
}

/// A planner that can be used now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    /// As in a request's `model`.
    pub id: String,
    pub title: String,
    /// It runs on the machine that lists it.
    pub local: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Health {
    pub ok: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Failure {
    pub error: Problem,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    pub code: FailureCode,
    /// Quotes nothing of the request.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::Display, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FailureCode {
    BadRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    Timeout,
    TooLarge,
    Refused,
    RateLimited,
    InvalidReply,
    ProviderFailed,
}
