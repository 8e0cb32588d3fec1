//! Where a page repeats what the planner typed.
//!
//! Hiding a known value in such an echo would tell the planner that its guess was right. So would showing the page's own
//! copy of that value. The two are told apart by age: a text that stood in its place before the typing is no echo.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;

use url::{Position, Url};

use super::comparable::Comparable;
use super::folding::{Edge, Folded};
use super::matcher::SHORTEST;
use super::value_ref::ValueRef;
use crate::page::{Handle, Origin, Raw, RawPage, site_of};

/// An echo that the page has cut short must keep so many letters.
const SHORTEST_BEGINNING: usize = 12;

/// Where a text stands. It stays the same when the page is drawn or loaded anew.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TextSpot {
    /// By a hash of its place.
    Line(u64),
    /// By a hash of the field's names.
    Value(u64),
    /// The texts of an address that the planner has opened are new each time, by the number of what it had typed.
    Address(usize),
    Title,
    Label,
    Context,
    Hint,
    Problem,
    Option,
    /// By its number in the task.
    Dialog(usize),
    Legend,
    /// A title or a heading in the list of tables.
    Table,
}

#[derive(Clone, Default)]
pub struct Echoes {
    pub(super) typed: Vec<TypedText>,
    /// What the page shows now may be its answer to the texts from this one on.
    pub(super) awaited_from: usize,
    /// The first that was typed since the planner last left a page.
    pub(super) unsent_from: usize,
    /// By a hash of spot and text.
    ages: HashMap<u64, Age>,
    /// By a hash of node and text.
    spots: HashMap<u64, TextSpot>,
    /// The entries of echoes that are hidden, by a hash of spot, text and range.
    pub(super) apart: HashMap<u64, usize>,
    /// By a hash of origin and path, the number of typed texts when the planner last opened it.
    pub(super) opened: HashMap<u64, usize>,
    /// By a field's label, the last text that was typed there.
    pub(super) latest: HashMap<Raw, usize>,
    hasher: RandomState,
}

/// How things stood when a text was first seen.
#[derive(Clone, Copy)]
struct Age {
    typed: usize,
    awaited_from: usize,
}

#[derive(Clone, Default)]
pub(super) struct TypedText {
    /// Folded, with its real values.
    pub(super) letters: Raw,
    pub(super) values: Vec<(Range<usize>, ValueRef)>,
    /// Of a number or date, which a page may spell in its own way.
    pub(super) comparable: Option<Comparable>,
    pub(super) site: Option<String>,
    /// Its label. An address has none.
    pub(super) field: Option<Raw>,
    pub(super) is_search: bool,
}

/// One place where a text repeats a typed one.
pub(super) struct Echo {
    pub range: Range<usize>,
    /// Where it has the values that the planner named by their placeholders.
    pub values: Vec<(Range<usize>, ValueRef)>,
    /// It is one placeholder's value, with no word of the planner's.
    pub is_lone_value: bool,
    /// It came as the page's answer to the typing, and not later.
    pub is_answer: bool,
    is_search: bool,
}

impl Echo {
    /// A value of a letter or two turns up by chance, and its placeholder there would give it away.
    pub fn is_distinctive(&self) -> bool {
        !self.is_lone_value || self.range.len() >= SHORTEST || (self.is_answer && self.is_search)
    }
}

impl Echoes {
    pub fn hash(&self, of: impl Hash) -> u64 {
        self.hasher.hash_one(of)
    }

    /// Lines that are alike are counted, so that a further one is new. One that is still in its node keeps its spot.
    pub fn spots_of_lines(&mut self, page: &RawPage) -> Vec<TextSpot> {
        let mut nodes: Vec<Option<Handle>> = vec![None; page.lines.len()];
        for node in &page.nodes {
            node.text.iter().for_each(|slice| nodes[slice.line] = Some(node.handle));
        }
        let in_nodes: Vec<_> =
            nodes.iter().zip(&page.lines).map(|(node, line)| node.map(|node| self.hash((node, &line.text)))).collect();
        let kept: Vec<_> = in_nodes.iter().map(|key| self.spots.get(&(*key)?).copied()).collect();
        let taken: HashSet<_> = kept.iter().flatten().copied().collect();
        let mut counts = HashMap::<u64, u32>::new();
        let mut spots = Vec::with_capacity(page.lines.len());
        for ((line, kept), in_node) in page.lines.iter().zip(kept).zip(in_nodes) {
            let spot = kept.unwrap_or_else(|| {
                // A table's columns shift as its rows come and go.
                let left = line.labels.is_empty().then_some(line.rect.x as i32);
                let kind = self.hash((&line.text, &line.labels, line.markup as u8, left));
                let count = counts.entry(kind).or_default();
                loop {
                    *count += 1;
                    let spot = TextSpot::Line(self.hash((kind, *count)));
                    if !taken.contains(&spot) {
                        break spot;
                    }
                }
            });
            self.spots.extend(in_node.map(|key| (key, spot)));
            spots.push(spot);
        }
        spots
    }

    pub fn spot_of_address(&self, url: &str) -> TextSpot {
        let opened = Url::parse(url).ok().and_then(|url| self.opened.get(&self.hash(&url[..Position::AfterPath])));
        TextSpot::Address(opened.copied().unwrap_or_default())
    }

    /// Notes the text as seen, and finds its echoes in order.
    pub(super) fn find(&mut self, spot: TextSpot, text: &str, origin: &Origin) -> Vec<Echo> {
        let now = Age { typed: self.typed.len(), awaited_from: self.awaited_from };
        let age = *self.ages.entry(self.hash((spot, text))).or_insert(now);
        if age.typed == 0 || text.is_empty() {
            return Vec::new();
        }
        let folded = Folded::new(text);
        let mut echoes = Vec::new();
        for (index, typed) in self.typed[..age.typed].iter().enumerate().rev() {
            // A guess may be the very value that the field held before. The page then seems not to have changed.
            let is_live = !matches!(spot, TextSpot::Dialog(_) | TextSpot::Legend);
            let latest = typed.field.as_ref().and_then(|field| self.latest.get(field)).copied();
            let index =
                latest.filter(|&latest| is_live && self.typed[latest].letters == typed.letters).unwrap_or(index);
            let typed = &self.typed[index];
            for place in typed.places_in(text, &folded).filter(|_| typed.went_to(origin)) {
                let in_text = |range: &Range<usize>| {
                    let range = place.start + range.start..(place.start + range.end).min(place.end);
                    (!range.is_empty()).then(|| folded.source_range(range))
                };
                let values = typed.values.iter().filter_map(|(range, value)| Some((in_text(range)?, *value)));
                echoes.push(Echo {
                    range: folded.source_range(place.clone()),
                    values: values.collect(),
                    is_lone_value: matches!(&typed.values[..], [(only, _)] if only.len() == typed.letters.expose().len()),
                    is_answer: index >= age.awaited_from,
                    is_search: typed.is_search,
                });
            }
        }
        // Of two that are equal, the later one counts.
        echoes.sort_by_key(|echo| (echo.range.start, usize::MAX - echo.range.end));
        let mut end = 0;
        echoes.retain(|echo| {
            let is_nested = echo.range.end <= end;
            end = end.max(echo.range.end);
            !is_nested
        });
        echoes
    }

    /// Whether part of a text that `find` has seen is a typed number or date, spelled in another way.
    pub(super) fn respells(&self, spot: TextSpot, text: &str, part: &str, origin: &Origin) -> bool {
        if self.typed.iter().all(|typed| typed.comparable.is_none()) {
            return false;
        }
        let earlier = self.ages.get(&self.hash((spot, text))).map_or(0, |age| age.typed);
        let mut figures = self.typed[..earlier].iter().filter(|typed| typed.comparable.is_some()).peekable();
        let comparable = figures.peek().and_then(|_| Comparable::of_figure(part));
        comparable.is_some() && figures.any(|typed| typed.comparable == comparable && typed.went_to(origin))
    }
}

impl TypedText {
    /// A frame without an origin is its page's work.
    fn went_to(&self, origin: &Origin) -> bool {
        self.site.is_none() || origin.is_opaque() || self.site == site_of(origin.as_str())
    }

    /// Ranges of the folded text. A part of a typed text does not count: a list would then test many guesses at once.
    fn places_in(&self, text: &str, folded: &Folded) -> impl Iterator<Item = Range<usize>> {
        let letters = self.letters.expose();
        let beginning = &letters[..letters.floor_char_boundary(SHORTEST_BEGINNING)];
        // Matches may overlap, as where the text begins with the word that the page puts before it.
        let next = move |from: usize| Some(from + folded.text[from..].find(beginning)?);
        let starts = std::iter::successors(next(0), move |start| next(folded.text.ceil_char_boundary(start + 1)));
        starts.filter(|start| folded.edge(*start) != Edge::None).filter_map(move |start| {
            let same = letters.chars().zip(folded.text[start..].chars()).take_while(|(one, other)| one == other);
            let place = start..start + same.map(|(letter, _)| letter.len_utf8()).sum::<usize>();
            let rest = text[folded.source_range(place.clone()).end..].trim_start_matches([' ', ',', ';']);
            let is_whole = place.len() == letters.len() && folded.edge(place.end) != Edge::None;
            let is_cut = rest.is_empty() || rest.starts_with('…') || rest.starts_with("...");
            (is_whole || is_cut).then_some(place)
        })
    }
}
