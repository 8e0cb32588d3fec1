//! What is known of a tab's loading.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use super::orders::MissingFeature;
use crate::engine::LoadStage;
use crate::page::{BrowserError, Origin};

#[derive(Default)]
pub struct LoadState {
    /// When a navigation began that has not yet replaced the document.
    pub pending: Option<Instant>,
    /// How many navigations are waiting for the guard's word.
    pub undecided: u32,
    /// When a navigation last ended, in a new document or in none.
    pub ended: Option<Instant>,
    /// The navigation waits for the user's name and password.
    pub awaits_sign_in: bool,
    /// A new document has come, whose top frame has yet to report.
    pub awaits_top: bool,
    /// When each request that is still open began.
    pub requests: HashMap<u64, Instant>,
    /// Counts navigations and requests, so that a capture can tell whether any began meanwhile.
    pub events: u64,
    /// How many documents the page's process has shown.
    pub documents: u32,
    /// Of the document that is shown. The view's own address changes as soon as a navigation begins.
    pub origin: Origin,
    /// The document has loaded something, or would send a form, without encryption.
    pub is_mixed: bool,
    /// The hosts of those that were blocked in it.
    pub trackers: BTreeSet<String>,
    pub lacks: Option<MissingFeature>,
    /// The document has let its time to answer run out.
    pub is_stalled: bool,
    /// The address that failed, and why.
    pub failure: Option<(String, BrowserError)>,
}

impl LoadState {
    /// `url` is the view's address at this stage.
    pub fn advance(&mut self, stage: LoadStage, url: &str) {
        self.events += 1;
        self.awaits_sign_in = false;
        if stage == LoadStage::Started {
            self.pending = Some(Instant::now());
            self.failure = None;
        }
        if matches!(stage, LoadStage::Committed | LoadStage::Finished) && self.pending.is_some() {
            self.pending = None;
            self.ended = Some(Instant::now());
        }
        if stage == LoadStage::Committed {
            self.requests.clear();
            self.documents += 1;
            self.awaits_top = true;
            (self.is_mixed, self.trackers, self.lacks) = Default::default();
            self.is_stalled = false;
            self.origin = Origin::of(url);
        }
    }

    pub fn begin_request(&mut self, id: u64) {
        self.events += 1;
        self.requests.insert(id, Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_origin_changes_only_when_a_new_document_has_come() {
        let mut load = LoadState { origin: Origin::of("https://bank.example"), is_mixed: true, ..LoadState::default() };
        for stage in [LoadStage::Started, LoadStage::Redirected, LoadStage::Finished] {
            load.advance(stage, "https://other.example/file.zip");
            assert_eq!(load.pending.is_some(), stage != LoadStage::Finished);
            assert_eq!((load.origin.as_str(), load.is_mixed, load.awaits_top), ("https://bank.example", true, false));
        }
        load.advance(LoadStage::Started, "https://other.example/");
        load.begin_request(1);
        load.advance(LoadStage::Committed, "https://other.example/");
        assert_eq!((load.origin.as_str(), load.is_mixed, load.awaits_top), ("https://other.example", false, true));
        assert!(load.pending.is_none() && load.requests.is_empty());
    }
}
