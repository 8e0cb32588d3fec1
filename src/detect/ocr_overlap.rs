//! Text that vision read in the same place as the DOM's own, where it sees only pieces of a value.

use super::Span;
use super::vision::HiddenArea;
use crate::page::{Line, RawPage, Rect, RegionKind};
use crate::protocol::{Category, Rule};

/// Fewer letters than this are an icon that was taken for text.
const FEWEST_LETTERS: usize = 4;
/// The share of a line that must lie on a value for it to be a second reading of that value.
const SAME_PLACE: f32 = 0.4;
/// How far around a personal number its document is taken to reach, in heights of its line.
const DOCUMENT_REACH: f32 = 8.0;

/// Hides those of the lines from `first_seen` on that lie on a hidden value, or under the DOM's text in a CSS image.
/// Returns where the DOM's text is printed over such an image's own: its boxes kept vision from looking there.
pub fn hide(page: &RawPage, first_seen: usize, spans: &mut [Vec<Span>]) -> Vec<HiddenArea> {
    let (own, seen) = page.lines.split_at(first_seen);
    let Some((own_spans, seen_spans)) = spans.split_at_mut_checked(first_seen) else { return Vec::new() };
    let values: Vec<_> = own.iter().zip(&*own_spans).filter_map(|(line, spans)| hidden_part(line, spans)).collect();
    let mut areas = Vec::new();
    for (line, spans) in seen.iter().zip(seen_spans) {
        let printed_within = |reach: f32| {
            let (picture, around) = (background_of(page, line), line.rect.grown(reach));
            let near = own.iter().filter(move |own| own.words.iter().any(|w| w.rect.intersection(around).is_some()));
            near.filter_map(move |own| own.rect.intersection(picture?))
        };
        // A logo is often taken for a name.
        let numbered = spans.iter().any(|span| !matches!(span.category, Category::Name | Category::Address));
        let reach = if numbered { DOCUMENT_REACH * line.rect.height } else { 0.0 };
        areas.extend(printed_within(reach).map(HiddenArea::unverified));

        let mut shared = values.iter().filter_map(|value| value.intersection(line.rect));
        let repeats = spans.is_empty() && shared.any(|shared| shared.area() > SAME_PLACE * line.rect.area());
        if repeats || printed_within(0.0).next().is_some() {
            *spans = vec![Span::whole(line.text.expose(), Category::Private, Rule::Unverified)];
        }
    }
    areas
}

fn background_of(page: &RawPage, line: &Line) -> Option<Rect> {
    let letters = line.text.expose().chars().filter(|c| c.is_alphanumeric()).count();
    let backgrounds = page.regions.iter().filter(|region| region.kind == RegionKind::Background);
    backgrounds
        .map(|region| region.rect)
        .rfind(|rect| letters >= FEWEST_LETTERS && rect.intersection(line.rect).is_some())
}

fn hidden_part(line: &Line, spans: &[Span]) -> Option<Rect> {
    let hidden = line.words.iter().filter(|word| spans.iter().any(|span| span.range.contains(&word.range.start)));
    hidden.map(|word| word.rect).reduce(Rect::union)
}
