//! Where a snapshot and the DOM disagree, no picture is sent and the user is told.

use crate::harness::{Display, FaultyWebKit, click, privis};
use crate::leaks::{PAN, page};

/// The lines for the alignment and the redaction, with single spaces.
fn doctor(variable: &str, value: &str) -> [String; 2] {
    let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
    let mut doctor = privis(home.path());
    doctor.arg("doctor").env("DISPLAY", &display.name).env(variable, value);
    let report = String::from_utf8(doctor.output().unwrap().stdout).unwrap();
    let lines: Vec<Vec<_>> = report.lines().map(|line| line.split_whitespace().collect()).collect();
    let about = |subject| lines.iter().find(|words| words[1] == subject).expect(&report).join(" ");
    let redaction = about("redaction");
    // The face model's hub can be out of reach, and the trial then has to say that it was not made.
    assert_eq!(about("faces").starts_with("fault"), redaction.starts_with("note"), "{report}");
    [about("alignment"), redaction]
}

#[test]
fn a_snapshot_that_is_three_pixels_off_is_not_sent_and_the_task_goes_on() {
    let webkit = FaultyWebKit::shifting(3, 0.0);
    let scenario = page(&format!("<p>PAN: <b class=s>{PAN}</b> <button onclick=report('more')>Show more</button>"));
    let run = scenario.env("LD_PRELOAD", &webkit.library).steps([click("Show more")]).run();
    run.assert_reported(&["more"]).assert_hidden(&[PAN]);
    assert_eq!(run.requests.iter().map(|request| request["screenshot"].is_null()).collect::<Vec<_>>(), [true; 2]);
    let told = |event: &&serde_json::Value| event["reason"].as_str().is_some_and(|why| why.contains("3 pixels off"));
    assert_eq!(run.events.iter().filter(told).count(), 1, "{:?}", run.events);
}

#[test]
fn doctor_proves_the_masks_at_both_scales() {
    for scale in ["1", "2"] {
        let [alignment, redaction] = doctor("GDK_SCALE", scale);
        assert!(alignment.starts_with("ok ") && alignment.ends_with(&format!("scale {scale}.00")), "{alignment}");
        assert!(!redaction.starts_with("fault"), "{redaction}");
    }
}

#[test]
fn doctor_finds_a_snapshot_that_is_off() {
    let [alignment, redaction] = doctor("LD_PRELOAD", &FaultyWebKit::shifting(9, 0.0).library);
    assert!(alignment.starts_with("fault") && alignment.contains("9 pixels off"), "{alignment}");
    assert!(!redaction.starts_with("ok"), "{redaction}");
}
