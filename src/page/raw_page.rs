//! One reading of a page: its lines of text, its elements, and the areas where the DOM is blind.

use std::collections::HashSet;
use std::ops::Range;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::{MarkedRects, Origin, Raw, Rect, Snapshot};
use crate::protocol::{Privacy, Viewport};

#[derive(Clone, Debug, Default)]
pub struct RawPage {
    pub url: Raw,
    pub top_frame: FrameId,
    pub title: Raw,
    pub origin: Origin,
    /// It has a link or form that signs out, in sight or not.
    pub signs_out: bool,
    /// It is a PDF or another file, or shows one in a frame.
    pub shows_document: bool,
    /// It shows a PDF that waits for its password.
    pub lock: Option<DocumentLock>,
    pub viewport: Viewport,
    pub tabs: Vec<RawTab>,
    /// All visible text, in reading order. Detection runs on these.
    pub lines: Vec<Line>,
    /// The lines whose glyphs a document has drawn, and which may show something other than their text.
    pub drawn_by_document: Vec<usize>,
    /// What is listed for the planner, in reading order.
    pub nodes: Vec<Node>,
    pub regions: Vec<Region>,
    /// Areas that changed or moved while the snapshot was taken. They are masked whole.
    pub unstable: Vec<Rect>,
    pub marked: MarkedRects,
    /// Set where the user, or an earlier page of the site, has settled the level.
    pub privacy: Option<Privacy>,
    /// Absent where the pixels could not be taken or verified.
    pub snapshot: Option<Snapshot>,
    /// There is then no snapshot.
    pub misaligned: Option<super::AlignmentError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum DocumentLock {
    Untried,
    WrongPassword,
}

impl RawPage {
    /// A page that is nothing but this picture.
    pub fn of_picture(pixels: RgbImage) -> Self {
        let viewport = Viewport { width: pixels.width(), height: pixels.height(), ..Viewport::default() };
        let rect = Rect::new(0.0, 0.0, viewport.width as f32, viewport.height as f32);
        let regions = vec![Region { kind: RegionKind::Image, rect, label: Raw::default(), origin: Origin::default() }];
        Self { viewport, regions, snapshot: Some(Snapshot { pixels, scale: 1.0 }), ..Self::default() }
    }

    /// The page's address, and the origin of each frame that shows something in it.
    pub fn addresses(&self) -> Vec<&str> {
        let framed = self.nodes.iter().map(|node| &node.origin).chain(self.regions.iter().map(|region| &region.origin));
        let mut shown: Vec<_> = [self.url.expose()].into_iter().chain(framed.map(Origin::as_str)).collect();
        shown.dedup();
        shown
    }
}

#[derive(Clone, Debug)]
pub struct RawTab {
    pub id: u32,
    pub title: Raw,
    pub origin: Origin,
    pub active: bool,
}

/// A run of text as a reader sees it: joined across inline tags and soft wraps, with spaces collapsed.
/// A block's edge, a `<br>` or a line break in preformatted text ends it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: Raw,
    /// Where the text is drawn. Text that is scrolled out of sight has no words.
    pub words: Vec<Word>,
    pub rect: Rect,
    pub origin: Origin,
    /// Labels that the markup binds to this line: row header, column header, `dt`, `legend`.
    pub labels: Vec<Raw>,
    pub markup: Markup,
    /// Equal for lines in one font and colour, and in one table. Text that vision read has 0.
    pub look: u32,
    /// The line follows the one before it in the same block, as the lines of an address do.
    pub continues: bool,
}

/// What the page's markup says that a line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Markup {
    #[default]
    Plain,
    Menu,
    Footer,
    Heading,
    /// A `label`, `dt`, `legend`, `caption`, or the header of a row with one value.
    Term,
    /// It heads a column.
    Head,
    /// It stands under a `Head`.
    Cell,
}

/// A word or a punctuation mark. One that wraps has a `Word` for each of its boxes.
#[derive(Clone, Debug)]
pub struct Word {
    /// Bytes of the line's text.
    pub range: Range<usize>,
    pub rect: Rect,
}

/// Part of one of the page's lines.
#[derive(Clone, Debug)]
pub struct Slice {
    pub line: usize,
    pub range: Range<usize>,
}

/// A frame's own random number. It lasts as long as its document.
pub type FrameId = u64;

/// Names a node for as long as its document lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Dom {
        frame: FrameId,
        key: u32,
    },
    /// Text that only vision saw, by its centre.
    Seen {
        x: i32,
        y: i32,
    },
}

#[derive(Clone, Debug)]
pub struct Node {
    pub handle: Handle,
    /// An ARIA role from a fixed list, or `text`.
    pub role: &'static str,
    /// The name that it has besides its own text: `aria-label`, its label, `alt`, or the nearest label's text.
    pub label: Raw,
    /// Its own visible text.
    pub text: Vec<Slice>,
    pub rect: Rect,
    /// Where the browser draws text that is in no line: a field's value or hint, the face of a select or an input button.
    pub text_rect: Option<Rect>,
    pub origin: Origin,
    /// From the fixed list in `protocol::Element::states`.
    pub states: Vec<&'static str>,
    pub checked: Option<bool>,
    pub field: Option<Field>,
    /// For twins, the text that tells them apart. For a radio button or checkbox, its group's label.
    pub context: Raw,
    /// Row and column in its table, from 1.
    pub cell: Option<(u32, u32)>,
}

impl Node {
    /// A node that is nothing but text.
    pub fn text(handle: Handle, text: Vec<Slice>, rect: Rect, origin: Origin) -> Self {
        Self {
            handle,
            role: "text",
            label: Raw::default(),
            text,
            rect,
            text_rect: None,
            origin,
            states: Vec::new(),
            checked: None,
            field: None,
            context: Raw::default(),
            cell: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    /// An input, a text area or a rich editor.
    #[default]
    Text,
    Select,
    /// A checkbox, radio button or switch.
    Toggle,
    Slider,
    File,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default)]
pub struct Field {
    pub kind: FieldKind,
    /// An input's `type` as the browser understands it, or `textarea`, or `editor`.
    pub input_type: String,
    pub autocomplete: Raw,
    /// Its `name` and `id`, which often say what a badly labelled field is for.
    pub identifiers: Raw,
    /// Its `placeholder` attribute.
    pub hint: Raw,
    pub input_mode: Raw,
    pub pattern: Raw,
    /// Of a file input.
    pub accept: Raw,
    pub max_length: Option<usize>,
    /// For a select, the chosen option's text. For a file input, the chosen files' names.
    pub value: Raw,
    /// A select's options, or the suggestions of a text field's `datalist`.
    pub options: Vec<Raw>,
    /// The headings among the options, each with the index of its first. An empty one ends a group.
    pub groups: Vec<(usize, Raw)>,
    /// What the browser has said against its value.
    pub problem: Raw,
    /// It is, or once was, drawn as dots.
    pub concealed: bool,
    /// A search box, by its own or its form's role or type.
    pub search: bool,
    /// What the model asked to be typed here, placeholders and all, while the field still holds the result.
    #[serde(skip)]
    pub authored: Option<String>,
    /// The value as it was last sent, with the model's edit made in it, while the field still holds the result.
    #[serde(skip)]
    pub edited: Option<Draft>,
    /// It is a radio button that the device has chosen for a hidden value, so the planner does not know that it has.
    #[serde(skip)]
    pub chosen_for_value: bool,
    /// The page has made something else of the model's text, such as by cutting it short.
    #[serde(skip)]
    pub garbled: bool,
}

/// A field's value as it is sent, and how it lies on the real one.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub text: String,
    /// Each placeholder and `[SECRET]` in order, with the number of letters that it stands for.
    pub hidden: Vec<(Range<usize>, usize)>,
}

impl Field {
    pub fn headings(&self) -> impl Iterator<Item = &Raw> {
        self.groups.iter().map(|(_, heading)| heading)
    }

    /// A text area or an editor.
    pub fn is_multiline(&self) -> bool {
        matches!(self.input_type.as_str(), "textarea" | "editor")
    }
}

/// An area whose content only vision can know.
#[derive(Clone, Debug)]
pub struct Region {
    pub kind: RegionKind,
    /// The visible part.
    pub rect: Rect,
    /// Its `alt`, `title` or caption.
    pub label: Raw,
    /// Opaque for a frame that did not answer.
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RegionKind {
    Image,
    Canvas,
    Video,
    Svg,
    /// A CSS image. DOM text may lie over it.
    Background,
    /// A frame or plug-in that could not be read.
    Frame,
}

impl RawPage {
    /// How much the detectors have to read. A text that repeats counts once.
    pub fn text_bytes(&self) -> usize {
        let fields = self.nodes.iter().filter_map(|node| node.field.as_ref());
        let texts: HashSet<&Raw> = (self.lines.iter().map(|line| &line.text))
            .chain(self.nodes.iter().flat_map(|node| [&node.label, &node.context]))
            .chain(fields.flat_map(|field| {
                field.options.iter().chain(field.headings()).chain([
                    &field.value,
                    &field.hint,
                    &field.identifiers,
                    &field.problem,
                ])
            }))
            .chain(self.tabs.iter().map(|tab| &tab.title))
            .chain([&self.url])
            .collect();
        texts.iter().map(|text| text.expose().len()).sum()
    }

    pub fn slice(&self, slice: &Slice) -> &str {
        &self.lines[slice.line].text.expose()[slice.range.clone()]
    }
}
