//! Turns a view's signals into `EngineEvent`s.

use std::any::Any;
use std::cell::Cell;

use gtk::gdk;
use gtk::glib::{self, Propagation};
use gtk::prelude::*;
use webkit2gtk::{FindControllerExt, HitTestResultExt, LoadEvent, WebResource, WebResourceExt, WebView, WebViewExt};

use super::input::is_users;
use super::load_errors::{certificate_fault, network_fault};
use super::{WebKitView, decision_signals};
use crate::engine::{EngineEvent, EventHandler, Handling, LoadStage, UserInput};
use crate::page::BrowserError;

const BACK_BUTTON: u32 = 8;
const FORWARD_BUTTON: u32 = 9;

pub fn connect(widget: &WebView, handler: &EventHandler) {
    connect_loading(widget, handler);
    connect_questions(widget, handler);
    connect_user_input(widget, handler);
}

/// For events that need no answer.
fn reporter(handler: &EventHandler) -> impl Fn(EngineEvent) + Clone + use<> {
    let handler = handler.clone();
    move |event| {
        handler(event);
    }
}

fn connect_loading(widget: &WebView, handler: &EventHandler) {
    for property in ["uri", "title", "is-loading", "estimated-load-progress", "zoom-level"] {
        let report = reporter(handler);
        widget.connect_notify_local(Some(property), move |_, _| report(EngineEvent::StateChanged));
    }
    let report = reporter(handler);
    widget.connect_load_changed(move |_, event| {
        report(EngineEvent::Load(match event {
            LoadEvent::Started => LoadStage::Started,
            LoadEvent::Committed => LoadStage::Committed,
            LoadEvent::Finished => LoadStage::Finished,
            _ => LoadStage::Redirected,
        }));
    });
    let report = reporter(handler);
    widget.connect_load_failed(move |_, event, url, error| {
        if let Some(fault) = network_fault(error).filter(|_| event == LoadEvent::Started) {
            report(EngineEvent::LoadFailed { url: url.into(), error: BrowserError::Unreachable(fault) });
        }
        true
    });
    let report = reporter(handler);
    widget.connect_load_failed_with_tls_errors(move |_, url, _, faults| {
        report(EngineEvent::LoadFailed { url: url.into(), error: BrowserError::Untrusted(certificate_fault(faults)) });
        true
    });
    let report = reporter(handler);
    widget.connect_web_process_terminated(move |_, _| report(EngineEvent::ProcessEnded));
    let (report, last_request) = (reporter(handler), Cell::new(0));
    widget.connect_resource_load_started(move |view, resource, _| {
        // WebKit no longer has a signal for this. A redirect changes the address.
        if view.main_resource().as_ref() != Some(resource) {
            let report = report.clone();
            let check = move |resource: &WebResource| {
                if resource.uri().is_some_and(|url| url.starts_with("http:")) {
                    report(EngineEvent::MixedContent);
                }
            };
            resource.connect_response_notify(check);
        }
        last_request.update(|id| id + 1);
        let (id, report) = (last_request.get(), report.clone());
        report(EngineEvent::RequestBegan(id));
        // It is emitted after a failure too.
        resource.connect_finished(move |_| report(EngineEvent::RequestEnded(id)));
    });
    let report = reporter(handler);
    widget.connect_close(move |_| {
        // The view must not be destroyed within its own signal.
        let report = report.clone();
        glib::idle_add_local_once(move || report(EngineEvent::Closed));
    });
}

fn connect_questions(widget: &WebView, handler: &EventHandler) {
    let ask = handler.clone();
    widget.connect_decide_policy(move |_, decision, kind| decision_signals::navigation(&ask, decision, kind));
    let ask = handler.clone();
    widget.connect_script_dialog(move |_, dialog| decision_signals::dialog(&ask, dialog));
    let ask = handler.clone();
    widget.connect_run_file_chooser(move |_, chooser| decision_signals::file_chooser(&ask, chooser));
    let ask = handler.clone();
    widget.connect_permission_request(move |_, request| decision_signals::permission(&ask, request));
    let ask = handler.clone();
    widget.connect_context_menu(move |_, menu, _, _| decision_signals::context_menu(&ask, menu));
    let ask = handler.clone();
    widget.connect_print(move |_, _| matches!(ask(EngineEvent::Print), Handling::Taken));
    let ask = handler.clone();
    widget.connect_authenticate(move |_, request| decision_signals::sign_in(&ask, request));
    let ask = handler.clone();
    widget.connect_create(move |_, _| match ask(EngineEvent::NewWindow) {
        Handling::Opened(view) => Some((&*view as &dyn Any).downcast_ref::<WebKitView>()?.widget.clone().upcast()),
        _ => None,
    });
}

fn connect_user_input(widget: &WebView, handler: &EventHandler) {
    let report = reporter(handler);
    widget.connect_mouse_target_changed(move |_, target, _| {
        report(EngineEvent::LinkHovered(target.link_uri().unwrap_or_default().into()));
    });
    let report = reporter(handler);
    widget.connect_button_press_event(move |_, press| {
        let input = match press.button() {
            BACK_BUTTON => UserInput::Back,
            FORWARD_BUTTON => UserInput::Forward,
            _ => UserInput::Press,
        };
        if is_users(press) {
            report(EngineEvent::UserInput(input));
        }
        Propagation::from(input != UserInput::Press)
    });
    let report = reporter(handler);
    widget.connect_key_press_event(move |_, press: &gdk::EventKey| {
        if matches!(press.keyval().to_unicode(), Some('\r' | ' ')) && is_users(press) {
            report(EngineEvent::UserInput(UserInput::Press));
        }
        Propagation::Proceed
    });
    if let Some(finder) = widget.find_controller() {
        let report = reporter(handler);
        finder.connect_counted_matches(move |_, count| report(EngineEvent::MatchesCounted(count)));
    }
}
