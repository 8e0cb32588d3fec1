//! Routes a page's dialogs and file choosers: to the agent while it has the page, and else to the screen.

use std::path::PathBuf;

use url::Url;

use super::tab::Tab;
use crate::engine::{Answer, DialogKind, Handling};
use crate::page::{Dialogs, Origin, PageEvent, PageQuestion, Raw};

/// What `injected/input_shield.js` asks when a script submits a form.
const SUBMIT_QUESTION: &str = "privis:submit ";
const LONGEST_DIALOG: usize = 20_000;

pub fn route(tab: &Tab, kind: DialogKind, text: Raw, answer: Answer<Option<Raw>>) -> Handling {
    if let Some(form) = text.expose().strip_prefix(SUBMIT_QUESTION).filter(|_| kind == DialogKind::Confirm) {
        if tab.is_intercepted() {
            tab.interceptor.ask(PageQuestion::Submit(form.into()), answer);
        } else {
            // A frame has yet to hear that the task is over.
            answer(Some(Raw::default()));
        }
        return Handling::Taken;
    }
    if !tab.is_intercepted() || tab.interceptor.dialogs.get() == Dialogs::ToScreen {
        return Handling::Default;
    }
    // It is not cut short, since half a value escapes detection.
    let text = if text.expose().len() <= LONGEST_DIALOG { text } else { "…".into() };
    // The engine does not say which frame asks, so with several the text belongs to no origin.
    let origin = if tab.frames.children().is_empty() { tab.load.borrow().origin.clone() } else { Origin::default() };
    match kind {
        DialogKind::Confirm => tab.interceptor.ask(PageQuestion::Confirm(text, origin), answer),
        DialogKind::Prompt => tab.interceptor.ask(PageQuestion::Prompt(text, origin), answer),
        DialogKind::BeforeUnload => tab.interceptor.ask(PageQuestion::Unload, answer),
        DialogKind::Alert => {
            tab.interceptor.tell(PageEvent::Alert(text, origin));
            answer(None);
        }
    }
    Handling::Taken
}

pub fn choose_file(tab: &Tab, answer: Answer<Option<PathBuf>>) -> Handling {
    if !tab.in_reach.get() {
        return Handling::Default;
    }
    let file = tab.interceptor.file.take();
    if file.is_none() {
        if !tab.is_intercepted() || tab.interceptor.acted.get().is_none() {
            return Handling::Default;
        }
        tab.interceptor.tell(PageEvent::FileWanted);
    }
    answer(file);
    Handling::Taken
}

/// The printer's dialog would hold up the page until a person closed it.
pub fn print(tab: &Tab) -> Handling {
    let is_agents = tab.is_intercepted()
        && (tab.interceptor.dialogs.get() == Dialogs::ToAgent || tab.interceptor.acted.get().is_some());
    if is_agents {
        tab.interceptor.tell(PageEvent::PrintWanted);
    }
    if is_agents || !tab.in_reach.get() { Handling::Taken } else { Handling::Default }
}

/// Only the page that is being opened may ask for a password. Any picture in a page could otherwise do so.
pub fn sign_in(tab: &Tab, host: &str, port: u16, is_proxy: bool) -> Handling {
    let asks = |url: Url| {
        is_proxy
            || (url.host_str().map(|own| own.trim_matches(['[', ']'])) == Some(host)
                && url.port_or_known_default() == Some(port))
    };
    let is_of_page = tab.load.borrow().pending.is_some() && Url::parse(&tab.view.url()).is_ok_and(asks);
    tab.load.borrow_mut().awaits_sign_in |= is_of_page;
    if is_of_page { Handling::Default } else { Handling::Taken }
}
