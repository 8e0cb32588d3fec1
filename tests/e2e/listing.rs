//! The states that the listing gives, and what it leaves out.

use serde_json::{Value, json};

use crate::harness::{Scenario, click, element};
use crate::leaks::{EMAIL, MAILBOX, NAME, PAN, PHONE, check, page};

fn listed(page: &str) -> Value {
    Scenario::on(page).run().requests.remove(0)
}

#[test]
fn states_are_told_and_class_names_are_no_names() {
    let request = listed(
        "<nav><a href=/a class=active>Inbox</a> <a href=/b>Sent</a></nav><button aria-pressed=true>Bold</button>\
         <table><tr class='message unread'><td><a href=/1>Minutes</a><tr class=message><td><a href=/2>Agenda</a></table>\
         <button class='svelte-1x spacer inner'>&nbsp;</button><button class='svelte-1x btnClose'>&nbsp;</button>\
         <div aria-label=Wide style=width:200px;overflow:auto><p style=width:900px>Columns</div>",
    );
    let expected = [("Inbox", "current"), ("Bold", "pressed"), ("Minutes", "unread"), ("Wide", "more-right")];
    for (name, state) in expected {
        assert_eq!(element(&request, name)["states"], json!([state]), "{name}");
    }
    assert!(["Sent", "Agenda", "close"].iter().all(|name| element(&request, name)["states"].is_null()));
    assert!(!request["sanitizedContext"].to_string().contains("svelte"));
}

#[test]
fn a_dialog_has_its_own_labels_and_what_lies_behind_it_is_masked_but_not_offered() {
    let body = format!(
        "<label>Mobile <input class=s value={PHONE}></label><p style=margin-top:150px>Chart scale<p style=margin-top:600px><a href=/x>Further down</a>\
         <div style='position:fixed;inset:0;background:#0001'><input placeholder=Payee style=margin:230px+24px></div>"
    );
    let run = check(page(&body.replace("=margin:230px+24px", "='margin:230px 24px'")), &[PHONE], &[]);
    let elements = run.requests[0]["sanitizedContext"]["elements"].as_array().unwrap();
    let controls: Vec<_> =
        elements.iter().filter(|element| element["role"] != "text").map(|element| &element["name"]).collect();
    assert_eq!(controls, ["Payee"]);
}

#[test]
fn suggestions_headings_and_the_browsers_message_are_sent_without_their_values() {
    let body = format!(
        "<form><label>Topic <input list=l></label><datalist id=l><option value='Water board'><option value='{EMAIL}'></datalist>\
         <label>Scheme <select><optgroup label='Schemes of {NAME}'><option>Crop cover</select></label>\
         <label>Batch <input id=b></label><button>Continue</button></form><script>b.setCustomValidity('No batch for PAN {PAN}')</script>"
    );
    let kept = ["Water board", "Schemes of NAME_1", "No batch for PAN PAN_1"];
    let run = check(page(&body).approving().steps([click("Continue")]), &[MAILBOX, "Bhandarkar", PAN], &kept);
    assert!(element(&run.requests[0], "Batch")["problem"].is_null(), "a field is not wrong before it has been tried");
}

#[test]
fn a_page_is_looked_at_once_it_has_drawn() {
    for waiting in ["", "Loading…", "<div class=spinner style=height:20px></div><p>Orders"] {
        let page = format!(
            "<div id=app>{waiting}</div><script>setTimeout(()=>app.innerHTML='<p>Ready at last',1500)</script>"
        );
        element(&listed(&page), "Ready at last");
    }
}

#[test]
fn twins_go_by_their_card_a_mail_link_by_its_address_and_no_context_tells_what_a_line_hides() {
    let card = |title| format!("<article><h3>{title}</h3><div><p>In stock</p><button>Add</button></div></article>");
    let home =
        |street, town| format!("<div><address>{street}<br>{town}<br>422005</address><button>Ship here</button></div>");
    let body =
        [card("Kettle"), card("Ladle"), home("14 Temple Street", "Nashik"), home("9 Canal Road", "Sinnar")].concat();
    let scenario = page(&format!(
        "<a href=mailto:{EMAIL}>Sender</a>{body}<form method=post style=margin-top:800px><button>Place order</button></form>"
    ));
    let kept = ["EMAIL_1 (Sender)", "Ladle · In stock", "Place order"];
    check(scenario, &[MAILBOX, "Nashik", "Sinnar"], &kept);
}
