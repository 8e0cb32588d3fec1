//! The steps that only the user can take.

use super::keywords::WORDS;
use crate::detect::text::{FieldPurpose, field_purpose};
use crate::language::tr;
use crate::page::{ElementInfo, FieldKind, Form, FormEntry};
use crate::protocol::Category;

/// A step that only the user can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandOver {
    #[error("{}", tr!("hand-over-captcha"))]
    Captcha,
    #[error("{}", tr!("hand-over-form-captcha"))]
    FormCaptcha,
    #[error("{}", tr!("hand-over-form-secret"))]
    FormSecret,
}

/// A CAPTCHA, which is the user's to solve.
pub fn is_captcha(info: &ElementInfo) -> bool {
    let identifiers = info.field.as_ref().map(|field| field.identifiers.expose().to_lowercase()).unwrap_or_default();
    let address = info.address.expose();
    let framed =
        ["/recaptcha/", "hcaptcha.com/", "challenges.cloudflare.com/"].iter().any(|part| address.contains(part));
    let named = info.link.is_none() && info.names.iter().any(|name| WORDS.captcha.occur_in(name.expose()));
    info.in_captcha || framed || named || identifiers.contains("captcha")
}

/// A secret's or a card number's field, or a CAPTCHA.
pub fn is_for_the_user(info: &ElementInfo) -> bool {
    is_secret_field(info) || is_captcha(info)
}

pub fn is_secret_field(info: &ElementInfo) -> bool {
    info.field.as_ref().filter(|field| field.kind == FieldKind::Text).is_some_and(|field| {
        let purpose = field_purpose(field, info.name());
        field.concealed || matches!(purpose, FieldPurpose::Personal(Category::Secret | Category::Card))
    })
}

/// What the user must fill in before the form can go.
pub fn missing_from_user(info: &ElementInfo, form: &Form) -> Option<HandOver> {
    let empty = |entry: &&FormEntry| entry.shown && entry.field.kind == FieldKind::Text && entry.field.value.is_empty();
    let captcha = |entry: &FormEntry| {
        WORDS.captcha.occur_in(entry.label.expose())
            || entry.field.identifiers.expose().to_lowercase().contains("captcha")
    };
    let asks_for_code = form.button.iter().any(|name| WORDS.requests_code.occur_in(name.expose()));
    let secret = |entry: &FormEntry| {
        let secret = field_purpose(&entry.field, entry.label.expose()) == FieldPurpose::Personal(Category::Secret);
        secret && (entry.required || entry.field.autocomplete.expose() == "one-time-code")
    };
    if form.unsolved_captcha || info.entries.iter().filter(empty).any(captcha) {
        Some(HandOver::FormCaptcha)
    } else {
        (!asks_for_code && info.entries.iter().filter(empty).any(secret)).then_some(HandOver::FormSecret)
    }
}
