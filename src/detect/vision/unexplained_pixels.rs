//! Marks each pixel that differs from its neighbours, except where the DOM accounts for it.

use image::RgbImage;

use super::connected_components::{PixelRun, connect, extend_runs, runs_where};
use super::rotated_rect::within;
use crate::page::Rect;

/// The side of the squares in which marks are counted.
pub const CELL: usize = 8;
/// The step between neighbours, in any one channel, that makes an edge.
const EDGE_STEP: u8 = 20;
/// Faint print makes smaller steps than that. Text that makes none this large can hardly be seen.
const FAINT_STEP: u8 = 11;
/// Beside strong ink, smaller steps are the halo that scaling and compression leave, which would join lines.
const HALO_STEP: u8 = 32;
/// Smaller steps are a gradient's or a shadow's.
const GRAIN_STEP: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PixelKind {
    Blank,
    /// A gentle change in both directions, as in photographs, scans and blurred text.
    Grain,
    /// An edge that runs up and down.
    Upright,
    Level,
    Slanted,
    Explained,
}

/// How many of a square's pixels bear each mark.
#[derive(Clone, Copy, Default)]
pub struct PixelCounts {
    pub grain: u8,
    pub upright: u8,
    pub level: u8,
    pub slanted: u8,
    steepest: u8,
}

impl PixelCounts {
    pub fn edges(&self) -> u8 {
        self.upright + self.level + self.slanted
    }
}

pub struct Ink {
    width: usize,
    marks: Vec<PixelKind>,
    pub cells: Vec<PixelCounts>,
    /// The edge pixels. An edge is marked on its left or upper side.
    pub edges: Vec<PixelRun>,
}

impl Ink {
    /// `layers` says in painting order whether each rectangle is explained.
    pub fn of(picture: &RgbImage, layers: &[(Rect, bool)]) -> Self {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let mut marks = vec![PixelKind::Blank; width * height];
        for (rect, explained) in layers.iter().filter_map(|&(rect, is)| Some((within(picture, rect)?, is))) {
            let [x, y, columns, rows] = rect.bbox().map(|side| side as usize);
            let mark = if explained { PixelKind::Explained } else { PixelKind::Blank };
            (y..y + rows).for_each(|y| marks[y * width + x..][..columns].fill(mark));
        }
        let cells = vec![PixelCounts::default(); width.div_ceil(CELL) * height.div_ceil(CELL)];
        let mut ink = Self { width, marks, cells, edges: Vec::new() };
        let rows = picture.as_raw().chunks_exact(width * 3);
        let mut steps = Vec::new();
        for (y, (row, below)) in rows.clone().zip(rows.skip(1)).enumerate() {
            ink.mark_row(y, row, below, &mut steps);
        }
        for (x, y, step) in steps {
            if step >= HALO_STEP || step >= ink.steepest_near(x as usize, y as usize) / 5 {
                extend_runs(&mut ink.edges, x as usize, y as usize);
            }
        }
        ink
    }

    fn steepest_near(&self, x: usize, y: usize) -> u8 {
        let (columns, rows) = (self.columns(), self.cells.len() / self.columns());
        let near = |at: usize, count: usize| [at.saturating_sub(3) / CELL, ((at + 3) / CELL).min(count - 1)];
        let ([left, right], [top, bottom]) = (near(x, columns), near(y, rows));
        let steepest =
            |row: usize| self.cells[row * columns + left].steepest.max(self.cells[row * columns + right].steepest);
        steepest(top).max(steepest(bottom))
    }

    fn mark_row(&mut self, y: usize, row: &[u8], below: &[u8], steps: &mut Vec<(u32, u32, u8)>) {
        const STRETCH: usize = 32;
        let first_cell = y / CELL * self.columns();
        let marks = &mut self.marks[y * self.width..][..self.width];
        for start in (0..self.width - 1).step_by(STRETCH) {
            let end = (start + STRETCH).min(self.width - 1);
            let (here, right, down) =
                (&row[start * 3..end * 3], &row[start * 3 + 3..end * 3 + 3], &below[start * 3..end * 3]);
            if here == down && here == right {
                continue;
            }
            for (x, mark) in (start..end).zip(&mut marks[start..end]) {
                if *mark == PixelKind::Explained {
                    continue;
                }
                let at = (x - start) * 3;
                let step = |other: &[u8]| {
                    let (red, green) = (here[at].abs_diff(other[at]), here[at + 1].abs_diff(other[at + 1]));
                    red.max(green).max(here[at + 2].abs_diff(other[at + 2]))
                };
                let (sideways, downwards) = (step(right), step(down));
                let cell = &mut self.cells[first_cell + x / CELL];
                let (larger, smaller) = (sideways.max(downwards), sideways.min(downwards));
                if (GRAIN_STEP..EDGE_STEP).contains(&larger) && smaller > 0 {
                    (*mark, cell.grain) = (PixelKind::Grain, cell.grain + 1);
                }
                if larger < FAINT_STEP {
                    continue;
                }
                steps.push((x as u32, y as u32, larger));
                cell.steepest = cell.steepest.max(larger);
                if *mark == PixelKind::Grain {
                    continue;
                }
                if smaller as u32 * 5 > larger as u32 * 2 {
                    (*mark, cell.slanted) = (PixelKind::Slanted, cell.slanted + 1);
                } else if sideways > downwards {
                    (*mark, cell.upright) = (PixelKind::Upright, cell.upright + 1);
                } else {
                    (*mark, cell.level) = (PixelKind::Level, cell.level + 1);
                }
            }
        }
    }

    pub fn columns(&self) -> usize {
        self.width.div_ceil(CELL)
    }

    /// Of a rectangle of whole pixels inside the picture.
    pub fn share_of(&self, mark: PixelKind, rect: Rect) -> f32 {
        let [x, y, columns, rows] = rect.bbox().map(|side| side as usize);
        let marks = (y..y + rows).flat_map(|y| &self.marks[y * self.width + x..][..columns]);
        marks.filter(|other| **other == mark).count() as f32 / rect.area()
    }

    /// How many edges that run one way cross the middle of a rectangle inside the picture.
    pub fn crossings(&self, direction: PixelKind, rect: Rect) -> usize {
        let [x, y, columns, rows] = rect.bbox().map(|side| side as usize);
        let (start, stride, length) = match direction {
            PixelKind::Upright => ((y + rows / 2) * self.width + x, 1, columns),
            _ => (y * self.width + x + columns / 2, self.width, rows),
        };
        let line: Vec<_> = self.marks[start..].iter().step_by(stride).take(length).collect();
        // Thin bars leave no clear pixel between their edges, while a blurred edge is three wide.
        line.chunk_by(|a, b| a == b).filter(|run| *run[0] == direction).map(|run| run.len().div_ceil(3)).sum()
    }

    /// Where in `cells` the squares are that a rectangle inside the picture touches.
    pub fn cells_of(&self, rect: Rect) -> impl Iterator<Item = usize> + Clone + use<> {
        let [x, y, width, height] = rect.scaled(1.0 / CELL as f32).bbox().map(|side| side as usize);
        let columns = self.columns();
        (y..y + height).flat_map(move |y| y * columns + x..y * columns + x + width)
    }

    /// Each patch of like squares, bridging `gap` unlike ones: its bounds, and how many squares it has.
    pub fn patches(&self, gap: usize, is_like: impl Fn(&PixelCounts) -> bool) -> Vec<(Rect, usize)> {
        let whole = Rect::new(0.0, 0.0, self.width as f32, (self.marks.len() / self.width) as f32);
        let patches = connect(runs_where(&self.cells, self.columns(), is_like), gap).into_iter();
        patches
            .filter_map(|patch| Some((patch.rect.scaled(CELL as f32).intersection(whole)?, patch.pixels())))
            .collect()
    }

    /// Whether an edge pixel belongs to a level or upright stroke of at least `length` pixels.
    pub fn is_straight(&self, x: usize, y: usize, length: usize) -> bool {
        let at = y * self.width + x;
        let stride = match self.marks[at] {
            PixelKind::Level => 1,
            PixelKind::Upright => self.width,
            _ => return false,
        };
        let same = |other: Option<usize>| other.and_then(|other| self.marks.get(other)) == Some(&self.marks[at]);
        let after = (1..length).take_while(|step| same(Some(at + step * stride))).count();
        (1..length - after).all(|step| same(at.checked_sub(step * stride)))
    }
}
