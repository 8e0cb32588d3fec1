//! From spans and known values to the text that is sent.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::echo_attribution::{Author, holds};
use super::legend::introduces_user;
use super::matcher::{Hit, MatchKind};
use super::outgoing_text::{Outgoing, Provenance};
use super::placeholder;
use super::scanned_text::ScannedText;
use super::value_parts::name_words;
use super::value_ref::ValueRef;
use super::vault::{MatchDepth, Vault};
use crate::detect::{Span, is_distinctive};
use crate::page::Origin;
use crate::protocol::{Category, Rule, Source};

/// The words of a name that the tagger is less sure of are not looked for one by one.
const SURE: f32 = 0.7;
/// A number of no known kind is looked for in other text if it has so many digits.
const TELLING_DIGITS: usize = 6;
const LABEL_WORDS: usize = 4;

impl<'a> ScannedText<'a> {
    pub fn new(text: &'a str, spans: &'a [Span], origin: &'a Origin) -> Self {
        Self { text, spans, origin, caption: "", spot: None }
    }
}

/// What is not sent as the page's text. Both lists are in order.
#[derive(Clone, Default)]
pub(super) struct Replacements {
    pub hidden: Vec<Replacement>,
    /// The planner's own words. A hidden stretch may lie among them.
    pub echoed: Vec<Range<usize>>,
}

/// A stretch of text that is swapped for a placeholder.
#[derive(Clone, Debug)]
pub(super) struct Replacement {
    pub range: Range<usize>,
    pub value: ValueRef,
    pub confidence: f32,
    pub source: Source,
    pub rule: Rule,
}

/// A mark that may yet give way to a longer one.
struct Candidate {
    mark: Replacement,
    fragment: bool,
}

impl Vault {
    /// Learns the values of many texts before any is written, so that each is found in all the others.
    pub(super) fn learn_all<'a>(&mut self, texts: impl IntoIterator<Item = ScannedText<'a>>) {
        let mut spans = Vec::new();
        for found in texts {
            let echoes = self.echoes_in(found);
            let own = found.spans.iter().filter(|span| self.author(found, &echoes, span) == Author::Page);
            spans.extend(own.map(|span| (found, span)));
        }
        // A lone word may turn out to be part of a name that stands further down.
        spans.sort_by_cached_key(|(found, span)| {
            span.category == Category::Name && name_words(&found.text[span.range.clone()]).len() < 2
        });
        for (found, span) in spans {
            self.claim(found, span);
        }
    }

    /// All that must be hidden in a text, without overlap. `settled` marks win over their equals.
    pub(super) fn replacements(&mut self, found: ScannedText, settled: Vec<Replacement>) -> Replacements {
        let marks = self.gather(found, settled, |_| true);
        let mut start = 0;
        for mark in &marks.hidden {
            // A piece of an echo would not be known for one in the legend.
            let echo_ends = marks.echoed.iter().map(|echo| echo.end).filter(|end| *end <= mark.range.start);
            start = echo_ends.fold(start, usize::max);
            let in_echo = marks.echoed.iter().any(|echo| echo.contains(&mark.range.start));
            let label = label_before(&found.text[start..mark.range.start], start == 0).filter(|_| !in_echo);
            self.label(mark.value, label.unwrap_or(found.caption));
            let entry = &mut self.entries[mark.value.entry];
            entry.is_user |= marks.echoed.is_empty()
                && !entry.is_echo
                && introduces_user(&found.text[..mark.range.start], entry.category);
            start = mark.range.end;
        }
        marks
    }

    /// Like `marks`, with known values looked for only in the places that `wanted` accepts. It takes no labels from the
    /// text, since what it leaves unmarked may be personal.
    pub(super) fn replacements_where(
        &mut self,
        found: ScannedText,
        wanted: impl Fn(&Range<usize>) -> bool,
    ) -> Replacements {
        self.gather(found, Vec::new(), wanted)
    }

    fn gather(
        &mut self,
        found: ScannedText,
        settled: Vec<Replacement>,
        wanted: impl Fn(&Range<usize>) -> bool,
    ) -> Replacements {
        let echoes = self.echoes_in(found);
        let mut claims: Vec<_> = settled.into_iter().map(|mark| Candidate { mark, fragment: false }).collect();
        let mut echoed: Vec<_> =
            echoes.iter().filter(|echo| !echo.is_lone_value).map(|echo| echo.range.clone()).collect();
        let mut apart = Vec::new();
        for span in found.spans {
            let mark = match (self.author(found, &echoes, span), found.spot) {
                (Author::Planner, _) => continue,
                (Author::Either, Some(spot)) => {
                    apart.push(span.range.clone());
                    Replacement::of(span, self.intern_apart(spot, found.text, span.range.clone(), span.category))
                }
                _ => self.claim(found, span),
            };
            claims.push(Candidate { mark, fragment: false });
        }
        let mut hits = Vec::new();
        for hit in self.known.find(found.text).into_iter().filter(|hit| wanted(&hit.range)) {
            if echoed.iter().chain(&apart).any(|own| holds(own, &hit.range)) {
                continue;
            }
            match self.respells_typed(found, &echoes, &hit.range) {
                true => echoed.push(hit.range),
                false => hits.push(hit),
            }
        }
        // A value that was typed is hidden in its echo, though nothing else would know it there.
        let typed = echoes.iter().filter(|echo| echo.is_distinctive()).flat_map(|echo| &echo.values);
        let typed = typed.filter(|(range, _)| wanted(range) && !apart.iter().any(|own| holds(own, range)));
        hits.extend(typed.map(|(range, value)| Hit {
            range: range.clone(),
            entry: value.entry,
            meaning: value.part.map_or(MatchKind::Whole, MatchKind::Part),
        }));
        // A known value may take in a whole span, but one that cuts into a span was met by chance.
        let spans: Vec<_> = found
            .spans
            .iter()
            .map(|span| &span.range)
            .filter(|span| !echoed.iter().any(|own| holds(own, span)))
            .collect();
        let cuts =
            |at: usize| spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start < at);
        claims.extend(hits.into_iter().map(Candidate::from).map(|claim| Candidate {
            fragment: claim.fragment || cuts(claim.mark.range.start) || cuts(claim.mark.range.end),
            ..claim
        }));
        let hidden = self.resolve_overlaps(found.text, claims);
        hidden.iter().for_each(|mark| self.record_origin(mark.value, found.origin));
        echoed.sort_by_key(|range| range.start);
        Replacements { hidden, echoed }
    }

    /// Part of a page's text with its marks swapped and its look-alikes defused.
    pub(super) fn write(&mut self, text: &str, within: Range<usize>, marks: &Replacements) -> Outgoing {
        self.swap(text, within, &marks.hidden, |mut range, written| {
            for echo in &marks.echoed {
                let [start, end] = [echo.start, echo.end].map(|at| at.clamp(range.start, range.end));
                if start < end {
                    written.push(Provenance::Redacted, &placeholder::escape_lookalikes(&text[range.start..start]));
                    written.push(Provenance::Planner, &placeholder::escape_lookalikes(&text[start..end]));
                    range.start = end;
                }
            }
            written.push(Provenance::Redacted, &placeholder::escape_lookalikes(&text[range]));
        })
    }

    pub(super) fn redact(&mut self, found: ScannedText) -> Outgoing {
        let marks = self.replacements(found, Vec::new());
        let written = self.write(found.text, 0..found.text.len(), &marks);
        if marks.hidden.is_empty() && marks.echoed.is_empty() { written } else { self.replace_known(written) }
    }

    /// Hides known values in redacted text: pieces that were written apart, or before more was known.
    pub(super) fn replace_known(&mut self, written: Outgoing) -> Outgoing {
        written.rewrite(Provenance::Redacted, |piece| self.replace_known_in(piece.into()))
    }

    pub(super) fn replace_known_in(&mut self, mut written: String) -> String {
        // A placeholder ends a word, so a short value next to it can become one.
        for _ in 0..4 {
            let claims: Vec<_> = self.find_between_placeholders(&written).into_iter().map(Candidate::from).collect();
            if claims.is_empty() {
                break;
            }
            let marks = self.resolve_overlaps(&written, claims);
            let copy = |range, copy: &mut Outgoing| copy.push(Provenance::Redacted, &written[range]);
            written = self.swap(&written, 0..written.len(), &marks, copy).into_string();
        }
        written
    }

    fn swap(
        &mut self,
        text: &str,
        within: Range<usize>,
        marks: &[Replacement],
        copy: impl Fn(Range<usize>, &mut Outgoing),
    ) -> Outgoing {
        let (mut written, mut start) = (Outgoing::default(), within.start);
        for mark in marks.iter().filter(|mark| mark.range.start < within.end && within.start < mark.range.end) {
            copy(start..mark.range.start.max(start), &mut written);
            start = mark.range.end.min(within.end);
            let placeholder = placeholder::set_off(&written, &self.name(mark.value), &text[start..within.end]);
            written.push(Provenance::Redacted, &placeholder);
        }
        copy(start..within.end, &mut written);
        written
    }

    fn claim(&mut self, found: ScannedText, span: &Span) -> Replacement {
        let text = &found.text[span.range.clone()];
        let search = match span.source {
            Source::Marked if !is_distinctive(text) => MatchDepth::Nothing,
            _ if span.rule == Rule::Number && text.chars().filter(|c| c.is_numeric()).count() >= TELLING_DIGITS => {
                MatchDepth::Whole
            }
            // These are private where they stand. The same word in a menu, or figure in a date, is not.
            _ if span.category.is_neutral() || matches!(span.rule, Rule::Number | Rule::Vocabulary) => {
                MatchDepth::Nothing
            }
            Source::Unverified => MatchDepth::Whole,
            Source::Tagger | Source::Ocr if span.confidence < SURE => MatchDepth::Whole,
            _ => MatchDepth::Pieces,
        };
        let label = if found.caption.is_empty() { &found.text[..span.range.start] } else { found.caption };
        Replacement::of(span, self.recognise(text, span.category, label, search))
    }

    /// The longest claim wins. What it leaves of another is hidden as a value of its own.
    fn resolve_overlaps(&mut self, text: &str, mut claims: Vec<Candidate>) -> Vec<Replacement> {
        claims.retain(|claim| self.must_hide(&claim.mark));
        claims.sort_by_key(|claim| (claim.fragment, Reverse(claim.mark.range.len())));
        let mut marks: BTreeMap<usize, Replacement> = BTreeMap::new();
        for Candidate { mark, fragment } in claims {
            for range in unclaimed(text, &mark.range, &marks) {
                let value = if range == mark.range && !fragment {
                    mark.value
                } else {
                    let category =
                        if self.category(mark.value).has_placeholder() { Category::Private } else { Category::Secret };
                    ValueRef { entry: self.intern(&text[range.clone()], category, "", MatchDepth::Nothing), part: None }
                };
                marks.insert(range.start, Replacement { range, value, ..mark });
            }
        }
        marks.into_values().filter(|mark| self.must_hide(mark)).collect()
    }

    fn must_hide(&self, mark: &Replacement) -> bool {
        mark.source == Source::Marked || !self.is_unhidden(mark.value.entry)
    }
}

impl Replacement {
    fn of(span: &Span, value: ValueRef) -> Self {
        Self { range: span.range.clone(), value, confidence: span.confidence, source: span.source, rule: span.rule }
    }
}

impl From<Hit> for Candidate {
    fn from(hit: Hit) -> Self {
        let part = if let MatchKind::Part(part) = hit.meaning { Some(part) } else { None };
        let mark = Replacement {
            range: hit.range,
            value: ValueRef { entry: hit.entry, part },
            confidence: 1.0,
            source: Source::Known,
            rule: Rule::Known,
        };
        Self { mark, fragment: hit.meaning == MatchKind::Fragment }
    }
}

/// The stretches of a range that no mark covers yet.
fn unclaimed(text: &str, range: &Range<usize>, marks: &BTreeMap<usize, Replacement>) -> Vec<Range<usize>> {
    let earlier = marks.range(..range.end).rev().map(|(_, mark)| &mark.range);
    let taken: Vec<_> = earlier.take_while(|taken| taken.end > range.start).collect();
    if taken.is_empty() {
        return Vec::from_iter((!range.is_empty()).then(|| range.clone()));
    }
    let starts = taken.iter().map(|taken| taken.end).chain([range.start]);
    let ends = std::iter::once(range.end).chain(taken.iter().map(|taken| taken.start));
    // A sign that joins two pieces of one word is hidden with them.
    let is_glued = |signs: &str| !signs.contains(char::is_whitespace);
    let trim = |(start, end): (usize, usize)| {
        let stretch = text.get(start..end)?;
        let Some(first) = stretch.find(char::is_alphanumeric) else {
            let is_inside = range.start < start && start < end && end < range.end;
            return (is_inside && is_glued(stretch)).then_some(start..end);
        };
        let last = stretch.trim_end_matches(|c: char| c.is_ascii_punctuation() || c.is_whitespace()).len();
        let start_at = if is_glued(&stretch[..first]) { 0 } else { first };
        Some(start + start_at..if is_glued(&stretch[last..]) { end } else { start + last })
    };
    starts.zip(ends).filter_map(trim).collect()
}

/// The last few words before a value, back to the start of their clause.
fn label_before(text: &str, opens_the_text: bool) -> Option<&str> {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || ":=-–(\"'“‘₹$€£".contains(c));
    let clause = text.rsplit([',', ';', '|', '\n', '(']).next()?.rsplit(". ").next()?;
    let start = clause.rmatch_indices(' ').nth(LABEL_WORDS - 1).map_or(0, |(space, _)| space);
    let words = clause[start..].trim();
    // "Rs." and "Mr" say less than the label beside them.
    let slight = opens_the_text
        && words.len() == text.len()
        && words.len() <= 4
        && !words.bytes().all(|b| b.is_ascii_uppercase());
    (words.contains(char::is_alphabetic) && words.len() <= 120 && !slight).then_some(words)
}
