//! Each write to the stored files, struck at each of its system calls. A test runs itself again under `strace`, which
//! kills it at the nth call of a kind or makes that call fail.

#![cfg(target_os = "linux")]

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use super::{
    AuditEntry, AuditTrail, FieldName, Person, ProfileField, ProfileFile, Relation, SettingChange, SettingsFile,
};

const FOLDER: &str = "FOLDER_TO_WRITE";
const FAILED: i32 = 3;
/// `strace` counts each thread's calls apart. The test's thread begins with more writes than the harness's ever makes.
const IDLE_WRITES: usize = 20;
const CHANGING: [&str; 5] = ["write", "pwrite64", "fsync,fdatasync", "?rename,renameat,renameat2", "?unlink,unlinkat"];

/// Runs the current test under `wrapper`, to write in `folder`. Gives its standard error.
fn again(wrapper: &mut Command, folder: &Path) -> (ExitStatus, String) {
    wrapper.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
    let ended = wrapper.args(["--exact", "--nocapture", "--test-threads=1"]).env(FOLDER, folder).output();
    let ended = ended.expect("the wrapper is installed by `make test`");
    (ended.status, String::from_utf8_lossy(&ended.stderr).into())
}

/// `add` stores a word, and `read` gives a text with all that are stored.
fn strike_each_call(add: fn(&Path, &str) -> anyhow::Result<()>, read: fn(&Path) -> String) {
    if let Some(folder) = std::env::var_os(FOLDER) {
        (0..IDLE_WRITES).for_each(|_| std::io::stderr().write_all(b"\n").unwrap());
        let added = add(folder.as_ref(), "newer").inspect_err(|error| eprintln!("{error:#}"));
        std::process::exit(if added.is_ok() { 0 } else { FAILED });
    }
    let (before, mut struck) = (tempfile::tempdir().unwrap(), [0, 0]);
    add(before.path(), "older").unwrap();
    let files = |folder: &Path| folder.read_dir().unwrap().flatten().map(|file| file.file_name()).collect::<Vec<_>>();
    for (fault, kinds) in [("signal=KILL", &CHANGING[..]), ("error=ENOSPC", &CHANGING[..4])] {
        for calls in kinds {
            for nth in 1 + if *calls == "write" { IDLE_WRITES } else { 0 }.. {
                let home = tempfile::tempdir().unwrap();
                for name in files(before.path()) {
                    std::fs::copy(before.path().join(&name), home.path().join(&name)).unwrap();
                }
                let options =
                    ["-f", "-e", &format!("trace={calls}"), "-e", &format!("inject={calls}:{fault}:when={nth}")];
                let (ended, said) = again(Command::new("strace").args(options), home.path());
                let stored = read(home.path());
                let killed = ended.signal() == Some(libc::SIGKILL);

                assert!(stored.contains("older") && stored.matches("newer").count() <= 1, "{stored} after {said}");
                assert!(!ended.success() || stored.contains("newer"), "{said}");
                if ended.code() == Some(FAILED) {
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
    let mut read_only = Command::new("unshare");
    let script = r#"mount --bind -o ro "$0" "$0" && exec "$@""#;
    let (ended, said) =
        again(read_only.args(["--map-root-user", "--mount", "sh", "-c", script]).arg(before.path()), before.path());
    assert!(ended.code() == Some(FAILED) && said.contains("cannot be written (Read-only file system"), "{said}");
    assert!(read(before.path()).contains("older"));
    println!("{struck:?} kills and failures");
    assert!(struck.iter().all(|count| *count >= 3), "{struck:?}");
}

#[test]
fn the_settings_survive() {
    strike_each_call(
        |home, site| SettingsFile::in_folder(home).save(SettingChange::CloseSite(site)),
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
            Ok(opened(home)?.change(|profile| {
                profile.describe(
                    &Person::Relative(relation),
                    &[(FieldName::Known(ProfileField::Name), name.into())].into(),
                )
            })?)
        },
        |home| serde_json::to_string(&opened(home).unwrap().load().unwrap()).unwrap().to_lowercase(),
    );
}

#[test]
fn the_audit_trail_survives() {
    strike_each_call(
        |home, goal| AuditTrail::in_folder(home).append(&[AuditEntry { goal: goal.into(), ..AuditEntry::default() }]),
        |home| AuditTrail::in_folder(home).search("", 9).unwrap().into_iter().map(|entry| entry.goal).collect(),
    );
}
