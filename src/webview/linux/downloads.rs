//! Saves downloads in the user's Downloads folder, never over another file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gtk::{gio, glib};
use webkit2gtk::{DownloadError, DownloadExt, WebContextExt};

use super::Session;
use crate::page::{BrowserError, PageEvent};
use crate::webview::interception::{DownloadCounts, Interceptor};
use crate::webview::state::{Download, DownloadStage, ViewEvent};

pub struct Downloader {
    running: RefCell<HashMap<u32, webkit2gtk::Download>>,
    interceptor: Rc<Interceptor>,
    tell: Rc<dyn Fn(ViewEvent)>,
}

impl Downloader {
    pub fn new(session: &Session, interceptor: &Rc<Interceptor>, tell: Rc<dyn Fn(ViewEvent)>) -> Rc<Self> {
        let downloader = Rc::new(Self { running: RefCell::default(), interceptor: interceptor.clone(), tell });
        let follower = downloader.clone();
        session.context.connect_download_started(move |_, download| follower.clone().follow(download));
        downloader
    }

    pub fn cancel(&self, id: u32) {
        let download = self.running.borrow().get(&id).cloned();
        download.inspect(|download| download.cancel());
    }

    fn follow(self: Rc<Self>, download: &webkit2gtk::Download) {
        self.interceptor.downloads.update(|count| DownloadCounts { begun: count.begun + 1, ..count });
        let id = self.interceptor.downloads.get().begun;
        self.running.borrow_mut().insert(id, download.clone());
        download.connect_decide_destination(|download, suggested| {
            // If the folder cannot be made, the download fails and says so.
            std::fs::create_dir_all(folder()).ok();
            download.set_destination(&free_path(&folder(), suggested).to_string_lossy());
            true
        });
        let (this, percent) = (self.clone(), Cell::new(None));
        download.connect_received_data(move |download, _| {
            let now = Some((download.estimated_progress() * 100.0) as u32);
            if percent.replace(now) != now {
                this.report(id, download, DownloadStage::Running);
            }
        });
        let this = self.clone();
        download.connect_failed(move |download, error| {
            let by_user = error.matches(DownloadError::CancelledByUser);
            this.end(id, download, if by_user { DownloadStage::Cancelled } else { DownloadStage::Failed });
        });
        // It is emitted after a failure too.
        download.connect_finished(move |download| self.end(id, download, DownloadStage::Saved));
    }

    fn end(&self, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
        if self.running.borrow_mut().remove(&id).is_some() {
            let failure = PageEvent::LoadFailed(BrowserError::Unreachable("the file could not be fetched or saved"));
            self.interceptor.tell(if stage == DownloadStage::Saved { PageEvent::FileSaved } else { failure });
            self.interceptor.downloads.update(|count| DownloadCounts { ended: count.ended + 1, ..count });
            self.report(id, download, stage);
        }
    }

    fn report(&self, id: u32, download: &webkit2gtk::Download, stage: DownloadStage) {
        let name = download.destination().unwrap_or_default().rsplit('/').next().unwrap_or_default().into();
        (self.tell)(ViewEvent::Download(Download { id, name, progress: download.estimated_progress(), stage }));
    }
}

fn folder() -> PathBuf {
    glib::user_special_dir(glib::UserDirectory::Downloads).unwrap_or(glib::home_dir().join("Downloads"))
}

/// Opens the desktop's file manager.
pub fn show_downloads_folder() -> anyhow::Result<()> {
    let address = glib::filename_to_uri(folder(), None)?;
    Ok(gio::AppInfo::launch_default_for_uri(&address, gio::AppLaunchContext::NONE)?)
}

/// The site chooses the name, so it may neither leave the folder nor hide in it.
fn free_path(folder: &Path, suggested: &str) -> PathBuf {
    let name = suggested.rsplit('/').next().map(|name| name.trim_start_matches('.')).filter(|name| !name.is_empty());
    let name = name.unwrap_or("download");
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let names = std::iter::once(name.to_owned()).chain((2..).map(|copy| format!("{stem} ({copy}){ending}")));
    names.map(|name| folder.join(name)).find(|path| !path.exists()).expect("the names never end")
}

#[cfg(test)]
mod tests {
    use super::free_path;

    #[test]
    fn a_download_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| free_path(folder.path(), name);
        std::fs::write(path("bill.tar.gz"), "").unwrap();
        assert_eq!(path("bill.tar.gz"), folder.path().join("bill (2).tar.gz"));
        assert_eq!(path("../../.profile"), folder.path().join("profile"));
        assert_eq!(path(".."), folder.path().join("download"));
    }
}
