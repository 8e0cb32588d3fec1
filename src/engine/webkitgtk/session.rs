//! The cookies and site data that a window's tabs share.

use std::path::Path;
use std::rc::Rc;

use webkit2gtk::{
    CacheModel, CookieManagerExt, CookiePersistentStorage, WebContext, WebContextExt, WebsiteDataManager,
    WebsiteDataManagerExt, WebsiteDataManagerExtManual, WebsiteDataTypes,
};

use super::downloads::Downloader;
use crate::engine::EventHandler;

pub struct WebKitSession {
    pub(super) context: WebContext,
    pub(super) downloader: Rc<Downloader>,
}

impl WebKitSession {
    pub fn new(folder: Option<&Path>, handler: EventHandler) -> Self {
        let context = folder.map_or_else(WebContext::new_ephemeral, kept_in);
        #[allow(deprecated, reason = "GTK's own scrollbars would be drawn into snapshots")]
        context.set_use_system_appearance_for_scrollbars(false);
        Self { downloader: Downloader::new(&context, handler), context }
    }

    pub fn clear(&self, done: impl FnOnce(anyhow::Result<()>) + Send + 'static) {
        let data = self.context.website_data_manager().expect("each context has a data manager");
        let all_time = gtk::glib::TimeSpan(0);
        data.clear(WebsiteDataTypes::ALL, all_time, gtk::gio::Cancellable::NONE, |cleared| {
            done(cleared.map_err(Into::into));
        });
    }
}

fn kept_in(folder: &Path) -> WebContext {
    let path = |name: &str| folder.join(name).to_string_lossy().into_owned();
    let data = WebsiteDataManager::builder().base_data_directory(path("data")).base_cache_directory(path("cache"));
    let data = data.build();
    data.set_persistent_credential_storage_enabled(false);
    let context = WebContext::builder().website_data_manager(&data).build();
    // A disk cache would hold the very pages that PRIVIS is there to protect.
    context.set_cache_model(CacheModel::DocumentViewer);
    if let Some(cookies) = data.cookie_manager() {
        cookies.set_persistent_storage(&path("cookies.sqlite"), CookiePersistentStorage::Sqlite);
    }
    context
}
