//! Text that vision read in the same place as the DOM's own, where it sees only pieces of a value.

use super::Span;
use super::vision::Area;
use crate::page::{Line, RawPage, Rect, RegionKind};
use crate::protocol::{Category, Source};

/// Fewer letters than this are an icon that was taken for text.
const FEWEST_LETTERS: usize = 4;
/// The share of a line that must lie on a value for it to be a second reading of that value.
const SAME_PLACE: f32 = 0.4;

/// Hides those of the lines from `first_seen` on that lie on a hidden value, or under the DOM's text in a CSS image.
/// Returns where that text lies: its boxes kept vision from looking there.
pub fn hide(page: &RawPage, first_seen: usize, spans: &mut [Vec<Span>]) -> Vec<Area> {
    let (own, seen) = page.lines.split_at(first_seen);
    let Some((own_spans, seen_spans)) = spans.split_at_mut_checked(first_seen) else { return Vec::new() };
    let values: Vec<_> = own.iter().zip(&*own_spans).flat_map(|(line, spans)| value_boxes(line, spans)).collect();
    let backgrounds = || page.regions.iter().filter(|region| region.kind == RegionKind::Background);
    let mut areas = Vec::new();
    for (line, spans) in seen.iter().zip(seen_spans) {
        let text = line.text.expose();
        let picture = backgrounds().find(|region| region.rect.intersection(line.rect).is_some());
        let picture = picture.filter(|_| text.chars().filter(|c| c.is_alphanumeric()).count() >= FEWEST_LETTERS);
        let over = own.iter().filter(|own| own.words.iter().any(|word| word.rect.intersection(line.rect).is_some()));
        let over: Vec<_> = over.filter_map(|own| own.rect.intersection(picture?.rect)).collect();
        let shared: f32 = values.iter().filter_map(|value| value.intersection(line.rect)).map(Rect::area).sum();
        if !over.is_empty() || (spans.is_empty() && shared > SAME_PLACE * line.rect.area()) {
            *spans = vec![Span::whole(text, Category::Private, Source::Unverified)];
        }
        areas.extend(over.into_iter().map(Area::unverified));
    }
    areas
}

fn value_boxes(line: &Line, spans: &[Span]) -> impl Iterator<Item = Rect> {
    let hidden = |at: usize| spans.iter().any(|span| span.range.contains(&at));
    line.words.iter().filter(move |word| hidden(word.range.start)).map(|word| word.rect)
}
