//! Native input to a permitted element, under the shield that stops whatever strays from it.

use std::time::Duration;

use tokio::time::sleep;

use super::orders::{
    AwaitInput, AwaitNextFrame, DragAndDrop, FocusElement, FocusFrame, HasFocus, LowerShield, Order, RaiseShield,
    ReleaseSubmits,
};
use super::tab::Tab;
use super::target::CheckedTarget;
use crate::engine::{KeyInput, Point};
use crate::page::{ActionError, FrameId};
use crate::protocol::Key;

/// In a frame without scripts our listeners never run, so input cannot be seen to arrive.
pub const INPUT_PATIENCE: Duration = Duration::from_millis(2000);
pub const FRAME_PATIENCE: Duration = Duration::from_millis(100);
const DRAG_MOVES: u32 = 8;
const HOVER_PAUSE: Duration = Duration::from_millis(100);
const DRAG_OVERSHOOT: f64 = 3.0;

/// The input that the target's frame is to let through.
#[derive(Clone, Copy)]
enum ExpectedInput<'a> {
    /// So many buttons and keys are let go of.
    Releases(usize),
    Hover,
    DragOnto(&'a CheckedTarget),
}

/// Lowers the shield in every frame, also when the action is stopped half-way.
struct ShieldGuard<'a>(&'a Tab);

impl Drop for ShieldGuard<'_> {
    fn drop(&mut self) {
        for frame in self.0.all_frames() {
            self.0.frames.send(frame, &LowerShield {});
        }
    }
}

impl Tab {
    /// Sends native input while every frame stops what does not reach the target.
    /// `releases` counts the buttons and keys that `input` lets go of.
    pub async fn shielded(
        &self,
        target: &CheckedTarget,
        releases: usize,
        input: impl FnOnce(),
    ) -> Result<(), ActionError> {
        self.under_shield(target, ExpectedInput::Releases(releases), async || input()).await
    }

    async fn under_shield(
        &self,
        target: &CheckedTarget,
        expected: ExpectedInput<'_>,
        input: impl AsyncFnOnce(),
    ) -> Result<(), ActionError> {
        let _lowered_afterwards = ShieldGuard(self);
        let hovers = matches!(expected, ExpectedInput::Hover);
        let may_submit = self.interceptor.may_submit.get();
        let closed = RaiseShield { permitted: None, onto: None, releases: 0, hovers, may_submit };
        for frame in self.all_frames().into_iter().filter(|frame| *frame != target.frame) {
            self.frames.send(frame, &closed);
        }
        let (releases, onto) = match expected {
            ExpectedInput::Releases(releases) => (releases, None),
            ExpectedInput::Hover => (1, None),
            ExpectedInput::DragOnto(onto) => (1, Some(onto.element.clone())),
        };
        self.call(target.frame, RaiseShield { permitted: Some(target.element.clone()), onto, releases, ..closed })
            .await?;
        input().await;
        let arrived = self.call_within(INPUT_PATIENCE, target.frame, AwaitInput {}).await;
        match (arrived, self.call(target.frame, LowerShield {}).await) {
            (Err(ActionError::Silent), Ok(true)) => Err(ActionError::Covered),
            // The input has taken the page elsewhere.
            (_, Ok(_) | Err(ActionError::Gone)) => Ok(()),
            (_, Err(ActionError::Silent)) => Err(ActionError::Unconfirmed),
            (_, Err(error)) => Err(error),
        }
    }

    /// An order that changes the page, under the shield, since the page may answer it by submitting a form.
    pub async fn call_shielded<O: Order>(&self, target: &CheckedTarget, order: O) -> Result<O::Reply, ActionError> {
        let mut reply = None;
        self.shielded(target, 0, || reply = Some(self.frames.send(target.frame, &order))).await?;
        self.await_reply(INPUT_PATIENCE, reply.ok_or(ActionError::Broken)?).await
    }

    /// A target can slip from under the pointer as it arrives, such as while it loads its hover image. The shield has
    /// stopped that click whole, so it is aimed once more.
    pub async fn click(&self, target: &CheckedTarget, times: u32) -> Result<(), ActionError> {
        let point = self.aim(target, false).await?;
        match self.click_at(target, point, times).await {
            Err(ActionError::Covered) => sleep(HOVER_PAUSE).await,
            clicked => return clicked,
        }
        self.click_at(target, self.aim(target, false).await?, times).await
    }

    async fn click_at(&self, target: &CheckedTarget, point: Point, times: u32) -> Result<(), ActionError> {
        self.view.feign_focus();
        self.shielded(target, times as usize, || {
            self.move_pointer(point, false);
            for _ in 0..times {
                self.button(point, true);
                self.button(point, false);
            }
        })
        .await
    }

    pub async fn hover(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        let point = self.aim(target, false).await?;
        self.under_shield(target, ExpectedInput::Hover, async || self.move_pointer(point, false)).await?;
        self.next_frame().await;
        Ok(())
    }

    /// The user has the page again.
    pub fn return_to_user(&self) {
        self.view.return_to_user();
        for frame in self.all_frames() {
            self.frames.send(frame, &ReleaseSubmits {});
        }
    }

    pub async fn focus(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        self.prepare_keyboard(target).await?;
        self.call(target.frame, FocusElement { permitted: target.element.clone() }).await
    }

    /// An engine may let a foreign frame move the focus only after it has had input, so each frame on the way gets a blank key.
    pub async fn prepare_keyboard(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        self.aim(target, true).await?;
        self.view.feign_focus();
        let parent = |frame: &FrameId| self.parents.borrow().get(frame).copied();
        let way: Vec<_> = std::iter::successors(parent(&target.frame), |(frame, _)| parent(frame)).collect();
        for (frame, key) in way.into_iter().rev() {
            self.call(frame, FocusFrame { key }).await?;
            self.view.press_key(KeyInput::Blank);
            self.next_frame().await;
        }
        Ok(())
    }

    pub async fn press(&self, target: &CheckedTarget, key: Key) -> Result<(), ActionError> {
        self.view.feign_focus();
        if !self.call(target.frame, HasFocus { permitted: target.element.clone() }).await? {
            self.focus(target).await?;
        }
        self.shielded(target, 1, || self.view.press_key(KeyInput::Named(key))).await?;
        self.next_frame().await;
        Ok(())
    }

    pub async fn drag(&self, source: &CheckedTarget, onto: &CheckedTarget) -> Result<(), ActionError> {
        let order = DragAndDrop { permitted: source.element.clone(), onto: onto.element.clone() };
        if self.call_shielded(source, order).await? {
            return Ok(());
        }
        let (to, from) = (self.aim(onto, false).await?, self.aim(source, false).await?);
        // Bringing one into view must not have scrolled the other away.
        let to = if self.aim(onto, false).await? == to { to } else { return Err(ActionError::Hidden) };
        self.under_shield(source, ExpectedInput::DragOnto(onto), async || self.drag_pointer(from, to).await).await?;
        self.next_frame().await;
        Ok(())
    }

    async fn drag_pointer(&self, from: Point, to: Point) {
        self.move_pointer(from, false);
        self.button(from, true);
        // A sortable list makes room only once the pointer has passed an item's middle.
        let past = 1.0 + DRAG_OVERSHOOT / (to.0 - from.0).hypot(to.1 - from.1).max(DRAG_OVERSHOOT);
        for share in (1..=DRAG_MOVES).map(|step| f64::from(step) / f64::from(DRAG_MOVES)).chain([past, 1.0]) {
            self.move_pointer((from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share), true);
            self.next_frame().await;
        }
        self.button(to, false);
    }

    /// A hidden window draws no frames, hence the cap.
    pub async fn next_frame(&self) {
        if let Some(top) = self.top() {
            self.call_within(FRAME_PATIENCE, top, AwaitNextFrame {}).await.ok();
        }
    }

    fn move_pointer(&self, point: Point, dragging: bool) {
        self.view.move_pointer(self.in_view(point), dragging);
    }

    fn button(&self, point: Point, down: bool) {
        self.view.button(self.in_view(point), down);
    }

    /// From CSS pixels to the view's own.
    fn in_view(&self, (x, y): Point) -> Point {
        let scale = self.pixels_per_css_pixel();
        (x * scale, y * scale)
    }
}
