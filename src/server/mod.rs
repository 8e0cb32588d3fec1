//! The operator server: holds the providers' keys, so that browsers hold none. Keeps nothing between requests.

mod error;
mod listener;
mod middleware;
mod openapi;
mod plan_route;

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::ensure;
use axum::extract::State;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::Semaphore;

use self::error::ErrorReply;
pub use self::listener::serve;
use self::middleware::Middleware;
use crate::planner::{OFFLINE, Planner, SERVER, ServiceSettings, direct_services};
use crate::protocol::{FailureCode, Health, Models};

pub struct ServerState {
    middleware: Arc<Middleware>,
    /// For requests that name no model.
    default: Arc<Planner>,
    /// One for each provider, which remembers what its model can do.
    planners: Vec<Arc<Planner>>,
    /// Kibibytes of requests that may be in memory at once.
    room: Semaphore,
}

impl ServerState {
    /// Takes the providers from the environment.
    pub fn new(token: Option<String>, model: Option<&str>, per_minute: NonZeroU32) -> anyhow::Result<Self> {
        let setup = ServiceSettings::default();
        let providers = || direct_services().map(|service| service.id);
        // With no key at all, clients are told so. The offline planner never stands in unasked.
        let model = model.filter(|model| !model.trim().is_empty()).or(setup.first_with_key()).or(providers().next());
        let default = Arc::new(Planner::named(model, &setup)?);
        ensure!(default.service() != SERVER.id, "the server's own planner cannot be a server");
        let planners =
            providers().map(|id| Planner::named(Some(id), &setup).map(Arc::new)).collect::<Result<_, _>>()?;
        let middleware = Arc::new(Middleware::new(token, per_minute));
        Ok(Self { middleware, default, planners, room: Semaphore::new(plan_route::ROOM_KIB) })
    }

    pub fn summary(&self) -> String {
        match self.default.missing_setting() {
            Some(variable) => format!("the default planner lacks {variable} (PRIVIS_MODEL=offline needs no key)"),
            None => format!("the default planner is {}", self.default.title()),
        }
    }

    pub fn routes(self) -> Router {
        Router::new()
            .route("/plan", post(plan_route::plan))
            .route("/models", get(models))
            .route("/openapi.json", get(async || Json(openapi::document())))
            .route(middleware::OPEN_ROUTE, get(async || Json(Health { ok: true })))
            .fallback(async || ErrorReply::new(FailureCode::NotFound, "There is no such route."))
            .method_not_allowed_fallback(async || {
                ErrorReply::new(FailureCode::MethodNotAllowed, "This route takes another method.")
            })
            .layer(from_fn_with_state(self.middleware.clone(), middleware::check))
            .layer(from_fn(middleware::log))
            .with_state(Arc::new(self))
    }

    fn is_offline(&self) -> bool {
        self.default.id() == OFFLINE
    }

    /// The client's preference, unless the operator has ruled that nothing leaves.
    fn planner(&self, preference: Option<&str>) -> Result<Arc<Planner>, ErrorReply> {
        let Some(id) = preference.filter(|id| !id.trim().is_empty() && !self.is_offline()) else {
            return Ok(self.default.clone());
        };
        let known = [&self.default].into_iter().chain(&self.planners).find(|planner| planner.id() == id).cloned();
        let other = || {
            Planner::named(Some(id), &ServiceSettings::default()).ok().filter(|planner| planner.service() != SERVER.id)
        };
        (known.or_else(|| other().map(Arc::new))).ok_or_else(|| {
            ErrorReply::new(FailureCode::Refused, "There is no such model here. GET /models lists them.")
        })
    }
}

async fn models(State(operator): State<Arc<ServerState>>) -> Json<Models> {
    let among = if operator.is_offline() { Vec::new() } else { direct_services().collect() };
    let mut models = ServiceSettings::default().usable(among).await;
    let default = operator.default.choice();
    if operator.default.missing_setting().is_none() && models.iter().all(|choice| choice.id != default.id) {
        models.push(default.clone());
    }
    Json(Models { default: default.id, models })
}
