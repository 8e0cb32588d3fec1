//! The browser saves each download under a name of its own, and it gets the site's once it is whole.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use crate::downloads::{folder, free_path};
use crate::engine::{Download, DownloadStage, EngineEvent, EventHandler};

#[derive(Default)]
pub struct Downloads {
    /// By the browser's names for them.
    running: RefCell<HashMap<String, (Download, EventHandler)>>,
    last_id: Cell<u32>,
}

impl Downloads {
    pub fn begin(&self, guid: String, name: String, handler: EventHandler) {
        self.last_id.update(|id| id + 1);
        handler(EngineEvent::DownloadBegan);
        let download = Download { id: self.last_id.get(), name, progress: 0.0, stage: DownloadStage::Running };
        self.running.borrow_mut().insert(guid, (download, handler));
    }

    /// The browser calls one that has failed cancelled too.
    pub fn follow(&self, guid: &str, progress: f64, state: &str) {
        let Some((mut download, handler)) = self.running.borrow_mut().remove(guid) else { return };
        download.progress = progress;
        match state {
            "inProgress" => drop(self.running.borrow_mut().insert(guid.into(), (download.clone(), handler.clone()))),
            "completed" => {
                let path = free_path(&folder(), &download.name);
                let is_saved = std::fs::rename(folder().join(guid), &path).is_ok();
                download.name = path.file_name().unwrap_or_default().to_string_lossy().into();
                download.stage = if is_saved { DownloadStage::Saved } else { DownloadStage::Failed };
            }
            _ if download.stage == DownloadStage::Cancelled => {}
            _ => download.stage = DownloadStage::Failed,
        }
        handler(EngineEvent::DownloadChanged(download));
    }

    /// Gives the browser's name for it.
    pub fn note_cancelled(&self, id: u32) -> Option<String> {
        let mut running = self.running.borrow_mut();
        let (guid, (download, _)) = running.iter_mut().find(|(_, (download, _))| download.id == id)?;
        download.stage = DownloadStage::Cancelled;
        Some(guid.clone())
    }

    pub fn fail_all(&self) {
        let guids: Vec<_> = self.running.borrow().keys().cloned().collect();
        guids.iter().for_each(|guid| self.follow(guid, 0.0, "canceled"));
    }
}
