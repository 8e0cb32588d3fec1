//! Criterion's timings of the code that every step runs, and of the address bar's suggestions.
//! They live here because the library exports none of it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion};
use image::{Rgb, RgbImage};

use crate::detect::tagger::{Tagger, TextRole};
use crate::detect::text::find_by_rules;
use crate::detect::vision::Vision;
use crate::gate::Gate;
use crate::inference::{Model, ModelStore, Network, Runtime};
use crate::page::{RawPage, Snapshot};
use crate::sanitize::testing::{SITE, TestPage, TestTask};
use crate::store::{History, ProfileFile, Visit};

fn sentences() -> Vec<String> {
    let sentence = |n| {
        format!("On day {n} Nandita Kelkar wrote from n.kelkar{n}@example.org about PAN AKLPV48{n:02}R and a pension.")
    };
    (0..36).map(sentence).collect()
}

/// A screenful of text with a value on every line, drawn as strokes inside the words' boxes.
fn screen() -> TestPage {
    let mut test_page =
        sentences().iter().enumerate().fold(TestPage::at(SITE), |test_page, (row, text)| test_page.text(0, row, text));
    (test_page.0.viewport.width, test_page.0.viewport.height) = (1280, 800);
    let mut pixels = RgbImage::from_pixel(1280, 800, Rgb([255; 3]));
    for word in test_page.0.lines.iter().flat_map(|line| &line.words) {
        let [left, top, width, height] = word.rect.bbox().map(|edge| edge as u32);
        for x in (left + 1..left + width - 1).step_by(3) {
            (top + 4..top + height - 4).for_each(|y| pixels[(x, y)] = Rgb([(x * y % 90) as u8; 3]));
        }
    }
    test_page.0.snapshot = Some(Snapshot { pixels, scale: 1.0 });
    test_page
}

#[test]
#[ignore = "a benchmark: make bench ARGS=functions"]
fn time() {
    let seconds = Duration::from_secs;
    let mut criterion = Criterion::default().sample_size(20).warm_up_time(seconds(1)).measurement_time(seconds(3));
    let store = ModelStore::from_environment().unwrap();
    let runtime = Runtime::load(&store).unwrap();
    let tagger = Tagger::load(Model::open(&runtime, &store, Network::Tagger).unwrap()).unwrap();
    let sentences = sentences();
    let lines: Vec<_> = sentences.iter().map(String::as_str).collect();
    let plain: Vec<_> = lines.iter().map(|&line| (line, TextRole::Plain)).collect();
    let page: RawPage = screen().0;
    let safe = || {
        let mut task = TestTask::new("Read this");
        (task.sanitize(screen(), |_| ()).unwrap(), task.sanitizer.vault)
    };

    criterion.bench_function("rules", |timer| {
        timer.iter(|| lines.iter().map(|line| find_by_rules(black_box(line))).collect::<Vec<_>>())
    });
    criterion.bench_function("tagger", |timer| timer.iter(|| tagger.tag(black_box(&plain)).unwrap()));
    criterion.bench_function("unexplained pixels", |timer| {
        timer.iter_batched_ref(|| Vision::load(None, &store), |vision| vision.look(&page), BatchSize::PerIteration)
    });
    criterion.bench_function("placeholders and masks", |timer| {
        let sanitize = |test_page| TestTask::new("Read this").sanitize(test_page, |_| ()).unwrap();
        timer.iter_batched(screen, sanitize, BatchSize::PerIteration)
    });
    criterion.bench_function("gate and encoding", |timer| {
        timer.iter_batched(safe, |(page, vault)| Gate::default().review(page, &vault, ""), BatchSize::PerIteration)
    });
}

#[test]
#[ignore = "a benchmark: make bench ARGS=suggestions"]
fn suggestions() {
    let home = tempfile::tempdir().unwrap();
    let (profile, mut history) = (ProfileFile::in_folder(home.path()), History::default());
    profile.unlock("only for the benchmark".into()).unwrap();
    history.open(&profile).unwrap();
    let words = ["bank", "statement", "pension", "portal", "news", "clinic", "returns"];
    for n in 0..100_000_usize {
        let [site, page] = [words[n % 7], words[n / 7 % 7]];
        let url = format!("https://www.{site}{}.example/{page}/{n}?from=menu&session={:x}", n % 900, n * 7919);
        history
            .note(Visit { url, title: format!("Your {page} of week {n} – {site}"), time: n as i64 * 300, count: 1 });
    }
    history.save().unwrap();
    history = History::default();
    let began = Instant::now();
    history.open(&profile).unwrap();
    println!("Opening 100,000 visits: {} ms", began.elapsed().as_millis());
    let mut times = Vec::new();
    for typed in ["bank12.example", "pension statement", "e", "nothing like it"].repeat(5) {
        for end in 1..=typed.len() {
            let began = Instant::now();
            black_box(history.suggest(&typed[..end], &[], 30_000_000, 8));
            times.push(began.elapsed());
        }
    }
    times.sort();
    println!("Suggestions for a key: median {:.1?}, slowest {:.1?}", times[times.len() / 2], times[times.len() - 1]);
}
