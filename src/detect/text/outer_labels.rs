//! Labels that stand outside a text: its row and column headers, and whatever is beside or above it.

use super::label_kind::{Label, is_interface_text};
use super::tokens::{TokenClass, Tokens};
use super::value_bounds::CueStrength;
use super::word_lists::WordClass;
use super::{LabelRelation, inline_labels, trust};
use crate::detect::Span;
use crate::protocol::Rule;

/// A longer text is prose, whatever stands by it.
const MOST_TOKENS: usize = 80;

pub fn judge(tie: LabelRelation, label: &str) -> Option<(LabelRelation, Label)> {
    // A colon binds as firmly as markup does.
    let tie = if tie == LabelRelation::Beside && label.trim_end().ends_with(':') { LabelRelation::Bound } else { tie };
    Some((tie, Label::read(label)?))
}

pub fn find(text: &Tokens, labels: &[(LabelRelation, Label)], spans: &mut Vec<Span>) {
    let is_blood_group = text.len() == 2 && text[1].is_mark("+-");
    if text.len() > MOST_TOKENS || (is_interface_text(text, 0..text.len()) && !is_blood_group) {
        return;
    }
    // What is merely above counts for nothing once a nearer label has spoken.
    let settled =
        labels.iter().any(|(tie, label)| *tie != LabelRelation::Above && label.exact && label.kind != WordClass::Role);
    for &(tie, label) in labels.iter().filter(|(tie, _)| *tie != LabelRelation::Above || !settled) {
        let is_price = matches!(label.kind, WordClass::Amount | WordClass::Payment)
            && labels.iter().any(|(other, label)| {
                *other == LabelRelation::Bound && tie != LabelRelation::Bound && label.kind == WordClass::Public
            });
        if !is_price {
            read(text, tie, label, spans);
        }
    }
}

fn read(text: &Tokens, tie: LabelRelation, label: Label, spans: &mut Vec<Span>) {
    let Some(category) = label.kind.category() else { return };
    let certain = tie == LabelRelation::Bound && label.exact;
    let wordy = matches!(
        label.kind,
        WordClass::Name
            | WordClass::Role
            | WordClass::Sensitive
            | WordClass::Address
            | WordClass::Username
            | WordClass::Password
    );
    let lead = match tie {
        LabelRelation::Bound if label.exact || label.kind == WordClass::Name => CueStrength::Stated,
        LabelRelation::Beside if label.exact => CueStrength::Stated,
        LabelRelation::Above
            if label.exact
                && !matches!(
                    label.kind,
                    WordClass::Name | WordClass::Role | WordClass::Password | WordClass::Amount
                ) =>
        {
            CueStrength::Stated
        }
        _ if label.exact || tie == LabelRelation::Bound => CueStrength::Adjacent,
        _ if wordy => return,
        _ => CueStrength::Near,
    };
    // In a menu or a row of filters, "Login" stands by "Pricing" and "Author" by "Milestone".
    let is_item = text.len() == 1 && text[0].is_capitalised() && !text[0].text.chars().skip(1).any(char::is_uppercase);
    if tie != LabelRelation::Bound
        && is_item
        && matches!(label.kind, WordClass::Role | WordClass::Username | WordClass::Password)
    {
        return;
    }
    let mut found = Vec::new();
    let end = inline_labels::take(text, label.kind, 0, lead, &mut found);
    let last = (0..text.len()).rfind(|&at| text[at].is_alphanumeric()).map_or(0, |at| at + 1);
    let fills =
        end.is_some_and(|end| end >= last || !text[end].is_alphanumeric() || is_interface_text(text, end..last));
    let takes_all = match label.kind {
        // Markup has said what the cell holds, so an address or a diagnosis is all of it.
        WordClass::Address => {
            certain && end.is_some()
                || certain && last > 1 && !text.source.contains(['@', ':']) && text[0].class == TokenClass::Word
        }
        WordClass::Sensitive => certain && end.is_some(),
        // "Rao, Asha" and "Asha RAO d/o Mohan".
        WordClass::Name => {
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
