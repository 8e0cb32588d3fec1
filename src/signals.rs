//! The signals that ask the program to end.

use futures_util::future::select_all;
use tokio::signal::unix::{SignalKind, signal};

/// Ends at Ctrl-C, at the `SIGTERM` of `timeout`, systemd or Docker, or when the terminal is closed. They are caught
/// from the moment of the call, which needs a runtime.
pub fn termination() -> std::io::Result<impl Future<Output = ()>> {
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
