//! Requests to a planner: no redirects, bounded in size and time, and tried again where waiting can help.

use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, RequestBuilder, StatusCode, redirect};
use serde_json::Value;
use url::{Host, Url};

use super::connection_settings::ServiceAccess;
use super::error::{Peer, PlanError, ReplyFault, RetryTime, ServiceFault, SetupError};
use super::optional_parts::named_in;

const MAX_REPLY_BYTES: usize = 1 << 20;
const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// For one attempt, from its first byte to the reply's last.
const REPLY_LIMIT: Duration = Duration::from_secs(120);
/// A model on this machine's CPU takes minutes to load and to read a page.
const LOCAL_REPLY_LIMIT: Duration = Duration::from_secs(600);
const ENQUIRY_LIMIT: Duration = Duration::from_secs(10);
/// The pauses between attempts, where the planner names none.
const PAUSES: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(1600)];
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// The headers that go with a key and its workspace, which may be empty.
pub type AuthHeaders = fn(&str, &str) -> Vec<(HeaderName, String)>;
type ExplainError<'a> = &'a (dyn Fn(StatusCode, &Value) -> Option<Rejection> + Sync);

pub struct Endpoint {
    pub base: Url,
    pub connection: ServiceAccess,
    client: Client,
    peer: Peer,
    sign: AuthHeaders,
}

struct Response {
    status: StatusCode,
    headers: HeaderMap,
    /// Empty where it ran past the limit.
    body: Vec<u8>,
}

/// What an error reply means, where its status does not say it all.
pub enum Rejection {
    WrongKey,
    NoSuchModel,
    /// Waiting cannot help.
    Final(ServiceFault),
    RetryAfter(Duration),
    /// A server's model gave no valid action, for this reason.
    Malformed(String),
}

/// An attempt that brought no answer.
struct FailedAttempt {
    fault: ServiceFault,
    passing: bool,
    pause: Option<Duration>,
}

impl Endpoint {
    pub fn new(peer: Peer, connection: ServiceAccess, sign: AuthHeaders) -> anyhow::Result<Self> {
        let base = connection.base()?;
        Ok(Self { client: client(is_loopback(&base))?, base, peer, connection, sign })
    }

    /// The base address with further path segments, each of which stays one segment whatever it holds.
    pub fn url(&self, segments: &[impl AsRef<str>]) -> Url {
        below(&self.base, segments)
    }

    /// The body of the first successful reply. Messages quote nothing from a reply, which may echo the key.
    pub async fn post(&self, url: &Url, body: Bytes, explain: ExplainError<'_>) -> Result<Vec<u8>, PlanError> {
        let limit = if is_loopback(url) { LOCAL_REPLY_LIMIT } else { REPLY_LIMIT };
        self.exchange(url, Some(body), limit, &PAUSES, explain).await
    }

    /// Asks once about the service itself, such as for its models. With a question, it is a POST.
    pub async fn query_service(
        &self,
        url: &Url,
        question: Option<Value>,
        explain: ExplainError<'_>,
    ) -> Result<Value, PlanError> {
        let body = question.map(|question| question.to_string().into());
        Ok(json(&self.exchange(url, body, ENQUIRY_LIMIT, &[], explain).await?))
    }

    /// The failure of a reply that is not of the service's API at all.
    pub fn wrong_api_error(&self, url: &Url) -> PlanError {
        self.failure(url, ServiceFault::OtherApi(self.connection.address_setting))
    }

    fn failure(&self, url: &Url, fault: ServiceFault) -> PlanError {
        PlanError::Service { peer: self.peer, url: shown(url), fault }
    }

    async fn exchange(
        &self,
        url: &Url,
        body: Option<Bytes>,
        limit: Duration,
        pauses: &[Duration],
        explain: ExplainError<'_>,
    ) -> Result<Vec<u8>, PlanError> {
        let headers = self.headers().await?;
        let mut pauses = pauses.iter();
        loop {
            let request = match &body {
                Some(body) => self.client.post(url.clone()).header(CONTENT_TYPE, "application/json").body(body.clone()),
                None => self.client.get(url.clone()),
            };
            let failed = match attempt(request.headers(headers.clone()).timeout(limit)).await {
                Ok(response) if response.status.is_success() && response.body.is_empty() => {
                    return Err(ReplyFault::EmptyOrTooLong.into());
                }
                Ok(response) if response.status.is_success() => return Ok(response.body),
                Ok(response) => match explain(response.status, &json(&response.body)) {
                    Some(Rejection::Malformed(problem)) => return Err(ReplyFault::FromServer(problem).into()),
                    rejection => self.rejected(&response, rejection),
                },
                Err(error) => self.unreached(&error, limit),
            };
            match pauses.next().map(|&usual| failed.pause.unwrap_or(usual)) {
                Some(pause) if failed.passing && pause <= LONGEST_PAUSE => {
                    tracing::debug!(?pause, "the planner is asked again");
                    tokio::time::sleep(pause).await;
                }
                _ => return Err(self.failure(url, failed.fault)),
            }
        }
    }

    async fn headers(&self) -> anyhow::Result<HeaderMap> {
        let Some(key) = &self.connection.key else { return Ok(HeaderMap::new()) };
        let header = |(name, text): (HeaderName, String)| {
            let mut value = HeaderValue::from_str(&text)
                .ok()
                .filter(|_| text.is_ascii())
                .ok_or(SetupError::BadKey(self.connection.key_setting))?;
            value.set_sensitive(true);
            Ok((name, value))
        };
        (self.sign)(key.reveal().await?, &self.connection.workspace).into_iter().map(header).collect()
    }

    fn unreached(&self, error: &reqwest::Error, limit: Duration) -> FailedAttempt {
        let setting = self.connection.address_setting;
        let fault = if error.is_connect() {
            let cause = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source()).last();
            let cause = cause.map(ToString::to_string).unwrap_or_default();
            ServiceFault::Unreachable { cause, setting }
        } else if error.is_timeout() {
            ServiceFault::Timeout { count: limit.as_secs() }
        } else {
            ServiceFault::BrokeOff(setting)
        };
        FailedAttempt { fault, passing: !error.is_timeout(), pause: None }
    }

    fn rejected(&self, response: &Response, rejection: Option<Rejection>) -> FailedAttempt {
        let status = response.status.as_u16();
        let ServiceAccess { address_setting, model_setting, key_setting, .. } = self.connection;
        let lasting = |fault| FailedAttempt { fault, passing: false, pause: None };
        let pause = match (rejection, status) {
            (Some(Rejection::Final(fault)), _) => return lasting(fault),
            (Some(Rejection::Malformed(problem)), _) => return lasting(ServiceFault::Says(problem)),
            (Some(Rejection::NoSuchModel), _) => return lasting(ServiceFault::NoSuchModel(model_setting)),
            (Some(Rejection::WrongKey), _) | (None, 401 | 403) => {
                return lasting(ServiceFault::WrongKey { status, setting: key_setting });
            }
            (None, 402) => return lasting(ServiceFault::QuotaUsedUp),
            (None, 300..=399) => return lasting(ServiceFault::Redirects(address_setting)),
            (Some(Rejection::RetryAfter(pause)), _) => Some(pause),
            (None, _) => requested_pause(&response.headers),
        };
        let transient = matches!(status, 408 | 409 | 429 | 500..);
        let when = pause.map_or(RetryTime::Later, |pause| RetryTime::InSeconds(pause.as_secs().max(1)));
        let fault = match status {
            429 => ServiceFault::RateLimited(when),
            413 => ServiceFault::RequestTooLarge,
            _ if transient => ServiceFault::Overloaded { status, when },
            _ => {
                let parts = if matches!(status, 400 | 422) { named_in(&json(&response.body)) } else { Vec::new() };
                ServiceFault::Refused { status, setting: address_setting, parts }
            }
        };
        let advice = response.headers.get("x-should-retry").and_then(|value| value.to_str().ok()?.parse().ok());
        FailedAttempt { fault, passing: advice.unwrap_or(transient), pause }
    }
}

/// Setting up HTTPS is slow, so all endpoints share two clients. A proxy is never used for this machine.
fn client(loopback: bool) -> anyhow::Result<Client> {
    static CLIENTS: [OnceLock<Client>; 2] = [OnceLock::new(), OnceLock::new()];
    let shared = &CLIENTS[usize::from(loopback)];
    if let Some(client) = shared.get() {
        return Ok(client.clone());
    }
    let builder = Client::builder()
        .user_agent(concat!("privis/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_LIMIT);
    let built = if loopback { builder.no_proxy() } else { builder }.build();
    let built = built.context(SetupError::NoHttps)?;
    Ok(shared.get_or_init(|| built).clone())
}

async fn attempt(request: RequestBuilder) -> reqwest::Result<Response> {
    let mut reply = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = reply.chunk().await? {
        if body.len() + chunk.len() > MAX_REPLY_BYTES {
            body.clear();
            break;
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Response { status: reply.status(), headers: reply.headers().clone(), body })
}

pub fn bearer(key: &str, _workspace: &str) -> Vec<(HeaderName, String)> {
    vec![(AUTHORIZATION, format!("Bearer {key}"))]
}

pub fn json(body: &[u8]) -> Value {
    serde_json::from_slice(body).unwrap_or_default()
}

/// Without credentials or query, either of which may hold a key.
pub fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

/// `..` among the segments goes up one.
fn below(base: &Url, segments: &[impl AsRef<str>]) -> Url {
    let mut url = base.clone();
    {
        let mut path = url.path_segments_mut().expect("a web address has a path");
        path.pop_if_empty();
        for segment in segments.iter().map(AsRef::as_ref) {
            if segment == ".." {
                path.pop()
            } else {
                path.push(segment)
            };
        }
    }
    url
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

fn requested_pause(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    header("retry-after-ms").and_then(seconds).map(|pause| pause / 1000).or_else(|| {
        let text = header("retry-after")?;
        seconds(text).or_else(|| httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok())
    })
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;
    use crate::planner::{SERVER, ServiceSettings};

    fn pause(headers: &[(&'static str, &str)]) -> Option<Duration> {
        requested_pause(
            &headers.iter().map(|(name, value)| (HeaderName::from_static(name), value.parse().unwrap())).collect(),
        )
    }

    #[test]
    fn reads_each_spelling_of_a_delay() {
        assert_eq!(pause(&[("retry-after-ms", "250"), ("retry-after", "9")]), Some(Duration::from_millis(250)));
        assert_eq!(pause(&[("retry-after-ms", "soon"), ("retry-after", "9")]), Some(Duration::from_secs(9)));
        let in_an_hour = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
        assert!(pause(&[("retry-after", &in_an_hour)]).unwrap() > LONGEST_PAUSE);
        for nonsense in ["-1", "NaN", "1e400", "Sun, 06 Nov 1994 08:49:37 GMT"] {
            assert_eq!(pause(&[("retry-after", nonsense)]), None, "{nonsense}");
        }
    }

    #[tokio::test]
    async fn the_time_limit_ends_a_planner_that_hangs_or_drips_for_ever() {
        for start in ["", "HTTP/1.1 200 OK\r\nX-Endless: ", "HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"] {
            let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            let url: Url = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
            tokio::spawn(async move {
                let (mut stream, _) = listener.accept().await.unwrap();
                let mut next = start;
                while stream.read(&mut [0; 1]).await.is_ok() && stream.write_all(next.as_bytes()).await.is_ok() {
                    next = if start.is_empty() { "" } else { " " };
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
            });
            let connection =
                ServiceAccess { address: url.to_string(), key: None, ..ServiceSettings::default().connection(&SERVER) };
            let endpoint = Endpoint::new(Peer::Planner, connection, bearer).unwrap();
            let ended = endpoint.exchange(&url, None, Duration::from_secs(1), &PAUSES, &|_, _| None).await;
            let message = ended.unwrap_err().to_string();
            assert!(message.contains("did not answer within 1 second."), "{message}");
        }
    }

    #[test]
    fn a_segment_cannot_leave_its_place() {
        let url = below(&"https://host.example/v1/".parse().unwrap(), &["models", "../a?b#c"]);
        assert_eq!(url.as_str(), "https://host.example/v1/models/..%2Fa%3Fb%23c");
    }

    #[test]
    fn the_shown_address_holds_no_credentials() {
        let url = "https://me:hunter2@host.example/plan?key=abc".parse().unwrap();
        assert_eq!(shown(&url), "https://host.example/plan");
    }
}
