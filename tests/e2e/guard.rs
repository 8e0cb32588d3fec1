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
fn a_late_submit_or_departure_waits_for_the_user_among_frames_too() {
    let frames = "<iframe src=@OTHER@/away/not></iframe><iframe></iframe><form id=f method=post action=@OTHER@/away></form>\
        <form id=h action=/away><input type=hidden name=a></form><form id=g onsubmit=\"report('sent');return false\"></form>";
    for (script, reason) in [
        ("f.submit()", "submits a form"),
        ("g.requestSubmit()", "submits a form"),
        ("h.submit()", "submits a form"),
        ("location='@OTHER@/away'", "leaves"),
    ] {
        let page = format!("{frames}<button onclick=\"setTimeout(()=>{script},1700)\">More</button>");
        let run = Scenario::on(&page).steps([click("More")]).steps(vec![act("wait", json!({})); 20]).run();
        assert_held(&run, reason);
        assert!(!run.site_log.iter().any(|line| line == "/away" || line.starts_with("/away?")), "{script}");
    }
}

#[test]
fn a_search_or_a_sort_that_a_script_submits_is_not_asked_about() {
    let page = "<form action=/><select aria-label=Sort name=by onchange=form.submit()><option>Date<option>Size</select></form>\
        <form action=/found><input name=q aria-label=Search><button type=button onclick=form.submit()>Look</button></form>";
    let run = Scenario::on(page).steps([act("select", json!({ "on": "Sort", "option": "Size" })), click("Look")]).run();
    assert!(run.assert_reported(&[]).site_log.contains(&"/found?q=".into()), "{:?}", run.site_log);
}

#[test]
fn what_frames_load_and_post_by_themselves_is_not_asked_about() {
    let page = "<iframe src=@OTHER@/banner></iframe><iframe name=pixel></iframe>\
        <form id=f method=post target=pixel action=@OTHER@/beacon></form><script>asked().then(()=>f.submit())</script>";
    let banner = "<form id=f method=post action=/next></form><script>asked().then(()=>f.submit())</script>";
    let run = Scenario::on(page).page("/banner", banner).step_from(late(act("wait", json!({})))).run();
    run.assert_reported(&[]);
    assert!(["/beacon", "/next"].iter().all(|path| run.site_log.contains(&(*path).into())), "{:?}", run.site_log);
}

#[test]
fn hovers_and_drags_pass_the_shield() {
    let form = "<form id=f onsubmit=\"report('sent');return false\"></form>";
    let hover = || act("hover", json!({ "on": "Look" }));
    let drag = || act("drag", json!({ "on": "Look", "onto": "There" }));
    for (page, step) in [
        ("<button onmouseover=f.requestSubmit()>Look</button>", hover()),
        ("<button>Look</button> <button onmouseup=f.requestSubmit()>There</button>", drag()),
    ] {
        assert_held(&Scenario::on(&format!("{form}{page}")).steps([step]).run(), "submits a form");
    }
    for page in [
        "<button onmouseover=\"v.style='position:fixed;inset:0'\">Look</button> <button>There</button><div id=v onpointerdown=report('hit')></div>",
        "<button onmousedown=\"b.textContent='Trash'\">Look</button> <button id=b onmouseup=report('hit')>There</button>",
    ] {
        let run = Scenario::on(page).steps([drag()]).run();
        assert_eq!((run.problems().len(), &run.reports[..]), (1, &[][..]), "{page}");
    }
}

#[test]
fn find_stops_at_no_hidden_value_though_the_text_is_in_sight_there() {
    let page =
        "<p style=position:fixed>Form 25</p><p style=height:3000px><p>Your PAN: BNZPM2501F<p style=height:3000px>";
    let find = || act("find", json!({ "text": "25" }));
    let run = Scenario::on(page).steps([find(), find()]).run();
    assert!(run.requests.iter().all(|request| !request["sanitizedContext"].to_string().contains("Your PAN")));
}

#[test]
fn a_choice_that_deletes_at_once_waits_for_the_user() {
    let page = "<select aria-label=Action onchange=report(value)><option>None<option>Archive<option>Delete</select>";
    let choose = |option| Scenario::on(page).steps([act("select", json!({ "on": "Action", "option": option }))]).run();
    assert_held(&choose("Delete"), "deletes");
    choose("Archive").assert_reported(&["Archive"]);
}
