//! Things that a person gets past without a thought.

use serde_json::json;

use crate::harness::{Scenario, act, click, element, type_into};

const BUTTON: &str = "<button onclick=report('ok')>Show details</button>";

#[test]
fn printing_and_a_locked_picture_hold_nothing_up() {
    let page = format!(
        "<body onload=print()><img src=/logo width=80 height=40><button onclick=print()>Receipt</button>{BUTTON}"
    );
    let run = Scenario::on(&page).file("/logo", "locked", "").steps([click("Receipt"), click("Show details")]).run();
    assert!(run.assert_reported(&["ok"]).sent_text().contains("Nothing was printed"));
}

#[test]
fn a_page_that_wants_a_password_is_handed_to_the_user() {
    let site = || Scenario::on("<a href=/staff>Circulars</a>").file("/staff", "locked", "");
    for run in [site().steps([click("Circulars")]).run(), site().at("/staff").run()] {
        assert_eq!(run.status(), "needs_human");
        assert!(run.text().contains("sign in"), "{}", run.text());
    }
}

#[test]
fn a_button_whose_text_is_replaced_under_the_pointer_is_clicked_once() {
    let page = "<button onmousedown=\"textContent='Show details'\" onclick=report('ok')>Show details</button>";
    assert_eq!(Scenario::on(page).steps([click("Show details")]).run().reports, ["ok"]);
}

#[test]
fn a_name_may_count_down_or_take_in_its_suggestions() {
    let page = "<label>Payee <input onfocus=\"s.textContent='Water board'\" oninput=\"s.textContent=value+'…'\" \
        onchange=report(value)><div id=s></div></label><button id=b onclick=report('ok')>Stay (900)</button>\
        <script>n=900;asked().then(()=>setInterval(()=>b.textContent=`Stay (${--n})`,40))</script>";
    let run = Scenario::on(page).steps([type_into("Payee", "Vintage hardware"), click("Stay")]).run();
    assert_eq!(run.assert_reported(&["Vintage hardware", "ok"]).problems(), [""; 0]);
}

#[test]
fn the_planner_is_told_when_only_part_of_its_text_went_in() {
    let page = "<label>Topic <input oninput='disabled=true'></label>";
    let run = Scenario::on(page).steps([type_into("Topic", "pension")]).run();
    assert!(run.problems()[0].contains("may hold the first part"), "{:?}", run.problems());
}

#[test]
fn find_reaches_a_frame_far_down_and_its_editor_takes_text() {
    let editor = "<script>document.designMode='on';addEventListener('input',()=>report(document.body.innerText.trim()))</script>";
    (Scenario::on("<p>Rules<p style=margin-top:4000px><iframe src=@OTHER@/rules></iframe><iframe title=Remarks src=/editor></iframe>"))
        .page("/rules", "<p style=margin-top:3000px>Closing words")
        .page("/editor", editor)
        .steps([act("find", json!({"text": "closing words"}))])
        .step_from(|request| {
            element(request, "Closing words");
            type_into("Remarks", "pension")
        })
        .run()
        .assert_reported(&["pension"]);
}

#[test]
fn any_option_can_be_chosen_even_one_of_two_alike() {
    let branches: String = (0..1200).map(|n| format!("<option>Branch {n}")).collect();
    let page = format!(
        "<label>Branch <select onchange=report(value)>{branches}</select></label><label>District <select onchange=report(value)>\
         <option>Choose<optgroup label=East><option value=e>Bilaspur<option>Korba</optgroup><optgroup label=North><option value=n>Bilaspur</select></label>"
    );
    let choose = |on, option| act("select", json!({"on": on, "option": option}));
    let run = Scenario::on(&page)
        .steps([json!([choose("Branch", "Branch 1199"), choose("District", "Bilaspur (North)")])])
        .run();
    let request = &run.assert_reported(&["Branch 1199", "n"]).requests[0];
    assert_eq!(element(request, "Branch")["states"], json!(["more-options"]));
    assert_eq!(
        element(request, "District")["optionGroups"],
        json!([{"name": "East", "first": 1}, {"name": "North", "first": 3}])
    );
}

#[test]
fn a_zone_that_only_takes_drops_gets_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deed.txt");
    std::fs::write(&file, "twelve bytes").unwrap();
    let page = "<div style=padding:60px ondragover='return false' \
        ondrop='event.dataTransfer.files[0].text().then(report);return false'>Drop it here</div>";
    (Scenario::on(page).typing(file.to_str().unwrap()).approving())
        .steps([act("upload", json!({"on": "Drop it"}))])
        .run()
        .assert_reported(&["twelve bytes"]);
}
