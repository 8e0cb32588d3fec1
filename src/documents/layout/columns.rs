//! The columns of some rows, from the gaps and rules that run down through them.

use std::ops::Range;

use super::cell_kinds::CellKind;
use super::phrases::{Phrase, Row};

/// In points: edges this near are aligned.
pub const ALIGNED: f32 = 1.5;

/// The left and right edge of each column's text, from the left.
#[derive(Clone, Debug, Default)]
pub struct Columns(pub Vec<(f32, f32)>);

impl Columns {
    pub fn of(rows: &[Row]) -> Self {
        // The fullest rows show the most gaps, and so go first. A heading may be wider than its column.
        let mut fullest: Vec<_> = rows.iter().collect();
        let values = |row: &Row| row.phrases.iter().filter(|phrase| phrase.kind.is_value()).count();
        fullest.sort_by_cached_key(|row| std::cmp::Reverse((values(row), row.phrases.len())));
        let mut columns = Self::default();
        for row in &fullest {
            // A title in a gap makes no column.
            columns.take_in(row, row.phrases.len() > 1);
        }
        let walls = common_walls(rows);
        let mut at = 1;
        while at < columns.0.len() {
            if columns.is_divided_at(at, rows, &walls) {
                at += 1;
            } else {
                columns.0[at - 1].1 = columns.0.remove(at).1;
            }
        }
        columns
    }

    /// Widens the columns to hold the row's phrases, but for those that span several.
    pub fn take_in(&mut self, row: &Row, may_add: bool) {
        for phrase in &row.phrases {
            let (spanned, edges) = (self.spanned_by(phrase), (phrase.rect.x, phrase.rect.right()));
            match &mut self.0[spanned.clone()] {
                [] if may_add => self.0.insert(spanned.start, edges),
                [column] if may_add => *column = (column.0.min(edges.0), column.1.max(edges.1)),
                _ => {}
            }
        }
    }

    /// Empty, at the place where it would stand, for a phrase between columns.
    pub fn spanned_by(&self, phrase: &Phrase) -> Range<usize> {
        let first = self.0.partition_point(|column| column.1 <= phrase.rect.x);
        first..first + self.0[first..].iter().take_while(|column| phrase.overlaps(**column)).count()
    }

    pub fn fit(&self, row: &Row) -> bool {
        row.phrases.iter().all(|phrase| self.spanned_by(phrase).len() < 2)
    }

    /// Never empty: a phrase between columns goes to the one that no rule parts it from, or else to the nearer.
    pub fn place_of(&self, phrase: &Phrase, walls: &[f32]) -> Range<usize> {
        let spanned = self.spanned_by(phrase);
        let distance = |&at: &usize| {
            let (from, to) = (self.0[at].1.min(phrase.rect.right()), self.0[at].0.max(phrase.rect.x));
            (walls.iter().filter(|&&wall| from < wall && wall < to).count(), (to - from) as u32)
        };
        let neighbours = spanned.start.saturating_sub(1)..(spanned.start + 1).min(self.0.len());
        neighbours.min_by_key(distance).filter(|_| spanned.is_empty()).map_or(spanned, |at| at..at + 1)
    }

    /// Parts a phrase in which two cells have run together.
    pub fn split(&self, phrase: Phrase) -> Vec<Phrase> {
        let spanned = self.spanned_by(&phrase);
        let begins_cell = |&at: &usize| {
            let (before, word) = (phrase.words[at - 1].rect, &phrase.words[at]);
            let is_figure = CellKind::of(&word.text).is_figure();
            self.0[spanned.clone()].windows(2).any(|pair| {
                let is_inside = word.rect.x > pair[1].0 - ALIGNED
                    && before.x < pair[0].1
                    && before.right() < pair[1].0 + before.height;
                is_inside && (is_figure || (word.rect.x - pair[1].0).abs() < ALIGNED)
            })
        };
        let Some(at) = (1..phrase.words.len()).find(begins_cell) else { return vec![phrase] };
        let mut words = phrase.words;
        let rest = Phrase::of(words.split_off(at));
        [vec![Phrase::of(words)], self.split(rest)].concat()
    }

    /// Whether this column and the one before it are really two.
    fn is_divided_at(&self, at: usize, rows: &[Row], walls: &[f32]) -> bool {
        let (left, right) = (self.0[at - 1], self.0[at]);
        let divides =
            |wall: &f32, pair: [(f32, f32); 2]| pair[0].1 - 2.0 * ALIGNED < *wall && *wall < pair[1].0 + 2.0 * ALIGNED;
        if walls.iter().any(|wall| divides(wall, [left, right])) {
            return true;
        }
        let (mut filled, mut values, mut both, mut crossing) = ([0, 0], [0, 0], 0, 0);
        for row in rows {
            let only_in =
                |column: usize| row.phrases.iter().find(|phrase| self.spanned_by(phrase) == (column..column + 1));
            let (one, other) = (only_in(at - 1), only_in(at));
            for (side, phrase) in [one, other].into_iter().enumerate() {
                filled[side] += usize::from(phrase.is_some());
                values[side] += usize::from(phrase.is_some_and(|phrase| phrase.kind.is_value()));
            }
            both += usize::from(one.and(other).is_some());
            let crosses = |phrase: &Phrase| {
                phrase.overlaps(left) && phrase.overlaps(right) && self.split(phrase.clone()).len() == 1
            };
            crossing += usize::from(row.phrases.len() > 1 && row.phrases.iter().any(crosses));
        }
        let walled =
            self.0.windows(2).filter(|pair| walls.iter().any(|wall| divides(wall, [pair[0], pair[1]]))).count();
        // Between the same two rules, a gap may be no more than that of justified text.
        if walled > 1 || (walled == 1 && self.0.len() <= 3) {
            return crossing <= both
                && ((both > 1 && 2 * both >= filled[0].max(filled[1])) || (both > 0 && values[0].min(values[1]) > 1));
        }
        // A heading that is centred over its column may not touch the figures under it.
        let is_stray = both == 0 && (0..2).any(|side| filled[side] <= 2 && values[side] == 0);
        crossing <= both && !(is_stray && right.0 - left.1 < 4.0 * rows[0].text_height())
    }
}

/// The upright rules that pass through at least half of the rows.
fn common_walls(rows: &[Row]) -> Vec<f32> {
    let mut walls: Vec<f32> = rows.iter().flat_map(|row| &row.walls).copied().collect();
    walls.sort_by(f32::total_cmp);
    walls
        .chunk_by(|a, b| b - a < 2.0 * ALIGNED)
        .filter(|alike| 2 * alike.len() >= rows.len())
        .map(|alike| alike[0])
        .collect()
}
