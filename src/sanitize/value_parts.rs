//! The parts of a value that the model may name, as in `NAME_1.first`.

use std::collections::HashSet;
use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;

use super::folding::fold;
use crate::detect::entries;
use crate::detect::text::{Normalised, is_particle};
use crate::protocol::Category;

pub type Parts = Vec<(&'static str, String)>;

const GROUPS: [&str; 9] = ["part1", "part2", "part3", "part4", "part5", "part6", "part7", "part8", "part9"];
const OTHERS: [&str; 17] = [
    "first", "middle", "last", "day", "month", "year", "street", "line1", "line2", "city", "state", "postcode",
    "country", "user", "domain", "national", "last4",
];

static TITLES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/titles.txt")).collect());
static STATES: LazyLock<Vec<&str>> = LazyLock::new(|| entries(include_str!("../../assets/page/states.txt")).collect());
static CITIES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/cities.txt")).collect());
static COUNTRIES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/countries.txt")).collect());
/// India's, the United States' and most of Europe's, Britain's and Canada's.
static POSTCODE: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = r"[1-9][0-9]{2} ?[0-9]{3}|[0-9]{5}(?:-[0-9]{4})?|[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}|[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9]";
    Regex::new(&format!(r"(?:(?i:pin(?: ?code)?|zip)[ :.-]*|\b)({shapes})\b")).expect("a valid pattern")
});

pub fn is_part_name(word: &str) -> bool {
    GROUPS.contains(&word) || OTHERS.contains(&word) || letter_case(word).is_some()
}

/// `NAME_1.upper` and `NAME_1.lower` are written like parts, but stand for the whole of any value.
pub fn letter_case(word: &str) -> Option<fn(&str) -> String> {
    match word {
        "upper" => Some(str::to_uppercase),
        "lower" => Some(str::to_lowercase),
        _ => None,
    }
}

pub fn of(value: &str, category: Category, date: Option<NaiveDate>) -> Parts {
    let value = &Normalised::new(value).text;
    match category {
        Category::Name => name(value),
        Category::Address => address(value),
        Category::Dob => {
            let units = [("day", "%d"), ("month", "%m"), ("year", "%Y")];
            date.iter().flat_map(|date| units.map(|(part, code)| (part, date.format(code).to_string()))).collect()
        }
        Category::Email | Category::Upi => value
            .split_once('@')
            .map_or_else(Vec::new, |(user, domain)| vec![("user", user.into()), ("domain", domain.into())]),
        Category::Phone => phone(value),
        Category::Aadhaar | Category::Card | Category::Iban | Category::Ssn | Category::Account | Category::Id => {
            groups(value, category)
        }
        _ => Vec::new(),
    }
}

/// A name's words without titles, given name first.
pub fn name_words(name: &str) -> Vec<&str> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let words = text.split([' ', ',', '\n']).filter(|word| !word.is_empty());
        words.filter(|word| !TITLES.contains(word.trim_end_matches('.').to_lowercase().as_str()))
    }
    let (family, given) = name.split_once(',').unwrap_or((name, ""));
    words(given).chain(words(family)).collect()
}

fn name(value: &str) -> Parts {
    let words = name_words(value);
    // "van der Heijden" is a surname alone.
    if words.len() < 2 || (is_particle(words[0]) && (words[0].starts_with(char::is_lowercase) || is_particle(words[1])))
    {
        return Vec::new();
    }
    let last = (1..words.len()).find(|&at| is_particle(words[at])).unwrap_or(words.len() - 1);
    let parts = [("first", &words[..1]), ("middle", &words[1..last]), ("last", &words[last..])];
    parts.into_iter().filter(|(_, words)| !words.is_empty()).map(|(part, words)| (part, words.join(" "))).collect()
}

fn address(value: &str) -> Parts {
    // A number that opens an address is the house's.
    let postcode = POSTCODE.captures_iter(value).last().filter(|found| found.get_match().start() > 0);
    let rest = postcode.as_ref().map_or(value.into(), |found| {
        let place = found.get_match();
        format!("{},{}", &value[..place.start()], &value[place.end()..])
    });
    let mut pieces: Vec<_> = rest.split([',', '\n']).map(|piece| piece.trim_matches([' ', '-', '–', '.'])).collect();
    pieces.retain(|piece| !piece.is_empty());

    let mut last_if =
        |test: &dyn Fn(&str) -> bool| if pieces.len() > 1 { pieces.pop_if(|piece| test(piece)) } else { None };
    let country = last_if(&|piece| COUNTRIES.contains(piece.to_lowercase().as_str()));
    let is_code = |piece: &str| matches!(piece.len(), 2 | 3) && piece.bytes().all(|byte| byte.is_ascii_uppercase());
    let state = last_if(&|piece| is_code(piece) || STATES.contains(&piece.to_lowercase().as_str()));
    // An Indian address may end with a locality and leave its city out. Elsewhere the town comes last.
    let is_foreign = match (&postcode, country) {
        (Some(found), _) => !found[1].replace(' ', "").parse::<u32>().is_ok_and(|code| code >= 100_000),
        (None, country) => country.is_some_and(|country| !country.eq_ignore_ascii_case("india")),
    };
    let city = last_if(&|piece| {
        CITIES.contains(piece.to_lowercase().as_str()) || (is_foreign && !piece.contains(char::is_numeric))
    });

    let mut parts = Vec::new();
    if city.is_some() || postcode.is_some() {
        parts.push(("street", pieces.join(", ")));
    }
    if pieces.len() > 1 {
        let (upper, lower) = pieces.split_at(pieces.len().div_ceil(2));
        parts.extend([("line1", upper.join(", ")), ("line2", lower.join(", "))]);
    }
    let postcode = postcode.map(|found| found[1].to_owned());
    let ends = [("city", city), ("state", state), ("postcode", postcode.as_deref()), ("country", country)];
    parts.extend(ends.into_iter().filter_map(|(part, text)| Some((part, text?.to_owned()))));
    parts
}

/// A phone number's country code, if it has one, and the digits that follow the code or the trunk zero.
pub fn split_phone(value: &str) -> (String, String) {
    let digits: String = fold(value).chars().filter(char::is_ascii_digit).collect();
    let international = value.contains(['+', '＋']) || digits.starts_with("00");
    let digits = digits.trim_start_matches('0');
    let code_length = match digits.as_bytes() {
        [b'9', b'1', rest @ ..] if rest.len() == 10 => 2,
        _ if !international || digits.len() < 7 => 0,
        [b'1' | b'7', ..] => 1,
        [b'2', b'0' | b'7', ..] | [b'3', b'0'..=b'4' | b'6' | b'9', ..] | [b'4', b'0' | b'1' | b'3'..=b'9', ..] => 2,
        [b'5', b'1'..=b'8', ..] | [b'6', b'0'..=b'6', ..] | [b'8', b'1' | b'2' | b'4' | b'6', ..] => 2,
        [b'9', b'0'..=b'5' | b'8', ..] => 2,
        _ => 3,
    };
    let (code, national) = digits.split_at(code_length);
    (code.into(), national.trim_start_matches('0').into())
}

fn phone(value: &str) -> Parts {
    let (code, national) = split_phone(value);
    let mut parts = Vec::new();
    if national.len() == 10 {
        let groups = [&national[..3], &national[3..6], &national[6..]];
        parts.extend(GROUPS.into_iter().zip(groups.map(str::to_owned)));
    }
    if !code.is_empty() {
        parts.splice(..0, [("country", format!("+{code}")), ("national", national)]);
    }
    parts
}

/// An identifier's groups: the official ones, or else those that it was written in.
fn groups(value: &str, category: Category) -> Parts {
    let plain: Vec<char> = value.chars().filter(|c| c.is_alphanumeric()).collect();
    let text = |range: &[char]| range.iter().collect::<String>();
    let written: Vec<_> = value.split(|c: char| !c.is_alphanumeric()).filter(|group| !group.is_empty()).collect();
    let groups: Vec<String> = match category {
        Category::Ssn if plain.len() == 9 => vec![text(&plain[..3]), text(&plain[3..5]), text(&plain[5..])],
        Category::Aadhaar | Category::Card | Category::Iban if written.len() == 1 => {
            plain.chunks(4).map(text).collect()
        }
        _ => written.into_iter().map(str::to_owned).collect(),
    };
    let mut parts: Parts = match (2..=GROUPS.len()).contains(&groups.len()) {
        true => GROUPS.into_iter().zip(groups).collect(),
        false => Vec::new(),
    };
    parts.extend((plain.len() >= 8).then(|| ("last4", text(&plain[plain.len() - 4..]))));
    parts
}
