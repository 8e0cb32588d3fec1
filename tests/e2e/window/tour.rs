//! Goes through the window's states, for a person to look at. `make screenshots` saves a picture of each.

use super::desktop::Desktop;
use super::mock_site_and_model::Site;

const BANK: &str = "<title>Lakeside Bank</title><h1>Sign in</h1><script src=/matomo.js></script><form method=post action=/in>\
    <p><label>Customer <input name=id></label><p><label>Key <input type=password name=key></label><p><button>Enter</button></form>\
    <button>Use a passkey</button> <a href=/form.txt download>Form</a>";

fn tour(language: &str, theme: &str, (width, height): (u32, u32)) {
    let catalogue =
        std::fs::read_to_string(format!("{}/assets/languages/{language}.ftl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let word = |id: &str| {
        let message = catalogue.lines().find_map(|line| line.strip_prefix(id)?.strip_prefix(" = ")).unwrap();
        message.split("(&").next().unwrap().trim().replace('&', "")
    };
    let site = Site::of(&[("/", BANK), ("/form.txt", "Blank")]);
    let settings = format!("language = '{language}'\ntheme = '{theme}'");
    let desktop = Desktop::new().with_keyring().with_downloads().with_file("home/settings.toml", &settings).start(&[]);
    let shot = |state: &str| desktop.screenshot(&format!("{language}-{theme}-{width}-{state}"));
    desktop.resize(width, height);
    shot("start");
    desktop.click(&word("start-demo"));
    desktop.see_page("Scholarship");
    shot("demo");
    desktop.click(&word("goal-run"));
    desktop.bounds(&word("question-approve"));
    shot("approval");
    desktop.wait("the end", || {
        desktop.press("alt+y");
        desktop.look().filter(|screen| screen.says(&word("outcome-save")))
    });
    shot("done");
    desktop.press("ctrl+e");
    desktop.see(&word("preview-hint"));
    shot("preview");
    desktop.press("ctrl+shift+l");
    desktop.start_again(&[&site.origin]);
    desktop.click("Use a passkey");
    desktop.click("Form");
    desktop.enter("Customer", "hzutshi\tplum-tree-7");
    shot("lacks");
    desktop.press("Return");
    desktop.bounds(&word("passwords-save"));
    shot("password");
    desktop.click(&word("passwords-save"));
    desktop.press("F9");
    desktop.enter(&word("address-label"), "127");
    shot("suggestions");
    desktop.keys("\r");
    desktop.see_page("Sign in");
    let [x, y, ..] = desktop.bounds(&word("address-bookmark"));
    desktop.drag([x - 15, y + 10], [x - 15, y + 10]);
    desktop.bounds(&word("trackers-here"));
    shot("trackers");
    desktop.press("F9");
    for (keys, heading) in [
        ("ctrl+comma", "preferences"),
        ("ctrl+h", "history"),
        ("ctrl+j", "downloads"),
        ("F1", "help"),
        ("ctrl+shift+h", "audit"),
        ("ctrl+shift+f", "profile"),
        ("ctrl+shift+u", "routines"),
        ("ctrl+shift+Delete", "clearing"),
    ] {
        desktop.press(keys);
        desktop.until(heading, |screen| screen.question(&word(&format!("{heading}-heading"))).is_some());
        shot(heading);
    }
    for (menu, item, state) in [
        ("menu-privacy", "menu-passwords", "passwords"),
        ("menu-model", "menu-providers", "providers"),
        ("menu-help", "menu-about", "about"),
    ] {
        desktop.choose(&word(menu), &word(item));
        shot(state);
    }
}

#[test]
#[ignore = "run by `make screenshots`"]
fn in_english() {
    tour("english", "light", (1440, 900));
    tour("english", "dark", (800, 560));
}

#[test]
#[ignore = "run by `make screenshots`"]
fn in_hindi() {
    tour("hindi", "dark", (1440, 900));
    tour("hindi", "light", (800, 560));
}
