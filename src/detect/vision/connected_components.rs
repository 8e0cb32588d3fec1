//! Connected pixels, and groups of neighbouring rectangles.

use std::ops::Range;

use crate::page::Rect;

#[derive(Clone, Debug)]
pub struct PixelRun {
    pub y: usize,
    pub x: Range<usize>,
}

pub struct Blob {
    pub rect: Rect,
    /// From the top, left to right.
    pub runs: Vec<PixelRun>,
}

impl Blob {
    pub fn pixels(&self) -> usize {
        self.runs.iter().map(|run| run.x.len()).sum()
    }
}

/// Adds a pixel to runs that are being gathered from the top, left to right.
pub fn extend_runs(runs: &mut Vec<PixelRun>, x: usize, y: usize) {
    match runs.last_mut() {
        Some(run) if run.y == y && run.x.end == x => run.x.end += 1,
        _ => runs.push(PixelRun { y, x: x..x + 1 }),
    }
}

pub fn runs_where<T>(grid: &[T], width: usize, is_set: impl Fn(&T) -> bool) -> Vec<PixelRun> {
    let mut runs = Vec::new();
    for (y, row) in grid.chunks_exact(width).enumerate() {
        row.iter().enumerate().filter(|(_, value)| is_set(value)).for_each(|(x, _)| extend_runs(&mut runs, x, y));
    }
    runs
}

/// Joins runs that touch, at a corner too, or that no more than `gap` empty places part.
pub fn connect(runs: Vec<PixelRun>, gap: usize) -> Vec<Blob> {
    let mut sets = DisjointSets::new(runs.len());
    // For each row from this one upwards, the first run that can still be reached.
    let mut cursors = vec![0; gap + 2];
    for (index, run) in runs.iter().enumerate() {
        for (rise, cursor) in cursors.iter_mut().enumerate().take(run.y + 1) {
            let y = run.y - rise;
            while (runs[*cursor].y, runs[*cursor].x.end + gap) < (y, run.x.start) {
                *cursor += 1;
            }
            let near =
                (*cursor..index).take_while(|&other| runs[other].y == y && runs[other].x.start <= run.x.end + gap);
            near.for_each(|other| sets.join(index, other));
        }
    }
    let rect = |run: &PixelRun| Rect::new(run.x.start as f32, run.y as f32, run.x.len() as f32, 1.0);
    let groups = sets.gather(runs).into_iter();
    groups.map(|runs| Blob { rect: bounds(runs.iter().map(rect)), runs }).collect()
}

/// Groups what `near` links, directly or through others. It is asked only about pairs at most `reach` apart sideways.
pub fn cluster(mut rects: Vec<Rect>, reach: f32, near: impl Fn(Rect, Rect) -> bool) -> Vec<Vec<Rect>> {
    rects.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut sets = DisjointSets::new(rects.len());
    for (index, &rect) in rects.iter().enumerate() {
        let following = (index + 1..rects.len()).take_while(|&other| rects[other].x <= rect.right() + reach);
        following.filter(|&other| near(rect, rects[other])).for_each(|other| sets.join(index, other));
    }
    sets.gather(rects)
}

/// Replaces rectangles that overlap by their bounds, until none do.
pub fn merge_overlapping(mut rects: Vec<Rect>) -> Vec<Rect> {
    loop {
        let before = rects.len();
        rects = cluster(rects, 0.0, |a, b| a.intersection(b).is_some()).into_iter().map(bounds).collect();
        if rects.len() == before {
            return rects;
        }
    }
}

pub fn bounds(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().reduce(Rect::union).unwrap_or_default()
}

/// The space between two rectangles, sideways and upright. Negative where they overlap.
pub fn gaps(a: Rect, b: Rect) -> (f32, f32) {
    (a.x.max(b.x) - a.right().min(b.right()), a.y.max(b.y) - a.bottom().min(b.bottom()))
}

pub fn distance(a: Rect, b: Rect) -> f32 {
    let (sideways, upright) = gaps(a, b);
    sideways.max(upright)
}

/// Union-find, in which a set's root is its first member.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    fn gather<T>(mut self, members: Vec<T>) -> Vec<Vec<T>> {
        let mut places = vec![0; members.len()];
        let mut groups = Vec::new();
        for (index, member) in members.into_iter().enumerate() {
            let root = self.root(index);
            if root == index {
                places[root] = groups.len();
                groups.push(Vec::new());
            }
            groups[places[root]].push(member);
        }
        groups
    }
}
