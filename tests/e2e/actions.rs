//! Harmless work gets done, with real input and without a question.

use serde_json::{Value, json};

use crate::harness::{Scenario, act, click, element, type_into};

const BUTTON: &str = "<button onclick=\"report(event.isTrusted)\">Show details</button>";

fn set(name: &str, value: &str) -> Value {
    act("set", json!({ "on": name, "value": value }))
}

fn bare(kind: &str) -> Value {
    act(kind, json!({}))
}

#[test]
fn clicks_are_trusted_in_nested_foreign_frames_and_shadow_roots() {
    let shadow = format!("<div id=h></div><script>h.attachShadow({{mode:'open'}}).innerHTML=`{BUTTON}`</script>");
    Scenario::on("<div style=height:700px></div><iframe src=@OTHER@/middle style='border:9px solid;padding:20px;width:600px;height:300px'></iframe>")
        .page("/middle", "<iframe src=@SELF@/inner style='transform:scale(.8)'></iframe>")
        .page("/inner", &shadow)
        .steps([click("Show details")])
        .run()
        .assert_reported(&["true"]);
}

#[test]
fn a_frame_inside_a_shadow_root_is_read_and_worked() {
    Scenario::on(
        "<div id=h></div><script>h.attachShadow({mode:'open'}).innerHTML='<iframe src=/inner></iframe>'</script>",
    )
    .page("/inner", BUTTON)
    .steps([click("Show details")])
    .run()
    .assert_reported(&["true"]);
}

#[test]
fn typing_is_key_by_key_and_trusted() {
    let page = "<label>Topic <input value=old onkeydown='keys+=event.isTrusted?event.key:`?`' \
        onchange='report(keys+`|`+value)'></label><script>var keys=''</script>";
    Scenario::on(page).steps([type_into("Topic", "Tax 24-25!")]).run().assert_reported(&["Tax 24-25!|Tax 24-25!"]);
}

#[test]
fn masks_editors_dates_and_other_scripts_take_text() {
    let page = "<label>Reference <input oninput=\"value=value.replace(/\\D/g,'').replace(/(...)(?=.)/g,'$1-')\" id=a></label>\
        <div contenteditable aria-label=Notes id=b><p>old</p></div><label>Visit <input type=date id=c></label>\
        <label>Hour <input type=time id=d></label><label>Topic <textarea id=e>old</textarea></label>\
        <button onclick=\"report([a.value,b.innerText.trim(),c.value,d.value,e.value].join())\">Show</button>";
    let entries =
        [("Reference", "123456"), ("Notes", "new"), ("Visit", "2027-02-03"), ("Hour", "09:30"), ("Topic", "पेंशन\n😀")];
    let fields = entries.map(|(name, text)| json!({ "on": name, "text": text }));
    Scenario::on(page)
        .steps([act("fill", json!({ "fields": fields })), click("Show")])
        .run()
        .assert_reported(&["123-456,new,2027-02-03,09:30,पेंशन\n😀"]);
}

#[test]
fn text_that_a_field_drops_is_reported_as_failed() {
    let run = Scenario::on("<label>Topic <input maxlength=4></label><label>Visit <input type=date></label>")
        .steps([type_into("Topic", "pension"), type_into("Visit", "soon")])
        .run();
    assert_eq!(run.requests[1]["lastStepResult"]["ok"], false);
    assert!(run.requests[2]["lastStepResult"]["message"].as_str().unwrap().contains("YYYY-MM-DD"));
}

#[test]
fn suggestions_that_come_late_are_waited_for() {
    let page = "<input role=combobox aria-label=Station oninput=\"clearTimeout(t);t=setTimeout(()=>l.innerHTML=\
        '<li role=option onclick=report(textContent)>Central junction',200)\"><ul id=l role=listbox></ul><script>var t</script>";
    Scenario::on(page)
        .steps([type_into("Station", "cen"), click("junction")])
        .run()
        .assert_reported(&["Central junction"]);
}

#[test]
fn suggestions_inside_a_label_do_not_stop_the_typing() {
    let page = "<label>Branch <input onkeyup=\"l.innerHTML='<li>'+value+' east'\" \
        oninput=\"value.length>7&&report(value)\"><ul id=l></ul></label>";
    Scenario::on(page).steps([type_into("Branch", "Old town")]).run().assert_reported(&["Old town"]);
}

#[test]
fn a_slow_request_is_waited_for() {
    let page = format!(
        "<button onclick=\"fetch('/slow').then(()=>d.append(t.content))\">Load</button><p id=d><template id=t>{BUTTON}</template>"
    );
    Scenario::on(&page).steps([click("Load"), click("Show details")]).run().assert_reported(&["true"]);
}

#[test]
fn checkboxes_and_sliders_are_set() {
    let page = "<label><input type=checkbox checked onchange=report(checked) style=display:none> Reminders</label>\
        <label>Volume <input type=range onchange=report(value)></label>\
        <div role=slider tabindex=0 aria-label=Speed aria-valuenow=2 style='width:90px;height:20px;background:#ccc' \
        onkeydown=\"report(ariaValueNow=+ariaValueNow+(event.key=='ArrowRight'?1:-1))\"></div>";
    Scenario::on(page)
        .steps([set("Reminders", "false"), set("Reminders", "false"), set("Volume", "70"), set("Speed", "4")])
        .run()
        .assert_reported(&["false", "70", "3", "4"]);
}

#[test]
fn two_clicks_are_no_double_click_but_a_double_click_is() {
    Scenario::on("<p onclick=report(event.detail) ondblclick=report('double')>Folder</p>")
        .steps([click("Folder"), click("Folder"), act("double_click", json!({ "on": "Folder" }))])
        .run()
        .assert_reported(&["1", "1", "1", "2", "double"]);
}

#[test]
fn both_kinds_of_drag_work() {
    let page = "<p draggable=true ondragstart=\"event.dataTransfer.setData('text','card')\">Task card</p>\
        <p ondragover=event.preventDefault() ondrop=\"report(event.dataTransfer.getData('text'))\">Finished column</p>\
        <p style=user-select:none onmousedown='held=true'>Handle</p><p onmouseup='report(held)'>Slot</p><script>var held=false</script>";
    let drag = |from, onto| act("drag", json!({ "on": from, "onto": onto }));
    Scenario::on(page)
        .steps([drag("Task card", "Finished"), drag("Handle", "Slot")])
        .run()
        .assert_reported(&["card", "true"]);
}

#[test]
fn twins_are_told_apart_by_their_rows() {
    let row = |name| format!("<li><span>{name}</span> <button onclick=report('{name}')>Open</button>");
    Scenario::on(&format!("<ul>{}{}</ul>", row("Water"), row("Electricity")))
        .step_from(|request| {
            let elements = request["sanitizedContext"]["elements"].as_array().unwrap();
            let wanted =
                elements.iter().find(|element| element["name"] == "Open" && element["context"] == "Electricity");
            act("click", json!({ "targetId": wanted.unwrap()["id"] }))
        })
        .run()
        .assert_reported(&["Electricity"]);
}

#[test]
fn controls_that_only_have_a_listener_are_listed_by_their_signs() {
    let page = "<style>i{display:inline-block;width:16px;height:16px;background:#555}.heart:hover{cursor:pointer}</style>\
        <p><i class=heart></i> <i class=ornament></i> <i id=knob tabindex=0></i> <a title=Earlier><i></i></a>\
        <p>Tickets <span><b>-</b> 2 <b>+</b></span><pre><b>-</b> <b>+</b></pre>\
        <script>addEventListener('click',({target:t})=>report(t.className||t.id||t.parentNode.title||t.textContent))</script>";
    let click_button = |place: usize| {
        move |request: &serde_json::Value| {
            let elements = request["sanitizedContext"]["elements"].as_array().unwrap();
            let buttons: Vec<_> = elements.iter().filter(|element| element["role"] == "button").collect();
            let names: Vec<_> = buttons.iter().map(|button| &button["name"]).collect();
            assert_eq!(names, ["heart", "", "Earlier", "-", "+"]);
            act("click", json!({ "targetId": buttons[place]["id"] }))
        }
    };
    let run = Scenario::on(page).steps([click("heart"), click("Earlier")]);
    run.step_from(click_button(1)).step_from(click_button(4)).run().assert_reported(&["heart", "Earlier", "knob", "+"]);
}

#[test]
fn the_lines_and_icons_of_a_clickable_row_are_targets_of_their_own() {
    let page = "<style>#row,.pin{cursor:pointer}.pin{display:block;margin:auto;width:40px;height:40px;background:#555}</style>\
        <div id=row style=width:200px><div id=a>Timetable</div><i class=pin id=b></i><div id=c>Route map</div></div>\
        <script>row.addEventListener('click',event=>report(event.target.id))</script>";
    Scenario::on(page)
        .steps([click("Timetable"), click("pin"), click("Route map")])
        .run()
        .assert_reported(&["a", "b", "c"]);
}

#[test]
fn a_part_of_a_clickable_area_is_judged_by_the_whole() {
    let run = Scenario::on("<div onclick=report('gone')><div>Delete account</div><div>for good</div></div>")
        .steps([click("for good")])
        .run();
    assert_eq!((run.status(), run.reports.len()), ("denied", 0));
}

#[test]
fn a_tab_that_is_filled_by_its_link_is_listed_once_and_takes_a_click() {
    let page =
        "<div role=tab aria-selected=false><a href=#fees style=display:block onclick=report('fees')>Fees</a></div>";
    let run = Scenario::on(page).steps([click("Fees")]).run();
    run.assert_reported(&["fees"]);
    assert_eq!(run.requests[0]["sanitizedContext"]["elements"].as_array().unwrap().len(), 1);
    assert_eq!(element(&run.requests[0], "Fees")["role"], "tab");
}

#[test]
fn a_text_area_tells_that_it_has_more_and_scrolls() {
    let page = format!("<textarea aria-label=Terms rows=4 disabled>{}</textarea>", "A clause.\n".repeat(40));
    let run = Scenario::on(&page).steps([act("scroll", json!({ "on": "Terms", "direction": "down" }))]).run();
    assert_eq!(element(&run.requests[0], "Terms")["states"], json!(["disabled", "more-below"]));
    assert_eq!(element(&run.requests[1], "Terms")["states"], json!(["disabled", "more-above", "more-below"]));
}

#[test]
fn a_hidden_value_is_typed_in_either_case_and_its_echo_stays_hidden() {
    let run = Scenario::on("<label>Badge <input onchange='report(o.textContent=value)'></label><p id=o>")
        .goal("Print a badge. Name: Rose Zyxwick")
        .steps([type_into("Badge", "NAME_1.upper"), type_into("Badge", "NAME_1.lower")])
        .run();
    run.assert_reported(&["rose zyxwick"]).assert_hidden(&["Rose", "Zyxwick"]);
    assert_eq!(run.reports[0], "ROSE ZYXWICK");
}

#[test]
fn targets_that_are_zoomed_mapped_far_to_the_side_or_not_yet_ready() {
    let page = "<div style=zoom:1.5;margin:60px><button onclick=report('zoomed')>Show more</button></div>\
        <img usemap=#m width=200 height=80 src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>\">\
        <map name=m><area shape=circle coords=150,40,20 alt='Eastern zone' href=# onclick=report('area')></map>\
        <button id=b disabled onclick=report('ready')>Next page</button>\
        <label>Topic <input readonly onfocus=readOnly=false onchange=report(value)></label>\
        <p style=width:2800px;text-align:right><button onclick=report('far')>Last column</button>\
        <script>asked().then(()=>setTimeout(()=>b.disabled=false,200))</script>";
    Scenario::on(page)
        .steps([click("Next page"), click("Show more"), click("Eastern zone"), type_into("Topic", "tax")])
        .steps([click("Last column")])
        .run()
        .assert_reported(&["ready", "zoomed", "area", "tax", "far"]);
}

#[test]
fn the_task_follows_a_window_that_a_script_opens() {
    Scenario::on("<button onclick=window.open('/next')>Next page</button>")
        .page("/next", "<button onclick=report('there')>Show more</button>")
        .steps([click("Next page"), click("Show more")])
        .run()
        .assert_reported(&["there"]);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_document_that_empties_itself_is_an_empty_page() {
    let run = Scenario::on("<button onclick=document.open()>Show more</button>").steps([click("Show more")]).run();
    assert_eq!((run.status(), &run.requests[1]["sanitizedContext"]["elements"]), ("done", &json!([])));
}

#[test]
fn an_option_that_is_drawn_anew_is_found_again() {
    let page = "<ul id=l role=listbox></ul><script>const draw=()=>l.innerHTML='<li role=option>Goa<li role=option \
        onclick=report(textContent)>Kerala';draw();asked().then(()=>{draw();report('redrawn')})</script>";
    Scenario::on(page)
        .step_from(|_| {
            std::thread::sleep(std::time::Duration::from_secs(1));
            click("Kerala")
        })
        .run()
        .assert_reported(&["redrawn", "Kerala"]);
}

#[test]
fn a_virtual_list_scrolls_in_its_pane() {
    let page = "<div id=p role=list aria-label=Parts style='height:200px;overflow:auto;position:relative'><div id=s \
        style=height:30000px></div></div><script>(p.onscroll=()=>{const n=p.scrollTop/30|0;s.innerHTML=[0,1,2,3,4,5,6].map(i=>\
        `<div onclick=report(${n+i}) style='position:absolute;top:${(n+i)*30}px'>Part ${n+i}</div>`).join('')})()</script>";
    let down = || act("scroll", json!({ "direction": "down" }));
    let run = Scenario::on(page).steps([down(), down(), click("Part 14")]).run();
    run.assert_reported(&["14"]);
    assert_eq!(element(&run.requests[1], "Parts")["states"], json!(["more-above", "more-below"]));
}

#[test]
fn history_and_tabs_are_worked() {
    let run = Scenario::on("<title>First</title><a href=/second>Onward</a> <a href=/third target=_blank>Aside</a>")
        .page("/second", "<title>Second</title><p>Two")
        .page("/third", "<title>Third</title><p>Three")
        .steps([click("Onward"), bare("back"), bare("forward"), bare("back"), click("Aside")])
        .steps([act("switch_tab", json!({ "tabId": "t1" })), act("close_tab", json!({ "tabId": "t1" }))])
        .run();
    let titles: Vec<_> = run.requests.iter().map(|request| &request["sanitizedContext"]["title"]).collect();
    assert_eq!(titles, ["First", "Second", "First", "Second", "First", "Third", "First", "Third"]);
    assert_eq!(run.requests[5]["sanitizedContext"]["tabs"][1]["active"], true);
}

#[test]
fn a_pop_up_that_closes_itself_returns_the_task_to_its_opener() {
    Scenario::on(&format!("<button onclick=\"window.open('/popup')\">Choose</button>{BUTTON}"))
        .page("/popup", "<button onclick=window.close()>Pick this</button>")
        .steps([click("Choose"), click("Pick this"), click("Show details")])
        .run()
        .assert_reported(&["true"]);
}

#[test]
fn a_dead_link_fails_the_step_and_not_the_task() {
    let closed = crate::harness::Server::bind("127.0.0.1").origin.clone();
    let run = Scenario::on(&format!("<a href={closed}>Archive</a>{BUTTON}"))
        .approving()
        .steps([click("Archive"), click("Show details")])
        .run();
    assert_eq!((run.status(), &run.requests[1]["lastStepResult"]["ok"]), ("done", &json!(false)));
    assert_eq!(run.reports, ["true"]);
}

#[test]
fn reading_on_covers_a_long_page_without_a_gap() {
    let page: String = (0..150).map(|n| format!("<p>Clause {n} of the terms.")).collect();
    let run = Scenario::on(&page).steps([bare("read"), bare("read")]).run();
    let sent = run.sent_text();
    assert!(!run.requests[0].to_string().contains("Clause 60 "));
    assert_eq!((0..150).find(|n| !sent.contains(&format!("Clause {n} of"))), None);
}

#[test]
fn find_scrolls_to_text_but_cannot_probe_a_hidden_value() {
    let page = "<p style=height:3000px>Top<p>Refund <b>rules</b> apply<p style=height:3000px><p>PAN: BNZPM2501F<p style=height:900px>";
    let find = |text| act("find", json!({ "text": text }));
    let run = Scenario::on(page).steps([find("BNZP"), find("QQQQ"), find("refund rules")]).run();
    let context = |step: usize| &run.requests[step]["sanitizedContext"];
    assert_eq!(run.requests[1]["lastStepResult"], run.requests[2]["lastStepResult"]);
    assert_eq!((context(1), &run.requests[1]["placeholders"]), (context(0), &json!([])));
    element(&run.requests[3], "Refund rules apply");
}

#[test]
fn the_user_picks_the_file_and_the_planner_learns_only_its_type() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("zq marksheet final.pdf");
    std::fs::write(&file, "%PDF-1.4").unwrap();
    let page =
        "<label>Proof <input type=file onchange=\"o.textContent=files[0].name;report(files[0].size)\"></label><p id=o>";
    let run = Scenario::on(page)
        .approving()
        .typing(file.to_str().unwrap())
        .steps([act("upload", json!({ "on": "Proof" }))])
        .run();
    run.assert_reported(&["8"]).assert_hidden(&["marksheet"]);
    assert!(run.sent_text().contains("application/pdf"));
}

#[test]
fn downloads_are_saved_from_links_and_buttons() {
    let download = |name| act("download", json!({ "on": name }));
    let run = Scenario::on("<a href=/terms.txt>Terms</a> <button onclick=\"location='/data.bin'\">Export</button>")
        .file("/terms.txt", "text/plain", "terms")
        .file("/data.bin", "application/octet-stream", "data")
        .steps([download("Terms"), download("Export")])
        .run();
    assert_eq!(run.problems(), [""; 0]);
    let saved = |name| std::fs::read_to_string(run.home.path().join("Downloads").join(name)).unwrap();
    assert_eq!([saved("terms.txt"), saved("data.bin")], ["terms", "data"]);
}

#[test]
fn the_largest_bill_is_paid_and_the_sum_told_with_no_amount_leaving() {
    let row = |name, due| format!("<tr><td>{name}<td>₹{due}<td><button onclick=report('{name}')>Pay {name}</button>");
    let page = format!(
        "<table><tr><th>Bill<th>Amount due<th>{}{}</table>",
        row("water", "1,240.50"),
        row("power", "18,375.25")
    );
    let compare = |operation| act("compare", json!({ "operation": operation, "operands": ["AMOUNT_1", "AMOUNT_2"] }));
    let run = Scenario::on(&page)
        .approving()
        .steps([
            act("compare", json!({ "operation": "largest", "operands": ["AMOUNT_1", "5000"] })),
            compare("largest"),
        ])
        .step_from(|request| {
            let said = request["lastStepResult"]["message"].as_str().unwrap();
            click(if said.find("AMOUNT_2") < said.find("AMOUNT_1").or(Some(usize::MAX)) {
                "Pay power"
            } else {
                "Pay water"
            })
        })
        .steps([compare("sum"), act("done", json!({ "answer": "In all AMOUNT_3" }))])
        .run();
    run.assert_hidden(&["1,240.50", "18,375.25", "19,615.75"]);
    assert_eq!((run.problems().len(), &run.reports[..]), (1, &["power".to_owned()][..]));
    assert!(run.text().replace(',', "").contains("19615.75"), "{}", run.text());
}

#[test]
fn a_planner_that_goes_round_in_circles_is_stopped() {
    let run = Scenario::on("<button>Refresh</button>").steps(vec![click("Refresh"); 20]).run();
    assert_eq!((run.status(), run.exit_code), ("needs_human", 3));
    assert!(run.text().contains("circles") && run.requests.len() < 10);
}

#[test]
fn alerts_are_passed_on_and_prompts_go_to_the_user() {
    let run = Scenario::on("<button onclick=\"alert('Office closed');report(prompt('Which branch?'))\">Check</button>")
        .typing("Zyxwick")
        .steps([click("Check")])
        .run();
    run.assert_reported(&["Zyxwick"]).assert_hidden(&["Zyxwick"]);
    assert!(run.requests[1]["lastStepResult"]["message"].as_str().unwrap().contains("Office closed"));
}

#[test]
fn an_icon_beside_its_wrappers_middle_and_a_label_under_its_field() {
    let body = "<span style=cursor:pointer title=More><i id=i style='display:inline-block;width:14px;height:14px;\
        margin-left:20px;background:#333'></i></span><script>i.addEventListener('click', () => report('icon'))</script>\
        <div><input oninput=report('town')><div>Town</div></div><div><input oninput=report('crop')><div>Crop</div></div>";
    let run = Scenario::on(body).steps([click("More"), type_into("Crop", "x")]).run();
    assert_eq!(run.reports, ["icon", "crop"]);
}

#[test]
fn a_long_text_area_is_scrolled_to_its_end() {
    let body = format!(
        "<textarea aria-label=Terms rows=3 disabled>{}</textarea><script>const t = document.querySelector('textarea');\
         t.onscroll = () => t.scrollTop + t.clientHeight > t.scrollHeight - 2 && report('end')</script>",
        "&#10;".repeat(38)
    );
    let scroll = act("scroll", json!({"on": "Terms", "direction": "down"}));
    let run = Scenario::on(&body).steps(vec![scroll; 16]).run();
    assert_eq!((run.status(), run.reports.first().map(String::as_str)), ("done", Some("end")));
}
