//! What the guard hands to the executor, and the executor's side of the door.

use std::ops::Range;
use std::path::PathBuf;

use async_trait::async_trait;
use url::Url;

use crate::page::{ActionError, Examined, Handle, QuestionId, Raw, Rect};
use crate::protocol::{Direction, Key};

/// Leave to do one thing on the page. Only the guard can make one, and using it spends it.
///
/// It can be named and passed on:
///
/// ```
/// fn pass(permit: privis::Permit) -> privis::Permit { permit }
/// ```
///
/// But it cannot be built, copied or read from a model's reply:
///
/// ```compile_fail,E0451
/// fn forge(permit: privis::Permit) -> privis::Permit { privis::Permit { may_submit: true, ..permit } }
/// ```
///
/// ```compile_fail,E0308
/// fn copy(permit: &privis::Permit) -> privis::Permit { permit.clone() }
/// ```
///
/// ```compile_fail,E0277
/// let permit: privis::Permit = serde_json::from_str("{}").unwrap();
/// ```
#[derive(Debug)]
pub struct Permit {
    operation: Operation,
    may_submit: bool,
}

impl Permit {
    pub(super) fn new(operation: Operation, may_submit: bool) -> Self {
        Self { operation, may_submit }
    }

    pub(crate) fn operation(&self) -> &Operation {
        &self.operation
    }

    /// A form may fire its `submit` event during the input, without waiting for the guard.
    pub(crate) fn may_submit(&self) -> bool {
        self.may_submit
    }
}

#[derive(Debug)]
pub enum Operation {
    Click {
        permitted: TargetRef,
        times: u32,
    },
    Hover(TargetRef),
    Focus(TargetRef),
    Write(Vec<FieldWrite>),
    Drag {
        permitted: TargetRef,
        onto: TargetRef,
    },
    Press {
        permitted: TargetRef,
        key: Key,
    },
    Scroll {
        direction: Direction,
        within: Option<Handle>,
        screens: f32,
    },
    /// Counts the places that show a text.
    Search(Raw),
    /// Scrolls to one of those places, or back to where the search began.
    ShowMatch(Option<usize>),
    Navigate(Url),
    /// Nothing of the present page is needed any more.
    OpenAfresh(Url),
    Back,
    Forward,
    SwitchTab(u32),
    CloseTab(u32),
    Upload {
        permitted: TargetRef,
        file: PathBuf,
    },
    Download {
        permitted: TargetRef,
        link: Option<Url>,
    },
    /// Says yes to one question of the page's, with a text if it asked for one.
    Agree(QuestionId, Option<Raw>),
}

impl Operation {
    /// It only moves the view.
    pub(super) fn is_passive(&self) -> bool {
        matches!(self, Self::Scroll { .. } | Self::Search(_) | Self::ShowMatch(_))
    }
}

/// An element as the guard saw it. The executor acts only while it is still the same.
#[derive(Clone, Debug)]
pub struct TargetRef {
    pub handle: Handle,
    pub identity: Raw,
    /// The values that the user approved.
    pub contents: Option<Raw>,
}

impl TargetRef {
    pub(super) fn of(examined: &Examined) -> Self {
        Self { handle: examined.handle, identity: examined.info.fingerprint.identity.clone(), contents: None }
    }

    pub(super) fn with_contents(examined: &Examined) -> Self {
        Self { contents: Some(examined.info.fingerprint.contents.clone()), ..Self::of(examined) }
    }
}

#[derive(Debug)]
pub struct FieldWrite {
    pub permitted: TargetRef,
    pub content: FieldContent,
}

#[derive(Debug)]
pub enum FieldContent {
    /// `private` where it holds a real value.
    Text {
        text: Raw,
        private: bool,
        /// A routine writes it, so it need not go key by key.
        is_replayed: bool,
    },
    /// In place of these bytes of what the field holds, or else at its very end.
    Passage {
        held: Raw,
        range: Option<Range<usize>>,
        text: Raw,
    },
    Choice {
        index: usize,
        text: Raw,
    },
    Checked(bool),
    Level(f64),
}

/// What came of an operation.
#[derive(Debug, Default)]
pub struct Effect {
    /// Why it stopped short, if it did.
    pub error: Option<ActionError>,
    /// What each field holds now, for as many writings as were made.
    pub written: Vec<Raw>,
    /// For a search.
    pub matches: usize,
    /// Where the match that was scrolled to is drawn.
    pub shown: Option<Rect>,
}

impl From<Result<(), ActionError>> for Effect {
    fn from(result: Result<(), ActionError>) -> Self {
        Self { error: result.err(), ..Self::default() }
    }
}

#[async_trait]
pub trait Actuator: Send + Sync {
    async fn perform(&self, permit: Permit) -> Effect;

    /// Says no to a question of the page's, which needs nobody's leave.
    async fn decline(&self, question: QuestionId);
}
