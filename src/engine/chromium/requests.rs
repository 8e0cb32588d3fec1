//! Requests that the browser holds for us: each before it leaves, and a document's again when it is answered.

use std::rc::Rc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::page::Page;
use super::protocol::{BROWSER, Header, Request};
use crate::engine::{EngineEvent, Handling, LARGEST_PDF_SHOWN, LoadStage, NavigationCause, NavigationRequest, spawn};
use crate::page::{BrowserError, NetworkFault, Origin, without_query};

/// The browser shows this type as text, so its own viewer stays away, and the injected script knows it for a PDF.
const PDF_STAND_IN: &str = "text/x-pdf";
/// A body may never end.
const TIME_FOR_A_PDF: Duration = Duration::from_secs(30);

pub struct HeldRequest {
    pub page: Rc<Page>,
    pub session: String,
    pub id: String,
    /// It stays the same through redirects.
    pub network_id: String,
    pub frame: String,
    pub request: Request,
}

fn header(name: &str, value: &str) -> Header {
    Header { name: name.into(), value: value.into() }
}

impl HeldRequest {
    fn answer(&self, method: &'static str, mut params: Value) {
        params["requestId"] = self.id.as_str().into();
        self.page.send_in(&self.session, method, params);
    }

    fn let_go(&self) {
        self.answer("Fetch.continueRequest", json!({}));
    }

    /// This reason brings no error page, so the old document stays.
    fn give_up(&self) {
        self.answer("Fetch.failRequest", json!({ "errorReason": "Aborted" }));
    }

    fn answer_with_empty(&self, kind: &str) {
        let headers = [header("Content-Type", kind)];
        self.answer("Fetch.fulfillRequest", json!({ "responseCode": 200, "responseHeaders": headers, "body": "" }));
    }

    pub fn on_request(self, kind: &str, is_redirect: bool) {
        let (page, is_top) = (self.page.clone(), self.page.is_top(&self.frame));
        let url = [&*self.request.url, &self.request.url_fragment].concat();
        if !(is_top && kind == "Document") && self.is_trackers(kind) {
            return self.answer("Fetch.failRequest", json!({ "errorReason": "BlockedByClient" }));
        }
        let mut state = page.state.borrow_mut();
        state.holds_documents |= kind == "Document" && self.session != BROWSER;
        let is_wanted =
            |wanted: &String| self.request.method == "GET" && (*wanted == url || *wanted == self.network_id);
        let is_saved = state.wanted_download.as_ref().is_some_and(is_wanted);
        if is_saved {
            state.wanted_download = Some(self.network_id.clone());
        }
        let is_it = |empty: &mut String| is_top && kind == "Document" && without_query(empty) == without_query(&url);
        let is_empty = state.empty_address.take_if(is_it).is_some();
        let has_gesture = state.gestures.contains(&self.network_id);
        drop(state);
        match () {
            () if is_empty => self.answer_with_empty("text/html"),
            () if is_saved || kind != "Document" => self.let_go(),
            () => self.ask(NavigationRequest {
                url,
                is_redirect,
                has_gesture,
                is_top: Some(is_top),
                ..Default::default()
            }),
        }
    }

    fn is_trackers(&self, kind: &str) -> bool {
        let kind = match kind {
            "Document" => "subdocument".into(),
            "XHR" | "Fetch" => "xmlhttprequest".into(),
            kind => kind.to_lowercase(),
        };
        let (state, list) = (self.page.state.borrow(), self.page.shared.trackers.borrow());
        let Some((list, shown)) = list.as_ref().zip(state.shown.as_ref()).filter(|_| state.blocks_trackers) else {
            return false;
        };
        Url::parse(&self.request.url).is_ok_and(|url| list.blocks(&url, &kind, &shown.url))
    }

    fn ask(self, known: NavigationRequest) {
        let page = self.page.clone();
        let is_history = page.with_navigation_of(&self.network_id, |own| {
            own.url.clone_from(&known.url);
            own.is_history
        });
        if is_history.is_some() && known.is_redirect {
            page.report(EngineEvent::Load(LoadStage::Redirected));
        }
        let form =
            page.shared.forms_sent.borrow().iter().position(|own| without_query(own) == without_query(&known.url));
        let form = form.and_then(|at| page.shared.forms_sent.borrow_mut().remove(at));
        let sent = |name: &str| self.request.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let request = NavigationRequest {
            cause: match is_history {
                Some(true) => NavigationCause::History,
                _ if form.is_some() => NavigationCause::Form,
                _ => NavigationCause::Other,
            },
            is_post: self.request.method == "POST",
            sender: sent("Referer").or(sent("Origin")).map(|(_, sender)| Origin::of(sender)).unwrap_or_default(),
            ..known
        };
        let held = Rc::new(self);
        let own = held.clone();
        let answer = move |is_allowed| if is_allowed { own.let_go() } else { own.give_up() };
        if matches!(page.report(EngineEvent::Navigation(request, Box::new(answer))), Handling::Default) {
            held.let_go();
        }
    }

    pub fn on_failure(self, reason: &str) {
        let fault = match reason {
            "ConnectionRefused" => NetworkFault::Refused,
            "TimedOut" => NetworkFault::NoAnswer,
            "NameNotResolved" => NetworkFault::UnknownName,
            // Only the browser's error page comes with the cause, which may be a certificate.
            "Failed" | "Aborted" => return self.let_go(),
            _ => NetworkFault::Other,
        };
        let Some(url) = self.page.with_navigation_of(&self.network_id, |own| own.url.clone()) else {
            return self.let_go();
        };
        self.page.report(EngineEvent::LoadFailed { url, error: BrowserError::Unreachable(fault) });
        self.give_up();
    }

    pub fn on_response(self, status: u16, mut headers: Vec<Header>) {
        let value = |name: &str| {
            headers
                .iter()
                .find(|header| header.name.eq_ignore_ascii_case(name))
                .map_or("", |header| header.value.trim())
        };
        let (kind, disposition) = (value("Content-Type").to_lowercase(), value("Content-Disposition").to_owned());
        let is_pdf =
            ["application/pdf", "text/pdf", PDF_STAND_IN].contains(&kind.split(';').next().unwrap_or_default().trim());
        let is_huge = value("Content-Length").parse().is_ok_and(|length: u64| length > LARGEST_PDF_SHOWN);
        let is_redirect = [301, 302, 303, 307, 308].contains(&status) && !value("Location").is_empty();
        if is_redirect || disposition.to_lowercase().starts_with("attachment") {
            return self.let_go();
        }
        let is_wanted = self.page.state.borrow_mut().wanted_download.take_if(|own| *own == self.network_id).is_some();
        if is_wanted || (is_pdf && is_huge) {
            headers.retain(|header| !header.name.eq_ignore_ascii_case("Content-Disposition"));
            let parameters = disposition.find(';').map_or("", |at| &disposition[at..]);
            headers.push(header("Content-Disposition", &format!("attachment{parameters}")));
            return self
                .answer("Fetch.continueResponse", json!({ "responseCode": status, "responseHeaders": headers }));
        }
        if !is_pdf {
            return self.let_go();
        }
        self.page.with_navigation_of(&self.network_id, |own| own.file_name = file_name_in(&disposition));
        spawn(async move {
            let pdf = tokio::time::timeout(TIME_FOR_A_PDF, self.read_body()).await.ok().flatten();
            self.page.state.borrow_mut().pdfs.extend(pdf.map(|pdf| (self.frame.clone(), pdf)));
            self.answer_with_empty(PDF_STAND_IN);
        });
    }

    /// It stops just past the largest that is shown, which the reader then refuses with its reason.
    async fn read_body(&self) -> Option<Vec<u8>> {
        let call = |method, params| self.page.call_in(&self.session, method, params);
        let stream = call("Fetch.takeResponseBodyAsStream", json!({ "requestId": self.id })).await?["stream"].take();
        let mut body = Vec::new();
        loop {
            let part = call("IO.read", json!({ "handle": stream, "size": 1 << 20 })).await?;
            match part["data"].as_str()? {
                data if part["base64Encoded"] == true => BASE64_STANDARD.decode_vec(data, &mut body).ok()?,
                data => body.extend(data.bytes()),
            }
            if part["eof"] == true || body.len() as u64 > LARGEST_PDF_SHOWN {
                self.page.send_in(&self.session, "IO.close", json!({ "handle": stream }));
                return Some(body);
            }
        }
    }
}

fn file_name_in(disposition: &str) -> Option<String> {
    let parameter = |name: &str| disposition.split(';').find_map(|part| part.trim().strip_prefix(name));
    let encoded = parameter("filename*=").and_then(|value| value.splitn(3, '\'').nth(2));
    let decoded = encoded.map(|name| percent_decode_str(name).decode_utf8_lossy().into());
    decoded.or_else(|| Some(parameter("filename=")?.trim_matches('"').into()))
}

#[cfg(test)]
mod tests {
    use super::file_name_in;

    #[test]
    fn a_files_name_is_read_in_both_spellings() {
        assert_eq!(file_name_in("inline; filename=\"March 2026.pdf\"").unwrap(), "March 2026.pdf");
        assert_eq!(file_name_in("inline; filename=a.pdf; filename*=UTF-8''%E0%A4%AC.pdf").unwrap(), "ब.pdf");
        assert_eq!(file_name_in("inline"), None);
    }
}
