//! Damaged models, broken downloads, and a disk that takes nothing. Killed writes are tested in `src/store/faults.rs`.

use std::path::{Path, PathBuf};
use std::process::Output;

use axum::Router;
use axum::body::Body;
use etcetera::BaseStrategy;
use futures_util::{FutureExt, StreamExt};
use tempfile::TempDir;

use super::{VALUES, bill};
use crate::harness::{Server, click, privis, under};

const READER: &str = "PP-OCRv6_rec_small.onnx";

fn installed() -> PathBuf {
    let cached = || etcetera::choose_base_strategy().unwrap().cache_dir().join("privis/models");
    std::env::var_os("PRIVIS_MODELS").map_or_else(cached, PathBuf::from)
}

/// Links to the installed parts, and the first half of the text recogniser.
fn truncated_models() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in installed().read_dir().unwrap().flatten().filter(|file| file.file_name() != READER) {
        std::os::unix::fs::symlink(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let whole = std::fs::read(installed().join(READER)).unwrap();
    std::fs::write(folder.path().join(READER), &whole[..whole.len() / 2]).unwrap();
    folder
}

/// Sends the text recogniser, or only its start before the connection breaks.
fn mirror(breaks: bool) -> Server {
    Server::bind("127.0.0.1").serve(Router::new().fallback(async move || {
        let mut content = std::fs::read(installed().join(READER)).unwrap();
        content.truncate(if breaks { 1 << 20 } else { usize::MAX });
        let chunks = [Ok(content)].into_iter().chain(breaks.then(|| Err(std::io::Error::other("cut"))));
        // The pause lets the first chunk out before the error.
        Body::from_stream(futures_util::stream::iter(chunks).then(|chunk| tokio::task::yield_now().map(|()| chunk)))
    }))
}

fn fetch(wrapper: &[&str], models: &Path, mirror: &Server) -> Output {
    let mut command = under(wrapper, privis(models));
    command.args(["models", "fetch"]).env("PRIVIS_MODELS", models).env("PRIVIS_MODELS_MIRROR", &mirror.origin);
    command.output().unwrap()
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
fn a_truncated_model_is_named_and_what_it_would_read_is_masked() {
    let models = truncated_models();
    let drawn = "<canvas id=scan width=400 height=60 style=position:fixed;left:0;top:300px></canvas><script>\
        const ink = scan.getContext('2d'); ink.font = '32px sans-serif'; ink.fillStyle = 'red'; ink.fillText('AKLPV4821R', 20, 40)</script>";
    let run = bill(drawn).env("PRIVIS_MODELS", models.path().to_str().unwrap()).run();
    let asked = run.assert_sound().events[0]["reason"].as_str().unwrap();
    assert!(asked.contains("recogniser is corrupt") && asked.contains("privis models fetch"), "{asked}");
    assert!(!run.picture(0).pixels().any(|pixel| pixel[0] > 230 && pixel[1] < 40 && pixel[2] < 40));
}

#[test]
fn a_download_that_breaks_off_leaves_nothing_and_the_next_one_mends_the_model() {
    let models = truncated_models();
    let state = || (models.path().read_dir().unwrap().count(), std::fs::read(models.path().join(READER)).unwrap());
    let before = state();
    assert_complains(&fetch(&[], models.path(), &mirror(true)), "the download broke off");
    assert!(state() == before);
    assert!(fetch(&[], models.path(), &mirror(false)).status.success());
    assert!(state().1 == std::fs::read(installed().join(READER)).unwrap());
}

#[test]
fn a_download_names_a_full_or_read_only_disk() {
    let models = truncated_models();
    for ((wrapper, _), cause) in bad_disks(models.path()).iter().zip(["No space left", "Read-only file system"]) {
        assert_complains(&fetch(wrapper, models.path(), &mirror(false)), cause);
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
