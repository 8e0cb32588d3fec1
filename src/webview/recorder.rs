//! Passes on what the user does by hand while a routine is recorded.

use std::cell::RefCell;

use serde_json::value::RawValue;
use tokio::sync::mpsc::UnboundedSender;

use super::frame_channel::Frames;
use super::frame_content::Placement;
use super::orders::{FrameGesture, RecordGestures};
use super::tab::Tab;
use crate::page::{Examined, FrameId, Gesture, Handle, Origin, RawPage};

#[derive(Default)]
pub struct Recorder(RefCell<Option<UnboundedSender<Gesture>>>);

impl Recorder {
    pub fn begin(&self, listener: UnboundedSender<Gesture>) {
        self.0.replace(Some(listener));
    }

    fn is_on(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|listener| !listener.is_closed())
    }

    /// Tells a tab's frames whether they are to report.
    pub fn inform(&self, tab: &Tab) {
        for frame in tab.all_frames() {
            tab.frames.send(frame, &RecordGestures { on: self.is_on() });
        }
    }

    /// For a frame that has just come.
    pub fn enlist(&self, frames: &Frames, frame: FrameId) {
        if self.is_on() {
            frames.send(frame, &RecordGestures { on: true });
        }
    }

    pub fn tell(&self, gesture: Gesture) {
        self.0.borrow().as_ref().map(|listener| listener.send(gesture));
    }

    pub fn pass_on(&self, tab: &Tab, frame: FrameId, posted: &RawValue) {
        let Ok(FrameGesture { kind, content, target }) = serde_json::from_str(posted.get()) else { return };
        let url = tab.view.url();
        let mut page = RawPage {
            origin: Origin::of(&url),
            url: url.into(),
            top_frame: tab.top().unwrap_or(frame),
            signs_out: content.signs_out,
            viewport: content.viewport,
            ..RawPage::default()
        };
        content.add_to(&mut page, frame, Placement::TOP, |_, _, _| ());
        let (handle, origin) = (Handle::Dom { frame, key: target.key }, Origin::of(target.origin.expose()));
        self.tell(Gesture::OnElement(kind, Box::new((page, Examined { handle, origin, info: target.info }))));
    }
}
