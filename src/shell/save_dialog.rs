//! Saves something where the user chooses, without holding up the window.

use anyhow::Context;
use rfd::AsyncFileDialog;

use super::Mailbox;
use super::error::WindowError;
use super::update::{Notice, Topic};
use crate::language::tr;
use crate::store;

pub fn save<Bytes: AsRef<[u8]>>(
    dialog: AsyncFileDialog,
    mailbox: Mailbox,
    contents: impl FnOnce() -> anyhow::Result<Bytes> + Send + 'static,
) {
    let chosen = dialog.save_file();
    tokio::spawn(async move {
        let Some(file) = chosen.await else { return };
        tokio::task::spawn_blocking(move || {
            let path = file.path().display().to_string();
            let written = contents().and_then(|bytes| {
                store::write_atomically(file.path(), bytes.as_ref()).with_context(|| WindowError::Unsaved(path.clone()))
            });
            mailbox.notify(Notice::of_either(Topic::File, &written, tr!("file-saved", path)));
        });
    });
}
