//! The list of trackers in the form that WebKit blocks by. Compiling it takes seconds, so the result is cached.

use std::path::PathBuf;
use std::ptr::{self, NonNull};
use std::sync::Arc;

use anyhow::Context;
use gtk::gio::ffi::GAsyncResult;
use gtk::glib::gobject_ffi::GObject;
use gtk::glib::translate::{ToGlibPtr, from_glib_full, from_glib_none};
use gtk::{gio, glib};
use tokio::sync::oneshot;
use webkit2gtk::{UserContentManager, ffi};

use crate::platform;
use crate::trackers::TrackerList;

/// The bindings wrap neither a filter nor its store.
pub struct ContentFilter(NonNull<ffi::WebKitUserContentFilter>);

impl ContentFilter {
    pub async fn of(list: Arc<TrackerList>) -> anyhow::Result<Self> {
        let folder = cache_folder().context("there is no cache folder")?;
        let id = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(list.text.as_bytes()));
        // SAFETY: the path is copied, and the new object is ours.
        let store: glib::Object = unsafe {
            from_glib_full(ffi::webkit_user_content_filter_store_new(folder.to_glib_none().0).cast::<GObject>())
        };
        if let Ok(cached) = request(&store, &id, None).await {
            return Ok(cached);
        }
        for old in folder.read_dir().into_iter().flatten().flatten() {
            if !old.file_name().to_string_lossy().ends_with(&id) {
                std::fs::remove_file(old.path()).ok();
            }
        }
        let rules = gio::spawn_blocking(move || content_rules(&list)).await.ok().context("the list cannot be read")?;
        let compiled = request(&store, &id, Some(glib::Bytes::from_owned(rules))).await;
        platform::release_free_memory();
        compiled
    }

    pub fn add_to(&self, manager: &UserContentManager) {
        // SAFETY: both are alive, and WebKit takes a reference of its own.
        unsafe { ffi::webkit_user_content_manager_add_filter(manager.to_glib_none().0, self.0.as_ptr()) };
    }
}

impl Drop for ContentFilter {
    fn drop(&mut self) {
        // SAFETY: this gives back the reference that the store has handed over.
        unsafe { ffi::webkit_user_content_filter_unref(self.0.as_ptr()) };
    }
}

/// As JSON in Safari's format.
fn content_rules(list: &TrackerList) -> Vec<u8> {
    let (rules, _) = list.filters(true).into_content_blocking().expect("the filters have kept their text");
    serde_json::to_vec(&rules).expect("plain data")
}

fn cache_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("privis/trackers"))
}

/// Compiles these rules, or without any loads what was compiled before.
async fn request(store: &glib::Object, id: &str, rules: Option<glib::Bytes>) -> anyhow::Result<ContentFilter> {
    unsafe extern "C" fn on_end(_: *mut GObject, result: *mut GAsyncResult, sender: glib::ffi::gpointer) {
        // SAFETY: GIO calls this once, with the box that was made below and a result that is alive.
        let (sender, result) =
            unsafe { (Box::<oneshot::Sender<gio::AsyncResult>>::from_raw(sender.cast()), from_glib_none(result)) };
        sender.send(result).ok();
    }
    let (sender, ended) = oneshot::channel::<gio::AsyncResult>();
    let (store, sender) = (glib::object::ObjectType::as_ptr(store).cast(), Box::into_raw(Box::new(sender)).cast());
    let (id, mut error) = (id.to_glib_none(), ptr::null_mut());
    // SAFETY: the store, the id and the rules outlive the request, and each result goes to the function that ends its kind.
    unsafe {
        match &rules {
            Some(rules) => ffi::webkit_user_content_filter_store_save(
                store,
                id.0,
                rules.to_glib_none().0,
                ptr::null_mut(),
                Some(on_end),
                sender,
            ),
            None => ffi::webkit_user_content_filter_store_load(store, id.0, ptr::null_mut(), Some(on_end), sender),
        }
        let finish = match rules {
            Some(_) => ffi::webkit_user_content_filter_store_save_finish,
            None => ffi::webkit_user_content_filter_store_load_finish,
        };
        let filter = finish(store, ended.await?.to_glib_none().0, &mut error);
        NonNull::new(filter).map(ContentFilter).ok_or_else(|| from_glib_full::<_, glib::Error>(error).into())
    }
}
