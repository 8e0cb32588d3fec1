//! Saves a receipt: the very bytes of a request, and where they went.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use rfd::AsyncFileDialog;
use serde::Serialize;
use serde_json::value::RawValue;

use super::strings::{text, text_with};
use super::update::{Notice, Topic};
use super::{Mailbox, Message};
use crate::agent::Receipt;
use crate::protocol::Category;
use crate::store;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Saved<'a> {
    version: u32,
    destination: &'a str,
    redactions: &'a BTreeMap<Category, u32>,
    bytes: usize,
    /// Byte for byte as it was sent.
    request: &'a RawValue,
}

/// Asks where, without holding up the window.
pub fn save(receipt: Arc<Receipt>, dialog: AsyncFileDialog, mailbox: Mailbox) {
    let chosen = dialog.set_title(text("receipt.dialog")).set_file_name("privis-receipt.json").save_file();
    tokio::spawn(async move {
        let Some(file) = chosen.await else { return };
        let path = file.path().display().to_string();
        let written = write(&receipt, file.path()).with_context(|| text_with("receipt.unsaved", &path));
        mailbox.post(Message::Notice(match written {
            Ok(()) => Notice::news(Topic::Receipt, text_with("receipt.saved", &path)),
            Err(_) => Notice::of(Topic::Receipt, &written),
        }));
    });
}

fn write(Receipt { destination, body, redactions }: &Receipt, path: &Path) -> anyhow::Result<()> {
    let request = serde_json::from_slice(body)?;
    let saved = Saved { version: VERSION, destination, redactions, bytes: body.len(), request };
    Ok(store::write_atomically(path, &serde_json::to_vec_pretty(&saved)?)?)
}
