//! A text and its label, through the rules and the redactor.

use super::extractor::DETECTOR;
use crate::detect::text::{LabelRelation, LabelledText, field_purpose, identifier_in};
use crate::detect::{LineRole, TextPosition};
use crate::page::Field;
use crate::protocol::Level;
use crate::sanitize::Redactor;

pub fn run(input: &str) {
    let [text, label] = super::parts(input);
    field_purpose(&Field { identifiers: text.into(), autocomplete: label.into(), ..Field::default() }, label);
    identifier_in(text, &[(LabelRelation::Bound, label)]);

    let places = [
        TextPosition::default(),
        TextPosition::of(Level::Personal, LineRole::Control),
        TextPosition::data(Level::Strict),
    ];
    let beside = |tie| {
        places.map(|place| LabelledText { text, labels: vec![(tie, label)], place: TextPosition { label, ..place } })
    };
    let passages = [LabelRelation::Bound, LabelRelation::Above].map(beside).concat();
    let mut redactor = Redactor::default();
    for spans in DETECTOR.find(&passages).unwrap() {
        assert!(spans.is_sorted_by(|first, second| first.range.end <= second.range.start), "spans overlap");
        assert!(spans.iter().all(|span| !text[span.range.clone()].is_empty()), "a span is empty");
        let (_, hidden) = redactor.text(text, &spans);
        let letters =
            spans.iter().flat_map(|span| span.range.clone()).filter(|at| text.as_bytes()[*at].is_ascii_digit());
        letters.for_each(|at| assert!(hidden.iter().any(|span| span.range.contains(&at)), "a found digit shows"));
    }
}
