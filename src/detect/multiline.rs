//! Lines that a reader takes as one: the lines of an address, or a number set in boxes side by side.

use std::ops::Range;

use super::nearest_label::{LabelLayout, share_column, share_row};
use super::text::{LabelledText, label_category};
use super::{Detector, Span};
use crate::page::{Raw, RawPage, Slice};
use crate::protocol::{Category, Source};

/// Longer lines are paragraphs, which no value is split between.
const LONGEST_LINE: usize = 200;
const MOST_STACKED: usize = 8;

/// Neighbouring lines, joined.
pub struct LineGroup {
    pub text: Raw,
    /// The values that reach over more than one of its lines.
    pub spans: Vec<Span>,
    kind: GroupKind,
    /// Each line, and where it lies in `text`.
    lines: Vec<(usize, Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum GroupKind {
    /// Broken by `<br>` or in preformatted text.
    Block,
    /// Separate blocks, one close under the other.
    Stack,
    /// Side by side without a gap.
    Touching,
    /// Short groups of digits, side by side.
    Groups,
}

/// Each line's spans, with its share of the values that reach over several. A label or context may quote the line alone.
pub fn with_pieces(runs: &[LineGroup], lines: &[Vec<Span>]) -> Vec<Vec<Span>> {
    let mut all = lines.to_vec();
    for (run, span) in runs.iter().flat_map(|run| run.spans.iter().map(move |span| (run, span))) {
        for Slice { line, range } in run.pieces(&span.range) {
            if all[line].is_empty() {
                all[line].push(Span { range, ..span.clone() });
            }
        }
    }
    all
}

impl LineGroup {
    /// The parts of the page's lines that a range of the run's text covers.
    pub fn pieces(&self, range: &Range<usize>) -> Vec<Slice> {
        let piece = |(line, place): &(usize, Range<usize>)| {
            let (start, end) = (range.start.max(place.start), range.end.min(place.end));
            (start < end).then(|| Slice { line: *line, range: start - place.start..end - place.start })
        };
        self.lines.iter().filter_map(piece).collect()
    }

    pub fn first_line(&self) -> usize {
        self.lines[0].0
    }

    fn join(page: &RawPage, lines: Range<usize>, kind: GroupKind) -> Self {
        let single = lines.clone().all(|line| page.lines[line].text.expose().chars().count() == 1);
        let mut text = String::new();
        let place = |line: usize| {
            let next = page.lines[line].text.expose();
            let number_goes_on = text.ends_with(char::is_numeric) && !next.contains(char::is_alphabetic);
            text.push_str(match kind {
                _ if text.is_empty() || text.ends_with('@') || next.starts_with('@') => "",
                GroupKind::Block if number_goes_on => " ",
                GroupKind::Block | GroupKind::Stack => "\n",
                GroupKind::Groups if !single => " ",
                GroupKind::Groups | GroupKind::Touching => "",
            });
            let start = text.len();
            text.push_str(next);
            (line, start..text.len())
        };
        let lines = lines.map(place).collect();
        Self { text: text.into(), spans: Vec::new(), kind, lines }
    }

    /// Lines also meet by chance, so the looser the tie, the more a value must prove.
    fn accepts(&self, span: &Span) -> bool {
        let whole = span.range.len() == self.text.expose().len();
        let checked = matches!(span.category, Category::Card | Category::Aadhaar | Category::Iban | Category::Pan);
        self.pieces(&span.range).len() > 1
            && match self.kind {
                GroupKind::Block => span.category != Category::Name,
                GroupKind::Stack => span.category == Category::Address,
                GroupKind::Touching => span.source != Source::Tagger,
                GroupKind::Groups => {
                    whole && (checked || span.source == Source::Label) && span.category != Category::Amount
                }
            }
    }
}

pub fn find(
    detector: &Detector,
    page: &RawPage,
    layout: &LabelLayout,
    spans: &[Vec<Span>],
) -> anyhow::Result<Vec<LineGroup>> {
    let mut runs = Vec::new();
    let mut first = 0;
    while first < page.lines.len() {
        let kind = tie(page, layout, first);
        let most = if matches!(kind, Some(GroupKind::Block | GroupKind::Stack)) { MOST_STACKED } else { usize::MAX };
        let tied = (first..).take(most - 1).take_while(|&line| kind.is_some() && tie(page, layout, line) == kind);
        let last = first + tied.count();
        let addressed = |line: usize| {
            spans[line].iter().any(|span| span.category == Category::Address)
                || has_postcode(page.lines[line].text.expose())
        };
        if let Some(kind) = kind.filter(|&kind| kind != GroupKind::Stack || (first..=last).any(addressed)) {
            runs.push(LineGroup::join(page, first..last + 1, kind));
        }
        first = last.max(first + 1);
    }

    let passages: Vec<_> = runs
        .iter()
        .map(|run| LabelledText { text: run.text.expose(), ..layout.labelled_text(run.first_line()) })
        .collect();
    for (spans, run) in detector.find(&passages)?.into_iter().zip(&mut runs) {
        run.spans = spans.into_iter().filter(|span| run.accepts(span)).collect();
    }
    Ok(runs)
}

/// How a line is tied to the next one.
fn tie(page: &RawPage, layout: &LabelLayout, line: usize) -> Option<GroupKind> {
    let (this, next) = (&page.lines[line], page.lines.get(line + 1)?);
    let texts = [this.text.expose(), next.text.expose()];
    if texts.iter().any(|text| text.len() > LONGEST_LINE) {
        return None;
    }
    let height = this.rect.height.min(next.rect.height);
    // Lines that run up or down the screen stand side by side without being one.
    let sideways = this.rect.height > 2.0 * this.rect.width && texts[0].chars().count() > 2;
    let gap = (share_row(this.rect, next.rect) && !sideways).then(|| (next.rect.x - this.rect.right()).abs() / height);
    if gap.is_some_and(|gap| gap < 0.12) {
        return Some(GroupKind::Touching);
    }
    if next.continues && !layout.is_label(line) {
        return Some(GroupKind::Block);
    }
    if [line, line + 1].into_iter().any(|line| layout.is_control(line) || layout.is_label(line)) {
        return None;
    }
    if let Some(gap) = gap {
        let group = |text: &&str| text.chars().count() <= 6 && text.chars().all(|c| c.is_numeric() || c.is_uppercase());
        return (gap < 2.0 && texts.iter().all(group)).then_some(GroupKind::Groups);
    }
    if texts[1]
        .split_once(':')
        .is_some_and(|(label, _)| label_category(label).is_some_and(|of| of != Category::Address))
    {
        return None;
    }
    let close = (-0.3 * height..0.6 * height).contains(&(next.rect.y - this.rect.bottom()));
    let labels = |line: usize| page.lines[line].labels.iter();
    let same_cell = labels(line).eq(labels(line + 1))
        && layout.left_of(line + 1).is_none_or(|left| Some(left) == layout.left_of(line) || !layout.is_label(left));
    (close && share_column(this.rect, next.rect) && same_cell && !has_postcode(texts[0])).then_some(GroupKind::Stack)
}

/// Whether a line ends as the last line of an address does.
fn has_postcode(text: &str) -> bool {
    let (place, code) = text.trim_end_matches('.').rsplit_once([' ', '-']).unwrap_or_default();
    matches!(code.len(), 5 | 6) && code.bytes().all(|byte| byte.is_ascii_digit()) && place.contains(char::is_alphabetic)
}
