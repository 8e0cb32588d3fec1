//! The history, tabs, bookmarks and passwords.

use std::path::Path;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;

const BOOKMARKS: &str = include_str!("../../fixtures/bookmarks/v1.json");
const DAY: i64 = 24 * 3600;

/// With the sample profile, whose key the other samples have too.
fn home() -> (TempDir, ProfileFile) {
    let (home, samples) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    std::fs::copy(samples.join("profile/v1.json"), home.path().join("profile.json")).unwrap();
    let profile = ProfileFile::in_folder(home.path());
    profile.unlock("café by the lake".into()).unwrap();
    (home, profile)
}

fn visit(url: &str, title: &str, time: i64, count: u32) -> Visit {
    Visit { url: url.into(), title: title.into(), time, count }
}

fn urls(visits: Vec<Visit>) -> Vec<String> {
    visits.into_iter().map(|visit| visit.url).collect()
}

#[test]
fn version_1_of_each_format_opens_whole() {
    let (home, profile) = home();
    let (samples, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"), home.path().join("encrypted"));
    std::fs::create_dir(&folder).unwrap();
    for (sample, name) in [
        ("history/v1.jsonl", "history.jsonl"),
        ("tabs/v1.json", "tabs.json"),
        ("passwords/v1.json", "passwords.json"),
        ("bookmarks/v1-encrypted.json", "bookmarks.json"),
    ] {
        std::fs::copy(samples.join(sample), folder.join(name)).unwrap();
    }
    let mut history = History::default();
    history.open(&profile).unwrap();
    assert_eq!(history.latest("", 9), [visit("https://bank.example/", "बचत खाता", 1_790_000_900, 3)]);
    let KeptTabs { tabs, unblocked_sites } = KeptTabs::file(&profile).load().unwrap();
    assert_eq!(
        tabs,
        [KeptTab { url: "https://tax.example/returns".into(), title: "Returns".into(), is_in_front: true }]
    );
    assert_eq!(unblocked_sites, ["tax.example"]);
    let Passwords { saved, never } = Passwords::file(&profile).load().unwrap();
    assert_eq!(
        [&saved[0].origin, &saved[0].username, &saved[0].password],
        ["https://bank.example", "anika.n", "plum tree"]
    );
    assert_eq!(never, ["https://shop.example"]);
    assert_eq!(Bookmarks::beside(&profile).load().unwrap()[1].title, "पेंशन");
}

#[test]
fn readable_bookmarks_move_whole_into_the_encrypted_file() {
    let (home, profile) = home();
    let (readable, file) = (home.path().join("bookmarks.json"), Bookmarks::beside(&profile));
    std::fs::write(&readable, format!("\u{feff}{}", BOOKMARKS.replace('\n', "\r\n"))).unwrap();
    let before = file.unencrypted().unwrap();
    let locked = Bookmarks::beside(&ProfileFile::in_folder(home.path()));
    assert!(matches!(locked.add("Bank", "https://bank.example/"), Err(ProfileError::Locked)));
    file.encrypt().unwrap();
    assert!(before.len() == 2 && file.load().unwrap() == before && !readable.exists());
    std::thread::scope(|both| {
        both.spawn(|| file.add("Bank", "https://bank.example/").unwrap());
        both.spawn(|| file.remove("https://tax.example/returns").unwrap());
    });
    let titles: Vec<_> = file.load().unwrap().into_iter().map(|bookmark| bookmark.title).collect();
    assert_eq!(titles, ["पेंशन", "Bank"]);
}

#[test]
fn a_damaged_or_newer_file_of_bookmarks_is_named_and_left_alone() {
    let (home, profile) = home();
    for (text, complaint) in [(&BOOKMARKS[..60], "line 5"), (r#"{"version": 2}"#, "newer PRIVIS")] {
        std::fs::write(home.path().join("bookmarks.json"), text).unwrap();
        let error = Bookmarks::beside(&profile).add("Bank", "https://bank.example/").unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(std::fs::read_to_string(home.path().join("bookmarks.json")).unwrap(), text);
    }
}

#[test]
fn visits_before_the_key_is_there_are_kept_and_a_forgotten_one_stays_gone() {
    let (_home, profile) = home();
    let mut history = History::default();
    history.note(visit("https://bank.example/", "", 1, 1));
    history.save().unwrap();
    history.open(&profile).unwrap();
    history.note(visit("https://bank.example/", "Bank", 2, 0));
    history.note(visit("https://clinic.example/", "Clinic", 3, 1));
    history.save().unwrap();
    history.forget("https://clinic.example/").unwrap();
    history = History::default();
    history.open(&profile).unwrap();
    assert_eq!(history.latest("", 9), [visit("https://bank.example/", "Bank", 2, 1)]);
}

#[test]
fn the_host_that_is_being_typed_comes_first_and_a_bookmark_once() {
    let (mut history, now) = (History::default(), 100 * DAY);
    history.note(visit("https://news.example/the-bank-rate", "The rate", now, 9));
    history.note(visit("https://www.bank.example/", "Savings", now - DAY, 4));
    history.note(visit("https://www.bank.example/old", "Savings of old", 0, 4));
    history.note(visit("https://tax.example/", "पेंशन", now, 1));
    let marked = [Bookmark { title: "पेंशन".into(), url: "https://tax.example/".into() }];
    let suggest = |typed| urls(history.suggest(typed, &marked, now, 2));
    assert_eq!(suggest("BAN"), ["https://www.bank.example/", "https://www.bank.example/old"]);
    assert_eq!(suggest("https://www.bank.e OLD"), ["https://www.bank.example/old"]);
    assert_eq!((suggest("पें"), suggest(" ")), (vec!["https://tax.example/".into()], vec![]));
}

fn imported(text: &str) -> anyhow::Result<(Vec<String>, usize)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let (found, left_out) = Passwords::exported_to(file.path())?;
    Ok((found.iter().map(|one| format!("{} {} {}", one.origin, one.username, one.password)).collect(), left_out))
}

#[test]
fn the_exports_of_chrome_firefox_and_bitwarden_give_the_same() {
    let bitwarden = "folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp\n\
        ,,login,Bank,\"two\nlines\",,0,\"androidapp://in.bank,https://bank.example/in\",anika,\" a,\"\"b\",\n,,note,Wi-Fi,x,,0,,,,";
    for text in [
        "name,url,username,password,note\nbank,https://bank.example/in?a=b,anika,\" a,\"\"b\",\napp,android://x@in.bank/,a,b,",
        "\u{feff}\"url\",\"username\",\"password\",\"httpRealm\"\r\n\"https://bank.example\",\"anika\",\" a,\"\"b\",\r\n\"chrome://FirefoxAccounts\",\"a\",\"b\",\r\n",
        "URL;Username;Password\nhttps://BANK.example:443/?to=a,https://other.example;anika ;\" a,\"\"b\"\n;;\nhttps://shop.example;anika;",
        bitwarden,
    ] {
        assert_eq!(imported(text).unwrap(), (vec!["https://bank.example anika  a,\"b".into()], 1), "{text}");
    }
    assert!(imported("Name,Email\nAnika,a@example.org").unwrap_err().to_string().contains("Bitwarden"));
}

proptest! {
    #[test]
    fn a_page_is_found_by_any_piece_of_its_title(title in "[A-Za-zक-ह ]{1,20}", from in 0..20usize, length in 1..20usize) {
        let mut history = History::default();
        history.note(visit("https://bank.example/", &title, 1, 1));
        let piece: String = title.chars().skip(from).take(length).collect();
        prop_assert_eq!(history.latest(&piece.to_uppercase(), 1).len(), 1);
    }
}
