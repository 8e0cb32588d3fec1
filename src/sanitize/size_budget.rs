//! How much of a page is listed. What is left out is still masked in the picture.

use super::Outgoing;
use crate::page::{Node, RawPage};

const MOST_ELEMENTS: usize = 500;
/// Bytes of text in all listed elements.
const MOST_TEXT: usize = 48_000;
pub const MOST_OPTIONS: usize = 300;
/// Bytes of one element's name or value.
pub const LONGEST_NAME: usize = 4_000;
/// Bytes of a label, context or option.
pub const LONGEST_LABEL: usize = 200;

/// Whether each node is listed. Controls in view come first, then text in view, then whatever is nearest. Controls
/// behind a modal dialog are left out.
pub fn choose(page: &RawPage) -> Vec<bool> {
    let distance = |node: &Node| (node.rect.y - page.viewport.height as f32).max(-node.rect.bottom()).max(0.0) as u32;
    let mut order: Vec<_> =
        page.nodes.iter().enumerate().filter(|(_, node)| !node.states.contains(&"behind")).collect();
    order.sort_by_key(|(_, node)| (distance(node), node.role == "text"));

    let mut listed = vec![false; page.nodes.len()];
    let mut bytes = 0;
    for (index, node) in order.into_iter().take(MOST_ELEMENTS) {
        bytes += node.text.iter().map(|slice| slice.range.len()).sum::<usize>().min(LONGEST_NAME);
        listed[index] = bytes <= MOST_TEXT;
    }
    listed
}

/// Shortens a sanitized text between words, so that no placeholder is cut into another.
pub fn clip(written: Outgoing, most: usize) -> Outgoing {
    if written.len() <= most { written } else { written.slice(0..kept_length(&written, most)).then("…") }
}

/// How many bytes of a text `clip` keeps.
pub fn kept_length(written: &str, most: usize) -> usize {
    let Some(kept) = (written.len() > most).then(|| &written[..written.floor_char_boundary(most)]) else {
        return written.len();
    };
    kept.rfind(' ').or_else(|| kept.rfind(|c: char| !c.is_ascii())).unwrap_or(0)
}
