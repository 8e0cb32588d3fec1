//! What a task writes into the audit trail. No page text goes there, and of the goal only the form that was sent.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::{Event, EventSink, VerdictKind, lock};
use crate::consent::ApprovalKind;
use crate::store::{AuditEntry, AuditWriter};

/// Records one task's events, and passes them on.
pub fn audited(audit_writer: AuditWriter, onward: EventSink) -> EventSink {
    // Each entry repeats the origin, goal and model of the last request.
    let last = Mutex::new((AuditEntry::of_a_new_task(), VerdictKind::Allow));
    Arc::new(move |event| {
        let (context, last_verdict) = &mut *lock(&last);
        if let Some(entry) = entry(&event, context, last_verdict) {
            audit_writer.record(entry);
        }
        onward(event);
    })
}

fn entry(event: &Event, context: &mut AuditEntry, last_verdict: &mut VerdictKind) -> Option<AuditEntry> {
    let (mut hidden, mut level, mut reason) = (BTreeMap::new(), String::new(), String::new());
    let (kind, detail, result) = match event {
        Event::Gated { verdict: VerdictKind::Block, .. } => ("request", String::new(), wire_name(VerdictKind::Block)),
        Event::Gated { verdict, .. } => {
            *last_verdict = *verdict;
            return None;
        }
        Event::Sent(receipt) => {
            (context.origin, context.goal) = (receipt.origin.clone(), receipt.goal.clone());
            context.model = receipt.model.clone();
            hidden = receipt.redactions.iter().map(|(category, count)| (category.to_string(), *count)).collect();
            level = wire_name(receipt.privacy.level);
            reason = wire_name(receipt.privacy.reason);
            ("request", receipt.destination.clone(), wire_name(*last_verdict))
        }
        Event::Answered { kind, agreed } => {
            ("approval", wire_name(kind), if *agreed { "approved" } else { "denied" }.into())
        }
        Event::Withdrawn => ("approval", wire_name(ApprovalKind::Action), "withdrawn".into()),
        Event::Step { action, problem, .. } => {
            let name = wire_name(&serde_json::to_value(action).ok()?["type"]);
            ("action", name, if problem.is_none() { "done" } else { "failed" }.into())
        }
        Event::Finished(status) => ("outcome", String::new(), wire_name(status)),
        Event::Replaying(origin) => {
            (context.origin, context.goal, context.model) = (origin.clone(), String::new(), "routine".into());
            return None;
        }
        Event::Row(_) | Event::Results(_) | Event::Recorded(_) => return None,
        Event::Began { .. } | Event::Ended { .. } | Event::Used(_) | Event::Computed(_) | Event::Saved(_) => {
            return None;
        }
    };
    Some(AuditEntry { event: kind.into(), detail, result, hidden, level, reason, ..context.clone() })
}

/// A variant's name on the wire.
fn wire_name(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}
