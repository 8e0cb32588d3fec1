//! Keeps the process from ending under a running model. At exit, ONNX Runtime frees what that model still uses.

use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};

static AT_WORK: RwLock<()> = RwLock::new(());

/// The exit waits for this. One thread must not hold two.
pub(super) fn exit_guard() -> RwLockReadGuard<'static, ()> {
    AT_WORK.read().unwrap_or_else(PoisonError::into_inner)
}

/// Call it last: exit handlers run in reverse order, and the runtime adds its own as it goes.
pub fn finish_before_exit() {
    extern "C" fn wait() {
        std::mem::forget(AT_WORK.write());
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| crate::platform::at_exit(wait));
}
