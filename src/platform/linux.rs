//! The platform's part on Linux.

use std::fs::{DirBuilder, File, OpenOptions, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use futures_util::future::select_all;
use keyring_core::api::CredentialStoreApi;
use tokio::signal::unix::{SignalKind, signal};

/// Where a package keeps the runtime and the models, from the folder that holds its `bin`.
pub const PACKAGED_MODELS: &str = "lib/privis/models";

const TIME_TO_TALK: Duration = Duration::from_secs(3);
const LONGEST_MESSAGE: u64 = 1 << 20;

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

pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// A file that exists is left as it is.
pub fn make_private_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).append(true).mode(0o600).open(path)
}

pub fn let_everyone_read(file: &File) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(0o644))
}

/// Makes a rename in the folder last through a loss of power.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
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

/// Handlers run in reverse order.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as the program.
    unsafe { libc::atexit(handler) };
}

pub fn release_free_memory() {
    // SAFETY: it only hands free pages back to the system, which glibc would otherwise keep.
    unsafe { libc::malloc_trim(0) };
}

/// The program then ends quietly when its reader does, as under `| head`.
pub fn end_when_output_closes() {
    // SAFETY: the default action installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
}

/// Ends at Ctrl-C, at the `SIGTERM` of `timeout`, systemd or Docker, or when the terminal is closed. They are caught
/// from the moment of the call, which needs a runtime.
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let kinds = [SignalKind::interrupt(), SignalKind::terminate()];
    let kinds = kinds.into_iter().chain(Some(SignalKind::hangup()).filter(|_| !ignores_hangup()));
    let mut signals = kinds.map(signal).collect::<Result<Vec<_>, _>>()?;
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

/// As it is under `nohup`.
fn ignores_hangup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only writes the present one there.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

/// For a file that the engine must be given by its path, and that must not reach the disk. Only its owner can read it.
pub fn folder_in_memory() -> io::Result<tempfile::TempDir> {
    let runtime = std::env::var_os("XDG_RUNTIME_DIR").filter(|folder| Path::new(folder).is_dir());
    let mut builder = tempfile::Builder::new();
    builder.prefix("privis-").permissions(Permissions::from_mode(0o700));
    builder.tempdir_in(runtime.unwrap_or("/dev/shm".into()))
}

/// Lets later starts of the program reach this one. Only the folder's owner can, and only the holder of its lock may call
/// this. Each message is the whole of what one of them sends.
pub fn listen_in(folder: &Path, received: impl Fn(Vec<u8>) + Send + 'static) -> io::Result<()> {
    let (_folder, path) = socket_in(folder)?;
    std::fs::remove_file(&path).ok();
    let listener = UnixListener::bind(path)?;
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut message = Vec::new();
            let read = stream.set_read_timeout(Some(TIME_TO_TALK));
            if read.and_then(|()| (&stream).take(LONGEST_MESSAGE).read_to_end(&mut message)).is_ok() {
                received(message);
                stream.write_all(&[1]).ok();
            }
        }
    });
    Ok(())
}

/// Succeeds once the listener has the message.
pub fn send_to_listener(folder: &Path, message: &[u8]) -> io::Result<()> {
    let (_folder, path) = socket_in(folder)?;
    let mut stream = UnixStream::connect(path)?;
    stream.set_read_timeout(Some(TIME_TO_TALK))?;
    stream.write_all(message)?;
    stream.shutdown(std::net::Shutdown::Write)?;
    stream.read_exact(&mut [0])
}

/// A socket's path may have only 107 bytes, so it goes through the open folder.
fn socket_in(folder: &Path) -> io::Result<(File, String)> {
    let folder = File::open(folder)?;
    let path = format!("/proc/self/fd/{}/window.socket", folder.as_raw_fd());
    Ok((folder, path))
}
