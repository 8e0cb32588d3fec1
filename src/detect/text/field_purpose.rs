//! What a form field is for, on markup that seldom says so properly.

use super::label_kind::{Label, split_identifiers};
use super::tokens::{TokenClass, Tokens};
use super::word_lists::{self, WordClass, WordClasses};
use crate::page::{Field, FieldKind};
use crate::protocol::Category;

/// Of a label, hint or identifier, only so many characters are read.
const MOST_CHARACTERS: usize = 200;

/// What a field is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldPurpose {
    Search,
    /// `Secret` for passwords, one-time codes, PINs, CVVs and keys.
    Personal(Category),
    #[default]
    Other,
}

/// Judges a field by its type, `autocomplete`, identifiers, hint and label.
pub fn field_purpose(field: &Field, label: &str) -> FieldPurpose {
    let declared = field.autocomplete.expose().to_ascii_lowercase().split_whitespace().find_map(autocomplete_kind);
    let typed = type_kind(&field.input_type);
    let shown = [label, field.hint.expose()].map(|words| FieldHint::new(words, false));
    let coded = field.identifiers.expose().split_whitespace().take(4).map(|name| FieldHint::new(name, true));
    let clues: Vec<FieldHint> = shown.into_iter().chain(coded).collect();

    if field.kind == FieldKind::Text && is_secret(field, declared, &clues) {
        return FieldPurpose::Personal(Category::Secret);
    }
    let named = || {
        clues
            .iter()
            .filter_map(|clue| clue.label)
            .filter(|label| !(WordClasses::SECRETS | WordClass::Payment).has(label.kind))
    };
    let says_search = named().next().is_some_and(|label| label.kind == WordClass::Search)
        || clues.iter().any(|clue| clue.words == "q" && named().next().is_none());
    if field.kind == FieldKind::Text && (field.search || typed == Some(WordClass::Search) || says_search) {
        return FieldPurpose::Search;
    }
    // "Remember my email" and "Pay by card" name a category, yet the choice holds no value of it.
    let holds_value = |label: &Label| match field.kind {
        FieldKind::Text => true,
        FieldKind::Select => label.exact,
        FieldKind::Toggle | FieldKind::Slider | FieldKind::File => label.exact && label.kind == WordClass::Sensitive,
    };
    let specific = |label: &Label| label.kind != WordClass::Role && label.kind != WordClass::Public;
    // What the user sees outranks what the markup calls it, and a public label settles the matter.
    let labelled = (named().filter(holds_value).find(|label| label.exact && label.kind == WordClass::Public))
        .filter(|public| clues[0].label == Some(*public) && !named().any(|label| label.exact && specific(&label)))
        .or_else(|| named().filter(holds_value).filter(specific).min_by_key(|label| !label.exact))
        .or_else(|| named().find(holds_value));
    // Sites use `tel` for any number, to get the numeric keypad.
    let kind = (typed.filter(|&kind| kind == WordClass::Email))
        .or(declared.filter(|&kind| kind != WordClass::Username))
        .or(labelled.map(|label| label.kind))
        .or(declared)
        .or(typed);
    kind.and_then(WordClass::category).map_or(FieldPurpose::Other, FieldPurpose::Personal)
}

/// One thing that is said about a field.
struct FieldHint {
    words: String,
    label: Option<Label>,
}

impl FieldHint {
    fn new(said: &str, identifier: bool) -> Self {
        let mut words = split_identifiers(&said.chars().take(MOST_CHARACTERS).collect::<String>());
        if identifier {
            words = unglue(&words);
        }
        let text = Tokens::new(&words);
        let label = Label::among(&text, 0..text.len());
        Self { words, label }
    }

    fn kind(&self) -> Option<WordClass> {
        self.label.map(|label| label.kind)
    }

    fn mentions(&self, word: &str) -> bool {
        self.words.split(|c: char| !c.is_alphanumeric()).any(|own| own.eq_ignore_ascii_case(word))
    }
}

fn is_secret(field: &Field, declared: Option<WordClass>, clues: &[FieldHint]) -> bool {
    if field.concealed || field.input_type == "password" || declared.is_some_and(|kind| WordClasses::SECRETS.has(kind))
    {
        return true;
    }
    let named = |kind| clues.iter().any(|clue| clue.kind() == Some(kind));
    let mentioned = |word| clues.iter().any(|clue| clue.mentions(word));
    let at_most = |length| field.max_length.is_some_and(|most| (1..=length).contains(&most));
    if declared == Some(WordClass::Postcode) || named(WordClass::Postcode) {
        // A bare "PIN" is postal where anything else says so, but no postal PIN is shorter than six digits.
        let outspoken =
            |clue: &FieldHint| clue.kind().is_some_and(|kind| WordClasses::SECRETS.has(kind)) && !clue.mentions("pin");
        return clues.iter().any(outspoken) || (mentioned("pin") && at_most(5));
    }
    // A reset form's email field is often named after the form: `forgotPasswordEmail`.
    let plainly_other = field.input_type == "email"
        || clues[0].label.is_some_and(|label| {
            label.exact
                && matches!(label.kind, WordClass::Email | WordClass::Username | WordClass::Name | WordClass::Search)
        }) && !named(WordClass::Passcode);
    let says_secret = |clue: &FieldHint| clue.kind().is_some_and(|kind| WordClasses::SECRETS.has(kind));
    if !plainly_other && (clues.iter().any(says_secret) || clues[2..].iter().any(|name| name.mentions("pw"))) {
        return true;
    }
    let explained = |clue: &FieldHint| match clue.label {
        Some(label) if label.kind == WordClass::Public => {
            clue.mentions("code") || clue.mentions("captcha") || label.exact
        }
        Some(label) => label.exact && label.kind != WordClass::Role,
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
        let glued = token.class == TokenClass::Word && token.text.is_ascii() && !text.is(at, WordClasses::ANY);
        let word = token.text.to_ascii_lowercase();
        let mut start = 0;
        while glued && start < word.len() {
            let listed = |&end: &usize| {
                let (terms, _) = word_lists::look_up(&word[start..end]);
                let at_edge = start == 0 || end == word.len();
                let telling = ["otp", "pwd", "cvv", "cvc", "dob", "zip", "name"].contains(&&word[start..end]);
                terms.has(WordClasses::LABELS | WordClass::Thing) && (end - start >= 5 || (telling && at_edge))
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
fn autocomplete_kind(token: &str) -> Option<WordClass> {
    Some(match token {
        "current-password" | "new-password" => WordClass::Password,
        "one-time-code" | "cc-csc" => WordClass::Passcode,
        "name" | "given-name" | "additional-name" | "family-name" | "nickname" => WordClass::Name,
        "cc-name" | "cc-given-name" | "cc-additional-name" | "cc-family-name" => WordClass::Name,
        "username" => WordClass::Username,
        "email" => WordClass::Email,
        "tel" | "tel-national" | "tel-local" => WordClass::Phone,
        "street-address" | "address-line1" | "address-line2" | "address-line3" => WordClass::Address,
        "address-level2" | "address-level3" | "address-level4" => WordClass::Town,
        "postal-code" => WordClass::Postcode,
        "bday" | "bday-day" | "bday-month" | "bday-year" => WordClass::Dob,
        "cc-number" => WordClass::Card,
        "transaction-amount" => WordClass::Amount,
        "sex" => WordClass::Sensitive,
        _ => return None,
    })
}

fn type_kind(input_type: &str) -> Option<WordClass> {
    match input_type {
        "email" => Some(WordClass::Email),
        "tel" => Some(WordClass::Phone),
        "search" => Some(WordClass::Search),
        _ => None,
    }
}
