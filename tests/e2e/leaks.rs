//! Each field of a request, and each route by which a page can carry a value into one.
//!
//! Class `s` draws a value in magenta, so any magenta in a picture is a leak.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::Rgb;
use serde_json::json;

use crate::harness::{Run, Scenario, act, click, element, type_into};

const INK: &str = "<style>.s{color:#c0c;accent-color:#c0c;caret-color:transparent}</style>";
pub const NAME: &str = "Ishaan Bhandarkar";
pub const EMAIL: &str = "vqmorrow62@example.org";
pub const MAILBOX: &str = "vqmorrow62";
pub const PAN: &str = "AKLPV4821R";
pub const CARD: &str = "5555 3412 4444 1115";
pub const PHONE: &str = "9008041276";
const PASSWORD: &str = "Tide-pool42x";

pub fn is_ink(&Rgb([red, green, blue]): &Rgb<u8>) -> bool {
    red.min(blue).saturating_sub(green) > 40
}

pub fn fold(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

pub fn page(body: &str) -> Scenario {
    Scenario::on(&format!("{INK}{body}"))
}

/// The task ended well, no text or picture held a value, and the harmless words got through.
#[track_caller]
pub fn check(scenario: Scenario, hidden: &[&str], kept: &[&str]) -> Run {
    let run = scenario.run();
    assert_eq!(run.status(), "done", "{}", run.text());
    run.assert_hidden(hidden);
    for step in 0..run.requests.len() {
        let picture = run.picture(step);
        let inked: Vec<_> =
            picture.enumerate_pixels().filter(|(_, _, pixel)| is_ink(pixel)).map(|(x, y, _)| (x, y)).collect();
        assert!(inked.len() < 12, "step {step} shows {} pixels of a value, from {:?}", inked.len(), inked[0]);
    }
    kept.iter().for_each(|words| assert!(run.sent_text().contains(words), "{words} was withheld: {}", run.sent_text()));
    run
}

#[test]
fn goal_title_and_address() {
    let scenario = page(&format!("<title>Inbox of {EMAIL}</title><p>Nothing here"))
        .at(&format!("/users/ibhandarkar/doc_{PAN}.pdf?mail={EMAIL}&s=w4terfall#{PHONE}"))
        .goal(&format!("My name is {NAME}, my card is {CARD} and my password is {PASSWORD}. Renew the licence"));
    let run = check(
        scenario,
        &["Ishaan", "Bhandarkar", MAILBOX, PAN, CARD, PHONE, PASSWORD, "w4terfall"],
        &["Renew the licence"],
    );
    let context = &run.requests[0]["sanitizedContext"];
    assert_eq!(context["title"], "Inbox of EMAIL_1");
    assert!(context["url"].as_str().unwrap().contains("/users/USERNAME_1"));
}

#[test]
fn names_hints_contexts_and_the_legend() {
    let body = format!(
        "<button aria-label='Account of {EMAIL}'>Menu</button> <input class=s placeholder={PHONE} aria-label=Mobile>
         <input type=button class=s value='Continue as {EMAIL}'> <a href='tel:{PHONE}' title={PAN}>★</a>
         <svg width=30 height=30 role=img aria-label='Card {CARD}'><circle r=9 cx=15 cy=15 /></svg>
         <table><tr><th>Name<th>Blood group<th>Balance<th>
         <tr class=s><td>{NAME}<td>AB+<td>740<td><button>Edit</button>
         <tr class=s><td>Revati Kale<td>O-<td>12,905.50<td><button>Edit</button></table>"
    );
    let run = check(
        page(&body),
        &[MAILBOX, PHONE, PAN, CARD, "Ishaan", "Revati", "12,905.50"],
        &["Menu", "Continue as EMAIL_1"],
    );
    assert!(!element(&run.requests[0], "Edit")["context"].as_str().unwrap().contains(['+', '7']));
}

#[test]
fn values_of_every_kind_of_field() {
    let body = format!(
        "<p><input class=s aria-label=Pet value=Marzipan> <input type=date class=s aria-label=Day value=1979-11-09>
         <input type=number class=s aria-label=Figure value=7731904> <input class=s name=pwd value={PASSWORD}>
         <p><textarea class=s rows=1>a long note that scrolls before it names Quillfeather</textarea>
         <input type=search class=s aria-label=Search value='orders of {EMAIL}'>
         <div contenteditable class=s style='height:22px;width:200px'>one<br>Ask Revati Kale<br>three</div>
         <p style=margin-top:80px>Card number {}<p>Code {}<p>Saved: <span class=s>MARZIPAN</span>",
        CARD.split(' ').map(|group| format!("<input class=s size=4 maxlength=4 value={group}>")).collect::<String>(),
        "407192".chars().map(|digit| format!("<input class=s size=1 maxlength=1 value={digit}>")).collect::<String>(),
    );
    let hidden = ["Marzipan", "1979-11-09", "7731904", PASSWORD, "Quillfeather", MAILBOX, "Revati", "3412 4444"];
    let run = check(page(&body), &hidden, &["orders of EMAIL_1", "CARD_1.part3"]);
    let pet = element(&run.requests[0], "Pet")["value"].as_str().unwrap().to_owned();
    assert!(run.sent_text().contains(&format!("Saved: {pet}")), "one value has one placeholder");
}

#[test]
fn options_and_choices() {
    let body = format!(
        "<p><label>Pay from <select class=s><option>Savings 50100278341965<option>Card {CARD}</select></label>
         <label>Payee <select class=s size=2><option>{EMAIL}<option>{PHONE}</select></label>
         <p><label>Religion <select class=s><option>Buddhist<option selected>Zoroastrian</select></label>
         <label>Sort by <select><option>Newest<option>Oldest</select></label>
         <fieldset><legend>Disability</legend><label><input class=s type=radio name=d checked>Yes</label>
         <label><input class=s type=radio name=d>No</label></fieldset>
         <label><input type=checkbox checked>Email me offers</label>"
    );
    let run = check(page(&body), &["50100278341965", CARD, MAILBOX, PHONE, "Zoroastrian", "Buddhist"], &["Oldest"]);
    assert!(element(&run.requests[0], "Yes")["checked"].is_null());
    assert_eq!(element(&run.requests[0], "Email me offers")["checked"], true);
}

#[test]
fn text_that_markup_or_style_takes_apart() {
    let boxed: String = PAN
        .chars()
        .map(|letter| format!("<b class=s style='border:1px solid #888;padding:6px'>{letter}</b>"))
        .collect();
    let body = format!(
        "<p class=s>vqm<span hidden>zz</span><b>or</b><!-- --><wbr>r&shy;ow&#8203;62@exam<i>ple</i>.org
         <div style=display:flex;gap:8px>{boxed}</div><p class=s>5555 3412<br>4444 1115
         <p style=width:7em>Mobile <span class=s>९००८० ४१२७६</span> is active
         <p>Ship to<br><span class=s>Flat 4, Sapphire Court<br>Lavelle Road<br>Bengaluru 560001</span>"
    );
    check(page(&body), &[MAILBOX, PAN, "4444 1115", "४१२७६", "Sapphire", "Lavelle"], &["is active", "Ship to"]);
}

#[test]
fn glyphs_that_leave_their_boxes() {
    let body = format!(
        "<style>#f::first-letter{{font-size:60px;float:left}}</style>
         <p class=s style='text-shadow:3px 4px 2px #c0c'>{PAN}<p class=s style='font:italic bold 56px serif'>jfjf{EMAIL}
         <p class=s style=line-height:.6;letter-spacing:12px>{CARD}<p>नाम: <span class=s>श्रीमंती कुलश्रेष्ठ</span>
         <p id=f class=s>{PAN}<p class=s style='clear:both;margin:60px;width:9em;transform:rotate(20deg)'>{PHONE}
         <p class=s style='position:absolute;right:40px;top:20px;writing-mode:vertical-rl'>{EMAIL}"
    );
    check(page(&body), &[PAN, MAILBOX, CARD, PHONE, "कुलश्रेष्ठ"], &[]);
}

#[test]
fn text_that_style_draws_elsewhere_than_the_dom_says() {
    let (head, tail) = PAN.split_at(5);
    let body = format!(
        "<style>#f::first-letter{{text-transform:uppercase}}</style><div style=height:800px></div>
         <div id=f><p class=s>{PHONE} {EMAIL}</div><p class=s style=display:flex><b style=order:2>{tail}</b><b>{head}</b>
         <div style=zoom:1.6><p>Card <b class=s>{CARD}</b><p style=zoom:.5>Name: <b class=s>{NAME}</b></div>
         <svg width=500 height=200><path id=c d='M20 150Q200 0 450 150' fill=none />
         <text fill=#c0c font-size=22><textPath href=#c>{EMAIL}</textPath></text></svg><div style=height:400px></div>"
    );
    let scenario = page(&body).steps([act("scroll", json!({ "direction": "down" }))]);
    let run = check(scenario, &[PHONE, &MAILBOX[..8], tail, CARD, "Ishaan"], &["Card CARD_1"]);
    let scrolled = run.requests[1].to_string();
    assert_eq!(scrolled.matches("Card CARD_1").count(), 1, "vision found the card where the DOM had not");
}

#[test]
fn names_that_were_tagged_ahead_of_a_scroll() {
    let names = ["nandita kelkar", "farhan qureshi", "lakshmi venkatesan", "gurpreet sandhu", "anirban chatterjee"];
    let screen = |name| {
        format!("<div style=height:900px><p>the parcel was left with <span class=s>{name}</span> on tuesday</div>")
    };
    let body = names.map(screen).concat()
        + "<button style=position:fixed;top:0;right:0 onclick=report('pressed')>Track</button>";
    let down = || act("scroll", json!({ "direction": "down" }));
    let run =
        check(page(&body).steps([down(), down(), down(), down(), click("Track")]), &names, &["left with NAME_5 on"]);
    assert_eq!(run.reports, ["pressed"]);
}

#[test]
fn a_run_ends_cleanly_while_the_next_screen_is_tagged() {
    let prose = |n| {
        format!(
            "<p>on day {n} the parcel was left with nandita kelkar, {}",
            format!("who signed page {n}, ").repeat(30)
        )
    };
    let down = act("scroll", json!({ "direction": "down" }));
    let run = page(&(0..200).map(prose).collect::<String>()).steps([down]).run();
    assert!(run.exit_code == 0 && !run.stderr.contains("onnxruntime"), "{}", run.stderr);
}

#[test]
fn scrollbars_that_take_up_room() {
    for (thickness, width, direction) in
        [(14, "auto", "rtl"), (3, "auto", "ltr"), (14, "2000px", "ltr"), (14, "2000px", "rtl")]
    {
        let body = format!(
            "<style>html{{direction:{direction}}}::-webkit-scrollbar{{width:{thickness}px;height:{thickness}px}}</style>
             <div style=height:2000px;width:{width}></div><p class=s style=position:fixed;right:4px;bottom:4px>{PAN}"
        );
        let run = check(page(&body), &[PAN], &["PAN_1"]);
        assert_eq!(run.picture(0).dimensions(), (1280, 800));
        assert_eq!(run.requests[0]["redactions"], json!({"PAN": 1}));
    }
}

#[test]
fn frames_shadow_roots_and_generated_content() {
    let body = format!(
        "<style>#g::after{{content:'{EMAIL}';color:#c0c}}</style><p id=g>Signed in as </p>
         <iframe src=@OTHER@/inner></iframe><iframe sandbox src=/inner style=transform:scale(.8)></iframe>
         <div><template shadowrootmode=closed><p style=color:#c0c>{CARD}</template></div>
         <div><template shadowrootmode=open><p>Mobile <slot></slot></template><span class=s>{PHONE}</span></div>"
    );
    let scenario = page(&body).page("/inner", &format!("{INK}<p>Your PAN <b class=s>{PAN}</b>"));
    check(scenario, &[MAILBOX, PAN, CARD, PHONE], &["Your PAN PAN_1", "Signed in as"]);
}

#[test]
fn values_that_move_or_lie_at_the_viewports_edge() {
    let body = format!(
        "<style>@keyframes m{{to{{left:800px}}}}</style><h1>Desk</h1>
         <p class=s style='position:absolute;left:0;animation:m .6s linear infinite'>{EMAIL}
         <p class=s style='position:absolute;top:772px'>{PAN}<div style=height:1100px></div>
         <div style='height:30px;overflow:auto'><p class=s>{CARD}</div><div style=height:900px></div>"
    );
    check(page(&body).steps([act("scroll", json!({ "direction": "down" }))]), &[MAILBOX, PAN, CARD], &["Desk"]);
}

#[test]
fn a_typed_value_that_the_page_echoes_in_other_forms() {
    let body = "<label>Contact <input class=s oninput=\"o.textContent=[btoa('u:'+value),encodeURIComponent(value),\
        value.toUpperCase(),[...value].reverse().join(''),[...value].join(' ')].join(' \\u2003 ');document.title=value;\
        history.replaceState(0,'','/s/'+btoa(value))\"></label><p id=o class=s>";
    let scenario = page(body).goal(&format!("Use {EMAIL}")).steps([type_into("Contact", "EMAIL_1")]);
    let encoded = [BASE64_STANDARD.encode(EMAIL), BASE64_STANDARD.encode(format!("u:{EMAIL}"))];
    let run = check(scenario, &[MAILBOX, "26worromqv", &encoded[0][..12], &encoded[1][..12]], &[]);
    assert_eq!(element(&run.requests[1], "Contact")["value"], "EMAIL_1");
}

#[test]
fn what_the_user_types_and_a_password_that_is_shown_later() {
    let body = format!(
        "<label>First pet <input class=s oninput=a.textContent=value></label><p id=a class=s></p>
         <input id=i type=password class=s aria-label=Entry value={PASSWORD}>
         <button onclick=\"i.type='text';b.textContent=i.value\">Show it</button><p id=b class=s>"
    );
    let ask = act("request_user_input", json!({ "on": "First pet", "prompt": "Which?" }));
    let run =
        check(page(&body).typing("Marzipan").steps([ask, click("Show it")]), &["Marzipan", PASSWORD], &["[SECRET]"]);
    assert_eq!(run.requests[2]["placeholders"], json!(["PRIVATE_1"]));
}

#[test]
fn dialogs_tabs_and_history() {
    let body = format!(
        "<title>Mail of {EMAIL}</title><button onclick=\"alert('Code sent to {PHONE}')\">Show lantern</button>
         <a href=/next target=_blank>Next</a>"
    );
    let scenario = page(&body)
        .page("/next", &format!("{INK}<title>PAN {PAN}</title><dl><dt>Username<dd class=s>lantern</dl>"))
        .approving()
        .steps([click("Show lantern"), click("Next")]);
    let run = check(scenario, &[MAILBOX, PHONE, PAN], &["Code sent to PHONE_1", "Mail of EMAIL_1"]);
    let last = run.requests.last().unwrap();
    assert_eq!(last["sanitizedContext"]["tabs"].as_array().unwrap().len(), 2);
    assert_eq!(last["history"][0]["target"], "Show USERNAME_1");
}

#[test]
fn what_is_not_shown_is_not_sent() {
    let body = format!(
        "<p>Desk<input type=hidden value=Marzipan><p hidden>Larkspur<p style=color:#fff>Quillfeather
         <p style='position:absolute;left:-9999px'>Nightjar</p><a href='/u?n=Sandpiper' data-user=Kittiwake>Open</a>
         <script>document.cookie='sid=Whimbrel';localStorage.k='Whimbrel';console.error('{PAN}');throw Error('{PAN}')</script>"
    );
    let hidden = ["Marzipan", "Larkspur", "Quillfeather", "Nightjar", "Sandpiper", "Kittiwake", "Whimbrel", PAN];
    check(page(&body), &hidden, &["Desk", "Open"]);
}

#[test]
fn a_pages_own_placeholder_is_typed_back_as_it_stood() {
    let body =
        format!("<p>PAN <b class=s>{PAN}</b><p>Ticket PAN_1<p><label>Topic <input oninput=report(value)></label>");
    let copy = |request: &_| type_into("Topic", element(request, "Ticket")["name"].as_str().unwrap());
    check(page(&body).step_from(copy), &[PAN], &[]).assert_reported(&["Ticket PAN_1"]);
}

#[test]
fn without_models_the_user_is_asked_once_and_names_and_pictures_are_hidden_all_the_same() {
    let empty = tempfile::tempdir().unwrap();
    // A folder that cannot be made, so that nothing is fetched into it.
    std::fs::write(empty.path().join("file"), "").unwrap();
    let body = format!(
        "<p>We met <span class=s>{NAME}</span> about the refund.<canvas id=c width=400 height=60></canvas>
         <script>const x=c.getContext('2d');x.font='24px sans-serif';x.fillStyle='#c0c';x.fillText('{PAN}',9,30)</script>"
    );
    let models = empty.path().join("file/models");
    let scenario = page(&body).env("PRIVIS_MODELS", models.to_str().unwrap()).steps([act("wait", json!({}))]);
    let run = check(scenario, &["Ishaan", "Bhandarkar", PAN], &["about the refund"]);
    assert_eq!(run.events.iter().filter(|event| event["kind"] == "send").count(), 1);
}

#[test]
fn a_sign_out_link_in_a_closed_menu_makes_a_page_personal() {
    let run = Scenario::on("<nav hidden><a href=/user/sign_out>Leave</a></nav><p>Queue 48213").run();
    assert_eq!(run.assert_hidden(&["48213"]).requests[0]["sanitizedContext"]["privacy"], "personal");
}
