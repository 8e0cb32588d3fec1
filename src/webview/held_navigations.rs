//! While the agent has the page, each navigation waits here for the guard's word.

use std::rc::Rc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::oneshot;

use super::orders::ListFrameSources;
use super::tab::{Tab, file_at};
use super::tabs::Tabs;
use super::window_updates::ViewEvent;
use crate::documents::is_document;
use crate::engine::{Answer, Handling, NavigationCause, NavigationRequest, spawn};
use crate::page::{Navigation, NavigationKind, Origin, PageQuestion, Raw, without_query};

/// A page that is still loading can be busy for long.
const FRAME_SEARCH_PATIENCE: Duration = Duration::from_secs(5);

pub fn decide(tabs: &Rc<Tabs>, tab: &Rc<Tab>, request: NavigationRequest, answer: Answer<bool>) -> Handling {
    let is_clicked = request.cause == NavigationCause::Link && request.has_gesture;
    if is_clicked && request.wants_background_tab && request.url.starts_with("http") && !tab.is_intercepted() {
        answer(false);
        tabs.add_behind(&request.url);
        return Handling::Taken;
    }
    if let Some(path) = file_at(&request.url).filter(|_| tab.awaited_file.borrow().is_none()) {
        // A file that is dropped on a page arrives so, and so does the reloading of one. No site's page can ask for it.
        let shows_file = tab.top().is_some_and(|top| tabs.documents.is_own_file(top));
        let is_users = request.cause == NavigationCause::Other
            && !request.is_redirect
            && (shows_file || !tab.load.borrow().origin.is_opaque());
        if is_users || (is_document(&path) && tab.view.url() == request.url) {
            answer(false);
            match tab.view.url() == request.url {
                true => tab.load_file(&request.url),
                false => (tabs.tell)(ViewEvent::FileDropped(path)),
            }
            return Handling::Taken;
        }
    }
    tab.load.borrow_mut().events += 1;
    // An empty frame must get its document at once, or the script that made it finds none.
    if request.opens_window || !tab.is_intercepted() || Origin::of(&request.url).is_opaque() {
        return Handling::Default;
    }
    let mut navigation = Navigation {
        url: request.url.as_str().into(),
        kind: kind_of(&request, request.is_top.unwrap_or(tab.load.borrow().pending.is_some())),
        has_gesture: request.has_gesture,
        page: tab.load.borrow().origin.clone(),
        sender: request.sender,
        is_top: request.is_top == Some(true),
        ..Navigation::default()
    };
    let tab = tab.clone();
    tab.load.borrow_mut().undecided += 1;
    spawn(async move {
        ask_the_frames(&tab, &mut navigation, request.is_top).await;
        let is_allowed = ask_the_guard(&tab, navigation).await;
        tab.load.borrow_mut().undecided -= 1;
        answer(is_allowed);
    });
    Handling::Taken
}

fn kind_of(request: &NavigationRequest, page_is_navigating: bool) -> NavigationKind {
    match request.cause {
        _ if request.is_redirect && page_is_navigating => NavigationKind::PageRedirect,
        _ if request.is_redirect => NavigationKind::FrameRedirect,
        NavigationCause::History => NavigationKind::History,
        _ if request.is_post => NavigationKind::Post,
        NavigationCause::Form => NavigationKind::Query,
        NavigationCause::Link | NavigationCause::Other => NavigationKind::Load,
    }
}

/// An engine does not say what kind of form is sent, and may not say which frame navigates.
async fn ask_the_frames(tab: &Tab, navigation: &mut Navigation, is_top: Option<bool>) {
    let (url, kind) = (navigation.url.expose(), navigation.kind);
    let is_form = matches!(kind, NavigationKind::Post | NavigationKind::Query);
    let form = tab.frames.form_sent_to(url, kind == NavigationKind::Post).filter(|_| is_form);
    let is_requested = tab.view.url() == url && navigation.sender.is_opaque();
    if is_form || (kind == NavigationKind::Load && !is_requested) {
        navigation.is_frame_source = match is_top {
            Some(is_top) => !is_top && (!is_form || form.as_ref().is_some_and(|form| form.has_target)),
            None => is_any_frames_source(tab, url).await,
        };
    }
    navigation.is_search = form.is_some_and(|form| form.is_search);
}

/// The query is left out, since a form adds its own.
async fn is_any_frames_source(tab: &Tab, url: &str) -> bool {
    let lists_it = async |frame| {
        let sources = tab.call_within(FRAME_SEARCH_PATIENCE, frame, ListFrameSources {}).await.unwrap_or_default();
        sources.iter().any(|source| without_query(source.expose()) == without_query(url))
    };
    let Some(top) = tab.top() else { return false };
    lists_it(top).await || join_all(tab.frames.children().into_iter().map(&lists_it)).await.contains(&true)
}

async fn ask_the_guard(tab: &Tab, navigation: Navigation) -> bool {
    if !tab.is_intercepted() {
        // The task has ended meanwhile. Only what the user began may go on.
        return tab.interceptor.acted.get().is_none();
    }
    let (sender, is_agreed) = oneshot::channel();
    let answer = move |agreement: Option<Raw>| sender.send(agreement.is_some()).unwrap_or_default();
    tab.interceptor.ask(PageQuestion::Navigation(navigation), Box::new(answer));
    is_agreed.await == Ok(true)
}

#[cfg(test)]
mod tests {
    use NavigationCause::{Form, History, Link, Other};

    use super::*;

    #[test]
    fn a_post_is_one_whatever_caused_it_unless_it_was_judged_before() {
        for (cause, is_post, is_redirect, page_is_navigating, kind) in [
            (Link, false, false, false, NavigationKind::Load),
            (Form, false, false, false, NavigationKind::Query),
            (Form, true, false, false, NavigationKind::Post),
            (Other, true, false, true, NavigationKind::Post),
            (History, true, false, false, NavigationKind::History),
            (Form, true, true, true, NavigationKind::PageRedirect),
            (Other, false, true, false, NavigationKind::FrameRedirect),
        ] {
            let request = NavigationRequest { cause, is_post, is_redirect, ..NavigationRequest::default() };
            assert_eq!(kind_of(&request, page_is_navigating), kind);
        }
    }
}
