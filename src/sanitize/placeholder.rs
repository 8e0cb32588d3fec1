//! How a placeholder is written, and how text that merely looks like one is made harmless.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use strum::IntoEnumIterator;

use super::value_parts::is_part_name;
use crate::detect::text::Normalised;
use crate::protocol::Category;

pub const SECRET: &str = "[SECRET]";

/// `PAN_1` and `NAME_1.first`, and `PAN~1`, which is a page's own `PAN_1` defused.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let names: Vec<_> =
        Category::iter().filter(|category| category.has_placeholder()).map(|name| name.to_string()).collect();
    Regex::new(&format!(r"((?:{})([_~])[0-9]+)(?:\.([a-z][a-z0-9]*))?", names.join("|"))).expect("a valid pattern")
});

/// A placeholder in a text that the model wrote or will read. It may be an invented one.
pub struct PlaceholderToken<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
    pub part: Option<&'a str>,
}

pub fn tokens(text: &str) -> impl Iterator<Item = PlaceholderToken<'_>> {
    let candidates = text.contains('_').then(|| TOKEN.captures_iter(text)).into_iter().flatten();
    candidates.filter_map(|groups| {
        let name = groups.get(1).filter(|_| &groups[2] == "_")?;
        let part = groups.get(3).filter(|part| is_part_name(part.as_str()));
        let range = name.start()..part.unwrap_or(name).end();
        let token = PlaceholderToken { range, name: name.as_str(), part: part.map(|part| part.as_str()) };
        // JAPAN_1 is no PAN.
        (!text[..name.start()].ends_with(|c: char| c.is_ascii_uppercase())).then_some(token)
    })
}

/// The placeholder that is all of a text.
pub fn lone_token(text: &str) -> Option<PlaceholderToken<'_>> {
    tokens(text).find(|token| token.range.len() == text.len())
}

pub fn has_placeholder(text: &str) -> bool {
    tokens(text).next().is_some()
}

pub fn is_placeholder(text: &str) -> bool {
    lone_token(text.trim()).is_some()
}

/// A placeholder, set off by spaces wherever it would fuse with its neighbours into another one.
pub fn set_off(preceding: &str, placeholder: &str, following: &str) -> String {
    let before = if preceding.ends_with(|c: char| c.is_ascii_uppercase()) { " " } else { "" };
    let word = following.strip_prefix('.').and_then(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next());
    let fuses =
        following.starts_with(|c: char| c.is_ascii_digit() || (placeholder.contains('.') && c.is_ascii_lowercase()));
    [before, placeholder, if fuses || word.is_some_and(is_part_name) { " " } else { "" }].concat()
}

/// Also finds look-alikes in wide letters or with invisible marks inside, which a model would copy as plain ones.
pub fn escape_lookalikes(text: &str) -> Cow<'_, str> {
    if !text.contains(['_', '＿', '﹍', '﹎', '﹏']) {
        return text.into();
    }
    let plain = Normalised::new(text);
    let bars = TOKEN.captures_iter(&plain.text).filter_map(|groups| groups.get(2)).collect::<Vec<_>>();
    let mut escaped = text.to_owned();
    bars.into_iter().rev().for_each(|bar| escaped.replace_range(plain.source_range(bar.range()), "~"));
    escaped.into()
}

/// Undoes `defuse` in text that holds no placeholder.
pub fn unescape_lookalikes(text: &str) -> Cow<'_, str> {
    TOKEN.replace_all(text, |groups: &regex::Captures| groups[0].replace('~', "_"))
}

/// What the planner has written itself, with a space for each placeholder.
pub fn without_placeholders(text: &str) -> String {
    let mut own = text.to_owned();
    tokens(text).collect::<Vec<_>>().into_iter().rev().for_each(|token| own.replace_range(token.range, " "));
    own
}

/// So that a rule does not take `Passport: PASSPORT_1` for a passport's number.
pub fn blank_placeholders(text: &str) -> Cow<'_, str> {
    TOKEN.replace_all(text, "…")
}

/// Without their parts.
pub fn placeholders_in(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|token| token.name)
}
