//! What depends on the operating system. Each system's file gives the same names.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub use linux::*;

/// As `models/manifest.toml` names it, such as `linux-x86_64`.
pub fn name() -> String {
    format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH)
}
