//! From the page to a sealed request: capture, detect, sanitize, gate.

use std::sync::Arc;

use tokio::task::JoinHandle;

use super::{Event, Flow, Outcome, Ruling, Sight, Stage, Status, Task, lock};
use crate::detect::{Cause, Detector, Findings};
use crate::gate::{Sealed, Verdict};
use crate::language::{say_with, sentence};
use crate::page::{Origin, Raw, RawPage, Rect, site_of};
use crate::planner::Planner;
use crate::protocol::{Detection, Kept, Level, PlanRequest, Privacy};
use crate::sanitize::{Decisions, Targets, Wishes};

/// What stays on the device of the page that a request shows.
#[derive(Default)]
pub struct Scene {
    pub url: Raw,
    pub origin: Origin,
    pub targets: Targets,
    pub pictures: Vec<Rect>,
    /// As they were before the page was read.
    pub wishes: Arc<Wishes>,
}

/// Whom a request is made for. It holds for the whole step, whatever the menu says meanwhile.
#[derive(Clone, Default)]
pub struct Audience {
    pub title: String,
    /// Two planners may share a title.
    pub destination: String,
    pub model: Option<String>,
    pub pictures: bool,
}

impl Audience {
    pub async fn of(planner: &Planner) -> Self {
        Self {
            title: planner.title(),
            destination: planner.destination(),
            model: planner.model(),
            pictures: planner.takes_pictures().await,
        }
    }
}

/// What a step would send.
pub struct Inspection {
    pub sealed: Sealed,
    pub detections: Vec<Detection>,
    pub kept: Vec<Kept>,
    pub privacy: Privacy,
}

pub(super) fn failed(error: impl std::fmt::Display) -> Outcome {
    Outcome::new(Status::Failed, sentence(&error.to_string()))
}

/// Runs on a worker thread, so that Stop and the page's dialogs are heard meanwhile.
pub(super) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Flow<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| failed("checking the page failed, so nothing was sent"))
}

impl Task {
    /// Looks at the page as a first step would, and sends nothing.
    pub async fn inspect(&mut self, goal: Raw) -> Result<Inspection, Outcome> {
        self.story.goal = goal;
        let interruptions = super::page_events::attend(self.agent.clone(), self.shared.clone());
        let audience = Audience::of(&self.controls().planner).await;
        tokio::select! {
            outcome = interruptions => Err(outcome),
            looked = self.look(audience) => looked.map(|(inspection, _)| inspection),
        }
    }

    pub(super) async fn look(&mut self, audience: Audience) -> Flow<(Inspection, Scene)> {
        self.turn_to(&audience);
        let (verdict, decisions, scene) = self.review_page(&audience).await?;
        let detections = decisions.masks.iter().map(|mask| mask.detection.clone()).collect();
        let (kept, privacy) = (decisions.kept.clone(), decisions.privacy);
        let sealed = self.pass(verdict, decisions, &scene).await?;
        lock(&self.shared.sanitizer).note_sent();
        Ok((Inspection { sealed, detections, kept, privacy }, scene))
    }

    pub(super) async fn review_page(&mut self, audience: &Audience) -> Flow<(Verdict, Decisions, Scene)> {
        let stage = self.begin(Stage::Capture);
        let detector = self.detector().await?;
        let wishes = self.controls().wishes;
        if !Arc::ptr_eq(&std::mem::replace(&mut self.wishes, wishes.clone()), &wishes) {
            lock(&self.shared.sanitizer).forget_sent();
        }
        let page = self.capture().await?;
        self.end(stage);
        self.take_news();

        let stage = self.begin(Stage::Vision);
        // The page's process has nothing else to do now, and the tagger nothing while the model thinks.
        let browser = self.agent.page.clone();
        let ahead = tokio::spawn(async move { browser.lines_ahead().await });
        let (page, mut findings) = scan(detector.clone(), page).await?;
        tokio::spawn(read_ahead(detector.clone(), findings.privacy.level, ahead));
        self.end(stage);

        let stage = self.begin(Stage::Sanitize);
        findings.warnings.extend(self.controls().wishes.unread.iter().cloned());
        findings.warnings.extend(
            page.misaligned.iter().filter(|_| audience.pictures).map(|why| Cause::MasksMisaligned.warning(why)),
        );
        (self.story.model, self.story.pictures) = (audience.model.clone(), audience.pictures);
        let (url, origin) = (page.url.clone(), page.origin.clone());
        let pictures = page.regions.iter().map(|region| region.rect).collect();
        let (shared, story) = (self.shared.clone(), self.story.clone());
        let sanitized = compute(move || lock(&shared.sanitizer).sanitize(&detector, page, &findings, &story)).await?;
        let (safe, targets) = sanitized.map_err(|error| self.blocked(sentence(&format!("{error:#}"))))?;
        self.end(stage);

        let stage = self.begin(Stage::Gate);
        let (shared, decisions, planner) = (self.shared.clone(), safe.decisions().clone(), audience.title.clone());
        lock(&shared.guard).note_request(safe.request());
        let verdict =
            compute(move || lock(&shared.gate).review(safe, &lock(&shared.sanitizer).vault, &planner)).await?;
        self.end(stage);
        Ok((verdict, decisions, Scene { url, origin, targets, pictures, wishes }))
    }

    pub(super) async fn detector(&self) -> Flow<Arc<Detector>> {
        let mut detector = self.agent.detector.clone();
        let loaded = detector.wait_for(Option::is_some).await.ok().and_then(|loaded| loaded.clone());
        loaded.ok_or_else(|| failed("the detectors could not be loaded; run `privis doctor`"))
    }

    pub(super) async fn capture(&mut self) -> Flow<RawPage> {
        let wishes = self.controls().wishes;
        let mut page = self.agent.page.capture(self.reach, wishes.markings.clone()).await.map_err(failed)?;
        self.keep_out_of_closed_sites(&wishes, &mut page)?;
        page.privacy = wishes.privacy_of(&page);
        lock(&self.shared.sanitizer).heed(&wishes, &mut page);
        if std::mem::take(&mut self.goal_is_new) {
            self.story.origin = page.origin.clone();
            lock(&self.shared.guard).begin_at(&page.origin);
        }
        *lock(&self.shared.origin) = page.origin.clone();
        self.authored.mark(&mut page, &wishes);
        Ok(page)
    }

    fn keep_out_of_closed_sites(&self, wishes: &Wishes, page: &mut RawPage) -> Flow<()> {
        if let Some(closed) = page.addresses().into_iter().find(|address| wishes.closes(address)) {
            // Its dialogs must not go with a later request either.
            lock(&self.shared.news).clear();
            let site = site_of(closed).unwrap_or_default();
            return Err(
                self.blocked(say_with("{0} is closed to the agent, so nothing of this page was sent.", &[&site]))
            );
        }
        page.tabs.retain(|tab| !wishes.closes(tab.origin.as_str()));
        Ok(())
    }

    async fn pass(&self, verdict: Verdict, decisions: Decisions, scene: &Scene) -> Flow<Sealed> {
        let announce = |verdict, reason: &str, request: &PlanRequest| {
            let sight = Arc::new(Sight::of(request, decisions, scene));
            (self.agent.events)(Event::Gated { verdict, reason: reason.into(), sight });
        };
        match verdict {
            Verdict::Allow { sealed, reason } => {
                announce(Ruling::Allow, &reason, sealed.request());
                Ok(sealed)
            }
            Verdict::Ask(held) => {
                announce(Ruling::Ask, &held.reason(), held.request());
                let consent = self.shared.require_consent(&self.agent, held).await?;
                Ok(lock(&self.shared.gate).release(consent))
            }
            Verdict::Block { reason } => Err(self.blocked(reason)),
        }
    }

    fn blocked(&self, reason: String) -> Outcome {
        (self.agent.events)(Event::Gated { verdict: Ruling::Block, reason: reason.clone(), sight: Arc::default() });
        Outcome::new(Status::Blocked, reason)
    }
}

async fn read_ahead(detector: Arc<Detector>, level: Level, lines: JoinHandle<Vec<(Raw, Raw)>>) {
    if let Some(lines) = lines.await.ok().filter(|lines| !lines.is_empty()) {
        tokio::task::spawn_blocking(move || detector.read_ahead(level, &lines));
    }
}

pub(super) async fn scan(detector: Arc<Detector>, mut page: RawPage) -> Flow<(RawPage, Findings)> {
    compute(move || {
        let findings = detector.scan(&mut page);
        (page, findings)
    })
    .await
}
