//! The signals that wait for an answer. Each function returns whether the answer is ours to give.

use gtk::gdk::{BUTTON_MIDDLE, ModifierType};
use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;
use webkit2gtk::{
    AuthenticationRequest, AuthenticationRequestExt, ContextMenu, ContextMenuAction, ContextMenuExt, ContextMenuItem,
    ContextMenuItemExt, FileChooserRequest, FileChooserRequestExt, GeolocationPermissionRequest,
    NavigationPolicyDecision, NavigationPolicyDecisionExt, NavigationType, NotificationPermissionRequest,
    PermissionRequest, PermissionRequestExt, PolicyDecision, PolicyDecisionExt, PolicyDecisionType,
    ResponsePolicyDecision, ResponsePolicyDecisionExt, ScriptDialog, ScriptDialogType, URIRequestExt, URIResponseExt,
    UserMediaPermissionRequest, UserMediaPermissionRequestExt, WebsiteDataAccessPermissionRequest,
    WebsiteDataAccessPermissionRequestExt, ffi,
};

use super::pdf_body::is_pdf;
use crate::engine::{
    DialogKind, EngineEvent, EventHandler, Handling, LARGEST_PDF_SHOWN, MenuEntry, NavigationCause, NavigationRequest,
    PermissionKind,
};
use crate::page::{Origin, Raw};

fn is_taken(handler: &EventHandler, event: EngineEvent) -> bool {
    matches!(handler(event), Handling::Taken)
}

pub fn navigation(handler: &EventHandler, decision: &PolicyDecision, kind: PolicyDecisionType) -> bool {
    if let Some(response) = decision.downcast_ref::<ResponsePolicyDecision>() {
        let is_huge = response.response().is_some_and(|pdf| is_pdf(&pdf) && pdf.content_length() > LARGEST_PDF_SHOWN);
        let is_file = is_huge
            || response.is_main_frame_main_resource()
                && (!response.is_mime_type_supported() || is_attachment(response));
        if is_file {
            decision.download();
        }
        return is_file;
    }
    let Some(request) = decision.downcast_ref().and_then(|decision| navigation_request(decision, kind)) else {
        return false;
    };
    let decision = decision.clone();
    let answer = move |allowed| if allowed { decision.use_() } else { decision.ignore() };
    is_taken(handler, EngineEvent::Navigation(request, Box::new(answer)))
}

fn is_attachment(decision: &ResponsePolicyDecision) -> bool {
    let disposition = decision.response().and_then(|response| response.http_headers()?.one("Content-Disposition"));
    disposition.is_some_and(|disposition| disposition.trim_start().to_lowercase().starts_with("attachment"))
}

fn navigation_request(decision: &NavigationPolicyDecision, kind: PolicyDecisionType) -> Option<NavigationRequest> {
    let mut action = decision.navigation_action()?;
    let request = action.request()?;
    let header = |name| request.http_headers().and_then(|headers| headers.one(name));
    let with_control = action.modifiers() & ModifierType::CONTROL_MASK.bits() != 0;
    Some(NavigationRequest {
        url: request.uri().unwrap_or_default().into(),
        cause: match action.navigation_type() {
            NavigationType::LinkClicked => NavigationCause::Link,
            NavigationType::FormSubmitted => NavigationCause::Form,
            NavigationType::BackForward => NavigationCause::History,
            _ => NavigationCause::Other,
        },
        is_post: request.http_method().is_some_and(|method| method == "POST"),
        is_redirect: action.is_redirect(),
        has_gesture: action.is_user_gesture(),
        opens_window: kind != PolicyDecisionType::NavigationAction,
        wants_background_tab: action.mouse_button() == BUTTON_MIDDLE || with_control,
        sender: Origin::of(&header("Referer").or_else(|| header("Origin")).unwrap_or_default()),
        is_top: None,
    })
}

pub fn dialog(handler: &EventHandler, dialog: &ScriptDialog) -> bool {
    let kind = match dialog.dialog_type() {
        ScriptDialogType::Confirm => DialogKind::Confirm,
        ScriptDialogType::Prompt => DialogKind::Prompt,
        ScriptDialogType::BeforeUnloadConfirm => DialogKind::BeforeUnload,
        _ => DialogKind::Alert,
    };
    let text = dialog.message().map(Raw::from).unwrap_or_default();
    let dialog = dialog.clone();
    // Letting go of it closes it. WebKit crashes if `close` is called before the signal has returned.
    let answer = move |agreement: Option<Raw>| match (kind, agreement) {
        (DialogKind::Prompt, Some(text)) => dialog.prompt_set_text(text.expose()),
        (DialogKind::Prompt, None) | (DialogKind::Alert, _) => {}
        (_, agreement) => dialog.confirm_set_confirmed(agreement.is_some()),
    };
    is_taken(handler, EngineEvent::Dialog(kind, text, Box::new(answer)))
}

pub fn file_chooser(handler: &EventHandler, chooser: &FileChooserRequest) -> bool {
    let chooser = chooser.clone();
    let answer = move |file: Option<std::path::PathBuf>| match file {
        Some(file) => chooser.select_files(&[&file.to_string_lossy()]),
        None => chooser.cancel(),
    };
    is_taken(handler, EngineEvent::FileChooser(Box::new(answer)))
}

pub fn sign_in(handler: &EventHandler, request: &AuthenticationRequest) -> bool {
    request.set_can_save_credentials(false);
    let (host, port) = (request.host().unwrap_or_default().into(), request.port() as u16);
    let is_refused = is_taken(handler, EngineEvent::SignIn { host, port, is_proxy: request.is_for_proxy() });
    if is_refused {
        // SAFETY: the request is alive. The bindings cannot go on without a credential, as a null one does.
        unsafe { ffi::webkit_authentication_request_authenticate(request.to_glib_none().0, std::ptr::null_mut()) };
    }
    is_refused
}

/// The engine still shows the menu.
pub fn context_menu(handler: &EventHandler, menu: &ContextMenu) -> bool {
    let menu = menu.clone();
    let add = move |entries: Vec<MenuEntry>| {
        if entries.iter().any(|entry| !entry.opens_link) {
            menu.append(&ContextMenuItem::new_separator());
        }
        for (at, MenuEntry { label, opens_link, on_chosen }) in entries.into_iter().enumerate() {
            let action = gtk::gio::SimpleAction::new(&format!("privis-{at}"), None);
            action.connect_activate(move |_, _| on_chosen());
            let item = ContextMenuItem::from_gaction(&action, &label, None);
            if opens_link {
                let is_replaced = |own: &ContextMenuItem| own.stock_action() == ContextMenuAction::OpenLinkInNewWindow;
                menu.items().into_iter().filter(is_replaced).for_each(|own| menu.remove(&own));
                menu.prepend(&item);
            } else {
                menu.append(&item);
            }
        }
    };
    handler(EngineEvent::ContextMenu(Box::new(add)));
    false
}

/// What the user cannot be asked about is refused.
pub fn permission(handler: &EventHandler, request: &PermissionRequest) -> bool {
    let Some(kind) = permission_kind(request) else {
        request.deny();
        return true;
    };
    let asker = request.downcast_ref().and_then(WebsiteDataAccessPermissionRequest::requesting_domain).map(Into::into);
    let request = request.clone();
    let answer = move |allowed| if allowed { request.allow() } else { request.deny() };
    is_taken(handler, EngineEvent::Permission(kind, asker, Box::new(answer)))
}

fn permission_kind(request: &PermissionRequest) -> Option<PermissionKind> {
    if let Some(media) = request.downcast_ref::<UserMediaPermissionRequest>() {
        // SAFETY: the request is alive. The bindings do not wrap this function.
        let of_screen = unsafe { ffi::webkit_user_media_permission_is_for_display_device(media.to_glib_none().0) } != 0;
        return Some(match (media.is_for_video_device(), media.is_for_audio_device()) {
            _ if of_screen => PermissionKind::Screen,
            (true, true) => PermissionKind::CameraAndMicrophone,
            (true, false) => PermissionKind::Camera,
            (false, _) => PermissionKind::Microphone,
        });
    }
    let others = [
        (GeolocationPermissionRequest::static_type(), PermissionKind::Location),
        (NotificationPermissionRequest::static_type(), PermissionKind::Notifications),
        (WebsiteDataAccessPermissionRequest::static_type(), PermissionKind::Cookies),
    ];
    others.into_iter().find(|(class, _)| request.type_() == *class).map(|(_, kind)| kind)
}
