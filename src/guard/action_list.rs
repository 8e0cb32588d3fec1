//! One approval for several actions. They are rehearsed on a copy of the guard, so that the user sees all that they would
//! do. In its turn each is judged again, and asks anew unless it still is what the user saw.

use std::collections::HashMap;

use super::approval_reasons::{self, ApprovalReason};
use super::page_messages::shown_errors;
use super::{FieldContent, Guard, GuardContext, Operation, PendingAction, Permit};
use crate::consent::{AndTheRest, Approval, ApprovalKind, Consent, NeedsApproval};
use crate::language::tr;
use crate::page::{Examined, FieldKind, FormEntry, Handle, Origin, Raw, Rect};
use crate::protocol::{Action, Proposal};
use crate::sanitize::{ElementTarget, Targets};

/// An action that waits for the user's word, and those that are to follow it.
pub struct PendingList {
    rehearsal: Box<Guard>,
    first: Box<PendingAction>,
    rest: Vec<ListedAction>,
    writes: Vec<ExpectedWrite>,
    warning: Option<Raw>,
    /// The listed text fields whose names no other has.
    fields: Vec<(Raw, Handle)>,
    /// Absent where there is nothing left to allow.
    harmless_rest: Option<HarmlessRest>,
}

/// Once a site is given some of a person's details, it may be given these too: each one's placeholder, label and value.
#[derive(Default)]
struct HarmlessRest {
    details: Vec<(String, Raw, Raw)>,
    origin: Origin,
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
        let fresh = context.examined.values().flat_map(|examined| &examined.info.entries);
        let mut problems = fresh.filter(|entry| !entry.field.problem.is_empty());
        let problem =
            problems.next().map(|entry| format!("{}: {}", entry.label.expose(), entry.field.problem.expose()));
        PendingList {
            rehearsal,
            writes: expected_writes(first.permit.operation(), context),
            warning: problem.map(Raw::from).or_else(|| shown_errors(context.targets).into_iter().next()),
            fields: if context.file.is_some() { Vec::new() } else { correctable_fields(context.targets) },
            harmless_rest: self.harmless_rest(&first, context),
            first,
            rest: Vec::new(),
        }
    }

    fn harmless_rest(&self, first: &PendingAction, context: &GuardContext) -> Option<HarmlessRest> {
        let is_of_page = |(_, origin): &&(String, Origin)| origin.matches(context.origin);
        let given: Vec<_> = first.reasons.grants.iter().filter(is_of_page).map(|(name, _)| name.as_str()).collect();
        let mut details = context.sanitizer.vault.rest_of_profile(&given);
        details.retain(|(name, ..)| !self.grants.iter().filter(is_of_page).any(|(granted, _)| granted == name));
        let is_of_use = self.covered.is_none() && (self.confirms_each(context.mode) || !details.is_empty());
        is_of_use.then(|| HarmlessRest { details, origin: context.origin.clone() })
    }

    pub fn release_list_and_rest(&mut self, consent: Consent<AndTheRest<PendingList>>) -> Permit {
        let PendingList { first, rest, harmless_rest, .. } = consent.spend().0;
        let HarmlessRest { details, origin } = harmless_rest.unwrap_or_default();
        self.grants.extend(details.into_iter().map(|(name, ..)| (name, origin.clone())));
        (self.approved, self.allows_harmless) = (rest, true);
        self.remember(*first)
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
        let listed = self.listed();
        let is_shown = |(name, _): &&(Raw, Handle)| listed.values.iter().any(|(label, _)| label == name);
        let details =
            |rest: &HarmlessRest| rest.details.iter().map(|(_, label, value)| (label.clone(), value.clone())).collect();
        Approval {
            warning: self.warning.clone(),
            correctable: self.fields.iter().filter(is_shown).cloned().collect(),
            rest: self.harmless_rest.as_ref().map(details),
            ..listed
        }
    }
}

impl PendingList {
    fn listed(&self) -> Approval {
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
            picture: first.picture,
            ..Approval::default()
        }
    }
}

fn correctable_fields(targets: &Targets) -> Vec<(Raw, Handle)> {
    let takes_text = |target: &&ElementTarget| {
        let is_open =
            !target.user_only && !target.node.states.iter().any(|state| matches!(*state, "readonly" | "disabled"));
        is_open && target.node.field.as_ref().is_some_and(|field| field.kind == FieldKind::Text && !field.concealed)
    };
    let fields: Vec<_> = targets.0.values().filter(takes_text).collect();
    let is_alone =
        |field: &&&ElementTarget| fields.iter().filter(|other| other.real_name == field.real_name).count() == 1;
    fields.iter().filter(is_alone).map(|field| (field.real_name.clone(), field.node.handle)).collect()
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
