//! What all the windows of one running copy have in common.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Context;
use tao::dpi::LogicalSize;

use super::browsing_memory::MemoryWorker;
use super::error::WindowError;
use super::model_loader::ModelLoader;
use super::update::{Notice, Topic};
use super::{Mailbox, Message, WindowKind, single_copy};
use crate::demo::DemoSite;
use crate::engine::{self, Download, Session, Showing};
use crate::language::tr;
use crate::store::SettingsFile;
use crate::trackers::TrackerList;
use crate::webview::SiteSession;

/// Of a window that stands beside an engine's own.
pub const PANEL_WINDOW_WIDTH: f64 = 480.0;

pub struct Shared {
    pub window_kind: WindowKind,
    pub home: PathBuf,
    /// With the profile, which is unlocked once for all.
    pub settings_file: SettingsFile,
    pub session: Rc<SiteSession>,
    pub models: RefCell<ModelLoader>,
    pub memory: MemoryWorker,
    /// The last run's tabs are in a window, or were not wanted.
    pub has_restored: Cell<bool>,
    /// History and tabs wait for a passphrase.
    pub awaits_passphrase: Cell<bool>,
    /// The latest comes last.
    pub downloads: RefCell<Vec<Download>>,
    /// Empty until the demonstration is first opened.
    pub demo_sites: RefCell<Vec<DemoSite>>,
    /// Held while this copy keeps the sign-ins, which only one can.
    pub site_data: Option<File>,
    pub mailbox: Mailbox,
}

impl Shared {
    /// A copy that is not to keep sign-ins has made no claim.
    pub fn new(
        home: PathBuf,
        window_kind: WindowKind,
        claim: Option<anyhow::Result<File>>,
        (settings_file, memory): (SettingsFile, MemoryWorker),
        screen: LogicalSize<f64>,
        mailbox: Mailbox,
    ) -> anyhow::Result<Rc<Self>> {
        let claim = claim.transpose().context(WindowError::SiteDataUnkept);
        mailbox.notify(Notice::of(Topic::Sites, &claim));
        let site_data = claim.ok().flatten();
        if site_data.is_some() {
            single_copy::listen(&home, mailbox.clone());
        }
        let sites = site_data.as_ref().map(|_| home.join(single_copy::SITES));
        let shared = Rc::new(Self {
            window_kind,
            session: SiteSession::new(new_session(sites.as_deref(), screen, &mailbox)?),
            models: RefCell::new(ModelLoader::new(mailbox.clone())?),
            memory,
            has_restored: Cell::new(false),
            awaits_passphrase: Cell::new(false),
            downloads: RefCell::default(),
            demo_sites: RefCell::default(),
            settings_file,
            site_data,
            home,
            mailbox,
        });
        let (user, list) = (shared.clone(), TrackerList::in_folder(&shared.home));
        engine::spawn(async move { user.mailbox.notify(Notice::of(Topic::Trackers, &user.block(list).await)) });
        Ok(shared)
    }

    async fn block(&self, list: TrackerList) -> anyhow::Result<()> {
        self.session.use_tracker_list(Arc::new(list)).await.context(tr!("trackers-unusable"))?;
        self.mailbox.post(Message::SharedChanged);
        Ok(())
    }

    pub fn update_trackers(self: &Rc<Self>) {
        let (shared, home) = (self.clone(), self.home.clone());
        shared.mailbox.notify(Notice::info(Topic::Trackers, tr!("trackers-updating")));
        let fetched = tokio::spawn(async move { TrackerList::update(&home).await });
        engine::spawn(async move {
            let updated = async { shared.block(fetched.await?.context(tr!("trackers-not-updated"))?).await }.await;
            shared.mailbox.notify(Notice::of_either(Topic::Trackers, &updated, tr!("trackers-updated")));
        });
    }

    pub fn is_demo(&self, address: &str) -> bool {
        self.demo_sites.borrow().iter().any(|site| address.starts_with(&site.url))
    }
}

/// Without the installed browser the window still opens, since that is where the choice is changed.
fn new_session(folder: Option<&Path>, screen: LogicalSize<f64>, mailbox: &Mailbox) -> anyhow::Result<Rc<dyn Session>> {
    let showing = Showing::Beside(((screen.width - PANEL_WINDOW_WIDTH) as u32, screen.height as u32));
    engine::new_session(folder, showing).or_else(|cause| {
        mailbox.notify(Notice::problem(Topic::Engine, tr!("engine-replaced", cause)));
        engine::choose(false, None);
        engine::new_session(folder, showing)
    })
}
