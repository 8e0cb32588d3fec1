//! `append` and `replace` change one passage, and leave the rest.

use serde_json::{Value, json};

use crate::harness::{Run, Scenario, act, element, type_into};

const EMAIL: &str = "ishwari.g@example.org";

fn append(name: &str, text: &str) -> Value {
    act("append", json!({ "on": name, "text": text }))
}

fn replace(name: &str, old: &str, text: &str) -> Value {
    act("replace", json!({ "on": name, "old": old, "text": text }))
}

fn listed<'a>(run: &'a Run, name: &str) -> &'a str {
    element(run.requests.last().unwrap(), name)["value"].as_str().unwrap()
}

#[test]
fn a_draft_is_edited_around_its_hidden_values_and_a_guess_tells_nothing() {
    let page = format!(
        "<label>Message <textarea rows=5 cols=70 onchange=report(value)>🙂 Please renew my pass.\nWrite to {EMAIL} soon.\
         </textarea></label>"
    );
    let run = Scenario::on(&page)
        .steps([
            replace("Message", EMAIL, "x"),
            replace("Message", "nobody.else@example.org", "x"),
            replace("Message", "EMAIL_1 soon", "EMAIL_1 today"),
            replace("Message", "Please renew", "Renew"),
            append("Message", "\nThanks, EMAIL_1.user"),
        ])
        .run();
    assert!(run.requests.iter().all(|request| !request["sanitizedContext"].to_string().contains("ishwari")));
    let history = &run.requests[2]["history"];
    assert!(
        history[0]["result"] == history[1]["result"] && run.problems().len() == 2,
        "{history} {:?}",
        run.problems()
    );
    assert_eq!(run.reports.last().unwrap(), &format!("🙂 Renew my pass.\nWrite to {EMAIL} today.\nThanks, ishwari.g"));
    assert_eq!(listed(&run, "Message"), "🙂 Renew my pass.\nWrite to EMAIL_1 today.\nThanks, EMAIL_1.user");
    assert_eq!(run.requests.last().unwrap()["redactions"]["EMAIL"], 1, "the field is masked");
}

#[test]
fn a_rich_editor_keeps_its_formatting() {
    let page = format!(
        "<div contenteditable aria-label=Notes oninput=\"report(innerHTML.replaceAll('&amp;nbsp;',' '))\">\n\
         <h2>Plan</h2>\n<p>Meet <b>on Monday</b>  at the <i>old</i> gate<span hidden>unseen</span>.</p>\
         <ul><li>Ask <u>{EMAIL}</u> first</li><li>Bring tea</li></ul></div>"
    );
    let run = Scenario::on(&page)
        .steps([
            replace("Notes", "Meet on Monday at the old", "Meet on Friday at the old"),
            replace("Notes", "EMAIL_1 first", "EMAIL_1"),
            replace("Notes", "Bring tea", "Bring green tea"),
            append("Notes", " and cups\nLock up"),
        ])
        .run();
    run.assert_reported(&[]).assert_hidden(&["ishwari"]);
    let html = run.reports.last().unwrap();
    let list = format!("<li>Ask <u>{EMAIL}</u></li><li>Bring green tea and cups</li><li>Lock up</li>");
    for kept in ["<h2>Plan</h2>", "<b>on Friday</b>", "<i>old</i>", &list] {
        assert!(html.contains(kept), "{kept} is not in {html}");
    }
}

#[test]
fn a_one_line_field_keeps_its_hidden_text_and_a_secret_one_is_not_touched() {
    let page = "<label>Remarks <input value='marigold lantern' onchange=report(value)></label>\
        <label>Contact <input type=email maxlength=18 onchange=report(value)></label>\
        <label>Password <input type=password value=plum-Tree7 oninput=report(value)></label>";
    let run = Scenario::on(page)
        .steps([
            append("Password", "x"),
            append("Remarks", ", urgent"),
            replace("Remarks", "urgent", "no hurry"),
            type_into("Contact", "desk@example.com"),
            append("Contact", ".invalid"),
            replace("Contact", ".com", ".org"),
        ])
        .run();
    run.assert_hidden(&["marigold", "plum-Tree7"]);
    let reported = ["marigold lantern, urgent", "marigold lantern, no hurry", "desk@example.com", "desk@example.org"];
    assert_eq!(run.reports, reported);
    assert!(
        matches!(run.problems()[..], [secret, full] if secret.contains("only the user") && full.contains("no room"))
    );
    assert_eq!(listed(&run, "Remarks"), "PRIVATE_1, no hurry");
}
