//! Looks at the page for the user's eyes alone: what the planner would get, and what a new mark would hold.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::observation::{Audience, Scene, failed, scan};
use super::{Agent, Outcome, Shared, Status, Task, lock};
use crate::detect::is_telling;
use crate::gate::Verdict;
use crate::language::say;
use crate::page::{Marking, Origin, Raw, Reach, Rect, Scope};
use crate::protocol::{Kept, PlanRequest, Privacy, Source};
use crate::sanitize::{Decisions, FalseAlarm, Masked};

/// Of a larger place, the rest is known by its elements alone.
const MOST_WORDS_KEPT: usize = 200;

/// A request, and why each thing in it is hidden or kept.
#[derive(Debug, Default)]
pub struct Sight {
    pub request: PlanRequest,
    /// The page's real one.
    pub address: Raw,
    pub privacy: Privacy,
    pub masks: Vec<Masked>,
    pub kept: Vec<Kept>,
    pub pictures: Vec<[i32; 4]>,
    origin: Origin,
    /// The ids of the elements that come from another origin.
    framed: HashSet<String>,
}

impl Sight {
    pub(super) fn of(request: &PlanRequest, Decisions { privacy, masks, kept }: Decisions, scene: &Scene) -> Self {
        let (address, origin) = (scene.url.clone(), scene.origin.clone());
        let pictures = scene.pictures.iter().map(|rect| rect.bbox()).collect();
        let framed = scene.targets.0.iter().filter(|(_, target)| !target.node.origin.matches(&origin));
        let framed = framed.map(|(id, _)| id.clone()).collect();
        Self { request: request.clone(), address, privacy, masks, kept, pictures, origin, framed }
    }

    /// What would be remembered of a mask, if it is a guess about the site's own text.
    pub fn false_alarm(&self, mask: &Masked) -> Option<FalseAlarm> {
        let is_framed = mask.detection.element_id.as_ref().is_some_and(|id| self.framed.contains(id));
        let value = mask.guess.as_ref().filter(|_| !is_framed && !self.origin.is_opaque())?;
        Some(FalseAlarm { origin: self.origin.as_str().into(), value: value.expose().into() })
    }
}

/// An area of the page, as a mark remembers it.
pub struct Place {
    pub address: Raw,
    /// For everywhere, until the user's choice narrows it.
    pub marking: Marking,
}

impl Task {
    /// A copy that knows the same values, and from which the task learns nothing.
    pub fn twin(&self) -> Self {
        let mut twin = Self::new(Agent { events: Arc::new(drop), ..self.agent.clone() });
        twin.shared =
            Arc::new(Shared { sanitizer: Mutex::new(lock(&self.shared.sanitizer).clone()), ..Shared::default() });
        (twin.story, twin.authored, twin.reach) = (self.story.clone(), self.authored.clone(), self.reach);
        twin.wishes = self.wishes.clone();
        twin
    }

    /// Goes as far as the gate. Nothing is sent, and nobody is asked.
    pub async fn preview(mut self) -> Result<Sight, Outcome> {
        let audience = Audience { pictures: true, ..Audience::default() };
        let (verdict, decisions, scene) = self.review_page(&audience).await?;
        let request = match &verdict {
            Verdict::Allow { sealed, .. } => sealed.request(),
            Verdict::Ask(held) => held.request(),
            Verdict::Block { reason } => return Err(Outcome::new(Status::Blocked, reason)),
        };
        Ok(Sight::of(request, decisions, &scene))
    }

    pub async fn place_at(self, area: Rect) -> Result<Place, Outcome> {
        let unmarkable = || failed(say("That area cannot be marked. Choose a smaller one with something in it."));
        let anchors = self.agent.page.anchors_in(area).await.ok().filter(|anchors| !anchors.is_empty());
        let mut marking =
            Marking { scope: Scope::Everywhere, words: Vec::new(), anchors: anchors.ok_or_else(unmarkable)? };
        let page = self.agent.page.capture(Reach::Near, Arc::new([marking.clone()])).await.map_err(failed)?;
        let (page, findings) = scan(self.detector().await?, page).await?;
        for (line, spans) in page.lines.iter().zip(&findings.lines) {
            // A secret is not written down, even encrypted. The detectors find it again.
            let marked = spans.iter().filter(|span| span.source == Source::Marked);
            let words = marked.map(|span| &line.text.expose()[span.range.clone()]);
            marking.words.extend(words.filter(|words| is_telling(words)).map(String::from));
        }
        marking.words.truncate(MOST_WORDS_KEPT);
        Ok(Place { address: page.url.clone(), marking })
    }
}
