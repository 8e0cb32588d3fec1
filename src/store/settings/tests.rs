use std::fs;

use super::*;

const STORED: &str = include_str!("../../../fixtures/settings/v1.toml");

fn file_holding(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, SettingsFile) {
    let home = tempfile::tempdir().unwrap();
    let file = SettingsFile::in_folder(home.path());
    fs::write(file.path(), bytes).unwrap();
    (home, file)
}

#[test]
fn the_first_change_writes_the_commented_defaults() {
    let home = tempfile::tempdir().unwrap();
    let file = SettingsFile::in_folder(&home.path().join("not/there"));
    assert_eq!(file.load().unwrap(), Settings::default());
    file.save(SettingChange::Mode(Mode::Suggest)).unwrap();
    assert_eq!(file.read().unwrap(), DEFAULTS.replace(r#"mode = "confirm""#, r#"mode = "suggest""#));
}

#[test]
fn version_1_opens_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{STORED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let respelled = STORED.replace("\"trusted\"", "' Trusted flow'");
    let windows = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
    for bytes in [STORED.as_bytes(), &utf16, respelled.as_bytes(), windows.as_bytes()] {
        let (_home, file) = file_holding(bytes);
        file.save(SettingChange::Model("chatgpt")).unwrap();
        let settings = file.load().unwrap();
        assert_eq!((&*settings.model, settings.mode, settings.max_steps.get()), ("chatgpt", Mode::Trusted, 25));
    }
}

#[test]
fn a_file_from_before_the_levels_opens_whole_and_takes_them() {
    let stored = include_str!("../../../fixtures/settings/v1-before-levels.toml");
    let (_home, file) = file_holding(stored);
    let connection = ConnectionSetting {
        address: "https://llm.example/v1".into(),
        model: "small".into(),
        key_in_keyring: true,
        ..Default::default()
    };
    let before = Settings {
        mode: Mode::Suggest,
        language: Language::named("hindi"),
        theme: Theme::Dark,
        closed_sites: vec!["bank.example".into()],
        connections: [("compatible".into(), connection)].into(),
        model: "compatible".into(),
        ..Settings::default()
    };
    assert_eq!(file.load().unwrap(), before);

    file.save(SettingChange::LeastLevel(Level::Personal)).unwrap();
    file.save(SettingChange::SiteLevel("clinic.example", Some(Level::Strict))).unwrap();
    let after = Settings { privacy: Level::Personal, strict_sites: vec!["clinic.example".into()], ..before };
    assert_eq!(file.load().unwrap(), after);
    assert!(stored.lines().all(|line| file.read().unwrap().contains(line)));
}

#[test]
fn a_site_has_one_level_and_can_go_back_to_automatic() {
    let (_home, file) =
        file_holding("privacy = ' Strict'\nstrict_sites = ['https://WWW.News.example/a', 'tax.example']");
    assert_eq!(file.load().unwrap().user_rules(Level::Personal, UserRules::default()).least_level, Level::Strict);
    file.save(SettingChange::SiteLevel("news.example", Some(Level::Public))).unwrap();
    file.save(SettingChange::SiteLevel("tax.example", None)).unwrap();
    file.save(SettingChange::LeastLevel(Level::Public)).unwrap();
    assert!(file.read().unwrap().contains(r#"privacy = "automatic""#));
    let user_rules = file.load().unwrap().user_rules(Level::Personal, UserRules::default());
    assert_eq!(user_rules.least_level, Level::Personal);
    assert_eq!(user_rules.site_levels, [("news.example".to_owned(), Level::Public)]);
}

#[test]
fn sites_and_words_are_taken_as_typed() {
    let (_home, file) =
        file_holding("language = ' Hindi'\nclosed_sites = ['https://WWW.Bank.example/login', '*.tax.example.']");
    file.save(SettingChange::CloseSite("clinic.example")).unwrap();
    file.save(SettingChange::OpenSite("tax.example")).unwrap();
    let settings = file.load().unwrap();
    assert_eq!(settings.closed_sites, ["bank.example", "clinic.example"]);
    assert_eq!(settings.language, Language::named("hindi"));
}

#[test]
fn a_change_keeps_the_users_comments() {
    let (_home, file) = file_holding(STORED);
    file.save(SettingChange::Mode(Mode::Confirm)).unwrap();
    assert_eq!(file.read().unwrap(), STORED.replace("\"trusted\"", "\"confirm\""));
}

#[test]
fn a_connection_is_saved_beside_those_written_by_hand() {
    let connection = ConnectionSetting {
        address: "https://llm.example/v1".into(),
        model: "a\"b".into(),
        key_in_keyring: true,
        ..Default::default()
    };
    for text in [DEFAULTS, "connections = { ollama = { model = 'x' } }", "[connections.ollama]\nmodel = 'x'"] {
        let (_home, file) = file_holding(text);
        let mut expected = file.load().unwrap().connections;
        expected.insert("compatible".into(), connection.clone());
        file.save(SettingChange::Connection("compatible", &connection)).unwrap();
        file.save(SettingChange::Model("compatible")).unwrap();
        assert_eq!(file.load().unwrap().connections, expected);
    }
}

#[test]
fn a_mistake_is_named_and_never_overwritten() {
    let huge = "#".repeat(1 << 20);
    for (text, complaint) in [
        ("version = 1\nmode = \"bold\"\n", "line 2: the mode must be"),
        ("\n\nmodle = \"gemini\"\n", "line 3: unknown field `modle`"),
        ("\ntheme = 'blue'\n", "line 2: unknown variant `blue`"),
        ("search = 'https://search.example/'\n", "line 1: the search must be"),
        ("\nclosed_sites = ['my bank']\n", "line 2: \"my bank\" is no site"),
        ("privacy = 'high'\n", "line 1: the privacy must be"),
        ("mode = trusted\n", "line 1: "),
        ("version = 1\nmax_steps = 0\n", "line 2: "),
        ("version = 2\ncolour = \"red\"\n", "newer PRIVIS"),
        (&huge, "larger than 1 MiB"),
    ] {
        let (_home, file) = file_holding(text);
        let error = file.load().unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(file.save(SettingChange::Mode(Mode::Suggest)).unwrap_err().to_string(), error);
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

#[test]
fn two_copies_keep_each_others_changes() {
    for _ in 0..10 {
        let (_home, file) = file_holding(STORED);
        std::thread::scope(|both| {
            both.spawn(|| file.save(SettingChange::Model("offline")).unwrap());
            both.spawn(|| file.save(SettingChange::Mode(Mode::Suggest)).unwrap());
        });
        let settings = file.load().unwrap();
        assert_eq!((&*settings.model, settings.mode), ("offline", Mode::Suggest));
    }
}
