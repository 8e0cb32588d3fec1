//! Runs of digits: cards, Aadhaar, social security and phone numbers.

use super::{PatternMatch, dates};
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::protocol::Category;

/// A card has at most nineteen digits, and each may stand alone.
const MOST_GROUPS: usize = 20;

/// Digits that stand together.
struct DigitGroup<'a> {
    digits: &'a str,
    /// The token after it.
    end: usize,
    /// What stands between it and the group before.
    joiner: char,
    bracketed: bool,
}

pub fn read(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let international = text[at].is_mark("+") && !(text[at].glued && text.before(at, 1).is_alphanumeric());
    let inside_number = text.continues(at, "-./,:") && text.before(at, 2).class == TokenClass::Number;
    let listed = text.before(at, 2).text.len() >= 10 || text[at].text.len() >= 10 && !text.before(at, 1).is_mark(".");
    let inside_code = text.continues(at, "-") && text.before(at, 2).class == TokenClass::Code;
    if inside_code || (inside_number && !listed) || text.before(at, 1).is_mark("₹$€£") {
        return None;
    }
    let groups = groups(text, at + usize::from(international));
    let follows_number = !text[at].glued && text.before(at, 1).class == TokenClass::Number;
    // The whole run may be grouped in any way. A part of it must end at a space and be grouped as is usual.
    (1..=groups.len()).rev().find_map(|count| {
        let (taken, rest) = groups.split_at(count);
        let whole = rest.is_empty() && !follows_number;
        if rest.first().is_some_and(|next| next.joiner != ' ' && taken[count - 1].digits.len() < 10) {
            return None;
        }
        let number = Number::new(taken, whole)?;
        let (category, confidence) = if international { number.international()? } else { number.judge()? };
        let is_date = category == Category::Phone && !international && dates::read(text, at).is_some();
        PatternMatch::new(at..taken[count - 1].end, category, confidence).filter(|_| !is_date)
    })
}

fn groups<'a>(text: &Tokens<'a>, mut at: usize) -> Vec<DigitGroup<'a>> {
    let (mut groups, mut joiner) = (Vec::new(), ' ');
    while groups.len() < MOST_GROUPS {
        let bracketed = text[at].is_mark("(") && text[at + 1].is_number(1..=5) && text[at + 2].is_mark(")");
        let token = &text[at + usize::from(bracketed)];
        // An extension: "555-0123x45".
        let extended = token.text.split_once('x').filter(|(number, extension)| {
            number.len() >= 4
                && !extension.is_empty()
                && (token.text.bytes().filter(|b| !b.is_ascii_digit()).count() == 1)
        });
        let digits = match extended {
            Some((number, _)) => number,
            None if token.class == TokenClass::Number => token.text,
            None => break,
        };
        at += if bracketed { 3 } else { 1 };
        groups.push(DigitGroup { digits, end: at, joiner, bracketed });
        joiner = ' ';
        if text[at].is_mark("-.") && text[at].glued == text[at + 1].glued {
            joiner = if text[at].is_mark("-") { '-' } else { '.' };
            at += 1;
        }
    }
    groups
}

struct Number {
    digits: String,
    sizes: Vec<usize>,
    /// No other digits stand beside it.
    whole: bool,
    bracketed: bool,
    /// It has a hyphen or several dots, as no list of figures has.
    punctuated: bool,
}

impl Number {
    fn new(groups: &[DigitGroup], whole: bool) -> Option<Self> {
        let joined_by = |joiner| groups.iter().filter(|group| group.joiner == joiner).count();
        let length: usize = groups.iter().map(|group| group.digits.len()).sum();
        let decimal = joined_by('.') == 1 || (joined_by('.') > 1 && joined_by(' ') > 2);
        ((8..=19).contains(&length) && !decimal).then(|| Self {
            digits: groups.iter().map(|group| group.digits).collect(),
            sizes: groups.iter().map(|group| group.digits.len()).collect(),
            whole,
            bracketed: groups.iter().any(|group| group.bracketed),
            punctuated: joined_by('-') + joined_by('.') > 0,
        })
    }

    fn international(&self) -> Option<(Category, f32)> {
        let shortest = if self.sizes.len() == 1 { 10 } else { 8 };
        (shortest..=15).contains(&self.digits.len()).then_some((Category::Phone, trust::PROVEN_SHAPE))
    }

    fn judge(&self) -> Option<(Category, f32)> {
        let (digits, sizes) = (self.digits.as_str(), self.sizes.as_slice());
        let in_fours = sizes[..sizes.len() - 1].iter().all(|&size| size == 4);
        let usual = self.whole || in_fours || matches!(sizes, [4, 6, 4 | 5]);
        let years =
            in_fours && digits.as_bytes().chunks(4).all(|year| matches!(year, [b'1', b'9', ..] | [b'2', b'0', ..]));
        if usual && !years && self.is_card() {
            let common = matches!(digits.len(), 15 | 16) || sizes.len() > 1;
            return Some((Category::Card, if common { trust::SHAPE } else { trust::LIKELY_SHAPE }));
        }
        if usual && !years && digits.len() == 12 && digits >= "2" && verhoeff::validate(digits) {
            return Some((Category::Aadhaar, if sizes.len() > 1 { trust::SHAPE } else { trust::LIKELY_SHAPE }));
        }
        let category = match sizes {
            // Mistyped or misread, but nothing else is printed so.
            [4, 4, 4, 4] if !years => Category::Card,
            [4, 4, 4] if !years && self.whole && digits >= "2" => Category::Aadhaar,
            [3, 2, 4] if self.punctuated || self.whole => Category::Ssn,
            // India's health account, and Brazil's taxpayer number.
            [2, 4, 4, 4] | [3, 3, 3, 2] if self.punctuated => Category::Id,
            _ if self.is_phone() => Category::Phone,
            [12] if (digits.starts_with("50") || ("56".."70").contains(&digits)) && luhn::valid(digits) => {
                Category::Card
            }
            _ => return None,
        };
        Some((category, trust::LIKELY_SHAPE))
    }

    fn is_card(&self) -> bool {
        let (digits, length) = (self.digits.as_str(), self.digits.len());
        let issued = match digits.as_bytes()[0] {
            b'3'..=b'6' => length >= 13,
            b'2' | b'8' => length == 16 || (length == 15 && digits.starts_with("2131")),
            _ => length == 15 && digits.starts_with("1800"),
        };
        issued && luhn::valid(digits)
    }

    fn is_phone(&self) -> bool {
        let (digits, sizes) = (self.digits.as_str(), self.sizes.as_slice());
        let indian_mobile = ["", "0", "91", "091", "0091"]
            .iter()
            .any(|prefix| digits.strip_prefix(prefix).is_some_and(|rest| rest.len() == 10 && rest >= "6"));
        let isbn = matches!(sizes, [1 | 2, _, _, 1]) && !sizes.starts_with(&[2, 2]);
        let north_american = matches!(sizes, [3, 3, 4]) || (matches!(sizes, [1 | 3, 3, 3, 4]) && digits < "2");
        let trunk = digits.starts_with('0') && (9..=14).contains(&digits.len()) && sizes.len() > 1 && sizes[0] > 1;
        let toll_free = digits.starts_with("1800") || digits.starts_with("1860");
        let apart = self.whole || self.punctuated;
        let shaped = (indian_mobile && (self.whole || matches!(sizes, [_] | [5, 5])))
            || (apart && (north_american || (trunk && sizes[1..].iter().all(|&size| size > 1))))
            || (self.bracketed && digits.len() <= 12 && sizes.len() > 1 && sizes[0] <= 3 + usize::from(trunk) * 2);
        shaped && !isbn && !toll_free
    }
}
