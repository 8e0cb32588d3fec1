//! `POST /plan`.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::ServerState;
use super::error::ErrorReply;
use super::middleware::{LogCounts, discard};
use crate::gate::{self, InvalidRequest, Sealed};
use crate::guard::Guard;
use crate::planner::{NO_API_KEY, PlanError};
use crate::protocol::{Action, FailureCode, PlanReply, Proposal};

const MAX_BODY_BYTES: usize = 16 << 20;
/// Further requests wait until there is room.
pub const ROOM_KIB: usize = 128 << 10;
const UPLOAD_LIMIT: Duration = Duration::from_secs(60);

pub async fn plan(State(operator): State<Arc<ServerState>>, request: Request) -> Result<Response, ErrorReply> {
    let stated = request.body().size_hint().exact().map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
    let bytes = stated.unwrap_or(MAX_BODY_BYTES);
    if bytes > MAX_BODY_BYTES {
        discard(request).await;
        return Err(too_large());
    }
    let mut room = operator.room.acquire_many((bytes >> 10) as u32).await.expect("it is never closed");
    let sealed = timeout(UPLOAD_LIMIT, receive(request.into_body(), stated)).await;
    let (sealed, taken) =
        sealed.map_err(|_| ErrorReply::new(FailureCode::Timeout, "The request took over a minute to arrive."))??;
    drop(room.split((bytes >> 10) - (taken >> 10)));

    let planner = operator.planner(sealed.request().model.as_deref())?;
    let outgoing = planner.prepare(&sealed, true).await;
    let elements = &sealed.request().sanitized_context.elements;
    let ids: Vec<String> = elements.iter().map(|element| element.id.clone()).collect();
    let hidden: u64 = sealed.request().redactions.values().map(|&count| u64::from(count)).sum();
    // One copy of the picture is enough to hold while the model thinks.
    drop(sealed);
    let answer = outgoing.send(|_| {}).await;
    let proposal = match planner.missing_setting() {
        Some(_) => Ok(Action::AskHuman { reason: NO_API_KEY.into() }.into()),
        None => validated(answer.proposal, &ids),
    };
    let counts = LogCounts(format!(
        " planner={} elements={} hidden={hidden} tokens_in={} tokens_out={}",
        planner.service(),
        ids.len(),
        answer.usage.input_tokens,
        answer.usage.output_tokens,
    ));
    let reply = proposal.map(|proposal| Json(PlanReply { proposal, model: planner.id().into(), usage: answer.usage }));
    Ok((Extension(counts), reply).into_response())
}

/// The request, and how many bytes it had.
async fn receive(body: Body, stated: Option<usize>) -> Result<(Sealed, usize), ErrorReply> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::with_capacity(stated.unwrap_or_default()));
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| ErrorReply::new(FailureCode::BadRequest, "The request broke off."))?;
        if bytes.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let sealed =
        gate::seal_received(serde_json::from_slice(json).map_err(|error| unreadable(&error))?).map_err(|unfit| {
            ErrorReply::new(
                if unfit == InvalidRequest::Size { FailureCode::TooLarge } else { FailureCode::Refused },
                unfit.to_string(),
            )
        })?;
    Ok((sealed, bytes.len()))
}

fn too_large() -> ErrorReply {
    ErrorReply::new(FailureCode::TooLarge, "A request may have 16 MiB at most.")
}

/// serde quotes the offending value, so only its place is told, or the name of a missing field, which is ours.
fn unreadable(error: &serde_json::Error) -> ErrorReply {
    let problem = match error.to_string() {
        missing if missing.starts_with("missing field") => missing,
        _ => format!("a mistake at line {} column {}", error.line(), error.column()),
    };
    ErrorReply::new(
        FailureCode::BadRequest,
        format!("The body is not a request as /openapi.json describes it: {problem}."),
    )
}

fn validated(proposal: Result<Proposal, PlanError>, ids: &[String]) -> Result<Proposal, ErrorReply> {
    let proposal = proposal.map_err(|error| match error {
        PlanError::Malformed(problem) => ErrorReply::new(FailureCode::InvalidReply, problem.to_string()),
        failure => ErrorReply::new(FailureCode::ProviderFailed, failure.to_string()),
    })?;
    let is_listed = |id: &str| ids.iter().any(|listed| listed == id);
    Guard::validate(&proposal, is_listed)
        .map_err(|reason| ErrorReply::new(FailureCode::InvalidReply, reason.to_string()))?;
    Ok(proposal)
}
