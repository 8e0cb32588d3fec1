//! What a form field is for, on markup that seldom says so properly.

use super::label_kind::{Label, split_identifiers};
use super::tokens::{Class, Tokens};
use super::word_lists::{self, Term, Terms};
use crate::page::{Field, FieldKind};
use crate::protocol::Category;

/// Of a label, hint or identifier, only so many characters are read.
const MOST_CHARACTERS: usize = 200;

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Search,
    /// `Secret` for passwords, one-time codes, PINs, CVVs and keys.
    Personal(Category),
    Other,
}

/// Judges a field by its type, `autocomplete`, identifiers, hint and label.
pub fn field_purpose(field: &Field, label: &str) -> Purpose {
    let declared = field.autocomplete.expose().to_ascii_lowercase().split_whitespace().find_map(autocomplete_kind);
    let typed = type_kind(&field.input_type);
    let shown = [label, field.hint.expose()].map(|words| Clue::new(words, false));
    let coded = field.identifiers.expose().split_whitespace().take(4).map(|name| Clue::new(name, true));
    let clues: Vec<Clue> = shown.into_iter().chain(coded).collect();

    if field.kind == FieldKind::Text && is_secret(field, declared, &clues) {
        return Purpose::Personal(Category::Secret);
    }
    let named =
        || clues.iter().filter_map(|clue| clue.label).filter(|label| !(Terms::SECRETS | Term::Payment).has(label.kind));
    let says_search = named().next().is_some_and(|label| label.kind == Term::Search)
        || clues.iter().any(|clue| clue.words == "q" && named().next().is_none());
    if field.kind == FieldKind::Text && (field.search || typed == Some(Term::Search) || says_search) {
        return Purpose::Search;
    }
    // "Remember my email" and "Pay by card" name a category, yet the choice holds no value of it.
    let holds_value = |label: &Label| match field.kind {
        FieldKind::Text => true,
        FieldKind::Select => label.exact,
        FieldKind::Toggle | FieldKind::Slider | FieldKind::File => label.exact && label.kind == Term::Sensitive,
    };
    let specific = |label: &Label| label.kind != Term::Role && label.kind != Term::Public;
    // What the user sees outranks what the markup calls it, and a public label settles the matter.
    let labelled = (named().filter(holds_value).find(|label| label.exact && label.kind == Term::Public))
        .filter(|public| clues[0].label == Some(*public) && !named().any(|label| label.exact && specific(&label)))
        .or_else(|| named().filter(holds_value).filter(specific).min_by_key(|label| !label.exact))
        .or_else(|| named().find(holds_value));
    // Sites use `tel` for any number, to get the numeric keypad.
    let kind = (typed.filter(|&kind| kind == Term::Email))
        .or(declared.filter(|&kind| kind != Term::Username))
        .or(labelled.map(|label| label.kind))
        .or(declared)
        .or(typed);
    kind.and_then(Term::category).map_or(Purpose::Other, Purpose::Personal)
}

/// One thing that is said about a field.
struct Clue {
    words: String,
    label: Option<Label>,
}

impl Clue {
    fn new(said: &str, identifier: bool) -> Self {
        let mut words = split_identifiers(&said.chars().take(MOST_CHARACTERS).collect::<String>());
        if identifier {
            words = unglue(&words);
        }
        let text = Tokens::new(&words);
        let label = Label::among(&text, 0..text.len());
        Self { words, label }
    }

    fn kind(&self) -> Option<Term> {
        self.label.map(|label| label.kind)
    }

    fn mentions(&self, word: &str) -> bool {
        self.words.split(|c: char| !c.is_alphanumeric()).any(|own| own.eq_ignore_ascii_case(word))
    }
}

fn is_secret(field: &Field, declared: Option<Term>, clues: &[Clue]) -> bool {
    if field.concealed || field.input_type == "password" || declared.is_some_and(|kind| Terms::SECRETS.has(kind)) {
        return true;
    }
    let named = |kind| clues.iter().any(|clue| clue.kind() == Some(kind));
    let mentioned = |word| clues.iter().any(|clue| clue.mentions(word));
    let at_most = |length| field.max_length.is_some_and(|most| (1..=length).contains(&most));
    if declared == Some(Term::Postcode) || named(Term::Postcode) {
        // A bare "PIN" is postal where anything else says so, but no postal PIN is shorter than six digits.
        let outspoken = |clue: &Clue| clue.kind().is_some_and(|kind| Terms::SECRETS.has(kind)) && !clue.mentions("pin");
        return clues.iter().any(outspoken) || (mentioned("pin") && at_most(5));
    }
    // A reset form's email field is often named after the form: `forgotPasswordEmail`.
    let plainly_other = field.input_type == "email"
        || clues[0].label.is_some_and(|label| {
            label.exact && matches!(label.kind, Term::Email | Term::Username | Term::Name | Term::Search)
        }) && !named(Term::Passcode);
    let says_secret = |clue: &Clue| clue.kind().is_some_and(|kind| Terms::SECRETS.has(kind));
    if !plainly_other && (clues.iter().any(says_secret) || clues[2..].iter().any(|name| name.mentions("pw"))) {
        return true;
    }
    let explained = |clue: &Clue| match clue.label {
        Some(label) if label.kind == Term::Public => clue.mentions("code") || clue.mentions("captcha") || label.exact,
        Some(label) => label.exact && label.kind != Term::Role,
        None => false,
    };
    // A box for one digit, or a bare "code", is a one-time code until something says otherwise.
    let suspicious = at_most(1) || mentioned("code") || clues[2..].iter().any(|name| name.mentions("pass"));
    suspicious && declared.is_none() && is_one_line(field) && !clues.iter().any(explained)
}

fn is_one_line(field: &Field) -> bool {
    matches!(field.input_type.as_str(), "" | "text" | "tel" | "number")
}

/// Sets listed words apart where an identifier runs them together: `billingpostcode`, `loginotp`.
fn unglue(identifier: &str) -> String {
    let text = Tokens::new(identifier);
    let mut words = String::new();
    for at in 0..text.len() {
        let token = &text[at];
        let glued = token.class == Class::Word && token.text.is_ascii() && !text.is(at, Terms::ANY);
        let word = token.text.to_ascii_lowercase();
        let mut start = 0;
        while glued && start < word.len() {
            let listed = |&end: &usize| {
                let (terms, _) = word_lists::look_up(&word[start..end]);
                let at_edge = start == 0 || end == word.len();
                let telling = ["otp", "pwd", "cvv", "cvc", "dob", "zip", "name"].contains(&&word[start..end]);
                terms.has(Terms::LABELS | Term::Thing) && (end - start >= 5 || (telling && at_edge))
            };
            match (start + 3..=word.len().min(start + 24)).rev().find(listed) {
                Some(end) => {
                    words.extend([" ", &word[start..end], " "]);
                    start = end;
                }
                None => {
                    words.push_str(&word[start..=start]);
                    start += 1;
                }
            }
        }
        // Punctuation in an identifier only joins its words.
        words.push_str(if glued || !token.is_alphanumeric() { "" } else { token.text });
        words.push(' ');
    }
    words.trim().to_owned()
}

/// The HTML standard's autofill field names.
fn autocomplete_kind(token: &str) -> Option<Term> {
    Some(match token {
        "current-password" | "new-password" => Term::Password,
        "one-time-code" | "cc-csc" => Term::Passcode,
        "name" | "given-name" | "additional-name" | "family-name" | "nickname" => Term::Name,
        "cc-name" | "cc-given-name" | "cc-additional-name" | "cc-family-name" => Term::Name,
        "username" => Term::Username,
        "email" => Term::Email,
        "tel" | "tel-national" | "tel-local" => Term::Phone,
        "street-address" | "address-line1" | "address-line2" | "address-line3" => Term::Address,
        "address-level2" | "address-level3" | "address-level4" => Term::Town,
        "postal-code" => Term::Postcode,
        "bday" | "bday-day" | "bday-month" | "bday-year" => Term::Dob,
        "cc-number" => Term::Card,
        "transaction-amount" => Term::Amount,
        "sex" => Term::Sensitive,
        _ => return None,
    })
}

fn type_kind(input_type: &str) -> Option<Term> {
    match input_type {
        "email" => Some(Term::Email),
        "tel" => Some(Term::Phone),
        "search" => Some(Term::Search),
        _ => None,
    }
}
