//! What a cell looks like, as far as the layout needs to know. `tables` reads its value.

use std::sync::LazyLock;

use regex::Regex;

use super::UNREAD_WORD;

const CURRENCY: &str = r"\p{Sc}|Rs\.?|INR|USD|EUR";

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let sign = format!(r"(?:[-+–−(<>~±≈ ]|{CURRENCY})*");
    let unit = r"(?:[-)%*†/ ]|\p{Sc})*(?:\(?\p{L}{1,3}\.?\)?|\([\d.,% ]+\))?";
    Regex::new(&format!(r"^{sign}\.?\d[\d,.'’ ]*{unit}$")).expect("a valid pattern")
});
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let numeric = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}";
    let month = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}{0,6}\.?";
    let worded = format!(r"\d{{1,2}}[-/ ]?{month}(?:[-/, ']*\d{{2,4}}|[-/,])?|{month} \d{{1,2}}(?:,? \d{{4}}|,)?");
    Regex::new(&format!(r"^(?:{numeric}|{worded})(?:,? \d\d?:\d\d.{{0,7}})?$")).expect("a valid pattern")
});
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d[.,]\d|\d ?%").expect("a valid pattern"));
static YEAR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(?:19|20)\d\d\D{0,3}$").expect("a valid pattern"));
static CURRENCY_ALONE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("^(?:{CURRENCY})$")).expect("a valid pattern"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellKind {
    /// A dash or the like.
    Blank,
    Date,
    /// It has decimals or grouped digits.
    Amount,
    /// It may as well head a column.
    Year,
    Number,
    Text,
}

impl CellKind {
    pub fn of(text: &str) -> Self {
        let is_blank = || ["na", "n/a", "n.a.", "n.a", "nil"].iter().any(|blank| blank.eq_ignore_ascii_case(text));
        match text.contains(char::is_numeric) {
            false if text == UNREAD_WORD => Self::Number,
            false if !text.contains(char::is_alphabetic) || is_blank() => Self::Blank,
            false => Self::Text,
            true if DATE.is_match(text) => Self::Date,
            true if !NUMBER.is_match(text) => Self::Text,
            true if YEAR.is_match(text) => Self::Year,
            true if AMOUNT.is_match(text) => Self::Amount,
            true => Self::Number,
        }
    }

    pub fn is_figure(self) -> bool {
        !matches!(self, Self::Blank | Self::Text)
    }

    /// A figure that no heading would be.
    pub fn is_value(self) -> bool {
        self.is_figure() && self != Self::Year
    }
}

pub fn is_currency(text: &str) -> bool {
    text.len() <= 3 && CURRENCY_ALONE.is_match(text)
}
