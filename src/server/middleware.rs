//! What every request passes before its route: the token, the ban on web pages, the rate, and the log.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::time::timeout;

use super::error::ErrorReply;
use crate::logging::REQUESTS;
use crate::protocol::FailureCode;

pub const OPEN_ROUTE: &str = "/health";
const DISCARD_LIMIT: Duration = Duration::from_secs(2);
const LARGEST_BURST: NonZeroU32 = NonZeroU32::new(1000).unwrap();

pub struct Middleware {
    /// Digests have one length, so that comparing them does not tell the token's.
    token_digest: Option<[u8; 32]>,
    limiter: DefaultDirectRateLimiter,
}

/// Counts that a route adds to its line of the log.
#[derive(Clone)]
pub struct LogCounts(pub String);

impl Middleware {
    pub fn new(token: Option<String>, per_minute: NonZeroU32) -> Self {
        let limiter = RateLimiter::direct(Quota::per_minute(per_minute).allow_burst(per_minute.min(LARGEST_BURST)));
        Self { token_digest: token.map(|token| Sha256::digest(token).into()), limiter }
    }

    fn admit(&self, headers: &HeaderMap) -> Result<(), ErrorReply> {
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        if let Some(digest) = &self.token_digest {
            let (scheme, token) = text(header::AUTHORIZATION).split_once(' ').unwrap_or_default();
            if !(bool::from(Sha256::digest(token.trim()).as_slice().ct_eq(digest))
                && scheme.eq_ignore_ascii_case("bearer"))
            {
                return Err(ErrorReply::new(
                    FailureCode::Unauthorized,
                    "Send the server's token as `Authorization: Bearer`.",
                ));
            }
        } else if !names_loopback(text(header::HOST)) {
            // A page can point a name of its own at this machine, and is then of the same origin.
            return Err(ErrorReply::new(
                FailureCode::Forbidden,
                "Without a token, the server answers only to a loopback address.",
            ));
        }
        if headers.contains_key(header::ORIGIN) {
            return Err(ErrorReply::new(FailureCode::Forbidden, "Web pages may not use this server."));
        }
        Ok(())
    }
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}

/// Only requests that are let in count against the rate, so that strangers cannot use it up.
pub async fn check(State(middleware): State<Arc<Middleware>>, request: Request, next: Next) -> Response {
    if request.uri().path() == OPEN_ROUTE {
        return next.run(request).await;
    }
    let refusal = match middleware.admit(request.headers()).map(|()| middleware.limiter.check()) {
        Ok(Ok(())) => return next.run(request).await,
        Ok(Err(not_yet)) => {
            let seconds = not_yet.wait_time_from(middleware.limiter.clock().now()).as_secs() + 1;
            let refusal =
                ErrorReply::new(FailureCode::RateLimited, "There are too many requests. Wait, and try again.");
            ([(header::RETRY_AFTER, seconds.to_string())], refusal).into_response()
        }
        Err(refusal) => refusal.into_response(),
    };
    discard(request).await;
    refusal
}

/// Reads on for a moment: many clients see no reply on a connection that closes while they are still sending.
pub async fn discard(request: Request) {
    let mut chunks = request.into_body().into_data_stream();
    _ = timeout(DISCARD_LIMIT, async { while let Some(Ok(_)) = chunks.next().await {} }).await;
}

/// The route's own name, never the path as it came.
pub async fn log(request: Request, next: Next) -> Response {
    let (began, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let response = next.run(request).await;
    let route = route.as_ref().map_or("-", MatchedPath::as_str);
    if route != OPEN_ROUTE {
        let code = response.extensions().get::<FailureCode>().map(|code| format!(" error={code}")).unwrap_or_default();
        let counts = response.extensions().get::<LogCounts>().map_or("", |counts| &counts.0);
        let (status, millis) = (response.status().as_u16(), began.elapsed().as_millis());
        tracing::info!(target: REQUESTS, "route={route} status={status} ms={millis}{code}{counts}");
    }
    response
}
