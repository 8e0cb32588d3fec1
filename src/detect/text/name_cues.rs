//! Names and traits that the words before them give away: "Dear …", "Smt. …", "I am …".

use super::tokens::{TokenClass, Tokens};
use super::trust;
use super::value_bounds::{self, CueStrength};
use super::word_lists::WordClass;
use crate::detect::Span;
use crate::detect::tagger::lexicon::is_ordinary_word;
use crate::protocol::{Category, Rule};

pub fn find(text: &Tokens, spans: &mut Vec<Span>) {
    for at in 0..text.len() {
        if let Some(start) = after_title(text, at).or_else(|| after_greeting(text, at))
            && !text.is(start, WordClass::Honorific | WordClass::Trait | WordClass::Greeting)
            && let Some(end) = value_bounds::name(text, start, CueStrength::Adjacent)
            && !(start..=end).any(|word| text.is(word, WordClass::Street) && !text[word].is_lower_case())
            && !(start..end).all(|word| is_ordinary_word(text[word].text))
        {
            // Without capitals, nothing but a listed word shows where a name ends.
            let end = if text[start].is_caseless() { end.min(start + 3) } else { end };
            spans.push(text.span(start..end, Category::Name, trust::CUE, Rule::Greeting));
        }
        if let Some(end) = text.skip(at, WordClass::Trait).filter(|_| is_said_of_someone(text, at)) {
            spans.push(text.span(at..end, Category::Sensitive, trust::CUE, Rule::InlineLabel));
        }
    }
}

/// After "I'm", "she is a" or "my son is".
fn is_said_of_someone(text: &Tokens, at: usize) -> bool {
    let reads = |end: usize, back: usize, words: &[&str]| words.iter().any(|word| text.before(end, back).reads(word));
    let end = at - usize::from(reads(at, 1, &["a", "an"]));
    let subject = 2 + usize::from(text.before(end, 2).is_glued_mark("'"));
    reads(end, 1, &["am", "is", "are", "m", "s", "re"])
        && (reads(end, subject, &["i", "we", "he", "she"]) || reads(end, subject + 1, &["my", "our"]))
}

fn after_title(text: &Tokens, at: usize) -> Option<usize> {
    let end = text.skip(at, WordClass::Honorific)?;
    let start = end + usize::from(text[end].is_mark(".:"));
    // "MS Word", "200 ms Timeout", "miss London", "Elm Dr Springfield".
    let is_relation = end > at + 1;
    let odd_case =
        text[at].is_lower_case() && start == end || (text[at].is_upper_case() && !text[start].is_upper_case());
    let is_measure = text.before(at, 1).has_digit() || text.before(at, 2).has_digit() && text.is(at, WordClass::Street);
    (is_relation || !(odd_case || is_measure)).then_some(start)
}

fn after_greeting(text: &Tokens, at: usize) -> Option<usize> {
    let mut start = text.skip(at, WordClass::Greeting)?;
    start += usize::from(text[start].is_mark(",:،"));
    let signs_off =
        ["regards", "sincerely", "faithfully", "truly"].iter().any(|word| text.before(start, 2).reads(word));
    while signs_off && text[start].class == TokenClass::Break && start < at + 7 {
        start += 1;
    }
    let shouts = text[start].is_upper_case() && text[start + 1].is_lower_case();
    (!shouts).then_some(start)
}
