//! Labels that stand outside a text: its row and column headers, and whatever is beside or above it.

use super::label_kind::{Label, is_interface_text};
use super::tokens::{Class, Tokens};
use super::value_bounds::Lead;
use super::word_lists::Term;
use super::{Tie, inline_labels, trust};
use crate::detect::Span;
use crate::protocol::Rule;

/// A longer text is prose, whatever stands by it.
const MOST_TOKENS: usize = 80;

pub fn judge(tie: Tie, label: &str) -> Option<(Tie, Label)> {
    // A colon binds as firmly as markup does.
    let tie = if tie == Tie::Beside && label.trim_end().ends_with(':') { Tie::Bound } else { tie };
    Some((tie, Label::read(label)?))
}

pub fn find(text: &Tokens, labels: &[(Tie, Label)], spans: &mut Vec<Span>) {
    let is_blood_group = text.len() == 2 && text[1].is_mark("+-");
    if text.len() > MOST_TOKENS || (is_interface_text(text, 0..text.len()) && !is_blood_group) {
        return;
    }
    // What is merely above counts for nothing once a nearer label has spoken.
    let settled = labels.iter().any(|(tie, label)| *tie != Tie::Above && label.exact && label.kind != Term::Role);
    for &(tie, label) in labels.iter().filter(|(tie, _)| *tie != Tie::Above || !settled) {
        let is_price = matches!(label.kind, Term::Amount | Term::Payment)
            && labels
                .iter()
                .any(|(other, label)| *other == Tie::Bound && tie != Tie::Bound && label.kind == Term::Public);
        if !is_price {
            read(text, tie, label, spans);
        }
    }
}

fn read(text: &Tokens, tie: Tie, label: Label, spans: &mut Vec<Span>) {
    let Some(category) = label.kind.category() else { return };
    let certain = tie == Tie::Bound && label.exact;
    let wordy = matches!(
        label.kind,
        Term::Name | Term::Role | Term::Sensitive | Term::Address | Term::Username | Term::Password
    );
    let lead = match tie {
        Tie::Bound if label.exact || label.kind == Term::Name => Lead::Stated,
        Tie::Beside if label.exact => Lead::Stated,
        Tie::Above if label.exact && !matches!(label.kind, Term::Name | Term::Role | Term::Password | Term::Amount) => {
            Lead::Stated
        }
        _ if label.exact || tie == Tie::Bound => Lead::Adjacent,
        _ if wordy => return,
        _ => Lead::Near,
    };
    // In a menu or a row of filters, "Login" stands by "Pricing" and "Author" by "Milestone".
    let is_item = text.len() == 1 && text[0].is_capitalised() && !text[0].text.chars().skip(1).any(char::is_uppercase);
    if tie != Tie::Bound && is_item && matches!(label.kind, Term::Role | Term::Username | Term::Password) {
        return;
    }
    let mut found = Vec::new();
    let end = inline_labels::take(text, label.kind, 0, lead, &mut found);
    let last = (0..text.len()).rfind(|&at| text[at].is_alphanumeric()).map_or(0, |at| at + 1);
    let fills =
        end.is_some_and(|end| end >= last || !text[end].is_alphanumeric() || is_interface_text(text, end..last));
    let takes_all = match label.kind {
        // Markup has said what the cell holds, so an address or a diagnosis is all of it.
        Term::Address => {
            certain && end.is_some()
                || certain && last > 1 && !text.source.contains(['@', ':']) && text[0].class == Class::Word
        }
        Term::Sensitive => certain && end.is_some(),
        // "Rao, Asha" and "Asha RAO d/o Mohan".
        Term::Name => {
            certain
                && end.is_some()
                && !text[0].is_lower_case()
                && text.digits(0..last) == 0
                && last <= 8
                && text[end.unwrap_or(0)].is_mark(",")
        }
        _ => false,
    };
    if takes_all {
        let first = usize::from(text[0].is_mark("\""));
        spans.push(text.span(first..last.max(end.unwrap_or(0)), category, trust::LABEL, Rule::NearbyLabel));
    } else if end.is_some() && (fills || certain || !wordy) {
        spans.extend(found.into_iter().map(|span| Span { rule: Rule::NearbyLabel, ..span }));
    }
}
