//! Sets of phrases, matched on whole words whatever their case and punctuation.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::text::Normalised;
use super::text::tokens::Tokens;
use super::text::word_lists::push_key;

#[derive(Default)]
pub struct PhraseSet {
    keys: HashSet<Box<str>>,
    most_words: usize,
}

impl<'a> FromIterator<&'a str> for PhraseSet {
    fn from_iter<T: IntoIterator<Item = &'a str>>(phrases: T) -> Self {
        let (mut set, mut key) = (Self::default(), String::new());
        for phrase in phrases {
            let phrase = Normalised::new(phrase).text;
            let words = phrase.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
            key.clear();
            let count = words.filter(|word| !word.is_empty()).map(|word| push_word(&mut key, word)).count();
            set.most_words = set.most_words.max(count);
            set.keys.insert(key.as_str().into());
        }
        set
    }
}

impl PhraseSet {
    /// The end of the longest phrase that starts at `at`.
    pub fn at(&self, text: &Tokens, mut at: usize) -> Option<usize> {
        let (mut key, mut end) = (String::new(), None);
        for _ in 0..self.most_words {
            if !text[at].is_alphanumeric() {
                break;
            }
            push_word(&mut key, text[at].text);
            at += 1;
            end = self.keys.contains(key.as_str()).then_some(at).or(end);
            at += usize::from(text[at].is_glued_mark("-/'.") || text[at].is_mark("-/"));
        }
        end
    }
}

fn push_word(key: &mut String, word: &str) {
    push_key(key, word);
    key.push(' ');
}
