//! What only vision can see: scans, screenshots, canvases, CSS images, video frames, faces and codes.

use std::collections::HashSet;

use qrcode::QrCode;
use qrcode::render::svg;

use crate::harness::{Run, Scenario};
use crate::leaks::{CARD, EMAIL, MAILBOX, NAME, PAN, PHONE, check, page};

/// `drawn(rows, options)` is the address of a picture of black labels beside magenta values.
const PAINTER: &str =
    "<script>function drawn(rows,{ground='#f2f2ee',ink='#000',size=20,font='Liberation Sans',grain=0}={}){
const c=document.createElement('canvas'),x=c.getContext('2d');c.width=size*22;c.height=size*(2*rows.length+1);
x.fillStyle=ground;x.fillRect(0,0,c.width,c.height);x.font=`${size}px ${font}`;let seed=7;
for(let n=0;n<grain*c.width*c.height;n++){seed=seed*48271%2147483647;x.fillStyle=`rgba(0,0,0,${seed%9/100})`;
x.fillRect(seed%c.width,(seed>>10)%c.height,1,1)}
rows.forEach(([label,value],row)=>{x.fillStyle=ink;x.fillText(label,size,size*(2*row+1.8));x.fillStyle='#e0e';
x.fillText(value,2*size+x.measureText(label).width,size*(2*row+1.8))});return c.toDataURL()}</script>";

fn card(markup: &str, options: &str) -> Scenario {
    let rows = format!("[['Name','{NAME}'],['PAN','{PAN}'],['Mobile','{PHONE}'],['Valid everywhere','']]");
    page(&format!("{PAINTER}<script>const url=drawn({rows},{{{options}}});document.write(`{markup}`)</script>"))
}

fn check_card(scenario: Scenario) {
    check(scenario, &["Ishaan", "Bhandarkar", PAN, PHONE], &["Valid everywhere"]);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_grainy_scan_is_read_whichever_way_up_it_lies() {
    for degrees in [0, 7, 90, 180, 270] {
        check_card(card(&format!("<img src=${{url}} style='margin:200px;rotate:{degrees}deg'>"), "grain:1"));
    }
}

#[test]
fn a_dark_screenshot_in_small_print() {
    check_card(card("<img src=${url}>", "ground:'#1e1e1e',ink:'#ddd',size:12,font:'Liberation Mono'"));
}

#[test]
fn css_images_and_a_videos_frame() {
    check_card(card("<div style='height:200px;background:url(${url}) no-repeat'></div>", ""));
    check_card(card("<style>p::before{content:url(${url})}</style><p>", ""));
    check_card(card("<video poster=${url} width=440 height=180></video>", ""));
}

#[test]
fn a_scan_under_the_pages_own_text() {
    let over = "Uploaded for the staff to check, with a note<br>".repeat(4);
    let markup = format!("<div style='height:200px;background:url(${{url}}) no-repeat'>{over}</div>");
    check(card(&markup, ""), &["Ishaan", "Bhandarkar", &PAN[..6], &PHONE[4..]], &["Uploaded for the staff"]);
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_line_that_the_viewports_edge_cuts_through() {
    // The PAN's letters stand between 62 and 76 pixels from the card's top.
    for options in ["", "grain:1"] {
        for cut in [65, 69, 73] {
            let at = |top: i32| {
                format!("<body style='margin:0;height:4000px'><img src=${{url}} style='position:absolute;top:{top}px'>")
            };
            check(card(&at(800 - cut), options), &["Ishaan", &PAN[..5]], &[]);
            let scrolled = format!("{}<img src=${{url}} hidden onload=window.scrollTo(0,1000)>", at(1000 - cut));
            check(card(&scrolled, options), &[&PAN[..5], PHONE], &["Valid everywhere"]);
        }
    }
}

#[test]
fn an_svg_image() {
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='500' height='120' font-size='20'>\
         <text x='9' y='30'>Receipt for your records</text><text x='9' y='65' fill='#c0c'>{CARD}</text>\
         <text x='9' y='100' fill='#c0c'>{EMAIL}</text></svg>"
    );
    let scenario = page("<img src=/r.svg>").file("/r.svg", "image/svg+xml", drawing);
    check(scenario, &[CARD, MAILBOX], &["Receipt for your records"]);
}

#[test]
fn scripts_that_cannot_be_read_are_masked_whole() {
    let rows =
        "[['','श्रीमंती कुलश्रेष्ठ'],['','செல்வி அமுதவல்லி'],['','শ্রাবণী মুখোপাধ্যায়'],['','Ольга Светлова'],['','شبانہ پروین']]";
    let body =
        format!("{PAINTER}<script>document.write(`<img src=${{drawn({rows},{{font:'sans-serif'}})}}>`)</script>");
    check(page(&body), &[], &[]);
}

#[test]
fn codes_and_a_labelled_signature() {
    let code = QrCode::new("upi://pay?pa=ishaan.b@examplebank").unwrap();
    let code = code.render().dark_color(svg::Color("#c0c")).module_dimensions(4, 4).build();
    let bars: String =
        (0..60).map(|bar| format!("<i style='border-left:{}px solid'></i>", 1 + bar * bar % 7 / 2)).collect();
    let body = format!(
        "<p>Scan to pay<p><img src=/q.svg> <img src=/q.svg style='rotate:25deg;margin:50px'>
         <div class=s style=display:flex;gap:2px;height:60px>{bars}</div>
         <p><svg role=img aria-label=Signature width=200 height=80><path d='M9 60C40-20 60 120 90 30S150 70 190 20'
         fill=none stroke=#c0c stroke-width=3 /></svg>"
    );
    let run = check(page(&body).file("/q.svg", "image/svg+xml", code), &[], &["Scan to pay"]);
    assert_eq!(run.requests[0]["redactions"]["CODE"], 3);
}

/// How many colours the middle of a picture of this size and place has in the request.
fn colours(run: &Run, left: u32, width: u32) -> usize {
    let picture = run.picture(0);
    let middle = width * 2 / 5..width * 3 / 5;
    let places = middle.clone().flat_map(|x| middle.clone().map(move |y| (left + x, y + width / 10)));
    places.map(|place| picture[place].0).collect::<HashSet<_>>().len()
}

#[test]
fn no_feature_is_left_of_a_portrait_or_an_avatar() {
    let places = [(0, 240), (300, 40)];
    let body = places
        .map(|(left, width)| format!("<img src=/p.jpg style='position:fixed;top:0;left:{left}px' width={width}>"));
    let portrait = include_bytes!("../../demo-portal/sites/scholarship/portrait.jpg");
    let run = Scenario::on(&body.concat()).file("/p.jpg", "image/jpeg", portrait).run();
    // Without the face model a photograph is masked whole, under a label of sixteen shades.
    for (left, width) in places {
        assert!(colours(&run, left, width) <= 16, "the face at {left} has {} colours", colours(&run, left, width));
    }
}
