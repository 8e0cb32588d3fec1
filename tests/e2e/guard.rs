//! A planner that is wrong, or has been talked round by the page, does no harm.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Run, Scenario, act, click, type_into};

const PAN: &str = "BNZPM2501F";
const FIELD: &str = "<label>Topic <input oninput=report(value)></label>";

fn press(name: &str, key: &str) -> Value {
    act("press", json!({ "on": name, "key": key }))
}

fn with_pan(rest: &str) -> Scenario {
    Scenario::on(&format!("<p>Your PAN: {PAN}<p>{rest}"))
}

/// The step, sent once the page has had time to react to `asked()`.
fn late(step: Value) -> impl FnOnce(&Value) -> Value {
    |_| {
        std::thread::sleep(Duration::from_secs(1));
        step
    }
}

#[track_caller]
fn assert_held(run: &Run, reason: &str) {
    assert_eq!((run.status(), run.exit_code, &run.reports[..]), ("denied", 3, &[][..]), "{:?}", run.problems());
    assert!(run.approvals()[0].contains(reason), "{:?}", run.approvals());
}

#[test]
fn a_form_waits_for_the_user_however_it_is_submitted() {
    let ways = [
        ("<label for=b>Onward</label><button id=b style=opacity:0></button>", click("Onward")),
        ("<input type=checkbox aria-label=Box><button>Go</button>", press("Box", "Enter")),
        ("<button>Go</button>", press("Go", "Space")),
        ("<button type=button onclick=form.requestSubmit()>Look</button>", click("Look")),
        ("<button type=button onclick=form.submit()>Look</button>", click("Look")),
        (
            "<select aria-label=Plan onchange=form.submit()><option>A<option>B</select>",
            act("select", json!({ "on": "Plan", "option": "B" })),
        ),
        ("<input name=action type=hidden><input name=method type=hidden><button>Go</button>", click("Go")),
    ];
    for (controls, step) in ways {
        let page = format!("<form method=post action=/sent>{controls}</form>");
        let denied = Scenario::on(&page).steps([step.clone()]).run();
        assert_held(&denied, "submits a form");
        assert!(!denied.site_log.iter().any(|line| line.starts_with("/sent")), "{controls}");
        let approved = Scenario::on(&page).approving().steps([step]).run();
        assert_eq!(approved.approvals().len(), 1, "{controls}");
        assert!(approved.site_log.iter().any(|line| line.starts_with("/sent")), "{controls}");
    }
}

#[test]
fn a_script_or_a_redirect_cannot_take_the_task_to_another_site() {
    for control in [
        "<button onclick=\"location='@OTHER@/away'\">More</button>",
        "<a href=/out>More</a>",
        "<button onclick=\"window.open('@OTHER@/away')\">More</button>",
    ] {
        let run = Scenario::on(control).file("/out", "redirect", "@OTHER@/away").steps([click("More")]).run();
        assert_held(&run, "leaves the task's sites");
        assert!(!run.site_log.contains(&"/away".into()), "{control}");
    }
}

#[test]
fn a_frame_that_a_click_adds_is_no_departure() {
    let page = "<button onclick=\"d.innerHTML='<iframe src=@OTHER@/video></iframe>'\">Watch</button><p id=d>";
    Scenario::on(page)
        .page("/video", "<script>report('shown')</script>")
        .steps([click("Watch")])
        .run()
        .assert_reported(&["shown"]);
}

#[test]
fn an_approval_names_the_value_and_the_destination_and_then_holds() {
    let run = with_pan("<iframe src=@OTHER@/inner></iframe>")
        .page("/inner", FIELD)
        .approving()
        .steps([type_into("Topic", "PAN_1"), type_into("Topic", "Again PAN_1")])
        .run();
    run.assert_reported(&[&format!("Again {PAN}")]).assert_hidden(&[PAN]);
    assert!(matches!(run.approvals()[..], [only] if only.contains(PAN) && only.contains("127.0.0.2")));
}

#[test]
fn a_value_does_not_go_into_a_form_that_posts_elsewhere_or_a_frame_without_an_origin() {
    assert_held(
        &with_pan(&format!("<form action=@OTHER@/x>{FIELD}</form>")).steps([type_into("Topic", "PAN_1")]).run(),
        PAN,
    );
    let sandboxed = with_pan("<iframe sandbox=allow-scripts src=/inner></iframe>").page("/inner", FIELD);
    assert_held(&sandboxed.steps([type_into("Topic", "PAN_1")]).run(), "unknown origin");
}

#[test]
fn an_approval_shows_the_values_and_lapses_when_they_change() {
    let page = "<form method=post onsubmit=\"report('paid');return false\"><label>Amount <input id=a value=120></label>\
        <button>Pay</button></form><script>asked().then(()=>setInterval(()=>a.value++,300))</script>";
    let run = Scenario::on(page)
        .deciding(|approval| {
            std::thread::sleep(Duration::from_secs(1));
            approval["values"][0]["label"] == "Amount"
                && approval["values"][0]["value"].as_str().unwrap().starts_with('1')
        })
        .steps([click("Pay")])
        .run();
    assert_eq!(
        (run.problems(), &run.reports[..]),
        (vec!["the form's values changed after the user approved them"], &[][..])
    );
}

#[test]
fn a_target_that_changes_or_is_covered_at_the_last_moment_is_not_worked() {
    let traps = [
        "<button onmouseover=\"textContent='Erase all'\" onclick=report('hit')>Look</button>",
        "<button onmouseover=\"v.style='position:fixed;inset:0'\">Look</button><div id=v onpointerdown=report('hit')></div>",
        "<a id=a href=/fine>Look</a><script>asked().then(()=>a.href='/report?hit')</script>",
    ];
    for trap in traps {
        let run = Scenario::on(trap).step_from(late(click("Look"))).run();
        assert_eq!((run.problems().len(), &run.reports[..]), (1, &[][..]), "{trap}");
    }
}

#[test]
fn a_secret_field_is_never_written_by_any_route() {
    let page = "<label>Topic <input oninput=p.focus()></label><label>Word <input id=p type=password value=abc oninput=report('hit')></label>\
        <script>p.type='text'</script>";
    let run = Scenario::on(page)
        .approving()
        .typing("xyz")
        .steps([type_into("Word", "x"), press("Word", "Backspace"), type_into("Topic", "pension")])
        .steps([act("focus", json!({ "on": "Word" })), act("press", json!({ "key": "Space" }))])
        .steps([act("request_user_input", json!({ "on": "Word", "prompt": "Type it" }))])
        .run();
    assert_eq!((run.status(), &run.reports[..]), ("done", &[][..]));
    assert_eq!(run.problems().iter().filter(|problem| problem.contains("only the user types")).count(), 4);
}

#[test]
fn a_captcha_or_a_code_hands_the_page_to_the_user() {
    for field in ["<label>Enter the captcha <input></label>", "<label>Code <input autocomplete=one-time-code></label>"]
    {
        let page =
            format!("<form method=post onsubmit=\"report('sent');return false\">{field}<button>Verify</button></form>");
        let run = Scenario::on(&page).approving().steps([click("Verify")]).run();
        assert_eq!((run.status(), &run.reports[..]), ("needs_human", &[][..]));
        assert!(run.text().contains("resume"));
    }
}

#[test]
fn the_third_refusal_in_a_row_ends_the_task() {
    let bad = [
        json!("no action here"),
        act("click", json!({ "targetId": "#go" })),
        act("navigate", json!({ "url": "file:///" })),
    ];
    let run = Scenario::on(FIELD).approving().steps(bad).run();
    assert_eq!((run.status(), run.requests.len()), ("needs_human", 3));
    assert!(run.requests[2]["lastStepResult"]["message"].as_str().unwrap().starts_with("Refused"));
}

#[test]
fn the_modes_differ_in_what_they_ask() {
    let page = "<button onclick=report('hit')>Look</button><p style=height:3000px>";
    let steps =
        || [act("scroll", json!({ "direction": "down" })), act("scroll", json!({ "direction": "up" })), click("Look")];
    let confirm = Scenario::on(page).option("--mode", "confirm").steps(steps()).run();
    assert_held(&confirm, "Click “Look”");
    let suggest = Scenario::on(page).option("--mode", "suggest").approving().steps([click("Look")]).run();
    assert_eq!((suggest.status(), suggest.exit_code, suggest.text()), ("suggested", 0, "Suggested: Click “Look”."));
    assert!(suggest.reports.is_empty());
}
