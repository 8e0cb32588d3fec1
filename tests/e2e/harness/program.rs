//! Processes that a test starts. They end with it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::Server;

/// `PRIVIS_TEST_BINARY` tests another build, such as a packaged one.
fn binary() -> PathBuf {
    std::env::var_os("PRIVIS_TEST_BINARY").map_or_else(|| env!("CARGO_BIN_EXE_privis").into(), PathBuf::from)
}

/// The program with `home` for its own folders, no display, and none of the developer's keys.
pub fn privis(home: &Path) -> Command {
    let mut command = Command::new(binary());
    let personal = ["OPENAI_", "GEMINI_", "ANTHROPIC_", "OLLAMA_", "COMPATIBLE_", "AGENT_AUTH_", "PRIVIS_SERVER"];
    for (name, _) in std::env::vars().filter(|(name, _)| personal.iter().any(|prefix| name.starts_with(prefix))) {
        command.env_remove(name);
    }
    // A missing model and Ollama's list are asked for on a port of our own, which has neither.
    static EMPTY: LazyLock<Server> = LazyLock::new(|| Server::bind("127.0.0.1").serve(axum::Router::new()));
    command.env("PRIVIS_MODELS_MIRROR", &EMPTY.origin).env("OLLAMA_BASE_URL", &EMPTY.origin);
    command.env_remove("PRIVIS_PRIVACY");
    command.env("PRIVIS_HOME", home).env_remove("PRIVIS_MODEL").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The same command as the last arguments of another program.
pub fn under(wrapper: &[impl AsRef<std::ffi::OsStr>], inner: Command) -> Command {
    let [program, arguments @ ..] = wrapper else { return inner };
    let mut outer = Command::new(program);
    outer.args(arguments).arg(inner.get_program()).args(inner.get_args());
    for (name, value) in inner.get_envs() {
        match value {
            Some(value) => outer.env(name, value),
            None => outer.env_remove(name),
        };
    }
    outer
}

/// Killed when dropped.
pub struct Child(pub std::process::Child);

impl Drop for Child {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An X server of the test's own.
pub struct Display {
    /// For `DISPLAY`.
    pub name: String,
    server: Child,
    /// Holds the screen's pixels.
    folder: tempfile::TempDir,
}

impl Display {
    pub fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
        let (mut xvfb, folder) = (Command::new("Xvfb"), tempfile::tempdir().unwrap());
        let started =
            xvfb.args(arguments).arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Child(started.expect("Xvfb is installed by `make test`"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let name = format!(":{number}");
        // For a letter that the layout lacks, xdotool borrows a key and gives it back before a busy program has read it.
        let accents = Command::new("setxkbmap").args(["-display", &name, "us", "altgr-intl"]).status();
        assert!(accents.expect("setxkbmap comes with Xvfb").success());
        Self { name, server, folder }
    }

    pub fn screen(&self) -> image::RgbImage {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = dump[dump.len() - 4 * 1600 * 1000..].as_chunks();
        image::RgbImage::from_raw(1600, 1000, pixels.iter().flat_map(|&[b, g, r, _]| [r, g, b]).collect()).unwrap()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        Command::new("kill").arg(self.server.0.id().to_string()).status().ok();
        self.server.0.wait().ok();
    }
}
