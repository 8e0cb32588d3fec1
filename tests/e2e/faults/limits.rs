//! Pages and replies past each limit. The harness caps a run's time, and a watchdog its memory.

use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::bill;
use crate::harness::{Process, Run, Scenario, click};

/// For the program and WebKit's processes together, with shared libraries counted in each.
const MOST_MIB: u64 = 2048;

fn capped(scenario: Scenario) -> Run {
    let (sender, readings) = mpsc::channel();
    let watch = move |program: Process| {
        while program.resident_mib().is_some() {
            let tree = program.tree();
            let used: u64 = tree.iter().filter_map(|process| process.resident_mib()).sum();
            if used > MOST_MIB {
                eprintln!("killed at {used} MiB");
                tree.iter().for_each(|process| process.signal(libc::SIGKILL));
            }
            sender.send(used).ok();
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    let run = scenario.when("start", |program| drop(std::thread::spawn(move || watch(program)))).run();
    let peak = readings.try_iter().max().unwrap();
    println!("{peak} MiB at most; {}", run.events[0]);
    assert!((100..=MOST_MIB).contains(&peak));
    run
}

/// The script makes a page that is too much to read, and puts `late` beyond the limit. Vision must hide its value.
fn assert_left_to_vision(script: &str) {
    let late = "const late = document.createElement('p'); late.textContent = 'PAN: AKLPV4821R';\
        late.style = 'position:fixed; left:600px; top:20px; margin:0; font-size:28px; color:red';";
    let run = capped(bill(&format!("<div id=box></div><script>{late}{script}</script>")));
    assert_eq!(run.assert_sound().assert_hidden(&["AKLPV4821R"]).status(), "done");
    let picture = run.picture(0);
    let is_red = |(x, y): (u32, u32)| picture[(x, y)][0] > 230 && picture[(x, y)][1] < 40;
    assert!(!(690..840).flat_map(|x| (20..55).map(move |y| (x, y))).any(is_red));
    assert!(run.requests[0]["redactions"].as_object().unwrap().values().filter_map(|n| n.as_u64()).sum::<u64>() > 2);
}

#[test]
fn too_many_nodes() {
    assert_left_to_vision(
        "box.innerHTML = ('<span>' + '<i></i>'.repeat(300) + '</span>').repeat(200); box.append(late)",
    );
}

#[test]
fn too_deep_a_nesting() {
    assert_left_to_vision(
        "let at = box; for (let n = 0; n < 500; n++) at = at.appendChild(document.createElement('div')); at.append(late)",
    );
}

#[test]
fn too_many_frames() {
    assert_left_to_vision(
        "box.innerHTML = '<iframe style=\"position:fixed; left:600px; top:20px; width:400px; height:50px; border:0\"></iframe>'\
            + '<iframe width=20 height=20></iframe>'.repeat(100);\
        late.style.left = late.style.top = 0; late.style.fontFamily = 'Liberation Sans'; frames[0].document.body.append(late)",
    );
}

#[test]
fn too_large_an_image() {
    assert_left_to_vision(
        "const ink = box.appendChild(Object.assign(document.createElement('canvas'), {width: 8000, height: 8000})).getContext('2d');\
        ink.canvas.style = 'position:fixed; left:600px; top:0; width:800px'; ink.fillStyle = 'red';\
        ink.font = '280px Liberation Sans'; ink.fillText(late.textContent, 0, 460)",
    );
}

#[test]
fn too_much_text_is_refused() {
    // The first list passes the limit on text. The second repeats itself, and passes only that on a reading's size.
    for (lists, option) in [(3, "`${list} ${n} BNZPM2501F `.padEnd(490, 'x')"), (7, r"'\x01'.repeat(490)")] {
        let script = format!(
            "<script>for (let list = 0; list < {lists}; list++) document.body.appendChild(document.createElement('select'))\
                .append(...Array.from({{length: 1000}}, (_, n) => new Option({option})))</script>"
        );
        assert!(capped(bill(&script)).assert_failed("too much text", 0).requests.is_empty());
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_long_text_is_read_around_the_viewport_and_a_long_dialog_is_left_out() {
    let script = "<pre id=log></pre><script>log.textContent = 'Line of a log for BNZPM2501F\\n'.repeat(50000);\
        pay.onclick = () => alert('BNZPM2501F '.repeat(1e6))</script>";
    let run = capped(bill(script).steps([click("Pay now")]));
    assert_eq!(run.assert_sound().requests[1]["lastStepResult"]["message"], "The page showed an alert \"…\"");
    assert!(run.sent_text().contains("Line of a log for PAN_1") && run.sent_text().len() < 100_000);
}

#[test]
fn too_long_a_reply_is_refused() {
    let with_notes = |bytes| json!({"action": {"type": "back"}, "notes": "n".repeat(bytes)}).to_string().into();
    let run = capped(bill("").steps([with_notes(20_001), with_notes(8 << 20), "{\"action\":".repeat(100_000).into()]));
    assert_eq!(run.assert_sound().status(), "needs_human");
    for (problem, cause) in run.problems().iter().zip(["20000 bytes", "longer than 1 MiB", "not a JSON object"]) {
        assert!(problem.contains(cause), "{problem}");
    }
}
