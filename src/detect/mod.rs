//! Finds personal data in text and pixels. Knows nothing of placeholders or the network.

pub mod tagger;
pub mod text;
pub mod vision;

use std::ops::Range;

use crate::inference::ModelStore;
use crate::page::RawPage;
use crate::protocol::{Category, Source};

/// Personal data in a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Bytes of the text as it was given.
    pub range: Range<usize>,
    pub category: Category,
    pub confidence: f32,
    pub source: Source,
}

/// All the detectors, loaded once and shared by every task.
pub struct Detector {
    pub text: text::TextDetector,
    pub vision: vision::Vision,
}

/// Everything that was found on one page.
pub struct Findings {}

impl Detector {
    /// Never fails: what cannot be loaded is reported by `degraded`, and what it would have looked at is masked.
    pub fn load(store: &ModelStore) -> Self {
        todo!()
    }

    /// Where the models run, for the user: "CPU", "WebGPU (…)", or "none".
    pub fn device(&self) -> String {
        todo!()
    }

    /// One sentence for each detector that is missing, with the way to mend it.
    pub fn degraded(&self) -> Vec<String> {
        todo!()
    }

    /// Text that vision reads joins the page's lines and nodes.
    pub fn scan(&self, page: &mut RawPage) -> Findings {
        todo!()
    }
}
