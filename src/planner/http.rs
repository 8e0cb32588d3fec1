//! One POST to a planner: no redirects, bounded in size and time, and tried again where waiting can help.

use std::time::{Duration, SystemTime};

use anyhow::{Context, anyhow, ensure};
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, StatusCode, redirect};
use url::{Host, Url};

use super::PlanError;

const MAX_REPLY_BYTES: usize = 1 << 20;
const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// For one attempt, from its first byte to the reply's last.
const REPLY_LIMIT: Duration = Duration::from_secs(120);
/// The pauses between attempts, where the planner names none.
const PAUSES: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(1600)];
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Endpoint {
    client: Client,
    url: Url,
    /// For messages: who answers there, and the settings that hold the address and the key.
    who: String,
    address_setting: String,
    key_setting: String,
}

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Empty where it ran past the limit.
    pub body: Vec<u8>,
}

/// What an error reply means, where its status does not say it all.
pub enum Rejection {
    WrongKey,
    /// Waiting cannot help. Completes a sentence that begins with the planner's name.
    Final(String),
    RetryAfter(Duration),
}

/// An attempt that brought no answer.
struct Setback {
    /// Completes a sentence that begins with the planner's name.
    what: String,
    passing: bool,
    pause: Option<Duration>,
}

impl Endpoint {
    pub fn new(
        who: &str,
        url: Url,
        address_setting: &str,
        key_setting: &str,
        credentials: Vec<(HeaderName, String)>,
    ) -> anyhow::Result<Self> {
        let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("application/json"))]);
        for (name, text) in credentials {
            let mut value = (HeaderValue::from_str(&text).ok().filter(|_| text.is_ascii()))
                .ok_or_else(|| anyhow!("{key_setting} holds a character that no key has. Copy the key again."))?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        let mut builder = Client::builder()
            .default_headers(headers)
            .user_agent(concat!("privis/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_LIMIT)
            .timeout(REPLY_LIMIT);
        if is_loopback(&url) {
            builder = builder.no_proxy();
        }
        let client = builder.build().context("Cannot set up HTTPS. Check the system's certificates")?;
        Ok(Self {
            client,
            url,
            who: who.into(),
            address_setting: address_setting.into(),
            key_setting: key_setting.into(),
        })
    }

    /// Without credentials or query, either of which may hold a key.
    pub fn address(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path())
    }

    /// The body of the first successful reply. Messages quote nothing from a reply, which may echo the key.
    pub async fn post(
        &self,
        body: &[u8],
        explain: impl Fn(&Response) -> Option<Rejection>,
    ) -> Result<Vec<u8>, PlanError> {
        let mut pauses = PAUSES.into_iter();
        loop {
            let setback = match self.attempt(body).await {
                Ok(response) if response.status.is_success() && response.body.is_empty() => {
                    return Err(PlanError::Malformed("The reply was empty or longer than 1 MiB.".into()));
                }
                Ok(response) if response.status.is_success() => return Ok(response.body),
                Ok(response) => self.rejected(&response, explain(&response)),
                Err(error) => self.unreached(&error),
            };
            match pauses.next().map(|usual| setback.pause.unwrap_or(usual)) {
                Some(pause) if setback.passing && pause <= LONGEST_PAUSE => tokio::time::sleep(pause).await,
                _ => return Err(PlanError::Failed(format!("{} at {} {}", self.who, self.address(), setback.what))),
            }
        }
    }

    async fn attempt(&self, body: &[u8]) -> reqwest::Result<Response> {
        let mut reply = self.client.post(self.url.clone()).body(body.to_vec()).send().await?;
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

    fn unreached(&self, error: &reqwest::Error) -> Setback {
        let what = if error.is_connect() {
            let cause = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source()).last();
            let cause = cause.map(ToString::to_string).unwrap_or_default();
            format!("cannot be reached: {cause}. Check the network and {}.", self.address_setting)
        } else if error.is_timeout() {
            format!("did not answer within {} seconds. Try again, or choose another model.", REPLY_LIMIT.as_secs())
        } else {
            format!("broke off the connection. Check {}, and try again.", self.address_setting)
        };
        Setback { what, passing: !error.is_timeout(), pause: None }
    }

    fn rejected(&self, response: &Response, rejection: Option<Rejection>) -> Setback {
        let status = response.status.as_u16();
        let lasting = |what| Setback { what, passing: false, pause: None };
        let pause = match (rejection, status) {
            (Some(Rejection::Final(what)), _) => return lasting(what),
            (Some(Rejection::WrongKey), _) | (None, 401 | 403) => {
                return lasting(format!("refused the key (HTTP {status}). Check {}.", self.key_setting));
            }
            (None, 300..=399) => {
                let setting = &self.address_setting;
                return lasting(format!(
                    "redirects, and no request follows a redirect. Give {setting} the final address."
                ));
            }
            (Some(Rejection::RetryAfter(pause)), _) => Some(pause),
            (None, _) => requested_pause(&response.headers),
        };
        let transient = matches!(status, 408 | 409 | 429 | 500..);
        let when = pause.map_or("later".into(), |pause| format!("in {} seconds", pause.as_secs().max(1)));
        let what = match status {
            429 => format!("is limiting the rate of requests. Try again {when}."),
            413 => "found the request too large. Make the window smaller, or ask its operator to allow more.".into(),
            _ if transient => format!("is overloaded or failing (HTTP {status}). Try again {when}."),
            _ => format!("refused the request (HTTP {status}). Check the model's name and {}.", self.address_setting),
        };
        let advice = response.headers.get("x-should-retry").and_then(|value| value.to_str().ok()?.parse().ok());
        Setback { what, passing: advice.unwrap_or(transient), pause }
    }
}

/// `base` with further path segments, each of which stays one segment whatever it holds.
pub fn below(base: &Url, segments: &[&str], setting: &str) -> anyhow::Result<Url> {
    ensure!(matches!(base.scheme(), "http" | "https"), "{setting} must begin with http:// or https://");
    let mut url = base.clone();
    url.path_segments_mut().map_err(|()| anyhow!("{setting} names no host"))?.pop_if_empty().extend(segments);
    Ok(url)
}

fn is_loopback(url: &Url) -> bool {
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
    use super::*;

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

    #[test]
    fn a_segment_cannot_leave_its_place() {
        let url = below(&"https://host.example/v1/".parse().unwrap(), &["models", "../a?b#c"], "X").unwrap();
        assert_eq!(url.as_str(), "https://host.example/v1/models/..%2Fa%3Fb%23c");
        assert!(below(&"file:///plan".parse().unwrap(), &[], "X").is_err());
    }

    #[test]
    fn the_shown_address_holds_no_credentials() {
        let url = "https://me:hunter2@host.example/plan?key=abc".parse().unwrap();
        assert_eq!(Endpoint::new("It", url, "A", "K", vec![]).unwrap().address(), "https://host.example/plan");
    }
}
