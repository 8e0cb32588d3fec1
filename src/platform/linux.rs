//! The platform's part on Linux.

use std::fs::{File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use keyring_core::api::CredentialStoreApi;

/// Where a package keeps the runtime and the models, from the folder that holds its `bin`.
pub const PACKAGED_MODELS: &str = "lib/privis/models";

/// The desktop's language, spelled as in `hi_IN.UTF-8`.
pub fn locale() -> Option<String> {
    let set = |name| Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty());
    ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set)
}

pub fn keyring_entry(service: &str, name: &str) -> keyring_core::Result<keyring_core::Entry> {
    dbus_secret_service_keyring_store::Store::new()?.build(service, name, None)
}

/// An MCP client may start us with hardly any environment. The keyring's bus lies in this folder. Call it while the
/// process has one thread.
pub fn find_desktop_session() {
    // SAFETY: `getuid` cannot fail.
    let folder = format!("/run/user/{}", unsafe { libc::getuid() });
    let is_known = ["XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"].iter().any(|name| std::env::var_os(name).is_some());
    if !is_known && Path::new(&folder).is_dir() {
        // SAFETY: no other thread reads the environment.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", folder) };
    }
}

/// Child processes inherit it. `PR_SET_DUMPABLE` is of no use here: children lose it, and it shuts the desktop's
/// portals out of `/proc`.
pub fn disable_core_dumps() {
    // SAFETY: the pointer is to a whole `rlimit`. Lowering a limit cannot fail.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
    // The kernel ignores that limit where a crash reporter takes the dump, which then holds no memory.
    std::fs::write("/proc/self/coredump_filter", "0").ok();
}

/// This program again, for work on a file that is not trusted. It gets none of the environment's keys. Where bubblewrap
/// can start, it has no network, can write nowhere, and sees nothing of the user's but `readable`. It ends with the
/// thread that starts it.
pub fn confined_self(readable: &Path) -> io::Result<Command> {
    fn bubblewrap() -> Command {
        let mut command = Command::new("/usr/bin/bwrap");
        command.args(["--unshare-all", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]);
        for shared in
            ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/sys/devices/system/cpu"]
        {
            command.args(["--ro-bind-try", shared, shared]);
        }
        command
    }
    static CAN_START: LazyLock<bool> = LazyLock::new(|| {
        bubblewrap().arg("/bin/true").stdin(Stdio::null()).output().is_ok_and(|trial| trial.status.success())
    });
    let (program, libraries) = (std::env::current_exe()?, std::env::var_os("LD_LIBRARY_PATH"));
    let mut command = if *CAN_START { bubblewrap() } else { Command::new(&program) };
    if *CAN_START {
        let folders = libraries.iter().flat_map(std::env::split_paths).filter(|folder| folder.is_absolute());
        for path in folders.chain([program.clone(), readable.into()]) {
            command.arg("--ro-bind-try").args([&path, &path]);
        }
        command.arg(&program);
    }
    command.env_clear().envs(libraries.map(|libraries| ("LD_LIBRARY_PATH", libraries)));
    Ok(command)
}

/// Past this many bytes an allocation fails, and the process ends.
pub fn limit_memory(bytes: u64) {
    // SAFETY: the pointer is to a whole `rlimit`. A lower limit that is already set stays.
    unsafe { libc::setrlimit(libc::RLIMIT_DATA, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes }) };
}

pub fn release_free_memory() {
    // SAFETY: it only hands free pages back to the system, which glibc would otherwise keep.
    unsafe { libc::malloc_trim(0) };
}

/// For a file that the engine must be given by its path, and that must not reach the disk. Only its owner can read it.
pub fn folder_in_memory() -> io::Result<tempfile::TempDir> {
    let runtime = std::env::var_os("XDG_RUNTIME_DIR").filter(|folder| Path::new(folder).is_dir());
    let mut builder = tempfile::Builder::new();
    builder.prefix("privis-").permissions(Permissions::from_mode(0o700));
    builder.tempdir_in(runtime.unwrap_or("/dev/shm".into()))
}

/// A socket's path may have only 107 bytes, so it goes through the open folder.
pub(super) fn socket_in(folder: &Path) -> io::Result<(File, PathBuf)> {
    let folder = File::open(folder)?;
    let path = format!("/proc/self/fd/{}/window.socket", folder.as_raw_fd());
    Ok((folder, path.into()))
}

pub fn has_display() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

/// Where Chromium, Chrome and Edge lie when they are not on `PATH`.
pub fn usual_browsers() -> impl Iterator<Item = PathBuf> {
    ["/usr/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"].into_iter().map(PathBuf::from)
}
