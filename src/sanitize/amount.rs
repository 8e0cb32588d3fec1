//! Sums of money as people write them.

use rust_decimal::Decimal;

use crate::detect::text::Normalised;

const SCALES: [(&str, u64); 12] = [
    ("k", 1_000),
    ("thousand", 1_000),
    ("l", 100_000),
    ("lac", 100_000),
    ("lakh", 100_000),
    ("लाख", 100_000),
    ("m", 1_000_000),
    ("million", 1_000_000),
    ("cr", 10_000_000),
    ("crore", 10_000_000),
    ("करोड़", 10_000_000),
    ("billion", 1_000_000_000),
];

/// Reads `12,34,567.50`, `1.234,50`, `1 234`, `-₹20` and `5 lakh`. A lone comma before three digits groups them.
pub fn parse(text: &str) -> Option<Decimal> {
    let text = Normalised::new(text).text;
    let (start, end) = (text.find(|c: char| c.is_ascii_digit())?, text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let (before, number, after) = (&text[..start], &text[start..end], text[end..].trim().to_lowercase());
    if !number.chars().all(|c| c.is_ascii_digit() || ",. '’".contains(c)) {
        return None;
    }
    let point = number.rfind([',', '.']).filter(|&at| {
        let mark = &number[at..=at];
        let mixed = number.contains(',') && number.contains('.');
        number.matches(mark).count() == 1 && (mixed || mark == "." || number.len() - at != 4)
    });
    let digits = number.char_indices().filter_map(|(at, c)| match Some(at) == point {
        true => Some('.'),
        false => c.is_ascii_digit().then_some(c),
    });
    let value: Decimal = digits.collect::<String>().parse().ok()?;
    // On a statement "Cr" marks a credit, and its figures have two decimals or commas.
    let credit = after == "cr" && value >= Decimal::ONE_THOUSAND;
    let scale =
        SCALES.iter().find(|(word, _)| !credit && *word == after.trim_end_matches('s')).map_or(1, |scale| scale.1);
    let value = value.checked_mul(scale.into())?.normalize();
    Some(if before.contains(['-', '−']) { -value } else { value })
}

/// As `parse`, for a figure that need not be money: there `m` and `L` are metres and litres.
pub fn parse_figure(text: &str) -> Option<Decimal> {
    let unit = text.rsplit(char::is_numeric).next().unwrap_or_default();
    let is_measure = matches!(unit.trim().to_lowercase().as_str(), "m" | "ms" | "l");
    parse(if is_measure { &text[..text.len() - unit.len()] } else { text })
}

/// Whether letters lead into the digits, as in `AB1234` and `INV-12`.
pub fn is_code(text: &str) -> bool {
    let before = text.split(char::is_numeric).next().unwrap_or_default();
    before.trim_end_matches(['-', '/']).ends_with(char::is_alphabetic)
}

/// The words round a figure, other than its scale: `mcg`, `%`, `ward`.
pub fn unit(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphabetic() && c != '%');
    let is_scale = |word: &str| !matches!(word, "m" | "l") && SCALES.iter().any(|(scale, _)| *scale == word);
    words.filter(|word| !is_scale(word.trim_end_matches('s'))).collect()
}

/// Whether `found` is a whole number in its text, and is long enough or marked well enough to be money.
pub fn stands_alone(before: &str, found: &str, after: &str) -> bool {
    let goes_on = |mut characters: &mut dyn Iterator<Item = char>| {
        matches!((&mut characters).next(), Some(',' | '.')) && characters.next().is_some_and(char::is_numeric)
    };
    let lead = before.trim_end().trim_end_matches('.').to_lowercase();
    let marked = ["₹", "$", "€", "£", "rs", "inr", "usd", "eur"].iter().any(|currency| lead.ends_with(currency));
    let long = found.chars().filter(|c| c.is_numeric()).count() >= 5;
    (marked || long) && !goes_on(&mut before.chars().rev()) && !goes_on(&mut after.chars())
}

/// Without grouping, and with two decimals if it has any.
pub fn plain(value: Decimal) -> String {
    match value.normalize() {
        value if value.scale() == 1 => format!("{value:.2}"),
        value => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_each_way_of_writing_money() {
        let cases = [
            ("12,34,567.50", "1234567.50"),
            ("1.234.567,5", "1234567.50"),
            ("1,234", "1234"),
            ("12,50", "12.50"),
            ("1 234,00", "1234"),
            ("-₹20", "-20"),
            ("५,०००", "5000"),
            ("2.5 lakhs", "250000"),
            ("1.2 Cr", "12000000"),
            ("4,500.00 Cr", "4500"),
        ];
        for (text, value) in cases {
            assert_eq!(super::parse(text).map(super::plain).as_deref(), Some(value), "{text}");
        }
        assert_eq!(super::parse("14/03/1987"), None);
    }
}
