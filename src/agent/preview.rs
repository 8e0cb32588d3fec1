//! Looks at the page for the user's eyes alone: what the planner would get, and what a new mark would hold.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::TaskError;
use super::local_page::LocalPage;
use super::observation::{Recipient, scan};
use super::task_error::failed;
use super::{Agent, Outcome, SharedTaskState, Status, Task, lock};
use crate::detect::is_distinctive;
use crate::gate::Verdict;
use crate::page::{CaptureRange, MarkScope, Origin, Raw, Rect, UserMark};
use crate::protocol::{Kept, PlanRequest, Privacy, Source};
use crate::sanitize::{Decisions, FalseAlarm, HiddenItem};

/// Of a larger place, the rest is known by its elements alone.
const MOST_WORDS_KEPT: usize = 200;

/// A request, and why each thing in it is hidden or kept.
#[derive(Debug, Default)]
pub struct Preview {
    pub request: PlanRequest,
    /// The page's real one.
    pub address: Raw,
    pub privacy: Privacy,
    pub masks: Vec<HiddenItem>,
    pub kept: Vec<Kept>,
    pub pictures: Vec<[i32; 4]>,
    origin: Origin,
    /// The ids of the elements that come from another origin.
    framed: HashSet<String>,
}

impl Preview {
    pub(super) fn of(
        request: &PlanRequest,
        Decisions { privacy, masks, kept }: Decisions,
        local_page: &LocalPage,
    ) -> Self {
        let (address, origin) = (local_page.url.clone(), local_page.origin.clone());
        let pictures = local_page.pictures.iter().map(|rect| rect.bbox()).collect();
        let framed = local_page.targets.0.iter().filter(|(_, target)| !target.node.origin.matches(&origin));
        let framed = framed.map(|(id, _)| id.clone()).collect();
        Self { request: request.clone(), address, privacy, masks, kept, pictures, origin, framed }
    }

    /// What would be remembered of a mask, if it is a guess about the site's own text.
    pub fn false_alarm(&self, mask: &HiddenItem) -> Option<FalseAlarm> {
        let is_framed = mask.detection.element_id.as_ref().is_some_and(|id| self.framed.contains(id));
        let value = mask.guess.as_ref().filter(|_| !is_framed && !self.origin.is_opaque())?;
        Some(FalseAlarm { origin: self.origin.as_str().into(), value: value.expose().into() })
    }
}

/// An area of the page, as a mark remembers it.
pub struct MarkedArea {
    pub address: Raw,
    /// For everywhere, until the user's choice narrows it.
    pub user_mark: UserMark,
}

impl Task {
    /// A copy that knows the same values, and from which the task learns nothing.
    pub fn fork(&self) -> Self {
        let mut twin = Self::new(Agent { events: Arc::new(drop), ..self.agent.clone() });
        twin.shared = Arc::new(SharedTaskState {
            sanitizer: Mutex::new(lock(&self.shared.sanitizer).clone()),
            ..SharedTaskState::default()
        });
        (twin.history, twin.authored, twin.reach) = (self.history.clone(), self.authored.clone(), self.reach);
        twin.user_rules = self.user_rules.clone();
        twin.tables = self.tables.clone();
        twin
    }

    /// Goes as far as the gate. Nothing is sent, and nobody is asked.
    pub async fn preview(mut self) -> Result<Preview, Outcome> {
        let recipient = Recipient { pictures: true, ..Recipient::default() };
        let (verdict, decisions, local_page) =
            self.review_page(&recipient, super::observation::LockedPdf::Leave).await?;
        let request = match &verdict {
            Verdict::Allow { sealed, .. } => sealed.request(),
            Verdict::Ask(held) => held.request(),
            Verdict::Block { reason } => return Err(Outcome::new(Status::Blocked, reason)),
        };
        Ok(Preview::of(request, decisions, &local_page))
    }

    pub async fn place_at(self, area: Rect) -> Result<MarkedArea, Outcome> {
        let unmarkable = || Outcome::from(TaskError::Unmarkable);
        let anchors = self.agent.page.anchors_in(area).await.ok().filter(|anchors| !anchors.is_empty());
        let mut user_mark =
            UserMark { scope: MarkScope::Everywhere, words: Vec::new(), anchors: anchors.ok_or_else(unmarkable)? };
        let page = self.agent.page.capture(CaptureRange::Near, Arc::new([user_mark.clone()])).await.map_err(failed)?;
        let (page, findings) = scan(self.detector().await?, page).await?;
        for (line, spans) in page.lines.iter().zip(&findings.lines) {
            // A secret is not written down, even encrypted. The detectors find it again.
            let marked = spans.iter().filter(|span| span.source == Source::Marked);
            let words = marked.map(|span| &line.text.expose()[span.range.clone()]);
            user_mark.words.extend(words.filter(|words| is_distinctive(words)).map(String::from));
        }
        user_mark.words.truncate(MOST_WORDS_KEPT);
        Ok(MarkedArea { address: page.url.clone(), user_mark })
    }
}
