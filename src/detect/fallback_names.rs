//! Stands in for a missing tagger: whatever is capitalised like a name is hidden.

use std::sync::LazyLock;

use regex::Regex;

use super::Span;
use super::text::label_category;
use crate::protocol::{Category, Rule};

/// Two or more capitalised words, or one that follows a word in lower case.
static CAPITALISED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’.-]*)+)|\p{Ll},? (\p{Lu}\p{Ll}{2,})(?:$|[^\p{L} ]| \P{Lu})")
        .expect("a valid pattern")
});

pub fn add(text: &str, spans: &mut Vec<Span>) {
    for words in CAPITALISED.captures_iter(text).filter_map(|groups| groups.get(1).or(groups.get(2))) {
        let free = spans.iter().all(|span| span.range.end <= words.start() || words.end() <= span.range.start);
        if free && label_category(words.as_str()).is_none() {
            spans.push(Span::new(words.range(), Category::Private, 0.5, Rule::Unverified));
        }
    }
    spans.sort_by_key(|span| span.range.start);
}

#[cfg(test)]
mod tests {
    #[test]
    fn hides_what_could_be_a_name_and_keeps_sentences_and_labels() {
        let hidden = |text: &'static str| {
            let mut spans = Vec::new();
            super::add(text, &mut spans);
            spans.into_iter().map(|span| &text[span.range]).collect::<Vec<_>>()
        };
        assert_eq!(hidden("We met Tara K. Menon and then Ishaan at noon"), ["Tara K. Menon", "Ishaan"]);
        assert_eq!(hidden("Welcome back, TARA MENON"), ["TARA MENON"]);
        assert!(hidden("Apply for a certificate").is_empty());
        assert!(hidden("Account Number").is_empty());
    }
}
