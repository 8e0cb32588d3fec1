//! A page's ruled lines.

use super::Word;
use crate::page::Rect;

/// In points: lines this near are one.
const SLACK: f32 = 2.0;

/// `at` is where it crosses the other axis.
#[derive(Clone, Copy, Debug)]
struct Rule {
    at: f32,
    from: f32,
    to: f32,
}

/// Both lists are sorted by `at`.
#[derive(Default)]
pub struct Rules {
    across: Vec<Rule>,
    down: Vec<Rule>,
}

impl Rules {
    pub fn of(lines: impl Iterator<Item = Rect>) -> Self {
        let (across, down): (Vec<_>, Vec<_>) = lines.partition(|line| line.height == 0.0);
        Self {
            across: joined(across.iter().map(|line| Rule { at: line.y, from: line.x, to: line.right() }).collect()),
            down: joined(down.iter().map(|line| Rule { at: line.x, from: line.y, to: line.bottom() }).collect()),
        }
    }

    /// Where upright rules pass through a row, from the left.
    pub fn walls_at(&self, row: Rect) -> Vec<f32> {
        let (middle, reach) = (row.centre().1, 0.25 * row.height);
        self.down
            .iter()
            .filter(|rule| rule.from < middle - reach && middle + reach < rule.to)
            .map(|rule| rule.at)
            .collect()
    }

    /// From where to where level rules run between two heights.
    pub fn floors_between(&self, upper: f32, lower: f32) -> Vec<(f32, f32)> {
        let below = &self.across[self.across.partition_point(|rule| rule.at <= upper)..];
        below.iter().take_while(|rule| rule.at < lower).map(|rule| (rule.from, rule.to)).collect()
    }

    /// Sets apart the words of each ruled table that has prose or another table beside it, so that their rows do not mix.
    pub fn zones(&self, mut words: Vec<Word>, page_width: f32) -> Vec<Vec<Word>> {
        let (frames, mut zones) = (self.frames(page_width), Vec::new());
        for frame in &frames {
            let is_level = |word: &&Word| (frame.y..frame.bottom()).contains(&word.rect.centre().1);
            let is_within = |word: &Word| (frame.x..frame.right()).contains(&word.rect.centre().0);
            let cuts = |word: &Word| {
                [frame.x, frame.right()].iter().any(|&x| word.rect.x + 4.0 < x && x < word.rect.right() - 4.0)
            };
            let beside: Vec<_> = words.iter().filter(is_level).filter(|word| !is_within(word)).collect();
            let is_boxed = self
                .down
                .iter()
                .any(|wall| (wall.at - frame.x).abs() < SLACK && wall.to - wall.from > 0.8 * frame.height);
            let is_paired = frames.iter().any(|other| {
                other.intersection(*frame).is_none() && other.y < frame.bottom() && frame.y < other.bottom()
            });
            let is_prose =
                beside.first().is_some_and(|word| beside.len() as f32 > 4.0 * frame.height / word.rect.height);
            if !beside.is_empty() && (is_boxed || is_paired || is_prose) && !words.iter().filter(is_level).any(cuts) {
                zones.push(words.extract_if(.., |word| is_level(&&*word) && is_within(word)).collect());
            }
        }
        zones.push(words);
        zones
    }

    /// The boxes around level rules that begin and end alike, but for those inside a wider one.
    fn frames(&self, page_width: f32) -> Vec<Rect> {
        let mut stacks: Vec<(Rect, usize)> = Vec::new();
        for rule in self.across.iter().filter(|rule| rule.to - rule.from > 0.2 * page_width) {
            let line = Rect::from_edges(rule.from, rule.at, rule.to, rule.at);
            let is_alike = |(stack, _): &&mut (Rect, usize)| {
                (stack.x - line.x).abs() + (stack.right() - line.right()).abs() < 3.0 * SLACK
            };
            match stacks.iter_mut().find(is_alike) {
                Some((stack, count)) => (*stack, *count) = (stack.union(line), *count + 1),
                None => stacks.push((line, 1)),
            }
        }
        let frames: Vec<_> = stacks.into_iter().filter(|(_, count)| *count >= 3).map(|(frame, _)| frame).collect();
        let is_inner =
            |frame: &Rect| frames.iter().any(|other| other.width > frame.width && other.intersection(*frame).is_some());
        frames.iter().filter(|frame| !is_inner(frame)).copied().collect()
    }
}

/// A table's lines are often drawn cell by cell, or doubled.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let (mut whole, mut rest) = (Vec::<Rule>::new(), &mut rules[..]);
    while let Some(&Rule { at, .. }) = rest.first() {
        let (alike, others) = rest.split_at_mut(rest.partition_point(|rule| rule.at <= at + SLACK).max(1));
        alike.sort_by(|a, b| a.from.total_cmp(&b.from));
        let first = whole.len();
        for rule in alike.iter() {
            match whole[first..].last_mut().filter(|last| rule.from <= last.to + 1.5 * SLACK) {
                Some(last) => last.to = last.to.max(rule.to),
                None => whole.push(Rule { at, ..*rule }),
            }
        }
        rest = others;
    }
    whole
}
