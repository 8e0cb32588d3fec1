use crate::page::{MarkScope, Origin, RawTab, UserMark};
use crate::protocol::Level::{self, Personal, Public, Strict};
use crate::protocol::Reason::{ChosenEverywhere, ChosenForFrame, ChosenForSite};
use crate::sanitize::testing::{SITE, TestPage, TestTask};
use crate::sanitize::{FalseAlarm, UserRules};

const OTHER: &str = "https://other.example";
const HELPLINE: &str = "Phone: 98765 01234";

fn choosing(least_level: Level, sites: &[(&str, Level)]) -> UserRules {
    let site_levels = sites.iter().map(|&(site, level)| (site.into(), level)).collect();
    UserRules { least_level, site_levels, ..UserRules::default() }
}

fn remembering(value: &str) -> UserRules {
    UserRules { false_alarms: vec![FalseAlarm { origin: SITE.into(), value: value.into() }], ..UserRules::default() }
}

fn with_frame(test_page: TestPage, origin: &str, text: &str) -> TestPage {
    let mut test_page = test_page.text(0, 12, text).with(|node| node.origin = Origin::of(origin));
    test_page.0.lines.last_mut().unwrap().origin = Origin::of(origin);
    test_page
}

fn sends(task: &mut TestTask, user_rules: &UserRules, test_page: TestPage, value: &str) -> bool {
    task.sanitizer.vault.apply_user_rules(user_rules, &test_page.0);
    serde_json::to_string(&task.send(test_page)).unwrap().contains(value)
}

#[test]
fn a_raised_level_covers_subdomains_and_a_lowered_one_its_host_alone() {
    let sites = [("bank.example", Strict), ("help.bank.example", Public), ("news.example", Public)];
    for (least, address, expected) in [
        (Public, "https://pay.bank.example/a", Some((Strict, ChosenForSite))),
        (Public, "https://help.bank.example", Some((Public, ChosenForSite))),
        (Public, "https://my.help.bank.example", Some((Strict, ChosenForSite))),
        (Public, "https://www.news.example", Some((Public, ChosenForSite))),
        (Public, "https://mail.news.example", None),
        (Public, "https://otherbank.example", None),
        (Personal, "https://news.example", Some((Personal, ChosenEverywhere))),
        (Personal, "https://bank.example", Some((Strict, ChosenForSite))),
        (Strict, "file:///statement.html", Some((Strict, ChosenEverywhere))),
    ] {
        let chosen = choosing(least, &sites).privacy_at(address);
        assert_eq!(chosen.map(|chosen| (chosen.level, chosen.reason)), expected, "{address}");
    }
    let twice = choosing(Public, &[("bank.example", Strict), ("bank.example", Public)]);
    assert_eq!(twice.site_level_at("https://bank.example"), Some(Strict));
}

#[test]
fn a_frame_raises_the_level_of_its_page_and_never_lowers_it() {
    let page = with_frame(TestPage::of(&["Checkout"]), OTHER, "Pay").0;
    for (own, framed, expected) in [
        (None, Strict, Some((Strict, ChosenForFrame))),
        (Some(Public), Personal, Some((Personal, ChosenForFrame))),
        (Some(Strict), Personal, Some((Strict, ChosenForSite))),
        (None, Public, None),
    ] {
        let mut sites = vec![("other.example", framed)];
        sites.extend(own.map(|level| ("portal.example", level)));
        let chosen = choosing(Public, &sites).privacy_of(&page);
        assert_eq!(chosen.map(|chosen| (chosen.level, chosen.reason)), expected);
    }
}

#[test]
fn a_remembered_false_alarm_is_shown_on_its_site_alone() {
    let user_rules = remembering("98765 01234");
    for (address, shown) in [
        (SITE, true),
        (OTHER, false),
        ("https://my.portal.example", false),
        ("https://portal.example:8443", false),
        ("file:///portal.example", false),
    ] {
        let test_page = TestPage::at(address).text(0, 0, HELPLINE);
        assert_eq!(sends(&mut TestTask::new("Read"), &user_rules, test_page, "98765"), shown, "{address}");
    }
}

#[test]
fn what_another_site_shows_is_no_false_alarm() {
    let (user_rules, mut task) = (remembering("98765 01234"), TestTask::new("Read"));
    assert!(sends(&mut task, &user_rules, with_frame(TestPage::of(&[HELPLINE]), OTHER, "Chat with us"), "98765"));
    assert!(!sends(&mut task, &user_rules, TestPage::at(OTHER).text(0, 0, HELPLINE), "98765"));
    assert!(!sends(&mut task, &user_rules, TestPage::of(&[HELPLINE]), "98765"));

    let framed = with_frame(TestPage::of(&[HELPLINE]), OTHER, "Mobile: 9876501234");
    assert!(!sends(&mut TestTask::new("Read"), &user_rules, framed, "98765"));
    let mut tabbed = TestPage::of(&[HELPLINE]);
    tabbed.0.tabs.push(RawTab { id: 2, title: HELPLINE.into(), origin: Origin::of(OTHER), active: false });
    assert!(!sends(&mut TestTask::new("Read"), &user_rules, tabbed, "98765"));
}

#[test]
fn a_secret_or_a_marked_word_is_no_false_alarm() {
    assert!(!sends(
        &mut TestTask::new("Read"),
        &remembering("482913"),
        TestPage::of(&["Your OTP is 482913"]),
        "482913"
    ));
    let user_mark = UserMark { scope: MarkScope::Everywhere, words: vec!["98765 01234".into()], anchors: Vec::new() };
    let user_rules = UserRules { user_marks: [user_mark].into(), ..remembering("98765 01234") };
    assert!(!sends(&mut TestTask::new("Read"), &user_rules, TestPage::of(&[HELPLINE]), "98765"));
}
