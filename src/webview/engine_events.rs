//! Hands each event of the engine to the part of the tabs that it concerns.

use std::rc::Rc;

use super::permissions::Permission;
use super::tab::Tab;
use super::tabs::Tabs;
use super::window_updates::ViewEvent;
use super::{context_menu, dialogs, held_navigations};
use crate::engine::{DialogKind, Download, DownloadStage, EngineEvent, Handling, LoadStage, UserInput};
use crate::page::{BrowserError, Gesture, NetworkFault, PageEvent};

impl Tabs {
    pub fn on_engine_event(self: &Rc<Self>, tab: &Rc<Tab>, event: EngineEvent) -> Handling {
        match event {
            EngineEvent::Navigation(request, answer) => return held_navigations::decide(self, tab, request, answer),
            EngineEvent::Dialog(kind, text, answer) => {
                if kind == DialogKind::Confirm && tab.in_reach.get() {
                    self.recorder.tell(Gesture::Asked(text.clone()));
                }
                return dialogs::route(tab, kind, text, answer);
            }
            EngineEvent::FileChooser(answer) => return dialogs::choose_file(tab, answer),
            EngineEvent::Print => return dialogs::print(tab),
            EngineEvent::SignIn { host, port, is_proxy } => return dialogs::sign_in(tab, &host, port, is_proxy),
            // A page in the background may not take the screen from the user, nor the agent from its page.
            EngineEvent::NewWindow if !tab.in_reach.get() && self.front().id != tab.id => return Handling::Default,
            EngineEvent::NewWindow => {
                return self.add_opened(tab).map_or(Handling::Default, |opened| Handling::Opened(opened.view.clone()));
            }
            EngineEvent::Permission(..) if self.front().id != tab.id => return Handling::Default,
            EngineEvent::Permission(kind, asker, answer) => {
                let origin = tab.load.borrow().origin.clone();
                if let Some(asked) = self.permissions.hold(kind, origin, answer) {
                    (self.tell)(ViewEvent::Permission(Some(Permission { asker, ..asked })));
                }
            }
            EngineEvent::Message(message, answer) => {
                self.receive(&tab.frames, tab.view.has_own_channel().then_some(tab.id), &message, answer)
            }
            EngineEvent::FrameGone(message) => tab.frames.forget_sender(&message),
            EngineEvent::NewTab => {
                return self.add(None).map_or(Handling::Default, |tab| Handling::Opened(tab.view.clone()));
            }
            EngineEvent::Raised if self.front().id == tab.id => {}
            EngineEvent::Raised => self.switch_to(tab.id),
            EngineEvent::ContextMenu(add) => add(context_menu::entries(self, tab)),
            EngineEvent::StateChanged => self.announce(),
            EngineEvent::Load(stage) => self.on_load(tab, stage),
            EngineEvent::LoadFailed { url, error } => on_load_failed(tab, url, error),
            EngineEvent::MixedContent => {
                tab.load.borrow_mut().is_mixed = true;
                self.announce();
            }
            EngineEvent::ProcessEnded => {
                tracing::debug!(tab = tab.id, "the page's process ended");
                tab.forget_top();
                tab.frames.forget_all_in(tab.id);
                tab.load.borrow_mut().documents = 0;
                tab.load.borrow_mut().failure = Some((tab.view.url(), BrowserError::Gone));
                self.announce();
            }
            // The viewer decodes each page's picture through a request.
            EngineEvent::RequestBegan(_) if tab.top().is_some_and(|top| self.documents.in_frame(top).is_some()) => {}
            EngineEvent::RequestBegan(id) => tab.load.borrow_mut().begin_request(id),
            EngineEvent::RequestEnded(id) => {
                tab.load.borrow_mut().requests.remove(&id);
            }
            EngineEvent::Closed => self.closed_itself(tab),
            EngineEvent::UserInput(input) => {
                if tab.in_reach.get() {
                    self.interceptor.note_users_act();
                }
                if input != UserInput::Press {
                    self.recorder.tell(Gesture::Went { forward: input == UserInput::Forward });
                    tab.view.go(input == UserInput::Forward);
                }
            }
            EngineEvent::LinkHovered(link) => (self.tell)(ViewEvent::Pointed(link)),
            EngineEvent::MatchesCounted(count) => (self.tell)(ViewEvent::Found(count)),
            EngineEvent::DownloadBegan => self.interceptor.downloads_begun.update(|count| count + 1),
            EngineEvent::DownloadChanged(download) => self.on_download(download),
        }
        Handling::Taken
    }

    fn on_load(&self, tab: &Tab, stage: LoadStage) {
        tab.load.borrow_mut().advance(stage, &tab.view.url());
        self.follow_blocking(tab);
        if stage == LoadStage::Committed {
            // Text that vision saw in one document is no target in the next, however alike they look.
            tab.last_snapshot.take();
            if self.front().id == tab.id {
                self.withdraw_permission();
            }
        }
        self.announce();
    }

    pub fn follow_blocking(&self, tab: &Tab) {
        tab.view.block_trackers(self.session.blocks_on(&tab.view.url()));
    }

    fn on_download(&self, download: Download) {
        if download.stage != DownloadStage::Running {
            let failure = PageEvent::LoadFailed(BrowserError::Unreachable(NetworkFault::Download));
            self.interceptor.tell(if download.stage == DownloadStage::Saved { PageEvent::FileSaved } else { failure });
            self.interceptor.downloads_ended.update(|count| count + 1);
        }
        (self.tell)(ViewEvent::Download(download));
    }
}

/// After the agent's action the old page stays, and the planner is told.
fn on_load_failed(tab: &Tab, url: String, error: BrowserError) {
    tracing::debug!(tab = tab.id, ?error, "load failed");
    let is_agents_doing = tab.is_intercepted() && tab.interceptor.acted.get().is_some() && tab.top().is_some();
    if is_agents_doing {
        tab.interceptor.tell(PageEvent::LoadFailed(error));
    } else {
        tab.load.borrow_mut().failure = Some((url, error));
    }
}
