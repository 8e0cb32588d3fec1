//! One document in its frame: opens it, and gives the viewer there its text and its painted pages.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use futures_util::future::LocalBoxFuture;
use percent_encoding::percent_decode_str;
use tokio::sync::{oneshot, watch};
use tokio::time::sleep;

use super::frame_channel::Frames;
use super::orders::{AwaitPainted, AwaitViewerRequest, Order, PaintPage, ReadPdfBody, ShowDocument, ViewerRequest};
use super::tab::Tab;
use crate::documents::{Content, Document, DocumentError, DocumentKind, DocumentPage, MOST_MIB, read_file};
use crate::downloads;
use crate::engine::{Download, DownloadStage, spawn};
use crate::language::{sentence, tr};
use crate::page::{
    ActionError, CaptureRange, DocumentLock, FrameId, Origin, Raw, RawTable, TablesOfFrame, without_query,
};

/// A body may never end.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(30);
/// The script of the page around a frame may never yield.
const TIME_TO_SHOW: Duration = Duration::from_secs(30);
/// As much as fits into a frame's reply.
const BYTES_AT_ONCE: usize = 8 << 20;
/// All the pages are painted first, and each takes some ten megabytes.
const MOST_PAGES_PRINTED: usize = 100;

pub enum DocumentSource {
    File(PathBuf),
    /// The engine gives only a top frame's name and body.
    Response {
        address: Raw,
        name: Option<String>,
        body: Option<LocalBoxFuture<'static, Option<Vec<u8>>>>,
    },
}

pub trait ViewerHost {
    fn tabs(&self) -> Vec<Rc<Tab>>;

    fn note_change(&self);

    /// It has begun and ended.
    fn note_download(self: Rc<Self>, download: Download);
}

enum ViewerState {
    Busy,
    Open(Rc<Content>),
    Failed(DocumentError),
}

pub struct DocumentViewer {
    pub frame: FrameId,
    pub is_own_file: bool,
    host: Weak<dyn ViewerHost>,
    frames: Weak<Frames>,
    name: Raw,
    /// The one that its server gives it.
    given_name: Option<Raw>,
    state: watch::Sender<ViewerState>,
    /// Counts the contents shown.
    version: Cell<u64>,
    origin: RefCell<Origin>,
    document: RefCell<Option<Rc<Document>>>,
    /// For saving, which a file of the user's does not need.
    body: RefCell<Option<Arc<[u8]>>>,
    has_tried_scans: Cell<bool>,
}

impl DocumentViewer {
    pub fn new(host: Weak<dyn ViewerHost>, frames: &Rc<Frames>, frame: FrameId, source: &DocumentSource) -> Self {
        let name = match source {
            DocumentSource::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            DocumentSource::Response { address, .. } => {
                let last = without_query(address.expose())
                    .rsplit('/')
                    .next()
                    .filter(|last| last.to_lowercase().ends_with(".pdf"));
                percent_decode_str(last.unwrap_or("document.pdf")).decode_utf8_lossy().into()
            }
        };
        Self {
            frame,
            is_own_file: matches!(source, DocumentSource::File(_)),
            host,
            frames: Rc::downgrade(frames),
            name,
            given_name: match source {
                DocumentSource::Response { name: Some(name), .. } if name.to_lowercase().ends_with(".pdf") => {
                    Some(name.into())
                }
                DocumentSource::Response { name: Some(name), .. } => Some(format!("{name}.pdf").into()),
                _ => None,
            },
            state: watch::Sender::new(ViewerState::Busy),
            version: Cell::new(0),
            origin: RefCell::default(),
            document: RefCell::default(),
            body: RefCell::default(),
            has_tried_scans: Cell::new(false),
        }
    }

    pub fn is_among(&self, frames: &Rc<Frames>) -> bool {
        self.frames.ptr_eq(&Rc::downgrade(frames))
    }

    pub fn real_name(&self) -> &Raw {
        self.given_name.as_ref().unwrap_or(&self.name)
    }

    pub fn is_open(&self) -> bool {
        self.content().is_some()
    }

    pub fn lock(&self) -> Option<DocumentLock> {
        if let ViewerState::Failed(error) = &*self.state.borrow() { error.lock() } else { None }
    }

    /// Nothing where they are still those of this version.
    pub fn tables(&self, since: Option<u64>) -> Option<TablesOfFrame> {
        let (content, version) = (self.content()?, Some(self.version.get()).filter(|now| Some(*now) != since)?);
        Some(TablesOfFrame {
            frame: self.frame,
            version,
            origin: self.origin.borrow().clone(),
            tables: content.main_tables(),
        })
    }

    pub fn table(&self, key: u32) -> Option<RawTable> {
        self.content()?.tables.iter().find(|table| table.key == key).cloned()
    }

    fn content(&self) -> Option<Rc<Content>> {
        if let ViewerState::Open(content) = &*self.state.borrow() { Some(content.clone()) } else { None }
    }

    /// Holds no frames while it waits, so that it ends with them.
    async fn call<O: Order>(&self, order: O) -> Result<O::Reply, ActionError> {
        let reply = self.frames.upgrade().ok_or(ActionError::Gone)?.send(self.frame, &order);
        reply.get().await
    }

    /// Ends when the frame does. Without a source, there is no room for another document.
    pub async fn serve(&self, source: Option<DocumentSource>) {
        let opening = async {
            self.show(self.open(source).await).await;
            std::future::pending().await
        };
        let serving = async {
            while let Ok(request) = self.call(AwaitViewerRequest {}).await {
                match request {
                    ViewerRequest::Paint { page, width } => self.paint(page, width).await,
                    ViewerRequest::Save => self.save(),
                }
            }
        };
        tokio::select! {
            () = opening => {}
            () = serving => {}
        }
        self.document.take();
        self.state.send_replace(ViewerState::Failed(DocumentError::Unfinished));
    }

    async fn open(&self, source: Option<DocumentSource>) -> Result<Content, DocumentError> {
        let (source, document) = (source.ok_or(DocumentError::TooManyOpen)?, Rc::new(Document::start()));
        let file = match source {
            DocumentSource::File(path) => {
                let (sender, read) = oneshot::channel();
                std::thread::spawn(move || sender.send(read_file(&path)));
                read.await.unwrap_or(Err(DocumentError::Unfinished))?
            }
            DocumentSource::Response { body, .. } => {
                let body = tokio::select! {
                    body = async { match body { Some(body) => body.await, None => self.body_in_frame().await } } => body,
                    () = sleep(TIME_TO_ARRIVE) => {
                        self.tabs_of_family().iter().for_each(|tab| tab.view.stop_loading());
                        None
                    }
                };
                self.body.borrow_mut().insert(body.ok_or(DocumentError::Unfinished)?.into()).clone()
            }
        };
        self.document.replace(Some(document.clone()));
        document.open(file).await
    }

    /// It stops once the file is too large to open.
    async fn body_in_frame(&self) -> Option<Vec<u8>> {
        let mut body = Vec::new();
        while body.len() % BYTES_AT_ONCE == 0 && body.len() as u64 <= MOST_MIB << 20 {
            let part = self.call(ReadPdfBody { from: body.len(), most: BYTES_AT_ONCE }).await.ok()?;
            BASE64_STANDARD.decode_vec(part.expose(), &mut body).ok()?;
            if part.is_empty() {
                break;
            }
        }
        Some(body)
    }

    fn tabs_of_family(&self) -> Vec<Rc<Tab>> {
        self.host.upgrade().iter().flat_map(|host| host.tabs()).filter(|tab| self.is_among(&tab.frames)).collect()
    }

    async fn show(&self, opened: Result<Content, DocumentError>) {
        let (note, kind, pages) = match &opened {
            Ok(content) => (content.note(), content.kind, content.pages.iter().map(DocumentPage::exposed).collect()),
            Err(error) => (sentence(&tr!("document-not-shown", cause = error)), DocumentKind::Pdf, Vec::new()),
        };
        let save_label = self.body.borrow().is_some().then(|| tr!("document-save"));
        let origin = tokio::select! {
            origin = self.call(ShowDocument { title: self.name.expose().into(), note, save_label, kind, pages }) => origin,
            () = sleep(TIME_TO_SHOW) => Err(ActionError::Silent),
        };
        self.origin.replace(Origin::of(origin.unwrap_or_default().expose()));
        self.version.update(|version| version + 1);
        self.document.borrow_mut().take_if(|_| opened.as_ref().is_err_and(|error| error.lock().is_none()));
        self.state.send_replace(opened.map_or_else(ViewerState::Failed, |content| ViewerState::Open(content.into())));
        self.host.upgrade().inspect(|host| host.note_change());
    }

    /// The work goes on if its caller does not, since a task may be stopped at any moment.
    fn show_anew(self: &Rc<Self>, work: impl AsyncFnOnce(&Document) -> Result<Content, DocumentError> + 'static) {
        let (viewer, Some(document)) = (self.clone(), self.document.borrow().clone()) else { return };
        let before = self.state.send_replace(ViewerState::Busy);
        spawn(async move {
            let mut changes = viewer.state.subscribe();
            tokio::select! {
                content = work(&document) => match (content, before) {
                    // A scan that cannot be read does not cost the pages that could.
                    (Err(_), before @ ViewerState::Open(_)) => drop(viewer.state.send_replace(before)),
                    (content, _) => viewer.show(content).await,
                },
                _ = changes.changed() => {}
            }
        });
    }

    pub fn try_password(self: &Rc<Self>, password: &Raw) {
        let password = password.clone();
        self.show_anew(async move |document| document.unlock(&password).await);
        self.host.upgrade().inspect(|host| host.note_change());
    }

    /// Returns when a capture would find all that there is within its reach. Scans are read only now, so that a person
    /// who merely looks at one does not pay for it.
    pub async fn prepare(self: &Rc<Self>, tab: &Tab, reach: CaptureRange) {
        let is_idle = async || drop(self.state.subscribe().wait_for(|state| !matches!(state, ViewerState::Busy)).await);
        is_idle().await;
        let has_scans = self.content().is_some_and(|content| content.pages.iter().any(|page| page.is_unread));
        if has_scans && !self.has_tried_scans.replace(true) {
            self.show_anew(async |document| document.read_scans().await);
            is_idle().await;
        }
        tab.call(self.frame, AwaitPainted { screens_below: Some(reach.screens_below()) }).await.ok();
    }

    async fn paint(&self, page: usize, css_width: f64) {
        let scales =
            self.tabs_of_family().into_iter().map(|tab| tab.pixels_per_css_pixel() * tab.view.scale_key().scale_factor);
        let (width, document) =
            ((css_width * scales.fold(0.5, f64::max)).round() as u32, self.document.borrow().clone());
        let drawn = async { document?.draw(page, width).await.ok() }.await;
        let (png, unseen) = drawn.map(|drawn| (BASE64_STANDARD.encode(drawn.png), drawn.unseen)).unzip();
        self.call(PaintPage { page, png, unseen: unseen.unwrap_or_default() }).await.ok();
    }

    /// It is told as the engine tells its own downloads, whose numbers count up from 1.
    pub fn save(&self) {
        let (Some(host), Some(body)) = (self.host.upgrade(), self.body.borrow().clone()) else { return };
        let saved = downloads::save(self.real_name().expose(), &body);
        let stage = if saved.is_ok() { DownloadStage::Saved } else { DownloadStage::Failed };
        let name = saved.ok().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let download = Download { id: 0, name: name.unwrap_or(self.name.expose().into()), progress: 1.0, stage };
        host.note_download(download);
    }

    pub fn print(&self, tab: Rc<Tab>) -> anyhow::Result<()> {
        let pages = self.content().map_or(0, |content| content.pages.len());
        ensure!(pages <= MOST_PAGES_PRINTED, tr!("document-too-long-to-print", most = MOST_PAGES_PRINTED));
        let painted = tab.frames.send(self.frame, &AwaitPainted { screens_below: None });
        spawn(async move { painted.get().await.map(|()| tab.view.print()).unwrap_or_default() });
        Ok(())
    }
}
