//! Whatever lies in a place that the user has marked is private. What the detectors found there keeps its category, so
//! that a secret gets no placeholder.

use std::collections::HashSet;
use std::ops::Range;

use super::vision::HiddenArea;
use super::{NodeFindings, Span};
use crate::page::{Line, Node, RawPage, Rect};
use crate::protocol::{Category, Rule};

/// What an area only grazes by this many CSS pixels lies outside it.
const GRAZE: f32 = 2.0;

pub fn add_to_lines(page: &RawPage, spans: &mut [Vec<Span>]) {
    let within: HashSet<_> = page.marked.lines.iter().collect();
    for (index, (line, spans)) in page.lines.iter().zip(spans).enumerate() {
        let text = line.text.expose();
        let is_touched = touches(page, line.rect);
        // Words that are out of sight have no boxes by which to tell.
        if within.contains(&index) || (is_touched && !is_all_drawn(line)) {
            fill(text, 0..text.len(), spans);
        } else if is_touched {
            let stretches = line.words.chunk_by(|a, b| touches(page, a.rect) == touches(page, b.rect));
            for words in stretches.filter(|words| touches(page, words[0].rect)) {
                fill(text, words[0].range.start..words[words.len() - 1].range.end, spans);
            }
        }
    }
}

pub fn add_to_nodes(page: &RawPage, findings: &mut [NodeFindings]) {
    let all = |text: &str, spans: &mut Vec<Span>| fill(text, 0..text.len(), spans);
    for (node, found) in page.nodes.iter().zip(findings).filter(|(node, _)| is_marked(page, node)) {
        all(node.label.expose(), &mut found.label);
        found.choice_hidden |= node.checked.is_some();
        if let Some((field, found)) = node.field.as_ref().zip(found.field.as_mut()) {
            all(field.hint.expose(), &mut found.hint);
            all(field.problem.expose(), &mut found.problem);
            field.headings().zip(&mut found.headings).for_each(|(heading, spans)| all(heading.expose(), spans));
            field.options.iter().zip(&mut found.options).for_each(|(option, spans)| all(option.expose(), spans));
            found.whole = found.whole.or((!field.value.is_empty()).then_some(Category::Private));
        }
    }
}

pub fn areas(page: &RawPage) -> impl Iterator<Item = HiddenArea> {
    let area = |&rect| HiddenArea { rect, category: Category::Private, confidence: 1.0, rule: Rule::Marked };
    page.marked.areas.iter().map(area)
}

/// Whether marked text is worth hiding elsewhere too, as "has" and "of the" are not.
pub fn is_distinctive(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphanumeric()).count();
    letters >= 8 || (letters >= 4 && text.chars().any(|letter| letter.is_alphanumeric() && !letter.is_lowercase()))
}

fn touches(page: &RawPage, rect: Rect) -> bool {
    let mut shared = page.marked.areas.iter().filter_map(|area| area.intersection(rect));
    shared.any(|shared| shared.width > GRAZE.min(rect.width / 2.0) && shared.height > GRAZE.min(rect.height / 2.0))
}

fn is_marked(page: &RawPage, node: &Node) -> bool {
    let covered: f32 = page.marked.areas.iter().filter_map(|area| area.intersection(node.rect)).map(Rect::area).sum();
    let shows_its_own = node.text_rect.is_some() || node.field.is_some() || node.role == "img";
    page.marked.nodes.contains(&node.handle)
        || covered > node.rect.area() / 2.0
        || (shows_its_own && touches(page, node.rect))
}

fn is_all_drawn(line: &Line) -> bool {
    let mut drawn = vec![false; line.text.expose().len()];
    line.words.iter().for_each(|word| drawn[word.range.clone()].fill(true));
    line.text.expose().char_indices().all(|(at, letter)| drawn[at] || !letter.is_alphanumeric())
}

/// Adds spans for the parts of `range` that have none.
fn fill(text: &str, range: Range<usize>, spans: &mut Vec<Span>) {
    spans.sort_by_key(|span| span.range.start);
    let taken = spans.iter().map(|span| span.range.clone()).chain(std::iter::once(range.end..range.end));
    let mut start = range.start;
    for next in taken.collect::<Vec<_>>() {
        let gap = text.get(start..next.start.min(range.end)).unwrap_or_default();
        if gap.contains(char::is_alphanumeric) {
            let span = Span::whole(gap, Category::Private, Rule::Marked);
            spans.push(Span { range: start + span.range.start..start + span.range.end, confidence: 1.0, ..span });
        }
        start = start.max(next.end);
    }
    spans.sort_by_key(|span| span.range.start);
}
