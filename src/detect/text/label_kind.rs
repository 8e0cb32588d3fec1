//! What a label says that its value is.

use std::ops::Range;

use super::Normalised;
use super::tokens::{TokenClass, Tokens};
use super::word_lists::{WordClass, WordClasses};

/// Anything longer is prose.
const MOST_TOKENS: usize = 32;
const MOST_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub kind: WordClass,
    /// Every word that led to the kind is a listed one: "Father's name", but not "Forgot password".
    pub exact: bool,
}

impl Label {
    /// Reads a label, or an identifier such as `txtUserPwd2`.
    pub fn read(label: &str) -> Option<Self> {
        if label.len() > MOST_BYTES {
            return None;
        }
        let words = split_identifiers(label);
        let text = Tokens::new(&words);
        if text.len() > MOST_TOKENS { None } else { Self::among(&text, 0..text.len()) }
    }

    /// The first part of a label that names a kind decides: "mobile number linked with Aadhaar" is a phone.
    pub fn among(text: &Tokens, range: Range<usize>) -> Option<Self> {
        let parts = parts(text, range);
        let strong = parts.iter().position(|part| part.kind.is_some());
        let at = strong.or_else(|| parts.iter().position(|part| part.owner.is_some()))?;
        let of_a_thing = parts.get(at + 1).is_some_and(|next| next.follows_of && next.owner == Some(WordClass::Thing));
        let kind = match (parts[at].kind, parts[at].owner) {
            (Some(WordClass::Name | WordClass::Address), _) if of_a_thing => WordClass::Public,
            (Some(kind), _) => kind,
            (None, Some(WordClass::Role)) => WordClass::Role,
            (None, _) => WordClass::Public,
        };
        Some(Self { kind, exact: parts[..=at].iter().all(|part| !part.unknown) })
    }
}

/// The words of a label between two dividers. Its last noun says what it is: "card holder name" is a name.
#[derive(Default)]
struct LabelSegment {
    kind: Option<WordClass>,
    /// `Role` or `Thing`, whichever came last and has not been used up.
    owner: Option<WordClass>,
    unknown: bool,
    follows_of: bool,
}

impl LabelSegment {
    fn add(&mut self, terms: WordClasses) {
        if self.kind.is_some_and(|kind| WordClasses::SECRETS.has(kind)) {
            // Nothing after a secret's label makes it less secret.
            self.unknown |= !terms.has(WordClasses::SECRETS | WordClass::Numbering | WordClass::Filler);
        } else if terms.has(WordClass::Numbering) {
            self.kind = match (self.kind, self.owner.take()) {
                (Some(WordClass::Public), _) | (_, Some(WordClass::Thing)) => Some(WordClass::Public),
                (None | Some(WordClass::Amount | WordClass::Payment), Some(_)) => Some(WordClass::Id),
                (Some(WordClass::Amount | WordClass::Payment), None) => Some(WordClass::Public),
                (None, None) => {
                    self.unknown |= terms.has(WordClass::Id);
                    terms.kind()
                }
                (kind, _) => kind,
            };
        } else if let Some(kind) = terms.kind().filter(|&kind| kind != WordClass::Role) {
            let of_a_thing =
                self.owner.take() == Some(WordClass::Thing) && matches!(kind, WordClass::Name | WordClass::Address);
            // "Email address" in a language that lists the two words apart.
            let same = matches!(
                (self.kind, kind),
                (Some(WordClass::Email | WordClass::Ip | WordClass::Upi), WordClass::Address)
            ) || matches!(
                (self.kind, kind),
                (Some(WordClass::Id | WordClass::Passport), WordClass::Card)
                    | (Some(WordClass::Amount), WordClass::Payment)
            );
            if !same {
                self.kind = Some(if of_a_thing { WordClass::Public } else { kind });
            }
        } else if terms.has(WordClass::Role) {
            self.owner = Some(WordClass::Role);
        } else if terms.has(WordClass::Thing) {
            (self.kind, self.owner) = (None, Some(WordClass::Thing));
        } else {
            self.unknown |= !terms.has(WordClass::Filler | WordClass::Enter | WordClass::Mine | WordClass::Theirs);
        }
    }
}

fn parts(text: &Tokens, range: Range<usize>) -> Vec<LabelSegment> {
    let (mut parts, mut part, mut at) = (Vec::new(), LabelSegment::default(), range.start);
    while at < range.end {
        let token = &text[at];
        let (end, terms) = text.phrase(at, WordClasses::ANY).unwrap_or((at + 1, WordClasses::NONE));
        let dash = token.is_mark("-") && !token.glued;
        if terms.has(WordClass::Divider) || dash || token.is_mark("(),/|:;") || text.ends_sentence(at) {
            let follows_of = ["of", "de", "du", "del", "di", "do", "da", "des"].iter().any(|of| token.reads(of));
            parts.push(std::mem::replace(&mut part, LabelSegment { follows_of, ..LabelSegment::default() }));
        } else if matches!(token.class, TokenClass::Word | TokenClass::Code) {
            part.add(terms);
        }
        at = end;
    }
    parts.push(part);
    parts
}

/// Normalises a label, and puts spaces where its identifiers join words: `billingPIN2` reads "billing PIN 2".
pub fn split_identifiers(label: &str) -> String {
    let letters: Vec<char> = Normalised::new(label).text.chars().collect();
    let mut words = String::with_capacity(label.len() + 8);
    for (at, &c) in letters.iter().enumerate() {
        let previous = at.checked_sub(1).map_or(' ', |at| letters[at]);
        let before_lower = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let hump = c.is_uppercase() && (previous.is_lowercase() || (previous.is_uppercase() && before_lower));
        if hump || (previous.is_alphabetic() && c.is_ascii_digit()) {
            words.push(' ');
        }
        words.push(if c == '_' { ' ' } else { c });
    }
    words
}

/// Whether these tokens are nothing but labels and interface words, such as "Edit profile" or "Not provided".
pub fn is_interface_text(text: &Tokens, range: Range<usize>) -> bool {
    let interface = WordClasses::LABELS
        | WordClass::Plain
        | WordClass::Stop
        | WordClass::Filler
        | WordClass::Thing
        | WordClass::Numbering;
    let mut at = range.start;
    while at < range.end {
        match text.skip(at, interface | WordClass::Change | WordClass::Enter) {
            Some(end) => at = end,
            None if text[at].is_alphanumeric() => return false,
            None => at += 1,
        }
    }
    true
}

/// Whether the words just before `at` say that a number there is nobody's: "Order no. ", "version ", "ISBN: ".
pub fn is_announced_as_public(text: &Tokens, at: usize) -> bool {
    let mut end = at;
    for _ in 0..5 {
        if text.phrase_before(end, WordClasses::PERSONAL).is_some_and(|start| !text.is(start, WordClass::Numbering)) {
            return false;
        }
        if text.phrase_before(end, WordClass::Public | WordClass::Thing).is_some() {
            return true;
        }
        match text.phrase_before(end, WordClass::Numbering | WordClass::Link) {
            Some(start) => end = start,
            None if text.before(end, 1).is_mark(":#-./_=\"") && !text.ends_sentence(end - 1) => end -= 1,
            None => return false,
        }
    }
    false
}
