//! Navigations that the guard could not foresee, because a script or a redirect makes them, wait here for its word.

use std::rc::Rc;

use gtk::gdk::{BUTTON_MIDDLE, ModifierType};
use gtk::prelude::*;
use serde_json::Value;
use webkit2gtk::{
    NavigationPolicyDecision, NavigationPolicyDecisionExt, NavigationType, PolicyDecision, PolicyDecisionExt,
    PolicyDecisionType, ResponsePolicyDecision, ResponsePolicyDecisionExt, URIRequestExt, URIResponseExt,
};

use super::spawn;
use crate::page::{Origin, PageQuestion, Raw};
use crate::webview::tab::Tab;
use crate::webview::tabs::Tabs;

/// Returns whether the decision is ours to make.
pub fn decide(tab: &Rc<Tab>, tabs: &Rc<Tabs>, decision: &PolicyDecision, kind: PolicyDecisionType) -> bool {
    if let Some(response) = decision.downcast_ref::<ResponsePolicyDecision>() {
        let is_file =
            response.is_main_frame_main_resource() && (!response.is_mime_type_supported() || is_attachment(response));
        return is_file.then(|| decision.download()).is_some();
    }
    let action =
        decision.downcast_ref::<NavigationPolicyDecision>().and_then(|navigation| navigation.navigation_action());
    let Some((request, mut action)) = action.as_ref().and_then(|action| action.request()).zip(action) else {
        return false;
    };
    let aside = action.mouse_button() == BUTTON_MIDDLE || action.modifiers() & ModifierType::CONTROL_MASK.bits() != 0;
    let clicked = action.navigation_type() == NavigationType::LinkClicked && action.is_user_gesture();
    if let Some(url) = request.uri().filter(|url| aside && clicked && url.starts_with("http") && !tab.is_attended()) {
        decision.ignore();
        tabs.add_behind(&url);
        return true;
    }
    tab.load.borrow_mut().events += 1;
    let attendance = &tab.attendance;
    let redirects_page =
        action.is_redirect() && tab.load.borrow().pending.is_some() && attendance.acted.get().is_some();
    let follows_action = attendance.in_aftermath() && !action.is_redirect();
    if kind != PolicyDecisionType::NavigationAction || !tab.is_attended() || !(follows_action || redirects_page) {
        return false;
    }

    let url = Raw::from(request.uri().unwrap_or_default());
    let destination = Origin::of(url.expose());
    let stays = tab.load.borrow().origin.matches(&destination);
    // Advertisements load and post in frames of their own at any time, and the user is not asked about those.
    let concerns_page = redirects_page
        || action.is_user_gesture()
        || action.navigation_type() == NavigationType::BackForward
        || tab.load.borrow().ended.is_none()
        || tab.frames.children().is_empty();
    let departs = concerns_page && !stays && !destination.is_opaque();
    let posts = follows_action
        && action.navigation_type() == NavigationType::FormSubmitted
        && request.http_method().is_some_and(|method| method == "POST");
    let submits = posts && (stays || concerns_page) && !attendance.may_submit.get();
    if !departs && !submits {
        return false;
    }
    let (tab, decision) = (tab.clone(), decision.clone());
    spawn(async move {
        let departs = departs && (redirects_page || !is_for_frame(&tab, &destination).await);
        let questions = [submits.then_some(PageQuestion::Submit), departs.then_some(PageQuestion::Depart(url))];
        for question in questions.into_iter().flatten() {
            let (sender, agreed) = tokio::sync::oneshot::channel();
            tab.attendance.ask(question, move |agreement| sender.send(agreement.is_some()).unwrap_or_default());
            if agreed.await != Ok(true) {
                return decision.ignore();
            }
        }
        decision.use_();
    });
    true
}

/// WebKit does not say which frame navigates. A page that embeds a site has not left for it.
async fn is_for_frame(tab: &Tab, destination: &Origin) -> bool {
    let Some(top) = tab.top() else { return false };
    let sources = tab.call::<Vec<Raw>>(top, "frameSources", Value::Null).await.unwrap_or_default();
    sources.iter().any(|source| Origin::of(source.expose()).matches(destination))
}

fn is_attachment(decision: &ResponsePolicyDecision) -> bool {
    let disposition = decision.response().and_then(|response| response.http_headers()?.one("Content-Disposition"));
    disposition.is_some_and(|disposition| disposition.trim_start().to_lowercase().starts_with("attachment"))
}
