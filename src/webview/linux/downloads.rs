//! Saves downloads in the user's Downloads folder, never over another file.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gtk::glib::{self, clone};
use webkit2gtk::{DownloadExt, WebContextExt, WebViewExt};

use super::View;
use crate::page::{BrowserError, Interruption};
use crate::webview::attendance::{Attendance, Downloads};

/// wry proposes a path, in the working folder where the desktop names no other.
pub fn place_download(_address: String, path: &mut PathBuf) -> bool {
    let folder = glib::user_special_dir(glib::UserDirectory::Downloads).unwrap_or(glib::home_dir().join("Downloads"));
    // If the folder cannot be made, the download fails and says so.
    std::fs::create_dir_all(&folder).ok();
    *path = free_path(&folder, &path.to_string_lossy());
    true
}

/// For the view's whole context, which the tabs that it opens share.
pub fn watch_downloads(view: &View, attendance: &Rc<Attendance>) {
    let Some(context) = view.widget.context() else { return };
    let attendance = attendance.clone();
    context.connect_download_started(move |_, download| {
        attendance.downloads.update(|count| Downloads { begun: count.begun + 1, ..count });
        let failed = Rc::new(Cell::new(false));
        download.connect_failed(clone!(
            #[strong]
            failed,
            move |_, _| failed.set(true)
        ));
        let attendance = attendance.clone();
        download.connect_finished(move |_| {
            let failure = Interruption::LoadFailed(BrowserError::Unreachable("the file could not be fetched or saved"));
            attendance.tell(if failed.get() { failure } else { Interruption::FileSaved });
            attendance.downloads.update(|count| Downloads { ended: count.ended + 1, ..count });
        });
    });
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
