//! A reply in any provider's dialect and the examined target's facts, through the guard.

use std::sync::LazyLock;

use super::extractor::{self, KNOWN, SITE};
use crate::guard::{Guard, GuardContext, Mode, Objection};
use crate::page::{CaptureRange, ElementInfo, Examined, Origin};
use crate::planner::{PROVIDERS, proposal};
use crate::protocol::{Action, Proposal};
use crate::sanitize::{Sanitizer, Targets};

static PAGE: LazyLock<(Sanitizer, Targets)> =
    LazyLock::new(|| extractor::look(include_str!("../../fuzz/seeds/extractor/form")).expect("the seed is a reading"));

pub fn run(input: &str) {
    let [reply, info] = super::parts(input);
    let (json, info) =
        (serde_json::from_str(reply).unwrap_or_default(), serde_json::from_str(info).unwrap_or_default());
    let answers = PROVIDERS.iter().filter_map(|provider| {
        provider.rejection(&json);
        provider.usage(&json);
        provider.answer(&json).ok()
    });
    for text in answers.chain([reply.into()]) {
        let told = proposal(&text).map_or_else(|error| error.to_string(), |proposal| judge(&proposal, &info));
        assert!(!told.contains(KNOWN) || input.contains(KNOWN), "the planner was told a value");
    }
}

/// What the planner would be told.
fn judge(proposal: &Proposal, info: &ElementInfo) -> String {
    let ((sanitizer, targets), origin) = (&*PAGE, Origin::of(SITE));
    if let Action::Compare { operation, operands } = &proposal.action {
        return sanitizer.vault.clone().compare(*operation, operands, "Pay").unwrap_or_else(Into::into).into_string();
    }
    if let Action::Reveal { placeholders, .. } = &proposal.action {
        return sanitizer.vault.to_reveal(placeholders, "", "").err().map(|why| why.to_string()).unwrap_or_default();
    }
    let examine = |handle| Examined { handle, origin: origin.clone(), info: info.clone() };
    let listed = targets.0.iter().map(|(id, target)| (Some(id.clone()), examine(target.node.handle)));
    let examined = &listed.chain([(None, examine(targets.0["e1"].node.handle))]).collect();
    let (url, origin, file) = (
        &SITE.into(),
        &origin,
        Some(crate::guard::UploadFile { path: "card.png".into(), description: "card.png".into(), picture: None }),
    );
    let (mode, reach) = (Mode::Trusted, CaptureRange::Near);
    let context = GuardContext { mode, url, origin, reach, sanitizer, targets, examined, file };
    match Guard::default().objection_to(proposal, &context) {
        Some(Objection::Refused(reason) | Objection::Impossible(reason)) => reason.to_string(),
        Some(Objection::HandOver(_)) | None => String::new(),
    }
}
