//! A page without a browser. It is drawn anew from its state at each look.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use async_trait::async_trait;
use tokio::sync::{mpsc, watch};

use crate::agent::lock;
use crate::guard::{Actuator, Effect, FieldContent, FieldWrite, Operation, Permit};
use crate::page::{
    ActionError, Anchor, Browser, BrowserError, CaptureRange, Dialogs, ElementInfo, Examined, Field, FormEntry,
    FrameId, Gesture, Handle, Node, Origin, PageEvent, PageQuestion, QuestionId, Raw, RawPage, RawTable, Rect,
    TablesOfFrame, UserMark,
};
use crate::sanitize::testing::{SITE, TestPage, holding};

#[derive(Default)]
pub struct FakeState {
    pub url: String,
    /// What has been written, by the field's label.
    pub values: HashMap<String, String>,
    /// The names of what has been clicked.
    pub clicks: Vec<String>,
    /// Counts the waits.
    pub seconds: u32,
    /// The page's questions that were agreed to, and those that were declined.
    pub agreed: Vec<QuestionId>,
    pub declined: Vec<QuestionId>,
    /// Comes with the next click.
    pub on_click: Vec<PageQuestion>,
    pub table_pages: Vec<RawTable>,
    pub alerts_what_is_typed: bool,
    /// With each click, what the fields then held. Opening the same address again empties them.
    pub sent: Vec<(String, HashMap<String, String>)>,
    pub clicked_keys: Vec<u32>,
    /// The clicks since then.
    pub clicks_here: usize,
    pub recorder: Option<mpsc::UnboundedSender<Gesture>>,
    questions: QuestionId,
    matches: Vec<Rect>,
    scrolled_to: u32,
    agent: Option<mpsc::UnboundedSender<PageEvent>>,
}

impl FakeState {
    pub fn value(&self, label: &str) -> &str {
        self.values.get(label).map_or("", String::as_str)
    }

    pub fn field(&self, label: &str, at_first: &str) -> Field {
        holding(self.values.get(label).map_or(at_first, String::as_str))
    }

    pub fn tell(&self, page_event: PageEvent) -> bool {
        self.agent.as_ref().is_some_and(|agent| agent.send(page_event).is_ok())
    }

    /// False where no agent intercepts, and the page goes ahead by itself.
    pub fn ask(&mut self, question: PageQuestion) -> bool {
        self.questions += 1;
        self.tell(PageEvent::Question(self.questions, question))
    }
}

type Draw = dyn Fn(&FakeState, TestPage) -> TestPage + Send + Sync;

pub struct FakePage {
    draw: Box<Draw>,
    state: Mutex<FakeState>,
    pub gone: watch::Sender<bool>,
}

impl FakePage {
    pub fn new(draw: impl Fn(&FakeState, TestPage) -> TestPage + Send + Sync + 'static) -> Self {
        let state = Mutex::new(FakeState { url: format!("{SITE}/"), ..FakeState::default() });
        Self { draw: Box::new(draw), state, gone: watch::Sender::new(false) }
    }

    pub fn with_buttons(names: &'static [&str]) -> Self {
        Self::new(|_, test_page| {
            names.iter().enumerate().fold(test_page, |test_page, (row, name)| test_page.button(2 * row, name))
        })
    }

    pub fn state(&self) -> MutexGuard<'_, FakeState> {
        lock(&self.state)
    }

    /// Returns once every question so far has its answer.
    pub async fn answered(&self) {
        let is_open = |state: &FakeState| state.agreed.len() + state.declined.len() < state.questions as usize;
        let is_intercepting = |state: &FakeState| state.agent.as_ref().is_some_and(|agent| !agent.is_closed());
        let waits = |state: &FakeState| is_open(state) && is_intercepting(state);
        while waits(&self.state()) {
            tokio::task::yield_now().await;
        }
    }

    fn read(&self) -> RawPage {
        let state = self.state();
        let mut page = (self.draw)(&state, TestPage::at(&state.url)).0;
        page.viewport.above = state.scrolled_to;
        page
    }

    fn node(&self, handle: Handle) -> Result<(Node, String), ActionError> {
        let page = self.read();
        let node = page.nodes.iter().find(|node| node.handle == handle).ok_or(ActionError::Gone)?;
        Ok((node.clone(), node.text.first().map_or(node.label.expose(), |slice| page.slice(slice)).into()))
    }

    fn write(&self, FieldWrite { permitted, content }: &FieldWrite) -> Result<Raw, ActionError> {
        let (node, label) = self.node(permitted.handle)?;
        let wanted = match content {
            FieldContent::Text { text, .. } | FieldContent::Choice { text, .. } => text.expose().to_owned(),
            FieldContent::Passage { held, range, text } => {
                let mut edited = held.expose().to_owned();
                edited.replace_range(range.clone().unwrap_or(edited.len()..edited.len()), text.expose());
                edited
            }
            FieldContent::Checked(checked) => checked.to_string(),
            FieldContent::Level(level) => level.to_string(),
        };
        let kept: String =
            wanted.chars().take(node.field.and_then(|field| field.max_length).unwrap_or(usize::MAX)).collect();
        let mut state = self.state();
        if state.alerts_what_is_typed {
            state.tell(PageEvent::Alert(format!("Looking for {wanted}").into(), Origin::of(SITE)));
        }
        state.values.insert(label, kept.clone());
        if kept == wanted { Ok(kept.into()) } else { Err(ActionError::NoEffect) }
    }

    fn places_of(&self, text: &str) -> Vec<Rect> {
        let lines = self.read().lines;
        let in_lines =
            lines.iter().flat_map(|line| line.text.expose().match_indices(text).map(move |(at, _)| (line, at)));
        in_lines.filter_map(|(line, at)| Some(line.words.iter().find(|word| word.range.contains(&at))?.rect)).collect()
    }

    fn carry_out(&self, operation: &Operation, effect: &mut Effect) -> Result<(), ActionError> {
        match operation {
            Operation::Click { permitted, .. } => {
                let (name, mut state) = (self.node(permitted.handle)?.1, self.state());
                let values = state.values.clone();
                state.sent.push((name.clone(), values));
                state.clicks_here += 1;
                state.clicked_keys.extend(if let Handle::Dom { key, .. } = permitted.handle {
                    Some(key)
                } else {
                    None
                });
                state.clicks.push(name);
                for question in std::mem::take(&mut state.on_click) {
                    state.ask(question);
                }
            }
            Operation::Write(writings) => {
                for writing in writings {
                    effect.written.push(self.write(writing)?);
                }
            }
            Operation::Search(text) => {
                let matches = self.places_of(text.expose());
                (effect.matches, self.state().matches) = (matches.len(), matches);
            }
            Operation::ShowMatch(index) => {
                let mut state = self.state();
                effect.shown = index.map(|index| state.matches[index]);
                state.scrolled_to = effect.shown.map_or(0, |place| place.y as u32);
            }
            Operation::Navigate(url) | Operation::OpenAfresh(url) => {
                let mut state = self.state();
                if std::mem::replace(&mut state.url, url.to_string()) == url.as_str() {
                    (state.values, state.clicks_here) = Default::default();
                }
            }
            Operation::Agree(question, _) => self.state().agreed.push(*question),
            _ => {}
        }
        Ok(())
    }
}

#[async_trait]
impl Browser for FakePage {
    async fn capture(&self, _: CaptureRange, _: Arc<[UserMark]>) -> Result<RawPage, BrowserError> {
        tokio::task::yield_now().await;
        self.answered().await;
        if *self.gone.borrow() { Err(BrowserError::Gone) } else { Ok(self.read()) }
    }

    async fn outline(&self) -> Result<RawPage, BrowserError> {
        self.capture(CaptureRange::Near, Arc::default()).await
    }

    fn record(&self) -> mpsc::UnboundedReceiver<Gesture> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.state().recorder = Some(sender);
        receiver
    }

    async fn settle(&self) -> Result<(FrameId, Raw), BrowserError> {
        self.capture(CaptureRange::Near, Arc::default()).await.map(|page| (page.top_frame, page.url))
    }

    async fn unlock_document(&self, _: Raw) {}

    async fn lines_ahead(&self) -> Vec<(Raw, Raw)> {
        Vec::new()
    }

    async fn tables(&self, _: HashMap<FrameId, u64>) -> Vec<TablesOfFrame> {
        let state = self.state();
        // Each click turns a page.
        let page = state.clicks.len().min(state.table_pages.len().saturating_sub(1));
        let tables = state.table_pages.get(page).cloned().into_iter().collect();
        vec![TablesOfFrame { frame: page as FrameId, version: 0, origin: Origin::of(SITE), tables }]
    }

    async fn controls_like(&self, control: &Examined) -> Result<Vec<(Handle, bool)>, ActionError> {
        let handles = self.read().nodes.into_iter().map(|node| node.handle);
        let alike = handles.filter(|handle| self.node(*handle).is_ok_and(|(_, name)| name == control.info.name()));
        Ok(alike.map(|handle| (handle, true)).collect())
    }

    async fn anchors_in(&self, _: Rect) -> Result<Vec<Anchor>, ActionError> {
        Err(ActionError::Broken)
    }

    async fn examine(&self, handle: Option<Handle>) -> Result<Examined, ActionError> {
        let (node, name) = self.node(handle.ok_or(ActionError::Unfocused)?)?;
        let link = (node.role == "link").then(|| SITE.into());
        let entry = |node: Node| Some(FormEntry { label: node.label, field: node.field?, ..FormEntry::default() });
        let info = ElementInfo {
            link,
            entries: self.read().nodes.into_iter().filter_map(entry).collect(),
            role: node.role.into(),
            names: vec![name.into()],
            field: node.field,
            ..ElementInfo::default()
        };
        Ok(Examined { handle: node.handle, origin: node.origin, info })
    }

    async fn wait_for_change(&self) {
        self.state().seconds += 1;
    }

    async fn wait_until_gone(&self, _: Option<Handle>) {
        self.gone.subscribe().wait_for(|gone| *gone).await.unwrap();
    }

    fn intercept(&self, _: Dialogs) -> mpsc::UnboundedReceiver<PageEvent> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.state().agent = Some(sender);
        receiver
    }
}

#[async_trait]
impl Actuator for FakePage {
    async fn perform(&self, permit: Permit) -> Effect {
        let mut effect = Effect::default();
        effect.error = self.carry_out(permit.operation(), &mut effect).err();
        effect
    }

    async fn decline(&self, question: QuestionId) {
        self.state().declined.push(question);
    }
}
