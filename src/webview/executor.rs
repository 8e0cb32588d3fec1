//! Carries out a permit.

use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::frame_channel::FrameId;
use super::linux::{Stroke, pause};
use super::tab::Tab;
use super::tabs::Tabs;
use super::target::{Point, Target};
use crate::guard::{Deed, Effect, Mark, Permit};
use crate::page::{Handle, Miss};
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
    let attendance = &tabs.attendance;
    if let Deed::Agree(question, text) = permit.deed() {
        attendance.answer(*question, Some(&text.clone().unwrap_or_default()));
        return Effect::default();
    }
    attendance.acted.set(Some(Instant::now()));
    attendance.may_submit.set(permit.may_submit());
    let mut effect = Effect::default();
    effect.miss = carry_out(tabs, permit.deed(), &mut effect).await.err();
    effect
}

async fn carry_out(tabs: &Rc<Tabs>, deed: &Deed, effect: &mut Effect) -> Result<(), Miss> {
    let tab = tabs.front();
    let top = || tab.top().ok_or(Miss::Gone);
    match deed {
        Deed::Click { mark, times } => tab.click(&tab.target(mark).await?, *times).await?,
        Deed::Hover(mark) => tab.hover(&tab.target(mark).await?).await?,
        Deed::Focus(mark) => tab.focus(&tab.target(mark).await?).await?,
        Deed::Write(writings) => {
            for writing in writings {
                effect.written.push(tab.write(writing).await?);
            }
        }
        Deed::Drag { mark, onto } => tab.drag(&tab.target(mark).await?, &tab.target(onto).await?).await?,
        Deed::Press { mark, key } => tab.press(&tab.target(mark).await?, *key).await?,
        Deed::Scroll { direction, within, screens } => {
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
        Deed::Search(text) => effect.matches = tab.call(top()?, "findText", json!({ "text": text.expose() })).await?,
        Deed::ShowMatch(index) => {
            effect.shown = tab.call(top()?, "showMatch", json!({ "index": index })).await?;
            tab.next_frame().await;
        }
        Deed::Navigate(url) => tab.load_url(url.as_str()),
        Deed::Back | Deed::Forward => {
            let forward = matches!(deed, Deed::Forward);
            tab.view.can_go(forward).then(|| tab.view.go(forward)).ok_or(Miss::AtEnd)?;
        }
        Deed::SwitchTab(id) | Deed::CloseTab(id) if !tabs.in_reach().iter().any(|tab| tab.id == *id) => {
            return Err(Miss::NoSuchTab);
        }
        Deed::CloseTab(_) if tabs.in_reach().len() == 1 => return Err(Miss::NoSuchTab),
        Deed::SwitchTab(id) => drop(tabs.switch_to(*id)),
        Deed::CloseTab(id) => tabs.close(*id),
        Deed::Upload { mark, file } => {
            tabs.attendance.file.replace(Some(file.clone()));
            let clicked = tab.click(&tab.target(mark).await?, 1).await;
            until(INPUT_PATIENCE, || clicked.is_err() || tabs.attendance.file.borrow().is_none()).await;
            clicked.and(tabs.attendance.file.take().map_or(Ok(()), |_| Err(Miss::NoEffect)))?;
            super::page_settling::wait_for_change(&tab, FRAME_PATIENCE).await;
        }
        Deed::Download { mark, link } => tab.download(mark, link.as_ref()).await?,
        Deed::Agree(..) => unreachable!("an answer is no action of its own"),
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
struct Shield<'a>(&'a Tab);

impl Drop for Shield<'_> {
    fn drop(&mut self) {
        for frame in self.0.top().into_iter().chain(self.0.frames.children()) {
            self.0.frames.send(frame, "lowerShield", Value::Null);
        }
    }
}

impl Tab {
    /// Sends native input while every frame stops what does not reach the target.
    /// `releases` counts the buttons and keys that `input` lets go of.
    pub async fn shielded(&self, target: &Target, releases: usize, input: impl FnOnce()) -> Result<(), Miss> {
        self.under_shield(target, json!({ "releases": releases }), async || input()).await
    }

    /// `order` says what the target's frame is to expect.
    async fn under_shield(&self, target: &Target, mut order: Value, input: impl AsyncFnOnce()) -> Result<(), Miss> {
        let _lowered_afterwards = Shield(self);
        let may_submit = self.attendance.may_submit.get();
        for frame in self.top().into_iter().chain(self.frames.children()).filter(|frame| *frame != target.frame) {
            self.frames.send(
                frame,
                "raiseShield",
                json!({ "releases": 0, "maySubmit": may_submit, "hovers": order["hovers"] }),
            );
        }
        (order["mark"], order["maySubmit"]) = (target.mark.clone(), may_submit.into());
        self.call::<()>(target.frame, "raiseShield", order).await?;
        input().await;
        let arrived =
            self.answer::<()>(self.frames.send(target.frame, "awaitInput", Value::Null), INPUT_PATIENCE).await;
        match (arrived, self.call::<bool>(target.frame, "lowerShield", Value::Null).await) {
            (Err(Miss::Silent), Ok(true)) => Err(Miss::Covered),
            // The input has taken the page elsewhere.
            (_, Ok(_) | Err(Miss::Gone)) => Ok(()),
            (_, Err(Miss::Silent)) => Err(Miss::Unconfirmed),
            (_, Err(miss)) => Err(miss),
        }
    }

    /// An order that changes a field, under the shield, since the page may answer it by submitting a form.
    pub async fn edit(&self, target: &Target, name: &str, order: Value) -> Result<(), Miss> {
        self.ask_shielded(target, name, order).await
    }

    async fn ask_shielded<T: DeserializeOwned>(&self, target: &Target, name: &str, order: Value) -> Result<T, Miss> {
        let mut answer = None;
        self.shielded(target, 0, || answer = Some(self.frames.send(target.frame, name, order))).await?;
        self.answer(answer.ok_or(Miss::Broken)?, INPUT_PATIENCE).await
    }

    /// A target can slip from under the pointer as it arrives, such as while it loads its hover image. The shield has
    /// stopped that click whole, so it is aimed once more.
    pub async fn click(&self, target: &Target, times: u32) -> Result<(), Miss> {
        let point = self.aim(target, false).await?;
        match self.click_at(target, point, times).await {
            Err(Miss::Covered) => pause(HOVER_PAUSE).await,
            clicked => return clicked,
        }
        self.click_at(target, self.aim(target, false).await?, times).await
    }

    async fn click_at(&self, target: &Target, point: (f64, f64), times: u32) -> Result<(), Miss> {
        self.view.take_focus();
        self.shielded(target, times as usize, || {
            self.view.move_pointer(point, false);
            self.view.click(point, times);
        })
        .await
    }

    async fn hover(&self, target: &Target) -> Result<(), Miss> {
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

    async fn focus(&self, target: &Target) -> Result<(), Miss> {
        self.prepare_keyboard(target).await?;
        self.call(target.frame, "focus", json!({ "mark": target.mark })).await
    }

    /// WebKit lets a foreign frame move the focus only after it has had input, so each frame on the way gets a blank key.
    pub async fn prepare_keyboard(&self, target: &Target) -> Result<(), Miss> {
        self.aim(target, true).await?;
        self.view.take_focus();
        let parent = |frame: &FrameId| self.parents.borrow().get(frame).copied();
        let way: Vec<_> = std::iter::successors(parent(&target.frame), |(frame, _)| parent(frame)).collect();
        for (frame, key) in way.into_iter().rev() {
            self.call::<()>(frame, "focusFrame", json!({ "key": key })).await?;
            self.view.strike(Stroke::Blank);
            self.next_frame().await;
        }
        Ok(())
    }

    pub async fn press(&self, target: &Target, key: Key) -> Result<(), Miss> {
        self.view.take_focus();
        if !self.call::<bool>(target.frame, "hasFocus", json!({ "mark": target.mark })).await? {
            self.focus(target).await?;
        }
        self.shielded(target, 1, || self.view.strike(Stroke::Named(key))).await?;
        self.next_frame().await;
        Ok(())
    }

    async fn drag(&self, source: &Target, onto: &Target) -> Result<(), Miss> {
        if self.ask_shielded(source, "dragAndDrop", json!({ "mark": source.mark, "onto": onto.mark })).await? {
            return Ok(());
        }
        let (to, from) = (self.aim(onto, false).await?, self.aim(source, false).await?);
        // Bringing one into view must not have scrolled the other away.
        let to = if self.aim(onto, false).await? == to { to } else { return Err(Miss::Hidden) };
        let order = json!({ "releases": 1, "onto": onto.mark });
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

    async fn scroll(&self, frames: &[FrameId], order: Value) -> Result<(), Miss> {
        for frame in frames {
            if self.call(*frame, "scroll", order.clone()).await? {
                self.next_frame().await;
                return Ok(());
            }
        }
        Err(Miss::AtEnd)
    }

    async fn download(&self, mark: &Mark, link: Option<&url::Url>) -> Result<(), Miss> {
        let target = self.target(mark).await?;
        let downloads = || self.attendance.downloads.get();
        let before = downloads();
        match link {
            Some(link) => self.aim(&target, false).await.map(|_| self.view.download(link.as_str()))?,
            None => self.click(&target, 1).await?,
        }
        let begun = until(DOWNLOAD_START, || downloads().begun > before.begun).await;
        let ended = begun && until(DOWNLOAD_CAP, || downloads().ended > before.ended).await;
        if ended { Ok(()) } else { Err(if begun { Miss::Silent } else { Miss::NoEffect }) }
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
