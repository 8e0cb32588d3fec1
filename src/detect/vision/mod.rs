//! Looks at the pixels that the DOM cannot account for.

use crate::inference::{ModelStore, Runtime};
use crate::page::{Line, RawPage, Rect};
use crate::protocol::{Category, Source};

pub struct Vision {}

/// What vision made of a page. Rectangles are in CSS pixels, like the page's own.
#[derive(Debug, Default)]
pub struct Sight {
    /// Text that it read and the DOM does not hold. It has yet to pass the text detectors.
    pub lines: Vec<Line>,
    /// Faces, codes, unreadable text, and whatever a missing or failed model would have looked at.
    pub areas: Vec<Area>,
    /// One sentence for each model that failed on this page.
    pub failures: Vec<String>,
}

/// Pixels that must be hidden.
#[derive(Clone, Debug)]
pub struct Area {
    pub rect: Rect,
    pub category: Category,
    pub confidence: f32,
    pub source: Source,
}

impl Vision {
    pub fn load(runtime: Option<&Runtime>, store: &ModelStore) -> Self {
        Self {}
    }

    /// One sentence for each model that could not be loaded, with the way to mend it.
    pub fn degraded(&self) -> Vec<String> {
        Vec::new()
    }

    pub fn look(&self, page: &RawPage) -> Sight {
        Sight::default()
    }
}
