//! What Linux and macOS have in common.

use std::fs::{DirBuilder, File, OpenOptions, Permissions};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use futures_util::future::select_all;
use tokio::signal::unix::{SignalKind, signal};

use super::{LONGEST_MESSAGE, socket_in};

pub const PYTHON: &str = "python3";

const TIME_TO_TALK: Duration = Duration::from_secs(3);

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

/// Handlers run in reverse order.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as the program.
    unsafe { libc::atexit(handler) };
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

pub fn is_root() -> bool {
    // SAFETY: it cannot fail.
    unsafe { libc::geteuid() == 0 }
}

/// Chromium reads its commands from descriptor 3, and writes to 4. In a group of its own, it is spared the terminal's
/// Ctrl-C, which is ours to answer.
pub fn spawn_browser(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    let place = move || {
        // SAFETY: these calls may be made after a fork. Either pipe may have the number that the other is to get, so both
        // are first copied out of the way.
        let is_placed = unsafe {
            let copies =
                [input.as_raw_fd(), output.as_raw_fd()].map(|pipe| libc::fcntl(pipe, libc::F_DUPFD_CLOEXEC, 5));
            libc::dup2(copies[0], 3) == 3 && libc::dup2(copies[1], 4) == 4
        };
        if is_placed { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    // SAFETY: the closure neither allocates nor locks.
    unsafe { command.process_group(0).pre_exec(place) }.spawn()
}

/// With all its processes. It must not have been waited for.
pub fn kill_browser(browser: &mut Child) {
    // SAFETY: the child has not been reaped, so the group's number is still its own.
    unsafe { libc::kill(-(browser.id() as libc::pid_t), libc::SIGKILL) };
}
