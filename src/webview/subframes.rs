//! Finds the frame behind each frame element that a reading lists, and reads it too.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::stream::{self, FuturesUnordered, StreamExt};

use super::frame_content::{ChildFrame, FrameContent};
use super::orders::{FrameLocation, LocateFrame, ReadFrame};
use super::tab::Tab;
use crate::page::{CaptureRange, FrameId};

/// Frames past these limits, and frames that stay silent, are left to vision.
const MOST_FRAMES_READ: usize = 40;
pub const FRAME_PATIENCE: Duration = Duration::from_millis(1500);

/// The readings of child frames, by their parent and the key of their element in it.
pub type Subframes = HashMap<(FrameId, u32), (FrameId, FrameContent)>;

struct WantedFrame {
    element: (FrameId, u32),
    path: Vec<i32>,
    child: ChildFrame,
}

impl WantedFrame {
    fn all_in(reading: &FrameContent, frame: FrameId, path: &[i32]) -> Vec<Self> {
        let children = reading.nodes.iter().filter_map(|node| Some((node.key, node.frame.clone()?)));
        let wanted = |(key, child): (u32, ChildFrame)| Self {
            element: (frame, key),
            path: [path, &[child.index]].concat(),
            child,
        };
        children.filter(|(_, child)| child.upright).map(wanted).collect()
    }

    fn is_at(&self, path: &[i32], (width, height): (f32, f32)) -> bool {
        self.path == path && (self.child.size.0 - width).abs() <= 2.0 && (self.child.size.1 - height).abs() <= 2.0
    }
}

pub async fn read_children(tab: &Tab, top: FrameId, reading: &FrameContent) -> Subframes {
    let mut children = Subframes::new();
    let mut wanted = WantedFrame::all_in(reading, top, &[]);
    if wanted.is_empty() {
        return children;
    }
    let locate = async |frame| {
        let answer = tab.call_within(FRAME_PATIENCE, frame, LocateFrame {}).await;
        if let Ok(location) = &answer {
            tab.frames.note_path(frame, &location.path);
        }
        (frame, answer)
    };
    // Frames that last stood elsewhere are asked only if need be, so that a step does not pay for those out of view.
    let (likely, others): (Vec<_>, Vec<_>) = tab.child_frames().into_iter().partition(|frame| {
        tab.frames.last_path(*frame).is_none_or(|path| wanted.iter().any(|wanted| path.starts_with(&wanted.path)))
    });
    let ask = |frames: Vec<FrameId>| frames.into_iter().map(&locate).collect::<FuturesUnordered<_>>();
    let mut answers = stream::iter([likely, others]).flat_map(ask);
    let mut located: Vec<(FrameId, FrameLocation)> = Vec::new();
    while let Some(next) = wanted.pop().filter(|_| children.len() < MOST_FRAMES_READ) {
        let matching = |located: &[(FrameId, FrameLocation)]| -> Vec<FrameId> {
            located.iter().filter(|(_, at)| next.is_at(&at.path, at.size)).map(|(frame, _)| *frame).collect()
        };
        // Frames in shadow roots have no index, and are known only by a size that no other has.
        while (matching(&located).is_empty() || next.path.contains(&-1))
            && let Some((frame, answer)) = answers.next().await
        {
            located.extend(answer.ok().filter(|at| at.hidden == reading.hidden).map(|location| (frame, location)));
        }
        let [frame] = matching(&located)[..] else { continue };
        let order = ReadFrame {
            area: Some(next.child.area()),
            screens_below: CaptureRange::Near.screens_below(),
            anchors: Vec::new(),
        };
        if let Ok(reading) = tab.call_within(FRAME_PATIENCE, frame, order).await {
            wanted.extend(WantedFrame::all_in(&reading, frame, &next.path));
            children.insert(next.element, (frame, reading));
        }
    }
    children
}
