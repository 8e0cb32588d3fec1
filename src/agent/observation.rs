//! From the page to a sealed request: capture, detect, sanitize, gate.

use std::sync::Arc;

use tokio::task::JoinHandle;

use super::local_page::LocalPage;
use super::task_error::failed;
use super::{Event, OrFinish, Outcome, Preview, Stage, Status, Task, TaskError, VerdictKind, lock, while_page_lasts};
use crate::detect::{Detector, Findings, Warning};
use crate::gate::{Sealed, Verdict};
use crate::language::sentence;
use crate::page::{Raw, RawPage, TablesOfFrame, site_of};
use crate::planner::Planner;
use crate::protocol::{Detection, Kept, Level, PictureLimit, PlanRequest, Privacy};
use crate::sanitize::{Decisions, SafePage, UserRules};

/// Whom a request is made for. It holds for the whole step, whatever the menu says meanwhile.
#[derive(Clone, Default)]
pub struct Recipient {
    pub title: String,
    /// Two planners may share a title.
    pub destination: String,
    pub model: Option<String>,
    pub pictures: bool,
    pub largest_picture: Option<PictureLimit>,
}

impl Recipient {
    pub async fn of(planner: &Planner) -> Self {
        Self {
            title: planner.title(),
            destination: planner.destination(),
            model: planner.model(),
            pictures: planner.takes_pictures().await,
            largest_picture: planner.largest_picture(),
        }
    }
}

pub(super) enum LockedPdf {
    AskForPassword,
    Leave,
}

/// What a step would send.
pub struct Inspection {
    pub sealed: Sealed,
    pub detections: Vec<Detection>,
    pub kept: Vec<Kept>,
    pub privacy: Privacy,
}

/// Runs on a worker thread, so that Stop and the page's dialogs are heard meanwhile.
pub(super) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> OrFinish<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| TaskError::CheckFailed.into())
}

impl Task {
    /// Looks at the page as a first step would, and sends nothing.
    pub async fn inspect(&mut self, goal: Raw) -> Result<Inspection, Outcome> {
        self.history.goal = goal;
        let page_events = super::page_events::intercept_page(self.agent.clone(), self.shared.clone());
        let recipient = Recipient::of(&self.live_settings().planner).await;
        tokio::select! {
            outcome = page_events => Err(outcome),
            looked = self.observe(recipient) => looked.map(|(inspection, _)| inspection),
        }
    }

    pub(super) async fn observe(&mut self, recipient: Recipient) -> OrFinish<(Inspection, LocalPage)> {
        self.switch_planner(&recipient);
        let (verdict, decisions, local_page) = self.review_page(&recipient, LockedPdf::AskForPassword).await?;
        let detections = decisions.masks.iter().map(|mask| mask.detection.clone()).collect();
        let (kept, privacy) = (decisions.kept.clone(), decisions.privacy);
        let sealed = self.resolve_verdict(verdict, decisions, &local_page).await?;
        lock(&self.shared.sanitizer).note_sent();
        lock(&self.shared.trail).saw(local_page.look.clone());
        self.corrections.clear();
        Ok((Inspection { sealed, detections, kept, privacy }, local_page))
    }

    pub(super) async fn review_page(
        &mut self,
        recipient: &Recipient,
        locked: LockedPdf,
    ) -> OrFinish<(Verdict, Decisions, LocalPage)> {
        let stage = self.begin(Stage::Capture);
        let detector = self.detector().await?;
        let user_rules = self.live_settings().user_rules;
        if !Arc::ptr_eq(&std::mem::replace(&mut self.user_rules, user_rules.clone()), &user_rules) {
            lock(&self.shared.sanitizer).forget_sent();
        }
        let page = match locked {
            LockedPdf::AskForPassword => self.capture_unlocked().await?,
            LockedPdf::Leave => self.capture().await?,
        };
        self.end(stage);
        self.drain_page_events();

        let stage = self.begin(Stage::Vision);
        // The page's process has nothing else to do now, and the tagger nothing while the model thinks.
        let (browser, versions) = (self.agent.page.clone(), self.tables.versions());
        let (frames, scanned) = tokio::join!(browser.tables(versions), scan(detector.clone(), page));
        let ahead = tokio::spawn(async move { browser.lines_ahead().await });
        let (page, mut findings) = scanned?;
        self.take_in_tables(frames, &page).await?;
        tokio::spawn(read_ahead(detector.clone(), findings.privacy.level, ahead));
        self.end(stage);

        let stage = self.begin(Stage::Sanitize);
        findings.warnings.extend(self.live_settings().user_rules.unread.iter().cloned());
        findings.warnings.extend(page.misaligned.filter(|_| recipient.pictures).map(Warning::MasksMisaligned));
        (self.history.model, self.history.pictures) = (recipient.model.clone(), recipient.pictures);
        (self.history.least_level, self.history.largest_picture) = (user_rules.least_level, recipient.largest_picture);
        let (safe, local_page) = self.sanitize(detector, page, findings, user_rules).await?;
        self.end(stage);

        let stage = self.begin(Stage::Gate);
        let (shared, decisions, planner) = (self.shared.clone(), safe.decisions().clone(), recipient.title.clone());
        lock(&shared.guard).note_request(safe.request());
        let verdict =
            compute(move || lock(&shared.gate).review(safe, &lock(&shared.sanitizer).vault, &planner)).await?;
        self.end(stage);
        Ok((verdict, decisions, local_page))
    }

    pub(super) async fn sanitize(
        &self,
        detector: Arc<Detector>,
        page: RawPage,
        findings: Findings,
        user_rules: Arc<UserRules>,
    ) -> OrFinish<(SafePage, LocalPage)> {
        let (mut local_page, shared, history) =
            (LocalPage::of(&page, user_rules), self.shared.clone(), self.history.clone());
        let sanitized = compute(move || lock(&shared.sanitizer).sanitize(&detector, page, &findings, &history)).await?;
        let (safe, targets) = sanitized.map_err(|error| self.blocked(sentence(&format!("{error:#}"))))?;
        let sent = &safe.request().sanitized_context;
        local_page.look.sent_url = sent.url.to_string();
        for (table, real) in sent.tables.iter().filter_map(|table| Some((table, self.tables.get(&table.id)?))) {
            let names =
                real.columns.iter().zip(&table.columns).map(|(real, sent)| (real.name.clone(), sent.name.to_string()));
            local_page.look.tables.insert(table.id.to_string(), names.collect());
        }
        Ok((safe, local_page.with_targets(targets)))
    }

    pub(super) async fn take_in_tables(&mut self, mut frames: Vec<TablesOfFrame>, page: &RawPage) -> OrFinish<()> {
        // Any other frame has come since the capture, and its site's level has not been looked up.
        let shown = page.addresses();
        frames.retain(|frame| frame.origin.as_str() == page.origin.as_str() || shown.contains(&frame.origin.as_str()));
        if !frames.is_empty() {
            let (mut tables, address) = (self.tables.clone(), page.url.clone());
            self.tables = compute(move || {
                tables.update(frames, &address);
                tables
            })
            .await?;
        }
        self.history.tables = self.tables.shapes(&self.user_rules);
        Ok(())
    }

    pub(super) async fn detector(&self) -> OrFinish<Arc<Detector>> {
        let mut detector = self.agent.detector.clone();
        let loaded = detector.wait_for(Option::is_some).await.ok().and_then(|loaded| loaded.clone());
        loaded.ok_or_else(|| TaskError::NoDetectors.into())
    }

    pub(super) async fn capture(&mut self) -> OrFinish<RawPage> {
        let user_rules = self.live_settings().user_rules;
        let page = self.agent.page.capture(self.reach, user_rules.user_marks.clone()).await.map_err(failed)?;
        self.under_user_rules(page, &user_rules)
    }

    /// For a page that is to be sanitized.
    pub(super) fn under_user_rules(&mut self, page: RawPage, user_rules: &Arc<UserRules>) -> OrFinish<RawPage> {
        let mut page = self.admit(page, user_rules)?;
        page.privacy = user_rules.privacy_of(&page);
        lock(&self.shared.sanitizer).apply_user_rules(user_rules, &mut page);
        Ok(page)
    }

    pub(super) fn admit(&mut self, mut page: RawPage, user_rules: &Arc<UserRules>) -> OrFinish<RawPage> {
        self.refuse_closed_sites(user_rules, &mut page)?;
        if std::mem::take(&mut self.goal_is_new) {
            self.history.origin = page.origin.clone();
            lock(&self.shared.guard).begin_at(&page.origin);
        }
        *lock(&self.shared.origin) = page.origin.clone();
        self.authored.mark(&mut page, user_rules);
        Ok(page)
    }

    async fn capture_unlocked(&mut self) -> OrFinish<RawPage> {
        loop {
            let page = self.capture().await?;
            let Some(lock) = page.lock.filter(|_| self.left_locked.as_ref() != Some(&page.url)) else {
                return Ok(page);
            };
            match while_page_lasts(&self.agent, None, self.ask_for_password(lock, None)).await {
                Some(Some(password)) => self.agent.page.unlock_document(password).await,
                Some(None) => self.left_locked = Some(page.url),
                None => {}
            }
        }
    }

    fn refuse_closed_sites(&self, user_rules: &UserRules, page: &mut RawPage) -> OrFinish<()> {
        if let Some(closed) = page.addresses().into_iter().find(|address| user_rules.is_closed_site(address)) {
            // Its dialogs must not go with a later request either.
            lock(&self.shared.event_notes).clear();
            let site = site_of(closed).unwrap_or_default();
            return Err(self.blocked(TaskError::SiteClosed(site).to_string()));
        }
        page.tabs.retain(|tab| !user_rules.is_closed_site(tab.origin.as_str()));
        Ok(())
    }

    async fn resolve_verdict(
        &self,
        verdict: Verdict,
        decisions: Decisions,
        local_page: &LocalPage,
    ) -> OrFinish<Sealed> {
        let announce = |verdict, reason: &str, request: &PlanRequest| {
            tracing::debug!(?verdict, hidden = ?request.redactions, "gate");
            let preview = Arc::new(Preview::of(request, decisions, local_page));
            (self.agent.events)(Event::Gated { verdict, reason: reason.into(), preview });
        };
        match verdict {
            Verdict::Allow { sealed, reason } => {
                announce(VerdictKind::Allow, &reason, sealed.request());
                Ok(sealed)
            }
            Verdict::Ask(held) => {
                announce(VerdictKind::Ask, &held.reason(), held.request());
                let consent = self.shared.require_consent(&self.agent, held).await?;
                Ok(lock(&self.shared.gate).release(consent))
            }
            Verdict::Block { reason } => Err(self.blocked(reason)),
        }
    }

    fn blocked(&self, reason: String) -> Outcome {
        (self.agent.events)(Event::Gated {
            verdict: VerdictKind::Block,
            reason: reason.clone(),
            preview: Arc::default(),
        });
        Outcome::new(Status::Blocked, reason)
    }
}

async fn read_ahead(detector: Arc<Detector>, level: Level, lines: JoinHandle<Vec<(Raw, Raw)>>) {
    if let Some(lines) = lines.await.ok().filter(|lines| !lines.is_empty()) {
        tokio::task::spawn_blocking(move || detector.read_ahead(level, &lines));
    }
}

pub(super) async fn scan(detector: Arc<Detector>, mut page: RawPage) -> OrFinish<(RawPage, Findings)> {
    compute(move || {
        let findings = detector.scan(&mut page);
        (page, findings)
    })
    .await
}
