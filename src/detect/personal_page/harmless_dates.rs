//! Dates, times and short spans of time. A number passes as one only if it is a valid one.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::SystemTime;

use chrono::{DateTime, Datelike, Utc};

use super::word_lists::WordList;
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::word_lists::{WordClass, look_up};

static THIS_YEAR: LazyLock<u32> = LazyLock::new(|| DateTime::<Utc>::from(SystemTime::now()).year().unsigned_abs());
/// A date so many years ago may be an adult's birthday.
const ADULT: u32 = 18;

pub struct Date {
    pub end: usize,
    year: Option<u32>,
}

impl Date {
    /// Last year counts, or every date of December would look like a birth in January.
    pub fn is_recent(&self) -> bool {
        self.year.is_some_and(|year| (*THIS_YEAR - 1..=*THIS_YEAR).contains(&year))
    }

    pub fn may_be_a_birthday(&self) -> bool {
        self.year.is_some_and(|year| year + ADULT <= *THIS_YEAR)
    }
}

pub fn date(text: &Tokens, at: usize) -> Option<Date> {
    in_figures(text, at).or_else(|| with_month_name(text, at)).or_else(|| in_one_word(text, at))
}

/// The end of "10:30", "10.30 am" or "4pm".
pub fn time(text: &Tokens, at: usize) -> Option<usize> {
    let (hour, _) = figure(text, at).filter(|&(hour, _)| hour <= 24)?;
    let sixtieth = |mark: usize| {
        let digits = text[mark + 1].text.bytes().take_while(u8::is_ascii_digit).count();
        text[mark + 1].glued && digits == 2 && figure(text, mark + 1).is_some_and(|(value, _)| value < 60)
    };
    let mut end = at + 1;
    while end < at + 5 && text[end].is_glued_mark(":.") && sixtieth(end) {
        end += 2;
    }
    let suffix = figure(text, end - 1)?.1.to_ascii_lowercase();
    let on_the_clock = hour <= 12
        && (matches!(suffix.as_str(), "am" | "pm") || (suffix.is_empty() && WordList::Clock.at(text, end).is_some()));
    (on_the_clock || (end > at + 1 && text[at + 1].is_mark(":") && matches!(suffix.as_str(), "" | "z"))).then_some(end)
}

/// The end of the number in "3 days", "2h" or "4 months ago".
pub fn duration(text: &Tokens, at: usize) -> Option<usize> {
    let (_, suffix) = figure(text, at).filter(|&(count, _)| count < 400)?;
    let is_ago = |end: usize| text[end].reads("ago");
    let is_short = |end: usize| !text[end].reads("old");
    let fits = match suffix {
        "" => {
            WordList::Duration.at(text, at + 1).is_some_and(is_short)
                || WordList::LongDuration.at(text, at + 1).is_some_and(is_ago)
        }
        _ => matches!(suffix, "h" | "d" | "min" | "mins" | "hr" | "hrs") || is_ago(at + 1),
    };
    fits.then_some(at + 1)
}

/// The end of the number in "ninety days" or "forty-five minutes".
pub fn duration_in_words(text: &Tokens, at: usize) -> Option<usize> {
    let tens = WordList::LargeNumeral.at(text, at)?;
    let end = WordList::Numeral.at(text, tens + usize::from(text[tens].is_mark("-"))).unwrap_or(tens);
    WordList::Duration.at(text, end).filter(|&after| !text[after].reads("old")).map(|_| end)
}

/// The end of "2025-26", or of "25-26" after "FY".
pub fn financial_year(text: &Tokens, at: usize) -> Option<usize> {
    let first = text[at].text.trim_start_matches(['F', 'A', 'Y']);
    let named = first.len() < text[at].text.len()
        || WordList::Period.before(text, at - usize::from(text.before(at, 1).is_mark(".:"))).is_some();
    let first = year(first).filter(|_| named || first.len() == 4)?;
    let second = text[at + 1].is_mark("-/").then(|| year(text[at + 2].text)).flatten();
    match second {
        Some(second) if second == first + 1 => Some(at + 3),
        _ => named.then_some(at + 1),
    }
}

/// Whether the token could be a year that a page of today speaks of.
pub fn is_recent_year(text: &Tokens, at: usize) -> bool {
    text[at].text.len() == 4 && year(text[at].text).is_some_and(|year| year.abs_diff(*THIS_YEAR) <= 12)
}

/// The day in a calendar's "Mon 11".
pub fn is_after_weekday(text: &Tokens, at: usize) -> bool {
    at == 1 && text.len() == 2 && WordList::Weekday.at(text, 0).is_some() && within(text, at, 1..=31)
}

/// The number that a token starts with, and the letters after it.
pub fn figure<'a>(text: &Tokens<'a>, at: usize) -> Option<(u32, &'a str)> {
    let token = text[at].text;
    let suffix = token.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((token[..token.len() - suffix.len()].parse().ok()?, suffix))
}

pub fn is_ordinal(suffix: &str) -> bool {
    ["st", "nd", "rd", "th"].iter().any(|ending| suffix.eq_ignore_ascii_case(ending))
}

fn year(digits: &str) -> Option<u32> {
    let value: u32 = digits.parse().ok()?;
    match digits.len() {
        2 if 2000 + value <= *THIS_YEAR + 30 => Some(2000 + value),
        2 => Some(1900 + value),
        4 => Some(value).filter(|year| (1900..2100).contains(year)),
        _ => None,
    }
}

fn within(text: &Tokens, at: usize, range: RangeInclusive<u32>) -> bool {
    text[at].is_number(1..=2) && figure(text, at).is_some_and(|(value, _)| range.contains(&value))
}

fn in_figures(text: &Tokens, at: usize) -> Option<Date> {
    let (second, third) = (at + 2, at + 4);
    if !text[at + 1].is_glued_mark("/-.") || !text[second].glued {
        return None;
    }
    let (is_day, is_month) = (|at| within(text, at, 1..=31), |at| within(text, at, 1..=12));
    let day_and_month = (is_day(at) && is_month(second)) || (is_month(at) && is_day(second));
    if !(text[at + 3].is_glued_mark(text[at + 1].text) && text[third].glued) {
        let slashed = text[at + 1].is_mark("/") && text[at].text.len() == 2;
        let (month, year) = match text[at].text.len() {
            4 => (second, at),
            _ => (at, second),
        };
        let month_and_year = is_month(month) && is_recent_year(text, year) && !text[at + 1].is_mark(".");
        let short = slashed && day_and_month && text[second].text.len() == 2;
        return (short || month_and_year).then_some(Date { end: at + 3, year: None });
    }
    if text[at].text.len() == 4 {
        // An ISO timestamp joins the hour to the day.
        let timed = figure(text, third).is_some_and(|(day, rest)| day <= 31 && rest.starts_with('T'));
        let end = if timed { text.joined(third, ":.+") } else { third + 1 };
        return (is_month(second) && (is_day(third) || timed))
            .then_some(Date { end, year: Some(year(text[at].text)?) });
    }
    day_and_month.then_some(Date { end: third + 1, year: Some(year(text[third].text)?) })
}

fn with_month_name(text: &Tokens, at: usize) -> Option<Date> {
    let is_day = |at| {
        figure(text, at).is_some_and(|(day, rest)| (1..=31).contains(&day) && (rest.is_empty() || is_ordinal(rest)))
    };
    let past_joiner = |at: usize| at + usize::from(text[at].is_mark("-/.,'") || text[at].reads("of"));
    let month = if is_day(at) { past_joiner(at + 1) } else { at };
    let mut end = text.skip(month, WordClass::Month).filter(|_| month > at || text[month].text != "may")?;
    let goes_on = |at: usize| text[at + 1].is_glued_mark(":.,") && text[at + 2].glued && text[at + 2].has_digit();
    if month == at && is_day(past_joiner(end)) && !goes_on(past_joiner(end)) {
        end = past_joiner(end) + 1;
    }
    let last = past_joiner(end);
    let is_near = |year: &u32| text[last].text.len() == 4 || text[last].glued || year.abs_diff(*THIS_YEAR) <= 5;
    let year = year(text[last].text).filter(|year| is_near(year) && !goes_on(last));
    Some(Date { end: if year.is_some() { last + 1 } else { end }, year })
}

/// "12MAR25", "Sep2025".
fn in_one_word(text: &Tokens, at: usize) -> Option<Date> {
    let token = Some(text[at].text).filter(|_| text[at].class == TokenClass::Code)?;
    let (day, rest) = token.split_at(token.find(|c: char| !c.is_ascii_digit())?);
    let (month, digits) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
    let valid = day.len() <= 2 && look_up(&month.to_lowercase()).0.has(WordClass::Month);
    let year = if digits.is_empty() { None } else { Some(year(digits)?) };
    valid.then_some(Date { end: at + 1, year })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn last_december_is_recent_on_any_day() {
        let is_recent =
            |years_ago| date(&Tokens::new(&format!("22 Dec {}", *THIS_YEAR - years_ago)), 0).unwrap().is_recent();
        assert_eq!([0, 1, 2].map(is_recent), [true, true, false]);
    }
}
