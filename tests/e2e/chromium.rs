//! The second engine, through an installed Chromium. `make test-chromium` runs the other tests of commands on it too.

use std::collections::BTreeSet;
use std::sync::mpsc;

use regex::Regex;
use serde_json::json;

use crate::harness::{Process, Scenario, act, click, type_into};

const PAN: &str = "BNZPM2501F";

fn on_chromium(page: &str) -> Scenario {
    Scenario::on(page).option("--engine", "chromium")
}

fn browser_of(program: Process) -> Process {
    program.tree().into_iter().find(|process| process.file("cmdline").contains("--remote-debugging-pipe")).unwrap()
}

#[test]
fn a_frame_in_another_process_is_hidden_and_worked_with_trusted_input() {
    let page = "<h1>Your account</h1><iframe id=inner width=700 height=300></iframe>\
        <script>inner.src = `http://localhost:${location.port}/inner`</script>";
    let inner = format!(
        "<p>Your PAN: <span style=color:magenta>{PAN}</span><p><label>Topic <input id=topic></label>\
         <button onclick='report(`${{event.isTrusted}} ${{topic.value}} ${{typeof privisPost}}`)'>Look</button>"
    );
    let run =
        on_chromium(page).page("/inner", &inner).approving().steps([type_into("Topic", "PAN_1"), click("Look")]).run();
    run.assert_hidden(&[PAN]).assert_reported(&[&format!("true {PAN} undefined")]);
    assert!(!run.picture(0).pixels().any(|pixel| pixel[0].min(pixel[2]).saturating_sub(pixel[1]) > 127));
}

#[test]
fn a_form_that_a_script_sends_waits_for_the_user_also_in_a_new_tab() {
    for target in ["_self", "_blank"] {
        let page = format!(
            "<form id=f method=post action=/sent target={target}></form><button onclick=f.submit()>Look</button>"
        );
        for is_approved in [false, true] {
            let run =
                on_chromium(&page).page("/sent", "Sent").deciding(move |_| is_approved).steps([click("Look")]).run();
            let sent = run.site_log.iter().filter(|line| line.starts_with("/sent")).count();
            assert_eq!((run.approvals().len(), sent), (1, usize::from(is_approved)), "{target}");
        }
    }
}

#[test]
fn neither_a_foreign_frame_nor_a_feigned_control_click_leaves_the_site_unasked() {
    let feigned = "<a id=a href=@OTHER@/away></a><button onclick=\"a.dispatchEvent(new MouseEvent('click',{ctrlKey:true}))\">Look</button>";
    for page in [feigned, "<iframe src=@OTHER@/inner></iframe>"] {
        let inner = "<button onclick=\"top.location='/away'\">Look</button>";
        let run = on_chromium(page)
            .page("/inner", inner)
            .deciding(|_| false)
            .steps([click("Look"), act("wait", json!({}))])
            .run();
        assert_eq!((run.approvals().len(), run.site_log.contains(&"/away".into())), (1, false), "{page}");
    }
}

#[test]
fn going_back_in_a_frame_alone_leaves_the_page_readable() {
    let back = act("back", json!({}));
    let run = on_chromium("<iframe src=/first></iframe>")
        .page("/first", "<a href=/second>Notices</a>")
        .page("/second", "Herons");
    let run = run.steps([click("Notices"), act("navigate", json!({ "url": "/second" })), back.clone(), back]).run();
    assert!(run.assert_reported(&[]).requests[4]["sanitizedContext"].to_string().contains("Notices"));
}

#[test]
fn it_contacts_only_the_page_and_the_planner_and_listens_on_no_port() {
    let (log, (sender, arguments)) = (tempfile::NamedTempFile::new().unwrap(), mpsc::channel());
    let calls = "trace=connect,sendto,sendmsg,sendmmsg,bind";
    let run = on_chromium("<label>Email <input type=email></label><button onclick=report('seen')>Look</button>")
        .under(&["strace", "--follow-forks", "--seccomp-bpf", "-s0", "-e", calls, "-o", log.path().to_str().unwrap()])
        .when("plan", move |strace| sender.send(strace.file("cmdline")).unwrap())
        .steps([click("Look")])
        .run();
    run.assert_reported(&["seen"]);

    let (arguments, log) = (arguments.recv().unwrap(), std::fs::read_to_string(log.path()).unwrap());
    let given = Regex::new(r"http://([\d.]+):(\d+)").unwrap();
    let given: BTreeSet<_> = given.captures_iter(&arguments).map(|found| found.extract::<2>().1).collect();
    let address = Regex::new(r#"AF_INET6?, sin6?_port=htons\((\d+)\)[^"]*"([^"]*)""#).unwrap();
    let contacted = address.captures_iter(&log).map(|found| found.extract().1).map(|[port, ip]| [ip, port]);
    // Chromium asks the kernel whether it has an IPv6 route by connecting a datagram socket, on which it sends nothing.
    let route_check = ["2001:4860:4860::8888", "443"];
    assert_eq!(BTreeSet::from_iter(contacted.filter(|address| *address != route_check)), given);
}

#[test]
fn a_browser_that_is_killed_is_named_and_leaves_no_profile() {
    let (sender, arguments) = mpsc::channel();
    let kill = move |program| {
        sender.send(browser_of(program).file("cmdline")).unwrap();
        browser_of(program).signal(libc::SIGKILL);
    };
    let run =
        on_chromium("<button onclick=report('seen')>Look</button>").when("plan", kill).steps([click("Look")]).run();
    assert!(
        run.status() == "failed" && run.text().contains("browser that shows the pages was closed"),
        "{}",
        run.text()
    );
    let arguments = arguments.recv().unwrap();
    let profile = Regex::new(r"--user-data-dir=([^\x00 ]+)").unwrap().captures(&arguments).unwrap();
    assert!(run.reports.is_empty() && !std::path::Path::new(&profile[1]).exists());
}

#[test]
fn a_browser_that_is_missing_or_ends_at_once_is_named() {
    for (program, cause) in [("/no/such/browser", "/no/such/browser is no program"), ("false", "could not start")] {
        let run = on_chromium("Hello").env("PRIVIS_BROWSER", program).run();
        assert!(run.status() == "failed" && run.text().contains(cause) && run.requests.is_empty(), "{}", run.text());
    }
}
