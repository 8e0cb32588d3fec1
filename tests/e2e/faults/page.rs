//! The page dies, stalls, leaves or nags.

use std::sync::Mutex;

use super::bill;
use crate::harness::{Process, Run, Scenario, click};

const ENDED: &str = "closed or its process ended";
const STALLED: &str = "does not answer";
/// Animations stand still from the reading of a page until its snapshot is verified.
const REPORTS_ITS_READING: &str = "<script>const fade = pay.animate({opacity: [1, 0.99]}, 1e9), spin = new MessageChannel();\
    spin.port1.onmessage = () => fade.playbackRate ? spin.port2.postMessage(0) : report('read'); spin.port2.postMessage(0)</script>";

/// A run for each stage, with the payments that it may make. Detection and the gate work on a copy of the page, so
/// the gate's question, which a missing model raises, stands for both.
fn struck_at_each_stage(strike: fn(Process)) -> Vec<(Run, usize)> {
    let no_models = tempfile::tempdir().unwrap();
    let stages = [
        ("loading", "<script>report('loading')</script>", 0),
        ("read", REPORTS_ITS_READING, 0),
        ("send", "", 0),
        ("plan", "", 0),
        ("action", "", 0),
        ("paid", "", 1),
    ];
    let run = |(cue, script, payments)| {
        let scenario = bill(script).when(cue, strike).steps([click("Pay now")]);
        let models = no_models.path().to_str().unwrap();
        (if cue == "send" { scenario.env("PRIVIS_MODELS", models) } else { scenario }.run(), payments)
    };
    std::thread::scope(|all| {
        stages.map(|stage| all.spawn(move || run(stage))).into_iter().map(|run| run.join().unwrap()).collect()
    })
}

#[test]
fn its_process_is_killed_at_each_stage() {
    for (run, payments) in struck_at_each_stage(|program| program.page().signal(libc::SIGKILL)) {
        run.assert_failed(ENDED, payments);
    }
}

/// A stopped process is a script that never yields, at a moment of our choice and at no cost to the other tests.
#[test]
#[ignore = "run by `make test-slow`"]
fn its_process_stalls_at_each_stage() {
    static STOPPED: Mutex<Vec<Process>> = Mutex::new(Vec::new());
    let runs = struck_at_each_stage(|program| {
        let page = program.page();
        page.signal(libc::SIGSTOP);
        STOPPED.lock().unwrap().push(page);
    });
    let left =
        STOPPED.lock().unwrap().clone().into_iter().filter(|page| page.file("stat").contains("(WebKitWebProces) T"));
    left.for_each(|page| page.signal(libc::SIGKILL));
    for (run, payments) in runs {
        run.assert_failed(STALLED, payments);
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_click_whose_script_never_yields_is_not_called_undone() {
    let run =
        bill("<script>pay.onclick = () => { report('paid'); for (;;); }</script>").steps([click("Pay now")]).run();
    assert!(run.assert_failed(STALLED, 1).problems()[0].contains("may have taken effect"), "{:?}", run.problems());
}

#[test]
fn a_click_that_a_busy_page_takes_late_is_made_once() {
    let busy =
        "<script>pay.onmouseover = () => { for (const until = Date.now() + 2500; Date.now() < until;); }</script>";
    let run = bill(busy).steps([click("Pay now")]).run();
    assert_eq!((run.assert_sound().status(), run.payments()), ("done", 1));
}

#[test]
fn its_process_is_killed_while_its_question_waits() {
    let asks = "<button onclick=\"confirm('Sure?') && report('paid')\">Details</button>";
    let run = bill(asks).when("action", |program| program.page().signal(libc::SIGKILL)).steps([click("Details")]).run();
    assert!(run.assert_failed(ENDED, 0).approvals()[0].contains("Sure?"));
}

/// The script runs at the cue, and whoever gave the cue waits until the page has reported `done`.
fn interrupted(cue: &'static str, script: &str) -> Scenario {
    let ((go, went), (finish, finished)) = (std::sync::mpsc::channel(), std::sync::mpsc::channel());
    let patience = std::time::Duration::from_secs(100);
    bill(&format!(
        "<script>onload = () => setTimeout(async () => {{ await fetch('/report?wait'); {script} }})</script>"
    ))
    .when("wait", move |_| went.recv_timeout(patience).unwrap())
    .when("done", move |_| finish.send(()).unwrap())
    .when(cue, move |_| go.send(()).map(|()| finished.recv_timeout(patience).unwrap()).unwrap())
    .steps([click("Pay now")])
}

#[test]
fn it_navigates_to_its_twin_during_a_request_or_an_approval() {
    for cue in ["plan", "action"] {
        let twin = format!("{}<script>report('done')</script>", super::BILL);
        let run = interrupted(cue, "location = '/twin'").page("/twin", &twin).run();
        assert_eq!((run.assert_sound().problems(), run.payments()), (vec!["the target is no longer on the page"], 0));
        assert!(run.requests[1]["sanitizedContext"]["url"].as_str().unwrap().ends_with("/twin"));
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn it_closes_itself_during_a_request_an_approval_or_an_action() {
    for cue in ["plan", "action"] {
        interrupted(cue, "close(); report('done')").run().assert_failed(ENDED, 0);
    }
    let closes = "<script>pay.onclick = () => { report('paid'); close() }</script>";
    bill(closes).steps([click("Pay now")]).run().assert_failed(ENDED, 1);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn it_opens_dialogs_without_end() {
    const NAGS: &str = "keeps opening dialogs";
    bill("<script>for (;;) alert('BNZPM2501F')</script>").run().assert_failed(NAGS, 0);
    let asks = "<script>pay.onclick = () => { report('paid'); for (;;) confirm('Again?') }</script>";
    assert_eq!(bill(asks).steps([click("Pay now")]).run().assert_failed(NAGS, 1).approvals().len(), 1 + 50);
    interrupted("action", "for (let n = 0; ; n++) { if (n == 40) report('done'); alert('BNZPM2501F') }")
        .run()
        .assert_failed(NAGS, 0);
}

#[test]
fn an_approval_is_withdrawn_with_its_page_and_a_late_yes_does_nothing() {
    let run = bill("")
        .when("action", |program| program.page().signal(libc::SIGKILL))
        .deciding(|_| {
            std::thread::sleep(std::time::Duration::from_secs(2));
            true
        })
        .steps([click("Pay now")])
        .run();
    assert!(run.assert_failed(ENDED, 0).events.iter().any(|event| event["event"] == "withdrawn"));
}
