//! The platform's part on macOS, beyond what `unix.rs` gives.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use keyring_core::api::CredentialStoreApi;

pub const PACKAGED_MODELS: &str = "lib/privis/models";

pub fn locale() -> Option<String> {
    Some(sys_locale::get_locale()?.replace('-', "_"))
}

pub fn keyring_entry(service: &str, name: &str) -> keyring_core::Result<keyring_core::Entry> {
    apple_native_keyring_store::keychain::Store::new()?.build(service, name, None)
}

pub fn find_desktop_session() {}

pub fn has_display() -> bool {
    true
}

pub fn disable_core_dumps() {
    // SAFETY: the pointer is to a whole `rlimit`. Lowering a limit cannot fail.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
}

/// It gets none of the environment's keys, but is in no sandbox.
pub fn confined_self(_: &Path) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env_clear();
    Ok(command)
}

/// macOS enforces no such limit.
pub fn limit_memory(_: u64) {}

/// The system's allocator does so by itself.
pub fn release_free_memory() {}

/// macOS has none, so this one is in the user's own temporary folder, on the disk.
pub fn folder_in_memory() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix("privis-").tempdir()
}

pub(super) fn socket_in(folder: &Path) -> io::Result<((), PathBuf)> {
    Ok(((), folder.join("window.socket")))
}

pub fn usual_browsers() -> impl Iterator<Item = PathBuf> {
    let program = |name| format!("/Applications/{name}.app/Contents/MacOS/{name}").into();
    ["Google Chrome", "Microsoft Edge", "Chromium"].into_iter().map(program)
}
