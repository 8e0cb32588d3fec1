//! Each write to the stored files, struck at each of its system calls. A test runs itself again under `strace`, which
//! kills it at the nth call of a kind or makes that call fail.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use super::{AuditTrail, Change, Entry, Kind, ProfileFile, Relation, SettingsFile};

const FOLDER: &str = "FOLDER_TO_WRITE";
const FAILED: i32 = 3;
const CHANGING: [&str; 5] = ["write", "pwrite64", "fsync,fdatasync", "?rename,renameat,renameat2", "?unlink,unlinkat"];

/// `add` stores a word, and `read` gives a text with all that are stored.
fn strike_each_call(add: fn(&Path, &str) -> anyhow::Result<()>, read: fn(&Path) -> String) {
    if let Some(folder) = std::env::var_os(FOLDER) {
        let added = add(folder.as_ref(), "newer").inspect_err(|error| eprintln!("{error:#}"));
        std::process::exit(if added.is_ok() { 0 } else { FAILED });
    }
    let (before, mut struck) = (tempfile::tempdir().unwrap(), [0, 0]);
    add(before.path(), "older").unwrap();
    let files = |folder: &Path| folder.read_dir().unwrap().flatten().map(|file| file.file_name()).collect::<Vec<_>>();
    for (fault, kinds) in [("signal=KILL", &CHANGING[..]), ("error=ENOSPC", &CHANGING[..4])] {
        for calls in kinds {
            for nth in 1.. {
                let home = tempfile::tempdir().unwrap();
                for name in files(before.path()) {
                    std::fs::copy(before.path().join(&name), home.path().join(&name)).unwrap();
                }
                let mut again = Command::new("strace");
                again.args(["-e", &format!("trace={calls}"), "-e", &format!("inject={calls}:{fault}:when={nth}")]);
                // With one thread the test runs on the main one, which is the one that is traced.
                again.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
                let ended = again.args(["--exact", "--nocapture", "--test-threads=1"]).env(FOLDER, home.path()).output();
                let ended = ended.expect("strace is installed by `make test`");
                let (said, stored) = (String::from_utf8_lossy(&ended.stderr), read(home.path()));
                let killed = ended.status.signal() == Some(libc::SIGKILL);

                assert!(stored.contains("older") && stored.matches("newer").count() <= 1, "{stored} after {said}");
                assert!(!ended.status.success() || stored.contains("newer"), "{said}");
                if ended.status.code() == Some(FAILED) {
                    let names_both = |line: &str| {
                        line.contains(home.path().to_str().unwrap())
                            && ["No space left", "is full", "disk I/O error"].iter().any(|cause| line.contains(cause))
                    };
                    assert!(said.lines().filter(|line| !line.contains("ENOSPC")).any(names_both), "{said}");
                    struck[1] += 1;
                }
                add(home.path(), "later").unwrap();
                assert_eq!(files(home.path()).len(), files(before.path()).len(), "something is left after {said}");
                struck[0] += usize::from(killed);
                if !killed && !said.contains("INJECTED") {
                    break;
                }
            }
        }
    }
    println!("{struck:?} kills and failures");
    assert!(struck.iter().all(|count| *count >= 3), "{struck:?}");
}

#[test]
fn the_settings_survive() {
    strike_each_call(
        |home, site| SettingsFile::in_folder(home).save(Change::CloseSite(site)),
        |home| SettingsFile::in_folder(home).load().unwrap().closed_sites.concat(),
    );
}

#[test]
fn the_profile_survives() {
    fn opened(home: &Path) -> anyhow::Result<ProfileFile> {
        let file = ProfileFile::in_folder(home);
        Ok(file.unlock("only for tests".into()).map(|()| file)?)
    }
    strike_each_call(
        |home, name| {
            let relation = if name == "older" { Relation::Mother } else { Relation::Father };
            Ok(opened(home)?.change(|profile| profile.describe(relation, &[(Kind::Name, name.into())].into()))?)
        },
        |home| serde_json::to_string(&opened(home).unwrap().load().unwrap()).unwrap().to_lowercase(),
    );
}

#[test]
fn the_audit_trail_survives() {
    strike_each_call(
        |home, goal| AuditTrail::in_folder(home).append(&[Entry { goal: goal.into(), ..Entry::default() }]),
        |home| AuditTrail::in_folder(home).search("", 9).unwrap().into_iter().map(|entry| entry.goal).collect(),
    );
}
