//! Values that their label names as personal. They are hidden whole, whatever they look like.

use super::PlacedText;
use super::unknown_words::is_unknown;
use super::word_lists::WordList;
use crate::detect::Span;
use crate::detect::tagger::lexicon::is_in_public_name;
use crate::detect::text::label_kind::{Label, is_interface_text};
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::word_lists::WordClass;
use crate::protocol::{Category, Rule};

const MOST_LABEL_TOKENS: usize = 8;
/// A longer text under a name's or a place's label is a sentence.
const MOST_NAME_TOKENS: usize = 8;

/// The category that a label names on a person's own page.
pub fn kind_of(label: &Tokens) -> Option<Category> {
    let first_part = (0..label.len()).find(|&at| label[at].is_mark("(/&,")).unwrap_or(label.len());
    let last_word = (0..first_part).rfind(|&at| label[at].is_alphanumeric())? + 1;
    if WordList::SensitiveLabel.before(label, last_word).is_some() || WordList::SensitiveLabel.is_all(label) {
        return Some(Category::Sensitive);
    }
    if WordList::BirthplaceLabel.is_all(label) {
        return Some(Category::Text);
    }
    if WordList::PlaceLabel.is_all(label) {
        return Some(Category::Address);
    }
    let listed = Label::read(label.source).filter(|label| label.exact || label.kind != WordClass::Role);
    let kind = listed.filter(|label| label.kind != WordClass::Payment).and_then(|label| label.kind.category());
    kind.or_else(|| WordList::NameLabel.is_all(label).then_some(Category::Name))
}

/// Whether a text reads as the name of a value, in words that any site might use.
pub fn is_label(text: &Tokens) -> bool {
    let plain = |at: usize| !text[at].has_digit() && !is_unknown(text, at);
    text.len() <= MOST_LABEL_TOKENS
        && (0..text.len()).all(plain)
        && (Label::read(text.source).is_some()
            || [WordList::SensitiveLabel, WordList::RecordHead, WordList::PeriodLabel]
                .iter()
                .any(|list| list.is_in(text))
            || [WordList::NameLabel, WordList::PlaceLabel, WordList::BirthplaceLabel, WordList::SerialLabel]
                .iter()
                .any(|list| list.is_all(text)))
}

/// The colon of "Label: value".
pub fn colon(text: &Tokens) -> Option<usize> {
    let colon = (1..=MOST_LABEL_TOKENS).find(|&at| text[at].is_mark(":"))?;
    (0..colon).all(|at| !text[at].has_digit()).then_some(colon)
}

impl PlacedText<'_> {
    pub fn labelled_value(&self) -> Option<Span> {
        let text = self.text;
        let inline = colon(text).and_then(|colon| Some((colon + 1, kind_of(&Tokens::new(text.slice(0..colon)))?)));
        let beside = self.kind.filter(|_| !self.place.part.is_wording()).map(|kind| (0, kind));
        let (from, kind) = inline.or(beside)?;
        // The next label of the line ends the value.
        let next =
            (from..text.len()).find(|&at| inline.is_some() && (text[at].is_mark("|;·•") || text.ends_sentence(at)));
        let start = (from..next.unwrap_or(text.len())).find(|&at| text[at].is_alphanumeric())?;
        let end =
            (start..next.unwrap_or(text.len())).rfind(|&at| text[at].is_alphanumeric() || text[at].is_mark("+)"))? + 1;

        let is_word = |at: usize| text[at].class == TokenClass::Word && !text.is(at, WordClass::Month);
        let category = match kind {
            _ if !(start..end).any(is_word) || is_interface_text(text, start..end) => return None,
            Category::Sensitive | Category::Text => kind,
            _ if (start..end).all(|at| !is_word(at) || is_in_public_name(text, at)) => return None,
            // "To" and "From" also stand by places and firms, so the tagger is left to say that it is a name.
            Category::Name | Category::Address | Category::Username if end - start <= MOST_NAME_TOKENS => {
                Category::Text
            }
            _ => return None,
        };
        Some(self.span(start..end, category, if inline.is_some() { Rule::InlineLabel } else { Rule::NearbyLabel }))
    }
}
