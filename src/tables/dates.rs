//! A column of dates. Whether the day or the month comes first is judged for the whole column.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;

use crate::detect::text::Normalised;
use crate::sanitize::date_readings;

/// A date of three parts, after any weekday and before any time.
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (weekday, part, time) = (
        r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?",
        r"[0-9]{1,4}(?:st|nd|rd|th)?|[\p{L}\p{M}]{2,10}",
        r"[0-9]{1,2}:[0-9]{2}.{0,20}",
    );
    Regex::new(&format!(
        r"(?i)^{weekday}({part})[-/. ,']+({part})[-/. ,']+([0-9]{{1,4}})(?:(?:T|,? (?:at )?)({time}))?$"
    ))
    .expect("a valid pattern")
});

pub struct DateColumn {
    /// Each with the time that follows it, as it is written.
    pub values: Vec<Option<(NaiveDate, String)>>,
    /// No cell and no heading says which comes first, and the day was taken to.
    pub order_is_guessed: bool,
}

/// What a cell stands for if the day comes first, and if the month does.
fn readings(cell: &str) -> Option<([Option<NaiveDate>; 2], String)> {
    let text = Normalised::new(cell).text;
    let parts = DATE.captures(text.trim())?;
    let time = parts.get(4).map_or("", |time| time.as_str()).into();
    let [first, second, last] = [1, 2, 3].map(|at| &parts[at]);
    let year = match (last.len(), last.parse::<i32>().ok()?) {
        (2, year) => Some(year + if year < 70 { 2000 } else { 1900 }),
        (4, year) => Some(year),
        _ => None,
    };
    let begins_with_year = first.len() == 4 && first.parse::<u32>().is_ok();
    let (Ok(a), Ok(b), false) = (first.parse::<u32>(), second.parse::<u32>(), begins_with_year) else {
        let last = if begins_with_year { last.into() } else { year?.to_string() };
        let date = date_readings(&format!("{first} {second} {last}")).first().copied();
        return Some(([date, date], time));
    };
    let year = year?;
    Some(([NaiveDate::from_ymd_opt(year, b, a), NaiveDate::from_ymd_opt(year, a, b)], time))
}

pub fn read(cells: &[&str], heading: &str) -> DateColumn {
    let cells: Vec<_> = cells.iter().map(|cell| readings(cell)).collect();
    let [day_first, month_first] =
        [0, 1].map(|order| cells.iter().flatten().filter(|(dates, _)| dates[order].is_some()).count());
    let heading = heading.to_lowercase().replace(['/', '-', '.'], "");
    let stated = ["ddmm", "mmdd"].iter().position(|order| heading.contains(order));
    let order = if day_first == month_first { stated.unwrap_or(0) } else { usize::from(month_first > day_first) };
    let matters = cells.iter().flatten().any(|(dates, _)| dates[0] != dates[1]);
    DateColumn {
        order_is_guessed: day_first == month_first && stated.is_none() && matters,
        values: cells.into_iter().map(|cell| cell.and_then(|(dates, time)| Some((dates[order]?, time)))).collect(),
    }
}

#[cfg(test)]
mod tests {
    fn first_of(cells: &[&str], heading: &str) -> (String, bool) {
        let column = super::read(cells, heading);
        (
            column.values[0].as_ref().map_or("?".into(), |(date, time)| format!("{date} {time}").trim().into()),
            column.order_is_guessed,
        )
    }

    #[test]
    fn the_column_or_its_heading_settles_the_order() {
        assert_eq!(first_of(&["04/03/2026", "25/03/2026"], ""), ("2026-03-04".into(), false));
        assert_eq!(first_of(&["04/03/2026", "04/25/2026"], ""), ("2026-04-03".into(), false));
        assert_eq!(first_of(&["04/03/26"], "Date (MM/DD/YY)"), ("2026-04-03".into(), false));
        assert_eq!(first_of(&["04/03/2026", "05/03/2026"], "Date"), ("2026-03-04".into(), true));
    }

    #[test]
    fn reads_named_months_and_keeps_a_time() {
        for cell in ["4 Mar 2026", "04-MAR-26", "March 4th, 2026", "Wed, 4 Mar '26", "2026-03-04", "४ मार्च २०२६"]
        {
            assert_eq!(first_of(&[cell], ""), ("2026-03-04".into(), false), "{cell}");
        }
        assert_eq!(first_of(&["15-MAR-31"], "").0, "2031-03-15");
        assert_eq!(first_of(&["2026-03-04T09:30:00"], "").0, "2026-03-04 09:30:00");
        for cell in ["1,234.50", "12,34,567", "Flat 4 Pune", "1.2.3"] {
            assert_eq!(first_of(&[cell], "").0, "?", "{cell}");
        }
    }
}
