//! Email and UPI addresses, handles, and the addresses of devices.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::PatternMatch;
use crate::detect::text::tokens::{TokenClass, Tokens};
use crate::detect::text::trust;
use crate::detect::text::word_lists::{WordClass, WordClasses};
use crate::protocol::Category;

/// The most tokens on either side of an at sign.
const MOST_TOKENS: usize = 64;
/// Endings that make `logo@2x.png` a file.
const FILE_ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css"];

pub fn read(text: &Tokens, at: usize) -> Option<PatternMatch> {
    if text[at].class == TokenClass::Break {
        return None;
    }
    mailbox(text, at).or_else(|| device(text, at)).or_else(|| profile(text, at))
}

/// Whatever stands around an at sign, however that is spelled.
fn mailbox(text: &Tokens, at: usize) -> Option<PatternMatch> {
    let host = if text[at].text == "%40" { at + 1 } else { spelled(text, at, "@", "at")? };
    let tight = text[at].is_glued_mark("@") && text[host].glued;
    let (mut end, mut dots, mut disguised) = (text.joined(host, "-"), 0, false);
    while let Some(next) = spelled(text, end, ".", "dot").filter(|&next| text[next].is_alphanumeric() && dots < 8) {
        let written = text[end].is_mark(".");
        if written && (text[end].glued != text[next].glued || (tight && !text[end].glued)) {
            break;
        }
        (end, dots, disguised) = (text.joined(next, "-"), dots + 1, disguised || !written);
    }
    if end == host {
        return None;
    }
    let start = local_part(text, at, disguised);
    if start == at || (!text[at].glued && text[at].is_mark("@") && text[host].glued && dots == 0) {
        return handle(text, at);
    }
    let ending = &text[end - 1];
    if dots > 0 && ending.class == TokenClass::Word && !FILE_ENDINGS.contains(&ending.text) {
        let said_aloud = text[at].reads("at") && !disguised && !text.is(host, WordClass::MailHost);
        return PatternMatch::new(start..end, Category::Email, trust::PROVEN_SHAPE).filter(|_| !said_aloud);
    }
    let provider = tight
        && dots == 0
        && text[host].class == TokenClass::Word
        && !text.is(host, WordClass::Plain)
        && !text[end].is_glued_mark("/:");
    PatternMatch::new(start..end, Category::Upi, trust::SHAPE).filter(|_| provider)
}

/// The token after a mark that may be written as a word, with or without brackets: `@`, `[at]`, `at`.
fn spelled(text: &Tokens, at: usize, mark: &str, word: &str) -> Option<usize> {
    let is_it = |at: usize| text[at].is_mark(mark) || text[at].reads(word);
    if text[at].is_mark("[({<") && is_it(at + 1) && text[at + 2].is_mark("])}>") {
        Some(at + 3)
    } else {
        is_it(at).then_some(at + 1)
    }
}

fn local_part(text: &Tokens, sign: usize, disguised: bool) -> usize {
    let (mut start, mut at) = (sign, sign);
    while at > 0 && sign - at < MOST_TOKENS {
        let previous = &text[at - 1];
        let touches = at == sign || text[at].glued;
        // An address follows a word of another script without a space, and is no part of it.
        let same_script = at == sign || !(text[at].is_alphanumeric() && previous.is_caseless());
        if touches && same_script && (previous.is_alphanumeric() || previous.is_mark("._%+-'*•")) {
            at -= 1;
            start = if previous.is_alphanumeric() { at } else { start };
            continue;
        }
        let dot = [1, 3].into_iter().find(|&back| at > back && spelled(text, at - back, ".", "dot") == Some(at));
        match dot.filter(|&back| disguised && !text[at - back].is_mark(".") && text[at - back - 1].is_alphanumeric()) {
            Some(back) => (at, start) = (at - back - 1, at - back - 1),
            None => break,
        }
    }
    start
}

fn handle(text: &Tokens, sign: usize) -> Option<PatternMatch> {
    let (name, end) = (sign + 1, text.joined(sign + 1, "_.-"));
    let is_code = text.is(name, WordClass::Plain) && end == name + 1 || text[end].is_glued_mark("/(");
    let is_handle = text[sign].is_mark("@") && text[name].glued && text[name].text.starts_with(char::is_alphabetic);
    PatternMatch::new(name..end, Category::Username, trust::SHAPE).filter(|_| is_handle && !is_code)
}

/// The user's part of `linkedin.com/in/asha-rao`.
fn profile(text: &Tokens, at: usize) -> Option<PatternMatch> {
    if !(text.is(at, WordClass::ProfileSite) && text[at + 1].is_mark(".") && text[at + 3].is_glued_mark("/")) {
        return None;
    }
    let name = at + if text[at + 4].reads("in") && text[at + 5].is_mark("/") { 6 } else { 4 };
    let end = text.joined(name, "-_.");
    let is_page = !text[name].glued || end == name || (end == name + 1 && text.is(name, WordClasses::ANY));
    PatternMatch::new(name..end, Category::Username, trust::SHAPE).filter(|_| !is_page)
}

/// An IP or hardware address.
fn device(text: &Tokens, at: usize) -> Option<PatternMatch> {
    if !text[at].is_alphanumeric() || text[at].text.len() > 4 || !text[at + 1].is_glued_mark(".:-") {
        return None;
    }
    if text[at].class == TokenClass::Number && !text.continues(at, ".") {
        let end = text.joined(at, ".");
        if let Ok(address) = text.slice(at..end).parse::<Ipv4Addr>() {
            let nobodys = address.is_loopback() || matches!(address.octets()[0], 0 | 255);
            // "Chrome/120.0.0.0" and "4.2.1.3" are versions.
            let product = text.continues(at, "/") && text.before(at, 2).is_capitalised();
            let version = product || address.octets().iter().all(|&part| part < 10);
            return PatternMatch::new(at..end, Category::Ip, trust::LIKELY_SHAPE).filter(|_| !nobodys && !version);
        }
    }
    if !text[at].text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let is_pair = |part: &str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    for joiner in [":", "-"] {
        let after_group = text.continues(at, joiner) && is_pair(text.before(at, 2).text);
        let end = if after_group { at } else { text.joined(at, joiner) };
        let written = text.slice(at..end);
        if end - at == 11 && written.split(joiner).all(is_pair) && written.contains(char::is_alphabetic) {
            return PatternMatch::new(at..end, Category::Id, trust::SHAPE);
        }
        if end - at >= 5 && text.digits(at..end) > 0 && written.parse::<Ipv6Addr>().is_ok() {
            return PatternMatch::new(at..end, Category::Ip, trust::SHAPE);
        }
    }
    None
}
