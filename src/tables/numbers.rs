//! A column of numbers as people write them. What one cell leaves open, the rest of its column settles.

use rust_decimal::Decimal;

use crate::detect::text::Normalised;

const CURRENCIES: [&str; 14] = ["₹", "rs", "inr", "रु", "रू", "$", "us$", "usd", "€", "eur", "£", "gbp", "¥", "aed"];
const SCALES: [(&[&str], u64); 5] = [
    (&["k", "thousand", "हज़ार", "हजार"], 1_000),
    (&["l", "lac", "lacs", "lakh", "lakhs", "लाख"], 100_000),
    (&["m", "mn", "million"], 1_000_000),
    (&["crore", "crores", "करोड़", "करोड"], 10_000_000),
    (&["b", "bn", "billion"], 1_000_000_000),
];
const CRORE: u64 = 10_000_000;
/// So many digits with no mark among them are an account or a reference.
const REFERENCE_DIGITS: usize = 10;
const LONGEST_UNIT: usize = 8;

/// How a column writes its numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NumberStyle {
    pub currency: String,
    pub unit: String,
    pub decimals: u32,
    decimal_comma: bool,
    pub separator: Option<char>,
    /// Groups of two before the last three digits, as in 12,34,567.
    in_lakhs: bool,
}

/// A reading that the column does not settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberDoubt {
    DotAsDecimal,
    CrAsCredit,
    CrAsCrore,
    /// On a card's statement they are refunds, and the unmarked figures are spending.
    CreditsUnsigned,
    MixedCurrencies,
}

pub struct NumberColumn {
    pub values: Vec<Option<Decimal>>,
    pub style: NumberStyle,
    pub doubts: Vec<NumberDoubt>,
}

/// One cell, taken apart.
#[derive(Default)]
struct Figure {
    digits: String,
    is_negative: bool,
    currency: String,
    /// `cr` or `dr`.
    side: String,
    /// A scale or a unit.
    word: String,
}

impl Figure {
    fn of(cell: &str) -> Option<Self> {
        let text = Normalised::new(cell).text.replace(['−', '–'], "-");
        let text = text.trim().trim_end_matches("/-");
        let (first, end) = (text.find(|c: char| c.is_ascii_digit())?, text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let has_bare_point =
            text[..first].strip_suffix('.').is_some_and(|before| !before.ends_with(|c: char| c.is_alphabetic()));
        let start = first - usize::from(has_bare_point);
        let (before, digits, after) = (&text[..start], &text[start..end], &text[end..]);
        let in_brackets = before.contains('(') && after.contains(')');
        let mut figure = Self {
            digits: digits.replace('’', "'"),
            is_negative: before.contains('-') || after.trim_end().ends_with('-') || in_brackets,
            ..Self::default()
        };
        for (side, is_after) in [(before, false), (after, true)] {
            for word in side.split([' ', '(', ')', '+', '-', '.']).filter(|word| !word.is_empty()) {
                let lower = word.to_lowercase();
                let (place, word) = match lower.as_str() {
                    "cr" | "dr" => (&mut figure.side, lower.as_str()),
                    lower if CURRENCIES.contains(&lower) => (&mut figure.currency, word),
                    _ if is_after && word.chars().count() <= LONGEST_UNIT => (&mut figure.word, word),
                    _ => return None,
                };
                place.is_empty().then(|| *place = word.into())?;
            }
        }
        figure.digits.chars().all(|c| c.is_ascii_digit() || ",. '".contains(c)).then_some(figure)
    }

    /// Whether the comma is its decimal mark, where the figure shows that by itself.
    fn has_decimal_comma(&self) -> Option<bool> {
        let at = self.digits.rfind([',', '.'])?;
        let (whole, mark, fraction) = (&self.digits[..at], &self.digits[at..=at], &self.digits[at + 1..]);
        let is_comma = mark == ",";
        if whole.contains(mark) {
            return Some(!is_comma);
        }
        let could_group = fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        (!could_group).then_some(is_comma)
    }

    /// Its groups of whole digits, and its decimals.
    fn parts(&self, decimal_comma: bool) -> Option<(Vec<&str>, &str)> {
        let (whole, fraction) =
            self.digits.split_once(if decimal_comma { ',' } else { '.' }).unwrap_or((&self.digits, ""));
        let groups: Vec<_> = whole.split([',', '.', ' ', '\'']).collect();
        let is_grouped_well = match &groups[..] {
            [first, middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && last.len() == 3
                    && middle.iter().all(|group| matches!(group.len(), 2 | 3))
            }
            _ => true,
        };
        (is_grouped_well && fraction.bytes().all(|byte| byte.is_ascii_digit())).then_some((groups, fraction))
    }

    fn is_plain(&self) -> bool {
        self.currency.is_empty() && self.digits.bytes().all(|byte| byte.is_ascii_digit())
    }
}

fn scale_of(word: &str) -> Option<u64> {
    SCALES.iter().find(|(words, _)| words.contains(&word.to_lowercase().as_str())).map(|(_, scale)| *scale)
}

fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut all: Vec<_> = texts.filter(|text| !text.is_empty()).map(|text| text.to_lowercase()).collect();
    all.sort();
    all.dedup();
    all
}

/// `None` where the cells are codes, or are in different units. A cell that is no number has no value.
pub fn read(cells: &[&str]) -> Option<NumberColumn> {
    let figures: Vec<_> = cells.iter().map(|cell| Figure::of(cell)).collect();
    let all = || figures.iter().flatten();
    let has_leading_zero =
        all().any(|figure| figure.is_plain() && figure.digits.len() > 2 && figure.digits.starts_with('0'));
    let references = all().filter(|figure| figure.is_plain() && figure.digits.len() >= REFERENCE_DIGITS).count();
    if has_leading_zero || 2 * references >= all().count() {
        return None;
    }

    // Alone, `L` may be litres and `m` metres.
    let (words, currencies) =
        (distinct(all().map(|figure| &figure.word)), distinct(all().map(|figure| &figure.currency)));
    let has_crores = all().any(|figure| figure.side == "cr");
    let is_money = !currencies.is_empty()
        || has_crores
        || words.len() > 1
        || words.iter().all(|word| word.len() > 1 || word == "k");
    let are_scales = is_money && words.iter().all(|word| scale_of(word).is_some());
    if !are_scales && words.len() > 1 {
        return None;
    }

    let mut doubts = Vec::new();
    let commas: Vec<_> = all().filter_map(Figure::has_decimal_comma).collect();
    let decimal_comma = 2 * commas.iter().filter(|is_comma| **is_comma).count() > commas.len();
    if commas.is_empty() && all().any(|figure| figure.digits.contains('.')) {
        doubts.push(NumberDoubt::DotAsDecimal);
    }
    let is_rupee = |sign: &&String| CURRENCIES[..5].contains(&sign.as_str());
    if currencies.len() - currencies.iter().filter(is_rupee).count().saturating_sub(1) > 1 {
        doubts.push(NumberDoubt::MixedCurrencies);
    }
    // A statement writes its credits to the paisa, and in thousands at least now and then.
    let credits = || all().filter(|figure| figure.side == "cr").filter_map(|figure| figure.parts(decimal_comma));
    let cr_is_credit = match (all().any(|figure| figure.side == "dr"), are_scales && !words.is_empty()) {
        (true, _) => true,
        (_, true) => false,
        _ => {
            let looks_so = credits().all(|(_, fraction)| fraction.len() == 2)
                || credits().any(|(groups, _)| groups.concat().len() > 4);
            doubts.extend(has_crores.then_some(if looks_so {
                NumberDoubt::CrAsCredit
            } else {
                NumberDoubt::CrAsCrore
            }));
            let is_mixed = has_crores && all().any(|figure| figure.side.is_empty());
            doubts.extend((looks_so && is_mixed).then_some(NumberDoubt::CreditsUnsigned));
            looks_so
        }
    };

    let mut style = NumberStyle { decimal_comma, ..NumberStyle::default() };
    let mut value = |figure: &Figure| {
        let (groups, fraction) = figure.parts(decimal_comma)?;
        let written: Decimal = format!("0{}.{fraction}0", groups.concat()).parse().ok()?;
        let crore = (figure.side == "cr" && !cr_is_credit).then_some(CRORE);
        let scale = scale_of(&figure.word).filter(|_| are_scales).or(crore);
        if scale.is_none() {
            style.decimals = style.decimals.max(fraction.len() as u32);
        }
        if groups.len() > 1 {
            style.separator = figure.digits[groups[0].len()..].chars().next();
            style.in_lakhs |= groups[1].len() == 2;
        }
        let value = written.checked_mul(scale.unwrap_or(1).into())?.normalize();
        Some(if figure.is_negative || figure.side == "dr" { -value } else { value })
    };
    let values = figures.iter().map(|figure| figure.as_ref().and_then(&mut value)).collect();
    let first =
        |part: fn(&Figure) -> &String| all().map(part).find(|text| !text.is_empty()).cloned().unwrap_or_default();
    if !doubts.contains(&NumberDoubt::MixedCurrencies) {
        style.currency = first(|figure| &figure.currency);
    }
    if !are_scales {
        style.unit = first(|figure| &figure.word);
    }
    // A column of small sums in rupees does not show its grouping, and their total needs one.
    let in_millions = all()
        .filter_map(|figure| figure.parts(decimal_comma))
        .any(|(groups, _)| groups.len() > 2 && groups[1].len() == 3);
    if currencies.iter().any(|sign| is_rupee(&sign)) && !in_millions {
        (style.in_lakhs, style.separator) = (true, style.separator.or((!decimal_comma).then_some(',')));
    }
    Some(NumberColumn { values, style, doubts })
}

impl NumberStyle {
    /// With at least the column's decimals, and with more where the value has them.
    pub fn format(&self, value: Decimal) -> String {
        let value = value.normalize();
        let plain = format!("{:.*}", value.scale().max(self.decimals) as usize, value.abs());
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let mut text = String::from(if value < Decimal::ZERO { "-" } else { "" }) + &self.currency;
        text.extend(self.currency.ends_with(char::is_alphabetic).then_some(' '));
        for (at, digit) in whole.chars().enumerate() {
            let left = whole.len() - at;
            let begins_group = if self.in_lakhs { left >= 3 && left % 2 == 1 } else { left.is_multiple_of(3) };
            text.extend(self.separator.filter(|_| at > 0 && begins_group).into_iter().chain([digit]));
        }
        text.extend((!fraction.is_empty()).then_some(if self.decimal_comma { ',' } else { '.' }));
        text + fraction + if self.unit.starts_with(char::is_alphabetic) { " " } else { "" } + &self.unit
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values(cells: &[&str]) -> (String, Vec<NumberDoubt>) {
        let column = read(cells).unwrap();
        let shown = column.values.iter().map(|value| value.map_or("?".into(), |value| value.to_string()));
        (shown.collect::<Vec<_>>().join(" "), column.doubts)
    }

    #[test]
    fn a_column_settles_what_its_cells_mean() {
        for (cells, wanted) in [
            (
                &["12,34,567.50", "(500)", "-₹20", "₹ -20", "30.00-", "Rs. 45/-", "५,०००", ".5"][..],
                "1234567.5 -500 -20 -20 -30 45 5000 0.5",
            ),
            (&["1.234,50 €", "1.234", "12,5", "1 000"], "1234.5 1234 12.5 1000"),
            (&["1,234", "999"], "1234 999"),
            (&["500 Cr", "1,200.00 Dr", "20 (Dr)"], "500 -1200 -20"),
            (&["500 Cr", "₹1.2L", "3 lakhs", "45K"], "5000000000 120000 300000 45000"),
            (&["1.5 L", "2 L"], "1.5 2"),
            (&["7.5%", "pending", "1,23", "14/03"], "7.5 ? ? ?"),
        ] {
            assert_eq!(values(cells), (wanted.into(), vec![]), "{cells:?}");
        }
    }

    #[test]
    fn what_it_cannot_settle_is_a_doubt() {
        assert_eq!(values(&["1.234"]), ("1.234".into(), vec![NumberDoubt::DotAsDecimal]));
        assert_eq!(values(&["500 Cr"]), ("5000000000".into(), vec![NumberDoubt::CrAsCrore]));
        assert_eq!(values(&["4,500.00 Cr"]), ("4500".into(), vec![NumberDoubt::CrAsCredit]));
        assert!(values(&["900.00", "500.00 Cr"]).1.contains(&NumberDoubt::CreditsUnsigned));
        assert_eq!(values(&["$5", "₹5", "Rs 5"]).1, [NumberDoubt::MixedCurrencies]);
    }

    #[test]
    fn codes_and_mixed_units_are_no_numbers() {
        for cells in [["000123", "4567"], ["50100234871", "50100234872"], ["5 mg", "20 mcg"]] {
            assert!(read(&cells).is_none(), "{cells:?}");
        }
    }

    proptest! {
        #[test]
        fn a_number_is_written_as_its_column_writes_and_read_back(paise in -10_i64.pow(12)..10_i64.pow(12), sample in 0..4_usize) {
            let sample = ["₹12,34,567.50", "$1,234,567.50", "1.234.567,50", "1 234.50 kg"][sample];
            let NumberColumn { values, style, .. } = read(&[sample]).unwrap();
            prop_assert_eq!(style.format(values[0].unwrap()), sample);
            let value = Decimal::new(paise, 2);
            prop_assert_eq!(read(&[sample, &style.format(value)]).unwrap().values[1], Some(value));
        }

        #[test]
        fn any_text_can_be_tried(cells in prop::collection::vec("[0-9०-९,. '’()₹€a-zL/–-]{0,34}", 1..4)) {
            let cells: Vec<_> = cells.iter().map(String::as_str).collect();
            prop_assert!(read(&cells).is_none_or(|column| column.values.len() == cells.len()));
        }
    }
}
