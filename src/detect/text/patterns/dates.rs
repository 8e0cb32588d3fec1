//! Dates. None is personal by its shape alone: a label makes it a date of birth.

use crate::detect::text::tokens::{Token, TokenClass, Tokens};
use crate::detect::text::word_lists::WordClass;

#[derive(Clone, Copy, PartialEq)]
enum DatePart {
    /// A day, a month or a year of two digits.
    Short,
    Year,
    Month,
}

/// The end of the date at `at`: "14/03/1987", "1987-03-14", "14th of March", "March 14, 1987", "14-Mar-87".
pub fn read(text: &Tokens, at: usize) -> Option<usize> {
    let (mut parts, mut joiners, mut next) = (Vec::new(), Vec::new(), at);
    while let Some(part) = part(text, next).filter(|_| parts.len() < 3) {
        parts.push((part, next + 1));
        next += 1;
        joiners.push(if text[next].is_mark("/-.,") { text[next].text } else { " " });
        next += usize::from(text[next].is_mark("/-.,"));
        next += usize::from(text[next].reads("of") || text[next].reads("de") || text[next].is_mark(","));
    }
    use DatePart::{Month, Short, Year};
    let kinds: Vec<DatePart> = parts.iter().map(|(part, _)| *part).collect();
    let count = match kinds[..] {
        [Short, Short, Short | Year] | [Year, Short, Short] if joiners[0] == joiners[1] && joiners[0] != "," => 3,
        [Short, Month, Short | Year] | [Month, Short, Year] | [Year, Month, Short] => 3,
        [Short, Month, ..] | [Month, Short | Year, ..] => 2,
        _ => return None,
    };
    let end = parts[count - 1].1;
    // Five pairs of digits are a French phone number.
    let goes_on = kinds == [Short; 3] && joiners[2] == joiners[0] && text[next].class == TokenClass::Number;
    (!goes_on).then_some(end)
}

pub fn is_year(token: &Token) -> bool {
    token.is_number(4..=4) && ("1850"..="2099").contains(&token.text)
}

fn part(text: &Tokens, at: usize) -> Option<DatePart> {
    let token = &text[at];
    let suffix = token.text.trim_start_matches(|c: char| c.is_ascii_digit());
    // An ordinal, or the day of an ISO timestamp.
    let short = ["", "st", "nd", "rd", "th", "er"].iter().any(|end| suffix.eq_ignore_ascii_case(end))
        || (suffix.len() == 3 && suffix.starts_with('T'));
    if short && (1..=2).contains(&(token.text.len() - suffix.len())) {
        Some(DatePart::Short)
    } else if is_year(token) {
        Some(DatePart::Year)
    } else {
        (text.skip(at, WordClass::Month) == Some(at + 1)).then_some(DatePart::Month)
    }
}
