//! Rows as people save them, and the stored formats.

use std::path::{Path, PathBuf};

use super::*;
use crate::page::Raw;
use crate::protocol::Category;
use crate::store::{EarlierGoals, ProfileFile};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn routine() -> Routine {
    let text = std::fs::read_to_string(fixture("routines/v1-export.json")).unwrap();
    serde_json::from_value(serde_json::from_str::<serde_json::Value>(&text).unwrap()["routine"].take()).unwrap()
}

/// Cells are parted by bars.
fn batch(lines: &str) -> Result<Batch, RoutineError> {
    let rows = lines.lines().map(|line| line.split('|').map(Raw::from).collect()).collect();
    Batch::of_sheets(&routine(), &[vec![vec!["Notes".into()]], rows], Path::new(""), &[])
}

const CLEAN: &str = "Full name|Email|Born|Member no|Plan\nFarhan Qureshi|farhan@example.org|04/13/1961|00417|Gold\nTara Rao|tara@example.org|04/03/1990|10233|Silver";

#[test]
fn rows_are_the_same_under_a_title_in_any_order_case_and_spacing() {
    let untidy = "Clients for March||\n\n|PLAN|e-mail *|FULL NAME:|born|Member No.|Remarks\n\
        1|Gold|farhan@example.org|Farhan Qureshi|04/13/1961|'00417|rang\n||||\n\
        |PLAN|e-mail *|FULL NAME:|born|Member No.|Remarks\n2|Silver|tara@example.org|Tara Rao|04/03/1990|=\"10233\"";
    let seen =
        |batch: &Batch| batch.rows.iter().map(|row| (row.key.clone(), row.in_words(&routine()))).collect::<Vec<_>>();
    let (clean, untidy) = (batch(CLEAN).unwrap(), batch(untidy).unwrap());
    assert_eq!(seen(&clean), seen(&untidy));
    assert_eq!(untidy.notes, ["The column “Remarks” is not used."]);
    assert_eq!(clean.rows[1].values["Born"].date.unwrap().to_string(), "1990-04-03");
}

#[test]
fn every_fault_is_named_before_anything_starts() {
    let faulty = format!("{CLEAN}\nClive|clive@|someday|417|Gold\n|a@example.org|1990-01-01|1.23E+11|Gold|and more");
    let message = batch(&faulty).unwrap_err().to_string();
    for part in [
        "6 faults",
        "Row 3, Email",
        "Row 3, Born",
        "leading zeros",
        "Row 4, Full name",
        "rounded",
        "Row 4 has more cells",
    ] {
        assert!(message.contains(part), "{part} in {message}");
    }
    assert_eq!(batch(&CLEAN.replace("Email", "Mail")).unwrap_err(), RoutineError::MissingColumns(vec!["Email".into()]));
    assert_eq!(batch(&CLEAN.replace("Plan", "email")).unwrap_err(), RoutineError::TwinColumns("Email".into()));
    assert_eq!(batch(CLEAN.lines().next().unwrap()).unwrap_err(), RoutineError::NoRows);
}

#[test]
fn two_rows_alike_are_two_rows_and_the_user_is_told() {
    let twice = batch(&format!("{CLEAN}\n{}", CLEAN.lines().nth(1).unwrap())).unwrap();
    assert_ne!(twice.rows[0].key, twice.rows[2].key);
    assert_eq!(twice.notes, ["Row 3 is the same as row 1."]);
}

#[test]
fn an_export_has_no_default_and_one_that_spells_out_a_value_is_refused() {
    let mut routine = routine();
    routine
        .variables
        .push(Variable { default: Some("Dr Menon".into()), ..Variable::given("Doctor".into(), Category::Name) });
    (routine.address, routine.steps[0].confirms) =
        ("https://clinic.example/?patient=Menon".into(), Some("Is it Menon?".into()));
    assert!(!serde_json::to_string(&routine.for_sharing(&[]).unwrap()).unwrap().contains("Menon"));
    for text in ["Write to tara@example.org", "ABCPN1234F", "Ring 98765 01234"] {
        routine.steps[1].verb = Verb::Fill { text: text.into() };
        assert_eq!(routine.for_sharing(&[]), Err(RoutineError::HoldsValue(2)), "{text}");
    }
    routine.steps[1].verb = Verb::Fill { text: "{Nobody}".into() };
    assert_eq!(routine.checked(), Err(RoutineError::UnknownVariable { step: 2, name: "Nobody".into() }));
}

fn stored_home() -> (tempfile::TempDir, ProfileFile) {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("encrypted")).unwrap();
    std::fs::copy(fixture("profile/v1.json"), home.path().join("profile.json")).unwrap();
    for (sample, name) in [
        ("routines/v1.json", "routines.json"),
        ("routines/v1-run.jsonl", "run-sample.jsonl"),
        ("goals/v1.json", "goals.json"),
    ] {
        std::fs::copy(fixture(sample), home.path().join("encrypted").join(name)).unwrap();
    }
    let profile = ProfileFile::in_folder(home.path());
    profile.unlock("café by the lake".into()).unwrap();
    (home, profile)
}

#[test]
fn version_1_of_each_format_opens_whole() {
    let (_home, profile) = stored_home();
    let library = Library::beside(&profile);
    let stored = library.named("enrol a member").unwrap();
    assert_eq!(stored, Routine { id: "sample".into(), ..routine() });
    let (journal, rows) = (library.journal(&stored).unwrap(), batch(CLEAN).unwrap().rows);
    let results = [("Receipt".into(), "R-0042".into())].into();
    assert_eq!(
        [&rows[0], &rows[1]].map(|row| journal.state(&row.key)),
        [Some(&RowState::Done { results }), Some(&RowState::Sending { step: 6 })]
    );
    assert!(library.journal(&stored).is_err_and(|error| error.to_string().contains("already running")));
    assert_eq!(library.import(&fixture("routines/v1-export.json"), None).unwrap().name, "Enrol a member 2");
    let goals = EarlierGoals::file(&profile).load().unwrap();
    assert_eq!(
        (goals.is_kept, &*goals.goals[0].goal, &*goals.goals[0].answer),
        (true, "What is my balance?", "₹12,400.00")
    );
}

#[test]
fn a_journal_that_is_cut_anywhere_keeps_its_whole_lines_and_takes_more() {
    let (home, profile) = stored_home();
    let (library, path, rows) =
        (Library::beside(&profile), home.path().join("encrypted/run-sample.jsonl"), batch(CLEAN).unwrap().rows);
    let (routine, whole) = (library.named("enrol a member").unwrap(), std::fs::read(&path).unwrap());
    let first_line = whole.iter().position(|byte| *byte == b'\n').unwrap() + 1;
    for length in (0..whole.len()).step_by(37) {
        std::fs::write(&path, &whole[..length]).unwrap();
        library.journal(&routine).unwrap().note(&rows[1].key, RowState::Vouched).unwrap();
        let journal = library.journal(&routine).unwrap();
        assert_eq!(
            (journal.state(&rows[0].key).is_some(), journal.state(&rows[1].key)),
            (length >= first_line, Some(&RowState::Vouched))
        );
    }
}
