//! Normalised text as words, numbers and marks, each with the listed phrases that start at it.
//!
//! Every rule looks a bounded number of tokens to either side, which keeps the whole scan linear.

use std::ops::{Index, Range};

use unicode_normalization::char::is_combining_mark;

use super::word_lists::{self, WordClass, WordClasses};
use crate::detect::Span;
use crate::protocol::{Category, Rule};

/// The most tokens in a listed phrase, joining marks included.
const PHRASE_TOKENS: usize = 9;
const LONGEST_WORD: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Word,
    Number,
    /// ASCII letters and digits together.
    Code,
    Mark,
    /// A line break, or beyond either end of the text.
    Break,
}

pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub class: TokenClass,
    /// No space stands between it and the token before.
    pub glued: bool,
    /// The token after each phrase, and its meaning. Shortest first.
    phrases: Vec<(usize, WordClasses)>,
}

static BEYOND: Token = Token { text: "", start: 0, class: TokenClass::Break, glued: false, phrases: Vec::new() };

impl Token<'_> {
    pub fn is_alphanumeric(&self) -> bool {
        matches!(self.class, TokenClass::Word | TokenClass::Number | TokenClass::Code)
    }

    pub fn has_digit(&self) -> bool {
        matches!(self.class, TokenClass::Number | TokenClass::Code)
    }

    pub fn is_number(&self, digits: std::ops::RangeInclusive<usize>) -> bool {
        self.class == TokenClass::Number && digits.contains(&self.text.len())
    }

    pub fn is_mark(&self, any: &str) -> bool {
        self.class == TokenClass::Mark && any.contains(self.text)
    }

    pub fn is_glued_mark(&self, any: &str) -> bool {
        self.glued && self.is_mark(any)
    }

    pub fn is_capitalised(&self) -> bool {
        self.class == TokenClass::Word && self.text.starts_with(char::is_uppercase)
    }

    pub fn is_lower_case(&self) -> bool {
        self.class == TokenClass::Word && self.text.starts_with(char::is_lowercase)
    }

    /// A word of a script without capitals.
    pub fn is_caseless(&self) -> bool {
        self.class == TokenClass::Word && !self.is_capitalised() && !self.is_lower_case()
    }

    pub fn is_upper_case(&self) -> bool {
        self.is_alphanumeric() && !self.is_caseless() && !self.text.contains(char::is_lowercase)
    }

    pub fn reads(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

pub struct Tokens<'a> {
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
}

/// Any index is valid, so that a rule can look around without minding the ends.
impl<'a> Index<usize> for Tokens<'a> {
    type Output = Token<'a>;

    fn index(&self, at: usize) -> &Token<'a> {
        self.tokens.get(at).unwrap_or(&BEYOND)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let (mut tokens, mut start, mut glued) = (Vec::new(), 0, false);
        while let Some(first) = source[start..].chars().next() {
            if first == ' ' {
                (start, glued) = (start + 1, false);
                continue;
            }
            let (text, class) = first_token(&source[start..], first);
            tokens.push(Token { text, start, class, glued: glued && class != TokenClass::Break, phrases: Vec::new() });
            (start, glued) = (start + text.len(), class != TokenClass::Break);
        }
        let mut key = String::new();
        for at in 0..tokens.len() {
            tokens[at].phrases = phrases_at(&tokens, at, &mut key);
        }
        Self { source, tokens }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The token `back` places before `at`.
    pub fn before(&self, at: usize, back: usize) -> &Token<'a> {
        &self[at.wrapping_sub(back)]
    }

    /// The end and the meaning of the longest phrase at `at` that has one of `terms`.
    pub fn phrase(&self, at: usize, terms: impl Into<WordClasses>) -> Option<(usize, WordClasses)> {
        let terms = terms.into();
        self[at].phrases.iter().rev().find(|(_, meaning)| meaning.has(terms)).copied()
    }

    pub fn skip(&self, at: usize, terms: impl Into<WordClasses>) -> Option<usize> {
        self.phrase(at, terms).map(|(end, _)| end)
    }

    pub fn is(&self, at: usize, terms: impl Into<WordClasses>) -> bool {
        self.phrase(at, terms).is_some()
    }

    /// The start of the longest phrase with one of `terms` that ends just before `end`.
    pub fn phrase_before(&self, end: usize, terms: impl Into<WordClasses>) -> Option<usize> {
        let terms = terms.into();
        (end.saturating_sub(PHRASE_TOKENS)..end)
            .find(|&at| self[at].phrases.iter().any(|&(after, meaning)| after == end && meaning.has(terms)))
    }

    /// Whether the token is a full stop that shortens a word, or sits inside one.
    pub fn is_inner_dot(&self, at: usize) -> bool {
        let (previous, next) = (self.before(at, 1), &self[at + 1]);
        let shortened = previous.class == TokenClass::Word
            && (previous.text.chars().count() <= 2
                || (previous.text.len() <= 4
                    && self.is(
                        at - 1,
                        WordClass::Honorific
                            | WordClass::Phone
                            | WordClass::Account
                            | WordClass::Unit
                            | WordClass::AddressPart,
                    )));
        self[at].is_glued_mark(".") && (shortened || (next.glued && next.is_alphanumeric()))
    }

    pub fn ends_sentence(&self, at: usize) -> bool {
        self[at].class == TokenClass::Break || (self[at].is_mark(".!?।۔") && !self.is_inner_dot(at))
    }

    /// The tokens of the same sentence before `at`, nearest first and `reach` at most.
    pub fn leading_to(&self, at: usize, reach: usize) -> impl Iterator<Item = usize> {
        (at.saturating_sub(reach)..at).rev().take_while(|&earlier| !self.ends_sentence(earlier))
    }

    /// The end of the run of words and digits at `at` that `joiners` hold together without a space.
    pub fn joined(&self, at: usize, joiners: &str) -> usize {
        const MOST: usize = 256;
        let inside = |token: &Token| token.is_alphanumeric() || token.is_mark(joiners);
        let run = (at..at + MOST).take_while(|&next| (next == at || self[next].glued) && inside(&self[next]));
        run.filter(|&next| self[next].is_alphanumeric()).last().map_or(at, |last| last + 1)
    }

    /// Whether the token carries on a run that `joiners` hold together.
    pub fn continues(&self, at: usize, joiners: &str) -> bool {
        self[at].glued && self.before(at, 1).is_glued_mark(joiners) && self.before(at, 2).is_alphanumeric()
    }

    /// The tokens that touch these bytes.
    pub fn covering(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.start + token.text.len() <= bytes.start);
        first..self.tokens.partition_point(|token| token.start < bytes.end)
    }

    /// The bytes of one or more tokens.
    pub fn bytes(&self, range: Range<usize>) -> Range<usize> {
        let last = &self[range.end - 1];
        self[range.start].start..last.start + last.text.len()
    }

    pub fn slice(&self, range: Range<usize>) -> &'a str {
        if range.is_empty() { "" } else { &self.source[self.bytes(range)] }
    }

    pub fn digits(&self, range: Range<usize>) -> usize {
        self.slice(range).bytes().filter(u8::is_ascii_digit).count()
    }

    pub fn span(&self, range: Range<usize>, category: Category, confidence: f32, rule: Rule) -> Span {
        Span::new(self.bytes(range), category, confidence, rule)
    }
}

fn first_token(rest: &str, first: char) -> (&str, TokenClass) {
    // Escapes, as logs and URLs have them, would otherwise be read as the start of the value after them.
    let escaped = |escape: &&str| rest.strip_prefix(escape).is_some_and(|next| !next.starts_with(char::is_lowercase));
    if !first.is_alphanumeric() {
        if let Some(escape) = ["\\n", "\\t"].into_iter().find(escaped).or(rest.starts_with("%40").then_some("%40")) {
            return (&rest[..escape.len()], TokenClass::Mark);
        }
        return (&rest[..first.len_utf8()], if first == '\n' { TokenClass::Break } else { TokenClass::Mark });
    }

    // Other scripts put no space between a word and the number or Latin code that it follows.
    let latin = |c: char| c < '\u{250}' || ('\u{1E00}'..'\u{1F00}').contains(&c);
    let inside = |c: char| if c.is_alphanumeric() && latin(c) { latin(first) } else { is_letter_part(c, latin(first)) };
    let text = &rest[..rest.find(|c| !inside(c)).unwrap_or(rest.len())];
    let class = match text.bytes().filter(u8::is_ascii_digit).count() {
        0 => TokenClass::Word,
        digits if digits == text.len() => TokenClass::Number,
        _ => return glued_label(text).map_or((text, TokenClass::Code), |label| (label, TokenClass::Word)),
    };
    (text, class)
}

/// The word at the start of "Rs500" or "DOB14". People and OCR both drop that space.
fn glued_label(code: &str) -> Option<&str> {
    let word = code.trim_end_matches(|c: char| c.is_ascii_digit());
    if code.len() == 13
        && code.starts_with("PAN")
        && code.get(8..12).is_some_and(|digits| digits.parse::<u16>().is_ok())
    {
        return Some(&code[..3]);
    }
    let labels = WordClass::Currency
        | WordClass::Phone
        | WordClass::Dob
        | WordClass::Aadhaar
        | WordClass::Account
        | WordClass::Passcode
        | WordClass::Postcode;
    let is_word = word == "Rs" || (3..12).contains(&word.len());
    (is_word && code.len() > word.len() + 1 && word_lists::look_up(&word.to_ascii_lowercase()).0.has(labels))
        .then_some(word)
}

fn is_letter_part(c: char, in_latin_word: bool) -> bool {
    !c.is_ascii() && (is_combining_mark(c) || (!in_latin_word && c.is_alphanumeric()))
}

fn phrases_at(tokens: &[Token], at: usize, key: &mut String) -> Vec<(usize, WordClasses)> {
    let mut phrases = Vec::new();
    if !matches!(tokens[at].class, TokenClass::Word | TokenClass::Code) {
        return phrases;
    }
    key.clear();
    for (index, token) in tokens.iter().enumerate().skip(at).take(PHRASE_TOKENS) {
        if token.text.len() > LONGEST_WORD || token.class == TokenClass::Break {
            break;
        }
        if token.is_glued_mark("-_.") {
            continue;
        }
        word_lists::push_key(key, token.text);
        let (terms, longer) = word_lists::look_up(key);
        if terms != WordClasses::NONE && token.is_alphanumeric() {
            phrases.push((index + 1, terms));
        }
        if !longer || token.is_mark("-_.") {
            break;
        }
    }
    phrases
}
