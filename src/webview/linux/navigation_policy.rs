//! While the agent has the page, each navigation waits here for the guard's word.

use std::rc::Rc;

use gtk::gdk::{BUTTON_MIDDLE, ModifierType};
use gtk::prelude::*;
use serde_json::{Value, json};
use webkit2gtk::{
    NavigationPolicyDecision, NavigationPolicyDecisionExt, NavigationType, PolicyDecision, PolicyDecisionExt,
    PolicyDecisionType, ResponsePolicyDecision, ResponsePolicyDecisionExt, URIRequestExt, URIResponseExt,
};

use super::spawn;
use crate::page::{Navigation, NavigationKind, Origin, PageQuestion};
use crate::webview::tab::Tab;
use crate::webview::tabs::Tabs;

/// Returns whether the decision is ours to make.
pub fn decide(tab: &Rc<Tab>, tabs: &Rc<Tabs>, decision: &PolicyDecision, kind: PolicyDecisionType) -> bool {
    if let Some(response) = decision.downcast_ref::<ResponsePolicyDecision>() {
        let is_file =
            response.is_main_frame_main_resource() && (!response.is_mime_type_supported() || is_attachment(response));
        if is_file {
            decision.download();
        }
        return is_file;
    }
    let action =
        decision.downcast_ref::<NavigationPolicyDecision>().and_then(|navigation| navigation.navigation_action());
    let Some((request, mut action)) = action.as_ref().and_then(|action| action.request()).zip(action) else {
        return false;
    };
    let aside = action.mouse_button() == BUTTON_MIDDLE || action.modifiers() & ModifierType::CONTROL_MASK.bits() != 0;
    let clicked = action.navigation_type() == NavigationType::LinkClicked && action.is_user_gesture();
    if let Some(url) = request.uri().filter(|url| aside && clicked && url.starts_with("http") && !tab.is_intercepted())
    {
        decision.ignore();
        tabs.add_behind(&url);
        return true;
    }
    tab.load.borrow_mut().events += 1;
    let url = request.uri().unwrap_or_default();
    // An empty frame must get its document at once, or the script that made it finds none.
    if kind != PolicyDecisionType::NavigationAction || !tab.is_intercepted() || Origin::of(&url).is_opaque() {
        return false;
    }
    let header = |name| request.http_headers().and_then(|headers| headers.one(name));
    let is_post = request.http_method().is_some_and(|method| method == "POST");
    let kind = match action.navigation_type() {
        _ if action.is_redirect() && tab.load.borrow().pending.is_some() => NavigationKind::PageRedirect,
        _ if action.is_redirect() => NavigationKind::FrameRedirect,
        NavigationType::BackForward => NavigationKind::History,
        _ if is_post => NavigationKind::Post,
        NavigationType::FormSubmitted => NavigationKind::Query,
        _ => NavigationKind::Load,
    };
    let mut navigation = Navigation {
        url: url.as_str().into(),
        kind,
        has_gesture: action.is_user_gesture(),
        page: tab.load.borrow().origin.clone(),
        sender: Origin::of(&header("Referer").or_else(|| header("Origin")).unwrap_or_default()),
        ..Navigation::default()
    };
    let (tab, decision) = (tab.clone(), decision.clone());
    tab.load.borrow_mut().undecided += 1;
    spawn(async move {
        // WebKit does not say which frame navigates.
        let is_requested = tab.view.url() == url && navigation.sender.is_opaque();
        let is_form = matches!(kind, NavigationKind::Post | NavigationKind::Query);
        if is_form || (kind == NavigationKind::Load && !is_requested) {
            navigation.is_frame_source = tab.lists("frameSources", Value::Null, &url).await;
            navigation.is_search = is_form
                && tab.lists("searchAddresses", json!({ "method": if is_post { "post" } else { "get" } }), &url).await;
        }
        let (sender, agreed) = tokio::sync::oneshot::channel();
        if tab.is_intercepted() {
            let respond = move |agreement: Option<&_>| sender.send(agreement.is_some()).unwrap_or_default();
            tab.interceptor.ask(PageQuestion::Navigation(navigation), respond);
        } else {
            // The task has ended meanwhile. Only what the user began may go on.
            sender.send(tab.interceptor.acted.get().is_none()).unwrap_or_default();
        }
        let is_agreed = agreed.await == Ok(true);
        tab.load.borrow_mut().undecided -= 1;
        if is_agreed { decision.use_() } else { decision.ignore() }
    });
    true
}

fn is_attachment(decision: &ResponsePolicyDecision) -> bool {
    let disposition = decision.response().and_then(|response| response.http_headers()?.one("Content-Disposition"));
    disposition.is_some_and(|disposition| disposition.trim_start().to_lowercase().starts_with("attachment"))
}
