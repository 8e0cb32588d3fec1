//! API keys, tokens and private keys.

use super::PatternMatch;
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::protocol::Category;

/// How the issuers of keys begin them.
const PREFIXES: [&str; 34] = [
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xoxs-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "GOCSPX-",
    "hf_",
    "npm_",
    "pypi-",
    "SG.",
    "rzp_live_",
    "rzp_test_",
    "shpat_",
    "dop_v1_",
    "gsk_",
    "xai-",
    "hvs.",
    "eyJ",
];
const SHORTEST_KEY: usize = 20;
/// Enough for a key of 16,384 bits.
const LONGEST_BLOCK: usize = 4096;

pub fn read(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let end = match text[at].class {
        TokenClass::Word | TokenClass::Code => {
            issued(text, at).or_else(|| random(text, at)).or_else(|| block(text, at))?
        }
        TokenClass::Number => random(text, at)?,
        TokenClass::Mark => return url_password(text, at),
        TokenClass::Break => return None,
    };
    PatternMatch::new(at..end, Category::Secret, trust::KEY)
}

fn issued(text: &Tokens, at: usize) -> Option<usize> {
    let rest = &text.source[text[at].start..];
    let prefix = PREFIXES.iter().find(|prefix| rest.starts_with(*prefix))?;
    let end = text.joined(at, "_-.");
    let body = text.slice(at..end).get(prefix.len()..)?;
    // "sk-learn-compatible-estimators" is a slug.
    let wordy = (at..end).all(|part| text[part].class != TokenClass::Code && text[part].text.len() < 16);
    (prefix.len() + body.len() >= SHORTEST_KEY && !wordy).then_some(end)
}

/// A long run of both cases that spells nothing. Hexadecimal hashes and `camelCaseNames` are left alone.
fn random(text: &Tokens, at: usize) -> Option<usize> {
    if text.continues(at, "_-+") || (text[at].text.len() < SHORTEST_KEY && !text[at + 1].is_glued_mark("_-+")) {
        return None;
    }
    let mut end = text.joined(at, "_-+");
    let run = text.slice(at..end);
    let count = |class: fn(&u8) -> bool| run.bytes().filter(class).count();
    let (upper, lower) = (count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let spelled: usize = run.split(|c: char| !c.is_ascii_lowercase()).map(str::len).filter(|&run| run >= 3).sum();
    let unbroken = (at..end).any(|part| text[part].text.len() >= 12);
    let mixed = upper.min(lower) * 8 >= run.len() && spelled * 2 < run.len();
    if run.len() < SHORTEST_KEY || !run.is_ascii() || !unbroken || !mixed {
        return None;
    }
    for _ in 0..2 {
        end += usize::from(text[end].is_glued_mark("="));
    }
    Some(end)
}

/// A PEM private key, from `BEGIN` to the end of its body.
fn block(text: &Tokens, at: usize) -> Option<usize> {
    if text[at].text != "BEGIN" || !text.before(at, 1).is_mark("-") {
        return None;
    }
    let key = (at + 2..at + 5).find(|&word| text[word].text == "KEY" && text[word - 1].text == "PRIVATE")?;
    let body = (key..text.len().min(key + LONGEST_BLOCK)).take_while(|&next| !matches!(text[next].text, "END"));
    body.filter(|&next| text[next].is_alphanumeric() || text[next].is_mark("=")).last().map(|last| last + 1)
}

/// The password of `scheme://user:password@host`.
fn url_password(text: &Tokens, at: usize) -> Option<PatternMatch> {
    if !text.source[text[at].start..].starts_with("://") {
        return None;
    }
    let authority = (at + 3..at + 64).take_while(|&next| text[next].glued && !text[next].is_mark("/"));
    let sign = authority.filter(|&next| text[next].is_mark("@")).last()?;
    let colon = (at + 3..sign - 1).find(|&next| text[next].is_mark(":"))?;
    PatternMatch::new(colon + 1..sign, Category::Secret, trust::KEY)
}
