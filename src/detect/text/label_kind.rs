//! What a label says that its value is.

use std::ops::Range;

use super::Normalised;
use super::tokens::{Class, Tokens};
use super::word_lists::{Term, Terms};

/// Anything longer is prose.
const MOST_TOKENS: usize = 32;
const MOST_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub kind: Term,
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
        let of_a_thing = parts.get(at + 1).is_some_and(|next| next.follows_of && next.owner == Some(Term::Thing));
        let kind = match (parts[at].kind, parts[at].owner) {
            (Some(Term::Name | Term::Address), _) if of_a_thing => Term::Public,
            (Some(kind), _) => kind,
            (None, Some(Term::Role)) => Term::Role,
            (None, _) => Term::Public,
        };
        Some(Self { kind, exact: parts[..=at].iter().all(|part| !part.unknown) })
    }
}

/// The words of a label between two dividers. Its last noun says what it is: "card holder name" is a name.
#[derive(Default)]
struct Part {
    kind: Option<Term>,
    /// `Role` or `Thing`, whichever came last and has not been used up.
    owner: Option<Term>,
    unknown: bool,
    follows_of: bool,
}

impl Part {
    fn add(&mut self, terms: Terms) {
        if self.kind.is_some_and(|kind| Terms::SECRETS.has(kind)) {
            // Nothing after a secret's label makes it less secret.
            self.unknown |= !terms.has(Terms::SECRETS | Term::Numbering | Term::Filler);
        } else if terms.has(Term::Numbering) {
            self.kind = match (self.kind, self.owner.take()) {
                (Some(Term::Public), _) | (_, Some(Term::Thing)) => Some(Term::Public),
                (None | Some(Term::Amount | Term::Payment), Some(_)) => Some(Term::Id),
                (Some(Term::Amount | Term::Payment), None) => Some(Term::Public),
                (None, None) => {
                    self.unknown |= terms.has(Term::Id);
                    terms.kind()
                }
                (kind, _) => kind,
            };
        } else if let Some(kind) = terms.kind().filter(|&kind| kind != Term::Role) {
            let of_a_thing = self.owner.take() == Some(Term::Thing) && matches!(kind, Term::Name | Term::Address);
            // "Email address" in a language that lists the two words apart.
            let same = matches!((self.kind, kind), (Some(Term::Email | Term::Ip | Term::Upi), Term::Address))
                || matches!(
                    (self.kind, kind),
                    (Some(Term::Id | Term::Passport), Term::Card) | (Some(Term::Amount), Term::Payment)
                );
            if !same {
                self.kind = Some(if of_a_thing { Term::Public } else { kind });
            }
        } else if terms.has(Term::Role) {
            self.owner = Some(Term::Role);
        } else if terms.has(Term::Thing) {
            (self.kind, self.owner) = (None, Some(Term::Thing));
        } else {
            self.unknown |= !terms.has(Term::Filler | Term::Enter | Term::Mine | Term::Theirs);
        }
    }
}

fn parts(text: &Tokens, range: Range<usize>) -> Vec<Part> {
    let (mut parts, mut part, mut at) = (Vec::new(), Part::default(), range.start);
    while at < range.end {
        let token = &text[at];
        let (end, terms) = text.phrase(at, Terms::ANY).unwrap_or((at + 1, Terms::NONE));
        let dash = token.is_mark("-") && !token.glued;
        if terms.has(Term::Divider) || dash || token.is_mark("(),/|:;") || text.ends_sentence(at) {
            let follows_of = ["of", "de", "du", "del", "di", "do", "da", "des"].iter().any(|of| token.reads(of));
            parts.push(std::mem::replace(&mut part, Part { follows_of, ..Part::default() }));
        } else if matches!(token.class, Class::Word | Class::Code) {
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
    let interface = Terms::LABELS | Term::Plain | Term::Stop | Term::Filler | Term::Thing | Term::Numbering;
    let mut at = range.start;
    while at < range.end {
        match text.skip(at, interface | Term::Change | Term::Enter) {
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
        if text.phrase_before(end, Terms::PERSONAL).is_some_and(|start| !text.is(start, Term::Numbering)) {
            return false;
        }
        if text.phrase_before(end, Term::Public | Term::Thing).is_some() {
            return true;
        }
        match text.phrase_before(end, Term::Numbering | Term::Link) {
            Some(start) => end = start,
            None if text.before(end, 1).is_mark(":#-./_=\"") && !text.ends_sentence(end - 1) => end -= 1,
            None => return false,
        }
    }
    false
}
