//! What is wrong with a row's value, found before any row is sent.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::format::{ValueKind, Variable};
use crate::language::tr;
use crate::protocol::Category;
use crate::store::ProfileField;

const LONGEST_VALUE: usize = 20_000;

/// As a spreadsheet saves a long number once it has shown it as `9.88E+09`.
static ROUNDED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\d(?:[.,]\d+)?E\+\d\d$").expect("a valid pattern"));
static SPREADSHEET_ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|#+)$").expect("a valid pattern"));

pub fn parse_tick(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "x" | "✓" | "✔" | "हाँ" | "हां" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "" | "-" | "✗" | "नहीं" => Some(false),
        _ => None,
    }
}

/// `is_date`: the value was read as a date.
pub fn fault_in(variable: &Variable, value: &str, is_date: bool) -> Option<String> {
    let as_profile = match variable.category {
        Category::Email => Some(ProfileField::Email),
        Category::Pan => Some(ProfileField::Pan),
        Category::Aadhaar => Some(ProfileField::Aadhaar),
        Category::Phone => Some(ProfileField::Phone),
        _ => None,
    };
    let is_digits = value.bytes().all(|byte| byte.is_ascii_digit());
    // Spaces, dashes and a country's code are left out where the field has no room for them.
    let letters = value.chars().filter(|letter| letter.is_alphanumeric()).count();
    let room = variable.max_length.filter(|_| variable.category != Category::Phone).unwrap_or(LONGEST_VALUE);
    match variable.kind {
        ValueKind::Tick => parse_tick(value).is_none().then(|| tr!("cell-not-a-tick")),
        _ if value.is_empty() => (!variable.optional).then(|| tr!("cell-empty")),
        ValueKind::File => (!Path::new(value).is_file()).then(|| tr!("cell-no-file")),
        _ if SPREADSHEET_ERROR.is_match(value) => Some(tr!("cell-error")),
        _ if ROUNDED.is_match(value) => Some(tr!("cell-rounded")),
        ValueKind::Date => (!is_date).then(|| tr!("field-not-a-date")),
        _ if letters > room || (variable.category == Category::Private && value.chars().count() > room) => {
            Some(tr!("cell-too-long", most = room))
        }
        _ if is_digits && variable.digits.is_some_and(|digits| value.len() < digits && !value.starts_with('0')) => {
            Some(tr!("cell-lost-zeros", count = variable.digits?))
        }
        ValueKind::Text => as_profile?.fault_in(value).map(|fault| fault.to_string()),
        ValueKind::Choice => None,
    }
}
