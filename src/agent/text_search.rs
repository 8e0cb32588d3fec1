//! `find`, which stops only where the planner would see the text. A match inside a hidden value would let it spell the
//! value out by guessing.

use super::execution::ActionReport;
use super::observation::{compute, scan};
use super::step_problem::NotDone;
use super::{OrFinish, Task, lock};
use crate::guard::Guard;
use crate::page::Rect;
use crate::sanitize::has_placeholder;

/// Each place that is tried costs a capture.
const MOST_MATCHES_TRIED: usize = 8;

impl Task {
    pub(super) async fn show_match(&mut self, text: &str, matches: usize) -> OrFinish<ActionReport> {
        for index in 0..matches.min(MOST_MATCHES_TRIED) {
            if let Some(place) = self.scroll_to_match(index).await?
                && self.would_show(text, place).await?
            {
                return Ok(ActionReport::DONE);
            }
        }
        self.agent.page.perform(Guard::show_match(None)).await;
        lock(&self.shared.guard).note_not_found(text);
        Ok(ActionReport::failure(NotDone::TextNotFound))
    }

    async fn scroll_to_match(&mut self, index: usize) -> OrFinish<Option<Rect>> {
        let effect = self.agent.page.perform(Guard::show_match(Some(index))).await;
        if effect.shown.is_some() || effect.error.is_some() {
            return Ok(effect.shown);
        }
        // Its frame has come into view only now.
        self.capture().await?;
        Ok(self.agent.page.perform(Guard::show_match(Some(index))).await.shown)
    }

    /// It is worked out on a copy, so the task learns nothing.
    async fn would_show(&mut self, text: &str, place: Rect) -> OrFinish<bool> {
        let detector = self.detector().await?;
        let (page, findings) = scan(detector.clone(), self.capture().await?).await?;
        let (mut sanitizer, mut history) = (lock(&self.shared.sanitizer).clone(), self.history.clone());
        history.pictures = false;
        let Ok((safe, _)) = compute(move || sanitizer.sanitize(&detector, page, &findings, &history)).await? else {
            return Ok(false);
        };
        let meets = |bbox| Rect::of_bbox(bbox).grown(-1.0).intersection(place).is_some();
        let is_masked = !has_placeholder(text) && safe.decisions().masks.iter().any(|mask| meets(mask.detection.bbox));
        let wanted = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let mut there = safe.request().sanitized_context.elements.iter().filter(|element| meets(element.bbox));
        Ok(!is_masked && there.any(|element| element.name.to_lowercase().contains(&wanted)))
    }
}
