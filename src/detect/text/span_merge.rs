//! Turns what the rules and the tagger found into spans that do not overlap.

use std::collections::HashSet;
use std::ops::Range;

use super::label_kind::{is_announced_as_public, is_interface_text};
use super::tokens::{TokenClass, Tokens};
use super::trust;
use super::word_lists::{WordClass, WordClasses};
use crate::detect::Span;
use crate::detect::tagger::TextRole;
use crate::protocol::{Category, Rule, Source};

/// Fits a span of the tagger's to whole words, and frees the labels and titles at its ends.
pub fn tidy(text: &Tokens, span: Span) -> Option<Span> {
    let Range { mut start, mut end } = text.covering(&span.range);
    let is_name = span.category == Category::Name;
    let is_spare = |at: usize| {
        let label = !text[at].is_capitalised() && text.is(at, WordClasses::PERSONAL);
        !text[at].is_alphanumeric()
            || (is_name && (label || text.is(at, WordClass::Honorific) && text[at + 1].is_mark(".")))
    };
    while start < end && is_spare(start) {
        start += 1;
    }
    while start < end && is_spare(end - 1) {
        end -= 1;
    }
    if start == end || is_explained(text, start..end, span.category) {
        return None;
    }
    let number = text.skip(start, WordClasses::PERSONAL).filter(|&after| after < end && text[after].has_digit());
    let start = number.filter(|_| span.category != Category::Sensitive).unwrap_or(start);
    let range = text.bytes(start..end);
    Some(Span { category: plausible(span.category, &text.source[range.clone()]), range, ..span })
}

/// An email address has an @ and no spaces, so what the tagger takes in beside one is a value of its own.
fn plausible(category: Category, value: &str) -> Category {
    match category {
        Category::Email if value.contains(' ') => Category::Private,
        Category::Email if !value.contains('@') && value.contains(char::is_uppercase) => Category::Private,
        Category::Email if !value.contains('@') => Category::Username,
        _ => category,
    }
}

/// Whether the word lists know better than the tagger: the words are a value's label, or a thing with its number.
fn is_explained(text: &Tokens, words: Range<usize>, category: Category) -> bool {
    let labels_next = text.skip(words.start, WordClasses::PERSONAL | WordClass::Remittance) == Some(words.end)
        && (text[words.end].is_mark(":/") || text[words.end].has_digit());
    let is_numbered = matches!(category, Category::Address | Category::Phone | Category::Id);
    let of_a_thing = || {
        let number = words.clone().find(|&at| text[at].has_digit());
        let is_postal = words.clone().any(|at| text.is(at, WordClass::Street | WordClass::Unit));
        let worded = |number| (number..words.end).any(|at| text[at].is_capitalised() && !text.is(at, WordClass::Thing));
        number.is_some_and(|number| is_announced_as_public(text, number) && !is_postal && !worded(number))
    };
    (labels_next && category != Category::Sensitive) || (is_numbered && of_a_thing())
}

/// A word of a name is that name wherever else the text has it.
pub fn echo_names(text: &Tokens, spans: &mut Vec<Span>) {
    let is_telling = |&at: &usize| {
        let token = &text[at];
        token.class == TokenClass::Word
            && !token.is_lower_case()
            && token.text.chars().count() > 2
            && !text.is(at, WordClasses::ANY)
    };
    let names = spans.iter().filter(|span| span.category == Category::Name);
    let words: HashSet<&str> =
        names.flat_map(|span| text.covering(&span.range)).filter(is_telling).map(|at| text[at].text).collect();
    let mut at = 0;
    while !words.is_empty() && at < text.len() {
        let end = (at..text.len()).find(|&next| !words.contains(text[next].text)).unwrap_or(text.len());
        if end > at {
            spans.push(text.span(at..end, Category::Name, trust::ECHO, Rule::Known));
        }
        at = end + 1;
    }
}

/// Whether the tagger could find anything here.
pub fn needs_tagger(text: &Tokens, role: TextRole) -> bool {
    // On a personal page, dates and sums are judged without it.
    let is_figure = |at: usize| {
        role != TextRole::Plain && text.is(at, WordClass::Month | WordClass::Currency) && text.digits(0..text.len()) > 0
    };
    (0..text.len()).any(|at| text[at].class == TokenClass::Word && !is_figure(at))
        && !is_interface_text(text, 0..text.len())
}

/// Every byte that anything found stays hidden. Spans of one category that overlap join; elsewhere a rule outranks the
/// tagger, and the more trusted rule the less.
pub fn merge(source: &str, mut spans: Vec<Span>) -> Vec<Span> {
    if spans.len() < 2 {
        return spans;
    }
    let rank = |span: &Span| if span.source == Source::Tagger { trust::TAGGER } else { span.confidence };
    spans.sort_by_key(|span| (span.category, span.range.start));
    let ruled: Vec<Span> = spans.iter().filter(|span| span.source != Source::Tagger).cloned().collect();
    let bridges: Vec<Span> = spans.extract_if(.., |span| is_bridge(span, &ruled)).collect();
    spans.dedup_by(|later, kept| {
        let overlaps = later.category == kept.category && later.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(later.range.end);
            if rank(later) > rank(kept) {
                (kept.confidence, kept.source, kept.rule) = (later.confidence, later.source, later.rule);
            }
        }
        overlaps
    });
    spans.extend(bridges);
    spans.sort_by(|a, b| rank(b).total_cmp(&rank(a)).then(b.range.len().cmp(&a.range.len())));

    let (mut taken, mut merged) = (vec![false; source.len()], Vec::new());
    for span in spans {
        let mut start = span.range.start;
        for run in taken[span.range.clone()].chunk_by(|a, b| a == b) {
            let piece = start..start + run.len();
            start = piece.end;
            let range = if run[0] {
                None
            } else if piece == span.range {
                Some(piece)
            } else {
                trimmed(source, piece)
            };
            merged.extend(range.map(|range| Span { range, ..span.clone() }));
        }
        taken[span.range].fill(true);
    }
    merged.sort_by_key(|span| span.range.start);
    merged
}

/// Whether the tagger has run together two values of a fixed shape, such as two email addresses in a row. `ruled` is in
/// order of category and start.
fn is_bridge(span: &Span, ruled: &[Span]) -> bool {
    if span.source != Source::Tagger
        || matches!(span.category, Category::Name | Category::Address | Category::Sensitive)
    {
        return false;
    }
    let after = ruled.partition_point(|other| (other.category, other.range.start) < (span.category, span.range.end));
    let touches = |other: &&Span| other.category == span.category && other.range.end > span.range.start;
    let mut touched = ruled[..after].iter().rev().take_while(touches);
    touched.next().is_some_and(|last| touched.any(|earlier| earlier.range.end <= last.range.start))
}

/// What is left of a span once another has taken a part of it, without the spaces and marks at the cut.
fn trimmed(source: &str, piece: Range<usize>) -> Option<Range<usize>> {
    let is_loose = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric();
    let rest = source[piece.clone()].trim_start_matches(is_loose);
    let start = piece.end - rest.len();
    (!rest.is_empty()).then(|| start..start + rest.trim_end_matches(is_loose).len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::text::find_by_rules;

    /// What is hidden in a text of which the tagger has taken `tagged` for an email address.
    fn hidden<'a>(text: &'a str, tagged: &str) -> Vec<(Category, &'a str)> {
        let start = text.find(tagged).unwrap();
        let span = Span::new(start..start + tagged.len(), Category::Email, 0.9, Rule::Tagger);
        let spans = find_by_rules(text).into_iter().chain(tidy(&Tokens::new(text), span)).collect();
        merge(text, spans).into_iter().map(|span| (span.category, &text[span.range])).collect()
    }

    #[test]
    fn only_an_address_is_an_email() {
        assert_eq!(hidden("by ofernandes", "ofernandes"), [(Category::Username, "ofernandes")]);
        let row = "ofernandes olga@example.org";
        assert_eq!(hidden(row, row), [(Category::Private, "ofernandes"), (Category::Email, "olga@example.org")]);
    }

    #[test]
    fn two_addresses_that_the_tagger_runs_together_stay_two() {
        let both = "olga@example.org,ravi@example.org";
        assert_eq!(hidden(both, both), [(Category::Email, "olga@example.org"), (Category::Email, "ravi@example.org")]);
    }
}
