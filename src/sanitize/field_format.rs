//! Spells a value as a field wants it, since the model cannot see the value to do so itself.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use super::folding::fold;
use super::same_choices::option_for;
use super::value_parts::split_phone;
use super::vault::VaultEntry;
use super::{amount, date};
use crate::detect::text::Normalised;
use crate::page::{Field, FieldKind};
use crate::protocol::Category;

/// A page's pattern that compiles to more than this many bytes is ignored.
const LARGEST_PATTERN: usize = 1 << 20;

static DIGITS_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    let wordings = r"(?i)[0-9]+[ -]?(digit|अंक)|(digits|numbers) only|only (digits|numbers)|(without|no) (spaces|dashes|country|\+)";
    Regex::new(wordings).expect("a valid pattern")
});

/// The first spelling that the field accepts, or else the first that it has room for.
pub fn fit(entry: &VaultEntry, part: Option<&str>, field: &Field, label: &str) -> Option<String> {
    let wording = format!("{} {label}", field.hint.expose());
    let spellings = spellings(entry, part, field, &wording);
    if field.kind == FieldKind::Select {
        let options: Vec<_> = field.options.iter().map(|option| option.expose()).collect();
        return option_for(&spellings, &options).map(|at| options[at].to_owned()).or(spellings.into_iter().next());
    }

    let pattern = (!field.pattern.is_empty()).then(|| format!("^(?:{})$", field.pattern.expose()));
    let pattern = pattern.and_then(|pattern| RegexBuilder::new(&pattern).size_limit(LARGEST_PATTERN).build().ok());
    let numeric = field.input_type == "number" || matches!(field.input_mode.expose(), "numeric" | "decimal");
    let digits_only = (numeric && entry.date.is_none()) || DIGITS_ONLY.is_match(&wording);
    let accepted = |text: &&String| match &pattern {
        Some(pattern) => pattern.is_match(text),
        None if digits_only && matches!(entry.category, Category::Amount | Category::Number | Category::Text) => {
            text.parse::<f64>().is_ok()
        }
        None => !digits_only || text.bytes().all(|byte| byte.is_ascii_digit()),
    };
    let mut roomy =
        spellings.iter().filter(|text| field.max_length.is_none_or(|most| text.encode_utf16().count() <= most));
    roomy.clone().find(accepted).or_else(|| roomy.next()).cloned()
}

/// The ways to write a value, likeliest first.
fn spellings(entry: &VaultEntry, part: Option<&str>, field: &Field, wording: &str) -> Vec<String> {
    use Category::*;
    let written = part.and_then(|part| entry.part(part)).map_or(entry.value.expose(), |(_, text)| text);
    let wants_a_date = matches!(entry.category, Number | Text) && field.input_type == "date";
    let date = entry.date.or_else(|| wants_a_date.then(|| date::parse(written, "")).flatten());
    let is_prose = entry.category == Text && date.is_none() && written.contains(char::is_alphabetic);
    if entry.category == Private || is_prose {
        return vec![written.to_owned()];
    }
    let multiline = matches!(field.input_type.as_str(), "textarea" | "editor");
    let plain =
        Normalised::new(&if multiline { written.into() } else { written.replace(",\n", "\n").replace('\n', ", ") })
            .text;
    let compact: String = plain.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase();
    match (entry.category, date, part) {
        (_, Some(date), None) => {
            let format = match field.input_type.as_str() {
                "date" => Some("%Y-%m-%d".to_owned()),
                "month" => Some("%Y-%m".to_owned()),
                "datetime-local" => Some("%Y-%m-%dT00:00".to_owned()),
                "number" => Some(date::format_in(wording).unwrap_or("%d%m%Y".into()).replace(['/', '-', '.', ' '], "")),
                _ => date::format_in(wording),
            };
            match format.map(|format| date.format(&format).to_string()) {
                Some(shown) => vec![shown.clone(), fold(&shown)],
                None => [vec![plain], date::spellings(date)].concat(),
            }
        }
        (_, Some(date), Some(part)) => {
            let formats: &[&str] = match part {
                "day" => &["%d", "%-d"],
                "month" => &["%m", "%-m", "%B", "%b"],
                _ => &["%Y", "%y"],
            };
            formats.iter().map(|format| date.format(format).to_string()).collect()
        }
        // A code's letters and leading zeros count.
        (Number | Text, ..) if amount::is_code(&plain) || matches!(plain.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
            vec![plain, compact]
        }
        (Amount | Number | Text, ..) => {
            let parse = if entry.category == Amount { amount::parse } else { amount::parse_figure };
            let number = parse(&plain).map(amount::plain);
            let others = number.iter().flat_map(|number| [number.clone(), number.replace('.', ",")]);
            std::iter::once(plain.clone()).chain(others).collect()
        }
        (Phone, _, None) => {
            let (code, national) = split_phone(&plain);
            let mut spellings = vec![plain, national.clone(), format!("0{national}")];
            if !code.is_empty() {
                spellings.extend([
                    format!("+{code}{national}"),
                    format!("+{code} {national}"),
                    format!("{code}{national}"),
                ]);
            }
            if national.len() == 10 {
                let (area, exchange, line) = (&national[..3], &national[3..6], &national[6..]);
                spellings.extend([format!("{area}-{exchange}-{line}"), format!("({area}) {exchange}-{line}")]);
            }
            if field.autocomplete.expose().ends_with("tel-national") {
                spellings.swap(0, 1);
            }
            spellings
        }
        (Pan | Passport, ..) => vec![compact],
        (Aadhaar | Ssn | Card | Account | Iban | Id, _, None) => {
            let groups = entry.parts.iter().filter(|(part, _)| part.starts_with("part"));
            let groups: Vec<_> = groups.map(|(_, text)| text.expose()).collect();
            let grouped = [" ", "-"].into_iter().filter(|_| !groups.is_empty()).map(|gap| groups.join(gap));
            [plain, compact].into_iter().chain(grouped).collect()
        }
        (Address, _, Some("postcode")) | (Phone, ..) => vec![plain, compact],
        _ => vec![plain.clone(), plain.to_uppercase(), plain.to_lowercase()],
    }
}
