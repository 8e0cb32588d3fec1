//! Keeps personal data out of what a crash leaves behind.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::Write;
use std::panic::PanicHookInfo;

/// Call it before any child process starts.
pub fn keep_data_out() {
    crate::platform::disable_core_dumps();
    std::panic::set_hook(Box::new(report));
}

/// A formatted message can quote a page, as that of a bad string slice does. A literal cannot.
fn report(panic: &PanicHookInfo) {
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let message =
        panic.payload().downcast_ref::<&str>().unwrap_or(&"its message may hold personal data, and is left out");
    let trace = Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
    let trace = trace.map(|trace| trace.to_string()).unwrap_or_default();
    write!(std::io::stderr(), "privis: internal error at {place}: {message}\n{trace}").ok();
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    /// A hook is the whole process's, so the test runs itself again in another.
    #[test]
    fn a_panic_names_its_place_and_quotes_nothing() {
        if let Ok(text) = std::env::var("TEXT_TO_CUT") {
            super::keep_data_out();
            std::hint::black_box(&text[..text.len() - 1]);
        }
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]);
        let ended = again.env("TEXT_TO_CUT", "Devika Ramé").env("RUST_BACKTRACE", "1").output().unwrap();
        let said = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        assert!(said.contains("internal error at src/crash.rs:") && !said.contains("Devika"), "{said}");
    }
}
