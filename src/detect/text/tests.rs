//! Each case is its own expectation: `⟦CATEGORY value⟧` marks what must be found, and nothing else may be.

mod documents;
mod fields;
mod labels;
mod patterns;
mod properties;

use super::{LabelRelation, LabelledText, TextDetector};
use crate::detect::Span;

fn unmarked(marked: &str) -> String {
    let mut pieces = marked.split('⟦');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + &piece.split_once(' ').unwrap().1.replace('⟧', ""))
}

fn marked(text: &str, spans: &[Span]) -> String {
    let (mut out, mut at) = (String::new(), 0);
    for span in spans {
        out += &format!("{}⟦{} {}⟧", &text[at..span.range.start], span.category, &text[span.range.clone()]);
        at = span.range.end;
    }
    out + &text[at..]
}

fn check_labelled(cases: &[(&[(LabelRelation, &str)], &str)]) {
    let detector = TextDetector::new(None);
    let wrong: Vec<String> = cases
        .iter()
        .filter_map(|&(labels, expected)| {
            let text = unmarked(expected);
            let spans = detector
                .find(&[LabelledText { text: &text, labels: labels.to_vec(), ..LabelledText::default() }])
                .unwrap()
                .remove(0);
            let found = marked(&text, &spans);
            (found != expected).then(|| format!("expected {expected} {labels:?}\n   found {found}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{} of {} cases:\n{}", wrong.len(), cases.len(), wrong.join("\n"));
}

fn check(cases: &[&str]) {
    check_labelled(&cases.iter().map(|&case| (&[][..], case)).collect::<Vec<_>>());
}
