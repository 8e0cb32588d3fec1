//! The agent's handle on the page. Its calls run on the main thread, and end there when their future is dropped.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use async_trait::async_trait;
use tokio::sync::{mpsc, oneshot};

use super::mask_alignment::{Alignment, Offset};
use super::orders::{FindAnchors, ReadLinesAhead};
use super::tabs::Tabs;
use super::{capture, executor, page_settling, tables};
use crate::documents::retype;
use crate::engine::spawn;
use crate::guard::{Actuator, Effect, Permit};
use crate::page::{
    ActionError, AlignmentError, Anchor, Browser, BrowserError, CaptureRange, Dialogs, Examined, FrameId, Gesture,
    Handle, PageEvent, QuestionId, Raw, RawPage, Rect, TablesOfFrame, UserMark,
};

/// Some ten times the text of the densest screens. The detectors' time grows with it.
const MOST_TEXT_BYTES: usize = 1 << 20;

type MainThreadJob = Box<dyn FnOnce(Rc<Tabs>, Rc<Alignment>) + Send>;

pub struct PageHandle(mpsc::UnboundedSender<MainThreadJob>);

impl PageHandle {
    pub(super) fn serving(tabs: &Rc<Tabs>, alignment: Rc<Alignment>) -> Self {
        let (sender, mut jobs) = mpsc::unbounded_channel::<MainThreadJob>();
        let tabs = Rc::downgrade(tabs);
        spawn(async move {
            while let Some((job, tabs)) = jobs.recv().await.zip(tabs.upgrade()) {
                job(tabs, alignment.clone());
            }
        });
        Self(sender)
    }

    /// How well masks fit at the present zoom and scale, or why no pictures are sent.
    pub async fn alignment(&self) -> Result<Offset, AlignmentError> {
        let verified = self.run_with_alignment(async |tabs, alignment| alignment.verify(tabs).await).await;
        verified.unwrap_or(Err(AlignmentError::Unchecked))
    }

    /// `None` where the window has closed.
    async fn run<T: Send + 'static>(&self, work: impl AsyncFnOnce(&Rc<Tabs>) -> T + Send + 'static) -> Option<T> {
        self.run_with_alignment(async move |tabs, _| work(tabs).await).await
    }

    async fn run_with_alignment<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Rc<Tabs>, &Alignment) -> T + Send + 'static,
    ) -> Option<T> {
        let (mut sender, receiver) = oneshot::channel();
        let job = move |tabs: Rc<Tabs>, alignment: Rc<Alignment>| {
            spawn(async move {
                tokio::select! {
                    biased;
                    () = sender.closed() => {}
                    result = work(&tabs, &alignment) => {
                        sender.send(result).ok();
                    }
                }
            });
        };
        self.0.send(Box::new(job)).ok()?;
        receiver.await.ok()
    }
}

#[async_trait]
impl Browser for PageHandle {
    async fn capture(&self, reach: CaptureRange, user_marks: Arc<[UserMark]>) -> Result<RawPage, BrowserError> {
        let capture = async move |tabs: &Rc<Tabs>, alignment: &Alignment| {
            let mut page = capture::capture(tabs, reach, &user_marks).await?;
            if page.text_bytes() > MOST_TEXT_BYTES {
                return Err(BrowserError::TooLarge);
            }
            if let Err(reason) = alignment.verify(tabs).await {
                (page.snapshot, page.misaligned) = (None, Some(reason));
            }
            Ok(page)
        };
        let mut page = self.run_with_alignment(capture).await.unwrap_or(Err(BrowserError::Gone))?;
        retype(&mut page);
        Ok(page)
    }

    async fn outline(&self) -> Result<RawPage, BrowserError> {
        self.run(async |tabs| capture::outline(tabs).await).await.unwrap_or(Err(BrowserError::Gone))
    }

    fn record(&self) -> mpsc::UnboundedReceiver<Gesture> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let job = move |tabs: Rc<Tabs>, _| {
            let inform = |tabs: &Tabs| tabs.all().iter().for_each(|tab| tabs.recorder.inform(tab));
            tabs.recorder.begin(sender.clone());
            inform(&tabs);
            spawn(async move {
                sender.closed().await;
                inform(&tabs);
            });
        };
        self.0.send(Box::new(job)).ok();
        receiver
    }

    async fn settle(&self) -> Result<(FrameId, Raw), BrowserError> {
        let settle = async |tabs: &Rc<Tabs>| {
            let settled = page_settling::Settling::new().wait(tabs).await?;
            Ok((settled.top, settled.tab.view.url().into()))
        };
        self.run(settle).await.unwrap_or(Err(BrowserError::Gone))
    }

    async fn lines_ahead(&self) -> Vec<(Raw, Raw)> {
        let ask = async |tabs: &Rc<Tabs>| {
            let tab = tabs.worked();
            tab.call(tab.top()?, ReadLinesAhead {}).await.ok()
        };
        self.run(ask).await.flatten().unwrap_or_default()
    }

    async fn tables(&self, versions: HashMap<FrameId, u64>) -> Vec<TablesOfFrame> {
        self.run(async move |tabs| tables::read(tabs, &versions).await).await.unwrap_or_default()
    }

    async fn unlock_document(&self, password: Raw) {
        self.run(async move |tabs| tabs.documents.unlock_in(&tabs.worked(), &password)).await;
    }

    async fn controls_like(&self, control: &Examined) -> Result<Vec<(Handle, bool)>, ActionError> {
        let (name, origin) = (control.info.name().to_owned(), control.origin.clone());
        let list = async move |tabs: &Rc<Tabs>| tables::controls_named(&tabs.worked(), &name, &origin).await;
        self.run(list).await.unwrap_or(Err(ActionError::Gone))
    }

    async fn anchors_in(&self, area: Rect) -> Result<Vec<Anchor>, ActionError> {
        let find = async move |tabs: &Rc<Tabs>| {
            let tab = tabs.worked();
            tab.call(tab.top().ok_or(ActionError::Gone)?, FindAnchors { area }).await
        };
        self.run(find).await.unwrap_or(Err(ActionError::Gone))
    }

    async fn examine(&self, handle: Option<Handle>) -> Result<Examined, ActionError> {
        self.run(async move |tabs| tabs.worked().examine(handle).await).await.unwrap_or(Err(ActionError::Gone))
    }

    async fn wait_for_change(&self) {
        self.run(async |tabs| page_settling::wait_for_change(&tabs.worked(), page_settling::WAIT_CAP).await).await;
    }

    async fn wait_until_gone(&self, handle: Option<Handle>) {
        self.run(async move |tabs| page_settling::wait_until_gone(&tabs.worked(), handle).await).await;
    }

    fn intercept(&self, dialogs: Dialogs) -> mpsc::UnboundedReceiver<PageEvent> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let job = move |tabs: Rc<Tabs>, _| {
            tabs.interceptor.begin(sender.clone());
            tabs.interceptor.dialogs.set(dialogs);
            spawn(async move {
                sender.closed().await;
                tabs.interceptor.end_for(Some(&sender));
                for tab in tabs.all().iter().filter(|_| !tabs.interceptor.is_intercepting()) {
                    tab.last_snapshot.take();
                    tab.return_to_user();
                }
            });
        };
        self.0.send(Box::new(job)).ok();
        receiver
    }
}

#[async_trait]
impl Actuator for PageHandle {
    async fn perform(&self, permit: Permit) -> Effect {
        self.run(async move |tabs| executor::perform(tabs, permit).await)
            .await
            .unwrap_or_else(|| Err(ActionError::Gone).into())
    }

    async fn decline(&self, question: QuestionId) {
        self.run(async move |tabs| tabs.interceptor.answer(question, None)).await;
    }
}
