//! Carries out a permit.

use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::frame_channel::FrameId;
use super::linux::{KeyInput, pause};
use super::tab::Tab;
use super::tabs::Tabs;
use super::target::{CheckedTarget, Point};
use crate::guard::{Effect, Operation, Permit, TargetRef};
use crate::page::{ActionError, Handle};
use crate::protocol::Key;

/// In a frame without scripts our listeners never run, so input cannot be seen to arrive.
const INPUT_PATIENCE: Duration = Duration::from_millis(2000);
const FRAME_PATIENCE: Duration = Duration::from_millis(100);
const DOWNLOAD_START: Duration = Duration::from_secs(5);
const DOWNLOAD_CAP: Duration = Duration::from_secs(120);
const DRAG_MOVES: u32 = 8;
const HOVER_PAUSE: Duration = Duration::from_millis(100);
const DRAG_OVERSHOOT: f64 = 3.0;

pub async fn perform(tabs: &Rc<Tabs>, permit: Permit) -> Effect {
    let interceptor = &tabs.interceptor;
    if let Operation::Agree(question, text) = permit.operation() {
        interceptor.answer(*question, Some(&text.clone().unwrap_or_default()));
        return Effect::default();
    }
    interceptor.acted.set(Some(Instant::now()));
    interceptor.may_submit.set(permit.may_submit());
    let mut effect = Effect::default();
    effect.error = carry_out(tabs, permit.operation(), &mut effect).await.err();
    effect
}

async fn carry_out(tabs: &Rc<Tabs>, operation: &Operation, effect: &mut Effect) -> Result<(), ActionError> {
    let tab = tabs.front();
    let top = || tab.top().ok_or(ActionError::Gone);
    match operation {
        Operation::Click { permitted, times } => tab.click(&tab.target(permitted).await?, *times).await?,
        Operation::Hover(permitted) => tab.hover(&tab.target(permitted).await?).await?,
        Operation::Focus(permitted) => tab.focus(&tab.target(permitted).await?).await?,
        Operation::Write(writes) => {
            for write in writes {
                effect.written.push(tab.write(write).await?);
            }
        }
        Operation::Drag { permitted, onto } => {
            tab.drag(&tab.target(permitted).await?, &tab.target(onto).await?).await?
        }
        Operation::Press { permitted, key } => tab.press(&tab.target(permitted).await?, *key).await?,
        Operation::Scroll { direction, within, screens } => {
            let mut order = json!({ "direction": direction, "screens": screens });
            let mut frames = vec![top()?];
            if let Some(Handle::Dom { frame, key }) = within {
                (order["key"], frames) = ((*key).into(), vec![*frame]);
            } else {
                // Some sites put their whole content in a frame.
                frames.extend(tab.parents.borrow().keys());
            }
            tab.scroll(&frames, order).await?;
        }
        Operation::Search(text) => {
            effect.matches = tab.call(top()?, "findText", json!({ "text": text.expose() })).await?
        }
        Operation::ShowMatch(index) => {
            effect.shown = tab.call(top()?, "showMatch", json!({ "index": index })).await?;
            tab.next_frame().await;
        }
        Operation::Navigate(url) => tab.load_url(url.as_str()),
        Operation::Back | Operation::Forward => {
            let forward = matches!(operation, Operation::Forward);
            tab.view.can_go(forward).then(|| tab.view.go(forward)).ok_or(ActionError::AtEnd)?;
        }
        Operation::SwitchTab(id) | Operation::CloseTab(id) if !tabs.in_reach().iter().any(|tab| tab.id == *id) => {
            return Err(ActionError::NoSuchTab);
        }
        Operation::CloseTab(_) if tabs.in_reach().len() == 1 => return Err(ActionError::NoSuchTab),
        Operation::SwitchTab(id) => drop(tabs.switch_to(*id)),
        Operation::CloseTab(id) => tabs.close(*id),
        Operation::Upload { permitted, file } => {
            tabs.interceptor.file.replace(Some(file.clone()));
            let clicked = tab.click(&tab.target(permitted).await?, 1).await;
            until(INPUT_PATIENCE, || clicked.is_err() || tabs.interceptor.file.borrow().is_none()).await;
            clicked.and(tabs.interceptor.file.take().map_or(Ok(()), |_| Err(ActionError::NoEffect)))?;
            super::page_settling::wait_for_change(&tab, FRAME_PATIENCE).await;
        }
        Operation::Download { permitted, link } => tab.download(permitted, link.as_ref()).await?,
        Operation::Agree(..) => unreachable!("an answer is no action of its own"),
    }
    Ok(())
}

async fn until(cap: Duration, done: impl Fn() -> bool) -> bool {
    let began = Instant::now();
    while !done() && began.elapsed() < cap {
        pause(Duration::from_millis(10)).await;
    }
    done()
}

/// Lowers the shield in every frame, also when the action is stopped half-way.
struct ShieldGuard<'a>(&'a Tab);

impl Drop for ShieldGuard<'_> {
    fn drop(&mut self) {
        for frame in self.0.top().into_iter().chain(self.0.frames.children()) {
            self.0.frames.send(frame, "lowerShield", Value::Null);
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
        self.under_shield(target, json!({ "releases": releases }), async || input()).await
    }

    /// `order` says what the target's frame is to expect.
    async fn under_shield(
        &self,
        target: &CheckedTarget,
        mut order: Value,
        input: impl AsyncFnOnce(),
    ) -> Result<(), ActionError> {
        let _lowered_afterwards = ShieldGuard(self);
        let may_submit = self.interceptor.may_submit.get();
        for frame in self.top().into_iter().chain(self.frames.children()).filter(|frame| *frame != target.frame) {
            self.frames.send(
                frame,
                "raiseShield",
                json!({ "releases": 0, "maySubmit": may_submit, "hovers": order["hovers"] }),
            );
        }
        (order["permitted"], order["maySubmit"]) = (target.permitted.clone(), may_submit.into());
        self.call::<()>(target.frame, "raiseShield", order).await?;
        input().await;
        let arrived =
            self.answer::<()>(self.frames.send(target.frame, "awaitInput", Value::Null), INPUT_PATIENCE).await;
        match (arrived, self.call::<bool>(target.frame, "lowerShield", Value::Null).await) {
            (Err(ActionError::Silent), Ok(true)) => Err(ActionError::Covered),
            // The input has taken the page elsewhere.
            (_, Ok(_) | Err(ActionError::Gone)) => Ok(()),
            (_, Err(ActionError::Silent)) => Err(ActionError::Unconfirmed),
            (_, Err(error)) => Err(error),
        }
    }

    /// An order that changes a field, under the shield, since the page may answer it by submitting a form.
    pub async fn edit(&self, target: &CheckedTarget, name: &str, order: Value) -> Result<(), ActionError> {
        self.ask_shielded(target, name, order).await
    }

    async fn ask_shielded<T: DeserializeOwned>(
        &self,
        target: &CheckedTarget,
        name: &str,
        order: Value,
    ) -> Result<T, ActionError> {
        let mut answer = None;
        self.shielded(target, 0, || answer = Some(self.frames.send(target.frame, name, order))).await?;
        self.answer(answer.ok_or(ActionError::Broken)?, INPUT_PATIENCE).await
    }

    /// A target can slip from under the pointer as it arrives, such as while it loads its hover image. The shield has
    /// stopped that click whole, so it is aimed once more.
    pub async fn click(&self, target: &CheckedTarget, times: u32) -> Result<(), ActionError> {
        let point = self.aim(target, false).await?;
        match self.click_at(target, point, times).await {
            Err(ActionError::Covered) => pause(HOVER_PAUSE).await,
            clicked => return clicked,
        }
        self.click_at(target, self.aim(target, false).await?, times).await
    }

    async fn click_at(&self, target: &CheckedTarget, point: (f64, f64), times: u32) -> Result<(), ActionError> {
        self.view.take_focus();
        self.shielded(target, times as usize, || {
            self.view.move_pointer(point, false);
            self.view.click(point, times);
        })
        .await
    }

    async fn hover(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        let point = self.aim(target, false).await?;
        let order = json!({ "releases": 1, "hovers": true });
        self.under_shield(target, order, async || self.view.move_pointer(point, false)).await?;
        self.next_frame().await;
        Ok(())
    }

    /// The user has the page again.
    pub fn release_submits(&self) {
        for frame in self.top().into_iter().chain(self.frames.children()) {
            self.frames.send(frame, "releaseSubmits", Value::Null);
        }
    }

    async fn focus(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        self.prepare_keyboard(target).await?;
        self.call(target.frame, "focus", json!({ "permitted": target.permitted })).await
    }

    /// WebKit lets a foreign frame move the focus only after it has had input, so each frame on the way gets a blank key.
    pub async fn prepare_keyboard(&self, target: &CheckedTarget) -> Result<(), ActionError> {
        self.aim(target, true).await?;
        self.view.take_focus();
        let parent = |frame: &FrameId| self.parents.borrow().get(frame).copied();
        let way: Vec<_> = std::iter::successors(parent(&target.frame), |(frame, _)| parent(frame)).collect();
        for (frame, key) in way.into_iter().rev() {
            self.call::<()>(frame, "focusFrame", json!({ "key": key })).await?;
            self.view.press_key(KeyInput::Blank);
            self.next_frame().await;
        }
        Ok(())
    }

    pub async fn press(&self, target: &CheckedTarget, key: Key) -> Result<(), ActionError> {
        self.view.take_focus();
        if !self.call::<bool>(target.frame, "hasFocus", json!({ "permitted": target.permitted })).await? {
            self.focus(target).await?;
        }
        self.shielded(target, 1, || self.view.press_key(KeyInput::Named(key))).await?;
        self.next_frame().await;
        Ok(())
    }

    async fn drag(&self, source: &CheckedTarget, onto: &CheckedTarget) -> Result<(), ActionError> {
        if self
            .ask_shielded(source, "dragAndDrop", json!({ "permitted": source.permitted, "onto": onto.permitted }))
            .await?
        {
            return Ok(());
        }
        let (to, from) = (self.aim(onto, false).await?, self.aim(source, false).await?);
        // Bringing one into view must not have scrolled the other away.
        let to = if self.aim(onto, false).await? == to { to } else { return Err(ActionError::Hidden) };
        let order = json!({ "releases": 1, "onto": onto.permitted });
        self.under_shield(source, order, async || self.drag_pointer(from, to).await).await?;
        self.next_frame().await;
        Ok(())
    }

    async fn drag_pointer(&self, from: Point, to: Point) {
        self.view.move_pointer(from, false);
        self.view.button(from, true);
        // A sortable list makes room only once the pointer has passed an item's middle.
        let past = 1.0 + DRAG_OVERSHOOT / (to.0 - from.0).hypot(to.1 - from.1).max(DRAG_OVERSHOOT);
        for share in (1..=DRAG_MOVES).map(|step| f64::from(step) / f64::from(DRAG_MOVES)).chain([past, 1.0]) {
            self.view.move_pointer((from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share), true);
            self.next_frame().await;
        }
        self.view.button(to, false);
    }

    async fn scroll(&self, frames: &[FrameId], order: Value) -> Result<(), ActionError> {
        for frame in frames {
            if self.call(*frame, "scroll", order.clone()).await? {
                self.next_frame().await;
                return Ok(());
            }
        }
        Err(ActionError::AtEnd)
    }

    async fn download(&self, permitted: &TargetRef, link: Option<&url::Url>) -> Result<(), ActionError> {
        let target = self.target(permitted).await?;
        let downloads = || self.interceptor.downloads.get();
        let before = downloads();
        match link {
            Some(link) => self.aim(&target, false).await.map(|_| self.view.download(link.as_str()))?,
            None => self.click(&target, 1).await?,
        }
        let begun = until(DOWNLOAD_START, || downloads().begun > before.begun).await;
        let ended = begun && until(DOWNLOAD_CAP, || downloads().ended > before.ended).await;
        if ended { Ok(()) } else { Err(if begun { ActionError::Silent } else { ActionError::NoEffect }) }
    }

    /// A hidden window draws no frames, hence the cap.
    pub async fn next_frame(&self) {
        if let Some(top) = self.top() {
            self.answer::<()>(self.frames.send(top, "nextFrame", Value::Null), FRAME_PATIENCE).await.ok();
        }
    }

    pub fn load_url(&self, url: &str) {
        self.load.borrow_mut().failure = None;
        self.view.load(url);
    }
}
