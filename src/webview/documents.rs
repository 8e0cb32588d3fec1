//! The frames that show a PDF or a file of the user's.

use std::cell::RefCell;
use std::rc::Rc;

use super::document_viewer::DocumentViewer;
use super::frame_channel::Frames;
use super::tab::Tab;
use crate::page::{DocumentLock, FrameId, Raw};

#[derive(Default)]
pub struct Documents(RefCell<Vec<Rc<DocumentViewer>>>);

impl Documents {
    pub fn add(&self, viewer: Rc<DocumentViewer>) {
        self.0.borrow_mut().push(viewer);
    }

    pub fn remove(&self, frame: FrameId) {
        self.0.borrow_mut().retain(|viewer| viewer.frame != frame);
    }

    pub fn count_among(&self, frames: &Rc<Frames>) -> usize {
        self.0.borrow().iter().filter(|viewer| viewer.is_among(frames)).count()
    }

    pub fn in_frame(&self, frame: FrameId) -> Option<Rc<DocumentViewer>> {
        self.0.borrow().iter().find(|viewer| viewer.frame == frame).cloned()
    }

    pub fn is_own_file(&self, frame: FrameId) -> bool {
        self.in_frame(frame).is_some_and(|viewer| viewer.is_own_file)
    }

    /// Those in the top frame and in the frames of the last capture.
    pub fn captured_in(&self, tab: &Tab) -> Vec<Rc<DocumentViewer>> {
        tab.captured_frames().into_iter().filter_map(|frame| self.in_frame(frame)).collect()
    }

    /// Without a capture nothing tells which tab of a family a frame is in, so all of the family's count.
    fn possibly_in(&self, tab: &Tab) -> Vec<Rc<DocumentViewer>> {
        let shown = match tab.top().and_then(|top| self.in_frame(top)) {
            Some(top) => vec![top.frame],
            None => tab.frames.children(),
        };
        shown.into_iter().filter_map(|frame| self.in_frame(frame)).collect()
    }

    pub fn lock_in(&self, tab: &Tab) -> Option<DocumentLock> {
        let any = self.0.borrow().iter().find_map(|viewer| viewer.lock());
        any.and_then(|_| self.possibly_in(tab).iter().find_map(|viewer| viewer.lock()))
    }

    pub fn unlock_in(&self, tab: &Tab, password: &Raw) {
        if let Some(viewer) = self.possibly_in(tab).iter().find(|viewer| viewer.lock().is_some()) {
            viewer.try_password(password);
        }
    }
}
