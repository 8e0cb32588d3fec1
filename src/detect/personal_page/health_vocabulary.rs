//! Conditions, medicines and traits, by the lists in `models/vocabulary/`.

use std::sync::LazyLock;

use super::PlacedText;
use super::unknown_words::is_unknown;
use super::word_lists::WordList;
use crate::detect::Span;
use crate::detect::phrase_set::PhraseSet;
use crate::detect::text::label_kind::is_interface_text;
use crate::detect::text::tokens::Tokens;
use crate::detect::text::word_lists::WordClass;
use crate::protocol::{Category, Rule};

static TERMS: LazyLock<PhraseSet> = LazyLock::new(|| {
    let lists = [
        include_str!("../../../models/vocabulary/conditions.txt"),
        include_str!("../../../models/vocabulary/medicines.txt"),
        include_str!("../../../models/vocabulary/traits.txt"),
    ];
    lists.into_iter().flat_map(str::lines).collect()
});

/// Builds the table, which the first personal page would otherwise wait for.
pub fn load() {
    LazyLock::force(&TERMS);
}

impl PlacedText<'_> {
    /// Each term, with the words around it that say more of it: "acute kidney injury", "Tab. Telma AM".
    pub fn terms(&self) -> Vec<Span> {
        let text = self.text;
        let (mut spans, mut at, mut earliest) = (Vec::new(), 0, 0);
        while at < text.len() {
            let Some(mut end) = self.term_at(at) else {
                at += 1;
                continue;
            };
            let mut start = at;
            loop {
                let joint = start - usize::from(text.before(start, 1).is_glued_mark("-"));
                let word = WordList::Qualifier.before(text, joint).filter(|&word| text[word].text.len() > 1);
                match word.or_else(|| is_unknown(text, joint.wrapping_sub(1)).then(|| joint - 1)) {
                    Some(word) if word >= earliest && !self.is_chat_word(word) => start = word,
                    _ => break,
                }
            }
            loop {
                let next = end + usize::from(text[end].is_glued_mark("-") && text[end + 1].glued);
                let is_article = text[next].text.len() == 1 && text[next].is_lower_case();
                let word = WordList::Qualifier.at(text, next).filter(|_| !is_article).or_else(|| self.term_at(next));
                match word.or_else(|| (is_unknown(text, next) && !self.is_chat_word(next)).then_some(next + 1)) {
                    Some(after) => end = after,
                    None => break,
                }
            }
            if !(WordList::Institution.at(text, end).is_some() && text[end].is_capitalised()) {
                spans.push(self.span(start..end, Category::Sensitive, Rule::Vocabulary));
            }
            (at, earliest) = (end, end);
        }
        spans
    }

    fn term_at(&self, at: usize) -> Option<usize> {
        let text = self.text;
        let end = TERMS.at(text, at).max(text.skip(at, WordClass::Trait)).max(blood_group(text, at))?;
        let is_label = is_interface_text(text, at..end) || WordList::SensitiveLabel.at(text, at) == Some(end);
        // "INR" is a test of the blood too.
        (!is_label && text.skip(at, WordClass::Currency) != Some(end)).then_some(end)
    }

    /// Hinglish is in no dictionary, and its words are short.
    fn is_chat_word(&self, at: usize) -> bool {
        self.text[at].is_lower_case() && is_unknown(self.text, at) && self.text[at].text.len() < 7
    }
}

/// The end of "B+ve" or "AB negative". A bare "A+" is as often a grade.
fn blood_group(text: &Tokens, at: usize) -> Option<usize> {
    let is_signed = text[at + 1].is_mark("+-−") && text[at + 2].reads("ve");
    let is_spelt = text[at + 1].reads("positive") || text[at + 1].reads("negative");
    let is_group = matches!(text[at].text, "A" | "B" | "AB" | "O");
    (is_group && (is_signed || (is_spelt && text[at].text != "A"))).then_some(at + 2 + usize::from(is_signed))
}
