//! The system's keyring. Each call may wait while it asks the user for its password.

use super::error::KeyError;
use anyhow::anyhow;
use keyring_core::{Entry, Error};

pub fn entry(name: &str) -> keyring_core::Result<Entry> {
    crate::platform::keyring_entry("privis", name)
}

pub fn forget(name: &str) -> anyhow::Result<()> {
    match entry(name).and_then(|entry| entry.delete_credential()) {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(_) => Err(anyhow!(KeyError::NotForgotten)),
    }
}
