//! What must hold for any value. Seeded, so that a failure repeats.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::knowing;
use crate::protocol::Category;
use crate::sanitize::folding::fold;
use crate::sanitize::testing::{SITE, TestPage, TestTask};
use crate::sanitize::{Destination, Redactor};

fn value() -> impl Strategy<Value = (String, Category)> {
    let of = |pattern: &'static str, category| pattern.prop_map(move |value| (value, category));
    prop_oneof![
        of("[A-Z]{3}P[A-Z][0-9]{4}[A-Z]", Category::Pan),
        of("[2-9][0-9]{3} [0-9]{4} [0-9]{4}", Category::Aadhaar),
        of("[1-9][0-9]{13}", Category::Account),
        of("9[2-9][0-9]{8}", Category::Phone),
        of("[a-z]{4,8}[0-9]{2}@[a-z]{5}\\.org", Category::Email),
        of("Q[a-z]{5,9} Z[a-z]{5,9}", Category::Name),
        of("[a-z]{5}-[A-Z]{3}[0-9]{2}", Category::Secret),
    ]
}

/// For each character: what goes before it, and the form that it takes.
fn respelling() -> impl Strategy<Value = Vec<(&'static str, u8)>> {
    let filler = prop::sample::select(&["", "", "", " ", "-", "\u{a0}", "\u{200b}", "\u{ad}", "\u{2060}"][..]);
    prop::collection::vec((filler, 0..6u8), 32)
}

fn respell(value: &str, ways: &[(&str, u8)]) -> String {
    let shifted = |c: char, zero: u32, from: char| char::from_u32(zero + c as u32 - from as u32).unwrap().to_string();
    let spell = |(c, (filler, form)): (char, &(&str, u8))| {
        let spelled = match form {
            1 => c.to_uppercase().to_string(),
            2 if c != ' ' => shifted(c, 0xff01, '!'),
            3 if c.is_ascii_digit() => shifted(c, 0x966, '0'),
            4 if c.is_ascii_digit() => shifted(c, 0x660, '0'),
            5 => format!("%{:02X}", c as u32),
            _ => c.to_lowercase().to_string(),
        };
        format!("{filler}{spelled}")
    };
    value.chars().zip(ways).map(spell).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_respelling_of_a_known_value_survives((value, category) in value(), ways in respelling(), cut in 1..8usize) {
        let mut task = TestTask::new("");
        task.sanitizer.vault = knowing(&[(&value, category)]);
        let text = respell(&value, &ways);
        // Once in a sentence, and once cut in two by a tag that makes a box of each half.
        let head = respell(&value[..cut], &ways);
        let mut test_page = TestPage::at(SITE).text(0, 0, &format!("See {text} today"));
        test_page = test_page.text(0, 4, &head).text(head.chars().count(), 4, &text[head.len()..]);
        test_page.0.title = text.as_str().into();

        let context = task.send(test_page).sanitized_context;
        let sent = fold(&context.elements.iter().fold(context.title, |all, element| all + &element.name));
        let value = fold(&value);
        prop_assert!((0..=value.len() - 6).all(|start| !sent.contains(&value[start..start + 6])), "{sent}");
        prop_assert!(sent.contains("today"));
    }

    #[test]
    fn sanitizing_and_restoring_is_the_identity(
        pieces in prop::collection::vec((value(), "( |, | PAN_1 | NAME_2.first |\\. | [a-z]{1,2} | पता: | \\(EMAIL_11\\) )"), 1..14),
    ) {
        let pieces: Vec<_> = pieces.into_iter().filter(|((_, category), _)| category.has_placeholder()).collect();
        let values: Vec<_> = pieces.iter().map(|((value, category), _)| (value.as_str(), *category)).collect();
        let text: String = pieces.iter().map(|((value, _), filler)| format!("{value}{filler}")).collect();
        let mut vault = knowing(&values);
        let nowhere = Default::default();
        let found = crate::sanitize::scanned_text::ScannedText::new(&text, &[], &nowhere);
        let written = vault.redact(found);
        prop_assert!(values.iter().all(|(value, _)| !written.contains(value)));
        let restored = vault.restore(&written, Destination::User).unwrap();
        prop_assert_eq!(restored.text.expose(), text);
    }

    #[test]
    fn no_two_values_share_a_placeholder(
        numbers in prop::collection::hash_set("[12]{2}(\\.[12][12])?", 2..8),
        emails in prop::collection::hash_set("a[b.]{1,3}a@example\\.org", 2..8),
        names in prop::collection::hash_set("A[an]{1,2} [an]{1,2}li", 2..8),
        phones in prop::collection::hash_set("\\+(1|44|91) 98450 1276[12]", 2..6),
    ) {
        let kinds = [(numbers, Category::Amount), (emails, Category::Email), (names, Category::Name), (phones, Category::Phone)];
        let values: Vec<_> = kinds.iter().flat_map(|(values, category)| values.iter().map(|value| (value.as_str(), *category))).collect();
        let mut vault = knowing(&values);
        let again = |(value, category): &(&str, _)| vault.learn(&(*value).into(), *category, "", &Default::default());
        prop_assert_eq!(values.iter().map(again).collect::<HashSet<_>>().len(), values.len());
    }

    #[test]
    fn any_text_is_redacted_without_a_panic(text in "(\\PC|%[0-9a-f]{2}|PAN_1|Tara|914|\u{301}|\u{200b}){0,40}") {
        let mut vault = knowing(&[("Tara Menon", Category::Name), ("914", Category::Secret), ("BNZPM2501F", Category::Pan)]);
        let written = vault.replace_known_in(text.clone());
        prop_assert!(vault.residue(&written).is_empty());
        let spans = crate::detect::text::find_by_rules(&text);
        prop_assert!(Redactor::default().text(&text, &spans).1.len() >= spans.len());
    }
}
