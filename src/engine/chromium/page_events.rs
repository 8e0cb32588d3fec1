//! Turns a tab's events into `EngineEvent`s.

use std::path::PathBuf;
use std::rc::Rc;

use serde_json::json;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::page::Page;
use super::protocol::{Challenge, Event};
use super::requests::HeldRequest;
use crate::engine::{DialogKind, EngineEvent, Handling};
use crate::page::Raw;

impl Page {
    pub fn on_event(self: &Rc<Self>, session: &str, event: Event) {
        match event {
            Event::Attached { session_id, .. } => self.take_session(session_id),
            Event::Detached { session_id } => {
                self.forget_worlds(|(own, _)| *own == session_id);
                self.state.borrow_mut().sessions.retain(|own| *own != session_id);
            }
            Event::Crashed {} => {
                self.forget_worlds(|(own, _)| own == session);
                if self.state.borrow().sessions.first().is_some_and(|own| own == session) {
                    self.end_loading();
                    self.report(EngineEvent::ProcessEnded);
                }
            }
            Event::ContextCreated { context } => self.add_world(session, context),
            Event::ContextDestroyed { execution_context_id } => {
                self.forget_worlds(|(own, id)| own == session && *id == execution_context_id)
            }
            Event::ContextsCleared {} => self.forget_worlds(|(own, _)| own == session),
            Event::BindingCalled { payload, execution_context_id } => {
                self.take_message((session.into(), execution_context_id), payload)
            }
            Event::NavigationRequested { url, reason } if reason.starts_with("formSubmission") => {
                let mut forms = self.shared.forms_sent.borrow_mut();
                forms.push_front(url);
                forms.truncate(32);
            }
            Event::NavigationStarted { frame_id, loader_id, url, navigation_type } if self.is_top(&frame_id) => {
                self.on_navigation_started(loader_id, url, &navigation_type)
            }
            Event::Committed { frame } => {
                self.restart_script_in(session, &frame.id);
                if self.is_top(&frame.id) {
                    self.on_committed(frame);
                }
            }
            Event::MovedWithinDocument { frame_id, url } if self.is_top(&frame_id) => {
                self.on_moved_within_document(url)
            }
            Event::LoadingStopped { frame_id } if self.is_top(&frame_id) => self.on_loading_stopped(),
            Event::DialogOpening { message, r#type } => self.ask_dialog(session, &r#type, message.into()),
            Event::FileChooserOpened { backend_node_id } => self.ask_for_file(session, backend_node_id),
            Event::RequestBegan { request_id, request, r#type, has_user_gesture } => {
                let kind = r#type.unwrap_or_default();
                if kind == "Document" && has_user_gesture == Some(true) {
                    self.state.borrow_mut().gestures.push(request_id.clone());
                }
                // The others are the browser's own, such as a tab's icon, or change nothing on the page.
                if !["Other", "Ping", "Preflight"].contains(&&*kind) && request.url.starts_with("http") {
                    self.report(EngineEvent::RequestBegan(xxh3_64(request_id.as_bytes())));
                }
            }
            Event::ResponseReceived { request_id, response } => {
                let is_secure = response.security_state == "secure";
                let is_own = self.with_navigation_of(&request_id, |own| own.has_trusted_certificate = is_secure);
                if is_own.is_none() && response.url.starts_with("http:") {
                    self.report(EngineEvent::MixedContent);
                }
            }
            Event::RequestFinished { request_id } => self.end_request(&request_id),
            Event::RequestFailed { request_id, error_text } => {
                self.end_request(&request_id);
                self.on_request_failed(&request_id, &error_text);
            }
            Event::RequestPaused {
                request_id,
                request,
                frame_id,
                resource_type,
                network_id,
                redirected_request_id,
                response_error_reason,
                response_status_code,
                response_headers,
            } => {
                let (page, session, network_id) = (self.clone(), session.into(), network_id.unwrap_or_default());
                let held = HeldRequest { page, session, id: request_id, network_id, frame: frame_id, request };
                match (response_error_reason, response_status_code) {
                    (Some(reason), _) => held.on_failure(&reason),
                    (_, Some(status)) => held.on_response(status, response_headers.unwrap_or_default()),
                    _ => held.on_request(&resource_type, redirected_request_id.is_some()),
                }
            }
            Event::SignInRequired { request_id, auth_challenge } => {
                self.ask_sign_in(session, &request_id, auth_challenge)
            }
            _ => {}
        }
    }

    fn end_request(&self, id: &str) {
        self.state.borrow_mut().gestures.retain(|own| own != id);
        self.report(EngineEvent::RequestEnded(xxh3_64(id.as_bytes())));
    }

    fn ask_dialog(self: &Rc<Self>, session: &str, kind: &str, text: Raw) {
        let kind = match kind {
            "confirm" => DialogKind::Confirm,
            "prompt" => DialogKind::Prompt,
            "beforeunload" => DialogKind::BeforeUnload,
            _ => DialogKind::Alert,
        };
        let (page, session) = (self.clone(), session.to_owned());
        let answer = move |agreement: Option<Raw>| {
            let text = agreement.as_ref().map_or("", |text| text.expose());
            let answer = json!({ "accept": agreement.is_some(), "promptText": text });
            page.send_in(&session, "Page.handleJavaScriptDialog", answer);
        };
        let handling = self.report(EngineEvent::Dialog(kind, text, Box::new(answer.clone())));
        if matches!(handling, Handling::Default) && self.is_unwatched {
            answer(None);
        }
    }

    fn ask_for_file(self: &Rc<Self>, session: &str, field: Option<u64>) {
        let (page, session) = (self.clone(), session.to_owned());
        let answer = move |file: Option<PathBuf>| {
            if let Some((file, field)) = file.and_then(|file| std::path::absolute(file).ok()).zip(field) {
                let files = json!({ "files": [file.to_string_lossy()], "backendNodeId": field });
                page.send_in(&session, "DOM.setFileInputFiles", files);
            }
        };
        // The chooser is the user's, and their next click will open it.
        if matches!(self.report(EngineEvent::FileChooser(Box::new(answer))), Handling::Default) {
            self.set_driven(false);
        }
    }

    fn ask_sign_in(self: &Rc<Self>, session: &str, request: &str, Challenge { source, origin }: Challenge) {
        let server = Url::parse(&origin).ok();
        let host = server.as_ref().and_then(Url::host_str).unwrap_or_default().trim_matches(['[', ']']).into();
        let port = server.and_then(|server| server.port_or_known_default()).unwrap_or_default();
        let is_proxy = source.is_some_and(|source| source == "Proxy");
        let response = match self.report(EngineEvent::SignIn { host, port, is_proxy }) {
            // The navigation stays pending, as it does behind a dialog that nobody answers.
            Handling::Default if self.is_unwatched => return,
            Handling::Default => "Default",
            _ => "CancelAuth",
        };
        let answer = json!({ "requestId": request, "authChallengeResponse": { "response": response } });
        self.send_in(session, "Fetch.continueWithAuth", answer);
    }
}
