//! Saving a password, and where it is and is not filled in.

use serde_json::json;

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};

const FORM: &str = "<form method=post action=/in><p><label>Customer ID <input name=id></label>\
    <p><label>Your password <input type=password name=key oninput=\"fetch('/typed')\"></label><p><button>Log in</button></form>";
const NO_FIELD: &str = "No sign-in field of this site is in plain sight";

#[test]
fn a_password_is_offered_saved_and_filled_at_a_hand_over_and_the_model_learns_nothing() {
    let (site, model) = (Site::of(&[("/", &FORM.replace("fetch('/typed')", ""))]), Model::start());
    let desktop = model.desktop().with_keyring().start(&[&site.origin]);
    desktop.enter("Customer ID", "hzutshi\tplum-tree-7\n");
    desktop.see(&format!("Save your password for {}?", site.origin));
    desktop.click("Save the password");
    desktop.until("the offer to go", |screen| !screen.says("Save your password"));

    let desktop = desktop.quit().start(&[&site.origin]);
    desktop.bounds("Fill in the saved password");
    desktop.give_goal("Log in");
    let request = model.asked(&desktop);
    assert!(!request.body.contains("hzutshi") && !request.text().contains("saved"), "{}", request.text());
    request.answer(json!({"action": {"type": "ask_human", "reason": "Sign in"}}));
    desktop.see("Over to you");
    desktop.press("ctrl+shift+b");
    desktop.see_page("hzutshi");
    desktop.click("Resume");
    let request = model.asked(&desktop);
    assert!(!request.body.contains("hzutshi") && !request.body.contains("plum-tree"));
    request.act_on("Log in", json!({"type": "click"}));
    desktop.click("Approve");
    assert!(!desktop.see_page("Received").says("your password for"));
    assert_eq!(site.received(), ["/in id=hzutshi&key=plum-tree-7"; 2]);
    let desktop = desktop.quit();
    assert!(desktop.files_holding("plum-tree").is_empty() && desktop.files_holding("hzutshi").is_empty());
}

#[test]
fn a_look_alike_origin_a_foreign_frame_and_a_hidden_field_get_no_password() {
    let other = Site::of(&[
        ("/", FORM),
        (
            "/frame",
            "<script>document.write(`<iframe width=600 height=300 src=${location.hash.slice(1)}></iframe>`)</script>",
        ),
    ]);
    let hidden = [
        "display:none",
        "opacity:.01",
        "position:fixed;left:-999px",
        "clip-path:inset(100%)",
        "scale:.01",
        "filter:opacity(0)",
    ];
    let hidden = hidden.map(|style| format!("<div style='{style}'>{FORM}</div>")).concat();
    let covered = format!(
        "<div style=position:relative>{FORM}<div style='position:absolute;inset:0;background:#fff'></div></div>"
    );
    let frame = |address: &str| format!("<h1>Framing</h1><iframe width=700 height=400 src={address}></iframe>");
    let bank = Site::of(&[
        ("/", FORM),
        ("/hidden", &format!("<h1>Hiding</h1>{hidden}{covered}")),
        ("/foreign", &frame(&other.origin)),
        ("/own", &frame("/")),
        ("/between", &frame(&format!("about:blank onload=\"this.onload=null;src='{}/frame#'+origin\"", other.origin))),
        ("/elsewhere", &FORM.replace("action=/in", &format!("action={}/in", other.origin))),
    ]);
    let desktop = Desktop::new().with_keyring().start(&[]);
    let export = desktop.path("export.csv");
    std::fs::write(
        &export,
        format!("name,url,username,password,note\nbank,{}/login,hzutshi,plum-tree-7,\n", bank.origin),
    )
    .unwrap();
    desktop.choose("Privacy", "Passwords");
    desktop.click("Import from Chrome");
    desktop.choose_file(&export);
    desktop.see("1 password was imported");
    desktop.click("Show the password of hzutshi");
    desktop.see("plum-tree-7");

    for address in [
        other.origin.clone(),
        bank.origin.replace("127.0.0.1", "localhost"),
        format!("{}/frame#{}", other.origin, bank.origin),
    ] {
        desktop.go_to(&address);
        desktop.until("its form", |screen| {
            screen.page.contains("Your password")
                && screen.field("Address").is_some_and(|field| field.text.starts_with(&address))
        });
        desktop.press("ctrl+shift+b");
        assert!(!desktop.look().unwrap().says("Fill in the saved password"));
    }
    for (path, words, refusal) in [
        ("/hidden", "Hiding", NO_FIELD),
        ("/foreign", "Your password", NO_FIELD),
        ("/elsewhere", "Your password", "so the password was not filled in"),
        ("/between", "Your password", NO_FIELD),
    ] {
        let address = format!("{}{path}", bank.origin);
        desktop.go_to(&address);
        desktop.until(path, |screen| {
            screen.is_at(&address) && screen.page.contains(words) && !screen.says("Stop loading")
        });
        desktop.click("Fill in the saved password");
        desktop.see(refusal);
        desktop.click("Dismiss");
    }
    assert_eq!((bank.received(), other.received()), (vec![], vec![]));
    desktop.go_to(&format!("{}/own", bank.origin));
    desktop.until("its own frame", |screen| {
        screen.is_at(&format!("{}/own", bank.origin))
            && screen.page.contains("Your password")
            && !screen.says("Stop loading")
    });
    desktop.click("Fill in the saved password");
    desktop.wait("the password", || (bank.received() == ["/typed"]).then_some(()));
}
