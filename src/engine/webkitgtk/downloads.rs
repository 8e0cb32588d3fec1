//! Saves downloads in the user's Downloads folder, never over another file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gtk::glib::WeakRef;
use gtk::prelude::*;
use webkit2gtk::{DownloadError, DownloadExt, WebContext, WebContextExt, WebView};

use crate::downloads::{folder, free_path};
use crate::engine::{Download, DownloadStage, EngineEvent, EventHandler};

#[derive(Default)]
pub struct Downloader {
    running: RefCell<HashMap<u32, webkit2gtk::Download>>,
    last_id: Cell<u32>,
    /// Each view hears of its own downloads.
    handlers: RefCell<Vec<(WeakRef<WebView>, EventHandler)>>,
}

impl Downloader {
    pub fn new(context: &WebContext) -> Rc<Self> {
        let downloader = Rc::<Self>::default();
        let follower = downloader.clone();
        context.connect_download_started(move |_, download| follower.clone().follow(download));
        downloader
    }

    pub fn enlist(&self, view: &WebView, handler: EventHandler) {
        let mut handlers = self.handlers.borrow_mut();
        handlers.retain(|(view, _)| view.upgrade().is_some());
        handlers.push((view.downgrade(), handler));
    }

    pub fn cancel(&self, id: u32) {
        let download = self.running.borrow().get(&id).cloned();
        if let Some(download) = download {
            download.cancel();
        }
    }

    fn follow(self: Rc<Self>, download: &webkit2gtk::Download) {
        self.last_id.update(|id| id + 1);
        let id = self.last_id.get();
        let own = self.handlers.borrow().iter().rfind(|(view, _)| view.upgrade() == download.web_view()).cloned();
        let Some((_, handler)) = own else { return download.cancel() };
        handler(EngineEvent::DownloadBegan);
        self.running.borrow_mut().insert(id, download.clone());
        download.connect_decide_destination(|download, suggested| {
            // If the folder cannot be made, the download fails and says so.
            std::fs::create_dir_all(folder()).ok();
            download.set_destination(&free_path(&folder(), suggested).to_string_lossy());
            true
        });
        let (tell, percent) = (handler.clone(), Cell::new(None));
        download.connect_received_data(move |download, _| {
            let now = Some((download.estimated_progress() * 100.0) as u32);
            if percent.replace(now) != now {
                report(&tell, id, download, DownloadStage::Running);
            }
        });
        let (this, tell) = (self.clone(), handler.clone());
        download.connect_failed(move |download, error| {
            let by_user = error.matches(DownloadError::CancelledByUser);
            this.end(&tell, id, download, if by_user { DownloadStage::Cancelled } else { DownloadStage::Failed });
        });
        // It is emitted after a failure too.
        download.connect_finished(move |download| self.end(&handler, id, download, DownloadStage::Saved));
    }

    fn end(&self, handler: &EventHandler, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
        if self.running.borrow_mut().remove(&id).is_some() {
            report(handler, id, download, stage);
        }
    }
}

fn report(handler: &EventHandler, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
    let name = download.destination().unwrap_or_default().rsplit('/').next().unwrap_or_default().into();
    handler(EngineEvent::DownloadChanged(Download { id, name, progress: download.estimated_progress(), stage }));
}
