//! Figures that their place on the page shows to be nobody's.

use super::repeated_patterns::Slots;
use crate::detect::nearest_label::{LabelLayout, share_row};
use crate::detect::personal_page::word_lists::WordList;
use crate::detect::text::with_tokens;
use crate::detect::text_position::NumberContext;
use crate::page::{Rect, RegionKind};

/// Fewer numbers than this may follow one another by chance.
const SHORTEST_SERIES: usize = 3;
/// How far above its button a price may stand, in CSS pixels.
const CARD_HEIGHT: f32 = 140.0;

pub fn find(layout: &LabelLayout, slots: &Slots) -> Vec<NumberContext> {
    let lines = &layout.page.lines;
    let mut figures = vec![NumberContext::Unexplained; lines.len()];
    let buttons = buy_buttons(layout);
    for (figure, line) in figures.iter_mut().zip(lines) {
        let is_offered = |button: &Rect| {
            let above = (0.0..CARD_HEIGHT).contains(&(button.y - line.rect.y));
            share_row(*button, line.rect)
                || (above && button.x < line.rect.right() + 40.0 && line.rect.x < button.right() + 40.0)
        };
        *figure = if buttons.iter().any(is_offered) { NumberContext::Price } else { *figure };
    }

    // A chart's scale counts up too, and the figures can be read off against it.
    let charts = layout.page.regions.iter().filter(|region| region.kind != RegionKind::Background);
    let value = |line: usize| {
        let number: u32 = layout.text(line).trim_end_matches('.').parse().ok()?;
        charts.clone().all(|chart| chart.rect.intersection(lines[line].rect).is_none()).then_some(number)
    };
    let numbered: Vec<_> = (0..lines.len()).filter(|&line| value(line).is_some()).collect();
    let follows = |a: &usize, b: &usize| value(*a).zip(value(*b)).is_some_and(|(a, b)| a.checked_add(1) == Some(b));
    for series in slots.all.iter().chain([&numbered]).flat_map(|lines| lines.chunk_by(follows)) {
        let is_long = series.len() >= SHORTEST_SERIES
            || (series.len() == 2 && value(series[0]) == Some(1) && layout.left_of(series[0]).is_none());
        if is_long && value(series[0]).is_some_and(|first| (1..2100).contains(&first)) {
            series.iter().for_each(|&line| figures[line] = NumberContext::Serial);
        }
    }
    figures
}

fn buy_buttons(layout: &LabelLayout) -> Vec<Rect> {
    let page = layout.page;
    let named = |list: WordList| {
        page.nodes.iter().filter(|node| matches!(node.role, "link" | "button")).filter(move |node| {
            let name = node.text.first().map_or(node.label.expose(), |slice| page.slice(slice));
            name.len() < 64 && with_tokens(name, |name| list.is_all(name))
        })
    };
    let buttons: Vec<_> = named(WordList::BuyControl).map(|node| node.rect).collect();
    if buttons.is_empty() || named(WordList::HoldingControl).next().is_some() { Vec::new() } else { buttons }
}
