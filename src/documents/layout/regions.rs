//! Finds the runs of rows that keep to columns.

use std::ops::Range;

use super::columns::{ALIGNED, Columns};
use super::grid::Grid;
use super::phrases::{Phrase, Row};

/// In heights of the text: the widest gap within a table, and the widest between two rows that plainly belong together.
const WIDEST_GAP: f32 = 2.2;
const WIDEST_GAP_IN_LINE: f32 = 5.0;
/// So many rows that cross the columns, or that have one phrase only, end a table.
const MOST_CROSSING: usize = 2;
const MOST_LONE: usize = 8;
/// How many rows up and down a row's like is looked for.
const NEIGHBOURHOOD: usize = 6;

/// The grids among a page's rows, and the rows that are in none.
pub fn grids_in(rows: Vec<Row>, page: usize) -> (Vec<Grid>, Vec<Row>) {
    let mut seeds: Vec<_> = (0..rows.len()).filter(|&at| rows[at].phrases.len() > 1).collect();
    seeds.sort_by_cached_key(|&at| std::cmp::Reverse(likeness_to_neighbours(&rows, at)));
    let (mut is_free, mut is_tried, mut grids) = (vec![true; rows.len()], vec![false; rows.len()], Vec::new());
    for seed in seeds {
        if is_tried[seed] {
            continue;
        }
        let run = grow(&rows, &is_free, seed);
        // A table may lie within a run that is none, so a run without one may be tried again from another row.
        let free = |rows: &mut dyn Iterator<Item = usize>| rows.take_while(|&at| is_free[at]).count();
        let room = run.start - free(&mut (0..run.start).rev())..run.end + free(&mut (run.end..rows.len()));
        if let Some((grid, taken)) = Grid::around(&rows, run.clone(), room, seed, page) {
            is_free[taken.clone()].fill(false);
            is_tried[taken].fill(true);
            grids.push(grid);
        }
        is_tried[seed] = true;
    }
    (grids, rows.into_iter().zip(is_free).filter(|(_, is_free)| *is_free).map(|(row, _)| row).collect())
}

fn are_aligned(a: &Phrase, b: &Phrase) -> bool {
    let (a, b) = (a.rect, b.rect);
    [a.x - b.x, a.right() - b.right(), a.centre().0 - b.centre().0].iter().any(|offset| offset.abs() < ALIGNED)
}

fn aligned_phrases(a: &Row, b: &Row) -> usize {
    a.phrases.iter().filter(|one| b.phrases.iter().any(|other| are_aligned(one, other))).count()
}

fn likeness_to_neighbours(rows: &[Row], at: usize) -> (usize, usize) {
    let near = (at.saturating_sub(NEIGHBOURHOOD)..rows.len().min(at + NEIGHBOURHOOD + 1)).filter(|&other| other != at);
    let counts: Vec<_> = near.map(|other| aligned_phrases(&rows[at], &rows[other])).collect();
    (counts.iter().copied().max().unwrap_or_default(), counts.iter().sum())
}

/// Whether the rules between the seed's cells pass through the other row too.
fn shares_walls(seed: &Row, other: &Row) -> bool {
    let inner: Vec<_> = seed.walls.iter().filter(|&&wall| seed.rect.x < wall && wall < seed.rect.right()).collect();
    let shared =
        inner.iter().filter(|&&&wall| other.walls.iter().any(|own| (own - wall).abs() < 2.0 * ALIGNED)).count();
    2 * shared > inner.len()
}

fn grow(rows: &[Row], is_free: &[bool], seed: usize) -> Range<usize> {
    let mut columns = Columns::default();
    columns.take_in(&rows[seed], true);
    let mut reach = |onwards: &mut dyn Iterator<Item = usize>| {
        let (mut last, mut previous, mut crossing, mut lone) = (seed, seed, 0, 0);
        for at in onwards.take_while(|&at| is_free[at]) {
            let (row, (upper, lower)) = (&rows[at], (&rows[at.min(previous)], &rows[at.max(previous)]));
            let is_walled = shares_walls(&rows[seed], row);
            let is_in_line = aligned_phrases(row, &rows[last]) > 2 && columns.fit(row);
            let widest = if is_in_line { WIDEST_GAP_IN_LINE } else { WIDEST_GAP };
            let leaves_walls =
                !is_walled && shares_walls(&rows[seed], &rows[seed]) && row.walls.is_empty() && !is_in_line;
            if leaves_walls || (upper.gap_to(lower) > widest && !is_walled) {
                break;
            }
            let ends_in_figure = || {
                row.phrases
                    .last()
                    .zip(rows[seed].phrases.last())
                    .is_some_and(|(own, other)| own.kind.is_value() && are_aligned(own, other))
            };
            match (row.phrases.len() > 1, columns.fit(row)) {
                _ if is_walled => (last, crossing, lone) = (at, 0, 0),
                (true, fits) if fits || ends_in_figure() || aligned_phrases(row, &rows[last]) > 2 => {
                    columns.take_in(row, fits);
                    (last, crossing, lone) = (at, 0, 0);
                }
                (false, true) => lone += 1,
                _ => crossing += 1,
            }
            if crossing > MOST_CROSSING || lone > MOST_LONE {
                break;
            }
            previous = at;
        }
        last
    };
    let end = reach(&mut (seed + 1..rows.len())) + 1;
    reach(&mut (0..seed).rev())..end
}
