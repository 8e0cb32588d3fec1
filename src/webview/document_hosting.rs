//! What the tabs do for a document's viewer.

use std::rc::Rc;

use super::document_viewer::{DocumentSource, DocumentViewer, ViewerHost};
use super::frame_channel::Frames;
use super::tab::Tab;
use super::tabs::Tabs;
use crate::engine::{Download, EngineEvent, spawn};
use crate::page::FrameId;

/// In a tab and those that it has opened. Each has a process.
const MOST_OPEN: usize = 24;

impl Tabs {
    pub fn show_document(self: &Rc<Self>, frames: &Rc<Frames>, frame: FrameId, source: DocumentSource) {
        let (has_room, tabs) = (self.documents.count_among(frames) < MOST_OPEN, Rc::downgrade(self));
        let viewer = Rc::new(DocumentViewer::new(tabs.clone(), frames, frame, &source));
        self.documents.add(viewer.clone());
        spawn(async move {
            viewer.serve(has_room.then_some(source)).await;
            if let Some(tabs) = tabs.upgrade() {
                tabs.documents.remove(frame);
                tabs.announce();
            }
        });
    }
}

impl ViewerHost for Tabs {
    fn tabs(&self) -> Vec<Rc<Tab>> {
        self.all()
    }

    fn note_change(&self) {
        self.announce();
    }

    fn note_download(self: Rc<Self>, download: Download) {
        self.on_engine_event(&self.front(), EngineEvent::DownloadBegan);
        self.on_engine_event(&self.front(), EngineEvent::DownloadChanged(download));
    }
}
