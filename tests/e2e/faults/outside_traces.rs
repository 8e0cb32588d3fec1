//! What a run leaves outside itself: its connections, its log and a core dump.

use std::collections::BTreeSet;
use std::sync::mpsc;

use regex::Regex;

use super::bill;
use crate::harness::{Scenario, click, type_into};

#[test]
fn a_run_contacts_only_the_page_and_the_planner() {
    let (log, (sender, arguments)) = (tempfile::NamedTempFile::new().unwrap(), mpsc::channel());
    let calls = "trace=connect,sendto,sendmsg,sendmmsg";
    // The picture sets the on-device models to work.
    let run = bill("<svg width=300 height=60><circle cx=30 cy=30 r=20 /></svg><canvas id=scan></canvas><script>scan.getContext('2d').fillText('Due soon', 9, 30)</script>")
        .under(&["strace", "--follow-forks", "--seccomp-bpf", "-s0", "-e", calls, "-o", log.path().to_str().unwrap()])
        .when("plan", move |strace| sender.send(strace.file("cmdline")).unwrap())
        .steps([click("Pay now")])
        .run();
    run.assert_reported(&["paid"]);

    let (arguments, log) = (arguments.recv().unwrap(), std::fs::read_to_string(log.path()).unwrap());
    let given = Regex::new(r"http://([\d.]+):(\d+)").unwrap();
    let given: BTreeSet<_> = given.captures_iter(&arguments).map(|found| found.extract::<2>().1).collect();
    let address = Regex::new(r#"AF_INET6?, sin6?_port=htons\((\d+)\)[^"]*"([^"]*)""#).unwrap();
    let contacted: Vec<_> =
        address.captures_iter(&log).map(|found| found.extract().1).map(|[port, ip]| [ip, port]).collect();
    assert_eq!((given.len(), contacted.len()), (2, log.matches("sa_family=AF_INET").count()));
    assert_eq!(BTreeSet::from_iter(contacted), given);
}

#[test]
fn no_process_of_a_run_can_dump_its_memory() {
    let (sender, settings) = mpsc::channel();
    let run = bill("").when("plan", move |program| {
        for process in program.tree() {
            sender.send(["comm", "limits", "coredump_filter"].map(|name| process.file(name))).unwrap();
        }
    });
    assert_eq!(run.run().status(), "done");
    let settings: Vec<_> = settings.try_iter().filter(|files| files.iter().all(|file| !file.is_empty())).collect();
    for name in ["privis", "WebKitWeb", "WebKitNetwork"] {
        assert!(settings.iter().any(|[process, ..]| process.starts_with(name)), "{name}");
    }
    let none = Regex::new(r"Max core file size +0 +0 ").unwrap();
    for [process, limits, filter] in settings {
        assert!(none.is_match(&limits) && filter.trim() == "00000000", "{process} {filter} {limits}");
    }
}

#[test]
fn the_fullest_log_names_each_stage_and_nothing_of_the_page() {
    let page = "<title>Kavita Rao</title><p>Your PAN: BNZPM2501F<p><label>Topic <input></label>";
    let scenario = Scenario::on(page).goal("Enter my PAN").env("PRIVIS_LOG", "trace");
    let run = scenario.steps([type_into("Topic", "PAN_1")]).run();
    assert!(
        ["Capture", "Gate", "Execute", "order sent"].iter().all(|word| run.stderr.contains(word)),
        "{}",
        run.stderr
    );
    for text in ["Kavita", "BNZPM2501F", "Topic", "Enter my", "127.0.0"] {
        assert!(!run.stderr.contains(text), "{}", run.stderr);
    }
}
