//! One running copy keeps the sign-ins. A later start hands it what it was to open, and ends.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};

use super::error::WindowError;
use super::{Mailbox, Message, Start};
use crate::{platform, store};

pub const SITES: &str = "sites";
/// The other copy may be just beginning, or just ending.
const PATIENCE: Duration = Duration::from_secs(6);

pub enum Role {
    /// With the lock on the sign-ins, or the reason why it has none.
    Opens(anyhow::Result<File>),
    HandedOver,
}

pub fn claim(home: &Path, start: &Start) -> Role {
    let (folder, began) = (home.join(SITES), Instant::now());
    let message = serde_json::to_vec(start).unwrap_or_default();
    let attempt = || loop {
        match store::claim_folder(&folder).map_err(|error| anyhow!("{}: {error}", folder.display()))? {
            None if platform::send_to_listener(home, &message).is_ok() => return Ok(None),
            None if began.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(50)),
            None => bail!(WindowError::SiteDataTaken),
            claim => return Ok(claim),
        }
    };
    attempt().transpose().map_or(Role::HandedOver, Role::Opens)
}

/// For the copy that holds the lock.
pub fn listen(home: &Path, mailbox: Mailbox) {
    let pass_on = move |message: Vec<u8>| {
        mailbox.post(Message::Started(serde_json::from_slice(&message).unwrap_or(Start::Blank)))
    };
    if let Err(error) = platform::listen_in(home, pass_on) {
        tracing::warn!("a later start cannot reach this one: {error}");
    }
}
