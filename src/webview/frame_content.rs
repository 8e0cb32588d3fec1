//! One frame's reading, as `injected/frame_content.js` gives it, and its place in the whole page.

use serde::Deserialize;

use crate::page::{
    Field, FrameId, Handle, Line, Markup, Node, Origin, Raw, RawPage, Rect, Region, RegionKind, Slice, Word,
};
use crate::protocol::Viewport;

/// A page chooses its elements' roles, so only these words are passed on.
const VOCABULARY: &str = "text img button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio \
    treeitem textbox searchbox combobox slider spinbutton dialog alertdialog listbox menu tree grid list main navigation \
    region disabled required readonly invalid focused expanded collapsed selected submits covered heading message \
    pressed current unread behind more-above more-below more-left more-right";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FrameContent {
    pub url: Raw,
    pub origin: Raw,
    pub title: Raw,
    #[serde(default)]
    pub signs_out: bool,
    /// Its tab is in the background, or its window is minimised.
    pub hidden: bool,
    pub viewport: Viewport,
    pub without_scrollbars: Option<(f32, f32)>,
    pub nodes: Vec<FrameNode>,
    lines: Vec<FrameLine>,
    regions: Vec<FrameRegion>,
    marked_areas: Vec<Rect>,
    pub anchors_found: Vec<bool>,
}

/// Offsets are JavaScript's: UTF-16 code units.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FrameLine {
    text: Raw,
    words: Vec<(usize, usize, Rect)>,
    rect: Rect,
    labels: Vec<Raw>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    markup: Markup,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    look: u32,
    continues: bool,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    marked: bool,
    /// See `RawPage::drawn_by_document`.
    #[serde(default, rename = "drawnByDocument")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    drawn_by_document: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct FrameNode {
    pub key: u32,
    role: String,
    label: Raw,
    context: Raw,
    states: Vec<String>,
    field: Option<Field>,
    text: Vec<(usize, usize, usize)>,
    rect: Rect,
    text_rect: Option<Rect>,
    checked: Option<bool>,
    cell: Option<(u32, u32)>,
    pub frame: Option<ChildFrame>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    marked: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FrameRegion {
    kind: RegionKind,
    rect: Rect,
    label: Raw,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChildFrame {
    /// Among its parent's `window.frames`, or -1 in a shadow root.
    pub index: i32,
    pub size: (f32, f32),
    scale: f32,
    corner: (f32, f32),
    pub seen: Rect,
    near: Rect,
    pub upright: bool,
}

impl ChildFrame {
    /// What shows of it and what is to be listed, in its own coordinates.
    pub fn area(&self) -> [Rect; 2] {
        [self.seen, self.near].map(|rect| rect.moved(-self.corner.0, -self.corner.1).scaled(1.0 / self.scale))
    }
}

/// Maps a frame's coordinates to the top viewport's.
#[derive(Clone, Copy)]
pub struct Placement {
    corner: (f32, f32),
    scale: f32,
}

impl Placement {
    pub const TOP: Self = Self { corner: (0.0, 0.0), scale: 1.0 };

    pub fn apply(self, rect: Rect) -> Rect {
        rect.scaled(self.scale).moved(self.corner.0, self.corner.1)
    }

    pub fn of_child(self, child: &ChildFrame) -> Self {
        let corner = self.apply(Rect::new(child.corner.0, child.corner.1, 0.0, 0.0));
        Self { corner: (corner.x, corner.y), scale: self.scale * child.scale }
    }
}

/// For each UTF-16 offset of a text, its end included, the byte offset.
fn byte_offsets(text: &str) -> Vec<usize> {
    let starts = text.char_indices().flat_map(|(at, letter)| std::iter::repeat_n(at, letter.len_utf16()));
    starts.chain([text.len()]).collect()
}

fn byte_range(offsets: &[usize], start: usize, end: usize) -> Option<std::ops::Range<usize>> {
    Some(*offsets.get(start)?..*offsets.get(end.max(start))?)
}

fn known_word(word: &str) -> Option<&'static str> {
    VOCABULARY.split(' ').find(|known| *known == word)
}

impl FrameContent {
    /// Adds this frame to the page. `add_child` is called at each child frame's place in the reading order.
    pub fn add_to(
        self,
        page: &mut RawPage,
        frame: FrameId,
        place: Placement,
        mut add_child: impl FnMut(&mut RawPage, u32, &ChildFrame),
    ) {
        let origin = Origin::of(self.origin.expose());
        let first_line = page.lines.len();
        page.marked.areas.extend(self.marked_areas);
        let offsets: Vec<_> = self.lines.iter().map(|line| byte_offsets(line.text.expose())).collect();
        for (line, offsets) in self.lines.into_iter().zip(&offsets) {
            let word =
                |(start, end, rect)| Some(Word { range: byte_range(offsets, start, end)?, rect: place.apply(rect) });
            let FrameLine { text, words, rect, labels, markup, look, continues, marked, drawn_by_document } = line;
            page.drawn_by_document.extend(drawn_by_document.then_some(page.lines.len()));
            page.marked.lines.extend(marked.then_some(page.lines.len()));
            let (words, rect) = (words.into_iter().filter_map(word).collect(), place.apply(rect));
            page.lines.push(Line { text, words, rect, origin: origin.clone(), labels, markup, look, continues });
        }
        let region =
            |FrameRegion { kind, rect, label }| Region { kind, rect: place.apply(rect), label, origin: origin.clone() };
        page.regions.extend(self.regions.into_iter().map(region));

        let slice = |(line, start, end): (usize, usize, usize)| {
            Some(Slice { line: first_line + line, range: byte_range(offsets.get(line)?, start, end)? })
        };
        for node in self.nodes {
            if let Some(child) = &node.frame {
                let (lines_before, nodes_before) = (page.lines.len(), page.nodes.len());
                add_child(page, node.key, child);
                // An editor that fills a frame goes by the frame's name.
                if let [editor] = &mut page.nodes[nodes_before..]
                    && editor.field.is_some()
                    && editor.label.is_empty()
                {
                    editor.label = node.label;
                }
                if node.marked {
                    page.marked.lines.extend(lines_before..page.lines.len());
                    page.marked.nodes.extend(page.nodes[nodes_before..].iter().map(|node| node.handle));
                }
                continue;
            }
            let handle = Handle::Dom { frame, key: node.key };
            page.marked.nodes.extend(node.marked.then_some(handle));
            page.nodes.push(Node {
                handle,
                role: known_word(&node.role).unwrap_or("text"),
                label: node.label,
                text: node.text.into_iter().filter_map(slice).collect(),
                rect: place.apply(node.rect),
                text_rect: node.text_rect.map(|rect| place.apply(rect)),
                origin: origin.clone(),
                states: node.states.iter().filter_map(|state| known_word(state)).collect(),
                checked: node.checked,
                field: node.field,
                context: node.context,
                cell: node.cell,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_utf16_units() {
        let text = "a😀नb";
        assert_eq!(&text[byte_range(&byte_offsets(text), 1, 4).unwrap()], "😀न");
        assert_eq!(byte_range(&byte_offsets(text), 4, 6), None);
    }
}
