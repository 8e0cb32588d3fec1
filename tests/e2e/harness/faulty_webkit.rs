//! Stands in for a desktop on which snapshots do not match the page.

use std::process::Command;

use tempfile::TempDir;

pub struct FaultyWebKit {
    /// For `LD_PRELOAD`.
    pub library: String,
    _folder: TempDir,
}

impl FaultyWebKit {
    /// Each snapshot is moved down by `shift` pixels, from this zoom upwards.
    pub fn shifting(shift: u32, from_zoom: f64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("faulty_webkit.so").display().to_string();
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", &format!("-DSHIFT={shift}"), &format!("-DFROM_ZOOM={from_zoom}")]);
        compiler.args(["-o", &library, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/harness/faulty_webkit.c")]);
        let flags = Command::new("pkg-config").args(["--cflags", "webkit2gtk-4.1"]).output().unwrap().stdout;
        assert!(compiler.args(String::from_utf8(flags).unwrap().split_whitespace()).status().unwrap().success());
        Self { library, _folder: folder }
    }
}
