use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::inference::{ModelStore, Network, Runtime};
use crate::protocol::Category::{self, Address, Dob, Id, Name, Sensitive, Username};

static TAGGER: LazyLock<Tagger> = LazyLock::new(|| {
    let store = ModelStore::from_environment().unwrap();
    let runtime = Runtime::load(&store).expect("run `privis models fetch` first");
    Tagger::load(Model::open(&runtime, &store, Network::Tagger).unwrap()).unwrap()
});

fn found(text: &str) -> Vec<(Category, &str)> {
    TAGGER.tag(&[(text, TextRole::Plain)]).unwrap()[0]
        .iter()
        .map(|span| (span.category, &text[span.range.clone()]))
        .collect()
}

#[test]
fn finds_names_in_any_case_and_script() {
    for (text, name) in [
        ("The parcel was left with Nandita Kelkar on Tuesday.", "Nandita Kelkar"),
        ("THE PARCEL WAS LEFT WITH NANDITA KELKAR ON TUESDAY.", "NANDITA KELKAR"),
        ("the parcel was left with nandita kelkar on tuesday", "nandita kelkar"),
        ("🎉 (Zoë O'Halloran)", "Zoë O'Halloran"),
        ("कल नंदिता केलकर ने फ़ोन किया था।", "नंदिता केलकर"),
        ("என் பெயர் கவிதா சுந்தரம்.", "கவிதா சுந்தரம்"),
    ] {
        assert_eq!(found(text), [(Name, name)], "{text}");
    }
}

#[test]
fn tells_its_categories_apart() {
    for (text, category, value) in [
        ("UPI/DR/RAMESH KUMAR/rent", Name, "RAMESH KUMAR"),
        ("she is anaemic, order iron tablets", Sensitive, "anaemic"),
        ("send it to 14 rose lane please", Address, "14 rose lane"),
        ("Baner Road, Pune 411045", Address, "Baner Road, Pune 411045"),
        ("Springfield, IL 62704", Address, "Springfield, IL 62704"),
        ("We moved to 14 Tilak Road, Pune 411002 in May.", Address, "14 Tilak Road, Pune 411002"),
        ("Write to\n88 Fenwick Avenue\nDayton, OH 45402", Address, "88 Fenwick Avenue\nDayton, OH 45402"),
        ("She was born on 9 June 1984 and joined on 2 May 2019.", Dob, "9 June 1984"),
        ("My username is nkelkar_77 there.", Username, "nkelkar_77"),
        ("His membership number is GH-482913, and his order number is 5531902.", Id, "GH-482913"),
        ("He was diagnosed with asthma last year.", Sensitive, "asthma"),
    ] {
        assert_eq!(found(text), [(category, value)], "{text}");
    }
}

#[test]
fn leaves_labels_firms_places_dates_and_prices() {
    for text in [
        "",
        " \n",
        "Mark Complete",
        "Renewal",
        "Onward Aside",
        "PROCEED TO PAYMENT",
        "Tata Motors opened a plant near Chennai on 4 March 2021.",
        "Order 40855319 has shipped",
        "Steel Water Bottle ₹1,499",
        "बिजली बिल का भुगतान करें",
    ] {
        assert_eq!(found(text), [], "{text}");
    }
}

#[test]
fn names_on_neighbouring_lines_stay_apart() {
    assert_eq!(found("Nandita Kelkar\r\nOwen Prentice"), [(Name, "Nandita Kelkar"), (Name, "Owen Prentice")]);
}

#[test]
fn finds_a_name_wherever_the_windows_fall() {
    for before in 90..135 {
        let text =
            format!("{}. Please ask Nandita Kelkar to sign. {}", "and ".repeat(before), "It is late. ".repeat(40));
        assert_eq!(found(&text), [(Name, "Nandita Kelkar")], "after {before} words");
    }
}

#[test]
fn a_text_gets_the_same_spans_alone_as_among_others() {
    let roles = [TextRole::Plain, TextRole::Wording, TextRole::Data { label: "Remarks" }].into_iter().cycle();
    let texts: Vec<_> = include_str!("../../../models/tagger/development.txt").lines().zip(roles).collect();
    let outline = |spans: &[Span]| spans.iter().map(|span| (span.category, span.range.clone())).collect::<Vec<_>>();
    for (&(text, role), together) in texts.iter().zip(TAGGER.tag(&texts).unwrap()) {
        assert_eq!(outline(&together), outline(&TAGGER.tag(&[(text, role)]).unwrap()[0]), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn spans_are_ordered_slices_of_any_text(text in "(Nandita |Kelkar|12 Tilak Road|[ \n½İﬁ\u{200d}\u{301}\0]|\\PC){0,40}") {
        let mut end = 0;
        for span in &TAGGER.tag(&[(&text, TextRole::Data { label: &text })]).unwrap()[0] {
            prop_assert!(end <= span.range.start && !span.range.is_empty() && text.get(span.range.clone()).is_some());
            end = span.range.end;
        }
    }
}
