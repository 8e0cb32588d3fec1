//! Values that their own shape gives away.

mod api_keys;
pub mod dates;
mod identifiers;
pub mod money;
mod network;
mod numbers;
pub mod postal_address;

use std::ops::Range;

use super::tokens::Tokens;
use super::trust;
use crate::detect::Span;
use crate::protocol::{Category, Rule};

/// A value, in tokens.
pub struct PatternMatch {
    pub tokens: Range<usize>,
    pub category: Category,
    pub confidence: f32,
}

impl PatternMatch {
    fn new(tokens: Range<usize>, category: Category, confidence: f32) -> Option<Self> {
        Some(Self { tokens, category, confidence })
    }
}

/// Where `public`, a label has said that the text is an order number or the like, and weak shapes do not count.
pub fn find(text: &Tokens, public: bool, spans: &mut Vec<Span>) {
    let readers = [
        network::read,
        api_keys::read,
        identifiers::read,
        identifiers::read_masked,
        numbers::read,
        money::read_transaction,
        postal_address::read,
    ];
    for read in readers {
        let mut at = 0;
        while at < text.len() {
            let Some(PatternMatch { tokens, category, confidence }) = read(text, at) else {
                at += 1;
                continue;
            };
            at = tokens.end.max(at + 1);
            let weak = confidence <= trust::LIKELY_SHAPE;
            if !(weak && (public || super::label_kind::is_announced_as_public(text, tokens.start))) {
                spans.push(text.span(tokens, category, confidence, Rule::Shape));
            }
        }
    }
}
