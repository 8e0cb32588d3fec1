use super::*;
use crate::page::MarkScope;
use crate::store::Relation;

const PASSPHRASE: &str = "café by the lake";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/profile").join(name)
}

fn stored() -> (tempfile::TempDir, ProfileFile) {
    let home = tempfile::tempdir().unwrap();
    let file = ProfileFile::in_folder(home.path());
    std::fs::copy(fixture("v1.json"), &file.path).unwrap();
    (home, file)
}

fn named(name: &str) -> ProfileFields {
    [(FieldName::Known(ProfileField::Name), name.into())].into()
}

#[test]
fn version_1_opens_whole_with_its_passphrase_alone() {
    let (_home, file) = stored();
    assert!(matches!(file.load(), Err(ProfileError::Locked)));
    assert!(matches!(file.unlock("cafe by the lake".into()), Err(ProfileError::WrongPassphrase)));
    assert!(matches!(file.change(|_| Ok(())), Err(ProfileError::Locked)));

    file.unlock(" cafe\u{301} by the lake\n".into()).unwrap();
    let profile = file.load().unwrap();
    assert!(profile == Profile::import(&fixture("v1-export.json"), &Raw::default()).unwrap());
    let profile_values = profile.user_rules().profile_values;
    let born =
        profile_values.iter().find(|fact| fact.owner.key() == "mother" && fact.label == "Date Of Birth").unwrap();
    let kept = profile_values.iter().filter(|fact| fact.is_distinctive);
    assert_eq!((kept.count(), born.value.expose(), profile.marks.len()), (16, "04/03/1961", 3));
    assert!(profile.marks[0].scope == MarkScope::Everywhere && profile.marks[2].anchors.len() == 1);
}

#[test]
fn a_false_alarm_joins_an_older_profile_once_and_encrypted() {
    let (_home, file) = stored();
    file.unlock(PASSPHRASE.into()).unwrap();
    let before = file.load().unwrap();
    let alarms = Profile::import(&fixture("v1-false-alarms.json"), &Raw::default()).unwrap();
    for _ in 0..2 {
        file.change(|profile| profile.merge(alarms.clone())).unwrap();
    }
    assert!(!std::fs::read_to_string(&file.path).unwrap().contains("Ujjwala"));
    let after = file.load().unwrap();
    assert_eq!(after.user_rules().false_alarms[0].value, "Bharat Ujjwala");
    assert!(after == Profile { false_alarms: alarms.false_alarms, ..before });
}

#[test]
fn two_copies_keep_each_others_changes_and_write_nothing_readable() {
    let home = tempfile::tempdir().unwrap();
    let copies = [(Relation::Son, "Ishaan Rao"), (Relation::Sister, "Tara Rao")];
    std::thread::scope(|both| {
        for (relation, name) in copies {
            let file = ProfileFile::in_folder(home.path());
            both.spawn(move || {
                file.unlock(PASSPHRASE.into()).unwrap();
                file.change(|profile| profile.describe(&Person::Relative(relation), &named(name))).unwrap();
            });
        }
    });
    let path = home.path().join("profile.json");
    assert!(!std::fs::read_to_string(&path).unwrap().contains(" Rao"));
    let people = Profile::import(&path, &PASSPHRASE.into()).unwrap().people;
    assert_eq!(people, copies.map(|(relation, name)| (Person::Relative(relation), named(name))).into());
}

#[test]
fn a_damaged_file_is_never_overwritten_but_can_be_erased() {
    let (_home, file) = stored();
    file.unlock(PASSPHRASE.into()).unwrap();
    let whole = std::fs::read_to_string(&file.path).unwrap();
    let altered = whole.replacen("\"encrypted\": \"", "\"encrypted\": \"AAAA", 1);
    for damaged in [&whole[..200], &altered, &whole.replacen("\"version\": 1", "\"version\": 2", 1)] {
        std::fs::write(&file.path, damaged).unwrap();
        assert!(file.change(|_| Ok(())).is_err());
        assert_eq!(std::fs::read_to_string(&file.path).unwrap(), damaged);
    }
    file.erase().unwrap();
    assert!(file.load().unwrap() == Profile::default());
}

#[test]
fn an_export_comes_back_and_adds_to_what_is_there() {
    let profile = Profile::import(&fixture("v1-export.json"), &Raw::default()).unwrap();
    let saved = tempfile::NamedTempFile::new().unwrap();
    for passphrase in ["", PASSPHRASE] {
        std::fs::write(&saved, profile.export(&passphrase.into()).unwrap()).unwrap();
        let mut mine = Profile::default();
        mine.describe(&Person::Relative(Relation::Son), &named("Ishaan Rao")).unwrap();
        mine.merge(Profile::import(saved.path(), &passphrase.into()).unwrap()).unwrap();
        assert!(mine.people.remove(&Person::Relative(Relation::Son)).is_some() && mine == profile);
    }
    assert!(profile.export(&"short".into()).is_err());
}

#[test]
fn a_file_that_is_no_profile_is_refused_without_quoting_it() {
    let saved = tempfile::NamedTempFile::new().unwrap();
    for text in ["Meera Nair", r#"{"version": 1, "Meera": 2}"#, r#"{"version": 1, "people": {"Meera": "Nair"}}"#] {
        std::fs::write(&saved, text).unwrap();
        let error = Profile::import(saved.path(), &Raw::default()).err().unwrap().to_string();
        assert!(!error.contains("Meera"), "{error}");
    }
}

#[test]
fn version_2_opens_whole() {
    let profile = Profile::import(&fixture("v2-export.json"), &Raw::default()).unwrap();
    let described = |value: &ProfileValue| {
        format!("{} {} {} {}", value.owner.key(), value.label, value.category, value.value.expose())
    };
    let expected = [
        "mother Name NAME Meera Nair",
        "mother Name in a second script NAME मीरा नायर",
        "mother District PRIVATE Thrissur",
        "mother Gender PRIVATE Female",
        "mother Title PRIVATE Mrs",
        "Qureshi Traders Name NAME Farhan Qureshi",
        "Qureshi Traders Gender PRIVATE Male",
        "Qureshi Traders Bank Account ACCOUNT 50100234871",
        "Qureshi Traders Loan account ACCOUNT 00771234",
        "Qureshi Traders Title PRIVATE Mr",
    ];
    assert_eq!(profile.user_rules().profile_values.iter().map(described).collect::<Vec<_>>(), expected);
}

#[test]
fn a_person_and_a_field_are_known_however_they_are_typed_and_no_secret_is_kept() {
    let (mut profile, own) =
        (Profile::default(), |label: &str, value: &str| [(FieldName::Own(label.into()), value.into())].into());
    profile.add_details(&Person::Named(" Mother in law".into()), own("pan *", "abcpn 1234 f")).unwrap();
    profile.add_details(&Person::Named("Rao & Sons".into()), own("Ward", "7")).unwrap();
    profile.add_details(&Person::Named("rao  & sons".into()), own("Full name", "Tara Rao")).unwrap();
    let expected =
        serde_json::json!({"mother-in-law": {"pan": "ABCPN1234F"}, "Rao & Sons": {"name": "Tara Rao", "Ward": "7"}});
    assert_eq!(serde_json::json!(profile.people), expected);
    assert!(profile.person_named("tara rao") == Some(&Person::Named("Rao & Sons".into())));
    assert!(profile.add_details(&Person::Named("Rao & Sons".into()), own("Net banking password", "hunter22")).is_err());
}

#[test]
fn a_document_is_kept_encrypted_and_goes_with_its_person() {
    let (home, file) = stored();
    file.unlock(PASSPHRASE.into()).unwrap();
    let (mother, scan) = (Person::Relative(Relation::Mother), home.path().join("Meera.pdf"));
    std::fs::write(&scan, "%PDF-1.7 of Meera Nair").unwrap();
    file.keep_document(&mother, "Ration card", &scan).unwrap();
    let files = || {
        file.folder_beside().read_dir().unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
    };
    assert!(matches!(&files().collect::<Vec<_>>()[..], [only] if !only.contains("Meera") && !only.contains("JVBER")));

    let unpacked =
        file.unpack_for(&file.load().unwrap(), &mother, "Copy of ration card *", home.path()).unwrap().unwrap();
    assert_eq!(
        (std::fs::read(&unpacked).unwrap(), unpacked.ends_with("rationcard.pdf")),
        (std::fs::read(&scan).unwrap(), true)
    );
    file.change(|profile| profile.describe(&mother, &ProfileFields::new())).unwrap();
    assert_eq!(files().count(), 0);
}
