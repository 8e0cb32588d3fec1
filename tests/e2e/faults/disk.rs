//! Damaged models, broken downloads, and a disk that takes nothing. Killed writes are tested in `src/store/crash_tests.rs`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use axum::Router;
use etcetera::BaseStrategy;
use tempfile::TempDir;

use super::{VALUES, bill};
use crate::harness::{Server, click, privis, under};

const READER: &str = "PP-OCRv6_rec_small.onnx";

fn installed() -> PathBuf {
    let cached = || etcetera::choose_base_strategy().unwrap().cache_dir().join("privis/models");
    std::env::var_os("PRIVIS_MODELS").map_or_else(cached, PathBuf::from)
}

/// Links to the installed parts, and the first half of this one.
fn with_truncated(part: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in installed().read_dir().unwrap().flatten() {
        let copy = folder.path().join(file.file_name());
        if file.file_name().to_string_lossy().starts_with(part) {
            let whole = std::fs::read(file.path()).unwrap();
            std::fs::write(copy, &whole[..whole.len() / 2]).unwrap();
        } else {
            std::os::unix::fs::symlink(file.path(), copy).unwrap();
        }
    }
    folder
}

/// Sends the whole text recogniser.
fn sound_mirror() -> Server {
    Server::bind("127.0.0.1").serve(Router::new().fallback(async || std::fs::read(installed().join(READER)).unwrap()))
}

fn fetching(wrapper: &[&str], models: &Path, mirror: &str) -> Command {
    let mut command = under(wrapper, privis(models));
    command.args(["models", "fetch"]).env("PRIVIS_MODELS", models).env("PRIVIS_MODELS_MIRROR", mirror);
    command
}

/// The mirror sends half of what it has promised. Then `strike` is called, and the connection is closed.
fn fetch_half(models: &Path, strike: fn(&mut Child)) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mirror = format!("http://{}", listener.local_addr().unwrap());
    let mut program = fetching(&[], models, &mirror).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stream, whole) = (listener.accept().unwrap().0, std::fs::read(installed().join(READER)).unwrap());
    BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", whole.len()).unwrap();
    stream.write_all(&whole[..whole.len() / 2]).unwrap();
    strike(&mut program);
    drop(stream);
    program.wait_with_output().unwrap()
}

#[track_caller]
fn assert_complains(ended: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&ended.stderr);
    assert!(ended.status.code() == Some(1) && said.contains(cause), "{said}");
}

/// Wrappers under which `folder` is on a full disk or a read-only one, each with the system's words for that.
fn bad_disks(folder: &Path) -> [([&str; 7], &'static str); 2] {
    let mounted = |script| ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder.to_str().unwrap()];
    [
        (mounted(r#"mount -t tmpfs -o size=4k none "$0" && echo >"$0/full" && exec "$@""#), "is full"),
        (mounted(r#"mount --bind -o ro "$0" "$0" && exec "$@""#), "Read-only file system"),
    ]
}

#[test]
fn a_truncated_model_or_runtime_is_named_and_what_it_would_read_is_masked() {
    let drawn = "<canvas id=scan width=400 height=60 style=position:fixed;left:0;top:300px></canvas><script>\
        const ink = scan.getContext('2d'); ink.font = '32px sans-serif'; ink.fillStyle = 'red';\
        ink.fillText('AKLPV4821R', 20, 40)</script>";
    for (part, cause) in [(READER, "recogniser"), ("libonnxruntime.so", "ONNX Runtime")] {
        let models = with_truncated(part);
        let run = bill(drawn).env("PRIVIS_MODELS", models.path().to_str().unwrap()).run();
        let asked = run.assert_sound().events[0]["reason"].as_str().unwrap();
        assert!(asked.contains(cause) && asked.contains("is corrupt: run `privis models fetch`"), "{asked}");
        assert!(!run.picture(0).pixels().any(|pixel| pixel[0] > 230 && pixel[1] < 40 && pixel[2] < 40));
    }
}

#[test]
fn a_download_that_breaks_off_or_is_killed_leaves_nothing_and_the_next_one_repairs_the_model() {
    let models = with_truncated(READER);
    let state = || (models.path().read_dir().unwrap().count(), std::fs::read(models.path().join(READER)).unwrap());
    let before = state();
    assert_complains(&fetch_half(models.path(), |_| {}), "the download broke off");
    assert_eq!(fetch_half(models.path(), |program| program.kill().unwrap()).status.code(), None);
    assert!(state() == before);
    assert!(fetching(&[], models.path(), &sound_mirror().origin).output().unwrap().status.success());
    assert!(state() == (before.0, std::fs::read(installed().join(READER)).unwrap()));
}

#[test]
fn a_download_names_a_full_or_read_only_disk() {
    let (models, mirror) = (with_truncated(READER), sound_mirror());
    for ((wrapper, _), cause) in bad_disks(models.path()).iter().zip(["No space left", "Read-only file system"]) {
        assert_complains(&fetching(wrapper, models.path(), &mirror.origin).output().unwrap(), cause);
    }
}

/// The closed sites are in that file, so going on without it could show one to the planner.
#[test]
fn a_mistake_in_the_settings_ends_a_run_before_the_page_is_opened() {
    for mistake in [&b"closed_sites = [bank.example]"[..], b"closed_sites = 'bank.example'", b"# Caf\xe9"] {
        let home = tempfile::tempdir().unwrap();
        let (file, text) = (home.path().join("settings.toml"), [b"version = 1\n\n", mistake].concat());
        std::fs::write(&file, &text).unwrap();
        let run = bill("").env("PRIVIS_HOME", home.path().to_str().unwrap()).run();
        assert!(run.text().starts_with(&format!("{}, line 3: ", file.display())), "{}", run.text());
        assert_eq!((run.status(), run.exit_code, run.site_log.len(), run.requests.len()), ("failed", 1, 0, 0));
        assert_eq!(std::fs::read(&file).unwrap(), text);
    }
}

#[test]
fn a_task_goes_on_without_its_audit_trail_and_says_so() {
    let home = tempfile::tempdir().unwrap();
    for (wrapper, cause) in bad_disks(home.path()) {
        let scenario = bill("").under(&wrapper).env("PRIVIS_HOME", home.path().to_str().unwrap());
        let run = scenario.steps([click("Pay now")]).run();
        assert_eq!((run.assert_hidden(&VALUES).status(), run.payments()), ("done", 1));
        assert!(run.stderr.contains("audit.sqlite") && run.stderr.contains(cause), "{}", run.stderr);
    }
}
