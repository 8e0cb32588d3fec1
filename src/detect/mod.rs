//! Finds personal data in text and pixels. Knows nothing of placeholders or the network.

mod capitals;
mod choices;
mod fields;
mod layout;
mod marked;
mod memo;
mod nodes;
mod overlaps;
mod path;
mod runs;
mod secrets;
pub mod tagger;
pub mod text;
pub mod vision;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub use choices::entries;
pub use fields::FieldFindings;
pub use marked::is_telling;
pub use nodes::NodeFindings;
pub use runs::Run;

use self::layout::Layout;
use self::tagger::Tagger;
use self::text::{Passage, TextDetector};
use self::vision::{Area, Vision};
use crate::inference::{Model, ModelStore, Network, Runtime};
use crate::language::say;
use crate::page::{Handle, Line, Node, Raw, RawPage, Slice};
use crate::protocol::{Category, Source};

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
}

impl Span {
    /// All of a text that is private because of where it stands.
    pub fn whole(text: &str, category: Category, source: Source) -> Self {
        let start = text.len() - text.trim_start().len();
        Self { range: start..start + text.trim().len(), category, confidence: 0.9, source }
    }
}

/// All the detectors, loaded once and shared by every task.
pub struct Detector {
    pub text: TextDetector,
    pub vision: Vision,
    runtime: Option<Runtime>,
    /// Why there is no tagger.
    untagged: Option<String>,
    scans: AtomicU64,
}

/// Everything that was found on one page.
#[derive(Default)]
pub struct Findings {
    /// The spans of each of the page's lines.
    pub lines: Vec<Vec<Span>>,
    /// For each line, the harmless label that it stands by.
    pub captions: Vec<Raw>,
    pub runs: Vec<Run>,
    /// One for each of the page's nodes.
    pub nodes: Vec<NodeFindings>,
    pub areas: Vec<Area>,
    /// One sentence for each model that failed on this page. What it would have looked at is in `areas`.
    pub warnings: Vec<String>,
    /// Why the text could not be checked. Nothing of the page may then be sent.
    pub failure: Option<String>,
}

impl Detector {
    /// Never fails: what cannot be loaded is reported by `degraded`, and what it would have looked at is masked.
    pub fn load(store: &ModelStore) -> Self {
        let runtime = Runtime::load(store);
        let tagger = match &runtime {
            Ok(runtime) => Model::open(runtime, store, Network::Tagger)
                .and_then(Tagger::load)
                .map_err(|error| format!("{error:#}")),
            Err(error) => Err(format!("{error:#}")),
        };
        let runtime = runtime.ok();
        Self {
            untagged: tagger.as_ref().err().cloned(),
            text: TextDetector::new(tagger.ok()),
            vision: Vision::load(runtime.as_ref(), store),
            runtime,
            scans: AtomicU64::new(0),
        }
    }

    /// Rules and labels alone, so that a test's findings depend on no model.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn without_models() -> Self {
        let store = ModelStore::from_environment().unwrap();
        let (text, vision) = (TextDetector::new(None), Vision::load(None, &store));
        Self { text, vision, runtime: None, untagged: None, scans: AtomicU64::new(0) }
    }

    /// Where the models run, for the user.
    pub fn device(&self) -> String {
        self.runtime.as_ref().map_or_else(|| "none".into(), Runtime::placement)
    }

    /// Returns when `device` has changed.
    pub async fn moved(&self) {
        match &self.runtime {
            Some(runtime) => runtime.moved().await,
            None => std::future::pending().await,
        }
    }

    /// One sentence for each detector that is missing, with the way to mend it.
    pub fn degraded(&self) -> Vec<String> {
        let untagged = self.untagged.iter().map(|cause| {
            format!(
                "The name tagger is not running ({cause}), so capitalised words are hidden in its place and a name \
                 in lower case may be missed; `privis doctor` says how to mend it."
            )
        });
        untagged.chain(self.vision.degraded()).collect()
    }

    /// The spans of each passage, in order and without overlap.
    pub fn find(&self, passages: &[Passage]) -> anyhow::Result<Vec<Vec<Span>>> {
        let mut found = self.text.find(passages)?;
        if self.untagged.is_some() {
            passages.iter().zip(&mut found).for_each(|(passage, spans)| capitals::add(passage.text, spans));
        }
        Ok(found)
    }

    /// Works on lines that a later page is likely to hold, and gives way as soon as a page is to be scanned.
    pub fn read_ahead(&self, lines: &[Raw]) {
        let scans = self.scans.load(Ordering::Relaxed);
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for line in lines.iter().take_while(|_| self.scans.load(Ordering::Relaxed) == scans) {
            batch.push(line.expose());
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
        let sight = thread::scope(|scope| {
            scope.spawn(|| self.text.prepare(&page.lines.iter().map(|line| line.text.expose()).collect::<Vec<_>>()));
            self.vision.look(page)
        });
        let first_seen = page.lines.len();
        sight.lines.into_iter().for_each(|line| adopt(page, line));

        let mut findings = self
            .read(page)
            .unwrap_or_else(|error| Findings { failure: Some(format!("{error:#}")), ..Findings::default() });
        let seen = findings.lines.iter_mut().skip(first_seen).flatten();
        seen.filter(|span| span.source != Source::Marked).for_each(|span| span.source = Source::Ocr);
        let overprinted = overlaps::hide(page, first_seen, &mut findings.lines);
        let restless = page.restless.iter().copied().map(Area::unverified);
        findings.areas =
            sight.areas.into_iter().chain(overprinted).chain(restless).chain(marked::areas(page)).collect();
        findings.warnings = sight.failures;
        findings.warnings.extend(page.marked.lost.then(|| say(marked::LOST).into()));
        findings
    }

    /// Finds what the page's lines and nodes hold, without looking at its pixels.
    pub fn read(&self, page: &RawPage) -> anyhow::Result<Findings> {
        let layout = Layout::of(page);
        let passages: Vec<_> = (0..page.lines.len()).map(|line| layout.passage(line)).collect();
        let mut lines = self.find(&passages)?;
        secrets::add(page, &mut lines);
        let runs = runs::find(self, page, &layout, &lines)?;
        marked::add_to_lines(page, &mut lines);
        let mut nodes = nodes::find(self, page, &lines)?;
        choices::veil_toggles(page, &mut nodes, &mut lines);
        marked::add_to_nodes(page, &mut nodes);
        let captions = layout.captions(&lines);
        Ok(Findings { lines, captions, runs, nodes, ..Findings::default() })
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
