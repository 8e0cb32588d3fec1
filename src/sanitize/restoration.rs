//! Puts real values back in place of their placeholders.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::PlaceholderError;
use super::field_format::fit;
use super::placeholder::{self, PlaceholderToken};
use super::value_parts::letter_case;
use super::value_ref::ValueRef;
use super::vault::Vault;
use crate::page::{Field, FieldKind, Origin, Raw};
use crate::protocol::Category;

/// A text with its real values back in place.
#[derive(Clone, Debug)]
pub struct Restored {
    pub text: Raw,
    pub uses: Vec<PlaceholderUse>,
}

/// One placeholder in a restored text.
#[derive(Clone, Debug)]
pub struct PlaceholderUse {
    /// Without its part: `NAME_1`.
    pub placeholder: String,
    /// What was put in its place.
    pub value: Raw,
    /// Where it may be written without approval.
    pub origins: Vec<Origin>,
    pub from_profile: bool,
}

/// Where a restored text is going, which decides its spelling.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// The user's eyes. An unknown placeholder stays as it is.
    User,
    /// Values are percent-encoded.
    Url,
    Field {
        field: &'a Field,
        label: &'a str,
    },
}

impl Vault {
    /// Replaces placeholders and their parts in one pass. Refuses unknown ones and `[SECRET]`.
    pub fn restore(&self, text: &str, destination: Destination) -> Result<Restored, PlaceholderError> {
        let for_user = matches!(destination, Destination::User);
        if text.contains(placeholder::SECRET) && !for_user {
            return Err(PlaceholderError::SecretTyped);
        }
        let (mut restored, mut uses, mut start) = (String::new(), Vec::new(), 0);
        for token in placeholder::tokens(text) {
            let value = match self.resolve(&token) {
                Err(_) if for_user => continue,
                resolved => resolved?,
            };
            let (entry, written) = (&self.entries[value.entry], &text[token.range.clone()]);
            let real = match destination {
                // Whether a result fits a field would tell the planner about it before the user has been asked.
                Destination::Field { field, .. } if entry.category == Category::QueryResult => {
                    let takes_any_text = field.kind == FieldKind::Text && field.max_length.is_none();
                    takes_any_text.then(|| self.text_of(value).to_owned()).ok_or(PlaceholderError::ResultMisplaced)?
                }
                Destination::Field { field, label } if written == text.trim() => {
                    fit(entry, value.part, field, label).ok_or_else(|| PlaceholderError::TooLong(written.into()))?
                }
                _ => self.text_of(value).to_owned(),
            };
            let real = token.part.and_then(letter_case).map_or(real.clone(), |recase| recase(&real));
            restored.push_str(&placeholder::unescape_lookalikes(&text[start..token.range.start]));
            match destination {
                Destination::Url => restored.extend(utf8_percent_encode(&real, NON_ALPHANUMERIC)),
                _ => restored.push_str(&real),
            }
            start = token.range.end;
            let (origins, from_profile) = (entry.origins(value.part), !entry.owners.is_empty());
            uses.push(PlaceholderUse { placeholder: token.name.into(), value: real.into(), origins, from_profile });
        }
        restored.push_str(&placeholder::unescape_lookalikes(&text[start..]));
        Ok(Restored { text: restored.into(), uses })
    }

    /// The planner's words as the user is to read them.
    pub fn for_user(&self, text: &str) -> Raw {
        self.restore(text, Destination::User).map_or_else(|_| text.into(), |real| real.text)
    }

    pub(super) fn resolve(&self, token: &PlaceholderToken) -> Result<ValueRef, PlaceholderError> {
        let name = token.name;
        let entry = self.named(name).ok_or_else(|| PlaceholderError::Unknown(name.into()))?;
        if !self.entries[entry].category.has_placeholder() {
            return Err(PlaceholderError::BecameSecret(name.into()));
        }
        let part = token.part.filter(|part| letter_case(part).is_none()).map(|part| {
            let found = self.entries[entry].part(part).map(|(part, _)| part);
            found.ok_or_else(|| PlaceholderError::UnknownPart(format!("{name}.{part}").as_str().into()))
        });
        Ok(ValueRef { entry, part: part.transpose()? })
    }

    pub(super) fn text_of(&self, value: ValueRef) -> &str {
        let entry = &self.entries[value.entry];
        value.part.and_then(|part| entry.part(part)).map_or(entry.value.expose(), |(_, text)| text)
    }
}
