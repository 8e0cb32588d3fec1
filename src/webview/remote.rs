//! The agent's handle on the page. Its calls run on the main thread, and end there when their future is dropped.

use std::rc::Rc;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use super::linux::spawn;
use super::tabs::Tabs;
use super::{act, capture, settle};
use crate::guard::{Actuator, Effect, Permit};
use crate::page::{Anchor, Browser, BrowserError, Examined, Handle, Interruption, Marking, Miss, RawPage, Reach, Rect};

/// Some ten times the text of the densest screens. The detectors' time grows with it.
const MOST_TEXT_BYTES: usize = 1 << 20;

type Job = Box<dyn FnOnce(Rc<Tabs>) + Send>;

pub struct RemotePage(mpsc::UnboundedSender<Job>);

impl RemotePage {
    pub(super) fn serving(tabs: &Rc<Tabs>) -> Self {
        let (sender, mut jobs) = mpsc::unbounded_channel::<Job>();
        let tabs = Rc::downgrade(tabs);
        spawn(async move {
            while let Some((job, tabs)) = jobs.recv().await.zip(tabs.upgrade()) {
                job(tabs);
            }
        });
        Self(sender)
    }

    /// `None` where the window has closed.
    async fn run<T: Send + 'static>(&self, work: impl AsyncFnOnce(&Rc<Tabs>) -> T + Send + 'static) -> Option<T> {
        let (mut sender, receiver) = oneshot::channel();
        let job = move |tabs: Rc<Tabs>| {
            spawn(async move {
                tokio::select! {
                    biased;
                    () = sender.closed() => {}
                    result = work(&tabs) => drop(sender.send(result)),
                }
            });
        };
        self.0.send(Box::new(job)).ok()?;
        receiver.await.ok()
    }
}

#[async_trait]
impl Browser for RemotePage {
    async fn capture(&self, reach: Reach, markings: Arc<[Marking]>) -> Result<RawPage, BrowserError> {
        let captured = self.run(async move |tabs| capture::capture(tabs, reach, &markings).await).await;
        let page = captured.unwrap_or(Err(BrowserError::Gone))?;
        if page.text_bytes() > MOST_TEXT_BYTES { Err(BrowserError::TooLarge) } else { Ok(page) }
    }

    async fn anchors_in(&self, area: Rect) -> Result<Vec<Anchor>, Miss> {
        let find = async move |tabs: &Rc<Tabs>| {
            let tab = tabs.front();
            tab.call(tab.top().ok_or(Miss::Gone)?, "anchorsIn", json!({ "area": area })).await
        };
        self.run(find).await.unwrap_or(Err(Miss::Gone))
    }

    async fn examine(&self, handle: Option<Handle>) -> Result<Examined, Miss> {
        self.run(async move |tabs| tabs.front().examine(handle).await).await.unwrap_or(Err(Miss::Gone))
    }

    async fn wait_for_change(&self) {
        self.run(async |tabs| settle::wait_for_change(&tabs.front(), settle::WAIT_CAP).await).await;
    }

    fn attend(&self) -> mpsc::UnboundedReceiver<Interruption> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let job = move |tabs: Rc<Tabs>| {
            tabs.attendance.begin(sender.clone());
            spawn(async move {
                sender.closed().await;
                tabs.attendance.end_for(Some(&sender));
                tabs.all().iter().for_each(|tab| drop(tab.last_snapshot.take()));
            });
        };
        self.0.send(Box::new(job)).ok();
        receiver
    }
}

#[async_trait]
impl Actuator for RemotePage {
    async fn perform(&self, permit: Permit) -> Effect {
        self.run(async move |tabs| act::perform(tabs, permit).await).await.unwrap_or_else(|| Err(Miss::Gone).into())
    }

    async fn decline(&self) {
        self.run(async |tabs| tabs.attendance.answer(None)).await;
    }
}
