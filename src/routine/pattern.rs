//! Compares a step's words with a page's, whatever their case, spacing and punctuation.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::template::{Piece, pieces};

/// Gives a variable's value, or a part of it.
pub type Values<'a> = &'a dyn Fn(&str, Option<&str>) -> Option<String>;

pub struct Word {
    pub folded: String,
    pub range: Range<usize>,
}

/// A text of signs alone, such as "+", is one word.
pub fn words(text: &str) -> Vec<Word> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter);
    let mut found: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    found.extend(Some(text.trim()).filter(|signs| found.is_empty() && !signs.is_empty()));
    let word = |word: &str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        Word { folded: word.nfkc().collect::<String>().to_lowercase(), range: start..start + word.len() }
    };
    found.into_iter().map(word).collect()
}

/// "E-mail *" and "email" have the same.
pub fn name_key(name: &str) -> String {
    words(name).into_iter().map(|word| word.folded).collect()
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    Anything,
    /// A variable that has no value yet.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Pattern(Vec<Token>);

impl Pattern {
    pub fn new(template: &str, values: Values) -> Self {
        let (mut runs, mut gaps) = (vec![String::new()], Vec::new());
        for piece in pieces(template) {
            let text = match piece {
                Piece::Text(text) => Ok(text.into()),
                Piece::Variable { name, part } => values(name, part).ok_or(Token::Unknown),
                Piece::Anything => Err(Token::Anything),
            };
            match text {
                Ok(text) => *runs.last_mut().expect("there is a first") += &text,
                Err(gap) => {
                    gaps.push(gap);
                    runs.push(String::new());
                }
            }
        }
        let mut tokens = Vec::new();
        for (at, run) in runs.iter().enumerate() {
            if gaps.is_empty() || run.contains(char::is_alphanumeric) {
                tokens.extend(words(run).into_iter().map(|word| Token::Word(word.folded)));
            }
            tokens.extend(gaps.get(at).cloned());
        }
        Self(tokens)
    }

    /// Never where a variable has no value.
    pub fn matches(&self, text: &str) -> bool {
        matches(&self.0, &words(text))
    }

    /// What stands in the place of the one variable that has no value.
    pub fn capture<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (place, words) = (self.0.iter().position(|token| *token == Token::Unknown)?, words(text));
        let (before, after) = (&self.0[..place], &self.0[place + 1..]);
        let first = (0..words.len()).find(|&first| matches(before, &words[..first]))?;
        let is_whole = |end: usize| {
            let is_open_ended = after.first() == Some(&Token::Anything) && end < words.len();
            !is_open_ended || text[words[end - 1].range.end..words[end].range.start].contains(' ')
        };
        let end = (first + 1..=words.len()).find(|&end| is_whole(end) && matches(after, &words[end..]))?;
        // Its signs go with it, as in "-₹40" and "12%".
        let from = if first == 0 { 0 } else { words[first - 1].range.end };
        let to = words.get(end).map_or(text.len(), |word| word.range.start);
        let lead = text[from..words[first].range.start].rsplit([' ', ':', '#', '“', '"', '\'', '(']).next()?;
        let tail = text[words[end - 1].range.end..to].starts_with('%');
        Some(&text[words[first].range.start - lead.len()..words[end - 1].range.end + usize::from(tail)])
    }
}

fn matches(tokens: &[Token], words: &[Word]) -> bool {
    // For each count of words, whether the tokens so far can take up just so many.
    let mut reached = vec![false; words.len() + 1];
    reached[0] = true;
    for token in tokens {
        match token {
            Token::Word(wanted) => {
                (0..words.len()).rev().for_each(|at| reached[at + 1] = reached[at] && words[at].folded == *wanted);
                reached[0] = false;
            }
            Token::Anything => (0..words.len()).for_each(|at| reached[at + 1] |= reached[at]),
            Token::Unknown => return false,
        }
    }
    reached[words.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(template: &str) -> Pattern {
        Pattern::new(template, &|name, _| (name == "Name").then(|| "Ram Kumar".into()))
    }

    #[test]
    fn whole_words_are_compared() {
        for (template, text, expected) in [
            ("Full name", " FULL  NAME: *", true),
            ("Full name", "Full name of nominee", false),
            ("Edit {Name}", "Edit “ram kumar”", true),
            ("{Name}", "Ram Kumar Singh", false),
            ("Pay {*} now", "Pay ₹1,200.50 now", true),
            ("Pay {*}", "Repay ₹5", false),
            ("+", "+", true),
            ("+", "-", false),
            ("", "", true),
            ("पूरा नाम", "पूरा नाम *", true),
            ("Edit {Other}", "Edit this", false),
        ] {
            assert_eq!(pattern(template).matches(text), expected, "{template} on {text}");
        }
    }

    #[test]
    fn a_value_is_read_from_between_the_words_round_it() {
        for (template, text, expected) in [
            (
                "Your reference is {Wanted}. Keep it {*}",
                "Your reference is ACK-00/12. Keep it safe.",
                Some("ACK-00/12"),
            ),
            ("Balance: {Wanted}", "Balance: -₹1,200.50", Some("-₹1,200.50")),
            ("No. {Wanted} {*}", "No. A-12 of 3 May", Some("A-12")),
            ("{Wanted}", "7.5%", Some("7.5%")),
            ("Balance: {Wanted}", "Balance:", None),
            ("Balance: {Wanted}", "Due: 40", None),
        ] {
            assert_eq!(pattern(template).capture(text), expected, "{text}");
        }
    }
}
