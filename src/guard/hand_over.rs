//! The steps that only the user can take.

use super::keywords::WORDS;
use crate::detect::text::{Purpose, field_purpose};
use crate::page::{Entry, Facts, FieldKind, Form};
use crate::protocol::Category;

/// A CAPTCHA, which is the user's to solve.
pub fn is_captcha(facts: &Facts) -> bool {
    let identifiers = facts.field.as_ref().map(|field| field.identifiers.expose().to_lowercase()).unwrap_or_default();
    let address = facts.address.expose();
    let framed =
        ["/recaptcha/", "hcaptcha.com/", "challenges.cloudflare.com/"].iter().any(|part| address.contains(part));
    let named = facts.link.is_none() && facts.names.iter().any(|name| WORDS.captcha.occur_in(name.expose()));
    facts.in_captcha || framed || named || identifiers.contains("captcha")
}

/// What the user must fill in before the form can go.
pub fn missing_from_user(facts: &Facts, form: &Form) -> Option<&'static str> {
    let empty = |entry: &&Entry| entry.shown && entry.field.kind == FieldKind::Text && entry.field.value.is_empty();
    let captcha = |entry: &Entry| {
        WORDS.captcha.occur_in(entry.label.expose())
            || entry.field.identifiers.expose().to_lowercase().contains("captcha")
    };
    let asks_for_code = form.button.iter().any(|name| WORDS.requests_code.occur_in(name.expose()));
    let secret = |entry: &Entry| {
        let secret = field_purpose(&entry.field, entry.label.expose()) == Purpose::Personal(Category::Secret);
        secret && (entry.required || entry.field.autocomplete.expose() == "one-time-code")
    };
    if form.unsolved_captcha || facts.entries.iter().filter(empty).any(captcha) {
        Some("a CAPTCHA")
    } else {
        (!asks_for_code && facts.entries.iter().filter(empty).any(secret)).then_some("a password or a one-time code")
    }
}
