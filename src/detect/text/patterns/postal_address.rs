//! Postal addresses: an anchor that only an address has, and the parts that follow it.

use super::{PatternMatch, dates};
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::detect::text::word_lists::{self, WordClass, WordClasses};
use crate::protocol::Category;

const MOST_TOKENS: usize = 64;
/// The most words in a street's name.
const STREET_WORDS: usize = 4;

pub fn read(text: &Tokens, at: usize) -> Option<PatternMatch> {
    if !text[at].is_alphanumeric() || text.continues(at, ".,:/-") && text[at - 2].has_digit() {
        return None;
    }
    let anchor = (numbered_street(text, at).or_else(|| street_then_number(text, at))).or_else(|| unit_number(text, at));
    let end = match anchor {
        Some(anchor) => rest(text, anchor),
        None => lettered_postcode(text, at).filter(|_| text[at].text.len() > 2)?,
    };
    PatternMatch::new(at..end, Category::Address, trust::ADDRESS)
}

/// The end of a house number: "12", "12B", "4/2", "B-204".
fn house_number(text: &Tokens, at: usize) -> Option<usize> {
    let end = text.joined(at, "/-");
    let short = (at..end).all(|part| text[part].text.len() <= if text[part].has_digit() { 5 } else { 2 });
    (end - at <= 7 && short && text.digits(at..end) > 0 && dates::read(text, at).is_none()).then_some(end)
}

fn is_proper(text: &Tokens, at: usize) -> bool {
    (text[at].is_capitalised() || text[at].is_caseless()) && !text.is(at, WordClass::Stop) || is_initial(text, at)
}

fn is_initial(text: &Tokens, at: usize) -> bool {
    text[at].is_capitalised() && text[at].text.len() == 1 && text[at].text != "I"
}

fn is_ordinal(text: &Tokens, at: usize) -> bool {
    let suffix = text[at].text.trim_start_matches(|c: char| c.is_ascii_digit());
    text[at].class == TokenClass::Code && ["st", "nd", "rd", "th"].iter().any(|end| suffix.eq_ignore_ascii_case(end))
}

/// The end of "Baker Street", "M.G. Road" or "5th Cross".
fn street(text: &Tokens, mut at: usize) -> Option<usize> {
    let mut end = None;
    for word in 0..=STREET_WORDS {
        if word > 0 && text.is(at, WordClass::Street) && (is_plainly_street(text, at) || !text[at].is_lower_case()) {
            end = Some(at + 1);
        } else if !(is_proper(text, at) || is_ordinal(text, at)) {
            break;
        }
        at += 1 + usize::from(text.is_inner_dot(at + 1) || text[at + 1].is_glued_mark("-'"));
    }
    end
}

/// "Road" and its like are street words in any case, "way" and "close" only with a capital.
fn is_plainly_street(text: &Tokens, at: usize) -> bool {
    ["road", "street", "lane", "avenue", "nagar", "marg"].iter().any(|kind| text[at].reads(kind))
}

/// The end of "rue de la Paix" or "Via Roma".
fn leading_street(text: &Tokens, at: usize) -> Option<usize> {
    let first = text.skip(at, WordClass::StreetFirst)?;
    let mut end = None;
    for next in first..first + STREET_WORDS * 2 {
        if is_proper(text, next) && !text.is(next, WordClasses::LABELS | WordClass::Plain | WordClass::Thing) {
            end = Some(next + 1);
        } else if !(text.is(next, WordClass::Particle) || text.is_inner_dot(next) || text[next].is_glued_mark("-'")) {
            let article = ["des", "do", "das", "los", "las", "l", "d", "dei"].iter().any(|word| text[next].reads(word));
            if !article {
                break;
            }
        }
    }
    end
}

fn numbered_street(text: &Tokens, at: usize) -> Option<usize> {
    let number = house_number(text, at).filter(|_| !is_ordinal(text, at) && !text.before(at, 1).is_mark("₹$€£"))?;
    let comma = text[number].is_mark(",");
    // "In 2019, Wall Street fell."
    if dates::is_year(&text[at]) && (comma || text.before(at, 1).reads("in")) {
        return None;
    }
    let name = number + usize::from(comma);
    street(text, name).or_else(|| leading_street(text, name).filter(|_| !text[name].reads("via")))
}

/// "Hauptstraße 12", "Calle Mayor, 5".
fn street_then_number(text: &Tokens, at: usize) -> Option<usize> {
    let abbreviated = text[at + 1].is_glued_mark(".");
    let compound = || {
        let name = at + usize::from(text.is(at + 1, WordClass::StreetEnding));
        let end = name + 1 + usize::from(text[name + 1].is_glued_mark("."));
        (text[at].is_capitalised() && text[end].has_digit() && ends_as_street(text[name].text, name > at))
            .then_some(end)
    };
    let name = compound().or_else(|| leading_street(text, at).filter(|_| !text[at].is_lower_case() || abbreviated))?;
    let number = name + usize::from(text[name].is_mark(","));
    house_number(text, number).filter(|_| !dates::is_year(&text[number]))
}

fn ends_as_street(word: &str, alone: bool) -> bool {
    let mut key = String::new();
    word_lists::push_key(&mut key, word);
    let mut endings = key.char_indices().rev().take(10).filter(|&(start, _)| alone || start >= 3);
    endings.any(|(start, _)| word_lists::look_up(&key[start..]).0.has(WordClass::StreetEnding))
}

/// "Flat 12B" or "PO Box 7", where more of an address follows: alone, "Unit 3" is a chapter.
fn unit_number(text: &Tokens, at: usize) -> Option<usize> {
    let mut number = text.skip(at, WordClass::Unit)?;
    for _ in 0..4 {
        number += usize::from(text[number].is_mark(".#:-") || text.is(number, WordClass::Numbering));
    }
    let end = house_number(text, number)?;
    let mut more = end..rest(text, end);
    let is_box = (at..number).any(|word| text[word].reads("box"));
    (is_box || more.any(|next| text.is(next, WordClass::Street) || postcode(text, next).is_some())).then_some(end)
}

/// The end of the postcode at `at`.
pub fn postcode(text: &Tokens, at: usize) -> Option<usize> {
    if text[at].is_number(5..=6) {
        let plus_four = text[at + 1].is_glued_mark("-") && text[at + 2].is_number(3..=4);
        Some(at + if plus_four { 3 } else { 1 })
    } else if text[at].is_number(3..=3) && text[at + 1].is_number(3..=3) {
        Some(at + 2)
    } else {
        lettered_postcode(text, at)
    }
}

/// British and Canadian postcodes.
fn lettered_postcode(text: &Tokens, at: usize) -> Option<usize> {
    let (outer, inner) = (&text[at], &text[at + 1]);
    if outer.class != TokenClass::Code || inner.text.len() != 3 || outer.text.len() > 4 {
        return None;
    }
    let class = |c: char| {
        if c.is_ascii_digit() {
            '9'
        } else if c.is_ascii_uppercase() {
            'A'
        } else {
            c
        }
    };
    let shape: String = text.slice(at..at + 2).chars().map(class).collect();
    let british =
        shape.strip_suffix(" 9AA").is_some_and(|outer| ["A9", "A99", "AA9", "AA99", "A9A", "AA9A"].contains(&outer));
    (british || shape == "A9A 9A9").then_some(at + 2)
}

/// How far the address that reaches `from` goes on. It crosses a line only on its way to a postcode.
pub fn rest(text: &Tokens, from: usize) -> usize {
    let (mut end, mut at, mut lines, mut words, mut has_postcode) = (from, from, 0, 0, false);
    while at < from + MOST_TOKENS && at < text.len() {
        let token = &text[at];
        let part = text.skip(at, WordClass::AddressPart | WordClass::Unit | WordClass::Street);
        let next_label = text.skip(at, WordClasses::LABELS).is_some_and(|after| {
            text[after].is_mark(":")
                || (part.is_none() && !text.is(at, WordClass::Town) && !text[after].is_capitalised())
        });
        // "New Delhi", "Los Angeles" and "IL 62704" start with listed words.
        let leads_on =
            token.is_capitalised() && words == 0 && (text[at + 1].is_capitalised() || text[at + 1].has_digit());
        let lower_part =
            token.is_lower_case() && (words == 0 || text[at - 1].has_digit()) && !text.is(at, WordClass::Stop);
        if let Some(after) = postcode(text, at).filter(|_| !has_postcode && !text[at + 1].is_number(5..=5)) {
            (at, end, lines, words, has_postcode) = (after, after, 0, 0, true);
            continue;
        }
        let shortened = text.is_inner_dot(at) || (token.is_glued_mark(".") && text[at + 1].is_mark(","));
        if token.class == TokenClass::Break && !has_postcode && lines < 3 && text[at + 1].class != TokenClass::Break {
            (lines, words) = (lines + 1, 0);
        } else if token.is_mark(",") {
            words = 0;
        } else if shortened || token.is_mark("-/#") || (token.is_glued_mark("'") && text[at + 1].glued) {
        } else if next_label || words > STREET_WORDS || (text.is(at, WordClass::Plain) && part.is_none() && !leads_on) {
            break;
        } else if leads_on
            || is_proper(text, at)
            || (token.has_digit() && !has_postcode && house_number(text, at).is_some())
        {
            if text[at + 1].is_glued_mark("@:") || (token.has_digit() && text[at + 1].is_number(5..=5)) {
                break;
            }
            words += 1;
            end = if lines == 0 { at + 1 } else { end };
        } else if !(part.is_some() && (lower_part || !token.is_lower_case())) {
            break;
        }
        at += 1;
    }
    end
}
