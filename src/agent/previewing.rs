//! Looks at the page for the user's eyes alone: what the planner would get, and what a new mark would hold.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::looking::{Audience, failed, scan};
use super::{Agent, Outcome, Shared, Status, Task, lock};
use crate::detect::is_telling;
use crate::gate::Verdict;
use crate::language::say;
use crate::page::{Marking, Raw, Reach, Rect, Scope};
use crate::protocol::{Category, PlanRequest, Source, Viewport};
use crate::sanitize::Masked;

/// Of a larger place, the rest is known by its elements alone.
const MOST_WORDS_KEPT: usize = 200;

/// A request's picture, and what each mask in it stands for.
#[derive(Debug, Default)]
pub struct Sight {
    /// A data URL of the redacted viewport.
    pub picture: Option<String>,
    pub viewport: Viewport,
    pub redactions: BTreeMap<Category, u32>,
    pub masks: Vec<Masked>,
    /// In a preview, what can be marked: each thing's box, and its name as it would be sent.
    pub things: Vec<([i32; 4], String)>,
}

impl Sight {
    pub(super) fn of(request: &PlanRequest, masks: Vec<Masked>) -> Self {
        let (picture, redactions) = (request.screenshot.clone(), request.redactions.clone());
        Self { picture, viewport: request.sanitized_context.viewport, redactions, masks, things: Vec::new() }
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
        (twin.story, twin.authored) = (self.story.clone(), self.authored.clone());
        twin
    }

    /// Goes as far as the gate. Nothing is sent, and nobody is asked.
    pub async fn preview(mut self) -> Result<Sight, Outcome> {
        let audience = Audience { title: String::new(), model: None, pictures: true };
        let (verdict, masks, scene) = self.review_page(&audience).await?;
        let request = match &verdict {
            Verdict::Allow { sealed, .. } => sealed.request(),
            Verdict::Ask { held, .. } => held.request(),
            Verdict::Block { reason } => return Err(Outcome::new(Status::Blocked, reason)),
        };
        let elements = request.sanitized_context.elements.iter().map(|element| (element.bbox, element.name.clone()));
        let pictures = scene.pictures.iter().map(|rect| (rect.bbox(), String::new()));
        Ok(Sight { things: elements.chain(pictures).collect(), ..Sight::of(request, masks) })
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
