//! Connects WebKit's signals to a tab: its loading, its dialogs, and the tabs that it opens.

use std::rc::Rc;
use std::time::Instant;

use gtk::gio::TlsCertificateFlags;
use gtk::glib::{self, clone};
use gtk::prelude::*;
use webkit2gtk::{
    FileChooserRequestExt, HitTestResultExt, LoadEvent, NetworkError, PolicyError, ScriptDialog, ScriptDialogType,
    WebResourceExt, WebViewExt,
};

use super::input::is_users;
use super::{View, channel, navigation_policy};
use crate::page::{BrowserError, Dialogs, Origin, PageEvent, PageQuestion, Raw};
use crate::webview::script_bundle::SCRIPT;
use crate::webview::state::ViewEvent;
use crate::webview::tab::Tab;
use crate::webview::tabs::Tabs;

/// What `injected/input_shield.js` asks when a script submits a form.
const SUBMIT_QUESTION: &str = "privis:submit ";
const LONGEST_DIALOG: usize = 20_000;
/// A mouse's back and forward buttons.
const HISTORY_BUTTONS: [u32; 2] = [8, 9];

pub fn connect(tab: &Rc<Tab>, tabs: &Rc<Tabs>) {
    let widget = &tab.view.widget;
    let (weak_tab, weak_tabs) = (Rc::downgrade(tab), Rc::downgrade(tabs));
    let both = move || weak_tab.upgrade().zip(weak_tabs.upgrade());

    let frames = tab.frames.clone();
    channel::open(
        &tab.view,
        &SCRIPT,
        clone!(
            #[weak]
            tabs,
            move |message, reply| tabs.receive(&frames, message, reply)
        ),
    );
    for property in ["uri", "title", "is-loading", "estimated-load-progress", "zoom-level"] {
        widget.connect_notify_local(
            Some(property),
            clone!(
                #[weak]
                tabs,
                move |_, _| tabs.announce()
            ),
        );
    }
    let owners = both.clone();
    widget.connect_load_changed(move |_, event| {
        if let Some((tab, tabs)) = owners() {
            note_progress(&tab, event);
            if event == LoadEvent::Committed && tabs.front().id == tab.id {
                tabs.withdraw_permission();
            }
            tabs.announce();
        }
    });
    let owners = both.clone();
    widget.connect_load_failed(move |_, event, url, error| {
        if let Some((tab, cause)) =
            owners().map(|(tab, _)| tab).zip(cause_of(error).filter(|_| event == LoadEvent::Started))
        {
            note_failure(&tab, url, BrowserError::Unreachable(cause));
        }
        true
    });
    let owners = both.clone();
    widget.connect_load_failed_with_tls_errors(move |_, url, _, faults| {
        owners().inspect(|(tab, _)| note_failure(tab, url, BrowserError::Untrusted(certificate_fault(faults))));
        true
    });
    let owners = both.clone();
    widget.connect_web_process_terminated(move |_, _| {
        if let Some((tab, tabs)) = owners() {
            tab.forget_top();
            tab.frames.forget_all();
            tab.load.borrow_mut().failure = Some((tab.view.url(), BrowserError::Gone));
            tabs.announce();
        }
    });
    widget.connect_resource_load_started(clone!(
        #[weak]
        tab,
        move |_, resource, _| track_request(&tab, resource)
    ));
    let owners = both.clone();
    widget.connect_decide_policy(move |_, decision, kind| {
        owners().is_some_and(|(tab, tabs)| navigation_policy::decide(&tab, &tabs, decision, kind))
    });
    let owners = both.clone();
    widget.connect_script_dialog(move |_, dialog| owners().is_some_and(|(tab, _)| take_dialog(&tab, dialog)));
    let owners = both.clone();
    widget.connect_run_file_chooser(move |_, chooser| owners().is_some_and(|(tab, _)| take_chooser(&tab, chooser)));
    let owners = both.clone();
    widget.connect_create(move |_, _| {
        let (opener, tabs) = owners()?;
        // A page in the background may not take the screen from the user, nor the agent from its page.
        let tab = opener.in_reach.get().then(|| tabs.add(Some(&opener)))?.ok()?;
        Some(tab.view.widget.clone().upcast())
    });
    let owners = both.clone();
    widget.connect_close(move |_| {
        if let Some((tab, tabs)) = owners() {
            glib::idle_add_local_once(move || tabs.closed_itself(&tab));
        }
    });
    connect_for_the_user(&tab.view, both);
}

fn connect_for_the_user(view: &View, both: impl Fn() -> Option<(Rc<Tab>, Rc<Tabs>)> + Clone + 'static) {
    let owners = both.clone();
    view.widget.connect_insecure_content_detected(move |_, _| {
        if let Some((tab, tabs)) = owners() {
            tab.load.borrow_mut().is_mixed = true;
            tabs.announce();
        }
    });
    let owners = both.clone();
    view.widget.connect_permission_request(move |_, request| {
        // WebKit refuses what is left to it.
        let Some((tab, tabs)) = owners().filter(|(tab, tabs)| tabs.front().id == tab.id) else { return false };
        let origin = tab.load.borrow().origin.clone();
        if let Some(asked) = tabs.permissions.hold(request, origin) {
            (tabs.tell)(ViewEvent::Permission(Some(asked)));
        }
        true
    });
    let owners = both.clone();
    view.widget.connect_mouse_target_changed(move |_, target, _| {
        owners().inspect(|(_, tabs)| (tabs.tell)(ViewEvent::Pointed(target.link_uri().unwrap_or_default().into())));
    });
    let owners = both.clone();
    view.widget.connect_button_press_event(move |_, press| {
        if let Some((tab, _)) = owners().filter(|_| is_users(press)) {
            tab.interceptor.note_users_act();
        }
        let forward = HISTORY_BUTTONS.iter().position(|button| *button == press.button()).map(|place| place == 1);
        owners().zip(forward).map(|((tab, _), forward)| tab.view.go(forward)).is_some().into()
    });
    let owners = both.clone();
    view.widget.connect_key_press_event(move |_, press| {
        let activates = press.keyval().to_unicode().is_some_and(|letter| matches!(letter, '\r' | ' '));
        if let Some((tab, _)) = owners().filter(|_| activates && is_users(press)) {
            tab.interceptor.note_users_act();
        }
        glib::Propagation::Proceed
    });
    view.on_matches(move |count| drop(both().inspect(|(_, tabs)| (tabs.tell)(ViewEvent::Found(count)))));
}

fn note_progress(tab: &Tab, event: LoadEvent) {
    let mut load = tab.load.borrow_mut();
    load.events += 1;
    match event {
        LoadEvent::Started => (load.pending, load.failure) = (Some(Instant::now()), None),
        LoadEvent::Committed | LoadEvent::Finished if load.pending.take().is_some() => {
            load.ended = Some(Instant::now())
        }
        _ => {}
    }
    if event == LoadEvent::Committed {
        load.requests.clear();
        (load.awaits_top, load.is_mixed, load.is_stalled) = (true, false, false);
        // Text that vision saw in one document is no target in the next, however alike they look.
        tab.last_snapshot.take();
        tab.view.sought.take();
        load.origin = Origin::of(&tab.view.url());
    }
}

/// WebKit's own messages can quote the address, so they are not passed on.
fn cause_of(error: &glib::Error) -> Option<&'static str> {
    use gtk::gio::{IOErrorEnum, ResolverError};
    if error.matches(NetworkError::Cancelled) || error.matches(PolicyError::FrameLoadInterruptedByPolicyChange) {
        return None;
    }
    Some(match error.kind::<IOErrorEnum>() {
        Some(IOErrorEnum::ConnectionRefused) => "the connection was refused",
        Some(IOErrorEnum::TimedOut) => "the site does not answer",
        _ if error.is::<ResolverError>() => "its name is not known",
        _ if error.is::<PolicyError>() => "that kind of address or port cannot be opened",
        _ => "the connection failed",
    })
}

fn certificate_fault(faults: TlsCertificateFlags) -> &'static str {
    [
        (TlsCertificateFlags::BAD_IDENTITY, "it is for another site"),
        (
            TlsCertificateFlags::EXPIRED | TlsCertificateFlags::NOT_ACTIVATED,
            "it is out of date, or this computer's clock is wrong",
        ),
        (TlsCertificateFlags::UNKNOWN_CA, "no known authority has signed it"),
    ]
    .into_iter()
    .find(|(fault, _)| faults.intersects(*fault))
    .map_or("it is withdrawn or too weak", |(_, words)| words)
}

/// After the agent's action the old page stays, and the planner is told.
fn note_failure(tab: &Tab, url: &str, error: BrowserError) {
    let agents_doing = tab.is_intercepted() && tab.interceptor.acted.get().is_some() && tab.top().is_some();
    if !(agents_doing && tab.interceptor.tell(PageEvent::LoadFailed(error.clone()))) {
        tab.load.borrow_mut().failure = Some((url.into(), error));
    }
}

fn track_request(tab: &Rc<Tab>, resource: &webkit2gtk::WebResource) {
    let mut load = tab.load.borrow_mut();
    load.events += 1;
    let id = load.events;
    load.requests.insert(id, Instant::now());
    // It is emitted after a failure too.
    resource.connect_finished(clone!(
        #[weak]
        tab,
        move |_| {
            tab.load.borrow_mut().requests.remove(&id);
        }
    ));
}

fn take_dialog(tab: &Tab, dialog: &ScriptDialog) -> bool {
    let form = dialog.message().and_then(|text| text.strip_prefix(SUBMIT_QUESTION).map(Raw::from));
    let form = form.filter(|_| dialog.dialog_type() == ScriptDialogType::Confirm);
    if !tab.is_intercepted() {
        // A frame has yet to hear that the task is over.
        if form.is_some() {
            dialog.confirm_set_confirmed(true);
        }
        return form.is_some();
    }
    if form.is_none() && tab.interceptor.dialogs.get() == Dialogs::ToScreen {
        return false;
    }
    // It is not cut short, since half a value escapes detection.
    let text = dialog.message().filter(|text| text.len() <= LONGEST_DIALOG).map_or("…".into(), Raw::from);
    // WebKit does not say which frame asks, so with several the text belongs to no origin.
    let origin = if tab.frames.children().is_empty() { tab.load.borrow().origin.clone() } else { Origin::default() };
    let kind = dialog.dialog_type();
    let question = match kind {
        ScriptDialogType::Confirm => form.map_or(PageQuestion::Confirm(text, origin), PageQuestion::Submit),
        ScriptDialogType::Prompt => PageQuestion::Prompt(text, origin),
        ScriptDialogType::BeforeUnloadConfirm => PageQuestion::Unload,
        _ => return tab.interceptor.tell(PageEvent::Alert(text, origin)),
    };
    let dialog = dialog.clone();
    tab.interceptor.ask(question, move |agreement| {
        match agreement {
            Some(text) if kind == ScriptDialogType::Prompt => dialog.prompt_set_text(text.expose()),
            None if kind == ScriptDialogType::Prompt => {}
            _ => dialog.confirm_set_confirmed(agreement.is_some()),
        }
        dialog.close();
    });
    true
}

fn take_chooser(tab: &Tab, chooser: &webkit2gtk::FileChooserRequest) -> bool {
    if !tab.in_reach.get() {
        return false;
    }
    match tab.interceptor.file.take() {
        Some(file) => chooser.select_files(&[&file.to_string_lossy()]),
        None if tab.interceptor.acted.get().is_some() && tab.interceptor.tell(PageEvent::FileWanted) => {
            chooser.cancel()
        }
        None => return false,
    }
    true
}
