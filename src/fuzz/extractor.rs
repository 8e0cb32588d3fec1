//! A frame's reading, through detection, the sanitizer and the gate.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};

use crate::consent::testing::agreed;
use crate::detect::Detector;
use crate::gate::{Gate, Verdict};
use crate::page::{Origin, RawPage, Snapshot};
use crate::sanitize::{Sanitizer, Targets, TaskHistory};
use crate::webview::{FrameContent, Placement};

/// The goal holds it.
pub const KNOWN: &str = "AKLPV4821R";
pub const SITE: &str = "https://portal.example";

pub(super) static DETECTOR: LazyLock<Detector> = LazyLock::new(Detector::without_models);

pub fn run(input: &str) {
    look(input);
}

/// `None` where the input is no reading, or nothing would be sent.
pub fn look(input: &str) -> Option<(Sanitizer, Targets)> {
    let reading: FrameContent = serde_json::from_str(input).ok()?;
    let (url, title, origin) = (reading.url.clone(), reading.title.clone(), Origin::of(reading.origin.expose()));
    let pixels = RgbImage::from_fn(64, 40, |x, y| Rgb([if x * y % 7 == 3 { 0 } else { 255 }; 3]));
    let snapshot = Some(Snapshot { pixels, scale: 0.1 });
    let mut page = RawPage { url, title, origin, viewport: reading.viewport, snapshot, ..RawPage::default() };
    reading.add_to(&mut page, 1, Placement::TOP, |_, _, child| _ = child.area());

    let goal = format!("Apply with PAN {KNOWN}").into();
    let history = TaskHistory { goal, origin: Origin::of(SITE), pictures: true, ..TaskHistory::default() };
    let (findings, mut sanitizer) = (DETECTOR.scan(&mut page), Sanitizer::default());
    let (safe, targets) = sanitizer.sanitize(&DETECTOR, page, &findings, &history).ok()?;
    let mut gate = Gate::default();
    let sealed = match gate.review(safe, &sanitizer.vault, "") {
        Verdict::Allow { sealed, .. } => sealed,
        Verdict::Ask(held) => gate.release(agreed(held)),
        Verdict::Block { .. } => return None,
    };
    let sent = String::from_utf8(sealed.bytes().into()).unwrap();
    assert!(sent.split(['"', ' ']).all(|word| word != KNOWN), "a known value was sent");
    Some((sanitizer, targets))
}
