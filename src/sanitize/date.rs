//! Dates of birth as people write them, and as fields want them.

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use regex::Regex;

use super::folding::Folded;

/// How each month's name begins in English, Hindi, German, French, Spanish, Italian and Portuguese, without accents.
const MONTHS: [&[&str]; 12] = [
    &["jan", "जन", "ene", "gen"],
    &["feb", "फर", "फ़र", "fev"],
    &["mar", "मार"],
    &["apr", "अप", "avr", "abr"],
    &["may", "मई", "mai", "mag"],
    &["jun", "जून", "juin", "giu"],
    &["jul", "जुल", "juil", "lug"],
    &["aug", "अग", "aou", "ago"],
    &["sep", "सित", "set"],
    &["oct", "अक", "okt", "ott", "out"],
    &["nov", "नव"],
    &["dec", "दिस", "dez", "dic"],
];

static WORDS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+|[^0-9 ]+").expect("a valid pattern"));
static FORMAT: LazyLock<Regex> = LazyLock::new(|| {
    let unit = "(?:dd|tt|jj|mmm?|mon|yyyy|aaaa|jjjj|yy)";
    Regex::new(&format!(r"(?i)\b{unit}(?: ?[-/. ] ?)?{unit}(?:(?: ?[-/. ] ?)?{unit})?\b")).expect("a valid pattern")
});

/// Where the digits allow both orders the day comes first, unless `label` shows a format that begins with the month.
pub fn parse(text: &str, label: &str) -> Option<NaiveDate> {
    let words = Folded::new(text).words();
    let words: Vec<_> = WORDS.find_iter(&words).map(|word| word.as_str()).collect();
    let named =
        words.iter().find_map(|word| MONTHS.iter().position(|names| names.iter().any(|name| word.starts_with(name))));
    let numbers: Vec<_> = words.into_iter().filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).collect();
    let date = |year: &str, month: &str, day: &str| {
        let year = match (year.len(), year.parse::<i32>().ok()?) {
            (2, year) => year + if year < 30 { 2000 } else { 1900 },
            (4, year @ 1850..2100) => year,
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)
    };
    let either = |a: &str, b: &str, year: &str| match format_in(label).is_some_and(|format| format.starts_with("%m")) {
        true => date(year, a, b).or_else(|| date(year, b, a)),
        false => date(year, b, a).or_else(|| date(year, a, b)),
    };
    match (named.map(|month| (month + 1).to_string()), numbers.as_slice()) {
        (Some(month), [year, day]) if year.len() == 4 => date(year, &month, day),
        (Some(month), [day, year]) => date(year, &month, day),
        (None, [year, month, day]) if year.len() == 4 => date(year, month, day),
        (None, [a, b, year]) => either(a, b, year),
        (None, [all]) if all.len() == 8 => {
            either(&all[..2], &all[2..4], &all[4..]).or_else(|| date(&all[..4], &all[4..6], &all[6..]))
        }
        _ => None,
    }
}

/// Each date that a text can stand for, the day-first one first.
pub fn readings(text: &str) -> Vec<NaiveDate> {
    let mut dates: Vec<_> = ["", "mm/dd/yyyy"].into_iter().filter_map(|format| parse(text, format)).collect();
    dates.dedup();
    dates
}

/// The format that a hint such as `DD/MM/YYYY` shows, for `NaiveDate::format`.
pub fn format_in(hint: &str) -> Option<String> {
    let units = [
        ("yyyy", "%Y"),
        ("aaaa", "%Y"),
        ("jjjj", "%Y"),
        ("mmm", "%b"),
        ("mon", "%b"),
        ("yy", "%y"),
        ("dd", "%d"),
        ("tt", "%d"),
        ("jj", "%d"),
        ("mm", "%m"),
    ];
    let shown = FORMAT.find(hint)?.as_str().to_lowercase();
    Some(units.iter().fold(shown, |format, (unit, code)| format.replace(unit, code)))
}

/// The common ways to write a date. None of them can be read as another date by `parse`.
pub fn spellings(date: NaiveDate) -> Vec<String> {
    let ordinal = match date.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    let day_first = ["%d/%m/%Y", "%Y-%m-%d", "%d-%m-%Y", "%d.%m.%Y", "%d%m%Y", "%-d/%-m/%Y", "%d/%m/%y", "%d-%b-%y"];
    let month_first = ["%m/%d/%Y", "%-m/%-d/%Y"].into_iter().filter(|_| date.day() > 12);
    let named = ["%B", "%b"].into_iter().flat_map(|month| {
        let days = ["%-d".to_owned(), "%d".to_owned(), format!("%-d{ordinal}")];
        days.into_iter().flat_map(move |day| [format!("{day} {month} %Y"), format!("{month} {day}, %Y")])
    });
    let formats = day_first.into_iter().chain(month_first).map(str::to_owned).chain(named);
    formats.map(|format| date.format(&format).to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_way_of_writing_a_date() {
        let date = NaiveDate::from_ymd_opt(1991, 7, 23).unwrap();
        for text in spellings(date).iter().map(String::as_str).chain(["२३ जुलाई १९९१", "23. Juli 1991", "19910723"])
        {
            assert_eq!(parse(text, ""), Some(date), "{text}");
        }
        assert_eq!(parse("31/02/1991", ""), None);
    }

    #[test]
    fn the_label_settles_the_order_of_day_and_month() {
        assert_eq!(parse("04/07/1991", "Born"), NaiveDate::from_ymd_opt(1991, 7, 4));
        assert_eq!(parse("04/07/1991", "Born (MM/DD/YYYY)"), NaiveDate::from_ymd_opt(1991, 4, 7));
    }
}
