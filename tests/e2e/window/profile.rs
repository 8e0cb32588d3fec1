//! The profile: typing it in, filling a form from it, and taking it away.

use serde_json::json;

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site, id_in};
use super::{ACTION, approve, approve_until_the_end};

const FORM: &str = "<title>Pension</title><form method=post action=/apply><p><label>Applicant name <input name=name></label>\
    <p><label>Born on <input name=born placeholder=DD-MM-YYYY></label><p><label>PAN of applicant <input name=pan></label>\
    <p><button>Submit</button></form>";
const STORED: &str = include_str!("../../../fixtures/profile/v1.json");
const PASSPHRASE: &str = "café by the lake";

#[test]
fn a_form_is_filled_for_a_relative_and_no_file_holds_her_values() {
    let site = Site::of(&[("/", FORM)]);
    let desktop =
        Desktop::new().with_keyring().with_file("home/settings.toml", "mode = 'trusted'").start(&[&site.origin]);
    desktop.choose("Privacy", "Profile");
    desktop.enter("Full name", "Anika Nair\n");
    desktop.see("Saved.");
    desktop.click("Add a person");
    ["Down", "Down", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.until("the mother's page", |screen| screen.field("Full name").is_some_and(|field| field.text.is_empty()));
    desktop.enter("Full name", "  Meera   Nair\t\t\t4/3/1961");
    desktop.enter("PAN", "abcpn-1234-f\n");
    desktop.see("Which date do you mean?");
    desktop.click("3 April 1961");
    desktop.until("the tidied values", |screen| screen.says("Saved.") && screen.says("ABCPN1234F"));

    let desktop = desktop.quit().start(&[&site.origin]);
    desktop.give_goal("Fill this in for my mother and submit it");
    let approvals = approve_until_the_end(&desktop);
    assert!(
        approvals[0].contains("gives details from your profile") && approvals[0].contains("Meera Nair"),
        "{approvals:?}"
    );
    assert_eq!(site.received(), ["/apply name=Meera+Nair&born=03-04-1961&pan=ABCPN1234F"]);

    let desktop = desktop.quit();
    assert!(!desktop.files_holding("for my mother").is_empty(), "the audit trail is searched");
    for value in ["Meera", "Anika", "ABCPN1234F", "April 1961", "04-1961", "04/1961"] {
        assert!(desktop.files_holding(value).is_empty(), "{value} is in {:?}", desktop.files_holding(value));
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn a_locked_profile_asks_and_an_open_one_reaches_the_model_as_placeholders() {
    let (site, model) =
        (Site::of(&[("/", &format!("<p>Ref xyz 1234567, Project Kingfisher</p>{FORM}"))]), Model::start());
    let desktop = model.desktop().with_file("home/profile.json", STORED).start(&[&site.origin]);
    desktop.give_goal("Fill this in");
    let asked = desktop.until("the gate's question", |screen| screen.question("Send this to the model?").is_some());
    assert!(asked.question("Send this to the model?").unwrap().words().contains("Your profile is locked"));
    desktop.click("Deny");

    desktop.click("Open the profile");
    desktop.enter("Passphrase", "not the one\n");
    desktop.see("That is not the passphrase");
    desktop.enter("Passphrase", &format!("{PASSPHRASE}\n"));
    desktop.see("Anika Nair");
    desktop.click("New task");
    desktop.give_goal("Fill this in for my mother");
    let request = model.asked(&desktop);
    let text = request.text();
    for value in ["Nair", "1234567", "Kingfisher", "1961", "98765"] {
        assert!(!text.contains(value), "{value} is in {text}");
    }
    let name = text.lines().find(|line| line.starts_with("NAME_") && line.contains("\"mother\"")).unwrap();
    let typing = json!({"type": "type", "targetId": id_in(&text, "Applicant name"), "text": name.split(' ').next()});
    request.answer(json!({ "action": typing }));
    approve(&desktop, desktop.see("gives details from your profile").question(ACTION).unwrap());
    desktop.see_page("Meera Nair");
    assert!(!model.asked(&desktop).text().contains("Nair"));
}

#[test]
#[ignore = "run by `make test-slow`"]
fn without_a_keyring_it_takes_a_passphrase_and_is_exported_erased_and_imported() {
    let desktop = Desktop::new().start(&[]);
    desktop.press("ctrl+shift+f");
    desktop.enter("Full name", "Ishaan Rao\n");
    desktop.see("Choose a passphrase");
    desktop.enter("Passphrase", "monsoon evening\tmonsoon evening\n");
    desktop.see("Saved.");

    desktop.enter("The file’s passphrase", "another secret");
    desktop.click("Export…");
    desktop.choose_file(&desktop.path("export.json"));
    desktop.see("It is saved as");
    assert!(desktop.files_holding("Ishaan").is_empty());
    desktop.click("Erase the profile");
    desktop.click("Yes, do it");
    desktop.until("an empty profile", |screen| screen.says("Erased.") && !screen.says("Ishaan"));
    assert!(!desktop.path("home/profile.json").exists());

    let desktop = desktop.quit().env("PRIVIS_PASSPHRASE", "monsoon morning").start(&[]);
    desktop.press("ctrl+shift+f");
    desktop.enter("The file’s passphrase", "another secret");
    desktop.click("Import…");
    desktop.choose_file(&desktop.path("export.json"));
    desktop.until("the imported name", |screen| screen.says("Imported.") && screen.says("Ishaan Rao"));
}
