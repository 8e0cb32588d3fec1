//! Finds level lines of text on a plain ground by geometry alone, at a hundredth of the text detector's cost.

use super::borders_and_glyphs::TALLEST_GLYPH;
use super::connected_components::{bounds, cluster, distance, gaps};
use super::rotated_rect::share_in;
use crate::page::Rect;

/// Lower ink is punctuation, an accent or dirt: no letter can be read at that size.
const LOWEST_LETTER: f32 = 5.0;
/// Width over height. Anything narrower that stands alone is an icon, a bullet or a list's number.
const SHORTEST_TEXT: f32 = 1.8;
/// Inside a picture there are no bullets, and two characters are worth reading.
const SHORTEST_TEXT_IN_PICTURE: f32 = 1.2;

#[derive(Clone)]
pub struct TextRow {
    pub rect: Rect,
    pub words: Vec<Rect>,
    /// It ends at ink of another height, as where two lines touch, so it may be only part of a word.
    pub crowded: bool,
}

/// Joins glyphs that nearly touch, and gives each word its dots and dashes.
pub fn words(glyphs: Vec<Rect>, scale: f32) -> Vec<Rect> {
    let (letters, mut marks): (Vec<_>, Vec<_>) = glyphs.into_iter().partition(|glyph| glyph.height >= LOWEST_LETTER);
    let near = |a, b| share_in(a, b).max(share_in(b, a)) > 0.9 || side_by_side(a, b, 0.35);
    let words: Vec<_> = cluster(letters, TALLEST_GLYPH * scale, near).into_iter().map(bounds).collect();
    // In large type a hyphen is as tall as a small letter.
    let is_mark = |small: &Rect| {
        let dwarfs = |word: &Rect| word.height > 2.4 * small.height && small.width < 0.6 * word.height;
        words.iter().any(|word| dwarfs(word) && distance(*word, *small) <= 0.25 * word.height)
    };
    let (large_marks, mut words): (Vec<_>, Vec<_>) = words.iter().copied().partition(is_mark);
    marks.extend(large_marks);
    // Twice, for marks that only reach a word through another mark.
    for _ in 0..2 {
        marks.retain(|&mark| !attach(mark, &mut words));
    }
    // These may be letters that lie on their side.
    words.extend(
        marks
            .into_iter()
            .filter(|mark| mark.height >= 3.0 && (LOWEST_LETTER..=3.0 * mark.height).contains(&mark.width)),
    );
    words
}

/// The rows that are worth reading.
pub fn rows(words: &[Rect], pictures: &[Rect], scale: f32) -> Vec<TextRow> {
    let reach = TALLEST_GLYPH * scale;
    let (mut rows, mut short) = (Vec::new(), Vec::new());
    let all: Vec<_> = words.iter().copied().filter(|word| word.height >= LOWEST_LETTER).collect();
    for words in cluster(all.clone(), reach, |a, b| side_by_side(a, b, 1.0)) {
        let rect = bounds(words.iter().copied());
        let in_picture = pictures.iter().any(|&picture| share_in(rect, picture) > 0.9);
        let shortest = if in_picture { SHORTEST_TEXT_IN_PICTURE } else { SHORTEST_TEXT };
        let only_icons = words.iter().all(|word| (0.85..1.2).contains(&(word.width / word.height)));
        if rect.width >= shortest * rect.height && (!only_icons || (in_picture && words.len() > 3)) {
            let lowest = words.iter().map(|word| word.height).fold(f32::MAX, f32::min);
            let abuts = |other: &Rect| {
                let (apart, above) = gaps(rect, *other);
                apart <= 0.3 * rect.height && -above >= 0.5 * lowest && !words.contains(other)
            };
            let crowded = all.iter().any(abuts);
            rows.push(TextRow { rect, words, crowded });
        } else {
            short.push(rect);
        }
    }
    rows.extend(spaced_characters(&short, reach).map(|rect| TextRow { rect, words: vec![rect], crowded: false }));
    rows
}

/// On one line, of like size, and at most `spacing` heights apart.
fn side_by_side(a: Rect, b: Rect, spacing: f32) -> bool {
    let ((apart, above), lower, taller) = (gaps(a, b), a.height.min(b.height), a.height.max(b.height));
    -above >= 0.5 * lower && taller <= 2.4 * lower && apart <= spacing * taller.min(1.7 * lower)
}

/// Gives a dot, dash or accent to the nearest word that it can belong to.
fn attach(mark: Rect, words: &mut [Rect]) -> bool {
    let cost = |word: &Rect| {
        let (apart, above) = gaps(*word, mark);
        let fits = apart <= 0.7 * word.height && above <= 0.2 * word.height && mark.width <= 2.0 * word.height;
        fits.then_some(apart.max(0.0) + 4.0 * above.max(0.0))
    };
    let nearest = words.iter_mut().filter_map(|word| Some((cost(word)?, word))).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, word)| *word = word.union(mark)).is_some()
}

/// Four or more characters of one height in a row, as in a form with a box for each.
fn spaced_characters(short: &[Rect], reach: f32) -> impl Iterator<Item = Rect> {
    let narrow = short.iter().copied().filter(|rect| rect.width < 0.95 * rect.height && rect.height > LOWEST_LETTER);
    let alike = |a: Rect, b: Rect| (a.height - b.height).abs() <= 0.2 * a.height && gaps(a, b).1 <= -0.8 * a.height;
    let rows = cluster(narrow.collect(), 3.0 * reach, move |a, b| alike(a, b) && gaps(a, b).0 <= 3.5 * a.height);
    rows.into_iter().filter(|row| row.len() >= 4 && row.iter().any(|rect| rect.width > 0.4 * rect.height)).flatten()
}

/// Runs of ink at the top or bottom of a picture of this height that are too low to count as letters.
pub fn slivers(ink: impl Iterator<Item = Rect>, height: f32, scale: f32) -> Vec<Rect> {
    let at_edge = ink.filter(|rect| rect.y <= 1.0 || rect.bottom() >= height - 1.0);
    let low = at_edge.filter(|rect| rect.height <= (LOWEST_LETTER + 1.0) * scale && rect.width < TALLEST_GLYPH * scale);
    let spacing = 16.0 * scale;
    let runs = cluster(low.collect(), spacing, |a, b| distance(a, b) <= spacing);
    runs.into_iter().filter(|run| run.len() >= 4).map(|run| bounds(run).grown(2.0)).collect()
}

/// Ink that hangs together upwards, as sideways or slanting text does.
pub fn askew(mut words: Vec<Rect>, scale: f32) -> Vec<Rect> {
    words.retain(|word| word.width >= LOWEST_LETTER * scale);
    let close = |a: Rect, b: Rect| distance(a, b) <= 0.25 * a.width.min(b.width);
    let groups = cluster(words, TALLEST_GLYPH * scale, close).into_iter().filter_map(|group| {
        let thickest = group.iter().copied().map(thickness).fold(0.0, f32::max);
        Some(bounds(group)).filter(|rect| rect.height >= 2.2 * thickest && rect.height >= 20.0 * scale)
    });
    groups.collect()
}

/// Loose groups of words, each wide enough to hold whole lines in any direction.
pub fn neighbourhoods(words: Vec<Rect>, scale: f32) -> Vec<Rect> {
    let near = |a: Rect, b: Rect| distance(a, b) <= 2.5 * thickness(a).max(thickness(b)).min(TALLEST_GLYPH * scale);
    cluster(words, 2.5 * TALLEST_GLYPH * scale, near).into_iter().map(bounds).collect()
}

fn thickness(rect: Rect) -> f32 {
    rect.width.min(rect.height)
}
