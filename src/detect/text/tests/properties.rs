use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::detect::text::{LabelRelation, LabelledText, Normalised, TextDetector, field_purpose, find_by_rules};
use crate::page::Field;
use crate::protocol::Category;

fn with_check(body: String, valid: impl Fn(&str) -> bool) -> String {
    (0..10).map(|digit| format!("{body}{digit}")).find(|number| valid(number)).unwrap()
}

fn iban(country: &str, account: &str) -> String {
    let digits =
        format!("{account}{country}00").chars().map(|c| c.to_digit(36).unwrap().to_string()).collect::<String>();
    let remainder = digits.bytes().fold(0, |sum, digit| (sum * 10 + u32::from(digit - b'0')) % 97);
    format!("{country}{:02}{account}", 98 - remainder)
}

/// A value, its category, and whether it may be written in groups.
fn value() -> impl Strategy<Value = (String, Category, bool)> {
    prop_oneof![
        "[3-9][0-9]{10}".prop_map(|body| (with_check(body, verhoeff::validate::<str>), Category::Aadhaar, true)),
        "[45][0-9]{14}".prop_map(|body| (with_check(body, luhn::valid), Category::Card, true)),
        "[6-9][0-9]{9}".prop_map(|phone| (phone, Category::Phone, true)),
        "[A-Z]{3}P[A-Z][0-9]{4}[A-Z]".prop_map(|pan| (pan, Category::Pan, false)),
        "[0-9]{18}".prop_map(|account| (iban("DE", &account), Category::Iban, true)),
        "[A-Z]{4}[0-9]{14}".prop_map(|account| (iban("GB", &account), Category::Iban, true)),
        "[A-Z]{4}[0-9]{20}".prop_map(|account| (iban("HN", &account), Category::Iban, true)),
        "[a-z]{3,9}\\.[a-z0-9]{2,6}@[a-z]{4,8}\\.org".prop_map(|email| (email, Category::Email, false)),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_respelled_value_is_found_whole(
        (value, category, in_groups) in value(),
        group in 1..6usize,
        gap in prop::sample::select(vec!["", " ", "-", "\u{a0}", "\u{2009}", "\u{2011}", "  "]),
        zero in prop::sample::select(vec!['0', '०', '০', '௦', '٠', '０', '𝟎']),
        invisible in prop::sample::select(vec!["", "\u{200b}", "\u{ad}", "\u{2060}", "\u{feff}"]),
        lower in any::<bool>(),
        (before, after) in prop::sample::select(vec![("", ""), ("Noted ", " just now."), ("(", ")"), ("देखें ", "।")]),
    ) {
        let mut spelled = String::new();
        for (at, c) in value.chars().enumerate() {
            spelled += if at == 0 { "" } else if in_groups && at % group == 0 { gap } else { invisible };
            spelled.push(match c.to_digit(10) {
                Some(digit) => char::from_u32(u32::from(zero) + digit).unwrap(),
                None if lower => c.to_ascii_lowercase(),
                None => c.to_ascii_uppercase(),
            });
        }
        let spans = find_by_rules(&format!("{before}{spelled}{after}"));
        let found: Vec<_> = spans.into_iter().map(|span| (span.range, span.category)).collect();
        prop_assert_eq!(found, vec![(before.len()..before.len() + spelled.len(), category)], "{}", spelled);
    }

    #[test]
    fn any_text_gives_ordered_spans_on_letter_boundaries(
        pieces in prop::collection::vec(prop_oneof![
            4 => prop::sample::select(vec![
                "name", "Name", "my", "is", "to", "set", "from", "password", "PIN", "card", "address", "born", "Rs", "Mr",
                "Dear", "Road", "Flat", "rue", "at", "dot", "March", "as the", "balance", "Asha", "नाम", "℡", "½", "ID",
                " ", " ", " ", " ", ":", "=", ".", ",", "-", "@", "\"", "'", "(", ")", "+", "*", "/", "://", "\r\n", "₹",
            ]).prop_map(String::from),
            1 => "[0-9]{1,12}",
            1 => any::<char>().prop_map(String::from),
        ], 0..24),
        label in prop::sample::select(vec!["Name", "Address", "Amount", "Password", "Account", "Religion", "DOB", ""]),
    ) {
        let text = pieces.concat();
        let passage = LabelledText { text: &text, labels: vec![(LabelRelation::Bound, label), (LabelRelation::Above, &text)], ..LabelledText::default() };
        let mut reached = 0;
        for span in TextDetector::new(None).find(&[passage]).unwrap().remove(0) {
            prop_assert!(reached <= span.range.start && text.get(span.range.clone()).is_some_and(|value| !value.is_empty()));
            reached = span.range.end;
        }
        field_purpose(&Field { identifiers: text.as_str().into(), ..Field::default() }, &text);
    }
}

#[test]
fn normalised_offsets_lead_back_to_the_source() {
    let source = "ﬁle\u{200b} e\u{301}\r\n４२";
    let normalised = Normalised::new(source);
    assert_eq!(normalised.text, "file é\n42");
    let back = |part: &str| {
        let start = normalised.text.find(part).unwrap();
        &source[normalised.source_range(start..start + part.len())]
    };
    assert_eq!([back("il"), back("é"), back("\n"), back("42")], ["ﬁl", "e\u{301}", "\r\n", "４२"]);
}

#[test]
fn the_cache_tells_labels_apart() {
    let detector = crate::detect::Detector::without_models();
    let under = |label| LabelledText {
        text: "14/03/1987",
        labels: vec![(LabelRelation::Bound, label)],
        ..LabelledText::default()
    };
    for _ in 0..2 {
        let found = detector.find(&[under("Born"), under("Issued"), under("Born")]).unwrap();
        assert_eq!(found.iter().map(Vec::len).collect::<Vec<_>>(), [1, 0, 1]);
    }
}
