//! The catalogue as JSON, so that `assets/ui/translations.js` needs no parser for Fluent.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use serde::Serialize;

use super::{CATALOGUES, Language};

/// A message is a list of these.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum MessagePart {
    Text(&'static str),
    /// By a number or a plural category. The default stands under `other`.
    Choice {
        by: &'static str,
        variants: BTreeMap<&'static str, Vec<MessagePart>>,
    },
    Argument {
        argument: &'static str,
    },
}

impl Language {
    /// By their ids. A message that the language lacks comes in English.
    pub fn patterns(self) -> BTreeMap<&'static str, Vec<MessagePart>> {
        Self::ENGLISH.own_patterns().chain(self.own_patterns()).filter_map(|(id, parts)| Some((id, parts?))).collect()
    }

    /// `None` for a message that uses more of Fluent than text, arguments and choices by an argument.
    pub(super) fn own_patterns(self) -> impl Iterator<Item = (&'static str, Option<Vec<MessagePart>>)> {
        CATALOGUES[self.0].resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some((message.id.name, message.value.as_ref().and_then(parts))),
            _ => None,
        })
    }
}

fn parts(pattern: &Pattern<&'static str>) -> Option<Vec<MessagePart>> {
    let part = |element: &PatternElement<&'static str>| match element {
        PatternElement::TextElement { value } => Some(MessagePart::Text(value)),
        PatternElement::Placeable { expression: Expression::Inline(InlineExpression::VariableReference { id }) } => {
            Some(MessagePart::Argument { argument: id.name })
        }
        PatternElement::Placeable {
            expression: Expression::Select { selector: InlineExpression::VariableReference { id }, variants },
        } => {
            let variants = variants.iter().map(|variant| {
                let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
                Some((if variant.default { "other" } else { key }, parts(&variant.value)?))
            });
            Some(MessagePart::Choice { by: id.name, variants: variants.collect::<Option<_>>()? })
        }
        PatternElement::Placeable { .. } => None,
    };
    pattern.elements.iter().map(part).collect()
}
