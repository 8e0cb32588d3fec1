//! Saves downloads in the user's Downloads folder, never over another file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gtk::{gio, glib};
use webkit2gtk::{DownloadError, DownloadExt, WebContext, WebContextExt};

use crate::downloads::{folder, free_path};
use crate::engine::{Download, DownloadStage, EngineEvent, EventHandler};

pub struct Downloader {
    running: RefCell<HashMap<u32, webkit2gtk::Download>>,
    last_id: Cell<u32>,
    handler: EventHandler,
}

impl Downloader {
    pub fn new(context: &WebContext, handler: EventHandler) -> Rc<Self> {
        let downloader = Rc::new(Self { running: RefCell::default(), last_id: Cell::new(0), handler });
        let follower = downloader.clone();
        context.connect_download_started(move |_, download| follower.clone().follow(download));
        downloader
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
        (self.handler)(EngineEvent::DownloadBegan);
        self.running.borrow_mut().insert(id, download.clone());
        download.connect_decide_destination(|download, suggested| {
            // If the folder cannot be made, the download fails and says so.
            std::fs::create_dir_all(folder()).ok();
            download.set_destination(&free_path(&folder(), suggested).to_string_lossy());
            true
        });
        let (this, percent) = (self.clone(), Cell::new(None));
        download.connect_received_data(move |download, _| {
            let now = Some((download.estimated_progress() * 100.0) as u32);
            if percent.replace(now) != now {
                this.report(id, download, DownloadStage::Running);
            }
        });
        let this = self.clone();
        download.connect_failed(move |download, error| {
            let by_user = error.matches(DownloadError::CancelledByUser);
            this.end(id, download, if by_user { DownloadStage::Cancelled } else { DownloadStage::Failed });
        });
        // It is emitted after a failure too.
        download.connect_finished(move |download| self.end(id, download, DownloadStage::Saved));
    }

    fn end(&self, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
        if self.running.borrow_mut().remove(&id).is_some() {
            self.report(id, download, stage);
        }
    }

    fn report(&self, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
        let name = download.destination().unwrap_or_default().rsplit('/').next().unwrap_or_default().into();
        let progress = download.estimated_progress();
        (self.handler)(EngineEvent::DownloadChanged(Download { id, name, progress, stage }));
    }
}

/// Opens the desktop's file manager.
pub fn show_folder() -> anyhow::Result<()> {
    let address = glib::filename_to_uri(folder(), None)?;
    Ok(gio::AppInfo::launch_default_for_uri(&address, gio::AppLaunchContext::NONE)?)
}
