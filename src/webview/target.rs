//! From a handle to the frame and element behind it, and from there to a point in the view.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::frame_channel::FrameId;
use super::linux::pause;
use super::tab::Tab;
use crate::guard::Mark;
use crate::page::{Examined, Facts, Handle, Miss, Origin, Raw, Rect};

pub type Point = (f64, f64);

/// Around the centre of text that only vision saw, this much must look as it did.
const SEEN_PATCH: (f32, f32) = (96.0, 20.0);
const CHANGED_SHARE: f32 = 0.04;
/// A button is often enabled, or a spinner taken away, a moment after the page looks ready.
const READY_PATIENCE: Duration = Duration::from_millis(1000);
const READY_POLL: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
struct Found {
    key: u32,
    /// The element is a frame.
    frame: bool,
    origin: Raw,
    #[serde(flatten)]
    facts: Facts,
}

/// A permitted element, in the form that the injected script checks again.
pub struct Target {
    pub frame: FrameId,
    pub key: u32,
    pub mark: Value,
    /// Where vision saw it, in its frame's coordinates.
    point: Option<Point>,
}

impl Tab {
    /// Follows a point or the focus down through the frames.
    async fn find(&self, handle: Option<Handle>) -> Result<(FrameId, Found, Option<Point>), Miss> {
        let mut point = match handle {
            Some(Handle::Dom { frame, key }) => {
                return Ok((frame, self.call(frame, "examine", json!({ "key": key })).await?, None));
            }
            Some(Handle::Seen { x, y }) => Some((f64::from(x), f64::from(y))),
            None => None,
        };
        let mut frame = self.top().ok_or(Miss::Gone)?;
        loop {
            let found: Found = self.call(frame, "examine", json!({ "point": point })).await?;
            let child =
                self.parents.borrow().iter().find(|(_, at)| **at == (frame, found.key)).map(|(child, _)| *child);
            let Some(child) = child.filter(|_| found.frame) else { return Ok((frame, found, point)) };
            if point.is_some() {
                point = self.call(frame, "pointInFrame", json!({ "key": found.key, "point": point })).await?;
            }
            frame = child;
        }
    }

    pub async fn examine(&self, handle: Option<Handle>) -> Result<Examined, Miss> {
        let (frame, found, _) = self.find(handle).await?;
        let handle = handle.unwrap_or(Handle::Dom { frame, key: found.key });
        Ok(Examined { handle, origin: Origin::of(found.origin.expose()), facts: found.facts })
    }

    pub async fn target(&self, mark: &Mark) -> Result<Target, Miss> {
        let (frame, key, point) = match mark.handle {
            Handle::Dom { frame, key } => (frame, key, None),
            Handle::Seen { x, y } => {
                let (frame, found, point) = self.find(Some(mark.handle)).await?;
                self.check_pixels(x as f32, y as f32).await?;
                (frame, found.key, point)
            }
        };
        let mut order = json!({ "key": key, "identity": mark.identity.expose() });
        if let Some(contents) = &mark.contents {
            order["contents"] = contents.expose().into();
        }
        Ok(Target { frame, key, mark: order, point })
    }

    async fn check_pixels(&self, x: f32, y: f32) -> Result<(), Miss> {
        let now = self.snapshot().await.ok_or(Miss::Hidden)?;
        let before = self.last_snapshot.borrow();
        let before =
            before.as_ref().filter(|before| before.pixels.dimensions() == now.dimensions()).ok_or(Miss::Changed)?;
        let (width, height) = SEEN_PATCH;
        let [left, top, width, height] =
            Rect::new(x - width / 2.0, y - height / 2.0, width, height).scaled(before.scale).bbox();
        let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x as u32, y as u32)));
        let pairs = places.filter_map(|(x, y)| before.pixels.get_pixel_checked(x, y).zip(now.get_pixel_checked(x, y)));
        let changed = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 64)).count();
        if changed as f32 > CHANGED_SHARE * (width * height) as f32 { Err(Miss::Changed) } else { Ok(()) }
    }

    /// Brings the target into view, and gives a point of the top viewport where nothing covers it.
    pub async fn aim(&self, target: &Target, by_keyboard: bool) -> Result<Point, Miss> {
        let order = json!({ "mark": target.mark, "point": target.point, "byKeyboard": by_keyboard });
        let began = Instant::now();
        let mut point: Point = loop {
            match self.call(target.frame, "aim", order.clone()).await {
                Err(Miss::Disabled | Miss::Covered) if began.elapsed() < READY_PATIENCE => pause(READY_POLL).await,
                aimed => break aimed?,
            }
        };
        let mut frame = target.frame;
        while Some(frame) != self.top() {
            let (parent, key) = self.parents.borrow().get(&frame).copied().ok_or(Miss::Gone)?;
            point = self.call(parent, "aimThroughFrame", json!({ "key": key, "point": point })).await?;
            frame = parent;
        }
        Ok(point)
    }
}
