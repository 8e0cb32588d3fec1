//! Joins the grids of a table that runs on from page to page.

use super::cell_kinds::CellKind;
use super::grid::{Grid, GridRow};

/// Each table's grids, all with the same number of columns, and the grids that belong to no table.
pub fn join(grids: Vec<Grid>) -> (Vec<Vec<Grid>>, Vec<Grid>) {
    let (mut runs, mut strays) = (Vec::<Vec<Grid>>::new(), Vec::new());
    for mut grid in grids {
        // Small blocks in the page's footer and header may stand between the two parts.
        let mut open = runs.iter().enumerate().rev().filter(|(_, run)| run[run.len() - 1].page + 1 == grid.page);
        let is_interrupted = |at: usize| {
            runs[at + 1..].iter().any(|later| later[0].body().len() > 2 && later[0].width() >= runs[at][0].width())
        };
        let earlier = open.find(|&(at, run)| !is_interrupted(at) && goes_on(run, &grid)).map(|(at, _)| at);
        match earlier {
            Some(at) => {
                if grid.heading_rows == 0 {
                    grid.columns = runs[at][runs[at].len() - 1].columns.clone();
                    grid.rows = grid.rows.iter().map(|row| GridRow::of(&row.row, &grid.columns, true)).collect();
                }
                runs[at].push(grid);
            }
            None if grid.is_table() => runs.push(vec![grid]),
            None => strays.push(grid),
        }
    }
    (runs, strays)
}

fn goes_on(run: &[Grid], next: &Grid) -> bool {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    if next.heading_rows == 0 {
        return keeps_to(last, next);
    }
    let letters = |grid: &Grid| -> Vec<String> {
        grid.headings()
            .iter()
            .map(|above| above.concat().chars().filter(|letter| letter.is_alphanumeric()).collect())
            .collect()
    };
    let texts = |grid: &Grid| -> Vec<String> {
        grid.body().iter().flat_map(|row| &row.row.phrases).map(|cell| cell.text.clone()).collect()
    };
    // A summary that every page repeats is not more of its own rows.
    letters(first) == letters(next) && texts(last) != texts(next) && !has_own_title(first, next)
}

/// Whether rows without headings stand in the earlier grid's columns, with their figures where it has its own.
fn keeps_to(earlier: &Grid, next: &Grid) -> bool {
    let (figures, full) = (earlier.figures(), || next.rows.iter().filter(|row| row.places.len() > 1));
    let fits = |row: &&GridRow| {
        let row = GridRow::of(&row.row, &earlier.columns, true);
        let is_apart = row.places.windows(2).all(|pair| pair[0].end <= pair[1].start);
        let is_under = |phrase| earlier.columns.spanned_by(phrase).len() == 1;
        let mut amounts = row.cells().filter(|(_, cell)| matches!(cell.kind, CellKind::Amount | CellKind::Date));
        is_apart
            && 2 * row.row.phrases.iter().filter(|phrase| is_under(phrase)).count() > row.places.len()
            && amounts.all(|(at, _)| figures[at] || earlier.body().iter().all(|row| row.cell(at).is_none()))
    };
    let has_figures = !figures.contains(&true) || next.figures().contains(&true);
    has_figures && 2 * next.width() >= earlier.width() && 4 * full().filter(fits).count() > 3 * full().count()
}

/// The table of another account or month has a title like the first one's, and with other words.
fn has_own_title(first: &Grid, next: &Grid) -> bool {
    first.title.as_ref().zip(next.title.as_ref()).is_some_and(|(one, other)| {
        let says_so = ["page", "contin", "contd"].iter().any(|word| other.text.to_lowercase().contains(word));
        let stands_out = other.look() > next.body().first().map_or(0, |row| row.row.phrases[0].look());
        one.look() == other.look() && stands_out && !says_so && !other.text.starts_with(&one.text)
    })
}
