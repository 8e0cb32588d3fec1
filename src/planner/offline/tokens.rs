//! A goal cut into words, values and punctuation.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{self, listed};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#""[^"]*"|“[^”]*”|\B['‘`].+?['’`]\B"#;
    let abbreviation = r"(?i:no|mr|mrs|ms|dr|smt|rs)\.\B";
    // Punctuation inside a word belongs to it (10:30, 1,200, NAME_1.first), unless it leads to a placeholder.
    let word = r"[^\s,;:=.?!()]+(?:\.[^\s,;:=.?!()]+|[,:]\d+|://\S*[^\s,;.?!)])*";
    let list_marker = r"(?m:^\s*(?:\d+[.)]|[-*•])\s)";
    Regex::new(&format!(r"{list_marker}|({quoted})|({abbreviation}|{word})|[,;:=.?!\n]")).unwrap()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalTokenKind {
    Word,
    /// A placeholder, or a word with a digit.
    Value,
    Quoted,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct GoalToken<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub kind: GoalTokenKind,
}

impl GoalToken<'_> {
    pub fn is(&self, any: &str) -> bool {
        self.kind != GoalTokenKind::Quoted && listed(any, self.text)
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, GoalTokenKind::Value | GoalTokenKind::Quoted)
    }
}

pub fn tokens(goal: &str) -> Vec<GoalToken<'_>> {
    let mut tokens: Vec<GoalToken> = Vec::new();
    for found in TOKEN.captures_iter(goal) {
        let text = found.get_match().as_str();
        let owner = text.ends_with("'s") || text.ends_with("’s");
        let counts = tokens.last().is_some_and(|last| last.is("line step")) && text.len() == 1;
        tokens.push(match (found.get(1), found.get(2)) {
            (Some(_), _) => {
                let mut inner = text.chars();
                inner.next();
                inner.next_back();
                GoalToken { text: inner.as_str(), kind: GoalTokenKind::Quoted }
            }
            (_, Some(_)) if text.contains(|c: char| c.is_ascii_digit() || c == '@') && !owner && !counts => {
                GoalToken { text, kind: GoalTokenKind::Value }
            }
            (_, Some(_)) => GoalToken { text, kind: GoalTokenKind::Word },
            _ => GoalToken {
                text: if text.ends_with(char::is_whitespace) { "." } else { text },
                kind: GoalTokenKind::Mark,
            },
        });
    }
    tokens
}

pub fn joined(tokens: &[GoalToken]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.kind == GoalTokenKind::Mark { "" } else { " " }, token.text]);
    spaced.collect::<String>().trim().into()
}

/// The text to write for these tokens. A lone placeholder loses its currency sign or title.
pub fn written(tokens: &[GoalToken]) -> String {
    let text = joined(tokens);
    let bare: Vec<_> = tokens.iter().filter(|token| !token.is(ORNAMENTS)).collect();
    match bare[..] {
        [only] if only.kind == GoalTokenKind::Value => {
            let value = only.text.trim_start_matches(['₹', '$', '€', '£']);
            if words::category(value).is_some() || value.starts_with(|c: char| c.is_ascii_digit()) {
                value.into()
            } else {
                text
            }
        }
        _ => text,
    }
}

/// Words that stand beside a value and are no part of it.
pub const ORNAMENTS: &str = "mr mr. mrs mrs. ms ms. dr dr. shri smt smt. rs rs. inr rupees ₹ $";

/// The tokens that follow any run of these words at the start.
pub fn after<'t, 'a>(tokens: &'t [GoalToken<'a>], any: &str) -> &'t [GoalToken<'a>] {
    &tokens[tokens.iter().take_while(|token| token.is(any)).count()..]
}
