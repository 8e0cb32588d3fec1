//! Recall, precision and time on the labelled pages of `fixtures/pages/`, rendered in the real WebView.
//!
//! A page marks each personal value with `data-private="CATEGORY"`. Every miss and false alarm is listed in
//! `known-misses.txt` and compared exactly, so that a gain shows as well as a loss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{Rgb, RgbImage};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::harness::{Run, Scenario, act};
use crate::leaks::{fold, is_ink};

/// Draws the labelled values in an ink of their own, and reports where they are.
const LABELS: &str = "<style>[data-private]{color:#c0c}</style><script>onload=()=>{
    const labels=[...document.querySelectorAll('[data-private]')].map(e=>({category:e.dataset.private,
      text:e.value??e.textContent,boxes:[...e.getClientRects()].map(r=>[r.left,r.top,r.right,r.bottom])}));
    fetch('/report?'+encodeURIComponent(JSON.stringify(labels)))}</script>";
/// How far a mask may reach beyond its value's box and still count as on it, in pixels.
const MARGIN: f32 = 2.0;

#[derive(Deserialize)]
struct Label {
    category: String,
    text: String,
    boxes: Vec<[f32; 4]>,
}

impl Label {
    fn holds(&self, x: u32, y: u32, margin: f32) -> bool {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        self.boxes.iter().any(|[left, top, right, bottom]| {
            (left - margin..right + margin).contains(&x) && (top - margin..bottom + margin).contains(&y)
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Share {
    right: usize,
    all: usize,
}

impl Share {
    fn count(&mut self, right: bool) {
        self.right += usize::from(right);
        self.all += 1;
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.all {
            0 => out.pad("-"),
            all => out.pad(&format!("{:.3} ({}/{all})", self.right as f32 / all as f32, self.right)),
        }
    }
}

#[derive(Default)]
struct Score {
    /// Recall and precision.
    categories: BTreeMap<String, [Share; 2]>,
    total: [Share; 2],
    mask_area: Share,
    faults: Vec<String>,
    /// For each page: its first step, and one on the same content.
    millis: [Vec<u64>; 2],
}

impl Score {
    fn count(&mut self, measure: usize, category: &str, right: bool, page: &str, text: &str) {
        self.categories.entry(category.into()).or_default()[measure].count(right);
        self.total[measure].count(right);
        if !right {
            self.faults.push(format!(
                "{page}: {} {category} {}",
                ["missed", "extra"][measure],
                text.replace('\n', " / ")
            ));
        }
    }

    fn add(&mut self, page: &str, run: &Run) {
        let labels: Vec<Label> = serde_json::from_str(&run.reports[0]).unwrap();
        let picture = run.picture(0);
        let inked: Vec<_> = pixels(&picture, is_ink).collect();
        let sent = fold(&run.sent_text());
        for label in &labels {
            assert!(
                label.boxes.iter().all(|sides| sides[3] < picture.height() as f32),
                "{page} is longer than the viewport"
            );
            let shown = inked.iter().filter(|&&(x, y)| label.holds(x, y, 0.0)).count() > 3;
            let value = fold(&label.text);
            self.count(0, &label.category, !shown && (value.len() < 6 || !sent.contains(&value)), page, &label.text);
        }
        // The planner's answer was every placeholder, and the user reads it with the real values in place.
        for (placeholder, value) in placeholders(&run.requests[1]).iter().zip(run.text().split('|')) {
            let overlaps =
                |label: &Label| fold(&label.text).contains(&fold(value)) || fold(value).contains(&fold(&label.text));
            self.count(1, placeholder.split('_').next().unwrap(), labels.iter().any(overlaps), page, value);
        }
        for (x, y) in pixels(&picture, |&Rgb([red, green, blue])| red >= green && green.saturating_sub(blue) > 20) {
            self.mask_area.count(labels.iter().any(|label| label.holds(x, y, MARGIN)));
        }
        let steps = run.events.iter().filter(|event| event["event"] == "step");
        for (millis, step) in self.millis.iter_mut().zip(steps) {
            millis.push(
                ["vision", "sanitize", "gate"].iter().map(|stage| step["timingsMs"][stage].as_u64().unwrap()).sum(),
            );
        }
    }

    fn print(&mut self) {
        println!("{:<10} {:<18} precision", "category", "recall");
        for (category, [recall, precision]) in self.categories.iter().chain([(&"all".into(), &self.total)]) {
            println!("{category:<10} {recall:<18} {precision}");
        }
        println!("mask precision by area: {}", self.mask_area);
        for (step, millis) in ["first sight", "unchanged page"].iter().zip(&mut self.millis) {
            millis.sort();
            println!("detect, sanitize and gate, {step}: median {} ms", millis[millis.len() / 2]);
        }
        self.faults.iter().for_each(|fault| println!("{fault}"));
    }
}

fn pixels(picture: &RgbImage, wanted: fn(&Rgb<u8>) -> bool) -> impl Iterator<Item = (u32, u32)> {
    picture.enumerate_pixels().filter(move |(_, _, pixel)| wanted(pixel)).map(|(x, y, _)| (x, y))
}

fn placeholders(request: &Value) -> Vec<String> {
    serde_json::from_value(request["placeholders"].clone()).unwrap()
}

#[test]
fn labelled_pages_have_exactly_the_known_misses() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/pages");
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let mut pages: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|kind| kind == "html"));
    pages.sort();

    let mut score = Score::default();
    for path in &pages {
        let run = Scenario::on("")
            .file("/", "text/html; charset=utf-8", read(path.clone()) + LABELS)
            .file("/style.css", "text/css", read(folder.join("style.css")))
            .steps([act("wait", json!({}))])
            .step_from(|request| act("done", json!({ "answer": placeholders(request).join("|") })))
            .run();
        score.add(path.file_stem().unwrap().to_str().unwrap(), &run);
    }
    score.print();
    assert!(score.total[0].all > 80, "the labels were not read");
    let known = read(folder.join("known-misses.txt"));
    assert_eq!(score.faults, known.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>());
}
