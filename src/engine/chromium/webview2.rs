//! WebView2 as a transport. Each view speaks the protocol for its own page, and this stands in for the browser around them.
//! A view's session has the name of its target.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::mpsc;

use anyhow::Context;
use serde_json::{Value, json};
use webview2_com::Microsoft::Web::WebView2::Win32::{
    COREWEBVIEW2_PROCESS_FAILED_KIND_BROWSER_PROCESS_EXITED, CreateCoreWebView2EnvironmentWithOptions,
    ICoreWebView2_11, ICoreWebView2DevToolsProtocolEventReceivedEventArgs2, ICoreWebView2Environment,
    ICoreWebView2EnvironmentOptions,
};
use webview2_com::{
    CallDevToolsProtocolMethodCompletedHandler, CoreWebView2EnvironmentOptions,
    CreateCoreWebView2EnvironmentCompletedHandler, DevToolsProtocolEventReceivedEventHandler,
    NewWindowRequestedEventHandler, ProcessFailedEventHandler, WindowCloseRequestedEventHandler, take_pwstr,
    wait_with_pump,
};
use windows::Win32::Foundation::HWND;
use windows::Win32::UI::WindowsAndMessaging::DestroyWindow;
use windows::core::{HSTRING, Interface, PCWSTR, PWSTR};
use wry::{NewWindowResponse, WebView, WebViewBuilder, WebViewBuilderExtWindows, WebViewExtWindows};

use super::ChromiumSession;
use super::browser::Browser;
use super::connection::{Command, Inbox, Transport};
use super::installed::{QUIET_SWITCHES, prepare_profile};
use super::protocol::{BROWSER, EVENT_NAMES, Incoming};
use crate::engine::Session;
use crate::engine::native_window::{Container, child_window, follow_shortcuts};
use crate::language::tr;

pub fn description() -> anyhow::Result<String> {
    Ok(format!("WebView2 {}", wry::webview_version().context(tr!("webview2-missing"))?))
}

pub fn new_session(folder: Option<&Path>) -> anyhow::Result<Rc<dyn Session>> {
    description()?;
    let profile = folder.map(|folder| folder.join("webview2"));
    let own = profile.clone();
    let start = move |inbox| {
        let (environment, (open, frames, downloads, may_open_window)) =
            (environment(own.as_deref())?, Default::default());
        let views = Views { environment, is_private: own.is_none(), inbox, open, frames, downloads, may_open_window };
        Ok(Box::new(Rc::new(views)) as Box<dyn Transport>)
    };
    let browser = Browser::new(Box::new(start), false, profile);
    let place = |container: &Container| json!(container.0.0.addr());
    Ok(Rc::new(ChromiumSession {
        browser,
        viewport: None,
        is_unwatched: false,
        background: None,
        place_in: Some(place),
    }))
}

/// Without a folder it is the one for private views, which write no page there.
pub fn environment(folder: Option<&Path>) -> anyhow::Result<ICoreWebView2Environment> {
    description()?;
    let shared = || Some(dirs::cache_dir()?.join("privis").join("webview2"));
    let folder = folder.map(PathBuf::from).or_else(shared).context("there is no cache folder")?;
    let nowhere = prepare_profile(&folder.join("EBWebView"))?;
    let (options, (sender, made)) = (CoreWebView2EnvironmentOptions::default(), mpsc::channel());
    let on_made = CreateCoreWebView2EnvironmentCompletedHandler::create(Box::new(move |outcome, environment| {
        sender.send(outcome.map(|()| environment)).ok();
        Ok(())
    }));
    // SAFETY: nothing else has the options yet, and the main thread is a single-threaded apartment since tao's window.
    unsafe {
        options.set_additional_browser_arguments(format!(
            "{} --disk-cache-dir=\"{}\"",
            QUIET_SWITCHES.join(" "),
            nowhere.display()
        ));
        // Windows then sends no crash report to Microsoft.
        options.set_is_custom_crash_reporting_enabled(true);
        let options = ICoreWebView2EnvironmentOptions::from(options);
        CreateCoreWebView2EnvironmentWithOptions(PCWSTR::null(), &HSTRING::from(&*folder), &options, &on_made)?;
    }
    wait_with_pump(made)??.context(tr!("webview2-missing"))
}

struct OpenView {
    view: WebView,
    /// Dropped after the view. wry keeps the view as large as this window.
    holder: Holder,
    /// The address that a page has opened it for, until the engine is ready to hold the request.
    first_address: RefCell<Option<String>>,
    unanswered: Cell<u32>,
}

struct Holder(Container);

impl Drop for Holder {
    fn drop(&mut self) {
        // SAFETY: it fails for a window that has gone with its parent.
        unsafe { DestroyWindow(self.0.0) }.ok();
    }
}

/// Making a view runs the message loop, so nothing here stays borrowed meanwhile.
struct Views {
    environment: ICoreWebView2Environment,
    is_private: bool,
    inbox: Inbox,
    open: RefCell<HashMap<String, Rc<OpenView>>>,
    /// For the session of each frame in another process, its view's.
    frames: RefCell<HashMap<String, String>>,
    /// The address and the name on the disk of each that runs.
    downloads: RefCell<Vec<(String, String)>>,
    may_open_window: Cell<bool>,
}

fn call(view: &WebView, session: &str, method: &str, params: &Value, done: impl FnOnce(Option<Value>) + 'static) {
    let handler = CallDevToolsProtocolMethodCompletedHandler::create(Box::new(move |outcome, result| {
        done(outcome.ok().and_then(|()| serde_json::from_str(&result).ok()));
        Ok(())
    }));
    let [session, method, params] = [session, method, &params.to_string()].map(HSTRING::from);
    // SAFETY: the texts are copied, and the view keeps the handler.
    let sent = view
        .webview()
        .cast::<ICoreWebView2_11>()
        .and_then(|view| unsafe { view.CallDevToolsProtocolMethodForSession(&session, &method, &params, &handler) });
    if let Err(error) = sent {
        // SAFETY: the view has not taken the handler, so this is its one call.
        unsafe { handler.Invoke(error.code(), &HSTRING::new()) }.ok();
    }
}

impl Views {
    /// `params` is JSON.
    fn tell(&self, session: &str, method: &str, params: &str) {
        let message = format!(r#"{{"sessionId": {}, "method": "{method}", "params": {params}}}"#, Value::from(session));
        Incoming::parse(&message).map(|message| self.inbox.send(message));
    }

    fn open(self: &Rc<Self>, area: Container, opener: Option<(String, String)>) -> anyhow::Result<String> {
        let (holder, target) = (Holder(child_window(&area)?), Rc::<RefCell<String>>::default());
        let view = self.builder(area, &target).build(&holder.0)?;
        follow_shortcuts(&view)?;
        let (sender, known) = mpsc::channel();
        call(&view, "", "Target.getTargetInfo", &json!({}), move |info| drop(sender.send(info)));
        let info = wait_with_pump(known)?.unwrap_or_default();
        let id = info["targetInfo"]["targetId"].as_str().context("the view does not speak the protocol")?.to_owned();
        target.replace(id.clone());
        for name in EVENT_NAMES.iter().filter(|name| !name.starts_with("Browser.")) {
            self.pass_on(&view, &id, name)?;
        }
        self.follow_life(&view, &id)?;
        let (opener, first_address) = opener.unzip();
        self.open.borrow_mut().insert(
            id.clone(),
            Rc::new(OpenView { view, holder, first_address: first_address.into(), unanswered: Cell::new(0) }),
        );
        let attached = json!({ "sessionId": id, "targetInfo": { "targetId": id, "url": "", "openerId": opener } });
        self.tell(BROWSER, "Target.attachedToTarget", &attached.to_string());
        Ok(id)
    }

    fn builder(self: &Rc<Self>, area: Container, target: &Rc<RefCell<String>>) -> WebViewBuilder<'static> {
        let [on_window, on_download, on_end] = [(); 3].map(|()| Rc::downgrade(self));
        let (opener, downloader) = (target.clone(), target.clone());
        WebViewBuilder::new()
            .with_environment(self.environment.clone())
            .with_incognito(self.is_private)
            .with_focused(false)
            .with_devtools(false)
            .with_general_autofill_enabled(false)
            // A view that WebView2 links to its opener loads before its requests can be held, so it gets a fresh one.
            .with_new_window_req_handler(move |url, _| {
                if let Some(views) =
                    on_window.upgrade().filter(|views| views.may_open_window.take() && url.starts_with("http"))
                {
                    let opener = opener.borrow().clone();
                    views.open(area.clone(), Some((opener, url))).ok();
                }
                NewWindowResponse::Deny
            })
            .with_download_started_handler(move |url, path| {
                let Some((views, number)) = on_download.upgrade().zip(getrandom::u64().ok()) else { return false };
                let (guid, name) = (format!("{number:016x}"), path.file_name().unwrap_or_default().to_string_lossy());
                let begun = json!({ "guid": guid, "frameId": *downloader.borrow(), "suggestedFilename": name });
                views.tell(BROWSER, "Browser.downloadWillBegin", &begun.to_string());
                *path = crate::downloads::folder().join(&guid);
                views.downloads.borrow_mut().push((url, guid));
                true
            })
            .with_download_completed_handler(move |url, _, is_whole| {
                let Some(views) = Weak::upgrade(&on_end) else { return };
                let Some((_, guid)) = views.downloads.borrow_mut().extract_if(.., |(own, _)| *own == url).next() else {
                    return;
                };
                let state = if is_whole { "completed" } else { "canceled" };
                let ended = json!({ "guid": guid, "totalBytes": 1, "receivedBytes": 1, "state": state });
                views.tell(BROWSER, "Browser.downloadProgress", &ended.to_string());
            })
    }

    /// What the protocol of a single view does not tell.
    fn follow_life(self: &Rc<Self>, view: &WebView, target: &str) -> windows::core::Result<()> {
        let [on_failure, on_close, on_window] = [(); 3].map(|()| Rc::downgrade(self));
        let failed = ProcessFailedEventHandler::create(Box::new(move |_, failure| {
            let Some((failure, views)) = failure.zip(on_failure.upgrade()) else { return Ok(()) };
            let mut kind = Default::default();
            // SAFETY: the arguments are valid while the handler runs.
            unsafe { failure.ProcessFailedKind(&mut kind) }?;
            if kind == COREWEBVIEW2_PROCESS_FAILED_KIND_BROWSER_PROCESS_EXITED {
                views.inbox.send(Incoming::Ended).ok();
            }
            Ok(())
        }));
        let detached = json!({ "sessionId": target }).to_string();
        let closed = WindowCloseRequestedEventHandler::create(Box::new(move |_, _| {
            on_close.upgrade().inspect(|views| views.tell(BROWSER, "Target.detachedFromTarget", &detached));
            Ok(())
        }));
        // WebView2 blocks no pop-up. wry calls its own handler later, and does not pass this on.
        let wanted = NewWindowRequestedEventHandler::create(Box::new(move |_, request| {
            let Some((request, views)) = request.zip(on_window.upgrade()) else { return Ok(()) };
            let mut has_gesture = Default::default();
            // SAFETY: the arguments are valid while the handler runs.
            unsafe { request.IsUserInitiated(&mut has_gesture) }?;
            views.may_open_window.set(has_gesture.as_bool());
            Ok(())
        }));
        // SAFETY: the view keeps the handlers.
        unsafe {
            view.webview().add_ProcessFailed(&failed, &mut 0)?;
            view.webview().add_WindowCloseRequested(&closed, &mut 0)?;
            view.webview().add_NewWindowRequested(&wanted, &mut 0)
        }
    }

    fn pass_on(self: &Rc<Self>, view: &WebView, target: &str, name: &'static str) -> windows::core::Result<()> {
        let (views, target) = (Rc::downgrade(self), target.to_owned());
        let handler = DevToolsProtocolEventReceivedEventHandler::create(Box::new(move |_, event| {
            let Some((event, views)) = event.zip(views.upgrade()) else { return Ok(()) };
            let (mut session, mut params) = (PWSTR::null(), PWSTR::null());
            // SAFETY: the arguments are valid while the handler runs, and `take_pwstr` frees each text once.
            unsafe {
                event.cast::<ICoreWebView2DevToolsProtocolEventReceivedEventArgs2>()?.SessionId(&mut session)?;
                event.ParameterObjectAsJson(&mut params)?;
            }
            let (session, params) = (take_pwstr(session), take_pwstr(params));
            let frame = || Some(serde_json::from_str::<Value>(&params).ok()?["sessionId"].as_str()?.to_owned());
            match name {
                "Target.attachedToTarget" => views.frames.borrow_mut().extend(frame().zip(Some(target.clone()))),
                "Target.detachedFromTarget" => drop(frame().map(|frame| views.frames.borrow_mut().remove(&frame))),
                _ => {}
            }
            views.tell(if session.is_empty() { &target } else { &session }, name, &params);
            Ok(())
        }));
        // SAFETY: the name is copied, and the receiver keeps the handler.
        unsafe {
            let receiver = view.webview().GetDevToolsProtocolEventReceiver(&HSTRING::from(name))?;
            receiver.add_DevToolsProtocolEventReceived(&handler, &mut 0)
        }
    }

    fn act_as_browser(self: &Rc<Self>, method: &str, params: &Value) -> Option<Value> {
        let target = params["targetId"].as_str().unwrap_or_default();
        let view = || self.open.borrow().get(target).cloned();
        match method {
            "Target.createTarget" => {
                let area = Container(HWND(params["place"].as_u64()? as _));
                let id = self.open(area, None).inspect_err(|error| tracing::warn!("{error:#}")).ok()?;
                if params["background"] != true {
                    self.open.borrow()[&id].holder.0.raise();
                }
            }
            "Target.closeTarget" => {
                let closed = self.open.borrow_mut().remove(target);
                drop(closed);
                self.tell(BROWSER, "Target.detachedFromTarget", &json!({ "sessionId": target }).to_string());
            }
            "Target.activateTarget" => view()?.holder.0.raise(),
            "Embedder.focus" => view()?.view.focus().ok()?,
            "Embedder.zoom" => view()?.view.zoom(params["zoom"].as_f64()?).ok()?,
            _ => return None,
        }
        Some(json!({}))
    }
}

impl Transport for Rc<Views> {
    fn send(&self, Command { id, session_id, method, params }: Command) {
        let inbox = self.inbox.clone();
        let reply = move |result| drop(inbox.send(Incoming::Reply(id, result)));
        if session_id == BROWSER {
            return reply(self.act_as_browser(method, &params));
        }
        let frames_view = self.frames.borrow().get(&session_id).cloned();
        let Some(open) = self.open.borrow().get(frames_view.as_ref().unwrap_or(&session_id)).cloned() else {
            return reply(None);
        };
        // Commands may be carried out in any order, so the first address waits until all of them have been.
        open.unanswered.update(|count| count + 1);
        let own = Rc::downgrade(&open);
        call(&open.view, if frames_view.is_some() { &session_id } else { "" }, method, &params, move |result| {
            reply(result);
            let Some(open) = own.upgrade() else { return };
            open.unanswered.update(|count| count - 1);
            if let Some(url) = open.first_address.borrow_mut().take_if(|_| open.unanswered.get() == 0) {
                // As the empty page's own doing, it gets no cookie that a site keeps for its own links.
                let expression = format!("location.replace({})", Value::from(url));
                call(&open.view, "", "Runtime.evaluate", &json!({ "expression": expression }), drop);
            }
        });
    }
}
