//! Identifiers of letters and digits: PAN, IBAN and their kin.

use iban::{BaseIban, Iban};

use super::PatternMatch;
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::detect::text::word_lists::{self, WordClass};
use crate::protocol::Category;

/// The longest IBAN.
const LONGEST: usize = 34;
const SHORTEST: usize = 8;

pub fn read(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let first = &text[at];
    let could_start = first.class == TokenClass::Code || (first.class == TokenClass::Word && first.text.len() <= 5);
    if !could_start || !(at..at + 11).any(|near| text[near].has_digit()) {
        return None;
    }
    // Each way to read on across single spaces and hyphens: where it ends, and its length.
    let (mut code, mut ends, mut next) = (String::new(), Vec::new(), at);
    while text[next].is_alphanumeric() && text[next].text.is_ascii() && code.len() + text[next].text.len() <= LONGEST {
        code.push_str(text[next].text);
        ends.push((next + 1, code.len()));
        next += if text[next + 1].is_mark("-") { 2 } else { 1 };
    }
    code.make_ascii_uppercase();
    let readings =
        || ends.iter().filter(|(_, length)| *length >= SHORTEST).map(|&(end, length)| (end, &code[..length]));
    if fits(code.get(..4)?, "AA99") {
        // A country that joined the registry after our copy of it still has its check digits.
        let unlisted = |code: &str| code.len() >= 15 && mostly_digits(code) && code.parse::<BaseIban>().is_ok();
        let listed = readings().find(|(_, code)| code.parse::<Iban>().is_ok());
        if let Some((end, _)) = listed.or_else(|| readings().rfind(|(_, code)| unlisted(code))) {
            return PatternMatch::new(at..end, Category::Iban, trust::PROVEN_SHAPE);
        }
    }
    readings().rev().find_map(|(end, code)| {
        let written = text.slice(at..end);
        // "graph 2024 a" has the shape of a PAN, but words in lower case are words.
        let deliberate = !written.contains(' ') || !written.contains(char::is_lowercase);
        let (category, confidence) = judge(code, written).filter(|_| deliberate)?;
        PatternMatch::new(at..end, category, confidence)
    })
}

/// A number of which a site shows only a part: "416021XXXXXX4471", "•••• 4471". That part still tells whose it is.
pub fn read_masked(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let is_mask = |c: char| "xX*•●".contains(c);
    let fits = |&next: &usize| {
        let (token, masked) = (&text[next], text[next].text.contains(is_mask));
        let is_joined = next == at || token.glued || masked || text[next - 1].text.ends_with(is_mask);
        (token.is_glued_mark("-") && next > at)
            || (is_joined
                && token.class != TokenClass::Break
                && token.text.chars().all(|c| is_mask(c) || c.is_ascii_digit()))
    };
    let end = (at..at + LONGEST).take_while(fits).filter(|&next| text[next].has_digit()).last()? + 1;
    let written = text.slice(at..end);
    let shown = written.len() - written.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let is_masked = written.matches(is_mask).count() >= 4 && (2..=6).contains(&shown) && !text[end].is_glued_mark("*");
    PatternMatch::new(at..end, Category::Number, trust::ECHO).filter(|_| is_masked)
}

fn judge(code: &str, written: &str) -> Option<(Category, f32)> {
    let as_printed = code == written;
    let state = || word_lists::look_up(&code[..2].to_ascii_lowercase()).0.has(WordClass::StateCode);
    let any = |patterns: &[&str]| patterns.iter().any(|pattern| fits(code, pattern));
    if fits(code, "AAAAA9999A") && (written.len() == code.len() || code.as_bytes()[3] == b'P') {
        return Some((Category::Pan, trust::PROVEN_SHAPE));
    }
    let gstin = "99AAAAA9999A?Z?";
    let italian_tax_code = "AAAAAA99A99A999A";
    if any(&[gstin, italian_tax_code]) || is_spanish_id(code) {
        return Some((Category::Id, trust::PROVEN_SHAPE));
    }
    let (licence, vehicles) =
        ("AA9999999999999", ["AA99A9999", "AA99AA9999", "AA99AAA9999", "AA9AA9999", "AA9AAA9999"]);
    let in_capitals = !written.contains(char::is_lowercase);
    let (bharat_vehicle, national_insurance) = ("99BH9999AA", "AA999999A");
    if (state() && in_capitals && (fits(code, licence) || any(&vehicles)))
        || (in_capitals && any(&[bharat_vehicle, national_insurance]))
        || (as_printed && fits(code, "AAA9999999") && !is_of_a_thing(&code[..3]))
    {
        return Some((Category::Id, trust::LIKELY_SHAPE));
    }
    (as_printed && fits(code, "A9999999")).then_some((Category::Passport, trust::LIKELY_SHAPE))
}

/// In a pattern `A` is a letter, `9` a digit and `?` either. Any other letter is itself.
fn fits(code: &str, pattern: &str) -> bool {
    code.len() == pattern.len()
        && code.bytes().zip(pattern.bytes()).all(|(have, want)| match want {
            b'A' => have.is_ascii_alphabetic(),
            b'9' => have.is_ascii_digit(),
            _ => want == b'?' || want == have,
        })
}

fn mostly_digits(code: &str) -> bool {
    code.bytes().filter(u8::is_ascii_digit).count() * 4 >= code.len() * 3
}

/// `INV1234567` has the shape of a voter's number.
fn is_of_a_thing(prefix: &str) -> bool {
    word_lists::look_up(&prefix.to_ascii_lowercase()).0.has(WordClass::Thing | WordClass::Public | WordClass::Numbering)
}

fn is_spanish_id(code: &str) -> bool {
    let check = |number: usize| b"TRWAGMYFPDXBNJZSQVHLCKE"[number % 23];
    fits(code, "99999999A") && code[..8].parse().is_ok_and(|number| check(number) == code.as_bytes()[8])
}
