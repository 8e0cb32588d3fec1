//! From a handle to the frame and element behind it, and from there to a point in the view.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::orders::{Aim, AimThroughFrame, Examine, FoundElement, MapIntoFrame, MapOutOfFrame, PermittedElement};
use super::tab::Tab;
use crate::engine::Point;
use crate::guard::TargetRef;
use crate::page::{ActionError, Examined, FrameId, Handle, Origin, Rect};

/// Around the centre of text that only vision saw, this much must look as it did.
const SEEN_PATCH: (f32, f32) = (96.0, 20.0);
const CHANGED_SHARE: f32 = 0.04;
/// A button is often enabled, or a spinner taken away, a moment after the page looks ready.
const READY_PATIENCE: Duration = Duration::from_millis(1000);
const READY_POLL: Duration = Duration::from_millis(50);

/// A permitted element, and the frame that holds it.
pub struct CheckedTarget {
    pub frame: FrameId,
    pub element: PermittedElement,
    /// Where vision saw it, in its frame's coordinates.
    point: Option<Point>,
}

impl Tab {
    /// Follows a point or the focus down through the frames.
    async fn find(&self, handle: Option<Handle>) -> Result<(FrameId, FoundElement, Option<Point>), ActionError> {
        let mut point = match handle {
            Some(Handle::Dom { frame, key }) => {
                return Ok((frame, self.call(frame, Examine { key: Some(key), point: None }).await?, None));
            }
            Some(Handle::Seen { x, y }) => Some((f64::from(x), f64::from(y))),
            None => None,
        };
        let mut frame = self.top().ok_or(ActionError::Gone)?;
        loop {
            let found = self.call(frame, Examine { key: None, point }).await?;
            let child =
                self.parents.borrow().iter().find(|(_, at)| **at == (frame, found.key)).map(|(child, _)| *child);
            let Some(child) = child.filter(|_| found.frame) else { return Ok((frame, found, point)) };
            if let Some(outer) = point {
                point = Some(self.call(frame, MapIntoFrame { key: found.key, point: outer }).await?);
            }
            frame = child;
        }
    }

    pub async fn examine(&self, handle: Option<Handle>) -> Result<Examined, ActionError> {
        let (frame, found, _) = self.find(handle).await?;
        let handle = handle.unwrap_or(Handle::Dom { frame, key: found.key });
        Ok(Examined { handle, origin: Origin::of(found.origin.expose()), info: found.info })
    }

    pub async fn target(&self, permitted: &TargetRef) -> Result<CheckedTarget, ActionError> {
        let (frame, key, point) = match permitted.handle {
            Handle::Dom { frame, key } => (frame, key, None),
            Handle::Seen { x, y } => {
                let (frame, found, point) = self.find(Some(permitted.handle)).await?;
                self.check_pixels(x as f32, y as f32).await?;
                (frame, found.key, point)
            }
        };
        let identity = permitted.identity.expose().into();
        let contents = permitted.contents.as_ref().map(|contents| contents.expose().into());
        Ok(CheckedTarget { frame, element: PermittedElement { key, identity, contents }, point })
    }

    pub async fn in_top_frame(&self, mut frame: FrameId, mut rect: Rect) -> Result<Rect, ActionError> {
        let parents = self.parents.borrow().clone();
        while let Some(&(parent, key)) = parents.get(&frame) {
            rect = self.call(parent, MapOutOfFrame { key, rect }).await?;
            frame = parent;
        }
        Ok(rect)
    }

    async fn check_pixels(&self, x: f32, y: f32) -> Result<(), ActionError> {
        let now = self.snapshot().await.ok_or(ActionError::Hidden)?;
        let before = self.last_snapshot.borrow();
        let before = before
            .as_ref()
            .filter(|before| before.pixels.dimensions() == now.dimensions())
            .ok_or(ActionError::Changed)?;
        let (width, height) = SEEN_PATCH;
        let [left, top, width, height] =
            Rect::new(x - width / 2.0, y - height / 2.0, width, height).scaled(before.scale).bbox();
        let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x as u32, y as u32)));
        let pairs = places.filter_map(|(x, y)| before.pixels.get_pixel_checked(x, y).zip(now.get_pixel_checked(x, y)));
        let changed = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 64)).count();
        if changed as f32 > CHANGED_SHARE * (width * height) as f32 { Err(ActionError::Changed) } else { Ok(()) }
    }

    /// Brings the target into view, and gives a point of the top viewport where nothing covers it.
    pub async fn aim(&self, target: &CheckedTarget, by_keyboard: bool) -> Result<Point, ActionError> {
        let order = || Aim { permitted: target.element.clone(), point: target.point, by_keyboard };
        let began = Instant::now();
        let mut point: Point = loop {
            match self.call(target.frame, order()).await {
                Err(ActionError::Disabled | ActionError::Covered) if began.elapsed() < READY_PATIENCE => {
                    sleep(READY_POLL).await
                }
                aimed => break aimed?,
            }
        };
        let mut frame = target.frame;
        while Some(frame) != self.top() {
            let (parent, key) = self.parents.borrow().get(&frame).copied().ok_or(ActionError::Gone)?;
            point = self.call(parent, AimThroughFrame { key, point }).await?;
            frame = parent;
        }
        Ok(point)
    }
}
