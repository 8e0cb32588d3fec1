//! Pages laid out on a grid, for tests that need no WebView.

use std::sync::{Arc, LazyLock};

use image::{Rgb, RgbImage};

use super::{Destination, SafePage, Sanitizer, Targets, TaskHistory};
use crate::detect::{Detector, Findings};
use crate::gate::{Gate, Verdict};
use crate::page::{Field, Handle, Line, Node, Origin, RawPage, Rect, Slice, Snapshot, Word};
use crate::protocol::{PlanRequest, Viewport};

pub const SITE: &str = "https://portal.example";
const LETTER: f32 = 8.0;
const ROW: f32 = 20.0;

pub static DETECTOR: LazyLock<Arc<Detector>> = LazyLock::new(|| Arc::new(Detector::without_models()));

pub struct TestPage(pub RawPage);

impl TestPage {
    pub fn at(url: &str) -> Self {
        let viewport = Viewport { width: 640, height: 400, ..Viewport::default() };
        Self(RawPage { url: url.into(), origin: Origin::of(url), viewport, ..RawPage::default() })
    }

    /// One paragraph for each text, well apart.
    pub fn of(texts: &[&str]) -> Self {
        texts.iter().enumerate().fold(Self::at(SITE), |test_page, (row, text)| test_page.text(0, row * 4, text))
    }

    /// Rows of cells, laid out as a table with no markup to say so.
    pub fn grid(rows: &[&[&str]]) -> Self {
        let cells =
            rows.iter().enumerate().flat_map(|(row, cells)| cells.iter().enumerate().map(move |cell| (row, cell)));
        cells.fold(Self::at(SITE), |test_page, (row, (column, text))| test_page.text(column * 25, row * 2, text))
    }

    pub fn text(mut self, column: usize, row: usize, text: &str) -> Self {
        let place = |start: usize, end: usize| {
            let (before, inside) = (text[..start].chars().count(), text[start..end].chars().count());
            Rect::new((column + before) as f32 * LETTER, row as f32 * ROW, inside as f32 * LETTER, ROW - 2.0)
        };
        let words = text.split(' ').scan(0, |start, word| {
            let range = *start..*start + word.len();
            *start = range.end + 1;
            Some(Word { rect: place(range.start, range.end), range })
        });
        let (rect, origin) = (place(0, text.len()), self.0.origin.clone());
        let slice = Slice { line: self.0.lines.len(), range: 0..text.len() };
        self.0.lines.push(Line { text: text.into(), words: words.collect(), rect, origin, ..Line::default() });
        self.push(vec![slice], rect)
    }

    /// A line after a `<br>`.
    pub fn continued(self, column: usize, row: usize, text: &str) -> Self {
        let mut test_page = self.text(column, row, text);
        test_page.0.lines.last_mut().unwrap().continues = true;
        test_page
    }

    pub fn button(self, row: usize, name: &str) -> Self {
        self.text(0, row, name).with(|node| node.role = "button")
    }

    pub fn field(self, row: usize, label: &str, field: Field) -> Self {
        self.field_at(Rect::new(200.0, row as f32 * ROW, 300.0, ROW), label, field)
    }

    pub fn field_at(self, rect: Rect, label: &str, field: Field) -> Self {
        self.push(Vec::new(), rect).with(|node| {
            (node.role, node.label, node.text_rect, node.field) = ("textbox", label.into(), Some(rect), Some(field));
        })
    }

    /// Changes the last node.
    pub fn with(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(self.0.nodes.last_mut().unwrap());
        self
    }

    /// Adds a snapshot in which no two neighbouring pixels of the top rows are alike.
    pub fn drawn(mut self) -> Self {
        let pixel =
            |x: u32, y: u32| if y < 120 { Rgb([(x * 7 + y * 31) as u8, 0, (x * y) as u8]) } else { Rgb([255; 3]) };
        self.0.snapshot = Some(Snapshot { pixels: RgbImage::from_fn(640, 400, pixel), scale: 1.0 });
        self
    }

    fn push(mut self, text: Vec<Slice>, rect: Rect) -> Self {
        let handle = Handle::Dom { frame: 1, key: self.0.nodes.len() as u32 };
        self.0.nodes.push(Node::text(handle, text, rect, self.0.origin.clone()));
        self
    }
}

pub fn holding(value: &str) -> Field {
    Field { input_type: "text".into(), value: value.into(), ..Field::default() }
}

pub struct TestTask {
    pub sanitizer: Sanitizer,
    pub history: TaskHistory,
    pub targets: Targets,
}

impl TestTask {
    pub fn new(goal: &str) -> Self {
        let history =
            TaskHistory { goal: goal.into(), origin: Origin::of(SITE), pictures: true, ..TaskHistory::default() };
        Self { sanitizer: Sanitizer::default(), history, targets: Targets::default() }
    }

    pub fn sanitize(
        &mut self,
        mut test_page: TestPage,
        change: impl FnOnce(&mut Findings),
    ) -> anyhow::Result<SafePage> {
        test_page.0.privacy = test_page.0.privacy.or_else(|| self.sanitizer.levels.held(&test_page.0));
        let mut findings = DETECTOR.read(&test_page.0)?;
        change(&mut findings);
        let page;
        (page, self.targets) = self.sanitizer.sanitize(&DETECTOR, test_page.0, &findings, &self.history)?;
        Ok(page)
    }

    /// The request for a page, which the gate must allow.
    pub fn send(&mut self, test_page: TestPage) -> PlanRequest {
        let page = self.sanitize(test_page, |_| ()).unwrap();
        match Gate::default().review(page, &self.sanitizer.vault, "") {
            Verdict::Allow { sealed, .. } => serde_json::from_slice(&sealed.bytes()).unwrap(),
            Verdict::Ask(held) => panic!("{}", held.reason()),
            Verdict::Block { reason } => panic!("{reason}"),
        }
    }

    pub fn names(&mut self, test_page: TestPage) -> Vec<String> {
        self.send(test_page).sanitized_context.elements.into_iter().map(|element| element.name).collect()
    }

    pub fn values(&mut self, test_page: TestPage) -> Vec<String> {
        self.send(test_page).sanitized_context.elements.into_iter().filter_map(|element| element.value).collect()
    }

    pub fn restored(&self, text: &str) -> String {
        self.sanitizer.vault.restore(text, Destination::User).unwrap().text.expose().to_owned()
    }
}
