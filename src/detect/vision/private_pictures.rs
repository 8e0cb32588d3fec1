//! Pictures that are private whatever they show, by what the page calls them or by its level.

use std::sync::LazyLock;

use regex::Regex;

use super::HiddenArea;
use crate::page::{RawPage, Rect, RegionKind};
use crate::protocol::{Category, Rule};

/// In CSS pixels: a picture no larger is the icon of a feature, such as signing in by fingerprint.
const LARGEST_ICON: f32 = 40.0;

static PRIVATE_PICTURE: LazyLock<Regex> = LazyLock::new(|| {
    let lines = include_str!("private-pictures.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    // Not `\b`: an underscore or a digit ends a word in a file's name.
    let pattern = format!(r"(?i)(?:^|\PL)(?:{})(?:$|\PL)", lines.collect::<Vec<_>>().join("|"));
    Regex::new(&pattern).expect("the list holds valid patterns")
});

/// All but icons, and backgrounds on which the page has set its text.
pub fn all_pictures(page: &RawPage) -> impl Iterator<Item = HiddenArea> {
    let bears_text = |rect: Rect| page.lines.iter().any(|line| line.look > 0 && line.rect.intersection(rect).is_some());
    let large = page.regions.iter().filter(|region| region.rect.width.max(region.rect.height) > LARGEST_ICON);
    let pictures = large.filter(move |region| region.kind != RegionKind::Background || !bears_text(region.rect));
    pictures.map(|region| HiddenArea {
        rect: region.rect,
        category: Category::Private,
        confidence: 1.0,
        rule: Rule::Strict,
    })
}

/// Signatures, fingerprints and medical scans.
pub fn private_pictures(page: &RawPage) -> impl Iterator<Item = Rect> {
    let large = page.regions.iter().filter(|region| region.rect.width.max(region.rect.height) > LARGEST_ICON);
    let labelled = large.filter(|region| !region.label.is_empty() && PRIVATE_PICTURE.is_match(region.label.expose()));
    labelled.map(|region| region.rect)
}
