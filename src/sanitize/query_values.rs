//! The values that go into a query for its placeholders, and the placeholder of what comes out.
//!
//! A query may hold any literal, so whatever depends on its result could test any guess. A result is therefore never
//! looked for in other text, and no answer to the planner depends on it.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::PlaceholderError;
use super::comparable::Comparable;
use super::placeholder::{self, PlaceholderToken};
use super::value_ref::ValueRef;
use super::vault::{Vault, VaultEntry};
use crate::page::Raw;
use crate::protocol::Category;

/// The planner's SQL with a parameter for each placeholder, so that no value is ever read as SQL.
pub struct BoundSql {
    pub sql: String,
    /// The value of `?1` comes first.
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, PartialEq)]
pub enum Parameter {
    Number(Decimal),
    Date(NaiveDate),
    Text(Raw),
}

pub fn names_a_result(text: &str) -> bool {
    placeholder::tokens(text).any(|token| token.name.starts_with("RESULT_"))
}

/// The text, cut before and after each string in single quotes.
fn pieces(sql: &str) -> impl Iterator<Item = &str> {
    let mut rest = sql;
    std::iter::from_fn(move || {
        let mut end = rest.find('\'').unwrap_or(rest.len());
        // Two quotes in a row are one quote of the string.
        while rest.starts_with('\'') && rest[end..].starts_with('\'') {
            end = rest[end + 1..].find('\'').map_or(rest.len(), |close| end + close + 2);
        }
        let piece;
        (piece, rest) = rest.split_at(end);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

impl Vault {
    pub fn bind_sql(&self, written: &str) -> Result<BoundSql, PlaceholderError> {
        let mut bound = BoundSql { sql: String::new(), parameters: Vec::new() };
        for piece in pieces(written) {
            let whole = placeholder::lone_token(piece.trim_matches('\''));
            let in_string = piece.starts_with('\'') && whole.is_none();
            let piece = if whole.is_some() { piece.trim_matches('\'') } else { piece };
            let (mut rewritten, mut start) = (String::new(), 0);
            for token in placeholder::tokens(piece) {
                bound.parameters.push(self.parameter(&token, in_string)?);
                let number = bound.parameters.len();
                rewritten += &piece[start..token.range.start];
                rewritten += &if in_string { format!("' || ?{number} || '") } else { format!(" ?{number} ") };
                start = token.range.end;
            }
            rewritten += &piece[start..];
            bound.sql += &if in_string && start > 0 { format!("({rewritten})") } else { rewritten };
        }
        Ok(bound)
    }

    fn parameter(&self, token: &PlaceholderToken, as_text: bool) -> Result<Parameter, PlaceholderError> {
        let value = self.resolve(token)?;
        let (entry, text) = (&self.entries[value.entry], self.text_of(value));
        let category = if entry.category == Category::QueryResult { Category::Text } else { entry.category };
        // A long run of digits is a reference, which a table holds as text.
        let is_reference = text.bytes().all(|byte| byte.is_ascii_digit())
            && (text.len() >= 10 || text.len() > 1 && text.starts_with('0'));
        Ok(match (entry.date, Comparable::of(text, Some(category))) {
            _ if as_text || is_reference || value.part.is_some() => Parameter::Text(text.into()),
            (Some(date), _) | (_, Comparable::Date(date)) => Parameter::Date(date),
            (_, Comparable::Number(number)) => Parameter::Number(number),
            _ => Parameter::Text(text.into()),
        })
    }

    /// Each result gets a new placeholder, even if it equals another value. No origin has a claim to it.
    pub fn add_result(&mut self, text: &Raw) -> String {
        self.entries.push(VaultEntry::new(text.expose(), Category::QueryResult, ""));
        self.name(ValueRef { entry: self.entries.len() - 1, part: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Origin;

    #[test]
    fn a_value_becomes_a_parameter_inside_a_string_or_outside_one() {
        let mut vault = Vault::default();
        vault.learn(&"Tara D'Souza".into(), Category::Name, "", &Origin::default());
        vault.learn(&"₹5,000.50".into(), Category::Amount, "", &Origin::default());
        let bound =
            vault.bind_sql("select 'it''s' where c2 like '%NAME_1%' and c3 > AMOUNT_1 or c3 = 'AMOUNT_1'").unwrap();
        assert_eq!(bound.sql, "select 'it''s' where c2 like ('%' || ?1 || '%') and c3 >  ?2  or c3 =  ?3 ");
        let amount = || Parameter::Number("5000.5".parse().unwrap());
        assert_eq!(bound.parameters, [Parameter::Text("Tara D'Souza".into()), amount(), amount()]);
        assert!(vault.bind_sql("select NAME_2").is_err() && vault.bind_sql("select 'open NAME_1").is_ok());
    }
}
