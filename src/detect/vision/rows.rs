//! Finds level lines of text on a plain ground by geometry alone, at a hundredth of the text detector's cost.

use super::blobs::{bounds, cluster, gaps};
use super::frame::share_in;
use super::shapes::TALLEST_GLYPH;
use crate::page::Rect;

/// Lower ink is punctuation, an accent or dirt: no letter can be read at that size.
const LOWEST_LETTER: f32 = 5.0;
/// Width over height. Anything narrower that stands alone is an icon, a bullet or a list's number.
const SHORTEST_TEXT: f32 = 1.8;
/// Inside a picture there are no bullets, and two characters are worth reading.
const SHORTEST_TEXT_IN_PICTURE: f32 = 1.2;

#[derive(Clone)]
pub struct Row {
    pub rect: Rect,
    pub words: Vec<Rect>,
}

#[derive(Default)]
pub struct Rows {
    pub level: Vec<Row>,
    /// Glyphs that hang together in another direction, as sideways or slanting text does.
    pub askew: Vec<Rect>,
}

impl Rows {
    pub fn of(glyphs: Vec<Rect>, pictures: &[Rect], scale: f32) -> Self {
        let reach = TALLEST_GLYPH * scale;
        let (letters, mut marks): (Vec<_>, Vec<_>) =
            glyphs.into_iter().partition(|glyph| glyph.height >= LOWEST_LETTER);
        let near = |a, b| share_in(a, b).max(share_in(b, a)) > 0.9 || side_by_side(a, b, 0.35);
        let mut words: Vec<_> = cluster(letters, reach, near).into_iter().map(bounds).collect();
        // Twice, for marks that only reach a word through another mark.
        for _ in 0..2 {
            marks.retain(|&mark| !attach(mark, &mut words));
        }
        let mut rows = Self::default();
        let mut short = Vec::new();
        for words in cluster(words, reach, |a, b| side_by_side(a, b, 1.0)) {
            let rect = bounds(words.iter().copied());
            let in_picture = pictures.iter().any(|&picture| share_in(rect, picture) > 0.9);
            let shortest = if in_picture { SHORTEST_TEXT_IN_PICTURE } else { SHORTEST_TEXT };
            let only_icons = words.iter().all(|word| (0.85..1.2).contains(&(word.width / word.height)));
            if rect.width >= shortest * rect.height && (!only_icons || (in_picture && words.len() > 3)) {
                rows.level.push(Row { rect, words });
            } else {
                short.push(rect);
            }
        }
        rows.level.extend(spaced_characters(&short, reach).map(|rect| Row { rect, words: vec![rect] }));
        rows.askew = askew(short, reach, scale);
        rows
    }
}

/// On one line, of like size, and at most `spacing` heights apart.
fn side_by_side(a: Rect, b: Rect, spacing: f32) -> bool {
    let ((apart, above), lower, taller) = (gaps(a, b), a.height.min(b.height), a.height.max(b.height));
    -above >= 0.5 * lower && taller <= 2.4 * lower && apart <= spacing * taller.min(1.7 * lower)
}

/// Gives a dot, dash or accent to the nearest word that it can belong to.
fn attach(mark: Rect, words: &mut [Rect]) -> bool {
    let distance = |word: &Rect| {
        let (apart, above) = gaps(*word, mark);
        let fits = apart <= 0.7 * word.height && above <= 0.2 * word.height && mark.width <= 2.0 * word.height;
        fits.then_some(apart.max(0.0) + 4.0 * above.max(0.0))
    };
    let nearest = words.iter_mut().filter_map(|word| Some((distance(word)?, word))).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, word)| *word = word.union(mark)).is_some()
}

/// Four or more characters of one height in a row, as in a form with a box for each.
fn spaced_characters(short: &[Rect], reach: f32) -> impl Iterator<Item = Rect> {
    let narrow = short.iter().copied().filter(|rect| rect.width < 0.95 * rect.height && rect.height > LOWEST_LETTER);
    let alike = |a: Rect, b: Rect| (a.height - b.height).abs() <= 0.2 * a.height && gaps(a, b).1 <= -0.8 * a.height;
    let rows = cluster(narrow.collect(), 3.0 * reach, move |a, b| alike(a, b) && gaps(a, b).0 <= 3.5 * a.height);
    rows.into_iter().filter(|row| row.len() >= 4 && row.iter().any(|rect| rect.width > 0.4 * rect.height)).flatten()
}

fn askew(short: Vec<Rect>, reach: f32, scale: f32) -> Vec<Rect> {
    let thickness = |rect: Rect| rect.width.min(rect.height);
    let thick = short.into_iter().filter(|rect| rect.width >= LOWEST_LETTER * scale).collect();
    let close = |a: Rect, b: Rect| gaps(a, b).0.max(gaps(a, b).1) <= 0.25 * a.width.max(b.width);
    let groups = cluster(thick, reach, close).into_iter().filter_map(|group| {
        let thickest = group.iter().copied().map(thickness).fold(0.0, f32::max);
        Some(bounds(group)).filter(|rect| rect.height >= 2.2 * thickest)
    });
    groups.collect()
}
