//! Carries out a permit.

use std::rc::Rc;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use futures_util::future::join_all;
use tokio::time::sleep;

use super::input::{FRAME_PATIENCE, INPUT_PATIENCE};
use super::orders::{DropFile, FindText, LocateFrame, RevealInFrame, Scroll, ShowMatch};
use super::page_settling::wait_for_change;
use super::tab::Tab;
use super::tabs::Tabs;
use super::target::CheckedTarget;
use crate::guard::{Effect, Operation, Permit, TargetRef};
use crate::page::{ActionError, Handle, Raw, Rect};
use crate::protocol::Direction;

const SEARCH_PATIENCE: Duration = Duration::from_secs(3);
/// Of a file that goes through the page's process as text.
const LARGEST_DROP: u64 = 25 << 20;
/// An engine may keep some memory for each form that is submitted, until the page's process ends.
const DOCUMENTS_IN_A_PROCESS: u32 = 150;
const DOWNLOAD_START: Duration = Duration::from_secs(5);
const DOWNLOAD_CAP: Duration = Duration::from_secs(120);

pub async fn perform(tabs: &Rc<Tabs>, permit: Permit) -> Effect {
    let interceptor = &tabs.interceptor;
    if let Operation::Agree(question, text) = permit.operation() {
        interceptor.answer(*question, Some(text.clone().unwrap_or_default()));
        return Effect::default();
    }
    interceptor.acted.set(Some(Instant::now()));
    interceptor.may_submit.set(permit.may_submit());
    let mut effect = Effect::default();
    effect.error = carry_out(tabs, permit.operation(), &mut effect).await.err();
    effect
}

async fn carry_out(tabs: &Rc<Tabs>, operation: &Operation, effect: &mut Effect) -> Result<(), ActionError> {
    let tab = tabs.worked();
    match operation {
        Operation::Click { permitted, times } => tab.click(&tab.target(permitted).await?, *times).await?,
        Operation::Hover(permitted) => tab.hover(&tab.target(permitted).await?).await?,
        Operation::Focus(permitted) => tab.focus(&tab.target(permitted).await?).await?,
        Operation::Write(writes) => tab.write_all(writes, &mut effect.written).await?,
        Operation::Drag { permitted, onto } => {
            tab.drag(&tab.target(permitted).await?, &tab.target(onto).await?).await?
        }
        Operation::Press { permitted, key } => tab.press(&tab.target(permitted).await?, *key).await?,
        Operation::Scroll { direction, within, screens } => tab.scroll(*direction, *screens, *within).await?,
        Operation::Search(text) => effect.matches = tab.search(text).await?,
        Operation::ShowMatch(index) => effect.shown = tab.show_match(*index).await?,
        Operation::Navigate(url) => tab.load_url(url.as_str()),
        Operation::OpenAfresh(url) => {
            if tab.load.borrow().documents >= DOCUMENTS_IN_A_PROCESS && tabs.in_reach().len() == 1 {
                tab.view.end_process();
            }
            tab.load_url(url.as_str());
        }
        Operation::Back | Operation::Forward => {
            let forward = matches!(operation, Operation::Forward);
            if !tab.view.can_go(forward) {
                return Err(ActionError::AtEnd);
            }
            tab.view.go(forward);
        }
        Operation::SwitchTab(id) | Operation::CloseTab(id) if !tabs.in_reach().iter().any(|tab| tab.id == *id) => {
            return Err(ActionError::NoSuchTab);
        }
        Operation::CloseTab(_) if tabs.in_reach().len() == 1 => return Err(ActionError::NoSuchTab),
        Operation::SwitchTab(id) => tabs.work_in(*id),
        Operation::CloseTab(id) => tabs.close(*id),
        Operation::Upload { permitted, file } => tab.upload(permitted, file).await?,
        Operation::Download { permitted, link } => tab.download(permitted, link.as_ref()).await?,
        Operation::Agree(..) => unreachable!("an answer is no action of its own"),
    }
    Ok(())
}

async fn until(cap: Duration, done: impl Fn() -> bool) -> bool {
    let began = Instant::now();
    while !done() && began.elapsed() < cap {
        sleep(Duration::from_millis(10)).await;
    }
    done()
}

impl Tab {
    async fn scroll(&self, direction: Direction, screens: f32, within: Option<Handle>) -> Result<(), ActionError> {
        let top = self.top().ok_or(ActionError::Gone)?;
        let (frames, key) = match within {
            Some(Handle::Dom { frame, key }) => (vec![frame], Some(key)),
            // Some sites put their whole content in a frame.
            _ => (std::iter::once(top).chain(self.parents.borrow().keys().copied()).collect(), None),
        };
        for frame in frames {
            if self.call(frame, Scroll { key, direction, screens }).await? {
                self.next_frame().await;
                return Ok(());
            }
        }
        Err(ActionError::AtEnd)
    }

    /// In the top frame, then in the frames that were read, and then in those that lie further off.
    async fn search(&self, text: &Raw) -> Result<usize, ActionError> {
        let order = || FindText { text: text.expose().into() };
        let top = self.top().ok_or(ActionError::Gone)?;
        let mut matches = vec![(top, self.call(top, order()).await?)];
        let (read, mut frames) = (self.captured_frames(), self.child_frames());
        frames.sort_by_key(|frame| read.iter().position(|other| other == frame).unwrap_or(read.len()));
        let counts = join_all(frames.iter().map(|frame| self.call_within(SEARCH_PATIENCE, *frame, order()))).await;
        matches.extend(
            frames
                .into_iter()
                .zip(counts)
                .filter_map(|(frame, count)| Some((frame, count.ok().filter(|count| *count > 0)?))),
        );
        self.matches.replace(matches);
        Ok(self.matches.borrow().iter().map(|(_, count)| count).sum())
    }

    async fn show_match(&self, mut index: Option<usize>) -> Result<Option<Rect>, ActionError> {
        let (matches, mut shown) = (self.matches.borrow().clone(), None);
        for (frame, count) in matches {
            let rect = self.call(frame, ShowMatch { index: index.filter(|&index| index < count) }).await?;
            if let Some((rect, top)) = rect.zip(self.top()).filter(|(_, top)| *top != frame)
                && let Some(&index) = self.call(frame, LocateFrame {}).await?.path.first()
            {
                self.call(top, RevealInFrame { index, rect }).await?;
            }
            // Where a frame lies is known only once it has been read.
            if let Some(rect) = rect.filter(|_| self.captured_frames().contains(&frame)) {
                shown = Some(self.in_top_frame(frame, rect).await?);
            }
            index = index.and_then(|index| index.checked_sub(count));
        }
        self.next_frame().await;
        Ok(shown)
    }

    async fn upload(&self, permitted: &TargetRef, file: &std::path::Path) -> Result<(), ActionError> {
        let target = self.target(permitted).await?;
        let offered = &self.interceptor.file;
        offered.replace(Some(file.into()));
        let clicked = self.click(&target, 1).await;
        until(INPUT_PATIENCE, || clicked.is_err() || offered.borrow().is_none()).await;
        let was_taken = offered.take().is_none();
        clicked?;
        if !was_taken {
            self.drop_file(&target, file).await?;
        }
        wait_for_change(self, FRAME_PATIENCE).await;
        Ok(())
    }

    /// For a zone that opens no file chooser.
    async fn drop_file(&self, target: &CheckedTarget, file: &std::path::Path) -> Result<(), ActionError> {
        if file.metadata().is_ok_and(|facts| facts.len() > LARGEST_DROP) {
            return Err(ActionError::TooLargeToDrop);
        }
        let order = DropFile {
            permitted: target.element.clone(),
            name: file.file_name().unwrap_or_default().to_string_lossy().into(),
            kind: mime_guess::from_path(file).first_raw().unwrap_or_default().into(),
            base64: BASE64_STANDARD.encode(std::fs::read(file).map_err(|_| ActionError::NoEffect)?),
        };
        self.call_shielded(target, order).await
    }

    async fn download(&self, permitted: &TargetRef, link: Option<&url::Url>) -> Result<(), ActionError> {
        let target = self.target(permitted).await?;
        let (begun, ended) = (&self.interceptor.downloads_begun, &self.interceptor.downloads_ended);
        let (begun_before, ended_before) = (begun.get(), ended.get());
        if let Some(link) = link {
            self.aim(&target, false).await?;
            self.view.download(link.as_str());
        } else {
            self.click(&target, 1).await?;
        }
        if !until(DOWNLOAD_START, || begun.get() > begun_before).await {
            return Err(ActionError::NoEffect);
        }
        if until(DOWNLOAD_CAP, || ended.get() > ended_before).await { Ok(()) } else { Err(ActionError::Silent) }
    }
}
