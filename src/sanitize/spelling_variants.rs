//! When two spellings are one value, and which spellings of it are looked for.

use std::collections::HashSet;
use std::sync::LazyLock;

use chrono::NaiveDate;

use super::folding::{Folded, fold};
use super::matcher::{Boundary, MatchKind, Needle};
use super::value_parts::{Parts, name_words, split_phone};
use super::{amount, date};
use crate::detect::entries;
use crate::detect::text::Normalised;
use crate::protocol::Category;

/// So many characters in a row of an identifier give it away.
const WINDOW: usize = 8;
const MOST_WINDOWS: usize = 64;
/// A longer value is looked for in stretches, so that the search stays linear.
const LONGEST_NEEDLE: usize = 256;
const STRETCH: usize = 32;

static ORDINARY_NAMES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/ordinary-names.txt")).collect());
static MAILBOXES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/mailboxes.txt")).collect());

/// Equal for two spellings of one value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum CanonicalForm {
    /// Letter for letter, for text that has no other spelling.
    Exact(String),
    /// Whatever its case, spaces and punctuation between words.
    Words(String),
    /// Whatever its case. Its punctuation counts.
    Handle(String),
    /// Whatever its case and grouping.
    Identifier(String),
    Amount(rust_decimal::Decimal),
    Date(NaiveDate),
}

impl CanonicalForm {
    pub fn exact(value: &str) -> Self {
        Self::Exact(value.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    pub fn of(value: &str, category: Category, date: Option<NaiveDate>) -> Option<Self> {
        use Category::*;
        let key = match category {
            Name => Self::Words(Folded::new(&name_words(value).join(" ")).words()),
            Address | Sensitive => Self::Words(Folded::new(value).words()),
            Email | Upi | Username | Ip => Self::Handle(Normalised::new(value).text.to_lowercase().replace(' ', "")),
            Phone => Self::Identifier(split_phone(value).1),
            Pan | Aadhaar | Ssn | Passport | Card | Account | Iban | Id => Self::Identifier(fold(value)),
            Amount => Self::Amount(amount::parse(value)?),
            Dob => Self::Date(date?),
            Private | Secret | Face | Code | Number | Text | QueryResult => return None,
        };
        (!matches!(&key, Self::Words(text) | Self::Identifier(text) if text.is_empty())).then_some(key)
    }
}

/// The spellings of a whole value.
pub fn whole(value: &str, category: Category, date: Option<NaiveDate>) -> Vec<Needle> {
    let letters: Vec<_> = fold(value).chars().collect();
    if letters.len() > LONGEST_NEEDLE {
        let stretches = letters.chunks_exact(STRETCH).take(MOST_WINDOWS).chain(letters.rchunks_exact(STRETCH).take(1));
        return stretches.map(|stretch| fragment(stretch.iter().collect())).collect();
    }
    let spellings = match (category, date) {
        (Category::Amount, _) => return amounts(value),
        (_, Some(date)) => date::spellings(date),
        (Category::Phone, _) => {
            let (code, national) = split_phone(value);
            // The digit before a number is its prefix only if it starts a word.
            let prefixed =
                [code.as_str(), "0"].map(|prefix| needle(&format!("{prefix}{national}"), category, MatchKind::Whole));
            let prefixed =
                prefixed.into_iter().flatten().map(|needle| Needle { fit: Boundary::Word { gaps: 5 }, ..needle });
            return prefixed.chain(needle(&national, category, MatchKind::Whole)).collect();
        }
        (Category::Name, _) => vec![name_words(value).join(" ")],
        _ => Vec::new(),
    };
    let all = std::iter::once(value).chain(spellings.iter().map(String::as_str));
    all.filter_map(|text| needle(text, category, MatchKind::Whole)).collect()
}

/// The pieces of a value that give it away.
pub fn pieces(value: &str, category: Category, parts: &Parts) -> Vec<Needle> {
    use Category::*;
    let meaning = |piece: &str| {
        parts.iter().find(|(_, text)| text == piece).map_or(MatchKind::Fragment, |(part, _)| MatchKind::Part(part))
    };
    let part = |wanted: &str| parts.iter().find(|(part, _)| *part == wanted).map(|(_, text)| text.as_str());
    let plain = Normalised::new(value).text;
    let pieces: Vec<&str> = match category {
        Name => name_words(&plain).into_iter().flat_map(|word| std::iter::once(word).chain(word.split('-'))).collect(),
        Address => {
            let segments = part("street").unwrap_or(&plain).split([',', '\n']).map(str::trim);
            let telling = segments.filter(|segment| segment.len() >= WINDOW && segment.contains(' '));
            telling.chain(part("street")).chain(part("postcode")).collect()
        }
        Email | Upi => part("user")
            .filter(|user| user.len() >= 5 && !MAILBOXES.contains(fold(user).as_str()))
            .into_iter()
            .collect(),
        Phone | Pan | Aadhaar | Ssn | Passport | Card | Account | Iban | Id | Secret | Private => {
            return windows(value, category);
        }
        _ => Vec::new(),
    };
    pieces.into_iter().filter_map(|piece| needle(piece, category, meaning(piece))).collect()
}

/// The shorter a text is, the more its surroundings must confirm it. The shortest are not looked for at all.
fn needle(source: &str, category: Category, meaning: MatchKind) -> Option<Needle> {
    let folded = Folded::new(source);
    let (text, length) = (&folded.text, folded.text.len());
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let vague = matches!(category, Category::Private | Category::Address | Category::Dob);
    let fit = match length {
        ..3 => return None,
        _ if length > 4 * LONGEST_NEEDLE => return None,
        _ if text.chars().count() < 2 => return None,
        3 if vague => return None,
        3..=4 if digits == length && category != Category::Secret => return None,
        3..=4 if digits == length => Boundary::Alone,
        _ if category == Category::Name && ORDINARY_NAMES.contains(text.as_str()) => Boundary::Capitalised,
        _ if category == Category::Dob => Boundary::Word { gaps: 4 },
        12.. => Boundary::Anywhere,
        WINDOW.. if digits > 0 || !vague => Boundary::Anywhere,
        6.. if digits == length => {
            Boundary::Word { gaps: folded.gaps(0..length).max(usize::from(category == Category::Secret) * 2) }
        }
        _ => Boundary::Word { gaps: folded.gaps(0..length) },
    };
    Some(Needle { text: folded.text, meaning, fit })
}

/// The user has named this very word, so it is looked for however short or common it is.
pub fn as_a_word(word: &str) -> Needle {
    let folded = Folded::new(word);
    let fit = Boundary::Word { gaps: folded.gaps(0..folded.text.len()) };
    Needle { text: folded.text, meaning: MatchKind::Whole, fit }
}

fn fragment(text: String) -> Needle {
    Needle { text, meaning: MatchKind::Fragment, fit: Boundary::Anywhere }
}

/// Pages store a value backwards to keep it from scrapers, and let style turn it round.
pub fn reversed(value: &str, category: Category) -> Option<Needle> {
    let text = fold(value);
    let telling =
        (WINDOW..=LONGEST_NEEDLE).contains(&text.len()) && !matches!(category, Category::Dob | Category::Amount);
    telling.then(|| fragment(text.chars().rev().collect()))
}

fn amounts(value: &str) -> Vec<Needle> {
    let Some(number) = amount::parse(value).map(|number| number.abs()) else {
        return needle(value, Category::Private, MatchKind::Whole).into_iter().collect();
    };
    let spellings = [number.to_string(), format!("{number:.2}")];
    spellings
        .iter()
        .map(|text| Needle { text: fold(text), meaning: MatchKind::Whole, fit: Boundary::Amount(number) })
        .collect()
}

fn windows(value: &str, category: Category) -> Vec<Needle> {
    let text = fold(value);
    let token = category == Category::Secret && text.len() >= 20 && !value.contains(' ');
    let fewest_digits = if category == Category::Private { WINDOW } else { 3 };
    let telling = |window: &&[u8]| {
        let digits = window.iter().filter(|byte| byte.is_ascii_digit()).count();
        window.is_ascii() && (token || digits >= fewest_digits) && window.iter().collect::<HashSet<_>>().len() > 2
    };
    let windows = text.as_bytes().windows(WINDOW).filter(telling).take(MOST_WINDOWS);
    windows.map(|window| fragment(String::from_utf8_lossy(window).into())).collect()
}
