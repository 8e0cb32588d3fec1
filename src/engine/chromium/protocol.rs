//! The events of the DevTools protocol that the engine follows, with the fields that it reads. The crates that are
//! generated from the whole protocol take minutes to compile, and refuse events from a browser newer than they are.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;

/// The session of the browser itself, as opposed to that of a page or of a frame in another process.
pub const BROWSER: &str = "";

macro_rules! events {
    ($($name:literal => $variant:ident { $($field:ident: $kind:ty),* })*) => {
        #[derive(Deserialize)]
        #[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
        pub enum Event {
            $(#[serde(rename = $name)] $variant { $($field: $kind),* },)*
        }

        pub const EVENT_NAMES: &[&str] = &[$($name),*];
    };
}

events! {
    "Target.attachedToTarget" => Attached { session_id: String, target_info: Target }
    "Target.detachedFromTarget" => Detached { session_id: String }
    "Inspector.targetCrashed" => Crashed {}
    "Runtime.executionContextCreated" => ContextCreated { context: Context }
    "Runtime.executionContextDestroyed" => ContextDestroyed { execution_context_id: u64 }
    "Runtime.executionContextsCleared" => ContextsCleared {}
    "Runtime.bindingCalled" => BindingCalled { payload: String, execution_context_id: u64 }
    "Page.frameRequestedNavigation" => NavigationRequested { url: String, reason: String }
    "Page.frameStartedNavigating" => NavigationStarted { frame_id: String, loader_id: String, url: String, navigation_type: String }
    "Page.frameNavigated" => Committed { frame: Frame }
    "Page.navigatedWithinDocument" => MovedWithinDocument { frame_id: String, url: String }
    "Page.frameStoppedLoading" => LoadingStopped { frame_id: String }
    "Page.javascriptDialogOpening" => DialogOpening { message: String, r#type: String }
    "Page.fileChooserOpened" => FileChooserOpened { backend_node_id: Option<u64> }
    "Network.requestWillBeSent" => RequestBegan { request_id: String, request: Request, r#type: Option<String>, has_user_gesture: Option<bool> }
    "Network.responseReceived" => ResponseReceived { request_id: String, response: Response }
    "Network.loadingFinished" => RequestFinished { request_id: String }
    "Network.loadingFailed" => RequestFailed { request_id: String, error_text: String }
    "Fetch.requestPaused" => RequestPaused {
        request_id: String, request: Request, frame_id: String, resource_type: String, network_id: Option<String>,
        redirected_request_id: Option<String>, response_error_reason: Option<String>, response_status_code: Option<u16>,
        response_headers: Option<Vec<Header>>
    }
    "Fetch.authRequired" => SignInRequired { request_id: String, auth_challenge: Challenge }
    "Browser.downloadWillBegin" => DownloadBegan { guid: String, frame_id: String, suggested_filename: String }
    "Browser.downloadProgress" => DownloadChanged { guid: String, total_bytes: f64, received_bytes: f64, state: String }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// That of its top frame too.
    pub target_id: String,
    pub url: String,
    pub opener_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    /// Another process may use it again.
    pub id: u64,
    pub unique_id: String,
    pub name: String,
    #[serde(default)]
    pub aux_data: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub id: String,
    pub url: String,
    #[serde(default)]
    pub url_fragment: String,
    /// The document is the browser's error page for this address.
    pub unreachable_url: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub url: String,
    #[serde(default)]
    pub url_fragment: String,
    pub method: String,
    pub headers: HashMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub url: String,
    pub security_state: String,
}

#[derive(Clone, Deserialize, serde::Serialize)]
pub struct Header {
    pub name: String,
    pub value: String,
}

#[derive(Deserialize)]
pub struct Challenge {
    pub source: Option<String>,
    pub origin: String,
}

pub enum Incoming {
    /// `None` where the command has failed.
    Reply(u64, Option<Value>),
    /// With its session.
    Event(String, Box<Event>),
    /// The browser has.
    Ended,
}

impl Incoming {
    /// `None` for an event that is not followed.
    pub fn parse(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Envelope {
            id: Option<u64>,
            result: Option<Value>,
            method: Option<String>,
            #[serde(default)]
            session_id: String,
        }
        // A page can put half of a surrogate pair into a title or a dialog, which is no valid JSON text here.
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i-u)\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)").expect("a valid pattern")
        });
        let mend = |found: &Captures| found.get(1).map_or(found[0].to_owned(), |_| '\u{fffd}'.into());
        let text =
            if text.contains("\\ud") || text.contains("\\uD") { ESCAPE.replace_all(text, mend) } else { text.into() };
        let Envelope { id, result, method, session_id } = serde_json::from_str(&text).ok()?;
        match id {
            Some(id) => Some(Self::Reply(id, result)),
            None if EVENT_NAMES.contains(&&*method?) => {
                Some(Self::Event(session_id, serde_json::from_str(&text).ok()?))
            }
            None => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_surrogate_pair_does_not_lose_a_dialog() {
        let params = r#"{"type": "confirm", "message": "\ud83d\ude00 \ud83d \\ud83d", "newField": 1}"#;
        let text = format!(r#"{{"method": "Page.javascriptDialogOpening", "params": {params}, "sessionId": "A"}}"#);
        let Some(Incoming::Event(session, event)) = Incoming::parse(&text) else { panic!() };
        let Event::DialogOpening { message, .. } = *event else { panic!() };
        assert_eq!((&*session, &*message), ("A", "😀 \u{fffd} \\ud83d"));
    }

    #[test]
    fn a_failed_command_has_no_result_and_other_events_are_passed_over() {
        assert!(matches!(Incoming::parse(r#"{"id": 4, "error": {"code": -32000}}"#), Some(Incoming::Reply(4, None))));
        assert!(Incoming::parse(r#"{"method": "Runtime.consoleAPICalled", "params": {}}"#).is_none());
    }
}
