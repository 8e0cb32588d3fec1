//! Finds personal data in text and pixels. Knows nothing of placeholders or the network.

mod cache;
mod choice_fields;
mod element_text;
mod fallback_names;
mod field_values;
mod multiline;
mod multiline_secrets;
mod nearest_label;
mod ocr_overlap;
mod page_classifier;
mod personal_page;
mod phrase_set;
pub mod tagger;
pub mod text;
mod text_position;
mod url_path;
mod user_marks;
pub mod vision;
mod warning;
mod wording_or_data;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub use choice_fields::entries;
pub use element_text::NodeFindings;
pub use field_values::FieldFindings;
pub use multiline::LineGroup;
pub use text_position::{LineRole, TextPosition};
pub use user_marks::is_distinctive;
pub use warning::Warning;

use self::cache::ContentCache;
use self::nearest_label::LabelLayout;
use self::tagger::Tagger;
use self::text::{CACHED_PASSAGES, LabelRelation, LabelledText, TextDetector, TextStream};
use self::vision::{HiddenArea, Vision};
use self::wording_or_data::Structure;
use crate::inference::{Model, ModelStore, Network, Runtime};
use crate::language::tr;
use crate::page::{Handle, Line, Node, Raw, RawPage, Slice};
use crate::protocol::{Category, Level, Privacy, Rule, Source};

/// About one row of the tagger's, which is as long as a scan must wait for its turn.
const BYTES_AHEAD_AT_ONCE: usize = 400;

/// Personal data in a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Bytes of the text as it was given.
    pub range: Range<usize>,
    pub category: Category,
    pub confidence: f32,
    pub source: Source,
    pub rule: Rule,
}

impl Span {
    pub fn new(range: Range<usize>, category: Category, confidence: f32, rule: Rule) -> Self {
        Self { range, category, confidence, source: rule.source(), rule }
    }

    /// All of a text that is private because of where it stands.
    pub fn whole(text: &str, category: Category, rule: Rule) -> Self {
        let start = text.len() - text.trim_start().len();
        Self::new(start..start + text.trim().len(), category, 0.9, rule)
    }
}

/// All the detectors, loaded once and shared by every task.
pub struct Detector {
    pub text: TextDetector,
    pub vision: Vision,
    runtime: Option<Runtime>,
    /// Why there is no tagger.
    untagged: Option<anyhow::Error>,
    scans: AtomicU64,
    /// Each passage's spans, by a hash whose key is random, so that a page cannot pass a value off as a harmless line.
    found: ContentCache<u64, Vec<Span>>,
    hasher: RandomState,
}

/// Everything that was found on one page.
#[derive(Default)]
pub struct Findings {
    pub privacy: Privacy,
    /// The spans of each of the page's lines.
    pub lines: Vec<Vec<Span>>,
    /// For each line, the harmless label that it stands by.
    pub captions: Vec<Raw>,
    pub runs: Vec<LineGroup>,
    /// One for each of the page's nodes.
    pub nodes: Vec<NodeFindings>,
    pub areas: Vec<HiddenArea>,
    /// What a model that failed would have looked at is in `areas`.
    pub warnings: Vec<Warning>,
    /// Why the text could not be checked. Nothing of the page may then be sent.
    pub failure: Option<String>,
}

impl Detector {
    /// Never fails: what cannot be loaded is reported by `degraded`, and what it would have looked at is masked.
    pub fn load(store: &ModelStore) -> Self {
        thread::spawn(|| (tagger::lexicon::load(), personal_page::load_vocabulary()));
        let (runtime, tagger) = match Runtime::load(store) {
            Ok(runtime) => {
                (Some(runtime.clone()), Model::open(&runtime, store, Network::Tagger).and_then(Tagger::load))
            }
            Err(error) => (None, Err(error)),
        };
        let vision = Vision::load(runtime.as_ref(), store);
        match tagger {
            Ok(tagger) => Self { runtime, ..Self::new(Some(tagger), vision) },
            Err(error) => Self { runtime, untagged: Some(error), ..Self::new(None, vision) },
        }
    }

    fn new(tagger: Option<Tagger>, vision: Vision) -> Self {
        Self {
            text: TextDetector::new(tagger),
            vision,
            runtime: None,
            untagged: None,
            scans: AtomicU64::new(0),
            found: ContentCache::new(CACHED_PASSAGES),
            hasher: RandomState::new(),
        }
    }

    /// Rules and labels alone, so that a test's findings depend on no model.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn without_models() -> Self {
        Self::new(None, Vision::load(None, &ModelStore::from_environment().unwrap()))
    }

    /// Where the models run, for the user.
    pub fn device(&self) -> String {
        self.runtime.as_ref().map_or_else(|| tr!("model-no-device"), Runtime::placement)
    }

    /// Returns when `device` has changed.
    pub async fn moved(&self) {
        match &self.runtime {
            Some(runtime) => runtime.moved().await,
            None => std::future::pending().await,
        }
    }

    /// One for each detector that is missing, with the way to fix it.
    pub fn degraded(&self) -> Vec<Warning> {
        let untagged = self.untagged.iter().map(|cause| Warning::TaggerMissing(format!("{cause:#}")));
        untagged.chain(self.vision.degraded()).collect()
    }

    /// The spans of each passage, in order and without overlap. Cached by content.
    pub fn find(&self, passages: &[LabelledText]) -> anyhow::Result<Vec<Vec<Span>>> {
        let keys: Vec<u64> = passages.iter().map(|passage| self.hasher.hash_one(passage)).collect();
        self.found.all(&keys, |new| {
            let new: Vec<_> = new.iter().map(|&at| passages[at].clone()).collect();
            let finish = |(passage, mut spans): (&LabelledText, Vec<Span>)| {
                if self.untagged.is_some() {
                    fallback_names::add(passage.text, &mut spans);
                }
                personal_page::add(passage.text, &passage.place, spans)
            };
            Ok(new.iter().zip(self.text.find(&new)?).map(finish).collect())
        })
    }

    /// `level` is that of the page on which the task works.
    pub fn find_in_goal(&self, goal: &str, level: Level) -> anyhow::Result<Vec<Span>> {
        Ok(personal_page::add_to_goal(goal, level, self.find(&[LabelledText::plain(goal)])?.concat()))
    }

    /// The spans of a document's next lines, all of which count as data.
    pub fn find_in_document(
        &self,
        document: &mut TextStream,
        lines: &[&str],
        level: Level,
    ) -> anyhow::Result<Vec<Vec<Span>>> {
        document.read(lines, |passages| {
            let placed = passages.iter().map(|passage| {
                let label =
                    passage.labels.iter().find(|(tie, _)| *tie != LabelRelation::Above).map_or("", |(_, label)| label);
                LabelledText { place: TextPosition { label, ..TextPosition::data(level) }, ..passage.clone() }
            });
            self.find(&placed.collect::<Vec<_>>())
        })
    }

    /// Works on lines, each with its label, that a later page is likely to hold. It gives way as soon as a page is to
    /// be scanned.
    pub fn read_ahead(&self, level: Level, lines: &[(Raw, Raw)]) {
        let scans = self.scans.load(Ordering::Relaxed);
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for (line, label) in lines.iter().take_while(|_| self.scans.load(Ordering::Relaxed) == scans) {
            batch.push(LabelledText::at(
                TextPosition { label: label.expose(), ..TextPosition::data(level) },
                line.expose(),
            ));
            bytes += line.expose().len();
            if bytes >= BYTES_AHEAD_AT_ONCE {
                self.text.prepare(&std::mem::take(&mut batch));
                bytes = 0;
            }
        }
        self.text.prepare(&batch);
    }

    /// Text that vision reads joins the page's lines and nodes.
    pub fn scan(&self, page: &mut RawPage) -> Findings {
        self.scans.fetch_add(1, Ordering::Relaxed);
        let (mut read, vision_result) = thread::scope(|scope| {
            let (read, seen) = (scope.spawn(|| self.read(page)), self.vision.look(page));
            (read.join().unwrap_or_else(|panic| resume_unwind(panic)), seen)
        });
        let first_seen = page.lines.len();
        if !vision_result.lines.is_empty() {
            vision_result.lines.into_iter().for_each(|line| adopt(page, line));
            // Text in a picture can make a page personal, but never public again.
            page.privacy =
                read.ok().map(|read| read.privacy).filter(|read| read.level > Level::Public).or(page.privacy);
            read = self.read(page);
        }

        let mut findings =
            read.unwrap_or_else(|error| Findings { failure: Some(format!("{error:#}")), ..Findings::default() });
        let seen = findings.lines.iter_mut().skip(first_seen).flatten();
        seen.filter(|span| span.source != Source::Marked).for_each(|span| span.source = Source::Ocr);
        let overprinted = ocr_overlap::hide(page, first_seen, &mut findings.lines);
        let unstable = page.unstable.iter().copied().map(HiddenArea::unverified);
        findings.areas =
            vision_result.areas.into_iter().chain(overprinted).chain(unstable).chain(user_marks::areas(page)).collect();
        if findings.privacy.level == Level::Strict {
            findings.areas.extend(vision::all_pictures(page));
        }
        findings.warnings = vision_result.failures.into_iter().map(Warning::ModelFailed).collect();
        findings.warnings.extend(page.marked.lost.then_some(Warning::MarksLost));
        findings
    }

    /// Finds what the page's lines and nodes hold, without looking at its pixels.
    pub fn read(&self, page: &RawPage) -> anyhow::Result<Findings> {
        let layout = LabelLayout::of(page);
        let mut privacy = page_classifier::privacy_of(&layout);
        let (mut passages, mut lines) = self.read_lines(&layout, privacy.level)?;
        if let Some(raised) = page_classifier::after_tagging(&layout, privacy, &lines) {
            (privacy, (passages, lines)) = (raised, self.read_lines(&layout, raised.level)?);
        }
        multiline_secrets::add(page, &mut lines);
        let runs = multiline::find(self, page, &layout, &lines)?;
        user_marks::add_to_lines(page, &mut lines);
        let mut nodes =
            element_text::find(self, page, privacy.level, &passages, &multiline::with_pieces(&runs, &lines))?;
        choice_fields::hide_choices(page, &mut nodes, &mut lines);
        user_marks::add_to_nodes(page, &mut nodes);
        let captions = layout.captions(&lines);
        Ok(Findings { privacy, lines, captions, runs, nodes, ..Findings::default() })
    }

    fn read_lines<'a>(
        &self,
        layout: &'a LabelLayout,
        level: Level,
    ) -> anyhow::Result<(Vec<LabelledText<'a>>, Vec<Vec<Span>>)> {
        let structure = (level > Level::Public).then(|| Structure::of(layout, level));
        let passage =
            |line| structure.as_ref().map_or_else(|| layout.labelled_text(line), |known| known.labelled_text(line));
        let passages: Vec<_> = (0..layout.page.lines.len()).map(passage).collect();
        let mut spans = self.find(&passages)?;
        if let Some(structure) = structure {
            structure.judge_columns(&mut spans);
            structure.judge_record(&mut spans);
        }
        Ok((passages, spans))
    }
}

/// Lists a line that only vision saw, at its place in reading order.
fn adopt(page: &mut RawPage, line: Line) {
    let (x, y) = line.rect.centre();
    let whole = Slice { line: page.lines.len(), range: 0..line.text.expose().len() };
    let node = Node::text(Handle::Seen { x: x as i32, y: y as i32 }, vec![whole], line.rect, line.origin.clone());
    let follows_seen = page.nodes.iter().rposition(|other| matches!(other.handle, Handle::Seen { .. }));
    let above = page.nodes.iter().rposition(|other| other.rect.y <= line.rect.y && other.rect.x < line.rect.right());
    page.nodes.insert(above.max(follows_seen).map_or(0, |place| place + 1), node);
    page.lines.push(line);
}
