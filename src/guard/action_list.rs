//! One approval for several actions. They are rehearsed on a copy of the guard, so that the user sees all that they would
//! do. In its turn each is judged again, and asks anew unless it still is what the user saw.

use std::collections::HashMap;

use super::approval_reasons::{self, ApprovalReason};
use super::{FieldContent, Guard, GuardContext, Operation, PendingAction, Permit};
use crate::consent::{Approval, ApprovalKind, Consent, NeedsApproval};
use crate::language::tr;
use crate::page::{Examined, FormEntry, Handle, Raw, Rect};
use crate::protocol::{Action, Proposal};

/// An action that waits for the user's word, and those that are to follow it.
pub struct PendingList {
    rehearsal: Box<Guard>,
    first: Box<PendingAction>,
    rest: Vec<ListedAction>,
    writes: Vec<ExpectedWrite>,
}

/// What the user is shown of a later action, and what it must still be in its turn.
#[derive(Clone)]
pub struct ListedAction {
    action: Action,
    words: Raw,
    targets: Vec<(Handle, Rect)>,
    reasons: Vec<ApprovalReason>,
    values: Vec<(Raw, Raw)>,
    destination: Option<String>,
    elements: HashMap<Handle, ElementState>,
}

/// Where an element leads, and for one that would send something, each field's label, value and tick, hidden ones too.
type ElementState = (Raw, Vec<(Raw, Raw, Option<bool>)>);

/// A field as an earlier action of the list will leave it.
struct ExpectedWrite {
    label: Raw,
    identifiers: Raw,
    value: Option<Raw>,
    checked: Option<bool>,
}

impl Guard {
    /// `context` is the one in which `first` was judged.
    pub fn begin_list(&self, first: Box<PendingAction>, context: &GuardContext) -> PendingList {
        let mut rehearsal = Box::new(self.clone());
        rehearsal.grants.extend(first.reasons.grants.iter().cloned());
        rehearsal.sites.extend(first.reasons.sites.iter().cloned());
        rehearsal.typed.extend(first.reasons.typed.iter().cloned());
        rehearsal.tries = first.reasons.tries.clone().unwrap_or(rehearsal.tries);
        PendingList { rehearsal, writes: expected_writes(first.permit.operation(), context), first, rest: Vec::new() }
    }

    /// Gives the first action's permit.
    pub fn release_list(&mut self, consent: Consent<PendingList>) -> Permit {
        let PendingList { first, rest, .. } = consent.spend();
        self.approved = rest;
        self.remember(*first)
    }

    /// Whether this is the next action of an approved list, and has not changed. If it is another, the list lapses.
    pub(super) fn take_approval(&mut self, action: &Action, pending: &PendingAction, context: &GuardContext) -> bool {
        let is_next = self.approved.first().is_some_and(|listed| {
            let now = ListedAction::of(action, pending, context);
            (&listed.action, &listed.words, &listed.elements) == (&now.action, &now.words, &now.elements)
                && (&listed.values, &listed.destination) == (&now.values, &now.destination)
                && now.reasons.iter().all(|reason| listed.reasons.contains(reason))
        });
        self.approved.drain(..if is_next { 1 } else { self.approved.len() });
        is_next
    }
}

impl PendingList {
    /// Makes the fields round an element read as they will in its turn.
    pub fn foresee(&self, examined: &mut Examined) {
        for write in &self.writes {
            write.apply(&mut examined.info.entries);
        }
    }

    /// Says no to an action that cannot be judged yet. The approval ends before it.
    pub fn add(&mut self, proposal: &Proposal, context: &GuardContext) -> bool {
        let Ok(pending) = self.rehearsal.judge(proposal, context) else { return false };
        self.writes.extend(expected_writes(pending.permit.operation(), context));
        self.rest.push(ListedAction::of(&proposal.action, &pending, context));
        self.rehearsal.remember(pending);
        true
    }
}

impl ListedAction {
    fn of(action: &Action, pending: &PendingAction, context: &GuardContext) -> Self {
        let state = |examined: &Examined| {
            let entries = examined.info.entries.iter().filter(|_| pending.reasons.cover.is_some());
            let entries = entries.map(|entry| (entry.label.clone(), entry.field.value.clone(), entry.checked));
            (examined.handle, (examined.info.fingerprint.identity.clone(), entries.collect()))
        };
        Self {
            action: action.clone(),
            words: pending.action.clone(),
            targets: pending.targets.clone(),
            reasons: pending.reasons.reasons.clone(),
            values: pending.reasons.values.clone(),
            destination: pending.reasons.destination.clone(),
            elements: context.examined.values().map(state).collect(),
        }
    }
}

impl NeedsApproval for PendingList {
    fn approval(&self) -> Approval {
        let (first, rest) = (self.first.approval(), &self.rest);
        if rest.is_empty() {
            return first;
        }
        let steps = [(&self.first.action, &self.first.reasons.reasons)]
            .into_iter()
            .chain(rest.iter().map(|listed| (&listed.words, &listed.reasons)))
            .zip(1..)
            .map(|((words, reasons), n)| format!("{n}. {}", approval_reasons::statement(words.expose(), reasons)));
        let lines: Vec<_> = [tr!("approval-list", count = rest.len() + 1)].into_iter().chain(steps).collect();
        // A form's values repeat those that were written into it.
        let values = rest.iter().fold(first.values, |mut values, listed| {
            let earlier = values.len();
            for value in &listed.values {
                if !values[..earlier].contains(value) {
                    values.push(value.clone());
                }
            }
            values
        });
        let mut destinations = Vec::from_iter(first.destination);
        for destination in rest.iter().filter_map(|listed| listed.destination.as_ref()) {
            if !destinations.contains(destination) {
                destinations.push(destination.clone());
            }
        }
        Approval {
            kind: ApprovalKind::Action,
            reason: lines.join("\n").into(),
            values,
            destination: (!destinations.is_empty()).then(|| destinations.join(", ")),
            targets: first.targets.into_iter().chain(rest.iter().flat_map(|listed| listed.targets.clone())).collect(),
        }
    }
}

fn expected_writes(operation: &Operation, context: &GuardContext) -> Vec<ExpectedWrite> {
    let Operation::Write(writes) = operation else { return Vec::new() };
    let expected = writes.iter().filter_map(|write| {
        let info = &context.examined.values().find(|examined| examined.handle == write.permitted.handle)?.info;
        let (value, checked) = match &write.content {
            FieldContent::Text { text, .. } | FieldContent::Choice { text, .. } => (Some(text.clone()), None),
            FieldContent::Passage { held, range, text } => {
                let mut edited = held.expose().to_owned();
                edited.replace_range(range.clone().unwrap_or(edited.len()..edited.len()), text.expose());
                (Some(edited.into()), None)
            }
            FieldContent::Level(level) => (Some(level.to_string().into()), None),
            FieldContent::Checked(checked) => (None, Some(*checked)),
        };
        let identifiers = info.field.as_ref()?.identifiers.clone();
        Some(ExpectedWrite { label: info.name().into(), identifiers, value, checked })
    });
    expected.collect()
}

impl ExpectedWrite {
    fn apply(&self, entries: &mut [FormEntry]) {
        // A field's `name` comes first among its identifiers.
        let group = |identifiers: &Raw| identifiers.expose().split(' ').next().map(str::to_owned);
        for entry in entries {
            if entry.label == self.label && entry.field.identifiers == self.identifiers {
                entry.field.value = self.value.clone().unwrap_or_default();
                entry.checked = self.checked;
            } else if entry.field.input_type == "radio" && group(&entry.field.identifiers) == group(&self.identifiers) {
                entry.checked = Some(false);
            }
        }
    }
}
