//! The cookies and site data that a window's tabs share.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;
use webkit2gtk::{
    CacheModel, CookieManagerExt, CookiePersistentStorage, WebContext, WebContextExt, WebsiteDataManager,
    WebsiteDataManagerExt, WebsiteDataManagerExtManual, WebsiteDataTypes,
};

use super::content_filter::ContentFilter;
use super::downloads::Downloader;
use crate::platform;

pub struct WebKitSession {
    pub(super) context: WebContext,
    pub(super) downloader: Rc<Downloader>,
    pub(super) filter: Rc<RefCell<Option<ContentFilter>>>,
    /// Tracking prevention lists the sites that are visited, and must not do so on the disk.
    _statistics: Option<TempDir>,
}

impl WebKitSession {
    pub fn new(folder: Option<&Path>) -> Self {
        let statistics = folder.and_then(|_| platform::folder_in_memory().ok());
        let context = folder.map_or_else(WebContext::new_ephemeral, |folder| kept_in(folder, statistics.as_ref()));
        if let Some(data) = context.website_data_manager() {
            // With it, a frame of another site can ask for its cookies.
            data.set_itp_enabled(folder.is_none() || statistics.is_some());
        }
        #[allow(deprecated, reason = "GTK's own scrollbars would be drawn into snapshots")]
        context.set_use_system_appearance_for_scrollbars(false);
        Self { downloader: Downloader::new(&context), context, filter: Rc::default(), _statistics: statistics }
    }

    pub fn clear_all(&self, done: impl FnOnce(anyhow::Result<()>) + Send + 'static) {
        let data = self.context.website_data_manager().expect("each context has a data manager");
        let all_time = gtk::glib::TimeSpan(0);
        data.clear(WebsiteDataTypes::ALL, all_time, gtk::gio::Cancellable::NONE, |cleared| {
            done(cleared.map_err(Into::into));
        });
    }
}

fn kept_in(folder: &Path, statistics: Option<&TempDir>) -> WebContext {
    let path = |name: &str| folder.join(name).to_string_lossy().into_owned();
    let data = WebsiteDataManager::builder().base_data_directory(path("data")).base_cache_directory(path("cache"));
    #[allow(deprecated, reason = "nothing else gives the statistics a folder of their own")]
    let data =
        statistics.into_iter().fold(data, |data, own| data.itp_directory(&*own.path().to_string_lossy())).build();
    data.set_persistent_credential_storage_enabled(false);
    let context = WebContext::builder().website_data_manager(&data).build();
    // A disk cache would hold the very pages that PRIVIS is there to protect.
    context.set_cache_model(CacheModel::DocumentViewer);
    if let Some(cookies) = data.cookie_manager() {
        cookies.set_persistent_storage(&path("cookies.sqlite"), CookiePersistentStorage::Sqlite);
    }
    context
}
